"""A part of the map that is being painted, and the ways of painting cells on it."""

import math

import numpy as np
import pygame
from PIL import Image, ImageFilter

from tactics.grid.geometry import Point
from tactics.grid.regions import Mask, places
from tactics.ui.art.places.floors import TILE_FT, floor_tile
from tactics.ui.kit import theme

_DETAIL_SCALE = 5
"""The fewest pixels a foot at which masonry and props are drawn. Below it, cells are plain colors."""
_BLUR_SAMPLES_A_FOOT = 4


class Patch:
    """The masks that its methods take cover the whole map and a border of one cell."""

    def __init__(self, area: pygame.Rect, scale: float) -> None:
        self.area, self.scale, self.is_detailed = area, scale, scale >= _DETAIL_SCALE
        self._corner = round(area.x * scale), round(area.y * scale)
        self.surface = pygame.Surface(self.pixel(*area.bottomright))

    def pixel(self, x: float, y: float) -> tuple[int, int]:
        return round(x * self.scale) - self._corner[0], round(y * self.scale) - self._corner[1]

    def rect(self, left: float, top: float, right: float, bottom: float) -> pygame.Rect:
        """The pixels between these sides, which are in feet."""
        (x, y), (far_x, far_y) = self.pixel(left, top), self.pixel(right, bottom)
        return pygame.Rect(x, y, far_x - x, far_y - y)

    def crop(self, mask: Mask) -> Mask:
        area = self.area
        return mask[area.top + 1 : area.bottom + 1, area.left + 1 : area.right + 1]

    def cells(self, mask: Mask) -> list[Point]:
        return [(x + self.area.x, y + self.area.y) for x, y in places(self.crop(mask))]

    def lay_floor(self, kind: str, target: pygame.Surface) -> None:
        area, feet = self.area, TILE_FT * max(1, math.ceil(2 / self.scale))
        tile = floor_tile(kind, math.ceil(feet * self.scale))
        for y in range(area.top // feet * feet, area.bottom, feet):
            for x in range(area.left // feet * feet, area.right, feet):
                target.blit(tile, self.pixel(x, y))

    def stencil(self, mask: Mask, color: theme.Color, alpha: int = 255) -> pygame.Surface:
        """A layer that has this color on the mask's cells, and is clear elsewhere."""
        crop = self.crop(mask)
        layer = pygame.Surface(crop.shape[::-1], pygame.SRCALPHA)
        layer.fill(color)
        pygame.surfarray.pixels_alpha(layer)[:] = crop.T * np.uint8(alpha)
        resize = pygame.transform.scale if self.scale >= 2 else pygame.transform.smoothscale
        return resize(layer, self.surface.get_size())

    def fill(self, mask: Mask, color: theme.Color, alpha: int = 255) -> None:
        if self.crop(mask).any():
            self.surface.blit(self.stencil(mask, color, alpha), (0, 0))

    def paste(self, layer: pygame.Surface, mask: Mask, alpha: int = 255) -> None:
        """Copy the mask's cells from a layer of the patch's size."""
        cut = self.stencil(mask, theme.BLACK, alpha)
        cut.blit(layer, special_flags=pygame.BLEND_RGB_ADD)
        self.surface.blit(cut)

    def blurred(self, mask: Mask, color: theme.Color, alpha: int, blur_ft: float) -> pygame.Surface:
        """A stencil with soft edges, for a shadow or a glow."""
        hard, fine = Image.fromarray(self.crop(mask).astype(np.uint8) * alpha), _BLUR_SAMPLES_A_FOOT
        soft = hard.resize((hard.width * fine, hard.height * fine), Image.Resampling.NEAREST).filter(
            ImageFilter.GaussianBlur(blur_ft * fine)
        )
        layer = pygame.Surface(self.surface.get_size(), pygame.SRCALPHA)
        layer.fill(color)
        pygame.surfarray.pixels_alpha(layer)[:] = np.asarray(soft.resize(layer.size, Image.Resampling.BILINEAR)).T
        return layer


def scatter(x: int, y: int, salt: int = 0) -> float:
    """A number from 0 to 1 that looks random, and is always the same for one cell and salt."""
    mixed = (x * 73_856_093 ^ y * 19_349_663 ^ salt * 83_492_791) & 0xFFFFFFFF
    return ((mixed ^ mixed >> 13) * 1_274_126_177 >> 11 & 0xFFFF) / 0x10000


def grown(mask: Mask) -> Mask:
    """The mask with every cell added that touches it, diagonals included."""
    padded, (height, width) = np.pad(mask, 1), mask.shape
    found: Mask = np.logical_or.reduce([padded[y : y + height, x : x + width] for y in range(3) for x in range(3)])
    return found
