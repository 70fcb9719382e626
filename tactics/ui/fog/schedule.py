"""A schedule that holds either a whole fight, or only what one side knows of it."""

import math
from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import replace
from itertools import groupby

from tactics.engine.display.reports import Card, LogLine
from tactics.engine.display.sides import sightings, vague
from tactics.engine.display.sides.news import with_news
from tactics.engine.display.sides.sightings import Looked, Spotted
from tactics.engine.display.sides.witness import Witness
from tactics.engine.display.view import FighterView
from tactics.engine.predict.throws import NextThrow
from tactics.engine.ruleset import RuleSet
from tactics.engine.state import events as ev
from tactics.engine.state.sight import Hidden, Waiting
from tactics.ui.playback.schedule import Cue, Schedule, count_landed


class SideSchedule(Schedule):
    """It is given every event. The board, panels, camera and sound are all made from what it lets through.

    With `is_vague`, the cards and log lines give none of a foe's numbers.
    """

    def __init__(self, rules: RuleSet, opening: Sequence[ev.Event], *, is_vague: bool = False) -> None:
        self._whole_rules, self._is_vague = rules, is_vague
        self.seconds: list[Sequence[ev.Event]] = [opening]
        """The fight's own events, by each second that has any."""
        self.cast: dict[str, str] = {}
        """The side of everyone who is in the fight or is expected, seen or not."""
        self.has_secrets = False
        """Whether there is fog, or anyone has hidden or waited or is to arrive."""
        self._surprises: list[Cue] = []
        """The cues at which somebody comes into sight."""
        self._begin(None)

    @property
    def sides(self) -> list[str]:
        return list(dict.fromkeys(self.cast.values()))

    def look_through(self, side: str | None) -> None:
        """Lay the fight out again as this side knows it, or with None, whole. The times of its seconds change."""
        if side != self.side:
            through, (_, *later), throws = len(self.ends) - 1, self.seconds, self.throws
            self._begin(side)
            self.throws = throws
            for events in later:
                self._add(events)
            super().extend([], through)

    def follow(self, other: "SideSchedule") -> None:
        """Take up another schedule's events, as far as it goes."""
        if self.seconds[-1] is other.seconds[-1] and len(self.ends) == len(other.ends):
            return
        shared = sum(own is theirs for own, theirs in zip(self.seconds, other.seconds, strict=False))
        self.cut_after(self.seconds[shared - 1][0].second)
        for events in other.seconds[shared:]:
            self._add(events)
        super().extend([], len(other.ends) - 1)

    def extend(self, events: Sequence[ev.Event], through_second: int) -> None:
        if not self.ends:  # the base class is laying out the opening, which is filtered already
            super().extend(events, through_second)
            return
        for _, group in groupby(events, key=lambda event: event.second):
            self._add(list(group))
        super().extend([], through_second)

    def cut_after(self, second: int) -> None:
        super().cut_after(second)
        kept = sum(events[0].second <= second for events in self.seconds)
        del self.seconds[kept:], self._witnesses[kept:]
        self.looks = [cue for cue in self.looks if cue.event.second <= second]
        self._surprises = [cue for cue in self._surprises if cue.event.second <= second]

    def named_at(self, time: float) -> Mapping[str, FighterView]:
        return self.fighters if self.side is None else self.view_at(time).fighters

    def foreseeable(self, time: float, later: float) -> float:
        """A side cannot foresee whom it is about to meet."""
        coming = self._surprises[count_landed(self._surprises, time) :][:1] if self.side else []
        return min([later, *(math.nextafter(cue.lands, 0) for cue in coming)])

    def next_attacker(self, time: float) -> str | None:
        name = super().next_attacker(time)
        return name if self.side is None or name in self.view_at(time).fighters else None

    def throws_at(self, time: float) -> list[Mapping[str, NextThrow]]:
        if self.side is None:
            return super().throws_at(time)
        seen = {each.name for each in self.view_at(time).standing}
        return [
            {
                name: known
                for name, throw in throws.items()
                if (known := throw.as_seen.get(self.side, throw)) and {name, known.intent.target} <= seen
            }
            for throws in super().throws_at(time)
        ]

    def playing_at(self, time: float) -> list[Cue]:
        cues = super().playing_at(time)
        if self.side is None:
            return cues
        known = self.view_at(time).fighters
        return [cue for cue in cues if not isinstance(cue.event, ev.FighterEvent) or cue.event.fighter in known]

    def _begin(self, side: str | None) -> None:
        opening, rules = self.seconds[0], self._whole_rules
        start = opening[0]
        assert isinstance(start, ev.Start)
        self.cast = {each.name: each.side for each in start.fighters} | {each.name: each.side for each in start.awaited}
        self.has_secrets = start.fog or bool(start.awaited)
        self._expected = {each.name for each in start.awaited}
        self._note(opening)
        self.seconds, self.side = [opening], side
        self._witnesses = [Witness(side, opening)] if side else []
        """The witness as it was after each of `seconds`."""
        display = replace(rules.display, log_line=self._log_line, card=self._card)
        super().__init__(replace(rules, display=display), self._witnesses[0].opening if side else opening)
        self.looks = [cue for cue in self.cues if isinstance(cue.event, Looked)]
        self._surprises = []

    def _add(self, events: Sequence[ev.Event]) -> None:
        self._note(events)
        self.seconds.append(events)
        if self._witnesses:
            self._witnesses.append(copy(self._witnesses[-1]))
            events = self._witnesses[-1].known(events)
        before = len(self.cues)
        super().extend(with_news(events, self._expected) if self.has_secrets else events, 0)
        self.looks = [*self.looks, *(cue for cue in self.cues[before:] if isinstance(cue.event, Looked))]
        self._surprises += [cue for cue in self.cues[before:] if isinstance(cue.event, Spotted | ev.Joined)]

    def _note(self, events: Sequence[ev.Event]) -> None:
        for event in events:
            if isinstance(event, ev.Joined):
                self.cast[event.fighter] = event.who.side
            elif isinstance(event, ev.StateChanged) and event.state in (Hidden.name, Waiting.name):
                self.has_secrets = True

    def _log_line(self, event: ev.Event) -> LogLine | None:
        line = sightings.log_line(event) or self._whole_rules.display.log_line(event)
        if line and isinstance(event, ev.Joined) and event.fighter in self._expected:
            return None  # an announcement follows
        if line and self._is_vague:
            return vague.vague_line(
                event, line, self.cast, is_own=self.cast.get(getattr(event, "fighter", "")) == self.side
            )
        return line

    def _card(self, fighter: FighterView) -> Card:
        card = self._whole_rules.display.card(fighter)
        return vague.vague_card(card) if self._is_vague and fighter.side != self.side else card
