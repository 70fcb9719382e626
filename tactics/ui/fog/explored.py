"""What a side sees of the map after each of its looks, and what it has seen before."""

from collections.abc import Sequence

import numpy as np

from tactics.engine.display.sides.sightings import Looked
from tactics.grid.geometry import Point
from tactics.grid.terrain import Terrain
from tactics.ui.fog.sight_lines import BORDER_FT, Mask, mask_shape, pixels_a_foot, seen_from
from tactics.ui.playback.schedule import Cue

_NEVER = np.iinfo(np.int32).max
_NEAREST_TRIED = 400


class Explored:
    """Each pixel keeps the number of the look that first saw it, so going back in time needs no sight worked out."""

    def __init__(self, terrain: Terrain) -> None:
        self.fine = pixels_a_foot(terrain)
        self._first_seen = np.full(mask_shape(terrain), _NEVER, np.int32)
        self._looks: list[Looked] = []

    def take_in(self, looks: Sequence[Cue], count: int) -> None:
        """Work out the first `count` looks. Any that a rewind has replaced are forgotten."""
        kept = min(len(self._looks), len(looks))
        while kept and self._looks[kept - 1] is not looks[kept - 1].event:
            kept -= 1
        if kept < len(self._looks):
            del self._looks[kept:]
            self._first_seen[self._first_seen >= kept] = _NEVER
        for number in range(kept, count):
            look, last = looks[number].event, self._looks[-1] if self._looks else None
            assert isinstance(look, Looked)
            for eye in look.eyes - last.eyes if last and last.terrain is look.terrain else look.eyes:
                place, mask = seen_from(look.terrain, eye)
                part = self._first_seen[place]
                part[mask & (part == _NEVER)] = number
            self._looks.append(look)

    def ever_seen(self, count: int) -> Mask:
        """All that the first `count` looks have seen."""
        return self._first_seen < count

    def in_sight(self, count: int) -> Mask:
        """What the last of the first `count` looks sees."""
        whole = np.zeros(self._first_seen.shape, np.bool_)
        for look in self._looks[:count][-1:]:
            for eye in look.eyes:
                place, mask = seen_from(look.terrain, eye)
                whole[place] |= mask
        return whole

    def knows(self, point: Point, count: int) -> bool:
        """Whether the first `count` looks have seen all round a point."""
        x, y = ((each + BORDER_FT) * self.fine for each in point)
        around = self._first_seen[max(0, y - 1) : y + 1, max(0, x - 1) : x + 1]
        return bool(around.size and (around < count).all())

    def known_near(self, point: Point, count: int) -> list[Point]:
        """The known points that are nearest to a point, the nearest first."""
        fine, seen = self.fine, self.ever_seen(count)
        ys, xs = np.nonzero(seen[fine::fine, fine::fine] & seen[fine - 1 : -1 : fine, fine - 1 : -1 : fine])
        xs, ys = xs + 1 - BORDER_FT, ys + 1 - BORDER_FT
        nearest = np.argsort((xs - point[0]) ** 2 + (ys - point[1]) ** 2, kind="stable")[:_NEAREST_TRIED]
        return list(zip(xs[nearest].tolist(), ys[nearest].tolist(), strict=True))
