"""The knock-back overlay: where the next blow would throw its target for each step of force, and what he would meet."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from tactics.engine.display.reports import PushMark
from tactics.engine.display.view import FighterView
from tactics.grid.course import Course, Flight
from tactics.ui.board.stage import Blow, Stage
from tactics.ui.kit import sketch, theme
from tactics.ui.kit.sketch import Shape

EDGE, HAZARD, BREAKS, COLLISION = theme.BLOOD, (255, 146, 58), (205, 160, 255), (130, 205, 245)
"""The colors for what a thrown man meets, here and on the lab's slider. A slam is gold."""
_LONGEST_NAME = 16


class Forecast(NamedTuple):
    target: FighterView
    course: Course
    flights: list[tuple[int, Flight]]
    """Each force at which the flight changes, with that flight."""


def forecasts(stage: Stage) -> list[Forecast]:
    """The next blow's forecast, and that of the next blow at the chosen fighter if it would throw him into something.

    While the player points at a move, there is only the blow that he would then take.
    """
    if stage.is_throwing:
        return []
    threat, blow = stage.next_threat, stage.next_blow
    if threat and (stage.planned_move or (blow and blow.striker.name == threat.striker.name)):
        return list(filter(None, [_forecast(stage, threat, is_brief=True)]))
    first, second = _forecast(stage, blow, is_brief=stage.is_terse), _forecast(stage, threat, is_brief=True)
    return list(filter(None, [first, second if second and _meets_something(second.flights[-1][1]) else None]))


def _forecast(stage: Stage, blow: Blow | None, *, is_brief: bool) -> Forecast | None:
    """A brief forecast has one flight: the first, within two steps of force, that meets something, or the shortest."""
    if blow is None or blow.course is None or any(stage.poses[each.name].moving for each in blow[:2]):
        return None
    marks = stage.rules.display.push_marks(blow.target)
    flights = _flights(blow.course, marks[:2] if is_brief else marks)
    if is_brief:
        meetings = [each for each in flights if _meets_something(each[1])]
        flights = meetings[:1] or flights[:1]
    return Forecast(blow.target, blow.course, flights) if flights else None


def _meets_something(flight: Flight) -> bool:
    return bool(flight.stop or flight.hazard or flight.through)


def _flights(course: Course, marks: Sequence[PushMark]) -> list[tuple[int, Flight]]:
    """The flights at each step of force, and at each force between the steps that first breaks something."""
    if not marks:
        return []
    breaking = {stop.breaks_at for stop in course.behind.stops if stop.breaks_at}
    forces = {mark.force for mark in marks} | {each for each in breaking if marks[0].force < each < marks[-1].force}
    found: dict[object, tuple[int, Flight]] = {}
    for force in sorted(forces):
        flight = course.behind.flight(force, max(mark.feet for mark in marks if mark.force <= force))
        found.setdefault((flight.feet, flight.stop, flight.through), (force, flight))
    return list(found.values())


def draw(stage: Stage) -> None:
    for seen in forecasts(stage):
        draw_flights(stage, seen)


def draw_flights(stage: Stage, seen: Forecast) -> None:
    target, course, flights = seen
    half, start = target.body.body_ft / 2, course.path[0]
    if start != target.at:
        _draw_retreat(stage, target, course)
    for _, flight in flights:
        shapes: list[Shape] = []
        end = course.path[flight.feet]
        angle, length = sketch.bearing(start, end), math.dist(start, end)
        if length >= half:
            ghost: list[Shape] = [((*stage.livery(target).color, 95), sketch.oval((0, 0), half * 0.56, half))]
            shapes += sketch.placed(ghost, end, angle)
        if length > 2 * half:
            tip = length - half * 0.7
            arrow = [(half, -0.07), (tip - 0.7, -0.07), (tip - 0.7, -0.36), (tip, 0)]
            shapes += sketch.placed([((*theme.GOLD, 210), arrow + [(x, -y) for x, y in arrow[::-1]])], start, angle)
        stage.paint(shapes)
        start = end
    for _, flight in flights:
        _draw_ending(stage, course, flight, half)


