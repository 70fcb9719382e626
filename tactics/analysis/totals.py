"""Totals over many fights. Adding to them makes new ones, so another thread may keep reading the old."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, zip_longest

import numpy as np

from tactics.analysis.casualties import Casualties, Risk
from tactics.analysis.intervals import Estimate, paired_difference, share
from tactics.analysis.luck.fitting import AdjustedChange, AdjustedShare
from tactics.analysis.luck.swings import Sums
from tactics.analysis.outcome import GROUND_FIGURES, WALL_FIGURES, Outcome
from tactics.engine.state.setup import Setup

Winner = str | None
"""A side, or None for a draw."""


@dataclass(frozen=True, slots=True)
class Totals:
    """The totals of one scenario. Their size is bounded by the fighters and the seconds that a fight may last."""

    sides: tuple[str, ...]
    fights: int = 0
    wins: Counter[Winner] = field(default_factory=Counter)
    endings: Counter[str] = field(default_factory=Counter)
    """The number of fights for each reason of the `end` event."""
    lengths: Counter[tuple[Winner, int]] = field(default_factory=Counter)
    """The number of fights for each winner and length in seconds."""
    suffered: Counter[tuple[str, str]] = field(default_factory=Counter)
    samples: Mapping[tuple[Winner, int], Outcome] = field(default_factory=dict)
    """The first fight of each winner and length."""
    extreme: Outcome | None = None
    """The fight with the most slam damage; in a tie the longest, and then the first."""
    draws: Counter[str] = field(default_factory=Counter)
    """The part of `endings` that no side won."""
    casualties: Casualties = field(default_factory=Casualties)
    without_luck: Mapping[str, AdjustedShare] = field(default_factory=dict)
    """By side. It is empty unless the fights' luck is measured."""

    @classmethod
    def before_any(cls, setup: Setup) -> "Totals":
        return cls(tuple(setup.sides), casualties=Casualties({each.name: each.side for each in setup.entrants}))

    def plus(self, outcomes: Sequence[Outcome], swings: Sums | None = None) -> "Totals":
        wins, endings, lengths = self.wins.copy(), self.endings.copy(), self.lengths.copy()
        suffered, samples = self.suffered.copy(), dict(self.samples)
        for each in outcomes:
            wins[each.winner] += 1
            endings[each.reason] += 1
            lengths[each.winner, each.seconds] += 1
            suffered.update(each.walls)
            samples.setdefault((each.winner, each.seconds), each)
        extreme = max(filter(None, (self.extreme, *outcomes)), key=lambda each: (each.slam_damage, each.seconds))
        draws = self.draws + Counter(each.reason for each in outcomes if each.winner is None)
        casualties = self.casualties.plus((each.winner, each.fates) for each in outcomes)
        without_luck = {
            side: self.without_luck.get(side, AdjustedShare()).plus(_won(side, outcomes), swings[:, number])
            for number, side in enumerate(self.sides)
            if swings is not None
        }
        counts = self.fights + len(outcomes), wins, endings, lengths, suffered
        return Totals(self.sides, *counts, samples, extreme, draws, casualties, without_luck)

    def share(self, winner: Winner) -> Estimate:
        return share(self.wins[winner], self.fights)

    def adjusted(self, side: str) -> Estimate:
        """The side's share with the luck of the dice taken out. It is the plain share where that would not help."""
        return self.without_luck[side].estimate if self.without_luck else self.share(side)

    @property
    def margin(self) -> float:
        """The widest margin of error among the sides' shares and the draws' share."""
        return max(self.share(winner).margin for winner in (*self.sides, None))

    @property
    def risks(self) -> dict[str, Risk]:
        return self.casualties.risks(self.fights, self.wins)

    def any_down(self, side: str) -> Estimate:
        """The share of the fights in which anyone of this side goes down and stays down."""
        return share(self.casualties.any_down[side], self.fights)

    def any_down_in_wins(self, side: str) -> Estimate:
        return share(self.casualties.any_down_in_wins[side], self.wins[side])

    def walls(self, side: str, figures: Iterable[str] = (*WALL_FIGURES, *GROUND_FIGURES)) -> dict[str, float]:
        """What the walls and the ground do to the side in a fight, on average."""
        return {figure: self.suffered[side, figure] / max(self.fights, 1) for figure in figures}

    @property
    def mean_seconds(self) -> float:
        return sum(seconds * count for (_, seconds), count in self.lengths.items()) / max(self.fights, 1)

    def seconds_at(self, part: float, winners: Sequence[Winner] = ()) -> int:
        """The seconds within which the fraction `part` of the fights ended: of all, or of those with `winners`."""
        lengths = sorted((s, count) for (winner, s), count in self.lengths.items() if not winners or winner in winners)
        running = list(accumulate(count for _, count in lengths))
        return lengths[bisect_left(running, part * running[-1])][0]

    @property
    def typical(self) -> Outcome:
        """A fight with the commonest result, and the median length for that result."""
        winner = max((*self.sides, None), key=lambda each: self.wins[each])
        return self.samples[winner, self.seconds_at(0.5, [winner])]


