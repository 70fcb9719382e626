"""Dungeons of whole squares, hewn out of rock."""

from collections.abc import Iterable

from tactics.files.importers.canvas import Canvas
from tactics.grid import cells
from tactics.grid.geometry import Point
from tactics.grid.regions import Mask


def hew(canvas: Canvas, floor: Mask, doors: Iterable[tuple[Point, bool]], feet: float) -> None:
    """Each door is its square, and whether one goes through it east to west. It hangs across the square's middle."""
    canvas.squares(~floor, feet)
    half = 0.499  # so that its far end is not in the next square
    for (x, y), east_west in doors:
        dx, dy = (0, half) if east_west else (half, 0)
        start, end = (((x + 0.5 + way * dx) * feet, (y + 0.5 + way * dy) * feet) for way in (-1, 1))
        canvas.segment(start, end, cells.CLOSED_DOOR)
