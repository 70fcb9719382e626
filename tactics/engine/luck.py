"""A ledger of a fight's luck: how far each roll left a fighter from where it was expected to leave him.

A rule set reads a fight's events into a `Ledger`. It may guess as roughly as it likes at what a roll is worth, but
every entry must have a mean of exactly zero. So an entry is a function of the faces less that function's exact mean,
and all else that goes into it, the standings included, must have been settled before those dice were rolled.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property, lru_cache
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from tactics.engine.state.events import Event
from tactics.engine.state.setup import Entrant, Setup

Floats = NDArray[np.float64]

RUNGS = 10
"""The number of strengths at which a fighter's part in the fight is weighed. Any other lies between two of them."""
_FOES_SAMPLED = 8


class Luck(IntEnum):
    """What a roll was for."""

    ATTACK = 0
    DAMAGE = 1
    ENDURANCE = 2
    """A check that keeps a wounded man in the fight."""
    WALL = 3
    TIMING = 4
    """Initiative, and free attacks."""
    FOOTING = 5
    """A fall, or a lost weapon."""
    MORALE = 6


@dataclass(frozen=True, eq=False)
class Profile:
    """A rough measure of one fighter. His strength is the number of his foes' blows that he can expect to last."""

    side: int
    fresh: float
    """His strength as the fight begins."""
    most: float
    last_gasp: float
    """His strength with the worst wounds that he can bear. Below it, his own blows count for less."""
    power: float
    """The strength that he takes from his foes in a second."""
    wait_s: float

    @cached_property
    def rungs(self) -> Floats:
        return np.append([0, self.last_gasp / 2], np.linspace(self.last_gasp, self.most + 1e-6, RUNGS - 2))

    def on_rungs(self, strengths: Floats) -> Floats:
        """A row for each strength, which shares 1 between the two rungs that it lies between."""
        places = np.interp(strengths, self.rungs, np.arange(RUNGS))
        shares: Floats = np.maximum(0, 1 - abs(places[:, None] - np.arange(RUNGS)))
        return shares


class Standing:
    """One fighter at one moment of one fight. `Ledger.update` changes him."""

    __slots__ = ("due", "harm_a_second", "power", "profile", "strength")

    def __init__(self, profile: Profile) -> None:
        self.profile, self.power = profile, profile.power
        self.strength = self.harm_a_second = 0.0
        self.due = 0


class Ledger:
    """The entries of one fight. Each has the sides' standings before the roll, and the roll's shift of one fighter."""

    OF_AN_ENTRY = 8
    """The figures that begin an entry: the kind of luck, the second, and the fighter's side, strength, harm a second,
    power, last gasp and most."""
    OF_A_SIDE = 4
    """The sums that follow for each side: strength, harm a second, and that harm by 1 / wait and by due / wait."""

    def __init__(self, setup: Setup, profiles: Mapping[str, Profile], since: int = 0) -> None:
        """Rolls before the second `since` are left out."""
        self.entries: list[float] = []
        self.shifts: list[Floats] = []
        """For each entry, the change in the chance that he is on each rung, to be multiplied by its `amounts`."""
        self.amounts: list[float] = []
        self.standings = {name: Standing(profile) for name, profile in profiles.items()}
        self.sums = [0.0] * self.OF_A_SIDE * (1 + max(each.side for each in profiles.values()))
        self._since = since
        self._fixed = {
            (each.name, purpose): len(faces) for each in setup.entrants for purpose, faces in each.entry.dice.items()
        }
        for each in self.standings.values():
            self.update(each, each.profile.fresh, 0)

    def update(self, man: Standing, strength: float, due: int) -> None:
        """Record his strength, the second of his next blow, and any change that has been made to his `power`."""
        profile, sums, before = man.profile, self.sums, man.harm_a_second
        harm = man.power if strength >= profile.last_gasp else man.power * strength / profile.last_gasp
        first = profile.side * self.OF_A_SIDE
        sums[first] += strength - man.strength
        sums[first + 1] += harm - before
        sums[first + 2] += (harm - before) / profile.wait_s
        sums[first + 3] += (harm * due - before * man.due) / profile.wait_s
        man.strength, man.harm_a_second, man.due = strength, harm, due

    def is_random(self, roller: str, purpose: str, faces: int) -> bool:
        """Whether a roll that has shown this many faces had none of a script's fixed dice in it. Ask once a roll.

        Rolls that nobody asks about only make it wait longer before it says yes.
        """
        left = self._fixed and self._fixed.get((roller, purpose))
        if left:
            self._fixed[roller, purpose] = max(0, left - faces)
        return not left

    def enter(self, luck: Luck, second: int, man: Standing, shift: Floats, amount: float = 1.0) -> None:
        if man.strength > 0 and second >= self._since:
            it = man.profile
            self.entries += (
                int(luck),
                second,
                it.side,
                man.strength,
                man.harm_a_second,
                man.power,
                it.last_gasp,
                it.most,
            )
            self.entries += self.sums
            self.shifts.append(shift)
            self.amounts.append(amount)

    def enter_setback(self, luck: Luck, second: int, man: Standing, to: float, surprise: float) -> None:
        """Enter a roll that might have lowered his strength `to` this. `surprise` is 1 or 0, less its chance."""
        self.enter(luck, second, man, _step(man.profile, man.strength, to), surprise)


@lru_cache(maxsize=4096)
def _step(profile: Profile, strength: float, to: float) -> Floats:
    before, after = profile.on_rungs(np.array([strength, to]))
    shift: Floats = after - before
    return shift


class LuckReader(Protocol):
    """Reads the fights of one setup."""

    @property
    def steepness(self) -> float:
        """How surely the stronger of two fighters wins: his log odds, by the log of the ratio of their might."""

    @property
    def profiles(self) -> Mapping[str, Profile]: ...

    def read(self, events: Iterable[Event], ledger: Ledger) -> None: ...


def some_foes(setup: Setup) -> dict[str, Sequence[Entrant]]:
    """For each side, a few of its foes from all through the list, by whom to judge what its fighters are worth."""
    foes = {side: [each for each in setup.entrants if each.side != side] for side in setup.sides}
    return {side: all_of_them[:: len(all_of_them) // _FOES_SAMPLED + 1] for side, all_of_them in foes.items()}
