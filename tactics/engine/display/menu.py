"""The layout of a rule set's orders in the order bar, and the parts of it that the rule sets share."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field

from tactics.engine.state.components import Armed
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.order import Order
from tactics.grid.things import Thing

FIRST_PAGE, MORE_BLOWS, GEAR, OTHER, SPELLS = "", "More blows", "Gear", "Other", "Spells"
SURRENDER = "Surrender"
PRESS_HELP = "Step in and halve the space of you both. The longer weapon suffers more, and he is pinned."
NO_FOE = "he sees no foe"
WHY_ABSENT = {
    "Press": NO_FOE,
    "Let go": "he has hold of nobody",
    "Open door": "no door is within 2 ft",
    "Close door": "no door is within 2 ft",
}
_NAMES = {"slip": "slip out", "stand": "stand up", "swap": "swap with"}
_PAGES = {"draw": GEAR, "pick_up": GEAR}


@dataclass(frozen=True, slots=True)
class Place:
    """Where an order is found in the order bar."""

    page: str
    label: str
    seat: str = ""
    """The name of the button's place on its page, if that is not its label."""
    gist: str = ""
    """A few words for the button of an order that has no odds."""


@dataclass(frozen=True, slots=True)
class Menu:
    seats: Mapping[str, Sequence[str]]
    """Each page's fixed seats, in the order of their hotkeys. An order with no fixed seat takes the next free one."""
    place: Callable[[Fighter, Order], Place | None]
    """Where a fighter's order is found, or None if it is not offered."""
    why_absent: Mapping[str, str]
    """Why a fixed seat may have no order at all. A seat that is not named here is then left empty."""
    answers: Mapping[str, Mapping[str, str]]
    """For each question that the rules ask, the label of every answer that it can have, in the order of hotkeys."""
    stance_help: Mapping[str, str]
    """What each way of defending does."""
    answer_help: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    """What each answer does, for the questions whose answers have no odds."""
    retreats: Collection[str] = ()
    """The ways of defending that move him."""


def holds_missile_weapon(fighter: Fighter) -> bool:
    held = fighter[Armed].in_hand
    return held is not None and held.range_ft > 0


def usual_place(order: Order, first_page: Mapping[str, str], names: Mapping[str, str]) -> Place:
    """The place of an order that ends in no blow. `first_page` has the gist of each `do` that belongs there."""
    words = names.get(order.do) or _NAMES.get(order.do, order.do.replace("_", " "))
    thing = order.weapon or (
        "door" if order.do in ("open", "close") else order.target if order.do in ("swap", "bind") else None
    )
    if order.spell:
        return Place(SPELLS, order.spell.capitalize())
    label = " ".join(filter(None, (words.capitalize(), thing)))
    if order.do in first_page:
        return Place(FIRST_PAGE, label, gist=first_page[order.do])
    return Place(_PAGES.get(order.do, OTHER), label)


def breaking_label(thing: Thing) -> str:
    return f"Break the {thing.kind.name.removeprefix('low ')}"


def toughness(thing: Thing, hp_left: int) -> str:
    return f"{hp_left} of {thing.kind.hp} hit points, DR {thing.kind.dr}"
