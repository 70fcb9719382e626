"""The chart of each side's chance to win, which is also the review's timeline."""

import math
from bisect import bisect_right
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache, partial
from itertools import pairwise

import pygame

from tactics.analysis.review.findings import Chance, Comparison, Review, Swing
from tactics.analysis.review.wording import capital, cost_words, grade, swing_change
from tactics.grid.lines import Spot
from tactics.ui.kit import sketch, theme
from tactics.ui.kit.brush import Brush
from tactics.ui.kit.sketch import Shape, Sprite
from tactics.ui.kit.theme import Color, Livery

_FINE = 3
"""The areas are painted this many times too large, and scaled down to smooth them."""
_TICKS_S = (1, 2, 5, 10, 20, 30, 60, 120, 300, 600, 1800, 3600, 7200, 21600)
_MARKS = {"Blunder": ("??", theme.BLOOD), "Mistake": ("?", theme.GOLD), "Unproven": ("?!", theme.DIM)}


def corners(review: Review) -> list[tuple[float, Chance]]:
    """The points of the chart's line. A second's orders take the first half of it, and its dice the second half."""
    found: dict[float, Chance] = {each.second: each for each in review.chances}
    for each in review.before_dice:
        found[each.second - 1] = [other for other in review.chances if other.second < each.second][-1]
        found[each.second - 0.5] = each
    last = review.chances[-1]
    if len(review.chances) > 1 and not review.is_luck_rough:
        found.setdefault(last.second - 1, review.chances[-2])
    return sorted(found.items())


def chances_at(review: Review, second: float) -> dict[str, float]:
    """Each side's chance at any second, on the straight line between the two nearest that were measured."""
    line = corners(review)
    later = min(bisect_right([at for at, _ in line], second), len(line) - 1)
    (start, a), (end, b) = line[max(0, later - 1)], line[later]
    part = min(1, (second - start) / (end - start)) if end > start else 0
    return {side: a.shares[side].value + (b.shares[side].value - a.shares[side].value) * part for side in review.sides}


def sides_from_the_bottom(review: Review) -> list[str]:
    return sorted(review.sides, key=lambda side: side != review.own_side)


def draw_grade(brush: Brush, center: Spot, found: Comparison, *, is_chosen: bool = False) -> None:
    """The mark of a mistake, as in a book of chess games."""
    sign, color = _MARKS[grade(found)]
    _disc(color, theme.WHITE if is_chosen else theme.BACKGROUND, brush.scale).draw(brush.surface, center)
    brush.text(sign, brush.type(12, "bold"), theme.BACKGROUND, center=center)


def draw_die(brush: Brush, center: Spot, color: Color) -> None:
    _die(color, brush.scale).draw(brush.surface, center)


