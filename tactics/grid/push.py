"""The one trace behind knock-back, giving ground, a bull rush and the test for a blocked back."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from tactics.grid.geometry import Point, bodies_overlap
from tactics.grid.terrain import Terrain

Stopper = Literal["wall", "body"]


@dataclass(frozen=True, slots=True)
class Push:
    path: tuple[Point, ...]
    """His starting point, then where he is after each foot."""
    stopped_by: Stopper | None

    @property
    def feet(self) -> int:
        return len(self.path) - 1

    @property
    def end(self) -> Point:
        return self.path[-1]


def trace_push(
    terrain: Terrain, start: Point, body_ft: int, direction: Point, feet: int, bodies: Sequence[tuple[Point, int]] = ()
) -> Push:
    """Push a body `feet` along `direction`, among other `bodies` given as their points and widths."""
    alone = _trace_alone(terrain, start, body_ft, direction, feet)
    (left, right), (top, bottom) = sorted((start[0], alone.end[0])), sorted((start[1], alone.end[1]))
    near = [
        ((x, y), width)
        for (x, y), width in bodies
        if max(left - x, x - right, top - y, y - bottom) <= (body_ft + width) // 2
    ]
    return _trace(terrain, start, body_ft, direction, feet, near) if near else alone


@lru_cache(maxsize=16_384)
def _trace_alone(terrain: Terrain, start: Point, body_ft: int, direction: Point, feet: int) -> Push:
    return _trace(terrain, start, body_ft, direction, feet, ())


def _trace(
    terrain: Terrain, start: Point, body_ft: int, direction: Point, feet: int, bodies: Sequence[tuple[Point, int]]
) -> Push:
    dx, dy = direction
    length = math.sqrt(dx * dx + dy * dy) or 1.0
    near_an_axis = 3 * min(dx * dx, dy * dy) < max(dx * dx, dy * dy)  # within 30 degrees

    def occupied(point: Point) -> bool:
        return any(bodies_overlap(point, body_ft, at, width) for at, width in bodies)

    path = [start]
    sliding = False
    for foot in range(1, feet + 1):
        step = start[0] + round(foot * dx / length), start[1] + round(foot * dy / length)
        slide = (step[0], path[-1][1]) if abs(dx) > abs(dy) else (path[-1][0], step[1])
        if not sliding and not terrain.fits(step, body_ft):
            if not near_an_axis or occupied(slide):
                return Push(tuple(path), "wall")
            sliding = True
        if sliding:
            step = slide
            if not terrain.fits(step, body_ft):
                return Push(tuple(path), "wall")
        if occupied(step):
            return Push(tuple(path), "body")
        path.append(step)
    return Push(tuple(path), None)
