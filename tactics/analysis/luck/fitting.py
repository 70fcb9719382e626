"""Estimates with the luck taken out: each fight's result, less what its swings predict.

The fights are dealt into folds by their number. A fold's weights are fitted on the other folds alone, so they are
independent of its swings, whose mean is zero: the estimate has no bias, and its spread is that of fights never fitted.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from tactics.analysis.intervals import Estimate, narrowed_difference, narrowed_share, paired_difference, share
from tactics.analysis.luck.swings import KINDS, LOG_ODDS, SUMS, UNIT, Sums, blend
from tactics.engine.luck import Floats

FEWEST_FIGHTS = 40
"""With fewer, the plain share is given."""
_FOLDS = 10
_WHOLE, _PART, _CORRECTIONS = 1.0, 0.2, (0.4, 0.2, 0.3, 0.5, 0.1)
"""How far from zero each sum's weight is expected to lie. The fit is drawn toward zero accordingly."""
_UNEXPLAINED = 0.4
"""The share of the variance that the swings are expected to leave."""


class _Fit(NamedTuple):
    mean: float
    squares: float
    """The sum of the squared distances of the adjusted results from their mean."""


@dataclass(frozen=True, eq=False)
class _Moments:
    """For each fold, the sum over its fights of each product of two of these: 1, the result, and every sum of swings.

    Its size does not grow with the fights, and being whole numbers it does not depend on how they were batched.
    """

    products: Sums | None = None
    fights: int = 0

    def _plus(self, results: Sums, swings: Sums) -> Self:
        rows = np.column_stack([np.ones_like(results), results, swings])
        products = np.zeros((_FOLDS, *rows.shape[1:] * 2), np.int64) if self.products is None else self.products.copy()
        for first in range(min(_FOLDS, len(rows))):
            products[(self.fights + first) % _FOLDS] += rows[first::_FOLDS].T @ rows[first::_FOLDS]
        return type(self)(products, self.fights + len(rows))

    def _fit(self, terms: Floats) -> _Fit:
        """Cross-fit. For each fold, `terms` has a column for each term: the sums in it, scaled by its likely weight."""
        assert self.products is not None
        into_terms = np.zeros((_FOLDS, terms.shape[1] + 2, terms.shape[2] + 2))
        into_terms[:, :2, :2], into_terms[:, 2:, 2:] = np.eye(2), terms / UNIT
        own = self.products.astype(np.float64)
        folds, others = (into_terms.transpose(0, 2, 1) @ each @ into_terms for each in (own, own.sum(axis=0) - own))
        about_mean = others[:, 1:, 1:] - others[:, 1:, :1] * others[:, :1, 1:] / others[:, :1, :1]
        noise = _UNEXPLAINED * (about_mean[:, :1, :1] + 1) / others[:, :1, :1]
        weights = np.linalg.solve(about_mean[:, 1:, 1:] + noise * np.eye(terms.shape[2]), about_mean[:, 1:, :1])
        adjusted = np.concatenate([np.ones((_FOLDS, 1, 1)), -weights], axis=1)
        total = float((folds[:, :1, 1:] @ adjusted).sum())
        squares = float((adjusted.transpose(0, 2, 1) @ folds[:, 1:, 1:] @ adjusted).sum())
        return _Fit(total / self.fights, max(0.0, squares - total**2 / self.fights))


class AdjustedShare(_Moments):
    """One side's share of wins."""

    def plus(self, won: Sums, sums: Sums) -> Self:
        """This with more fights: for each, 1 or 0, and the side's sums from `LuckMeter.sums`."""
        return self._plus(won, sums.reshape(len(won), -1))

    @cached_property
    def estimate(self) -> Estimate:
        """The adjusted share, or the plain one if that is as narrow."""
        if self.products is None:
            return share(0, 0)
        fights, wins = self.products[:, 0, :2].T
        plain = share(int(wins.sum()), self.fights)
        if self.fights < FEWEST_FIGHTS or wins.sum() in (0, self.fights):
            return plain
        others_shares = (wins.sum() - wins + 0.5) / (self.fights - fights + 1)
        fit = self._fit((blend(others_shares)[:, :, None, None] * _TERMS).reshape(_FOLDS, -1, _TERMS.shape[1]))
        adjusted = narrowed_share(fit.mean, fit.squares, int(wins.sum()), self.fights)
        return adjusted if adjusted.high - adjusted.low < plain.high - plain.low else plain


class AdjustedChange(_Moments):
    """The change in a side's share of wins between two scenarios that are fought with the same seeds."""

    def plus(self, won_before: Sums, before: Sums, won_after: Sums, after: Sums) -> Self:
        before, after = (each[:, :, :KINDS].sum(axis=2) for each in (before, after))
        return self._plus(won_after - won_before, np.column_stack([after - before, after + before]))

    @cached_property
    def estimate(self) -> Estimate:
        """The adjusted change, or the plain one if that is as narrow."""
        net, changed = (0, 0) if self.products is None else self.products[:, :2, 1].sum(axis=0).tolist()
        plain = paired_difference((changed + net) // 2, (changed - net) // 2, self.fights)
        if self.fights < FEWEST_FIGHTS or not changed:
            return plain
        scales = np.diag(np.repeat([_WHOLE / 2, _PART], len(LOG_ODDS)))
        adjusted = narrowed_difference(*self._fit(np.broadcast_to(scales, (_FOLDS, *scales.shape))), self.fights)
        return adjusted if adjusted.high - adjusted.low < plain.high - plain.low else plain


_IS_A_KIND = (np.arange(SUMS) < KINDS).astype(np.float64)
_TERMS = np.column_stack([_WHOLE * _IS_A_KIND, np.diag([*[_PART] * KINDS, *_CORRECTIONS])])
"""The terms that are fitted, as columns over the sums: all kinds of luck together, and then each sum alone."""
