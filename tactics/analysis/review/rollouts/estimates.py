"""Chances, and changes of chance, from rollouts. As in `tactics odds --adjust`, the rollouts' own luck is taken out."""

from collections.abc import Sequence
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from tactics.analysis.intervals import Estimate
from tactics.analysis.luck.fitting import AdjustedChange, AdjustedShare
from tactics.analysis.luck.swings import LOG_ODDS, SUMS, Sums
from tactics.analysis.review.rollouts.playing import Ending

USUAL_ERROR_RATE = 0.05
_NO_LUCK = np.zeros((len(LOG_ODDS), SUMS), np.int64)


class Results(NamedTuple):
    """How one side did in some rollouts, in the order of their seeds."""

    won: Sums
    luck: Sums

    @classmethod
    def of(cls, endings: Sequence[Ending], side: str) -> "Results":
        won = np.array([each.winner == side for each in endings], np.int64)
        return cls(won, np.array([each.luck.get(side, _NO_LUCK) for each in endings]))

    @classmethod
    def total(cls, parts: Sequence["Results"]) -> "Results":
        """The results from several moments, added up seed by seed."""
        return cls(np.sum([each.won for each in parts], axis=0), np.sum([each.luck for each in parts], axis=0))

    @property
    def chance(self) -> Estimate:
        return AdjustedShare().plus(self.won, self.luck).estimate


def change(before: Results, after: Results, error_rate: float = USUAL_ERROR_RATE) -> Estimate:
    """The gain in wins between rollouts with the same seeds, and an interval that misses the truth at this rate."""
    usual = AdjustedChange().plus(*before, *after).estimate
    wider = NormalDist().inv_cdf(error_rate / 2) / NormalDist().inv_cdf(USUAL_ERROR_RATE / 2)
    value = min(max(usual.value, -1), 1)
    low, high = value - wider * max(0, value - usual.low), value + wider * max(0, usual.high - value)
    return Estimate(value, max(low, -1), min(high, 1))
