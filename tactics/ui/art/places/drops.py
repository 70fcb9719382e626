"""Painting drops: a lit lip, and a face of stone or earth that goes down into darkness or water."""

import math
from itertools import product

import numpy as np
import pygame

from tactics.grid import cells
from tactics.grid.geometry import Point
from tactics.grid.plan import FloorPlan
from tactics.grid.regions import Mask, places
from tactics.ui.art.materials import is_water
from tactics.ui.art.places.floors import WATER
from tactics.ui.art.places.patch import Patch, grown, scatter
from tactics.ui.kit.theme import BLACK, STONE, WHITE, WOOD, mix, shade

ABYSS = (4, 5, 9)
FOAM = (176, 210, 220)
_EARTH = (122, 98, 70)
_LIPS = {"planks": shade(WOOD, 0.08), "earth": (142, 122, 94), "grass": (112, 124, 76)}
_COURSES = 0.25, 0.47, 0.65, 0.79, 0.9, 1.0
"""How far down the face each course of stones ends. The lower ones are farther off, and so thinner."""
_SIDES, _NEAR_SIDE = 0.55, 0.3
"""The map is seen a little from the south. These are the widths of the other faces, as shares of the north one's."""
_LIP_FT = 0.26
_JOINTS_FROM_SCALE = 11
_OVER_A_PICTURE = 220
"""The alpha of a drop over a map's picture, which shows through a little."""


class Drops:
    def __init__(self, plan: FloorPlan, floor: str) -> None:
        self._floor = floor
        self.mask = np.pad(plan.mask(cells.DROP), 1, mode="edge")
        """A drop at the map's edge goes on over the border."""
        kinds = (kind for kind in plan.kinds.values() if kind.like == cells.DROP and plan.has_drops)
        self._masks = {kind: np.pad(plan.drawn_with(kind.char), 1, mode="edge") for kind in kinds}

    def paint(self, patch: Patch, *, over_picture: bool) -> None:
        drop = patch.crop(self.mask)
        if not drop.any():
            return
        for kind, mask in self._masks.items():
            if (own := patch.crop(mask)).any():
                layer = patch.surface.copy()
                _paint_bottom(patch, layer, kind)
                if patch.is_detailed:
                    rim = [(x + patch.area.x, y + patch.area.y) for x, y in places(grown(own) & ~drop)]
                    self._paint_faces(patch, layer, kind, rim)
                patch.paste(layer, mask, _OVER_A_PICTURE if over_picture else 255)
        if patch.is_detailed:
            self._paint_lips(patch, drop)

    def _paint_faces(self, patch: Patch, layer: pygame.Surface, kind: cells.Kind, rim: list[Point]) -> None:
        """Paint the courses from the lowest up, each as the cells of the rim grown outward."""
        depth, wet, scale = _depth(kind), is_water(kind.name), patch.scale
        face_ft = 1.1 + 0.5 * depth if wet else 1.55 + 0.45 * depth
        bottom = shade(WATER, -0.6 * depth - 0.2) if wet else mix((17, 18, 23), ABYSS, depth)
        is_rough, is_close = self._floor in ("earth", "grass"), scale >= _JOINTS_FROM_SCALE
        joint, corner = max(1, round(scale * 0.04)), round(scale * (0.3 if is_rough else 0.1))
        blocks = [(patch.rect(x, y, x + 1, y + 1), int(scatter(x, y) * 2**16)) for x, y in rim]

        def grown_by(rect: pygame.Rect, feet: float) -> pygame.Rect:
            side, near, far = round(feet * scale * _SIDES), round(feet * scale * _NEAR_SIDE), round(feet * scale)
            return pygame.Rect(rect.x - side, rect.y - near, rect.width + 2 * side, rect.height + near + far)

        for color, beyond_ft in ((mix(bottom, FOAM, 0.42), 0.16), (bottom, 0.06))[: 1 + is_close] if wet else ():
            for rect, luck in blocks:
                lapping = grown_by(rect, face_ft).inflate([2 * scale * beyond_ft * (0.6 + luck / 2**16)] * 2)
                pygame.draw.rect(layer, color, lapping, border_radius=round(scale * 0.5) * is_close)
        for number, down in reversed(list(enumerate(_COURSES if scale >= 18 else _COURSES[1::2]))):
            tone = mix(shade(_EARTH if is_rough else STONE, -0.16), bottom, (0.8 if wet else 0.95) * down**0.9)
            mortar, tones = shade(tone, -0.5), [shade(tone, -0.075 * n) for n in range(4)]
            for rect, luck in blocks:
                which = luck >> 2 * number & 3
                block = grown_by(rect, face_ft * down - (0.09 if is_rough else 0.013) * which)
                if is_close:
                    pygame.draw.rect(layer, mortar, block, border_radius=corner)
                    block.inflate_ip(-2 * joint, -2 * joint)
                pygame.draw.rect(layer, tones[which], block, border_radius=corner * is_close)

    def _paint_lips(self, patch: Patch, drop: Mask) -> None:
        """Paint a curb with a bright edge on each side and corner of a floor cell that touches a drop."""
        padded, (height, width), stone = np.pad(drop, 1), drop.shape, _LIPS.get(self._floor, STONE)

        def drop_toward(dx: int, dy: int) -> Mask:
            return padded[1 + dy : 1 + dy + height, 1 + dx : 1 + dx + width]

        edges = []
        for dx, dy in product((-1, 0, 1), repeat=2):
            beside = drop_toward(dx, dy) & ~drop
            found = places(beside & ~drop_toward(dx, 0) & ~drop_toward(0, dy) if dx and dy else beside)
            edges += [(x + patch.area.x, y + patch.area.y, dx, dy) for x, y in found]
        for light, feet in ((0, _LIP_FT), (0.35, max(0.06, 1 / patch.scale))):
            spans = {-1: (0, feet), 0: (0, 1), 1: (1 - feet, 1)}
            tones = [shade(shade(stone, -0.05 * n), light) for n in range(4)]
            for x, y, dx, dy in edges:
                (left, right), (top, bottom) = spans[dx], spans[dy]
                curb = patch.rect(x + left, y + top, x + right, y + bottom)
                pygame.draw.rect(patch.surface, tones[(x // 2 * 3 + y // 2) % 4], curb)


def _depth(drop: cells.Kind) -> float:
    """How deep a drop looks: from 0, at 5 ft, to 1, at 50 ft or more."""
    return math.pow(min(1, max(0, drop.drop_ft - 5) / 45), 0.6)


def _paint_bottom(patch: Patch, layer: pygame.Surface, kind: cells.Kind) -> None:
    """Darken the floor that is on `layer`, or cover it with water."""
    if is_water(kind.name):
        patch.lay_floor("water", layer)
        layer.fill(shade(WHITE, -0.45 * _depth(kind)), special_flags=pygame.BLEND_RGB_MULT)
    else:
        layer.fill(mix((128, 128, 146), BLACK, min(1, _depth(kind) * 1.2)), special_flags=pygame.BLEND_RGB_MULT)
        layer.fill(ABYSS, special_flags=pygame.BLEND_RGB_ADD)
