"""Arrowheads at the board's edge, which point at what is out of sight."""

from functools import lru_cache

import pygame

from tactics.grid.lines import Spot
from tactics.ui.board.stage import Stage
from tactics.ui.kit import sketch, theme
from tactics.ui.kit.sketch import Shape, Sprite
from tactics.ui.kit.theme import Color


def point_at(stage: Stage, pixel: Spot, color: Color) -> tuple[Spot, float]:
    """Draw an arrowhead that points at a pixel beyond the board. Returns its middle and its radius, for a label."""
    brush = stage.labels.brush
    square = pygame.Rect(0, 0, brush.px(26), brush.px(26)).move_to(center=pixel).clamp(stage.camera.rect)
    _arrowhead(color, round(sketch.bearing(square.center, pixel), 1), brush.scale).draw(stage.surface, square.center)
    stage.labels.keep_clear(square.scale_by(0.6))
    return square.center, brush.px(8)


@lru_cache(maxsize=128)
def _arrowhead(color: Color, angle: float, scale: float) -> Sprite:
    head = [(9, 0), (-5, -7), (-2, 0), (-5, 7)]
    shapes: list[Shape] = [(theme.BACKGROUND, [(x * 1.35, y * 1.35) for x, y in head]), (color, head)]
    return Sprite.of(sketch.placed(shapes, angle=angle), scale)
