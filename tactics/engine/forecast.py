"""What an order is likely to come to. The window, `tactics preview` and the tactician all ask here."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter

from tactics.engine.action import aimed_at
from tactics.engine.components import Reach
from tactics.engine.fighter import Fighter
from tactics.engine.orders import Order, plain_attack
from tactics.engine.queries import can_get_at, held_fast
from tactics.engine.reports import Preview
from tactics.engine.routes import Goal, WithinReach, route, straight_route
from tactics.engine.supposing import Supposing
from tactics.engine.world import World
from tactics.grid.geometry import Point


@dataclass(slots=True)
class Forecast:
    at: Point
    """Where he would strike from."""
    blow: Preview
    in_return: Preview | None
    """The foe's normal attack on him afterwards, if the foe can get at him."""


def forecast(
    world: World, fighter: Fighter, order: Order, *, quickly: bool = False, answered: bool = True
) -> Forecast | None:
    """None for an order that ends in no blow. `quickly` looks only for a straight way up to the foe."""
    action = world.rules.actions[order.do]
    if not action.strikes:
        return None
    foe = aimed_at(world, order)
    with Supposing(world) as supposed:
        _face_up(supposed, fighter, foe, action.approach(world, fighter, order), quickly)
        blow = action.preview(world, fighter, order)
        if not answered:
            return Forecast(fighter.at, blow, None)
        action.suppose(supposed, fighter, order)
        return Forecast(fighter.at, blow, plain_blow(world, foe, fighter, quickly=quickly))


def forecasts(world: World, fighter: Fighter, foe: Fighter, attacks: Sequence[Order]) -> list[tuple[Order, Forecast]]:
    """For several attacks on one foe, quickly and with no answer. Those made from one place share the way there."""
    action, found = world.rules.actions["attack"], []
    goals = [(action.approach(world, fighter, order), order) for order in attacks]
    for goal, alike in groupby(goals, itemgetter(0)):
        with Supposing(world) as supposed:
            _face_up(supposed, fighter, foe, goal, quickly=True)
            found += [(order, Forecast(fighter.at, action.preview(world, fighter, order), None)) for _, order in alike]
    return found


def plain_blow(world: World, attacker: Fighter, target: Fighter, *, quickly: bool = False) -> Preview | None:
    """A normal attack, from wherever he would have to go to make it."""
    reach_ft = attacker[Reach].reach_ft
    if not can_get_at(world, attacker, target, reach_ft):
        return None
    with Supposing(world) as supposed:
        _face_up(supposed, attacker, target, WithinReach(target, reach_ft), quickly)
        return world.rules.actions["attack"].preview(world, attacker, plain_attack(target.name))


def _face_up(supposed: Supposing, fighter: Fighter, foe: Fighter, goal: Goal | None, quickly: bool) -> None:
    world = supposed.world
    must_close = goal and goal.toll(world, fighter, fighter.at) != 0 and not held_fast(fighter)
    if goal and must_close and (path := (straight_route if quickly else route)(world, fighter, goal)):
        supposed.place(fighter, path[-1])
    supposed.confront(fighter, foe)
