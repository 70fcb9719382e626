"""The orders that every rule set shares; each adds its own."""

from collections.abc import Iterator
from typing import ClassVar

from tactics.engine import changes
from tactics.engine.orders.base import Action, AimedAction, aimed_at, head_for
from tactics.engine.orders.doors import MoveDoor
from tactics.engine.orders.press import Press
from tactics.engine.spatial.escape import has_escaped
from tactics.engine.spatial.queries import (
    ground_of,
    held_fast,
    in_the_way,
    still_reeling,
    stride_in,
)
from tactics.engine.spatial.routes import Escape, Heading, Spot, is_open, route
from tactics.engine.spatial.space import gap_ft
from tactics.engine.state.components import (
    Doing,
    Fleeing,
    Grabbing,
    Out,
    Prone,
    Stride,
)
from tactics.engine.state.effects import fear_will_pass
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.order import Order
from tactics.engine.state.world import World
from tactics.grid.geometry import straight_steps


class Wait(Action):
    """Do nothing for a second, or with `repeat` until he is told otherwise."""

    takes = ("repeat",)

    def carry_on(self, world: World, fighter: Fighter, doing: Doing) -> None:
        if not doing.order.repeat:
            changes.finish(world, fighter)


class Move(Action):
    needs = ("to",)
    takes: ClassVar[tuple[str, ...]] = ("pace",)

    def choices(self, world: World, fighter: Fighter, do: str) -> Iterator[Order]:
        x, y = fighter.at
        return (Order(do=do, to=(x + dx, y + dy)) for dx in (-5, 0, 5) for dy in (-5, 0, 5) if dx or dy)

    def refusal(self, world: World, fighter: Fighter, order: Order) -> str | None:
        assert order.to is not None
        footing, region = ground_of(world, fighter)
        if not footing.going_at(order.to):
            return f"there is no room for him at {list(order.to)}"
        if footing.region(order.to) != region:
            return f"there is no way to {list(order.to)}"
        return held_fast(fighter)

    def carry_on(self, world: World, fighter: Fighter, doing: Doing) -> None:
        assert doing.order.to is not None
        head_for(fighter, Spot(doing.order.to), "move", doing.order.pace)

    def moved(self, world: World, fighter: Fighter, doing: Doing) -> None:
        if fighter.at == doing.order.to:
            changes.finish(world, fighter)
        elif (heading := fighter.get(Heading)) and heading.stuck_at is not None:
            at_a_door = heading.path and world.terrain.doors_in_the_way(heading.path[0], fighter.body.body_ft)
            changes.finish(world, fighter, f"{'a barred door' if at_a_door else 'somebody'} is in the way")


class Swap(AimedAction):
    def choices(self, world: World, fighter: Fighter, do: str) -> Iterator[Order]:
        allies = (each for each in world.crowd.standing if each.side == fighter.side and each is not fighter)
        return (Order(do=do, target=ally.name) for ally in allies)

    def refusal(self, world: World, fighter: Fighter, order: Order) -> str | None:
        ally = aimed_at(world, order)
        if ally is fighter or ally.side != fighter.side or ally.has(Out):
            return "he can only swap with a standing ally"
        if gap_ft(fighter, ally) > 0:
            return f"their tokens must touch, and are {gap_ft(fighter, ally)} ft apart"
        for one, other in ((fighter, ally), (ally, fighter)):
            is_held = held_fast(one) or still_reeling(one)
            if is_held or one.has(Prone) or not world.rules.can_act(one) or stride_in(one, world.second):
                return f"{one.name} is not free to move"
            if not all(world.terrain.fits(step, one.body.body_ft) for step in straight_steps(one.at, other.at)):
                return f"there is no room for {one.name} to pass"
            if in_the_way(world, one, one.at, other.at, but=[other]):
                return f"there is no room for {one.name} in {other.name}'s place"
        return None

    def carry_on(self, world: World, fighter: Fighter, doing: Doing) -> None:
        ally = aimed_at(world, doing.order)
        for one, start, end in ((fighter, fighter.at, ally.at), (ally, ally.at, fighter.at)):
            changes.stop_pressing(world, one)
            one.add(Stride(world.second, start, "swap", "walk"))
            world.move(one, (start, *straight_steps(start, end)), "swap")
        changes.finish(world, fighter)


class LetGo(Action):
    def refusal(self, world: World, fighter: Fighter, order: Order) -> str | None:
        return None if fighter.has(Grabbing) else "he has hold of nobody"

    def carry_on(self, world: World, fighter: Fighter, doing: Doing) -> None:
        changes.let_go(world, fighter)
        changes.finish(world, fighter)


class Flee(Action):
    def refusal(self, world: World, fighter: Fighter, order: Order) -> str | None:
        heading = fighter.get(Heading)
        on_his_way = fighter.has(Fleeing) and heading is not None and heading.path and heading.stuck_at is None
        return held_fast(fighter) or (None if on_his_way or has_way_out(world, fighter) else "he has no way out")

    def begin(self, world: World, fighter: Fighter, order: Order) -> None:
        world.enter(fighter, Fleeing(world.second))

    def carry_on(self, world: World, fighter: Fighter, doing: Doing) -> None:
        head_for(fighter, Escape(), "flee", "run")

    def moved(self, world: World, fighter: Fighter, doing: Doing) -> None:
        if has_escaped(world, fighter, fighter.at) and not fear_will_pass(fighter):
            changes.put_out(world, fighter, "fled")

    def end(self, world: World, fighter: Fighter) -> None:
        world.leave(fighter, Fleeing)


def has_way_out(world: World, fighter: Fighter) -> bool:
    path = route(world, fighter, Escape())
    return path is not None and is_open(world, fighter, path)


class Surrender(Action):
    def carry_on(self, world: World, fighter: Fighter, doing: Doing) -> None:
        changes.put_out(world, fighter, "surrendered")


SHARED_ACTIONS: dict[str, Action] = {
    "move": Move(),
    "swap": Swap(),
    "open": MoveDoor(closes=False),
    "close": MoveDoor(closes=True),
    "press": Press(),
    "let_go": LetGo(),
    "flee": Flee(),
    "surrender": Surrender(),
    "wait": Wait(),
}