def _won(side: str, outcomes: Sequence[Outcome]) -> Sums:
    return np.array([each.winner == side for each in outcomes], np.int64)


Pair = tuple[int, int]
"""Two scenarios of a comparison, by number: the one to measure from, and the other."""


@dataclass(frozen=True, slots=True)
class Comparison:
    """Several scenarios, all fought with the same seeds."""

    totals: tuple[Totals, ...]
    pairs: Mapping[Pair, Counter[tuple[Winner, Winner]]]
    """For each pair of scenarios, the number of seeds by (winner of the first, winner of the second)."""
    without_luck: Mapping[tuple[Pair, str], AdjustedChange] = field(default_factory=dict)
    """By pair and side, where the luck of both scenarios is measured."""

    @property
    def fights(self) -> int:
        """The number of fights played of each scenario."""
        return self.totals[0].fights

    def plus(self, batch: Sequence[Sequence[Outcome]], swings: Sequence[Sums | None] = ()) -> "Comparison":
        """A new comparison with `batch` added: a list of outcomes for each scenario, from the same seeds."""
        winners = [[each.winner for each in outcomes] for outcomes in batch]
        measured = {
            (number, side): (_won(side, batch[number]), sums[:, place])
            for number, sums in enumerate(swings if self.pairs else ())
            if sums is not None
            for place, side in enumerate(self.totals[number].sides)
        }
        without_luck = {
            ((a, b), side): self.without_luck.get(((a, b), side), AdjustedChange()).plus(*before, *after)
            for a, b in self.pairs
            for side in self.totals[b].sides
            if (before := measured.get((a, side))) and (after := measured.get((b, side)))
        }
        return Comparison(
            tuple(totals.plus(outcomes, sums) for totals, outcomes, sums in zip_longest(self.totals, batch, swings)),
            {(a, b): seen + Counter(zip(winners[a], winners[b], strict=True)) for (a, b), seen in self.pairs.items()},
            without_luck,
        )

    def swings(self, pair: Pair, side: str) -> tuple[int, int]:
        """How many seeds the side won only in the second scenario, and how many only in the first."""
        seen = self.pairs[pair].items()
        gained = sum(count for (before, after), count in seen if before != side == after)
        return gained, sum(count for (before, after), count in seen if before == side != after)

    def differences(self, pair: Pair) -> dict[str, Estimate]:
        """The change in the share of wins, for each side that is in both."""
        before, after = (self.totals[number].sides for number in pair)
        return {side: paired_difference(*self.swings(pair, side), self.fights) for side in after if side in before}

    def adjusted_differences(self, pair: Pair) -> dict[str, Estimate]:
        fitted = {side: change.estimate for (of, side), change in self.without_luck.items() if of == pair}
        return self.differences(pair) | fitted
