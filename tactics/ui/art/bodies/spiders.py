"""A giant spider seen from above, facing along x. The unit of length is half the width of its body."""

from tactics.grid.lines import Spot
from tactics.ui.art.look import Look, blob, sheet, taper
from tactics.ui.kit import sketch
from tactics.ui.kit.sketch import Shape, oval
from tactics.ui.kit.theme import Color, mix, shade

_CHITIN, _EYE, _FANG = (62, 50, 58), (255, 96, 72), (236, 226, 200)
_LEGS = (
    ((0.55, 0.2), (1.05, 0.72), (1.55, 0.78), (1.95, 0.55)),
    ((0.42, 0.28), (0.68, 0.98), (1.05, 1.38), (1.42, 1.52)),
    ((0.25, 0.28), (0.05, 1.02), (-0.22, 1.48), (-0.58, 1.74)),
    ((0.1, 0.2), (-0.5, 0.88), (-1.15, 1.18), (-1.75, 1.12)),
)
"""The hip, knee, ankle and foot of each leg on one side, from the front."""


def spider(look: Look, color: Color) -> list[Shape]:
    shell = shade(color, -0.35) if look.posture == "fallen" else mix(_CHITIN, color, 0.12)
    bite = min(1.0, 0.6 * abs(look.thrust_ft) + 0.25 * abs(look.swing))
    shapes: list[Shape] = []
    for side in (-1, 1):
        for number, leg in enumerate(_LEGS):
            joints = [(x, y * side) for x, y in _posed(leg, look, bite if number == 0 else 0)]
            shapes += taper(shade(shell, 0.14), joints, 0.17, 0.06)
            shapes += [(mix(shell, color, 0.8), oval(joint, 0.075, corners=8)) for joint in joints[1:3]]
        fang = [(0.85, 0.06), (0.85, 0.24), (1.15 + 0.3 * bite, 0.2), (1.3 + 0.4 * bite, 0.05)]
        shapes += sheet(_FANG, [(x, y * side) for x, y in fang])
    eyes = [(0.78, 0.09, 0.065), (0.68, 0.22, 0.045), (0.58, 0.1, 0.04)]
    return [
        *shapes,
        *blob(shell, (-0.68, 0), 0.78, 0.62),
        (shade(shell, 0.13), oval((-0.62, -0.06), 0.6, 0.44)),
        *(
            (mix(shell, color, 0.7), [(x, 0), (x + 0.14, -y), (x + 0.08, 0), (x + 0.14, y)])
            for x, y in ((-1.32, 0.2), (-1.12, 0.32))
        ),
        (color, sketch.mark((-0.55, 0), 0.3, look.livery.corners)),
        *blob(shade(shell, 0.06), (0.45, 0), 0.48, 0.38),
        *((_EYE, oval((x, y * side), size)) for x, y, size in eyes for side in (-1, 1) if look.posture != "fallen"),
    ]


def _posed(leg: tuple[Spot, ...], look: Look, lunge: float) -> list[Spot]:
    """A leg that reaches forward with a bite, or is curled in if the spider is down."""
    hip, knee, ankle, _ = leg
    if look.posture != "upright":
        return [hip, knee, (ankle[0] * 0.8 + 0.25, knee[1] + 0.1), (hip[0] + 0.35, knee[1] * 0.62)]
    return [(x + 0.14 * lunge * number, y * (1 - 0.08 * lunge * number)) for number, (x, y) in enumerate(leg)]
