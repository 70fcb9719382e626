"""The lab's panel of who wins and who falls. Worker processes run the fights, and the figures refine meanwhile."""

from collections import Counter
from collections.abc import Callable, Mapping
from functools import partial

import pygame

from tactics.analysis.background import SEED, Background, Work
from tactics.analysis.balancing import Search
from tactics.analysis.casualties import Risk, likeliest_to_fall
from tactics.analysis.intervals import Estimate
from tactics.analysis.pool import spawn_pool
from tactics.analysis.report.wording import percent_interval, what_is_left
from tactics.analysis.running import running_odds
from tactics.analysis.stopping import StoppingRule
from tactics.analysis.totals import Totals, Winner
from tactics.ui.kit import theme
from tactics.ui.kit.brush import Brush
from tactics.ui.kit.commands import Command
from tactics.ui.kit.theme import Livery
from tactics.ui.lab.experiment import Experiment
from tactics.ui.lab.popup import Pick, Popup

_SETTLES_S = 0.5
_ENOUGH_TO_SHOW, _ENOUGH_TO_COMPARE = 10, 40
_SIDE_ROW, _LINE = 22, 18
_LIST = "His chance to go down, and what he has left"
_QUIET = theme.shade(theme.DIM, 0.3)
_MOST_SIDES, _MOST_LISTED = 4, 68


