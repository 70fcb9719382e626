"""A fight's events laid out in the watcher's time. An idle second passes quickly, and a slam gets its moment."""

import math
from bisect import bisect_right
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Self

from tactics.engine.display.reports import Card, LogLine
from tactics.engine.display.spells import casting
from tactics.engine.display.view import FighterView, View
from tactics.engine.predict.throws import NextThrow
from tactics.engine.ruleset import RuleSet
from tactics.engine.state import events as ev
from tactics.engine.state.spell_events import EffectChanged, GroundChanged, Healed, Reaimed, SpellCast

IMPACT = 0.6
"""How far through its motion a blow lands."""
LONGEST_CUE = 3.0
PLUNGE_S = 0.8
"""From the moment that a man goes over an edge until he hits the bottom."""
SPREAD_S = 0.2
"""From the moment that a spell goes off until its blast reaches those in its area."""
_BLOWN_S = 0.6
"""The flight of everyone whom a spell throws."""
_IDLE, _COUNTING_DOWN = 0.16, 0.5
_COUNTDOWN_S = 5
_ON_THE_TIMELINE = ev.Attack, ev.Slam, ev.Fall, ev.Collision, ev.ThingStruck


@dataclass(frozen=True, slots=True)
class Cue:
    """An event's place in time. It shows in the view, cards and log from `lands`."""

    event: ev.Event
    starts: float
    lands: float
    line: LogLine | None


