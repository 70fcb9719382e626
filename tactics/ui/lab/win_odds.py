"""The lab's panel of each side's chance to win. Worker processes run the fights, and the figures refine meanwhile."""

from collections.abc import Mapping

import pygame

from tactics.analysis.background import BackgroundOdds
from tactics.analysis.pool import spawn_pool
from tactics.analysis.stopping import StoppingRule
from tactics.analysis.totals import Totals
from tactics.ui.kit import theme
from tactics.ui.kit.brush import Brush
from tactics.ui.kit.theme import Livery
from tactics.ui.lab.experiment import Experiment

_SETTLES_S = 0.5
_ENOUGH_TO_SHOW, _ENOUGH_TO_COMPARE = 10, 100


class WinOdds:
    def __init__(self, experiment: Experiment) -> None:
        self.experiment = experiment
        self.before: Totals | None = None
        """The totals of the last earlier position that ran enough fights to be compared."""
        self._odds = BackgroundOdds(spawn_pool)
        self._position: object = None
        self._still_s = 0.0

    @property
    def totals(self) -> Totals | None:
        return self._odds.totals

    def update(self, elapsed_s: float) -> None:
        position = self.experiment.draft, self.experiment.points
        if position != self._position:
            self.before = self.totals if self.totals and self.totals.fights >= _ENOUGH_TO_COMPARE else self.before
            self._odds.clear()
            self._position, self._still_s = position, 0
        self._still_s += elapsed_s
        if (
            self._still_s >= _SETTLES_S
            and not (self._odds.is_started or self.experiment.dragged)
            and self.experiment.has_pair
        ):
            self._odds.start(self.experiment.as_shown().scenario, StoppingRule())

    def close(self) -> None:
        self._odds.close()

    def draw(self, brush: Brush, rect: pygame.Rect, liveries: Mapping[str, Livery]) -> None:
        px, totals, kind = brush.px, self.totals, brush.type(12)
        brush.panel(rect)
        left, right, y = rect.left + px(12), rect.right - px(12), rect.top + px(18)
        brush.text("Who wins from here", brush.type(14, "bold"), theme.TEXT, midleft=(left, y))
        if totals is None or totals.fights < _ENOUGH_TO_SHOW:
            words = "Fighting it out …" if self.experiment.has_pair else "The odds come once there are two sides."
            brush.text(self._odds.trouble or words, kind, theme.DIM, right - left, midleft=(left, y + px(26)))
            return
        brush.text(f"{totals.fights:,} fights", kind, theme.DIM, midright=(right, y))
        winners = [*sorted(totals.sides, key=lambda side: -totals.wins[side])[:4], *[None] * bool(totals.wins[None])]
        for side in sorted(winners, key=[*totals.sides, None].index)[: (rect.height - px(34)) // px(24)]:
            share, y = totals.share(side), y + px(24)
            color = liveries[side].color if side and side in liveries else theme.DIM
            brush.text((side or "draw").capitalize(), brush.type(13, "bold"), color, px(90), midleft=(left, y))
            bar = pygame.Rect(left + px(96), y - px(4), right - left - px(210), px(8))
            brush.meter(bar, share.value, color)
            ends = [bar.left + round(bar.width * each) for each in (share.low, share.high)]
            brush.surface.fill(theme.WHITE, (ends[0], y - 1, max(2, ends[1] - ends[0]), 2))
            words = f"{share.value:.1%} ±{100 * share.margin:.1f}"
            brush.text(words, brush.type(13, "mono"), theme.TEXT, midright=(right, y))
        for line in self._remarks(totals):
            if (y := y + px(19)) + px(14) < rect.bottom:
                brush.text(line, kind, theme.DIM, right - left, midleft=(left, y + px(6)))

    def _remarks(self, totals: Totals) -> list[str]:
        slams = sum(totals.walls(side)["slams"] for side in totals.sides)
        remarks = [f"A fight lasts {totals.mean_seconds:.0f} s and has {slams:.1f} slams, on average"]
        if self.before and (side := totals.sides[0]) in self.before.sides:
            share = self.before.share(side)
            remarks.append(f"Before your last change: {side} {share.value:.1%} ±{100 * share.margin:.1f}")
        return remarks + ["From these places, with no press or slam yet"] * bool(self.experiment.steps)
