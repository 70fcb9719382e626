"""The cells that a straight line meets."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from tactics.grid.geometry import Point

Spot = tuple[float, float]
"""A place in feet that need not be a grid point."""


@dataclass(frozen=True, slots=True)
class Line:
    """A line between two grid points, as cells counted from its start."""

    through: tuple[Point, ...]
    """The cells that it passes through, in order."""
    between: tuple[tuple[tuple[Point, ...], tuple[Point, ...]], ...]
    """At each grid point on the way, the cells that touch it there on the one side and on the other."""


@lru_cache(maxsize=4096)
def line(dx: int, dy: int) -> Line:
    through: tuple[Point, ...] = ()
    if dx and dy:
        # In steps of 1 / whole, every crossing of a grid line falls on a whole number.
        whole = abs(dx * dy)
        crossings = sorted({*range(0, whole + 1, abs(dx)), *range(0, whole + 1, abs(dy))})
        through = tuple((dx * (a + b) // (2 * whole), dy * (a + b) // (2 * whole)) for a, b in pairwise(crossings))
    parts = math.gcd(dx, dy)
    between = []
    for part in range(1, parts):
        x, y = dx // parts * part, dy // parts * part
        around = [cell for cell in ((x - 1, y - 1), (x, y - 1), (x - 1, y), (x, y)) if cell not in through]
        side = {cell: dx * (2 * cell[1] + 1) > dy * (2 * cell[0] + 1) for cell in around}
        between.append((tuple(c for c in around if side[c]), tuple(c for c in around if not side[c])))
    return Line(through, tuple(between))


def clip(start: Spot, end: Spot, width: float, height: float) -> tuple[Spot, Spot] | None:
    """The part of a segment that lies on the map, edges included."""
    enter, leave = 0.0, 1.0
    for a, b, size in ((start[0], end[0], width), (start[1], end[1], height)):
        if a != b:
            near, far = sorted((-a / (b - a), (size - a) / (b - a)))
            enter, leave = max(enter, near), min(leave, far)
        elif not 0 <= a <= size:
            return None
    return (_along(start, end, enter), _along(start, end, leave)) if enter <= leave else None


def cells_under(start: Spot, end: Spot) -> Iterator[Point]:
    """Every cell that a thin wall passes through. A point on an edge belongs to the cell right of or below it."""
    crossings = {0.0, 1.0}
    for a, b in zip(start, end, strict=True):
        if a != b:
            crossings.update((edge - a) / (b - a) for edge in range(math.ceil(min(a, b)), math.floor(max(a, b)) + 1))
    ordered = sorted(crossings)
    for share in ordered + [(a + b) / 2 for a, b in pairwise(ordered)]:
        x, y = _along(start, end, share)
        yield math.floor(x), math.floor(y)


def _along(start: Spot, end: Spot, share: float) -> Spot:
    # Rounding keeps 2.9999999999 on the edge that was meant.
    return round(start[0] + (end[0] - start[0]) * share, 7), round(start[1] + (end[1] - start[1]) * share, 7)
