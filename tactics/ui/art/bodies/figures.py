"""Fighters seen from above, in feet, facing along x."""

import math
from functools import lru_cache
from itertools import pairwise

from tactics.engine.state.events import Item
from tactics.grid.lines import Spot
from tactics.ui.art.bodies.beasts import beast, limbs
from tactics.ui.art.bodies.horses import horse
from tactics.ui.art.bodies.spiders import spider
from tactics.ui.art.bodies.weapons import shield_shapes, weapon_shapes
from tactics.ui.art.look import Look, blob, limb, taper
from tactics.ui.kit import sketch
from tactics.ui.kit.sketch import Shape, Sprite, bar, oval, placed
from tactics.ui.kit.theme import DARK_WOOD, STEEL, WHITE, Color, mix, shade

_SKIN = (226, 184, 148)
_BLUR = (255, 255, 255, 150)
_ASHEN = (96, 96, 100)


@lru_cache(maxsize=1000)
def figure_sprite(look: Look, angle: float, scale: float) -> Sprite:
    """A fighter's sprite, turned to `angle`, with its shadow.

    One drawing is turned to every angle, since a crowd turns far more often than it changes its pose.
    """
    finer = 1.6 if scale < 30 else 1
    turned = _facing_east(look, scale * finer).turned(angle, 1 / finer)
    return turned.with_shadow((0.2 if look.posture == "upright" else 0.08) * scale)


@lru_cache(maxsize=400)
def _facing_east(look: Look, scale: float) -> Sprite:
    gone = look.posture in ("fallen", "surrendered")
    color = mix(look.livery.color, _ASHEN, 0.72) if gone else look.livery.color
    if look.figure == "horse":
        shapes = horse(look, color)
    elif look.figure == "spider":
        shapes = placed(spider(look, color), size=look.size)
    elif look.figure != "humanoid":
        shapes = placed(beast(look, color), size=look.size)
    elif "horse" in look.features:
        boots = [shape for y in (-1, 1) for shape in limb(shade(color, -0.6), (0, 0.6 * y), (0.75, 1.3 * y), 0.42)]
        shapes = horse(look, color) + boots + _upright(look._replace(size=1), color)
    elif look.posture in ("teetering", "falling"):
        shapes = _flailing(look, color)
    elif look.posture in ("upright", "surrendered"):
        shapes = _upright(look, color)
    else:
        shapes = placed(_lying(look, color), size=look.size)
        if look.weapon:
            shapes = placed(weapon_shapes(look.weapon), (-0.4 * look.size, 1.2 * look.size), 0.35) + shapes
    if look.figure == "humanoid":
        shapes = placed(limbs(look, color), (-0.3 * look.size, 0), size=look.size) + shapes
    if look.posture == "fallen":
        pool = (oval((0.2, 0.3), 1.25, 0.95), oval((-0.6, -0.2), 0.9, 0.7))
        shapes = placed([((72, 18, 18, 170), each) for each in pool], size=look.size) + shapes
    return Sprite.of(shapes, scale)


def _head(look: Look, color: Color, at: Spot) -> list[Shape]:
    """A helmet that bears the mark of the fighter's side."""
    steel = shade(STEEL, -0.45 if look.posture == "fallen" else -0.05)
    return [*blob(steel, at, 0.46), (shade(color, -0.25), sketch.mark(at, 0.27, look.livery.corners))]


def _upright(look: Look, color: Color) -> list[Shape]:
    if look.strikes_with_offhand and look.offhand:  # the mirror image of a blow with the weapons changed over
        changed = look._replace(weapon=look.offhand, offhand=look.weapon, strikes_with_offhand=False)
        return [(paint, [(x, -y) for x, y in points]) for paint, points in _upright(changed, color)]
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
    offhand = look.offhand if look.posture == "upright" else None
    if offhand and offhand.shape != "shield":
        left = (0.75, -0.62)
        held += placed(weapon_shapes(offhand), sketch.step((left[0] * size, left[1] * size), 0.1, -0.25), 0.1)
    sleeve = shade(color, -0.22)
    arms = limb(sleeve, (0, 0.72), right, 0.36) + limb(sleeve, (0.05, -0.72), left, 0.36)
    body = [*blob(_SKIN, right, 0.17), *blob(_SKIN, left, 0.17), *blob(color, (-0.05, 0), 0.56, 1.02)]
    body += [(shade(color, 0.16), oval((0.03, y), 0.32, 0.26)) for y in (-0.68, 0.68)]
    body += _head(look, color, (0.1, 0))
    shapes = placed(arms, size=size) + held + placed(body, size=size)
    if look.posture == "surrendered":
        shapes += placed(
            [(DARK_WOOD, bar(right, (2.2, 1), 0.12)), (WHITE, [(2.2, 1), (1.4, 0.8), (1.3, 1.8), (2.1, 2)])], size=size
        )
    elif look.shield:
        shapes += placed(shield_shapes(look.shield.length_ft, color), (0.85 * size, -0.75 * size), -0.55, size**0.5)
    if offhand and offhand.shape == "shield":
        shapes += placed(shield_shapes(offhand.length_ft, color), (0.85 * size, 0.75 * size), 0.55, size**0.5)
    return shapes


