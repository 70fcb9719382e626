"""The lab's forms: one for a fighter, and one for the map."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Annotated

from pydantic import Field as Limits

from tactics.common.schema import Model, Number, Table, Whole, merge
from tactics.engine.state.setup import Entrant, FighterEntry
from tactics.files.editing.draft import Draft
from tactics.files.maps.battle_map import FLOORS, PICTURE_PIXELS, PICTURE_SUFFIXES, Picture
from tactics.files.scenario_parts.overrides import Override
from tactics.ui.host import Host
from tactics.ui.kit.dialog import Dialog, Option, Row
from tactics.ui.kit.field import Field
from tactics.ui.lab.experiment import Experiment
from tactics.ui.start.file_browser import Browser

_EDGES = {"Right and bottom": 0.0, "All round": 0.5, "Left and top": 1.0}
"""For each choice of edges, the share of the added or removed feet that goes at the left and top."""


class FighterForm:
    def __init__(self, host: Host, experiment: Experiment, name: str) -> None:
        self.host, self.experiment, self.entrant = host, experiment, experiment.draft.entrants[name]
        self.name, self.side, self.key = Field(name), Field(self.entrant.side), Field("", 520)
        self.control, self.template = self.entrant.entry.control, ""
        entry = self.entrant.entry
        self.hidden, self.waits, self.arrives = entry.hidden, entry.waits, Field(entry.arrives or "", 90)
        self.groups = _groups_of(experiment.draft, self.entrant)
        self.group = next(iter(self.groups))

    def dialog(self) -> Dialog:
        controls = dict.fromkeys(("player", "tactician", "master", "brawler", self.entrant.entry.control))
        templates = ["", *list(self.experiment.draft.scenario.roster.library.templates)[-23:]]
        rows = [
            Row("Name", self.name),
            Row("Side", self.side),
            Row("Run by", [_choice(self, "control", each, each) for each in controls]),
            Row("Hidden", self._switch("hidden", "Yes, until he moves, strikes or is stumbled on")),
            Row("Waits", self._switch("waits", "Yes, until he sees a foe, is hurt or hears the alarm")),
            Row("Arrives at second", self.arrives),
            *[Row("These three are for", [_choice(self, "group", each, each) for each in self.groups])]
            * (len(self.groups) > 1),
            Row("Make him a", [_choice(self, "template", each, each or "as he is") for each in templates]),
            Row("Any other key", self.key),
            Row("", 'As in a scenario file, such as level = 5 or carried = ["dagger"].'),
        ]
        actions = [Option("Apply", self._apply), Option("Remove him", self._remove)]
        return Dialog(self.entrant.name, rows, [*actions, Option("Cancel", self.host.close_dialog)])

    def _switch(self, key: str, meaning: str) -> list[Option]:
        return [
            Option(label, partial(setattr, self, key, is_on), getattr(self, key) == is_on)
            for is_on, label in ((False, "No"), (True, meaning))
        ]

    def _with_secrets(self) -> Draft:
        """The draft with `hidden`, `waits` and `arrives` set for each fighter of the chosen group."""
        draft = self.experiment.draft
        arrives = FighterEntry.read({"name": self.entrant.name, "arrives": self.arrives.text.strip() or 0}).arrives
        wanted = {"hidden": self.hidden, "waits": self.waits, "arrives": arrives}
        for name in self.groups[self.group]:
            entry = draft.entrants[name].entry
            if keys := {key: value for key, value in wanted.items() if value != getattr(entry, key)}:
                draft = draft.with_keys(name, keys)
        return draft

    def _apply(self) -> None:
        experiment, entrant, draft = self.experiment, self.entrant, self._with_secrets()
        was = {"name": entrant.name, "side": entrant.side, "control": entrant.entry.control}
        now = {"name": self.name.text.strip(), "side": self.side.text.strip(), "control": self.control}
        keys: Table = {key: value for key, value in now.items() if value != was[key]}
        keys = merge(keys, Override.parse(self.key.text).table()) if self.key.text.strip() else keys
        draft = draft.with_template(entrant.name, self.template) if self.template else draft
        experiment.edit(draft.with_keys(entrant.name, keys) if keys else draft)
        if now["name"] in experiment.draft.entrants:
            experiment.choose(now["name"])
        self.host.close_dialog()

    def _remove(self) -> None:
        self.experiment.edit(self.experiment.draft.without(self.entrant.name))
        self.host.close_dialog()


def _groups_of(draft: Draft, entrant: Entrant) -> dict[str, list[str]]:
    """The groups that a fighter is in, by label: himself, his side's fighters of his template, and his side."""
    side, template = draft.scenario.setup.sides[entrant.side], entrant.entry.template
    alike = [name for name in side if draft.entrants[name].entry.template == template]
    groups = {"him alone": [entrant.name]}
    groups |= {f"every {template}": alike} if template and 1 < len(alike) < len(side) else {}
    return groups | ({"his whole side": side} if len(side) > 1 else {})


