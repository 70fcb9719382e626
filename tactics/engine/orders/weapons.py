"""Weapons on a belt or on the floor. What it means to hold one is the rule set's affair."""

from collections.abc import Iterator
from typing import TypeVar

import esper

from tactics.engine.orders.base import Action
from tactics.engine.state.components import Armed, DroppedItem
from tactics.engine.state.events import Dropped, Item
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.order import Order, order_to
from tactics.engine.state.world import World
from tactics.grid.geometry import Point, distance_ft

PICK_UP_FT = 3
SHAPES = (
    *("sword", "sabre", "dagger", "axe", "mace", "club", "hammer", "pick", "flail", "staff"),
    *("spear", "trident", "halberd", "glaive", "bow", "crossbow", "sling", "none"),
)
"""The weapons that the window can draw."""

P = TypeVar("P")


def lay_down(world: World, fighter: Fighter, piece: object, item: Item, cause: str, at: Point | None = None) -> None:
    """Put a weapon on the floor. `piece` is the rule set's record of it, which whoever picks it up gets back."""
    lying = DroppedItem(item, at or fighter.at)
    entity = world.add_entity(lying, piece)
    world.emit(Dropped(world.second, fighter.name, entity, item, lying.at, cause))


def at_hand(world: World, fighter: Fighter, name: str | None) -> int | None:
    """The entity of the nearest thing of that name, or of any name, that he can pick up."""
    found = [
        (feet, entity)
        for entity, lying in world.dropped_items()
        if name in (None, lying.item.name)
        and (feet := distance_ft(lying.at, fighter.at)) <= PICK_UP_FT
        and world.terrain.clear(fighter.at, lying.at)
    ]
    return min(found)[1] if found else None


class Draw(Action):
    needs = ("weapon",)
    changes_footing = drops_weapon = True

    def is_worth_weighing(self, world: World, fighter: Fighter, order: Order) -> bool:
        """False for a missile weapon, which a race of blows cannot judge."""
        return not any(item.range_ft for item in fighter[Armed].carried if item.name == order.weapon)

    def reason(self, order: Order, foe: Fighter) -> str:
        return f"his {order.weapon} will serve him better against {foe.name}"

    def choices(self, world: World, fighter: Fighter, do: str) -> Iterator[Order]:
        return (order_to(do, weapon=item.name) for item in fighter[Armed].carried)

    def refusal(self, world: World, fighter: Fighter, order: Order) -> str | None:
        item = next((item for item in fighter[Armed].carried if item.name == order.weapon), None)
        return _unwieldy(fighter, item) if item else f"he carries no {order.weapon} to draw"


class PickUp(Action):
    takes = ("weapon",)
    changes_footing = True

    def is_worth_weighing(self, world: World, fighter: Fighter, order: Order) -> bool:
        """False for a missile weapon, which a race of blows cannot judge."""
        return not any(each.item.range_ft for _, each in world.dropped_items() if each.item.name == order.weapon)

    def reason(self, order: Order, foe: Fighter) -> str:
        return f"the {order.weapon} is worth the time that it takes"

    def choices(self, world: World, fighter: Fighter, do: str) -> Iterator[Order]:
        return (
            order_to(do, weapon=name) for name in dict.fromkeys(each.item.name for _, each in world.dropped_items())
        )

    def refusal(self, world: World, fighter: Fighter, order: Order) -> str | None:
        entity = at_hand(world, fighter, order.weapon)
        if entity is None:
            return f"no {order.weapon or 'weapon'} lies within {PICK_UP_FT} ft"
        return _unwieldy(fighter, esper.component_for_entity(entity, DroppedItem).item)

    def find(self, world: World, fighter: Fighter, order: Order, kind: type[P]) -> tuple[int, P]:
        """The entity and the piece that a legal order is for."""
        entity = at_hand(world, fighter, order.weapon)
        assert entity is not None
        return entity, esper.component_for_entity(entity, kind)


def _unwieldy(fighter: Fighter, item: Item) -> str | None:
    if item.hands <= fighter[Armed].hands:
        return None
    return f"a {item.name} needs {'two sound arms' if item.hands == 2 else 'a sound arm'}"
