"""What an order is likely to come to. The window, `tactics preview` and the tactician all ask here."""

from dataclasses import dataclass

from tactics.engine.actions import aimed_at
from tactics.engine.components import Reach
from tactics.engine.fighter import Fighter
from tactics.engine.orders import Order, plain_attack
from tactics.engine.queries import can_get_at, held_fast
from tactics.engine.reports import Preview
from tactics.engine.routes import Goal, WithinReach, route, straight_route
from tactics.engine.supposing import Supposing
from tactics.engine.world import World
from tactics.grid.geometry import Point


@dataclass(frozen=True, slots=True)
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
        if goal := action.approach(world, fighter, order):
            _close_in(supposed, fighter, goal, quickly)
        supposed.confront(fighter, foe)
        blow = action.preview(world, fighter, order)
        if not answered:
            return Forecast(fighter.at, blow, None)
        action.suppose(supposed, fighter, order)
        return Forecast(fighter.at, blow, plain_blow(world, foe, fighter, quickly=quickly))


def plain_blow(world: World, attacker: Fighter, target: Fighter, *, quickly: bool = False) -> Preview | None:
    """A normal attack, from wherever he would have to go to make it."""
    reach_ft = attacker[Reach].reach_ft
    if not can_get_at(world, attacker, target, reach_ft):
        return None
    with Supposing(world) as supposed:
        _close_in(supposed, attacker, WithinReach(target, reach_ft), quickly)
        supposed.confront(attacker, target)
        return world.rules.actions["attack"].preview(world, attacker, plain_attack(target.name))


def _close_in(supposed: Supposing, fighter: Fighter, goal: Goal, quickly: bool) -> None:
    world = supposed.world
    if goal.toll(world, fighter, fighter.at) == 0 or held_fast(fighter):
        return
    if path := (straight_route if quickly else route)(world, fighter, goal):
        supposed.place(fighter, path[-1])