class Schedule:
    side: str | None = None
    """The side whose knowledge of the fight this is, or None for all of it. See `fog.schedule`."""
    looks: Sequence[Cue] = ()
    """The cues at which what that side sees changes."""

    def __init__(self, rules: RuleSet, opening: Sequence[ev.Event]) -> None:
        start = opening[0]
        assert isinstance(start, ev.Start)
        self.rules = rules
        self.start = start
        self.cues: list[Cue] = []
        self.lines: list[Cue] = []
        self.lines_with_reasons: list[Cue] = []
        self.blows: list[Cue] = []
        self.captions: list[Cue] = []
        self.ends: list[float] = []
        """When each second of the count is over, from second 0."""
        self.throws: dict[int, Mapping[str, NextThrow]] = {}
        """The knock-back forecasts at the end of each second. Whoever replays the fight fills them in."""
        self._views = [View.at_start(start)]
        self._folded = [0]
        """How many cues each of `_views` holds."""
        self._last: tuple[int, View] | None = None
        self._cards: dict[str, tuple[FighterView, Card]] = {}
        self.extend(opening, 0)

    @classmethod
    def of(cls, rules: RuleSet, events: Sequence[ev.Event], through_second: int = 0) -> Self:
        """A schedule that runs to the last event, or to `through_second` if that is later."""
        schedule = cls(rules, [event for event in events if event.second == 0])
        schedule.extend([event for event in events if event.second > 0], through_second)
        return schedule

    @property
    def length(self) -> float:
        return self.ends[-1]

    @property
    def is_whole(self) -> bool:
        return self._views[-1].end is not None

    def extend(self, events: Sequence[ev.Event], through_second: int) -> None:
        for second, group in groupby(events, key=lambda event: event.second):
            self._idle_through(second - 1)
            same = list(group)
            cues, end = _schedule(same, self.rules, self.length) if second else (_at_once(same, self.rules), 0.0)
            self.cues += cues
            self.lines += [cue for cue in cues if cue.line and cue.line.tone not in ("story", "why")]
            self.lines_with_reasons += [cue for cue in cues if cue.line and cue.line.tone != "story"]
            self.blows += [cue for cue in cues if _is_on_the_timeline(cue.event)]
            self.captions += [cue for cue in cues if isinstance(cue.event, ev.Caption)]
            self.ends.append(max(end, self.length + self._least_time(second)) if second else end)
            self._views.append(self._views[-1].after(same, second))
            self._folded.append(len(self.cues))
        self._idle_through(through_second)

    @property
    def fighters(self) -> Mapping[str, FighterView]:
        """Everyone who is ever in the fight, as he is at the end of the schedule."""
        return self._views[-1].fighters

    @property
    def sides(self) -> list[str]:
        return list(dict.fromkeys([*(f.side for f in self.fighters.values()), *(f.side for f in self.start.awaited)]))

    def named_at(self, time: float) -> Mapping[str, FighterView]:
        """The fighters who may be listed at this time."""
        return self.fighters

    def foreseeable(self, time: float, later: float) -> float:
        """The latest time, up to `later`, that the view at `time` may make ready for."""
        return later

    def card(self, fighter: FighterView) -> Card:
        """The fighter's card. It is made again only when something has happened to him."""
        kept = self._cards.get(fighter.name)
        if kept is None or kept[0] is not fighter:
            kept = self._cards[fighter.name] = fighter, self.rules.display.card(fighter)
        return kept[1]

    def cut_after(self, second: int) -> None:
        for cues in (self.cues, self.lines, self.lines_with_reasons, self.blows, self.captions):
            del cues[bisect_right(cues, second, key=lambda cue: cue.event.second) :]
        kept = bisect_right(self._folded, len(self.cues))
        del self.ends[second + 1 :], self._views[kept:], self._folded[kept:]
        self.throws = {kept: throws for kept, throws in self.throws.items() if kept <= second}
        self._last = None

    def second_at(self, time: float) -> int:
        return min(bisect_right(self.ends, time - 1e-9), len(self.ends) - 1)

    def view_at(self, time: float) -> View:
        landed = count_landed(self.cues, time)
        if self._last is None or self._last[0] != landed:
            whole = bisect_right(self._folded, landed) - 1
            rest = [cue.event for cue in self.cues[self._folded[whole] : landed]]
            self._last = landed, self._views[whole].after(rest, rest[-1].second) if rest else self._views[whole]
        return self._last[1]

    def throws_at(self, time: float) -> list[Mapping[str, NextThrow]]:
        """The forecasts that may hold at this time: those of the last whole second, then those of the next."""
        whole = max(0, bisect_right(self.ends, time + 1e-9) - 1)
        return [self.throws[second] for second in (whole, whole + 1) if second in self.throws]

    def playing_at(self, time: float) -> list[Cue]:
        """The cues that have started, and may still have something to show."""
        first, last = count_landed(self.cues, time - LONGEST_CUE), count_landed(self.cues, time + LONGEST_CUE)
        return [cue for cue in self.cues[first:last] if cue.starts <= time and cue.event.second]

    def next_attacker(self, time: float) -> str | None:
        """Who strikes the next melee blow, if that has been played yet."""
        ahead = (self.blows[n].event for n in range(count_landed(self.blows, time), len(self.blows)))
        return next((event.fighter for event in ahead if isinstance(event, ev.Attack) and event.is_melee), None)

    def caption_at(self, time: float) -> str:
        said = count_landed(self.captions, time)
        line = self.captions[said - 1].line if said else None
        return line.headline if line else ""

    def highlight(self) -> float:
        """The moment for a single picture.

        That is the deepest fall; or else a man who crashes through something, one who teeters, the hardest slam, a
        thing broken by a blow, a collision, the longest knock-back, the widest spell or a hazard's wound, or the first
        blow, in that order.
        """

        def drama(cue: Cue) -> tuple[int, int]:
            match cue.event:
                case ev.Fall(caught=caught, drop_ft=drop_ft):
                    return 7 if caught else 9, drop_ft
                case ev.ThingStruck(broken=True, cause=cause, damage=damage):
                    return 8 if cause == "body" else 5, damage
                case ev.Slam(damage=damage):
                    return 6, damage
                case ev.Collision(against=feet):
                    return 4, feet
                case ev.Knockback(feet=feet):
                    return 3, feet
                case SpellCast(stage="done", feet=feet):
                    return 2, feet
            return 2 if is_hazard_wound(cue.event) else isinstance(cue.event, ev.Attack | ev.ThingStruck), 0

        best = max(self.cues, key=drama)
        teeters = isinstance(best.event, ev.Fall) and best.event.caught
        return min(self.length, best.lands + (-0.1 if teeters else 0.22))

    def _idle_through(self, second: int) -> None:
        while len(self.ends) <= second:
            self.ends.append(self.length + self._least_time(len(self.ends)))

    def _least_time(self, second: int) -> float:
        """The time for a second in which nothing happens. The last seconds of a casting are slow enough to read."""
        casts = (casting(each) for each in self._views[-1].fighters.values() if "casting" in each.states)
        return _COUNTING_DOWN if any(each and each.goes_off_at - second < _COUNTDOWN_S for each in casts) else _IDLE


def count_landed(cues: Sequence[Cue], time: float) -> int:
    return bisect_right(cues, time, key=lambda cue: cue.lands)


def is_hazard_wound(event: ev.Event) -> bool:
    """Each rule set has its own event for a wound, and all of them name its cause."""
    return getattr(event, "cause", None) == "hazard"


def _is_on_the_timeline(event: ev.Event) -> bool:
    is_a_spell = isinstance(event, SpellCast) and event.stage != "begun" and not event.by_a_hit
    return is_a_spell or isinstance(event, _ON_THE_TIMELINE) or is_hazard_wound(event)


def _at_once(events: Sequence[ev.Event], rules: RuleSet) -> list[Cue]:
    return [Cue(event, 0, 0, rules.display.log_line(event)) for event in events]


