"""Text on the board. Each label takes the nearest free place, so that none covers another or a fighter."""

from collections.abc import Iterator
from functools import lru_cache

import pygame

from tactics.grid.lines import Spot
from tactics.ui import theme
from tactics.ui.brush import Brush, rounded
from tactics.ui.text import Type
from tactics.ui.theme import Color


class Labels:
    def __init__(self, brush: Brush, board: pygame.Rect) -> None:
        self.brush = brush
        self._board = board
        self._taken: list[pygame.Rect] = []
        self._placed: list[tuple[pygame.Surface, pygame.Rect, float]] = []

    def keep_clear(self, rect: pygame.Rect) -> None:
        self._taken.append(rect)

    def pill(
        self,
        text: str,
        color: Color,
        at: Spot,
        *,
        above: bool,
        size: float = 13,
        solid: bool = False,
        opacity: float = 1,
    ) -> None:
        self.place(_pill(text, color, self.brush.type(size, "bold"), solid), at, above=above, opacity=opacity)

    def place(self, label: pygame.Surface, at: Spot, *, above: bool, opacity: float = 1) -> None:
        """Just above or below the pixel `at`. With no free place nearby it is left out."""
        if not self._board.inflate(self.brush.px(60), self.brush.px(60)).collidepoint(at):
            return
        wanted = label.get_rect(midbottom=at) if above else label.get_rect(midtop=at)
        for dx, dy in self._offsets(wanted, -1 if above else 1):
            rect = wanted.move(dx, dy).clamp(self._board.inflate(-8, -8))
            if rect.collidelist(self._taken) < 0:
                self._taken.append(rect.inflate(4, 4))
                self._placed.append((label, rect, opacity))
                return

    def draw(self) -> None:
        for label, rect, opacity in self._placed:
            label.set_alpha(round(255 * opacity))
            self.brush.surface.blit(label, rect)

    def _offsets(self, rect: pygame.Rect, direction: int) -> Iterator[tuple[int, int]]:
        row, column = self.brush.px(8), rect.width // 4 + self.brush.px(4)
        for _, rows, columns in _NEAREST_FIRST:
            yield columns * column, rows * row * direction


_NEAREST_FIRST = sorted(
    ((rows if rows >= 0 else 4 - rows) + 2.2 * abs(columns), rows, columns)
    for rows in range(-8, 11)
    for columns in range(-3, 4)
)


@lru_cache(maxsize=256)
def _pill(text: str, color: Color, kind: Type, solid: bool) -> pygame.Surface:
    line = kind.render(text, theme.BACKGROUND if solid else color, kind.pixels * 26)
    width, height = line.get_width() + kind.pixels + 4, round(kind.pixels * 1.7)
    pill = rounded((width, height), color if solid else theme.mix(color, theme.BACKGROUND, 0.35), height).copy()
    if not solid:
        pill.blit(rounded((width - 2, height - 2), theme.BACKGROUND, height), (1, 1))
    pill.blit(line, line.get_rect(center=pill.get_rect().center))
    return pill
