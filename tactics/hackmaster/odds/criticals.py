"""The exact odds of a blow's critical hits, when the critical table settles them."""

from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache

import numpy as np

from tactics.dice.odds import Chances, total_chances
from tactics.hackmaster.combat.damage import final_damage, margin_bonus
from tactics.hackmaster.odds.chances import DamageInputs, HitInputs, outcomes_of, rolled_chances, verdicts
from tactics.hackmaster.odds.outcomes import DamageRules, Numbers, Victim
from tactics.hackmaster.optional import critical_table
from tactics.hackmaster.optional.critical_table import BAND_TOPS, PLACES

PlaceChances = tuple[float, ...]


@lru_cache(maxsize=4096)
def consequences(
    hit_inputs: HitInputs, damage_inputs: DamageInputs, places: PlaceChances, damage_rules: DamageRules, victim: Victim
) -> tuple[float, ...]:
    """The figures of `chances.consequences`, for the critical hits alone."""
    victims = {
        "stands": victim,
        "down": victim._replace(man=victim.man._replace(threshold=0, trauma_save=0)),
        "dead": victim._replace(hp=1),
    }
    if victim.man.threshold is None:
        victims["down"] = victim
    by_fate = damage_by_fate(hit_inputs, damage_inputs, places, damage_rules.dr)
    figures = [outcomes_of(chances, damage_rules, victims[fate]) for fate, chances in by_fate.items()]
    return tuple(map(sum, zip(*figures, strict=True))) or (0.0,) * 9


@lru_cache(maxsize=1024)
def damage_by_fate(
    hit_inputs: HitInputs, damage_inputs: DamageInputs, places: PlaceChances, dr: int
) -> Mapping[str, Chances]:
    """The chance of a critical hit with each amount of damage, by whether the table leaves him up, down or dead."""
    by_fate: dict[str, Chances] = defaultdict(lambda: np.zeros(1))
    for band, ordinary in enumerate(_ordinary_by_band(hit_inputs, damage_inputs, dr)):
        for place, share in zip(PLACES, places, strict=True) if ordinary.any() else ():
            result = critical_table.result_of(place, (*BAND_TOPS, BAND_TOPS[-1] + 1)[band])
            totals = np.convolve(
                ordinary, total_chances(critical_table.extra_dice(damage_inputs.dice, result.extra_dice))
            )
            damage = np.bincount(_final(len(totals), damage_inputs), totals * share).astype(np.float64)
            fate = next((each for each in ("dead", "down") if each in result.results), "stands")
            wounds = np.arange(len(damage)) > dr
            by_fate[fate] = _added(by_fate[fate], damage * wounds)
            by_fate["stands"] = _added(by_fate["stands"], damage * ~wounds)
    return dict(by_fate)


def _ordinary_by_band(hit_inputs: HitInputs, damage_inputs: DamageInputs, dr: int) -> list[Chances]:
    """For each band of severity, the chance of a critical hit in it with each total, before the blow's own plus."""
    bands = [np.zeros(1) for _ in range(len(BAND_TOPS) + 1)]
    for verdict, chance in verdicts(hit_inputs, 1).items():
        if verdict.critical:
            dice, plus = damage_inputs.near_perfect if verdict.near_perfect else ((), 0)
            plus += margin_bonus(verdict.margin) if damage_inputs.margin_counts else 0
            extra = (*filter(None, [damage_inputs.power_die]), *dice)
            totals = np.append(
                np.zeros(plus), rolled_chances(damage_inputs.dice.dice * damage_inputs.sets, "all", extra)
            )
            band_of = np.searchsorted(BAND_TOPS, verdict.margin + _final(len(totals), damage_inputs) - dr)
            for band in range(band_of[0], band_of[-1] + 1):
                bands[band] = _added(bands[band], chance * totals * (band_of == band))
    return bands


@lru_cache(maxsize=512)
def _final(totals: int, damage_inputs: DamageInputs) -> Numbers:
    """The damage for each total below `totals`."""
    amounts = range(damage_inputs.plus, damage_inputs.plus + totals)
    return np.array([final_damage(each, halved=damage_inputs.halved) for each in amounts], np.int64)


def _added(one: Chances, other: Chances) -> Chances:
    longer, shorter = (one, other) if len(one) > len(other) else (other, one)
    total = longer.copy()
    total[: len(shorter)] += shorter
    return total
