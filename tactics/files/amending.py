"""Changing a user's TOML file: only what differs is touched, so his comments, spellings and order stay."""

from collections.abc import Mapping, MutableMapping
from typing import Any

import tomlkit
from tomlkit.items import AoT, Comment, Item, Whitespace
from tomlkit.items import Table as Section

from tactics.common.names import find, fold
from tactics.common.schema import Table


def amended(text: str, before: Table, after: Table) -> str:
    """The text with the changes from `before` to `after`. What he has changed in it meanwhile is left alone."""
    document = tomlkit.parse(text)
    _amend(document, before, after, top=True)
    return tomlkit.dumps(document)


def name_of(table: Mapping[str, Any]) -> str:
    return str(table.get(find("name", table) or "", "")).strip()


def _amend(target: MutableMapping[str, Any], before: Table, after: Table, *, top: bool = False) -> None:
    for key, value in after.items():
        spelling, old = find(key, target) or key, before.get(find(key, before) or key)
        there = target.get(spelling)
        if value == old:
            continue
        if isinstance(value, dict) and isinstance(there, MutableMapping):
            _amend(there, old if isinstance(old, dict) else {}, value)
        elif top and isinstance(value, list) and value and all(isinstance(each, dict) for each in value):
            if isinstance(there, AoT):
                _amend_named(there, old or [], value)
            else:
                target[spelling] = AoT([_section(each, "\n") for each in value], parsed=True)
        else:
            target[spelling] = _item(value)
    for key in before:
        if not find(key, after) and (gone := find(key, target)):
            del target[gone]


def _amend_named(sections: AoT, before: list[Table], after: list[Table]) -> None:
    """Tables are paired by name. One that was renamed, or is the first of a split group, keeps the comments."""
    old = {fold(name_of(each)): each for each in before}
    there = {fold(name_of(each)): each for each in sections}
    names = [fold(name_of(each)) for each in after]
    gone = [name for name in old if name not in names and name in there]
    closing = _hand_on_comments(sections)
    kept = []
    for name, table in zip(names, after, strict=True):
        was = name if name in there else next((n for n in gone if n in there and _comes_from(table, old[n])), None)
        if was is None:
            kept.append(_section(table, "\n"))
        else:
            _amend(there[was], old.get(was, {}), table)
            kept.append(there.pop(was))
    kept += [section for name, section in there.items() if name not in old]
    for section in kept[:-1]:
        if not section.as_string().endswith("\n"):
            section.add(tomlkit.nl())
    _innermost(kept[-1]).value.body.append((None, Whitespace(closing)))
    sections.body[:] = kept


def _comes_from(new: Table, old: Table) -> bool:
    alike = sum(new.get(key) == value for key, value in old.items())
    return name_of(new) == f"{name_of(old)} 1" or 2 * alike >= len(old)


def _hand_on_comments(sections: AoT) -> str:
    """tomlkit counts the comments above a heading as the end of the table before. Returns those after the last."""
    lines = ""
    for section in sections:
        section.trivia.indent, lines = lines + section.trivia.indent, ""
        body = _innermost(section).value.body
        while body and isinstance(body[-1][1], Comment | Whitespace):
            lines = body.pop()[1].as_string() + lines
    return lines


def _innermost(section: Section) -> Section:
    """The table that its last line belongs to."""
    key, last = section.value.body[-1] if section.value.body else (None, None)
    if isinstance(last, AoT):
        return _innermost(last[-1])
    return _innermost(last) if isinstance(last, Section) and key and not key.is_dotted() else section


def _section(table: Table, above: str) -> Section:
    section = tomlkit.table(is_super_table=False)
    section.update({key: _item(value) for key, value in table.items()})
    section.trivia.indent = above
    return section


def _item(value: Any) -> Item:
    if isinstance(value, dict):
        inline = tomlkit.inline_table()
        inline.update({key: _item(each) for key, each in value.items()})
        return inline
    if isinstance(value, list):
        array = tomlkit.array()
        array.extend(map(_item, value))
        return array.multiline(any(isinstance(each, dict) for each in value))
    if isinstance(value, str) and "\n" in value:
        return tomlkit.value(tomlkit.string(value, multiline=True).as_string().replace('"""', '"""\n', 1))
    plain: Item = tomlkit.item(value)
    return plain
