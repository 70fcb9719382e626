"""The window: its loop, the screen that it shows, the help, and the messages that take the place of a crash."""

import gc
import sys
import traceback
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import pygame

from tactics.common.errors import InputError
from tactics.dice.roller import new_seed
from tactics.engine.state.inputs import Input
from tactics.files.editing.draft_files import Home, on_bare_map, open_draft
from tactics.files.maps.battle_map import PICTURE_PIXELS, BattleMap
from tactics.files.recording import read_recording
from tactics.files.saving import WriteError
from tactics.files.scenario import Scenario, find_source, scenario_from
from tactics.files.sources import Source, read_source
from tactics.ui import display, folders
from tactics.ui import settings as user
from tactics.ui.character.screen import FormScreen
from tactics.ui.character.to_the_lab import is_party
from tactics.ui.crash import report_crash, show_crash
from tactics.ui.display import has_display as has_display
from tactics.ui.ending.what_next import WhatNext
from tactics.ui.failed_saves import Unsaved, choose_place, save_before_leaving
from tactics.ui.host import PageName
from tactics.ui.kit import theme
from tactics.ui.kit.brush import Brush
from tactics.ui.kit.commands import Command, command_for, draw_help
from tactics.ui.kit.dialog import OpenDialog, Opener, draw_message
from tactics.ui.kit.fonts import missing_font_warning
from tactics.ui.kit.icon import icon
from tactics.ui.lab.experiment import Experiment
from tactics.ui.lab.opening import default_experiment
from tactics.ui.lab.safety_copies import SafetyCopy, safety_copy_paths
from tactics.ui.lab.saving import Saving
from tactics.ui.lab.screen import LabScreen
from tactics.ui.play.screen import FightScreen
from tactics.ui.playback.session import Session
from tactics.ui.players.window import PlayersWindow
from tactics.ui.recovery import Damaged, open_first
from tactics.ui.start.dialogs import whom_to_play
from tactics.ui.start.file_browser import OPENS, Browser
from tactics.ui.start.import_dialog import Import
from tactics.ui.start.screen import StartScreen
from tactics.ui.start.sequels import count_fight, note_start
from tactics.ui.table.choosing import FighterChoice

Screen = StartScreen | FightScreen | LabScreen | FormScreen


def open_window(first: Callable[["Window"], None] | None = None) -> None:
    """Run the window until the user closes it. `first` may open a fight or the lab in place of the start screen.

    After an unexpected error it saves the user's work, says where the report is, and exits with 1.
    """
    window = Window()
    try:
        if first:
            first(window)
        clock = pygame.Clock()
        while window.is_open:
            window.frame(min(clock.tick(60) / 1000, 0.1))
    except InputError:
        raise
    except Exception as error:
        message = window.rescue(error)
        traceback.print_exception(error)
        print(f"\n{message}", file=sys.stderr)
        show_crash(message)
        raise SystemExit(1) from None
    finally:
        window.close()


