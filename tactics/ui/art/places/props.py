"""Sprites of the things that stand on the floor, in feet: masonry, barrels, tables, fences, rubble, doors and exits."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from random import Random
from typing import NamedTuple

from tactics.grid.cells import Kind
from tactics.grid.geometry import Point
from tactics.grid.lines import Spot
from tactics.ui.art.look import mirrored
from tactics.ui.art.materials import COLORS, is_anvil, is_bench, is_crate, material
from tactics.ui.kit import sketch
from tactics.ui.kit.sketch import Shape, Sprite, bar, box, oval
from tactics.ui.kit.theme import DARK_WOOD, GOLD, IRON, STEEL, STONE, WOOD, Color, mix, shade

VARIANTS = 7
_BEARINGS = {"east": 0, "south": math.pi / 2, "west": math.pi, "north": -math.pi / 2}


@lru_cache(maxsize=128)
def stone(width: int, height: int, variant: int, scale: float) -> Sprite:
    dice = Random(variant)
    tone = shade(mix(STONE, (150, 132, 108), dice.random() * 0.5), dice.uniform(-0.16, 0.04))
    shapes: list[Shape] = [
        (shade(tone, -0.42), box(0.02, 0.02, width - 0.04, height - 0.04, 0.12)),
        (shade(tone, 0.16), box(0.02, 0.02, width - 0.09, height - 0.19, 0.12)),
        (tone, box(0.07, 0.08, width - 0.14, height - 0.25, 0.1)),
    ]
    for _ in range(2 * width * height):
        at = dice.uniform(0.25, width - 0.25), dice.uniform(0.25, height - 0.35)
        shapes.append((shade(tone, -0.09), oval(at, dice.uniform(0.04, 0.13), 0.05, 8)))
    return Sprite.of(shapes, scale)


@lru_cache(maxsize=32)
def rubble(variant: int, scale: float) -> Sprite:
    dice = Random(variant)
    shapes: list[Shape] = []
    for size in (0.3, 0.2, 0.14, 0.1):
        at = dice.uniform(0.15, 0.85), dice.uniform(0.15, 0.85)
        corners = [sketch.step(at, math.tau * n / 6, size * dice.uniform(0.7, 1.15)) for n in range(6)]
        shapes += sketch.shadowed([(shade(STONE, dice.uniform(-0.4, -0.1)), corners)], 0.07)
    return Sprite.of(shapes, scale)


@lru_cache(maxsize=16)
def exit_arrow(angle: float, scale: float) -> Sprite:
    chevron = [(-0.25, -0.32), (0.05, -0.32), (0.32, 0), (0.05, 0.32), (-0.25, 0.32), (0.02, 0)]
    return Sprite.of(sketch.placed([((150, 210, 160, 150), chevron)], (0.5, 0.5), angle), scale)


@lru_cache(maxsize=64)
def obstacle(width: int, height: int, kind: Kind, scale: float) -> Sprite:
    """The sprite of a block of low obstacle. Of wood, it is a barrel if square, a fence if thin, otherwise a table."""
    long, short = max(width, height), min(width, height)
    if is_anvil(kind):
        shapes = _anvil(long, short)
    elif material(kind) != "wood":
        shapes = _blocks(long, short, COLORS[material(kind)])
    elif is_crate(kind):
        shapes = _crates(long, short)
    elif is_bench(kind):
        shapes = _table(long, short, laid=False)
    elif long == short > 1:
        shapes = _well(short / 2) if is_well(width, height, kind) else _barrel(short / 2)
    else:
        shapes = _fence(long) if short == 1 < long else _table(long, short, laid=True)
    turned = sketch.placed(shapes, (width / 2, height / 2), math.pi / 2 if height > width else 0)
    return Sprite.of(sketch.shadowed(turned, 0.22), scale)


def is_well(width: int, height: int, kind: Kind) -> bool:
    """Whether a block of low obstacle of this size and kind is drawn as a stone well."""
    return width == height >= 4 and material(kind) == "wood" and not (is_crate(kind) or is_bench(kind))


def _blocks(long: int, short: int, color: Color) -> list[Shape]:
    """Dressed blocks, darker than a wall's so that they are seen to be lower."""
    count, dice = max(1, long // max(2, short)), Random(long)
    shapes: list[Shape] = []
    for n in range(count):
        x, y, length = long * (n / count - 0.5), -short / 2, long / count
        tone = shade(color, dice.uniform(-0.3, -0.18))
        shapes += [
            (shade(tone, -0.45), box(x + 0.02, y + 0.04, length - 0.04, short - 0.08, 0.14)),
            (shade(tone, 0.18), box(x + 0.06, y + 0.06, length - 0.14, short - 0.24, 0.12)),
            (tone, box(x + 0.17, y + 0.17, length - 0.34, short - 0.44, 0.08)),
        ]
    return shapes


def _crates(long: int, short: int) -> list[Shape]:
    along, across, dice = max(1, long // 2), max(1, short // 2), Random(long * short)
    length, width = long / along, short / across
    shapes: list[Shape] = []
    for column, row in product(range(along), range(across)):
        x, y, tone = column * length - long / 2, row * width - short / 2, shade(WOOD, dice.uniform(-0.05, 0.16))
        shapes += [
            (DARK_WOOD, box(x, y, length, width, 0.08)),
            (tone, box(x + 0.06, y + 0.06, length - 0.12, width - 0.12)),
            (shade(tone, -0.3), box(x + 0.28, y + 0.28, length - 0.56, width - 0.56)),
            *((tone, bar((x + 0.25, y + a), (x + length - 0.25, y + width - a), 0.2)) for a in (0.25, width - 0.25)),
        ]
    return shapes


def _anvil(long: int, short: int) -> list[Shape]:
    half = [(-0.44, -0.15), (0.1, -0.15), (0.14, -0.1), (0.32, -0.06), (0.5, 0)]
    top = [(x * long, y * short * 1.3) for x, y in mirrored(half)]
    return [
        (DARK_WOOD, box(-long / 2, -short / 2, long, short, short * 0.4)),
        (shade(WOOD, -0.2), box(0.12 - long / 2, 0.12 - short / 2, long - 0.24, short - 0.24, short * 0.36)),
        *sketch.placed([(shade(IRON, -0.65), top)], (0.03, 0.12)),
        (IRON, top),
        (shade(IRON, 0.4), box(-0.41 * long, -0.16 * short, 0.49 * long, 0.32 * short, 0.04)),
        (shade(IRON, -0.65), box(-0.34 * long, -0.07, 0.14, 0.14)),
    ]


def _barrel(radius: float) -> list[Shape]:
    shapes: list[Shape] = [
        (DARK_WOOD, oval((0, 0), 1)),
        (shade(IRON, -0.25), oval((0, 0), 0.93)),
        (shade(WOOD, -0.25), oval((0, 0), 0.85)),
        (WOOD, oval((0, 0), 0.74)),
    ]
    for x in (-0.44, -0.15, 0.15, 0.44):
        half = math.sqrt(0.74**2 - x * x)
        shapes.append((shade(WOOD, -0.3), box(x - 0.015, -half, 0.03, 2 * half)))
    return sketch.placed([*shapes, (DARK_WOOD, oval((0.3, 0.25), 0.08))], size=radius)


def _well(radius: float) -> list[Shape]:
    shapes: list[Shape] = [(shade(STONE, -0.5), oval((0, 0), 1))]
    for n in range(12):
        turns = [math.tau * (n + part) / 12 for part in (0.04, 0.5, 0.96)]
        block = [sketch.step((0, 0), t, 0.97) for t in turns] + [sketch.step((0, 0), t, 0.68) for t in turns[::-1]]
        shapes.append((shade(STONE, -0.05 * (n * 5 % 4)), block))
    water: list[Shape] = [((22, 34, 44), oval((0, 0), 0.66)), ((36, 58, 74), oval((0.08, 0.1), 0.5))]
    return sketch.placed(shapes + water, size=radius)


def _table(long: int, short: int, *, laid: bool) -> list[Shape]:
    shapes: list[Shape] = [(DARK_WOOD, box(-long / 2, -short / 2, long, short, 0.15))]
    dice, boards = Random(long * short), max(2, round(short * 1.4))
    width = (short - 0.16) / boards
    for n in range(boards):
        board = box(0.08 - long / 2, 0.1 - short / 2 + n * width, long - 0.16, width - 0.04, 0.05)
        shapes.append((shade(WOOD, dice.uniform(-0.12, 0.06)), board))
    for n in range(long // 2 if laid and short > 1 else 0):
        at = 1 - long / 2 + 2 * n + dice.uniform(-0.3, 0.3), dice.uniform(0.5 - short / 2, short / 2 - 0.5)
        rim, inside, radius = dice.choice((((196, 188, 170), (168, 160, 144), 0.34), (IRON, (70, 44, 22), 0.2)))
        shapes += [(rim, oval(at, radius)), (inside, oval(at, radius * 0.7))]
    return shapes


def _fence(long: int) -> list[Shape]:
    shapes: list[Shape] = [(shade(WOOD, -0.1), box(-long / 2, y, long, 0.24, 0.05)) for y in (-0.32, 0.08)]
    posts = max(1, long // 3)
    for n in range(posts + 1):
        x = -long / 2 + (long - 0.8) * n / posts
        shapes += [(DARK_WOOD, box(x, -0.45, 0.8, 0.9, 0.1)), (WOOD, box(x + 0.1, -0.35, 0.6, 0.7, 0.08))]
    return shapes


class Doorway(NamedTuple):
    center: Spot
    angle: float
    half_length: float
    half_thickness: float


def doorway(cells: Sequence[Point]) -> Doorway:
    """The line on which a door lies: along its cells, whichever way they run."""
    xs, ys = [x + 0.5 for x, _ in cells], [y + 0.5 for _, y in cells]
    center, across, down = ((min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2), max(xs) - min(xs), max(ys) - min(ys)
    slope = sum((x - center[0]) * (y - center[1]) for x, y in zip(xs, ys, strict=True))
    angle = math.atan2(math.copysign(down, slope), across) if slope else math.pi / 2 if down > across else 0
    half = (math.hypot(across, down) if slope else max(across, down)) / 2 + 0.5
    thick = 0.36 if slope else (min(across, down) + 1) / 2 - 0.14
    return Doorway(center, angle, half, thick)


def door(cells: Sequence[Point], kind: Kind, *, closed: bool) -> list[Shape]:
    """When a door is open, its leaves stand back against the posts."""
    (center, angle, half, thick), color = doorway(cells), COLORS[material(kind)]
    dark = DARK_WOOD if color == WOOD else shade(color, -0.5)
    if closed:
        shapes: list[Shape] = [
            (dark, box(-half, -thick, 2 * half, 2 * thick, 0.06)),
            (color, box(0.07 - half, 0.08 - thick, 2 * half - 0.14, 2 * thick - 0.16)),
            *((shade(IRON, -0.3), box(x * half - 0.09, -thick, 0.18, 2 * thick)) for x in (-0.62, 0.62)),
            (dark, box(-0.03, -thick, 0.06, 2 * thick)),
            *((GOLD, oval((x, 0), 0.09)) for x in (-0.22, 0.22)),
        ]
        if kind.barred:
            shapes += _bar(half, math.copysign(thick + 0.2, math.sin(_BEARINGS[kind.barred] - angle)))
    else:
        leaves = [((side * (half - 0.15), 0), (side * (half - 0.05), min(half, 1.8))) for side in (-1, 1)]
        shapes = [(paint, bar(*leaf, width)) for paint, width in ((dark, 0.36), (color, 0.22)) for leaf in leaves]
    return sketch.shadowed(sketch.placed(shapes, center, angle), 0.12)


def _bar(half: float, y: float) -> list[Shape]:
    """A beam in iron brackets, which overlaps both posts of a door."""
    shapes: list[Shape] = [
        (shade(DARK_WOOD, -0.5), box(-half - 0.55, y - 0.22, 2 * half + 1.1, 0.44, 0.06)),
        (shade(WOOD, 0.3), box(-half - 0.49, y - 0.16, 2 * half + 0.98, 0.32, 0.04)),
    ]
    for x in (-half - 0.15, -0.4 * half, 0.4 * half, half + 0.15):
        shapes += [(shade(IRON, -0.6), box(x - 0.12, y - 0.3, 0.24, 0.6, 0.05)), (STEEL, oval((x, y), 0.05, corners=8))]
    return shapes
