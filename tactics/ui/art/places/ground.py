"""The map under the fighters. It is painted in tiles, a few each frame, so that panning and zooming never stall."""

import math
import time
from collections.abc import Mapping

import pygame

from tactics.files.maps.battle_map import BattleMap
from tactics.grid.geometry import Point, squared_distance
from tactics.grid.terrain import Terrain
from tactics.ui.art.places.scenery import Scenery
from tactics.ui.art.places.things import Things
from tactics.ui.board.camera import Camera
from tactics.ui.kit import theme

_TILE_PIXELS = 200
_A_FRAMES_SHARE_S = 0.002
_MOST_KEPT, _MOST_SCALES = 400, 3


class _Tiles:
    """Those of one scale."""

    def __init__(self, whole: pygame.Rect, scale: float) -> None:
        self.whole, self.scale, self.feet = whole, scale, math.ceil(_TILE_PIXELS / scale)
        self.painted: dict[Point, pygame.Surface] = {}
        self.stretched: dict[Point, pygame.Surface] = {}
        """While another scale is being painted, the tiles as they were last stretched to stand in for it."""

    def cells(self, tile: Point) -> pygame.Rect:
        return pygame.Rect(tile[0] * self.feet - 1, tile[1] * self.feet - 1, self.feet, self.feet).clip(self.whole)

    def under(self, cells: pygame.Rect) -> list[Point]:
        part, feet = cells.clip(self.whole), self.feet
        across, down = (
            range((part.left + 1) // feet, part.right // feet + 1),
            range((part.top + 1) // feet, part.bottom // feet + 1),
        )
        return [(x, y) for y in down for x in across] if part else []


class Ground:
    def __init__(self, battle_map: BattleMap) -> None:
        self.scenery = Scenery(battle_map)
        self._tiles: dict[float, _Tiles] = {}
        """The tiles of the last few scales, the latest last."""
        self._stand_in: _Tiles | None = None
        """The last tiles that filled the view. They are stretched over what is still to be painted."""
        self._things = Things(self.scenery)

    def draw(
        self,
        target: pygame.Surface,
        camera: Camera,
        terrain: Terrain,
        *,
        hurried: bool,
        is_busy: bool = False,
        damaged: Mapping[Point, int] | None = None,
    ) -> None:
        """`hurried` leaves slow painting for later frames. While `is_busy`, nothing out of sight is painted."""
        seen, scale = pygame.Rect(camera.in_sight(margin_ft=1.5)), camera.scale
        is_new = scale not in self._tiles
        tiles = self._tiles[scale] = _Tiles(self.scenery.whole, scale) if is_new else self._tiles.pop(scale)
        if len(self._tiles) > _MOST_SCALES:
            del self._tiles[next(iter(self._tiles))]
        wanted, can_wait = tiles.under(seen), hurried and self._stand_in is not None
        is_whole = all(tile in tiles.painted for tile in wanted)
        if not is_whole and self._stand_in is tiles and camera.framed:
            can_wait = False  # the view has jumped by itself, and no other scale can fill the holes
        if not (can_wait and (is_new or (is_whole and is_busy))):  # at a new scale, the figures take the frame's time
            self._paint(tiles, seen, _A_FRAMES_SHARE_S if can_wait else math.inf)
        if missing := [tiles.cells(tile) for tile in wanted if tile not in tiles.painted]:
            target.fill(theme.VOID, camera.rect)
            if (stand_in := self._stand_in) and stand_in is not tiles:
                needed = [tile for tile in stand_in.under(seen) if stand_in.cells(tile).collidelist(missing) >= 0]
                _lay(target, camera, stand_in, needed)
        else:
            if self._stand_in:
                self._stand_in.stretched.clear()
            self._stand_in = tiles
            _fill_round_the_map(target, camera)
        _lay(target, camera, tiles, wanted)
        self._things.draw(target, camera, terrain, damaged or {})

    def _paint(self, tiles: _Tiles, seen: pygame.Rect, budget_s: float) -> None:
        """From the middle outward. In a window it goes on round the view, ready for a pan."""
        margin = 0 if budget_s == math.inf else 2 * tiles.feet
        near = tiles.under(seen.inflate(margin, margin))
        if len(tiles.painted) > max(_MOST_KEPT, 2 * len(near)):
            tiles.painted = {tile: tiles.painted[tile] for tile in near if tile in tiles.painted}
        missing = {tile: tiles.cells(tile) for tile in near if tile not in tiles.painted}
        until = time.perf_counter() + budget_s
        for tile, cells in sorted(
            missing.items(),
            key=lambda each: (not seen.colliderect(each[1]), squared_distance(each[1].center, seen.center)),
        ):
            tiles.painted[tile] = self.scenery.painted(cells, tiles.scale)
            if time.perf_counter() > until or (margin and not seen.colliderect(cells)):
                return


def _fill_round_the_map(target: pygame.Surface, camera: Camera) -> None:
    board = camera.rect
    inner = pygame.Rect(camera.origin, (camera.map.width * camera.scale, camera.map.height * camera.scale)).clip(board)
    for strip in (
        (board.left, board.top, board.width, inner.top - board.top),
        (board.left, inner.bottom, board.width, board.bottom - inner.bottom),
        (board.left, inner.top, inner.left - board.left, inner.height),
        (inner.right, inner.top, board.right - inner.right, inner.height),
    ):
        target.fill(theme.VOID, strip if inner else board)


def _lay(target: pygame.Surface, camera: Camera, tiles: _Tiles, which: list[Point]) -> None:
    (x, y), scale = camera.origin, camera.scale
    for tile in which if scale < 4 * tiles.scale else ():
        if surface := tiles.painted.get(tile):
            cells = tiles.cells(tile)
            left, top, right, bottom = (round(feet * scale) for feet in (*cells.topleft, *cells.bottomright))
            if scale != tiles.scale:
                size, last = (right - left, bottom - top), tiles.stretched.get(tile)
                surface = last if last and last.get_size() == size else pygame.transform.scale(surface, size)
                tiles.stretched[tile] = surface
            target.blit(surface, (x + left, y + top))
