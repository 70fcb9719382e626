"""One fighter's decision in a fight with a goal, and the orders that every role is built from."""

import math
from collections.abc import Callable, Sequence

from tactics.ai.goals.posts import Ground
from tactics.ai.goals.roles import role_of
from tactics.engine.orders import legality
from tactics.engine.orders.base import action_for
from tactics.engine.orders.preview import Preview
from tactics.engine.predict.blows import forecasts
from tactics.engine.ruleset import Hints
from tactics.engine.spatial.routes import Destination, Spot, is_open, route
from tactics.engine.spatial.space import gap_ft
from tactics.engine.spatial.what_if import WhatIf
from tactics.engine.state.components import Armed, Engaged, Stance
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.goal import Goal
from tactics.engine.state.order import Order, plain_attack
from tactics.engine.state.world import Controller, World
from tactics.grid.geometry import Point, distance_ft

Orders = Sequence[Order] | None
"""What a role makes of this moment. None leaves the fighter to his next role, or to his usual play."""
AT_HIS_POST_FT = 1
_LONGEST_REACH_FT = 30


class Decision:
    def __init__(self, world: World, fighter: Fighter, goal: Goal, usual: Controller, hints: Hints) -> None:
        self.world, self.fighter, self.goal, self.usual, self.hints = world, fighter, goal, usual, hints
        self.role = role_of(world, goal, fighter)
        self.foes = sorted(world.enemies(fighter), key=lambda foe: gap_ft(fighter, foe))
        """Nearest first."""
        self.ground = Ground(world, fighter, self.foes)
        self.is_engaged = fighter.has(Engaged)
        self.is_due = world.rules.seconds_until_due(world, fighter) <= 0
        self.has_friends = world.crowd.sides[fighter.side] > 1

    def usual_orders(self) -> Sequence[Order]:
        return self.usual.orders(self.world, self.fighter)

    def if_legal(self, order: Order, why: str) -> Orders:
        return None if legality.refusal(self.world, self.fighter, order) else [order.model_copy(update={"why": why})]

    def open_way(self, to: Destination) -> list[Point] | None:
        """The steps to a destination, unless somebody or a barred door is in the way."""
        center, radius_ft = to.area(self.fighter)
        if radius_ft <= _LONGEST_REACH_FT and self.ground.is_shut_off(center, math.ceil(radius_ft)):
            return None  # a search for a route through a jammed door would take many times as long to say so
        path = route(self.world, self.fighter, to)
        return path if path and is_open(self.world, self.fighter, path) else None

    def run_to(self, to: Point, why: str) -> Orders:
        return self.if_legal(Order(do="move", to=to, pace="sprint"), why) if self.open_way(Spot(to)) else None

    def stand_at(self, at: Point, why: str) -> Orders:
        return waiting(why) if distance_ft(self.fighter.at, at) <= AT_HIS_POST_FT else self.run_to(at, why)

    def stance(self, wanted: str, why: str) -> list[Order]:
        """The order to defend in this way, unless he does already."""
        stance = self.fighter.get(Stance)
        is_taken = wanted == (stance.name if stance else self.world.rules.stances[0])
        return [] if is_taken else [Order.read({"do": "defend", "with": wanted, "why": why})]

    def blows(self, foe: Fighter) -> list[tuple[Order, Preview]]:
        """Each attack on this foe that he would think of, with its odds."""
        world, fighter, action = self.world, self.fighter, action_for(self.world, "attack")
        orders = [
            each
            for each in action.choices_against(world, fighter, "attack", foe)
            if legality.refusal(world, fighter, each) is None and action.is_worth_weighing(world, fighter, each)
        ]
        return [(order, seen.blow) for order, seen in forecasts(world, fighter, foe, orders)]

    def best_attack(self, foe: Fighter, worth: Callable[[Order, Preview], float] = lambda _, blow: blow.harm) -> Order:
        """The attack of most worth for the time that it takes. Until he is due, a normal one."""
        blows = self.blows(foe) if self.is_due else []
        best = max(blows, key=lambda each: round((worth(*each) - each[1].risk) / each[1].wait, 5), default=None)
        return best[0] if best else plain_attack(foe.name)

    def chance_to_drive(self, foe: Fighter, order: Order, blow: Preview) -> float:
        """The chance that an attack moves the foe back, by a knock-back or by a maneuver that pushes him."""
        before = foe.at
        with WhatIf(self.world) as what_if:
            if blow.works:
                action_for(self.world, order.do).suppose_it_works(what_if, self.fighter, order)
            return blow.works if blow.works and foe.at != before else blow.chances["knockback"]


def waiting(why: str) -> list[Order]:
    return [Order(do="wait", why=why)]


def shoots(fighter: Fighter) -> bool:
    held = fighter[Armed].in_hand
    return held is not None and held.range_ft > 0


def chance_out(blow: Preview) -> float:
    """The chance that a blow's wounds put the foe out at once."""
    return max(blow.chances["kill"], blow.chances.get("collapse", 0))
