"""A part of the screen whose contents may be longer than it is."""

from collections.abc import Iterator
from contextlib import contextmanager

import pygame

from tactics.ui.kit.brush import Brush

_A_CLICK = 48


class Scrolling:
    def __init__(self) -> None:
        self.area = pygame.Rect(0, 0, 0, 0)
        self.length = 0
        """The height of the contents in pixels, which whoever draws them must set."""
        self.scrolled = 0
        self._step = _A_CLICK

    @contextmanager
    def showing(self, brush: Brush, area: pygame.Rect) -> Iterator[int]:
        """Clip drawing to `area`, and yield the y at which the contents begin."""
        self.area, self._step = area, brush.px(_A_CLICK)
        self.scrolled = max(0, min(self.scrolled, self.length - area.height))
        brush.surface.set_clip(area)
        try:
            yield area.top - self.scrolled
            brush.scroll_bar(area, self.scrolled, area.height, self.length)
        finally:
            brush.surface.set_clip(None)

    def wheel(self, clicks: int, mouse: tuple[int, int]) -> None:
        if self.area.collidepoint(mouse):
            self.scrolled -= clicks * self._step

    def bring_into_view(self, rect: pygame.Rect) -> None:
        self.scrolled += max(0, rect.bottom - self.area.bottom) + min(0, rect.top - self.area.top)
