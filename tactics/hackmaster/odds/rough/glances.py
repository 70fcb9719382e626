"""A glance at every style of attack, from the numbers of a normal blow."""

import math
from functools import lru_cache
from typing import NamedTuple

from tactics.dice import Dice, Die
from tactics.engine.orders.rough import Glance
from tactics.engine.state.world import World
from tactics.hackmaster.character.gear import weapon_arm
from tactics.hackmaster.combat import hits
from tactics.hackmaster.combat.blow import Style, Swing, Terms
from tactics.hackmaster.combat.wounds import AIMS
from tactics.hackmaster.maneuvers import called_shot, styles
from tactics.hackmaster.odds import inputs, maneuvers
from tactics.hackmaster.odds.rough.numbers import Numbers

_UNKNOWN = Glance(math.inf)
_WORTH_A_PUNCH = 0.03
"""A punch is looked into only if a normal blow's harm is less than this."""
_UNARMED = [each for each in styles.STYLES.values() if each.sum_needed is not None]


class Repertoire(NamedTuple):
    """What one man's styles against another depend on, besides the `Numbers` of a normal blow."""

    wait_s: int
    aim_s: int
    dr_by_aim: tuple[int, ...]
    jab_dice: Dice | None
    jab_wait_s: float
    sums_to_roll: tuple[int, ...]
    at_the_weapon: maneuvers.AtTheWeapon | None

    @classmethod
    def of(cls, world: World, swing: Swing, terms: Terms) -> "Repertoire":
        weapon = terms.arm.weapon
        return cls(
            terms.wait,
            called_shot.mean_aiming_s(swing),
            tuple(inputs.dr_at(swing.target, aim, terms) for aim in AIMS),
            weapon.jab_damage,
            terms.wait * (weapon.jab_speed or weapon.speed) / weapon.speed,
            tuple(maneuvers.sum_to_roll(world, swing.attacker, swing.target, style) for style in _UNARMED),
            maneuvers.at_the_weapon(swing, terms),
        )


@lru_cache(maxsize=1024)
def glances(normal: Numbers, hp: int, repertoire: Repertoire, retreats: bool, by_an_edge: bool) -> list[Glance]:
    """A glance at each of `styles.STYLES`, in their order. `by_an_edge` is true by a drop or a hazard."""
    usual = normal.figures(hp)[-1]

    def at(style: Style) -> Glance:
        numbers = _in_style(normal, style, repertoire, retreats)
        if style.imagined:
            return _UNKNOWN if style.name == "bull_rush" and by_an_edge else _at_a_maneuver(numbers, style, repertoire)
        if style is styles.PUNCH and usual > _WORTH_A_PUNCH:
            return Glance(0)
        if not usual or style.arm is not weapon_arm or style.lands is not hits.hurt or style.run_up_ft:
            return _UNKNOWN
        wait_s = repertoire.jab_wait_s if style.jab_speed else repertoire.wait_s + repertoire.aim_s * bool(style.aim)
        return Glance(numbers.figures(hp)[-1] / usual * repertoire.wait_s / wait_s)

    return [_UNKNOWN if style.backstab else at(style) for style in styles.STYLES.values()]


def _in_style(normal: Numbers, style: Style, repertoire: Repertoire, retreats: bool) -> Numbers:
    halved = (style.halved_by_retreat and retreats) or (style.jab_dice and not repertoire.jab_dice)
    numbers = normal.shifted(style.attack - style.foe_defense, halved=halved)
    dice = repertoire.jab_dice if style.jab_dice and repertoire.jab_dice else numbers.dice
    power_die = Die(max(die.sides for die in dice.dice)) if style.power_die else None
    damage = numbers.damage._replace(dice=dice if style.penetrates else dice.without_penetration(), power_die=power_die)
    aim = (style.aim, repertoire.dr_by_aim[list(AIMS).index(style.aim)]) if style.aim else None
    return numbers._replace(damage=damage, aim=aim)


def _at_a_maneuver(numbers: Numbers, style: Style, repertoire: Repertoire) -> Glance:
    if style.sum_needed is None:
        return Glance(0, maneuvers.chance_to_damage_weapon(numbers.hit, numbers.damage, repertoire.at_the_weapon))
    needed = repertoire.sums_to_roll[_UNARMED.index(style)]
    return Glance(0, numbers.chance_to_hit() * maneuvers.chance_of_a_sum(needed))
