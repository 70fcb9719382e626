"""A spell as it goes off: the bolt that flies to its mark, and the blast that fills its area up to the walls."""

import math
from functools import lru_cache
from random import Random
from typing import NamedTuple

import numpy as np
import pygame
from numpy.typing import NDArray
from PIL import Image

from tactics.engine.state.spell_events import SpellCast
from tactics.grid.areas import Zone
from tactics.grid.lines import Spot
from tactics.grid.terrain import Terrain
from tactics.ui.board import sight
from tactics.ui.board.impacts.particles import puff, slowing
from tactics.ui.board.spells import areas, casting
from tactics.ui.board.spells.looks import Look, look_named, mote
from tactics.ui.board.stage import Stage
from tactics.ui.kit import sketch
from tactics.ui.kit.sketch import bearing, step
from tactics.ui.kit.theme import Color

BLAST_S, STRIKE_S = 1.25, 0.55
_FILLS_BY = 0.36
"""The share of a blast's time in which it spreads to the edge of its area."""
_SAMPLES = 150
"""A blast is worked out at no more than this many places across, and then enlarged."""
_MOTES = 44
_GENTLE = 0.55
"""The opacity of a blast, for a user who wants no flashes."""
_NOISE_SIDE, _NOISE_SAMPLES_A_FOOT = 256, 7
Field = NDArray[np.float32]


class _Samples(NamedTuple):
    """For each place at which a blast is worked out, by row and column:"""

    outward: Field
    """How far it is from the center, where 1 is the area's size."""
    inside: Field
    """1 within the area, falling to 0 across its edge."""
    cloud: Field
    ray: Field
    """Two patterns from 0 to 1: one of blotches, and one that is the same all along a line from the center."""


def draw_bolt(stage: Stage, cast: SpellCast, share: float) -> None:
    """Draw the spell on its way from the caster's hands, with a tail of motes."""
    end = casting.aimed_at(stage, cast) if cast.shape is None else cast.at
    start = casting.hands_of(stage, stage.view.fighters[cast.fighter], end)
    if areas.starts_at_caster(cast.shape) or cast.target == cast.fighter:
        casting.orb(stage, cast.look, start, 1 + 0.5 * share)
        return
    at, angle, look = sketch.between(start, end, share**1.6), bearing(start, end), look_named(cast.look)
    tail_ft = min(7.0, math.dist(start, at))
    for number in range(12, 0, -1):
        behind, left = step(at, angle, -tail_ft * number / 12), 1 - number / 13
        puff(stage, behind, 0.4 + 0.6 * left, look.color, 0.8 * left)
        if number % 2:
            mote(stage, cast.look, step(behind, angle + math.pi / 2, math.sin(number * 2.4) * 0.6), 0.18, angle, left)
    casting.orb(stage, cast.look, at, 0.9 if cast.shape else 0.6)
    mote(stage, cast.look, at, 0.45, angle)


def draw_strike(stage: Stage, look_name: str, at: Spot, share: float) -> None:
    """Draw a spell striking one fighter."""
    puff(stage, at, 1.6 + 1.4 * slowing(share), look_named(look_name).color, (1 - share) * (0.5 if stage.calm else 1))
    for number in range(9):
        angle = number * 2.4
        flung = step(at, angle, 0.6 + slowing(share) * (1.2 + number % 3 * 0.6))
        mote(stage, look_name, flung, 0.24, angle, 1 - share**3)


def draw_blast(stage: Stage, terrain: Terrain, zone: Zone, look_name: str, share: float) -> None:
    """Fill the area. `terrain` is the map as the spell found it."""
    lengths, camera = areas.ray_lengths(terrain, zone), stage.camera
    ends = sight.outline(lengths) + zone.center
    (left, top), (right, bottom) = ends.min(axis=0), ends.max(axis=0)
    part = pygame.Rect(left, top, right - left, bottom - top).inflate(4, 4).clip(camera.in_sight(margin_ft=1))
    if not part or not lengths.any():
        return
    samples = _samples(terrain, zone, part.topleft, part.size)
    picture = _picture(samples, look_named(look_name), share, _GENTLE if stage.calm else 1)
    large = pygame.transform.smoothscale(picture, [max(1, round(feet * camera.scale)) for feet in part.size])
    stage.surface.blit(large, camera.to_pixels(part.topleft), special_flags=pygame.BLEND_PREMULTIPLIED)
    dice, size = Random(zone.feet), lengths.max()
    for ray in dice.choices(range(areas.RAYS), (lengths**2).tolist(), k=_MOTES):
        angle, flown = (ray + 0.5) * math.tau / areas.RAYS, size * dice.uniform(0.35, 1) * slowing(share * 1.5)
        radius, lasts = dice.uniform(0.16, 0.36), dice.uniform(0.6, 1)
        mote(
            stage,
            look_name,
            step(zone.center, angle, min(flown, lengths[ray])),
            radius,
            angle,
            1 - (share / lasts) ** 3,
        )


