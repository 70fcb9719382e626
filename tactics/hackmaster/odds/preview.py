"""Builds a swing's `Preview`: reads from the world the numbers that its odds depend on, and looks the odds up."""

from collections.abc import Sequence
from functools import lru_cache, partial
from operator import add

from tactics.dice.odds import chance_to_hold, total_chances
from tactics.engine.orders.preview import Preview
from tactics.engine.spatial.pushes import course_after_blow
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
from tactics.hackmaster.combat.defense import takeoff
from tactics.hackmaster.combat.rolls import D4P, D20P, feat_of_agility, feat_of_strength
from tactics.hackmaster.combat.terms import terms_of
from tactics.hackmaster.combat.trauma import threshold_of
from tactics.hackmaster.combat.wounds import AIMS
from tactics.hackmaster.components import Health
from tactics.hackmaster.maneuvers import called_shot, styles, two_weapons, unarmed
from tactics.hackmaster.odds import criticals
from tactics.hackmaster.odds.called_shots import effect_harm
from tactics.hackmaster.odds.chances import (
    DamageInputs,
    HitInputs,
    chances_to_land,
    consequences,
    damage_odds,
    damage_totals,
)
from tactics.hackmaster.odds.ground import PushedMan, landing
from tactics.hackmaster.odds.outcomes import FELLED, DamageRules, Victim, by_damage
from tactics.hackmaster.optional import critical_table
from tactics.hackmaster.talents.last_stand import MayStandFast, chance_to_stand
from tactics.hackmaster.talents.luck import Luck, usual_spending

_LABELS = {
    "hit": "Hit",
    "shield": "On the shield",
    "knockback": "Knock-back",
    "slam": "Wall slam",
    "pain": "Down in pain",
    "kill": "Kill",
}
_WITH_NO_SHIELD = {name: label for name, label in _LABELS.items() if name != "shield"}
_NO_HARM = (0.0,) * 9


def preview(world: World, swing: Swing) -> Preview:
    target, style, terms = swing.target, swing.style, terms_of(world, swing)
    hit_inputs = _hit_inputs(terms, missile=style.missile)
    if target.has(Luck):
        hit_inputs = hit_inputs._replace(luck=usual_spending(target))
    hit, on_shield = chances_to_land(hit_inputs)
    found: Sequence[float] = _NO_HARM
    works, spread, course = None, dict, None
    if style.sum_needed is not None:
        needed = unarmed.sum_needed(style, swing.attacker, target) - sum(
            unarmed.strength_bonus(world, swing.attacker).values()
        )
        works = hit * _chance_of_a_sum(needed)
        if style.name == "bull_rush":
            found = _of_a_rush(world, swing, terms, hit, needed)
    elif style.lands is hits.damage_weapon:
        works = _chance_to_damage_weapon(world, swing, terms, hit_inputs)
    elif style.wounds(terms.arm):
        if not style.missile:
            course = course_after_blow(world, swing.attacker, target, takeoff(swing, terms.guard))
        damage_inputs, victim, rules_by_result = (
            _damage_inputs(world, swing, terms),
            victim_of(target, course),
            _damage_rules(swing, terms),
        )
        places = _critical_places(swing) if world.switches.get("critical_tables") else None
        if places:
            damage_inputs = damage_inputs._replace(without_criticals=True)
        found = consequences(hit_inputs, damage_inputs, "hit", rules_by_result["hit"], victim)
        if places:
            by_table = criticals.consequences(hit_inputs, damage_inputs, places, rules_by_result["hit"], victim)
            found = list(map(add, found, by_table))
        if style.aim:
            found = [*found[:-1], found[-1] + (hit - found[-1]) * _effect_harm(swing, terms, hit_inputs)]
        if "shield" in rules_by_result:
            found = list(
                map(add, found, consequences(hit_inputs, damage_inputs, "shield", rules_by_result["shield"], victim))
            )
        spread = partial(_spread, hit_inputs, damage_inputs, rules_by_result, places)  # type: ignore[assignment]
    knockback, slam, hazard, fall, pain, kill, mean_wound, mean_slam, share = found
    if target.has(MayStandFast):
        kill *= 1 - chance_to_stand(target)
    chances = {"hit": hit, "shield": on_shield, "knockback": knockback, "slam": slam, "pain": pain, "kill": kill}
    chances |= {"fall": fall, "hazard": hazard}
    labels = _LABELS if on_shield else _WITH_NO_SHIELD
    aim_s = called_shot.mean_aiming_s(swing) if style.aim and called_shot.must_aim_first(swing) else 0
    wait = aim_s + terms.wait
    if swing.attacker.has(Grip) and two_weapons.has_two_counts(swing.attacker):
        wait = aim_s + two_weapons.mean_wait(swing, terms.wait)
    return Preview(style.label, chances, labels, works, mean_wound, mean_slam, share, wait, spread, course, aim_s=aim_s)


def _critical_places(swing: Swing) -> criticals.PlaceChances:
    if swing.style.aim:
        aimed_at = critical_table.place_aimed_at(AIMS[swing.style.aim].location)
        return tuple(float(place == aimed_at) for place in critical_table.PLACES)
    return critical_table.place_chances(*critical_table.place_die(swing.attacker[Sheet].size, swing.target[Sheet].size))


