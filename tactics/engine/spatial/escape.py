"""Where a man who flees has got away: on an exit, or far from every enemy."""

from functools import cache

import numpy as np

from tactics.engine.spatial.space import touching_ft
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.goal import is_on_exit
from tactics.engine.state.world import World
from tactics.grid.geometry import Point, distance_ft
from tactics.grid.regions import Mask

FLED_GAP_FT = 30


def has_escaped(world: World, fighter: Fighter, at: Point) -> bool:
    if is_on_exit(world.terrain, at, fighter.body.body_ft):
        return True
    return not is_bound_for_exit(world, fighter) and all(
        distance_ft(at, other.at) > _too_near_ft(fighter, other)
        for other in world.crowd.near(at, FLED_GAP_FT + world.crowd.contact_ft)
        if other.side != fighter.side
    )


def is_bound_for_exit(world: World, fighter: Fighter) -> bool:
    """Whether his side's goal is that he leave by an exit. If he flees, no other place will do."""
    return world.setup.goal is not None and world.setup.goal.sends_to_exit(fighter.name, fighter.side)


def safe_points(world: World, fighter: Fighter) -> Mask:
    """True, as [y, x], for each point that he can walk to and at which he would have escaped."""
    footing, margin = world.terrain.plan.footing(fighter.body.body_ft), FLED_GAP_FT + world.crowd.contact_ft
    threatened = np.zeros([side + 2 * margin for side in footing.exits.shape], bool)
    for foe in world.enemies(fighter):
        feet = _too_near_ft(fighter, foe)
        left, top = foe.at[0] + margin - feet, foe.at[1] + margin - feet
        threatened[top : top + 2 * feet + 1, left : left + 2 * feet + 1] |= _disc(feet)
    walkable = footing.regions == footing.region(fighter.at)
    far_enough = ~threatened[margin:-margin, margin:-margin] & (not is_bound_for_exit(world, fighter))
    safe: Mask = walkable & (footing.exits | far_enough)
    return safe


def _too_near_ft(fighter: Fighter, foe: Fighter) -> int:
    return FLED_GAP_FT + touching_ft(fighter.body, foe.body)


@cache
def _disc(feet: int) -> Mask:
    span = range(-feet, feet + 1)
    return np.array([[distance_ft((x, y), (0, 0)) <= feet for x in span] for y in span])
