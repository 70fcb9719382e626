"""The polyline that is being traced. Each of its lines is painted at once, and is a step of its own to undo."""

from tactics.files.editing.draft import Draft
from tactics.files.editing.tracing import corner_for
from tactics.grid.geometry import Point, squared_distance
from tactics.grid.lines import Spot
from tactics.ui.lab.experiment import Experiment


class Polyline:
    def __init__(self, experiment: Experiment) -> None:
        self.experiment = experiment
        self._corners: list[tuple[Point, Draft]] = []
        """Each corner, with the draft as it was once the line to that corner had been painted."""

    @property
    def last(self) -> Point | None:
        """The corner from which the next line starts. An undo leads back to the one before."""
        return next((at for at, draft in reversed(self._corners) if draft is self.experiment.draft), None)

    def corner_at(self, spot: Spot, *, freely: bool) -> Point:
        """The corner that a click at this spot would make. `freely` leaves it neither squared nor joined to a wall."""
        if freely:
            return int(spot[0] // 1), int(spot[1] // 1)
        return corner_for(self.experiment.draft.map.terrain, spot, self.last)

    def add(self, corner: Point) -> None:
        """Go on from this corner, unless it closes the outline or repeats the last, which ends the polyline."""
        before = [self._corners[0][0], self._corners[-1][0]] if self._corners else []
        self._corners.append((corner, self.experiment.draft))
        if any(squared_distance(corner, each) <= 2 for each in before):
            self.end()

    def end(self) -> None:
        self._corners = []
