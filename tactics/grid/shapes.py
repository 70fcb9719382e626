"""The cells that a solid shape covers."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise

from tactics.grid.lines import Spot


def runs_covered(corners: Sequence[Spot], width: int, height: int) -> Iterator[tuple[int, int, int]]:
    """The cells of the map that a polygon covers any of, as (y, first x, one past the last x). Runs may overlap."""

    def run(y: int, a: float, b: float) -> tuple[int, int, int]:
        left, right = sorted((round(a, 7), round(b, 7)))
        return y, max(math.floor(left), 0), min(max(math.ceil(right), 0), width)

    crossings: dict[int, list[float]] = {}
    for side in pairwise([*corners, corners[0]]):
        (x, top), (end_x, bottom) = sorted(side, key=lambda corner: corner[1])
        slope = (end_x - x) / (bottom - top) if bottom > top else 0
        for y in range(max(math.floor(top), 0), min(math.ceil(bottom), height)):
            leaves = x + slope * (y + 1 - top) if y + 1 < bottom else end_x
            yield run(y, x + slope * max(y - top, 0), leaves)
            if top <= y + 0.5 < bottom:
                crossings.setdefault(y, []).append(x + slope * (y + 0.5 - top))
    for y, xs in crossings.items():
        xs.sort()
        yield from (run(y, a, b) for a, b in zip(xs[::2], xs[1::2], strict=True))
