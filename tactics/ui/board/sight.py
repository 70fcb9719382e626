"""The outline of what can be seen from a place: a circle with the shadows that walls cast."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from tactics.grid import cells
from tactics.grid.lines import Spot
from tactics.grid.terrain import Terrain

Floats = NDArray[np.float64]
Surroundings = tuple[bytes, Spot] | None
"""Which cells round a place are solid, and where it is among them. Places that are alike share their drawings."""


@lru_cache(maxsize=8)
def directions(rays: int) -> Floats:
    """Unit vectors round the circle, none of them along an axis or a diagonal."""
    angles = (np.arange(rays) + 0.5) * 2 * np.pi / rays
    return np.stack([np.cos(angles), np.sin(angles)], axis=1)


@lru_cache(maxsize=1024)
def surroundings(terrain: Terrain, stops: str, origin: Spot, radius_ft: float) -> Surroundings:
    span, solid = int(radius_ft) + 1, _solid(stops)
    left, top, side = int(origin[0]) - span, int(origin[1]) - span, 2 * span + 1
    rows = (terrain.rows[y] if 0 <= y < terrain.plan.height else "" for y in range(top, top + side))
    cut = ((cells.WALL * -left + row[max(left, 0) : left + side]).ljust(side, cells.WALL) for row in rows)
    near = "".join(cut).encode("ascii").translate(solid)
    return (near, (origin[0] - left, origin[1] - top)) if 1 in near else None


@lru_cache(maxsize=4)
def _solid(stops: str) -> bytes:
    return bytes(chr(code) in stops for code in range(256))


@lru_cache(maxsize=512)
def free_lengths(walls: Surroundings, radius_ft: float, rays: int) -> Floats:
    """How far each ray goes, up to the radius, before it enters a cell that stops it."""
    lengths, span = np.full(rays, float(radius_ft)), int(radius_ft) + 1
    if walls is None:
        return lengths
    solid = np.frombuffer(walls[0], np.bool_).reshape(2 * span + 1, -1)
    start, heading = np.array(walls[1]), directions(rays)
    for axis in (0, 1):
        to_lines = np.where(heading[:, axis] > 0, -start[axis] % 1, start[axis] % 1)[:, None] + np.arange(span)
        crossings = np.minimum(to_lines / np.abs(heading[:, axis, None]), radius_ft)
        entered = np.floor(start + heading[:, None, :] * (crossings[:, :, None] + 1e-6)).astype(int)
        hit = solid[entered[:, :, 1], entered[:, :, 0]]
        lengths = np.minimum(lengths, np.where(hit, crossings, radius_ft).min(axis=1))
    return lengths


def outline(lengths: Floats) -> Floats:
    """The end of each ray, counted from where they start."""
    return directions(len(lengths)) * lengths[:, None]
