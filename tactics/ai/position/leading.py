"""The tactician leads a foe who follows him to where the ground will tell against that foe.

He looks three steps ahead: his own move, the foe's following, and the footwork around the foe that he will then have
time for.
"""

import math
from collections.abc import Iterator

from tactics.ai.depth import Depth
from tactics.ai.duelling.duel import A_JOG_FT, A_POINT, Duel
from tactics.ai.position.footwork import around
from tactics.ai.position.places import Places, is_open_ground
from tactics.ai.race import Choice, best, harm
from tactics.engine.ruleset import Strides
from tactics.engine.spatial.queries import held_fast, target_of
from tactics.engine.spatial.routes import open_steps
from tactics.engine.spatial.space import strike_distance_ft, touching_ft
from tactics.engine.state.components import Engaged, Reach
from tactics.engine.state.order import order_to
from tactics.grid.geometry import Point, distance_ft, toward

_STRIDE_FT = 5
_HELD_BACK_S = 3
"""How long it takes to draw a foe on for a second, and then to get round him."""
_WORTH_A_LEAD = 0.012
_ROOM_TO_SPIRAL_FT = 2
"""With less reach than this he cannot get round a foe by closing, and is left with his own back to the wall."""


def best_lead(duel: Duel, depth: Depth) -> Choice | None:
    """A move or a wait, if the foe would follow it to ground that is worth the penalties of getting there."""
    world, fighter, foe = duel.world, duel.fighter, duel.foe
    seconds = min(duel.wait_s, duel.foes_wait_s + 1) - depth.footwork_s // 2 - 1
    holds_back = seconds < 1 and _has_time_in_hand(duel)
    seconds = 1 if holds_back else seconds
    follows = target_of(foe) is fighter and world.rules.can_act(foe) and not held_fast(foe)
    if seconds < 1 or not follows or held_fast(fighter) or duel.other_attackers:
        return None
    if is_open_ground(world, foe) or _is_not_worth_a_lead(duel):
        return None
    prospect, strides = Prospects(duel, depth), duel.hints.strides(fighter)
    (x, y), usual, choices = fighter.at, prospect.if_he_closes(), []
    usual += duel.cost_of_striking_in(_HELD_BACK_S) if holds_back else 0
    a_point = A_POINT * harm(duel.now.mine)
    why = f"he leads {foe.name} to ground that will tell against him"
    if (there := _followed(duel, fighter.at, foe.at)) != foe.at:
        choices.append(Choice(prospect.of(there) - usual - _WORTH_A_LEAD / 2, order_to("wait"), why))
    for dx, dy in around(_STRIDE_FT * min(seconds, depth.leading_s), depth.bearings // 2):
        way = list(open_steps(world, fighter, (x + dx, y + dy)))
        for at, foe_at, penalty in _along(duel, way, strides):
            gain = prospect.of(foe_at) - usual - penalty * a_point - _WORTH_A_LEAD
            choices.append(Choice(gain, order_to("move", to=at), why))
    return best(choices)


def _has_time_in_hand(duel: Duel) -> bool:
    """Whether the fighter could put off his blow, lead his foe, and still strike well before that foe does."""
    is_overdue = duel.world.rules.seconds_until_due(duel.world, duel.fighter) < 0
    return duel.foes_wait_s > _HELD_BACK_S + 1 and not (is_overdue or duel.is_crowded)


def _is_not_worth_a_lead(duel: Duel) -> bool:
    """Whether the map has only walls to offer, and one is at hand or his weapon is too short to make use of one."""
    terrain, fighter, (x, y) = duel.world.terrain, duel.fighter, duel.foe.at
    if terrain.plan.has_drops or terrain.plan.has_hazards:
        return False
    is_clear = all(terrain.fits((x + dx, y + dy), duel.foe.body.body_ft) for dx, dy in around(_STRIDE_FT, 4))
    return fighter[Reach].reach_ft < _ROOM_TO_SPIRAL_FT or (fighter.has(Engaged) and not is_clear)


def _along(duel: Duel, way: list[Point], strides: Strides) -> Iterator[tuple[Point, Point, int]]:
    """After each second on this way: where he is, where the foe would follow to, and the points of penalty so far."""
    start = here = duel.fighter.at
    foe_at = foe_was_at = duel.foe.at
    worst = others = 0
    for at in way:
        is_free = here == start and not duel.fighter.has(Engaged)
        foe_at = _followed(duel, at, foe_at, most_ft=1.2 if is_free else 2.4)
        if distance_ft(here, at) in (_STRIDE_FT, _STRIDE_FT + 1, A_JOG_FT - 1, A_JOG_FT) or at == way[-1]:
            if not is_free:
                _, points = strides(toward(foe_was_at, here), toward(foe_was_at, at), 0) or (None, 0)
                worst, others = max(worst, points * (points > 1)), others + (points == 1)  # withdrawals do not add up
            yield at, _followed(duel, at, foe_at), worst + others
            if not is_free or distance_ft(start, at) >= A_JOG_FT - 1:
                here, foe_was_at = at, foe_at


def _followed(duel: Duel, at: Point, foe_at: Point, most_ft: float = math.inf) -> Point:
    """Where a foe gets to who closes straight on this point until he has it in reach, or has gone `most_ft`."""
    foe = duel.foe
    apart_ft, feet = strike_distance_ft(foe.body, duel.fighter.body, foe[Reach].reach_ft), distance_ft(at, foe_at)
    if feet <= apart_ft:
        return foe_at
    (dx, dy), share = toward(foe_at, at), min(most_ft, feet - apart_ft) / feet
    return foe_at[0] + round(dx * share), foe_at[1] + round(dy * share)


class Prospects:
    """What each point is worth as the foe's place, given that the fighter can then pick his side of it."""

    def __init__(self, duel: Duel, depth: Depth) -> None:
        self.duel, self.places = duel, Places(duel, depth, both_count=True)
        self._sides = list(around(touching_ft(duel.fighter.body, duel.foe.body), 4))
        self._worths: dict[Point, float] = {}

    def of(self, foe_at: Point) -> float:
        if foe_at not in self._worths:
            terrain, (x, y) = self.duel.world.terrain, foe_at
            sides = (
                [(x + dx, y + dy) for dx, dy in self._sides] if terrain.fits(foe_at, self.duel.foe.body.body_ft) else []
            )
            sides = [
                at for at in sides if terrain.fits(at, self.duel.fighter.body.body_ft) and terrain.clear(at, foe_at)
            ]
            self._worths[foe_at] = max((self.places.worth(at, foe_at) for at in sides), default=-1)
        return self._worths[foe_at]

    def if_he_closes(self) -> float:
        """The worth of the foe's place if the two simply come together."""
        fighter, foe = self.duel.fighter, self.duel.foe
        (x, y), (far_x, far_y) = foe.at, _followed(self.duel, fighter.at, foe.at)
        return self.of((x + round((far_x - x) / 2), y + round((far_y - y) / 2)))
