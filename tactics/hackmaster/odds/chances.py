"""The exact odds of a blow, from the same terms and rule functions that resolve it."""

from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from tactics.dice import Dice, Die
from tactics.dice.odds import Chances, by_natural, total_chances
from tactics.hackmaster.combat import damage as rule
from tactics.hackmaster.combat.attack import Verdict, judge
from tactics.hackmaster.combat.rolls import D20P
from tactics.hackmaster.odds.outcomes import DamageRules, Numbers, Victim, by_damage, landings, outcomes_by_damage


class HitInputs(NamedTuple):
    """The numbers that decide whether a blow lands."""

    attack: int
    cap: int | None
    die: Die
    defense: int
    shield: bool
    critical_from: int = 20
    luck: int = 0
    """The most that the defender will spend to undo a hit."""


class DamageInputs(NamedTuple):
    """The numbers that decide a blow's damage once it has landed."""

    dice: Dice
    sets: int
    power_die: Die | None
    plus: int
    halved: bool
    margin_counts: bool
    near_perfect: tuple[tuple[Die, ...], int]
    """The dice and the plus that a natural 19 adds."""
    without_criticals: bool = False
    """True if critical hits are left out, because `odds/criticals.py` sums them over the critical table."""


class DamageOdds(NamedTuple):
    """The odds of a blow's damage for one result: a hit on the man, or on his shield."""

    chances: Chances
    """The chance of this result with each amount of damage, indexed by the amount."""
    at_least: Chances
    knockback: float
    mean_wound: float


@lru_cache(maxsize=4096)
def verdicts(hit_inputs: HitInputs, margin_step: int = 5) -> dict[Verdict, float]:
    """The chance of each verdict, with the margin rounded down to a full `margin_step`, and no free attacks."""
    rules = hit_inputs.shield, hit_inputs.critical_from, hit_inputs.luck, margin_step
    chances: dict[Verdict, float] = defaultdict(float)
    for natural, attacks in by_natural(D20P, (1, *range(min(19, hit_inputs.critical_from), 21))).items():
        lowest = hit_inputs.attack
        if hit_inputs.cap is not None:
            top = max(0, hit_inputs.cap - lowest)
            attacks, lowest = np.append(attacks[:top], attacks[top:].sum()), min(lowest, hit_inputs.cap)
        for defense_natural, defenses in by_natural(hit_inputs.die, (20,)).items():
            leads = np.convolve(attacks, defenses[::-1]).tolist()
            for lead, chance in enumerate(leads, start=lowest - hit_inputs.defense - len(defenses) + 1):
                if chance > 1e-10:
                    chances[_verdict(lead, natural, defense_natural, *rules)] += chance
    return dict(chances)


