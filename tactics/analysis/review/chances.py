"""Each side's chance to win through a fight, and what the dice did to it."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise

from tactics.analysis.intervals import Estimate, share
from tactics.analysis.review.findings import Chance, Swing, mean_change
from tactics.analysis.review.moments import OPENING, Moment
from tactics.analysis.review.rough_luck import luck_by_second
from tactics.analysis.review.survey import Survey
from tactics.analysis.review.tasks import Trial, Workers, Working
from tactics.analysis.review.what_happened import what_happened
from tactics.engine.state import events as ev
from tactics.files.recording import Recording

_MOST_ROLLS, _ALWAYS_MEASURED = 24, 6
"""The most seconds of dice that rollouts measure, and how many they measure even where rollouts are dear."""
_POINTS = 12
"""About how many points are spread between the seconds of dice."""
_LEAST_ROUGH_SWING = 0.05
_MOST_SWINGS = 4


class Chances:
    """The winners of the rollouts from some moments. Rollout number n has the same seed at every one of them."""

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
        self._winners: dict[Moment, list[str | None]] = {
            each: [] for each in (*self._before_dice, *map(Moment, sorted(seconds)))
        }
        self.rollouts = 0
        """How many have been played from each moment."""

    def __len__(self) -> int:
        return len(self._winners)

    def extend(self, workers: Workers, seeds: range, work_each: float) -> Working[None]:
        endings = yield from workers.endings([Trial(each, None, seeds) for each in self._winners], work_each)
        for winners, new in zip(self._winners.values(), endings, strict=True):
            winners += [each.winner for each in new]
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
        curve = [self._chance(each.second, each) for each in self._winners if each.step is None]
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
        spans = [(each, Moment(each.second)) for each in self._before_dice]
        return {
            side: mean_change([sum(each) for each in zip(*(self._gains(side, *span) for span in spans), strict=True)])
            for side in self._sides
        }

    @property
    def swings(self) -> list[Swing]:
        """The seconds whose dice clearly did most, the greatest first."""
        found = self._measured_swings() if self.has_every_roll else self._rough_swings()
        return sorted(found, key=lambda each: -each.gain.value)[:_MOST_SWINGS]

    def _measured_swings(self) -> Iterator[Swing]:
        for before in self._before_dice:
            gains = {side: mean_change(self._gains(side, before, Moment(before.second))) for side in self._sides}
            side = max(gains, key=lambda each: gains[each].value)
            if gains[side].low > 0:
                chance = sum(self._wins(side, before)) / self.rollouts
                yield Swing(before.second, side, gains[side], chance, *what_happened(self._recording, before.second))

    def _rough_swings(self) -> Iterator[Swing]:
        for second, gains in self._rough.items():
            side, gain = max(gains.items(), key=lambda each: each[1])
            if gain >= _LEAST_ROUGH_SWING:
                yield Swing(second, side, Estimate(gain, gain, gain), None, *what_happened(self._recording, second))

    def _wins(self, side: str, moment: Moment) -> list[bool]:
        if self._end and moment == Moment(self._last):
            return [self._end.winner == side] * self.rollouts
        return [each == side for each in self._winners[moment]]

    def _gains(self, side: str, before: Moment, after: Moment) -> list[int]:
        return [now - then for then, now in zip(self._wins(side, before), self._wins(side, after), strict=True)]

    def _chance(self, second: int, moment: Moment) -> Chance:
        shares = {side: share(sum(self._wins(side, moment)), self.rollouts) for side in self._sides}
        return Chance(second, shares, self.rollouts)
