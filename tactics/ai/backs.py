"""What a man would have at his back, roughly. It is asked of hundreds of places in a fight, so the answers are kept."""

import math
from collections.abc import Sequence
from functools import cache, lru_cache
from operator import attrgetter
from typing import NamedTuple

from tactics.engine.orders.rough import Backdrop
from tactics.engine.spatial.space import ROOM_BEHIND_FT, body_behind
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.world import World
from tactics.grid.course import Behind, Stop, Takeoff, trace_course
from tactics.grid.terrain import Terrain

SEEN_BEHIND_FT = 25
STEP_FT = 5
"""Pushes and retreats come in steps of this length, so distances within one step are alike."""


class Back(NamedTuple):
    backdrop: Backdrop
    room_ft: int
    is_blocked: bool
    """Whether he has too little room to swing a long weapon."""
    at_the_end: Backdrop | None = None
    """What he would have at his very back if he were driven to the wall or edge. None if he would meet none."""


HEMMED_IN = Backdrop(Behind((Stop(0, "body"),), False, ()))
"""The backdrop of a man who can give no ground, and has nothing to be thrown against."""


def back_of(world: World, fighter: Fighter, foe: Fighter, others: Sequence[Fighter]) -> Back:
    """What is behind a fighter who faces this foe, among these `others`. The two themselves may be among them."""
    (x, y), (foe_x, foe_y), switches, body_ft = fighter.at, foe.at, world.switches, fighter.body.body_ft
    dx, dy = x - foe_x, y - foe_y
    back = _alone(world.terrain, x, y, dx, dy, body_ft, switches["wall_slam"], switches.get("breakage"))
    length = math.sqrt(dx * dx + dy * dy) if others else 0
    for other in others:
        aside_x, aside_y = other.at[0] - x, other.at[1] - y
        if (along := aside_x * dx + aside_y * dy) > 0 and other is not fighter:
            apart = (body_ft + other.body.body_ft) // 2
            if abs(aside_x * dy - aside_y * dx) < apart * length and along / length - apart < back.room_ft:
                back = _up_to_a_body(back.backdrop, max(0, int(along / length) - apart), back.is_blocked)
            if along < 2 * STEP_FT * length and body_behind(fighter, foe, (other,)):
                back = back._replace(is_blocked=True)
    return back


@lru_cache(maxsize=32_768)
def _alone(terrain: Terrain, x: int, y: int, dx: int, dy: int, body_ft: int, slams: bool, breaks: bool) -> Back:
    """The back of a man with nobody near. Ours: he takes doors and furniture to be undamaged."""
    takeoff, hp_left = Takeoff((x, y), body_ft, SEEN_BEHIND_FT), attrgetter("kind.hp") if breaks else None
    behind = trace_course(terrain, takeoff, (dx, dy), (), slams=slams, hp_left=hp_left).behind
    hazards = tuple(each for each in behind.hazards if each[0] % STEP_FT == 0)
    return _with(Behind(behind.stops[:1], slams, hazards))


@lru_cache(maxsize=1024)
def _with(behind: Behind) -> Back:
    if not behind.stops:
        return Back(_backdrop(behind), SEEN_BEHIND_FT, False)
    stop = behind.stops[0]
    rough = behind._replace(stops=(stop._replace(feet=_in_steps(stop.feet)),))
    at_the_end = Behind((stop._replace(feet=0),), behind.walls_slam)
    return Back(_backdrop(rough), stop.feet, stop.feet < ROOM_BEHIND_FT, _backdrop(at_the_end))


@lru_cache(maxsize=1024)
def _up_to_a_body(backdrop: Backdrop, feet: int, is_blocked: bool) -> Back:
    hazards = tuple(each for each in backdrop.behind.hazards if each[0] <= feet)
    stops = (Stop(_in_steps(feet), "body"),) if feet < 2 * STEP_FT else ()
    return Back(_backdrop(Behind(stops, False, hazards)), feet, is_blocked or feet < ROOM_BEHIND_FT)


def _in_steps(feet: int) -> int:
    """The middle of the step that this distance falls in, or 0 for no room at all."""
    return 0 if feet < ROOM_BEHIND_FT else feet // STEP_FT * STEP_FT + STEP_FT // 2 + (feet < STEP_FT)


@cache  # a map has few kinds of cell, and so few backdrops
def _backdrop(behind: Behind) -> Backdrop:
    return Backdrop(behind)
