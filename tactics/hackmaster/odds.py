"""The exact odds of a blow, from the same terms and rule functions that resolve it."""

from collections import defaultdict
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tactics.dice import Dice, Die
from tactics.dice.odds import Chances, by_natural, chance_to_hold, total_chances
from tactics.hackmaster import damage as rule
from tactics.hackmaster.attack import Verdict, judge
from tactics.hackmaster.blow import Force
from tactics.hackmaster.rolls import D4P, D20P

Numbers = NDArray[np.int64]
_SLAM_TOTALS = 44
"""2d4p reaches this less than once in a million rolls."""


class Aiming(NamedTuple):
    """All that decides whether a blow lands."""

    attack: int
    cap: int | None
    die: Die
    defense: int
    shield: bool


class Hurting(NamedTuple):
    """All that decides what it does when it has landed."""

    dice: Dice
    sets: int
    power_die: Die | None
    plus: int
    halved: bool
    margin_counts: bool
    near_perfect: tuple[tuple[Die, ...], int]
    """The dice and the plus that a natural 19 adds."""
    armor_dr: int
    shield_dr: int
    forces: tuple[Force, Force] | None
    """On a hit, and on a shield. A missile has none."""
    feats: int
    step: int
    wall_ft: int | None
    """How far he can fly before a wall that would slam him."""
    agility: int


@dataclass(frozen=True, slots=True)
class Outcomes:
    """Every way that a blow can land: one entry in each array for each."""

    chance: Chances
    damage: Numbers
    wound: Numbers
    feet: Numbers
    slam: Numbers
    """What the wall does to him if he is not out by then; -1 where there is no slam."""


@lru_cache(maxsize=4096)
def verdicts(aiming: Aiming) -> dict[Verdict, float]:
    """The chance of each verdict, with the margin rounded down to a full 5 and no free attacks."""
    chances: dict[Verdict, float] = defaultdict(float)
    for natural, attacks in by_natural(D20P, (1, 19, 20)).items():
        lowest = aiming.attack
        if aiming.cap is not None:
            top = max(0, aiming.cap - lowest)
            attacks, lowest = np.append(attacks[:top], attacks[top:].sum()), min(lowest, aiming.cap)
        for defense_natural, defenses in by_natural(aiming.die, (20,)).items():
            leads = np.convolve(attacks, defenses[::-1]).tolist()
            for lead, chance in enumerate(leads, start=lowest - aiming.defense - len(defenses) + 1):
                if chance > 1e-10:
                    chances[_verdict(lead, natural, defense_natural, aiming.shield)] += chance
    return dict(chances)


