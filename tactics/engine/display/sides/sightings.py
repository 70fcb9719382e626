"""The events that a side's account of a fight adds to the fight's own. They are never recorded."""

from typing import TYPE_CHECKING, ClassVar, NamedTuple

from tactics.engine.display.reports import LogLine
from tactics.engine.state.events import Event, FighterEvent, event_class
from tactics.grid.geometry import Point
from tactics.grid.terrain import Terrain

if TYPE_CHECKING:
    from tactics.engine.display.view import FighterView

OUT_OF_SIGHT = "out_of_sight"
"""The state of a foe who is known only as he was last seen."""


class Eye(NamedTuple):
    at: Point
    range_ft: int | None
    """None for a fighter who sees as far as he has a clear line."""


@event_class
class Spotted(FighterEvent):
    """A foe comes into sight."""

    type: ClassVar[str] = "spotted"
    found: "FighterView"
    is_new: bool
    was_hiding: bool


@event_class
class Lost(FighterEvent):
    """A foe goes out of sight."""

    type: ClassVar[str] = "lost"


@event_class
class Looked(Event):
    """What a side can see has changed."""

    type: ClassVar[str] = "looked"
    side: str
    eyes: frozenset[Eye]
    terrain: Terrain
    """The map as the side knows it."""


@event_class
class Noticed(Event):
    """A side comes upon what was done out of its sight: a door moved, a thing broken, a weapon dropped."""

    type: ClassVar[str] = "noticed"
    changes: tuple[Event, ...]


@event_class
class Announced(Event):
    """News for the top of the board."""

    type: ClassVar[str] = "announced"
    words: str


def log_line(event: Event) -> LogLine | None:
    match event:
        case Spotted() if not event.is_new:
            return LogLine(f"{event.fighter} comes back into sight", tone="quiet")
        case Lost():
            return LogLine(f"{event.fighter} goes out of sight", tone="quiet")
        case Announced():
            return LogLine(event.words, tone="wall", callout=event.words)
    return None
