"""Weapons seen from above, in feet. Each lies along x from its butt at 0 to its true length."""

import math

from tactics.engine.state.events import Item
from tactics.grid.lines import Spot
from tactics.ui.kit.sketch import Shape, bar, box, oval, star
from tactics.ui.kit.theme import DARK_WOOD, GOLD, IRON, STEEL, Color, shade

_SHAFT = (190, 142, 82)
_EDGE = shade(STEEL, -0.25)


def weapon_shapes(item: Item) -> list[Shape]:
    end = max(item.length_ft, 0.8)
    shaft: Shape = (_SHAFT, bar((0.08, 0), (end - 0.25, 0), 0.17))

    def head(color: Color, *points: Spot) -> Shape:
        """A weapon's head, whose points are measured back from the weapon's tip."""
        return color, [(end + x, y) for x, y in points]

    point = head(STEEL, (0, 0), (-0.65, 0.17), (-0.95, 0), (-0.65, -0.17))
    match item.shape:
        case "sword" | "sabre" | "dagger":
            return _blade(end, curve=0.22 if item.shape == "sabre" else 0)
        case "spear":
            return [shaft, point]
        case "trident":
            tines = [head(STEEL, (0, y), (-0.9, y + 0.07), (-0.9, y - 0.07)) for y in (-0.3, 0, 0.3)]
            return [shaft, *tines, (STEEL, box(end - 1, -0.37, 0.14, 0.74))]
        case "halberd":
            blade = head(STEEL, (-1, 0), (-0.75, -0.7), (-1.3, -0.82), (-1.85, -0.7), (-1.55, 0))
            return [shaft, point, blade, head(_EDGE, (-1.1, 0), (-1.45, 0.55), (-1.45, 0))]
        case "glaive":
            return [shaft, head(STEEL, (0, 0.08), (-0.5, -0.28), (-1.2, -0.34), (-1.8, -0.1), (-1.8, 0.08))]
        case "axe":
            return [
                shaft,
                head(STEEL, (-0.2, 0.12), (-0.2, -0.1), (0, -0.58), (-0.45, -0.68), (-0.85, -0.55), (-0.6, 0.12)),
            ]
        case "pick":
            return [shaft, head(STEEL, (0, 0.25), (0, -0.2), (-0.4, -0.8), (-0.28, -0.1), (-0.28, 0.25))]
        case "hammer":
            return [shaft, (_EDGE, box(end - 0.42, -0.38, 0.42, 0.76, 0.05))]
        case "mace":
            return [shaft, (STEEL, star((end - 0.36, 0), 0.36, 0.22, 7)), (IRON, oval((end - 0.36, 0), 0.16))]
        case "flail":
            links: list[Shape] = [(_EDGE, oval((end * (0.55 + 0.06 * n), 0.05 * n), 0.07)) for n in range(6)]
            return [
                (_SHAFT, bar((0, 0), (end * 0.52, 0), 0.17)),
                *links,
                (STEEL, star((end - 0.28, 0.3), 0.28, 0.18, 6)),
            ]
        case "club":
            thick = 0.1 + end * 0.05
            body = [(0, -0.08), (end - thick, -thick), (end - thick, thick), (0, 0.08)]
            return [(shade(_SHAFT, -0.15), body), (shade(_SHAFT, -0.15), oval((end - thick, 0), thick))]
        case "staff":
            return [(_SHAFT, bar((0.1, 0), (end - 0.1, 0), 0.2))]
        case "bow":
            return _bow(0.45, 1.6)
        case "crossbow":
            return [(DARK_WOOD, bar((-0.3, 0), (1.5, 0), 0.24)), *_bow(1.3, 0.9)]
        case "sling":
            return [(_SHAFT, bar((0.3, 0), (1.3, 0.3), 0.07)), (IRON, oval((1.35, 0.32), 0.16))]
    return []


def arrow() -> list[Shape]:
    return [
        (shade(_SHAFT, 0.3), bar((-2.2, 0), (-0.2, 0), 0.11)),
        (STEEL, [(0.1, 0), (-0.4, 0.17), (-0.4, -0.17)]),
        (STEEL, [(-1.7, 0), (-2.3, 0.22), (-2.15, 0), (-2.3, -0.22)]),
    ]


def shield_shapes(width_ft: float, color: Color) -> list[Shape]:
    """A shield seen edge on, with its boss toward x."""
    half = width_ft / 2
    return [
        (STEEL, oval((0, 0), 0.3, half)),
        (shade(color, -0.2), oval((0, 0), 0.21, half - 0.08)),
        (STEEL, oval((0.18, 0), 0.2)),
    ]


def _blade(end: float, curve: float) -> list[Shape]:
    hilt, half = min(0.6, end * 0.32), 0.1 + min(end, 5) * 0.008
    spine = [(hilt + (end - hilt) * n / 8, curve * (n / 8) ** 2) for n in range(9)]
    return [
        (DARK_WOOD, bar((0.06, 0), (hilt, 0), 0.16)),
        (STEEL, [*((x, y - half) for x, y in spine[:-1]), spine[-1], *((x, y + half) for x, y in spine[-2::-1])]),
        (_EDGE, [*spine, *((x, y + half) for x, y in spine[-2::-1])]),
        (GOLD, bar((hilt, -hilt * 0.6), (hilt, hilt * 0.6), 0.13)),
    ]


def _bow(middle: float, half: float) -> list[Shape]:
    arc = [(middle + 0.6 * (math.cos(n / 6 * 1.3) - 1), half * n / 6) for n in range(-6, 7)]
    limbs = [*((x + 0.08, y) for x, y in arc), *((x - 0.08, y) for x, y in reversed(arc))]
    return [(_EDGE, bar(arc[0], arc[-1], 0.04)), (_SHAFT, limbs)]
