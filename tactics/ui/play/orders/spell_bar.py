"""Draws the order bar's Spells page: the spells, or the fighters to aim one at, and the forecast of an aim."""

from collections.abc import Mapping, Sequence

import pygame

from tactics.engine.display import spell_odds, spells
from tactics.engine.magic.forecast import SpellForecast
from tactics.engine.state.order import Order
from tactics.engine.state.spell import Spell
from tactics.ui.board.spells.aim import color_for
from tactics.ui.board.spells.looks import look_named
from tactics.ui.board.stage import SpellAim
from tactics.ui.kit import theme
from tactics.ui.kit.brush import Brush, Click
from tactics.ui.kit.theme import Color
from tactics.ui.play.orders import odds_panel, order_bar
from tactics.ui.play.orders.aiming import Entry, Spellbook
from tactics.ui.play.orders.seats import WITH_DIGITS, Slot
from tactics.ui.play.orders.turn import Turn

_COLUMNS, _TALL, _GAP = 5, 51, 3
_MOST_FIGURES, _FIGURE_WIDTH, _ROW = 4, 48, 16


def draw_bar(
    brush: Brush, rect: pygame.Rect, turn: Turn, on_board: Order | None, extras: Mapping[str, Click], warning: str
) -> Order | None:
    """Returns the order that is pointed at. `on_board` is the one that a click on the board would give."""
    book, (left, panel) = turn.spells, order_bar.split(brush, rect)
    prompt = f"{turn.name} aims {book.chosen.name}." if book.chosen and not book.begun else turn.prompt
    order_bar.prompt_line(brush, left, turn, warning or prompt, extras, "")
    slots = book.slots()
    slot = _buttons(brush, left, book, slots, slots[turn.pointed % len(slots)] if turn.pointed is not None else None)
    if slot is None and on_board is None:
        slot = slots[0]
    order = slot.order if slot else on_board
    if order and order.spell:
        _draw_aim(brush, panel, book.aim(order))
    elif order:
        odds_panel.draw_order(brush, panel, turn, order, None, ())
    elif entry := slot and book.entry_at(slot):
        _draw_spell(brush, panel, entry)
    return order


def _buttons(
    brush: Brush, rect: pygame.Rect, book: Spellbook, slots: Sequence[Slot], keyed: Slot | None
) -> Slot | None:
    """Draw the seats, and return the one that is pointed at. A live frame works out one more seat's odds."""
    px, width, seats = brush.px, rect.width / _COLUMNS, [slot for slot in slots if slot.seat < WITH_DIGITS]
    rects, pointed = [], keyed
    for slot in seats:
        row, column = divmod(slot.seat, _COLUMNS)
        top = rect.top + px(25) + row * px(_TALL)
        rects.append(pygame.Rect(rect.left + column * width, top, width - px(_GAP), px(_TALL - _GAP)))
        pointed = slot if brush.region(slot.label, rects[-1], slot.click) else pointed
    has_time = True
    for slot, button in zip(seats, rects, strict=True):
        entry, lines = book.entry_at(slot), list[str]()
        if entry:
            lines = [spell_odds.gist(entry.spell), entry.price]
        elif slot.order and not slot.why_not and ((is_known := book.has_aim(slot.order)) or has_time):
            lines, has_time = _outcome(book.aim(slot.order), slot.label), has_time and (is_known or not brush.is_live)
        spell = entry.spell if entry else book.chosen
        color = look_named(spell.appearance).color if spell else theme.DIM
        _button(brush, button, slot, lines, color, lit=slot is pointed and not slot.why_not)
    _draw_footer(brush, rect, book, slots[len(seats) :], keyed)
    return pointed


def _outcome(aim: SpellAim, label: str) -> list[str]:
    """Two short lines for the button of an aim: how many an area holds, or else its target's odds."""
    seen = aim.forecast
    if seen is None:
        return []
    if seen.zone is None or (len(seen.prospects) == 1 and seen.prospects[0].fighter == label):
        return [words for each in seen.prospects for words in spell_odds.odds_words(seen, each)][:2]
    friends = sum(each.is_friend for each in seen.prospects)
    counts = {"foe": len(seen.prospects) - friends, "friend": friends}
    warns = "!" * any(spell_odds.is_a_mishap(seen, each) for each in seen.prospects)
    lines = [f"{n} {who}{'s' * (n != 1)}{warns * (who == 'friend')}" for who, n in counts.items() if n]
    return lines or ["nobody is in it"]


def _button(brush: Brush, rect: pygame.Rect, slot: Slot, lines: Sequence[str], color: Color, *, lit: bool) -> None:
    px, small = brush.px, brush.type(10.5)
    brush.panel(rect, theme.GOLD if lit else theme.mix(theme.PANEL, theme.RAISED, 0.3 if slot.why_not else 1), 6)
    ink = theme.BACKGROUND if lit else theme.FAINT if slot.why_not else theme.TEXT
    left, y, room = rect.left + px(6), rect.top + px(10), rect.width - px(8)
    x = brush.text(slot.key, brush.type(11, "mono"), ink if lit else theme.FAINT, midleft=(left, y)).right + px(4)
    wide = rect.right - x - px(2)
    label = slot.label if brush.type(11).width(slot.label) <= wide else slot.label.removesuffix(" wound")
    brush.text(label, brush.type_to_fit(label, wide, 13, 11), ink, wide, midleft=(x, y))
    if slot.why_not:
        first, *rest = small.wrap(slot.why_not, room)
        lines = [first, " ".join(rest)]
    for number, line in enumerate(lines):
        own = theme.BLOOD if line.endswith("!") else theme.DIM if number else color
        at = left, rect.top + px(26 + 13 * number)
        brush.text(line, small, ink if lit or slot.why_not else own, room, midleft=at)


