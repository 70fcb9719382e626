"""Which part of the map is on the board."""

import math
from collections.abc import Iterable

import pygame

from tactics.grid.lines import Spot

_CLOSEST = 90.0
_CLOSEST_FIT = 44.0
_RUNG = 1.12


class Camera:
    def __init__(self, width_ft: int, height_ft: int) -> None:
        self.map = pygame.FRect(0, 0, width_ft, height_ft)
        self.rect = pygame.Rect(0, 0, 1, 1)
        self.center: Spot = self.map.center
        self._density = 1.0
        """Pixels to a point of the desktop, by which the limits on zooming in are multiplied."""
        self.scale = 1.0
        """Pixels to one foot of the map."""
        self.framed: pygame.FRect | None = self.map
        """The area that is kept in view as the window changes size, until the user moves the view."""

    def resize_map(self, width_ft: int, height_ft: int) -> None:
        if self.map.size != (width_ft, height_ft):
            self.map = pygame.FRect(0, 0, width_ft, height_ft)
            self.frame(self.map)

    def set_rect(self, rect: pygame.Rect, density: float = 1) -> None:
        self._density = density
        if rect != self.rect:
            self.rect = rect.copy()
            if self.framed:
                self.frame(self.framed)

    def frame(self, area: pygame.FRect) -> None:
        self.framed, self.center = area, area.center
        self.scale = self.scale_for(area)

    def frame_spots(self, spots: Iterable[Spot], margin_ft: float) -> None:
        self.frame(self.around(spots, margin_ft))

    def close_in(self, area: pygame.FRect, most_scale: float) -> None:
        """Frame an area, with as little as may be of what lies beyond the map.

        The scale is one of a few fixed ones, so that drawings can be used again.
        """
        self.frame(area)
        self.scale = _RUNG ** math.floor(math.log(min(self.scale, most_scale), _RUNG))
        self.center = self.in_sight().clamp(self.map.inflate(3, 3)).center

    def around(self, spots: Iterable[Spot], margin_ft: float) -> pygame.FRect:
        xs, ys = zip(*(list(spots) or (self.map.topleft, self.map.bottomright)), strict=True)
        area = pygame.FRect(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))
        return area.inflate(2 * margin_ft, 2 * margin_ft).clip(self.map)

    def zoom(self, factor: float, about: Spot | None = None) -> None:
        """Zoom by a factor. The place under the pixel `about` stays under it."""
        about = about or self.rect.center
        before = self.to_feet(about)
        self.scale = max(
            min(self.scale_for(self.map) / 2, self.scale), min(_CLOSEST * self._density, self.scale * factor)
        )
        after = self.to_feet(about)
        self.pan((after[0] - before[0]) * self.scale, (after[1] - before[1]) * self.scale)

    def pan(self, dx_pixels: float, dy_pixels: float) -> None:
        x, y = self.center[0] - dx_pixels / self.scale, self.center[1] - dy_pixels / self.scale
        self.framed, self.center = None, (min(max(x, 0), self.map.width), min(max(y, 0), self.map.height))

    @property
    def origin(self) -> tuple[int, int]:
        """The pixel of the map's top left corner."""
        x, y = self.rect.center
        return round(x - self.center[0] * self.scale), round(y - self.center[1] * self.scale)

    def to_pixels(self, spot: Spot) -> Spot:
        x, y = self.origin
        return x + spot[0] * self.scale, y + spot[1] * self.scale

    def all_to_pixels(self, spots: Iterable[Spot]) -> list[Spot]:
        (left, top), scale = self.origin, self.scale
        return [(left + x * scale, top + y * scale) for x, y in spots]

    def to_feet(self, pixel: Spot) -> Spot:
        x, y = self.origin
        return (pixel[0] - x) / self.scale, (pixel[1] - y) / self.scale

    def in_sight(self, margin_ft: float = 0) -> pygame.FRect:
        size = self.rect.width / self.scale, self.rect.height / self.scale
        return pygame.FRect(self.to_feet(self.rect.topleft), size).inflate(2 * margin_ft, 2 * margin_ft)

    def scale_for(self, area: pygame.FRect) -> float:
        return min(
            self.rect.width / (area.width + 3), self.rect.height / (area.height + 3), _CLOSEST_FIT * self._density
        )
