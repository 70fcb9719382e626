"""The second window. It shows the game master's fight as the players may see it, and takes no orders."""

import pygame

from tactics.ui import display
from tactics.ui.kit import theme
from tactics.ui.kit.brush import Brush
from tactics.ui.playback.schedule import LONGEST_CUE
from tactics.ui.playback.session import Session
from tactics.ui.players.view import PlayersView

_SIZE = 1120, 630
"""The size at which the window opens, and its interface has scale 1."""
_SMALLEST = 560, 315
_FRAMES_TO_SETTLE = 30
"""The ground and the labels take a few frames to finish. After these, an unchanged window is not drawn."""
_HINT_S = 4
_HINT = "Drag this window to the players' screen. F11 or a double click fills that screen."


class PlayersWindow:
    def __init__(self, side: str) -> None:
        self.side = side
        """The name of the players' side."""
        desktops = pygame.display.get_desktop_sizes()
        size = min(_SIZE[0], desktops[-1][0]), min(_SIZE[1], desktops[-1][1])
        on_the_last_screen = pygame.WINDOWPOS_CENTERED | (len(desktops) - 1)
        self.window = pygame.Window(
            "Tactics: the players", size, on_the_last_screen, resizable=True, allow_high_dpi=True
        )
        self.window.minimum_size = _SMALLEST
        self.is_full_screen = False
        self.request = ""
        """Words for the real die that one of the players is to roll now."""
        self.view: PlayersView | None = None
        self._drawn: object = None
        self._frames_left = 0
        self._hint_s: float = _HINT_S

    def owns(self, event: pygame.Event) -> bool:
        return getattr(event, "window", None) is self.window

    def takes(self, event: pygame.Event) -> bool:
        """Handle an event of this window. Returns False for a key that is meant for the game master's."""
        self._frames_left = _FRAMES_TO_SETTLE
        key = event.key if event.type == pygame.KEYDOWN else None
        is_double_click = (
            event.type == pygame.MOUSEBUTTONDOWN and event.button == 1 and getattr(event, "clicks", 1) == 2
        )
        if key == pygame.K_F11 or is_double_click or (key == pygame.K_ESCAPE and self.is_full_screen):
            self.flip_full_screen()
        elif key is not None or event.type == pygame.TEXTINPUT:
            return False
        return True

    def flip_full_screen(self) -> None:
        self.is_full_screen, self._hint_s = not self.is_full_screen, 0
        if self.is_full_screen:
            self.window.set_fullscreen(desktop=True)
        else:
            self.window.set_windowed()

    def show(
        self, session: Session, time: float, acting: str | None, linger_s: float, elapsed_s: float, *, calm: bool
    ) -> None:
        """Show the fight as it stands at this time of the game master's playback."""
        if self.side not in session.schedule.sides:
            self.show_words(f"Nobody in this fight is on the side of {self.side}")
            return
        if self.view is None or (self.view.session, self.view.side) != (session, self.side):
            self.view = PlayersView(session, self.side)
        self.view.schedule.follow(session.schedule)
        self._hint_s -= elapsed_s
        time = self.view.time_for(time)
        moment = (
            self.view,
            time,
            acting,
            self.request,
            min(linger_s, LONGEST_CUE),
            self._hint_s > 0,
            session.revision,
            session.is_resuming,
        )
        if brush := self._brush_for(moment):
            self.view.draw(brush, time, acting, linger_s, calm=calm)
            if self.request:
                self._draw_request(brush, self.view.board.camera.rect)
            elif self._hint_s > 0:
                self._draw_hint(brush, self.view.board.camera.rect)
            self.window.flip()

    def show_words(self, words: str) -> None:
        """Show a line in place of a fight, so that nothing of the lab or the start screen is given away."""
        self.view = None
        if brush := self._brush_for(words):
            brush.text(words, brush.type(24), theme.DIM, center=brush.surface.get_rect().center)
            self.window.flip()

    def close(self) -> None:
        self.window.destroy()

    def _brush_for(self, moment: object) -> Brush | None:
        """A brush on the cleared window, or None if the window shows this moment already."""
        size = self.window.size
        if (moment, size) != self._drawn:
            self._drawn, self._frames_left = (moment, size), _FRAMES_TO_SETTLE
        if not self._frames_left:
            return None
        self._frames_left -= 1
        surface = self.window.get_surface()
        surface.fill(theme.BACKGROUND)
        density, scale = (
            surface.get_width() / size[0],
            max(display.LEAST_SCALE, min(size[0] / _SIZE[0], size[1] / _SIZE[1])),
        )
        return Brush(surface, scale * density, is_live=True, density=density)

    def _draw_request(self, brush: Brush, board: pygame.Rect) -> None:
        kind = brush.type_to_fit(self.request, board.width - brush.px(56), 22, 12, "bold")
        plate = pygame.Rect(0, 0, min(board.width, kind.width(self.request) + brush.px(36)), brush.px(42))
        plate.midbottom = board.centerx, board.bottom - brush.px(36)
        brush.panel(plate, theme.GOLD, 10)
        brush.text(self.request, kind, theme.BACKGROUND, plate.width, center=plate.center)

    def _draw_hint(self, brush: Brush, board: pygame.Rect) -> None:
        plate = pygame.Rect(0, 0, brush.type(14).width(_HINT) + brush.px(28), brush.px(32))
        plate.midbottom = board.centerx, board.bottom - brush.px(40)
        brush.panel(plate, theme.RAISED)
        brush.text(_HINT, brush.type(14), theme.TEXT, center=plate.center)
