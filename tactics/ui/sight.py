"""The outline of what can be seen from a place: a circle with the shadows that walls cast."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from tactics.grid.lines import Spot
from tactics.grid.terrain import Terrain

Floats = NDArray[np.float64]


@lru_cache(maxsize=8)
def directions(rays: int) -> Floats:
    """Unit vectors round the circle, none of them along an axis or a diagonal."""
    angles = (np.arange(rays) + 0.5) * 2 * np.pi / rays
    return np.stack([np.cos(angles), np.sin(angles)], axis=1)


@lru_cache(maxsize=512)
def free_lengths(terrain: Terrain, stops: str, origin: Spot, radius_ft: float, rays: int) -> Floats:
    """How far each ray goes, up to the radius, before it enters a cell that stops it."""
    span = int(radius_ft) + 2
    left, top = int(origin[0]) - span, int(origin[1]) - span
    solid = np.array(
        [[terrain.cell(left + x, top + y) in stops for x in range(2 * span + 1)] for y in range(2 * span + 1)]
    )
    lengths = np.full(rays, float(radius_ft))
    if not solid.any():
        return lengths
    start, heading = np.array(origin) - (left, top), directions(rays)
    for axis in (0, 1):
        to_lines = np.where(heading[:, axis] > 0, -start[axis] % 1, start[axis] % 1)[:, None] + np.arange(span)
        crossings = np.minimum(to_lines / np.abs(heading[:, axis, None]), radius_ft)
        entered = np.floor(start + heading[:, None, :] * (crossings[:, :, None] + 1e-6)).astype(int)
        hit = solid[entered[:, :, 1], entered[:, :, 0]]
        lengths = np.minimum(lengths, np.where(hit, crossings, radius_ft).min(axis=1))
    return lengths


def outline(origin: Spot, lengths: Floats) -> list[Spot]:
    return [(x, y) for x, y in (np.array(origin) + directions(len(lengths)) * lengths[:, None]).tolist()]
