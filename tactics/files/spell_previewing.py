"""The odds of a spell that is cast from a scenario's starting positions."""

from tactics.common.errors import InputError
from tactics.common.names import match
from tactics.common.schema import Table
from tactics.engine.magic.cast import cast_action
from tactics.engine.magic.forecast import SpellForecast
from tactics.engine.orders import legality
from tactics.engine.spatial.what_if import WhatIf
from tactics.engine.state.order import Order
from tactics.files.scenario import Scenario


def opening_spell_forecast(scenario: Scenario, caster: str, keys: Table) -> tuple[str, Order, SpellForecast]:
    """The caster's name as the scenario spells it, the `cast` order that `keys` make, and its odds."""
    vocabulary = scenario.roster.vocabulary
    caster, order = match(caster, vocabulary["fighter"], "fighter"), Order.read({"do": "cast", **keys}, vocabulary)
    with scenario.fight(seed=0) as fight, fight.world() as world, WhatIf(world) as what_if:
        for each in world.fighters.values():
            what_if.drop(each, scenario.rules.core.surprise)
        action, fighter = cast_action(world), world.fighters[caster]
        if why := legality.refusal(world, fighter, order):
            why = why.replace("a `target`", "a TARGET").replace("an `at`", "--at X,Y")
            raise InputError(f"{caster} cannot cast {order.spell}: {why}")
        return caster, order, action.forecast(world, fighter, order)
