"""A finished fight, summed up from its events: each side's strength over time, each setback, and each side's tally."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import TypeGuard

from tactics.engine.display.view import FighterView, View
from tactics.engine.ruleset import RuleSet
from tactics.engine.state import events as ev
from tactics.engine.state.spell_events import SpellCast

GROUND_CAUSES = ("slam", "fall", "hazard")
_ON_HIS_FEET = 0.3
"""Ours: the share of his strength that a fighter keeps for as long as he is in the fight, however badly hurt."""
_STATE_SHARES = {"pain": 0.3, "routed": 0.1, "broken": 0.1, "fleeing": 0.1}
"""Ours: the share of his strength that a fighter keeps in a state in which he does not fight."""


@dataclass(frozen=True, slots=True)
class Setback:
    """All that one fighter lost in one second."""

    second: int
    victim: str
    side: str
    strikers: tuple[str, ...]
    """The fighters whose blows reached the victim in that second."""
    loss: float
    """The share of his side's strength that went."""
    harm: Mapping[str, int]
    """The harm that he took, by its cause."""
    is_out: bool


@dataclass(slots=True)
class Tally:
    """What one side did and suffered. Seconds are added up over its fighters."""

    blows: int = 0
    hits: int = 0
    cramped_blows: int = 0
    surprise_hits: int = 0
    """The hits that the side took while surprised."""
    harm: Counter[str] = field(default_factory=Counter)
    slams: int = 0
    falls: int = 0
    lost_to_falls: int = 0
    """The falls of fighters who were still in the fight, and so had a roll to catch themselves."""
    collisions: int = 0
    things_broken: int = 0
    seconds_cramped: int = 0
    seconds_pinned: int = 0


@dataclass(frozen=True, slots=True)
class Story:
    rules: RuleSet
    events: Sequence[ev.Event]
    view: View
    """The fight as it ended."""
    strengths: Mapping[int, Mapping[str, float]]
    """Each side's strength, from 1 down to 0, at the end of second 0 and of every second in which it changed."""
    setbacks: Sequence[Setback]
    tallies: Mapping[str, Tally]

    @property
    def end(self) -> ev.End:
        assert self.view.end is not None
        return self.view.end

    def members(self, side: str) -> list[FighterView]:
        return [each for each in self.view.fighters.values() if each.side == side]

    def strengths_before(self, second: int) -> Mapping[str, float]:
        return self.strengths[max(each for each in self.strengths if each < max(second, 1))]


def story_of(rules: RuleSet, events: Sequence[ev.Event]) -> Story:
    """Sum up a finished fight. A fighter whose goal is the exit loses no strength by leaving."""
    start = events[0]
    assert isinstance(start, ev.Start)
    entered = [*start.fighters, *(each.who for each in events if isinstance(each, ev.Joined))]
    sizes = Counter[str]()
    for each in entered:
        sizes[each.side] += each.full_hp or 1
    weights = {each.name: (each.full_hp or 1) / sizes[each.side] for each in entered}
    sides, left = {each.name: each.side for each in entered}, dict.fromkeys(weights, 1.0)
    tallies = {side: Tally() for side in sizes}
    view, strengths, setbacks = View.at_start(start), dict[int, Mapping[str, float]](), list[Setback]()
    for second, group in groupby(events, key=lambda event: event.second):
        happened = list(group)
        _count_seconds(tallies, view, second - view.second)
        before, view = view, view.after(happened, second)
        _count_events(tallies, happened, before, sides)
        strikers, has_changed = _strikers(happened), not strengths
        for name, fighter in view.fighters.items():
            earlier = before.fighters.get(name) if second else None
            if earlier and _is_as_strong(earlier, fighter):
                continue
            now = _strength(rules, fighter, may_leave=bool(view.goal and view.goal.sends_to_exit(name, fighter.side)))
            loss, left[name] = (left[name] - now) * weights[name], now
            has_changed = has_changed or bool(loss)
            harm = Counter(rules.display.harm_taken(fighter))
            harm -= Counter(rules.display.harm_taken(earlier) if earlier else harm)
            tallies[fighter.side].harm += harm
            if earlier and loss > 0:
                setbacks.append(
                    Setback(second, name, fighter.side, tuple(strikers[name]), loss, harm, bool(fighter.out))
                )
        if has_changed:
            totals = strengths[second] = dict.fromkeys(sizes, 0.0)
            for name, share in left.items():
                totals[sides[name]] += share * weights[name]
    return Story(rules, events, view, strengths, setbacks, tallies)


