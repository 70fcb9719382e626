"""Where a goal sends a fighter: to an exit, a refuge, a door that he can bar, or a post in his foes' way."""

import math
from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from itertools import chain, groupby, islice
from typing import NamedTuple

import numpy as np

from tactics.ai.goals.distances import NEVER_FT, Feet, Surroundings
from tactics.engine.orders import legality
from tactics.engine.spatial.routes import DOOR_REACH_FT, door_in_reach
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.order import Order, order_to
from tactics.engine.state.world import World
from tactics.grid.geometry import Point, body_cells, distance_ft, squared_distance
from tactics.grid.things import Thing

_HEAD_START_FT = 6
"""He gets to a point first if his walk there is shorter than his foes' by this much."""
_GAP_ROOM_FT = 4
"""A gap leaves a body no more than this to spare at its two sides together."""
_BEHIND_THE_GAP_FT = 3
_A_TOKEN_FT = 5
_A_SWORD_FT = 8
_MOST_EXPOSURE = 45
"""A gap is worth holding if foes can strike it from at most this many points. On open floor there are about 160."""
_IN_FRONT_FT = 8
"""How far a guard with no gap to hold stands from what he guards."""
_WORTH_A_WALK_FT = 6
_SOUGHT_FT = 50
_WORTH_BARRING_FT = 20
"""A door or a gap is worth barring if that makes the foes' way longer by this much."""
_BERTH_FT = (22, 16, 11)
"""The distances that a runner tries to keep from every foe, best first."""
_A_DASH_FT = 20


class Post(NamedTuple):
    at: Point
    is_gap: bool


