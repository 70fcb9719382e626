"""The critical table, as pure functions. The fight rolls on it, and the odds sum over it. The digest is ours."""

from bisect import bisect_left
from dataclasses import dataclass
from itertools import cycle, islice, pairwise
from typing import NamedTuple

from tactics.dice import Dice, Die
from tactics.hackmaster.character.fields import SIZES

PLACES = ("legs", "trunk", "arms", "head")
BAND_TOPS = (10, 15, 20, 25, 30, 40, 50)
"""The highest severity of each band but the last."""
_PLACE_TOPS = (2330, 3820, 9100, 10_000)
_A_SIZE = 1000


class Result(NamedTuple):
    extra_dice: int
    results: tuple[str, ...] = ()
    penalty: int = 0


_NONE, _ONE, _DEAD = Result(0), Result(1), Result(0, ("dead",))
_TABLE = {
    "legs": (
        *(_NONE, _ONE, Result(2, ("half_pace",)), Result(2, ("half_pace", "jolt"))),
        *(Result(3, ("quarter_pace", "jolt"), -2), Result(3, ("quarter_pace", "down"), -3)),
        *(Result(4, ("down", "immobile")),) * 2,
    ),
    "trunk": (
        *(_NONE, _ONE, Result(2, ("jolt",)), Result(2, ("jolt", "bleeds"))),
        *(Result(3, ("down", "bleeds")),) * 2,
        *(Result(4, ("down", "bleeds")), _DEAD),
    ),
    "arms": (
        *(_NONE, _ONE, Result(2, ("jolt",)), Result(2, ("jolt",), -2), Result(2, ("jolt",), -3)),
        *(Result(3, ("down",), -3), Result(4, ("down",), -5), Result(4, ("down", "severed"))),
    ),
    "head": (
        *(Result(2, ("jolt",), -1), Result(2, ("jolt",), -2), Result(3, ("jolt",), -3)),
        *(Result(3, ("down",), -5), Result(4, ("down",), -8), _DEAD, _DEAD, _DEAD),
    ),
}


@dataclass(slots=True)
class PendingCritical:
    place: str
    is_off_side: bool
    result: Result
    wound: int


@dataclass(slots=True)
class PendingCriticals:
    """The critical hits taken this second, whose effects `CriticalSystem` has yet to apply."""

    hits: list[PendingCritical]


def result_of(place: str, severity: int) -> Result:
    return _TABLE[place][bisect_left(BAND_TOPS, severity)]


def place_die(attackers_size: str, targets_size: str) -> tuple[Die, int]:
    """The die for the place, and what is added to it. The smaller man strikes lower, and the larger higher."""
    sizes = list(SIZES)
    larger = sizes.index(attackers_size) - sizes.index(targets_size)
    return Die(_PLACE_TOPS[-1] - _A_SIZE * abs(larger)), _A_SIZE * max(0, larger)


def place_at(total: int) -> str:
    return PLACES[bisect_left(_PLACE_TOPS, total)]


def place_aimed_at(location: str) -> str:
    """Ours: a called shot that is critical strikes where it was aimed."""
    return "trunk" if location == "body" else location


def place_chances(die: Die, plus: int) -> tuple[float, ...]:
    """The chance of each of `PLACES`."""
    up_to = [min(max(0, top - plus), die.sides) for top in (0, *_PLACE_TOPS)]
    return tuple((high - low) / die.sides for low, high in pairwise(up_to))


def extra_dice(dice: Dice, count: int) -> tuple[Die, ...]:
    """So many more of a weapon's dice, taken in turn from the smallest."""
    return tuple(islice(cycle(sorted(dice.dice)), count))
