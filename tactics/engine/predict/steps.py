"""What a step is worth: how it changes a fighter's next blow and the blows that are coming at him."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from tactics.engine.fight import Fight
from tactics.engine.orders import legality
from tactics.engine.orders.base import action_for
from tactics.engine.orders.preview import Preview
from tactics.engine.predict.blows import face_up, plain_blow, suppose_move
from tactics.engine.predict.intents import Intent, arrives_at, due_at, intent_of, shoots
from tactics.engine.spatial.queries import can_strike
from tactics.engine.spatial.routes import Spot, WithinReach, is_open, route, straight_route
from tactics.engine.spatial.space import gap_ft
from tactics.engine.spatial.what_if import WhatIf
from tactics.engine.state.components import Reach
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.order import Order
from tactics.engine.state.world import World
from tactics.grid.course import Course
from tactics.grid.geometry import Point, distance_ft, squared_distance

_FARTHEST_FOE_FT, _MOST_THREATS = 30, 3
_EVERY_POINT_FT, _FARTHEST_STEP_FT = 5, 10
"""Every point within the first distance is weighed, and one in two from there to the second."""
_LEAST_CHANGE = 0.03
_LEAST_GAIN = 0.01
_WORTH_A_FOOT = 0.0003
"""Taken off a place's gain for each foot to it, so that of two places that are alike, the nearer is marked."""
_MOST_MARKED, _MARKS_APART_FT, _LEAST_SHARE_OF_THE_BEST = 3, 3.5, 0.4
_CHANCES = ("fall", "slam", "hazard", "hit")


class Change(NamedTuple):
    """One chance that a step changes."""

    attacker: str
    chance: str
    """Its name in `Preview.chances`."""
    before: float
    after: float
    is_his_own: bool
    """True for a chance of the blow of the fighter who steps, and False for one of a foe's."""

    @property
    def is_for_the_better(self) -> bool:
        return (self.after > self.before) == self.is_his_own


@dataclass(frozen=True, slots=True)
class StepWorth:
    at: Point
    gain: float
    """The harm that his next blow gains, less the harm that his foes' blows gain, in shares of a man's strength."""
    changes: tuple[Change, ...]
    """The chances that change enough to mention, those of the ground first, and then the largest."""
    too_late_for: tuple[str, ...]
    """The foes whose blows land before he gets there. Their chances are left as they were."""
    is_sound: bool
    """True if he gets there in time, by a free way with no hazard, and has not stepped out of his own reach."""
    courses: Mapping[str, Course]
    """For each foe who is coming for him, the line along which that foe's blow would throw him from there."""


class _Move(NamedTuple):
    order: Order
    path: list[Point]
    too_late_for: tuple[str, ...]
    is_sound: bool
    harm_put_off: float


_FindWay = Callable[[World, Fighter, Spot], list[Point] | None]


