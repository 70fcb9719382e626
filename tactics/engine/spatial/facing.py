"""Who is engaged with whom, and which of his foes a fighter faces. The fight and every forecast share these rules."""

from collections.abc import Sequence

from tactics.engine.spatial.queries import target_of
from tactics.engine.spatial.space import gap_ft
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.sight import Hidden
from tactics.engine.state.world import World
from tactics.grid.geometry import squared_distance


def are_engaged(world: World, one: Fighter, other: Fighter, longer_reach_ft: float) -> bool:
    """Whether two enemies are near enough to be engaged, and see each other."""
    return (
        gap_ft(one, other) <= world.rules.engaged_within_ft(longer_reach_ft)
        and world.terrain.clear(one.at, other.at)
        and not (world.has_secrets and (one.has(Hidden) or other.has(Hidden)))
    )


def foe_faced(fighter: Fighter, foes: Sequence[Fighter]) -> Fighter:
    """Of the foes who engage him, given in file order, he faces his target, or else the nearest."""
    foe = foes[0] if len(foes) == 1 else target_of(fighter)
    if foe is None or foe not in foes:
        return min(foes, key=lambda each: (gap_ft(fighter, each), squared_distance(fighter.at, each.at)))
    return foe
