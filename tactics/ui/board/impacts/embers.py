"""Hazards in motion: coals that flicker and throw sparks, and the flames or blood of a man who is on a hazard."""

import math
from random import Random

import pygame

from tactics.engine.display.view import FighterView
from tactics.engine.state.events import FighterEvent
from tactics.grid.cells import Kind
from tactics.grid.regions import Mask, places
from tactics.ui.art.materials import hazard_look
from tactics.ui.art.places.hazards import EMBER, FLAME, WHITE_HOT
from tactics.ui.art.places.patch import scatter
from tactics.ui.board.impacts.particles import fading, puff, slowing
from tactics.ui.board.stage import Stage
from tactics.ui.kit import sketch, theme
from tactics.ui.kit.sketch import Shape, oval, step
from tactics.ui.playback.schedule import is_hazard_wound

_MOST_GLOWS = 48
_LEAST_SCALE = 5
_SPARK_S, _HURT_S = 1.7, 0.6
_CLIP_STEP_S = 0.24
"""In a clip the fire moves only this often, so that most of a frame is the same as the last and the file is small."""


def draw_glow(stage: Stage, coals: Mask | None) -> None:
    """Draw the flicker and sparks of the coals in sight. `coals` covers the map and a border of one cell."""
    if coals is None or stage.calm or stage.camera.scale < _LEAST_SCALE:
        return
    seen = pygame.Rect(stage.camera.in_sight(margin_ft=2)).move(1, 1).clip((0, 0), coals.shape[::-1])
    count = int(coals[seen.top : seen.bottom, seen.left : seen.right].sum())
    every = max(1, math.ceil(math.sqrt(count / _MOST_GLOWS)))
    left, top, time = seen.left // every * every, seen.top // every * every, _fire_time(stage)
    for across, down in places(coals[top : seen.bottom : every, left : seen.right : every]):
        x, y = left + across * every - 1, top + down * every - 1
        luck = scatter(x, y, 1)
        heat = 0.6 * math.sin(time * (1.6 + 2 * luck) + 40 * luck) + 0.4 * math.sin(time * 7.3 + 90 * luck)
        puff(stage, (x + 0.5, y + 0.5), 0.95, (255, 96, 20), 0.5 * heat, shines=True)
        flight, share = divmod(time / _SPARK_S + luck, 1)
        if (drift := scatter(x, y, int(flight))) < 0.4:
            at = x + luck + (5 * drift - 0.6) * share + 0.15 * math.sin(9 * share), y + 0.5 - 2.8 * share
            puff(stage, at, 0.3, FLAME, 0.8 * (1 - share), shines=True)
            puff(stage, at, max(0.11, 1.5 / stage.camera.scale), WHITE_HOT, min(1, 2.5 * (1 - share)))


def draw_under_men(stage: Stage) -> None:
    """Draw flames round each man on coals, and a red glow under a man on any other hazard."""
    for fighter in stage.on_board if stage.view.terrain.plan.has_hazards else ():
        if not fighter.out and (hazard := hazard_under(stage, fighter)):
            at, size = stage.poses[fighter.name].at, fighter.body.body_ft / 2
            if hazard_look(hazard) == "coals":
                puff(stage, at, 2.3 * size, (24, 8, 4), 1)  # so that he stands out from the coals
                _flames(stage, fighter, range(9), 1.25)
            else:
                puff(stage, at, 2.2 * size, (190, 24, 20), 0.85)


def draw_over_men(stage: Stage) -> None:
    """Draw the flames that lick over a man on coals, and the sparks or blood as a hazard hurts him."""
    for fighter in stage.on_board if stage.view.terrain.plan.has_hazards else ():
        if not fighter.out and (hazard := hazard_under(stage, fighter)) and hazard_look(hazard) == "coals":
            _flames(stage, fighter, range(1, 4), 0.7)
    for cue in stage.cues:
        event, share = cue.event, (stage.time - cue.lands) / _HURT_S
        if 0 <= share < 1 and isinstance(event, FighterEvent) and is_hazard_wound(event):
            fighter, dice = stage.view.fighters[event.fighter], Random(event.second)
            hazard, at = hazard_under(stage, fighter), stage.poses[event.fighter].at
            color = WHITE_HOT if hazard and hazard_look(hazard) == "coals" else theme.BLOOD
            flung = [step(at, n * 2.4, 0.8 + slowing(share) * dice.uniform(0.4, 1.8)) for n in range(14)]
            stage.paint([(color, oval(spot, 0.13 - 0.07 * share, corners=8)) for spot in flung], fading(share))


def hazard_under(stage: Stage, fighter: FighterView) -> Kind | None:
    x, y = stage.poses[fighter.name].at
    return stage.view.terrain.hazard_under((round(x), round(y)), fighter.body.body_ft)


def _fire_time(stage: Stage) -> float:
    if stage.calm:
        return 0
    return stage.time if stage.labels.brush.is_live else stage.time // _CLIP_STEP_S * _CLIP_STEP_S


def _flames(stage: Stage, fighter: FighterView, which: range, tall_ft: float) -> None:
    """Draw some of the nine tongues of flame that stand round him. They are counted clockwise from the east."""
    time, size = _fire_time(stage), fighter.body.body_ft / 2
    shapes: list[Shape] = []
    for color, part in ((EMBER, 1.0), (FLAME, 0.76), (WHITE_HOT, 0.42)):
        for n in which:
            tall, sway = tall_ft * (1 + 0.3 * math.sin(time * 11 + n * 2.1)), 0.2 * math.sin(time * 8 + n * 1.3)
            side = [(0.2, 0.1), (0.3, -0.1), (0.26, -0.35 * tall), (0.1 - sway / 2, -0.65 * tall)]
            tongue = [(0, 0.18), *side, (sway, -tall), *((-x - sway / 2, y * 0.85) for x, y in reversed(side))]
            root = step(stage.poses[fighter.name].at, math.tau * n / 9, 1.05 * size)
            shapes += sketch.placed([(color, tongue)], root, size=part)
    stage.paint(shapes)