def _schedule(events: Sequence[ev.Event], rules: RuleSet, begins: float) -> tuple[list[Cue], float]:
    """One second's cues, and when it is over. Moves of one kind go together; blows follow one another."""
    crowded = sum(isinstance(event, ev.Attack) for event in events) > 2
    cues = []
    starts = now = free = begins + 0.01  # `now` is when the last event landed, and `free` when the next may start
    together: object = None
    casters = {event.fighter for event in events if isinstance(event, SpellCast) and event.stage == "done"}
    for event in _with_blasts_together(events, casters) if casters else events:
        line = rules.display.log_line(event)
        takes, rest, kind = _timing(event, line, crowded=crowded)
        if _is_blown(event, casters):
            starts = starts if together == "blown" else now
            takes, together, now = _BLOWN_S, "blown", max(now, starts + _BLOWN_S)
        elif takes:
            starts = now if _follows_at_once(event) else starts if kind and kind == together else max(now, free)
            now, together = max(now, starts + takes), kind
        elif isinstance(event, ev.Caption | ev.End):
            now = max(now, free)
        cues.append(Cue(event, starts if takes else now, now, line))
        if isinstance(event, ev.Fall) and not event.caught:
            now += PLUNGE_S  # his wound shows when he hits the bottom
        elif isinstance(event, SpellCast) and event.stage == "done" and event.shape:
            now += SPREAD_S
        free = max(free, now + rest)
    return cues, free


def _is_blown(event: ev.Event, casters: Collection[str]) -> bool:
    """Whether the event is the first leg of a throw by one of these casters."""
    return isinstance(event, ev.Knockback) and event.by in casters and not event.flies_on


def _with_blasts_together(events: Sequence[ev.Event], casters: Collection[str]) -> list[ev.Event]:
    """The events, with everyone whom a spell throws taking off before what any of them meets.

    A fighter who is pushed by another before his own throw keeps his place.
    """
    first = next((number for number, event in enumerate(events) if _is_blown(event, casters)), len(events))
    flights, rest, moved = list[ev.Event](), list[ev.Event](), set[str]()
    for event in events[first:]:
        is_a_move = isinstance(event, ev.Moved | ev.Knockback)
        whose = event.fighter if isinstance(event, ev.FighterEvent) and is_a_move else ""
        (flights if _is_blown(event, casters) and whose not in moved else rest).append(event)
        moved.add(whose)
    return [*events[:first], *flights, *rest]


def _follows_at_once(event: ev.Event) -> bool:
    """Whether the event carries on a push or a spell, and so waits for no pause."""
    match event:
        case ev.Knockback(flies_on=True) | ev.Fall() | ev.Moved(cause="collision") | GroundChanged():
            return True
    return False


def _timing(event: ev.Event, line: LogLine | None, *, crowded: bool) -> tuple[float, float, object]:
    """How long an event takes to show, the pause after it, and the kind of event that it happens together with."""
    match event:
        case ev.Moved(pace=None):
            return 0.45, 0.1, event.cause
        case ev.Moved():
            return min(1.6, max(0.55, len(event.path) / 45)), 0, "walking"
        case ev.Attack():
            return (0.2, 0, None) if crowded else (0.42, 0.03 if event.outcome == "hit" else 0.3, None)
        case ev.Knockback(flies_on=True):
            return min(0.9, 0.02 + (0.08 if event.stopped_by else 0.13) * event.feet), 0.7, None
        case ev.Fall():
            return 1.0 if event.rolls else 0.12, 0.9 if event.caught else 1.3, None
        case ev.ThingStruck(cause="blow"):
            return 0.2 if crowded else 0.42, 0.9 if event.broken else 0 if crowded else 0.3, None
        case ev.ThingStruck() | ev.Collision():
            return 0, 0.7, None
        case ev.Knockback():
            return min(0.9, 0.22 + 0.05 * event.feet), 0.45, "thrown"
        case ev.Slam():
            return 0, 1.1, None
        case SpellCast() | Healed() | EffectChanged() | GroundChanged():
            return _spell_timing(event)
        case ev.Caption():
            return 0, 0.9 + 0.034 * len(event.text), None
        case ev.Damage(cause="hazard") if not crowded:
            return 0, 0.55, None
        case ev.Damage() | ev.DoorMoved() | ev.Taken() | ev.WentOut():
            return 0, 0 if crowded or getattr(event, "force", None) else 0.3, None
        case ev.End():
            return 0, LONGEST_CUE, None
    if line and line.callout and not isinstance(event, ev.FighterEvent):
        return 0, 1.4, None
    if line and line.bloody and not crowded:
        return 0, 0.6, None
    return 0, 0.35 if line and line.callout and not crowded else 0, None


def _spell_timing(event: SpellCast | Healed | EffectChanged | GroundChanged) -> tuple[float, float, object]:
    match event:
        case SpellCast(stage="done", by_a_hit=False):
            flies_ft = 0 if event.shape in ("cone", "line") else math.dist(event.origin, event.at)
            return min(0.6, 0.25 + 0.01 * flies_ft), 0.9 if event.shape else 0.5, None
        case Reaimed():
            return 0, 0.2, None
        case SpellCast():
            return 0, 0.9 if event.stage == "ruined" else 0.5, None
        case GroundChanged(on=True):
            return 0.45, 0.3, None
        case GroundChanged():
            return 0, 0.4, None
        case EffectChanged():
            return 0, 0.5 * (event.on and event.state != "spell_fatigue"), None
    return 0, 0.9, None
