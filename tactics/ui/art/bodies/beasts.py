"""Beasts seen from above, facing along x. The unit of length is half the width of the beast's body."""

import math

from tactics.grid.lines import Spot
from tactics.ui.art.look import Look, blob, limb, mirrored, sheet, taper
from tactics.ui.kit import sketch
from tactics.ui.kit.sketch import Shape, bar, oval, placed
from tactics.ui.kit.theme import BLACK, Color, mix, shade

_COATS = {"beast": (128, 118, 108), "bear": (70, 52, 42), "reptile": (88, 124, 76), "humanoid": (110, 100, 104)}
_EYE, _IVORY = (250, 214, 90), (236, 226, 200)
_SIDES = {"left": -1, "right": 1}


def beast(look: Look, color: Color) -> list[Shape]:
    draw = {"beast": _wolf, "bear": _bear, "reptile": _reptile}[look.figure]
    body = draw(look, color, _coat(look, color), 0.6 * abs(look.thrust_ft) + 0.25 * abs(look.swing))
    return _legs(look, color) + limbs(look, color) + body


def limbs(look: Look, color: Color) -> list[Shape]:
    """The shapes of whatever tail, tentacles and wings the creature has."""
    coat, shapes = _coat(look, color), []
    if "tail" in look.features:
        shapes += _tail(look, coat, color)
    for name, side in _SIDES.items():
        if f"{name} tentacle" in look.features:
            shapes += _tentacle(look, mix(coat, color, 0.45), side)
        if f"{name} wing" in look.features:
            shapes += _wing(look, coat, color, side)
    return shapes


def _coat(look: Look, color: Color) -> Color:
    if look.posture == "fallen":
        return shade(color, -0.2)
    return mix(_COATS[look.figure], color, 0.3 if look.figure == "beast" else 0.1)


def _legs(look: Look, color: Color) -> list[Shape]:
    if look.posture != "upright":
        legs = [((x, 0.2), (x + 0.15, 1.25)) for x in (-1, -0.65, 0.2, 0.55)]
    else:
        out = 0.35 if look.figure == "beast" else 0.48
        legs = [((x, y), (x + 0.35, y * 1.9)) for x in (-0.95, 0.45) for y in (-out, out)]
    dark, width = shade(_coat(look, color), -0.3), 0.45 if look.figure == "bear" else 0.27
    feet = [foot for _, foot in legs if look.figure != "beast"]
    claws: list[Shape] = [
        (_IVORY, bar(foot, sketch.step(foot, foot[1] * 0.5 + spread, width * 0.5 + 0.17), 0.06))
        for foot in feet
        for spread in (-0.5, 0, 0.5)
    ]
    return claws + [shape for leg in legs for shape in limb(dark, *leg, width)]


def _wolf(look: Look, color: Color, fur: Color, bite: float) -> list[Shape]:
    dark, head = shade(fur, -0.3), 1.05 + bite
    ears: list[Shape] = [(dark, [(head, y * 0.15), (head - 0.5, y * 0.62), (head + 0.1, y * 0.42)]) for y in (-1, 1)]
    return [
        *placed(blob(dark, (-0.5, 0), 0.58, 0.19), (-1.2, 0), -0.35),
        *blob(fur, (-0.5, 0), 0.88, 0.5),
        *blob(fur, (0.25, 0), 0.68, 0.6),
        (dark, oval((-0.35, 0), 0.9, 0.2)),
        (color, bar((0.68, -0.4), (0.68, 0.4), 0.24)),
        (color, sketch.mark((0.05, 0), 0.3, look.livery.corners)),
        *limb(shade(fur, 0.15), (head + 0.2, 0), (head + 0.68, 0), 0.32),
        *ears,
        *blob(fur, (head, 0), 0.4, 0.37),
        (BLACK, oval((head + 0.78, 0), 0.1)),
        *((_EYE, oval((head + 0.2, y), 0.06)) for y in (-0.18, 0.18)),
    ]


def _bear(look: Look, color: Color, fur: Color, bite: float) -> list[Shape]:
    head = 1.15 + bite
    return [
        *blob(fur, (-1.55, 0), 0.18),
        *blob(fur, (-0.55, 0), 1, 0.9),
        *blob(fur, (0.3, 0), 0.75, 0.82),
        (shade(fur, 0.1), oval((-0.2, 0), 1, 0.5)),
        (color, bar((0.78, -0.48), (0.78, 0.48), 0.2)),
        (color, sketch.mark((0, 0), 0.32, look.livery.corners)),
        *limb((176, 138, 100), (head + 0.2, 0), (head + 0.55, 0), 0.38),
        *(shape for y in (-0.42, 0.42) for shape in blob(shade(fur, 0.15), (head - 0.2, y), 0.17)),
        *blob(fur, (head, 0), 0.44, 0.46),
        (BLACK, oval((head + 0.68, 0), 0.1)),
        *((_EYE, oval((head + 0.24, y), 0.05)) for y in (-0.2, 0.2)),
    ]


