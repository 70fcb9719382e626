"""Fighters seen from above, in feet, facing along x."""

import math
from functools import lru_cache
from typing import NamedTuple

from tactics.engine.events import Item
from tactics.grid.lines import Spot
from tactics.ui import sketch
from tactics.ui.art.weapons import shield_shapes, weapon_shapes
from tactics.ui.sketch import Shape, Sprite, bar, oval, placed
from tactics.ui.theme import BLACK, DARK_WOOD, STEEL, WHITE, Color, Livery, mix, shade

_SKIN = (226, 184, 148)
_FUR = (128, 118, 108)
_OUTLINE = (22, 20, 22)
_ASHEN = (96, 96, 100)


class Look(NamedTuple):
    """Everything that decides a sprite. Its numbers are rounded, so that sprites can be kept."""

    figure: str
    size: float
    livery: Livery
    weapon: Item | None
    shield: Item | None
    posture: str
    """upright, prone, pain, fallen or surrendered"""
    swing: float = 0
    thrust_ft: float = 0


@lru_cache(maxsize=1000)
def figure_sprite(look: Look, angle: float, scale: float) -> Sprite:
    """One drawing is turned to every angle, since a crowd turns far more often than it changes its pose."""
    finer = 1.6 if scale < 30 else 1
    turned = _facing_east(look, scale * finer).turned(angle, 1 / finer)
    return turned.with_shadow((0.2 if look.posture == "upright" else 0.08) * scale)


@lru_cache(maxsize=400)
def _facing_east(look: Look, scale: float) -> Sprite:
    gone = look.posture in ("fallen", "surrendered")
    color = mix(look.livery.color, _ASHEN, 0.72) if gone else look.livery.color
    if look.figure == "beast":
        shapes = placed(_beast(look, color), size=look.size)
    elif look.posture in ("upright", "surrendered"):
        shapes = _upright(look, color)
    else:
        shapes = placed(_lying(look, color), size=look.size)
        if look.weapon:
            shapes = placed(weapon_shapes(look.weapon), (-0.4 * look.size, 1.2 * look.size), 0.35) + shapes
    if look.posture == "fallen":
        pool = (oval((0.2, 0.3), 1.25, 0.95), oval((-0.6, -0.2), 0.9, 0.7))
        shapes = placed([((72, 18, 18, 170), each) for each in pool], size=look.size) + shapes
    return Sprite.of(shapes, scale)


def _blob(color: Color, center: Spot, radius_x: float, radius_y: float | None = None) -> list[Shape]:
    radius_y = radius_y or radius_x
    return [(_OUTLINE, oval(center, radius_x + 0.06, radius_y + 0.06)), (color, oval(center, radius_x, radius_y))]


def _limb(color: Color, start: Spot, end: Spot, width: float) -> list[Shape]:
    return [(_OUTLINE, bar(start, end, width + 0.12)), (color, bar(start, end, width))]


def _head(look: Look, color: Color, at: Spot) -> list[Shape]:
    """A helmet that bears his side's mark."""
    steel = shade(STEEL, -0.45 if look.posture == "fallen" else -0.05)
    return [*_blob(steel, at, 0.46), (shade(color, -0.25), sketch.mark(at, 0.27, look.livery.corners))]


def _upright(look: Look, color: Color) -> list[Shape]:
    size, weapon = look.size, look.weapon if look.posture == "upright" else None
    right: Spot = (0.75 + look.thrust_ft / size - 0.3 * max(0, look.swing), 0.62 + 0.3 * max(0, look.swing))
    left: Spot = (0.7, -0.62)
    held: list[Shape] = []
    if weapon and weapon.shape in ("bow", "crossbow"):
        left, right = (1.25, -0.05), (0.6 + look.thrust_ft / size, 0.2)
        held = placed(weapon_shapes(weapon), (0.85 * size if weapon.shape == "bow" else 0.4 * size, 0))
    elif weapon:
        aim = look.swing - 0.1
        if weapon.hands == 2:
            right = (right[0] - 0.45, right[1] + 0.05)
            left = sketch.step(right, aim, 0.9)
        behind_ft = weapon.length_ft * 0.16 if weapon.length_ft > 4.5 else 0.25
        held = placed(weapon_shapes(weapon), sketch.step((right[0] * size, right[1] * size), aim, -behind_ft), aim)
    sleeve = shade(color, -0.22)
    arms = _limb(sleeve, (0, 0.72), right, 0.36) + _limb(sleeve, (0.05, -0.72), left, 0.36)
    body = [*_blob(_SKIN, right, 0.17), *_blob(_SKIN, left, 0.17), *_blob(color, (-0.05, 0), 0.56, 1.02)]
    body += [(shade(color, 0.16), oval((0.03, y), 0.32, 0.26)) for y in (-0.68, 0.68)]
    body += _head(look, color, (0.1, 0))
    shapes = placed(arms, size=size) + held + placed(body, size=size)
    if look.posture == "surrendered":
        shapes += placed(
            [(DARK_WOOD, bar(right, (2.2, 1), 0.12)), (WHITE, [(2.2, 1), (1.4, 0.8), (1.3, 1.8), (2.1, 2)])], size=size
        )
    elif look.shield:
        shapes += placed(shield_shapes(look.shield.length_ft, color), (0.85 * size, -0.75 * size), -0.55, size**0.5)
    return shapes


