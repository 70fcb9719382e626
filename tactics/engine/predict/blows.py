"""What an order is likely to come to. The window, `tactics preview` and the tactician all ask here."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter

from tactics.engine.orders.base import action_for, aimed_at
from tactics.engine.orders.preview import Preview
from tactics.engine.spatial.queries import can_get_at, held_fast
from tactics.engine.spatial.routes import Destination, Spot, WithinReach, length_ft, route, straight_route
from tactics.engine.spatial.what_if import WhatIf
from tactics.engine.state.components import Prone, Reach
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.order import Order, plain_attack
from tactics.engine.state.world import World
from tactics.grid.geometry import Point


@dataclass(slots=True)
class Forecast:
    at: Point
    """Where he would strike from."""
    blow: Preview
    in_return: Preview | None
    """The foe's normal attack on him afterwards, if the foe can get at him."""
    while_aiming: Preview | None = None
    """For a called shot, the foe's normal attack on the fighter while he is taking aim."""
    lands_at: int | None = None
    """The second that these odds are for, if they allow for what will have ended by then."""


def forecast(
    world: World, fighter: Fighter, order: Order, *, quickly: bool = False, answered: bool = True
) -> Forecast | None:
    """The odds of an order, or None if it ends in no blow. `quickly` looks only for a straight way to the foe."""
    action = action_for(world, order.do)
    if not action.strikes:
        return None
    foe = aimed_at(world, order)
    with WhatIf(world) as what_if:
        face_up(what_if, fighter, foe, action.approach(world, fighter, order), quickly)
        blow = action.preview(world, fighter, order)
        if not answered:
            return Forecast(fighter.at, blow, None)
        with WhatIf(world) as meanwhile:
            aims = action.suppose_aiming(meanwhile, fighter, order)
            while_aiming = plain_blow(world, foe, fighter, quickly=quickly) if aims else None
        action.suppose(what_if, fighter, order)
        return Forecast(fighter.at, blow, plain_blow(world, foe, fighter, quickly=quickly), while_aiming)


def forecast_on_landing(
    world: World, fighter: Fighter, order: Order, given_at: int, step: Order | None = None
) -> Forecast | None:
    """The odds of an order that is given in the second `given_at`, as they will be in the second in which it lands.

    By then a surprise, pain or another timed penalty may have ended. `step` is a move that he makes first.
    """
    action, rules = action_for(world, order.do), world.rules
    if not action.strikes:
        return None
    with WhatIf(world) as what_if:
        if step and step.to:
            seconds = suppose_move(what_if, fighter, step, route(world, fighter, Spot(step.to)) or [step.to])
            given_at += 0 if action_for(world, step.do).is_free_step else seconds
        goal = action.approach(world, fighter, order)
        must_close = goal and goal.cost_to_end_at(world, fighter, fighter.at) != 0
        path = route(world, fighter, goal) if goal and must_close else None
        closing_s = rules.seconds_to_close(fighter, length_ft(world, fighter, path)) if path else 0
        due_at = world.second + rules.seconds_until_due(world, fighter)
        takes_turns = rules.time_lost(world, fighter, 1) > 1
        lands_at = max(due_at, given_at) + closing_s if takes_turns else max(due_at, given_at + closing_s)
        lands_at += action.preview(world, fighter, order).aim_s if order.aim else 0
        is_down = fighter.has(Prone)
        what_if.wait_until(aimed_at(world, order), lands_at)
        what_if.wait_until(fighter, lands_at)
        if is_down:
            what_if.add(fighter, Prone())  # his order is to strike, and not to get up
        seen = forecast(world, fighter, order)
    assert seen is not None
    seen.lands_at = lands_at
    return seen


def suppose_move(what_if: WhatIf, fighter: Fighter, order: Order, path: Sequence[Point]) -> int:
    """Suppose a move along this path, with the penalties of each second of it. Returns the seconds that it takes."""
    action = action_for(what_if.world, order.do)
    seconds = min(len(path), action.travel_s(what_if.world, fighter, order, path))
    for second in range(1, seconds + 1):
        stage = path[math.ceil(len(path) * second / seconds) - 1]
        action.suppose(what_if, fighter, order.model_copy(update={"to": stage}) if seconds > 1 else order)
    return seconds


def forecasts(world: World, fighter: Fighter, foe: Fighter, attacks: Sequence[Order]) -> list[tuple[Order, Forecast]]:
    """Quick odds of several attacks on one foe, with no reply. Attacks from one place share the way there."""
    action, found = action_for(world, "attack"), []
    goals = [(action.approach(world, fighter, order), order) for order in attacks]
    for goal, alike in groupby(goals, itemgetter(0)):
        with WhatIf(world) as what_if:
            face_up(what_if, fighter, foe, goal, quickly=True)
            found += [(order, Forecast(fighter.at, action.preview(world, fighter, order), None)) for _, order in alike]
    return found


def plain_blow(world: World, attacker: Fighter, target: Fighter, *, quickly: bool = False) -> Preview | None:
    """A normal attack, from wherever he would have to go to make it."""
    reach_ft = attacker[Reach].reach_ft
    if not can_get_at(world, attacker, target, reach_ft):
        return None
    with WhatIf(world) as what_if:
        face_up(what_if, attacker, target, WithinReach(target, reach_ft), quickly)
        return action_for(world, "attack").preview(world, attacker, plain_attack(target.name))


def face_up(what_if: WhatIf, fighter: Fighter, foe: Fighter, goal: Destination | None, quickly: bool) -> None:
    """Suppose that he has gone to where he would strike from, and that the two face as they then would."""
    world = what_if.world
    must_close = goal and goal.cost_to_end_at(world, fighter, fighter.at) != 0 and not held_fast(fighter)
    if goal and must_close and (path := (straight_route if quickly else route)(world, fighter, goal)):
        what_if.place(fighter, path[-1])
    what_if.confront(fighter, foe)
