"""The chart of each side's strength through a fight, with the turning blow marked."""

from collections.abc import Mapping

import pygame

from tactics.game.story import Story
from tactics.grid.lines import Spot
from tactics.ui.kit import theme
from tactics.ui.kit.brush import Brush
from tactics.ui.kit.theme import Livery

_FINE = 3
"""The chart is painted this many times too large, and scaled down to smooth it."""


def paint_chart(
    brush: Brush, size: tuple[int, int], story: Story, liveries: Mapping[str, Livery], marked: int | None
) -> pygame.Surface:
    """A picture of the chart. `marked` is the second of the turning blow."""
    picture, last = Brush(pygame.Surface(size), brush.scale), max(1, story.end.second)
    px, small = brush.px, brush.type(10.5, "mono")
    picture.surface.fill(theme.PANEL)
    plot = pygame.Rect(0, 0, size[0], size[1] - px(15))
    inner = plot.inflate(-px(16), -px(16))

    def at(second: float, strength: float) -> Spot:
        return inner.left + inner.width * second / last, inner.bottom - inner.height * strength

    large = pygame.Surface((plot.width * _FINE, plot.height * _FINE))
    large.fill(theme.PANEL)
    pygame.draw.rect(large, theme.BACKGROUND, large.get_rect(), border_radius=px(6) * _FINE)
    if marked is not None:
        left, right = (at(second, 0)[0] * _FINE for second in (marked - 1, marked))
        large.fill(
            theme.mix(theme.BACKGROUND, theme.GOLD, 0.3), (left, 0, max(right - left, px(2) * _FINE), large.height)
        )
    ends = []
    for number, side in enumerate(story.tallies):
        points = [at(second, strength) for second, strength in _corners(story, side)]
        apart = px(2) * (number % 2) - px(1)  # or sides of equal strength would hide one another
        fine = [(x * _FINE, (y + apart) * _FINE) for x, y in points]
        pygame.draw.lines(large, liveries[side].color, False, fine, px(2) * _FINE)
        ends.append(((points[-1][0], points[-1][1] + apart), liveries[side]))
    picture.surface.blit(pygame.transform.smoothscale(large, plot.size), plot)
    for end, livery in ends:
        picture.mark(end, livery, 4.5)
    taken = pygame.Rect(0, 0, 0, 0)
    if marked is not None:
        taken = small.render(str(marked), theme.GOLD).get_rect(midtop=(at(marked - 0.5, 0)[0], plot.bottom + px(1)))
        picture.text(str(marked), small, theme.GOLD, topleft=taken.topleft)
    for words, anchor in (
        ("0", {"topleft": (px(4), plot.bottom + px(1))}),
        (f"{last} s", {"topright": (plot.right, plot.bottom + px(1))}),
    ):
        if words != f"{marked} s" and not small.render(words, theme.FAINT).get_rect(**anchor).inflate(
            px(24), 0
        ).colliderect(taken):
            picture.text(words, small, theme.FAINT, None, **anchor)
    return picture.surface


def _corners(story: Story, side: str) -> list[tuple[int, float]]:
    """The seconds and strengths between which a side's line runs. Each change is spread over its own second."""
    corners = [(0, story.strengths[0][side])]
    for second, strengths in story.strengths.items():
        if strengths[side] != corners[-1][1]:
            corners += [(second - 1, corners[-1][1]), (second, strengths[side])]
    return [*corners, (max(1, story.end.second), corners[-1][1])]
