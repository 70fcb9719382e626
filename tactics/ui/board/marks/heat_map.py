"""The danger overlay. Its survey is made a little each frame, and each new place is shown as it comes."""

import math
import time
from collections.abc import Callable, Iterator
from functools import lru_cache

import numpy as np
import pygame
from numpy.typing import NDArray

from tactics.engine.fight import Fight
from tactics.engine.predict.danger import AROUND_FT, Danger, survey
from tactics.engine.state.components import Engaged
from tactics.grid.geometry import Point, distance_ft, squared_distance
from tactics.ui.board.camera import Camera
from tactics.ui.board.fighters.labels import Labels
from tactics.ui.kit import theme

_CHANCES = 0, 0.05, 0.2, 0.5, 1
_PAINTS = (70, 190, 170, 30), (206, 220, 110, 78), (250, 190, 70, 104), (244, 96, 48, 122), (214, 24, 56, 145)
"""The scale, which is the same on every map: a color for each of those chances, evenly spaced on the key."""
_ON_A_HAZARD = (150, 40, 170, 130)
_DOES = {"slam": "slams {} here", "fall": "throws {} over the edge", "hazard": "throws {} onto a hazard"}


class HeatMap:
    def __init__(self) -> None:
        self.places: dict[Point, Danger] = {}
        self.fighter = self.foe = ""
        self.is_known: Callable[[Point], bool] = lambda at: True
        """Under fog, whether the side on show has seen a place."""
        self._asked: object = None
        self._work: Iterator[dict[Point, Danger | None]] | None = None
        self._colors: tuple[pygame.Rect, pygame.Surface] | None = None
        self._cramped: dict[Point, int] = {}
        self._large: tuple[object, pygame.Surface] | None = None
        self._risks: list[str] = []
        self._has_hazards = False

    @property
    def is_whole(self) -> bool:
        return self._work is None

    def clear(self) -> None:
        self.places, self._asked, self._work = {}, None, None

    def follow(self, fight: Fight, chosen: str | None, foe: str | None, budget_s: float = math.inf) -> None:
        if (fight, fight.second, chosen, foe) != self._asked:
            self._asked = fight, fight.second, chosen, foe
            self._begin(fight, chosen, foe)
        until = time.perf_counter() + budget_s
        while self._work and time.perf_counter() < until:
            found, self._colors = next(self._work, None), None
            self._work = self._work if found else None
            for at, danger in (found or {}).items():
                self.places.pop(at, None)
                self.places.update({at: danger} if danger and self.is_known(at) else {})

    def draw(self, surface: pygame.Surface, camera: Camera) -> None:
        """Draw the heat map. Each place is one pixel of a small picture, and the part in sight is scaled up."""
        if not self.places:
            return
        area, colors = self._colors = self._colors or self._colored()
        seen, scale = area.clip(camera.in_sight(margin_ft=3)), camera.scale
        if min(seen.size) > 1:
            asked = colors, tuple(seen), scale
            if self._large is None or self._large[0] != asked:
                self._large = asked, self._enlarged(colors.subsurface(seen.move(-area.x, -area.y)), seen, scale)
            surface.blit(self._large[1], camera.to_pixels(seen.topleft))

    def label(self, labels: Labels, camera: Camera, *, at_the_mouse: bool = True) -> None:
        """Draw the key, and give the figures of the place under the mouse."""
        if not self.places:
            return
        brush, px, kind = labels.brush, labels.brush.px, labels.brush.type(12)
        words, *lines = self.key()
        widest = max(brush.type(12, "bold").width(words), *map(kind.width, lines))
        plate_width = min(max(px(216), widest + px(20)), px(340))
        plate = pygame.Rect(camera.rect.left + px(8), camera.rect.top + px(8), plate_width, px(60 + 16 * len(lines)))
        brush.panel(plate, theme.BACKGROUND, 6, 215)
        left, width = plate.left + px(10), plate.width - px(20)
        brush.text(words, brush.type(12, "bold"), theme.TEXT, width, topleft=(left, plate.top + px(6)))
        bar = pygame.Rect(left, plate.top + px(26), width, px(8))
        brush.surface.blit(_scale_of_colors(bar.size), bar)
        for number, chance in enumerate(_CHANCES):
            share, figure = number / (len(_CHANCES) - 1), f"{chance:.0%}"
            brush.text(
                figure, kind, theme.DIM, topleft=(left + share * (width - kind.width(figure)), bar.bottom + px(2))
            )
        for number, line in enumerate(lines):
            brush.text(line, kind, theme.DIM, width, topleft=(left, plate.top + px(53 + 16 * number)))
        labels.keep_clear(plate)
        x, y = map(round, camera.to_feet(brush.mouse))
        if at_the_mouse and camera.rect.collidepoint(brush.mouse) and (here := self.places.get((x, y))):
            labels.pill(self.words_for(here), theme.TEXT, brush.mouse, radius=px(6), above=True, size=12)

    def key(self) -> list[str]:
        """The heading of the key, and the lines under its scale. They name only the risks that are on the map."""
        *others, last = self._risks or ["slam"]
        lines = [f"{self.foe} {_DOES[last].format(self.fighter)}"]
        if others:
            lines = [
                f"Risk to {self.fighter} from {self.foe}'s blow",
                f"the likeliest of {', '.join(others)} and {last}",
            ]
        lines += ["purple: he would stand on a hazard"] * self._has_hazards
        worst = max(self._cramped.values(), default=0)
        return [*lines, f"hatched: cramped, to \N{MINUS SIGN}{worst}" if worst else "no place here is cramped"]

    def words_for(self, place: Danger) -> str:
        chances = [f"{name} {place.risks.get(name, 0):.0%}" for name in place.risks or self._risks or ["slam"]]
        cramped = [f"cramped \N{MINUS SIGN}{place.penalty}"] * bool(place.penalty)
        return " · ".join(
            ["on a hazard", *chances[: len(place.risks)], *cramped] if place.is_on_a_hazard else chances + cramped
        )

    def _begin(self, fight: Fight, chosen: str | None, foe_name: str | None) -> None:
        """Start a survey: by default for the first fighter who stands, against the foe he faces or the nearest."""
        with fight.world() as world:
            fighter = next(iter(sorted(world.crowd.standing, key=lambda each: each.name != chosen)), None)
            if fighter is None or not (foes := world.enemies(fighter)):
                self.places, self._work = {}, None
                return
            faced = engaged.foe if (engaged := fighter.get(Engaged)) else None
            foe = min(foes, key=lambda f: (f.name != foe_name, f is not faced, squared_distance(f.at, fighter.at)))
        self.places = {at: each for at, each in self.places.items() if distance_ft(at, foe.at) <= AROUND_FT}
        self.fighter, self.foe, self._colors = fighter.name, foe.name, None
        self._work = survey(fight, fighter.name, foe.name)

    def _colored(self) -> tuple[pygame.Rect, pygame.Surface]:
        xs, ys = zip(*self.places, strict=True)
        area = pygame.Rect(min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1).inflate(2, 2)
        unlike = {id(each): each for each in self.places.values()}  # places that are alike share one Danger
        risks = {key: each.risks for key, each in unlike.items()}
        worst = {key: max(each.values(), default=0) for key, each in risks.items()}
        self._risks = [name for name in _DOES if any(name in each for each in risks.values())]
        self._has_hazards = any(each.is_on_a_hazard for each in unlike.values())
        paints = dict(zip(worst, _paints(np.array(list(worst.values()))).tolist(), strict=True))
        paints |= {key: _ON_A_HAZARD for key, each in unlike.items() if each.is_on_a_hazard}
        grid = np.zeros((area.height, area.width, 4))
        grid[np.array(ys) - area.y, np.array(xs) - area.x] = [paints[id(each)] for each in self.places.values()]
        self._cramped = {at: each.penalty for at, each in self.places.items() if each.penalty}
        return area, pygame.image.frombytes(
            _softened(grid).astype(np.uint8)[..., [2, 1, 0, 3]].tobytes(), area.size, "BGRA"
        )

    def _enlarged(self, part: pygame.Surface, seen: pygame.Rect, scale: float) -> pygame.Surface:
        """A part of the small picture, blended from each point to the next, and hatched where he would be cramped."""
        large = pygame.transform.smoothscale(part, (round((seen.width - 1) * scale), round((seen.height - 1) * scale)))
        for x, y in self._cramped:
            ends = [((x - seen.x + n) * scale, (y - seen.y - n) * scale) for n in (-0.5, 0.5)]
            pygame.draw.line(large, (*theme.BACKGROUND, 150), ends[0], ends[1], 1 + (scale > 24))
        return large


