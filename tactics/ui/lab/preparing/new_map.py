"""The form that starts a new map, from a picture or blank."""

from functools import partial
from pathlib import Path

from tactics.common.schema import Table
from tactics.files.editing.draft import Draft
from tactics.files.editing.draft_files import Home, open_draft
from tactics.files.maps import map_file
from tactics.files.maps.battle_map import FLOORS, PICTURE_SUFFIXES
from tactics.files.sources import read_source
from tactics.ui.host import Host
from tactics.ui.kit.dialog import Dialog, Option, Row
from tactics.ui.kit.field import Field
from tactics.ui.lab.experiment import Experiment
from tactics.ui.start.file_browser import Browser


def ask_for_new_map(host: Host) -> None:
    host.show_dialog(NewMapForm(host).dialog)


def open_picture(host: Host, path: Path) -> None:
    host.open_lab(Experiment(*open_draft(read_source(path))))


class NewMapForm:
    def __init__(self, host: Host) -> None:
        self.host, self.floor = host, FLOORS[0]
        self.title, self.width, self.height = Field("New map", 520), Field(100, 90), Field(60, 90)

    def dialog(self) -> Dialog:
        floors = [
            Option(each.capitalize(), partial(setattr, self, "floor", each), each == self.floor) for each in FLOORS
        ]
        rows = [
            Row("From a picture", [Option("Choose a picture", self._browse, lit=True)]),
            Row("", "A PNG, JPEG or WebP. You can also drop one on the window. Or else start with bare floor:"),
            Row("Title", self.title),
            Row("Width in feet", self.width),
            Row("Height in feet", self.height),
            Row("Floor", floors),
        ]
        actions = [Option("Make a blank map", self._make_blank), Option("Cancel", self.host.close_dialog)]
        return Dialog("A new map", rows, actions)

    def _browse(self) -> None:
        browser = Browser(
            "Choose a picture", PICTURE_SUFFIXES, partial(open_picture, self.host), self.host.close_dialog
        )
        self.host.show_dialog(browser.dialog)

    def _make_blank(self) -> None:
        keys: Table = {"title": self.title.text.strip() or "New map", "floor": self.floor}
        battle_map = map_file.read(keys | {"size": [self.width.text, self.height.text]}, Path(), "")
        self.host.open_lab(Experiment(Draft.empty(battle_map), Home()))
