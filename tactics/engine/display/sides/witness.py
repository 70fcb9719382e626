"""The one filter from a fight's events to the events that a side knows of."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import fields, replace
from itertools import takewhile
from typing import Any

from tactics.engine.display.sides.sightings import Announced, Eye, Looked, Lost, Noticed, Spotted
from tactics.engine.display.view import FighterView, View
from tactics.engine.spatial.sight import FOUND_AT_GAP_FT
from tactics.engine.state import events as ev
from tactics.engine.state.effects import Asleep, Blind
from tactics.engine.state.sight import Alarm, Hidden, Sighted, Waiting
from tactics.engine.state.spell_events import GroundChanged, SpellCast
from tactics.grid.geometry import Point, distance_ft

_SECRET_STATES = Hidden.name, Waiting.name
_DEEDS = ev.Attack, SpellCast, ev.DoorMoved, ev.DoorStruggle, ev.ThingStruck, Alarm
"""A foe who comes into sight later in the second is shown before he does one of these."""
_MOST_CELLS_TRIED = 16


class Witness:
    """Follows a fight for one side. No attribute is changed in place, so a shallow copy keeps a moment for a rewind."""

    def __init__(self, side: str, opening: Sequence[ev.Event]) -> None:
        """`opening` holds the events of second 0. Those that the side knows of become `self.opening`."""
        start, *rest = opening
        assert isinstance(start, ev.Start)
        self.side, self._truth = side, View.at_start(start)
        ready = self._truth.after(rest, 0)
        self._seen = frozenset(name for name, each in ready.fighters.items() if ready.is_seen_by(side, each))
        entered = tuple(self._without_secrets(each) for each in start.fighters if each.name in self._seen)
        start = replace(start, fighters=entered, awaited=tuple(each for each in start.awaited if each.side == side))
        self._known = View.at_start(start)
        self._unnoticed: tuple[tuple[tuple[Point, ...], ev.Event], ...] = ()
        """The changes to the ground that the side has not seen, each with its cells."""
        self._looked: object = None
        self._reported: object = None
        self._hiding = frozenset[str]()
        """Those who were hidden as this second began."""
        self._to_come: Sequence[ev.Event] = ()
        self._settled = ready
        """The fight as it will be when this second is over."""
        self.opening = [start, *self.known(rest)]

    def known(self, events: Sequence[ev.Event]) -> list[ev.Event]:
        """What the side knows of the next second's events."""
        told: list[ev.Event] = []
        self._settled = self._truth.after(events, events[0].second)
        self._hiding = frozenset(name for name, each in self._truth.fighters.items() if Hidden.name in each.states)
        for number, event in enumerate(events):
            self._to_come = events[number + 1 :]
            told += self._learn(self._tell(event))
            self._truth = self._truth.after([event], event.second)
            if not (self._to_come and isinstance(self._to_come[0], ev.Moved | ev.Faced)):
                told += self._learn(self._look(event.second))
        return _sightings_before_moves(told)

    def _learn(self, events: Iterable[ev.Event]) -> Iterator[ev.Event]:
        for event in events:
            self._known = self._known.after([event], event.second)
            yield event

    def _tell(self, event: ev.Event) -> Iterator[ev.Event]:
        match event:
            case Sighted():
                yield from self._sight(event, is_seen=event.seen) if event.side == self.side else ()
            case ev.Joined():
                yield from self._join(event)
            case ev.StateChanged() if event.state in _SECRET_STATES and not self._is_own(event.fighter):
                if event.state == Hidden.name and not self._truth.fog:
                    yield from self._sight(event, is_seen=not event.on)
            case ev.Reasoned() if not self._is_own(event.fighter):
                return
            case ev.Moved() if not self._is_own(event.fighter):
                yield from self._move(event)
            case ev.FighterEvent():
                yield from self._deed(event)
            case _:
                yield self._without_unseen_names(event)

    def _sight(self, event: ev.FighterEvent, *, is_seen: bool) -> Iterator[ev.Event]:
        if is_seen:
            yield from self._spot(event.second, event.fighter)
        elif not (self._settled.end and not self._eyes(self._truth)):  # the last man to fall keeps what he saw
            yield from self._lose(event.second, event.fighter)

    def _spot(self, second: int, name: str, at: Point | None = None) -> Iterator[ev.Event]:
        if name not in self._seen:
            self._seen |= {name}
            real, is_new = self._truth.fighters[name], name not in self._known.fighters
            record = (self._retold(each) for each in real.record)
            found = replace(
                real,
                at=at or real.at,
                notes="",
                foe=real.foe if real.foe in self._seen else None,
                states=tuple(each for each in real.states if each not in _SECRET_STATES),
                traded=real.traded.intersection(self._known.fighters),
                record=tuple(filter(None, record)),
            )
            yield Spotted(second, name, found, is_new, name in self._hiding)

    def _lose(self, second: int, name: str) -> Iterator[ev.Event]:
        """The fallen stay on the board as they were last seen."""
        if name in self._seen:
            self._seen -= {name}
            if not self._known.fighters[name].out:
                yield Lost(second, name)

    def _join(self, event: ev.Joined) -> Iterator[ev.Event]:
        settled = self._settled
        is_in_view = settled.is_seen_by(self.side, settled.fighters[event.fighter])
        if event.who.side == self.side or (is_in_view and self._sees(self._truth, event.who.at)):
            self._seen |= {event.fighter}
            yield replace(event, who=self._without_secrets(event.who))

    def _move(self, event: ev.Moved) -> Iterator[ev.Event]:
        """A foe's move, from where he comes into sight or up to where he leaves it."""
        name, path, change = event.fighter, event.path, self._next_change(event.fighter)
        if change is None or change == (name in self._seen):
            yield from [event] * (name in self._seen)
            return
        moves = takewhile(lambda each: isinstance(each, ev.Moved | ev.Faced), self._to_come)
        after_moves = self._truth.after(moves, event.second)
        in_sight = [number for number, point in enumerate(path) if self._sees(after_moves, point)]
        if change and in_sight:
            path = path[in_sight[0] :]
            yield from self._spot(event.second, name, path[0])
        elif change:
            return
        elif leaves := len(path) - 1 not in in_sight:
            path = path[: max(in_sight, default=0) + 1]
        if len(path) > 1:
            yield replace(event, path=path, to=path[-1])
        if not change and leaves:
            yield from self._lose(event.second, name)

    def _deed(self, event: ev.FighterEvent) -> Iterator[ev.Event]:
        parties = [event.fighter, *self._others_in(event).values()]
        if isinstance(event, _DEEDS) or not self._seen.isdisjoint(parties):
            for name in parties:
                yield from self._spot(event.second, name) if self._next_change(name) else ()
        is_seen = event.fighter in self._seen
        if cells := self._cells_changed_by(event):
            if isinstance(event, GroundChanged) and not (event.on and self._is_own(event.fighter)):
                is_seen = is_seen and self._sees_any(cells)
            if not is_seen:
                self._unnoticed, self._looked = (*self._unnoticed, (cells, event)), None
                return
            yield from self._notice(event.second, {cells})
        if is_seen and (retold := self._retold(event)):
            yield retold
        elif isinstance(event, ev.Attack) and self._is_own(event.target):
            yield Announced(event.second, f"Something unseen attacks {event.target}")

    def _retold(self, event: ev.FighterEvent) -> ev.FighterEvent | None:
        """A seen fighter's event without the name of anyone unseen. None if it makes no sense without."""
        unseen = {key for key, name in self._others_in(event).items() if name not in self._seen}
        match event:
            case ev.Faced() if event.foe not in self._seen:
                return replace(event, foe=None)
            case ev.OrderRefused() if any(
                name in event.reason for name in self._truth.fighters.keys() - self._known.fighters.keys()
            ):
                return replace(event, reason="something is in the way")
            case SpellCast(by_a_hit=False) if unseen:
                return replace(event, target=None, at=event.origin, shape=None)
            case _ if unseen == {"by"} and not isinstance(event, ev.Collision):
                nobody: dict[str, Any] = {"by": ""}
                return replace(event, **nobody)
        return None if unseen else event

    def _look(self, second: int) -> Iterator[ev.Event]:
        eyes, truth = self._eyes(self._truth), self._truth
        if self._looked != (eyes, truth.terrain) and self._unnoticed:
            yield from self._notice(second, {cells for cells, _ in self._unnoticed if self._sees_any(cells)})
        self._looked = eyes, truth.terrain
        for name, fallen in self._known.fighters.items():
            is_stale = name not in self._seen and fallen.is_on_the_map and fallen.at != truth.fighters[name].at
            if is_stale and self._sees(truth, fallen.at):
                yield Lost(second, name)  # he has come round and gone
        if self._reported != (eyes, self._known.terrain) and (eyes or not self._settled.end):
            self._reported = eyes, self._known.terrain
            yield Looked(second, self.side, eyes, self._known.terrain)

    def _notice(self, second: int, places: set[tuple[Point, ...]]) -> Iterator[ev.Event]:
        if found := tuple(event for cells, event in self._unnoticed if cells in places):
            self._unnoticed = tuple(each for each in self._unnoticed if each[0] not in places)
            yield Noticed(second, found)

    def _cells_changed_by(self, event: ev.Event) -> tuple[Point, ...]:
        plan = self._truth.terrain.plan
        match event:
            case ev.DoorMoved():
                return plan.door(plan.door_at[event.at]).cells
            case ev.ThingStruck():
                return plan.thing_at[event.at].cells
            case GroundChanged():
                return event.cells
            case ev.Dropped():
                return (event.at,)
            case ev.Taken(id=int(taken)):
                return (self._truth.lying[taken].at,)
        return ()

    def _next_change(self, name: str) -> bool | None:
        """True if the side next comes to see this fighter within this second, False if it loses him, else None."""
        for event in self._to_come:
            match event:
                case Sighted() if (event.fighter, event.side) == (name, self.side):
                    return event.seen
                case ev.StateChanged(state=Hidden.name) if event.fighter == name and not self._truth.fog:
                    return not event.on
        return None

    def _others_in(self, event: ev.FighterEvent) -> dict[str, str]:
        """The other fighters whom an event names, by its field."""
        named = {key: getattr(event, key, "") for key in ("target", "by")}
        return {key: name for key, name in named.items() if name in self._truth.fighters}

    def _without_unseen_names(self, event: ev.Event) -> ev.Event:
        """An event that is nobody's own, such as a round's order of turns, with only the seen in its tables."""
        tables = {each.name: getattr(event, each.name) for each in fields(event)}
        unseen = self._truth.fighters.keys() - self._seen
        cut: dict[str, Any] = {
            field: {key: value for key, value in table.items() if key not in unseen}
            for field, table in tables.items()
            if isinstance(table, Mapping)
        }
        return replace(event, **cut)

    def _without_secrets(self, who: ev.Entered) -> ev.Entered:
        return who if who.side == self.side else replace(who, notes="")

    def _is_own(self, name: str) -> bool:
        return self._truth.fighters[name].side == self.side

    def _eyes(self, view: View) -> frozenset[Eye]:
        return frozenset(_eye_of(each) for each in view.standing if each.side == self.side)

    def _sees(self, view: View, point: Point) -> bool:
        near = (eye for eye in self._eyes(view) if eye.range_ft is None or distance_ft(eye.at, point) <= eye.range_ft)
        return not view.fog or any(view.terrain.clear(eye.at, point) for eye in near)

    def _sees_any(self, cells: Sequence[Point]) -> bool:
        tried = cells[:: 1 + len(cells) // _MOST_CELLS_TRIED]
        plan = self._truth.terrain.plan
        corners = {(min(x + n, plan.width), min(y + n, plan.height)) for x, y in tried for n in (0, 1)}
        return any(self._sees(self._truth, corner) for corner in corners)


def _eye_of(fighter: FighterView) -> Eye:
    is_dimmed = Blind.name in fighter.states or Asleep.name in fighter.states
    return Eye(fighter.at, FOUND_AT_GAP_FT + fighter.body.token_ft if is_dimmed else None)


def _sightings_before_moves(events: Sequence[ev.Event]) -> list[ev.Event]:
    """Moves that follow one another are shown together, so a foe who walks into sight is spotted before them all."""
    ordered: list[ev.Event] = []
    for event, following in zip(events, [*events[1:], None], strict=False):
        place = len(ordered)
        if isinstance(event, Spotted) and isinstance(following, ev.Moved) and following.fighter == event.fighter:
            while place and isinstance(ordered[place - 1], ev.Moved | ev.Faced):
                place -= 1
        ordered.insert(place, event)
    return ordered
