"""Makes traced walls, doors and the map's grid stand out from a picture while the map is worked on."""

import numpy as np
import pygame

from tactics.files.maps.battle_map import BattleMap
from tactics.grid import cells
from tactics.ui.board.camera import Camera
from tactics.ui.kit import theme

TRACED_WALL = (40, 225, 255)
_TINTS = {cells.WALL: (*TRACED_WALL, 150), cells.CLOSED_DOOR + cells.OPEN_DOOR: (*theme.GOLD, 150)}
_GRID, _GRID_FT, _LEAST_GRID_PIXELS = (*TRACED_WALL, 110), 5, 8


class TracingMarks:
    def __init__(self) -> None:
        self._kept: tuple[object, pygame.Surface] | None = None

    def draw(self, surface: pygame.Surface, camera: Camera, battle_map: BattleMap, *, with_grid: bool) -> None:
        key = battle_map, camera.origin, camera.scale, tuple(camera.rect), with_grid
        if self._kept is None or self._kept[0] != key:
            self._kept = key, _layer(camera, battle_map, with_grid=with_grid)
        surface.blit(self._kept[1], camera.rect)


def _layer(camera: Camera, battle_map: BattleMap, *, with_grid: bool) -> pygame.Surface:
    """A see-through sheet as large as the board, which is clear beyond the picture."""
    plan, layer = battle_map.terrain.plan, pygame.Surface(camera.rect.size, pygame.SRCALPHA)
    seen = pygame.Rect(camera.in_sight(margin_ft=2)).clip(0, 0, plan.width, plan.height)
    seen = seen.clip(pygame.Rect([round(each) for each in battle_map.picture_area_ft]))
    left, top = camera.origin[0] - camera.rect.left, camera.origin[1] - camera.rect.top

    def fill(color: tuple[int, ...], x: int, y: int, width: int, height: int) -> None:
        x0, y0, x1, y1 = (round(each * camera.scale) for each in (x, y, x + width, y + height))
        layer.fill(color, pygame.Rect(left + x0, top + y0, max(1, x1 - x0), max(1, y1 - y0)).clip(layer.get_rect()))

    if with_grid and camera.scale * _GRID_FT >= _LEAST_GRID_PIXELS:
        for x in range(-(-seen.left // _GRID_FT) * _GRID_FT, seen.right + 1, _GRID_FT):
            fill(_GRID, x, seen.top, 0, seen.height)
        for y in range(-(-seen.top // _GRID_FT) * _GRID_FT, seen.bottom + 1, _GRID_FT):
            fill(_GRID, seen.left, y, seen.width, 0)
    for kinds, tint in _TINTS.items():
        mask = plan.mask(kinds)[seen.top : seen.bottom, seen.left : seen.right]
        ends = np.argwhere(np.diff(np.pad(mask, ((0, 0), (1, 1))), axis=1)).tolist()
        for (y, first), (_, past) in zip(ends[::2], ends[1::2], strict=True):
            fill(tint, seen.left + first, seen.top + y, past - first, 1)
    return layer
