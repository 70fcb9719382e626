"""What the user can do to the encounter's sides: add one, fill it from templates or a file, rename or remove it."""

from functools import partial
from pathlib import Path

import pygame

from tactics.common.errors import InputError
from tactics.common.names import find
from tactics.engine.state.setup import FighterEntry
from tactics.files.importers.common import listed
from tactics.files.scenario_parts.scenario_file import read_scenario_file
from tactics.files.sources import Source, read_source
from tactics.ui.character.to_the_lab import is_party, put_in_the_lab
from tactics.ui.host import Host
from tactics.ui.kit.dialog import Dialog, Option, Row
from tactics.ui.kit.field import Field
from tactics.ui.lab.dropdowns import Dropdowns
from tactics.ui.lab.popup import Pick, Popup
from tactics.ui.lab.tools import Tools
from tactics.ui.start.file_browser import Browser

_USUAL_SIDES = ("party", "foes")


class Sides:
    def __init__(self, host: Host, tools: Tools, dropdowns: Dropdowns) -> None:
        self.host, self.tools, self.dropdowns, self.experiment = host, tools, dropdowns, tools.experiment
        self._empty: list[str] = []
        """The sides that the user has named, and that may have nobody on them yet."""

    @property
    def members(self) -> dict[str, list[str]]:
        """The names on each side. Sides with nobody on them come last, and make up two at least."""
        sides = self.experiment.draft.scenario.setup.sides
        sides |= {side: [] for side in self._empty if not find(side, sides)}
        for side in reversed(_USUAL_SIDES) if sides else _USUAL_SIDES:
            sides |= {side: []} if len(sides) < 2 and not find(side, sides) else {}
        return sides

    def offer_templates(self, side: str, beside: pygame.Rect) -> None:
        def take(template: str) -> None:
            self.dropdowns.close()
            self.tools.take_template(template, side)

        picks = [Pick(name, partial(take, name)) for name in self.experiment.draft.scenario.roster.library.templates]
        self.dropdowns.popup = Popup(beside, f"Add to the side {side}", lambda: picks)

    def browse_for_party(self) -> None:
        self.host.show_dialog(
            Browser("Add a party", (".toml", ".json"), self._add_party_file, self.host.close_dialog).dialog
        )

    def open_form(self, side: str | None = None) -> None:
        """Show the form that renames or removes a side, or with no side, the form that adds one."""
        name, host = Field(side or ""), self.host
        actions = [Option("Apply" if side else "Add", lambda: self._name(side, name.text.strip()))]
        actions += [Option("Remove it, and all who are on it", partial(self._remove, side))] if side else []
        title = f"The side {side}" if side else "A new side"
        dialog = Dialog(title, [Row("Name", name)], [*actions, Option("Cancel", host.close_dialog)])
        host.show_dialog(lambda: dialog)

    def add_party(self, source: Source) -> None:
        """Add a party file's fighters. If some are here already, as before their last fight, ask which to keep."""
        host, add = self.host, partial(put_in_the_lab, self.host, self.experiment, source)
        if not (names := read_scenario_file(source).fighters):
            raise InputError(f"{source.path.name} has no fighters in it.")
        again = [name for name in names if find(name, self.experiment.draft.entrants)]
        if not again:
            add()
            return
        actions = [Option("Replace them", partial(add, replacing=True)), Option("Keep both", add)]
        words = (
            f"Already in the encounter: {listed(again)}. If replaced, each keeps his place and takes the file's wounds."
        )
        dialog = Dialog(source.path.name, [Row("", words)], [*actions, Option("Cancel", host.close_dialog)])
        host.show_dialog(lambda: dialog)

    def _add_party_file(self, path: Path) -> None:
        if not is_party(source := read_source(path)):
            raise InputError(f"{path.name} is not a party file, which has fighters and no map.")
        self.add_party(source)

    def _name(self, side: str | None, name: str) -> None:
        if not name:
            raise InputError("Give the side a name.")
        FighterEntry.read({"name": name, "side": name})
        members, draft = self.members, self.experiment.draft
        for each in members.get(side or "", ()):
            draft = draft.with_keys(each, {"side": name})
        self.experiment.edit(draft if name != side else self.experiment.draft)
        if not members.get(side or ""):
            empty = [each for each, names in members.items() if not names]
            self._empty = [name if each == side else each for each in empty] + [name] * (side is None)
        else:
            self._empty = [each for each in self._empty if each != side]
        self.tools.take("Move")
        self.host.close_dialog()

    def _remove(self, side: str) -> None:
        draft = self.experiment.draft
        for name in self.members[side]:
            draft = draft.without(name)
        self.experiment.edit(draft)
        self._empty = [each for each in self._empty if each != side]
        self.tools.take("Move")
        self.host.close_dialog()
