"""The screen on which a fight is watched."""

from collections.abc import Callable
from functools import partial

import pygame

from tactics.common.errors import located
from tactics.files.scenario import Scenario
from tactics.ui import theme
from tactics.ui.brush import Brush
from tactics.ui.commands import Command, draw_buttons
from tactics.ui.overlays import OVERLAYS
from tactics.ui.runner import Runner
from tactics.ui.scene import HEADING, Scene

_SPEEDS = {0.25: "¼", 0.5: "½", 1: "1", 2: "2", 4: "4", 8: "8"}
_LEAD_IN_S = 0.8
_DRAG_PIXELS = 4


class WatchScreen:
    hint = (
        "Wheel: zoom the board, or scroll a panel.  Drag: pan.  Click: choose a fighter, or a second on the timeline."
    )

    def __init__(self, scenario: Scenario, seed: int, leave: Callable[[], None], again: Callable[[], None]) -> None:
        self.leave, self.again = leave, again
        self.runner = Runner(scenario, seed)
        self.reel = self.runner.reel
        with located(scenario.path):
            self.scene = Scene(scenario, self.reel, self.go_to)
        self.time = 0.0
        self.speed: float = 1
        self.playing = True
        self._waiting = _LEAD_IN_S
        self._stop_at: float | None = None
        self._pressed_at: tuple[int, int] | None = None
        self._dragged = False

    def commands(self) -> list[list[Command]]:
        scene, camera = self.scene, self.scene.board.camera
        return [
            [
                Command("A second back", ("left",), lambda: self.go_to(self.second - 1), "back"),
                Command("Pause or play", ("space",), self.toggle, "pause" if self.playing else "play", lit=True),
                Command("A second on", ("right",), self.step_on, "on"),
                Command("Back to the start", ("home",), partial(self.go_to, 0)),
                Command("To the end", ("end",), lambda: self.go_to(len(self.reel.ends))),
            ],
            [
                Command("Slower", ("-", "_"), partial(self.change_speed, -1), "\N{MINUS SIGN}"),
                Command(
                    "Normal speed",
                    ("0",),
                    partial(self.change_speed, 0),
                    f"{_SPEEDS[self.speed]}\N{MULTIPLICATION SIGN}",
                ),
                Command("Faster", ("+", "="), partial(self.change_speed, 1), "+"),
            ],
            [
                Command(
                    f"{overlay.title} overlay",
                    (name[0],),
                    partial(self.flip, name),
                    overlay.title,
                    name in scene.overlays,
                )
                for name, overlay in OVERLAYS.items()
            ],
            [
                Command("Fit the map, or the fighters", ("f",), self.fit, "Fit"),
                Command("Zoom in", ("i",), partial(camera.zoom, 1.3)),
                Command("Zoom out", ("o",), partial(camera.zoom, 1 / 1.3)),
                Command("Choose the next fighter", ("tab",), self.choose_next),
                Command("Again, with new dice", ("n",), self.again, "New dice"),
                Command("All scenarios", ("escape",), self.leave, "Scenarios"),
            ],
        ]

    @property
    def second(self) -> int:
        return self.reel.second_at(self.time)

    def go_to(self, second: int) -> None:
        self.time = self.reel.ends[min(max(second, 0), len(self.reel.ends) - 1)]
        self.playing, self._stop_at = False, None

    def step_on(self) -> None:
        """Play to the end of this second, or if he is there, of the next. Pressed again meanwhile, it jumps."""
        if self._stop_at is not None:
            self.time = self._stop_at
        upcoming = self.second + (self.time >= self.reel.ends[self.second])
        self.playing, self._stop_at = False, self.reel.ends[min(upcoming, len(self.reel.ends) - 1)]

    def toggle(self) -> None:
        if self.reel.is_whole and self.time >= self.reel.length:
            self.time = 0
        self.playing, self._stop_at = not self.playing, None

    def change_speed(self, steps: int) -> None:
        speeds = list(_SPEEDS)
        self.speed = speeds[min(max(speeds.index(self.speed) + steps, 0), len(speeds) - 1)] if steps else 1

    def flip(self, overlay: str) -> None:
        self.scene.overlays ^= {overlay}

    def fit(self) -> None:
        board = self.scene.board
        if board.camera.framed is board.camera.map:
            board.frame_fighters(self.time, closely=True)
        else:
            board.camera.frame(board.camera.map)

    def choose_next(self) -> None:
        names = [None, *(each.name for each in self.reel.start.fighters), None]
        self.scene.chosen = names[names.index(self.scene.chosen) + 1]

    def update(self, elapsed_s: float) -> None:
        self.runner.collect()
        self._waiting -= elapsed_s
        if (self.playing and self._waiting <= 0) or self._stop_at is not None:
            self.time = min(self.time + elapsed_s * self.speed, self._stop_at or self.reel.length)
        if self._stop_at is not None and self.time >= self._stop_at:
            self._stop_at = None
        if self.reel.is_whole and self.time >= self.reel.length:
            self.playing = False

    def draw(self, brush: Brush, help_button: Command, *, calm: bool) -> None:
        px = brush.px
        *groups, last = self.commands()
        left = draw_buttons(brush, [*groups, [*last, help_button]], brush.surface.get_width() - px(8), px(10))
        self.scene.draw(brush, self.time, pygame.Rect(px(16), 0, left - px(26), px(HEADING)), calm=calm)
        corner = self.scene.board.camera.rect.move(-px(10), -px(8)).bottomright
        brush.text(f"seed {self.reel.start.seed}", brush.type(11, "mono"), theme.FAINT, bottomright=corner)

    def handle(self, event: pygame.Event, mouse: tuple[int, int]) -> None:
        scene, camera = self.scene, self.scene.board.camera
        if event.type == pygame.MOUSEWHEEL:
            if camera.rect.collidepoint(mouse):
                camera.zoom(1.15**event.y, mouse)
            elif scene.cards.rect.collidepoint(mouse):
                scene.cards.scrolled -= event.y * 48
            elif scene.log.rect.collidepoint(mouse):
                scene.log.scroll(-event.y)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button <= 3 and camera.rect.collidepoint(event.pos):
            self._pressed_at, self._dragged = event.pos, False
        elif event.type == pygame.MOUSEMOTION and self._pressed_at:
            dx, dy = event.pos[0] - self._pressed_at[0], event.pos[1] - self._pressed_at[1]
            if self._dragged or max(abs(dx), abs(dy)) > _DRAG_PIXELS:
                camera.pan(dx, dy)
                self._pressed_at, self._dragged = event.pos, True
        elif event.type == pygame.MOUSEBUTTONUP and event.button <= 3 and self._pressed_at:
            if not self._dragged:
                scene.choose(scene.board.fighter_at(event.pos, self.time))
            self._pressed_at = None

    def close(self) -> None:
        self.runner.stop()
