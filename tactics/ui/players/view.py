"""What the players' window shows: the count, the board, their own cards, their foes in words, and the latest news."""

from dataclasses import replace

import pygame

from tactics.engine.display.view import FighterView, View
from tactics.ui.board.board import Board
from tactics.ui.board.fighters.tokens import state_name
from tactics.ui.fog.schedule import SideSchedule
from tactics.ui.kit import theme
from tactics.ui.kit.brush import Brush
from tactics.ui.panels.cards import Cards
from tactics.ui.panels.log import Log
from tactics.ui.playback.session import Session
from tactics.ui.sound.soundtrack import Soundtrack

_HEADING, _COLUMN, _GAP, _LOG, _FOE_ROW = 64, 340, 8, 132, 21
_CARD_SCALES = 1, 0.9, 0.8, 0.7, 0.6
_HEALTH_COLORS = {"unhurt": theme.DIM, "hurt": theme.GOLD, "badly hurt": theme.BLOOD}


class PlayersView:
    def __init__(self, session: Session, side: str) -> None:
        self.session, self.side = session, side
        self.schedule = SideSchedule(session.rules, session.schedule.seconds[0], is_vague=True)
        self.schedule.look_through(side)
        self.board = Board(session.map, self.schedule)
        self._soundtrack = Soundtrack(self.schedule)
        self._colors: dict[str, theme.Color] = {}
        self._log = Log(self.schedule, self._colors)
        self._cards = Cards(self.schedule, self.board.liveries, lambda name: None)
        self._column: tuple[object, pygame.Surface] | None = None

    def time_for(self, time: float) -> float:
        """The players' time for the game master's. They wait at a second's end while he watches the unseen."""
        own, his = self.schedule.ends, self.session.schedule.ends
        second = self.session.schedule.second_at(time)
        if second == 0:
            return 0
        length, elapsed = own[second] - own[second - 1], time - his[second - 1]
        if time >= his[second]:
            return own[second]
        return min(own[second], own[second - 1] + elapsed * max(1, length / (his[second] - his[second - 1])))

    def play_sounds(self, since: float, until: float, speed: float, volume: float) -> None:
        """Play what the players' side hears in a stretch of the game master's time. They sit at one table with him."""
        self.schedule.follow(self.session.schedule)
        own = [name for name, side in self.schedule.cast.items() if side == self.side]
        self._soundtrack.play(self.time_for(since), self.time_for(until), speed, volume, own)

    def draw(self, brush: Brush, time: float, acting: str | None, linger_s: float, *, calm: bool) -> None:
        schedule, whole, px, gap = self.schedule, brush.surface.get_rect(), brush.px, brush.px(_GAP)
        view, second = schedule.view_at(time), schedule.second_at(time)
        self.board.liveries.update(theme.liveries(schedule.sides))
        self._colors.update({each.name: self.board.liveries[each.side].color for each in view.fighters.values()})
        chosen = acting if schedule.cast.get(acting or "") == self.side and acting in view.fighters else None
        body = pygame.Rect(gap, px(_HEADING), whole.width - 2 * gap, whole.height - px(_HEADING) - gap)
        column = pygame.Rect(body.right - px(_COLUMN), gap, px(_COLUMN), whole.height - 2 * gap)
        board = pygame.Rect(body.topleft, (column.left - gap - body.left, body.height - px(_LOG) - gap))
        log = pygame.Rect(board.left, board.bottom + gap, board.width // 2, px(_LOG))
        self._heading(brush, pygame.Rect(px(16), 0, board.right - px(24), px(_HEADING)), second)
        self._own_cards(brush, column, view, second, chosen)
        self._log.draw(brush, log, time)
        self._foes(brush, pygame.Rect(log.right + gap, log.top, board.right - log.right - gap, log.height), view)
        self.board.camera.set_rect(board, brush.density)
        self.board.follow(time)
        self.board.draw(brush, board, time, (), chosen, linger_s=linger_s, calm=calm)

    def _heading(self, brush: Brush, rect: pygame.Rect, second: int) -> None:
        px, figures = brush.px, brush.type(40, "mono")
        left = rect.right - figures.width("0" * max(2, len(str(second))))
        brush.text(str(second), figures, theme.GOLD, midleft=(left, rect.centery))
        word = brush.text("second", brush.type(17), theme.DIM, midright=(left - px(10), rect.centery + px(5)))
        title, room = self.schedule.start.title, word.left - rect.left - px(14)
        brush.text(title, brush.type_to_fit(title, room, 24, 14, "bold"), theme.TEXT, room, midleft=rect.midleft)

    def _own_cards(self, brush: Brush, rect: pygame.Rect, view: View, second: int, chosen: str | None) -> None:
        """Every card open, as large as fits. Too many for that shrink to rows."""
        own = {name: each for name, each in view.fighters.items() if each.side == self.side}
        asked = own, second, chosen, view.end, rect.size, brush.scale
        if self._column is None or self._column[0] != asked:
            surface = pygame.Surface(rect.size)
            view = replace(view, fighters=own)
            if not any(self._open_cards(Brush(surface, brush.scale * by), view, second, chosen) for by in _CARD_SCALES):
                surface.fill(theme.BACKGROUND)
                self._cards.draw(Brush(surface, brush.scale), surface.get_rect(), view, second, chosen)
            self._column = asked, surface
        brush.surface.blit(self._column[1], rect)

    def _open_cards(self, brush: Brush, view: View, second: int, chosen: str | None) -> bool:
        """Draw each fighter's card under the last, and return whether all have fitted."""
        room = brush.surface.fill(theme.BACKGROUND)
        for name, fighter in view.fighters.items():
            self._cards.draw(
                brush, room, replace(view, fighters={name: fighter}), second, name if name == chosen else None
            )
            if self._cards.rect.bottom > brush.surface.get_height():
                return False
            room = pygame.Rect(0, self._cards.rect.bottom + brush.px(_GAP), room.width, 2 * brush.surface.get_height())
        return True

    def _foes(self, brush: Brush, rect: pygame.Rect, view: View) -> None:
        """The foes that have been seen: those who stand first, and as many as there is room for."""
        px, kind = brush.px, brush.type(13)
        brush.panel(rect)
        foes = sorted((each for each in view.fighters.values() if each.side != self.side), key=_least_pressing)
        if not foes:
            brush.text("No foe has been seen", brush.type(15), theme.FAINT, center=rect.center)
        inner = rect.inflate(-px(12), -px(4))
        rows = max(1, inner.height // px(_FOE_ROW))
        columns = 1 + (len(foes) > rows)
        shown = foes if len(foes) <= rows * columns else foes[: rows * columns - 1]
        for number in range(len(shown) + (len(shown) < len(foes))):
            left, width = inner.left + number // rows * inner.width // columns, inner.width // columns
            y = inner.top + (number % rows + 0.5) * inner.height / rows
            if number == len(shown):
                brush.text(f"and {len(foes) - number} more", kind, theme.DIM, midleft=(left + px(22), y))
                break
            foe, livery = shown[number], self.board.liveries[shown[number].side]
            words, color = self.foe_words(foe)
            brush.mark((left + px(11), y), livery, 4.5)
            said = brush.text(words, kind, color, width // 2, midright=(left + width - px(8), y))
            ink, room = theme.FAINT if foe.out else livery.color, said.left - left - px(28)
            brush.text(foe.name, brush.type(13, "bold"), ink, room, midleft=(left + px(22), y))

    def foe_words(self, foe: FighterView) -> tuple[str, theme.Color]:
        if foe.out:
            return "down" if foe.out not in ("fled", "surrendered") else state_name(
                self.schedule.rules, foe.out
            ), theme.FAINT
        word = self.schedule.card(foe).health_text
        return ("out of sight", theme.FAINT) if foe.is_lost else (word, _HEALTH_COLORS[word])


def _least_pressing(foe: FighterView) -> tuple[bool, bool]:
    return bool(foe.out), foe.is_lost
