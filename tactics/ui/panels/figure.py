"""A body seen from the front, with the armor over each place and each injury where it is."""

from functools import lru_cache

import pygame

from tactics.engine.reports import Figure, Mark
from tactics.grid.lines import Spot
from tactics.ui import sketch, theme
from tactics.ui.brush import Brush
from tactics.ui.sketch import Shape, Sprite, bar, box, oval
from tactics.ui.theme import Color

WIDTH, HEIGHT = 88, 112

_SKIN = (208, 166, 134)
_MATERIALS = {
    "cloth": (150, 142, 118),
    "quilt": (196, 178, 120),
    "leather": (128, 86, 50),
    "kurbul": (96, 62, 44),
    "ring": (116, 112, 110),
    "mail": (128, 144, 166),
    "scale": (112, 146, 140),
    "plate": theme.STEEL,
}
_DOWN_THE_MIDDLE: dict[str, list[Spot]] = {
    "neck": box(-3.2, 16, 6.4, 5.5),
    "face": oval((0, 10), 6.4, 7.6),
    "skull": [(x, min(y, 8.2)) for x, y in oval((0, 8.4), 7.2, 8)],
    "thorax": [(-9, 22), (9, 22), (10.5, 30), (9, 41), (-9, 41), (-10.5, 30)],
    "abdomen": [(-8.9, 42), (8.9, 42), (8.4, 47), (9, 52), (-9, 52), (-8.4, 47)],
    "groin": [(-4, 53), (4, 53), (1.2, 62.5), (-1.2, 62.5)],
}
_HIS_LEFT: dict[str, list[Spot]] = {
    "upper arm": bar((15.5, 31), (18.5, 39), 6.4),
    "forearm": bar((21.6, 48.5), (24.6, 56), 5.4),
    "elbow": oval((20, 43.8), 3.3),
    "hand": bar((26.4, 61.4), (27, 63.6), 5.4),
    "shoulder": oval((13.4, 25.6), 4.6, 4.2),
    "hip": [(5, 53), (9.2, 53), (11.2, 62.5), (2.2, 62.5)],
    "thigh": [(1.8, 63.5), (11.3, 63.5), (11, 79), (4.4, 79)],
    "calf": [(4.8, 86), (11.4, 86), (11.8, 92), (10.6, 104), (6.2, 104), (4.8, 92)],
    "knee": oval((7.9, 82.5), 3.9, 3.4),
    "foot": bar((8.4, 107.6), (13, 108.2), 5),
}
"""He faces the reader, so these are on the reader's right."""


def draw_figure(brush: Brush, rect: pygame.Rect, figure: Figure, *, faded: bool) -> None:
    """Of several injuries in one place, the worst is named."""
    worst = {(mark.place, mark.side): mark for mark in sorted(figure.marks, key=lambda mark: mark.severity)}
    marks = tuple(mark for mark in worst.values() if mark.place in _DOWN_THE_MIDDLE or mark.place in _HIS_LEFT)
    _body(tuple(figure.armor.items()), marks, faded, brush.scale).draw(brush.surface, rect.midtop)
    kind, taken = brush.type(9.5, "bold"), list[pygame.Rect]()
    for mark in sorted(marks, key=lambda mark: _middle(mark)[1]):
        x, y = _middle(mark)
        tag = pygame.Rect(0, 0, brush.px(19), brush.px(12))
        beside = 0 if mark.place in _DOWN_THE_MIDDLE else 7 if x > 0 else -7
        tag.center = rect.centerx + brush.px(x + beside), rect.top + brush.px(y)
        while tag.collidelist(taken) >= 0:
            tag.y += 1
        taken.append(tag)
        brush.panel(tag.inflate(2, 2), theme.BACKGROUND, 5)
        brush.panel(tag, _blood(mark), 4)
        brush.text(mark.label, kind, theme.WHITE if mark.severity > 0.6 else theme.BACKGROUND, center=tag.center)


def _outline(place: str, side: str | None) -> list[Spot]:
    return _DOWN_THE_MIDDLE.get(place) or [(-x if side == "right" else x, y) for x, y in _HIS_LEFT[place]]


def _middle(mark: Mark) -> Spot:
    points = _outline(mark.place, mark.side)
    return sum(x for x, _ in points) / len(points), sum(y for _, y in points) / len(points)


def _blood(mark: Mark) -> Color:
    return theme.GOLD if not mark.severity else theme.BLOOD if mark.severity <= 0.6 else (204, 36, 44)


@lru_cache(maxsize=64)
def _body(armor: tuple[tuple[str, str], ...], marks: tuple[Mark, ...], faded: bool, scale: float) -> Sprite:
    materials, hurt = dict(armor), {(mark.place, mark.side): _blood(mark) for mark in marks}
    places = [(place, None) for place in _DOWN_THE_MIDDLE] + [
        (p, side) for p in _HIS_LEFT for side in ("left", "right")
    ]
    shapes: list[Shape] = []
    for place, side in places:
        color = _MATERIALS.get(materials[place], theme.IRON) if place in materials else _SKIN
        color = theme.mix(color, hurt[place, side], 0.7) if (place, side) in hurt else color
        color, points = theme.mix(color, theme.PANEL, 0.45 * faded), _outline(place, side)
        shapes += sketch.placed([(theme.shade(color, -0.55), points)], (0, 0.9))
        shapes.append((color, points))
    return Sprite.of(shapes, scale)
