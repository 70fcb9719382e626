"""Where a fighter is going, and the way there."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Container, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache
from itertools import pairwise
from typing import Protocol

import numpy as np

from tactics.engine.spatial import space
from tactics.engine.spatial.escape import has_escaped, safe_points
from tactics.engine.spatial.queries import in_the_way, is_screened
from tactics.engine.state.fighter import Body, Fighter
from tactics.engine.state.world import World
from tactics.grid import cells
from tactics.grid.geometry import Point, bodies_overlap, body_to_cell_ft, distance_ft, step_ft, straight_steps
from tactics.grid.lines import line
from tactics.grid.paths import find_path
from tactics.grid.plan import EVEN, Footing
from tactics.grid.regions import Mask

DOOR_REACH_FT = 2
HELD_OFF = -1
_CROWD_SEEN_FT = 40
_FLOODED_FT = 60
_BREAKING_COST_FT, _BARRED_COST_FT = 40.0, 2000.0
"""Added to each foot of a door that is barred to him, if he can break it and if he cannot."""
_HAZARD_COST_FT = 150.0
"""How much farther a fighter would go rather than strike from a hazard."""
_CROWD_COST_FT = 12.0
"""He would sooner walk this much farther than wait for each foot of somebody else to clear."""


class Destination(Protocol):
    def area(self, fighter: Fighter) -> tuple[Point, float]:
        """The center and radius of a circle that holds every point he might end at."""

    def cost_to_end_at(self, world: World, fighter: Fighter, at: Point) -> float | None:
        """0 at a point where he has arrived, None where he may not stop, and more where he would have to wait."""


@dataclass(frozen=True, slots=True)
class Spot:
    at: Point

    def area(self, fighter: Fighter) -> tuple[Point, float]:
        return self.at, 0

    def cost_to_end_at(self, world: World, fighter: Fighter, at: Point) -> float | None:
        return 0 if at == self.at else None


@dataclass(slots=True)
class WithinReach:
    foe: Fighter
    reach_ft: float

    def area(self, fighter: Fighter) -> tuple[Point, float]:
        return self.foe.at, space.strike_distance_ft(fighter.body, self.foe.body, self.reach_ft) + 0.5

    def cost_to_end_at(self, world: World, fighter: Fighter, at: Point) -> float | None:
        foe = self.foe
        if distance_ft(at, foe.at) > space.strike_distance_ft(fighter.body, foe.body, self.reach_ft):
            return None
        if not world.terrain.clear(at, foe.at):
            return 5 if door_between(world, fighter, at, foe.at) is not None else None
        if at != fighter.at and world.terrain.hazard_under(at, fighter.body.body_ft):
            return _HAZARD_COST_FT
        return 3 * _CROWD_COST_FT if is_screened(world, fighter, at, foe, self.reach_ft) else 0


@dataclass(frozen=True, slots=True)
class Escape:
    def area(self, fighter: Fighter) -> tuple[Point, float]:
        return fighter.at, 2 * cells.MAX_SIDE_FT

    def cost_to_end_at(self, world: World, fighter: Fighter, at: Point) -> float | None:
        return 0 if has_escaped(world, fighter, at) else None


@dataclass(slots=True)
class Heading:
    """The component of a fighter who is going somewhere. `MovementSystem` moves him, and his order says what then."""

    goal: Destination
    cause: str
    pace: str | None = None
    straight: bool = False
    """True if he must go in a straight line, and not round anything."""
    path: deque[Point] = field(default_factory=deque)
    planned_for: Point | None = None
    stuck_at: int | None = None
    """The world's revision when he last found no way on, or `HELD_OFF` if it was a weapon that stopped him."""
    _arrived: tuple[int, bool] = (-1, False)

    def has_arrived(self, world: World, fighter: Fighter) -> bool:
        if self._arrived[0] != world.revision:
            is_crossing = self.path and world.terrain.hazard_under(fighter.at, fighter.body.body_ft)
            self._arrived = (
                world.revision,
                not is_crossing and self.goal.cost_to_end_at(world, fighter, fighter.at) == 0,
            )
        return self._arrived[1]


@dataclass(slots=True)
class Allowance:
    pace: str
    feet: float
    rough_feet: float
    """The most that he covers in a second in which he treads on rubble."""
    warded_by: tuple[Fighter, ...] = ()
    """The foes who stop him as soon as they have him in reach."""
    halts: Callable[[Point, float], bool] | None = None
    """Given his next step, and the feet that it would bring him to in all, whether he must stop short of it."""


def door_between(world: World, fighter: Fighter, at: Point, end: Point) -> int | None:
    """A closed door within his arm's reach, when only doors hide `end` from him."""
    terrain = world.terrain
    if not terrain.closed or not terrain.clear(at, end, cells.WALL):
        return None
    way = line(end[0] - at[0], end[1] - at[1])
    for dx, dy in (*way.through, *(cell for left, right in way.between for cell in left + right)):
        door = terrain.plan.door_at.get((at[0] + dx, at[1] + dy))
        if door is not None and door in terrain.closed and door_in_reach(world, at, fighter.body, door):
            return door
    return None


def door_in_reach(world: World, at: Point, body: Body, door: int) -> bool:
    return any(body_to_cell_ft(at, body.body_ft, cell) <= DOOR_REACH_FT for cell in world.terrain.plan.doors[door])