def _lying(look: Look, color: Color) -> list[Shape]:
    """On his back with his feet to the foe; or, in pain, curled up."""
    limb, trousers = shade(color, -0.22), shade(color, -0.5)
    if look.posture == "pain":
        legs = [((0.3, 0.1), (0.75, -0.75)), ((0.75, -0.75), (1.35, -0.25)), ((0.3, 0.3), (1.15, 0.3))]
        arms, head = [((-0.45, -0.2), (0.05, -0.8)), ((0.05, -0.8), (-0.6, -0.95))], (-0.85, -0.45)
    else:
        legs = [((0.4, -0.25), (1.7, -0.5)), ((0.4, 0.25), (1.65, 0.6))]
        arms, head = [((-0.45, -0.5), (-0.1, -1.3)), ((-0.45, 0.5), (-0.3, 1.25))], (-1.05, 0)
    return [
        *(shape for leg in legs for shape in _limb(trousers, *leg, 0.42)),
        *(shape for arm in arms for shape in _limb(limb, *arm, 0.34)),
        *_blob(color, (0, 0), 0.8, 0.62),
        *_head(look, color, head),
    ]


def _beast(look: Look, color: Color) -> list[Shape]:
    fur = mix(_FUR, color, 0.3) if look.posture != "fallen" else shade(color, -0.2)
    dark, bite = shade(fur, -0.3), 0.6 * abs(look.thrust_ft) + 0.25 * abs(look.swing)
    if look.posture == "upright":
        legs = [((x, y), (x + 0.35, y * 1.9)) for x in (-0.95, 0.45) for y in (-0.35, 0.35)]
    else:
        legs = [((x, 0.2), (x + 0.15, 1.25)) for x in (-1, -0.65, 0.2, 0.55)]
    head = 1.05 + bite
    ears: list[Shape] = [(dark, [(head, y * 0.15), (head - 0.5, y * 0.62), (head + 0.1, y * 0.42)]) for y in (-1, 1)]
    return [
        *(shape for leg in legs for shape in _limb(dark, *leg, 0.27)),
        *placed(_blob(dark, (-0.5, 0), 0.58, 0.19), (-1.2, 0), -0.35),
        *_blob(fur, (-0.5, 0), 0.88, 0.5),
        *_blob(fur, (0.25, 0), 0.68, 0.6),
        (dark, oval((-0.35, 0), 0.9, 0.2)),
        (color, bar((0.68, -0.4), (0.68, 0.4), 0.24)),
        (color, sketch.mark((0.05, 0), 0.3, look.livery.corners)),
        *_limb(shade(fur, 0.15), (head + 0.2, 0), (head + 0.68, 0), 0.32),
        *ears,
        *_blob(fur, (head, 0), 0.4, 0.37),
        (BLACK, oval((head + 0.78, 0), 0.1)),
        *(((250, 214, 90), oval((head + 0.2, y), 0.06)) for y in (-0.18, 0.18)),
    ]


@lru_cache(maxsize=128)
def dropped_sprite(item: Item, angle: float, scale: float) -> Sprite:
    centered = placed(weapon_shapes(item), (-item.length_ft / 2, 1.1))
    dulled = [(mix(paint[:3], _ASHEN, 0.25), points) for paint, points in placed(centered, angle=angle)]
    return Sprite.of(sketch.shadowed(dulled, 0.06), scale)


def aside(weapon: Item | None, foe_ft: float) -> float:
    """How far he must hold a weapon off the line when the foe is inside its length."""
    return min(max((weapon.length_ft + 1.2 - foe_ft) * 0.16, 0), math.pi / 3) if weapon else 0
