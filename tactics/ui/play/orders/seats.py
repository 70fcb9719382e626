"""Gives every order and answer a steady seat in the order bar, so that a hotkey keeps its meaning."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import count

from tactics.engine.display.menu import FIRST_PAGE, GEAR, MORE_BLOWS, OTHER, SPELLS, SURRENDER, Menu, Place
from tactics.engine.state.order import Order
from tactics.ui.kit.brush import Click

WITH_DIGITS = 10
"""The first ten seats of a page have the keys 1 to 9 and 0."""
_SURRENDER_SEAT, _BACK_SEAT = 14, 15
_PAGE_KEYS = {MORE_BLOWS: "q", GEAR: "'", OTHER: "/", SPELLS: "z"}
_SPARE_PAGE_KEYS = "ay"
_SEATED_THOUGH_NOT_LEGAL = ("attack", "draw", "surrender")


@dataclass(frozen=True, slots=True)
class Slot:
    """One button of the order bar."""

    label: str
    click: Click
    seat: int
    order: Order | None = None
    why_not: str | None = None
    gist: str = ""
    """A few words under the label of a button that has no odds."""
    note: str = ""
    """The likely result, if the button answers a question."""
    key: str = ""


@dataclass(frozen=True, slots=True)
class Offer:
    place: Place
    order: Order
    why_not: str | None


@dataclass(slots=True)
class Seating:
    """One fighter's seats. An order keeps the seat that it first took for the rest of the fight."""

    menu: Menu
    _seats: dict[str, dict[str, int]] = field(default_factory=dict)
    _labels: dict[tuple[str, str], str] = field(default_factory=dict)

    def slots(
        self, page: str, offers: Sequence[Offer], give: Callable[[Order], None], open_page: Callable[[str], None]
    ) -> list[Slot]:
        """The buttons of one page, in the order of their seats."""
        found = _by_seat(each for each in offers if each.place.page == page)
        seats = self._seated(page, found)
        slots = []
        for name, seat in seats.items():
            if offer := found.get(name):
                self._labels[page, name] = offer.place.label
                click = partial(give, offer.order)
                slots.append(Slot(offer.place.label, click, seat, offer.order, offer.why_not, offer.place.gist))
            elif name in self.menu.why_absent or (page, name) in self._labels:
                why_not = self.menu.why_absent.get(name, "it is no longer open to him")
                slots.append(Slot(self._labels.get((page, name), name), lambda: None, seat, why_not=why_not))
        slots = [replace(slot, key=digit_for(slot.seat)) for slot in slots]
        if page == FIRST_PAGE:
            slots += self._page_buttons({each.place.page for each in offers}, open_page)
        else:
            slots.append(Slot("Back", partial(open_page, FIRST_PAGE), _BACK_SEAT))
        return sorted(slots, key=lambda slot: slot.seat)

    def _seated(self, page: str, found: Mapping[str, Offer]) -> dict[str, int]:
        fixed = self.menu.seats.get(page, ())
        seats = self._seats.setdefault(page, {name: seat for seat, name in enumerate(fixed)})
        for name, offer in found.items():
            if name in seats or (offer.why_not and offer.order.do not in _SEATED_THOUGH_NOT_LEGAL):
                continue
            taken = {*seats.values(), _SURRENDER_SEAT, _BACK_SEAT}
            seat = _SURRENDER_SEAT if name == SURRENDER else next(each for each in count() if each not in taken)
            gone = [each for each, at in seats.items() if at >= WITH_DIGITS and each not in found]
            seats[name] = seats.pop(gone[0]) if seat > _BACK_SEAT and gone else seat
        return seats

    def _page_buttons(self, in_use: set[str], open_page: Callable[[str], None]) -> list[Slot]:
        slots = []
        for number, (page, key) in enumerate(page_keys(self.menu).items()):
            label, seat = f"{page} …", WITH_DIGITS + number
            if page in in_use:
                slots.append(Slot(label, partial(open_page, page), seat, key=key.upper()))
            elif page != SPELLS:
                slots.append(Slot(label, lambda: None, seat, why_not="he has no such orders", key=key.upper()))
        return slots


def page_keys(menu: Menu) -> dict[str, str]:
    """The key that opens each page after the first, in the order of their buttons."""
    spare = iter(_SPARE_PAGE_KEYS)
    return {page: _PAGE_KEYS.get(page) or next(spare) for page in (*menu.seats, SPELLS) if page != FIRST_PAGE}


def digit_for(seat: int) -> str:
    return str((seat + 1) % 10) if seat < WITH_DIGITS else ""


def _by_seat(offers: Iterable[Offer]) -> dict[str, Offer]:
    """One offer for each seat's name. A legal one comes first, and a second legal one, as at two doors, is numbered."""
    found: dict[str, Offer] = {}
    for offer in offers:
        name = offer.place.seat or offer.place.label
        if name not in found or (found[name].why_not and not offer.why_not):
            found[name] = offer
        elif not offer.why_not and offer.order != found[name].order:
            name = next(each for number in count(2) if (each := f"{offer.place.label} {number}") not in found)
            found[name] = replace(offer, place=replace(offer.place, label=name, seat=""))
    return found
