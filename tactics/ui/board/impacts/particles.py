"""Soft puffs of dust, spray and light."""

from functools import lru_cache

import numpy as np
import pygame

from tactics.grid.lines import Spot
from tactics.ui.board.stage import Stage
from tactics.ui.kit.sketch import Sprite
from tactics.ui.kit.theme import Color

_STRENGTHS = 12


def puff(stage: Stage, at: Spot, radius_ft: float, color: Color, opacity: float, *, shines: bool = False) -> None:
    """Draw a disc that fades toward its rim. One that `shines` adds its light to what is under it."""
    pixels, strength = radius_ft * stage.camera.scale, round(opacity * _STRENGTHS)
    if strength > 0 and pixels >= 1:
        radius = round(pixels) if pixels < 12 else 4 * round(pixels / 4)
        _disc(color, radius, min(strength, _STRENGTHS), shines).draw(stage.surface, stage.camera.to_pixels(at))


@lru_cache(maxsize=256)
def _disc(color: Color, radius: int, strength: int, shines: bool) -> Sprite:
    surface = pygame.transform.smoothscale(_WHITE_DISC, (2 * radius, 2 * radius))
    tint = [round(each * strength / _STRENGTHS) for each in (*color, 0 if shines else 255)]
    surface.fill(tint, special_flags=pygame.BLEND_RGBA_MULT)
    return Sprite(surface, (-radius, -radius))


def _white_disc(side: int = 48) -> pygame.Surface:
    squares = np.linspace(-1, 1, side) ** 2
    cover = (255 * np.clip(1 - squares[:, None] - squares, 0, 1) ** 2).astype(np.uint8)
    return pygame.image.frombytes(np.repeat(cover, 4).tobytes(), (side, side), "BGRA")


_WHITE_DISC = _white_disc()


def slowing(share: float) -> float:
    """How far a thing that was flung has got, from 0 to 1, at this share of its time."""
    return 1 - (1 - min(1, share)) ** 3


def fading(share: float) -> float:
    """The opacity of an effect at this share of its time: whole, until the last sixth."""
    return min(1.0, max(0.0, (1 - share) * 6))
