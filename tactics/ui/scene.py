"""A fight laid out on a surface, for the window and for clips: heading, board, caption, timeline, cards and log."""

from collections.abc import Callable

import pygame

from tactics.files.scenario import Scenario
from tactics.ui import theme
from tactics.ui.board import Board
from tactics.ui.brush import Brush
from tactics.ui.overlays import OVERLAYS
from tactics.ui.panels.cards import Cards
from tactics.ui.panels.log import Log
from tactics.ui.panels.timeline import Timeline
from tactics.ui.reel import Reel

HEADING = 52
_SIDE, _GAP, _CAPTION = 344, 8, 62


class Scene:
    def __init__(self, scenario: Scenario, reel: Reel, go_to: Callable[[int], None] = lambda second: None) -> None:
        self.reel = reel
        self.board = Board(scenario.map, reel)
        liveries = self.board.liveries
        self.cards = Cards(reel.rules, liveries, self.choose)
        self.log = Log(reel, {each.name: liveries[each.side].color for each in reel.start.fighters})
        self.timeline = Timeline(reel, liveries, go_to)
        self.overlays = set(OVERLAYS)
        self.chosen: str | None = None
        orders = (order for each in scenario.setup.entrants for order in each.entry.orders)
        self._captioned = any(order.say or order.say_after for order in orders)

    def choose(self, name: str | None) -> None:
        self.chosen = None if name == self.chosen else name

    def draw(self, brush: Brush, time: float, heading: pygame.Rect | None = None, *, calm: bool = False) -> None:
        """`heading` is what the buttons have left of the top bar."""
        whole, px, gap = brush.surface.get_rect(), brush.px, brush.px(_GAP)
        body = pygame.Rect(gap, px(HEADING), whole.width - 2 * gap, whole.height - px(HEADING) - gap)
        side = pygame.Rect(body.right - px(_SIDE), body.top, px(_SIDE), body.height)
        board = pygame.Rect(body.topleft, (body.width - side.width - gap, body.height))

        def take_from_board(height: int) -> pygame.Rect:
            board.height -= height + gap
            return pygame.Rect(board.left, board.bottom + gap, board.width, height)

        second = self.reel.second_at(time)
        self._heading(brush, heading or pygame.Rect(px(16), 0, board.right - px(16), px(HEADING)), second)
        self.timeline.draw(brush, take_from_board(self.timeline.height(brush)), time)
        if self._captioned:
            self._caption(brush, take_from_board(px(_CAPTION)), self.reel.caption_at(time))
        self.board.camera.set_rect(board)
        self.board.follow(time)
        self.board.draw(brush, board, time, self.overlays, self.chosen, calm=calm)
        room = pygame.Rect(side.topleft, (side.width, side.height * 0.6))
        self.cards.draw(brush, room, self.reel.view_at(time), second, self.chosen)
        log_top = self.cards.rect.bottom + gap
        self.log.draw(brush, pygame.Rect(side.left, log_top, side.width, side.bottom - log_top), time)

    def _heading(self, brush: Brush, rect: pygame.Rect, second: int) -> None:
        px, figures = brush.px, brush.type(22, "mono")
        left = rect.right - figures.width("0" * max(3, len(str(second))))
        brush.text(str(second), figures, theme.GOLD, midleft=(left, rect.centery))
        word = brush.text("second", brush.type(13), theme.DIM, midright=(left - px(8), rect.centery + px(2)))
        title = self.reel.start.title
        brush.text(title, brush.type(18, "bold"), theme.TEXT, word.left - rect.left - px(14), midleft=rect.midleft)

    def _caption(self, brush: Brush, rect: pygame.Rect, caption: str) -> None:
        brush.panel(rect)
        for size in (17, 15, 13, 11):
            kind = brush.type(size)
            lines = kind.wrap(caption, rect.width - brush.px(40))
            if len(lines) * kind.line_height <= rect.height:
                break
        lines = lines[: rect.height // kind.line_height]
        for number, line in enumerate(lines):
            y = rect.centery + (number - (len(lines) - 1) / 2) * kind.line_height
            brush.text(line, kind, theme.TEXT, center=(rect.centerx, y))
