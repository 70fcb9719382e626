"""What a rule set says about a fight, as plain data for the terminal and the window."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, Self

Tone = Literal["plain", "quiet", "wall", "story", "why"]


@dataclass(frozen=True, slots=True)
class LogLine:
    headline: str
    sums: tuple[str, ...] = ()
    tone: Tone = "plain"
    callout: str = ""
    """A word or two to show over his token."""
    bloody: bool = False
    """True if the callout tells of a wound, and so is drawn in red."""


@dataclass(frozen=True, slots=True)
class Mark:
    """An injury, to be shown in its place."""

    place: str
    side: str | None
    label: str
    severity: float
    """From 0, a scratch, to 1."""


@dataclass(frozen=True, slots=True)
class Figure:
    armor: Mapping[str, str]
    """The best material over each place that has any."""
    marks: tuple[Mark, ...]
    four_legged: bool = False
    limbs: tuple[str, ...] = ()
    """Extra body parts to draw, such as wings or a tail."""


@dataclass(frozen=True, slots=True)
class Card:
    health: float
    """From 1, unhurt, to 0."""
    health_text: str
    gear: str
    wounds: tuple[str, ...]
    penalties: str = ""
    outlook: str = ""
    """What will become of him after the fight, if that is worth saying."""
    figure: Figure | None = None
    """A diagram of his body, for rules under which it matters where he is hurt."""
    under: Figure | None = None
    """The diagram of his steed."""
    notes: tuple[str, ...] = ()
    score: str = ""
    is_vague: bool = False
    """True if the reader may know none of this fighter's numbers. `health_text` is then a word such as "hurt"."""


@dataclass(frozen=True, slots=True)
class PushMark:
    force: int
    feet: int


@dataclass(frozen=True, slots=True)
class Listing:
    columns: tuple[str, ...]
    rows: Sequence[tuple[str, ...]]

    @classmethod
    def of(cls, columns: str, rows: Iterable[Iterable[object]]) -> Self:
        """A listing from its rows, and its column names joined by `|`."""
        cells = [tuple(f"{cell:g}" if isinstance(cell, float) else str(cell) for cell in row) for row in rows]
        return cls(tuple(columns.split("|")), cells)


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
    """The sheet's numbers, for `--json`."""
