"""The bundled challenges, in the order of play."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

from tactics.files.scenario_parts.challenge_table import ChallengeTable, bundled_challenges
from tactics.files.scenario_parts.scenario_file import read_scenario_file
from tactics.files.sources import read_source


@dataclass(frozen=True, slots=True)
class Challenge:
    """What a list of challenges shows. `load_scenario(name)` gives the fight, with its goal."""

    name: str
    path: Path
    title: str
    rules: str
    idea: str
    hint: str
    seed: int | None
    """The seed that a puzzle is always played with. None for a challenge with fresh dice each time."""

    @property
    def is_puzzle(self) -> bool:
        return self.seed is not None


@cache
def challenges() -> tuple[Challenge, ...]:
    return tuple(_read(name, path) for name, path in bundled_challenges().items())


def challenge_after(name: str) -> Challenge | None:
    """The bundled challenge that follows this one. None after the last, or after a fight that is none of them."""
    names = [each.name for each in challenges()]
    return challenges()[names.index(name) + 1] if name in names[:-1] else None


def _read(name: str, path: Path) -> Challenge:
    keys = read_scenario_file(read_source(path)).keys
    table = keys.challenge or ChallengeTable()
    return Challenge(name, path, keys.title or name, keys.rules, table.idea, table.hint, table.seed)
