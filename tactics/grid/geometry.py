"""Points, distances and square bodies. Whole-number arithmetic keeps every answer the same in all eight symmetries."""

import math
from collections.abc import Iterator

Point = tuple[int, int]
"""A grid point in feet from the top left corner; also a cell, named by its top left corner, or a direction."""

DIAGONAL_FT = math.sqrt(2)


def toward(start: Point, end: Point) -> Point:
    return end[0] - start[0], end[1] - start[1]


def squared_distance(a: Point, b: Point) -> int:
    dx, dy = a[0] - b[0], a[1] - b[1]
    return dx * dx + dy * dy


def distance_ft(a: Point, b: Point) -> int:
    """The straight distance, rounded to whole feet."""
    return round(math.dist(a, b))


def step_ft(a: Point, b: Point) -> float:
    return DIAGONAL_FT if a[0] != b[0] and a[1] != b[1] else 1.0


def within_45_degrees(a: Point, b: Point) -> bool:
    dot, lengths = _dot_and_lengths(a, b)
    return dot > 0 and 2 * dot * dot >= lengths


def beyond_120_degrees(a: Point, b: Point) -> bool:
    dot, lengths = _dot_and_lengths(a, b)
    return dot < 0 and 4 * dot * dot > lengths


def _dot_and_lengths(a: Point, b: Point) -> tuple[int, int]:
    return a[0] * b[0] + a[1] * b[1], (a[0] * a[0] + a[1] * a[1]) * (b[0] * b[0] + b[1] * b[1])


def body_cells(at: Point, body_ft: int) -> list[Point]:
    half = body_ft // 2
    return [(x, y) for y in range(at[1] - half, at[1] + half) for x in range(at[0] - half, at[0] + half)]


def bodies_overlap(a: Point, a_ft: int, b: Point, b_ft: int) -> bool:
    apart = (a_ft + b_ft) // 2
    return abs(a[0] - b[0]) < apart and abs(a[1] - b[1]) < apart


def crosses_body(start: Point, end: Point, at: Point, body_ft: int) -> bool:
    """Whether the line passes through the body. One that only grazes its edge does not."""
    half = body_ft // 2
    for axis in (0, 1):
        if max(start[axis], end[axis]) <= at[axis] - half or min(start[axis], end[axis]) >= at[axis] + half:
            return False
    dx, dy = toward(start, end)
    return abs(dx * (at[1] - start[1]) - dy * (at[0] - start[0])) < half * (abs(dx) + abs(dy))


def body_to_cell_ft(at: Point, body_ft: int, cell: Point) -> float:
    """The distance from the edge of a body to the edge of a cell."""
    half = body_ft // 2
    dx, dy = (max(cell[axis] - at[axis] - half, at[axis] - half - cell[axis] - 1, 0) for axis in (0, 1))
    return math.sqrt(dx * dx + dy * dy)


def straight_steps(start: Point, end: Point) -> Iterator[Point]:
    """The steps, in eight directions, that keep nearest to the straight line."""
    dx, dy = toward(start, end)
    steps = max(abs(dx), abs(dy))
    for step in range(1, steps + 1):
        yield start[0] + round(dx * step / steps), start[1] + round(dy * step / steps)
