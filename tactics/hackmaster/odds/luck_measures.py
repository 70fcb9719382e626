"""What a wound is worth to a fighter, roughly, and the exact chances of the wounds that such a rough blow deals."""

import math
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from tactics.dice import Dice, Die
from tactics.dice.odds import total_chances
from tactics.engine.luck import Floats, Profile, some_foes
from tactics.engine.state.setup import Entrant, Setup
from tactics.hackmaster.character.sheet import Arm, Sheet
from tactics.hackmaster.combat import damage as rule
from tactics.hackmaster.combat import trauma
from tactics.hackmaster.combat.attack import Verdict
from tactics.hackmaster.combat.rolls import D4P, D20, D20P
from tactics.hackmaster.odds.chances import HitInputs, verdicts

Total = TypeVar("Total", int, NDArray[np.int64])

WOUNDS = np.arange(80)
"""The wounds that are told apart. Any worse counts as the last."""
OPEN_FLOOR_FT = 10
PRONE = 0.9
"""The share of his strength that a man has while he is down."""
_PAIN_S = 18
"""The seconds down in pain that leave a man about a third of his strength."""
_OVERKILL, _PAIN_DECIDES, _SLAM_KEPT = 0.6, 0.5, 0.9
_NO_SHIELD, _LEAST_WOUND, _LUCKY_HIT_POINTS = -4, 0.05, 1.3


class RoughBlow(NamedTuple):
    """A blow's damage, as far as it can be guessed before the attack is rolled."""

    dice: tuple[Die, ...]
    power_dice: tuple[Die, ...]
    plus: int
    halved: bool
    dr: int
    shield_dr: int

    def wound(self, total: int, margin: int, *, on_shield: bool) -> int:
        return min(max(0, self.damage_past_armor(total, margin, on_shield)), len(WOUNDS) - 1)

    def damage_past_armor(self, total: Total, margin: int, on_shield: bool) -> Total:
        """It takes an array of totals too, which the rules' own functions do not."""
        damage = total // (1 + on_shield) + (self.plus + rule.margin_bonus(margin))
        return damage // (1 + self.halved) - (self.dr + self.shield_dr * on_shield)


@lru_cache(maxsize=2048)
def wounds_from_dice(blow: RoughBlow, dice: tuple[Die, ...], margin: int, on_shield: bool) -> Floats:
    """The chance of each wound, once it is known which dice the blow rolls."""
    chances = total_chances(dice)
    wounds = blow.damage_past_armor(np.arange(len(chances)), margin, on_shield).clip(0, len(WOUNDS) - 1)
    return np.bincount(wounds, chances, len(WOUNDS)).astype(np.float64)


@lru_cache(maxsize=2048)
def wounds_from_verdict(blow: RoughBlow, result: str, margin: int, critical: bool, near_perfect: bool) -> Floats:
    if result == "miss":
        return np.append(1.0, np.zeros(len(WOUNDS) - 1))
    dice = blow.dice * (1 + critical) + blow.power_dice + (D4P,) * near_perfect
    return wounds_from_dice(blow, dice, margin, result == "shield")


def whole_steps(verdict: Verdict) -> int:
    """The margin as `verdicts` has it."""
    return verdict.margin // 5 * 5


@lru_cache(maxsize=2048)
def wounds_from_attack(blow: RoughBlow, lead: int, defense_die: Die, shield: bool) -> Floats:
    """The chance of each wound before any roll. `lead` is the attack's modifiers less the defense's."""
    chances = verdicts(HitInputs(lead, None, defense_die, 0, shield))
    wounds: Floats = np.array(list(chances.values())) @ [wounds_from_verdict(blow, *each[:4]) for each in chances]
    return wounds


def after_pain(seconds: float) -> float:
    """The share of his strength that a man has who must lie this long in pain."""
    return math.exp(-seconds / _PAIN_S)


@dataclass(frozen=True, eq=False)
class Toughness:
    """How many of his foes' blows a fighter can expect to last."""

    dr: int
    shield_dr: int | None
    threshold: int | None
    trauma_save: int
    knockback_step: int
    mean_wound: float
    """The mean wound of a blow at him, in which a miss counts 0."""
    overkill: float
    felled_by_pain: float
    """The chance that one blow ends his fight through pain."""

    def strength(self, hp: int) -> float:
        blows = (hp + self.overkill) / self.mean_wound
        return -math.expm1(-self.felled_by_pain * blows) / self.felled_by_pain if hp > 0 else 0.0


@dataclass(frozen=True, eq=False)
class Measure:
    """All that is known of a fighter before the fight."""

    entrant: Entrant
    toughness: Toughness
    profile: Profile
    damage: Dice
    foes: tuple[tuple[int, Toughness], ...]
    """Some of his foes, each with the lead that his attack has over that foe's defense."""


