"""The exact chances of what dice can show."""

from collections.abc import Iterable
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from tactics.dice.notation import Dice, Die

Chances = NDArray[np.float64]
"""The chance of each total from 0 up."""

_NEGLIGIBLE = 1e-9
"""A penetrating die has no top. Its tail is cut where less than this is left."""


@cache
def die_chances(die: Die) -> Chances:
    if die.top_faces > 1:
        return _with_several_top_faces(die)
    chances = [0.0] + [1 / die.sides] * die.sides
    going_on, sides = chances[-1], die.further_sides
    while die.penetrates and going_on > _NEGLIGIBLE:
        going_on /= sides
        chances[-1:] = [going_on] * sides
    return np.array(chances)


def _with_several_top_faces(die: Die) -> Chances:
    stopped, going_on, sides = np.zeros(1), np.array([0.0, 1.0]), die.sides  # each face then adds itself less 1
    while going_on.sum() > _NEGLIGIBLE:
        goes_on = np.arange(sides) >= sides - die.top_faces
        stops = np.convolve(going_on, ~goes_on / sides)
        stops[: len(stopped)] += stopped
        stopped, going_on, sides = stops, np.convolve(going_on, goes_on / sides), die.further_sides
    return stopped


@lru_cache(maxsize=512)
def total_chances(dice: tuple[Die, ...]) -> Chances:
    chances = np.ones(1)
    for die in dice:
        chances = np.convolve(chances, die_chances(die))
        chances = chances[: np.flatnonzero(chances > _NEGLIGIBLE / 100)[-1] + 1]
    return chances


@lru_cache(maxsize=512)
def amount_chances(dice: Dice) -> Chances:
    """The chance of each amount that dice with their plus come to. A total below 0 counts as 0."""
    rolled = total_chances(dice.dice)
    return np.bincount(np.maximum(0, np.arange(len(rolled)) + dice.plus), rolled).astype(np.float64)


def mean_of(dice: Dice) -> float:
    chances = amount_chances(dice)
    return float(chances @ np.arange(len(chances)))


def by_natural(die: Die, naturals: Iterable[int]) -> dict[int, Chances]:
    """The chances of a die's totals, split by its first face. Faces not in `naturals` are together under 0."""
    rest, split = die_chances(die).copy(), {}
    for natural in (each for each in naturals if each <= die.sides):
        faces = slice(natural, None if natural == die.sides else natural + 1)
        split[natural] = np.zeros_like(rest)
        split[natural][faces], rest[faces] = rest[faces], 0
    return {0: rest, **split}


@lru_cache(maxsize=512)
def chance_to_hold(die: Die, lead: int) -> float:
    """The chance that a roll of `die` plus `lead` ties or beats another roll of `die`."""
    chances = die_chances(die)
    differences = np.convolve(chances, chances[::-1])
    return float(differences[max(0, len(chances) - 1 - lead) :].sum())
