"""Every sound, as a recipe. A new one needs a line here, and a case in `soundtrack.py` that says when it plays."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from tactics.ui.sound.synthesis import Maker, Wave, after, mixed

FAINT, USUAL, GREAT = 0, 1, 2
"""How much a sound matters. In a crowd and at speed, the lesser ones are left out."""
_PITCHES = (1.0, 0.93, 1.08)
"""The pitch of each take of a sound."""


class Recipe(NamedTuple):
    rank: int
    level: float
    """The sound's peak at full force and full volume, from 0 to 1."""
    layers: Callable[[Maker], Sequence[Wave]]


def _tune(make: Maker, beat: float, *notes: float, under: float) -> list[Wave]:
    """Notes in turn. The last is held, over a lower one."""
    ends = beat * (len(notes) - 1)
    lead = [after(n * beat, make.horn(note, beat * 1.3)) for n, note in enumerate(notes[:-1])]
    return [*lead, after(ends, make.horn(notes[-1], 1.1)), after(ends, 0.6 * make.horn(under, 1.1))]


SOUNDS = {
    "swing": Recipe(FAINT, 0.11, lambda m: [m.rush(1500, 500, 0.2)]),
    "bow": Recipe(USUAL, 0.2, lambda m: [m.ring(0.2, 190, 385, 590, 800), 0.4 * m.rush(3200, 2000, 0.3)]),
    "hit": Recipe(USUAL, 0.7, lambda m: [0.35 * m.thump(300, 120, 0.16), m.noise(350, 2400, 0.16)]),
    "heavy hit": Recipe(
        USUAL,
        0.8,
        lambda m: [0.35 * m.thump(220, 75, 0.3), m.noise(250, 1800, 0.3), 0.5 * m.scatter(6, 900, 2600, 0.08)],
    ),
    "armor": Recipe(USUAL, 0.45, lambda m: [m.ring(0.17, 1130, 1790, 2710, 3950), 0.8 * m.noise(1500, 6000, 0.06)]),
    "shield": Recipe(USUAL, 0.65, lambda m: [m.ring(0.2, 215, 370, 585, 940), 0.8 * m.noise(700, 3500, 0.05)]),
    "parry": Recipe(USUAL, 0.45, lambda m: [m.ring(0.6, 1660, 2490, 3720, 5230), 0.6 * m.noise(2500, 8000, 0.04)]),
    "snap": Recipe(USUAL, 0.6, lambda m: [m.noise(1200, 7000, 0.06), 0.6 * m.scatter(9, 1500, 4500, 0.25)]),
    "body": Recipe(USUAL, 0.35, lambda m: [0.3 * m.thump(150, 65, 0.24), m.noise(150, 800, 0.3, 0.012)]),
    "door": Recipe(FAINT, 0.3, lambda m: [m.ring(0.14, 150, 260, 470), after(0.06, 0.5 * m.noise(1400, 3200, 0.04))]),
    "knock": Recipe(USUAL, 0.65, lambda m: [m.ring(0.28, 135, 245, 410, 690), 0.7 * m.noise(500, 2500, 0.07)]),
    "scrape": Recipe(USUAL, 0.35, lambda m: [m.noise(500, 2800, 0.35, 0.05), 0.6 * m.scatter(12, 1200, 3500, 0.5)]),
    "sizzle": Recipe(USUAL, 0.35, lambda m: [0.7 * m.noise(3000, 9000, 0.7, 0.04), m.scatter(14, 1200, 5000, 0.5)]),
    "cast": Recipe(USUAL, 0.25, lambda m: [m.rush(500, 2600, 0.5), after(0.3, 0.5 * m.ring(0.6, 1320, 1980, 2640))]),
    "cure": Recipe(
        USUAL, 0.3, lambda m: [after(0.09 * n, m.ring(0.9, hz, 2 * hz)) for n, hz in enumerate((784, 988, 1175))]
    ),
    "blast": Recipe(GREAT, 0.9, lambda m: [0.3 * m.thump(140, 48, 0.7), m.noise(150, 2200, 1.1, 0.03)]),
    "slam": Recipe(
        GREAT,
        1.0,
        lambda m: [
            0.4 * m.thump(170, 50, 0.6),
            m.noise(180, 1400, 0.6),
            after(0.1, 0.15 * m.scatter(16, 1200, 4200, 0.6)),
        ],
    ),
    "burst": Recipe(
        GREAT, 1.0, lambda m: [0.4 * m.thump(190, 70, 0.35), m.noise(400, 5000, 0.35), m.scatter(34, 450, 3200, 0.8)]
    ),
    "plunge": Recipe(GREAT, 0.35, lambda m: [m.rush(1500, 260, 0.8)]),
    "landing": Recipe(GREAT, 0.8, lambda m: [0.35 * m.thump(120, 46, 0.5), m.noise(130, 700, 0.8)]),
    "splash": Recipe(
        GREAT,
        0.75,
        lambda m: [0.25 * m.thump(140, 320, 0.2), m.noise(500, 5500, 0.9, 0.03), 0.4 * m.scatter(22, 600, 2200, 0.9)],
    ),
    "victory": Recipe(GREAT, 0.4, lambda m: _tune(m, 0.14, 293.7, 370.0, 440.0, 587.3, under=293.7)),
    "defeat": Recipe(GREAT, 0.4, lambda m: _tune(m, 0.3, 293.7, 261.6, 220.0, under=146.8)),
    "draw": Recipe(GREAT, 0.35, lambda m: _tune(m, 0.25, 293.7, 293.7, under=220.0)),
}


def takes_of(name: str) -> list[Wave]:
    """Every take of a sound. A great one is heard seldom, and needs only one."""
    return [wave_of(name, take) for take in range(1 if SOUNDS[name].rank == GREAT else len(_PITCHES))]


def wave_of(name: str, take: int = 0) -> Wave:
    """One take of a sound. Equal arguments give equal samples."""
    recipe = SOUNDS[name]
    return recipe.level * mixed(*recipe.layers(Maker(take, _PITCHES[take])))