def _paints(chances: NDArray[np.float64]) -> NDArray[np.float64]:
    """The red, green, blue and opacity for each chance."""
    return np.stack([np.interp(chances, _CHANCES, channel) for channel in zip(*_PAINTS, strict=True)], axis=-1)


def _softened(grid: NDArray[np.float64]) -> NDArray[np.float64]:
    """Blend each place with those beside it, so that the grid's steps do not show. Empty places stay clear."""
    is_known = grid[..., 3:] > 0
    sums = np.concatenate([grid, is_known], axis=-1)
    for axis in (0, 1):
        sums = 2 * sums + np.roll(sums, 1, axis) + np.roll(sums, -1, axis)
    soft: NDArray[np.float64] = sums[..., :4] / np.maximum(sums[..., 4:], 1)
    soft[..., 3:] *= is_known
    return soft


@lru_cache(maxsize=2)
def _scale_of_colors(size: tuple[int, int]) -> pygame.Surface:
    bar = pygame.Surface(size)
    chances = np.interp(np.linspace(0, 1, size[0]), np.linspace(0, 1, len(_CHANCES)), _CHANCES)
    for x, paint in enumerate(_paints(chances).astype(int).tolist()):
        bar.fill(paint[:3], (x, 0, 1, size[1]))
    return bar