def open_steps(world: World, fighter: Fighter, end: Point, but: Container[Fighter] = ()) -> Iterator[Point]:
    """The steps straight toward `end`, for as long as the floor is even and nothing is in the way."""
    going, stride, here = world.terrain.going(fighter.body.body_ft), world.terrain.plan.width + 1, fighter.at
    for step in straight_steps(here, end):
        if going[step[1] * stride + step[0]] != EVEN or in_the_way(world, fighter, here, step, but):
            return
        yield step
        here = step


def straight_route(
    world: World, fighter: Fighter, goal: Destination, but: Container[Fighter] = ()
) -> list[Point] | None:
    path = []
    for step in open_steps(world, fighter, goal.area(fighter)[0], but):
        path.append(step)
        if goal.cost_to_end_at(world, fighter, step) == 0:
            return path
    return None


def route(world: World, fighter: Fighter, goal: Destination, but: Container[Fighter] = ()) -> list[Point] | None:
    """The steps to the goal: straight if he can, else round walls and bodies (`but` for these) and through doors."""
    if straight := straight_route(world, fighter, goal, but):
        return straight
    footing = world.terrain.plan.footing(fighter.body.body_ft)
    extra_costs = dict.fromkeys(_crowded_points(world, fighter, but, footing), _CROWD_COST_FT)
    for door in world.terrain.plan.barred_doors & world.terrain.closed:
        thing = world.terrain.plan.door(door)
        if thing.is_barred_to(fighter.at):
            cost = _BREAKING_COST_FT if thing.kind.hp and world.switches.get("breakage") else _BARRED_COST_FT
            corners = ((x + dx, y + dy) for x, y in thing.cells for dx in (0, 1) for dy in (0, 1))
            extra_costs |= {y * footing.stride + x: cost for x, y in corners}
    if isinstance(goal, Escape):
        return _way_out(footing, fighter, safe_points(world, fighter), extra_costs)
    return find_path(
        footing, fighter.at, *goal.area(fighter), lambda at: goal.cost_to_end_at(world, fighter, at), extra_costs
    )


def _crowded_points(world: World, fighter: Fighter, but: Container[Fighter], footing: Footing) -> list[int]:
    """The index in the footing of each point near him where another fighter would bar his step."""
    points: list[int] = []
    size = footing.plan.width, footing.plan.height
    for other in world.crowd.near(fighter.at, _CROWD_SEEN_FT):
        if other is not fighter and other not in but:
            points += _kept_clear(fighter.body, other.body, other.side != fighter.side, other.at, *size)
    return points


def _way_out(footing: Footing, fighter: Fighter, safe: Mask, extra_costs: dict[int, float]) -> list[Point] | None:
    """The shortest steps to a `safe` point. If all are far off, the steps to the one nearest in a straight line."""
    ys, xs = np.nonzero(safe)
    if not len(xs):
        return None
    first = np.argmin((xs - fighter.at[0]) ** 2 + (ys - fighter.at[1]) ** 2)
    nearest = int(xs[first]), int(ys[first])
    goal = Escape() if distance_ft(nearest, fighter.at) <= _FLOODED_FT else Spot(nearest)
    return find_path(
        footing, fighter.at, *goal.area(fighter), lambda at: 0 if safe[at[1], at[0]] else None, extra_costs
    )


def length_ft(world: World, fighter: Fighter, path: Sequence[Point]) -> float:
    """What these steps cost him, rubble counted."""
    footing = world.terrain.plan.footing(fighter.body.body_ft)
    return sum(step_ft(here, step) * footing.going_at(step) for here, step in pairwise((fighter.at, *path)))


def is_open(world: World, fighter: Fighter, path: list[Point]) -> bool:
    """Whether this route is free of other fighters, and of doors that are barred to him."""
    steps = list(pairwise((fighter.at, *path)))
    if any(in_the_way(world, fighter, here, step) for here, step in steps):
        return False
    terrain, body_ft = world.terrain, fighter.body.body_ft
    return not terrain.plan.barred_doors or not any(
        terrain.plan.door(door).is_barred_to(here)
        for here, step in steps
        for door in terrain.doors_in_the_way(step, body_ft)
    )


@lru_cache(maxsize=1024)
def _kept_clear(mine: Body, his: Body, is_enemy: bool, his_point: Point, width_ft: int, height_ft: int) -> list[int]:
    """The index of each point of a map at which a walker may not step because of another fighter."""
    x, y = his_point
    around = ((x + dx, y + dy) for dx, dy in _offsets_kept_clear(mine, his, is_enemy))
    return [y * (width_ft + 1) + x for x, y in around if 0 <= x <= width_ft and 0 <= y <= height_ft]


@cache
def _offsets_kept_clear(mine: Body, his: Body, is_enemy: bool) -> list[Point]:
    touching = space.touching_ft(mine, his)
    around = ((x, y) for x in range(-touching, touching + 1) for y in range(-touching, touching + 1))
    return [
        at
        for at in around
        if bodies_overlap(at, mine.body_ft, (0, 0), his.body_ft) or (is_enemy and distance_ft(at, (0, 0)) < touching)
    ]
