"""Between the text in a box of the character form and the keys of a fighter."""

import re
from collections.abc import Sequence
from typing import Any

import tomlkit

from tactics.common.errors import InputError
from tactics.common.names import find, fold
from tactics.common.resources import parse_toml
from tactics.common.schema import Table
from tactics.engine.display.form import NAME_AND_NUMBER, Box, Notation

_ITEM = re.compile(r"(?:\([^()]*\)|[^,])+")
"""One item of a list. A comma in brackets is part of a name."""


def value_at(keys: Table, path: Sequence[str]) -> Any:
    """The value under these nested keys, however they are spelled; or None."""
    value: Any = keys
    for key in path:
        value = value.get(find(key, value)) if isinstance(value, dict) else None
    return value


def with_value(keys: Table, path: Sequence[str], value: Any) -> Table:
    """A copy of the keys with a value set, or taken out if it is None. A table that this leaves empty goes too."""
    key = find(path[0], keys) or path[0]
    if len(path) > 1:
        value = with_value(keys[key] if isinstance(keys.get(key), dict) else {}, path[1:], value) or None
    return {name: each for name, each in (keys | {key: value}).items() if each is not None}


def split_items(text: str) -> list[str]:
    return [item.strip() for item in _ITEM.findall(text) if item.strip()]


def texts_in(box: Box, keys: Table, boxes: Sequence[Box]) -> list[str]:
    """What a box shows: one text, or one for each item, or none if it is empty. `boxes` are all those of the page."""
    value = value_at(keys, box.path)
    if value is None:
        return []
    if box.notation is NAME_AND_NUMBER:
        pairs = value.items() if isinstance(value, dict) else [(value, "")]
        return [box.notation.write(pair) for pair in pairs if not find(str(pair[0]), _in_other_boxes(box, boxes))]
    return [box.notation.write(each) for each in (value if box.several and isinstance(value, list) else [value])]


def with_texts(box: Box, keys: Table, texts: Sequence[str], boxes: Sequence[Box]) -> Table:
    """A copy of the keys in which the box holds these texts."""
    values = [box.notation.read(text.strip()) for text in texts if text.strip()]
    if box.notation is NAME_AND_NUMBER:
        old, others = value_at(keys, box.path), _in_other_boxes(box, boxes)
        table = {name: each for name, each in old.items() if find(name, others)} if isinstance(old, dict) else {}
        for name, number in values:
            table = with_value(table, [name], number)
        return with_value(keys, box.path, table or None)
    return with_value(keys, box.path, None if not values else values if box.several else values[0])


def _in_other_boxes(box: Box, boxes: Sequence[Box]) -> list[str]:
    """The keys inside a box's table that have boxes of their own."""
    return [each.path[-1] for each in boxes if each.path[:-1] == box.path]


def boxes_for_the_rest(keys: Table, boxes: Sequence[Box]) -> list[Box]:
    """A box for each of a fighter's keys that the page has none for, so that it is seen and can be changed."""
    paths = [tuple(map(fold, box.path)) for box in boxes]

    def rest(table: Table, above: tuple[str, ...]) -> list[Box]:
        found = []
        for key, value in table.items():
            path = (*above, key)
            if tuple(map(fold, path)) in paths:
                continue
            if isinstance(value, dict) and value:
                found += rest(value, path)
            else:
                label = ", ".join(path).replace("_", " ").capitalize()
                width = min(12, 3 * (1 + max(len(label), len(_AS_IN_A_FILE.write(value))) // 22))
                found.append(Box(label, path, width, _AS_IN_A_FILE, tip="Empty the box to take it off his sheet."))
        return found

    return rest(keys, ())


def _read_toml(text: str) -> Any:
    try:
        return parse_toml(f"value = {text}")["value"] if text[0] in "[{" or "#" not in text else text
    except InputError:
        return text


def _write_toml(value: Any) -> str:
    if isinstance(value, str):
        return value
    line = tomlkit.array()
    line.append(value)
    return line.as_string()[1:-1]


_AS_IN_A_FILE = Notation(_read_toml, _write_toml)
