"""The screen on which a fight is watched or played."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from time import perf_counter

import pygame

from tactics.common.errors import InputError
from tactics.engine.display.menu import SPELLS
from tactics.engine.display.view import View
from tactics.engine.state.order import Order
from tactics.files.saving import WriteError
from tactics.files.scenario import Scenario
from tactics.grid.geometry import Point
from tactics.ui.board.marks.overlays import OVERLAYS
from tactics.ui.failed_saves import Unsaved, choose_place, draw_trouble
from tactics.ui.fog.viewpoint import Viewpoint
from tactics.ui.host import Host
from tactics.ui.kit import theme
from tactics.ui.kit.brush import Brush, Click
from tactics.ui.kit.commands import Command, draw_buttons
from tactics.ui.panels.lesson import next_pause
from tactics.ui.play.autosave import Autosave
from tactics.ui.play.briefing import Briefing
from tactics.ui.play.coaching import Coaching
from tactics.ui.play.controls import FightControls
from tactics.ui.play.ending import Ending
from tactics.ui.play.menus import Menus
from tactics.ui.play.mouse import Mouse
from tactics.ui.play.orders import order_bar, order_input, spell_bar
from tactics.ui.play.orders.habits import as_before
from tactics.ui.play.orders.spare_time import SpareTime
from tactics.ui.play.orders.turn import Preferences, Turn
from tactics.ui.playback.playhead import SPEEDS
from tactics.ui.playback.session import Session
from tactics.ui.scene import HEADING, Scene
from tactics.ui.sound.soundtrack import Soundtrack
from tactics.ui.sound.volume import volume_commands
from tactics.ui.table.bar import TableBar

_HEAT_MAP_PER_FRAME_S = 0.005


def _played_scenario(session: Session) -> Scenario | None:
    """The scenario of a fight with a player. None for one that is watched, or whose recording can only be watched."""
    with suppress(InputError):
        return session.scenario if session.players else None
    return None


class FightScreen:
    hint = "Wheel: zoom or scroll.  Drag: pan, or rewind.  Digits: orders.  Shift and arrows: a place to move to."

    def __init__(self, host: Host, session: Session, at_second: int = 0) -> None:
        self.host, self.session, self.schedule = host, session, session.schedule
        self.controls = FightControls(host, session, at_second, self._forget_turn)
        self.playback = self.controls.playback
        self.viewpoint = Viewpoint(session, self.playback)
        self.scene = Scene(session.map, self.schedule, self.playback.go_to, captioned=session.is_captioned)
        self._frame_began, self._spare_time = perf_counter(), SpareTime(self.scene.steps)
        self.scene.heat.is_known = lambda at: self.scene.board.veil.knows(at, self.playback.time)
        self.menus = Menus(host, self.controls, self.scene, self.viewpoint)
        self.ending = Ending(self.menus)
        self.table = TableBar(self.controls, self.menus.game_master)
        self.soundtrack = Soundtrack(self.schedule)
        self.autosave = Autosave(session)
        self.turn: Turn | None = None
        scenario = _played_scenario(session)
        self.briefing = Briefing(session, scenario)
        self.coaching = Coaching(session) if scenario and scenario.coach else None
        self._preferences = Preferences.at_first(scenario) if scenario else Preferences()
        self._repeated = ""
        """The fighter whose last choice has been made again for him, until the count next stops."""
        self._turn_for: object = None
        self._mouse = Mouse(self.scene, self._click_board)

    @property
    def second(self) -> int:
        return self.playback.second

    @property
    def view(self) -> View:
        return self.controls.view

    def commands(self) -> list[list[Command]]:
        scene, camera, playback, menus = self.scene, self.scene.board.camera, self.playback, self.menus
        speed = f"{SPEEDS[playback.speed]}\N{MULTIPLICATION SIGN}"
        return [
            [
                Command("A second back", ("left",), lambda: playback.go_to(self.second - 1), "back"),
                Command("Pause or play", ("space",), self.toggle, "play" if playback.is_still else "pause", lit=True),
                Command("A second on", ("right",), playback.step_on, "on"),
                Command("Back to the start", ("home",), partial(playback.go_to, 0)),
                Command("To the latest second", ("end",), lambda: playback.go_to(len(self.schedule.ends))),
            ],
            [
                Command("Slower", ("-", "_"), partial(playback.change_speed, -1), "\N{MINUS SIGN}"),
                Command("Normal speed", ("*",), partial(playback.change_speed, 0), speed),
                Command("Faster", ("+", "="), partial(playback.change_speed, 1), "+"),
            ],
            [
                Command(
                    f"{each.title} overlay", (each.key,), partial(self.flip, name), each.title, name in scene.overlays
                )
                for name, each in OVERLAYS.items()
            ],
            [
                Command("Fit the map, or the fighters", ("f",), lambda: scene.board.fit(playback.time), "Fit"),
                Command("Zoom in", ("i",), partial(camera.zoom, 1.3)),
                Command("Zoom out", ("o",), partial(camera.zoom, 1 / 1.3)),
                Command("Choose the next fighter", ("tab",), self.choose_next),
                Command("Play on from here, new dice", ("b",), menus.new_dice),
                Command("Rematch", ("n",), menus.rematch),
                Command(menus.walls_label, ("x",), menus.flip_walls),
                Command("Mark the best places", ("j",), menus.flip_best_places),
                Command("Presenter view", ("v",), menus.flip_presenting),
                Command("Log the AI's reasons", ("w",), menus.flip_reasons),
                Command("Game master", ("g",), menus.game_master),
                Command("Undo a ruling or a real die", ("ctrl+z",), self.table.undo),
                Command("Open this second in the lab", ("l",), menus.open_in_lab),
                Command("Export a picture or clip", ("e",), menus.export),
                Command("Save the fight", ("f5",), menus.save),
                *volume_commands(self.host),
                *self.viewpoint.commands(),
                *self.briefing.commands(),
                *self.ending.commands(),
                *(order_input.commands(self.turn) if self.turn else ()),
                Command("Save, rewind, game master and more", ("escape",), self.open_menu, "Menu"),
            ],
        ]

    def open_menu(self) -> None:
        if placing := self.controls.placing:
            self.controls.placing = None
            placing.cancel()
        elif self.turn and self.turn.page == SPELLS:
            order_input.back(self.turn)
        else:
            self.host.show_dialog(self.menus.main)

    def toggle(self) -> None:
        if self.turn and (self.turn.has_changed_stance or self.turn.can_carry_on):
            self.turn.carry_on()
        elif self.turn and self.turn.question:
            return
        elif self.playback.playing and self.session.players and not self.scene.presenting:
            self.controls.pause()
        else:
            self.playback.toggle()

    def flip(self, overlay: str) -> None:
        self.scene.overlays ^= {overlay}
        if overlay == "danger" and overlay in self.scene.overlays:
            self.controls.pause()

    def choose_next(self) -> None:
        names = [None, *self.view.fighters, None]
        self.scene.chosen = names[names.index(self.scene.chosen if self.scene.chosen in names else None) + 1]

    def update(self, elapsed_s: float) -> None:
        session, playback, self._frame_began = self.session, self.playback, perf_counter()
        session.collect()
        self.viewpoint.update()
        if not session.is_resuming:
            since = playback.time = min(playback.time, self.schedule.length)
            playback.update(elapsed_s, next_pause(self.schedule, playback.time) if self.scene.presenting else None)
            self._play_sounds(since)
        session.watch(self.second)
        self.autosave.update(elapsed_s, self.second)
        self.table.update()
        self._find_turn()
        self._follow_turn()
        self._update_heat_map()
        asked = self.table.question
        self.scene.acting = self.turn.name if self.turn else (asked and asked.fighter) or None
        self.scene.linger_s = self.scene.linger_s + elapsed_s if self.turn or (asked and playback.is_at_the_end) else 0
        if session.diverged_at is not None:
            self.host.show_dialog(self.menus.divergence)
        self.ending.update(elapsed_s)

    def draw(self, brush: Brush, help_button: Command, *, calm: bool) -> None:
        px, scene, time = brush.px, self.scene, self.playback.time
        *groups, last = self.commands()
        left = draw_buttons(brush, [*groups, [*last, help_button]], brush.surface.get_width() - px(8), px(10))
        has_bar = bool(self.session.players or self.session.rollers) and (not scene.presenting or self.turn is not None)
        heading = pygame.Rect(px(16), 0, left - px(26), px(HEADING))
        bar, side = partial(self._draw_bar, brush) if has_bar else None, None
        if self.table.is_open:
            bar = partial(self.table.draw, brush)
        elif self.ending.is_open:
            bar = partial(self.ending.draw_bar, brush)
            side = partial(self.ending.draw_side, brush) if self.ending.shows_account else None
        scene.bar_is_a_timeline = self.ending.reviewing.is_open and not self.table.is_open
        coaching = self.coaching if self.session.players else None
        scene.top_inset = coaching.height if coaching else self.briefing.height
        notes = [self.viewpoint.note, "" if self.menus.walls_are_on else "wall rules off", f"seed {self.session.seed}"]
        scene.board.note = " · ".join(filter(None, notes))
        scene.draw(brush, time, heading, calm=calm, bar=bar, side=side)
        board = scene.board.camera.rect
        if coaching:
            coaching.draw(brush, scene.strip, scene.board.camera, self.second, 0 if calm else scene.linger_s)
        else:
            self.briefing.draw(brush, scene.strip, self.view, self.second, scene.log.rect or board)
        if trouble := self.autosave.trouble:
            draw_trouble(brush, board, "The fight is not being saved", trouble)
        if self.controls.placing:
            words = f"{self.controls.placing.words} Esc cancels."
            plate = pygame.Rect(0, 0, brush.type(15, "bold").width(words) + px(30), px(34))
            brush.panel(plate.move_to(midtop=(board.centerx, board.top + px(10))), theme.GOLD)
            brush.text(words, brush.type(15, "bold"), theme.BACKGROUND, center=(board.centerx, board.top + px(27)))
        if self.menus.aftermath:
            brush.tip = ""  # of a button that the aftermath covers
            self.menus.aftermath.draw(brush)
        self._spare_time.work(self._frame_began)

    def takes_key(self, event: pygame.Event) -> bool:
        if self.menus.aftermath:
            self.menus.aftermath.press(event)
            return True
        return self.table.takes_key(event) or (self.turn is not None and order_input.press(self.turn, event))

    def takes_file(self, name: str) -> bool:
        return False

    def before_quitting(self, leave: Callable[[], None]) -> None:
        leave()

    def handle(self, event: pygame.Event, mouse: tuple[int, int]) -> None:
        if event.type == pygame.MOUSEMOTION and self.turn:
            self.turn.cursor = self.turn.pointed = None
        if self.menus.aftermath:
            self.menus.aftermath.handle(event)
        elif not self.ending.takes(event, mouse):
            self._mouse.handle(event, mouse)

    def unsaved(self) -> list[Unsaved]:
        """The fight, if leaving must wait until it is saved: the user has played or ruled, and is not done with it."""
        if self._is_done_with or not (self.session.players or self.session.has_table_work):
            return []

        def elsewhere(then: Click) -> None:
            choose_place(self.host, self.menus.new_recording_path(), self.menus.write_fight, then)

        return [Unsaved("The fight", partial(self.autosave.flush, self.second), elsewhere)]

    def close(self) -> None:
        self.menus.close_aftermath()
        self.ending.reviewing.forget()
        self.session.close()
        if self._is_done_with:
            self.autosave.delete()
        else:
            with suppress(WriteError):  # the window has asked the user, if there was anything to lose
                self.autosave.flush(self.second)

    @property
    def _is_done_with(self) -> bool:
        """A game master's fight holds his party's wounds, so it is kept past its end until he has saved them."""
        return self.ending.was_seen and (self.session.party_is_saved or not self.session.has_table_work)

    def _play_sounds(self, since: float) -> None:
        stretch = since, self.playback.time, self.playback.speed, self.host.settings.volume
        if (players := self.host.players) and players.view and players.view.session is self.session:
            players.view.play_sounds(*stretch)
        else:
            self.soundtrack.play(*stretch, self.session.players)

    def _forget_turn(self) -> None:
        self.turn = self._turn_for = None
        self.ending.forget()

    def _follow_turn(self) -> None:
        turn = self.turn
        self._spare_time.follow(turn)
        self.scene.needed = turn.spells.places() if turn else ()
        if self.coaching:
            self.coaching.follow(turn)
        if turn and self.briefing.is_puzzle:
            self.briefing.faces = turn.fight.unused_faces()
        if turn and turn.gives_orders and not turn.spells.chosen:
            marks, how = self.host.settings.best_places and not self.coaching, (turn.preferences.pace, turn.gait)
            self.scene.steps.follow(turn.fight, turn.name, turn.target, turn.move_to, marks=marks, how=how)
        else:
            self.scene.steps.clear()

    def _pointed_on_board(self, turn: Turn, mouse: tuple[int, int]) -> Order | None:
        return order_input.pointed_on_board(turn, self.scene.board, mouse, self.playback.time, self._snapped)

    def _snapped(self, point: Point) -> Point:
        return (self.coaching or self.scene.steps).snapped(point)

    def _update_heat_map(self) -> None:
        """Compute more of the danger overlay. It needs a live fight to query, so it shows only while paused."""
        session, scene = self.session, self.scene
        if (
            "danger" in scene.overlays
            and self.playback.is_still
            and not (self._mouse.is_scrubbing or session.is_resuming)
        ):
            chosen, foe = (self.turn.name, self.turn.target) if self.turn else (scene.chosen, None)
            try:
                scene.heat.follow(
                    self.viewpoint.as_seen(session.fight_as_shown(self.second)), chosen, foe, _HEAT_MAP_PER_FRAME_S
                )
            except InputError:  # the heat of another fight than the one on the screen would mislead
                scene.heat.clear()
        else:
            scene.heat.clear()

    def _click_board(self, at: tuple[int, int], only_choose: bool) -> None:
        board, time = self.scene.board, self.playback.time
        if self.controls.placing:
            x, y = board.camera.to_feet(at)
            self.menus.rulings.give(self.controls.placing.rulings((round(x), round(y))))
        elif self.turn and self.turn.gives_orders and not only_choose:
            if order := self._pointed_on_board(self.turn, at):
                self.turn.give(order)
        else:
            self.scene.choose(board.fighter_at(at, time))

    def _find_turn(self) -> None:
        """Set `turn`. The player has a turn when the count has stopped for him, and whenever he pauses it."""
        session, view, chosen = self.session, self.view, self.scene.chosen
        name, may_order = None, self.viewpoint.may_order
        if self.ending.reviewing.is_open:
            name = None
        elif session.question and self.second > session.second:
            name = (
                session.question.fighter
                if self.playback.is_at_the_end and may_order(session.question.fighter)
                else None
            )
        elif self.playback.is_still and not self.playback.playing and not view.end and not self.scene.presenting:
            own = [each.name for each in view.standing if each.name in session.players and may_order(each.name)]
            name = chosen if chosen in own else next(iter(own), None)
        wanted = (
            None
            if name is None or self.table.is_open or self._mouse.is_scrubbing or session.is_resuming
            else (name, self.second, session.question, self.schedule.side)
        )
        if wanted != self._turn_for:
            self._turn_for = wanted
            self.turn = self._new_turn(str(name)) if wanted else None
            if self.turn:
                self._repeat_if_routine(self.turn)
        if self.turn and chosen in self.turn.foes:
            self.turn.target, self.scene.chosen = chosen, None

    def _repeat_if_routine(self, turn: Turn) -> None:
        again = as_before(turn) if self.playback.playing and not self.session.rollers else None
        self._repeated = turn.name if again else ""
        if again:
            again()

    def _new_turn(self, name: str) -> Turn:
        fight = self.viewpoint.as_seen(self.session.fight_at(self.second), name)
        turn = Turn(fight, name, self._preferences, self.controls.send)
        turn.veil = lambda at, body_ft: self.scene.board.veil.nearest_known(at, body_ft, self.playback.time)
        return turn

    def _draw_bar(self, brush: Brush, rect: pygame.Rect) -> None:
        turn, scene = self.turn, self.scene
        if turn is None:
            running = not self.playback.is_still
            why = ", to change your orders" * bool(self.session.players)
            words = f"The count is running. Space pauses it{why}." if running else "Space plays on."
            if running and self._repeated:
                words = f"{self._repeated} does as before, since it is still his best choice. Space pauses the count."
            if (
                (asked := self.session.question)
                and self.playback.is_at_the_end
                and not self.viewpoint.may_order(asked.fighter)
            ):
                words = "Another side has a choice to make. F3 changes whose eyes you look through."
            order_bar.draw_idle(
                brush,
                rect,
                "The fight is over. Go back on the timeline to try another way." if self.view.end else words,
            )
            return
        extras: dict[str, Click] = {"Carry on": turn.carry_on} if turn.can_carry_on else {}
        if not turn.question:
            extras = {"Same dice": self.menus.same_dice, "New dice": self.menus.new_dice}
        on_board = (
            self._pointed_on_board(turn, brush.mouse) if turn.gives_orders and not self.controls.placing else None
        )
        on_board = self._spare_time.to_show(on_board) if brush.is_live else on_board
        warning = "An order here costs the third star." * self.controls.would_cost_a_star(turn.fight.second)
        if turn.page == SPELLS:
            order = spell_bar.draw_bar(brush, rect, turn, on_board, extras, warning)
        else:
            order = order_bar.draw_bar(brush, rect, turn, on_board, extras, scene.steps.words_for, warning)
        scene.plan = turn.plan(order) if order else None
