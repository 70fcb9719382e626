"""What a rule set says about a fight, as plain data for the terminal and the window."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

Tone = Literal["plain", "quiet", "wall", "story"]


@dataclass(frozen=True, slots=True)
class LogLine:
    headline: str
    sums: tuple[str, ...] = ()
    tone: Tone = "plain"
    callout: str = ""
    """A word or two to show over his token."""


@dataclass(frozen=True, slots=True)
class Card:
    health: float
    """From 1, unhurt, to 0."""
    health_text: str
    gear: str
    wounds: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class PushMark:
    force: int
    feet: int


@dataclass(frozen=True, slots=True)
class Listing:
    columns: tuple[str, ...]
    rows: Sequence[tuple[str, ...]]


@dataclass(frozen=True, slots=True)
class SheetLine:
    label: str
    value: str
    parts: str = ""


@dataclass(frozen=True, slots=True)
class SheetReport:
    heading: str
    sections: Mapping[str, Sequence[SheetLine]]
    figures: Mapping[str, object]
    """The same for a program."""