class _Sizes(Model):
    width: Whole
    height: Whole
    picture_width: Annotated[Number, Limits(ge=1)] = 1


class MapForm:
    def __init__(self, host: Host, experiment: Experiment, on_picture_laid: Callable[[], None]) -> None:
        self.host, self.experiment, self.on_picture_laid = host, experiment, on_picture_laid
        battle_map = experiment.draft.map
        self.title = Field(experiment.draft.scenario.setup.title, 520)
        self.width, self.height = Field(battle_map.terrain.plan.width, 90), Field(battle_map.terrain.plan.height, 90)
        self.picture_width = Field(f"{battle_map.picture_area_ft[2]:g}", 90)
        self.edge, self.floor = next(iter(_EDGES)), battle_map.floor

    def dialog(self) -> Dialog:
        pictures = [Option("Choose a file", self._choose_picture)]
        rows = [
            Row("Title", self.title),
            Row("Width in feet", self.width),
            Row("Height in feet", self.height),
            Row("Add or cut at", [_choice(self, "edge", each, each) for each in _EDGES]),
            Row("Floor", [_choice(self, "floor", each, each) for each in FLOORS]),
            Row("Picture", pictures),
        ]
        if self.experiment.draft.map.picture:
            pictures += [Option("Fit the map to it", self._fit), Option("Take it away", self._take_away)]
            rows.append(Row("Its width in feet", self.picture_width))
        return Dialog("The map", rows, [Option("Apply", self._apply), Option("Cancel", self.host.close_dialog)])

    def _apply(self) -> None:
        self.experiment.edit(self._as_typed())
        self.host.close_dialog()

    def _fit(self) -> None:
        self.experiment.edit(self._as_typed(fit_to_picture=True))
        self.host.close_dialog()

    def _take_away(self) -> None:
        self.experiment.edit(self.experiment.draft.with_points({}, replace(self.experiment.draft.map, picture=None)))

    def _choose_picture(self) -> None:
        """Apply the form first, since the file browser takes its place."""
        self.experiment.edit(self._as_typed())
        self.browse()

    def _as_typed(self, *, fit_to_picture: bool = False) -> Draft:
        """The draft with all that the form holds. `fit_to_picture` takes the map's size from the picture instead."""
        draft = self.experiment.draft
        sizes = _Sizes.read(
            {"width": self.width.text, "height": self.height.text, "picture_width": self.picture_width.text}
        )
        battle_map, plan, (left, top, across, down) = draft.map, draft.map.terrain.plan, draft.map.picture_area_ft
        if battle_map.picture and self.picture_width.text != f"{across:g}":
            area = left, top, sizes.picture_width, down * sizes.picture_width / across
            battle_map = battle_map.with_picture(battle_map.picture.source, area)
        battle_map = replace(battle_map, floor=self.floor)
        if fit_to_picture:
            x, y, width, height = map(round, battle_map.picture_area_ft)
        else:
            width, height, share = sizes.width, sizes.height, _EDGES[self.edge]
            x, y = int((plan.width - width) * share), int((plan.height - height) * share)
        if (x, y, width, height) != (0, 0, plan.width, plan.height):
            draft = draft.cut_to((x, y, width, height), battle_map)
        elif battle_map != draft.map:
            draft = draft.with_points({}, battle_map)
        title = self.title.text.strip()
        return draft if title == draft.scenario.setup.title else draft.with_setting({"title": title})

    def browse(self) -> None:
        self.host.show_dialog(
            Browser("Choose a picture", PICTURE_SUFFIXES, self.lay_picture, self.host.close_dialog).dialog
        )

    def lay_picture(self, path: Path) -> None:
        """Put the picture under the map, as large as fits without changing its proportions."""
        draft, image = self.experiment.draft, Picture(path).decoded(PICTURE_PIXELS)
        feet = min(draft.map.terrain.plan.width / image.width, draft.map.terrain.plan.height / image.height)
        area = 0, 0, max(1, image.width * feet), max(1, image.height * feet)
        self.experiment.edit(draft.with_points({}, draft.map.with_picture(path, area)))
        self.host.close_dialog()
        self.on_picture_laid()


def _choice(form: object, key: str, value: str, label: str) -> Option:
    return Option(label.capitalize(), partial(setattr, form, key, value), getattr(form, key) == value)
