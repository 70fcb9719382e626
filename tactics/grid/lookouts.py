"""Points spread over a map's floor, from which a searcher sees all of it."""

from functools import lru_cache

import numpy as np

from tactics.grid.geometry import Point
from tactics.grid.plan import FloorPlan

BLOCK_FT = 6


@lru_cache(maxsize=8)
def lookouts(plan: FloorPlan) -> dict[Point, Point]:
    """For each block of the map that has room for a man, by its column and row, the point nearest its middle."""
    footing, middle = plan.footing(2), BLOCK_FT // 2
    safe = footing.standable & ~plan.touching("^", 2)
    rows, columns = np.nonzero(safe)
    off_middle = (columns % BLOCK_FT - middle) ** 2 + (rows % BLOCK_FT - middle) ** 2
    farthest_first = np.argsort(-off_middle, kind="stable")
    points = zip(columns[farthest_first].tolist(), rows[farthest_first].tolist(), strict=True)
    return dict(sorted({(x // BLOCK_FT, y // BLOCK_FT): (x, y) for x, y in points}.items()))


def lookouts_near(plan: FloorPlan, at: Point, feet: int) -> list[Point]:
    """The lookouts in the blocks that lie within about so many feet of a point."""
    every, span = lookouts(plan), feet // BLOCK_FT
    column, row = at[0] // BLOCK_FT, at[1] // BLOCK_FT
    blocks = ((i, j) for i in range(column - span, column + span + 1) for j in range(row - span, row + span + 1))
    return [every[block] for block in blocks if block in every]
