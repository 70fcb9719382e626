"""The summary of one fight that statistics need, read from the events that every rule set shares."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from tactics.analysis.casualties import Fate
from tactics.engine.state.events import (
    Collision,
    End,
    Event,
    Fall,
    FighterEvent,
    Joined,
    Knockback,
    Slam,
    Space,
    Start,
    ThingStruck,
    WentOut,
)

WALL_FIGURES = {
    "knockbacks": "Knock-backs",
    "slams": "Slams",
    "slam_damage": "Slam damage",
    "seconds_cramped": "Seconds cramped",
}
GROUND_FIGURES = {
    "falls": "Falls",
    "hazard_damage": "Hazard damage",
    "things_broken": "Things broken",
    "collisions": "Collisions",
}
_COUNTED_EVENTS = frozenset(kind.type for kind in (Knockback, Slam, Space, WentOut, Fall, ThingStruck, Collision))


class Outcome(NamedTuple):
    seed: int
    winner: str | None
    reason: str
    seconds: int
    walls: dict[tuple[str, str], int]
    """The amount that each side suffered, by side and key of `WALL_FIGURES` or `GROUND_FIGURES`."""
    fates: tuple[Fate, ...] = ()

    @property
    def slam_damage(self) -> int:
        return sum(amount for (_, figure), amount in self.walls.items() if figure == "slam_damage")


def outcome_of(events: Sequence[Event], fates: tuple[Fate, ...] = ()) -> Outcome:
    """Summarize a finished fight. Ours: a man is cramped while he is in the fight and lack of space penalizes him."""
    start, end = events[0], events[-1]
    assert isinstance(start, Start)
    assert isinstance(end, End)
    sides = {each.name: each.side for each in start.fighters}
    sides |= {each.who.name: each.who.side for each in events if isinstance(each, Joined)}
    walls = Counter[tuple[str, str]]()
    cramped_since: dict[str, int] = {}
    for event in [each for each in events if each.type in _COUNTED_EVENTS or each.hazard_damage]:
        match event:
            case Knockback(flies_on=False):
                walls[sides[event.fighter], "knockbacks"] += 1
            case Slam():
                walls[sides[event.fighter], "slams"] += 1
                walls[sides[event.fighter], "slam_damage"] += event.damage
            case Fall(caught=False):
                walls[sides[event.fighter], "falls"] += 1
            case ThingStruck(broken=True):
                walls[sides[event.fighter], "things_broken"] += 1
            case Collision():
                walls[sides[event.fighter], "collisions"] += 1
            case FighterEvent() if event.hazard_damage:
                walls[sides[event.fighter], "hazard_damage"] += event.hazard_damage
            case Space() if event.penalty:
                cramped_since.setdefault(event.fighter, event.second)
            case Space() | WentOut() if event.fighter in cramped_since:
                walls[sides[event.fighter], "seconds_cramped"] += event.second - cramped_since.pop(event.fighter)
    for name, since in cramped_since.items():
        walls[sides[name], "seconds_cramped"] += end.second - since
    return Outcome(start.seed, end.winner, end.reason, end.second, dict(walls), fates)
