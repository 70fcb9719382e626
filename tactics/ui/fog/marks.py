"""Marks for those who are not plainly there: the lost, the hidden, those still to arrive, and newcomers."""

import math
from functools import lru_cache
from itertools import groupby

from tactics.engine.display.sides.news import named_briefly
from tactics.engine.display.sides.sightings import Spotted
from tactics.engine.display.view import FighterView
from tactics.engine.state.events import Awaited, Joined
from tactics.engine.state.sight import Hidden
from tactics.ui.board import edges
from tactics.ui.board.stage import Stage
from tactics.ui.kit import sketch, theme
from tactics.ui.kit.sketch import Shape, Sprite
from tactics.ui.kit.theme import Color

_RIPPLE_S = 1.3
_DASHES = 10
_MOST_LOST_NAMED = 4


def draw(stage: Stage) -> None:
    camera, brush = stage.camera, stage.labels.brush
    for fighter in _lost(stage):
        color, at = stage.livery(fighter).color, stage.pixel_of(fighter)
        _dashed_ring(fighter.body.body_ft * 0.6, color, camera.scale).draw(stage.surface, at, 0.8)
        size = min(26, max(9, round(fighter.body.body_ft * 0.7 * camera.scale / brush.scale)))
        stage.labels.keep_clear(brush.text("?", brush.type(size, "bold"), color, center=at))
    for each in _awaited(stage):
        ring = _dashed_ring(1.2, stage.liveries[each.side].color, camera.scale)
        ring.draw(stage.surface, camera.to_pixels(each.at), 0.8)
    for fighter in stage.on_board:
        if Hidden.name in fighter.states and not fighter.out:
            _dashed_ring(fighter.body.body_ft * 0.9, theme.WHITE, camera.scale).draw(
                stage.surface, stage.pixel_of(fighter)
            )
    for cue in stage.cues:
        event, share = cue.event, (stage.time - cue.lands) / _RIPPLE_S
        if (isinstance(event, Joined) or (isinstance(event, Spotted) and event.is_new)) and 0 <= share < 1:
            _ripple(stage, stage.view.fighters[event.fighter], share)


def label(stage: Stage) -> None:
    camera, lost = stage.camera, _lost(stage)
    for fighter in lost if len(lost) <= _MOST_LOST_NAMED else ():
        words, color = f"{fighter.name}, last seen", theme.mix(stage.livery(fighter).color, theme.DIM, 0.4)
        stage.labels.pill(words, color, stage.pixel_of(fighter), above=False, radius=stage.radius(fighter), size=11)
    for (second, side), group in groupby(_awaited(stage), key=lambda each: (each.second, each.side)):
        coming = list(group)
        words = f"{named_briefly([each.name for each in coming])} at second {second}"
        at, radius = camera.to_pixels(coming[0].at), 1.2 * camera.scale
        if not camera.rect.collidepoint(at):
            at, radius = edges.point_at(stage, at, stage.liveries[side].color)
        stage.labels.pill(words, stage.liveries[side].color, at, above=True, radius=radius, size=11.5)


def _lost(stage: Stage) -> list[FighterView]:
    return [each for each in stage.view.fighters.values() if each.is_lost and not each.out]


def _awaited(stage: Stage) -> list[Awaited]:
    return [] if stage.view.end else [each for each in stage.view.awaited if each.side in stage.liveries]


def _ripple(stage: Stage, fighter: FighterView, share: float) -> None:
    """Two rings that close in on a newcomer."""
    for part in (share * 1.4, share * 1.4 - 0.4):
        if 0 <= part < 1 and fighter.is_on_the_map:
            ring = sketch.oval(
                stage.poses[fighter.name].at, fighter.body.body_ft * (0.7 + 2 * (1 - part) ** 2), corners=40
            )
            sketch.stroke(stage.surface, theme.GOLD, stage.camera.all_to_pixels([*ring, ring[0]]), 2)


@lru_cache(maxsize=32)
def _dashed_ring(radius_ft: float, color: Color, scale: float) -> Sprite:
    shapes: list[Shape] = [((*theme.BACKGROUND, 110), sketch.oval((0, 0), radius_ft))]
    for dash in range(_DASHES):
        start, end = (sketch.step((0, 0), math.tau * (dash + part) / _DASHES, radius_ft) for part in (0, 0.5))
        shapes.append((color, sketch.bar(start, end, 2 / scale)))
    return Sprite.of(shapes, scale)