class ChanceChart:
    def __init__(self, liveries: Mapping[str, Livery]) -> None:
        self._liveries = liveries
        self.plot = pygame.Rect(0, 0, 0, 0)
        self._last = 1
        self._painted: tuple[Sequence[Chance], pygame.Surface] | None = None

    def second_at(self, x: int) -> int:
        return max(0, min(self._last, round((x - self.plot.left) * self._last / max(1, self.plot.width))))

    def x_of(self, second: float) -> int:
        return round(self.plot.left + self.plot.width * second / self._last)

    def draw(
        self,
        brush: Brush,
        rect: pygame.Rect,
        review: Review,
        second: int,
        chosen: Comparison | None,
        show: Callable[[Comparison | Swing], None],
    ) -> None:
        """`second` is the one on the board. A click on a mark calls `show` with what it marks."""
        px, small = brush.px, brush.type(11, "mono")
        plot = self.plot = pygame.Rect(rect.left + px(34), rect.top, rect.width - px(40), rect.height - px(17))
        self._last = max(1, review.last)
        if not self._painted or self._painted[0] is not review.chances or self._painted[1].size != plot.size:
            self._painted = review.chances, self._paint(review, brush.scale)
        brush.surface.blit(self._painted[1], plot)
        for words, y in (("100", plot.top + px(5)), ("50%", plot.centery), ("0", plot.bottom - px(5))):
            brush.text(words, small, theme.FAINT, midright=(plot.left - px(6), y))
        every = next((each for each in _TICKS_S if each * plot.width / self._last >= px(48)), self._last)
        for count in range(0, self._last + 1, every):
            brush.text(str(count), small, theme.FAINT, midtop=(self.x_of(count), plot.bottom + px(2)))
        if plot.collidepoint(brush.mouse):
            pointed = self.second_at(brush.mouse[0])
            brush.surface.fill(theme.DIM, (self.x_of(pointed), plot.top, 1, plot.height))
            brush.tip = _reading(review, pointed)
        brush.surface.fill(
            theme.GOLD, (self.x_of(min(second, self._last)) - 1, plot.top - px(3), 2, plot.height + px(6))
        )
        self._draw_marks(brush, review, chosen, show)

    def _draw_marks(
        self, brush: Brush, review: Review, chosen: Comparison | None, show: Callable[[Comparison | Swing], None]
    ) -> None:
        size, taken = brush.px(22), list[pygame.Rect]()

        def y_of(second: float) -> int:
            return round(self.plot.bottom - self.plot.height * chances_at(review, second)[review.own_side])

        def place(second: float, y: float) -> pygame.Rect:
            """Room at this height, or else as near above or below it as there is any."""
            shifts = (0, -size, size, -2 * size, 2 * size, -3 * size, 3 * size)
            tried = [pygame.Rect(0, 0, size, size).move_to(center=(self.x_of(second), y + each)) for each in shifts]
            tried = [each.clamp(self.plot.inflate(size // 2, 0)) for each in tried]
            taken.append(next((each for each in tried if each.collidelist(taken) < 0), tried[0]))
            return taken[-1]

        for found in (*review.mistakes, *review.doubts):
            second, rise = found.second - 0.5, found.cost.value * (1 if found.side == review.own_side else -1)
            foot, head = y_of(second), y_of(second) - rise * self.plot.height
            spot = place(second, head - math.copysign(size / 2, rise))  # its stalk shows what was given up
            top, bottom = sorted((foot, spot.centery))
            brush.surface.fill(_MARKS[grade(found)][1], (self.x_of(second) - 1, top, brush.px(2), bottom - top))
            draw_grade(brush, spot.center, found, is_chosen=found is chosen)
            tip = f"{grade(found)} by {found.fighter}: {found.played.words}. It cost {cost_words(found)}."
            brush.region(f"the order at second {found.second}", spot, partial(show, found), tip)
        for swing in review.swings:
            second = max(0, swing.second - 0.25)
            spot = place(second, y_of(second))
            draw_die(brush, spot.center, self._liveries[swing.side].color)
            tip = f"{capital(swing.side)} {swing_change(swing)}. {swing.words}"
            brush.region(f"the dice at second {swing.second}", spot, partial(show, swing), tip)

    def _paint(self, review: Review, scale: float) -> pygame.Surface:
        """The sides' shares, piled up. Draws are the dark gap under the last. The first has its interval as a band."""
        width, height = self.plot.width * _FINE, self.plot.height * _FINE
        large, (*lower, top) = pygame.Surface((width, height)), sides_from_the_bottom(review)
        large.fill(theme.BACKGROUND)

        def line(level: Callable[[Chance], float]) -> list[Spot]:
            points = [(width * at / self._last, height * (1 - level(each))) for at, each in corners(review)]
            return [*points, (width, points[-1][1])]

        def pile(sides: Sequence[str], chance: Chance) -> float:
            return sum(chance.shares[side].value for side in sides)

        areas = [(top, [(0, 0), *line(lambda each: 1 - each.shares[top].value), (width, 0)])]
        areas += [
            (lower[count - 1], [(0, height), *line(partial(pile, lower[:count])), (width, height)])
            for count in range(len(lower), 0, -1)
        ]
        for side, outline in areas:
            pygame.draw.polygon(large, theme.mix(theme.BACKGROUND, self._liveries[side].color, 0.52), outline)
        own, haze = review.own_side, pygame.Surface((width, height), pygame.SRCALPHA)
        band = line(lambda each: each.shares[own].low) + line(lambda each: each.shares[own].high)[::-1]
        pygame.draw.polygon(haze, (*theme.WHITE, 30), band)
        for x in range(0, width, round(8 * _FINE * scale)):
            haze.fill((*theme.WHITE, 90), (x, height // 2 - 1, 4 * _FINE * scale, _FINE))
        large.blit(haze)
        edge, thickness = line(lambda each: each.shares[own].value), 2 * _FINE * scale
        for start, end in pairwise(edge):
            pygame.draw.circle(large, theme.TEXT, start, thickness / 2)
            if start != end:
                pygame.draw.polygon(large, theme.TEXT, sketch.bar(start, end, thickness))
        return pygame.transform.smoothscale(large, self.plot.size)


def _reading(review: Review, second: int) -> str:
    measured = next((each for each in review.chances if each.second == second and each.rollouts), None)
    shares = [
        f"{capital(side)} {chance:.0%}"
        + (f" ({measured.shares[side].low * 100:.0f} to {measured.shares[side].high * 100:.0f})" if measured else "")
        for side, chance in chances_at(review, second).items()
    ]
    return f"Second {second}: {', '.join(shares)}"


@lru_cache(maxsize=16)
def _disc(color: Color, edge: Color, scale: float) -> Sprite:
    return Sprite.of([(edge, sketch.oval((0, 0), 11)), (color, sketch.oval((0, 0), 9.3))], scale)


@lru_cache(maxsize=16)
def _die(color: Color, scale: float) -> Sprite:
    shapes: list[Shape] = [
        (theme.BACKGROUND, sketch.box(-9.5, -9.5, 19, 19, 4)),
        (theme.shade(color, 0.55), sketch.box(-8, -8, 16, 16, 3)),
    ]
    shapes += [(theme.BACKGROUND, sketch.oval(at, 1.7)) for at in ((-4, -4), (4, -4), (0, 0), (-4, 4), (4, 4))]
    return Sprite.of(shapes, scale)
