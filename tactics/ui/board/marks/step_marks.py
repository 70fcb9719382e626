"""The best places to stand, and words for what a step is worth."""

import math
from collections.abc import Callable, Iterator
from typing import NamedTuple

from tactics.engine.fight import Fight
from tactics.engine.predict.steps import Change, Steps, StepWorth, best_places
from tactics.engine.state.order import Order
from tactics.grid.geometry import Point

_SNAP_FT = 1
_MOST_PASSED_OVER = 6
_MOST_SAID_OF_FOES, _MOST_SAID_OF_HIM = 2, 2
_CHANCES = {"slam": "slam", "fall": "throw over the edge", "hazard": "throw onto a hazard", "hit": "hit"}


class Mark(NamedTuple):
    at: Point
    words: str
    """The chief thing that the place gains him."""


class Remark(NamedTuple):
    words: str
    is_good: bool


class StepMarks:
    def __init__(self) -> None:
        self.best: list[Mark] = []
        """The best places, the best first. Empty until all have been weighed, so that no mark comes and goes."""
        self._asked: object = None
        self._steps: Steps | None = None
        self._work: Iterator[StepWorth | None] | None = None
        self._weighed: list[StepWorth] = []
        self._pointed: dict[Point, StepWorth | None] = {}

    @property
    def is_whole(self) -> bool:
        return self._work is None

    def clear(self) -> None:
        self.best, self._asked, self._steps, self._work = [], None, None, None

    def follow(
        self,
        fight: Fight,
        name: str,
        target: str | None,
        move_to: Callable[[Point], Order],
        *,
        marks: bool = True,
        how: object = None,
    ) -> None:
        """Name the fighter whose places are to be weighed. Without `marks`, only those that are pointed at are.

        `move_to` gives the order for a click on a point. `how` is whatever that depends on, such as the chosen pace.
        """
        if (asked := (fight, fight.second, fight.question, name, target, marks, how)) != self._asked:
            self._asked, self._steps = asked, Steps(fight, name, target, move_to)
            self.best, self._weighed, self._pointed = [], [], {}
            self._work = self._steps.survey() if marks else None

    def weigh_one(self) -> bool:
        """Weigh one more place, after passing over a few that he cannot use. Returns False once all are weighed."""
        for passed, worth in enumerate(self._work or ()):
            self._weighed += [worth] if worth else []
            if worth or passed == _MOST_PASSED_OVER:
                return True
        if self._work:
            self._work, self.best = None, [self._mark(each) for each in best_places(self._weighed)]
        return False

    def snapped(self, point: Point) -> Point:
        """The marked place within a foot of this point, or else the point."""
        return next((mark.at for mark in self.best if math.dist(mark.at, point) <= _SNAP_FT), point)

    def weighing(self, point: Point) -> Iterator[bool]:
        """Work out a point's `worth` in pieces, with True after each."""
        steps, pointed, worth = self._steps, self._pointed, None
        if steps and point not in pointed:
            for worth in steps.weighing(point):
                if worth is None:
                    yield True
            pointed[point] = worth
            yield True

    def worth(self, point: Point) -> StepWorth | None:
        if self._steps and point not in self._pointed:
            self._pointed[point] = self._steps.worth(point)
        return self._pointed[point] if self._steps else None

    def words_for(self, point: Point) -> tuple[str, ...]:
        """What a move to this point would change, as in "his slam 75% to 7%". Empty if it would change nothing."""
        return tuple(each.words for each in self.remarks(point))

    def remarks(self, point: Point) -> list[Remark]:
        """The words for a move to this point: the blows that come too soon, the foes' chances, and then his own."""
        if (worth := self.worth(point)) is None:
            return []
        late = [Remark(f"{self._whose(foe)} blow lands before you get there", False) for foe in worth.too_late_for[:1]]
        theirs = [each for each in worth.changes if not each.is_his_own][:_MOST_SAID_OF_FOES]
        own = [each for each in worth.changes if each.is_his_own][:_MOST_SAID_OF_HIM]
        return late + [Remark(self._words(each), each.is_for_the_better) for each in theirs + own]

    def _mark(self, worth: StepWorth) -> Mark:
        return Mark(worth.at, self._words(next(each for each in worth.changes if each.is_for_the_better)))

    def _words(self, change: Change) -> str:
        whose = "your" if change.is_his_own else self._whose(change.attacker)
        return f"{whose} {_CHANCES[change.chance]} {change.before:.0%} to {change.after:.0%}"

    def _whose(self, foe: str) -> str:
        return "his" if self._steps and len(self._steps.threats) == 1 else f"{foe}'s"