class Steps:
    """Weighs places for one fighter at one moment. `move_to` gives the order by which he would go to a point."""

    def __init__(self, fight: Fight, name: str, target: str | None, move_to: Callable[[Point], Order]) -> None:
        self._fight, self.name, self._move_to = fight, name, move_to
        with fight.world() as world:
            fighter = world.fighters[name]
            near = [foe for foe in world.enemies(fighter) if gap_ft(fighter, foe) <= _FARTHEST_FOE_FT]
            intents = (
                (foe.name, intent_of(fight, world, foe, fighter if foe.name == target else None)) for foe in near
            )
            coming = [
                (foe, each)
                for foe, each in intents
                if each and each.target == name and not (each.is_shot or each.is_held_up)
            ]
            self.threats: dict[str, Intent] = dict(sorted(coming, key=lambda each: each[1].lands_at)[:_MOST_THREATS])
            """The foes whose blows are weighed, the soonest first."""
            self._target = target if any(foe.name == target for foe in near) and not shoots(fighter) else None
            self._at, self._due_at = fighter.at, due_at(fight, world, fighter)
            goal = world.setup.goal
            self._finish = goal.by if goal and goal.side == fighter.side and goal.defeat in (None, target) else None
            self._is_in_reach = self._reaches(world, fighter)
            self._mine = self._own_blow(world, fighter)
            self._theirs = {foe: self._blow_of(world, foe, fighter) for foe in self.threats}

    def worth(self, to: Point) -> StepWorth | None:
        """What going to this point is worth. None if he cannot go there, or no foe is near."""
        *_, worth = self.weighing(to)
        return worth

    def weighing(self, to: Point) -> Iterator[StepWorth | None]:
        """Work out what going to this point is worth, in pieces. The last item is the worth; the rest are None."""
        return self._weighing(to, route)

    def survey(self) -> Iterator[StepWorth | None]:
        """Weighs each nearby point that he can walk straight to, one at a time."""
        x, y = self._at
        for dx, dy in _offsets() if self._target or self.threats else ():
            *_, worth = self._weighing((x + dx, y + dy), straight_route, only_if_sound=True)
            yield worth

    def _move(self, to: Point, find_way: _FindWay) -> _Move | None:
        with self._fight.world() as world:
            fighter = world.fighters[self.name]
            if to == self._at or not (self._target or self.threats):
                return None
            if not world.terrain.fits(to, fighter.body.body_ft) or not (path := find_way(world, fighter, Spot(to))):
                return None
            order = self._move_to(to)
            if legality.refusal(world, fighter, order):
                return None
            arrives = arrives_at(self._fight, world, fighter, order, path)
            too_late_for = tuple(foe for foe, intent in self.threats.items() if intent.lands_at < arrives)
            with WhatIf(world) as what_if:
                what_if.place(fighter, to)
                keeps_reach = not self._is_in_reach or self._reaches(world, fighter)
            is_sound = (
                keeps_reach
                and not too_late_for
                and is_open(world, fighter, path)
                and not any(
                    world.terrain.hazard_under(at, fighter.body.body_ft) for at in self._trodden(world, fighter, path)
                )
            )
            return _Move(order, path, too_late_for, is_sound, self._harm_put_off(world, fighter, order, arrives))

    def _weighing(self, to: Point, find_way: _FindWay, *, only_if_sound: bool = False) -> Iterator[StepWorth | None]:
        """The pieces of weighing a move. The world is as it was between any two."""
        move = self._move(to, find_way)
        yield None
        if move is None or (only_if_sound and not move.is_sound):
            return
        order, path, too_late_for, is_sound, harm_put_off = move
        with self._fight.world() as world, WhatIf(world) as what_if:
            fighter = world.fighters[self.name]
            is_there_by = self._fight.second + suppose_move(what_if, fighter, order, path) + 1
            mine = self._own_blow(world, fighter, is_there_by)
        theirs = {}
        for foe in (each for each in self.threats if each not in too_late_for):
            yield None
            theirs[foe] = self._blow_after(foe, move, is_there_by)
        gain = self._worth_of_own(mine) - self._worth_of_own(self._mine) - harm_put_off
        gain -= _WORTH_A_FOOT * len(path)
        gain += sum(_harm(self._theirs[foe]) - _harm(blow) for foe, blow in theirs.items())
        changes = [each for foe, blow in theirs.items() for each in _changes(foe, self._theirs[foe], blow)]
        changes += _changes(self.name, self._mine, mine, is_his_own=True)
        changes.sort(key=lambda each: (each.chance == "hit", -abs(each.after - each.before)))
        courses = {foe: blow.course for foe, blow in theirs.items() if blow and blow.course}
        yield StepWorth(to, gain, tuple(changes), too_late_for, is_sound, courses)

    def _worth_of_own(self, blow: Preview | None) -> float:
        """His blow's harm, plus its chance of the slam, fall or hazard that his side's goal asks for."""
        return _harm(blow) + (blow.chances[self._finish] if blow and self._finish else 0)

    def _trodden(self, world: World, fighter: Fighter, path: Sequence[Point]) -> Sequence[Point]:
        """The steps on which a hazard counts against a move. One who starts on a hazard must cross it to get off."""
        return path[-1:] if world.terrain.hazard_under(fighter.at, fighter.body.body_ft) else path

    def _blow_after(self, foe: str, move: _Move, is_there_by: int) -> Preview | None:
        """A foe's blow after the move. One that follows his own finds the move's penalty gone."""
        with self._fight.world() as world, WhatIf(world) as what_if:
            fighter = world.fighters[self.name]
            if not self._is_in_reach or self.threats[foe].lands_at <= max(self._due_at, is_there_by):
                suppose_move(what_if, fighter, move.order, move.path)
            else:
                what_if.place(fighter, move.path[-1])
            return self._blow_of(world, foe, fighter)

    def _harm_put_off(self, world: World, fighter: Fighter, order: Order, arrives: int) -> float:
        """The part of a blow's harm that is lost by spending time on the move."""
        if self._mine is None or action_for(world, order.do).is_free_step:
            return 0
        lost_s = world.rules.time_lost(world, fighter, arrives - self._fight.second)
        return self._mine.harm * lost_s / max(1, self._mine.wait)

    def _reaches(self, world: World, fighter: Fighter) -> bool:
        return self._target is not None and can_strike(world, fighter, world.fighters[self._target])

    def _blow_of(self, world: World, foe: str, fighter: Fighter) -> Preview | None:
        return _blow(world, world.fighters[foe], fighter, self.threats[foe].lands_at)

    def _own_blow(self, world: World, fighter: Fighter, not_before: int = 0) -> Preview | None:
        """His normal blow at his target. A target who is coming for him is supposed to have come up first."""
        if self._target is None:
            return None
        foe = world.fighters[self._target]
        with WhatIf(world) as what_if:
            if foe.name in self.threats and not can_strike(world, fighter, foe):
                face_up(what_if, foe, fighter, WithinReach(fighter, foe[Reach].reach_ft), quickly=True)
            return _blow(world, fighter, foe, max(self._due_at, not_before))


