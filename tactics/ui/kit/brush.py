"""Drawing the panels: one surface, one UI scale, and the places that can be clicked."""

from collections.abc import Callable
from copy import copy
from functools import lru_cache

import pygame

from tactics.grid.lines import Spot
from tactics.ui.kit import sketch, theme
from tactics.ui.kit.sketch import Sprite
from tactics.ui.kit.text import Type
from tactics.ui.kit.theme import Color, Livery

Click = Callable[[], object]
_TIP_WIDTH = 340

ICONS: dict[str, list[list[Spot]]] = {
    "play": [[(-4, -6), (6, 0), (-4, 6)]],
    "pause": [sketch.box(-5, -6, 3.5, 12), sketch.box(1.5, -6, 3.5, 12)],
    "back": [[(5, -5.5), (-3, 0), (5, 5.5)], sketch.box(-5.5, -5.5, 2, 11)],
    "on": [[(-5, -5.5), (3, 0), (-5, 5.5)], sketch.box(3.5, -5.5, 2, 11)],
}


class Brush:
    def __init__(
        self,
        surface: pygame.Surface,
        scale: float,
        mouse: tuple[int, int] = (-1, -1),
        *,
        is_live: bool = False,
        density: float = 1,
    ) -> None:
        self.is_live = is_live
        """True in a window, where another frame follows at once and slow painting may be left for later frames."""
        self.surface = surface
        self.scale = scale
        self.density = density
        """The surface's pixels to a point of the desktop: 2 on a Retina screen. `scale` includes it."""
        self.mouse = mouse
        self.clickable: list[tuple[str, pygame.Rect, Click]] = []
        self.tip = ""

    def px(self, length: float) -> int:
        """The pixels that a length takes at this brush's scale, given its pixels at scale 1."""
        return round(length * self.scale)

    def type(self, size: float, face: str = "regular") -> Type:
        return Type(face, self.px(size))

    def type_to_fit(self, text: str, width: int, size: int, least: int, face: str = "regular") -> Type:
        """The largest type, from `size` down to `least`, in which one line of text fits `width` pixels."""
        kinds = (self.type(each, face) for each in range(size, least, -1))
        return next((kind for kind in kinds if kind.width(text) <= width), self.type(least, face))

    def scaled(self, by: float) -> "Brush":
        """A brush that draws larger or smaller on the same surface, and shares this one's clickable places."""
        other = copy(self)
        other.scale *= by
        return other

    def text(
        self, text: str, kind: Type, color: Color, max_width: int | None = None, **anchor: tuple[float, float]
    ) -> pygame.Rect:
        line = kind.render(text, color, max_width)
        rect = line.get_rect(**anchor)
        self.surface.blit(line, rect)
        return rect

    def panel(self, rect: pygame.Rect, color: Color = theme.PANEL, radius: float = 8, alpha: int = 255) -> None:
        if alpha == 255 and rect.width * rect.height > 20_000:  # only its corners need blending
            corner = self.px(radius)
            self.surface.fill(color, rect.inflate(-2 * corner, 0))
            for side, x in enumerate((rect.left, rect.right - corner)):
                strip = rounded((2 * corner, rect.height), color, corner)
                self.surface.blit(strip, (x, rect.top), (side * corner, 0, corner, rect.height))
        elif rect.width > 0 and rect.height > 0:
            self.surface.blit(rounded(rect.size, color, self.px(radius), alpha), rect)

    def mark(self, center: Spot, livery: Livery, radius: float = 5) -> None:
        _mark(livery, radius * self.scale).draw(self.surface, center)

    def meter(self, rect: pygame.Rect, share: float, color: Color) -> None:
        self.panel(rect, theme.BACKGROUND, 4)
        if share > 0:
            self.panel(pygame.Rect(rect.topleft, (max(rect.height, round(rect.width * share)), rect.height)), color, 4)

    def region(self, name: str, rect: pygame.Rect, click: Click, tip: str = "") -> bool:
        """Make a place clickable. Returns whether the mouse is over it."""
        rect = rect.clip(self.surface.get_clip())
        self.clickable.append((name, rect, click))
        hovered = rect.collidepoint(self.mouse)
        if hovered:
            self.tip = tip
        return hovered

    def button(
        self, rect: pygame.Rect, label: str, click: Click, *, lit: bool = False, main: bool = False, tip: str = ""
    ) -> None:
        color = theme.GOLD if main else theme.LIT if lit else theme.PANEL
        self.panel(rect, theme.shade(color, 0.1) if self.region(label, rect, click, tip) else color, 7)
        if label in ICONS:
            _icon(label, self.scale).draw(self.surface, rect.center)
        else:
            ink = theme.BACKGROUND if main else theme.TEXT if lit else theme.shade(theme.DIM, 0.3)
            self.text(label, self.type(14), ink, rect.width - self.px(6), center=rect.center)

    def button_width(self, label: str) -> int:
        return self.px(34) if label in ICONS or len(label) == 1 else self.type(14).width(label) + self.px(22)

    def scroll_bar(self, rect: pygame.Rect, before: float, shown: float, whole: float) -> None:
        if shown < whole:
            track = rect.height - self.px(12)
            length = max(self.px(20), round(track * shown / whole))
            top = rect.top + self.px(6) + (track - length) * before / (whole - shown)
            self.panel(pygame.Rect(rect.right - self.px(6), top, self.px(4), length), theme.FAINT, 2)

    def sheet(self, width: int, height: int, title: str) -> pygame.Rect:
        """Dim all that has been drawn and make it unclickable, then lay a titled sheet over it. Returns the sheet."""
        self.surface.fill((90, 90, 90), special_flags=pygame.BLEND_RGB_MULT)
        self.clickable.clear()
        rect = pygame.Rect(0, 0, width, height).move_to(center=self.surface.get_rect().center)
        self.panel(rect.inflate(2, 2), theme.RAISED, 12)
        self.panel(rect, theme.BACKGROUND, 12)
        self.text(
            title,
            self.type(19, "bold"),
            theme.TEXT,
            width - self.px(48),
            topleft=(rect.left + self.px(24), rect.top + self.px(20)),
        )
        return rect

    def show_tip(self) -> None:
        if self.tip:
            kind = self.type(13)
            lines = kind.wrap(self.tip, self.px(_TIP_WIDTH))
            rect = pygame.Rect(0, 0, max(map(kind.width, lines)), len(lines) * kind.line_height)
            rect.inflate_ip(self.px(18), self.px(10))
            rect.midtop = self.mouse[0], self.mouse[1] + self.px(26)
            if rect.bottom > self.surface.get_height():  # above the mouse, so as not to cover what is pointed at
                rect.bottom = self.mouse[1] - self.px(14)
            rect.clamp_ip(self.surface.get_rect().inflate(-self.px(8), 0))
            self.panel(rect.inflate(2, 2), theme.LIT, 7)
            self.panel(rect, theme.RAISED, 6)
            for number, line in enumerate(lines):
                middle = rect.top + self.px(5) + (number + 0.5) * kind.line_height
                self.text(line, kind, theme.TEXT, midleft=(rect.left + self.px(9), middle))


