"""Rough odds, by which an AI can weigh hundreds of places and styles in the time of a few exact previews."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from tactics.engine.orders.preview import Preview
from tactics.grid.course import Behind


@dataclass(frozen=True, slots=True, eq=False)
class Backdrop:
    """What is behind a man. Places that are alike share one, which is quick to look up by."""

    behind: Behind


class Glance(NamedTuple):
    """What one style of attack might do, from where the fighter stands."""

    times: float
    """About how many times a normal blow's harm it does for each second. Infinite if only a preview can tell."""
    works: float = 0
    """For a maneuver, about its chance to have its effect."""


class Sketch(Protocol):
    """One man's blow at another, wherever the two may stand."""

    def odds(self, backdrop: Backdrop, own_penalty: int, foes_penalty: int) -> Preview:
        """The blow with this behind the foe, and these penalties for cramped space. It is shared with other askers."""

    def glances(self, backdrop: Backdrop, own_penalty: int, foes_penalty: int) -> Sequence[Glance]:
        """For a normal blow, a glance at each attack in the order of `Action.choices_against`, legal or not."""
