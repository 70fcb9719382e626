"""`DiceRoller`, the only source of chance in a fight."""

from collections import deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from random import Random, SystemRandom
from typing import TypeVar

from tactics.common.errors import InputError
from tactics.dice.notation import Die
from tactics.dice.real import ANY_FACE, THE_REST, TOTAL, Wanted, faces_for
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
        self.at_the_table: Callable[[str, Wanted], str] | None = None
        """Asks a roller for a real die, and returns one of the answers of `dice/real.py`."""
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
        if self.at_the_table:
            return self._ask_for((die,), roller, purpose, self.at_the_table)[0]
        sides = die.sides
        faces: tuple[int, ...] = (self._face(sides, roller, purpose),)
        while die.penetrates and faces[-1] > sides - die.top_faces:
            sides = die.further_sides
            faces += (self._face(sides, roller, purpose),)
        return _rolled(die, faces)

    def roll_all(self, dice: Iterable[Die], roller: str, purpose: str) -> tuple[Roll, ...]:
        if self.at_the_table:
            return self._ask_for(tuple(dice), roller, purpose, self.at_the_table)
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

    def _ask_for(
        self, dice: tuple[Die, ...], roller: str, purpose: str, ask: Callable[[str, Wanted], str]
    ) -> tuple[Roll, ...]:
        wanted, answer = Wanted(purpose, dice), ANY_FACE
        while len(wanted.rolled) < len(dice):
            if answer != THE_REST:
                answer = ANY_FACE if self._fixed.get((roller, purpose)) else ask(roller, wanted)
            if answer.startswith(TOTAL):
                return tuple(map(_rolled, dice, faces_for(dice, int(answer.removeprefix(TOTAL)))))
            die, sides = dice[len(wanted.rolled)], wanted.sides
            faces = (*wanted.faces, int(answer) if answer.isdigit() else self._face(sides, roller, purpose))
            if die.penetrates and faces[-1] > sides - die.top_faces:
                wanted = Wanted(purpose, dice, wanted.rolled, faces)
            else:
                wanted = Wanted(purpose, dice, (*wanted.rolled, _rolled(die, faces)))
        return wanted.rolled

    def _face(self, sides: int, roller: str, purpose: str) -> int:
        fixed = self._fixed and self._fixed.get((roller, purpose))
        if not fixed:
            return int(self._random() * sides) + 1
        face = fixed.popleft()
        if face > sides:
            raise InputError(f"fighter {roller!r}: dice.{purpose}: a d{sides} cannot show {face}; give 1 to {sides}")
        return face


@lru_cache(maxsize=2048)
def _rolled(die: Die, faces: tuple[int, ...]) -> Roll:
    return Roll(str(die), faces)
