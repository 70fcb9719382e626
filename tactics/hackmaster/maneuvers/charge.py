"""The run-up to a charge."""

from dataclasses import dataclass
from itertools import pairwise

from tactics.engine import changes
from tactics.engine.orders.base import head_for
from tactics.engine.spatial.queries import held_fast
from tactics.engine.spatial.routes import HELD_OFF, Heading, WithinReach, straight_route
from tactics.engine.spatial.space import gap_ft, touching_ft
from tactics.engine.state.components import Doing
from tactics.engine.state.events import OrderRefused
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.world import World
from tactics.grid.geometry import Point, distance_ft, step_ft
from tactics.hackmaster.combat.count import is_due
from tactics.hackmaster.combat.pace import feet_a_second, slowest, top_pace
from tactics.hackmaster.components import Charging, Count


@dataclass(slots=True)
class RunUp:
    """A charge's destination: the first point where he has run `feet` and has the foe in reach, or else touches him."""

    reach: WithinReach
    start: Point
    feet: int

    def area(self, fighter: Fighter) -> tuple[Point, float]:
        return self.reach.area(fighter)

    def cost_to_end_at(self, world: World, fighter: Fighter, at: Point) -> float | None:
        foe = self.reach.foe
        touching = distance_ft(at, foe.at) <= touching_ft(fighter.body, foe.body)
        return self.reach.cost_to_end_at(world, fighter, at) if touching or self.is_run(at) else None

    def is_run(self, at: Point) -> bool:
        return distance_ft(self.start, at) >= self.feet


def refusal(world: World, fighter: Fighter, reach: WithinReach, feet: int) -> str | None:
    if slowest(top_pace(fighter), "run") != "run":
        return "he cannot run"
    if why := held_fast(fighter):
        return why
    if fighter.has(Charging):
        return None
    if gap_ft(fighter, reach.foe) < feet:
        return f"a charge needs {feet} ft of floor, and {reach.foe.name} is {max(0, gap_ft(fighter, reach.foe))} ft off"
    return (
        None if straight_route(world, fighter, RunUp(reach, fighter.at, feet)) else "the way is not straight and clear"
    )


def run_up(world: World, fighter: Fighter, reach: WithinReach, feet: int) -> None:
    """Run this second's part of a charge. He sets off only when his count will be due by the time he arrives."""
    charging = fighter.get(Charging)
    if charging is None:
        lane = straight_route(world, fighter, RunUp(reach, fighter.at, feet)) or []
        sets_off = fighter[Count].due - _seconds_for(fighter, lane) + 1
        if sets_off > world.second:
            world.wake_at(sets_off)
            return
        charging = world.enter(fighter, Charging(fighter.at, fighter.position.moves))
    head_for(fighter, RunUp(reach, charging.start, feet), "charge", "run", straight=True)


def after_running(world: World, fighter: Fighter) -> None:
    charging, heading = fighter.get(Charging), fighter.get(Heading)
    if charging is None or heading is None or not isinstance(heading.goal, RunUp):
        return
    charging.moves = fighter.position.moves
    if heading.goal.cost_to_end_at(world, fighter, fighter.at) == 0:
        if not heading.goal.is_run(fighter.at) or not is_due(world, fighter):
            fall_short(world, fighter, "they met too soon")
    elif heading.stuck_at not in (None, HELD_OFF):
        changes.finish(world, fighter, "something got in the way of the charge")


def has_arrived(world: World, fighter: Fighter) -> bool:
    heading = fighter.get(Heading)
    return (
        fighter.has(Charging) and heading is not None and heading.goal.cost_to_end_at(world, fighter, fighter.at) == 0
    )


def fall_short(world: World, fighter: Fighter, why: str) -> None:
    """End a spoiled charge. Ours: the order goes on as a normal attack."""
    if world.leave(fighter, Charging):
        doing = fighter[Doing]
        doing.order = doing.order.model_copy(update={"style": None})
        fighter.drop(Heading)
        world.emit(OrderRefused(world.second, fighter.name, "charge", f"{why}, so it will be a normal attack"))


def _seconds_for(fighter: Fighter, lane: list[Point]) -> int:
    left_ft = sum(step_ft(a, b) for a, b in pairwise([fighter.at, *lane])) - feet_a_second(fighter, "jog")
    seconds = 1
    while left_ft > 1e-9:
        left_ft -= feet_a_second(fighter, "run")
        seconds += 1
    return seconds