def _reptile(look: Look, color: Color, scales: Color, bite: float) -> list[Shape]:
    """A reptile's body and head. One with tentacles has a squat body and no neck."""
    squat = any(each.endswith("tentacle") for each in look.features)
    head, girth = (0.8 if squat else 1.35) + bite, 0.85 if squat else 0.58
    skull = mirrored([(-0.15, 0.2), (0.1, 0.33), (0.4, 0.26), (0.8, 0.14), (0.88, 0.05)])
    face: list[Shape] = [
        *(shape for y in (-1, 1) for shape in sheet(_IVORY, [(0.1, 0.28 * y), (-0.5, 0.45 * y), (-0.05, 0.12 * y)])),
        *sheet(shade(scales, 0.12), skull),
        *((_EYE, oval((0.3, 0.19 * y), 0.1, 0.05)) for y in (-1, 1)),
        *((BLACK, oval((0.74, 0.07 * y), 0.03)) for y in (-1, 1)),
    ]
    spines = [-1.05, -0.8, -0.55, 0.45, 0.7]
    return [
        *taper(scales, [(0.4, 0), (0.8, 0), (head, 0)], 0.6, 0.4),
        *blob(scales, (-0.25, 0), 1.1, girth),
        (shade(scales, -0.25), oval((-0.25, 0), 1, girth * 0.45)),
        *((_IVORY, [(x - 0.13, 0), (x + 0.08, 0.07), (x + 0.08, -0.07)]) for x in spines),
        (color, sketch.mark((-0.05, 0), 0.26, look.livery.corners)),
        *placed(face, (head, 0)),
    ]


def _curve(start: Spot, angle: float, length: float, bends: list[float]) -> list[Spot]:
    spine = [start]
    for bend in bends:
        angle += bend
        spine.append(sketch.step(spine[-1], angle, length / len(bends)))
    return spine


def _effort(look: Look, motion: str) -> float:
    """How far the creature is through `motion`; 0 when it is making another motion or none."""
    return look.effort if look.flourish == motion else 0


def _tail(look: Look, coat: Color, color: Color) -> list[Shape]:
    """A tail, curled at rest and flung out straight as its blow lands."""
    effort = _effort(look, "lash")
    spine = _curve((-1.1, 0), math.pi, 2.5 + 0.7 * max(0, effort), [0.05 * n * (1 - effort) - 0.06 for n in range(9)])
    barb = sheet(shade(color, -0.15), mirrored([(-0.1, 0.05), (-0.2, 0.26), (0.45, 0)]))
    return taper(coat, spine, 0.56, 0.12) + placed(barb, spine[-1], sketch.bearing(*spine[-2:]))


def _wing(look: Look, coat: Color, color: Color, side: int) -> list[Shape]:
    wrist, tips = (0.55, 1.15), [(0.15, 2.55), (-0.75, 2.05), (-1.25, 1.25)]
    skin = [(0, 0), wrist, tips[0], (-0.15, 1.9), tips[1], (-0.7, 1.4), tips[2], (-0.95, 0.7), (-1.1, 0)]
    shapes = [
        *sheet(mix(coat, color, 0.6), skin),
        *((shade(coat, -0.35), bar(wrist, tip, 0.07)) for tip in tips),
        *limb(coat, (0, 0), wrist, 0.17),
        (_IVORY, [(0.5, 1.05), (0.85, 1.2), (0.5, 1.25)]),
    ]
    sweep = -0.95 * _effort(look, "buffet") + (0.75 if look.posture != "upright" else 0.1)
    return [(paint, [(x, y * side) for x, y in points]) for paint, points in placed(shapes, (0.3, 0.3), sweep)]


def _tentacle(look: Look, skin: Color, side: int) -> list[Shape]:
    """A tentacle, waving at rest and wrapped round the foe in front as it strikes or holds."""
    effort = max(0, _effort(look, "seize"))
    waving = [0.1, 0, -0.25, -0.45, -0.45, -0.25, 0.1, 0.45, 0.7, 0.9, 1, 1.1]
    wrapped = [0, -0.2, -0.3, -0.2, -0.1, 0, 0, 0, 0, -0.3, -0.7, -0.8]
    bends = [side * (a + (b - a) * effort) for a, b in zip(waving, wrapped, strict=True)]
    spine = _curve((0.45, 0.5 * side), side * (1.15 - 0.5 * effort), 3 + 0.9 * effort, bends)
    return taper(skin, spine, 0.4, 0.1) + [(shade(skin, 0.5), oval(at, 0.06, corners=8)) for at in spine[1:-2]]