@lru_cache(maxsize=8)
def _samples(terrain: Terrain, zone: Zone, corner: tuple[int, int], size: tuple[int, int]) -> _Samples:
    lengths, a_foot = areas.ray_lengths(terrain, zone), min(8, _SAMPLES / max(size))
    counts = [max(2, round(feet * a_foot)) for feet in size]
    x, y = np.meshgrid(
        *((np.arange(counts[n]) + 0.5) * size[n] / counts[n] + corner[n] - zone.center[n] for n in (0, 1))
    )
    feet, ray = np.hypot(x, y), (np.arctan2(y, x) / math.tau * areas.RAYS).astype(int) % areas.RAYS
    noise = _noise()
    rows, columns = ((each * _NOISE_SAMPLES_A_FOOT).astype(int) % _NOISE_SIDE for each in (y + 500, x + 500))
    fields = (
        feet / lengths.max(),
        np.clip((lengths[ray] - feet) * 2.5 + 0.6, 0, 1) * (lengths[ray] > 0),
        noise[rows, columns],
        noise[7, ray * 2 % _NOISE_SIDE],
    )
    return _Samples(*(each.astype(np.float32) for each in fields))


@lru_cache(maxsize=1)
def _noise() -> Field:
    """A square of soft blotches, large and small, from 0 to 1."""
    dice, layers = np.random.default_rng(1), []
    for side, weight in ((14, 0.55), (32, 0.3), (70, 0.15)):
        coarse = Image.fromarray(dice.random((side, side), np.float32))
        layers.append(weight * np.asarray(coarse.resize((_NOISE_SIDE, _NOISE_SIDE), Image.Resampling.BICUBIC)))
    field: Field = np.clip((sum(layers) - 0.5) * 2 + 0.5, 0, 1)
    return field


def _picture(samples: _Samples, look: Look, share: float, opacity: float) -> pygame.Surface:
    """The blast at this share of its time, with premultiplied alpha."""
    outward, inside, cloud, ray = samples
    front, left = 1.15 * slowing(share / _FILLS_BY), 1 - share
    reached = np.clip((front - outward + 0.3 * (cloud - 0.5)) * 7, 0, 1)
    burnt_out = 1.5 * max(0, share - 0.2) * (1.25 - 0.45 * outward)
    heat = look.billows * reached * np.clip(0.62 + 0.55 * cloud - 0.4 * outward - burnt_out, 0, 1)
    heat += look.rays * reached * (0.3 + ray**2) * (1.15 - 0.55 * outward) * left**1.5
    for number in range(3) if look.rings else ():
        if (ring := 1.25 * slowing(max(0, share - 0.13 * number) / 0.62)) > 0:
            heat += look.rings * 0.7**number * left * np.exp(-(((outward - ring) / (0.09 - 0.02 * number)) ** 2))
    shades = (np.clip(heat, 0, 1) * 255).astype(np.uint8)
    pixels = _shades(look.dark, look.color, look.bright)[shades] * (inside * opacity)[:, :, None]
    return pygame.image.frombytes(pixels.astype(np.uint8).tobytes(), shades.shape[::-1], "BGRA")


@lru_cache(maxsize=16)
def _shades(dark: Color, color: Color, bright: Color) -> Field:
    """For each of 256 heats, a premultiplied pixel as blue, green, red and alpha."""
    heats, stops = np.linspace(0, 1, 256), (dark, dark, color, bright)
    alpha = np.interp(heats, (0, 0.3, 1), (0, 0.62, 0.94))
    channels = [np.interp(heats, (0, 0.12, 0.5, 0.95), [each[n] for each in stops]) * alpha for n in (2, 1, 0)]
    return np.stack([*channels, alpha * 255], axis=1).astype(np.float32)
