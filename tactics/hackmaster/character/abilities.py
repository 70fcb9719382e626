"""Ability scores and their modifiers."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from tactics.common.catalog import bundled_table
from tactics.common.errors import InputError

TOP_SCORE = 20
TOP_CON = 22


class Score(NamedTuple):
    whole: int = 10
    fraction: int = 1

    @classmethod
    def parse(cls, text: object) -> "Score":
        """Read a score written as 15 or 15/73. As on percentile dice, /00 is a hundred."""
        found = re.fullmatch(r"\s*(\d{1,2})(?:\.0)?\s*(?:/\s*(\d{1,2}|100)\s*%?\s*)?", str(text))
        if not found or not 1 <= int(found[1]) <= TOP_SCORE:
            raise InputError(f'must be a score from 1 to {TOP_SCORE}, with any fraction as in "15/73", not {text!r}')
        return cls(int(found[1]), int(found[2] or 1) or 100)


class Abilities(NamedTuple):
    STR: Score
    DEX: Score
    CON: Score
    INT: Score
    WIS: Score

    def score(self, ability: str) -> int:
        return self._of(ability).whole

    def modifiers(self, number: str) -> dict[str, int]:
        """Each ability's modifier to one combat number, such as "attack" or "damage"."""
        return dict(self._modifiers(number))

    @lru_cache(maxsize=4096)  # noqa: B019 (abilities are small values)
    def _modifiers(self, number: str) -> dict[str, int]:
        found = {}
        for ability, numbers in bundled_table("hackmaster", "abilities").items():
            if columns := numbers.get(number):
                score = self._of(ability)
                column = columns.get("high" if score.fraction > 50 else "low", columns["low"])
                found[ability] = column[score.whole - 1]
        return found

    def lowered(self, abilities: Iterable[str], by: int) -> "Abilities":
        scores = {each: self._of(each)._replace(whole=max(1, self.score(each) - by)) for each in abilities}
        return self._replace(**scores)

    def _of(self, ability: str) -> Score:
        score: Score = getattr(self, ability)
        return score
