"""Searching the points where a body can stand."""

import heapq
import math
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from itertools import pairwise

from tactics.grid.geometry import Point, straight_steps
from tactics.grid.jump_points import STEPS, JumpPoints, single_steps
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
    steps = single_steps(stride)
    jumps = JumpPoints(footing, center, radius_ft, extra_costs) if len(going) >= _JUMP_FROM_POINTS else None
    first = start[1] * stride + start[0]
    spent = {first: 0.0}
    came_from: dict[int, int] = {}
    frontier = [(0.0, 0.0, first)]
    slack = radius_ft * 1.083  # the most by which eight-way steps outrun a straight line
    while frontier:
        _, behind, here = heapq.heappop(frontier)
        if here == _ARRIVED:
            return _walk_back(came_from, stride)
        cost = -behind
        if cost > spent[here]:
            continue
        y, x = divmod(here, stride)
        x_off, y_off = x - center[0], y - center[1]
        if x_off * x_off + y_off * y_off <= radius_ft * radius_ft:
            extra_cost = cost_to_end_at((x, y))
            if extra_cost is not None and cost + extra_cost < spent.get(_ARRIVED, math.inf):
                spent[_ARRIVED], came_from[_ARRIVED] = cost + extra_cost, here
                heapq.heappush(frontier, (cost + extra_cost, -math.inf, _ARRIVED))
        for dx, dy, offset, feet in jumps.moves(here, came_from.get(here)) if jumps else steps:
            there = here + offset
            if not going[there]:
                continue
            total = cost + feet * going[there] + extra_costs.get(there, 0.0)
            if total + 1e-9 < spent.get(there, math.inf):
                spent[there], came_from[there] = total, here
                across, down = abs(x_off + dx), abs(y_off + dy)
                left = (across + 0.4143 * down if across > down else down + 0.4143 * across) - slack
                heapq.heappush(frontier, (total + left if left > 0 else total, -total, there))
    return None


def _walk_back(came_from: Mapping[int, int], stride: int) -> list[Point]:
    turns = [came_from[_ARRIVED]]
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
