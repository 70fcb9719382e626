"""Foundry's names for modifiers and sizes, and what they are in Tactics."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from tactics.common.actors import Document
from tactics.common.names import find
from tactics.common.schema import Table

MODIFIERS = {"atk": "attack", "def": "defense", "dmg": "damage", "spd": "speed", "init": "initiative", "dr": "dr"}
MODIFIERS |= {"reach": "reach", "hp": "hp"}
OWNED, CARRIED, EQUIPPED, INNATE = range(4)
"""The values of an item's `state`."""


class Scale(NamedTuple):
    """One row of Foundry's table of sizes. A race may take each column from a different row."""

    size: str
    hp: int
    reach_ft: int
    pace: float


SCALES = (
    Scale("tiny", 0, -2, 1 / 3),
    Scale("small", 5, -1, 1 / 2),
    Scale("medium", 10, 0, 1),
    Scale("large", 15, 1, 2),
    Scale("huge", 20, 2, 3),
    Scale("gigantic", 25, 3, 4),
    Scale("enormous", 35, 5, 6),
    Scale("colossal", 70, 12, 13),
)


def scale_at(document: Document, path: str) -> Scale | None:
    """The size that a field gives, by its number from 1 or by its name. None for 0, or for an empty field."""
    if named := next((each for each in SCALES if find(document.text(path), [each.size, each.size[0]])), None):
        return named
    number = document.whole(path)
    return SCALES[min(number, len(SCALES)) - 1] if number > 0 else None


def modifiers_at(document: Document, *paths: str, only: Iterable[str] = MODIFIERS) -> Table:
    """The sum of the modifiers in these fields, by their names in Tactics. Those that come to 0 are left out."""
    sums = {MODIFIERS[key]: sum(document.number(f"{path}.{key}") for path in paths) for key in only}
    return nonzero({name: total if name == "reach" else round(total) for name, total in sums.items()})


def nonzero(numbers: Mapping[str, float]) -> Table:
    return {name: number for name, number in numbers.items() if number}
