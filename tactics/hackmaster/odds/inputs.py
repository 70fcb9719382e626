"""Reads from a swing and its terms the plain numbers by which its odds are looked up."""

from tactics.engine.state.fighter import Fighter
from tactics.engine.state.world import World
from tactics.grid.course import OPEN_FLOOR, Course
from tactics.hackmaster.character.abilities import Abilities
from tactics.hackmaster.character.fighting_styles import Grip
from tactics.hackmaster.character.sheet import Sheet
from tactics.hackmaster.combat import damage as rule
from tactics.hackmaster.combat import hits
from tactics.hackmaster.combat.armor import dr_parts
from tactics.hackmaster.combat.blow import Swing, Terms
from tactics.hackmaster.combat.rolls import D4P, feat_of_agility, feat_of_strength
from tactics.hackmaster.combat.trauma import threshold_of
from tactics.hackmaster.combat.wounds import AIMS
from tactics.hackmaster.components import Health
from tactics.hackmaster.maneuvers import called_shot, styles, two_weapons
from tactics.hackmaster.odds.chances import (
    DamageInputs,
    HitInputs,
)
from tactics.hackmaster.odds.ground import PushedMan
from tactics.hackmaster.odds.outcomes import DamageRules, Victim
from tactics.hackmaster.talents.luck import Luck, usual_spending


def hit_inputs(swing: Swing, terms: Terms) -> HitInputs:
    guard, luck = terms.guard, usual_spending(swing.target) if swing.target.has(Luck) else 0
    attack, defense = sum(terms.attack.values()), sum(guard.modifiers.values())
    if guard.shield and swing.style.missile:
        return HitInputs(attack, guard.shield.cover, guard.die, defense, True, terms.critical_from, luck)
    # Without a cap only the difference matters, so that many blows share one working-out.
    return HitInputs(attack - defense, None, guard.die, 0, guard.shield is not None, terms.critical_from, luck)


def damage_inputs(world: World, swing: Swing, terms: Terms) -> DamageInputs:
    attacker, style, switches = swing.attacker, swing.style, world.switches
    near_perfect = ((D4P,), 0) if switches["near_perfect_attack"] else ((), 1)
    usual = attacker[Sheet].who.near_perfect
    if usual and not style.missile and usual in styles.free_maneuvers(world, attacker, swing.target):
        near_perfect = (), 0
    sets, plus, halved = 1 + style.extra_dice_sets, terms.dice.plus + sum(terms.damage.values()), terms.halved_for
    return DamageInputs(terms.dice, sets, terms.power_die, plus, bool(halved), switches["margin_damage"], near_perfect)


def damage_rules(swing: Swing, terms: Terms) -> dict[str, DamageRules]:
    """The `DamageRules` of a "hit" and, if the target has a shield, of a blow on the "shield"."""
    attacker, target, style, shield = swing.attacker, swing.target, swing.style, terms.guard.shield
    step, force = (
        rule.KNOCKBACK_STEPS[target[Sheet].knockback_size],
        None if style.missile else style.force(attacker, "hit"),
    )
    feats = feat_of_strength(attacker) - feat_of_strength(target) if force and force.feats else 0
    rules_by_result = {"hit": DamageRules(terms.armor_dr, force, feats, step)}
    if shield:
        dr = terms.armor_dr + hits.shield_dr(target, shield)
        rules_by_result["shield"] = DamageRules(dr, force and style.force(attacker, "shield"), feats, step)
    return rules_by_result


def victim_of(target: Fighter, course: Course | None) -> Victim:
    sheet, behind = target[Sheet], course.behind.dangers() if course else OPEN_FLOOR
    dr, save = sum(dr_parts(target).values()), sheet.trauma_save(target[Abilities]) + usual_spending(target)
    man = PushedMan(
        threshold_of(sheet),
        save,
        feat_of_agility(target),
        dr,
        behind,
        sheet.talents.trauma_die,
    )
    return Victim(max(1, target[Health].hp), man)  # one who has only just fallen may still be asked about


def dr_at(target: Fighter, aim: str, terms: Terms) -> int:
    """The DR of any armor on the place of a called shot."""
    return terms.armor_dr if target[Sheet].armor.weight in AIMS[aim].covered_by else 0


def aim_s(swing: Swing) -> int:
    """The mean seconds of aiming that are still to come."""
    return called_shot.mean_aiming_s(swing) if swing.style.aim and called_shot.must_aim_first(swing) else 0


def wait_s(swing: Swing, terms: Terms) -> int:
    """The mean seconds from this blow until the attacker is due again."""
    has_two = swing.attacker.has(Grip) and two_weapons.has_two_counts(swing.attacker)
    return two_weapons.mean_wait(swing, terms.wait) if has_two else terms.wait
