"""How far a fighter may go in his turn."""

import math
from collections.abc import Sequence
from functools import partial

from tactics.engine.orders.common import Move
from tactics.engine.spatial.queries import WIDEST_TOKEN_FT, still_reeling, target_of
from tactics.engine.spatial.routes import Allowance, Heading, Spot, length_ft
from tactics.engine.spatial.space import touching_ft
from tactics.engine.state.components import Engaged, Prone, Reach
from tactics.engine.state.effects import from_effects
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.order import Order
from tactics.engine.state.world import World
from tactics.grid.geometry import Point, distance_ft, squared_distance
from tactics.harnmaster.character.sheet import Sheet
from tactics.harnmaster.components import ROUND_S, Cautious, Condition, Mounted
from tactics.harnmaster.maneuvers.gaits import gait_ft

STEP_FT = 5
WARY_GAP_FT = 10
_MOVES = {"crawl": 0, "walk": 0.5, "jog": 1, "run": 2, "sprint": 2}
"""Ours: each pace's distance in one turn, as a multiple of the fighter's Move."""


class Walk(Move):
    def refusal(self, world: World, fighter: Fighter, order: Order) -> str | None:
        """A reeling man's move is refused, since waiting to make it would waste his turn."""
        return super().refusal(world, fighter, order) or still_reeling(fighter)

    def travel_s(self, world: World, fighter: Fighter, order: Order, path: Sequence[Point]) -> int:
        allowed = allowance(world, fighter, Heading(Spot(path[-1]), "move", order.pace))
        return 1 + ROUND_S * (math.ceil(length_ft(world, fighter, path) / allowed.feet - 1e-9) - 1)

    def cost(self, world: World, fighter: Fighter, order: Order, path: Sequence[Point]) -> str:
        allowed = allowance(world, fighter, Heading(Spot(path[-1]), "move", order.pace))
        feet = length_ft(world, fighter, path)
        turns = math.ceil(feet / allowed.feet - 1e-9)
        rule = "engaged: 5 ft, more if clear" if fighter.has(Engaged) else f"up to {allowed.feet:g} ft a turn"
        return f"{feet:.0f} ft · {turns} turn{'s' * (turns != 1)} · {rule}"


def engaged_within_ft(longer_reach_ft: float) -> float:
    return max(0, longer_reach_ft)


def feet_at(fighter: Fighter, pace: str) -> float:
    """How far he goes in a turn at this pace: at least a step. A rider's Move is his gait's, and is not doubled."""
    if mounted := fighter.get(Mounted):
        return max(STEP_FT, min(1, _MOVES[pace]) * gait_ft(fighter, mounted.gait))
    from_powers_ft = sum(from_effects(fighter, "walk", ROUND_S).values())
    return max(STEP_FT, _MOVES[pace] * (fighter[Sheet].move_ft(fighter[Condition].physical) + from_powers_ft))


def allowance(world: World, fighter: Fighter, heading: Heading) -> Allowance:
    allowed = _allowance(world, fighter, heading)
    if mounted := fighter.get(Mounted):
        allowed.pace = mounted.gait
    return allowed


def _allowance(world: World, fighter: Fighter, heading: Heading) -> Allowance:
    engaged, half_ft = fighter.get(Engaged), feet_at(fighter, "walk")
    if fighter.has(Prone) or heading.pace == "crawl":
        return Allowance("crawl", STEP_FT, STEP_FT)
    if heading.cause == "step":
        return Allowance("walk", STEP_FT, STEP_FT)
    if heading.cause == "close":
        # Ours: he may engage one whose longer weapon has him in reach, unless somebody else has too.
        beset = engaged is not None and engaged.foes != (target_of(fighter),)
        feet = STEP_FT if beset or fighter.has(Cautious) else half_ft
        return Allowance("walk", feet, feet)
    if heading.cause == "charge":
        return Allowance("run", feet_at(fighter, "jog"), feet_at(fighter, "jog"))
    if engaged:
        return Allowance("walk", STEP_FT + half_ft, STEP_FT + half_ft, halts=partial(_is_held, world, fighter))
    pace = heading.pace or "run"
    feet, free_ft = feet_at(fighter, pace), half_ft if _wary_of(world, fighter, fighter.at) else 0
    halts = partial(_comes_too_near, world, fighter, free_ft)
    return Allowance(pace, feet, min(feet, feet_at(fighter, "jog")), halts=halts)


def _is_held(world: World, fighter: Fighter, step: Point, spent_ft: float) -> bool:
    """Whether a man who disengages must stop: beyond his first 5 ft he goes on only while no foe engages him."""
    return spent_ft > STEP_FT + 1e-9 and any(
        _gap_ft(fighter, fighter.at, foe) <= engaged_within_ft(max(fighter[Reach].reach_ft, foe[Reach].reach_ft))
        and world.terrain.clear(fighter.at, foe.at)
        for foe in world.enemies(fighter)
    )


def _comes_too_near(world: World, fighter: Fighter, free_ft: float, step: Point, spent_ft: float) -> bool:
    """Whether a mover must halt at gap 10 from a foe. Ours: one who starts that near may go on, up to `free_ft`."""
    return spent_ft > free_ft and any(
        _gap_ft(fighter, step, foe) < WARY_GAP_FT
        and squared_distance(step, foe.at) < squared_distance(fighter.at, foe.at)
        for foe in _wary_of(world, fighter, fighter.at)
    )


def _wary_of(world: World, fighter: Fighter, at: Point) -> list[Fighter]:
    """The enemies that he can see at gap 10 or less."""
    return [
        each
        for each in world.crowd.near(at, WARY_GAP_FT + WIDEST_TOKEN_FT)
        if each.side != fighter.side and _gap_ft(fighter, at, each) <= WARY_GAP_FT and world.terrain.clear(at, each.at)
    ]


def _gap_ft(fighter: Fighter, at: Point, foe: Fighter) -> int:
    return distance_ft(at, foe.at) - touching_ft(fighter.body, foe.body)
