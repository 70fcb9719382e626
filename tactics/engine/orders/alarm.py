"""The `alarm` order, as far as it is the same under every rule set: it rouses the allies who wait nearby."""

from collections.abc import Iterator

from tactics.engine import changes
from tactics.engine.orders.base import Action
from tactics.engine.spatial.sight import ALARM_CARRIES_FT, roused_by_alarm
from tactics.engine.state.components import Busy, Doing
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.order import Order, order_to
from tactics.engine.state.sight import Alarm, Waiting
from tactics.engine.state.world import World


class RouseAllies(Action):
    def choices(self, world: World, fighter: Fighter, do: str) -> Iterator[Order]:
        if world.having(Waiting):
            yield order_to(do)

    def refusal(self, world: World, fighter: Fighter, order: Order) -> str | None:
        return None if roused_by_alarm(world, fighter) else f"no ally waits within {ALARM_CARRIES_FT} ft"

    def carry_on(self, world: World, fighter: Fighter, doing: Doing) -> None:
        fighter.add(Busy(world.second))
        world.emit(Alarm(world.second, fighter.name))
        for ally in roused_by_alarm(world, fighter):
            world.leave(ally, Waiting)
        changes.finish(world, fighter)
