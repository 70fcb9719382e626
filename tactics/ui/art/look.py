"""What decides a figure's sprite, and the outlined shapes that every figure is made of."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from tactics.engine.state.events import Item
from tactics.grid.lines import Spot
from tactics.ui.kit.sketch import Shape, bar, oval
from tactics.ui.kit.theme import Color, Livery

OUTLINE = (22, 20, 22)


class Look(NamedTuple):
    """Everything that decides a figure's sprite. The numbers are rounded, so that sprites can be cached."""

    figure: str
    size: float
    livery: Livery
    weapon: Item | None
    shield: Item | None
    posture: str
    """upright, prone, pain, fallen or surrendered; or for a man, teetering or falling"""
    swing: float = 0
    thrust_ft: float = 0
    features: tuple[str, ...] = ()
    flourish: str = ""
    """The motion that a wing, tail or tentacle is making."""
    effort: float = 0
    """How far the limb is through its `flourish`: from -1, drawn back, to 1, landing."""
    stride: int = 0
    """Which legs a moving horse has forward: -1 or 1."""
    offhand: Item | None = None
    """A second weapon, or a second shield."""
    strikes_with_offhand: bool = False


def blob(color: Color, center: Spot, radius_x: float, radius_y: float | None = None) -> list[Shape]:
    """An outlined oval."""
    radius_y = radius_y or radius_x
    return [(OUTLINE, oval(center, radius_x + 0.06, radius_y + 0.06)), (color, oval(center, radius_x, radius_y))]


def limb(color: Color, start: Spot, end: Spot, width: float) -> list[Shape]:
    """An outlined bar with round ends."""
    return [(OUTLINE, bar(start, end, width + 0.12)), (color, bar(start, end, width))]


def taper(color: Color, spine: Sequence[Spot], first: float, last: float) -> list[Shape]:
    """An outlined limb that bends along `spine`, `first` wide at its root and `last` wide at its tip."""
    joints = [(a, b, first + (last - first) * n / (len(spine) - 2)) for n, (a, b) in enumerate(pairwise(spine))]
    return [(paint, bar(a, b, width + rim)) for paint, rim in ((OUTLINE, 0.1), (color, 0)) for a, b, width in joints]


def sheet(color: Color, corners: Sequence[Spot]) -> list[Shape]:
    """An outlined polygon."""
    return [*((OUTLINE, bar(a, b, 0.11)) for a, b in pairwise((*corners, corners[0]))), (color, corners)]


def mirrored(half: Sequence[Spot]) -> list[Spot]:
    """The corners of a symmetrical polygon, given the half on one side of the x axis."""
    return [*half, *((x, -y) for x, y in reversed(half))]