@lru_cache(maxsize=8192)
def _verdict(lead: int, natural: int, defense_natural: int, shield: bool) -> Verdict:
    whole = judge(lead, natural, 0, defense_natural, shield=shield)
    return Verdict(whole.result, whole.margin // 5 * 5, whole.critical, whole.near_perfect)


@lru_cache(maxsize=4096)
def chance_of(aiming: Aiming, result: str) -> float:
    return sum(chance for verdict, chance in verdicts(aiming).items() if verdict.result == result)


@lru_cache(maxsize=4096)
def outcomes(aiming: Aiming, hurting: Hurting) -> Outcomes:
    parts = [_landing(aiming, hurting, on_shield) for on_shield in (False, True)[: 1 + aiming.shield]]
    chance, damage, wound, force = (np.concatenate(each) for each in zip(*parts, strict=True))
    feet = np.array([rule.knockback_ft(each, hurting.step) for each in force.tolist()], np.int64)
    slammed = feet > hurting.wall_ft if hurting.wall_ft is not None else np.zeros(len(feet), np.bool_)
    spreads = [
        _slam(each, hurting.step, hurting.wall_ft or 0, hurting.agility) if hits else _NO_SLAM
        for each, hits in zip(force.tolist(), slammed.tolist(), strict=True)
    ]
    counts = [len(amounts) for amounts, _ in spreads]
    slam, given = (np.concatenate(each) for each in zip(_NOTHING, *spreads, strict=True))
    damage, wound, feet = (np.repeat(each, counts) for each in (damage, wound, feet))
    return Outcomes(np.repeat(chance, counts) * given, damage, wound, feet, slam)


_NOTHING = np.zeros(0, np.int64), np.zeros(0)
_NO_SLAM = np.array([-1]), np.ones(1)


def _landing(aiming: Aiming, hurting: Hurting, on_shield: bool) -> tuple[Chances, Numbers, Numbers, Numbers]:
    totals, chance = damage_totals(aiming, hurting, "shield" if on_shield else "hit")
    damage = np.array([rule.settled(each, halved=hurting.halved) for each in totals.tolist()], np.int64)
    wound = np.maximum(0, damage - hurting.armor_dr - (hurting.shield_dr if on_shield else 0))
    force = hurting.forces[on_shield] if hurting.forces else None
    forces = [max(0, sum(force.parts(each, hurting.feats, 0).values())) if force else 0 for each in damage.tolist()]
    return chance, damage, wound, np.array(forces, np.int64)


def damage_totals(aiming: Aiming, hurting: Hurting, result: str, part: str = "all") -> tuple[Numbers, Chances]:
    """Each total before any halving, and the chance of getting this result with it.

    `part` is how much of the weapon's dice counts: "all", or for a strike at a weapon, "lower" or "higher".
    """
    totals, chances = _totals(
        aiming, hurting._replace(plus=0, armor_dr=0, shield_dr=0, feats=0, wall_ft=None, agility=0), result, part
    )
    return totals + hurting.plus, chances


@lru_cache(maxsize=4096)
def _totals(aiming: Aiming, hurting: Hurting, result: str, part: str) -> tuple[Numbers, Chances]:
    mixed = np.zeros(1)
    for verdict, chance in verdicts(aiming).items():
        if verdict.result == result:
            dice, plus = hurting.near_perfect if verdict.near_perfect else ((), 0)
            extra = (*filter(None, [hurting.power_die]), *dice)
            weapon = hurting.dice.dice * (hurting.sets + verdict.critical)
            rolled = _rolled(weapon, "half" if result == "shield" else part, extra)
            plus += rule.margin_bonus(verdict.margin) if hurting.margin_counts else 0
            if len(mixed) < plus + len(rolled):
                mixed = np.append(mixed, np.zeros(plus + len(rolled) - len(mixed)))
            mixed[plus : plus + len(rolled)] += chance * rolled
    totals = np.flatnonzero(mixed > 1e-8)
    return totals, mixed[totals]


@lru_cache(maxsize=1024)
def _rolled(weapon: tuple[Die, ...], part: str, extra: tuple[Die, ...]) -> Chances:
    counted = total_chances(weapon)
    if part == "half":
        counted = np.bincount([rule.on_a_shield(total) for total in range(len(counted))], counted).astype(np.float64)
    elif part != "all" and len(weapon) > 1:
        first, second = map(total_chances, rule.two_groups(weapon))
        pick = np.minimum if part == "lower" else np.maximum
        picked = pick.outer(np.arange(len(first)), np.arange(len(second)))
        counted = np.bincount(picked.ravel(), np.outer(first, second).ravel()).astype(np.float64)
    return np.convolve(counted, total_chances(extra))


@lru_cache(maxsize=4096)
def _slam(force: int, step: int, feet: int, agility: int) -> tuple[Numbers, Chances]:
    plus = rule.SLAM_DICE_PLUS + sum(rule.slam_bonus(force, step, feet).values())
    halves = chance_to_hold(D20P, agility - rule.slam_against(force))
    rolled = total_chances((D4P, D4P))[:_SLAM_TOTALS]
    amounts = np.concatenate([_settled(plus, halved) for halved in (True, False)])
    spread = np.bincount(amounts, np.concatenate([rolled * halves, rolled * (1 - halves)]))
    return np.flatnonzero(spread), spread[spread > 0].astype(np.float64)


def _settled(first: int, halved: bool) -> Numbers:
    """`rule.settled` of each total that a slam's dice can show, from `first` up."""
    block = first // _SLAM_TOTALS * _SLAM_TOTALS
    return _settled_block(block, halved)[first - block :][:_SLAM_TOTALS]


@lru_cache(maxsize=256)
def _settled_block(first: int, halved: bool) -> Numbers:
    return np.array([rule.settled(total, halved=halved) for total in range(first, first + 2 * _SLAM_TOTALS)])


class Victim(NamedTuple):
    hp: int
    threshold: int | None
    """None for one who feels no pain."""
    trauma_save: int


@lru_cache(maxsize=8192)
def consequences(aiming: Aiming, hurting: Hurting, victim: Victim) -> dict[str, float]:
    each = outcomes(aiming, hurting)
    slammed = (each.slam >= 0) & (each.wound < victim.hp)
    slam = each.slam * slammed
    taken = np.minimum(each.wound + slam, victim.hp)
    killed = taken == victim.hp
    pain = np.zeros(len(taken))
    if victim.threshold is not None:
        checks = (each.wound > victim.threshold).astype(np.int64) + (slam > victim.threshold)
        pain = (1 - rule.chance_to_bear(victim.trauma_save) ** checks) * ~killed
    felled = each.feet >= rule.STEPS_THAT_FELL * rule.FEET_A_STEP

    def mean(values: NDArray[Any]) -> float:
        return float((each.chance * values).sum())

    return {
        "knockback": mean(each.feet > 0),
        "slam": mean(slammed),
        "pain": mean(pain),
        "kill": mean(killed),
        "mean_wound": mean(each.wound),
        "mean_slam": mean(slam),
        # A man who is down in pain is nearly as good as out, and one who is felled loses about a blow.
        "harm": mean(1 - (1 - taken / victim.hp) * (1 - 0.8 * pain) * (1 - 0.1 * felled)),
    }
