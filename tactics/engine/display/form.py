"""A rule set's character form as plain data: its boxes, the key that each fills, and how its text is read."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

from tactics.common.names import find
from tactics.common.schema import Table
from tactics.common.typed import typed_number
from tactics.engine.state.spell import Spell

COLUMNS = 12
"""The width of the form, in the units of `Box.width`."""
_NAME_AND_NUMBER = re.compile(r"(.*?)[\s:=]+(\S*\d+)")


@dataclass(frozen=True, slots=True)
class Notation:
    """How a value is written in a box. Text that makes no sense is read as itself, for the sheet's check to refuse."""

    read: Callable[[str], Any]
    write: Callable[[Any], str] = str


def _number(text: str) -> Any:
    number = typed_number(text)
    return text if number is None else number


def _name_and_number(text: str) -> Any:
    found = _NAME_AND_NUMBER.fullmatch(text)
    return (found[1], _number(found[2])) if found else (text, "")


WORDS = Notation(str)
NUMBER = Notation(_number)
NAME_AND_NUMBER = Notation(_name_and_number, lambda pair: f"{pair[0]} {pair[1]}".strip())
"""For a box of several items whose key takes a table, such as `skills`."""


@dataclass(frozen=True, slots=True)
class Box:
    label: str
    key: str | tuple[str, ...]
    """The fighter's key, or the keys that lead to it through nested tables."""
    width: int = 2
    notation: Notation = NUMBER
    choices: Mapping[str, str] = field(default_factory=dict)
    """The names to offer, each with a few words about it."""
    several: bool = False
    """True if the box holds a list. The notation is then that of one item."""
    is_tick: bool = False
    usual: str = ""
    """What is taken when the box is left empty."""
    tip: str = ""

    @property
    def path(self) -> tuple[str, ...]:
        return (self.key,) if isinstance(self.key, str) else self.key


Sections = Mapping[str, Sequence[Box]]


class CharacterForm(Protocol):
    @property
    def title(self) -> str:
        """The rule set's name as it is printed."""

    @property
    def pages(self) -> Mapping[str, Table]:
        """Each kind of sheet, such as "Character", with the keys that a new one starts from."""

    @property
    def sparring_partner(self) -> Table:
        """The keys of the foe that a party meets in a new lab."""

    def page_for(self, keys: Table) -> str:
        """The kind of sheet that best suits a fighter with these keys."""

    def sections(self, page: str, keys: Table, additions: Mapping[str, Sequence[Table]]) -> Sections:
        """The boxes by heading, given what has been typed so far, which may be faulty, and the file's own catalog."""


def named(names: Sequence[str] | Mapping[str, object]) -> dict[str, str]:
    """Choices that need no words about them."""
    return dict.fromkeys(names, "")


def chosen(keys: Table, key: str, known: Sequence[str] | Mapping[str, object]) -> list[str]:
    """The known names among those that a key holds, whether it holds one or a list."""
    value = keys.get(key)
    found = (find(each, known) for each in (value if isinstance(value, list) else [value]) if isinstance(each, str))
    return list(dict.fromkeys(filter(None, found)))


def spell_choices(spells: Mapping[str, Spell]) -> dict[str, str]:
    return {
        name: f"level {spell.level}" + " (our figures)" * (spell.confidence == "ours") for name, spell in spells.items()
    }


NAME = Box("Name", "name", 4, WORDS)
SIDE = Box("Side", "side", 2, WORDS, usual="his own", tip="Fighters with the same side are allies.")
COUNT = Box("How many", "count", usual="1", tip="0 leaves him out of a fight.")
NOTES = Box("Notes", "notes", COLUMNS, WORDS, tip="Shown on his card. No fight uses them.")
