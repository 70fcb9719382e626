"""The odds of a scenario's first blow."""

from dataclasses import replace

from tactics.common.errors import InputError
from tactics.common.names import match
from tactics.common.schema import Table
from tactics.engine.orders import legality
from tactics.engine.predict.blows import Forecast, forecast
from tactics.engine.spatial.what_if import WhatIf
from tactics.engine.state.components import Armed
from tactics.engine.state.order import Order
from tactics.files.scenario import Scenario


def opening_forecast(scenario: Scenario, attacker: str, keys: Table, defend: str | None) -> tuple[str, str, Forecast]:
    """The attacker's and target's names as the scenario spells them, and the odds of the attack order `keys`."""
    rules, vocabulary = scenario.rules, scenario.roster.vocabulary
    attacker = match(attacker, vocabulary["fighter"], "fighter")
    scenario = replace(scenario, setup=scenario.setup.unrolled())
    with scenario.fight(seed=0) as fight, fight.world() as world, WhatIf(world) as what_if:
        fighter = world.fighters[attacker]
        held = fighter[Armed].in_hand
        shoots = held is not None and held.range_ft > 0 and not (keys.get("style") or keys.get("weapon"))
        order = Order.read({"do": "shoot" if shoots else "attack", **keys}, vocabulary)
        foe = world.fighters[str(order.target)]
        for each in (fighter, foe):
            what_if.drop(each, rules.core.surprise)
        if defend:
            rules.actions["defend"].suppose(what_if, foe, Order.read({"do": "defend", "with": defend}, vocabulary))
        if why := legality.fault(rules.actions[order.do], order) or legality.refusal(world, fighter, order):
            raise InputError(f"{attacker} cannot make that attack on {foe.name}: {why}")
        seen = forecast(world, fighter, order)
    assert seen is not None
    return attacker, foe.name, seen
