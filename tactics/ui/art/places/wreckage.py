"""Sprites of damage, in feet: cracks, splinters, and what is left of a door or a piece of furniture."""

import math
from collections.abc import Sequence
from functools import lru_cache
from random import Random

from tactics.grid.geometry import Point
from tactics.ui.art.materials import COLORS, Material
from tactics.ui.art.places.props import doorway
from tactics.ui.kit import sketch
from tactics.ui.kit.sketch import Shape, Sprite, box, oval, placed, step
from tactics.ui.kit.theme import IRON, mix, shade

CRACK_STAGES = 4
_RAW_WOOD = (232, 196, 136)


def fragment(material: Material, dice: Random) -> list[Shape]:
    """A splinter of wood or iron, or a lump of stone. It is about 1 ft long, and lies along x."""
    tone = shade(COLORS[material], dice.uniform(-0.2, 0.12))
    if material == "stone":
        lump = [step((0, 0), math.tau * n / 6, dice.uniform(0.2, 0.34)) for n in range(6)]
        return [(shade(tone, -0.4), lump), *placed([(tone, lump)], (-0.02, -0.03), size=0.8)]
    half = dice.uniform(0.06, 0.15)
    ends = [(-0.5, -half), (0.3, -half), (0.55, -half * 0.5), (0.28, 0), (0.4, half), (-0.32, half), (-0.4, 0)]
    raw = _RAW_WOOD if material == "wood" else shade(tone, 0.4)
    return [
        (shade(tone, -0.55), [(x * 1.05, y * 1.35) for x, y in ends]),
        (mix(tone, raw, 0.7 * dice.random() ** 3), ends),
        (raw, [(0.05, -half * 0.6), *ends[1:4]]),
    ]


@lru_cache(maxsize=1024)
def flying_fragment(material: Material, variant: int, angle: float, scale: float) -> Sprite:
    dice = Random(variant)
    return Sprite.of(sketch.shadowed(placed(fragment(material, dice), angle=angle, size=0.4 + variant / 7), 0.1), scale)


@lru_cache(maxsize=64)
def debris(material: Material, variant: int, scale: float) -> Sprite:
    """One cell of broken furniture."""
    dice = Random(variant)
    grit = shade(COLORS[material], -0.1)
    shapes: list[Shape] = [(grit, oval((dice.random(), dice.random()), 0.05, corners=5)) for _ in range(6)]
    for size in (0.55, dice.uniform(1.1, 1.6), 0.8, 0.4):
        at = dice.uniform(0.1, 0.9), dice.uniform(0.1, 0.9)
        shapes += sketch.shadowed(placed(fragment(material, dice), at, dice.uniform(0, math.tau), size), 0.06)
    return Sprite.of(shapes, scale)


def broken_door(cells: Sequence[Point], material: Material) -> list[Shape]:
    """A stump on its hinge at each post, and splinters on the floor between them."""
    (center, angle, half, _), dice = doorway(cells), Random(len(cells))
    shapes: list[Shape] = []
    for _ in range(round(7 * half)):
        at = dice.uniform(-half, half) * 0.8, dice.triangular(-1.7, 1.7)
        shapes += placed(fragment(material, dice), at, dice.uniform(0, math.tau), dice.uniform(0.3, 0.85))
    stump = [(0, -0.3), (0.62, -0.3), (0.4, -0.16), (0.85, -0.04), (0.45, 0.08), (0.58, 0.3), (0, 0.3)]
    hinged: list[Shape] = [
        (_RAW_WOOD if material == "wood" else IRON, stump),
        (COLORS[material], [(x * 0.68, y) for x, y in stump]),
        (shade(IRON, -0.45), box(0, -0.09, 0.55, 0.18, 0.06)),
        (shade(IRON, -0.45), oval((0.05, 0), 0.18, corners=12)),
        (shade(IRON, 0.3), oval((0.05, 0), 0.1, corners=12)),
    ]
    shapes += placed(hinged, (-half, 0), 0.45) + placed(hinged, (half, 0), math.pi - 0.8)
    return sketch.shadowed(placed(shapes, center, angle), 0.06)


@lru_cache(maxsize=128)
def cracks(cells: tuple[Point, ...], material: Material, stage: int, scale: float) -> Sprite:
    """The cracks in a thing with these cells, from stage 1 to `CRACK_STAGES`. Each stage adds to the last."""
    raw = _RAW_WOOD if material == "wood" else shade(COLORS[material], 0.45)
    middle = sum(x + 0.5 for x, _ in cells) / len(cells), sum(y + 0.5 for _, y in cells) / len(cells)
    inmost = sorted(cells, key=lambda cell: math.dist((cell[0] + 0.5, cell[1] + 0.5), middle))
    shapes: list[Shape] = []

    def is_inside(x: float, y: float) -> bool:
        return all((math.floor(x + dx), math.floor(y + dy)) in cells for dx in (-0.16, 0.16) for dy in (-0.16, 0.16))

    for number in range(stage * (2 if len(cells) < 12 else 3)):
        dice, (x, y) = Random(number), inmost[number // 3 * len(cells) // 6]
        at = sketch.between((x + 0.5, y + 0.5), middle, 0.3)
        way, joints = number * 2.4 + 0.4, 3 + stage
        for joint in range(joints):
            ahead = [step(at, way + turn + dice.uniform(0.3, 0.7) * (-1) ** joint, 0.28) for turn in (0, 1, -1)]
            to = next((spot for spot in ahead if is_inside(*spot)), None)
            if to is None:
                break
            width = max(0.9 / scale, (0.05 + 0.012 * stage) * (1 - joint / joints))
            shapes.insert(0, (raw, sketch.bar(at, to, width + 0.05)))
            shapes.append(((26, 16, 10), sketch.bar(at, to, width)))
            at = to
    return Sprite.of(shapes, scale)
