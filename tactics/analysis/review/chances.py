"""Each side's chance to win through a fight, and what the dice did to it."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise

from tactics.analysis.intervals import Estimate
from tactics.analysis.review.findings import Chance, Swing
from tactics.analysis.review.rollouts.estimates import Results, change
from tactics.analysis.review.rollouts.moments import OPENING, Moment
from tactics.analysis.review.rollouts.playing import Ending, Trial
from tactics.analysis.review.rollouts.tasks import Workers, Working
from tactics.analysis.review.rough_luck import luck_by_second
from tactics.analysis.review.survey import Survey
from tactics.analysis.review.what_happened import what_happened
from tactics.engine.state import events as ev
from tactics.files.recording import Recording

_MOST_ROLLS, _ALWAYS_MEASURED = 24, 6
"""The most seconds of dice that rollouts measure, and how many they measure even where rollouts are dear."""
_POINTS = 12
"""About how many points are spread between the seconds of dice."""
_LEAST_SWING = 0.05
_MOST_SWINGS = 4


class Chances:
    """The rollouts from some moments. Rollout number n has the same seed at every one of them."""

    def __init__(self, recording: Recording, survey: Survey, sides: Sequence[str], most_moments: float) -> None:
        self._recording, self._sides, self._last = recording, sides, survey.last
        ends = (each for each in recording.events if isinstance(each, ev.End) and each.second == survey.last)
        self._end = next(ends, None)
        self.has_every_roll = len(survey.rolls) <= min(_MOST_ROLLS, max(most_moments / 2, _ALWAYS_MEASURED))
        self._before_dice = [OPENING, *(survey.rolls if self.has_every_roll else ())]
        self._rough: dict[int, dict[str, float]] = {}
        points = _POINTS // 2 if self.has_every_roll and most_moments < 2 * _POINTS else _POINTS
        seconds = {survey.last, *(each.second for each in self._before_dice)}
        eventful = {each.second for each in recording.events}
        for early, late in pairwise(sorted(seconds)):
            parts = min(late - early, round((late - early) * points / max(survey.last, 2 * _POINTS)))
            cuts = [early + (late - early) * part // parts for part in range(parts)]
            seconds.update(b for a, b in pairwise(cuts) if not eventful.isdisjoint(range(a + 1, b + 1)))
        seconds -= {survey.last} if self._end else set()
        self._endings: dict[Moment, list[Ending]] = {
            each: [] for each in (*self._before_dice, *map(Moment, sorted(seconds)))
        }
        self.rollouts = 0
        """How many have been played from each moment."""

    def __len__(self) -> int:
        return len(self._endings)

    def extend(self, workers: Workers, seeds: range, work_each: float, *, adjusts: bool) -> Working[None]:
        """Play more rollouts from every moment. If it `adjusts`, their luck is measured, to be taken out."""
        trials = [Trial(each, None, seeds, measures_luck=adjusts) for each in self._endings]
        for endings, new in zip(self._endings.values(), (yield from workers.endings(trials, work_each)), strict=True):
            endings += new
        self.rollouts += len(seeds)
        if not self.has_every_roll:
            events = [each for each in self._recording.events if each.second <= self._last]
            chances = {side: each.value for side, each in self.opening.shares.items()}
            (self._rough,) = yield from workers.results([partial(luck_by_second, workers.packed, events, chances)])

    @property
    def opening(self) -> Chance:
        return self._chance(0, OPENING)

    @property
    def curve(self) -> list[Chance]:
        """The chances at the end of some seconds."""
        curve = [self._chance(each.second, each) for each in self._endings if each.step is None]
        if self._end:
            known = {side: Estimate(*[float(side == self._end.winner)] * 3) for side in self._sides}
            curve.append(Chance(self._last, known, 0))
        return curve

    @property
    def before_dice(self) -> list[Chance]:
        """The chances in the middle of some seconds, when the orders have been given and no die has been rolled."""
        return [self._chance(each.second, each) for each in self._before_dice[1:]]

    @property
    def luck(self) -> dict[str, Estimate]:
        """What all the dice together did to each side's chance. A rough figure has no interval."""
        if not self.has_every_roll:
            sums = {side: sum(each.get(side, 0) for each in self._rough.values()) for side in self._sides}
            return {side: Estimate(each, each, each) for side, each in sums.items()}
        after_dice = [Moment(each.second) for each in self._before_dice]

        def total(moments: Sequence[Moment], side: str) -> Results:
            return Results.total([self._results(side, each) for each in moments])

        return {side: change(total(self._before_dice, side), total(after_dice, side)) for side in self._sides}

    @property
    def swings(self) -> list[Swing]:
        """The seconds whose dice clearly did most, the greatest first."""
        found = self._measured_swings() if self.has_every_roll else self._rough_swings()
        return sorted(found, key=lambda each: -each.gain)[:_MOST_SWINGS]

    def _measured_swings(self) -> Iterator[Swing]:
        for before in self._before_dice:
            pairs = {side: [self._results(side, at) for at in (before, Moment(before.second))] for side in self._sides}
            gains = {side: change(then, now) for side, (then, now) in pairs.items()}
            side = max(gains, key=lambda each: gains[each].value)
            then, now = (each.chance.value for each in pairs[side])
            if gains[side].low > 0 and now - then >= _LEAST_SWING:
                yield Swing(before.second, side, now - then, then, *what_happened(self._recording, before.second))

    def _rough_swings(self) -> Iterator[Swing]:
        for second, gains in self._rough.items():
            side, gain = max(gains.items(), key=lambda each: each[1])
            if gain >= _LEAST_SWING:
                yield Swing(second, side, gain, None, *what_happened(self._recording, second))

    def _results(self, side: str, moment: Moment) -> Results:
        is_the_end = self._end and moment == Moment(self._last)
        known = [Ending(self._end.winner, {}, 0)] * self.rollouts if self._end and is_the_end else None
        return Results.of(known or self._endings[moment], side)

    def _chance(self, second: int, moment: Moment) -> Chance:
        return Chance(second, {side: self._results(side, moment).chance for side in self._sides}, self.rollouts)
