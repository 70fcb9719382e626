"""The strip under the board after a fight: the result, a challenge's stars, and the buttons for what comes next."""

import math
from collections.abc import Sequence
from functools import lru_cache

import pygame

from tactics.game.stars import Star
from tactics.game.verdict import Verdict
from tactics.ui.ending.what_next import Choice
from tactics.ui.kit import sketch, theme
from tactics.ui.kit.brush import Brush
from tactics.ui.kit.sketch import Sprite
from tactics.ui.kit.theme import Color

_STAR_EVERY_S, _STAR_SWELLS_S = 0.3, 0.3
_STARS_SHARE = 0.42
_BUTTON = 34


def draw_banner(
    brush: Brush,
    rect: pygame.Rect,
    verdict: Verdict,
    color: Color,
    note: str,
    stars: Sequence[Star],
    age_s: float,
) -> None:
    """Draw all of the strip but its buttons. `age_s` is how long it has been up, for the stars light one by one."""
    px = brush.px
    brush.panel(rect, theme.mix(theme.PANEL, color, 0.07))
    brush.panel(pygame.Rect(rect.left + px(10), rect.top + px(14), px(4), rect.height - px(28)), color, 2)
    inner = pygame.Rect(rect.left + px(28), rect.top + px(10), rect.width - px(44), rect.height - px(_BUTTON + 28))
    if stars:
        width = round(inner.width * _STARS_SHARE)
        _draw_stars(brush, pygame.Rect(inner.right - width, inner.top, width, inner.height - px(4)), stars, age_s)
        inner.width -= width + px(16)
    when = f"at second {verdict.story.end.second}"
    room = inner.width - brush.type(14).width(when) - px(12)
    title = brush.text(verdict.headline, brush.type(30, "bold"), color, room, topleft=inner.topleft)
    brush.text(when, brush.type(14), theme.DIM, bottomleft=(title.right + px(12), title.bottom - px(4)))
    top = title.bottom + px(3)
    for size in (16, 15, 14, 13, 12):
        kind = brush.type(size)
        parts = ((verdict.ending, theme.TEXT), (note, theme.GOLD))
        lines = [(line, ink) for words, ink in parts if words for line in kind.wrap(words, inner.width)]
        if len(lines) * kind.line_height <= inner.bottom - top:
            break
    for number, (line, ink) in enumerate(lines[: (inner.bottom - top) // kind.line_height]):
        brush.text(line, kind, ink, topleft=(inner.left, top + number * kind.line_height))


def draw_choices(brush: Brush, rect: pygame.Rect, choices: Sequence[Choice], asides: Sequence[Choice]) -> None:
    """Draw the strip's buttons: the choices from the left, with the first in gold, and `asides` at the right."""
    px, every = brush.px, [*choices, *asides]
    top, room = rect.bottom - px(_BUTTON + 14), rect.width - px(44) - px(8) * len(every)
    widths = [brush.button_width(each.label) + px(8) for each in every]
    squeeze, x = min(1, room / sum(widths)), rect.left + px(28)
    for number, (choice, width) in enumerate(zip(every, widths, strict=True)):
        place = pygame.Rect(x, top, round(width * squeeze), px(_BUTTON))
        if number == len(choices):
            place.left += max(0, room - sum(widths)) + px(8)
        tip = choice.detail or ("" if number else f"{choice.label}  (Enter)")
        brush.button(place, choice.label, choice.click, lit=True, main=not number, tip=tip)
        x = place.right + px(8)


def _draw_stars(brush: Brush, rect: pygame.Rect, stars: Sequence[Star], age_s: float) -> None:
    px, height = brush.px, rect.height / len(stars)
    for number, star in enumerate(stars):
        middle, since = rect.top + (number + 0.5) * height, age_s - (number + 1) * _STAR_EVERY_S
        is_lit = star.earned and since >= 0
        swell = math.sin(math.pi * since / _STAR_SWELLS_S) if is_lit and since < _STAR_SWELLS_S else 0
        _star(is_lit, round(px(14) * (1 + 0.4 * swell))).draw(brush.surface, (rect.left + px(14), middle + px(1)))
        room = rect.width - px(38)
        kind = brush.type(14) if brush.type(14).width(star.words) <= room else brush.type(12)
        lines = kind.wrap(star.words, room)
        for row, line in enumerate(lines[:1] + (" ".join(lines[1:]),) * (len(lines) > 1)):
            y = middle + (row - (len(lines) > 1) / 2) * px(14)
            brush.text(line, kind, theme.TEXT if is_lit else theme.DIM, room, midleft=(rect.left + px(38), y))


@lru_cache(maxsize=32)
def _star(is_lit: bool, radius: int) -> Sprite:
    """A solid gold star, or a hollow gray one."""
    outer, inner = (sketch.star((0, 0), size, size * 0.47, 5, -math.pi / 2) for size in (1, 0.72))
    edge, face = (
        (theme.shade(theme.GOLD, -0.15), theme.shade(theme.GOLD, 0.2)) if is_lit else (theme.FAINT, theme.PANEL)
    )
    return Sprite.of([(edge, outer), (face, inner)], radius)
