"""Rough odds for an AI. The numbers of one normal blow are shifted for another place or another style.

Hit points are rounded and the critical table is left out, so that many blows share one working-out.
"""

import math
from bisect import bisect_left
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from tactics.dice import Dice, Die
from tactics.engine.orders.rough import Backdrop, Glance
from tactics.engine.spatial.queries import penalty_of
from tactics.engine.state.components import Stance
from tactics.engine.state.world import World
from tactics.grid.course import OPEN_FLOOR, Behind
from tactics.hackmaster.character.gear import weapon_arm
from tactics.hackmaster.character.sheet import Sheet
from tactics.hackmaster.combat import hits
from tactics.hackmaster.combat.blow import Style, Swing, Terms
from tactics.hackmaster.combat.defense import RETREATS, retreat_ft
from tactics.hackmaster.combat.terms import terms_of
from tactics.hackmaster.combat.wounds import AIMS
from tactics.hackmaster.maneuvers import called_shot, styles
from tactics.hackmaster.odds import inputs, maneuvers
from tactics.hackmaster.odds.called_shots import effect_harm
from tactics.hackmaster.odds.chances import DamageInputs, HitInputs, chances_to_land, consequences
from tactics.hackmaster.odds.outcomes import DamageRules, Victim

_HIT_POINTS = (1, 2, 4, 6, 9, 13, 18, 24, 32, 42, 55, 72, 95, 125, 165, 220, 290, 380, 500)
_UNKNOWN = Glance(math.inf)
_WORTH_A_PUNCH = 0.03
"""A punch is looked into only if a normal blow's harm is less than this."""


class Numbers(NamedTuple):
    """All that decides a blow's harm on open floor."""

    hit: HitInputs
    damage: DamageInputs
    rules: tuple[tuple[str, DamageRules], ...]
    victim: Victim

    def shifted(self, attack: int, damage: int) -> "Numbers":
        hit = self.hit._replace(attack=self.hit.attack + attack)
        return Numbers(hit, self.damage._replace(plus=self.damage.plus + damage), self.rules, self.victim)

    def harm(self, behind: Behind = OPEN_FLOOR) -> float:
        victim = Victim(self.victim.hp, self.victim.man._replace(behind=behind))
        return sum(consequences(self.hit, self.damage, result, rules, victim)[-1] for result, rules in self.rules)


@dataclass(frozen=True, slots=True)
class Sketch:
    numbers: Numbers
    """Those of a blow with neither man cramped, and no ground given."""
    retreat_ft: int
    """How far the foe retreats if he has the room, or 0 if he would stand."""
    retreat_defense: int
    wait_s: int
    _found: dict[tuple[Backdrop, int, int], tuple[float, float]] = field(default_factory=dict)

    def odds(self, backdrop: Backdrop, own_penalty: int, foes_penalty: int) -> tuple[float, float]:
        key = backdrop, own_penalty, foes_penalty
        if (found := self._found.get(key)) is None:
            behind, defense = backdrop.behind, -foes_penalty
            if self.retreat_ft and (then := _after_a_retreat(behind, self.retreat_ft)):
                behind, defense = then, defense + self.retreat_defense
            numbers = self.numbers.shifted(-own_penalty - defense, -own_penalty)
            found = self._found[key] = numbers.harm(behind.dangers()), chances_to_land(numbers.hit)[0]
        return found


_shared = lru_cache(maxsize=2048)(Sketch)


def sketch(world: World, swing: Swing) -> Sketch:
    """A normal swing's odds for any place. Which way the target faces counts as it is now."""
    attacker, target = swing.attacker, swing.target
    stance = target.get(Stance)
    terms = terms_of(world, swing, retreating=RETREATS.get(stance.name) if stance else None)
    retreat, cramped = terms.guard.retreat, penalty_of(attacker)
    feet, defense = (retreat_ft(target, retreat), retreat.defense) if retreat else (0, 0)
    numbers = _numbers(world, swing, terms)
    return _shared(numbers.shifted(cramped - penalty_of(target) + defense, cramped), feet, defense, terms.wait)