def _flailing(look: Look, color: Color) -> list[Shape]:
    """A man who leans back with his arms wheeling, or who falls with every limb spread. `effort` turns the wheel."""
    size, wheel, falls = look.size, look.effort * math.tau, look.posture == "falling"
    sleeve, trousers = shade(color, -0.22), shade(color, -0.5)
    chest = -0.2 if falls else -0.1
    shapes: list[Shape] = []
    hands: list[Spot] = []
    for side in (-1, 1):
        sweep = side * math.sin(wheel)
        foot = (1.55 + 0.2 * sweep, side * 0.85) if falls else (0.72 + 0.14 * sweep, side * 0.42)
        elbow = chest - 0.1 + 0.25 * sweep, side * 1.2
        hands.append((chest - (0.7 if falls else 0.15) + 0.7 * sweep, side * (1.7 + 0.12 * math.cos(wheel))))
        shapes += limb(trousers, (0.25, side * 0.28), foot, 0.42) + blob(DARK_WOOD, foot, 0.26, 0.2)
        shapes += taper(sleeve, [(chest - 0.15, side * 0.6), elbow, hands[-1]], 0.38, 0.32) + blob(
            _SKIN, hands[-1], 0.19
        )
        if not falls:  # the blur of his arm
            arc = [sketch.step((chest, side * 0.5), side * (1 + 0.2 * n), 1.6) for n in range(8)]
            shapes = [(_BLUR, bar(a, b, 0.07)) for a, b in pairwise(arc)] + shapes
    shapes += blob(color, (chest, 0), *((0.8, 0.66) if falls else (0.62, 0.88)))
    shapes = placed(shapes + _head(look, color, (-1.15 if falls else -0.55, 0)), size=size)
    left, right = ((x * size, y * size) for x, y in hands)
    if look.weapon:
        aim = 0.9 - 0.35 * math.sin(wheel)
        shapes = placed(weapon_shapes(look.weapon), sketch.step(right, aim, -0.3 * look.weapon.length_ft), aim) + shapes
    if look.shield:
        shapes += placed(shield_shapes(look.shield.length_ft, color), left, -1.4, size**0.5)
    return shapes


def _lying(look: Look, color: Color) -> list[Shape]:
    """A man on his back with his feet to the foe, or curled up if he is in pain."""
    sleeve, trousers = shade(color, -0.22), shade(color, -0.5)
    if look.posture == "pain":
        legs = [((0.3, 0.1), (0.75, -0.75)), ((0.75, -0.75), (1.35, -0.25)), ((0.3, 0.3), (1.15, 0.3))]
        arms, head = [((-0.45, -0.2), (0.05, -0.8)), ((0.05, -0.8), (-0.6, -0.95))], (-0.85, -0.45)
    else:
        legs = [((0.4, -0.25), (1.7, -0.5)), ((0.4, 0.25), (1.65, 0.6))]
        arms, head = [((-0.45, -0.5), (-0.1, -1.3)), ((-0.45, 0.5), (-0.3, 1.25))], (-1.05, 0)
    return [
        *(shape for leg in legs for shape in limb(trousers, *leg, 0.42)),
        *(shape for arm in arms for shape in limb(sleeve, *arm, 0.34)),
        *blob(color, (0, 0), 0.8, 0.62),
        *_head(look, color, head),
    ]


@lru_cache(maxsize=128)
def dropped_sprite(item: Item, angle: float, scale: float) -> Sprite:
    centered = placed(weapon_shapes(item), (-item.length_ft / 2, 1.1))
    dulled = [(mix(paint[:3], _ASHEN, 0.25), points) for paint, points in placed(centered, angle=angle)]
    return Sprite.of(sketch.shadowed(dulled, 0.06), scale)


def aside(weapon: Item | None, foe_ft: float) -> float:
    """The angle, in radians, by which a weapon is held to one side when the foe is nearer than its tip."""
    return min(max((weapon.length_ft + 1.2 - foe_ft) * 0.16, 0), math.pi / 3) if weapon else 0
