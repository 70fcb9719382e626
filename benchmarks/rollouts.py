"""Plays a fight on from one moment many times, to learn what each of several orders is really worth."""

from collections import Counter
from collections.abc import Mapping, Sequence
from random import Random
from typing import TypeVar

from tactics.dice import DiceRoller, Die, Roll
from tactics.engine.fight import Fight
from tactics.engine.state.inputs import Input
from tactics.engine.state.world import Controller

T = TypeVar("T")


class DiceByPurpose(DiceRoller):
    """Gives a man's nth roll for a purpose the same faces whatever else is rolled, so rollouts share luck."""

    def reseed(self, seed: int) -> None:
        super().reseed(seed)
        self._seed, self._lots, self._rolls = seed, Random(seed), Counter[tuple[str, str]]()

    def roll(self, die: Die, roller: str, purpose: str) -> Roll:
        self._rolls[roller, purpose] += 1
        self._generator.seed(f"{self._seed} {roller} {purpose} {self._rolls[roller, purpose]}")
        return super().roll(die, roller, purpose)

    def by_lot(self, things: Sequence[T]) -> list[T]:
        return sorted(things, key=lambda _: self._lots.random())


def played_on(
    fight: Fight, inputs: Sequence[Input], controllers: Mapping[str, Controller], seed: int, seconds: int
) -> Fight:
    """A fork of the fight, played for so many more seconds with these inputs, these controllers and new dice."""
    twin = fight.fork(seed)
    twin.follow([*twin.inputs, *inputs], twin.second, controllers)
    with twin.world() as world:
        world.dice = DiceByPurpose(seed)
    twin.run(twin.second + seconds)
    return twin