class Window:
    def __init__(self, size: tuple[int, int] | None = None) -> None:
        display.start_display()
        size = size or display.opening_size(pygame.display.get_desktop_sizes()[0])
        self._window = pygame.Window("Tactics", size, pygame.WINDOWPOS_CENTERED, resizable=True, allow_high_dpi=True)
        self._window.minimum_size = min(size[0], display.SMALLEST[0]), min(size[1], display.SMALLEST[1])
        self._window.set_icon(icon(64))
        pygame.key.set_repeat(350, 70)
        sys.setswitchinterval(0.001)  # or a frame waits 5 ms, several times, for the thread that plays the fight
        gc.set_threshold(700, 10, 200)  # a full collection takes several frames, so it is made rare
        gc.freeze()  # or each full collection walks through all that has been imported, and drops several frames
        self.settings = user.load_settings()
        self.real_dice = FighterChoice()
        self.start = StartScreen(self)
        self.screen: Screen = self.start
        self.brush = Brush(self._window.get_surface(), 1)
        self.players: PlayersWindow | None = None
        self.is_open = True
        self.shows_help = False
        self.message = ""
        self._message_title = ""
        self.dialog: OpenDialog | None = None
        self._lab: SafetyCopy | None = None
        self._quit_question: OpenDialog | None = None
        self._mouse = (-1, -1)
        self._font_warning = ""
        self._watched_again: Session | None = None
        """The open fight, if it is a recording that was finished before it was opened. It earns nothing."""
        self._settings_trouble = ""

    def open(self, name: str) -> None:
        if self.screen.takes_file(name):
            return
        source = find_source(name)
        if source.kind == "recording":
            saved = read_recording(source)
            self.open_session(Session.resume(saved), saved.watched)
            return
        if source.is_map and source.kind not in ("toml", "picture"):
            self.import_map(source)
        elif is_party(source):
            self.open_form(source)
        elif (
            isinstance(self.screen, LabScreen)
            or source.kind == "picture"
            or len((scenario := scenario_from(source, unfinished=True)).setup.sides) < 2
        ):
            self.open_lab(Experiment(*open_draft(source)))
        elif scenario.challenge:
            self.start.challenges.choose(scenario)
            self.leave("challenges")
        else:
            self._ask_whom_to_play(scenario, lambda: self.open_lab(Experiment(*open_draft(source))))

    def import_map(self, source: Source) -> None:
        uses: dict[str, Callable[[BattleMap], None]] = {
            "Open in the lab": lambda read: self.open_lab(Experiment(on_bare_map(read), Home(map=read))),
            "Play or watch": lambda read: self.show_dialog(partial(whom_to_play, self, on_bare_map(read).scenario)),
        }
        self.show_dialog(Import(source, uses, self.close_dialog).dialog)

    def browse(self) -> None:
        self.show_dialog(Browser("Open a file", OPENS, lambda path: self.open(str(path)), self.close_dialog).dialog)

    @property
    def has_lab(self) -> bool:
        return self._lab is not None

    def open_lab(self, experiment: Experiment | None = None) -> None:
        self._show_lab(SafetyCopy(experiment) if experiment else self._lab or SafetyCopy(default_experiment()))

    def open_in_lab(self, scenario: Scenario) -> None:
        self.open_lab(Experiment(*open_draft(read_source(scenario.path))))

    def open_form(self, party: Source | None = None) -> None:
        def show() -> None:
            back = self.open_lab if isinstance(self.screen, LabScreen) else self.leave
            self._show(form := FormScreen(self, self._lab.experiment if self._lab else None, back))
            if party:
                form.keeper.open(party)

        self._save_and_then(show, lab=False)

    def restore_lab(self) -> None:
        if notes := open_first(safety_copy_paths(), lambda path: self._show_lab(SafetyCopy.of(path))):
            self.tell("Some unsaved work could not be opened", "\n".join(notes))

    def continue_fight(self) -> None:
        def open_autosave(path: Path) -> None:
            try:
                saved = read_recording(read_source(path))
                self.open_session(Session.resume(saved), saved.watched)
                self._watched_again = None
            except InputError as error:
                raise Damaged(str(error)) from None

        if notes := open_first(folders.fights_to_continue(), open_autosave):
            self.tell("A fight could not be continued", "\n".join(notes))

    def open_session(self, session: Session, at_second: int = 0, *, as_game_master: bool = False) -> None:
        try:
            screen = FightScreen(self, session, at_second)
        except InputError:
            session.close()
            raise
        old = self.screen if isinstance(self.screen, FightScreen) else None
        self._watched_again = session if session.schedule.is_whole else None
        screen.scene.presenting = old is not None and old.scene.presenting
        if session.players_window in session.schedule.sides and not self.players and not session.schedule.is_whole:
            self.players = PlayersWindow(str(session.players_window))
        session.players_window = self.players.side if self.players else None
        self.real_dice.names.update(session.rollers)
        if self.players or as_game_master:
            screen.viewpoint.show_everything()
        elif old:
            screen.viewpoint.carry_over(old.viewpoint)

        def show() -> None:
            self._show(screen)
            self._warn_of_missing_fonts(each.name for each in session.schedule.start.fighters)

        # The lab stays in memory behind a fight, and a fight that takes over another's autosave replaces it anyway.
        self._save_and_then(show, lab=False, fight=old is not None and old.autosave.path != screen.autosave.path)

    def start_fight(
        self,
        scenario: Scenario,
        seed: int,
        players: Collection[str],
        real_dice: Sequence[Input] = (),
        *,
        as_game_master: bool = False,
    ) -> None:
        seed = note_start(self.start, scenario, seed)
        self.open_session(Session.start(scenario, seed, players, real_dice), as_game_master=as_game_master)

    def fight_ended(self, session: Session) -> WhatNext:
        if session is self._watched_again or not session.players:
            return WhatNext(counts=session is self._watched_again)
        try:
            return count_fight(self.start, session)
        except InputError as error:  # an older recording's scenario may be refused by this version
            return WhatNext(f"The fight could not be counted: {error}", counts=False)

    def leave(self, page: PageName = "home") -> None:
        def show() -> None:
            self._show(self.start)
            self._lab = None
            self.start.turn_to(page)

        self._save_and_then(show)

    def show_players(self, side: str) -> None:
        self.players = self.players or PlayersWindow(side)
        self.players.side = side
        if isinstance(self.screen, FightScreen):
            self.screen.viewpoint.show_everything()
            self.screen.session.players_window = side

    def close_players(self) -> None:
        if self.players:
            self.players.close()
        self.players = None
        if isinstance(self.screen, FightScreen):
            self.screen.session.players_window = None

    def show_dialog(self, opener: Opener) -> None:
        self.dialog = self.dialog if self.dialog and self.dialog.opener == opener else OpenDialog(opener)
        self.shows_help = False

    def close_dialog(self) -> None:
        self.dialog = None

    def tell(self, title: str, message: str) -> None:
        self._message_title, self.message = title, message

    def frame(self, elapsed_s: float) -> None:
        events = [event for event in pygame.event.get() if not self._is_for_the_players(event)]
        if any(event.type in (pygame.QUIT, pygame.WINDOWCLOSE) for event in events):  # one click may send both
            self._quit()
        for event in events:
            with self._showing_errors():
                self._handle(display.normalized(event, self.brush.density))
        with self._showing_errors():
            self.screen.update(0 if self.shows_help or self.message or self.dialog else elapsed_s)
        if not self.message and (notices := self.start.lobby.saved.take_notices()):
            self.tell("Your progress", "\n".join(notices))
        self._draw()
        self._draw_for_the_players(elapsed_s)

    def rescue(self, error: Exception) -> str:
        """Save all that can be saved after an unexpected error, and return what to tell the user."""
        screen = self.screen
        fight = (lambda: screen.session.recording(screen.second)) if isinstance(screen, FightScreen) else None
        return report_crash(error, [*self._unsaved_work(), *self._unsaved_progress()], fight)

    def close(self) -> None:
        self.screen.close()
        self.close_players()
        self._window.destroy()
        pygame.display.quit()

    @contextmanager
    def _showing_errors(self) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self.tell("That cannot be done", str(error))

    def _is_for_the_players(self, event: pygame.Event) -> bool:
        """Give the players' window an event of its own, and return whether that has used it up."""
        if self.players is None or not self.players.owns(event):
            return event.type == pygame.WINDOWCLOSE and getattr(event, "window", self._window) is not self._window
        if event.type == pygame.WINDOWCLOSE:
            self.close_players()
            return True
        return self.players.takes(event)

    def _draw_for_the_players(self, elapsed_s: float) -> None:
        if self.players and isinstance(screen := self.screen, FightScreen):
            scene, calm = screen.scene, not self.settings.shake_and_flash
            self.players.request = screen.table.request_to(self.players.side)
            self.players.show(screen.session, screen.playback.time, scene.acting, scene.linger_s, elapsed_s, calm=calm)
        elif self.players:
            self.players.show_words("The game master is making ready")

    def _show(self, screen: Screen) -> None:
        self.screen.close()
        self.screen, self.shows_help, self.dialog = screen, False, None

    def _ask_whom_to_play(self, scenario: Scenario, in_the_lab: Callable[[], None]) -> None:
        """Offer the scenario's sides to the user. A scenario that is wholly scripted starts at once."""
        if all(each.entry.control == "script" for each in scenario.setup.entrants):
            self.open_session(Session.start(scenario, new_seed()))
        else:
            self.show_dialog(partial(whom_to_play, self, scenario, in_the_lab))

    def _show_lab(self, lab: SafetyCopy) -> None:
        if picture := lab.experiment.draft.map.picture:
            picture.decoded(PICTURE_PIXELS)  # a damaged picture is refused before the old screen is closed

        def show() -> None:
            self._show(self.start)  # closes any open lab first, since the new one may share its experiment
            self._show(LabScreen(self, lab))
            self._lab = lab
            self._warn_of_missing_fonts(lab.experiment.draft.entrants)

        self._save_and_then(show, lab=lab is not self._lab)

    def _save_and_then(self, leave: Callable[[], None], *, lab: bool = True, fight: bool = True) -> None:
        """Call `leave` once the open fight and the lab's work are on disk, or the user has let them go."""
        save_before_leaving(self, self._unsaved_work(lab=lab, fight=fight), leave)

    def _unsaved_work(self, *, lab: bool = True, fight: bool = True) -> list[Unsaved]:
        things = self.screen.unsaved() if fight and isinstance(self.screen, FightScreen) else []
        if lab and self._lab:
            things.append(Unsaved("The lab's work", self._lab.flush, Saving(self, self._lab.experiment).save_as))
        return things

    def _warn_of_missing_fonts(self, names: Iterable[str]) -> None:
        """Say so if a name must be drawn as boxes, but not again at each rematch."""
        if (warning := missing_font_warning(names)) and warning != self._font_warning:
            self._font_warning = warning
            self.tell("A font is missing", warning)

    def _quit(self) -> None:
        """Quit, once the screen has asked about unsaved work.

        A second request while that question is open is taken to mean that the work is kept for later.
        """
        leave = partial(self._save_and_then, self._save_progress_and_quit)
        if self.dialog and self.dialog is self._quit_question:
            leave()
        else:
            self.message = ""
            self.screen.before_quitting(leave)
        self._quit_question = self.dialog

    def _save_progress_and_quit(self) -> None:
        save_before_leaving(self, self._unsaved_progress(), partial(setattr, self, "is_open", False))

    def _unsaved_progress(self) -> list[Unsaved]:
        saved = self.start.lobby.saved
        elsewhere = partial(choose_place, self, folders.documents() / saved.path.name, saved.write_to)
        return [Unsaved("Your progress", saved.flush, elsewhere)] if saved.has_unsaved else []

    def _commands(self) -> list[Command]:
        shake = self.settings.shake_and_flash
        return [
            *(command for group in self.screen.commands() for command in group),
            Command(f"Smaller interface (now {self._ui_scale():.0%})", ("[",), partial(self._rescale, -0.1)),
            Command("Larger interface", ("]",), partial(self._rescale, 0.1)),
            Command(
                f"Shake and flash: {'on' if shake else 'off'}", ("m",), partial(self.set, shake_and_flash=not shake)
            ),
            Command("Keys and settings", ("?", "f1"), self._toggle_help, "?"),
        ]

    def _toggle_help(self) -> None:
        self.shows_help = not self.shows_help

    def _ui_scale(self, change: float = 0) -> float:
        """The user's UI scale after a change, held to what the window has room for."""
        size = self._window.size
        most = min(user.LARGEST, display.largest_scale(size) / display.natural_scale(size))
        return min(most, max(user.SMALLEST, min(most, self.settings.ui_scale) + change))

    def _rescale(self, by: float) -> None:
        self.set(ui_scale=round(max(user.SMALLEST, self._ui_scale(by)), 2))

    def set(self, **changes: object) -> None:
        self.settings = self.settings.model_copy(update=changes)
        try:
            user.save_settings(self.settings)
            self._settings_trouble = ""
        except WriteError as error:
            if str(error) != self._settings_trouble:
                self._settings_trouble = str(error)
                self.tell("The setting could not be saved", f"{error}\nIt holds until you quit.")

    def _handle(self, event: pygame.Event) -> None:
        self._mouse = getattr(event, "pos", self._mouse)
        clicked = event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT
        if event.type == pygame.DROPFILE:
            self.message = ""
            self.open(event.file)
        elif self.message:
            self.message = "" if clicked or event.type == pygame.KEYDOWN else self.message
        elif self.dialog and self.dialog.takes(event):
            return
        elif event.type == pygame.KEYDOWN:
            self._press(event)
        elif clicked and (hits := [click for _, rect, click in self.brush.clickable if rect.collidepoint(event.pos)]):
            hits[-1]()
        elif not self.shows_help and not self.dialog:
            self.screen.handle(event, self._mouse)

    def _press(self, event: pygame.Event) -> None:
        if self.shows_help and event.key == pygame.K_ESCAPE:
            self.shows_help = False
        elif self.screen.takes_key(event):
            return
        elif command := command_for(event, self._commands()):
            command.run()

    def _draw(self) -> None:
        surface, size = self._window.get_surface(), self._window.size
        density = surface.get_width() / size[0]
        scale = display.natural_scale(size) * self._ui_scale()
        mouse = (-1, -1) if self.shows_help or self.message or self.dialog else self._mouse
        self.brush = Brush(surface, max(scale, display.LEAST_SCALE) * density, mouse, is_live=True, density=density)
        surface.fill(theme.BACKGROUND)
        if scale < display.LEAST_SCALE:
            self.brush.text("Make the window larger", self.brush.type(26), theme.TEXT, center=surface.get_rect().center)
        else:
            self._draw_screen(self.brush)
        self._window.flip()

    def _draw_screen(self, brush: Brush) -> None:
        commands = self._commands()
        self.screen.draw(brush, commands[-1], calm=not self.settings.shake_and_flash)
        brush.mouse = self._mouse
        if self.message:
            draw_message(brush, self._message_title, self.message)
        elif self.dialog:
            with self._showing_errors():
                self.dialog.draw(brush)
        elif self.shows_help:
            draw_help(brush, commands, self.screen.hint, self._toggle_help)
        brush.show_tip()
