"""A man at a drop: the stones that crumble as he teeters, his plunge, and the splash or dust below."""

import math
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from random import Random

import pygame

from tactics.engine.state import events as ev
from tactics.grid import cells
from tactics.grid.geometry import Point, body_cells
from tactics.grid.lines import Spot
from tactics.grid.terrain import Terrain
from tactics.ui.art.bodies.figures import figure_sprite
from tactics.ui.art.materials import is_water
from tactics.ui.art.places.drops import FOAM
from tactics.ui.board.fighters import tokens
from tactics.ui.board.fighters.poses import LEAN_FT
from tactics.ui.board.impacts.particles import puff, slowing
from tactics.ui.board.stage import Stage
from tactics.ui.kit import theme
from tactics.ui.kit.sketch import Shape, bearing, between, oval, step
from tactics.ui.playback.schedule import PLUNGE_S, Cue

_CRUMBLE_S, _SPRAY_S, _RIPPLES_S, _DUST_S = 0.7, 0.8, 2.2, 1.0
_RIPPLE_ARCS = 40


def draw_crumbling(stage: Stage) -> None:
    for cue in stage.cues:
        if isinstance(event := cue.event, ev.Fall):
            edge, body_ft = _edge(stage, cue, event), stage.view.fighters[event.fighter].body.body_ft
            angle = bearing(edge, landing_place(stage.view.terrain, edge, body_ft, event.toward))
            _crumble(stage, cue, step(edge, angle, body_ft / 2), angle)


def draw_falling(stage: Stage) -> None:
    for event, edge, bottom, age in _going_over(stage):
        if age < PLUNGE_S:
            _plunge(stage, event, edge, bottom, age / PLUNGE_S)
        elif is_water(event.name):
            _splash(stage, bottom, stage.view.fighters[event.fighter].body.body_ft / 2, age - PLUNGE_S)
        else:
            _dust(stage, event, bottom, (age - PLUNGE_S) / _DUST_S)


def keep_clear(stage: Stage) -> None:
    """Keep labels off a falling man and his splash."""
    for event, edge, bottom, age in _going_over(stage):
        if age < PLUNGE_S + _SPRAY_S:
            square = pygame.Rect((0, 0), [2 * stage.view.fighters[event.fighter].body.body_ft * stage.camera.scale] * 2)
            first, last = (square.move_to(center=pixel) for pixel in stage.camera.all_to_pixels((edge, bottom)))
            stage.labels.keep_clear(last.union(first.scale_by(0.6)))


def place_for_words(stage: Stage, name: str) -> tuple[Spot, bool] | None:
    """For a man who has just gone over: a pixel beside him and away from the edge, and whether words go above it."""
    fighter = stage.view.fighters[name]
    for event, edge, bottom, _ in _going_over(stage) if fighter.gone_over else ():
        if event.fighter == name:
            above = bottom[1] <= edge[1] + 1
            return stage.over(bottom, (fighter.body.body_ft + 0.3) * (1 if above else -1)), above
    return None


def _going_over(stage: Stage) -> Iterator[tuple[ev.Fall, Point, Point, float]]:
    """Each fall that is under way, with the point that he left, the point below, and the seconds since he left."""
    for cue in stage.cues:
        if isinstance(event := cue.event, ev.Fall) and not event.caught and stage.time >= cue.lands:
            edge, body_ft = _edge(stage, cue, event), stage.view.fighters[event.fighter].body.body_ft
            yield event, edge, landing_place(stage.view.terrain, edge, body_ft, event.toward), stage.time - cue.lands


def _edge(stage: Stage, cue: Cue, event: ev.Fall) -> Point:
    """Where he teetered, though he may have moved since."""
    later = (each.event for each in stage.cues if each.starts >= cue.lands)
    moves = (each for each in later if isinstance(each, ev.Moved | ev.Knockback) and each.fighter == event.fighter)
    return next((move.path[0] for move in moves), stage.view.fighters[event.fighter].at)


@lru_cache(maxsize=32)
def landing_place(terrain: Terrain, edge: Point, body_ft: int, toward: Point) -> Point:
    """The point in the drop at which he comes down: clear of its sides, and as nearly straight on as may be."""
    straight_on, span = step(edge, bearing((0, 0), toward), body_ft + 1.6), range(-body_ft - 2, body_ft + 3)

    def cost(at: Point) -> float:
        under, around = (sum(not _is_drop(terrain, c) for c in body_cells(at, ft)) for ft in (body_ft, body_ft + 2))
        return 10 * under + 0.3 * around + math.dist(at, straight_on)

    return min(((edge[0] + dx, edge[1] + dy) for dx in span for dy in span), key=cost)


