"""What a rule set says about a fight, as plain data for the terminal and the window."""

from bisect import bisect_left
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Literal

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


@dataclass(frozen=True, slots=True)
class Card:
    health: float
    """From 1, unhurt, to 0."""
    health_text: str
    gear: str
    wounds: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Preview:
    """The exact odds of one blow, with no free attacks."""

    title: str
    chances: Mapping[str, float]
    """hit, shield, knockback, slam, pain and kill"""
    works: float | None
    """For a maneuver that does no damage, the chance that it has its effect."""
    mean_wound: float
    mean_slam: float
    harm: float
    """The share of the foe's remaining strength that it takes on average, for an AI to weigh."""
    wait: int
    spread: Callable[[], Mapping[int, tuple[float, float]]]
    """For each amount of damage: its chance, and the part of that in which it knocks him back."""

    def shown_chances(self) -> dict[str, float]:
        labels = {"hit": "Hit", "shield": "On the shield"} if self.chances["shield"] else {"hit": "Hit"}
        if self.works is not None:
            return {"Hit": self.chances["hit"], "It works": self.works}
        labels |= {"knockback": "Knock-back", "slam": "Wall slam", "pain": "Down in pain", "kill": "Kill"}
        return {label: self.chances[name] for name, label in labels.items()}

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
