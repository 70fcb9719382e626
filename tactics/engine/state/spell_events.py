"""The events of spells, powers and timed effects, under either rule set."""

from collections.abc import Mapping
from typing import ClassVar, Literal

from tactics.dice import Modifiers, Sum
from tactics.engine.state.events import FighterEvent, event_class
from tactics.grid.geometry import Point


@event_class
class SpellsLeft(FighterEvent):
    """What a fighter can still cast. A spell that only his points limit has None for its uses."""

    type: ClassVar[str] = "spells"
    points: int | None
    uses: Mapping[str, int | None]


@event_class
class SpellCast(FighterEvent):
    type: ClassVar[str] = "cast"
    spell: str
    stage: Literal["begun", "done", "ruined"]
    target: str | None
    origin: Point
    """Where the caster stands."""
    at: Point
    """The point that the spell is aimed at."""
    shape: str | None
    feet: int
    """The size of its area, whose `shape` is burst, cone, line or across."""
    look: str
    goes_off_at: int
    cost: int = 0
    why: str = ""
    """What ruined it."""
    by_a_hit: bool = False
    """True for a power that a wound has set off, which was never begun."""


@event_class
class Reaimed(SpellCast):
    """A caster aims the spell that he has begun somewhere else."""

    type: ClassVar[str] = "cast_aim"


@event_class
class Resisted(FighterEvent):
    """A fighter's save against a spell, or his try to slip out of one that holds him."""

    type: ClassVar[str] = "resist"
    spell: str
    passed: bool
    roll: int
    against: int
    rolls: tuple[str, ...]
    """The rolls, written out for the log."""
    immune: bool = False
    slipping: bool = False


@event_class
class Healed(FighterEvent):
    type: ClassVar[str] = "heal"
    spell: str
    healed: int
    hp: int | None
    wounds: tuple[int, ...]
    """Under rules with hit points, the wounds that are left."""
    roll: Sum


@event_class
class EffectChanged(FighterEvent):
    type: ClassVar[str] = "effect"
    name: str
    on: bool
    until: int | None
    modifiers: Modifiers
    state: str | None
    look: str
    hostile: bool


@event_class
class GroundChanged(FighterEvent):
    """The ground that a fighter's spell leaves comes or goes."""

    type: ClassVar[str] = "ground"
    name: str
    on: bool
    like: str
    """The map character of the standard kind whose rules the ground follows."""
    damage: str | None
    cells: tuple[Point, ...]
    look: str
    until: int | None
