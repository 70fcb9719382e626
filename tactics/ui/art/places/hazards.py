"""Painting hazards: glowing coals, spikes, thorns, or a striped patch."""

import math
from collections.abc import Callable
from functools import lru_cache
from itertools import pairwise
from random import Random

import numpy as np
import pygame
from PIL import Image

from tactics.grid import cells
from tactics.grid.plan import FloorPlan
from tactics.grid.regions import Mask
from tactics.ui.art.materials import HazardLook, hazard_look
from tactics.ui.art.places.patch import Patch, scatter
from tactics.ui.kit import sketch
from tactics.ui.kit.sketch import Shape, Sprite, bar, oval, step
from tactics.ui.kit.theme import BLACK, IRON, STEEL, Color, mix, shade

EMBER, FLAME, WHITE_HOT = (214, 58, 16), (255, 146, 36), (255, 226, 130)
_HEAT_STOPS = (44, 12, 8), (110, 24, 10), EMBER, FLAME, (255, 196, 84)
_HEAT_COLORS = [channel for cool, hot in pairwise(_HEAT_STOPS) for n in range(64) for channel in mix(cool, hot, n / 64)]
_WARNING = (226, 170, 70)
_BEDS: dict[HazardLook, tuple[Color, int]] = {
    "spikes": ((26, 17, 17), 190),
    "thorns": ((20, 28, 16), 190),
    "marked": ((34, 30, 12), 150),
}
_FROM_AFAR: dict[HazardLook, Color] = {
    "coals": mix(EMBER, FLAME, 0.3),
    "spikes": (150, 130, 132),
    "thorns": (92, 104, 44),
    "marked": shade(_WARNING, -0.25),
}
_VARIANTS = 16


class Hazards:
    def __init__(self, plan: FloorPlan) -> None:
        self.masks: dict[HazardLook, Mask] = {}
        for kind in plan.kinds.values() if plan.has_hazards else ():
            if kind.like == cells.HAZARD:
                look = hazard_look(kind)
                self.masks[look] = np.pad(plan.drawn_with(kind.char), 1) | self.masks.get(look, False)

    def paint(self, patch: Patch) -> None:
        for look, mask in self.masks.items():
            if not patch.is_detailed:
                patch.fill(mask, _FROM_AFAR[look])
            elif patch.crop(mask).any():
                if look == "coals":
                    patch.surface.blit(patch.blurred(mask, (255, 104, 24), 190, 0.7), (0, 0))
                    _paint_heat(patch, mask)
                else:
                    patch.fill(mask, *_BEDS[look])
                for x, y in patch.cells(mask):
                    variant = int(scatter(x, y) * _VARIANTS)
                    heat = round(2 * _heat(x, y)) / 2 if look == "coals" else 0
                    cell_sprite(look, variant, heat, patch.scale).draw(patch.surface, patch.pixel(x, y))


def _heat(x: int, y: int) -> float:
    """How hot a cell of coals is, up to 1. It changes slowly, so that a bed has hot hearts and ashy stretches."""
    waves = math.sin(1.1 * x + 1.5 * math.sin(0.7 * y)) + math.sin(1.2 * y + 1.5 * math.sin(0.6 * x + 2))
    return min(1, max(0.2, 0.6 + 0.32 * waves))


def _paint_heat(patch: Patch, mask: Mask) -> None:
    """Light a bed of coals from below."""
    heats = np.zeros(patch.area.size[::-1], np.uint8)
    for x, y in patch.cells(mask):
        heats[y - patch.area.y, x - patch.area.x] = 50 + 205 * _heat(x, y)
    smooth = Image.fromarray(heats).resize(patch.surface.get_size(), Image.Resampling.BILINEAR)
    smooth.putpalette(_HEAT_COLORS)
    patch.paste(pygame.image.frombytes(smooth.convert("RGB").tobytes(), smooth.size, "RGB"), mask)


@lru_cache(maxsize=128)
def cell_sprite(look: HazardLook, variant: int, heat: float, scale: float) -> Sprite:
    dice = Random(variant)
    return Sprite.of(_coals(dice, heat) if look == "coals" else _SHAPES[look](dice), scale)


def _coals(dice: Random, bed_heat: float) -> list[Shape]:
    shapes: list[Shape] = []
    for x, y in dice.sample([(0.25, 0.22), (0.76, 0.28), (0.22, 0.74), (0.73, 0.78)], 4):
        at, size = (x + dice.uniform(-0.14, 0.14), y + dice.uniform(-0.14, 0.14)), dice.uniform(0.24, 0.42)
        turn, heat = dice.uniform(0, math.tau), 0.62 * dice.random() + 0.38 * bed_heat
        lump = [step((0, 0), turn + math.tau * n / 6, dice.uniform(0.75, 1.1)) for n in range(6)]
        if heat > 0.8:
            rim, body, top = EMBER, FLAME, WHITE_HOT
        elif heat > 0.58:
            rim, body, top = mix(EMBER, FLAME, 0.3), (150, 34, 12), (104, 26, 14)
        else:
            rim, body, top = (
                mix((60, 20, 14), (176, 42, 12), bed_heat),
                (36, 22, 22),
                mix((88, 78, 76), (44, 30, 30), heat),
            )
        for color, share, up in ((rim, 1, 0), (body, 0.84, 0.01), (top, 0.46, 0.04)):
            shapes += sketch.placed([(color, lump)], (at[0] - up, at[1] - up), size=size * share)
    return shapes


def _spikes(dice: Random) -> list[Shape]:
    shapes: list[Shape] = []
    for x, y in ((0.27, 0.42), (0.73, 0.88)):
        tip = x + dice.uniform(-0.06, 0.06), y - dice.uniform(0.5, 0.64)
        left, right, front = (x - 0.17, y - 0.03), (x + 0.17, y - 0.03), (x, y + 0.06)
        shapes += [
            (BLACK, oval((x + 0.03, y), 0.24, 0.13, 12)),
            (shade(IRON, -0.3), [tip, right, front]),
            (shade(STEEL, dice.uniform(-0.2, 0)), [tip, front, left]),
        ]
        if dice.random() < 0.3:
            shapes.append(((170, 44, 36), [tip, sketch.between(tip, right, 0.4), sketch.between(tip, left, 0.5)]))
    return shapes


def _thorns(dice: Random) -> list[Shape]:
    shapes: list[Shape] = []
    for color in ((48, 62, 30), (84, 62, 40), (98, 118, 54)):
        center, first = (dice.uniform(0.35, 0.65), dice.uniform(0.35, 0.65)), dice.uniform(0, math.tau)
        radius = dice.uniform(0.3, 0.5)
        for n in range(6):
            turn = first + 0.7 * n
            start, end = step(center, turn, radius), step(center, turn + 0.7, radius)
            thorn = [start, sketch.between(start, end, 0.4), step(start, turn + math.pi * (n % 2), 0.2)]
            shapes += [(mix(color, (226, 214, 160), 0.55), thorn), (color, bar(start, end, 0.08))]
    return [*shapes, ((178, 44, 58), oval((dice.random(), dice.random()), 0.06, corners=8))]


def _stripes(_: Random) -> list[Shape]:
    paint = (*_WARNING, 110)
    return [(paint, [(0, 0), (0.5, 0), (0, 0.5)]), (paint, [(1, 0), (1, 0.5), (0.5, 1), (0, 1)])]


_SHAPES: dict[HazardLook, Callable[[Random], list[Shape]]] = {
    "spikes": _spikes,
    "thorns": _thorns,
    "marked": _stripes,
}
