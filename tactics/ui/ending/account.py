"""The column beside the board after a fight, which says what decided it. It scrolls if it is too long."""

from collections.abc import Mapping, Sequence
from functools import partial

import pygame

from tactics.engine.display.goal import goal_progress, goal_words
from tactics.game.verdict import Verdict
from tactics.ui.board.fighters.tokens import state_name
from tactics.ui.ending.chart import paint_chart
from tactics.ui.ending.column import Column, show_tip
from tactics.ui.ending.what_next import Choice
from tactics.ui.kit import theme
from tactics.ui.kit.brush import Brush
from tactics.ui.kit.theme import Livery
from tactics.ui.panels.cards import wounds_line
from tactics.ui.panels.glossary import explain

_MOST_SIDES, _MOST_FIGHTERS = 3, 12
_CHART = 74
_CHART_TIP = "Each side's strength through the fight. Wounds, pain, flight and going out all lower it."
_ROW_TIPS = {
    "Blows that hit": "Blows and shots that got past the defense, out of all that the side struck.",
    "Slams taken": "How often the side's fighters were thrown into a wall, and the harm that the walls did them.",
    "Falls": "How many of the side went over an edge, and the harm that the falls did them.",
    "From hazards": "The harm done to the side by coals, spikes, thorns and the like.",
    "Collisions": "How often one of the side was struck by a thrown body.",
    "Things broken": "Doors and furniture that the side broke, or was thrown through.",
    "Seconds cramped": "Seconds in which too little room for a weapon gave a penalty, added up over the side.",
    "Seconds pinned": "Seconds spent pressed to a wall and unable to move, added up over the side.",
}
_PART_SIGNS = {"met": ("\N{CHECK MARK}", (106, 196, 120)), "failed": ("\N{MULTIPLICATION SIGN}", theme.BLOOD)}


class Account(Column):
    def __init__(self, verdict: Verdict, liveries: Mapping[str, Livery], hint: str) -> None:
        super().__init__()
        self.verdict, self.liveries, self.hint = verdict, liveries, hint
        self._chart: pygame.Surface | None = None

    def draw(self, brush: Brush, rect: pygame.Rect, at_the_blow: Sequence[Choice]) -> None:
        """`at_the_blow` are the buttons that go under the turning blow."""
        verdict = self.verdict
        with self._drawing(brush, rect):
            if self.hint:
                self._heading(brush, "A hint", theme.GOLD)
                self._paragraph(brush, self.hint, theme.shade(theme.GOLD, 0.55))
            self._draw_goal(brush)
            if turning := verdict.turning:
                self._heading(brush, turning.title, theme.GOLD, f"second {turning.second}")
                self._paragraph(brush, turning.words)
                self._draw_buttons(brush, at_the_blow)
            self._heading(brush, "What decided it" if verdict.causes and verdict.result != "drawn" else "How it went")
            for cause in verdict.causes if verdict.story.setbacks else ("Nobody was hurt.",):
                self._paragraph(brush, cause)
            if verdict.story.setbacks:
                self._draw_chart(brush)
            self._draw_table(brush)
            self._draw_fighters(brush)

    def _draw_goal(self, brush: Brush) -> None:
        view = self.verdict.story.view
        progress = goal_progress(view)
        if view.goal is None or progress is None or self.verdict.story.end.reason != "goal":
            return
        self._heading(brush, "The goal")
        self._paragraph(brush, f"{goal_words(view.goal)}.")
        for part in [each for each in progress.parts if each.key != "side"]:
            is_a_limit_kept = part.result == "open" and part.key in ("protect", "within")
            sign, color = _PART_SIGNS["met" if part.result == "met" or is_a_limit_kept else "failed"]
            brush.text(sign, brush.type(13, "bold"), color, midtop=(self._line.left + brush.px(6), self._line.top))
            self._paragraph(brush, part.words[0].upper() + part.words[1:], theme.DIM, 13, brush.px(18))

    def _draw_chart(self, brush: Brush) -> None:
        caption = self._take(brush.px(20))
        brush.text(
            "Strength left", brush.type(11.5), theme.DIM, bottomleft=(caption.left, caption.bottom - brush.px(2))
        )
        strip, turning = self._take(brush.px(_CHART)), self.verdict.turning
        if self._chart is None or self._chart.size != strip.size:
            marked = turning.second if turning else None
            self._chart = paint_chart(brush, strip.size, self.verdict.story, self.liveries, marked)
        brush.surface.blit(self._chart, strip)
        show_tip(brush, strip, _CHART_TIP)

    def _draw_table(self, brush: Brush) -> None:
        px, story = brush.px, self.verdict.story
        chief = sorted(story.tallies, key=lambda side: side not in (self.verdict.own_side, story.end.winner))
        sides = [side for side in story.tallies if side in chief[:_MOST_SIDES]]
        width = (self._line.width - px(122)) // max(2, len(sides))
        cell = partial(brush.text, max_width=width - px(4))
        rights = {side: self._line.right - px(6) - width * n for n, side in enumerate(reversed(sides))}
        strip = self._take(px(24))
        for side, right in rights.items():
            title, livery = side[0].upper() + side[1:], self.liveries[side]
            drawn = brush.text(
                title, brush.type(12.5, "bold"), livery.color, width - px(16), midright=(right, strip.centery)
            )
            brush.mark((drawn.left - px(8), strip.centery), livery, 4)
        for number, (label, row) in enumerate(self.verdict.table.items()):
            strip = self._take(px(20))
            if number % 2 == 0:
                brush.panel(strip, theme.mix(theme.PANEL, theme.RAISED, 0.5), 4)
            brush.text(label, brush.type(12.5), theme.DIM, midleft=(strip.left + px(6), strip.centery))
            for side, right in rights.items():
                color = theme.FAINT if row[side] == "0" else theme.TEXT
                cell(row[side], brush.type(12.5), color, midright=(right, strip.centery))
            show_tip(brush, strip, _ROW_TIPS.get(label, ""))

    def _draw_fighters(self, brush: Brush) -> None:
        """List each fighter's state and wounds. Of a crowd, only the player's side or else the winners are listed."""
        story, px = self.verdict.story, brush.px
        fighters = list(story.view.fighters.values())
        if len(fighters) > _MOST_FIGHTERS:
            fighters = story.members(self.verdict.own_side or story.end.winner or fighters[0].side)[:_MOST_FIGHTERS]
        self._heading(brush, "The fighters")
        for fighter in fighters:
            if self._line.top > self.rect.bottom + self.rect.height:
                break  # the rest are laid out as scrolling brings them near
            card, strip = story.rules.display.card(fighter), self._take(px(19))
            state = state_name(story.rules, fighter.out) if fighter.out else "standing"
            words, kind = " · ".join(filter(None, (state, card.score, card.health_text))), brush.type(12.5)
            drawn = brush.text(words, kind, theme.DIM if fighter.out else theme.TEXT, midright=strip.midright)
            explain(brush, words, kind, drawn)
            color, room = self.liveries[fighter.side].color, drawn.left - strip.left - px(8)
            brush.text(fighter.name, brush.type(12.5, "bold"), color, room, midleft=strip.midleft)
            if card.wounds:
                self._paragraph(brush, ". ".join(filter(None, (wounds_line(card), card.outlook))), theme.DIM, 12)
