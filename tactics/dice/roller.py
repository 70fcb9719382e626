"""`DiceRoller`, the only source of chance in a fight."""

from collections import deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from random import Random, SystemRandom
from typing import TypeVar

from tactics.common.errors import InputError
from tactics.dice.notation import Die
from tactics.dice.sums import Roll

T = TypeVar("T")


def new_seed() -> int:
    """A random seed that is short enough to read out and type again."""
    return SystemRandom().randrange(1_000_000)


class DiceRoller:
    """Rolls dice for a named fighter (the roller) and a purpose. Faces fixed for that pair come before random ones.

    Every random face comes from `Random.random()`, the one sequence that Python keeps the same across versions.
    """

    def __init__(self, seed: int, fixed: Mapping[tuple[str, str], Iterable[int]] | None = None) -> None:
        self.reseed(seed)
        self.at_the_table: Callable[[str, str, int], int | None] | None = None
        """Asks for the face of a real die, given the roller, purpose and sides. None leaves the roll to the program."""
        self._fixed = {key: deque(faces) for key, faces in (fixed or {}).items()}

    def reseed(self, seed: int) -> None:
        self._generator = Random(seed)
        self._random = self._generator.random

    def copy(self) -> "DiceRoller":
        """A roller that will give the same rolls from here on. It asks for no real dice."""
        roller = DiceRoller(0, self._fixed)
        roller._generator.setstate(self._generator.getstate())
        return roller

    def roll(self, die: Die, roller: str, purpose: str) -> Roll:
        sides = die.sides
        faces: tuple[int, ...] = (self._face(sides, roller, purpose),)
        while die.penetrates and faces[-1] > sides - die.top_faces:
            sides = die.further_sides
            faces += (self._face(sides, roller, purpose),)
        return _rolled(die, faces)

    def roll_all(self, dice: Iterable[Die], roller: str, purpose: str) -> tuple[Roll, ...]:
        rolls: tuple[Roll, ...] = ()
        for die in dice:
            rolls += (self.roll(die, roller, purpose),)
        return rolls

    def by_lot(self, things: Sequence[T]) -> list[T]:
        """The things in a random order."""
        return sorted(things, key=lambda _: self._random()) if len(things) > 1 else list(things)

    def unused(self) -> dict[tuple[str, str], list[int]]:
        """The fixed faces that no roll has called for."""
        return {key: list(faces) for key, faces in self._fixed.items() if faces}

    def _face(self, sides: int, roller: str, purpose: str) -> int:
        fixed = self._fixed and self._fixed.get((roller, purpose))
        if not fixed:
            real = self.at_the_table and self.at_the_table(roller, purpose, sides)
            return real or int(self._random() * sides) + 1
        face = fixed.popleft()
        if face > sides:
            raise InputError(f"fighter {roller!r}: dice.{purpose}: a d{sides} cannot show {face}; give 1 to {sides}")
        return face


@lru_cache(maxsize=2048)
def _rolled(die: Die, faces: tuple[int, ...]) -> Roll:
    return Roll(str(die), faces)
