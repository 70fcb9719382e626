"""A fighter's token: cut where a wall comes into it, and flattened toward his foe as he is pressed.

In a crowd each man has a base too, as a miniature has, since bodies never overlap and tokens do.
"""

from functools import lru_cache

import numpy as np

from tactics.engine.state.components import FULL_SPACE_FT
from tactics.engine.state.fighter import Body
from tactics.grid import cells
from tactics.ui.board import sight
from tactics.ui.board.stage import Stage
from tactics.ui.kit import sketch, theme
from tactics.ui.kit.sketch import Paint, Shape, Sprite
from tactics.ui.kit.theme import Color, Livery

_RAYS = 72
_FAINT, _MOST_FAINT_RINGS = 62, 16


def draw_rings(stage: Stage) -> None:
    standing = [each for each in stage.on_board if not each.out]
    for fighter in standing:
        pose, livery = stage.poses[fighter.name], stage.livery(fighter)
        squeeze = round(pose.space_ft / FULL_SPACE_FT, 2)
        is_faint = fighter.name not in stage.in_focus and squeeze == 1
        if is_faint and (pose.moving or len(standing) > _MOST_FAINT_RINGS):
            continue
        walls = sight.surroundings(stage.view.terrain, cells.STOPS_BODIES, pose.near, fighter.body.token_ft / 2)
        room, angle = _room(walls, fighter.body.token_ft / 2), round(pose.angle, 1) if squeeze < 1 else 0
        ink = (*livery.color, _FAINT) if is_faint else theme.WHITE if fighter.name == stage.chosen else livery.color
        ring = _ring(fighter.body, livery, ink, room, squeeze, angle, stage.camera.scale)
        ring.draw(stage.surface, stage.pixel_of(fighter))
    for fighter in standing if stage.is_crowded else ():
        if "horse" not in fighter.features:
            rim = theme.WHITE if fighter.name == stage.chosen else stage.livery(fighter).color
            _base(fighter.body.body_ft, rim, stage.camera.scale).draw(stage.surface, stage.pixel_of(fighter))


@lru_cache(maxsize=64)
def _base(body_ft: int, rim: Color, scale: float) -> Sprite:
    radius, line = body_ft * 0.55, 1.4 / scale
    discs = ((theme.BACKGROUND, radius + line), (rim, radius), (theme.shade(rim, -0.82), radius - line))
    return Sprite.of([(color, sketch.oval((0, 0), size, corners=32)) for color, size in discs], scale)


@lru_cache(maxsize=1024)
def _room(walls: sight.Surroundings, radius_ft: float) -> bytes:
    """The free length of each ray. Walls that are near but cut nothing then make no new drawing."""
    return sight.free_lengths(walls, radius_ft, _RAYS).round(2).tobytes()


@lru_cache(maxsize=400)
def _ring(body: Body, livery: Livery, ink: Paint, room: bytes, squeeze: float, angle: float, scale: float) -> Sprite:
    radius = body.token_ft / 2
    toward_foe = sight.directions(_RAYS) @ (np.cos(angle), np.sin(angle))
    deep, wide = max(radius * squeeze, body.body_ft * 0.42), radius * (0.55 + 0.45 * squeeze)
    full = 1 / np.sqrt((toward_foe / deep) ** 2 + (1 - toward_foe**2) / wide**2)
    edge = sight.outline(np.minimum(full, np.frombuffer(room)))
    along = np.roll(edge, -1, axis=0) - np.roll(edge, 1, axis=0)
    across = along[:, ::-1] * (1, -1) / (np.hypot(*along.T)[:, None] + 1e-9) * (0.8 if scale > 12 else 0.45) / scale
    outer, inner = ((edge + side * across).tolist() for side in (1, -1))
    # Dark enough to set him off from the busiest of pictures.
    shapes: list[Shape] = [((*theme.shade(livery.color, -0.3 if squeeze < 1 else -0.68), 105), edge.tolist())]
    shapes = [] if ink[3:] else shapes  # a faint ring is only a line
    dash = _RAYS // (2 * livery.corners) if livery.corners else _RAYS // 2
    for first in range(0, _RAYS, dash):
        drawn = slice(first, first + dash + (-1 if livery.corners else 1))
        band = (outer + outer[:1])[drawn] + (inner + inner[:1])[drawn][::-1]
        shapes.append((ink, band))
    return Sprite.of(shapes, scale)
