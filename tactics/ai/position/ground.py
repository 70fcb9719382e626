"""Where the tactician meets foes who are still on their way: in a doorway, or where the first blows favor him."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from tactics.ai.depth import Depth
from tactics.ai.duelling.duel import A_JOG_FT, Duel
from tactics.ai.position.footwork import around
from tactics.ai.position.leading import Prospects
from tactics.ai.position.places import Places, is_open_ground
from tactics.ai.race import Choice, best
from tactics.engine.spatial.queries import body_at, stride_in
from tactics.engine.spatial.routes import Spot, is_open, open_steps, route
from tactics.engine.spatial.space import gap_ft, strike_distance_ft
from tactics.engine.state.components import Reach
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.order import Order, order_to
from tactics.engine.state.world import World
from tactics.grid.geometry import Point, distance_ft, squared_distance, toward
from tactics.grid.plan import Footing
from tactics.grid.regions import Mask

NEAR_FT = 45
_GAP_ROOM_FT = 4
"""A gap leaves a body no more than this to spare at its two sides together."""
_THROUGH_FT = 4
"""A gap leads somewhere if there is this much floor before and behind it."""
_BEHIND_THE_GAP_FT = 2
_DOORWAY_SOUGHT_FT = 30
_DOORWAYS_TRIED = 3
_WORTH_WAITING = 0.02
_LATER_BLOWS = 0.8
"""How much it counts that, after the first blows, he can pick his side of the foe."""
_PATIENCE_S = 12
"""Once he has been ready to strike for this long he stops choosing ground, so that two tacticians meet."""


def is_coming(world: World, foe: Fighter, fighter: Fighter) -> bool:
    """Whether the foe moved toward the fighter in the last second."""
    stride = stride_in(foe, world.second - 1)
    return stride is not None and squared_distance(foe.at, fighter.at) < squared_distance(stride.start, fighter.at)


def is_being_approached(world: World, fighter: Fighter) -> bool:
    """Whether any enemy is coming. He waits for no longer than that, so that he never stalls a fight."""
    return any(is_coming(world, foe, fighter) for foe in world.enemies(fighter))


def is_outnumbered(world: World, fighter: Fighter) -> bool:
    """Whether the foes near him are at least three to his side's two."""
    near = [each for each in world.crowd.near(fighter.at, NEAR_FT) if distance_ft(each.at, fighter.at) <= NEAR_FT]
    own = sum(each.side == fighter.side for each in near)
    return 2 * (len(near) - own) >= 3 * own


def holds_a_gap(world: World, fighter: Fighter, foe: Fighter) -> bool:
    """Whether he is outnumbered, and stands in or just behind a gap where only one can come at him at a time."""
    if not is_outnumbered(world, fighter):
        return False
    (x, y), (dx, dy) = fighter.at, toward(fighter.at, foe.at)
    axis = int(abs(dy) > abs(dx))
    gaps, ahead = _gaps(world.terrain.plan.footing(fighter.body.body_ft))[axis], 1 if (dx, dy)[axis] > 0 else -1
    points = (_moved((x, y), axis, ahead * feet) for feet in range(_BEHIND_THE_GAP_FT + 1))
    return any(world.terrain.fits(at, fighter.body.body_ft) and gaps[at[1], at[0]] for at in points)


def to_a_doorway(world: World, fighter: Fighter) -> Order | None:
    """A move to just behind the nearest gap that he can reach first, with all his foes on its far side."""
    foes = [each for each in world.enemies(fighter) if distance_ft(each.at, fighter.at) <= 2 * NEAR_FT]
    posts = sorted(_posts(world, fighter, foes), key=lambda at: (squared_distance(at, fighter.at), at))
    tried: list[Point] = []
    for post in posts:
        if len(tried) == _DOORWAYS_TRIED:
            break
        if any(distance_ft(post, each) <= 2 * _GAP_ROOM_FT for each in tried):
            continue
        tried.append(post)
        head_start_ft = min(distance_ft(each.at, post) - each[Reach].reach_ft for each in foes) - A_JOG_FT / 2
        if distance_ft(fighter.at, post) < head_start_ft and not body_at(world, fighter, post):
            path = route(world, fighter, Spot(post))
            if path and len(path) < head_start_ft and is_open(world, fighter, path):
                return Order(do="move", to=post, why="he is outnumbered, and makes for a gap")
    return None


