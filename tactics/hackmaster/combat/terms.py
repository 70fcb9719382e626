"""Everything about a swing that is known before a die is rolled. Working it out changes nothing."""

import math

from tactics.dice import Dice, Die
from tactics.engine.spatial.queries import penalty_of
from tactics.engine.spatial.space import bodies_between
from tactics.engine.state.components import Prone
from tactics.engine.state.effects import Helpless
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.world import World
from tactics.grid.geometry import distance_ft
from tactics.hackmaster.character.catalog import SHORTEST_WAIT
from tactics.hackmaster.character.gear import melee_weapon
from tactics.hackmaster.character.sheet import Arm
from tactics.hackmaster.combat.armor import dr_parts
from tactics.hackmaster.combat.attack import range_modifier
from tactics.hackmaster.combat.blow import Retreat, Style, Swing, Terms
from tactics.hackmaster.combat.defense import guard_against
from tactics.hackmaster.components import Burdens, InPain
from tactics.hackmaster.maneuvers.backstab import Backstabber
from tactics.hackmaster.maneuvers.backstab import dice_for as backstab_dice
from tactics.hackmaster.talents.combined import Talents

PRONE_ATTACK = -6
COVER = -4


def terms_of(world: World, swing: Swing, retreating: Retreat | None = None) -> Terms:
    attacker, target, style = swing.attacker, swing.target, swing.style
    arm, cramped = style.arm(attacker), penalty_of(attacker)
    guard = guard_against(world, swing, retreating)
    attack = {**arm.attack, **swing.carried, style.label: style.attack, "cramped": -cramped}
    if attacker.has(Prone):
        attack["prone"] = PRONE_ATTACK
    if style.missile:
        attack |= _shot_modifiers(world, attacker, target, arm)
    dice, halved_for = _dice(arm, style)
    if attacker.has(Backstabber):
        dice = backstab_dice(swing, dice)
    if style.halved_by_retreat and guard.retreat:
        halved_for = f"foe {guard.retreat.label}"
    terms = Terms(
        arm=arm,
        attack=attack,
        guard=guard,
        dice=dice,
        power_die=Die(max(die.sides for die in dice.dice)) if style.power_die else None,
        damage={**arm.damage, "cramped": -cramped},
        halved_for=halved_for,
        dr=dr_parts(target, arm.weapon.dr_ignored, arm.weapon.type),
        wait=_wait(arm, style, cramped, target),
    )
    if talents := attacker.get(Talents):
        _add_talents(terms, swing, talents)
    return terms


def _add_talents(terms: Terms, swing: Swing, talents: Talents) -> None:
    """Add what the attacker's talents do to this one swing, beyond what they do to his sheet."""
    style, weapon = swing.style, terms.arm.weapon
    terms.critical_from = talents.critical_from(weapon.name)
    if style.level:
        terms.attack = {**terms.attack, **talents.relief("defensive", style.attack, weapon.name)}
    if style.aim:
        relief = talents.relief("called_shot", style.foe_defense, weapon.name)
        terms.guard.modifiers = {**terms.guard.modifiers, **relief}
    if style.missile and weapon.ranges and (sighting := talents.sighting(weapon.name)):
        feet = round(distance_ft(swing.attacker.at, swing.target.at) * (sighting.range_counts or 1), 6)
        gain = (range_modifier(weapon.ranges, feet) or 0) - terms.attack["range"]
        terms.attack = {**terms.attack, sighting.name: terms.attack.get(sighting.name, 0) + gain}


def burdens_after(style: Style, before: Burdens, second: int) -> Burdens:
    """An attacker's `Burdens` once he strikes: those that lasted until this attack go, and its style's are added."""
    return Burdens(
        defense={style.label: style.defense} if style.defense else {},
        next_defense=before.next_defense | ({style.label: style.next_defense} if style.next_defense else {}),
        style={style.label: style.attack},
        no_dex_until=max(before.no_dex_until, second + style.no_dex_seconds),
    )


def _dice(arm: Arm, style: Style) -> tuple[Dice, str | None]:
    dice, halved_for = arm.dice, None
    if style.jab_dice:
        dice, halved_for = (arm.weapon.jab_damage, None) if arm.weapon.jab_damage else (dice, "jab")
    return dice if style.penetrates else dice.without_penetration(), halved_for


def _wait(arm: Arm, style: Style, cramped: int, target: Fighter) -> int:
    speed, weapon = arm.speed, arm.weapon
    if style.jab_speed and weapon.jab_speed:
        speed = max(min(speed, SHORTEST_WAIT[weapon.size]), speed - weapon.speed + weapon.jab_speed)
    speed += cramped
    cannot_hit_back = melee_weapon(target) is None or target.has(InPain) or target.has(Helpless)
    return math.ceil(speed / 2) if cannot_hit_back and not style.missile else speed


def _shot_modifiers(world: World, shooter: Fighter, target: Fighter, arm: Arm) -> dict[str, int]:
    assert arm.weapon.ranges is not None
    others = (each for each in world.crowd.standing if each is not shooter and each is not target)
    covers = len(bodies_between(shooter.at, target.at, others)) + world.terrain.obstacles_between(shooter.at, target.at)
    return {
        "range": range_modifier(arm.weapon.ranges, distance_ft(shooter.at, target.at)) or 0,
        "cover": COVER * covers,
    }
