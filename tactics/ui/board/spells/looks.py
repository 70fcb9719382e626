"""What each `look` of a spell is drawn with: its colors, its mote, and the make-up of its blast."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from tactics.grid.lines import Spot
from tactics.ui.board.stage import Stage
from tactics.ui.kit import sketch
from tactics.ui.kit.sketch import Sprite
from tactics.ui.kit.theme import Color

_TURNS = 24
_LEAST_MOTE_PIXELS = 3


class Look(NamedTuple):
    dark: Color
    color: Color
    bright: Color
    mote: Sequence[Spot]
    """The outline of one spark, shard or drop. It has a radius of about 1, and flies toward positive x."""
    billows: float = 0
    rings: float = 0
    rays: float = 0
    """How much of a blast is rolling cloud, how much is rings that spread, and how much is rays."""


_FLAME = [(1, 0), (0.7, 0.5), (0.1, 0.55), (-1.5, 0.15), (-0.6, -0.1), (-1.1, -0.45), (0.1, -0.55), (0.7, -0.5)]
_SHARD = [(1.7, 0), (-0.3, 0.45), (-1.2, 0), (-0.3, -0.45)]
_STREAK = [(1.2, 0), (0.7, 0.28), (-2.2, 0), (0.7, -0.28)]
_WISP = [(0.9, 0), (0.4, 0.6), (-0.5, 0.5), (-1.6, -0.4), (-0.5, -0.1), (0.3, -0.6)]
_CHIP = [(0.9, 0.1), (0.4, 0.8), (-0.6, 0.6), (-0.9, -0.3), (0.1, -0.8)]

LOOKS = {
    "fire": Look((120, 22, 8), (255, 132, 36), (255, 240, 170), _FLAME, billows=1.0, rings=0.12),
    "frost": Look((40, 92, 160), (136, 214, 250), (240, 252, 255), _SHARD, billows=0.45, rays=0.65),
    "force": Look((58, 62, 170), (150, 170, 255), (245, 247, 255), _STREAK, rings=1.1, rays=0.22),
    "light": Look((236, 184, 84), (255, 226, 130), (255, 255, 240), sketch.star((0, 0), 1.3, 0.36, 4), 0, 0.3, 0.8),
    "shadow": Look((16, 6, 28), (158, 104, 214), (60, 24, 96), _WISP, billows=1.0, rays=0.2),
    "mind": Look((104, 44, 132), (240, 146, 226), (255, 232, 252), sketch.star((0, 0), 1.1, 0.5, 5), 0.3, 0.8),
    "venom": Look((30, 78, 22), (140, 214, 64), (226, 255, 160), sketch.oval((0, 0), 0.75, corners=12), billows=1.0),
    "stone": Look((74, 66, 56), (196, 180, 150), (232, 224, 204), _CHIP, billows=0.7),
    "web": Look((104, 108, 112), (218, 224, 222), (255, 255, 255), _STREAK, rings=0.15, rays=0.55),
}


def look_named(name: str) -> Look:
    """The look of this name. One that is unknown, as in a later version's recording, is drawn as force."""
    return LOOKS.get(name, LOOKS["force"])


def mote(stage: Stage, look: str, at: Spot, radius_ft: float, angle: float = 0, opacity: float = 1) -> None:
    """Draw one of a look's sparks, shards or drops."""
    if opacity > 0.04:
        pixels = max(_LEAST_MOTE_PIXELS, round(radius_ft * stage.camera.scale))
        sprite = _mote(look, pixels, round(angle / math.tau * _TURNS) % _TURNS)
        sprite.draw(stage.surface, stage.camera.to_pixels(at), opacity)


@lru_cache(maxsize=512)
def _mote(name: str, pixels: int, turn: int) -> Sprite:
    look, angle = look_named(name), turn * math.tau / _TURNS
    layers = ((look.dark, 1.2), (look.color, 1.0), (look.bright, 0.55))
    return Sprite.of([sketch.placed([(color, look.mote)], angle=angle, size=size)[0] for color, size in layers], pixels)


def motion_time(stage: Stage) -> float:
    """The clock for motion that only decorates. It stands still for a user who wants no flicker."""
    return 0 if stage.calm else stage.time