def _is_drop(terrain: Terrain, at: Spot) -> bool:
    return terrain.cell(math.floor(at[0]), math.floor(at[1])) == cells.DROP


def _crumble(stage: Stage, cue: Cue, lip: Spot, angle: float) -> None:
    dice = Random(cue.event.second)
    stones: list[Shape] = []
    for _ in range(9):
        share = (stage.time - cue.starts - dice.uniform(0, cue.lands - cue.starts)) / _CRUMBLE_S
        start, far_ft = step(lip, angle + math.pi / 2, dice.uniform(-1.5, 1.5)), dice.uniform(0.9, 1.9)
        if 0 <= share < 1:
            stone = oval(step(start, angle, far_ft * share), 0.17 * (1 - 0.7 * share), corners=5)
            stones.append((theme.shade(theme.STONE, round(0.3 - share, 1)), stone))
    stage.paint(stones)


def _plunge(stage: Stage, event: ev.Fall, edge: Point, bottom: Point, share: float) -> None:
    """Draw a man going over backward with his limbs flailing, shrinking and darkening as he falls away."""
    fighter, wet, way = stage.view.fighters[event.fighter], is_water(event.name), bearing((0, 0), event.toward)
    depth = share**1.7
    smallest = 0.55 if wet else max(0.15, 0.5 - event.drop_ft / 150)
    look = tokens.look_of(stage, fighter, "falling")
    angle = way + math.pi + 1.3 * depth * (-1) ** event.second
    sprite = figure_sprite(look, 0, stage.camera.scale).turned(angle, 1.05 - (1.05 - smallest) * depth)
    light = round(255 * (1 - (0.4 if wet else 0.85) * depth))
    sprite.surface.fill((light, light, light, 255), special_flags=pygame.BLEND_RGBA_MULT)
    at = between(step(edge, way, LEAN_FT), bottom, 1 - (1 - share) ** 2.4)
    sprite.draw(stage.surface, stage.camera.to_pixels(at), 1 if wet else min(1, 5 * (1 - share)))


def _splash(stage: Stage, at: Point, size: float, age: float) -> None:
    ripples: list[Shape] = []
    for ring in range(3):
        share = (age - 0.28 * ring) / (_RIPPLES_S - 0.56)
        if 0 <= share < 1:
            radius, paint = size * (0.7 + 2.7 * share**0.6), (*FOAM, round(20 * (1 - share)) * 10)
            outer, inner = (oval(at, each, corners=_RIPPLE_ARCS) for each in (radius, radius - 0.16 + 0.1 * share))
            for a, b in pairwise([*range(_RIPPLE_ARCS), 0]):
                if all(_is_drop(stage.view.terrain, spot) for spot in oval(outer[a], 0.7, corners=4)):
                    ripples.append((paint, [outer[a], outer[b], inner[b], inner[a]]))
    stage.paint(ripples)
    puff(stage, at, 1.7 * size, FOAM, 0.7 * (1 - age / _RIPPLES_S) ** 2 if age < _RIPPLES_S else 0)
    if (share := age / _SPRAY_S) < 1:
        dice, spread = Random(0), slowing(share)
        spray: list[Shape] = []
        for number in range(34):
            way, far = number * 2.4, size * dice.uniform(0.9, 2.5)
            head, tail = (step(at, way, far * part) for part in (0.25 + 0.75 * spread, 0.9 * spread**3))
            width = size * dice.uniform(0.08, 0.2) * (1 - 0.6 * share)
            color = theme.WHITE if number % 3 else FOAM
            spray += [(color, [tail, step(head, way + 1.6, width), step(head, way - 1.6, width)])]
            spray += [(color, oval(head, width, corners=8))]
        stage.paint(spray, min(1, 1.8 * (1 - share)))
        puff(stage, at, size * (0.9 + 0.6 * spread), theme.WHITE, 1 - share)


def _dust(stage: Stage, event: ev.Fall, at: Point, share: float) -> None:
    """The deeper the drop, the smaller and fainter the dust at its bottom."""
    near = min(1, 14 / max(1, event.drop_ft)) ** 0.5
    for number in range(7 if share < 1 else 0):
        spot = step(at, number * 2.4, near * slowing(share) * (0.2 + 0.2 * number))
        puff(stage, spot, near * (0.5 + 0.5 * share), theme.STONE, 0.5 * near * (1 - share))