class Ground:
    """The race for each point near a fighter, between him and `foes`, for the length of one decision."""

    def __init__(self, world: World, fighter: Fighter, foes: Sequence[Fighter]) -> None:
        self.world, self.fighter, self.foes = world, fighter, foes
        self.around = Surroundings(world, fighter)

    @cached_property
    def his(self) -> Feet:
        return self.around.walks([self.fighter])

    @cached_property
    def theirs(self) -> Feet:
        return self.around.walks(self.foes)

    def gets_first_to(self, at: Point) -> bool:
        his_ft = self.around.at(self.his, at)
        return his_ft < NEVER_FT and min(his_ft + _HEAD_START_FT, 2 * his_ft) < self.around.at(self.theirs, at)

    def is_shut_off(self, center: Point, radius_ft: int) -> bool:
        """Whether other fighters keep him from every point of a circle that is near him."""
        fighter, around = self.fighter, self.around
        if distance_ft(center, fighter.at) > _SOUGHT_FT:
            return False
        kept_out = (
            _within(each.at, 1 if each.side == fighter.side else min(_A_TOKEN_FT, distance_ft(each.at, fighter.at)) - 1)
            for each in self.world.crowd.near(fighter.at, _SOUGHT_FT)
            if each is not fighter
        )
        feet = around.walks([fighter], avoiding=around.mask(chain.from_iterable(kept_out)))
        reached = (at for at in _within(center, radius_ft) if around.at(feet, at) < NEVER_FT)
        return not any(self.world.terrain.clear(at, center) for at in reached)

    def refuge(self) -> Point:
        """The point farthest from the foes that he gets to first. A small gain does not move him."""
        his, theirs, here = self.his.astype(np.int32), self.theirs.astype(np.int32), self.fighter.at
        is_his = (his < NEVER_FT) & ((his + _HEAD_START_FT < theirs) | (his == 0))
        best = self.around.highest(np.where(is_his, 8 * theirs - his, -NEVER_FT))
        gain_ft = self.around.at(self.theirs, best) - self.around.at(self.theirs, here)
        return best if gain_ft >= _WORTH_A_WALK_FT else here

    def post_before(self, guarded: Point) -> Post | None:
        """A place on the foes' way to `guarded` that he gets to first: in the best gap, or else a little before it."""
        way = self.around.way_to(self.theirs, guarded)
        runs = [list(steps) for is_gap, steps in groupby(range(len(way)), lambda n: self._is_gap(way[n])) if is_gap]
        posts = filter(None, (self._post_in(way, run[0], run[-1]) for run in reversed(runs)))
        exposure, at = min(((self._exposure(at, guarded), at) for at in posts), default=(math.inf, guarded))
        if exposure <= _MOST_EXPOSURE:
            return Post(at, is_gap=True)
        return next((Post(at, is_gap=False) for at in way[-_IN_FRONT_FT:][:1] if self.gets_first_to(at)), None)

    def _post_in(self, way: Sequence[Point], first: int, last: int) -> Point | None:
        """Where to hold the gap between these steps of a way: deep enough that a foe must enter it to strike him."""
        last, here = max(0, min(last + _BEHIND_THE_GAP_FT, len(way) - 1 - _BEHIND_THE_GAP_FT)), self.fighter.at
        if any(distance_ft(at, here) <= 1 for at in way[min(first and first + _A_SWORD_FT, last) : last + 2]):
            return here
        return next(filter(self.gets_first_to, way[min(first + 2 * _A_TOKEN_FT, last) : last + 1]), None)

    def _exposure(self, post: Point, guarded: Point) -> float:
        """How many points the foes could strike a post from. Infinite if they could easily pass it to `guarded`."""
        around, held = self.around, self.around.mask(_within(post, _A_TOKEN_FT - 1))
        feet = around.walks(self.foes, avoiding=held)
        if around.at(feet, guarded) < around.at(self.theirs, guarded) + _WORTH_BARRING_FT:
            return math.inf
        soon_ft = around.at(self.theirs, post) + _WORTH_BARRING_FT
        near = _within(post, _A_SWORD_FT)
        return sum(around.at(feet, at) < soon_ft and self.world.terrain.clear(at, post) for at in near)

    def _is_gap(self, at: Point) -> bool:
        footing, (x, y) = self.world.terrain.plan.footing(self.fighter.body.body_ft), at

        def room_ft(dx: int, dy: int) -> int:
            steps = range(1, _GAP_ROOM_FT + 2)
            return next((n - 1 for n in steps if not footing.going_at((x + n * dx, y + n * dy))), len(steps))

        across, along = sorted((room_ft(1, 0) + room_ft(-1, 0), room_ft(0, 1) + room_ft(0, -1)))
        return across <= _GAP_ROOM_FT < along

    def nearest_exit(self, feet: Feet) -> Point | None:
        """The exit to which these feet are fewest, or None if they lead to none."""
        exits = self.around.cut(self.world.terrain.plan.footing(self.fighter.body.body_ft).exits) & (feet < NEVER_FT)
        return self.around.highest(np.where(exits, -feet.astype(np.int32), -NEVER_FT)) if exits.any() else None

    def locked_way_out(self) -> tuple[Thing, Point] | None:
        """A door that is barred to him and that he could break, and a point before it, if an exit lies beyond."""
        terrain = self.world.terrain
        for number in sorted(terrain.plan.barred_doors & terrain.closed) if self.world.switches.get("breakage") else ():
            door = terrain.plan.door(number)
            if door.kind.hp and door.is_barred_to(self.fighter.at):
                feet = self.around.walks([self.fighter], terrain.with_door(number, closed=False))
                if end := self.nearest_exit(feet):
                    return door, next(
                        at for at in reversed(self.around.way_to(feet, end)) if self.around.at(self.his, at) < NEVER_FT
                    )
        return None

    def dash_to_an_exit(self) -> Point | None:
        """The next point to run for, on the way to an exit that gives the foes the widest berth, if one does."""
        for feet in self._walks_clear_of_foes():
            if end := self.nearest_exit(feet):
                return self.around.way_to(feet, end)[: _A_DASH_FT + 1][-1]
        return None

    def dash_past_the_others(self, wanted: Fighter) -> Point | None:
        """The next point to run for, to come at one foe while keeping clear of the rest. None if he may go straight."""
        others = Ground(self.world, self.fighter, [each for each in self.foes if each is not wanted])
        straight = self.around.way_to(self.his, wanted.at)[: -_A_DASH_FT // 2]
        if all(self.around.at(others.theirs, at) >= _BERTH_FT[-1] for at in straight):
            return None
        ways = (self.around.way_to(feet, wanted.at)[: -_A_DASH_FT // 2] for feet in others._walks_clear_of_foes())
        return next((way[: _A_DASH_FT + 1][-1] for way in ways if len(way) > 1), None)

    def _walks_clear_of_foes(self) -> Iterator[Feet]:
        """His walks if he keeps each berth from the foes, widest first."""
        now_ft = self.around.at(self.theirs, self.fighter.at)
        for berth_ft in _BERTH_FT:
            yield self.around.walks([self.fighter], avoiding=self.theirs < min(berth_ft, now_ft))

    def is_near(self, way: Sequence[Point], at: Point) -> bool:
        """Whether a foe at this point would bar these steps."""
        return any(distance_ft(step, at) < _A_TOKEN_FT for step in way)

    def barring(self, safe: Point) -> Order | None:
        """The next order toward shutting a door that the foes cannot open, and that lies between them and `safe`."""
        terrain, fighter, around = self.world.terrain, self.fighter, self.around
        doors = [
            n for n in sorted(terrain.plan.barred_doors - terrain.closed) if terrain.plan.door(n) not in terrain.broken
        ]
        for number in sorted(doors, key=lambda n: distance_ft(terrain.plan.door(n).key, fighter.at)):
            door = terrain.plan.door(number)
            if distance_ft(door.key, fighter.at) > _SOUGHT_FT or not any(
                door.is_barred_to(each.at) for each in self.foes
            ):
                continue
            outside = [each for each in self.foes if door.is_barred_to(each.at)]
            shut = terrain.with_door(number, closed=True)
            gain_ft = around.at(around.walks(outside, shut), safe) - around.at(around.walks(outside), safe)
            if gain_ft < _WORTH_BARRING_FT or door.is_barred_to(safe) or not (inside := self._beside(number)):
                continue
            if door_in_reach(self.world, fighter.at, fighter.body, number) and fighter.at in inside:
                order = order_to("close", at=door.key)
                if legality.refusal(self.world, fighter, order) is None and not self._is_left_outside(number):
                    return order
            elif around.at(self.his, inside[0]) < around.at(around.walks(outside), inside[0]):
                return order_to("move", to=inside[0], pace="sprint")
        return None

    def _beside(self, number: int) -> list[Point]:
        """The points from which he could shut this door from within, those at its middle first."""
        plan, body = self.world.terrain.plan, self.fighter.body
        door, span = plan.door(number), DOOR_REACH_FT + body.body_ft
        near = {
            (x + dx, y + dy) for x, y in door.cells for dx in range(-span, span + 1) for dy in range(-span, span + 1)
        }
        points = (
            at
            for at in sorted(near, key=lambda at: (sum(squared_distance(at, cell) for cell in door.cells), at))
            if not door.is_barred_to(at)
            and self.world.terrain.fits(at, body.body_ft)
            and door_in_reach(self.world, at, body, number)
            and not any(plan.door_at.get(cell) == number for cell in body_cells(at, body.body_ft))
        )
        return list(islice(points, 40))

    def _is_left_outside(self, number: int) -> bool:
        """Whether a friend of his is nearer to the door, on its far side, than any foe is."""
        door = self.world.terrain.plan.door(number)
        outside = [each for each in self.world.crowd.standing if door.is_barred_to(each.at)]
        nearest = min(outside, key=lambda each: squared_distance(each.at, door.key), default=None)
        return nearest is not None and nearest.side == self.fighter.side


def _within(center: Point, feet: int) -> list[Point]:
    return [(center[0] + dx, center[1] + dy) for dx, dy in _disc(feet)]


@cache
def _disc(feet: int) -> list[Point]:
    span = range(-feet, feet + 1)
    return [(dx, dy) for dx in span for dy in span if distance_ft((dx, dy), (0, 0)) <= feet]