def _draw_footer(brush: Brush, rect: pygame.Rect, book: Spellbook, links: Sequence[Slot], keyed: Slot | None) -> None:
    x, top = rect.left, rect.bottom - brush.px(22)
    for slot in links:
        tip = "Esc" if slot is links[-1] else ""
        x = order_bar.link(brush, slot.label, slot.click, x, top, lit=slot is keyed, tip=tip).right
    middle, kind, right = top + brush.px(11), brush.type(12), rect.right - brush.px(_GAP)
    if book.points is not None:
        right = brush.text(f"{book.points} spell points", kind, theme.TEXT, midright=(right, middle)).left
    if book.takes_a_point:
        hint = "Click the floor or a fighter. Shift and arrows aim too."
    else:
        hint = "Choose a spell to aim it." if book.chosen is None else "Click a fighter, or press his digit."
        hint = "Click, or press Enter." if book.chosen and book.chosen.reach == "self" else hint
    brush.text(hint, kind, theme.FAINT, right - x - brush.px(16), midleft=(x + brush.px(8), middle))


def _heading(brush: Brush, rect: pygame.Rect, spell: Spell) -> None:
    reach = spells.reach_words(spell)
    note = brush.text(reach, brush.type(11), theme.DIM, topright=(rect.right, rect.top + brush.px(3)))
    title, room = spell.name[0].upper() + spell.name[1:], note.left - rect.left - brush.px(6)
    brush.text(title, brush.type_to_fit(title, room, 14, 11, "bold"), theme.TEXT, room, topleft=rect.topleft)


def _paragraphs(brush: Brush, rect: pygame.Rect, paragraphs: Sequence[tuple[str, Color]], size: float = 13) -> int:
    """Write as many lines as fit under the heading. Returns the y below them."""
    kind, y = brush.type(size), rect.top + brush.px(22)
    for words, color in paragraphs:
        for line in kind.wrap(words[0].upper() + words[1:], rect.width) if words else ():
            if y + kind.line_height <= rect.bottom:
                y = brush.text(line, kind, color, topleft=(rect.left, y)).top + kind.line_height
    return y


def _draw_spell(brush: Brush, rect: pygame.Rect, entry: Entry) -> None:
    spell, why_not = entry.spell, f"Not now: {entry.why_not}." if entry.why_not else ""
    _heading(brush, rect, spell)
    words = (why_not, theme.GOLD), (f"{spells.summary(spell)}.", theme.TEXT), (entry.price, theme.DIM)
    _paragraphs(brush, rect, [*words, (" ".join(spell.description.split()), theme.DIM)])


def _draw_aim(brush: Brush, rect: pygame.Rect, aim: SpellAim) -> None:
    seen, summary = aim.forecast, (f"{spells.summary(aim.spell)}.", theme.DIM)
    _heading(brush, rect, aim.spell)
    if seen is None:
        _paragraphs(brush, rect, [(f"Not there: {aim.note}.", theme.GOLD), summary])
    elif not spell_odds.affects_fighters(aim.spell):
        _paragraphs(brush, rect, [summary, (spell_odds.ground_words(seen), theme.TEXT)])
    elif not seen.prospects:
        _paragraphs(brush, rect, [summary, ("Nobody whom it affects is there.", theme.TEXT)])
    else:
        top = _paragraphs(brush, rect, [summary] * (len(seen.prospects) <= 3), size=11.5)
        _table(brush, pygame.Rect(rect.left, top, rect.width, rect.bottom - top), seen)


def _table(brush: Brush, rect: pygame.Rect, seen: SpellForecast) -> None:
    """A row of odds for each fighter in the area. Friends who would be harmed come first."""
    px, kind = brush.px, brush.type(12)
    prospects = sorted(seen.prospects, key=lambda each: not spell_odds.is_a_mishap(seen, each))
    headings, fits = spell_odds.headings(seen)[:_MOST_FIGURES], max(1, rect.height // px(_ROW) - 1)
    shown = prospects if len(prospects) <= fits else prospects[: fits - 1]
    rights = [rect.right - px(_FIGURE_WIDTH) * column for column in range(len(headings))][::-1]
    for heading, right in zip(headings, rights, strict=True):
        brush.text(heading, brush.type(11), theme.DIM, px(_FIGURE_WIDTH + 6), topright=(right, rect.top + px(1)))
    for row, each in enumerate(shown, 1):
        y, found = rect.top + row * px(_ROW), spell_odds.figures(seen, each)
        room = rect.width - px(_FIGURE_WIDTH) * max(1, len(headings))
        brush.text(each.fighter, kind, color_for(seen, each), room, topleft=(rect.left, y))
        if not found:
            brush.text(" ".join(spell_odds.odds_words(seen, each)), kind, theme.DIM, topright=(rect.right, y))
        for heading, right in zip(headings, rights, strict=True) if found else ():
            brush.text(found.get(heading, "·"), brush.type(12, "mono"), theme.TEXT, topright=(right, y))
    if more := len(prospects) - len(shown):
        brush.text(f"and {more} more", kind, theme.DIM, topleft=(rect.left, rect.top + (len(shown) + 1) * px(_ROW)))
