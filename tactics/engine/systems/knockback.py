"""Moves the fighters who have been shoved or knocked back, and deals with what they meet on the way."""

import esper

from tactics.dice import Sum
from tactics.engine import changes
from tactics.engine.orders.breaking import damage_thing
from tactics.engine.spatial.pushes import course_of, steps_up
from tactics.engine.spatial.queries import body_at
from tactics.engine.state.components import GoneOver, HitWall, KnockedBack, Out, Shove, Shoved
from tactics.engine.state.events import Collision, Fall, Knockback
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.world import World
from tactics.engine.systems.ground import Catch, GroundRules
from tactics.grid.course import Course, Flight, Stop
from tactics.grid.geometry import Point

_SHOVES_OVER_AN_EDGE = ("bull_rush", "collision")


class KnockbackSystem(esper.Processor):
    def __init__(self, rules: GroundRules) -> None:
        self._rules = rules

    def process(self, world: World) -> None:
        if not world.having(Shoved) and not world.having(KnockedBack):
            return
        for fighter, shoved in world.by_lot(world.having(Shoved)):
            fighter.drop(Shoved)
            for shove in shoved.shoves:
                self._shove(world, fighter, shove)
        for fighter, _ in sorted(world.by_lot(world.having(KnockedBack)), key=_first_to_fly):
            if blow := fighter.drop(KnockedBack):  # one who has just gone over an edge has lost his
                self._throw(world, fighter, blow)

    def _shove(self, world: World, fighter: Fighter, shove: Shove) -> None:
        if fighter.has(GoneOver):
            return
        course = course_of(world, fighter, shove.toward, shove.feet)
        flight = course.behind.flight(0, shove.feet)
        world.move(fighter, course.path[: flight.feet + 1], shove.cause)
        _break_holds(world, fighter, flight.feet)
        if shove.follower:
            step_up(world, shove.follower, fighter, shove.cause)
        if shove.cause in _SHOVES_OVER_AN_EDGE:
            self._teeter(world, fighter, course, flight)

    def _throw(self, world: World, fighter: Fighter, blow: KnockedBack) -> None:
        course = course_of(world, fighter, blow.toward, blow.feet)
        flight, flown = course.behind.flight(blow.force, blow.feet), 0
        for leg, stop in enumerate((*flight.through, flight.stop)):
            is_last = leg == len(flight.through)
            path = course.path[flown : (stop.feet if stop else flight.feet) + 1]
            things = course.things[leg] if stop else ()
            into = things[0].kind.name if things else ""
            _fly(world, fighter, blow, path, stop, flown, into, is_last=is_last, flies_on=leg > 0)
            flown += len(path) - 1
            for thing in things:
                damage_thing(world, fighter, thing, Sum.of((), {"force": blow.force}), "body")
            if not is_last and course.behind.walls_slam and not fighter.has(Out):
                self._rules.slam(world, fighter, HitWall(blow.by, blow.force, flown, into, gave_way=True))
        _break_holds(world, fighter, flight.feet)
        if blow.prone:
            changes.fall(world, fighter)
        if flight.slams and not fighter.has(Out):
            fighter.add(HitWall(blow.by, blow.force, flight.feet, into, by_a_spell=blow.blast_ft is not None))
        self._teeter(world, fighter, course, flight)
        if flight.stop and flight.stop.by == "body" and world.switches.get("collisions"):
            self._collide(world, fighter, course, flight)

    def _teeter(self, world: World, fighter: Fighter, course: Course, flight: Flight) -> None:
        """If a drop has stopped him, he catches himself and lies prone, or goes over."""
        if (drop := flight.drop) is None:
            return
        caught, rolls = Catch(False) if fighter.has(Out) else self._rules.catch(world, fighter, flight.feet_left)
        world.emit(
            Fall(world.second, fighter.name, flight.feet_left, caught, drop.drop_ft, drop.name, course.direction, rolls)
        )
        if caught:
            changes.fall(world, fighter)
        else:
            changes.go_over(fighter)
            self._rules.go_over(world, fighter, drop.drop_ft)

    def _collide(self, world: World, flier: Fighter, course: Course, flight: Flight) -> None:
        struck = body_at(world, flier, course.blocked_at[len(flight.through)])
        if struck and self._rules.can_be_bowled_over(struck):
            caught, rolls = self._rules.catch(world, struck, flight.feet_left)
            world.emit(Collision(world.second, struck.name, flier.name, flight.feet_left, caught, rolls))
            if not caught:
                self._shove(world, struck, Shove(course.direction, flight.feet_left, "collision"))


def _first_to_fly(thrown: tuple[Fighter, KnockedBack]) -> tuple[int, int]:
    _, blow = thrown
    return -(blow.blast_ft or 0), -blow.force


def _fly(
    world: World,
    fighter: Fighter,
    blow: KnockedBack,
    path: tuple[Point, ...],
    stop: Stop | None,
    flown: int,
    into: str,
    *,
    is_last: bool,
    flies_on: bool,
) -> None:
    """Move him along one leg of a knock-back. There is a new leg after each thing that he breaks through."""
    world.place(fighter, path[-1])
    world.emit(
        Knockback(
            world.second,
            fighter.name,
            by=blow.by.name,
            force=blow.force,
            feet=len(path) - 1,
            to=path[-1],
            stopped_by=stop.by if stop else None,
            prone=blow.prone and is_last,
            full_feet=blow.feet - flown,
            toward=blow.toward,
            path=path,
            flies_on=flies_on,
            into=into,
        )
    )


def _break_holds(world: World, fighter: Fighter, feet: int) -> None:
    changes.let_go(world, fighter)
    if feet > 1:
        changes.set_free(world, fighter)


def step_up(world: World, fighter: Fighter, foe: Fighter, cause: str) -> None:
    path = steps_up(world, fighter, foe)
    if len(path) > 1:
        changes.stop_pressing(world, fighter)
        world.move(fighter, path, cause)
