"""What a rule set must supply, in one part for each of its users.

The part that the fight itself uses is `Rules`, in `state/world.py`. It is the only one that a `World` can see.
"""

from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

import esper

from tactics.common.schema import Table, Vocabulary
from tactics.engine.display.lab import LabRules
from tactics.engine.display.menu import Menu
from tactics.engine.display.reports import Card, Listing, LogLine, PushMark, SheetReport
from tactics.engine.display.view import FighterView
from tactics.engine.luck import LuckReader
from tactics.engine.orders.base import Action
from tactics.engine.state.events import Event
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.order import Order
from tactics.engine.state.setup import FighterEntry, Recruit, Setup
from tactics.engine.state.world import Rules, World
from tactics.engine.table.rules import TableRules
from tactics.grid.geometry import Point


class Library(Protocol):
    """A rule set's catalog of weapons, armor and templates, with one scenario's additions."""

    @property
    def templates(self) -> Mapping[str, Table]: ...

    def vocabulary(self) -> Vocabulary:
        """The names that a fighter's entry may use."""

    def recruit(self, entry: FighterEntry, own_keys: Collection[str]) -> Recruit:
        """Work out a fighter's numbers from his entry. `own_keys` are the keys that did not come from his template."""

    def resolved(self, entries: Sequence[FighterEntry]) -> Mapping[str, list[Table]]:
        """The catalog entries that these fighters use and the scenario's own, whole, as a scenario would write them."""

    def listings(self) -> Mapping[str, Listing]:
        """The tables that `tactics list` prints."""


@dataclass(frozen=True, slots=True)
class FileRules:
    """What is needed to read and write scenarios, parties and recordings."""

    switches: Mapping[str, str]
    """Each house rule that is on or off, and what it does."""
    settings: Mapping[str, str]
    """Each house rule that takes a word, and what it does. It is handed to every fighter as a key."""
    skirmish_keys: Mapping[str, Table]
    """The keys that a quick skirmish sets on the `scenario`, and on each `player`."""
    fighter_model: type[FighterEntry]
    """The keys of a `[[fighter]]` table."""
    library: Callable[[Mapping[str, Sequence[Table]]], Library]
    """Makes the catalog, given a scenario's additions."""
    veteran: Callable[[Fighter, Table], Table]
    """A fighter's keys for the next fight, given his keys for this one. One who has fallen will start out."""
    events: Mapping[str, type[Event]]
    """The class of each `type` of event, for reading a recording."""


@dataclass(frozen=True, slots=True)
class Display:
    """What the window and the terminal need in order to put a fight into words."""

    harm_unit: str
    """What `harm_taken` counts."""
    state_names: Mapping[str, str]
    """What to call the states, and the reasons for being out, whose own names are not clear enough."""
    tagged_states: Sequence[str]
    """The states that may be shown beside a token's name. Only the first that he has is shown."""
    strikes_first: Callable[[float, float], bool]
    """Given his reach and his foe's, whether reach alone gives him the first blow."""
    menu: Menu
    order_help: Callable[[Order], str]
    """A sentence that says what an order does, for an order that has no odds to show."""
    log_line: Callable[[Event], LogLine | None]
    card: Callable[[FighterView], Card]
    harm_taken: Callable[[FighterView], Mapping[str, int]]
    """The harm that a fighter has taken, by its cause: blow, shield, slam or bleeding."""
    push_marks: Callable[[FighterView], Sequence[PushMark]]
    """The least force for each distance that a fighter can be thrown, for up to three distances."""
    slam_note: Callable[[FighterView, int, int], str]
    """Given a fighter, a force and the feet that he flies, what a wall would then do to him."""
    sheet_report: Callable[[str, Recruit], SheetReport]
    """What `tactics sheet` prints for a fighter of this name."""


class Strides(Hashable, Protocol):
    """How a fighter may move around a foe. It must be hashable, since the plans made with it are kept."""

    def __call__(self, start: Point, end: Point, feet: float) -> tuple[str | None, int] | None:
        """The pace and the points of penalty of one straight move of this length, or None if it is too long.

        The points are counted from the foe's.
        """


@dataclass(frozen=True, slots=True)
class Hints:
    """What an AI needs to know of a rule set and cannot learn from previews."""

    stretch_ft: int
    """How far an archer walks before he looks again for a shot."""
    best_stance: tuple[str, str]
    """The defense that usually serves best, and the reason that the AI gives for it."""
    holding_stance: tuple[str, str]
    """The best defense, and its reason, for a fighter who must keep his place, as in a doorway."""
    health: Callable[[Fighter], float]
    """From 1 when he is unhurt, down to 0."""
    strides: Callable[[Fighter], Strides]
    due_at: Callable[[Fighter], int] | None
    """The second at which a fighter may next strike. None under rules in which fighters take turns."""
    withdrawals: Callable[[World, Fighter, Fighter], list[Order]]
    """The moves by which an engaged fighter could get far enough from a foe to charge him."""
    run_up: Callable[[World, Fighter, Fighter], tuple[Order, Order] | None] = lambda world, fighter, foe: None
    """For a free fighter who can outrun a foe and then turn and charge him: this second's order, and that charge."""


@dataclass(frozen=True, slots=True, eq=False)
class RuleSet:
    name: str
    core: Rules
    systems: Sequence[esper.Processor]
    """What is done in one second, in order. Every fight shares them, so they keep no state."""
    files: FileRules
    display: Display
    hints: Hints
    lab: LabRules
    table: TableRules
    luck: Callable[[Setup], LuckReader]

    def steps_under(self, switches: Mapping[str, bool]) -> list[Callable[[World], None]]:
        """The steps of one second. A system that names a `switch` is left out while that switch is off."""
        wanted = (each for each in self.systems if not hasattr(each, "switch") or switches.get(each.switch))
        return [system.process for system in wanted]

    @property
    def actions(self) -> Mapping[str, Action]:
        """What each `do` means."""
        return self.core.actions
