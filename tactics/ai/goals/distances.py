"""How far it is to walk to each point near a fighter, for him and for his foes."""

from collections.abc import Iterable
from functools import lru_cache

import numpy as np
import numpy.typing as npt

from tactics.engine.state.fighter import Fighter
from tactics.engine.state.world import World
from tactics.grid.geometry import Point
from tactics.grid.plan import SHUNNED
from tactics.grid.regions import Mask
from tactics.grid.terrain import Terrain

Feet = npt.NDArray[np.int16]
NEVER_FT = 999
_SEEN_FT = 80
_FARTHEST_FT = 160
_BLOCK_FT = 16


class Surroundings:
    """A square of the map around a fighter. Its arrays are indexed [y, x], from the square's own corner."""

    def __init__(self, world: World, fighter: Fighter) -> None:
        self.terrain = world.terrain
        self.left, self.top = (max(0, (each - _SEEN_FT) // _BLOCK_FT * _BLOCK_FT) for each in fighter.at)

    def walks(self, fighters: Iterable[Fighter], terrain: Terrain | None = None, avoiding: Mask | None = None) -> Feet:
        """The feet that the nearest of these fighters has to walk to each point, or `NEVER_FT`."""
        terrain, walkers = terrain or self.terrain, list(fighters)
        feet = np.full(_floor(terrain, 2, self.left, self.top).shape, NEVER_FT, np.int16)
        for body_ft in sorted({each.body.body_ft for each in walkers}):
            starts = [each.at for each in walkers if each.body.body_ft == body_ft]
            floor = _floor(terrain, body_ft, self.left, self.top).copy()
            for door in terrain.plan.barred_doors & terrain.closed:
                if all(map(terrain.plan.door(door).is_barred_to, starts)):
                    floor &= ~self.mask((x + 1, y + 1) for x, y in terrain.plan.doors[door])
                    floor &= ~self.mask(terrain.plan.doors[door])
            floor = floor if avoiding is None else floor & ~avoiding
            feet = np.minimum(feet, _flood(floor.tobytes(), self.mask(starts).tobytes(), floor.shape))
        return feet

    def mask(self, points: Iterable[Point]) -> Mask:
        marked = np.zeros_like(_floor(self.terrain, 2, self.left, self.top))
        for x, y in filter(self.holds, points):
            marked[y - self.top, x - self.left] = True
        return marked

    def holds(self, at: Point) -> bool:
        height, width = _floor(self.terrain, 2, self.left, self.top).shape
        return bool(0 <= at[0] - self.left < width and 0 <= at[1] - self.top < height)

    def cut(self, whole: Mask) -> Mask:
        """The part of a mask of the whole map that lies in this square."""
        return _cut(whole, self.left, self.top)

    def at(self, feet: Feet, at: Point) -> int:
        return int(feet[at[1] - self.top, at[0] - self.left]) if self.holds(at) else NEVER_FT

    def highest(self, scores: npt.NDArray[np.int32]) -> Point:
        y, x = divmod(int(np.argmax(scores)), scores.shape[1])
        return x + self.left, y + self.top

    def way_to(self, feet: Feet, end: Point) -> list[Point]:
        """The steps of the shortest walk to `end`, from wherever `feet` are counted. Empty if there is none."""
        way = [end] if self.at(feet, end) < NEVER_FT else []
        while way and self.at(feet, way[-1]):
            x, y = way[-1]
            around = (
                (x + dx, y + dy) for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1))
            )
            way.append(min(around, key=lambda step: self.at(feet, step)))
        return way[::-1]


def _cut(whole: Mask, left: int, top: int) -> Mask:
    side = 2 * _SEEN_FT + _BLOCK_FT
    return whole[top : top + side, left : left + side]


@lru_cache(maxsize=32)
def _floor(terrain: Terrain, body_ft: int, left: int, top: int) -> Mask:
    """Where a body can stand with every door open, and be on no hazard."""
    footing = terrain.plan.footing(body_ft)
    going = np.frombuffer(footing.going, np.uint8).reshape(footing.standable.shape)
    return _cut(footing.standable, left, top) & _cut(going < SHUNNED, left, top)


@lru_cache(maxsize=64)
def _flood(floor_bytes: bytes, starts_bytes: bytes, shape: tuple[int, ...]) -> Feet:
    """A wave from the starts. It goes cornerwise at every other foot, which comes within a tenth of the true walk."""
    floor, starts = (np.frombuffer(each, np.bool_).reshape(shape) for each in (floor_bytes, starts_bytes))
    feet, reached = np.where(starts, 0, NEVER_FT).astype(np.int16), starts
    for step in range(1, _FARTHEST_FT):
        wider = reached.copy()
        wider[:, 1:] |= reached[:, :-1]
        wider[:, :-1] |= reached[:, 1:]
        rows = wider.copy() if step % 2 else reached
        wider[1:] |= rows[:-1]
        wider[:-1] |= rows[1:]
        new = wider & floor & ~reached
        if not new.any():
            break
        feet[new], reached = step, reached | new
    return feet
