"""Dice that fall alike in two rollouts with one seed, however differently the two go."""

from collections.abc import Iterable, Mapping, Sequence
from hashlib import blake2b
from typing import TypeVar

from tactics.dice import DiceRoller, Die, Roll

T = TypeVar("T")


class CommonDice(DiceRoller):
    """Gives a fighter's nth blow the same dice whenever it is struck: its attack, the defense, the damage and the rest.

    Each face comes from a hash of the seed, the latest blow, the roller, the purpose and a count. No two faces of one
    rollout have the same key, so they are as independent as any dice.
    """

    def __init__(self, seed: int, blows: Mapping[str, int]) -> None:
        """`blows` says how many each fighter has struck so far, so that rollouts from different seconds agree too."""
        self.at_the_table, self._fixed = None, {}
        self._seed, self._blows = seed, dict(blows)
        self._blow = f"{seed}"
        self._faces_since_the_blow: dict[tuple[str, str], int] = {}

    def roll(self, die: Die, roller: str, purpose: str) -> Roll:
        if purpose == "attack":
            number = self._blows[roller] = self._blows.get(roller, 0) + 1
            self._blow, self._faces_since_the_blow = f"{self._seed}\n{roller}\n{number}", {}
        return super().roll(die, roller, purpose)

    def roll_all(self, dice: Iterable[Die], roller: str, purpose: str) -> tuple[Roll, ...]:
        return tuple(self.roll(die, roller, purpose) for die in dice)

    def by_lot(self, things: Sequence[T]) -> list[T]:
        return sorted(things, key=lambda _: self._draw("", "lot"))

    def _face(self, sides: int, roller: str, purpose: str) -> int:
        return (self._draw(roller, purpose) * sides >> 64) + 1

    def _draw(self, roller: str, purpose: str) -> int:
        """A random number of 64 bits."""
        number = self._faces_since_the_blow[roller, purpose] = self._faces_since_the_blow.get((roller, purpose), 0) + 1
        return int.from_bytes(blake2b(f"{self._blow}\n{roller}\n{purpose}\n{number}".encode(), digest_size=8).digest())
