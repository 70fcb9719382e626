"""Chips from a struck door or table, the burst as it breaks, and the impact of one body on another."""

import math
from random import Random

from tactics.engine.state import events as ev
from tactics.grid.cells import WALL
from tactics.grid.lines import Spot
from tactics.ui.art.materials import Material
from tactics.ui.art.places.scenery import Scenery
from tactics.ui.art.places.wreckage import flying_fragment
from tactics.ui.board.impacts.particles import fading, puff, slowing
from tactics.ui.board.stage import Stage
from tactics.ui.kit import sketch, theme
from tactics.ui.kit.sketch import bearing, step
from tactics.ui.playback.schedule import Cue

_CHIPS_S, _BURST_S, _FLASH_S, _COLLISION_S = 0.6, 1.3, 0.16, 0.55
_DUST = (206, 184, 150)
_TURNS = 16
"""How many angles a spinning fragment is drawn at."""


def draw_bursts(stage: Stage, scenery: Scenery) -> None:
    """Draw the fragments of what has just broken. They go under the figures, so that they hide nobody."""
    for cue in stage.cues:
        event, share = cue.event, (stage.time - cue.lands) / _BURST_S
        if isinstance(event, ev.ThingStruck) and event.broken and 0 <= share < 1:
            _burst(stage, event, scenery.material_at(event.at), _way_of(stage, cue, event), share)


def draw_impacts(stage: Stage, scenery: Scenery) -> None:
    for cue in stage.cues:
        event, age = cue.event, stage.time - cue.lands
        if isinstance(event, ev.ThingStruck) and 0 <= age < _CHIPS_S:
            if event.damage:
                _chips(stage, event, scenery.material_at(event.at), _way_of(stage, cue, event), age / _CHIPS_S)
            if age < _FLASH_S and (event.broken or event.cause == "blow"):
                _flash(stage, point_struck(event), 1.4 if event.broken else 0.7, age / _FLASH_S)
        elif isinstance(event, ev.Collision) and 0 <= age < _COLLISION_S:
            _collision(stage, cue, event, age / _COLLISION_S)


def point_struck(event: ev.ThingStruck) -> Spot:
    return event.at[0] + 0.5, event.at[1] + 0.5


def _way_of(stage: Stage, cue: Cue, event: ev.ThingStruck) -> float:
    """The bearing of the blow, or of the body that flew into the thing."""
    if event.cause == "body" and (throw := stage.throw_before(cue, event.fighter)):
        return bearing((0, 0), throw.toward)
    return bearing(stage.view.fighters[event.fighter].at, point_struck(event))


def _fragment(stage: Stage, stuff: Material, variant: int, at: Spot, angle: float, opacity: float) -> None:
    turn = round(angle / math.tau * _TURNS) % _TURNS * math.tau / _TURNS
    flying_fragment(stuff, variant, turn, stage.camera.scale).draw(stage.surface, stage.camera.to_pixels(at), opacity)


def _chips(stage: Stage, event: ev.ThingStruck, stuff: Material, angle: float, share: float) -> None:
    dice, start = Random(event.second + event.hp), step(point_struck(event), angle, -0.4)
    puff(stage, start, 0.6 + share, _DUST, 0.5 * (1 - share))
    for number in range(min(10, 3 + event.damage)):
        way = angle + math.pi + dice.uniform(0.4, 1.4) * (-1) ** number
        at = step(start, way, slowing(share) * dice.uniform(0.8, 2.6))
        _fragment(stage, stuff, number % 2, at, way + 6 * slowing(share), fading(share))


def _burst(stage: Stage, event: ev.ThingStruck, stuff: Material, angle: float, share: float) -> None:
    """The thing's fragments start where it stood. Those nearest the impact fly farthest, on with the man or blow."""
    dice, struck, spread = Random(event.second), point_struck(event), slowing(slowing(share) / 2 + share / 2)
    cells = sorted(stage.view.terrain.plan.thing_at[event.at].cells, key=lambda cell: math.dist(cell, event.at))[:16]
    behind, farthest_ft = step(struck, angle, -2.6), 10 if event.cause == "body" else 5

    def flung(least: float) -> Spot:
        x, y = dice.choice(cells)
        start = x + dice.random(), y + dice.random()
        way = angle + 0.6 * math.remainder(bearing(behind, start) - angle, math.tau) + dice.uniform(-0.5, 0.5)
        far_ft = farthest_ft * dice.uniform(least, 1) / (1 + 0.15 * math.dist(start, struck))
        return _short_of_walls(stage, start, way, far_ft * spread)

    for _ in range(9):
        puff(stage, sketch.between(struck, flung(-0.3), 0.6), 0.9 + 1.1 * spread, _DUST, 0.45 * (1 - share) ** 2)
    for number in range(40):
        spin = dice.uniform(0, math.tau) + dice.uniform(-9, 9) * spread
        _fragment(stage, stuff, number % 7, flung(0.15), spin, min(1, 3 * (1 - share)))


def _short_of_walls(stage: Stage, start: Spot, way: float, feet: float) -> Spot:
    for foot in range(1, math.ceil(feet) + 1):
        x, y = step(start, way, foot)
        if stage.view.terrain.cell(math.floor(x), math.floor(y)) == WALL:
            return step(start, way, min(feet, foot - 1))
    return step(start, way, feet)


def _flash(stage: Stage, at: Spot, size: float, share: float) -> None:
    size *= 1 + 0.4 * share
    core = theme.GOLD if stage.calm else theme.WHITE
    stars = [(theme.GOLD, sketch.star(at, size, size * 0.36, 7)), (core, sketch.star(at, size * 0.6, size * 0.22, 7))]
    stage.paint(stars, 1 - share**2)


def _collision(stage: Stage, cue: Cue, event: ev.Collision, share: float) -> None:
    if throw := stage.throw_before(cue, event.by):
        angle = bearing((0, 0), throw.toward)
        at = step(throw.to, angle, stage.view.fighters[event.by].body.body_ft / 2)
        for number in range(6):
            way = angle + (1.3 + 0.12 * number) * (-1) ** number
            puff(stage, step(at, way, 0.8 + slowing(share) * (0.6 + 0.3 * number)), 0.7, _DUST, 0.6 * (1 - share))
        _flash(stage, at, 1.1, share)