def _draw_ending(stage: Stage, course: Course, flight: Flight, half_ft: float) -> None:
    """Mark what he breaks, the hazard that he lands on, and what stops him."""
    angle, end = sketch.bearing((0, 0), course.direction), course.path[flight.feet]
    for thing in (thing for things in course.things[: len(flight.through)] for thing in things):
        stage.paint([((*BREAKS, 80), sketch.box(x, y, 1, 1)) for x, y in thing.cells])
    if flight.hazard:
        ring = stage.camera.all_to_pixels(sketch.oval(end, half_ft * 1.2))
        sketch.stroke(stage.surface, theme.WHITE, [*ring, ring[0]], 2)
    contact = sketch.step(end, angle, half_ft + 0.2)
    if flight.drop:
        for feet in (0.2, 0.9):
            chevron = [(0, -0.7), (0.5, 0), (0, 0.7), (0.3, 0.7), (0.8, 0), (0.3, -0.7)]
            stage.paint(sketch.placed([((*EDGE, 230), chevron)], sketch.step(contact, angle, feet), angle))
    elif flight.slams or _collides(stage, flight):
        stage.paint([((*(theme.GOLD if flight.slams else COLLISION), 220), sketch.star(contact, 0.8, 0.36, 7))])


def _collides(stage: Stage, flight: Flight) -> bool:
    return bool(flight.stop and flight.stop.by == "body" and stage.view.switches.get("collisions"))


def _draw_retreat(stage: Stage, target: FighterView, course: Course) -> None:
    """Dots for the ground that he gives, and a ring where that leaves him."""
    color, start, half = theme.shade(stage.livery(target).color, 0.4), course.path[0], target.body.body_ft / 2
    feet = round(math.dist(target.at, start))
    for foot in range(math.ceil(half) + 1, feet - math.ceil(half) + 1):
        stage.paint([(color, sketch.oval(sketch.between(target.at, start, foot / feet), 0.13, corners=10))])
    ring = stage.camera.all_to_pixels(sketch.oval(start, half * 0.7))
    sketch.stroke(stage.surface, color, [*ring, ring[0]], 2)


def label(stage: Stage) -> None:
    for seen in forecasts(stage):
        radius, path = stage.radius(seen.target), stage.camera.all_to_pixels(seen.course.path)
        for words, color, feet in notes(stage, seen):
            stage.labels.pill(words, color, path[feet], above=True, radius=radius, size=12 if " · " in words else 11)
        if seen.course.path[0] != seen.target.at and not (stage.is_crowded or stage.planned_move):
            stage.labels.pill(
                "gives ground", stage.livery(seen.target).color, path[0], above=False, radius=radius * 0.7, size=11
            )


def notes(stage: Stage, seen: Forecast) -> list[tuple[str, theme.Color, int]]:
    """The overlay's labels, the farthest first: their words, their color, and the foot of the course that they mark."""
    course, force_name = seen.course, stage.rules.lab.force_name
    found: list[tuple[str, theme.Color, int]] = []
    broken = 0
    for force, flight in seen.flights:
        blow, leg = f"{force_name} {force}", len(flight.through)
        newly_broken, broken = range(broken, leg), leg
        found += [(f"{blow} breaks {_short(course.name_of(n))}", BREAKS, flight.through[n].feet) for n in newly_broken]
        if flight.hazard:
            lands = f"{blow} · onto the {_short(flight.hazard.name)}, for {flight.hazard.damage}"
            found.append((lands, HAZARD, flight.feet))
        if flight.stop:
            found.append((*_stopped(stage, seen, force, flight), flight.feet))
        elif not flight.hazard and not newly_broken:
            found.append((f"{blow} throws him {flight.feet} ft" if stage.is_terse else blow, theme.GOLD, flight.feet))
    if (stop := seen.flights[-1][1].stop) and stop.breaks_at:
        found.insert(0, (f"{force_name} {stop.breaks_at} would break it", BREAKS, stop.feet))
    return found[::-1]


def _stopped(stage: Stage, seen: Forecast, force: int, flight: Flight) -> tuple[str, theme.Color]:
    blow, what = f"{stage.rules.lab.force_name} {force}", _short(seen.course.name_of(len(flight.through)))
    where = f"{flight.feet} ft to {what}" if flight.feet else f"at {what}"
    if flight.slams:
        return (
            f"{where} · {blow} slams for {stage.rules.display.slam_note(seen.target, force, flight.feet)}",
            theme.GOLD,
        )
    if flight.drop:
        return f"{where} · {blow} risks a fall", EDGE
    if _collides(stage, flight):
        return f"{where} · {blow} crashes into him", COLLISION
    return f"{blow} · {what} stops him" + (f" at {flight.feet} ft" if flight.feet else ""), theme.GOLD


def _short(name: str) -> str:
    """A name from a map's legend, cut to its last word if it would not fit a label."""
    if len(name) <= _LONGEST_NAME:
        return name
    return "the " * name.startswith("the ") + name.split()[-1][: _LONGEST_NAME - len("the ")]
