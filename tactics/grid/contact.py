"""Whether two bodies can come near enough to fight, when one cannot simply walk up to the other."""

from functools import lru_cache, partial
from itertools import groupby, product

import numpy as np

from tactics.grid import cells
from tactics.grid.geometry import Point, distance_ft, squared_distance
from tactics.grid.lines import line
from tactics.grid.plan import Footing
from tactics.grid.regions import Mask, outline, places
from tactics.grid.terrain import Terrain

WIDEST_FENCE_FT = 30

Ground = tuple[Footing, int]
"""The area that one body can walk over: its footing, and the number of a region in it."""


@lru_cache(maxsize=1024)
def can_approach(terrain: Terrain, ground: Ground, goal: Point, feet: int) -> bool:
    """Whether this ground has a point within `feet` of `goal` that no wall hides from it. Doors can be opened."""
    footing, region = ground
    left, top = max(goal[0] - feet, 0), max(goal[1] - feet, 0)
    nearby = footing.regions[top : goal[1] + feet + 1, left : goal[0] + feet + 1] == region
    if feet > WIDEST_FENCE_FT:
        nearby = outline(nearby)  # a bowshot covers too many points, and every line from them crosses the edge
    points = ((left + x, top + y) for x, y in places(nearby))
    return any(distance_ft(point, goal) <= feet and terrain.clear(point, goal, cells.WALL) for point in points)


@lru_cache(maxsize=256)
def meeting_points(terrain: Terrain, mine: Ground, his: Ground, feet: int) -> tuple[Point, Point] | None:
    """The nearest two points, one on each ground, that see each other across at most `feet`: over a fence, say."""
    own_edge, his_edge = (np.pad(outline(footing.regions == region), feet) for footing, region in (mine, his))
    walls = np.zeros(own_edge.shape, bool)
    walls[feet : feet + terrain.plan.height, feet : feet + terrain.plan.width] = _walls(terrain)
    stride, starts = own_edge.shape[1], np.flatnonzero(own_edge)
    is_his, is_wall = his_edge.ravel(), walls.ravel()
    for offsets in _rings(feet):
        pairs = []
        for dx, dy in offsets:
            found = starts[is_his[starts + (dy * stride + dx)]]
            if len(found) and dx and dy:  # most lines pass through a wall, and are sifted out all at once
                through = [y * stride + x for x, y in line(dx, dy).through]
                found = found[~is_wall[found[:, None] + through].any(axis=1)]
            points = ((each % stride - feet, each // stride - feet) for each in found.tolist())
            pairs += [((x, y), (x + dx, y + dy)) for x, y in points]
        pairs.sort(key=lambda pair: (sorted(pair), pair[0][::-1]))
        if nearest := next((pair for pair in pairs if terrain.clear(*pair, cells.WALL)), None):
            return nearest
    return None


@lru_cache(maxsize=4)
def _walls(terrain: Terrain) -> Mask:
    return np.array([[char == cells.WALL for char in row] for row in terrain.rows])


@lru_cache(maxsize=4)
def _rings(feet: int) -> list[list[Point]]:
    """The offsets of at most `feet`, in groups of one length, shortest first."""
    span = range(-feet, feet + 1)
    within = (each for each in product(span, span) if distance_ft((0, 0), each) <= feet)
    length = partial(squared_distance, (0, 0))
    return [list(ring) for _, ring in groupby(sorted(within, key=length), length)]
