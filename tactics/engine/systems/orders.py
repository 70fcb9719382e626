"""Orders are taken, and those that stand are carried on."""

import esper

from tactics.engine import changes
from tactics.engine.orders import legality
from tactics.engine.orders.base import action_for
from tactics.engine.spatial.routes import Heading
from tactics.engine.state.components import Alerted, Doing, Given, Out, PressOffer
from tactics.engine.state.events import Caption, Reasoned
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.inputs import Ordered
from tactics.engine.state.order import Order
from tactics.engine.state.sight import Waiting
from tactics.engine.state.world import World


class OrderSystem(esper.Processor):
    def process(self, world: World) -> None:
        judged_at = world.changes_other_than_moves
        for fighter, doing in world.having(Doing):
            if doing.settled_at != judged_at:
                self._drop_if_impossible(world, fighter, doing)
        # Everyone decides before anyone acts, so that nobody gains from his place in the file.
        decided = {fighter: orders for fighter in world.crowd.standing if (orders := self._decide(world, fighter))}
        for fighter in self._in_turn(world, decided) if decided else ():
            for order in decided[fighter]:
                self._take(world, fighter, order)
            self._carry_on(world, fighter, judged_at)
        for fighter, doing in world.having(Doing):
            if doing.settled_at != world.changes_other_than_moves and fighter not in decided:
                self._carry_on(world, fighter, judged_at)

    def _in_turn(self, world: World, decided: dict[Fighter, list[Order]]) -> list[Fighter]:
        """The order in which fighters take their new orders: by lot, but a press before the move that it stops."""
        fighters, actions = world.by_lot(list(decided)), world.rules.actions
        if world.having(PressOffer):
            fighters.sort(key=lambda fighter: not any(actions[order.do].goes_first for order in decided[fighter]))
        return fighters

    def _drop_if_impossible(self, world: World, fighter: Fighter, doing: Doing) -> None:
        order = doing.order
        if order.repeat and order.target and world.fighters[order.target].has(Out):
            changes.finish(world, fighter)
        elif world.rules.has_turn(fighter) and (why := legality.refusal(world, fighter, order)):
            changes.finish(world, fighter, why)

    def _decide(self, world: World, fighter: Fighter) -> list[Order]:
        rules, input_log, doing = world.rules, world.input_log, fighter.get(Doing)
        has_turn, offer = rules.has_turn(fighter), fighter.get(PressOffer)
        controller = world.controllers[fighter.name]
        if calls := controller.next_call(fighter):
            world.wake_for(calls)
        if has_turn and (forced := rules.compelled(world, fighter)):
            fighter.pop(Alerted, None)
            return [] if doing and doing.order == forced else [forced]
        orders = input_log.play_orders(world.second, fighter.name, world.beat)
        is_ordered = bool(orders) and not all(rules.actions[each.do].is_stance for each in orders)
        if world.has_secrets and fighter.has(Waiting):
            if is_ordered:
                world.leave(fighter, Waiting)
        elif world.second > input_log.settled and not is_ordered:
            if (has_turn and (not doing or fighter.has(Alerted))) or world.second in calls:
                for order in controller.orders(world, fighter):
                    input_log.record(Ordered(world.second, fighter.name, order, world.beat))
                    orders.append(order)
            elif offer and offer.is_new and not has_turn and rules.can_act(fighter):
                # Between his turns he may declare a press, and nothing else, so that the victim cannot walk off first.
                for order in controller.orders(world, fighter):
                    if order.do == "press":
                        input_log.record(Ordered(world.second, fighter.name, order, world.beat))
                        orders.append(order)
        if offer:
            offer.is_new = False
        if has_turn:
            fighter.pop(Alerted, None)
        for order in orders:
            if rules.actions[order.do].is_stance:
                fighter[Given].stances += 1
            else:
                fighter[Given].orders += 1
        return orders

    def _take(self, world: World, fighter: Fighter, order: Order) -> None:
        action = action_for(world, order.do)
        if why := legality.refusal(world, fighter, order):
            changes.conclude(world, fighter, order, why)
            return
        if order.why:
            world.emit(Reasoned(world.second, fighter.name, order.do, order.why))
        if order.say:
            world.emit(Caption(world.second, fighter.name, order.say, after=False))
        if action.is_stance:
            changes.conclude(world, fighter, order)
        else:
            changes.finish(world, fighter)
            fighter.add(Doing(order))
            world.wake_at(world.second + 1)
        action.begin(world, fighter, order)

    def _carry_on(self, world: World, fighter: Fighter, judged_at: int) -> None:
        doing = fighter.get(Doing)
        if doing and world.rules.has_turn(fighter):
            action = action_for(world, doing.order.do)
            action.carry_on(world, fighter, doing)
            doing.settled_at = judged_at if action.is_settled(world, fighter, doing.order) else None
        else:
            fighter.drop(Heading)
