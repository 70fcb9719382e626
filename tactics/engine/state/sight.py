"""What each side has seen: the components and the event of fog, hiding and waiting."""

from dataclasses import dataclass, field
from typing import ClassVar

import esper

from tactics.engine.state.components import State
from tactics.engine.state.events import FighterEvent, event_class
from tactics.engine.state.fighter import Fighter
from tactics.grid.geometry import Point


@dataclass(slots=True)
class Hidden(State):
    """No enemy sees the fighter, or is engaged with him."""

    name: ClassVar[str] = "hidden"


@dataclass(slots=True)
class Waiting(State):
    """The fighter's controller is not asked for orders until something rouses him."""

    name: ClassVar[str] = "waiting"


@dataclass(slots=True)
class SeenBy:
    """Under fog, the other sides that see this fighter now."""

    sides: set[str]


@dataclass(slots=True)
class SideMemory:
    """What one side knows of where its enemies may be. It is an entity of its own."""

    side: str
    last_seen: dict[str, Point] = field(default_factory=dict)
    """Where each enemy who is now unseen was last seen, until one of the side has been there."""
    searched: dict[Point, int] = field(default_factory=dict)
    """For each lookout point, the last second in which one of the side stood by it, or 0 if it has only been seen."""


@event_class
class Sighted(FighterEvent):
    """Under fog, a side comes to see a fighter of another, or loses sight of him."""

    type: ClassVar[str] = "sight"
    side: str
    seen: bool


@event_class
class Alarm(FighterEvent):
    type: ClassVar[str] = "alarm"


def is_seen_by(side: str, fighter: Fighter) -> bool:
    if fighter.side == side:
        return True
    seen_by = fighter.get(SeenBy)
    return not fighter.has(Hidden) if seen_by is None else side in seen_by.sides


def memory_of(side: str) -> SideMemory | None:
    return next((memory for _, memory in esper.get_component(SideMemory) if memory.side == side), None)
