"""A card for each fighter. In a crowd the cards shrink to rows, and only the chosen fighter's is open."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache, partial
from itertools import accumulate

import pygame

from tactics.engine.display.reports import Card
from tactics.engine.display.view import FighterView, View
from tactics.engine.state.events import Fall
from tactics.ui.art.materials import is_water
from tactics.ui.board.fighters.tokens import state_name
from tactics.ui.kit import theme
from tactics.ui.kit.brush import Brush
from tactics.ui.kit.theme import Color, Livery
from tactics.ui.panels import figure
from tactics.ui.panels.glossary import explain, terms_in
from tactics.ui.playback.schedule import Schedule

_MOST_OPEN = 3
_MOST_NOTE_LINES = 3
_ROW, _USUAL_CARD = 22, 100
_LIT = theme.mix(theme.PANEL, theme.RAISED, 0.7)
_BESIDE_A_FIGURE = figure.WIDTH - 12


def wounds_line(card: Card) -> str:
    wounds = " · ".join(card.wounds)
    return "Unhurt" if not wounds else _unbroken(wounds) if card.figure else f"Wounds: {wounds}"


def _unbroken(items: str) -> str:
    """A list of items with no-break spaces inside each, so that a line breaks only between two items."""
    return " · ".join(item.replace(" ", "\N{NO-BREAK SPACE}") for item in items.split(" · "))


def _card_height(brush: Brush, card: Card, lines: int) -> int:
    figures = figure.HEIGHT + 20 + figure.MOUNT_HEIGHT * bool(card.under) if card.figure else 0
    return max(brush.px(56) + lines * brush.px(19), brush.px(figures))


def _in_one_column(heights: Mapping[str, int], room: pygame.Rect, gap: int) -> dict[str, pygame.Rect]:
    """Each fighter's place, with the list's top at 0."""
    tops = accumulate((height + gap for height in heights.values()), initial=0)
    return {
        name: pygame.Rect(room.left, top, room.width, heights[name]) for name, top in zip(heights, tops, strict=False)
    }


def _in_two_columns(names: Sequence[str], room: pygame.Rect, height: int, gap: int) -> dict[str, pygame.Rect]:
    """Each fighter's place, down the left column and then the right, with the list's top at 0."""
    rows, width = -(-len(names) // 2), (room.width - gap) // 2
    return {
        name: pygame.Rect(room.left + number // rows * (width + gap), number % rows * (height + gap), width, height)
        for number, name in enumerate(names)
    }


class Cards:
    def __init__(self, schedule: Schedule, liveries: Mapping[str, Livery], choose: Callable[[str], None]) -> None:
        self.schedule, self.rules, self.liveries, self.choose = schedule, schedule.rules, liveries, choose
        self.scrolled = 0
        self.rect = pygame.Rect(0, 0, 0, 0)
        self._last_chosen: str | None = None
        self._second = 0

    def draw(self, brush: Brush, room: pygame.Rect, view: View, second: int, chosen: str | None) -> None:
        """Draw the cards in as much of `room` as they need, which is kept as `rect`. They scroll if it is too small."""
        self._second = second
        few = len(view.fighters) <= _MOST_OPEN
        gap, inner = brush.px(8 if few else 2), room.width - brush.px(30)
        cards = {f.name: self.schedule.card(f) for f in view.fighters.values() if few or f.name == chosen}
        details = {name: self._details(brush, view.fighters[name], card, inner) for name, card in cards.items()}
        heights = {name: _card_height(brush, card, len(details[name])) for name, card in cards.items()}
        in_columns = not few and len(view.fighters) * (brush.px(_ROW) + gap) + brush.px(_USUAL_CARD) > room.height
        below = heights[chosen] + gap if chosen and in_columns else 0
        below *= below + 3 * brush.px(_ROW) <= room.height
        rects = (
            _in_two_columns(list(view.fighters), room, brush.px(_ROW - 2), gap)
            if in_columns
            else _in_one_column({name: heights.get(name, brush.px(_ROW)) for name in view.fighters}, room, gap)
        )
        whole = max((rect.bottom for rect in rects.values()), default=0)
        listed = pygame.Rect(room.topleft, (room.width, min(room.height - below, whole)))
        self.rect = pygame.Rect(room.topleft, (room.width, listed.height + below))
        if chosen and chosen != self._last_chosen:
            self.scrolled = min(max(self.scrolled, rects[chosen].bottom - listed.height), rects[chosen].top)
        self._last_chosen, self.scrolled = chosen, min(max(self.scrolled, 0), whole - listed.height)
        due_from = None if view.end else second
        brush.surface.set_clip(listed)
        for name, fighter in view.fighters.items():
            rect = rects[name].move(0, room.top - self.scrolled)
            if rect.colliderect(listed):
                is_pointed_at = brush.region(name, rect, partial(self.choose, name), " ".join(fighter.notes.split()))
                backing = _LIT if is_pointed_at or name == chosen else theme.PANEL
                if name in details and not in_columns:
                    brush.panel(rect, backing)
                    self._card(brush, rect, fighter, cards[name], details[name], due_from)
                else:
                    self._row(brush, rect, fighter, theme.LIT if name == chosen else backing, is_narrow=in_columns)
        brush.scroll_bar(listed, self.scrolled, listed.height, whole)
        brush.surface.set_clip(None)
        if chosen and below:
            rect = pygame.Rect(room.left, listed.bottom + gap, room.width, below - gap)
            brush.panel(rect, _LIT)
            self._card(brush, rect, view.fighters[chosen], cards[chosen], details[chosen], due_from)

    def _livery(self, fighter: FighterView) -> Livery:
        livery = self.liveries[fighter.side]
        return Livery(theme.mix(livery.color, theme.FAINT, 0.75), livery.corners) if fighter.out else livery

    def _details(self, brush: Brush, fighter: FighterView, card: Card, width: int) -> list[tuple[str, Color]]:
        width -= brush.px(_BESIDE_A_FIGURE) if card.figure else 0
        if fighter.gone_over:
            status = [self._fall(fighter), state_name(self.rules, fighter.out or "") * (fighter.out != "fell")]
        elif fighter.out or fighter.is_lost:
            status = [state_name(self.rules, fighter.out or fighter.states[0])]
        else:
            status = [
                f"space {fighter.space_ft} ft",
                f"penalty \N{MINUS SIGN}{fighter.penalty}" if fighter.penalty else "",
            ]
            status += ["back blocked" if fighter.blocked and "pinned" not in fighter.states else ""]
            status += (state_name(self.rules, state) for state in fighter.states)
        state = _unbroken(" · ".join(filter(None, status)))
        troubled = not fighter.out and (fighter.penalty or fighter.states)
        paragraphs = [
            (_unbroken(card.gear), theme.TEXT),
            (_unbroken(card.penalties), theme.DIM),
            (state[0].upper() + state[1:], theme.GOLD if troubled else theme.DIM),
            (wounds_line(card), theme.BLOOD if card.figure and card.wounds else theme.DIM),
            *((_unbroken(note), theme.TEXT) for note in card.notes),
            (f"Score: {card.score}" if card.score else "", theme.GOLD),
        ]
        kind = brush.type(13)
        lines = [(line, color) for words, color in paragraphs if words for line in kind.wrap(words, width)]
        notes = kind.wrap(" ".join(fighter.notes.split()), width - kind.width("…")) if fighter.notes else ()
        if len(notes) > _MOST_NOTE_LINES:
            notes = (*notes[: _MOST_NOTE_LINES - 1], f"{notes[_MOST_NOTE_LINES - 1]}…")
        return lines + [(line, theme.DIM) for line in notes]

    def _fall(self, fighter: FighterView) -> str:
        """The words for the latest fall of a man who has gone over an edge."""
        shown = (cue.event for cue in reversed(self.schedule.blows) if cue.event.second <= self._second)
        fall = next((event for event in shown if isinstance(event, Fall) and event.fighter == fighter.name), None)
        if fall is None:  # it happened out of sight
            return "fell"
        return f"fell {fall.drop_ft} ft" + (f" into the {fall.name}" if is_water(fall.name) else "")

    def _card(
        self,
        brush: Brush,
        rect: pygame.Rect,
        fighter: FighterView,
        card: Card,
        details: list[tuple[str, Color]],
        second: int | None,
    ) -> None:
        livery, px = self._livery(fighter), brush.px
        left, right, middle = rect.left + px(15), rect.right - px(15), rect.top + px(20)
        if card.figure:
            room = pygame.Rect(rect.left + px(2), rect.top + px(10), px(figure.WIDTH), px(figure.HEIGHT))
            figure.draw_figure(brush, room, card.figure, faded=bool(fighter.out))
            if card.under:
                figure.draw_mount(brush, room.move(0, room.height + px(3)), card.under, faded=bool(fighter.out))
            left += px(_BESIDE_A_FIGURE)
        brush.mark((left + px(6), middle), livery, 6)
        health = brush.text(card.health_text, brush.type(14, "mono"), theme.TEXT, midright=(right, middle))
        explain(brush, card.health_text, brush.type(14, "mono"), health)
        if second is not None and not (fighter.out or fighter.is_lost):
            due = f"due at {fighter.due}" if fighter.due > second else "ready"
            due += f", {fighter.other_hand_due}" if second < fighter.due < fighter.other_hand_due else ""
            health = brush.text(due, brush.type(12), theme.DIM, midright=(health.left - px(12), middle))
        name_left = left + px(19)
        brush.text(
            fighter.name,
            brush.type(17, "bold"),
            livery.color,
            health.left - name_left - px(8),
            midleft=(name_left, middle),
        )
        brush.meter(pygame.Rect(left, rect.top + px(36), right - left, px(7)), card.health, livery.color)
        for number, (line, color) in enumerate(details):
            drawn = brush.text(line, brush.type(13), color, topleft=(left, rect.top + px(50) + number * px(19)))
            explain(brush, line, brush.type(13), drawn)

    def _row(self, brush: Brush, rect: pygame.Rect, fighter: FighterView, backing: Color, *, is_narrow: bool) -> None:
        card, note = self.schedule.card(fighter), f"\N{MINUS SIGN}{fighter.penalty} cramped" if fighter.penalty else ""
        state = "fell" if fighter.gone_over else fighter.out or (fighter.states[-1] if fighter.states else "")
        note = state_name(self.rules, state) or note
        words, colors = (fighter.name, note, card.health_text), (backing, self._livery(fighter))
        paint = _narrow_row if is_narrow else _row
        brush.surface.blit(paint(rect.size, brush.scale, words, card.health, *colors, bool(fighter.out)), rect)
        if rect.clip(brush.surface.get_clip()).collidepoint(brush.mouse):
            meanings = [meaning for _, _, meaning in terms_in(card.health_text)]
            brush.tip = " ".join([f"{fighter.name}: {', '.join(filter(None, words[1:]))}.", *meanings])


@lru_cache(maxsize=128)
def _row(
    size: tuple[int, int],
    scale: float,
    words: tuple[str, str, str],
    health: float,
    backing: Color,
    livery: Livery,
    out: bool,
) -> pygame.Surface:
    brush, (name, note, health_text) = Brush(pygame.Surface(size), scale), words
    rect, px = brush.surface.fill(theme.BACKGROUND), brush.px
    brush.panel(rect, backing, 5)
    brush.mark((px(14), rect.centery), livery, 4.5)
    brush.text(name, brush.type(12.5, "bold"), livery.color, px(96), midleft=(px(26), rect.centery))
    color = theme.FAINT if out else theme.GOLD
    brush.text(note, brush.type(11.5), color, rect.width - px(250), midleft=(px(126), rect.centery))
    brush.meter(pygame.Rect(rect.right - px(120), rect.centery - px(2), px(44), px(5)), health, livery.color)
    color = theme.FAINT if out else theme.DIM
    brush.text(health_text, brush.type(11, "mono"), color, px(64), midright=(rect.right - px(10), rect.centery))
    return brush.surface


@lru_cache(maxsize=128)
def _narrow_row(
    size: tuple[int, int],
    scale: float,
    words: tuple[str, str, str],
    health: float,
    backing: Color,
    livery: Livery,
    out: bool,
) -> pygame.Surface:
    """A row of half the width. Its health bar runs along the bottom, and a note takes the place of the figures."""
    brush, (name, note, health_text) = Brush(pygame.Surface(size), scale), words
    rect, px = brush.surface.fill(theme.BACKGROUND), brush.px
    brush.panel(rect, backing, 5)
    middle, bold = rect.centery - px(1.5), brush.type(12, "bold")
    brush.mark((px(11), middle), livery, 4)
    named = brush.text(name, bold, livery.color, rect.width - px(76), midleft=(px(20), middle))
    kind, color = (brush.type(11), theme.GOLD) if note else (brush.type(10.5, "mono"), theme.DIM)
    room, end = rect.width - named.right - px(12), (rect.right - px(7), middle)
    brush.text(note or health_text, kind, theme.FAINT if out else color, room, midright=end)
    if not out:
        brush.meter(pygame.Rect(px(7), rect.bottom - px(3), rect.width - px(14), px(2)), health, livery.color)
    return brush.surface
