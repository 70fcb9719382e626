"""Parsing `--set KEY=VALUE`, which overrides a key of the scenario, of a fighter, of a side or of everyone."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

from tactics.common.errors import InputError
from tactics.common.names import fold
from tactics.common.resources import parse_toml
from tactics.common.schema import Table

EVERYONE = "*"
_DEEPEST = 8


@dataclass(frozen=True, slots=True)
class Override:
    keys: tuple[str, ...]
    value: Any

    @classmethod
    def parse(cls, text: str) -> Self:
        key, equals, value = text.partition("=")
        keys = tuple(part.strip().strip("\"'") for part in key.split("."))
        if not equals or not keys[-1] or len(keys) > _DEEPEST:
            raise InputError(f"--set {text}: write KEY=VALUE, such as Red.weapon=dagger")
        return cls(keys, _value(value.strip()))

    def table(self, skip: int = 0) -> Table:
        """The override as nested tables, without its first `skip` keys."""
        nested = self.value
        for key in reversed(self.keys[skip + 1 :]):
            nested = {key: nested}
        return {self.keys[skip]: nested}

    def for_fighter(self, name: str) -> Table | None:
        """The override as a table of a fighter's keys, or None if it is not for `name`, which may hold dots."""
        for length in range(1, len(self.keys)):
            if fold(".".join(self.keys[:length])) == fold(name):
                return self.table(length)
        return None

    def __str__(self) -> str:
        return f"--set {'.'.join(self.keys)}"


def keys_for(names: Sequence[str], overrides: Sequence[Override | None]) -> dict[int, Table]:
    """The keys that each override sets for any of these names, by the override's place in the list."""
    found = (next(filter(None, map(each.for_fighter, names)), None) if each else None for each in overrides)
    return {number: keys for number, keys in enumerate(found) if keys}


def _value(text: str) -> Any:
    """The value read as TOML, or else as plain text, so that words need no quotes and `12,7` needs no brackets."""
    for written in (text, f"[{text}]") if "," in text else (text,):
        try:
            return parse_toml(f"value = {written}")["value"]
        except InputError:
            continue
    return text
