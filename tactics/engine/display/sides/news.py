"""Announcements of those who arrive, and of those who are seen for the first time."""

from collections.abc import Collection, Sequence

from tactics.engine.display.sides.sightings import Announced, Spotted
from tactics.engine.state.events import Event, Joined, Moved

_MOST_NAMED = 3
_VERBS = {
    "arrival": ("arrives", "arrive"),
    "ambush": ("comes out of hiding", "come out of hiding"),
    "sighting": ("comes into sight", "come into sight"),
}


def named_briefly(names: Sequence[str]) -> str:
    """Up to three names; or else the first, and the number of the others."""
    if len(names) > _MOST_NAMED:
        return f"{names[0]} and {len(names) - 1} others"
    return " and ".join(filter(None, (", ".join(names[:-1]), names[-1])))


def with_news(events: Sequence[Event], expected: Collection[str]) -> list[Event]:
    """One second's events, with an announcement after each group of newcomers. `expected` names the arrivals.

    A group of sightings is announced after the moves that bring it into sight.
    """
    told = list(events)
    for kind, (one, several) in _VERBS.items():
        group = [(n, each.fighter) for n, each in enumerate(told) if isinstance(each, Joined | Spotted)]
        if group := [(n, name) for n, name in group if _kind_of(told[n], expected) == kind]:
            names, last = sorted(name for _, name in group), group[-1][0]
            walks = (n for n, each in enumerate(told) if isinstance(each, Moved) and each.pace and kind != "arrival")
            words = f"{named_briefly(names)} {one if len(names) == 1 else several}"
            told.insert(max([last, *walks]) + 1, Announced(told[last].second, words))
    return told


def _kind_of(event: Event, expected: Collection[str]) -> str | None:
    if isinstance(event, Spotted) and event.is_new:
        return "ambush" if event.was_hiding else "sighting"
    return "arrival" if isinstance(event, Joined) and event.fighter in expected else None
