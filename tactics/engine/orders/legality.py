"""Which orders are legal. Players, scripts and AIs are all held to this."""

from tactics.engine.orders.base import Action, action_for
from tactics.engine.spatial.sight import cannot_aim_at
from tactics.engine.state.components import Out
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.order import Order
from tactics.engine.state.world import World

_ALWAYS_ALLOWED = ("do", "second", "say", "say_after", "why")


def fault(action: Action, order: Order) -> str | None:
    """What is wrong with an order as it is written."""
    given = order.model_dump(by_alias=True, exclude_defaults=True)
    for key in action.needs:
        if key not in given:
            return f"{order.do} needs `{key}`"
    for key in given:
        if key not in (*_ALWAYS_ALLOWED, *action.needs, *action.takes):
            return f"{order.do} takes no `{key}`"
    return action.fault(order)


def refusal(world: World, fighter: Fighter, order: Order) -> str | None:
    """Why he cannot take this order now, or None if he can."""
    action = action_for(world, order.do)
    if fighter.has(Out):
        return "he is out"
    if order.target and (world.has_secrets or world.awaited) and (why := cannot_aim_at(world, fighter, order.target)):
        return why
    if not action.is_stance and (why := world.rules.hindrance(fighter, order)):
        return why
    return action.refusal(world, fighter, order)


def options(world: World, fighter: Fighter) -> list[tuple[Order, str | None]]:
    """Every order worth listing for him but those at the unseen, each with why it is not legal, or None."""
    orders = (order for do, action in world.rules.actions.items() for order in action.choices(world, fighter, do))
    return [
        (order, refusal(world, fighter, order))
        for order in orders
        if not (order.target and cannot_aim_at(world, fighter, order.target))
    ]
