"""How deeply a tactician thinks. The master differs from the tactician in nothing else."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Depth:
    bearings: int
    """How many directions from his foe he tries standing in: 16 or 32. With several foes on him he tries half."""
    footwork_s: int
    """The seconds before a blow in which he moves for position, and so the most moves in a plan."""
    leading_s: int
    """The most seconds for which he plans to lead a foe."""
    watches_every_second: bool
    """Whether he looks again in each of those seconds, and so answers a foe's footwork."""
    styles: int
    """How many styles of attack he previews, besides a normal blow, of those that show promise at a glance."""
    foes: int
    """How many of the nearest foes he chooses among."""


TACTICIAN = Depth(bearings=16, footwork_s=2, leading_s=3, watches_every_second=False, styles=3, foes=4)
MASTER = Depth(bearings=32, footwork_s=3, leading_s=5, watches_every_second=True, styles=8, foes=6)
