"""Encumbrance: what the weight that a fighter carries does to his numbers."""

from typing import NamedTuple

from tactics.hackmaster.character.abilities import Score

_WEAKEST = 3
_MEDIUM_LIMIT_LB = (
    *((20, 22), (24, 26), (29, 31), (32, 34), (36, 38), (39, 40), (42, 43), (44, 45), (48, 52)),
    *((56, 61), (66, 71), (77, 84), (91, 99), (108, 118), (129, 142), (156, 171), (189, 209), (231, 256)),
)
"""For STR 3 to 20, with a fraction of up to 50 and of more. Ours: a lower STR counts as 3."""


class Load(NamedTuple):
    name: str
    defense: int = 0
    initiative: int = 0
    speed: int = 0
    dr: int = 0
    fatigue: int = 0
    walks: tuple[float, float, float] = (2, 3, 4)
    """His jog, run and sprint, as multiples of his walk."""
    top_pace: str = "sprint"


NO_LOAD = Load("no load")
_BY_QUARTERS_OF_THE_LIMIT = {
    1: NO_LOAD,
    2: Load("light load", -1, fatigue=1),
    4: Load("medium load", -2, 1, 1, 1, 3, (2, 2.5, 3)),
    6: Load("heavy load", -4, 2, 2, 2, 6, (1.5, 2, 2), "run"),
}
_OVERLOADED = Load("overloaded", -8, 4, 4, 4, 6, (1, 1, 1), "walk")


def limits_lb(strength: Score) -> list[int]:
    """The most that he can carry with no load, and with a light, a medium and a heavy one. Halves round up."""
    medium = _MEDIUM_LIMIT_LB[max(0, strength.whole - _WEAKEST)][strength.fraction > 50]
    return [(medium * quarters + 2) // 4 for quarters in _BY_QUARTERS_OF_THE_LIMIT]


def load_of(pounds: float, strength: Score) -> Load:
    bands = zip(limits_lb(strength), _BY_QUARTERS_OF_THE_LIMIT.values(), strict=True)
    return next((load for limit, load in bands if pounds <= limit), _OVERLOADED)
