"""What the tactician may do in place of a blow: guard, or draw off to charge."""

from collections.abc import Iterator

from tactics.ai.duelling.blows import why_blow
from tactics.ai.duelling.duel import A_JOG_FT, Duel
from tactics.ai.duelling.footing import WORTH_A_CHANGE
from tactics.ai.estimates import blow_of
from tactics.ai.race import Choice, Race, harm, rounded
from tactics.engine.orders.base import action_for, actions_that
from tactics.engine.predict.blows import forecast, forecasts
from tactics.engine.spatial.queries import can_strike, stride_in, target_of
from tactics.engine.spatial.space import gap_ft
from tactics.engine.spatial.what_if import WhatIf
from tactics.engine.state.components import Doing, Engaged, Reach
from tactics.engine.state.order import Order, order_to, plain_attack

_LATER = 0.5
"""The chance that a blow after the next is struck as foreseen."""


def guards(duel: Duel) -> Iterator[Choice]:
    """Each order that readies him for the attack that the foe is about to make: a parry, or a set weapon."""
    world, fighter, foe = duel.world, duel.fighter, duel.foe
    doing = foe.get(Doing)
    if not doing or doing.order.target != fighter.name or not action_for(world, doing.order.do).strikes:
        coming = plain_attack(fighter.name)
    else:
        coming = doing.order
    for do, action in actions_that(world, "guards"):
        if action.must_stand_still(fighter, foe):
            yield Choice(1, order_to("wait"), f"he stands ready for {foe.name}")
        if not action.is_timely(world, fighter, foe, strikes_now=_foe_strikes_now(duel)):
            continue
        for order in duel.legal(fighter, do, foe):
            (mine, his), before = (
                duel.race,
                duel.now.his if coming.style is None else blow_of(world, foe, fighter, coming),
            )
            with WhatIf(world) as what_if:
                action.suppose(what_if, fighter, order)
                after = blow_of(world, foe, fighter, coming)
            if before and after:
                race = Race(mine, his._replace(next_harm=before.harm))
                delay_s = action.delay_s(world, fighter, order)
                share = after.harm / before.harm if before.harm else 1
                later = max(0, duel.harm_within(duel.wait_s + delay_s) - harm(duel.now.his))
                spared = (1 - share) * later * _LATER
                mine = mine._replace(next_harm=mine.next_harm + after.risk - before.risk)
                saved = (before.harm - after.harm + spared) * duel.stake
                then = Race(mine.delayed(delay_s), his._replace(next_harm=before.harm - saved))
                yield Choice(race.gain(then.chance()) - WORTH_A_CHANGE, order, action.reason(order, foe))


def withdrawals(duel: Duel, orders: list[Order]) -> Iterator[Choice]:
    """Each way for a rider to draw off, by the charge that he could then make and the foe's blow meanwhile."""
    world, fighter, foe = duel.world, duel.fighter, duel.foe
    for order in orders:
        race = duel.race
        with WhatIf(world) as what_if:
            action_for(world, order.do).suppose(what_if, fighter, order)
            blows = [seen.blow for _, seen in forecasts(world, fighter, foe, duel.attacks())]
            is_caught = next(duel.legal(foe, "attack", fighter), None) is not None
        if blows and not is_caught:
            blow = max(blows, key=lambda each: rounded(each.harm - each.risk))
            mine, his = duel.struck(plain_attack(foe.name), blow)
            gain = race.gain(Race(mine.delayed(blow.wait), his.delayed(blow.wait)).chance())
            yield Choice(gain, order, f"he draws off, to come again: {blow.title}")


def run_up(duel: Duel) -> Choice | None:
    """A charge at a foe who is coming, or a dash away to make room for one, by the race that the charge starts."""
    world, fighter, foe = duel.world, duel.fighter, duel.foe
    plan = duel.hints.run_up(world, fighter, foe)
    seen = plan and forecast(world, fighter, plan[1], quickly=True, answered=False)
    if not plan or not seen:
        return None
    (order, charge), usual = plan, duel.harm_after_a_normal_blow
    exposure = duel.harm_after(charge) / usual if usual else 1
    mine, his = duel.exposed(duel.struck(charge, seen.blow), seen.blow, exposure)
    due_s = min(mine.due_s, his.due_s)  # while they are apart, both have time to get ready
    gain = duel.race.gain(Race(mine._replace(due_s=due_s), his._replace(due_s=due_s)).chance()) - WORTH_A_CHANGE
    why = why_blow(duel, charge, seen.blow) if order is charge else f"he draws off, to turn and charge {foe.name}"
    return Choice(gain, order, why)


def _foe_strikes_now(duel: Duel) -> bool:
    """Whether the foe has just come due, or is due and about to arrive. One who holds back is not waited for."""
    world, fighter, foe = duel.world, duel.fighter, duel.foe
    due_in_s = world.rules.seconds_until_due(world, foe)
    engaged = foe.get(Engaged)
    if due_in_s > 0 or not world.rules.can_act(foe) or (engaged and engaged.foe is not fighter):
        return False
    if can_strike(world, foe, fighter):
        return due_in_s == 0
    stride = stride_in(foe, world.second - 1)
    closing = stride is not None and stride.cause == "close" and target_of(foe) is fighter
    return closing and gap_ft(foe, fighter) <= foe[Reach].reach_ft + A_JOG_FT