@lru_cache(maxsize=1024)
def rungs_by_wound(man: Measure, hp: int, share: float, room_ft: int) -> Floats:
    """Where each wound would leave a man who has this `share` of his strength, and this much room behind him."""
    it, force = man.toughness, WOUNDS + man.toughness.dr
    steps = force // it.knockback_step
    slams = (steps * rule.FEET_A_STEP > room_ft) & (room_ft < OPEN_FLOOR_FT)
    left = hp - WOUNDS - slams * np.maximum(0, force - it.knockback_step - room_ft + 2) * _SLAM_KEPT
    strengths = -np.expm1(-it.felled_by_pain * (np.maximum(0, left) + it.overkill) / it.mean_wound) / it.felled_by_pain
    strengths *= (left > 0) * share * np.where(steps >= rule.STEPS_THAT_FELL, PRONE, 1)
    rungs = man.profile.on_rungs(strengths)
    if it.threshold is not None:
        hurts = (it.threshold < WOUNDS) & (left > 0)
        checked = np.outer(strengths[hurts], _shares_by_face(it.trauma_save, D20.sides))
        rungs[hurts] = man.profile.on_rungs(checked.ravel()).reshape(*checked.shape, rungs.shape[1]).mean(axis=1)
    return rungs


@lru_cache(maxsize=1024)
def shifts_by_trauma_face(profile: Profile, strength: float, needed: int, sides: int) -> Floats:
    rungs = profile.on_rungs(strength * _shares_by_face(needed, sides))
    shifts: Floats = rungs - rungs.mean(axis=0)
    return shifts


@lru_cache(maxsize=64)
def _shares_by_face(needed: int, sides: int) -> Floats:
    faces = range(1, sides + 1)
    return np.array([0 if trauma.knocks_out(n) else after_pain(trauma.seconds_down(n, needed)) for n in faces])


@lru_cache(maxsize=1024)
def power_of(damage: Dice, speed: int, foes: tuple[tuple[int, Toughness], ...]) -> float:
    """The strength that a man takes from these foes in a second."""
    blows = [_wounds(damage, lead, foe.dr, foe.shield_dr) @ WOUNDS / foe.mean_wound for lead, foe in foes]
    return max(float(np.mean(blows)), _LEAST_WOUND) / max(1, speed)


def measures_of(setup: Setup) -> dict[str, Measure]:
    foes, sides = some_foes(setup), list(setup.sides)
    arms = {each.name: _melee_arm(each.recruit.sheet) for each in setup.entrants}
    toughness = {
        each.name: _toughness(each.recruit.sheet, arms[each.name], [arms[foe.name] for foe in foes[each.side]])
        for each in setup.entrants
    }
    measures = {}
    for each in setup.entrants:
        arm, it, recruit = arms[each.name], toughness[each.name], each.recruit
        his_foes = tuple(
            (_lead(arm, foe.recruit.sheet, arms[foe.name]), toughness[foe.name]) for foe in foes[each.side]
        )
        most = it.strength(round(recruit.sheet.hp * (_LUCKY_HIT_POINTS if recruit.roll else 1)))
        fresh, power = it.strength(recruit.hp or 0), power_of(_damage(arm), arm.speed, his_foes)
        profile = Profile(sides.index(each.side), fresh, most, it.strength(1), power, max(1, arm.speed))
        measures[each.name] = Measure(each, it, profile, _damage(arm), his_foes)
    return measures


def _toughness(sheet: Sheet, own: Arm, foes: list[Arm]) -> Toughness:
    shield_dr, threshold = sheet.shield.dr if sheet.shield else None, trauma.threshold_of(sheet)
    blows = [_wounds(_damage(foe), _lead(foe, sheet, own), sheet.dr, shield_dr) for foe in foes]
    chances = np.average(blows, axis=0, weights=[1 / max(1, foe.speed) for foe in foes])
    mean, save = max(float(chances @ WOUNDS), _LEAST_WOUND), sheet.trauma_save(sheet.abilities)
    hurts = 0 if threshold is None else chances[threshold + 1 :].sum() * (1 - trauma.chance_to_bear(1, 0, save))
    overkill, step = _OVERKILL * float(chances @ WOUNDS**2) / mean, rule.KNOCKBACK_STEPS[sheet.knockback_size]
    return Toughness(sheet.dr, shield_dr, threshold, save, step, mean, overkill, _PAIN_DECIDES * float(hurts) + 1e-6)


def _wounds(damage: Dice, lead: int, dr: int, shield_dr: int | None) -> Floats:
    blow = RoughBlow(damage.dice, (), damage.plus, False, dr, shield_dr or 0)
    return wounds_from_attack(blow, lead, D20P, shield_dr is not None)


def _melee_arm(sheet: Sheet) -> Arm:
    weapon = next((each for each in sheet.weapons if not each.ranges), sheet.weapon or sheet.catalog.fists)
    return sheet.arm(weapon, 0, sheet.abilities)


def _damage(arm: Arm) -> Dice:
    return Dice(arm.dice.dice, arm.dice.plus + sum(arm.damage.values()))


def _lead(arm: Arm, foe: Sheet, foes_arm: Arm) -> int:
    return (
        sum(arm.attack.values()) - sum(foes_arm.defense.values()) - (foe.shield.defense if foe.shield else _NO_SHIELD)
    )
