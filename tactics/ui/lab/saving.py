"""Saving the lab's work, bringing files into it, and leaving it with nothing lost."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from tactics.files.editing.draft_files import home_of_map, save_draft
from tactics.files.maps.battle_map import BattleMap
from tactics.files.sources import Source, bundled_maps, bundled_scenarios, read_source
from tactics.ui import folders
from tactics.ui.character.to_the_lab import is_party, put_in_the_lab
from tactics.ui.host import Host
from tactics.ui.kit.dialog import Dialog, Option, Row
from tactics.ui.lab.experiment import Experiment
from tactics.ui.lab.preparing.new_map import ask_for_new_map
from tactics.ui.start.file_browser import Browser
from tactics.ui.start.import_dialog import Import


class Saving:
    def __init__(self, host: Host, experiment: Experiment) -> None:
        self.host, self.experiment = host, experiment

    def menu(self) -> Dialog:
        host, path = self.host, self.experiment.home.path
        saving = [Option("Save", self.save), Option("Save as", self.save_as), Option("Open a file", host.browse)]
        saving.append(Option("New map", partial(ask_for_new_map, host)))
        rows = [
            Row("This file", str(path) if path else "It has not been saved yet."),
            Row("Files", saving),
            Row(
                "These fighters on",
                [Option(name.capitalize(), partial(self._bundled, name)) for name in bundled_maps()],
            ),
            Row("A bundled scenario", [Option(name, partial(host.open, name)) for name in bundled_scenarios()]),
            Row("Leave", [Option("Start screen", partial(self.before_leaving, host.leave))]),
        ]
        return Dialog("Menu", rows, [Option("Back to the lab", host.close_dialog)])

    def save(self, then: Callable[[], object] | None = None) -> None:
        if self.experiment.home.path:
            self._write(self.experiment.home.path, then)
        else:
            self.save_as(then)

    def save_as(self, then: Callable[[], object] | None = None) -> None:
        home = self.experiment.home
        path = home.path or folders.new_document(self.experiment.draft.scenario.setup.title, ".toml")
        path = home.map_path.with_name(f"{home.map_path.stem}-fight.toml") if home.map_path and not home.path else path
        write = partial(self._write, then=then)
        self.host.show_dialog(Browser("Save the scenario", (".toml",), write, self.host.close_dialog, path).dialog)

    def before_leaving(self, leave: Callable[[], None]) -> None:
        if not self.experiment.is_unsaved:
            leave()
            return

        def discard() -> None:
            self.experiment.saved = self.experiment.draft
            leave()

        words = (
            "The lab has changes that are not saved. If you keep them for later, the start screen offers them again."
        )
        actions = [
            Option("Save", partial(self.save, leave)),
            Option("Keep for later", leave),
            Option("Discard", discard),
        ]
        dialog = Dialog("Save your work?", [Row("", words)], [*actions, Option("Cancel", self.host.close_dialog)])
        self.host.show_dialog(lambda: dialog)

    def bring_in(self, source: Source) -> bool:
        """Move the lab's fighters onto a map file, or add a party file's to them. Returns False for other files."""
        if source.is_map and source.kind != "toml":
            self.host.show_dialog(
                Import(source, {"Open in the lab": partial(self._move_to, source)}, self.host.close_dialog).dialog
            )
        elif source.is_map:
            self._move_to(source, source.as_map())
        elif is_party(source):
            put_in_the_lab(self.host, self.experiment, source)
        else:
            return False
        return True

    def _bundled(self, name: str) -> None:
        self.bring_in(read_source(bundled_maps()[name]))

    def _move_to(self, source: Source, battle_map: BattleMap) -> None:
        self.host.open_lab(
            Experiment(self.experiment.draft.on_another_map(battle_map), home_of_map(source, battle_map))
        )

    def _write(self, path: Path, then: Callable[[], object] | None) -> None:
        experiment = self.experiment
        experiment.home, experiment.saved = save_draft(experiment.draft, experiment.home, path), experiment.draft
        self.host.close_dialog()
        if then:
            then()