def _posts(world: World, fighter: Fighter, foes: list[Fighter]) -> Iterator[Point]:
    footing, (x, y) = world.terrain.plan.footing(fighter.body.body_ft), fighter.at
    left, top = max(0, x - _DOORWAY_SOUGHT_FT), max(0, y - _DOORWAY_SOUGHT_FT)
    for axis, gaps in enumerate(_gaps(footing)):
        least, most = min(each.at[axis] for each in foes), max(each.at[axis] for each in foes)
        for row, column in np.argwhere(gaps[top : y + _DOORWAY_SOUGHT_FT, left : x + _DOORWAY_SOUGHT_FT]).tolist():
            gap = left + column, top + row
            if not least <= gap[axis] <= most:
                post = _moved(gap, axis, _BEHIND_THE_GAP_FT if most < gap[axis] else -_BEHIND_THE_GAP_FT)
                if footing.joins(post, fighter.at):
                    yield post


def _moved(at: Point, axis: int, feet: int) -> Point:
    return (at[0], at[1] + feet) if axis else (at[0] + feet, at[1])


@lru_cache(maxsize=16)
def _gaps(footing: Footing) -> tuple[Mask, Mask]:
    """The points, as [y, x], of the gaps that lead east and west, and of those that lead north and south."""
    margin = max(_GAP_ROOM_FT, _THROUGH_FT) + 1
    padded, (height, width) = np.pad(footing.standable, margin), footing.standable.shape

    def room(dx: int, dy: int) -> np.ndarray:
        """The feet of free floor in this direction from each point, up to `margin`."""
        free, feet = footing.standable.copy(), np.zeros((height, width), np.int8)
        for n in range(1, margin + 1):
            free &= padded[margin + n * dy :, margin + n * dx :][:height, :width]
            feet += free
        return feet

    east, west, south, north = room(1, 0), room(-1, 0), room(0, 1), room(0, -1)
    return (
        (north + south <= _GAP_ROOM_FT) & (np.minimum(east, west) >= _THROUGH_FT),
        (east + west <= _GAP_ROOM_FT) & (np.minimum(north, south) >= _THROUGH_FT),
    )


def to_good_ground(duel: Duel, depth: Depth) -> Choice | None:
    """A wait or a move, if the fight would then begin on better ground than if he met the foe half way."""
    world, fighter, foe = duel.world, duel.fighter, duel.foe
    reach_ft = max(fighter[Reach].reach_ft, foe[Reach].reach_ft)
    is_patient = world.rules.seconds_until_due(world, fighter) > -_PATIENCE_S
    if not (is_patient and reach_ft + A_JOG_FT < gap_ft(fighter, foe) <= NEAR_FT and is_coming(world, foe, fighter)):
        return None
    if is_open_ground(world, fighter):
        return None
    places, prospects = Places(duel, depth), Prospects(duel, depth)
    apart_ft = strike_distance_ft(fighter.body, foe.body, reach_ft)

    def worth(at: Point) -> float | None:
        """The worth of this point once the foe has come straight up to it, or None if he could not."""
        feet, (dx, dy) = max(1, distance_ft(at, foe.at)), toward(at, foe.at)
        foe_at = at[0] + round(dx * apart_ft / feet), at[1] + round(dy * apart_ft / feet)
        can_come = feet > apart_ft and world.terrain.fits(foe_at, foe.body.body_ft) and world.terrain.clear(at, foe.at)
        return places.worth(at, foe_at) + _LATER_BLOWS * prospects.of(foe_at) if can_come else None

    (x, y), way = fighter.at, list(open_steps(world, fighter, foe.at))
    meeting = worth(way[(len(way) - 1) // 3]) if way else None
    if meeting is None:
        return None
    choices = []
    for dx, dy in ((0, 0), *around(A_JOG_FT - 1, depth.bearings // 2)):
        at = [fighter.at, *open_steps(world, fighter, (x + dx, y + dy))][-1]
        if (there := worth(at)) is not None:
            order = order_to("wait") if at == fighter.at else order_to("move", to=at)
            gain = there - meeting - _WORTH_WAITING * (1 if at == fighter.at else 1.5)
            choices.append(Choice(gain, order, f"he lets {foe.name} come to better ground"))
    return best(choices)
