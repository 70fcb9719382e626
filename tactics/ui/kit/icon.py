"""The program's icon: a token slammed into a wall."""

import math

import pygame

from tactics.ui.kit import sketch, theme

_SIDE = 64
"""The width of the square in which the shapes are given."""
_TOKEN = (226, 84, 72)


def icon(pixels: int) -> pygame.Surface:
    stones = [(46, 7, 11, 11), (46, 20, 11, 11), (46, 33, 11, 11), (46, 46, 11, 11)]
    trails = [((9, 24), (15, 24)), ((6, 32), (13, 32)), ((9, 40), (15, 40))]
    shapes: list[sketch.Shape] = [
        (theme.RAISED, sketch.box(0, 0, _SIDE, _SIDE, 12)),
        *((theme.STONE, sketch.box(*stone, 2)) for stone in stones),
        (theme.GOLD, sketch.star((45, 32), 17, 7, 7, turn=math.pi)),
        *((theme.STEEL, sketch.bar(start, end, 3)) for start, end in trails),
        (theme.TEXT, sketch.oval((32, 32), 14, corners=64)),
        (_TOKEN, sketch.oval((32, 32), 11.5, corners=64)),
    ]
    picture = pygame.Surface((pixels, pixels), pygame.SRCALPHA)
    sketch.Sprite.of(shapes, pixels / _SIDE).draw(picture, (0, 0))
    return picture
