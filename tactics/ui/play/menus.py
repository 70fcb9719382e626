"""The fight's menu and its dialogs, and their actions: saving, playing on, changing who plays, and rematches."""

from collections.abc import Collection
from functools import partial
from pathlib import Path

from tactics.dice.roller import new_seed
from tactics.engine.state.inputs import Reseeded
from tactics.engine.state.setup import WALL_SWITCHES
from tactics.files.party import write_party
from tactics.files.recording import write_recording
from tactics.ui import folders
from tactics.ui.failed_saves import save_document
from tactics.ui.fog.viewpoint import Viewpoint
from tactics.ui.host import Host
from tactics.ui.kit.dialog import Dialog, Option, Row
from tactics.ui.lab.opening import experiment_at
from tactics.ui.play.controls import FightControls
from tactics.ui.play.export import Export
from tactics.ui.players.menu import players_row
from tactics.ui.scene import Scene
from tactics.ui.sound.volume import volume_row
from tactics.ui.table.aftermath import AftermathScreen
from tactics.ui.table.real_dice import begin_fight, choose_rollers
from tactics.ui.table.rulings import Rulings


class Menus:
    def __init__(self, host: Host, controls: FightControls, scene: Scene, viewpoint: Viewpoint) -> None:
        self.viewpoint = viewpoint
        self.host, self.controls, self.scene, self.session = host, controls, scene, controls.session
        self.rulings = Rulings(controls)
        self.aftermath: AftermathScreen | None = None

    def main(self) -> Dialog:
        controls, settings = self.controls, self.host.settings
        sides: dict[str, list[str]] = {}
        cast = controls.schedule.cast
        present = cast if controls.schedule.has_secrets else controls.view.fighters
        for name in present:
            sides.setdefault(cast[name].capitalize(), []).append(name)
        player_sets = {"Nobody": [], **dict(list(sides.items())[:6]), "Every side": list(present)}
        if self.scene.chosen:
            player_sets[f"Only {self.scene.chosen}"] = [self.scene.chosen]
        who = [
            Option(label, partial(self._take_over, names), set(names) == set(self.session.players))
            for label, names in player_sets.items()
        ]
        rows = [
            Row("You play", who),
            *self.viewpoint.rows(),
            Row(
                f"From second {controls.second}",
                [
                    Option("Play on, same dice", self.same_dice),
                    Option("Play on, new dice", self.new_dice),
                    Option("Open in the lab", self.open_in_lab),
                ],
            ),
            Row("From the start", [Option("Rematch", self.rematch), Option(self.walls_label, self.flip_walls)]),
            Row(
                "Save",
                [
                    Option("The fight", self.save),
                    Option("The survivors", self.save_party),
                    Option("A picture or clip", self.export),
                ],
            ),
            Row(
                "At the table",
                [
                    Option("Game master", self.game_master),
                    Option("Real dice", partial(choose_rollers, controls), bool(self.session.rollers)),
                    Option("The aftermath", self.open_aftermath),
                    Option("Presenter view", self.flip_presenting, self.scene.presenting),
                    Option("Log the AI's reasons", self.flip_reasons, self.scene.log.with_reasons),
                ],
            ),
            players_row(self.host, controls.schedule.sides),
            volume_row(self.host),
            Row("Help", [Option("Mark the best places", self.flip_best_places, settings.best_places)]),
            Row("Leave", [Option("Start screen", self.host.leave), *self._back_to_lab()]),
        ]
        return Dialog(
            "Menu",
            rows,
            [Option("Back to the fight", self.host.close_dialog)],
        )

    def divergence(self) -> Dialog:
        second = self.session.diverged_at or 0
        words = (
            f"Under this version's rules, the recording goes another way at second {second}. It can still be watched."
        )

        def go_on() -> None:
            self.host.close_dialog()
            if second:
                self.controls.send(second - 1, [])
            else:
                self._restart(self.session.seed, self.session.players)

        def only_watch() -> None:
            self.session.diverged_at = None
            self.host.close_dialog()

        return Dialog(
            "The rules have changed",
            [Row("", words)],
            [Option("Go on from there", go_on), Option("Only watch", only_watch)],
        )

    @property
    def walls_label(self) -> str:
        return f"Again with the wall rules {'off' if self.walls_are_on else 'on'}"

    def rematch(self) -> None:
        """Start again with new dice. A puzzle keeps its own."""
        challenge = self.session.scenario.challenge
        self._restart(challenge.seed if challenge and challenge.seed is not None else new_seed(), self.session.players)

    def flip_walls(self) -> None:
        """Restart with the wall rules switched on or off. The seed is kept, so that nothing else differs."""
        scenario = self.session.scenario.with_switches(dict.fromkeys(WALL_SWITCHES, not self.walls_are_on))
        begin_fight(
            self.host, scenario, self.session.seed, self.session.rollers, self._present_at_start(self.session.players)
        )

    def flip_presenting(self) -> None:
        self.scene.presenting = not self.scene.presenting

    def flip_best_places(self) -> None:
        self.host.set(best_places=not self.host.settings.best_places)

    def flip_reasons(self) -> None:
        self.scene.log.with_reasons = not self.scene.log.with_reasons

    def same_dice(self) -> None:
        self.host.close_dialog()
        self.controls.send(self.controls.settled_second, [], afresh=True)

    def new_dice(self) -> None:
        self.host.close_dialog()
        second = self.controls.settled_second
        self.controls.send(second, [Reseeded(second + 1, new_seed())], afresh=True)

    def save(self) -> None:
        def write(path: Path) -> None:
            self.write_fight(path)
            self.host.tell("Saved", f"{path}\nOpen it again from the start screen, or with `tactics play`.")

        save_document(self.host, "The fight", self.new_recording_path(), write)

    def new_recording_path(self) -> Path:
        return folders.new_document(self.session.schedule.start.title, ".json")

    def write_fight(self, path: Path) -> None:
        write_recording(self.session.recording(self.controls.second), path)

    def save_party(self) -> None:
        view = self.controls.view
        sides = {view.fighters[name].side for name in self.session.players if name in view.fighters}
        sides = sides or {each.side for each in view.standing}
        path = folders.new_document(f"{self.session.schedule.start.title} party", ".toml")

        def write(path: Path) -> None:
            names = write_party(self.session.scenario, self.session.fight_as_shown(self.controls.second), sides, path)
            self.session.party_is_saved = True
            self.host.tell("Saved", f"{', '.join(names)}, with their wounds, are in\n{path}")

        save_document(self.host, "The party", path, write)

    def open_aftermath(self) -> None:
        self.host.close_dialog()
        self.controls.pause()
        self.close_aftermath()
        self.aftermath = AftermathScreen(self.controls, self.close_aftermath)

    def close_aftermath(self) -> None:
        if self.aftermath:
            self.aftermath.close()
        self.aftermath = None

    def export(self) -> None:
        recording, title = self.session.recording(self.controls.second), self.session.schedule.start.title
        self.host.show_dialog(
            Export(self.host, recording, title, self.scene.overlays, self.controls.schedule.side).dialog
        )

    def open_in_lab(self) -> None:
        """Open the second on the screen in the lab. At a fight's end, open the last one with two sides standing."""
        self.host.open_lab(
            experiment_at(self.session.scenario, self.session.fight_as_shown(self.controls.settled_second))
        )

    def game_master(self) -> None:
        if self.session.is_resuming:
            return
        self.viewpoint.show_everything()
        self.rulings.open_dialog(self.scene.chosen)

    @property
    def walls_are_on(self) -> bool:
        return any(self.controls.view.switches.get(switch) for switch in WALL_SWITCHES)

    def _back_to_lab(self) -> list[Option]:
        return [Option("Back to the lab", self.host.open_lab)] if self.host.has_lab else []

    def _take_over(self, names: list[str]) -> None:
        self.host.close_dialog()
        if self.controls.is_at_the_finish:
            self.session.players = tuple(names)  # for a rematch or a rewind; playing on would undo the last blow
        else:
            self.controls.send(self.controls.settled_second, [], players=names)

    def _restart(self, seed: int, players: Collection[str]) -> None:
        begin_fight(self.host, self.session.scenario, seed, self.session.rollers, self._present_at_start(players))

    def _present_at_start(self, players: Collection[str]) -> list[str]:
        return [each.name for each in self.session.scenario.setup.entrants if each.name in players]
