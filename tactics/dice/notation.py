"""Dice notation, such as `2d8p+3`: parsing and printing it."""

import re
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple, Self

from tactics.common.errors import InputError
from tactics.common.typed import with_plain_minus

MAX_DICE = 100
MAX_SIDES = 1000

_DICE = r"\d{0,9}d\d{1,9}p?"
_RUN = rf"(?:{_DICE}|\d{{1,4}})(?:\+{_DICE}|[+-]\d{{1,4}})*"
_EXPRESSION = re.compile(rf"(?:{_RUN}|\({_RUN}\))(?:\+\({_RUN}\)|\+{_DICE}|[+-]\d{{1,4}})*", re.ASCII)
_TERM = re.compile(r"(\d*)d(\d+)(p?)|([+-]?\d+)(?![\dd])")
_LONGEST = 1000
_FURTHER_SIDES = {20: 6, 100: 20}


class Die(NamedTuple):
    sides: int
    penetrates: bool = False
    top_faces: int = 1
    """On how many of its highest faces it penetrates. A die that does so on two is written as in `d4pp`."""

    @property
    def further_sides(self) -> int:
        """The sides of the die rolled again after a top face: a d20 goes on with a d6, and a d100 with a d20."""
        return _FURTHER_SIDES.get(self.sides, self.sides)

    def __str__(self) -> str:
        return f"d{self.sides}{'p' * self.top_faces if self.penetrates else ''}"


class Dice(NamedTuple):
    dice: tuple[Die, ...]
    plus: int = 0

    @classmethod
    def parse(cls, text: str) -> Self:
        compact = "".join(with_plain_minus(text).lower().split()).replace("!p", "p")  # !p is Roll20's spelling
        if len(compact) > _LONGEST or "d" not in compact or not _EXPRESSION.fullmatch(compact):
            raise InputError(f"cannot read the dice {text[:40]!r}; write them like 2d8p+3 or d4p+d6")
        dice: list[Die] = []
        plus = 0
        for count, sides, penetrates, number in _TERM.findall(compact):
            if number:
                plus += int(number)
                continue
            if not 2 <= int(sides) <= MAX_SIDES:
                raise InputError(f"a die has 2 to {MAX_SIDES:,} sides, not {sides}")
            if not 1 <= int(count or 1) <= MAX_DICE - len(dice):
                raise InputError(f"an expression has 1 to {MAX_DICE} dice; {text[:40]!r} has not")
            dice += [Die(int(sides), bool(penetrates))] * int(count or 1)
        return cls(tuple(dice), plus)

    @lru_cache(maxsize=256)  # noqa: B019 (dice are small values)
    def without_penetration(self) -> "Dice":
        return Dice(tuple(Die(die.sides) for die in self.dice), self.plus)

    @lru_cache(maxsize=256)  # noqa: B019
    def __str__(self) -> str:
        runs = ((len(list(same)), die) for die, same in groupby(self.dice))
        dice = "+".join(f"{count if count > 1 else ''}{die}" for count, die in runs)
        return f"{dice}{self.plus:+}".lstrip("+") if self.plus else dice
