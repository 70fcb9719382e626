"""The one trace behind knock-back, giving ground, a bull rush and the test for a blocked back."""

import math
from collections.abc import Container, Sequence
from functools import lru_cache
from itertools import product
from typing import Literal, NamedTuple

from tactics.grid.geometry import Point
from tactics.grid.terrain import Terrain

Stopper = Literal["wall", "body", "drop"]


class Push(NamedTuple):
    path: tuple[Point, ...]
    """His starting point, then where he is after each foot."""
    stopped_by: Stopper | None
    """Here "wall" is any ground that stops him. `course.py` tells a drop from a wall."""
    blocked_at: Point | None = None
    """The point that he was kept from."""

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
    alone = trace_alone(terrain, start, body_ft, direction, feet)
    (left, top), (right, bottom) = start, alone.path[-1]
    if left > right:
        left, right = right, left
    if top > bottom:
        top, bottom = bottom, top
    taken: set[Point] = set()
    for (x, y), width in bodies:
        apart = (body_ft + width) // 2
        if left - apart <= x <= right + apart and top - apart <= y <= bottom + apart:
            taken.update(product(range(x - apart + 1, x + apart), range(y - apart + 1, y + apart)))
    return _trace(terrain, start, body_ft, direction, feet, taken) if taken else alone


@lru_cache(maxsize=4096)
def trace_alone(terrain: Terrain, start: Point, body_ft: int, direction: Point, feet: int) -> Push:
    return _trace(terrain, start, body_ft, direction, feet, ())


def _trace(terrain: Terrain, start: Point, body_ft: int, direction: Point, feet: int, taken: Container[Point]) -> Push:
    """Trace a push foot by foot. `taken` are the points at which he would overlap another body."""
    dx, dy = direction
    length = math.sqrt(dx * dx + dy * dy) or 1.0
    near_an_axis = 3 * min(dx * dx, dy * dy) < max(dx * dx, dy * dy)  # within 30 degrees

    going, stride, (x0, y0) = terrain.going(body_ft), terrain.plan.width + 1, start
    path, (x, y), sliding = [start], start, False
    for foot in range(1, feet + 1):
        # No step is longer than a foot, and the map's edge is blocked, so none leaves it.
        ahead = x0 + round(foot * dx / length), y0 + round(foot * dy / length)
        if sliding or not going[ahead[1] * stride + ahead[0]]:
            straight_on = ahead
            ahead = (ahead[0], y) if abs(dx) > abs(dy) else (x, ahead[1])
            cannot_begin = not sliding and (not near_an_axis or ahead in taken)
            if cannot_begin or not going[ahead[1] * stride + ahead[0]]:
                return Push(tuple(path), "wall", straight_on if cannot_begin else ahead)
            sliding = True
        if ahead in taken:
            return Push(tuple(path), "body", ahead)
        x, y = ahead
        path.append(ahead)
    return Push(tuple(path), None)
