"""Painting a part of the map: floor or picture, grid, shadows, walls and props."""

import math
from collections.abc import Iterable

import numpy as np
import pygame
from PIL import Image

from tactics.files.maps.battle_map import PICTURE_PIXELS, BattleMap
from tactics.grid import cells
from tactics.grid.geometry import Point
from tactics.grid.regions import groups, outline
from tactics.grid.things import Thing
from tactics.ui.art.materials import Material, material
from tactics.ui.art.places import props, wreckage
from tactics.ui.art.places.drops import Drops
from tactics.ui.art.places.hazards import Hazards
from tactics.ui.art.places.patch import Patch, grown, scatter
from tactics.ui.kit import theme

_OVERLAP_FT = 2
_DEBRIS_VARIANTS = 16
_OUTLINE = (205, 196, 172)


class Scenery:
    def __init__(self, battle_map: BattleMap) -> None:
        self.floor = battle_map.floor
        plan = self.plan = battle_map.terrain.plan
        self.picture = battle_map.picture.decoded(PICTURE_PIXELS) if battle_map.picture else None
        # Masks have a border of one cell, for the wall that lies beyond the edge. Open country shows none.
        self._edged = self.floor != "grass" and not self.picture
        self._drops, self.hazards = Drops(plan, self.floor), Hazards(plan)
        self._walls = np.pad(plan.mask(cells.WALL), 1, constant_values=self._edged) & ~self._drops.mask
        inside = np.pad(np.ones((plan.height, plan.width), np.bool_), 1)
        self._faces = self._walls & grown(~self._walls & inside) & (inside | ~grown(np.pad(plan.mask(cells.EXIT), 1)))
        self._border = ~inside
        self._dark = self._walls if self._edged else self._walls | self._border
        self._low, self._rubble, self._exits = (
            np.pad(plan.mask(kind), 1) for kind in (cells.OBSTACLE, cells.RUBBLE, cells.EXIT)
        )
        self._solid = np.pad(plan.mask(cells.WALL + cells.OBSTACLE), 1, constant_values=True)
        self._beside_solid = outline(~self._solid) & ~self._drops.mask
        self._obstacles = [
            piece
            for kind in plan.kinds.values()
            if kind.like == cells.OBSTACLE
            for group in groups(plan.drawn_with(kind.char) & self._low[1:-1, 1:-1])
            for piece in _pieces(group)
        ]
        self.whole = pygame.Rect(-1, -1, plan.width + 2, plan.height + 2)

    def painted(self, part: pygame.Rect, scale: float, broken: Iterable[Thing] = ()) -> pygame.Surface:
        """A picture of the cells in `part`, at `scale` pixels a foot, with the `broken` furniture in pieces.

        A margin is painted too and then cut off, for the shadows and props that reach in from outside.
        """
        patch = Patch(part.inflate(2 * _OVERLAP_FT, 2 * _OVERLAP_FT).clip(self.whole), scale)
        if self.picture:
            self._paint_picture(patch, self.picture)
        else:
            patch.lay_floor(self.floor, patch.surface)
        self._paint_grid(patch)
        self._drops.paint(patch, over_picture=bool(self.picture))
        self.hazards.paint(patch)
        wrecked = sorted(cell for thing in broken for cell in thing.cells)
        if self.picture:
            self._paint_over_picture(patch, wrecked)
        else:
            self._paint_walls(patch, wrecked)
        self._paint_debris(patch, wrecked)
        (left, top), (right, bottom) = patch.pixel(*part.topleft), patch.pixel(*part.bottomright)
        return patch.surface.subsurface(left, top, right - left, bottom - top)

    def _paint_walls(self, patch: Patch, wrecked: list[Point]) -> None:
        detailed = patch.is_detailed
        if detailed:
            self._paint_shadows(patch)
        patch.fill(self._dark, theme.VOID)
        patch.fill(self._faces, theme.shade(theme.STONE, -0.7 if detailed else 0))
        if detailed:
            self._paint_masonry(patch)
            self._paint_rubble_and_exits(patch)
            self._paint_obstacles(patch, wrecked)
        else:
            patch.fill(self._low, theme.WOOD)

    def _paint_picture(self, patch: Patch, picture: Image.Image) -> None:
        plan = self.plan
        part = patch.area.clip(0, 0, plan.width, plan.height)
        across, down = picture.width / plan.width, picture.height / plan.height
        box = (
            part.left * across,
            part.top * down,
            min(part.right * across, picture.width),
            min(part.bottom * down, picture.height),
        )
        (left, top), (right, bottom) = patch.pixel(*part.topleft), patch.pixel(*part.bottomright)
        size = max(1, right - left), max(1, bottom - top)
        shown = picture.resize(size, Image.Resampling.BILINEAR, box, reducing_gap=2)
        patch.surface.fill(theme.VOID)
        drawn = patch.surface.blit(pygame.image.frombytes(shown.tobytes(), size, "RGB"), patch.pixel(*part.topleft))
        patch.surface.fill((185, 185, 192), drawn, pygame.BLEND_RGB_MULT)  # so that the tokens stand out

    def _paint_over_picture(self, patch: Patch, wrecked: list[Point]) -> None:
        """Mark the fight's walls on the map's picture, so that anyone can see whether the two agree."""
        solid = self._solid
        patch.fill(self._border, theme.VOID)
        patch.fill(solid, theme.BLACK if patch.is_detailed else _OUTLINE, 95)
        patch.fill(self._low, theme.WOOD, 130)
        if patch.is_detailed:
            self._paint_rubble_and_exits(patch)
            for x, y in patch.cells(self._beside_solid) + wrecked:
                corners = [patch.pixel(x + dx, y + dy) for dx, dy in ((0, 0), (1, 0), (1, 1), (0, 1), (0, 0))]
                for n, (dx, dy) in enumerate(((0, -1), (1, 0), (0, 1), (-1, 0))):
                    if solid[y + 1 + dy, x + 1 + dx] and (x + dx, y + dy) not in wrecked:
                        pygame.draw.line(patch.surface, _OUTLINE, corners[n], corners[n + 1])

    def _paint_grid(self, patch: Patch) -> None:
        part = patch.area.clip(0, 0, self.plan.width, self.plan.height)
        (left, top), (right, bottom) = patch.pixel(*part.topleft), patch.pixel(*part.bottomright)
        for feet, light, least_scale in ((1, 6, 9), (5, 17, 2)):
            if patch.scale >= least_scale:
                for x in range(-(-part.left // feet) * feet, part.right, feet):
                    patch.surface.fill([light] * 3, (patch.pixel(x, 0)[0], top, 1, bottom - top), pygame.BLEND_RGB_ADD)
                for y in range(-(-part.top // feet) * feet, part.bottom, feet):
                    patch.surface.fill([light] * 3, (left, patch.pixel(0, y)[1], right - left, 1), pygame.BLEND_RGB_ADD)

    def _paint_shadows(self, patch: Patch) -> None:
        if patch.crop(self._walls).any():
            fallen = round(0.2 * patch.scale), round(0.4 * patch.scale)
            patch.surface.blit(patch.blurred(self._walls, theme.BLACK, 200, 0.6), fallen)

    def _paint_masonry(self, patch: Patch) -> None:
        """Lay the faces of the walls as blocks one or two cells long."""
        unlaid = dict.fromkeys(patch.cells(self._faces), True)
        for x, y in unlaid:
            if unlaid[x, y]:
                wide = (x + y) % 2 == 0 and unlaid.get((x + 1, y), False)
                tall = (x + y) % 2 == 0 and not wide and unlaid.get((x, y + 1), False)
                unlaid[x + wide, y + tall] = False
                props.stone(1 + wide, 1 + tall, _variant(x, y), patch.scale).draw(patch.surface, patch.pixel(x, y))

    def _paint_rubble_and_exits(self, patch: Patch) -> None:
        plan, scale = self.plan, patch.scale
        for x, y in patch.cells(self._rubble):
            props.rubble(_variant(x, y), scale).draw(patch.surface, patch.pixel(x, y))
        for x, y in patch.cells(self._exits):
            to_edge = (plan.width - 1 - x, plan.height - 1 - y, x, y)
            props.exit_arrow(to_edge.index(min(to_edge)) * math.pi / 2, scale).draw(patch.surface, patch.pixel(x, y))

    def _paint_obstacles(self, patch: Patch, wrecked: list[Point]) -> None:
        """Paint the furniture. A piece that is partly broken keeps its look in the cells that are left."""
        surface, bare = patch.surface, patch.surface.copy() if wrecked else None
        for piece in patch.area.collideobjectsall(self._obstacles):
            sprite = props.obstacle(piece.width, piece.height, self.plan.kind_at(piece.topleft), patch.scale)
            sprite.draw(surface, patch.pixel(*piece.topleft))
        for x, y in wrecked:
            right, bottom = (1 if self._low[y + 1 + dy, x + 1 + dx] else 1.3 for dx, dy in ((1, 0), (0, 1)))
            cell_and_shadow = patch.rect(x, y, x + right, y + bottom)
            surface.blit(bare or surface, cell_and_shadow, cell_and_shadow)

    def _paint_debris(self, patch: Patch, wrecked: list[Point]) -> None:
        if self.picture or not patch.is_detailed:  # the whole thing is still there, and must be dimmed
            for x, y in wrecked:
                cell = patch.rect(x, y, x + 1, y + 1).clip(patch.surface.get_rect())
                patch.surface.fill((120, 120, 130), cell, pygame.BLEND_RGB_MULT)
        for x, y in wrecked if patch.is_detailed else ():
            variant = int(scatter(x, y) * _DEBRIS_VARIANTS)
            wreckage.debris(self.material_at((x, y)), variant, patch.scale).draw(patch.surface, patch.pixel(x, y))

    def material_at(self, cell: Point) -> Material:
        """What the door or furniture in this cell is drawn as being made of."""
        kind, piece = self.plan.kind_at(cell), pygame.Rect(cell, (1, 1)).collideobjects(self._obstacles)
        return "stone" if piece and props.is_well(*piece.size, kind) else material(kind)


def _pieces(group: tuple[Point, ...]) -> list[pygame.Rect]:
    """The furniture for a group of obstacle cells: one piece if they fill a rectangle, otherwise one a cell."""
    singles = [pygame.Rect(cell, (1, 1)) for cell in group]
    block = singles[0].unionall(singles)
    return [block] if block.width * block.height == len(group) <= 200 else singles


def _variant(x: int, y: int) -> int:
    return (x * 73_856_093 ^ y * 19_349_663) % props.VARIANTS
