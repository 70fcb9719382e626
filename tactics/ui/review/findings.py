"""The review's column: how lucky each side was, the costliest orders, and the rolls that swung the fight."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

import pygame

from tactics.analysis.intervals import Estimate
from tactics.analysis.review import wording
from tactics.analysis.review.findings import Comparison, Review, Swing
from tactics.ui.board.marks.plans import GOOD
from tactics.ui.ending.column import Column, show_tip
from tactics.ui.ending.what_next import Choice
from tactics.ui.kit import theme
from tactics.ui.kit.brush import Brush
from tactics.ui.kit.theme import Color, Livery
from tactics.ui.review.chart import draw_die, draw_grade, sides_from_the_bottom

_LUCK_TIP = "The points of chance to win that all the dice together gave or took."
_COST_TIP = (
    "The chance to win was {found.chance:.0%} after this order, and {better:.0%} after the other, "
    "in {found.rollouts:,} fights of each with the same dice. The interval allows for every order that was tried."
)
_CARD, _INSET = theme.mix(theme.PANEL, theme.RAISED, 0.6), 10


class Findings(Column):
    def __init__(self, liveries: Mapping[str, Livery]) -> None:
        super().__init__()
        self._liveries = liveries
        self._card_heights: dict[int, int] = {}
        """By a card's place, its height when it was last drawn. Its ground is painted before its words are laid out."""

    def draw(
        self,
        brush: Brush,
        rect: pygame.Rect,
        review: Review | None,
        chosen: Comparison | None,
        show: Callable[[Comparison | Swing], None],
        buttons: Callable[[Comparison], Sequence[Choice]],
    ) -> None:
        with self._drawing(brush, rect):
            self._heading(brush, "Luck", theme.GOLD, "points of chance")
            if review is None or not review.chances:
                self._paragraph(brush, "The fight is being played on from each of its moments.", theme.DIM)
                return
            self._paragraph(brush, wording.luck_verdict(review))
            for side in sides_from_the_bottom(review):
                self._draw_luck(brush, side, review.luck[side])
            if review.is_luck_rough:
                self._paragraph(brush, wording.ROUGH_LUCK, theme.DIM, 12)
            self._heading(brush, "The costliest orders", theme.GOLD)
            if review.compared is None and review.decisions:
                self._paragraph(brush, "Other orders are being tried in their place.", theme.DIM)
            else:
                self._paragraph(brush, wording.orders_verdict(review))
            for number, found in enumerate(review.mistakes):
                self._draw_order(brush, number, found, found is chosen, buttons(found))
            if review.swings:
                self._heading(brush, "The rolls that swung it", theme.GOLD)
            for swing in review.swings:
                self._draw_swing(brush, swing, partial(show, swing))
            if review.doubts:
                self._heading(brush, "Orders in doubt")
            for number, found in enumerate(review.doubts, start=len(review.mistakes)):
                self._draw_order(brush, number, found, found is chosen, buttons(found))
            self._heading(brush, "How it is known")
            for words in (f"From {wording.method(review)}.", *review.notes):
                self._paragraph(brush, words, theme.DIM, 12)

    def _draw_luck(self, brush: Brush, side: str, luck: Estimate) -> None:
        px, strip, livery = brush.px, self._take(brush.px(23)), self._liveries[side]
        brush.mark((strip.left + px(4), strip.centery), livery, 4)
        name, kind = wording.capital(side), brush.type(13, "bold")
        brush.text(name, kind, livery.color, px(84), midleft=(strip.left + px(14), strip.centery))
        brush.text(wording.points(luck.value), brush.type(14, "bold"), theme.TEXT, midright=strip.midright)
        track = pygame.Rect(strip.left + px(104), strip.centery - px(6), strip.width - px(146), px(12))
        brush.panel(track, theme.BACKGROUND, 4)
        low, value, high = (
            round(track.centerx + max(-1, min(1, each)) * track.width / 2) for each in (luck.low, luck.value, luck.high)
        )
        bar = pygame.Rect(min(value, track.centerx), track.top, abs(value - track.centerx), track.height)
        brush.panel(bar, theme.mix(theme.BACKGROUND, livery.color, 0.8), 2)
        brush.surface.fill(theme.DIM, (track.centerx, track.top - px(2), 1, track.height + px(4)))
        brush.surface.fill(theme.TEXT, (low, track.centery, high - low, 1))
        for x in (low, high) if luck.margin else ():
            brush.surface.fill(theme.TEXT, (x, track.centery - px(2), 1, 2 * px(2) + 1))
        show_tip(brush, strip, _LUCK_TIP + f" The line is the 95% interval: {wording.span(luck)}." * bool(luck.margin))

    def _draw_order(
        self, brush: Brush, number: int, found: Comparison, is_chosen: bool, buttons: Sequence[Choice]
    ) -> None:
        px, top = brush.px, self._take(brush.px(4)).bottom
        card = pygame.Rect(self._line.left - px(6), top, self._line.width + px(12), self._card_heights.get(number, 0))
        brush.panel(card, theme.LIT if is_chosen else _CARD)
        brush.panel(card.inflate(-2, -2), _CARD, 7)
        self._line.inflate_ip(-px(_INSET), 0)
        self._take(px(7))
        strip = self._take(px(26))
        draw_grade(brush, (strip.left + px(10), strip.centery - px(1)), found)
        cost, is_sure = wording.points(-found.cost.value), found.is_a_mistake
        drawn = brush.text(cost, brush.type(17, "bold"), theme.BLOOD if is_sure else theme.DIM, midright=strip.midright)
        title, left = f"{found.fighter}, second {found.second}", strip.left + px(28)
        brush.text(title, brush.type(14, "bold"), theme.TEXT, drawn.left - left - px(6), midleft=(left, strip.centery))
        self._labelled(brush, "Played", wording.capital(found.played.words), theme.TEXT)
        self._labelled(brush, wording.advice(found), wording.capital(found.better.words), GOOD)
        if found.better.why:
            self._paragraph(brush, f"{wording.capital(found.better.why)}.", theme.DIM, 12, px(56))
        tip = _COST_TIP.format(found=found, better=min(1, found.chance + found.cost.value))
        show_tip(brush, self._labelled(brush, "Cost", wording.cost_words(found), theme.TEXT), tip)
        self._draw_buttons(brush, buttons)
        self._card_heights[number] = self._take(px(10)).bottom - top
        self._line.inflate_ip(px(_INSET), 0)
        self._take(px(2))

    def _labelled(self, brush: Brush, label: str, words: str, color: Color) -> pygame.Rect:
        corner = self._line.topleft
        brush.text(label, brush.type(12), theme.DIM, topleft=(corner[0], corner[1] + brush.px(1)))
        self._paragraph(brush, words, color, 13, brush.px(56))
        return pygame.Rect(corner, (self._line.width, self._line.top - corner[1]))

    def _draw_swing(self, brush: Brush, swing: Swing, show: Callable[[], None]) -> None:
        px, strip, color = brush.px, self._take(brush.px(25)), self._liveries[swing.side].color
        draw_die(brush, (strip.left + px(9), strip.centery), color)
        when = f"Second {swing.second}" if swing.second else "The start"
        title = brush.text(when, brush.type(13, "bold"), theme.TEXT, midleft=(strip.left + px(26), strip.centery))
        change = brush.text(wording.swing_change(swing), brush.type(13, "bold"), color, midright=strip.midright)
        room, end = change.left - title.right - px(14), (change.left - px(5), strip.centery)
        brush.text(wording.capital(swing.side), brush.type(13), color, room, midright=end)
        self._paragraph(brush, swing.words, theme.shade(theme.DIM, 0.4), 12.5, px(26))
        whole = pygame.Rect(strip.topleft, (strip.width, self._line.top - strip.top))
        brush.region(f"watch second {swing.second}", whole, show, " · ".join((*swing.rolls, "Click to watch it.")))
