"""Floor textures. Each repeats without a seam every `TILE_FT` feet."""

import math
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from itertools import pairwise
from random import Random

import pygame

from tactics.ui.kit import sketch
from tactics.ui.kit.sketch import Shape
from tactics.ui.kit.theme import Color, mix, shade

TILE_FT = 20
WATER = (26, 68, 94)
_PIXELS_A_FOOT = 64


@lru_cache(maxsize=6)
def floor_tile(kind: str, pixels: int) -> pygame.Surface:
    return pygame.transform.smoothscale(_full_size(kind), (pixels, pixels))


@cache
def _full_size(kind: str) -> pygame.Surface:
    ground, pattern = _FLOORS[kind]
    side = TILE_FT * _PIXELS_A_FOOT
    tile = pygame.Surface((side, side))
    tile.fill(ground)
    for paint, points in pattern(Random(kind)):
        pixels = [(x * _PIXELS_A_FOOT, y * _PIXELS_A_FOOT) for x, y in points]
        drawn = pygame.draw.polygon(tile, paint, pixels)
        if not tile.get_rect().inflate(-2, -2).contains(drawn) or not drawn:
            for dx, dy in ((x, y) for x in (-side, 0, side) for y in (-side, 0, side) if x or y):
                pygame.draw.polygon(tile, paint, [(x + dx, y + dy) for x, y in pixels])
    return tile


def _courses(dice: Random, rows: int, least_ft: float, most_ft: float) -> Iterator[tuple[float, float, float, float]]:
    """Rows of blocks of uneven length that fill a tile. Yields each block's left, top, width and height."""
    for row in range(rows):
        cuts = [0.0]
        while cuts[-1] < TILE_FT:
            cuts.append(cuts[-1] + dice.uniform(least_ft, most_ft))
        shift, fit = dice.uniform(0, most_ft), TILE_FT / cuts[-1]
        for left, right in pairwise(cuts):
            yield left * fit - shift, row * TILE_FT / rows, (right - left) * fit, TILE_FT / rows


def _stones(dice: Random, rows: int, least_ft: float, most_ft: float, color: Color, round_by: float) -> Iterator[Shape]:
    for x, y, width, height in _courses(dice, rows, least_ft, most_ft):
        tone = shade(mix(color, (92, 80, 62), dice.random() * 0.3), dice.uniform(-0.14, 0.04))
        yield shade(tone, 0.05), sketch.box(x + 0.03, y + 0.03, width - 0.07, height - 0.07, round_by)
        yield tone, sketch.box(x + 0.07, y + 0.08, width - 0.11, height - 0.12, round_by)
        for _ in range(int(width * height * 1.5)):
            at = x + dice.uniform(0.3, width - 0.3), y + dice.uniform(0.3, height - 0.3)
            yield (
                shade(tone, dice.uniform(-0.08, 0.02)),
                sketch.oval(at, dice.uniform(0.04, 0.2), dice.uniform(0.04, 0.12), 8),
            )


def _planks(dice: Random) -> Iterator[Shape]:
    for x, y, width, height in _courses(dice, 20, 5, 9):
        tone = shade((88, 69, 52), dice.uniform(-0.16, 0.03))
        yield tone, sketch.box(x + 0.03, y + 0.03, width - 0.06, height - 0.06, 0.04)
        for _ in range(7):
            left = x + dice.uniform(0.2, width - 2.2)
            yield shade(tone, -0.1), sketch.box(left, y + dice.uniform(0.12, 0.85), dice.uniform(0.8, 2), 0.02)
        for nail in ((x + 0.2, y + 0.28), (x + 0.2, y + 0.72)):
            yield shade(tone, -0.35), sketch.oval(nail, 0.035, corners=6)


def _open_ground(dice: Random, color: Color, other: Color, blades: int) -> Iterator[Shape]:
    def anywhere() -> tuple[float, float]:
        return dice.uniform(0, TILE_FT), dice.uniform(0, TILE_FT)

    for count, size in ((160, 1.3), (900, 0.35)):
        for _ in range(count):
            patch = sketch.oval(anywhere(), dice.uniform(0.3, 1) * size, dice.uniform(0.3, 0.8) * size, 12)
            yield mix(color, other, dice.random() * 0.45), patch
    for _ in range(260):
        yield shade(other, dice.uniform(-0.25, 0.12)), sketch.oval(anywhere(), dice.uniform(0.03, 0.08), corners=6)
    for _ in range(blades):
        x, y = anywhere()
        tip = x + dice.uniform(-0.15, 0.15), y - dice.uniform(0.15, 0.35)
        yield shade(color, dice.uniform(-0.2, 0.1)), [(x - 0.03, y), tip, (x + 0.03, y)]


def _water(dice: Random) -> Iterator[Shape]:
    for count, length, light in ((260, 2.2, 0.12), (420, 1.0, 0.22), (190, 0.6, 0.5), (45, 0.4, 1)):
        for _ in range(count):
            x, y, half = dice.uniform(0, TILE_FT), dice.uniform(0, TILE_FT), length * dice.uniform(0.5, 1)
            wave = [(n / 6, 0.07 * half * math.sin(n * 0.7 + x)) for n in range(-6, 7)]
            ripple = [(x + along * half, y + bend) for along, bend in wave]
            ripple += [(x + along * half, y + bend + 0.17 * half * (1 - along**2)) for along, bend in wave[::-1]]
            yield mix(WATER, (96, 152, 172), light * dice.uniform(0.3, 1)), ripple


_FLOORS: dict[str, tuple[Color, Callable[[Random], Iterator[Shape]]]] = {
    "flagstones": ((45, 45, 47), lambda dice: _stones(dice, 8, 2, 3.8, (73, 74, 78), 0.14)),
    "cobbles": ((47, 45, 43), lambda dice: _stones(dice, 28, 0.7, 1.3, (76, 74, 72), 0.26)),
    "water": (WATER, _water),
    "planks": ((42, 32, 25), _planks),
    "earth": ((77, 68, 57), lambda dice: _open_ground(dice, (77, 68, 57), (90, 80, 66), 0)),
    "grass": ((57, 72, 50), lambda dice: _open_ground(dice, (57, 72, 50), (74, 80, 54), 2600)),
}
