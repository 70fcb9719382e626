"""The fog on the board: dark where a side has never looked, and dim where it does not see now."""

import math

import numpy as np
import pygame
from numpy.typing import NDArray

from tactics.engine.display.sides.sightings import Looked
from tactics.grid.geometry import Point
from tactics.ui.board.camera import Camera
from tactics.ui.fog.explored import Explored
from tactics.ui.fog.sight_lines import BORDER_FT, Mask, corners_seen, wall_faces
from tactics.ui.kit import theme
from tactics.ui.playback.schedule import Schedule, count_landed

Opacity = NDArray[np.uint8]
_DIM = 0.64
_SOFT_FT = 0.5
_WALK_S, _OPENING_S, _FADE_STEPS = 0.55, 0.3, 8
_MOST_KEPT = 3


class Veil:
    """Sight is worked out only when the side looks anew, and the picture is scaled only when it or the view changes."""

    def __init__(self, schedule: Schedule) -> None:
        self._schedule = schedule
        self._explored: Explored | None = None
        self._opacities: dict[int, tuple[object, Opacity]] = {}
        """For the last few counts of looks: the last of those looks, and the fog after it."""
        self._picture: tuple[object, pygame.Surface, tuple[int, int]] | None = None
        self._snapped: tuple[object, Point] | None = None

    @property
    def is_on(self) -> bool:
        return self._schedule.start.fog and self._schedule.side is not None

    def knows(self, point: Point, time: float) -> bool:
        """Whether the side has seen this point by now."""
        count = count_landed(self._schedule.looks, time)
        return not self.is_on or self._up_to(count).knows(point, count)

    def nearest_known(self, point: Point, body_ft: int, time: float) -> Point:
        """The point, if it has been seen; or else the nearest that has, where a body can stand or a door opens."""
        if self.knows(point, time):
            return point
        count, terrain = count_landed(self._schedule.looks, time), self._schedule.view_at(time).terrain
        if self._snapped is None or self._snapped[0] != (point, body_ft, count, terrain):
            footing, plan = terrain.plan.footing(body_ft), terrain.plan
            near = self._up_to(count).known_near(point, count)
            free = (
                (x, y) for x, y in near if 0 <= x <= plan.width and 0 <= y <= plan.height and footing.going_at((x, y))
            )
            self._snapped = (point, body_ft, count, terrain), next(free, near[0] if near else point)
        return self._snapped[1]

    def corners(self, time: float) -> list[Point]:
        """Two corners for each of the side's fighters, of the box round what he sees nearby. Empty without fog."""
        count = count_landed(self._schedule.looks, time)
        look = self._schedule.looks[count - 1].event if self.is_on and count else None
        return [at for eye in look.eyes for at in corners_seen(look.terrain, eye)] if isinstance(look, Looked) else []

    def draw(self, surface: pygame.Surface, camera: Camera, time: float) -> None:
        if not self.is_on:
            return
        before, after, share = self._fade(time)
        looks = self._schedule.looks
        asked = looks[after - 1 : after], before, share, camera.origin, camera.scale, tuple(camera.rect)
        if self._picture is None or self._picture[0] != asked:
            self._picture = asked, *self._paint(camera, self._opacity(before), self._opacity(after), share)
        surface.blit(*self._picture[1:])

    def _fade(self, time: float) -> tuple[int, int, float]:
        """Two counts of looks, and how far the fog has gone from the one to the other.

        Sight follows a walk as it is made, and spreads through a door just after that has opened.
        """
        schedule, looks = self._schedule, self._schedule.looks
        count, second = count_landed(looks, time), schedule.second_at(time)
        if 0 < count < len(looks) and looks[count].event.second == second and not self._opens(count):
            lands = looks[count].lands
            starts = max(lands - _WALK_S, looks[count - 1].lands, schedule.ends[second - 1])
            if time > starts:
                return count, count + 1, _in_steps((time - starts) / (lands - starts))
        if count > 1 and self._opens(count - 1):
            last = looks[count - 1]
            ends = min(last.lands + _OPENING_S, schedule.ends[last.event.second])
            if time < ends:
                return count - 1, count, _in_steps((time - last.lands) / (ends - last.lands))
        return count, count, 1

    def _opens(self, number: int) -> bool:
        """Whether a look comes of a change to the map, and not of a move."""
        last, look = (self._schedule.looks[each].event for each in (number - 1, number))
        return isinstance(last, Looked) and isinstance(look, Looked) and last.eyes == look.eyes

    def _up_to(self, count: int) -> Explored:
        self._explored = self._explored or Explored(self._schedule.view_at(0).terrain)
        self._explored.take_in(self._schedule.looks, count)
        return self._explored

    def _opacity(self, count: int) -> Opacity:
        last = self._schedule.looks[count - 1] if count else None
        if count not in self._opacities or self._opacities[count][0] is not last:
            explored = self._up_to(count)
            ever, now = explored.ever_seen(count), explored.in_sight(count)
            opacity = np.full(ever.shape, 255, np.uint8)
            rows, columns = np.flatnonzero(ever.any(axis=1)), np.flatnonzero(ever.any(axis=0))
            if len(rows):
                part, soft = (
                    np.s_[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1],
                    round(_SOFT_FT * explored.fine),
                )
                known = _softened(ever[part], soft)
                faces = wall_faces(self._schedule.view_at(0).terrain, ever[part], part)  # or a thin door fades away
                light = (
                    np.maximum(np.clip(2 * known - 1, 0, 1), faces)
                    * ever[part]
                    * (1 - _DIM + _DIM * _softened(now[part], soft) / known.clip(0.01))
                )
                opacity[part] = 255 - 255 * light.clip(0, 1)
            self._opacities = dict([*list(self._opacities.items())[1 - _MOST_KEPT :], (count, (last, opacity))])
        return self._opacities[count][1]

    def _paint(
        self, camera: Camera, before: Opacity, after: Opacity, share: float
    ) -> tuple[pygame.Surface, tuple[int, int]]:
        """The part of the fog that is in view, at the board's scale, and the pixel of its corner."""
        assert self._explored is not None
        fine, sight = self._explored.fine, camera.in_sight(margin_ft=2).move(BORDER_FT, BORDER_FT)
        area = pygame.Rect([math.floor(each * fine) for each in sight]).clip((0, 0), after.shape[::-1])
        part = np.s_[area.top : area.bottom, area.left : area.right]
        small = pygame.Surface(area.size, pygame.SRCALPHA)
        small.fill(theme.VOID)
        mixed = (
            after[part] if share == 1 else before[part] * np.float32(1 - share) + after[part] * np.float32(share) + 0.5
        )
        pygame.surfarray.pixels_alpha(small)[:] = mixed.T
        # Smooth scaling puts the first pixel's middle at the corner, and the last one's at the far edge.
        left, top = camera.to_pixels(((area.left + 0.5) / fine - BORDER_FT, (area.top + 0.5) / fine - BORDER_FT))
        size = [max(1, round((each - 1) / fine * camera.scale)) for each in area.size]
        return pygame.transform.smoothscale(small, size), (round(left), round(top))


def _in_steps(share: float) -> float:
    return round(share * _FADE_STEPS) / _FADE_STEPS


def _softened(mask: Mask, radius: int) -> NDArray[np.float32]:
    """A mask blurred over this many pixels each way, from 0 to 1."""
    soft = np.pad(mask, 1 + radius).astype(np.float32)
    for _ in range(1 + radius):
        soft = soft[2:] + soft[1:-1] + soft[:-2]
        soft = soft[:, 2:] + soft[:, 1:-1] + soft[:, :-2]
    blurred: NDArray[np.float32] = soft / np.float32(9 ** (1 + radius))
    return blurred
