"""Setting a map's scale from a drag across the squares of its picture."""

import math
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from tactics.files.maps.battle_map import PICTURE_PIXELS, BattleMap, Picture, check_size
from tactics.grid import cells
from tactics.grid.lines import Spot

_MOST_CROPPED_FT = 0.4
"""A strip of picture this narrow outside its first grid line is cut off. A wider one gets a square of its own."""
_SLIP_OF_THE_HAND = 0.16
"""The share of a square by which a drag may miss a grid line."""
_LEAST_SQUARE_PIXELS, _LEAST_LINES = 8, 4
_Profile = NDArray[np.float32]


@dataclass(frozen=True, slots=True)
class Squares:
    """A picture's grid, in the feet of the map as it is."""

    corner: Spot
    """Any point at which two of the grid's lines cross."""
    size: Spot
    """The width and height of one square. They differ on a picture that is stretched."""


def dragged_squares(battle_map: BattleMap, start: Spot, end: Spot, count: float) -> Squares:
    """The grid that a drag across `count` squares gives. Along an axis that it hardly moves on, it tells nothing."""
    left, top, width, height = battle_map.picture_area_ft
    across, down = battle_map.picture.size() if battle_map.picture else (width, height)
    feet_a_pixel = width / across, height / down
    moved = [abs(end[axis] - start[axis]) / feet_a_pixel[axis] for axis in (0, 1)]
    is_diagonal = min(moved) > 0.85 * max(moved)
    side = (sum(moved) / 2 if is_diagonal else max(moved)) / count
    x, y = (start[axis] if moved[axis] > side / 2 else (left, top)[axis] for axis in (0, 1))
    return Squares((x, y), (side * feet_a_pixel[0], side * feet_a_pixel[1]))


def drawn_squares(battle_map: BattleMap, about: Squares) -> Squares | None:
    """The grid that is drawn on the picture, if it has one with squares of about this size."""
    if battle_map.picture is None:
        return None
    left, top, width, height = battle_map.picture_area_ft
    gray = np.asarray(Picture(battle_map.picture.source).decoded(PICTURE_PIXELS).convert("L"))
    feet_a_pixel = width / gray.shape[1], height / gray.shape[0]
    rough = about.size[0] / feet_a_pixel[0]
    if not _LEAST_SQUARE_PIXELS <= rough <= min(gray.shape) / _LEAST_LINES:
        return None
    profiles = [_lines_across(each, rough) for each in (gray, gray.T)]
    step = rough / max(gray.shape) / 2
    sides = np.arange(rough * (1 - _SLIP_OF_THE_HAND), rough * (1 + _SLIP_OF_THE_HAND), max(step, rough / 4000))
    side = float(max(sides, key=lambda side: sum(_best_start(profile, side)[1] for profile in profiles)))
    starts = [_best_start(profile, side)[0] for profile in profiles]
    for profile, start in zip(profiles, starts, strict=True):
        on_lines = profile[np.rint(np.arange(start, len(profile) - 1, side)).astype(np.intp)]
        if np.median(on_lines) < 1.5 * np.median(profile) + 0.3:
            return None
    corner = left + (starts[0] + 0.5) * feet_a_pixel[0], top + (starts[1] + 0.5) * feet_a_pixel[1]
    return Squares(corner, (side * feet_a_pixel[0], side * feet_a_pixel[1]))


def _lines_across(gray: NDArray[np.uint8], square_pixels: float) -> _Profile:
    """For each column of pixels, how much it stands out as a thin line, whether dark or light."""
    rows, reach = gray[:: max(1, len(gray) // 500)].astype(np.float32), max(2, round(square_pixels / 14))
    beside = np.pad(rows, ((0, 0), (reach, reach)), mode="edge")
    before, after = rows - beside[:, : -2 * reach], rows - beside[:, 2 * reach :]
    ridge = np.sign(before) * np.minimum(np.abs(before), np.abs(after)) * (before * after > 0)
    return np.asarray(np.abs(ridge.clip(-25, 25).mean(axis=0)), np.float32)


def _best_start(profile: _Profile, side: float) -> tuple[float, float]:
    """The pixel of the first of the evenly spaced lines that stand out most, and how much they do."""
    offsets = np.rint(side * np.arange(int((len(profile) - 2) / side))).astype(np.intp)
    strength = np.sqrt(profile[offsets[:, None] + np.arange(math.ceil(side))]).mean(axis=0)
    return float(strength.argmax()), float(strength.max())


@dataclass(frozen=True, slots=True)
class Rescaling:
    """A change of scale that makes a picture's squares `square_ft` wide, and lays the map's grid on them."""

    before: BattleMap
    squares: Squares
    square_ft: float

    def moved(self, spot: Spot) -> Spot:
        """Where a place on the picture comes to lie."""
        return self._moved(spot[0], 0), self._moved(spot[1], 1)

    @property
    def size_ft(self) -> tuple[int, int]:
        left, top, width, height = self.before.picture_area_ft
        right, bottom = self.moved((left + width, top + height))
        return round(right), round(bottom)

    def rescaled(self) -> BattleMap:
        """The new map. What was painted stays on its part of the picture, and what lies off the picture is wall."""
        assert self.before.picture
        (width, height), (left, top, across, down) = self.size_ft, self.before.picture_area_ft
        check_size(width, height)
        (x, y), (right, bottom) = self.moved((left, top)), self.moved((left + across, top + down))
        terrain = self.before.terrain
        new = np.full((height, width), terrain.plan.char_for(cells.WALL))
        new[max(0, round(y)) :, max(0, round(x)) :] = floor = terrain.plan.char_for(cells.FLOOR)
        painted = [
            (column, row, char)
            for row, line in enumerate(terrain.drawn)
            if top <= row + 0.5 <= top + down and line.strip(floor)
            for column, char in enumerate(line)
            if char != floor and left <= column + 0.5 <= left + across
        ]
        order = {cells.WALL: 1, cells.CLOSED_DOOR: 2, cells.OPEN_DOOR: 2}  # where cells fall together, these win
        for column, row, char in sorted(painted, key=lambda each: order.get(terrain.cell(*each[:2]), 0)):
            new[self._span(row, 1), self._span(column, 0)] = char
        plain = replace(self.before, terrain=terrain.redrawn(["".join(row) for row in new.tolist()]), notes=())
        return plain.with_picture(self.before.picture.source, (x, y, right - x, bottom - y))

    def _moved(self, feet: float, axis: int) -> float:
        edge, by = self.before.picture_area_ft[axis], self.square_ft / self.squares.size[axis]
        first_line = (self.squares.corner[axis] - edge) * by
        squares_before = math.ceil((first_line - _MOST_CROPPED_FT) / self.square_ft)
        return round((feet - edge) * by - first_line + squares_before * self.square_ft, 2)

    def _span(self, cell: int, axis: int) -> slice:
        """The new cells that an old one covers along an axis: one at least, so that a wall gets no gap."""
        first, past = (max(0, round(self._moved(each, axis))) for each in (cell, cell + 1))
        return slice(first, max(past, first + 1))
