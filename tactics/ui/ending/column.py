"""A column of headings, paragraphs and buttons beside the board, which scrolls if it is too long."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import pygame

from tactics.ui.ending.what_next import Choice
from tactics.ui.kit import theme
from tactics.ui.kit.brush import Brush
from tactics.ui.kit.theme import Color
from tactics.ui.panels.glossary import explain


class Column:
    def __init__(self) -> None:
        self.rect = pygame.Rect(0, 0, 0, 0)
        self.scrolled = 0
        self._height = 0
        self._line = pygame.Rect(0, 0, 0, 0)
        """The width of the column's text, at the height that drawing has reached."""

    def scroll(self, event: pygame.Event, mouse: tuple[int, int]) -> bool:
        """Scroll if the wheel is turned over the column, and return whether it was."""
        is_scrolled = event.type == pygame.MOUSEWHEEL and self.rect.collidepoint(mouse)
        if is_scrolled:
            self.scrolled -= event.y * 48
        return is_scrolled

    @contextmanager
    def _drawing(self, brush: Brush, rect: pygame.Rect) -> Iterator[None]:
        px = brush.px
        self.rect, self.scrolled = rect, max(0, min(self.scrolled, self._height - rect.height))
        brush.panel(rect)
        brush.surface.set_clip(rect.inflate(0, -px(8)))
        self._line = pygame.Rect(rect.left + px(16), rect.top - self.scrolled, rect.width - px(32), 0)
        yield
        self._height = self._line.top + self.scrolled - rect.top + px(10)
        brush.scroll_bar(rect, self.scrolled, rect.height, self._height)
        brush.surface.set_clip(None)

    def _take(self, height: int) -> pygame.Rect:
        """The next strip of the column."""
        self._line.top += height
        return pygame.Rect(self._line.left, self._line.top - height, self._line.width, height)

    def _heading(self, brush: Brush, words: str, color: Color = theme.DIM, aside: str = "") -> None:
        strip = self._take(brush.px(31)).move(0, -brush.px(4))
        brush.text(words.upper(), brush.type(11.5, "bold"), color, bottomleft=strip.bottomleft)
        brush.text(aside, brush.type(12), color, bottomright=strip.bottomright)

    def _paragraph(
        self, brush: Brush, words: str, color: Color = theme.TEXT, size: float = 14, indent: int = 0
    ) -> None:
        kind = brush.type(size)
        words = re.sub(r" (?=\d)", "\N{NO-BREAK SPACE}", words)  # or Orc 2 is split, and a line starts with a number
        for line in kind.wrap(words, self._line.width - indent):
            place = self._take(kind.line_height).move(indent, 0)
            explain(brush, line, kind, brush.text(line, kind, color, topleft=place.topleft))
        self._take(brush.px(3))

    def _draw_buttons(self, brush: Brush, choices: Sequence[Choice]) -> None:
        strip = self._take(brush.px(34))
        x = strip.left
        for choice in choices:
            place = pygame.Rect(x, strip.top + brush.px(4), brush.button_width(choice.label), brush.px(30))
            brush.button(place, choice.label, choice.click, lit=True, tip=choice.detail)
            x = place.right + brush.px(6)


def show_tip(brush: Brush, rect: pygame.Rect, words: str) -> None:
    """Show these words while the mouse is over the visible part of `rect`."""
    if rect.clip(brush.surface.get_clip()).collidepoint(brush.mouse):
        brush.tip = words
