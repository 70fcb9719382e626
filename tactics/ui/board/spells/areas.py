"""The outline of a spell's area, with the shadows that walls cast, and its mark on the floor."""

import math
from functools import lru_cache

import numpy as np
import pygame

from tactics.engine.state.spell_events import SpellCast
from tactics.grid import cells
from tactics.grid.areas import BAND_WIDTH_FT, LINE_WIDTH_FT, Zone
from tactics.grid.geometry import toward
from tactics.grid.terrain import Terrain
from tactics.ui.board import sight
from tactics.ui.board.sight import Floats
from tactics.ui.board.stage import Stage
from tactics.ui.kit import sketch, theme
from tactics.ui.kit.theme import Color

RAYS = 720
_ROUNDING_FT = 0.5
"""Distances are rounded, so an area holds a man up to half a foot beyond its whole number."""


def zone_of(stage: Stage, cast: SpellCast, *, follows: bool = False) -> Zone | None:
    """A casting's area. With `follows`, the caster and any target are taken where they are now."""
    if cast.shape is None:
        return None
    caster = stage.view.fighters[cast.fighter]
    origin, at = cast.origin, cast.at
    if follows:
        origin, at = caster.at, stage.view.fighters[cast.target].at if cast.target else at
    direction = toward(origin, at) if at != origin else caster.toward
    return Zone(cast.shape, cast.feet, origin if starts_at_caster(cast.shape) else at, direction)


def starts_at_caster(shape: str | None) -> bool:
    return shape in ("cone", "line")


@lru_cache(maxsize=64)
def ray_lengths(terrain: Terrain, zone: Zone) -> Floats:
    """How far the area goes from its center along each of `sight.directions(RAYS)`."""
    rays, heading = sight.directions(RAYS), np.array(zone.direction) / math.hypot(*zone.direction)
    along, across = rays @ heading, np.abs(rays @ (heading[1], -heading[0])) + 1e-9
    radius = zone.feet + _ROUNDING_FT
    shape = {
        "cone": np.where(along >= across, radius, 0),
        "line": np.where(along > 0, LINE_WIDTH_FT / 2 / across, 0),
        "across": np.minimum(zone.feet / 2 / across, BAND_WIDTH_FT / 2 / (np.abs(along) + 1e-9)),
    }.get(zone.shape, radius)
    walls = sight.surroundings(terrain, cells.STOPS_SIGHT, zone.center, radius)
    lengths: Floats = np.minimum(sight.free_lengths(walls, radius, RAYS), shape)
    return lengths


def pixels_of(stage: Stage, zone: Zone, share: float = 1) -> Floats:
    """The area's outline on the screen, cut off at this share of its size."""
    lengths = ray_lengths(stage.view.terrain, zone)
    outline = sight.outline(np.minimum(lengths, share * lengths.max()))
    return outline * stage.camera.scale + stage.camera.to_pixels(zone.center)


def mark(stage: Stage, zone: Zone, color: Color, alpha: int) -> None:
    """Tint the area, and draw a line round it."""
    pixels = pixels_of(stage, zone)
    sketch.wash(stage.surface, color, alpha, pixels)
    line = pixels[range(-1, RAYS)].tolist()
    pygame.draw.lines(stage.surface, theme.mix(color, theme.BACKGROUND, 0.6), False, line, 4)
    sketch.stroke(stage.surface, color, line, 2)
