"""A fight laid out on a surface, for the window and for clips: heading, board, caption, timeline, cards and log."""

from collections.abc import Callable, Sequence

import pygame

from tactics.files.maps.battle_map import BattleMap
from tactics.grid.geometry import Point
from tactics.ui.board.board import Board
from tactics.ui.board.marks.heat_map import HeatMap
from tactics.ui.board.marks.overlays import USUAL
from tactics.ui.board.marks.step_marks import StepMarks
from tactics.ui.board.stage import Plan
from tactics.ui.kit import theme
from tactics.ui.kit.brush import Brush
from tactics.ui.panels import lesson
from tactics.ui.panels.cards import Cards
from tactics.ui.panels.log import Log
from tactics.ui.panels.timeline import MOST_LANES, Timeline
from tactics.ui.playback.schedule import Schedule

HEADING, ORDER_BAR = 52, 164
_SIDE, _GAP, _CAPTION, _LESSON = 344, 8, 62, 132
_ORDER_BAR_WIDTH = 880
"""The width that the order bar needs. Where the board is narrower, the bar runs under the cards and the log too."""
_LEAST_LOG, _OWN_TIMELINE = 100, 60
_FEW_LANES, _TALL = 3, 860
"""In a window less tall than this, the order bar leaves the timeline few lanes, so that the board has room."""