def _effect_harm(swing: Swing, terms: Terms, hit_inputs: HitInputs) -> float:
    aim = str(swing.style.aim)
    is_covered = swing.target[Sheet].armor.weight in AIMS[aim].covered_by
    return effect_harm(hit_inputs, terms.dice, aim, terms.armor_dr if is_covered else 0)


def _spread(
    hit_inputs: HitInputs,
    damage_inputs: DamageInputs,
    rules_by_result: dict[str, DamageRules],
    places: criticals.PlaceChances | None,
) -> dict[int, tuple[float, float]]:
    spread: dict[int, tuple[float, float]] = {}
    parts = [
        (damage_odds(hit_inputs, damage_inputs, result, damage_rules).chances, damage_rules)
        for result, damage_rules in rules_by_result.items()
    ]
    if places:
        by_fate = criticals.damage_by_fate(hit_inputs, damage_inputs, places, rules_by_result["hit"].dr)
        parts += [(chances, rules_by_result["hit"]) for chances in by_fate.values()]
    for chances, damage_rules in parts:
        for damage, (chance, feet) in enumerate(
            zip(chances.tolist(), by_damage(damage_rules, len(chances))[2], strict=True)
        ):
            whole, throwing = spread.get(damage, (0.0, 0.0))
            spread[damage] = whole + chance, throwing + (chance if feet else 0.0)
    return {damage: both for damage, both in spread.items() if both[0]}


def _hit_inputs(terms: Terms, *, missile: bool) -> HitInputs:
    guard = terms.guard
    attack, defense = sum(terms.attack.values()), sum(guard.modifiers.values())
    if guard.shield and missile:
        return HitInputs(attack, guard.shield.cover, guard.die, defense, True, terms.critical_from)
    # Without a cap only the difference matters, so that many blows share one working-out.
    return HitInputs(attack - defense, None, guard.die, 0, guard.shield is not None, terms.critical_from)


def _damage_inputs(world: World, swing: Swing, terms: Terms) -> DamageInputs:
    attacker, style, switches = swing.attacker, swing.style, world.switches
    near_perfect = ((D4P,), 0) if switches["near_perfect_attack"] else ((), 1)
    usual = attacker[Sheet].who.near_perfect
    if usual and not style.missile and usual in styles.free_maneuvers(world, attacker, swing.target):
        near_perfect = (), 0
    sets, plus, halved = 1 + style.extra_dice_sets, terms.dice.plus + sum(terms.damage.values()), terms.halved_for
    return DamageInputs(terms.dice, sets, terms.power_die, plus, bool(halved), switches["margin_damage"], near_perfect)


def _damage_rules(swing: Swing, terms: Terms) -> dict[str, DamageRules]:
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
    return Victim(target[Health].hp, man)


def _of_a_rush(world: World, swing: Swing, terms: Terms, hit: float, needed: int) -> Sequence[float]:
    """The figures of `consequences` for a bull rush, which harms a man only by an edge or a hazard."""
    plan = world.terrain.plan
    if not (plan.has_drops or plan.has_hazards):
        return _NO_HARM
    hp, man = victim_of(
        swing.target, course_after_blow(world, swing.attacker, swing.target, takeoff(swing, terms.guard))
    )
    far = hit * _chance_of_a_sum(needed + unarmed.FAR_RUSH_FROM)
    hazard = fall = harm = 0.0
    for chance, over in ((hit * _chance_of_a_sum(needed) - far, 0), (far, unarmed.FAR_RUSH_FROM)):
        found = landing(man, 0, 0, unarmed.rush_ft(over))
        left = sum(share * max(0, 1 - wound / hp) for wound, share in enumerate(found.wounds.tolist()))
        hazard, fall = hazard + chance * found.on_hazard, fall + chance * found.goes_over
        harm += chance * (1 - left * (1 - FELLED * found.at_an_edge) * (1 - found.goes_over))
    return 0, 0, hazard, fall, 0, 0, 0, 0, harm


@lru_cache(maxsize=128)
def _chance_of_a_sum(needed: int) -> float:
    return float(total_chances((D4P, D4P))[max(0, needed) :].sum())


def _chance_to_damage_weapon(world: World, swing: Swing, terms: Terms, hit_inputs: HitInputs) -> float:
    weapon, steps = terms.arm.weapon, hits.break_steps(swing.target)
    if weapon.type == "piercing":
        return 0.0
    part, own_plus = hits.part_against_weapons(terms)
    damage_inputs = _damage_inputs(world, swing, terms)
    totals, chances = damage_totals(hit_inputs, damage_inputs, "hit", part)
    lost = 0.0
    for total, chance in zip(totals.tolist(), chances.tolist(), strict=True):
        step = rule.save_step(rule.final_damage(total - terms.dice.plus + own_plus, halved=damage_inputs.halved), steps)
        if step is not None:
            lost += chance * (1 - chance_to_hold(D20P, rule.SAVE_MODIFIERS[step]))
    return lost
