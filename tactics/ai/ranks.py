"""The tactician among others: whom he fights, and what he does while his friends bar the way."""

from collections.abc import Iterator
from itertools import islice

from tactics.ai.depth import Depth
from tactics.ai.estimates import normal_blow
from tactics.ai.position.ground import NEAR_FT
from tactics.ai.race import rate, rounded
from tactics.engine.orders import legality
from tactics.engine.ruleset import Hints
from tactics.engine.spatial.queries import can_get_at, can_strike, target_of
from tactics.engine.spatial.routes import WithinReach, is_open, open_steps, route, straight_route
from tactics.engine.spatial.space import body_behind, gap_ft
from tactics.engine.state.components import Alerted, Doing, Engaged, Reach
from tactics.engine.state.crowd import distance_between
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.order import Order
from tactics.engine.state.world import World
from tactics.grid.geometry import distance_ft, toward

_WORTH_ROUSING_S = 2
_HALF_AS_GOOD_FT = 12
"""A foe who is this far out of reach is worth half as much as his like at hand."""
_HELPLESS = 0.4
"""To an engaged man who fights alone, what a foe who cannot act is worth as a target, beside one who can."""


def choose_foe(world: World, fighter: Fighter, depth: Depth) -> Fighter | None:
    """Of the nearest few foes, the one whom he can wear down fastest, allowing for the walk to him."""
    reach_ft = fighter[Reach].reach_ft
    engaged, target = fighter.get(Engaged), target_of(fighter)
    is_waiting = fighter.has(Doing) and not fighter.has(Alerted) and world.rules.seconds_until_due(world, fighter) > 0
    if is_waiting and engaged and target in engaged.in_reach:
        return target
    nearest_first = world.crowd.enemies_by(fighter, distance_between)
    foes = list(islice((foe for foe in nearest_first if can_get_at(world, fighter, foe, reach_ft)), depth.foes))
    if len(foes) <= 1:
        return foes[0] if foes else None

    def worth(foe: Fighter) -> float:
        walk = 0 if can_strike(world, fighter, foe) else max(2, gap_ft(fighter, foe) - reach_ft) / _HALF_AS_GOOD_FT
        keeps = 1.1 if foe is target else 1
        score = rate(normal_blow(world, fighter, foe)) * keeps / (1 + walk)
        return rounded(score * (1 if world.rules.can_act(foe) or not engaged else _HELPLESS))

    foes.sort(key=worth, reverse=True)
    is_at_blows = engaged is not None and bool(engaged.in_reach)  # he then goes round others only to the best foe
    open_to_him = (
        foe for foe in foes if _has_a_way_to(world, fighter, foe, straight=is_at_blows and foe is not foes[0])
    )
    return next(open_to_him, foes[0])


def _has_a_way_to(world: World, fighter: Fighter, foe: Fighter, *, straight: bool = False) -> bool:
    """Whether the fighter can strike the foe from where he stands, or get to him with nobody in the way."""
    if can_strike(world, fighter, foe):
        return True
    path = (straight_route if straight else route)(world, fighter, WithinReach(foe, fighter[Reach].reach_ft))
    return bool(path and is_open(world, fighter, path))


def rousing(world: World, fighter: Fighter) -> Order | None:
    """An order, such as the alarm, that brings his friends' blows sooner by well more than it puts off his own.

    Of several tacticians who could give it at once, only the first does.
    """
    for do, action in world.rules.actions.items():
        if (saved_s := action.hastens_friends_s(world, fighter)) > _WORTH_ROUSING_S:
            order = Order(do=do, why=f"his friends will be ready {saved_s} seconds sooner in all")
            able = (each for each in _like_minded(world, fighter) if not legality.refusal(world, each, order))
            if next(able, None) is fighter:
                return order
    return None


def _like_minded(world: World, fighter: Fighter) -> Iterator[Fighter]:
    """He and those of his friends who are run as he is and are free to take an order, in the order of the file."""
    controller = world.controllers[fighter.name]
    for each in world.crowd.standing:
        is_free = world.rules.can_act(each) and (each is fighter or not each.has(Doing))
        if is_free and each.side == fighter.side and world.controllers[each.name] is controller:
            yield each


def from_the_second_rank(world: World, fighter: Fighter, foe: Fighter, hints: Hints) -> list[Order] | None:
    """His orders while a friend who is fighting bars his way to the foe. None if the way is open."""
    friends = [each for each in world.crowd.near(fighter.at, NEAR_FT) if each.side == fighter.side]
    front = [each for each in friends if each is not fighter and (engaged := each.get(Engaged)) and engaged.in_reach]
    if not front:
        return None
    if not can_strike(world, fighter, foe):
        if _has_a_way_to(world, fighter, foe):
            return None
        for friend in front:
            relief = Order(do="swap", target=friend.name, why=f"{friend.name} is badly hurt, and he is not")
            if hints.health(friend) < hints.health(fighter) / 2:
                if legality.refusal(world, fighter, relief) is None:
                    return [relief]
                if step := step_toward(world, fighter, friend, gap_ft(fighter, friend)):
                    return [Order(do="move", to=step, why=f"he comes up to relieve {friend.name}")]
    for friend in front:
        crowding = body_behind(friend, friend[Engaged].foe, [fighter])
        if crowding and not can_strike(world, fighter, foe) and (step := step_toward(world, fighter, friend, -6)):
            return [Order(do="move", to=step, why=f"he gives {friend.name} room at his back")]
    return None if can_strike(world, fighter, foe) else []


def step_toward(world: World, fighter: Fighter, other: Fighter, feet: int) -> tuple[int, int] | None:
    """Where he gets to by going up to `feet` straight toward the other, or away if `feet` is below 0."""
    (x, y), (dx, dy), apart = fighter.at, toward(fighter.at, other.at), distance_ft(fighter.at, other.at)
    steps = list(open_steps(world, fighter, (x + round(dx * feet / apart), y + round(dy * feet / apart))))
    return steps[-1] if steps else None
