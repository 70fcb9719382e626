"""The map itself: floor or picture, grid, shadows, walls and props. It is drawn again only when the view leaves it."""

import math

import numpy as np
import pygame
from PIL import Image, ImageFilter

from tactics.files.battle_map import BattleMap
from tactics.grid import cells
from tactics.grid.regions import Mask, groups, outline, places
from tactics.grid.terrain import Terrain
from tactics.ui import theme
from tactics.ui.art import props
from tactics.ui.art.floors import TILE_FT, floor_tile
from tactics.ui.camera import Camera
from tactics.ui.sketch import Sprite

_DETAIL_SCALE = 5
"""With fewer pixels a foot than this, cells are plain colors."""
PICTURE_PIXELS = 4096


class Ground:
    def __init__(self, battle_map: BattleMap) -> None:
        self.floor = battle_map.floor
        plan = self.plan = battle_map.terrain.plan
        self.picture = battle_map.picture.decoded(PICTURE_PIXELS) if battle_map.picture else None
        # Masks have a border of one cell, for the wall that lies beyond the edge. Open country shows none.
        self._edged = self.floor != "grass" and not self.picture
        self._walls = np.pad(plan.mask(cells.WALL), 1, constant_values=self._edged)
        inside = np.pad(np.ones((plan.height, plan.width), np.bool_), 1)
        self._faces = self._walls & _grown(~self._walls & inside) & (inside | ~_grown(np.pad(plan.mask(cells.EXIT), 1)))
        self._dark = self._walls | ~inside
        self._obstacles = groups(plan.mask(cells.OBSTACLE))
        self._surface = pygame.Surface((0, 0))
        self._area = pygame.Rect(0, 0, 0, 0)
        self._drawn_for: object = None

    def draw(self, target: pygame.Surface, camera: Camera, terrain: Terrain) -> None:
        (left, top), scale = camera.to_feet(camera.rect.topleft), camera.scale
        whole = pygame.Rect(-1, -1, self.plan.width + 2, self.plan.height + 2)
        seen = pygame.Rect(left - 1, top - 1, camera.rect.width / scale + 3, camera.rect.height / scale + 3)
        if self._drawn_for != (scale, terrain.closed) or not self._area.contains(seen.clip(whole)):
            self._area = seen.inflate(seen.width // 3, seen.height // 3).clip(whole)
            self._drawn_for = scale, terrain.closed
            self._paint(scale, terrain)
        target.fill(theme.VOID, camera.rect)
        x, y = camera.to_pixels(self._area.topleft)
        target.blit(self._surface, (round(x), round(y)))

    def _paint(self, scale: float, terrain: Terrain) -> None:
        area = self._area
        self._scale = scale
        self._surface = pygame.Surface((max(1, round(area.width * scale)), max(1, round(area.height * scale))))
        if self.picture:
            self._paint_picture(self.picture)
        else:
            self._paint_floor()
        self._paint_grid()
        if self.picture:
            self._paint_over_picture()
        else:
            self._paint_shadows()
            self._paint_cells(self._dark, theme.VOID)
            self._paint_cells(self._faces, theme.shade(theme.STONE, -0.7 if scale >= _DETAIL_SCALE else 0))
            if scale >= _DETAIL_SCALE:
                self._paint_masonry()
                self._paint_rubble_and_exits()
                self._paint_obstacles()
            else:
                self._paint_cells(np.pad(self.plan.mask(cells.OBSTACLE), 1), theme.WOOD)
        for number, door in enumerate(self.plan.doors):
            if area.inflate(20, 20).collidepoint(door[0]) and len(door) * scale < 4000:
                shapes = props.door(door, closed=number in terrain.closed)
                Sprite.of(shapes, scale).draw(self._surface, self._pixel(0, 0), 0.8 if self.picture else 1)

    def _pixel(self, x: float, y: float) -> tuple[int, int]:
        return round((x - self._area.x) * self._scale), round((y - self._area.y) * self._scale)

    def _crop(self, mask: Mask) -> Mask:
        area = self._area
        return mask[area.top + 1 : area.bottom + 1, area.left + 1 : area.right + 1]

    def _cells(self, mask: Mask) -> list[tuple[int, int]]:
        return [(x + self._area.x, y + self._area.y) for x, y in places(self._crop(mask))]

    def _paint_floor(self) -> None:
        area, feet = self._area, TILE_FT * max(1, math.ceil(2 / self._scale))
        tile = floor_tile(self.floor, math.ceil(feet * self._scale))
        for y in range(area.top // feet * feet, area.bottom, feet):
            for x in range(area.left // feet * feet, area.right, feet):
                self._surface.blit(tile, self._pixel(x, y))

    def _paint_picture(self, picture: Image.Image) -> None:
        plan = self.plan
        part = self._area.clip(0, 0, plan.width, plan.height)
        across, down = picture.width / plan.width, picture.height / plan.height
        box = (
            part.left * across,
            part.top * down,
            min(part.right * across, picture.width),
            min(part.bottom * down, picture.height),
        )
        size = max(1, round(part.width * self._scale)), max(1, round(part.height * self._scale))
        shown = picture.resize(size, Image.Resampling.BILINEAR, box, reducing_gap=2)
        self._surface.fill(theme.VOID)
        drawn = self._surface.blit(pygame.image.frombytes(shown.tobytes(), size, "RGB"), self._pixel(*part.topleft))
        self._surface.fill((185, 185, 192), drawn, pygame.BLEND_RGB_MULT)  # so that the tokens stand out

    def _paint_over_picture(self) -> None:
        """The cells that the fight takes for walls, so that anyone can see whether they lie on the picture's."""
        solid = np.pad(self.plan.mask(cells.WALL + cells.OBSTACLE), 1, constant_values=True)
        self._paint_cells(solid, theme.BLACK, 95)
        self._paint_cells(np.pad(self.plan.mask(cells.OBSTACLE), 1), theme.WOOD, 130)
        if self._scale >= _DETAIL_SCALE:
            self._paint_rubble_and_exits()
            for x, y in self._cells(outline(~solid)):
                corners = [self._pixel(x + dx, y + dy) for dx, dy in ((0, 0), (1, 0), (1, 1), (0, 1), (0, 0))]
                for n, (dx, dy) in enumerate(((0, -1), (1, 0), (0, 1), (-1, 0))):
                    if solid[y + 1 + dy, x + 1 + dx]:
                        pygame.draw.line(self._surface, (205, 196, 172), corners[n], corners[n + 1])

    def _paint_grid(self) -> None:
        part = self._area.clip(0, 0, self.plan.width, self.plan.height)
        (left, top), (right, bottom) = self._pixel(*part.topleft), self._pixel(*part.bottomright)
        for feet, light, least_scale in ((1, 6, 9), (5, 17, 2)):
            if self._scale >= least_scale:
                for x in range(-(-part.left // feet) * feet, part.right, feet):
                    self._surface.fill([light] * 3, (self._pixel(x, 0)[0], top, 1, bottom - top), pygame.BLEND_RGB_ADD)
                for y in range(-(-part.top // feet) * feet, part.bottom, feet):
                    self._surface.fill([light] * 3, (left, self._pixel(0, y)[1], right - left, 1), pygame.BLEND_RGB_ADD)

    def _paint_shadows(self) -> None:
        if self._scale < _DETAIL_SCALE:
            return
        mask = Image.fromarray(self._crop(self._walls).astype(np.uint8) * 200)
        soft = mask.resize((mask.width * 4, mask.height * 4), Image.Resampling.NEAREST).filter(
            ImageFilter.GaussianBlur(2.4)
        )
        shadow = pygame.Surface(soft.size, pygame.SRCALPHA)
        pygame.surfarray.pixels_alpha(shadow)[:] = np.asarray(soft).T
        fallen = round(0.2 * self._scale), round(0.4 * self._scale)
        self._surface.blit(pygame.transform.smoothscale(shadow, self._surface.get_size()), fallen)

    def _paint_cells(self, mask: Mask, color: theme.Color, alpha: int = 255) -> None:
        crop = self._crop(mask)
        layer = pygame.Surface(crop.shape[::-1], pygame.SRCALPHA)
        layer.fill(color)
        pygame.surfarray.pixels_alpha(layer)[:] = crop.T * np.uint8(alpha)
        resize = pygame.transform.scale if self._scale >= 2 else pygame.transform.smoothscale
        self._surface.blit(resize(layer, self._surface.get_size()), (0, 0))

    def _paint_masonry(self) -> None:
        """Wall faces are laid as blocks one or two cells long."""
        unlaid = dict.fromkeys(self._cells(self._faces), True)
        for x, y in unlaid:
            if unlaid[x, y]:
                wide = (x + y) % 2 == 0 and unlaid.get((x + 1, y), False)
                tall = (x + y) % 2 == 0 and not wide and unlaid.get((x, y + 1), False)
                unlaid[x + wide, y + tall] = False
                props.stone(1 + wide, 1 + tall, _variant(x, y), self._scale).draw(self._surface, self._pixel(x, y))

    def _paint_rubble_and_exits(self) -> None:
        plan, scale = self.plan, self._scale
        for x, y in self._cells(np.pad(plan.mask(cells.RUBBLE), 1)):
            props.rubble(_variant(x, y), scale).draw(self._surface, self._pixel(x, y))
        for x, y in self._cells(np.pad(plan.mask(cells.EXIT), 1)):
            to_edge = (plan.width - 1 - x, plan.height - 1 - y, x, y)
            props.exit_arrow(to_edge.index(min(to_edge)) * math.pi / 2, scale).draw(self._surface, self._pixel(x, y))

    def _paint_obstacles(self) -> None:
        for group in self._obstacles:
            block = pygame.Rect(group[0], (1, 1)).unionall([pygame.Rect(cell, (1, 1)) for cell in group])
            if block.width * block.height == len(group) <= 200:
                pieces = [block]
            else:
                pieces = [pygame.Rect(cell, (1, 1)) for cell in group]
            for piece in filter(self._area.colliderect, pieces):
                props.obstacle(piece.width, piece.height, self._scale).draw(self._surface, self._pixel(*piece.topleft))


def _variant(x: int, y: int) -> int:
    return (x * 73_856_093 ^ y * 19_349_663) % props.VARIANTS


def _grown(mask: Mask) -> Mask:
    padded, (height, width) = np.pad(mask, 1), mask.shape
    grown: Mask = np.logical_or.reduce([padded[y : y + height, x : x + width] for y in range(3) for x in range(3)])
    return grown