class Scene:
    def __init__(
        self,
        battle_map: BattleMap,
        schedule: Schedule,
        go_to: Callable[[int], None] = lambda second: None,
        *,
        captioned: bool = False,
    ) -> None:
        self.schedule, self._go_to = schedule, go_to
        self.board = Board(battle_map, schedule)
        self._colors: dict[str, theme.Color] = {}
        self.cards = Cards(schedule, self.board.liveries, self.choose)
        self.log = Log(schedule, self._colors)
        self._most_lanes = MOST_LANES
        self.timeline = self._update_fighters(0)
        self.overlays = set(USUAL)
        self.heat = HeatMap()
        self.steps = StepMarks()
        self.top_inset = 0
        """The height, at UI scale 1, of a strip above the board that is left for the screen to draw in."""
        self.strip = pygame.Rect(0, 0, 0, 0)
        self._last_acting: str | None = None
        self.before_drawing: Callable[[int], None] = lambda second: None
        self.chosen: str | None = None
        self.plan: Plan | None = None
        self.needed: Sequence[Point] = ()
        """Places that the view must hold, such as those at which the player may aim a spell."""
        self.acting: str | None = None
        """The name of the fighter whose orders are awaited."""
        self.linger_s = 0.0
        self.presenting = False
        self.bar_is_a_timeline = False
        """True if the bar has its own timeline, and so takes the room of the usual one."""
        self._captioned = captioned or bool(schedule.captions)

    def choose(self, name: str | None) -> None:
        self.chosen = None if name == self.chosen else name

    def draw(
        self,
        brush: Brush,
        time: float,
        heading: pygame.Rect | None = None,
        *,
        calm: bool = False,
        bar: Callable[[pygame.Rect], None] | None = None,
        side: Callable[[pygame.Rect], None] | None = None,
    ) -> None:
        """Draw the fight as it stands at `time`, in seconds of playback.

        `heading` is the part of the top bar that is free of buttons, and `bar` draws the order bar. `side` draws in
        place of the cards and the log.
        """
        most_lanes = _FEW_LANES if bar and brush.surface.get_height() < brush.px(_TALL) else MOST_LANES
        if list(self._colors) != list(self.schedule.named_at(time)) or most_lanes != self._most_lanes:
            self._most_lanes = most_lanes
            self.timeline = self._update_fighters(time).in_place_of(self.timeline)
        whole, px, gap = brush.surface.get_rect(), brush.px, brush.px(_GAP)
        body = pygame.Rect(gap, px(HEADING), whole.width - 2 * gap, whole.height - px(HEADING) - gap)
        column = pygame.Rect(body.right - px(_SIDE), body.top, px(_SIDE), body.height)
        board = (
            body.copy()
            if self.presenting
            else pygame.Rect(body.topleft, (body.width - column.width - gap, body.height))
        )

        def take_from_board(height: int) -> pygame.Rect:
            board.height -= height + gap
            return pygame.Rect(board.left, board.bottom + gap, board.width, height)

        second, view = self.schedule.second_at(time), self.schedule.view_at(time)
        chosen = self.acting or (self.chosen if self.chosen in view.fighters else None)
        self._heading(brush, heading or pygame.Rect(px(16), 0, board.right - px(16), px(HEADING)), second)
        self.plan = None
        cards_height = round(column.height * 0.6)
        if bar:
            bar_rect = take_from_board(px(ORDER_BAR + _OWN_TIMELINE * self.bar_is_a_timeline))
            if bar_rect.width < px(_ORDER_BAR_WIDTH):
                bar_rect.width, column.height = body.width, board.height
                cards_height = min(cards_height, column.height - px(_LEAST_LOG))
            bar(bar_rect)
        if self.presenting:
            strip = take_from_board(px(_LESSON))
            if not lesson.draw_lesson(brush, strip, self.schedule, time):
                self._caption(brush, strip, lesson.latest_news(self.schedule, time), sizes=(28, 22, 17))
            self.cards.rect = self.log.rect = self.timeline.rect = pygame.Rect(0, 0, 0, 0)
        else:
            if self.bar_is_a_timeline:
                self.timeline.rect = pygame.Rect(0, 0, 0, 0)
            else:
                self.timeline.draw(brush, take_from_board(self.timeline.height(brush)), time)
            if self._captioned:
                self._caption(brush, take_from_board(px(_CAPTION)), self.schedule.caption_at(time))
            if side:
                self.cards.rect = self.log.rect = pygame.Rect(0, 0, 0, 0)
                side(column)
            else:
                self.cards.draw(brush, pygame.Rect(column.topleft, (column.width, cards_height)), view, second, chosen)
                log_top = self.cards.rect.bottom + gap
                self.log.draw(brush, pygame.Rect(column.left, log_top, column.width, column.bottom - log_top), time)
        self.strip = pygame.Rect(board.topleft, (board.width, px(self.top_inset)))
        board.top, board.height = self.strip.bottom, board.height - self.strip.height
        self._last_acting = self.acting or self._last_acting
        if not chosen and any(each.name == self._last_acting for each in view.standing):
            chosen = self._last_acting  # the board stays with a player's man while the count runs
        self.board.camera.set_rect(board, brush.density)
        self.board.follow(time, chosen, self.needed)
        large = (
            Brush(brush.surface, brush.scale * 1.45, is_live=brush.is_live, density=brush.density)
            if self.presenting
            else brush
        )
        self.board.draw(
            large,
            board,
            time,
            self.overlays,
            chosen,
            plan=self.plan,
            linger_s=self.linger_s,
            calm=calm,
            heat=self.heat,
            steps=self.steps,
            says_outcome=side is None,
        )

    def _update_fighters(self, time: float) -> Timeline:
        """Give every fighter his color, and return a timeline of them all. The game master may add one at any time."""
        fighters = list(self.schedule.named_at(time).values())
        self.board.liveries.update(theme.liveries(self.schedule.sides))
        self._colors.clear()
        self._colors.update({each.name: self.board.liveries[each.side].color for each in fighters})
        return Timeline(self.schedule, self.board.liveries, self._go_to, self._most_lanes, fighters)

    def _heading(self, brush: Brush, rect: pygame.Rect, second: int) -> None:
        px, figures = brush.px, brush.type(22, "mono")
        left = rect.right - figures.width("0" * max(3, len(str(second))))
        brush.text(str(second), figures, theme.GOLD, midleft=(left, rect.centery))
        word = brush.text("second", brush.type(13), theme.DIM, midright=(left - px(8), rect.centery + px(2)))
        title, room = self.schedule.start.title, word.left - rect.left - px(14)
        brush.text(title, brush.type_to_fit(title, room, 18, 13, "bold"), theme.TEXT, room, midleft=rect.midleft)

    def _caption(
        self, brush: Brush, rect: pygame.Rect, caption: str, sizes: tuple[int, ...] = (17, 15, 13, 11)
    ) -> None:
        brush.panel(rect)
        for size in sizes:
            kind = brush.type(size)
            lines = kind.wrap(caption, rect.width - brush.px(40))
            if len(lines) * kind.line_height <= rect.height:
                break
        lines = lines[: rect.height // kind.line_height]
        for number, line in enumerate(lines):
            y = rect.centery + (number - (len(lines) - 1) / 2) * kind.line_height
            brush.text(line, kind, theme.TEXT, center=(rect.centerx, y))