def _is_as_strong(earlier: FighterView, now: FighterView) -> bool:
    """A quick test that spares making a card for a fighter who has only moved."""
    return earlier.record is now.record and earlier.states is now.states and earlier.out == now.out


def _strength(rules: RuleSet, fighter: FighterView, *, may_leave: bool) -> float:
    if fighter.out and not (may_leave and fighter.out == "fled"):
        return 0
    able = min((_STATE_SHARES.get(each, 1) for each in fighter.states if each != "fleeing" or not may_leave), default=1)
    return able * (_ON_HIS_FEET + (1 - _ON_HIS_FEET) * min(1, rules.display.card(fighter).health))


def _strikers(events: Sequence[ev.Event]) -> Mapping[str, dict[str, None]]:
    """For each fighter, the names of those who hit him with a blow or a spell in one second's events, in order."""
    found: dict[str, dict[str, None]] = defaultdict(dict)
    caster = None
    for event in events:
        if isinstance(event, SpellCast) and event.stage == "done":
            caster = event.fighter
        elif caster and isinstance(event, ev.FighterEvent) and event.wound_cause == "spell":
            found[event.fighter][caster] = None
        elif isinstance(event, ev.Attack) and event.outcome != "miss":
            found[event.target][event.fighter] = None
        elif is_impact(event) and (by := getattr(event, "by", event.fighter)) != event.fighter:
            found[event.fighter][by] = None
    return found


def is_impact(event: ev.Event) -> TypeGuard[ev.FighterEvent]:
    """Whether a blow has reached a body: a wound, or an impact that armor has stopped. Each rule set has its own."""
    return isinstance(event, ev.FighterEvent) and getattr(event, "cause", None) == "blow" and event.type != "break"


def _count_seconds(tallies: Mapping[str, Tally], view: View, seconds: int) -> None:
    for fighter in view.standing:
        tallies[fighter.side].seconds_cramped += seconds * bool(fighter.penalty)
        tallies[fighter.side].seconds_pinned += seconds * ("pinned" in fighter.states)


def _count_events(
    tallies: Mapping[str, Tally], events: Sequence[ev.Event], before: View, sides: Mapping[str, str]
) -> None:
    penalties = {name: fighter.penalty for name, fighter in before.fighters.items()}
    surprised = {name for name, fighter in before.fighters.items() if "surprised" in fighter.states}
    exchange: ev.Attack | None = None
    for event in events:
        if not isinstance(event, ev.FighterEvent):
            continue
        tally = tallies[sides[event.fighter]]
        match event:
            case ev.Space():
                penalties[event.fighter] = event.penalty
            case ev.StateChanged(state="surprised", on=False):
                surprised.discard(event.fighter)
            case ev.Attack():
                exchange = event
                tally.hits += event.outcome == "hit"
                tallies[sides[event.target]].surprise_hits += event.outcome == "hit" and event.target in surprised
                for name in (event.fighter, event.target) if event.riposte else (event.fighter,):
                    tallies[sides[name]].blows += 1
                    tallies[sides[name]].cramped_blows += bool(penalties.get(name))
            case ev.Slam():
                tally.slams += 1
            case ev.Fall(caught=False):
                tally.falls += 1
                tally.lost_to_falls += bool(event.rolls)
            case ev.Collision():
                tally.collisions += 1
            case ev.ThingStruck(broken=True):
                tally.things_broken += 1
            case _ if exchange and exchange.riposte and event.fighter == exchange.fighter and is_impact(event):
                tallies[sides[exchange.target]].hits += 1
