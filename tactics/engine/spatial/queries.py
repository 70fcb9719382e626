"""Questions that many rules ask of the world. None of them changes it."""

import math
from collections.abc import Container

from tactics.engine.spatial import space
from tactics.engine.state.components import (
    FULL_SPACE_FT,
    Busy,
    Cramped,
    Grabbed,
    Grabbing,
    Pinned,
    PressComing,
    Reach,
    Stride,
    Target,
)
from tactics.engine.state.effects import Held
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.world import World
from tactics.grid.contact import WIDEST_FENCE_FT, Ground, can_approach, meeting_points
from tactics.grid.geometry import Point, bodies_overlap, crosses_body, distance_ft, squared_distance

WIDEST_TOKEN_FT = 9
"""The widest token short of a giant's. `Crowd.contact_ft` allows for giants too."""


def target_of(fighter: Fighter) -> Fighter | None:
    target = fighter.get(Target)
    return target.foe if target else None


def penalty_of(fighter: Fighter) -> int:
    cramped = fighter.get(Cramped)
    return cramped.penalty if cramped else 0


def holder_of(fighter: Fighter) -> Fighter | None:
    """The fighter who is pressing or grabbing this one, or None."""
    hold = fighter.get(Pinned) or fighter.get(Grabbed)
    return hold.by if hold else None


def held_fast(fighter: Fighter) -> str | None:
    """Why a hold keeps the fighter from moving, or None if none does."""
    if hold := fighter.get(Pinned) or fighter.get(Grabbed):
        return f"{hold.by.name} has him {'pinned' if fighter.has(Pinned) else 'grabbed'}; he must slip out first"
    if grabbing := fighter.get(Grabbing):
        return f"he has hold of {grabbing.victim.name}; he must let go first"
    return "he is held fast; he must slip out first" if fighter.has(Held) else None


def still_reeling(fighter: Fighter) -> str | None:
    """Why a slammed man cannot move yet, or None. Unlike `held_fast` it passes, so an order to move may wait for it."""
    coming = fighter.get(PressComing)
    return f"he is reeling from the slam, and {coming.by.name} is pressing in" if coming else None


def space_after_press(victim: Fighter) -> int:
    pinned = victim.get(Pinned)
    return space.pressed_space_ft(pinned.space_ft if pinned else FULL_SPACE_FT)


def is_busy(world: World, fighter: Fighter) -> bool:
    busy = fighter.get(Busy)
    return busy is not None and busy.second == world.second


def stride_in(fighter: Fighter, second: int) -> Stride | None:
    stride = fighter.get(Stride)
    return stride if stride and stride.second == second else None


def can_strike(world: World, striker: Fighter, target: Fighter, reach_ft: float | None = None) -> bool:
    reach_ft = striker[Reach].reach_ft if reach_ft is None else reach_ft
    at, mark = striker.at, target.at
    return (
        distance_ft(at, mark) <= space.strike_distance_ft(striker.body, target.body, reach_ft)
        and world.terrain.clear(at, mark)
        and not is_screened(world, striker, at, target, reach_ft)
    )


def is_screened(world: World, striker: Fighter, at: Point, target: Fighter, reach_ft: float) -> bool:
    """Whether a third man's body would keep the striker from striking the target from the point `at`."""
    if reach_ft >= space.PAST_A_BODY_FT:
        return False
    crowd = world.crowd
    if crowd.holds_only(striker, target):
        return False
    (x, y), (far_x, far_y), half_ft = at, target.at, crowd.contact_ft // 3  # half of the widest body
    left, right = (x - half_ft, far_x + half_ft) if x < far_x else (far_x - half_ft, x + half_ft)
    top, bottom = (y - half_ft, far_y + half_ft) if y < far_y else (far_y - half_ft, y + half_ft)
    middle, feet = ((x + far_x) // 2, (y + far_y) // 2), (math.dist(at, target.at) + crowd.contact_ft + 1) / 2
    for other in crowd.near(middle, feet):
        other_x, other_y = other.at
        if (
            left < other_x < right
            and top < other_y < bottom
            and other is not striker
            and other is not target
            and crosses_body(at, target.at, other.at, other.body.body_ft)
        ):
            return True
    return False


def body_at(world: World, fighter: Fighter, at: Point) -> Fighter | None:
    """The standing fighter whose body this one would overlap at the point `at`, or None."""
    for other in world.crowd.near(at, world.crowd.contact_ft):
        if other is not fighter and bodies_overlap(at, fighter.body.body_ft, other.at, other.body.body_ft):
            return other
    return None


def in_the_way(
    world: World, fighter: Fighter, here: Point, step: Point, but: Container[Fighter] = ()
) -> Fighter | None:
    """Who bars this step: with his body, or by being an enemy to whom it comes nearer than gap 0."""
    contact_ft = world.crowd.contact_ft
    for other in world.crowd.near(step, contact_ft):
        at = other.at
        if math.dist(step, at) >= contact_ft or other is fighter or other in but:
            continue
        if bodies_overlap(step, fighter.body.body_ft, at, other.body.body_ft) or (
            other.side != fighter.side
            and distance_ft(step, at) < space.touching_ft(fighter.body, other.body)
            and squared_distance(step, at) < squared_distance(here, at)
        ):
            return other
    return None


def ground_of(world: World, fighter: Fighter) -> Ground:
    footing = world.terrain.plan.footing(fighter.body.body_ft)
    return footing, footing.region(fighter.at)


def can_get_at(world: World, fighter: Fighter, foe: Fighter, reach_ft: float) -> bool:
    """Whether the walls let him walk to somewhere from which he could strike the foe where he now stands."""
    if world.terrain.plan.footing(fighter.body.body_ft).joins(fighter.at, foe.at):
        return True
    feet = space.strike_distance_ft(fighter.body, foe.body, reach_ft)
    return can_approach(world.setup.terrain, ground_of(world, fighter), foe.at, feet)


def meeting_place(world: World, fighter: Fighter, foe: Fighter) -> tuple[Point, int] | None:
    """Where he must go to meet a foe who is on other ground, and the gap there if the foe comes too."""
    points = meeting_points(world.setup.terrain, ground_of(world, fighter), ground_of(world, foe), WIDEST_FENCE_FT)
    return (points[0], distance_ft(*points) - space.touching_ft(fighter.body, foe.body)) if points else None
