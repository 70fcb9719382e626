"""The form that follows a drag with the scale tool, and asks how many squares were dragged across."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import Annotated

from pydantic import Field as Limits

from tactics.common.errors import InputError
from tactics.common.schema import IN_FEET, Model, Number
from tactics.files.editing.scaling import Rescaling, Squares, dragged_squares, drawn_squares
from tactics.grid.lines import Spot
from tactics.ui.host import Host
from tactics.ui.kit.dialog import Dialog, Option, Row
from tactics.ui.kit.field import Field
from tactics.ui.lab.experiment import Experiment


class _Typed(Model):
    squares: Annotated[Number, Limits(ge=0.1, le=1000)]
    feet: Annotated[Number, Limits(ge=0.5, le=1000), IN_FEET]


class ScaleForm:
    def __init__(self, host: Host, experiment: Experiment, start: Spot, end: Spot, then: Callable[[], None]) -> None:
        self.host, self.experiment, self.ends, self.then = host, experiment, (start, end), then
        self.squares, self.feet, self.follows_lines = Field(1, 90), Field(5, 90), True
        self._grids = lru_cache(maxsize=8)(self._find_grids)

    def dialog(self) -> Dialog:
        rows = [Row("Squares dragged", self.squares), Row("Feet to a square", self.feet)]
        try:
            rescaling, has_lines = self._rescaling()
        except InputError:
            rows += [Row("Line up with", " "), Row("The map will be", "Type a number in each box.")]
        else:
            choices = [
                Option(label, partial(setattr, self, "follows_lines", follows), follows == self.follows_lines)
                for follows, label in ((True, "The grid lines found in the picture"), (False, "My drag exactly"))
            ]
            width, height = rescaling.size_ft
            squares = f"{round(width / rescaling.square_ft, 1):g} x {round(height / rescaling.square_ft, 1):g} squares"
            rows += [
                Row(
                    "Line up with",
                    choices if has_lines else "Your drag. No grid of that size was found in the picture.",
                ),
                Row("The map will be", f"{width:,} x {height:,} ft, or {squares}"),
            ]
        return Dialog("The scale", rows, [Option("Apply", self._apply), Option("Cancel", self.host.close_dialog)])

    def _find_grids(self, count: float) -> tuple[Squares, Squares | None]:
        dragged = dragged_squares(self.experiment.draft.map, *self.ends, count)
        return dragged, drawn_squares(self.experiment.draft.map, dragged)

    def _rescaling(self) -> tuple[Rescaling, bool]:
        """The change that the form asks for, and whether the picture has grid lines near those dragged."""
        typed = _Typed.read({"squares": self.squares.text, "feet": self.feet.text})
        dragged, drawn = self._grids(typed.squares)
        squares = drawn if drawn and self.follows_lines else dragged
        return Rescaling(self.experiment.draft.map, squares, typed.feet), drawn is not None

    def _apply(self) -> None:
        rescaling, _ = self._rescaling()
        self.experiment.edit(self.experiment.draft.on_redrawn_map(rescaling.rescaled(), rescaling.moved))
        self.host.close_dialog()
        self.then()