@lru_cache(maxsize=256)
def rounded(size: tuple[int, int], color: Color, radius: int, alpha: int = 255) -> pygame.Surface:
    """A rectangle with smooth round corners."""
    width, height = size
    radius = min(radius, width // 2, height // 2)
    surface = pygame.Surface(size, pygame.SRCALPHA)
    surface.fill((*color, alpha))
    if radius:
        large = pygame.Surface((radius * 8, radius * 8), pygame.SRCALPHA)
        large.fill((*color, 0))
        pygame.draw.circle(large, (*color, alpha), (radius * 4, radius * 4), radius * 4)
        disc = pygame.transform.smoothscale(large, (radius * 2, radius * 2))
        for x in (0, 1):
            for y in (0, 1):
                corner = pygame.Rect(x * (width - radius), y * (height - radius), radius, radius)
                surface.fill((0, 0, 0, 0), corner)
                surface.blit(disc, corner, (x * radius, y * radius, radius, radius), pygame.BLEND_RGBA_MAX)
    return surface


@lru_cache(maxsize=64)
def _mark(livery: Livery, radius: float) -> Sprite:
    return Sprite.of([(livery.color, sketch.mark((0, 0), 1, livery.corners))], radius)


@lru_cache(maxsize=32)
def _icon(name: str, scale: float) -> Sprite:
    return Sprite.of([(theme.TEXT, points) for points in ICONS[name]], scale)
