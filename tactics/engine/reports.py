"""What a rule set says about a fight, as plain data for the terminal and the window."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Literal, Self

URGENT = "!"
"""In place of a page of the order bar: at the head of the first."""

Tone = Literal["plain", "quiet", "wall", "story", "why"]


@dataclass(frozen=True, slots=True)
class LogLine:
    headline: str
    sums: tuple[str, ...] = ()
    tone: Tone = "plain"
    callout: str = ""
    """A word or two to show over his token."""
    bloody: bool = False
    """The callout tells of a wound."""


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
    """The places that it has beyond those of its kind."""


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
    """For rules under which it matters where he is hurt."""
    under: Figure | None = None
    """A second body, which bears him."""
    notes: tuple[str, ...] = ()
    score: str = ""


@dataclass(slots=True)
class Preview:
    """The exact odds of one blow, with no free attacks."""

    title: str
    chances: Mapping[str, float]
    """hit, shield, knockback, slam and kill, and the rule set's own."""
    labels: Mapping[str, str]
    """What to call those that are worth showing: six at most."""
    works: float | None
    """For a maneuver that does no damage, the chance that it has its effect."""
    mean_wound: float
    mean_slam: float
    harm: float
    """The share of the foe's remaining strength that it takes on average, for an AI to weigh."""
    wait: int
    spread: Callable[[], Mapping[int, tuple[float, float]]]
    """For each amount of damage: its chance, and the part of that in which it knocks him back."""
    risk: float = 0.0
    """The same as `harm`, for what the foe's defense does to him."""
    damage_name: str = "damage"
    defense: str | None = None
    """Under rules that give the foe a choice of them, the one that these odds are for."""

    def shown_chances(self) -> dict[str, float]:
        if self.works is not None:
            return {"Hit": self.chances["hit"], "It works": self.works}
        return {label: self.chances[name] for name, label in self.labels.items()}

    def usual_damage(self) -> tuple[int, int]:
        """The tenth and ninetieth percentiles of the blows that land."""
        spread = self.spread()
        running = list(accumulate(chance for chance, _ in spread.values()))
        low, high = (list(spread)[bisect_left(running, share * running[-1])] for share in (0.1, 0.9))
        return low, high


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
        """`columns` has a `|` between each two."""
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
    """The same for a program."""
