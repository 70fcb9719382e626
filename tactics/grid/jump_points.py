"""Jump point search: a path search that jumps over even, empty floor, so that a long way costs only its corners."""

from collections.abc import Collection, Iterator
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from tactics.grid.geometry import DIAGONAL_FT, Point
from tactics.grid.plan import BLOCKED, ROUGH, Footing
from tactics.grid.regions import Mask

Move = tuple[int, float]
"""A step or jump: the index in the footing of the point where it ends, and what it costs in feet."""

_STRAIGHT = ((1, 0), (-1, 0), (0, 1), (0, -1))
STEPS = (*_STRAIGHT, (1, 1), (-1, -1), (1, -1), (-1, 1))
_BESIDE, _WITHIN = 1, 2
"""Points that cost more, or may be the end, are searched step by step. No jump passes one beside them."""


class JumpPoints:
    """The moves that are worth trying from each point, in one search."""

    def __init__(self, footing: Footing, center: Point, radius_ft: float, costly: Collection[int]) -> None:
        """`costly` holds the index in the footing of each point that costs more than the floor does."""
        self._going, self._stride, self._rows = footing.going, footing.stride, footing.plan.height + 1
        self._footing = footing
        stops, care = _marks(footing)
        self._stops, self._care = [bytearray(each) for each in stops], bytearray(care)
        east, west, care_at = (_as_rows(each, self._stride) for each in (*self._stops[:2], self._care))
        south, north = (_as_rows(each, self._rows).T for each in self._stops[2:])
        for (top, left), mask, mark in _careful_patches(center, int(radius_ft), costly, self._stride, self._rows):
            patch = np.s_[top : top + mask.shape[0], left : left + mask.shape[1]]
            for marks in (east, west, south, north):
                marks[patch] |= mask
            np.maximum(care_at[patch], mask * np.uint8(mark), out=care_at[patch])

    def moves(self, here: int, came_from: int | None) -> list[Move]:
        care, stride, going = self._care, self._stride, self._going
        if care[here] == _WITHIN:
            return single_steps(self._footing, here)
        y, x = divmod(here, stride)
        if came_from is None:
            ways = list(STEPS)
        else:
            # Onward, and round a corner or a costly point just passed. Any other way is as short without this point.
            from_y, from_x = divmod(came_from, stride)
            dx, dy = (x > from_x) - (x < from_x), (y > from_y) - (y < from_y)
            ways = [(dx, dy)]
            if dx and dy:
                ways += (dx, 0), (0, dy)
                corners = ((-dx, (-dx, dy)), (-dy * stride, (dx, -dy)))
            elif dx:
                corners = ((stride, (dx, 1)), (-stride, (dx, -1)))
            else:
                corners = ((1, (1, dy)), (-1, (-1, dy)))
            ways += [way for side, way in corners if not going[here + side] or care[here + side] == _WITHIN]
        moves = []
        for dx, dy in ways:
            steps = self._slant(x, y, dx, dy) if dx and dy else self._straight(x, y, dx, dy)
            if steps and going[there := here + (dy * stride + dx) * steps]:
                feet = steps * DIAGONAL_FT if dx and dy else steps
                moves.append((there, feet * going[there]))
        return moves

    def _straight(self, x: int, y: int, dx: int, dy: int) -> int:
        """The steps to the next stop, which may be a wall."""
        at = y * self._stride + x if dx else x * self._rows + y
        stops = self._stops[dx < 0 if dx else 2 + (dy < 0)]
        return stops.find(1, at + 1) - at if dx + dy > 0 else at - stops.rfind(1, 0, at)

    def _slant(self, x: int, y: int, dx: int, dy: int) -> int:
        """The steps to a corner, or to a point from which a straight jump finds one; 0 if a wall comes first."""
        going, care, stride = self._going, self._care, self._stride
        across, down = self._stops[dx < 0], self._stops[2 + (dy < 0)]
        at, turned, below = y * stride + x, x * self._rows + y, dy * stride
        step, turned_step, steps = below + dx, dx * self._rows + dy, 0
        while going[at := at + step]:
            turned += turned_step
            steps += 1
            if (
                care[at]
                or (not going[at - dx] and going[at - dx + below])
                or (not going[at - below] and going[at - below + dx])
                or going[across.find(1, at + 1) if dx > 0 else across.rfind(1, 0, at)]
                or going[at + stride * ((down.find(1, turned + 1) if dy > 0 else down.rfind(1, 0, turned)) - turned)]
            ):
                return steps
        return 0


def _careful_patches(
    center: Point, radius_ft: int, costly: Collection[int], stride: int, rows: int
) -> Iterator[tuple[Point, Mask, int]]:
    """Masks of the points that call for care in one search: each with its top row and left column, and its mark."""
    for feet, mark in ((radius_ft + 1, _BESIDE), (radius_ft, _WITHIN)):
        top, left = max(center[1] - feet, 0), max(center[0] - feet, 0)
        bottom, right = min(center[1] + feet + 1, rows), min(center[0] + feet + 1, stride)
        yield (top, left), np.ones((max(bottom - top, 0), max(right - left, 0)), bool), mark
    if costly:
        ys, xs = np.divmod(np.fromiter(costly, np.intp, len(costly)), stride)
        top, left = max(int(ys.min()) - 1, 0), max(int(xs.min()) - 1, 0)
        within = np.zeros((min(int(ys.max()) + 2, rows) - top, min(int(xs.max()) + 2, stride) - left), bool)
        within[ys - top, xs - left] = True
        beside = within.copy()
        for turned in (beside, beside.T):
            turned[1:] |= turned[:-1]
            turned[:-1] |= turned[1:]
        yield (top, left), beside, _BESIDE
        yield (top, left), within, _WITHIN


def _as_rows(marks: bytearray, width: int) -> NDArray[np.uint8]:
    return np.frombuffer(marks, np.uint8).reshape(-1, width)


def single_steps(footing: Footing, here: int) -> list[Move]:
    going = footing.going
    return [(there, feet * going[there]) for offset, feet in _offsets(footing.stride) if going[there := here + offset]]


@lru_cache(maxsize=16)
def _offsets(stride: int) -> list[tuple[int, float]]:
    return [(dy * stride + dx, DIAGONAL_FT if dx and dy else 1.0) for dx, dy in STEPS]


@lru_cache(maxsize=4)
def _marks(footing: Footing) -> tuple[list[bytes], bytes]:
    """Where a jump east, west, south or north stops (the last two by columns),
    and where rubble or a hazard calls for care."""
    going = np.frombuffer(footing.going, np.uint8).reshape(-1, footing.stride)
    blocked, rough = np.pad(going == BLOCKED, 1, constant_values=True), np.pad(going >= ROUGH, 1)

    def toward(mask: Mask, dx: int, dy: int) -> Mask:
        return mask[1 + dy : going.shape[0] + 1 + dy, 1 + dx : going.shape[1] + 1 + dx]

    beside_rough = np.logical_or.reduce([toward(rough, *step) for step in STEPS])
    care = np.where(going >= ROUGH, np.uint8(_WITHIN), beside_rough)
    stops = []
    for dx, dy in _STRAIGHT:
        stop = (going == BLOCKED) | (care > 0)
        for side_x, side_y in ((dy, dx), (-dy, -dx)):
            stop |= toward(blocked, side_x, side_y) & ~toward(blocked, side_x + dx, side_y + dy)
        stops.append((stop if dx else stop.T).tobytes())
    return stops, care.tobytes()
