"""What a spell does to one fighter, drawn on his token: timed effects while they last, and a save or a cure."""

import math
from collections.abc import Callable
from functools import lru_cache

from tactics.engine.display.view import FighterView
from tactics.engine.state.spell_events import EffectChanged
from tactics.grid.lines import Spot
from tactics.ui.board.impacts.particles import fading, puff, slowing
from tactics.ui.board.spells.looks import look_named, mote, motion_time
from tactics.ui.board.stage import Stage
from tactics.ui.kit import sketch, theme
from tactics.ui.kit.sketch import Shape, Sprite, bar, oval, step
from tactics.ui.kit.theme import Color

HEALING = (120, 232, 150)
CURE_S, SAVE_S = 1.3, 0.8
_LEAST_SIGN_PIXELS = 9
_FATIGUE = (170, 176, 196)


def color_of(effect: EffectChanged) -> Color:
    return _FATIGUE if effect.state == "spell_fatigue" else look_named(effect.look).color


def draw_under(stage: Stage, fighter: FighterView, effect: EffectChanged) -> None:
    """A glow under a fighter whose effect changes his numbers, or comes again."""
    if effect.state is None:
        puff(stage, stage.poses[fighter.name].at, fighter.body.body_ft * 1.15, color_of(effect), 0.6)


def draw_over(stage: Stage, fighter: FighterView, effect: EffectChanged, number: int) -> None:
    """Draw a fighter's effect, which is the one of this `number` among those that he has."""
    at, size, time = stage.poses[fighter.name].at, fighter.body.body_ft / 2, motion_time(stage)
    color = color_of(effect)
    match effect.state:
        case "asleep":
            for n in range(3):
                share = (time * 0.45 + (n + 0.5) / 3) % 1
                risen = at[0] + size * (0.4 + share), at[1] - size * (0.4 + 1.7 * share)
                _draw_sign(stage, _letter_z, color, risen, 0.28 + 0.3 * share, fading(share))
        case "held":
            _draw_sign(stage, _strands, color, at, 1.45 * size)
        case "paralyzed":
            _draw_sign(stage, _crystal, color, at, 1.4 * size)
        case "blind":
            _draw_sign(stage, _struck_eye, color, (at[0] - size, at[1] - size), 0.65)
        case "fleeing":
            _draw_sign(stage, _alarm, color, (at[0] + size + 0.06 * math.sin(30 * time), at[1] - size), 0.65)
        case "spell_fatigue":
            _draw_sign(stage, _hourglass, color, (at[0] + size, at[1] + size), 0.55)
        case _ if effect.hostile:
            for n in range(5):
                share = (time * 0.6 + n / 5) % 1
                risen = at[0] + size * math.sin(n * 2.4 + number), at[1] + size * (0.7 - 2 * share)
                mote(stage, effect.look, risen, 0.17, -math.pi / 2, min(fading(share), 5 * share))
        case _:
            for n in range(3):
                angle = time * 1.3 + math.tau * n / 3 + number
                mote(stage, effect.look, step(at, angle, 1.4 * size), 0.2, angle + math.pi / 2)


def draw_cure(stage: Stage, fighter: FighterView, share: float) -> None:
    """Crosses that rise from a fighter who has been healed."""
    (x, y), size = stage.poses[fighter.name].at, fighter.body.body_ft / 2
    puff(stage, (x, y), size * (2 + slowing(share)), HEALING, 0.7 * (1 - share), shines=True)
    for n in range(7):
        if 0 < (own := share * 1.5 - n / 14) < 1:
            at = x + 1.4 * size * math.sin(n * 2.4), y + size * (0.8 * math.cos(n * 1.7) - 2 * own)
            _draw_sign(stage, _cross, HEALING, at, 0.3 + 0.1 * (n % 2), fading(own))


def draw_save(stage: Stage, fighter: FighterView, share: float) -> None:
    """The bright shell that a spell breaks on."""
    size = fighter.body.body_ft * (0.75 + 0.15 * slowing(share))
    _draw_sign(stage, _shell, theme.WHITE, stage.poses[fighter.name].at, size, 1 - share**2)


def _draw_sign(
    stage: Stage, shapes: Callable[[Color], list[Shape]], color: Color, at: Spot, radius_ft: float, opacity: float = 1
) -> None:
    pixels = max(round(_LEAST_SIGN_PIXELS * min(1, radius_ft / 0.6)), round(radius_ft * stage.camera.scale))
    _sign(shapes, color, pixels).draw(stage.surface, stage.camera.to_pixels(at), opacity)


@lru_cache(maxsize=128)
def _sign(shapes: Callable[[Color], list[Shape]], color: Color, pixels: int) -> Sprite:
    return Sprite.of(shapes(color), pixels)


def _badge(color: Color) -> list[Shape]:
    return [(color, oval((0, 0), 1.08)), (theme.BACKGROUND, oval((0, 0), 0.94))]


def _letter_z(color: Color) -> list[Shape]:
    strokes = ((-0.7, -0.8), (0.7, -0.8)), ((0.7, -0.8), (-0.7, 0.8)), ((-0.7, 0.8), (0.7, 0.8))
    inks = (theme.BACKGROUND, 0.8), (theme.shade(color, 0.4), 0.4)
    return [(ink, bar(*each, width)) for ink, width in inks for each in strokes]


def _strands(color: Color) -> list[Shape]:
    ends = [(step((0, 0), n * 1.1, 1), step((0, 0), n * 1.1 + 2.3 + 0.4 * (n % 3), 1)) for n in range(7)]
    return [(ink, bar(*each, width)) for ink, width in (((0, 0, 0, 120), 0.13), (color, 0.06)) for each in ends]


def _crystal(color: Color) -> list[Shape]:
    corners = sketch.mark((0, 0), 1, 6)
    edges: list[Shape] = [(theme.shade(color, 0.4), bar(corners[n - 1], corners[n], 0.08)) for n in range(6)]
    return [((*color, 90), corners), ((*theme.WHITE, 110), [corners[0], corners[5], corners[4]]), *edges]


def _struck_eye(color: Color) -> list[Shape]:
    eye: list[Shape] = [(color, oval((0, 0), 0.72, 0.4)), (theme.BACKGROUND, oval((0, 0), 0.24))]
    inks = (theme.BACKGROUND, 0.36), (theme.BLOOD, 0.18)
    return [*_badge(color), *eye, *((ink, bar((-0.5, 0.5), (0.5, -0.5), width)) for ink, width in inks)]


def _alarm(color: Color) -> list[Shape]:
    ink = theme.shade(color, 0.5)
    return [*_badge(color), (ink, [(-0.2, -0.65), (0.2, -0.65), (0.1, 0.2), (-0.1, 0.2)]), (ink, oval((0, 0.5), 0.17))]


def _hourglass(color: Color) -> list[Shape]:
    return [*_badge(color), *((color, [(-0.45, y), (0.45, y), (0, -y / 8)]) for y in (-0.6, 0.6))]


def _cross(color: Color) -> list[Shape]:
    inks = ((24, 84, 44), 0.9), (theme.shade(color, 0.4), 0.55)
    return [(ink, bar((-x, x - 0.7), (x, 0.7 - x), width)) for ink, width in inks for x in (0, 0.7)]


def _shell(color: Color) -> list[Shape]:
    return [((*color, 235), oval((0, 0), 1, corners=36)), ((*color, 50), oval((0, 0), 0.9, corners=36))]
