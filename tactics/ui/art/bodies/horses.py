"""A horse seen from above, in feet, facing along x, with the saddle at 0."""

from tactics.ui.art.look import Look, blob, limb, mirrored, sheet, taper
from tactics.ui.kit import sketch
from tactics.ui.kit.sketch import Shape, bar, oval, placed
from tactics.ui.kit.theme import BLACK, DARK_WOOD, GOLD, Color, mix, shade

_COAT, _MANE, _BLAZE = (208, 200, 186), (66, 58, 54), (250, 246, 238)
_TRAPPINGS = mirrored([(1.15, 0.75), (1, 1.3), (0.3, 1.48), (-0.7, 1.4), (-1.5, 1.52), (-2.05, 1.3), (-2.15, 0.5)])


def horse(look: Look, color: Color) -> list[Shape]:
    fallen = look.figure == "horse" and look.posture == "fallen"
    coat = mix(_COAT, color, 0.6) if fallen else _COAT
    if fallen:
        legs = [((x, 0.5), (x + splay, 2.9)) for x, splay in ((1.4, 0.9), (0.9, 0.1), (-1.9, -0.1), (-2.4, -0.9))]
    else:
        reach = [(1.3, 1.25 + 0.55 * side * look.stride, side) for side in (-1, 1)]
        reach += [(-2.2, -0.9 + 0.5 * side * look.stride - 0.35 * abs(look.stride), side) for side in (-1, 1)]
        legs = [((x, 0.6 * side), (x + ahead, 0.72 * side)) for x, ahead, side in reach]
    swish = 0.5 if fallen else 0.25 * look.stride or 0.15
    return [
        *(shape for hip, hoof in legs for shape in (*limb(shade(coat, -0.3), hip, hoof, 0.4), *blob(_MANE, hoof, 0.2))),
        *taper(_MANE, [(-2.9, 0), (-3.4, swish * 0.3), (-3.9, swish), (-4.4, swish * 2)], 0.5, 0.25),
        *blob(coat, (-1.85, 0), 1.3, 1.17),
        *blob(coat, (0.95, 0), 1.15, 1),
        (shade(coat, 0.14), oval((-2.35, 0), 0.6, 0.75)),
        *placed(_neck_and_head(coat), (1.3, 0), 0.55 * fallen),
        *sheet(shade(color, -0.3), _TRAPPINGS),
        *((mix(GOLD, color, 0.7 * fallen), bar((0.75, 1.22 * side), (-1.75, 1.3 * side), 0.12)) for side in (-1, 1)),
        (shade(color, 0.5), sketch.mark((-1.5, 0), 0.36, look.livery.corners)),
        *blob(DARK_WOOD, (0, 0), 0.85, 0.55),
    ]


def _neck_and_head(coat: Color) -> list[Shape]:
    skull = mirrored([(1.55, 0.25), (1.9, 0.45), (2.4, 0.42), (3.15, 0.26), (3.4, 0.2), (3.48, 0.08)])
    return [
        *taper(coat, [(0, 0), (0.6, 0), (1.2, 0), (1.7, 0)], 1.15, 0.7),
        *(shape for y in (-1, 1) for shape in sheet(coat, [(1.95, 0.2 * y), (1.4, 0.62 * y), (1.6, 0.15 * y)])),
        *sheet(shade(coat, 0.08), skull),
        (_BLAZE, [(2.2, 0), (2.5, 0.12), (3.3, 0.06), (3.3, -0.06), (2.5, -0.12)]),
        (_MANE, bar((-0.1, 0), (1.95, 0), 0.3)),
        *((BLACK, oval((2.3, 0.37 * y), 0.1, 0.07)) for y in (-1, 1)),
        *((DARK_WOOD, bar((2.95, 0.32 * y), (-0.3, 0.62 * y), 0.07)) for y in (-1, 1)),
    ]
