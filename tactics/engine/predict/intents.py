"""Whom each fighter is coming for, and the second at which his blow can land."""

from collections.abc import Sequence
from dataclasses import dataclass

from tactics.engine.fight import Fight
from tactics.engine.orders.base import action_for
from tactics.engine.spatial.queries import can_strike, held_fast, is_screened, stride_in, target_of
from tactics.engine.spatial.routes import Heading, WithinReach, door_between, is_open, length_ft, route, straight_route
from tactics.engine.spatial.space import gap_ft
from tactics.engine.state.components import Armed, Doing, Engaged, Fleeing, Out, Reach
from tactics.engine.state.effects import Casting
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.order import Order
from tactics.engine.state.world import World
from tactics.grid.geometry import Point

NEAR_FT = 20
"""A foe beyond this gap may yet come from any side, so neither his way nor his throw is worked out."""


@dataclass(frozen=True, slots=True)
class Intent:
    """A blow that is on its way."""

    target: str
    lands_at: int
    """The earliest second at which the blow can land, if the target stays where he is."""
    must_close: bool
    """True if the attacker has yet to come within reach, so that the blow may well land later."""
    is_shot: bool
    is_held_up: bool = False
    """True if he must close and cannot: he is held, or bodies or a barred door are in his way."""


def intent_of(fight: Fight, world: World, attacker: Fighter, presumed: Fighter | None = None) -> Intent | None:
    """The attacker's next blow. None if he has nobody to strike, is running away, or is casting a spell.

    `presumed` is taken for his target if he has yet to choose one.
    """
    target = _whom(world, attacker) or presumed
    if target is None or target.has(Out) or attacker.has(Out) or attacker.has(Fleeing) or attacker.has(Casting):
        return None
    is_shot, lands_at = shoots(attacker), due_at(fight, world, attacker)
    if is_shot or can_strike(world, attacker, target):
        return Intent(target.name, lands_at, False, is_shot)
    goal, heading = WithinReach(target, attacker[Reach].reach_ft), attacker.get(Heading)
    path, is_near = straight_route(world, attacker, goal), gap_ft(attacker, target) <= NEAR_FT
    if not path and heading and isinstance(heading.goal, WithinReach) and heading.goal.foe is target:
        path = list(heading.path)
    elif not path and is_near:
        path = route(world, attacker, goal)
    if path:
        closing_s = world.rules.seconds_to_close(attacker, length_ft(world, attacker, path))
        lands_at = max(lands_at, _sets_out_at(fight, world, attacker) + closing_s)
    is_held_up = bool(held_fast(attacker))
    if is_near and not is_held_up and not _leads_to_a_blow(world, attacker, target, path):
        is_held_up = not stride_in(attacker, fight.second) or is_kept_off(world, attacker, target)
    return Intent(target.name, lands_at, True, False, is_held_up)


def is_kept_off(world: World, attacker: Fighter, target: Fighter) -> bool:
    """Whether bodies or a barred door, as they now stand, leave the attacker no way to strike or shoot the target."""
    if shoots(attacker) or can_strike(world, attacker, target):
        return False
    path = route(world, attacker, WithinReach(target, attacker[Reach].reach_ft))
    return not _leads_to_a_blow(world, attacker, target, path)


def due_at(fight: Fight, world: World, fighter: Fighter) -> int:
    """The first second that is not yet over in which the fighter may strike."""
    return max(fight.second + 1, world.second + world.rules.seconds_until_due(world, fighter))


def arrives_at(fight: Fight, world: World, fighter: Fighter, order: Order, path: Sequence[Point]) -> int:
    """The second in which a move along this path would end. Within a second, moves come before blows."""
    return _sets_out_at(fight, world, fighter) + action_for(world, order.do).travel_s(world, fighter, order, path) - 1


def shoots(fighter: Fighter) -> bool:
    """Whether the fighter's next attack is a shot or a throw."""
    doing, held = fighter.get(Doing), fighter[Armed].in_hand
    if doing and doing.order.do in ("shoot", "attack"):
        return doing.order.do == "shoot"
    return held is not None and held.range_ft > 0 and not fighter.has(Engaged)


def _leads_to_a_blow(world: World, attacker: Fighter, target: Fighter, path: list[Point] | None) -> bool:
    if not path or not is_open(world, attacker, path):
        return False
    if not world.terrain.clear(path[-1], target.at):
        door = door_between(world, attacker, path[-1], target.at)
        return door is not None and not world.terrain.plan.door(door).is_barred_to(path[-1])
    return not is_screened(world, attacker, path[-1], target, attacker[Reach].reach_ft)


def _whom(world: World, attacker: Fighter) -> Fighter | None:
    """The target of his order; or else the foe whom he faces; or else the one whom he last went for."""
    doing, engaged = attacker.get(Doing), attacker.get(Engaged)
    if doing and doing.order.target and action_for(world, doing.order.do).strikes:
        return world.fighters[doing.order.target]
    return engaged.foe if engaged else target_of(attacker)


def _sets_out_at(fight: Fight, world: World, fighter: Fighter) -> int:
    """The first second in which the fighter can move: the next, unless he must wait for his turn or his wits."""
    must_wait = fight.rules.hints.due_at is None or not world.rules.can_act(fighter)
    return due_at(fight, world, fighter) if must_wait else fight.second + 1
