"""Rows of buttons for choosing fighters or one of many names, and the numbers that are typed beside them."""

from collections.abc import Collection, Mapping, Sequence
from functools import partial

from tactics.common.errors import InputError
from tactics.common.typed import typed_number
from tactics.ui.kit.dialog import Option, Row
from tactics.ui.kit.field import Field

_FIGHTERS_A_PAGE, _MOST_SIDES = 18, 6


class FighterChoice:
    """Any number of fighters, chosen one by one or by sides."""

    def __init__(self) -> None:
        self.names: set[str] = set()
        self._page = 0

    def among(self, cast: Mapping[str, str]) -> list[str]:
        """The chosen ones, in the order of `cast`, which gives each fighter's side."""
        return [name for name in cast if name in self.names]

    def rows(self, label: str, cast: Mapping[str, str], named: Collection[str] | None = None) -> list[Row]:
        """With `named`, only those fighters have buttons of their own, so that no other is given away."""
        names, sides = list(cast), list(dict.fromkeys(cast.values()))[:_MOST_SIDES]
        own = names if named is None else [name for name in names if name in named]
        groups = {f"All of {side}": {name for name in names if cast[name] == side} for side in sides}
        buttons = [
            self._button(words, group) for words, group in groups.items() if len(group) > 1 or not group <= set(own)
        ]
        buttons += [self._button("Everyone", set(names))]
        pages = -(-max(1, len(own)) // _FIGHTERS_A_PAGE)
        shown = own[self._page % pages * _FIGHTERS_A_PAGE :][:_FIGHTERS_A_PAGE]
        singles = [self._button(name, {name}) for name in shown]
        more = [Option("More fighters", partial(setattr, self, "_page", self._page + 1))] * (pages > 1)
        return [Row(label, buttons + singles + more)]

    def _button(self, label: str, group: set[str]) -> Option:
        is_lit = group <= self.names
        return Option(label, partial(self.names.difference_update if is_lit else self.names.update, group), is_lit)


def paged(owner: object, key: str, names: Sequence[str], size: int) -> list[Option]:
    """Buttons that set an attribute: the page of names that holds its value, and a button for the next page."""
    value = getattr(owner, key)
    first = names.index(value) // size * size
    page = [
        Option(each.capitalize(), partial(setattr, owner, key, each), each == value) for each in names[first:][:size]
    ]
    following = names[first + size] if first + size < len(names) else names[0]
    return page + [Option("More", partial(setattr, owner, key, following))] * (len(names) > size)


def whole_number(field: Field, what: str, least: int, most: int) -> int:
    number = typed_number(field.text, None)
    if number is None or not least <= number <= most or number != int(number):
        given = f", not {field.text.strip()[:20]!r}" * bool(field.text.strip())
        raise InputError(f"Type {what} as a whole number from {least:,} to {most:,}{given}.")
    return int(number)
