"""What an order means: the questions that each kind of order must answer."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import Any, ClassVar

from tactics.engine import changes
from tactics.engine.orders.advice import Advice
from tactics.engine.orders.preview import Preview
from tactics.engine.spatial.routes import Destination, Heading
from tactics.engine.spatial.what_if import WhatIf
from tactics.engine.state.components import Doing, Out
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.order import Order, order_to
from tactics.engine.state.world import World
from tactics.grid.geometry import Point


class Action(Advice):
    """One kind of order. It holds no state: that is in the fighter's components."""

    needs: ClassVar[tuple[str, ...]] = ()
    """The keys that an order of this kind must have."""
    takes: ClassVar[tuple[str, ...]] = ()
    """The other keys that an order of this kind may have."""
    is_stance: ClassVar[bool] = False
    """True for an order that takes no time and does not replace the order that he has."""
    strikes: ClassVar[bool] = False
    """True for an order that ends in a blow, and so has a `preview`."""
    goes_first: ClassVar[bool] = False
    """Whether the order is taken before the others of its second, because it may forbid them."""

    def fault(self, order: Order) -> str | None:
        """What is wrong with the order as it is written, whatever the state of the fight."""
        return None

    def refusal(self, world: World, fighter: Fighter, order: Order) -> str | None:
        """Why the order cannot be carried out now, or None. Asked when it is given, and for as long as it stands."""
        return None

    def choices(self, world: World, fighter: Fighter, do: str) -> Iterator[Order]:
        """The orders of this kind worth listing, legal or not."""
        yield order_to(do)

    def choices_against(self, world: World, fighter: Fighter, do: str, foe: Fighter) -> Iterable[Order]:
        """The `choices` that are aimed at this foe, or at nobody."""
        return (order for order in self.choices(world, fighter, do) if order.target in (None, foe.name))

    def begin(self, world: World, fighter: Fighter, order: Order) -> None:
        """Called once, as the fighter takes the order."""

    def carry_on(self, world: World, fighter: Fighter, doing: Doing) -> None:
        """Called each second that the order stands, before anyone moves."""
        changes.finish(world, fighter)

    def is_settled(self, world: World, fighter: Fighter, order: Order) -> bool:
        """True if no movement can forbid, end or redirect the order. It is then not judged until more happens."""
        return False

    def moved(self, world: World, fighter: Fighter, doing: Doing) -> None:
        """Called each second that the order stands, once everyone has moved."""

    def end(self, world: World, fighter: Fighter) -> None:
        """Called when the order is over, whether it was done, refused or replaced."""

    def approach(self, world: World, fighter: Fighter, order: Order) -> Destination | None:
        """Where the fighter must get to before he can carry out the order, or None."""
        return None

    def preview(self, world: World, fighter: Fighter, order: Order) -> Preview:
        raise NotImplementedError

    def delay_s(self, world: World, fighter: Fighter, order: Order) -> int:
        """The seconds by which an order that is no blow puts off the fighter's next blow, for an AI to weigh.

        A move or a press counts as one second of walking. A blow's own cost is its `Preview.wait`.
        """
        is_free = self.is_stance or self.is_free_step or self.strikes
        return 0 if is_free else world.rules.time_lost(world, fighter, 1)

    def travel_s(self, world: World, fighter: Fighter, order: Order, path: Sequence[Point]) -> int:
        """For a move along this path: the seconds from setting out to arriving, both counted, if nobody blocks it."""
        return 1

    def cost(self, world: World, fighter: Fighter, order: Order, path: Sequence[Point]) -> str:
        """For a move along this path: how long it takes, and what it costs him."""
        return ""

    def suppose(self, what_if: WhatIf, fighter: Fighter, order: Order) -> None:
        """Make in `what_if` the changes that the order is sure to make, whatever the dice."""

    def suppose_aiming(self, what_if: WhatIf, fighter: Fighter, order: Order) -> bool:
        """Suppose in `what_if` that the fighter is taking aim. Returns False for a blow that needs no aiming."""
        return False

    def suppose_it_works(self, what_if: WhatIf, fighter: Fighter, order: Order) -> bool:
        """Make in `what_if` the changes of a maneuver that succeeds. Returns False if none of them lasts."""
        return False


class AimedAction(Action):
    needs = ("target",)

    def choices(self, world: World, fighter: Fighter, do: str) -> Iterator[Order]:
        return (order_to(do, target=foe.name) for foe in world.enemies(fighter))

    def refusal(self, world: World, fighter: Fighter, order: Order) -> str | None:
        return no_enemy(fighter, aimed_at(world, order))


def action_for(world: World, do: str) -> Action:
    action: Action = world.rules.actions[do]
    return action


def actions_that(world: World, trait: str) -> list[tuple[str, Action]]:
    """Each `do`, with its action, for which this class variable is true, such as "guards"."""
    rules: Any = world.rules
    return _actions_that(rules, trait)


@cache
def _actions_that(rules: Any, trait: str) -> list[tuple[str, Action]]:
    return [(do, action) for do, action in rules.actions.items() if getattr(action, trait)]


def no_enemy(fighter: Fighter, target: Fighter) -> str | None:
    if target.has(Out):
        return f"{target.name} is out"
    return f"{target.name} is on his own side" if target.side == fighter.side else None


def aimed_at(world: World, order: Order) -> Fighter:
    assert order.target is not None
    return world.fighters[order.target]


def head_for(
    fighter: Fighter, goal: Destination, cause: str, pace: str | None = None, *, straight: bool = False
) -> None:
    """Set him on his way, keeping the path that he has if the goal is the same."""
    current = fighter.get(Heading)
    if current and current.goal == goal:
        current.pace, current.straight = pace, straight
    else:
        fighter.add(Heading(goal, cause, pace, straight))