def _numbers(world: World, swing: Swing, terms: Terms) -> Numbers:
    hp, man = inputs.victim_of(swing.target, None)
    victim = Victim(_HIT_POINTS[bisect_left(_HIT_POINTS, hp * 0.87, hi=len(_HIT_POINTS) - 1)], man)
    rules = tuple(inputs.damage_rules(swing, terms).items())
    return Numbers(inputs.hit_inputs(swing, terms), inputs.damage_inputs(world, swing, terms), rules, victim)


def _after_a_retreat(behind: Behind, feet: int) -> Behind | None:
    """What is behind a man once he has gone back this far, or None if he has not the room."""
    if (behind.stops and behind.stops[0].feet < feet) or feet in dict(behind.hazards):
        return None
    stops = tuple(each._replace(feet=each.feet - feet) for each in behind.stops)
    return Behind(stops, behind.walls_slam, tuple((far - feet, kind) for far, kind in behind.hazards if far > feet))


class Bout(NamedTuple):
    """What the styles of attack depend on, besides the `Numbers` of a normal blow."""

    retreats: bool
    wait_s: int
    aim_s: int
    jab_dice: Dice | None
    jab_wait_s: float
    armor_weight: str


def glances(world: World, swing: Swing) -> list[Glance]:
    """A glance at each of `styles.STYLES`, in their order, given the swing of a normal blow."""
    terms = terms_of(world, swing)
    weapon, numbers = terms.arm.weapon, _numbers(world, swing, terms)
    jab_wait_s = terms.wait * (weapon.jab_speed or weapon.speed) / weapon.speed
    aim_s, armor = called_shot.mean_aiming_s(swing), swing.target[Sheet].armor.weight
    found = _glances(numbers, Bout(bool(terms.guard.retreat), terms.wait, aim_s, weapon.jab_damage, jab_wait_s, armor))
    return [
        glance if isinstance(glance, Glance) else _at_a_maneuver(world, swing, terms, style, glance)
        for style, glance in zip(styles.STYLES.values(), found, strict=True)
    ]


@lru_cache(maxsize=2048)
def _glances(normal: Numbers, bout: Bout) -> list[Glance | Numbers]:
    """A glance at each style. A maneuver, which depends on more than these, has its `Numbers` instead."""
    usual = normal.harm()

    def at(style: Style) -> Glance | Numbers:
        numbers = _in_style(normal, style, bout)
        if style.imagined:
            return numbers
        if style is styles.PUNCH and usual > _WORTH_A_PUNCH:
            return Glance(0)
        if style.arm is not weapon_arm or style.lands is not hits.hurt or style.run_up_ft or style.backstab:
            return _UNKNOWN
        harm, wait_s = numbers.harm(), bout.jab_wait_s if style.jab_speed else bout.wait_s
        if style.aim:
            dr = normal.rules[0][1].dr * (bout.armor_weight in AIMS[style.aim].covered_by)
            effect = effect_harm(numbers.hit, numbers.damage.dice, style.aim, dr)
            harm, wait_s = harm + (chances_to_land(numbers.hit)[0] - harm) * effect, wait_s + bout.aim_s
        return Glance(harm / usual * bout.wait_s / wait_s) if usual else _UNKNOWN

    return [at(style) for style in styles.STYLES.values()]


def _in_style(normal: Numbers, style: Style, bout: Bout) -> Numbers:
    numbers = normal.shifted(style.attack - style.foe_defense, 0)
    dice = bout.jab_dice if style.jab_dice and bout.jab_dice else numbers.damage.dice
    damage = numbers.damage._replace(
        dice=dice if style.penetrates else dice.without_penetration(),
        power_die=Die(max(die.sides for die in dice.dice)) if style.power_die else None,
        halved=(style.halved_by_retreat and bout.retreats) or (style.jab_dice and not bout.jab_dice),
    )
    return numbers._replace(damage=damage)


def _at_a_maneuver(world: World, swing: Swing, terms: Terms, style: Style, numbers: Numbers) -> Glance:
    if style.sum_needed is None:
        return Glance(0, maneuvers.chance_to_damage_weapon(swing, terms, numbers.hit, numbers.damage))
    if style.name == "bull_rush" and (world.terrain.plan.has_drops or world.terrain.plan.has_hazards):
        return _UNKNOWN
    needed = maneuvers.sum_to_roll(world, swing.attacker, swing.target, style)
    return Glance(0, chances_to_land(numbers.hit)[0] * maneuvers.chance_of_a_sum(needed))
