"""Finding the number of a foe that gives a side a chosen risk."""

from collections.abc import Callable, Generator, Mapping
from contextlib import closing
from dataclasses import dataclass, field, replace

from tactics.analysis.intervals import Estimate
from tactics.analysis.totals import Totals
from tactics.common.errors import InputError

_FEWEST_FIGHTS = 20
_CLOSE_ENOUGH = 0.07
"""The margin to which the risk is known for the two numbers between which the answer is chosen."""

Trial = Callable[[int], Generator[Totals]]
"""Fights with this number of the foe, and yields the totals so far. It raises InputError if so many cannot be had."""


@dataclass(frozen=True, slots=True)
class Aim:
    side: str
    of_a_fall: bool
    """Whether the risk is that anyone of the side goes down. Otherwise it is that the side does not win."""
    risk: float

    def risk_in(self, totals: Totals) -> Estimate:
        if self.of_a_fall:
            return totals.any_down(self.side)
        wins = totals.adjusted(self.side)
        return Estimate(1 - wins.value, 1 - wins.high, 1 - wins.low)


@dataclass(frozen=True, slots=True)
class Search:
    aim: Aim
    risks: Mapping[int, Estimate] = field(default_factory=dict)
    """The risk with each number that has been tried."""
    trying: int | None = None
    """The number whose fights are being played. None once the search is over."""

    @property
    def nearest(self) -> int | None:
        """The number whose risk is nearest to the aim. Of several alike, it is the one that lies toward the aim."""

        def distance(number: int) -> tuple[float, int]:
            over = self.risks[number].value - self.aim.risk
            return abs(over), number if over > 0 else -number

        return min(self.risks, key=distance, default=None)


def search(aim: Aim, trial: Trial, start: int, fewest: int, most: int) -> Generator[Search]:
    """Yield the search as it goes. It takes the risk to grow with the number.

    It steps out from `start` until the aim lies between two numbers, and then halves the gap. A number is dropped as
    soon as its interval leaves out the aim, so that few fights are spent far from the answer.
    """
    found, too_few, too_many, number = Search(aim), fewest - 1, most + 1, start
    while too_many - too_few > 1:
        try:
            found = yield from _measure(found, trial, number, until_decided=True)
            is_enough = found.risks[number].value >= aim.risk
        except InputError:
            if number == start:
                raise
            is_enough = number > start  # there is no room for so many, or no fight with so few
        too_few, too_many = (too_few, number) if is_enough else (number, too_many)
        number = min(number + 1 + number // 3, most) if too_many > most else (too_few + too_many + 1) // 2
    for number in (too_few, too_many):
        if number in found.risks and found.risks[number].margin > _CLOSE_ENOUGH:
            found = yield from _measure(found, trial, number, until_decided=False)
    yield replace(found, trying=None)


def _measure(found: Search, trial: Trial, number: int, *, until_decided: bool) -> Generator[Search, None, Search]:
    aim, found = found.aim, replace(found, trying=number)
    yield found
    with closing(trial(number)) as running:
        for totals in running:
            if totals.fights >= _FEWEST_FIGHTS:
                risk = aim.risk_in(totals)
                found = replace(found, risks={**found.risks, number: risk})
                if risk.margin <= _CLOSE_ENOUGH or (until_decided and not risk.low <= aim.risk <= risk.high):
                    break
            yield found
    return found
