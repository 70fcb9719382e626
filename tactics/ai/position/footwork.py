"""The tactician's moves around a foe, in the last seconds before a blow."""

import math
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from tactics.ai.depth import Depth
from tactics.ai.duelling.duel import Duel
from tactics.ai.position.places import Outlook, Places, is_open_ground
from tactics.ai.race import Choice, harm, percent, rounded
from tactics.engine.orders import legality
from tactics.engine.orders.base import actions_that
from tactics.engine.ruleset import Strides
from tactics.engine.spatial.queries import can_strike, held_fast, still_reeling, target_of
from tactics.engine.spatial.routes import WithinReach, open_steps, straight_route
from tactics.engine.spatial.space import strike_distance_ft, touching_ft
from tactics.engine.spatial.what_if import WhatIf
from tactics.engine.state.components import Prone, Reach
from tactics.engine.state.order import Order, order_to
from tactics.grid.geometry import Point, distance_ft, squared_distance, step_ft, straight_steps, toward

_WORTH_A_MOVE = 0.003
_NEAR_HIS_BACK_FT = 10
_FOE = (0, 0)
_BEARINGS = {4: ((1, 0),), 8: ((1, 0), (1, 1)), 16: ((1, 0), (5, 2), (1, 1), (2, 5))}
_BEARINGS[32] = (*_BEARINGS[16], (5, 1), (3, 2), (2, 3), (1, 5))


class Plan(NamedTuple):
    """A way around the foe, one move a second. Its points are counted from the foe's."""

    penalty: int
    moves: tuple[tuple[Point, str | None], ...]
    """Where each move ends, and its pace."""


class Ring(NamedTuple):
    """The places around a foe from which a fighter can strike him, and how he may move between them."""

    nearest_ft: int
    farthest_ft: int
    bearings: int
    strides: Strides


def best_move(duel: Duel, depth: Depth) -> Choice | None:
    """The first move toward the best place around the foe, if that is better than where he stands."""
    world, fighter, foe = duel.world, duel.fighter, duel.foe
    seconds, farthest_ft = _seconds_to_move(duel, depth), _farthest_ft(duel)
    if not seconds or held_fast(fighter) or still_reeling(fighter) or farthest_ft is None or is_open_ground(world, foe):
        return None
    bearings = depth.bearings // 2 if duel.other_attackers else depth.bearings
    ring = Ring(touching_ft(fighter.body, foe.body), farthest_ft, bearings, duel.hints.strides(fighter))
    places, (x, y), body_ft = Places(duel, depth), foe.at, fighter.body.body_ft
    way = None if can_strike(world, fighter, foe) else straight_route(world, fighter, _reach(duel))
    start = way[-1] if way else fighter.at
    here, hopes = places.worth(start), []
    for (dx, dy), plan in _plans(ring, toward(foe.at, fighter.at), seconds).items():
        at = x + dx, y + dy
        if world.terrain.fits(at, body_ft) and world.terrain.clear(at, foe.at):
            gain = places.worth(at, points=plan.penalty) - here - _WORTH_A_MOVE * len(plan.moves)
            if gain > 0 and not duel.takes_turns and len(plan.moves) > duel.wait_s:
                gain -= duel.cost_of_striking_in(len(plan.moves))
            if gain > 0:
                hopes.append((rounded(gain), at, plan))
    for gain, at, plan in sorted(hopes, key=lambda each: -each[0]):
        if order := _first_move(duel, plan):
            return Choice(gain, order, _why(duel, places.outlook(start), places.outlook(at)))
    return None


def _reach(duel: Duel) -> WithinReach:
    return WithinReach(duel.foe, duel.fighter[Reach].reach_ft)


def _seconds_to_move(duel: Duel, depth: Depth) -> int:
    """How many moves he has time for. He puts off his own blow only while no other would fall on him first."""
    if duel.takes_turns:
        return int(not duel.wait_s)
    others = (duel.world.rules.seconds_until_due(duel.world, each) + 1 for each in duel.other_attackers)
    if min(duel.wait_s, duel.foes_wait_s + 1, *others) > depth.footwork_s:
        return 0
    if not duel.wait_s:
        late_s = -duel.world.rules.seconds_until_due(duel.world, duel.fighter)
        seconds = min(depth.footwork_s, duel.foes_wait_s - 1)
        if duel.is_crowded:
            return max(0, seconds) if late_s < depth.footwork_s else 0
        return max(0, min(seconds, depth.footwork_s + 1 - late_s))  # he may have spent a second in leading the foe
    is_holding_back = duel.world.rules.seconds_until_due(duel.world, duel.foe) < 0
    return min(depth.footwork_s, duel.wait_s if is_holding_back else duel.foes_wait_s + 1)


