"""The rule that decides when a run has had enough fights."""

from collections.abc import Iterator
from dataclasses import dataclass

from tactics.analysis.totals import Comparison
from tactics.common.errors import InputError

MAX_FIGHTS = 1_000_000_000
LARGEST_STEP = 100
_STEPS_BY_POINTS = {2.5: 10, 1.5: 20, 0.8: 50}
"""An adjusted run is short, so from each of these errors up it is judged after fewer fights than `LARGEST_STEP`."""
_DEFAULT_POINTS, _LEAST_POINTS, _MOST_POINTS = 1, 0.01, 50


@dataclass(frozen=True, slots=True)
class StoppingRule:
    """Stop after `fights`, or when every share is known within `error_points` percent; with neither, within 1."""

    fights: int | None = None
    error_points: float | None = None
    adjusts: bool = False
    """Whether luck is measured. The error is then that of the sides' adjusted shares."""

    def __post_init__(self) -> None:
        if self.fights is not None and self.error_points is not None:
            raise InputError("give either a number of fights or an error, and not both")
        if self.fights is not None and not (isinstance(self.fights, int) and 1 <= self.fights <= MAX_FIGHTS):
            raise InputError(f"fights: must be a whole number from 1 to {MAX_FIGHTS:,}, not {self.fights}")
        if self.error_points is not None and not _LEAST_POINTS <= self.error_points <= _MOST_POINTS:
            wanted = f"from {_LEAST_POINTS} to {_MOST_POINTS} percentage points"
            raise InputError(f"error: must be {wanted}, not {self.error_points:g}")

    @property
    def _margin(self) -> float:
        return (self.error_points or _DEFAULT_POINTS) / 100

    @property
    def judged_every(self) -> int:
        """The error is tested only at multiples of this, so the result does not depend on the batches' sizes."""
        points = (self.error_points or _DEFAULT_POINTS) if self.adjusts and not self.fights else 0
        return next((step for least, step in _STEPS_BY_POINTS.items() if points >= least), LARGEST_STEP)

    def margin_of(self, so_far: Comparison) -> float:
        return max(self._margins(so_far))

    def _margins(self, so_far: Comparison) -> Iterator[float]:
        if self.adjusts:
            return (each.adjusted(side).margin for each in so_far.totals for side in each.sides)
        return (each.margin for each in so_far.totals)

    def is_met(self, so_far: Comparison) -> bool:
        if self.fights:
            return so_far.fights == self.fights
        return so_far.fights % self.judged_every == 0 and all(each <= self._margin for each in self._margins(so_far))

    def likely_fights(self, so_far: Comparison) -> int:
        """The expected total of fights, for a progress bar. A margin shrinks with the square root of the fights."""
        too_wide = self.margin_of(so_far) / self._margin
        return self.fights or max(so_far.fights + 1, round(so_far.fights * too_wide**2))
