"""What both rule sets need to read a Foundry VTT actor: its loosely typed fields, and the result of the reading.

An actor is only ever data. No macro, formula or address in one is run or fetched.
"""

import math
import re
import unicodedata
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field
from itertools import count

from tactics.common.catalog import Entry
from tactics.common.errors import InputError
from tactics.common.names import find, fold
from tactics.common.schema import Table
from tactics.common.typed import typed_number

MOST_ITEMS = 2000
_LARGEST = 1_000_000
_LONGEST_NAME = 80
_MOST_NAMED = 12


class Document:
    """An actor, or one of its items. A field is named by its path under `system`, such as "move.base"."""

    def __init__(self, raw: Mapping[str, object]) -> None:
        self.raw = raw
        self.name, self.type = as_name(raw.get("name")) or "unnamed", as_name(raw.get("type"))
        self._system = raw.get("system", raw.get("data"))  # `data` before Foundry 10

    def get(self, path: str) -> object:
        return dig(self._system, path)

    def given(self, path: str) -> float | None:
        """The number in a field, which may be written as text. None if the field is missing, null or empty."""
        value = self.get(path)
        if value is None or (isinstance(value, str) and not value.strip()):
            return None
        number = typed_number(value) if isinstance(value, str) else value
        if not isinstance(number, int | float) or not abs(number) <= _LARGEST:
            raise InputError(f"{self.name}: system.{path} must be a number, not {str(value)[:40]!r}")
        return number + 0  # a true or false becomes 1 or 0

    def number(self, path: str) -> float:
        return self.given(path) or 0

    def whole(self, path: str) -> int:
        return math.floor(self.number(path) + 0.5)

    def text(self, path: str) -> str:
        return as_name(self.get(path))

    def flag(self, path: str, *, otherwise: bool = False) -> bool:
        value = self.get(path)
        return otherwise if value is None else value not in (False, "", "false", "0")

    def items(self, *types: str) -> list["Document"]:
        """The actor's items of these types, or all of them."""
        items = tables_in(self.raw.get("items"))
        if len(items) > MOST_ITEMS:
            raise InputError(f"the actor has more than the limit of {MOST_ITEMS:,} items")
        return [Document(each) for each in items if not types or each.get("type") in types]

    def active_effects(self) -> list[str]:
        """The names of the effects on this actor or item that are switched on."""
        effects = (each for each in tables_in(self.raw.get("effects")) if not each.get("disabled"))
        return [as_name(each.get("name") or each.get("label")) or "unnamed" for each in effects]


def dig(value: object, path: str) -> object:
    """What lies at a dotted path in nested tables and lists, or None."""
    for key in path.split("."):
        if isinstance(value, list):
            value = {str(number): each for number, each in enumerate(value)}
        value = value.get(key) if isinstance(value, dict) else None
    return value


def tables_in(value: object) -> list[Table]:
    return [each for each in value if isinstance(each, dict)] if isinstance(value, list) else []


def as_name(value: object) -> str:
    """A field's text on one line, and short enough for a name. Empty if the field is not text or a number."""
    text = str(value)[: 10 * _LONGEST_NAME] if isinstance(value, str | int | float) else ""
    return " ".join("".join(" " if unicodedata.category(char) in ("Cc", "Cs") else char for char in text).split())[
        :_LONGEST_NAME
    ].strip()


def spoken_order(name: str) -> str:
    """A name in lower case and in the order of speech: "Axe, Battle" gives "battle axe"."""
    return " ".join(reversed([part.strip() for part in name.lower().split(",", 1)])).strip()


def namesake(name: str, known: Iterable[str]) -> str | None:
    """The known name that an item is called by, or else the longest one that is some run of its words."""
    words = re.findall(r"[^\s()]+", spoken_order(name))
    runs = {fold("".join(words[start:end])) for end in range(len(words) + 1) for start in range(end)}
    return max((each for each in known if fold(each) in runs), key=len, default=None)


@dataclass(slots=True)
class Imported:
    """An actor as a party file would have him, with notes on what was assumed or left behind."""

    fighter: Table
    catalog: dict[str, list[Table]] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)

    def left_out(self, what: str, names: Iterable[str]) -> None:
        """Note that these things were not carried over, if there are any."""
        if listed := list(dict.fromkeys(names)):
            more = len(listed) - _MOST_NAMED
            self.notes.append(
                f"not carried over, {what}: {', '.join(listed[:_MOST_NAMED])}" + f" and {more} more" * (more > 0)
            )

    def leave_other_items(self, actor: Document, read_types: Collection[str]) -> None:
        """Note, type by type, the actor's items that are not of the types that were read."""
        others = [each for each in actor.items() if each.type not in read_types]
        for kind in list(dict.fromkeys(each.type for each in others))[:_MOST_NAMED]:
            self.left_out(f"each {kind}", (each.name for each in others if each.type == kind))

    def entry(self, kind: str, model: type[Entry], keys: Table, like: Entry | None = None) -> str | None:
        """Add a catalog entry made from an item's numbers, and return its name. None, with a note, if it is unfit.

        With the name and numbers of the bundled entry `like`, that entry serves. Any other has its owner's name after
        its own, so that it changes nobody else's gear.
        """
        try:
            numbers = model.read(keys).model_dump(exclude={"name", "confidence"})
        except InputError as error:
            self.left_out(f"since {'; '.join(str(error).splitlines())}", [keys["name"]])
            return None
        if like and find(keys["name"], [like.name]) and numbers == like.model_dump(exclude={"name", "confidence"}):
            return like.name
        entries = self.catalog.setdefault(kind, [])
        for number in count(1):
            name = f"{keys['name'][:40]}{f' {number}' * (number > 1)} ({self.fighter['name'][:30].strip()})"
            table = keys | {"name": name, "confidence": "from Foundry"}
            if table in entries:
                break
            if not find(name, [each["name"] for each in entries]):
                entries.append(table)
                break
        return name


@dataclass(frozen=True, slots=True)
class ActorReader:
    """How a rule set reads the actors of its Foundry game system."""

    system_id: str
    telltale: str
    """A field under `system` that only this game system's actors have, for a file that does not name its system."""
    types: tuple[str, ...]
    """The types of actor that can fight."""
    read: Callable[[Document], Imported]