def _farthest_ft(duel: Duel) -> int | None:
    """How far from the foe he may stand and strike without drawing the foe after him. None if the foe is on his way."""
    world, fighter, foe = duel.world, duel.fighter, duel.foe
    own_ft = strike_distance_ft(fighter.body, foe.body, fighter[Reach].reach_ft)
    target = target_of(foe)
    if duel.takes_turns or not world.rules.can_act(foe) or held_fast(foe) or foe.has(Prone) or target is None:
        return own_ft
    if not can_strike(world, foe, target) and distance_ft(foe.at, target.at) > own_ft:
        return None
    return min(own_ft, strike_distance_ft(foe.body, fighter.body, foe[Reach].reach_ft)) if target is fighter else own_ft


def _first_move(duel: Duel, plan: Plan) -> Order | None:
    """The order that begins a plan, or None if something is in the way."""
    world, fighter, foe = duel.world, duel.fighter, duel.foe
    stages = [(foe.at[0] + dx, foe.at[1] + dy) for (dx, dy), _ in plan.moves]
    with WhatIf(world) as what_if:
        for stage in stages:
            if stage not in open_steps(world, fighter, stage):
                return None
            what_if.place(fighter, stage)
        if not can_strike(world, fighter, foe):
            return None
    order = _order(duel, stages[0], plan.moves[0][1])
    return None if legality.refusal(world, fighter, order) else order


def _order(duel: Duel, to: Point, pace: str | None) -> Order:
    free = actions_that(duel.world, "is_free_step")
    return order_to(free[0][0], to=to) if free else order_to("move", to=to, pace=pace)


def _why(duel: Duel, now: Outlook, then: Outlook) -> str:
    foe, better, safer = duel.foe.name, harm(then.mine) - harm(now.mine), harm(now.his) - harm(then.his)
    if rounded(safer) > max(0, rounded(better)):
        return f"he makes room behind him: {foe}'s odds fall to {percent(then.his, 'hit')}"
    if rounded(better) <= 0:
        return "he keeps clear of his friends and foes" if duel.is_crowded else f"he drives {foe} toward worse ground"
    behind, odds = then.foes_back.backdrop.behind, f"{percent(then.mine, 'hit')} to hit"
    if behind.hazards and behind.hazards[0][0] <= _NEAR_HIS_BACK_FT:
        return f"he turns {foe}'s back to the hazard: {odds}"
    if then.foes_back.at_the_end and then.foes_back.room_ft <= _NEAR_HIS_BACK_FT:
        return f"he turns {foe}'s back to the {'edge' if behind.stops[0].by == 'drop' else 'wall'}: {odds}"
    return f"he gains an angle on {foe}: {odds}"


@lru_cache(maxsize=4096)
def _plans(ring: Ring, start: Point, seconds: int) -> dict[Point, Plan]:
    """The cheapest plan of at most so many moves to each place in the ring, if no wall or body is in the way."""
    plans = latest = {start: Plan(0, ())}
    for _ in range(seconds):
        found: dict[Point, Plan] = {}
        for here, plan in latest.items():
            for there, pace, penalty in _moves_from(ring, here):
                known = found.get(there) or plans.get(there)
                if known is None or plan.penalty + penalty < known.penalty:
                    found[there] = Plan(plan.penalty + penalty, (*plan.moves, (there, pace)))
        plans, latest = plans | found, found
    return {end: plan for end, plan in plans.items() if plan.moves}


@lru_cache(maxsize=4096)
def _moves_from(ring: Ring, start: Point) -> list[tuple[Point, str | None, int]]:
    """Each place in the ring that one move reaches, with that move's pace and penalty."""
    moves = []
    for end in _places_in(ring):
        steps = list(pairwise((start, *straight_steps(start, end))))
        stride = ring.strides(start, end, sum(step_ft(*step) for step in steps)) if steps else None
        if stride and not any(_is_too_near(ring, *step) for step in steps):
            moves.append((end, *stride))
    return moves


def _is_too_near(ring: Ring, here: Point, step: Point) -> bool:
    return distance_ft(step, _FOE) < ring.nearest_ft and squared_distance(step, _FOE) < squared_distance(here, _FOE)


@lru_cache(maxsize=256)
def _places_in(ring: Ring) -> list[Point]:
    nearest, farthest = ring.nearest_ft, ring.farthest_ft
    radii = (nearest, min(nearest + 2, farthest), *[farthest] * (farthest > nearest + 4))
    points = (each for feet in radii for each in around(feet, ring.bearings))
    return [each for each in dict.fromkeys(points) if nearest <= distance_ft(each, _FOE) <= farthest]


def around(feet: int, bearings: int) -> Iterator[Point]:
    """The offsets of so many points, evenly spread at this distance."""
    for dx, dy in _BEARINGS[bearings]:
        length = math.sqrt(dx * dx + dy * dy)
        x, y = round(dx * feet / length), round(dy * feet / length)
        yield from ((x, y), (-y, x), (-x, -y), (y, -x))
