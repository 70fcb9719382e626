"""How even a skirmish is, and drawing one that is likely to be even."""

from random import Random
from typing import NamedTuple

from tactics.analysis.intervals import Estimate
from tactics.files.skirmish import teams
from tactics.files.sources import bundled_maps

FAIR = 0.35, 0.65
"""The chances to win between which a match is fair."""
HOPELESS = 0.2
ENOUGH_FIGHTS = 30
_LIKELY_FAIR = 0.25, 0.75


class Match(NamedTuple):
    map_name: str
    own_team: str
    foe_team: str


def chance_by_ratings(own_team: str, foe_team: str) -> float:
    """A first guess at the chance to win, which knows nothing of the map or of the foes' skill."""
    return 1 / (1 + float(10 ** ((teams()[foe_team].rating - teams()[own_team].rating) / 400)))


def verdict(chance: float) -> str:
    if chance < HOPELESS:
        return "Nearly hopeless"
    if chance < FAIR[0]:
        return "An uphill fight"
    if chance <= FAIR[1]:
        return "A fair fight"
    return "In your favor" if chance <= 1 - HOPELESS else "A walkover"


def is_fair(chance: Estimate, fights: int) -> bool | None:
    """Whether the trial fights show a fair match. None while they are too few to tell."""
    if chance.high < FAIR[0] or chance.low > FAIR[1]:
        return False
    return FAIR[0] <= chance.value <= FAIR[1] if fights >= ENOUGH_FIGHTS else None


def likely_fair(rules: str, seed: int) -> Match:
    """A random map, and two different teams whose ratings are close."""
    names, random = [name for name, team in teams().items() if team.rules == rules], Random(seed)
    pairs = [
        (own, foe)
        for own in names
        for foe in names
        if own != foe and _LIKELY_FAIR[0] <= chance_by_ratings(own, foe) <= _LIKELY_FAIR[1]
    ]
    return Match(random.choice(list(bundled_maps())), *random.choice(pairs))
