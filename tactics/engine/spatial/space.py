"""The rules of distance and room, as pure functions. The systems, the AI and the overlays all use these."""

import math
from collections.abc import Iterable
from functools import lru_cache
from typing import Protocol, TypeVar

from tactics.engine.state.fighter import Body
from tactics.grid.geometry import Point, crosses_body, toward, within_45_degrees
from tactics.grid.push import trace_alone
from tactics.grid.terrain import Terrain

PAST_A_BODY_FT = 7
ROOM_BEHIND_FT = 2


class Placed(Protocol):
    """A fighter in the world, or in a view of it."""

    @property
    def at(self) -> Point: ...

    @property
    def body(self) -> Body: ...


P = TypeVar("P", bound=Placed)


def touching_ft(a: Body, b: Body) -> int:
    """How far apart two points are at gap 0."""
    return (a.token_ft + b.token_ft) // 2


def gap_ft(a: Placed, b: Placed) -> int:
    return round(math.dist(a.at, b.at)) - (a.body.token_ft + b.body.token_ft) // 2  # inline, as the commonest question


@lru_cache(maxsize=256)
def strike_distance_ft(striker: Body, target: Body, reach_ft: float) -> int:
    """The farthest that two points can be for a blow to land."""
    return touching_ft(striker, target) + max(0, math.floor(reach_ft))


def bodies_between(start: Point, end: Point, others: Iterable[P]) -> list[P]:
    return [each for each in others if crosses_body(start, end, each.at, each.body.body_ft)]


def wall_behind(terrain: Terrain, fighter: Placed, foe: Placed) -> bool:
    push = trace_alone(terrain, fighter.at, fighter.body.body_ft, toward(foe.at, fighter.at), ROOM_BEHIND_FT)
    return push.stopped_by is not None


def body_behind(fighter: Placed, foe: Placed, standing: Iterable[P]) -> P | None:
    back = toward(foe.at, fighter.at)
    for each in standing:
        if gap_ft(fighter, each) <= 0 and within_45_degrees(back, toward(fighter.at, each.at)):
            return each
    return None


def cramped_penalty(weapon_reach_ft: float, space_ft: int) -> int:
    """The penalty: one point for each foot, or part of one, by which the weapon outgrows the space."""
    return max(0, math.ceil(weapon_reach_ft - space_ft))


def pressed_space_ft(space_ft: int) -> int:
    """The space that is left after one more press: 5 ft becomes 3, then 2, then 1."""
    return math.ceil(space_ft / 2)