def best_places(weighed: Sequence[StepWorth]) -> list[StepWorth]:
    """Up to three places that are plainly better than standing still, the best first, and no two side by side."""
    best: list[StepWorth] = []
    good = [
        each
        for each in weighed
        if each.is_sound and each.gain >= _LEAST_GAIN and any(change.is_for_the_better for change in each.changes)
    ]
    for place in sorted(good, key=lambda each: -each.gain):
        if len(best) == _MOST_MARKED or (best and place.gain < _LEAST_SHARE_OF_THE_BEST * best[0].gain):
            break
        if all(math.dist(place.at, other.at) >= _MARKS_APART_FT for other in best):
            best.append(place)
    return best


def _blow(world: World, attacker: Fighter, target: Fighter, lands_at: int) -> Preview | None:
    with WhatIf(world) as what_if:
        what_if.wait_until(target, lands_at)
        return plain_blow(world, attacker, target, quickly=world.terrain.clear(attacker.at, target.at))


def _harm(blow: Preview | None) -> float:
    return blow.harm - blow.risk if blow else 0


def _changes(attacker: str, before: Preview | None, after: Preview | None, *, is_his_own: bool = False) -> list[Change]:
    changes = (
        Change(attacker, name, before.chances[name] if before else 0, after.chances[name] if after else 0, is_his_own)
        for name in _CHANCES
    )
    return [each for each in changes if abs(each.after - each.before) >= _LEAST_CHANGE]


@cache
def _offsets() -> list[Point]:
    span = range(-_FARTHEST_STEP_FT, _FARTHEST_STEP_FT + 1)
    feet = {(x, y): distance_ft((x, y), (0, 0)) for x in span for y in span if x or y}
    near = (at for at, ft in feet.items() if ft <= _EVERY_POINT_FT or (ft <= _FARTHEST_STEP_FT and sum(at) % 2 == 0))
    return sorted(near, key=lambda at: squared_distance(at, (0, 0)))
