"""Real dice, rolled at the table: what is asked for, and the faces that a typed total stands for."""

from collections.abc import Sequence
from dataclasses import dataclass

from tactics.common.errors import InputError
from tactics.dice.notation import Dice, Die
from tactics.dice.sums import Roll

ANY_FACE, THE_REST, TOTAL = "any", "rest", "="
"""The answers other than a face: the program rolls this face, or all that are left; and what a total begins with."""
_MOST_TOTAL = 9999


@dataclass(frozen=True, slots=True)
class Wanted:
    """The next face that a roll needs."""

    purpose: str
    dice: tuple[Die, ...]
    rolled: tuple[Roll, ...] = ()
    """The dice of this roll that are finished."""
    faces: tuple[int, ...] = ()
    """The faces so far of the die in hand. There are some only if it is penetrating."""

    @property
    def sides(self) -> int:
        die = self.dice[len(self.rolled)]
        return die.further_sides if self.faces else die.sides

    @property
    def takes_a_total(self) -> bool:
        return not self.rolled and not self.faces

    def answer_for(self, typed: str, *, as_total: bool) -> str:
        """The answer that a typed number means, or raise InputError.

        A number that a lone die can show is always its face, so 1, 19 and 20 are natural and a top face penetrates.
        """
        number = int(typed) or (self.sides if self.sides in (10, 100) and not self._is_sum(as_total) else 0)
        has_penetrated = len(self.dice) == 1 and self.dice[0].penetrates and number > self.sides
        if self.takes_a_total and (self._is_sum(as_total) or has_penetrated):
            faces_for(self.dice, number)
            return f"{TOTAL}{number}"
        if not 1 <= number <= self.sides:
            raise InputError(f"A d{self.sides} cannot show {number}. Type 1 to {self.sides}.")
        return str(number)

    def accepts(self, answer: str) -> bool:
        number = answer.removeprefix(TOTAL)
        if not (number.isascii() and number.isdigit() and len(number) <= len(str(_MOST_TOTAL))):
            return answer in (ANY_FACE, THE_REST)
        if number == answer:
            return 1 <= int(number) <= self.sides
        return self.takes_a_total and len(self.dice) <= int(number) <= _highest(self.dice)

    def _is_sum(self, as_total: bool) -> bool:
        return as_total and len(self.dice) > 1


def faces_for(dice: Sequence[Die], total: int) -> list[tuple[int, ...]]:
    """Each die's faces for a total, or raise InputError. Ours: they are even, and at most one die penetrates."""
    if not len(dice) <= total <= _highest(dice):
        span = f"{len(dice)} or more" if total < len(dice) else f"at most {_highest(dice):,}"
        raise InputError(f"{Dice(tuple(dice))} cannot come to {total}: it comes to {span}. Leave out the modifiers.")
    values, tops = [1] * len(dice), [die.sides - die.top_faces * die.penetrates for die in dice]
    while sum(values) < total and (open_ := [n for n, top in enumerate(tops) if values[n] < top]):
        values[min(open_, key=lambda n: values[n] / tops[n])] += 1
    if left := total - sum(values):
        values[next(n for n, die in enumerate(dice) if die.penetrates)] += left
    return [_faces_of(die, value) for die, value in zip(dice, values, strict=True)]


def _highest(dice: Sequence[Die]) -> int:
    return _MOST_TOTAL if any(die.penetrates for die in dice) else sum(die.sides for die in dice)


def _faces_of(die: Die, value: int) -> tuple[int, ...]:
    sides, faces = die.sides, [min(value, die.sides)]
    while die.penetrates and faces[-1] > sides - die.top_faces:
        value, sides = value - faces[-1] + 1, die.further_sides
        faces.append(min(value, sides))
    return tuple(faces)
