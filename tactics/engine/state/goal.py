"""A side's goal, and the one judge of it, which serves the fight, the window and the AI."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from tactics.grid.geometry import Point
from tactics.grid.terrain import Terrain

Finish = Literal["slam", "fall", "hazard"]
FINISHES: dict[Finish, str] = {"slam": "a slam", "fall": "a fall", "hazard": "a hazard"}
Result = Literal["open", "met", "failed"]


@dataclass(frozen=True, slots=True)
class Goal:
    """What one side must do to win. Every part that is set must hold."""

    side: str
    hold_until: int | None = None
    reach_exit: bool | str = False
    """True for all of the side who still stand, or the name of the one who must get out."""
    protect: str | None = None
    defeat: str | None = None
    by: Finish | None = None
    """What must finish the foe named in `defeat`, or with no name there, any one foe."""
    within: int | None = None

    @property
    def is_to_beat_everyone(self) -> bool:
        return not (self.hold_until or self.reach_exit or self.defeat or self.by)

    def sends_to_exit(self, name: str, side: str) -> bool:
        """Whether the goal is that this fighter leave by an exit."""
        return side == self.side and self.reach_exit in (True, name)


@dataclass(frozen=True, slots=True)
class FinishedBy:
    """The component that says what put a fighter out. Only a fight with a goal has it."""

    cause: str


class Fate(NamedTuple):
    """What has become of one fighter, as far as a goal cares."""

    name: str
    side: str
    out: str | None
    finished_by: str
    on_exit: bool

    @property
    def got_out(self) -> bool:
        return self.out == "fled" and self.on_exit


class Part(NamedTuple):
    """How one key of a goal stands."""

    key: str
    result: Result
    words: str


@dataclass(frozen=True, slots=True)
class Progress:
    result: Result
    parts: tuple[Part, ...]

    @property
    def why(self) -> str:
        """The plain reason that the goal is met or has failed, as a sentence without its full stop."""
        deciding = [part.words for part in self.parts if part.result == self.result]
        *others, last = deciding[:1] if self.result == "failed" else deciding
        return f"{', '.join(others)}, and {last}" if others else last

    @property
    def may_leave(self) -> bool:
        """Whether nothing but the exit is left to do."""
        return all(part.result == "met" for part in self.parts if part.key in ("hold_until", "defeat"))


def is_on_exit(terrain: Terrain, at: Point, body_ft: int) -> bool:
    return bool(terrain.plan.footing(body_ft).exits[at[1], at[0]])


def judge(goal: Goal, second: int, fates: Sequence[Fate]) -> Progress:
    """How the goal stands at the end of `second`."""
    tasks = list(_tasks(goal, second, fates))
    is_done = all(task.result == "met" for task in tasks)
    parts = [*tasks, *_limits(goal, second, fates, is_done=is_done)]
    own = [each for each in fates if each.side == goal.side]
    if not is_done and all(each.out for each in own):
        who = " and ".join(each.name for each in own) if len(own) <= 2 else f"all {len(own)} who had the goal"
        parts.append(Part("side", "failed", f"{who} {'is' if len(own) == 1 else 'are'} out"))
    has_failed = any(part.result == "failed" for part in parts)
    return Progress("failed" if has_failed else "met" if is_done else "open", tuple(parts))


def _tasks(goal: Goal, second: int, fates: Sequence[Fate]) -> Iterator[Part]:
    own, foes = [each for each in fates if each.side == goal.side], [each for each in fates if each.side != goal.side]
    someone_stands = any(not each.out for each in own)
    if goal.hold_until and second >= goal.hold_until and (someone_stands or any(each.got_out for each in own)):
        yield Part("hold_until", "met", f"the {goal.hold_until} seconds are up")
    elif goal.hold_until:
        yield Part("hold_until", "open", f"{max(0, goal.hold_until - second)} s more to hold out")
    if goal.defeat or goal.by:
        yield _defeat(goal, [each for each in foes if goal.defeat in (None, each.name)])
    if goal.reach_exit:
        yield _exit(goal, [each for each in own if goal.sends_to_exit(each.name, each.side)])
    if goal.is_to_beat_everyone:
        left = sum(not each.out for each in foes)
        if left or not someone_stands:
            yield Part("foes", "open", f"{left} foe{'s' * (left != 1)} left")
        else:
            yield Part("foes", "met", "every foe is beaten")


def _defeat(goal: Goal, wanted: Sequence[Fate]) -> Part:
    by = f" by {FINISHES[goal.by]}" if goal.by else ""
    for each in wanted:
        if each.out and goal.by in (None, each.finished_by):
            return Part("defeat", "met", f"{each.name} is {'finished' if by else 'beaten'}{by}")
    if wanted and all(each.out for each in wanted):
        who = f"{wanted[0].name} is out, but not" if len(wanted) == 1 else "every foe is out, but none"
        return Part("defeat", "failed", who + by)
    return Part("defeat", "open", f"{goal.defeat or 'a foe'} is still to be {'finished' if by else 'beaten'}{by}")


def _exit(goal: Goal, runners: Sequence[Fate]) -> Part:
    there = [each.name for each in runners if each.got_out or (each.on_exit and not each.out)]
    to_come = [each.name for each in runners if not each.out and not each.on_exit]
    if there and not to_come:
        who = f"{there[0]} has" if len(there) == 1 else f"{len(there)} have"
        return Part("reach_exit", "met", f"{who} reached the exit")
    if len(runners) == 1 and not to_come:
        return Part("reach_exit", "failed", f"{runners[0].name} is out before reaching the exit")
    if runners and not to_come:
        return Part("reach_exit", "failed", "nobody has reached the exit, and nobody is left to try")
    who = f"{to_come[0]} is" if len(to_come) == 1 else f"{len(to_come)} are" if to_come else f"{goal.reach_exit} is"
    return Part("reach_exit", "open", f"{who} still to reach the exit")


def _limits(goal: Goal, second: int, fates: Sequence[Fate], *, is_done: bool) -> Iterator[Part]:
    if goal.protect and any(each.name == goal.protect and each.out not in (None, "fled") for each in fates):
        yield Part("protect", "failed", f"{goal.protect}, who had to be kept safe, is out")
    elif goal.protect:
        yield Part("protect", "met" if is_done else "open", f"{goal.protect} is safe")
    if goal.within and is_done:
        yield Part("within", "met", f"it took {second} of the {goal.within} seconds allowed")
    elif goal.within and second >= goal.within:
        yield Part("within", "failed", f"the {goal.within} seconds allowed have run out")
    elif goal.within:
        yield Part("within", "open", f"{goal.within - second} s left")
