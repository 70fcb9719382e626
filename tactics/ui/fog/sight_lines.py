"""The part of a map that can be seen from a point, as a mask with a few pixels to the foot."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import pygame
from numpy.typing import NDArray

from tactics.engine.display.sides.sightings import Eye
from tactics.grid import cells
from tactics.grid.geometry import Point
from tactics.grid.terrain import Terrain
from tactics.ui.board.sight import directions

Mask = NDArray[np.bool_]
BORDER_FT = 3
"""The masks reach this far beyond the map, so that they cover its frame."""
_RAYS = 900
_NEARBY_FT = 30
_STRETCH_FT = 32
_INTO_WALLS_FT = 2
"""How much of a wall's thickness is shown with its face."""
_MOST_PIXELS, _FINEST = 400_000, 4


class Patch(NamedTuple):
    """A part of the whole map's mask."""

    place: tuple[slice, slice]
    mask: Mask


def pixels_a_foot(terrain: Terrain) -> int:
    return max(1, min(_FINEST, int(math.sqrt(_MOST_PIXELS / (terrain.plan.width * terrain.plan.height)))))


def mask_shape(terrain: Terrain) -> tuple[int, int]:
    fine = pixels_a_foot(terrain)
    return (terrain.plan.height + 2 * BORDER_FT) * fine, (terrain.plan.width + 2 * BORDER_FT) * fine


@lru_cache(maxsize=48)
def seen_from(terrain: Terrain, eye: Eye) -> Patch:
    """The floor to which an eye has a clear line, and the walls and doors that bound it."""
    solid, fine = _solid(terrain), pixels_a_foot(terrain)
    origin = np.array(eye.at) + BORDER_FT
    ends = origin + directions(_RAYS) * (_free_lengths(solid, origin, eye.range_ft or math.inf) - 0.01)[:, None]
    left, top = np.maximum(np.floor(ends.min(axis=0)).astype(int) - _INTO_WALLS_FT, 0).tolist()
    right, bottom = np.minimum(np.ceil(ends.max(axis=0)).astype(int) + _INTO_WALLS_FT, solid.shape[::-1]).tolist()
    canvas = pygame.Surface(((right - left) * fine, (bottom - top) * fine), depth=8)
    pygame.draw.polygon(canvas, 1, np.floor((ends - (left, top)) * fine).tolist())
    walls = solid[top:bottom, left:right].repeat(fine, axis=0).repeat(fine, axis=1)
    mask = (pygame.surfarray.pixels2d(canvas).T > 0) & ~walls
    for _ in range(_INTO_WALLS_FT * fine):
        mask |= _grown(mask) & walls
    return Patch((slice(top * fine, bottom * fine), slice(left * fine, right * fine)), mask)


def wall_faces(terrain: Terrain, seen: Mask, part: tuple[slice, slice]) -> Mask:
    """The first foot of each wall and closed door beside the floor in `seen`, which is this part of a map's mask."""
    fine = pixels_a_foot(terrain)
    walls = _solid(terrain).repeat(fine, axis=0).repeat(fine, axis=1)[part]
    near = seen & ~walls
    for _ in range(fine):
        near = _grown(near)
    return near & walls


@lru_cache(maxsize=256)
def corners_seen(terrain: Terrain, eye: Eye) -> tuple[Point, Point]:
    """Two opposite corners of the box round what an eye sees nearby."""
    (rows, columns), fine, (x, y) = seen_from(terrain, eye).place, pixels_a_foot(terrain), eye.at
    left, top, right, bottom = (
        each // fine - BORDER_FT for each in (columns.start, rows.start, columns.stop, rows.stop)
    )
    return (max(left, x - _NEARBY_FT, 0), max(top, y - _NEARBY_FT, 0)), (
        min(right, x + _NEARBY_FT, terrain.plan.width),
        min(bottom, y + _NEARBY_FT, terrain.plan.height),
    )


@lru_cache(maxsize=4)
def _solid(terrain: Terrain) -> Mask:
    """The cells that stop sight, within a border of wall."""
    codes = np.frombuffer("".join(terrain.rows).encode("ascii"), np.uint8).reshape(terrain.plan.height, -1)
    return np.pad(np.isin(codes, list(cells.STOPS_SIGHT.encode("ascii"))), BORDER_FT, constant_values=True)


def _free_lengths(solid: Mask, origin: NDArray[np.int_], most_ft: float) -> NDArray[np.float64]:
    """How far each ray from a corner of cells goes before it enters a solid one. Rays that end early cost no more."""
    lengths, width = np.full(_RAYS, float(most_ft)), solid.shape[1]
    for axis in (0, 1):
        going, first, between_lines_ft = np.arange(_RAYS), 0, 1 / np.abs(directions(_RAYS)[:, axis])
        while len(going):
            # A ray that has left the map has met its border, so whatever is looked up beyond that does not count.
            is_hit = solid.take(_entered(width, axis, first)[going] + (origin[1] * width + origin[0]), mode="clip")
            feet = (first + is_hit.argmax(axis=1)) * between_lines_ft[going]
            lengths[going] = np.minimum(lengths[going], np.where(is_hit.any(axis=1), feet, np.inf))
            first += _STRETCH_FT
            going = going[lengths[going] > first * between_lines_ft[going]]
    return lengths


@lru_cache(maxsize=64)
def _entered(width: int, axis: int, first: int) -> NDArray[np.int32]:
    """For each ray, the cells that it enters at a stretch of the grid lines across one axis, counted from its start."""
    along, across = (directions(_RAYS)[:, each, None] for each in (axis, 1 - axis))
    lines = np.arange(first, first + _STRETCH_FT)
    ahead, aside = np.where(along > 0, lines, -1 - lines), np.floor(across * (lines / np.abs(along) + 1e-6))
    offsets: NDArray[np.int32] = (ahead + aside * width if axis == 0 else aside + ahead * width).astype(np.int32)
    return offsets


def _grown(mask: Mask) -> Mask:
    wide = mask.copy()
    wide[:, 1:] |= mask[:, :-1]
    wide[:, :-1] |= mask[:, 1:]
    grown = wide.copy()
    grown[1:] |= wide[:-1]
    grown[:-1] |= wide[1:]
    return grown
