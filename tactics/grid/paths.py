"""Searching the points where a body can stand."""

import math
from collections import defaultdict, deque
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from heapq import heappop, heappush
from itertools import pairwise

from tactics.grid.geometry import Point, straight_steps
from tactics.grid.jump_points import STEPS, JumpPoints, Move, single_steps
from tactics.grid.plan import Footing

_ARRIVED = -1
_JUMP_FROM_POINTS = 5000
"""A smaller map is searched step by step. Jumping finds a way that is as short, but not always the same one."""


def find_path(
    footing: Footing,
    start: Point,
    center: Point,
    radius_ft: float,
    cost_to_end_at: Callable[[Point], float | None],
    extra_costs: Mapping[int, float],
) -> list[Point] | None:
    """The cheapest steps to a point within `radius_ft` of `center` at which he may end (A*).

    `cost_to_end_at` says what ending at a point costs, or None where he may not. `extra_costs` are feet added for
    stepping on a point, which is given by its index in the footing. A crowd is a cost and not a wall, so a jammed door
    ends the search soon. A wall would flood the whole map.
    """
    stride, going = footing.stride, footing.going
    jumps = JumpPoints(footing, center, radius_ft, extra_costs) if len(going) >= _JUMP_FROM_POINTS else None
    steps_from = _steps_from_each_point(footing)
    spent: list[float] | dict[int, float] = defaultdict(lambda: math.inf) if jumps else [math.inf] * len(going)
    first, last, arrival_cost = start[1] * stride + start[0], _ARRIVED, math.inf
    spent[first] = 0.0
    came_from: dict[int, int] = {}
    frontier = [(0.0, 0.0, first)]
    slack = radius_ft * 1.083  # the most by which eight-way steps outrun a straight line
    (center_x, center_y), radius_squared = center, radius_ft * radius_ft
    while frontier:
        _, behind, here = heappop(frontier)
        if here == _ARRIVED:
            return _walk_back(last, came_from, stride)
        cost = -behind
        if cost > spent[here]:
            continue
        y, x = divmod(here, stride)
        x_off, y_off = x - center_x, y - center_y
        if x_off * x_off + y_off * y_off <= radius_squared:
            extra_cost = cost_to_end_at((x, y))
            if extra_cost is not None and cost + extra_cost < arrival_cost:
                last, arrival_cost = here, cost + extra_cost
                heappush(frontier, (arrival_cost, -math.inf, _ARRIVED))
        for there, feet in jumps.moves(here, came_from.get(here)) if jumps else steps_from[here]:
            total = cost + feet
            if there in extra_costs:
                total += extra_costs[there]
            if total + 1e-9 < spent[there]:
                spent[there], came_from[there] = total, here
                across, down = abs(there % stride - center_x), abs(there // stride - center_y)
                left = (across + 0.4143 * down if across > down else down + 0.4143 * across) - slack
                heappush(frontier, (total + left if left > 0 else total, -total, there))
    return None


@lru_cache(maxsize=8)
def _steps_from_each_point(footing: Footing) -> "_Steps":
    return _Steps(footing)


class _Steps(dict[int, list[Move]]):
    """The single steps from each point that a search has come to."""

    def __init__(self, footing: Footing) -> None:
        self._footing = footing

    def __missing__(self, here: int) -> list[Move]:
        steps = self[here] = single_steps(self._footing, here)
        return steps


def _walk_back(last: int, came_from: Mapping[int, int], stride: int) -> list[Point]:
    turns = [last]
    while turns[-1] in came_from:
        turns.append(came_from[turns[-1]])
    points = [(here % stride, here // stride) for here in reversed(turns)]
    return [step for leg in pairwise(points) for step in straight_steps(*leg)]


def spread(start: Point, passable: Callable[[Point], bool]) -> Iterator[tuple[Point, int]]:
    """Every point that can be walked to from `start`, nearest first, with the number of steps to it."""
    seen = {start}
    queue = deque([(start, 0)])
    while queue:
        here, steps = queue.popleft()
        yield here, steps
        for dx, dy in STEPS:
            there = here[0] + dx, here[1] + dy
            if there not in seen:
                seen.add(there)
                if passable(there):
                    queue.append((there, steps + 1))
