"""The ground that spells lay: a wall, a hazard or rubble, in its spell's look. It rises, and fades when it goes."""

import math
from collections.abc import Iterator
from functools import lru_cache
from random import Random

import pygame

from tactics.engine.display.view import laid_by
from tactics.engine.state.spell_events import GroundChanged
from tactics.grid import cells
from tactics.grid.geometry import Point
from tactics.grid.lines import Spot
from tactics.grid.terrain import LaidGround
from tactics.ui.art.places import hazards, props
from tactics.ui.art.places.patch import scatter
from tactics.ui.board.fighters.poses import progress
from tactics.ui.board.impacts.particles import puff
from tactics.ui.board.spells.looks import look_named
from tactics.ui.board.stage import Stage
from tactics.ui.kit import sketch, theme
from tactics.ui.kit.sketch import Shape, Sprite, bar, box, step

_GOES_S = 0.7
_SPOKES, _TURN_FT = 11, 0.85
_MOST_PUFFS = 24
_PLAIN_BELOW_SCALE = 5


def draw(stage: Stage) -> None:
    for ground in stage.view.terrain.laid:
        _draw(stage, ground)
    for cue in stage.cues:
        if isinstance(event := cue.event, GroundChanged):
            share = progress(cue, stage.time) if event.on else (stage.time - cue.lands) / _GOES_S
            if share < 1:
                _draw(stage, laid_by(event), risen=share if event.on else 1, opacity=1 if event.on else 1 - share)
                _dust(stage, event, share)


def _draw(stage: Stage, ground: LaidGround, risen: float = 1, opacity: float = 1) -> None:
    """Draw the part in sight. While it rises, only a disc round its middle has `risen` so far."""
    whole, scale = _bounds(ground), stage.camera.scale
    if part := whole.inflate(2, 2).clip(stage.camera.in_sight(margin_ft=1)):
        sprite = _picture(ground, part.topleft, part.size, scale)
        if risen < 1:
            disc = pygame.Surface(sprite.surface.get_size(), pygame.SRCALPHA)
            middle = (pygame.Vector2(whole.center) - part.topleft) * scale
            pygame.draw.circle(disc, theme.WHITE, middle, risen * math.hypot(*whole.size) / 2 * scale)
            disc.blit(sprite.surface, special_flags=pygame.BLEND_RGBA_MULT)
            sprite = Sprite(disc, sprite.corner)
        sprite.draw(stage.surface, stage.camera.to_pixels(part.topleft), opacity)


def _dust(stage: Stage, event: GroundChanged, share: float) -> None:
    color = look_named(event.look).color
    for x, y in event.cells[:: math.ceil(len(event.cells) / _MOST_PUFFS)]:
        at = x + 2 * scatter(x, y) - 0.5, y + 2 * scatter(y, x) - 0.5 - share
        puff(stage, at, 0.8 + share, color, 0.55 * math.sin(math.pi * share))


@lru_cache(maxsize=32)
def _bounds(ground: LaidGround) -> pygame.Rect:
    return pygame.Rect(ground.cells[0], (1, 1)).unionall([(*cell, 1, 1) for cell in ground.cells])


@lru_cache(maxsize=16)
def _picture(ground: LaidGround, corner: Point, size: Point, scale: float) -> Sprite:
    """A picture of the ground that lies in one rectangle of cells."""
    surface = pygame.Surface([math.ceil(feet * scale) for feet in size], pygame.SRCALPHA)
    part, like, look = pygame.Rect(corner, size), ground.kind.like, look_named(ground.look)
    pixels = {
        (x, y): (round((x - corner[0]) * scale), round((y - corner[1]) * scale))
        for x, y in ground.cells
        if part.collidepoint(x, y)
    }
    if scale < _PLAIN_BELOW_SCALE:
        bed = pygame.Color(*look.color, 255 if like == cells.WALL else 150)
    else:
        bed = pygame.Color(*look.dark, {cells.WALL: 255, cells.HAZARD: 215}.get(like, 70))
    side = math.ceil(scale)
    for x, y in pixels.values() if like == cells.WALL else ():
        surface.fill(sketch.SHADOW, (x + 0.25 * scale, y + 0.45 * scale, side, side))
    for pixel in pixels.values():
        surface.fill(bed.premul_alpha(), (pixel, (side, side)))
    if scale >= _PLAIN_BELOW_SCALE and (like, ground.look) == (cells.RUBBLE, "web"):
        for strand in _web(ground):
            start, end = [((x - corner[0]) * scale, (y - corner[1]) * scale) for x, y in strand]
            pygame.draw.line(surface, (200, 205, 203, 225), start, end, max(1, round(scale / 16)))
    elif scale >= _PLAIN_BELOW_SCALE:
        for (x, y), pixel in pixels.items():
            _cell(like, ground.look, int(scatter(x, y) * props.VARIANTS), scale).draw(surface, pixel)
    return Sprite(surface, (0, 0))


def _web(ground: LaidGround) -> Iterator[tuple[Spot, Spot]]:
    """The strands of a web that lie over its cells: spokes, and the threads that join them."""
    whole, covered = _bounds(ground), set(ground.cells)
    middle = whole.x + whole.width / 2, whole.y + whole.height / 2
    for turn in range(math.ceil(math.hypot(*whole.size) / 2 / _TURN_FT)):
        inner, outer, spokes = turn * _TURN_FT, (turn + 1) * _TURN_FT, _SPOKES * 2 ** (turn // 8)
        for spoke in range(spokes):
            angle, gap = math.tau * spoke / spokes, math.tau / spokes
            knot, sag = step(middle, angle, outer), step(middle, angle + gap / 2, outer - 0.12 * min(outer, 3))
            strands = (step(middle, angle, inner), knot), (knot, sag), (sag, step(middle, angle + gap, outer))
            for start, end in strands:
                x, y = sketch.between(start, end, 0.5)
                if (math.floor(x), math.floor(y)) in covered:
                    yield start, end


@lru_cache(maxsize=128)
def _cell(like: str, look_name: str, variant: int, scale: float) -> Sprite:
    """One cell: the map's own stones, rubble or coals where they suit the look, or else shapes in its colors."""
    if look_name == "stone" and like != cells.HAZARD:
        return props.stone(1, 1, variant, scale) if like == cells.WALL else props.rubble(variant, scale)
    if like == cells.HAZARD and look_name in ("fire", "stone"):
        return hazards.cell_sprite("coals" if look_name == "fire" else "spikes", variant, 0.5 + variant % 2 / 2, scale)
    look, dice = look_named(look_name), Random(variant)
    shapes: list[Shape] = []
    if like == cells.WALL:
        shapes += [(theme.shade(look.color, dice.uniform(-0.25, 0)), box(0.04, 0.04, 0.92, 0.92, 0.12))]
        shapes += [(look.bright, bar((0.2, 0.55), (0.55, 0.2), 0.07))]
    for _ in range(1 if like == cells.WALL else 3):
        at, color = (dice.uniform(0.2, 0.8), dice.uniform(0.2, 0.8)), dice.choice((look.color, look.bright))
        shapes += sketch.placed([(color, look.mote)], at, dice.uniform(0, math.tau), dice.uniform(0.1, 0.2))
    return Sprite.of(shapes, scale)
