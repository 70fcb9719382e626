"""The shapes of an area on the grid: a burst, a cone, a line and a band. Walls cut each of them."""

from typing import NamedTuple

from tactics.grid.geometry import Point, distance_ft, toward, within_45_degrees
from tactics.grid.terrain import Terrain

LINE_WIDTH_FT, BAND_WIDTH_FT = 5, 2


class Zone(NamedTuple):
    shape: str
    """One of "burst", "cone", "line" and "across"."""
    feet: int
    center: Point
    """The middle of a burst or a band, or the point that a cone or a line starts from."""
    direction: Point

    def holds(self, terrain: Terrain, at: Point) -> bool:
        """Whether a point is inside the shape, and has a clear line to its center."""
        return self._covers(toward(self.center, at), 1) and terrain.clear(self.center, at)

    def cells(self, terrain: Terrain) -> list[Point]:
        """The cells whose middles are inside the shape, and that have a corner with a clear line to its center."""
        (x, y), plan = self.center, terrain.plan
        return [
            (i, j)
            for j in range(max(0, y - self.feet - 1), min(plan.height, y + self.feet + 1))
            for i in range(max(0, x - self.feet - 1), min(plan.width, x + self.feet + 1))
            if self._covers((2 * (i - x) + 1, 2 * (j - y) + 1), 2)
            and terrain.clear(self.center, (i + (i < x), j + (j < y)))
        ]

    def _covers(self, offset: Point, steps_a_foot: int) -> bool:
        """Whether the shape covers the place at this offset from its center. Whole numbers keep it exact."""
        (x, y), (dx, dy), size = offset, self.direction, self.feet * steps_a_foot
        along, across, scale = x * dx + y * dy, x * dy - y * dx, dx * dx + dy * dy
        if self.shape == "across":
            width = BAND_WIDTH_FT * steps_a_foot
            return 4 * across**2 <= size**2 * scale and 4 * along**2 <= width**2 * scale
        if distance_ft((0, 0), offset) > size:
            return False
        if self.shape == "cone":
            return along > 0 and within_45_degrees(offset, self.direction)
        width = LINE_WIDTH_FT * steps_a_foot
        return self.shape == "burst" or (along > 0 and 4 * across**2 <= width**2 * scale)
