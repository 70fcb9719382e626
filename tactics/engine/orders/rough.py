"""Rough odds, by which an AI sifts many places and many styles before it previews the few that are left."""

from dataclasses import dataclass
from typing import NamedTuple, Protocol

from tactics.grid.course import Behind


@dataclass(frozen=True, slots=True, eq=False)
class Backdrop:
    """What is behind a man. Places that are alike share one, which is quick to look up by."""

    behind: Behind


class Sketch(Protocol):
    """One man's normal blow at another, wherever the two may stand."""

    @property
    def wait_s(self) -> int:
        """The seconds from one such blow to the next."""

    def odds(self, backdrop: Backdrop, own_penalty: int, foes_penalty: int) -> tuple[float, float]:
        """The blow's harm and its chance to hit, with this behind the foe and these penalties for cramped space."""


class Glance(NamedTuple):
    """What one style of attack might do, from where the fighter stands."""

    times: float
    """About how many times a normal blow's harm it does for each second. Infinite if only a preview can tell."""
    works: float = 0
    """For a maneuver, about its chance to have its effect."""
