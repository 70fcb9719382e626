"""The body diagram on a card, which shows the armor and the injuries on each part."""

from functools import lru_cache

import pygame

from tactics.engine.display.reports import Figure, Mark
from tactics.grid.lines import Spot
from tactics.ui.kit import sketch, theme
from tactics.ui.kit.brush import Brush
from tactics.ui.kit.sketch import Shape, Sprite
from tactics.ui.kit.theme import Color
from tactics.ui.panels.anatomy import HORSE, Outlines, outlines
from tactics.ui.panels.glossary import explain

WIDTH, HEIGHT, MOUNT_HEIGHT = 88, 112, 58

_SKIN = (208, 166, 134)
_MATERIALS = {
    "hide": (150, 108, 72),
    "coat": (196, 188, 174),
    "cloth": (150, 142, 118),
    "quilt": (196, 178, 120),
    "leather": (128, 86, 50),
    "kurbul": (96, 62, 44),
    "ring": (116, 112, 110),
    "mail": (128, 144, 166),
    "scale": (112, 146, 140),
    "plate": theme.STEEL,
}


def draw_figure(brush: Brush, rect: pygame.Rect, figure: Figure, *, faded: bool) -> None:
    _draw(brush, rect, figure, faded=faded, sideways=False)


def draw_mount(brush: Brush, rect: pygame.Rect, figure: Figure, *, faded: bool) -> None:
    """Draw a rider's horse from the side, so that it fits under him."""
    _draw(brush, rect, figure, faded=faded, sideways=True)


def _draw(brush: Brush, rect: pygame.Rect, figure: Figure, *, faded: bool, sideways: bool) -> None:
    """Draw a body, and label the worst injury of each part. An injury that names no side goes on the right."""
    kind = figure.four_legged, figure.limbs, sideways
    places, worst = _places(*kind), {}
    for mark in sorted(figure.marks, key=lambda mark: mark.severity):
        worst[next(key for side in (mark.side, None, "right") if (key := (mark.place, side)) in places)] = mark
    hurt = tuple((place, _blood(mark)) for place, mark in worst.items())
    _body(kind, tuple(figure.armor.items()), hurt, faded, brush.scale).draw(brush.surface, rect.midtop)
    bold, taken = brush.type(9.5, "bold"), list[pygame.Rect]()
    for place, mark in sorted(worst.items(), key=lambda each: _middle(places[each[0]])[1]):
        x, y = _middle(places[place])
        tag = pygame.Rect(0, 0, brush.px(19), brush.px(12))
        beside = 0 if place[1] is None or sideways else 7 if x > 0 else -7
        tag.center = rect.centerx + brush.px(x + beside), rect.top + brush.px(y)
        while tag.collidelist(taken) >= 0:
            tag.y += 1
        taken.append(tag)
        brush.panel(tag.inflate(2, 2), theme.BACKGROUND, 5)
        brush.panel(tag, _blood(mark), 4)
        brush.text(mark.label, bold, theme.WHITE if mark.severity > 0.6 else theme.BACKGROUND, center=tag.center)
        explain(brush, mark.label, bold, tag)


def _places(four_legged: bool, limbs: tuple[str, ...], sideways: bool) -> Outlines:
    return HORSE if sideways else outlines(four_legged, limbs)


def _middle(points: list[Spot]) -> Spot:
    return sum(x for x, _ in points) / len(points), sum(y for _, y in points) / len(points)


def _blood(mark: Mark) -> Color:
    return theme.GOLD if not mark.severity else theme.BLOOD if mark.severity <= 0.6 else (204, 36, 44)


@lru_cache(maxsize=64)
def _body(
    kind: tuple[bool, tuple[str, ...], bool],
    armor: tuple[tuple[str, str], ...],
    wounds: tuple[tuple[tuple[str, str | None], Color], ...],
    faded: bool,
    scale: float,
) -> Sprite:
    materials, hurt = dict(armor), dict(wounds)
    shapes: list[Shape] = []
    for (place, side), points in sorted(_places(*kind).items(), key=lambda each: kind[2] and each[0] in hurt):
        color = _MATERIALS.get(materials[place], theme.IRON) if place in materials else _SKIN
        color = theme.mix(color, hurt[place, side], 0.7) if (place, side) in hurt else color
        color = theme.mix(color, theme.PANEL, 0.45 * faded)
        shapes += sketch.placed([(theme.shade(color, -0.55), points)], (0, 0.9))
        shapes.append((color, points))
    return Sprite.of(shapes, scale)
