"""The parts of fighting that come out the same under every rule set."""

from collections.abc import Iterator

from tactics.engine import changes
from tactics.engine.orders import legality
from tactics.engine.orders.base import Action
from tactics.engine.orders.common import has_way_out
from tactics.engine.spatial.pushes import course_of
from tactics.engine.spatial.queries import can_get_at, can_strike, held_fast, holder_of
from tactics.engine.spatial.space import gap_ft, touching_ft
from tactics.engine.spatial.what_if import WhatIf
from tactics.engine.state.components import (
    Doing,
    Engaged,
    Fleeing,
    Grabbed,
    Grabbing,
    Out,
    Pinned,
    Pressing,
    Shove,
    Stance,
)
from tactics.engine.state.effects import Held
from tactics.engine.state.events import StanceTaken
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.order import Order
from tactics.engine.state.world import World
from tactics.grid.geometry import distance_ft, toward


class Defend(Action):
    needs = ("with",)
    is_stance = True

    def choices(self, world: World, fighter: Fighter, do: str) -> Iterator[Order]:
        return (Order.read({"do": do, "with": stance}) for stance in world.rules.stances)

    def begin(self, world: World, fighter: Fighter, order: Order) -> None:
        stance = fighter.add(_stance(order))
        world.emit(StanceTaken(world.second, fighter.name, stance.name))

    def suppose(self, what_if: WhatIf, fighter: Fighter, order: Order) -> None:
        what_if.add(fighter, _stance(order))


def _stance(order: Order) -> Stance:
    return Stance(str(order.stance), order.aim, order.aspect)


class Slip(Action):
    changes_footing = True

    def chance(self, world: World, fighter: Fighter, order: Order) -> float:
        return 0.5

    def reason(self, order: Order, foe: Fighter) -> str:
        return "he is better off free than striking from the hold"

    def refusal(self, world: World, fighter: Fighter, order: Order) -> str | None:
        return None if holder_of(fighter) or fighter.has(Held) else "nobody holds him"

    def suppose(self, what_if: WhatIf, fighter: Fighter, order: Order) -> None:
        """Suppose that he has slipped out of the hold."""
        if holder := holder_of(fighter):
            for one, state in ((holder, Pressing), (holder, Grabbing), (fighter, Pinned), (fighter, Grabbed)):
                what_if.drop(one, state)
        else:
            what_if.drop(fighter, Held)


def break_free(world: World, fighter: Fighter, holder: Fighter) -> None:
    """End the hold that a fighter has slipped out of, and push the holder back to gap 0."""
    changes.let_go(world, holder)
    if gap_ft(holder, fighter) < 0 and not holder.has(Out):
        apart_ft, away = touching_ft(holder.body, fighter.body), toward(fighter.at, holder.at)
        short = sum(distance_ft(step, fighter.at) < apart_ft for step in course_of(world, holder, away, apart_ft).path)
        changes.shove(holder, Shove(away, short, "slip"))


def cannot_close(world: World, fighter: Fighter, foe: Fighter, reach_ft: float) -> str | None:
    """Why he can never come within this reach of the foe, if he cannot."""
    if (why := held_fast(fighter)) and not can_strike(world, fighter, foe, reach_ft):
        return f"{foe.name} is out of reach, and {why}"
    return None if can_get_at(world, fighter, foe, reach_ft) else f"there is no way to get at {foe.name}"


def cannot_shoot(world: World, fighter: Fighter, foe: Fighter, weapon: str, range_ft: int) -> str | None:
    if not range_ft:
        return "he holds no missile weapon"
    if engaged := fighter.get(Engaged):
        return f"he is engaged with {engaged.foe.name}"
    if distance_ft(fighter.at, foe.at) > range_ft:
        return f"{foe.name} is beyond the {weapon}'s {range_ft} ft"
    return None if world.terrain.clear(fighter.at, foe.at) else f"he has no clear line to {foe.name}"


def rout(world: World, fighter: Fighter, cornered: str = "surrender") -> Order:
    """A man who has lost his nerve gets up and runs. With no way out, he takes the order `cornered`."""
    if legality.refusal(world, fighter, Order(do="stand")) is None:
        return Order(do="stand")
    if fighter.has(Fleeing):
        return fighter[Doing].order
    return Order(do="flee" if not held_fast(fighter) and has_way_out(world, fighter) else cornered)
