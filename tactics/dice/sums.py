"""Rolls and their sums, kept whole so that anyone can check them by hand."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Self

Modifiers = Mapping[str, int]


@dataclass(frozen=True)
class Roll:
    """One rolled die: its first face, and any further faces from penetration."""

    die: str
    faces: tuple[int, ...]

    @cached_property
    def natural(self) -> int:
        return self.faces[0]

    @cached_property
    def value(self) -> int:
        return sum(self.faces) - len(self.faces) + 1

    def __str__(self) -> str:
        return f"{self.die}[{self.natural}{''.join(f'+{face}-1' for face in self.faces[1:])}]"


@dataclass(frozen=True, slots=True)
class Sum:
    """Rolls and named modifiers. `total` is always their sum, so a halving or a cap is a modifier too."""

    rolls: tuple[Roll, ...]
    modifiers: Modifiers
    total: int

    @classmethod
    def of(cls, rolls: Iterable[Roll], modifiers: Modifiers | None = None) -> Self:
        rolled, counted, total = tuple(rolls), {}, 0
        for name, value in modifiers.items() if modifiers else ():
            if value:
                counted[name] = value
                total += value
        for roll in rolled:
            total += roll.value
        return cls(rolled, counted, total)

    @property
    def natural(self) -> int:
        return self.rolls[0].natural

    def brought_to(self, total: int, why: str) -> "Sum":
        if total == self.total:
            return self
        return Sum(self.rolls, {**self.modifiers, why: self.modifiers.get(why, 0) + total - self.total}, total)

    def __str__(self) -> str:
        terms = [" + ".join(map(str, self.rolls)), written(self.modifiers)]
        return f"{' '.join(filter(None, terms))} = {self.total}"


def written(modifiers: Mapping[str, float]) -> str:
    """The modifiers that are not zero, as text: `+3 STR -2 cramped`."""
    return " ".join(f"{value:+g} {name}" for name, value in modifiers.items() if value)
