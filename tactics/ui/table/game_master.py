"""The game master's dialog: which ruling, on whom, and its figures."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from tactics.common.errors import InputError
from tactics.engine.display.view import FighterView, View
from tactics.engine.state.inputs import Ruling
from tactics.engine.state.spell import Spell
from tactics.files.scenario import Scenario
from tactics.grid.geometry import Point
from tactics.ui.kit.brush import Click
from tactics.ui.kit.dialog import Dialog, Option, Row
from tactics.ui.table.choosing import FighterChoice
from tactics.ui.table.pages import Subject, pages_for

Rulings = Callable[[Point], list[Ruling]]


class GameMasterForm:
    def __init__(
        self,
        scenario: Scenario,
        view: View,
        spells: Mapping[str, Spell],
        places: Mapping[str, Sequence[tuple[str, str | None]]],
        chosen: str | None,
        *,
        when: str,
        warning: str,
        rule: Callable[[list[Ruling]], None],
        place: Callable[[str, Rulings], None],
        undo: Option | None,
        close: Click,
    ) -> None:
        """`view` is the fight as the rulings will find it, and `when` says in words which moment that is."""
        self.view, self.when, self.warning = view, when, warning
        self.rule, self.place, self.undo, self.close = rule, place, undo, close
        self.cast = {name: each.side for name, each in view.fighters.items()}
        self.choice = FighterChoice()
        self.choice.names |= {chosen} & self.cast.keys() if chosen else set()
        self.pages = pages_for(Subject(scenario, view, spells, places, self._chosen))
        self.page = self.pages[0]
        self.least_height = 620 if any(places.values()) else 550
        """Room for the tallest page, so that no button moves from under the pointer."""

    def dialog(self) -> Dialog:
        page = self.page
        tabs = [Option(each.title, partial(setattr, self, "page", each), each is page) for each in self.pages]
        rows = [
            Row("Ruling", tabs),
            *(self.choice.rows("On", self.cast) if page.is_on_fighters else ()),
            *page.rows(),
            *([Row("Take care", self.warning)] if self.warning else []),
        ]
        apply = Option("Choose the point" if page.asks_for_a_click else page.action, self._apply)
        actions = [apply, *filter(None, [self.undo]), Option("Cancel", self.close)]
        return Dialog(f"Game master: {self.when}", rows, actions, focus=page.field, least_height=self.least_height)

    def _chosen(self) -> list[FighterView]:
        return [self.view.fighters[name] for name in self.choice.among(self.cast)]

    def _rulings(self, at: Point) -> list[Ruling]:
        if not (tables := self.page.rulings(at)):
            raise InputError("That would change none of the chosen fighters.")
        return [Ruling.read(keys | {"at_once": True, "with_last": number > 0}) for number, keys in enumerate(tables)]

    def _apply(self) -> None:
        rulings = self._rulings((0, 0))  # a mistake in the form is reported before a point is asked for
        if self.page.asks_for_a_click:
            self.place(self.page.asks_for_a_click, self._rulings)
        else:
            self.rule(rulings)
            self.close()