class WinOdds:
    def __init__(self, experiment: Experiment) -> None:
        self.experiment = experiment
        self.before: Totals | None = None
        """The totals of the last earlier position that ran enough fights to be compared."""
        self._work = Background[Totals | Search](spawn_pool)
        self._position: object = None
        self._still_s = 0.0
        self._risks: tuple[Totals, dict[str, Risk]] | None = None

    @property
    def totals(self) -> Totals | None:
        return latest if isinstance(latest := self._work.latest, Totals) else None

    @property
    def search(self) -> Search | None:
        return latest if isinstance(latest := self._work.latest, Search) else None

    @property
    def trouble(self) -> str:
        return self._work.trouble

    def start_search(self, work: Work[Search]) -> None:
        """Give the workers to a search, until `end_search`."""
        self._forget()
        self._work.run(work)

    def end_search(self) -> None:
        self._work.clear()

    def update(self, elapsed_s: float) -> None:
        position = self.experiment.draft, self.experiment.points
        if position != self._position:
            self._forget()
            self._position, self._still_s = position, 0
        if elapsed_s and self.search:  # time stands still under a dialog, so something has closed the search's
            self.end_search()
        self._still_s += elapsed_s
        if (
            self._still_s >= _SETTLES_S
            and not (self._work.is_started or self.experiment.dragged)
            and self.experiment.has_pair
        ):
            self._work.run(partial(running_odds, self.experiment.as_shown().scenario, SEED, StoppingRule(adjusts=True)))

    def close(self) -> None:
        self._work.close()

    def _forget(self) -> None:
        totals = self.totals
        self.before = totals if totals and totals.fights >= _ENOUGH_TO_COMPARE else self.before
        self._work.clear()

    def draw(
        self,
        brush: Brush,
        rect: pygame.Rect,
        liveries: Mapping[str, Livery],
        fair: Command,
        show: Callable[[Popup], None],
    ) -> None:
        """`show` opens the list of everyone's risks."""
        px, totals, small = brush.px, self.totals, brush.type(12)
        brush.panel(rect)
        row = pygame.Rect(rect.left + px(12), rect.top + px(7), rect.width - px(24), px(24))
        brush.text("Who wins from here", brush.type(14, "bold"), theme.TEXT, midleft=row.midleft)
        if self.experiment.has_pair:
            button = row.move_to(width=px(96)).move_to(right=row.right + px(4))
            brush.panel(button, theme.LIT if brush.region(fair.title, button, fair.run, fair.tip) else theme.RAISED, 6)
            brush.text(fair.title, brush.type(12.5), theme.TEXT, center=button.center)
        row = row.move_to(top=row.bottom + px(3), height=px(_SIDE_ROW))
        if totals is None or totals.fights < _ENOUGH_TO_SHOW:
            words = "Fighting it out …" if self.experiment.has_pair else "The odds come once there are two sides."
            brush.text(self.trouble or words, small, theme.DIM, row.width, midleft=row.midleft)
            return
        colors = {side: liveries[side].color if side in liveries else theme.DIM for side in totals.sides}
        for side in _winners(totals)[: (rect.bottom - row.top - px(4)) // row.height]:
            _draw_share(brush, row, totals, side, colors[side] if side else theme.DIM)
            row.top = row.bottom
        room = max(0, (rect.bottom - px(6) - row.top) // px(_LINE))
        remarks = self._remarks(totals)[: max(min(room, 1), room - 3)]
        area = row.move_to(height=(room - len(remarks)) * px(_LINE))
        self._draw_risks(brush, area, totals, colors, show)
        for number, line in enumerate(reversed(remarks)):
            brush.text(line, small, theme.DIM, row.width, midleft=(row.left, rect.bottom - px(14 + _LINE * number)))

    def _draw_risks(
        self,
        brush: Brush,
        area: pygame.Rect,
        totals: Totals,
        colors: Mapping[str, theme.Color],
        show: Callable[[Popup], None],
    ) -> None:
        """A heading, and under it two columns of as many fighters as fit: each side's likeliest to fall come first."""
        px, line = brush.px, area.move_to(height=brush.px(_LINE))
        if area.height < line.height:
            return
        risks, lines = self._risks_in(totals), area.height // line.height - 1
        title = brush.text("Who goes down", brush.type(12, "bold"), theme.DIM, midleft=line.midleft)
        more = line.move_to(width=0, left=line.right)
        if len(risks) > 2 * lines:
            more = brush.text(f"All {len(risks)} …", brush.type(12), theme.GOLD, midright=line.midright)
            brush.region("Everyone's risk", more.inflate(px(8), px(4)), partial(show, Popup(more, _LIST, self._picks)))
        if bands := [side for side, count in Counter(risk.side for risk in risks.values()).items() if count > 1]:
            words, start = f"anyone of {bands[0]}: {totals.any_down(bands[0]).value:.0%}", title.right + px(10)
            brush.text(
                words, brush.type(12), colors[bands[0]], more.left - start - px(6), midleft=(start, line.centery)
            )
        shown = likeliest_to_fall([risks], 2 * lines)
        rows, width = -(-len(shown) // 2), (area.width - px(14)) // 2
        for number, name in enumerate(shown):
            (column, down), risk = divmod(number, rows), risks[name]
            cell = line.move_to(width=width).move(column * (width + px(14)), (down + 1) * line.height)
            brush.region(f"{name}'s risk", cell, partial(self.experiment.choose, name), _tip(name, risk, totals))
            filled = cell.inflate(px(6), -px(2))
            brush.panel(filled.move_to(width=round(filled.width * risk.down.value)), colors[risk.side], 3, alpha=80)
            said = brush.text(f"{risk.down.value:.0%}", brush.type(12, "mono"), theme.TEXT, midright=cell.midright)
            left = brush.text(_left(risk), brush.type(10.5), _QUIET, midright=(cell.right - px(34), said.centery))
            brush.text(name, brush.type(12), theme.TEXT, left.left - cell.left - px(4), midleft=cell.midleft)

    def _risks_in(self, totals: Totals) -> dict[str, Risk]:
        if not self._risks or self._risks[0] is not totals:
            self._risks = totals, totals.risks
        return self._risks[1]

    def _picks(self) -> list[Pick]:
        assert self._risks is not None
        totals = self.totals if self.totals and self.totals.fights else self._risks[0]
        risks, entrants = self._risks_in(totals), self.experiment.draft.entrants
        return [
            Pick(
                name,
                partial(self.experiment.choose, name if name in entrants else self.experiment.chosen),
                note=f"{risks[name].down.value:.0%}, {what_is_left(risks[name])} left",
                tip=_tip(name, risks[name], totals),
            )
            for name in likeliest_to_fall([risks], _MOST_LISTED)
        ]

    def _remarks(self, totals: Totals) -> list[str]:
        slams = sum(totals.walls(side)["slams"] for side in totals.sides)
        remarks = [f"{totals.fights:,} fights, of {totals.mean_seconds:.0f} s and {slams:.1f} slams on average"]
        if self.before and (side := totals.sides[0]) in self.before.sides:
            remarks.append(f"Before your last change: {side} {_within(self.before.adjusted(side))}")
        return remarks + ["From these places, with no press or slam yet"] * bool(self.experiment.steps)


def _winners(totals: Totals) -> list[Winner]:
    """The sides that win most, in the order of the file, and then draws if there are more than a few."""
    best = sorted(totals.sides, key=lambda side: -totals.wins[side])[:_MOST_SIDES]
    return [*(side for side in totals.sides if side in best), *[None] * (totals.share(None).value >= 0.02)]


def _draw_share(brush: Brush, row: pygame.Rect, totals: Totals, side: Winner, color: theme.Color) -> None:
    px, share = brush.px, totals.adjusted(side) if side else totals.share(None)
    brush.text((side or "draw").capitalize(), brush.type(13, "bold"), color, px(90), midleft=row.midleft)
    bar = pygame.Rect(row.left + px(96), row.centery - px(4), row.width - px(202), px(8))
    brush.meter(bar, share.value, color)
    low, high = (bar.left + round(bar.width * each) for each in (share.low, share.high))
    brush.surface.fill(theme.WHITE, (low, row.centery - 1, max(2, high - low), 2))
    brush.text(_within(share), brush.type(13, "mono"), theme.TEXT, midright=row.midright)
    if side:
        tip = f"With the luck of the dice taken out. It won {totals.wins[side]:,} of {totals.fights:,} fights. "
        tip += f"Someone of it went down in {totals.any_down(side).value:.0%} of them"
        in_wins = f", and in {totals.any_down_in_wins(side).value:.0%} of its wins." if totals.wins[side] else "."
        brush.region(f"The odds of {side}", row, lambda: None, tip + in_wins)


def _within(share: Estimate) -> str:
    return f"{share.value:.1%} ±{100 * share.margin:.1f}"


def _left(risk: Risk) -> str:
    return "" if risk.mean_hp_left is None else f"{risk.mean_hp_left:.0f} hp"


def _tip(name: str, risk: Risk, totals: Totals) -> str:
    in_wins = f", and in {risk.down_in_wins.value:.0%} of his side's wins" * bool(totals.wins[risk.side])
    chance = f"{risk.down.value:.0%} of fights ({percent_interval(risk.down)}){in_wins}"
    return f"{name} goes down in {chance}. He has {what_is_left(risk)} left on average."