@lru_cache(maxsize=8192)
def _verdict(
    lead: int, natural: int, defense_natural: int, shield: bool, critical_from: int, luck: int, margin_step: int
) -> Verdict:
    whole = judge(lead, natural, 0, defense_natural, shield=shield, critical_from=critical_from)
    if 0 < lead <= luck and (undone := judge(0, natural, 0, defense_natural, shield=shield)).result != "hit":
        whole = undone if whole.result == "hit" else whole
    return Verdict(whole.result, whole.margin // margin_step * margin_step, whole.critical, whole.near_perfect)


@lru_cache(maxsize=4096)
def chances_to_land(hit_inputs: HitInputs) -> tuple[float, float]:
    """The chance of hitting the man, and the chance of hitting his shield."""
    found = verdicts(hit_inputs).items()
    hit, shield = (sum(chance for each, chance in found if each.result == result) for result in ("hit", "shield"))
    return hit, shield


@lru_cache(maxsize=4096)
def damage_odds(
    hit_inputs: HitInputs, damage_inputs: DamageInputs, result: str, damage_rules: DamageRules
) -> DamageOdds:
    totals, chance = damage_totals(hit_inputs, damage_inputs, result)
    damage = [rule.final_damage(each, halved=damage_inputs.halved) for each in totals.tolist()]
    chances = np.bincount(np.array(damage, np.int64), chance, minlength=1).astype(np.float64)
    return _summed_up(chances, damage_rules)


def _summed_up(chances: Chances, damage_rules: DamageRules) -> DamageOdds:
    wound, _, feet = (each[: len(chances)] for each in by_damage(damage_rules, -(-len(chances) // 64) * 64))
    at_least = np.append(chances[::-1].cumsum()[::-1], 0)
    return DamageOdds(chances, at_least, float(chances @ (feet > 0)), float(chances @ wound))


@lru_cache(maxsize=4096)
def consequences(
    hit_inputs: HitInputs, damage_inputs: DamageInputs, result: str, damage_rules: DamageRules, victim: Victim
) -> tuple[float, ...]:
    """For one result: the chances of knock-back, slam, hazard, fall, pain and kill; mean wound and slam; harm."""
    return _consequences(damage_odds(hit_inputs, damage_inputs, result, damage_rules), damage_rules, victim)


def outcomes_of(chances: Chances, damage_rules: DamageRules, victim: Victim) -> tuple[float, ...]:
    """The figures of `consequences`, for damage that needs no hit and has these chances."""
    return _consequences(_summed_up(chances, damage_rules), damage_rules, victim)


def _consequences(odds: DamageOdds, damage_rules: DamageRules, victim: Victim) -> tuple[float, ...]:
    chances, at_least, knockback, mean_wound = odds
    survived = min(victim.hp + damage_rules.dr, len(chances))
    slam, mean_slam, hazard, fall, pain, kill, harm = (
        chances[:survived].dot(outcomes_by_damage(damage_rules, victim, survived)).tolist()
    )
    outright = at_least.item(survived)
    if any(stop.drop for stop in victim.man.behind.stops):  # a man who is slain goes over with no roll
        at_an_edge = landings(damage_rules, victim.man, -(-len(chances) // 64) * 64)[2][survived : len(chances), 3]
        fall += float(chances[survived:] @ at_an_edge)
    return knockback, slam, hazard, fall, pain, kill + outright, mean_wound, mean_slam, harm + outright


def damage_totals(
    hit_inputs: HitInputs, damage_inputs: DamageInputs, result: str, part: str = "all"
) -> tuple[Numbers, Chances]:
    """Each damage total before any halving, and the chance of getting both this result and that total.

    `part` is how much of the weapon's dice counts: "all", or for a strike at a weapon, "lower" or "higher".
    """
    totals, chances = _totals(hit_inputs, damage_inputs._replace(plus=0, halved=False), result, part)
    return totals + damage_inputs.plus, chances


@lru_cache(maxsize=4096)
def _totals(hit_inputs: HitInputs, damage_inputs: DamageInputs, result: str, part: str) -> tuple[Numbers, Chances]:
    mixed = np.zeros(1)
    for verdict, chance in verdicts(hit_inputs).items():
        if verdict.result == result and not (verdict.critical and damage_inputs.without_criticals):
            dice, plus = damage_inputs.near_perfect if verdict.near_perfect else ((), 0)
            extra = (*filter(None, [damage_inputs.power_die]), *dice)
            weapon = damage_inputs.dice.dice * (damage_inputs.sets + verdict.critical)
            rolled = rolled_chances(weapon, "half" if result == "shield" else part, extra)
            plus += rule.margin_bonus(verdict.margin) if damage_inputs.margin_counts else 0
            if len(mixed) < plus + len(rolled):
                mixed = np.append(mixed, np.zeros(plus + len(rolled) - len(mixed)))
            mixed[plus : plus + len(rolled)] += chance * rolled
    totals = np.flatnonzero(mixed > 1e-8)
    return totals, mixed[totals]


@lru_cache(maxsize=1024)
def rolled_chances(weapon: tuple[Die, ...], part: str, extra: tuple[Die, ...]) -> Chances:
    counted = total_chances(weapon)
    if part == "half":
        counted = np.bincount([rule.on_a_shield(total) for total in range(len(counted))], counted).astype(np.float64)
    elif part != "all" and len(weapon) > 1:
        first, second = map(total_chances, rule.two_groups(weapon))
        pick = np.minimum if part == "lower" else np.maximum
        picked = pick.outer(np.arange(len(first)), np.arange(len(second)))
        counted = np.bincount(picked.ravel(), np.outer(first, second).ravel()).astype(np.float64)
    return np.convolve(counted, total_chances(extra))
