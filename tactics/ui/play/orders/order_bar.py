"""Draws the order bar: the prompt, a button with its odds for each order, and the player's standing choices."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial

import pygame

from tactics.engine.orders.preview import Preview
from tactics.engine.state.order import Order
from tactics.grid.geometry import Point
from tactics.ui.kit import theme
from tactics.ui.kit.brush import Brush, Click
from tactics.ui.panels.glossary import explain
from tactics.ui.play.orders import odds_panel
from tactics.ui.play.orders.answers import Answers
from tactics.ui.play.orders.seats import WITH_DIGITS, Slot
from tactics.ui.play.orders.turn import AS_BEFORE, Turn

PACES = (None, "crawl", "walk", "jog", "run", "sprint")
_ODDS_WIDTH = 290
_COLUMNS, _SHORT_COLUMNS = 5, 6
_TALL, _SHORT, _GAP = 38, 25, 3
_PERILS = "fall", "hazard"
_LEAST_SHOWN, _LIKELY_KILL = 0.05, 0.25
_STANCE_NAMES = {"scamper_back": "scamper", "ask": "ask me", "counterstrike": "counter"}
_REPEATING = {
    "Strike once": "The count stops for each of his blows.",
    "Until told": "He repeats his blow until you pause the count and give another order.",
    "While it is best": "He repeats a blow or a defense while it is his best, until he is hurt or his foes change.",
}


def draw_idle(brush: Brush, rect: pygame.Rect, words: str) -> None:
    brush.panel(rect)
    brush.text(words, brush.type(15), theme.DIM, rect.width - brush.px(30), center=rect.center)


def draw_bar(
    brush: Brush,
    rect: pygame.Rect,
    turn: Turn,
    on_board: Order | None,
    extras: Mapping[str, Click],
    worth: Callable[[Point], Sequence[str]],
    warning: str,
) -> Order | None:
    """Returns the order whose odds are shown.

    `on_board` is the order that a click on the board would give, and `worth` puts into words what a move changes.
    A `warning` takes the place of the prompt.
    """
    px = brush.px
    has_panel = turn.question is None or turn.question.about != "face"
    left, panel = split(brush, rect, has_panel=has_panel)
    hint = "Click an order, a foe or the floor" * turn.gives_orders
    suggested = prompt_line(brush, left, turn, warning or turn.prompt, extras, hint)
    slot = _buttons(brush, pygame.Rect(left.left, left.top + px(25), left.width, px(2 * _TALL + _SHORT)), turn)
    if turn.answers:
        with_options = _draw_options(brush, left.left, left.top + px(31 + _TALL), turn.answers)
        slots = turn.slots()
        shown = slot or next((each for each in slots if each.label == with_options), slots[0])
        if has_panel and (shown.note or shown.why_not):
            odds_panel.draw_answer(brush, panel, shown)
        return None
    _draw_preferences(brush, left.left, left.bottom - px(22), turn)
    if not (slot or suggested or on_board):
        slot = next(iter(turn.slots()), None)
    order = slot.order if slot else suggested or on_board
    odds_panel.draw_order(brush, panel, turn, order, slot, worth(order.to) if order and order.to else ())
    return order


def split(brush: Brush, rect: pygame.Rect, *, has_panel: bool = True) -> tuple[pygame.Rect, pygame.Rect]:
    """Draw the bar's backing, and return the room for its buttons and the room for the odds."""
    px = brush.px
    brush.panel(rect)
    inner = rect.inflate(-px(24), -px(14))
    left = pygame.Rect(inner.topleft, (inner.width - px(_ODDS_WIDTH + 12) * has_panel, inner.height))
    return left, pygame.Rect(inner.right - px(_ODDS_WIDTH), inner.top, px(_ODDS_WIDTH), inner.height)


def cycle_stance(turn: Turn) -> None:
    stances = list(turn.fight.rules.core.stances)
    turn.stance = stances[(stances.index(turn.stance) + 1) % len(stances)]


def cycle_pace(turn: Turn) -> None:
    if turn.gaits:
        gaits = [None, *turn.gaits]
        turn.gait = gaits[(gaits.index(turn.gait) + 1) % len(gaits)]
    else:
        turn.preferences.pace = PACES[(PACES.index(turn.preferences.pace) + 1) % len(PACES)]


def cycle_blow_after_a_step(turn: Turn) -> None:
    seats = [AS_BEFORE, *(slot.seat for slot in turn.blows_after_a_step() if slot.seat == 0 or not slot.why_not), None]
    now = turn.preferences.after_a_step
    turn.preferences.after_a_step = seats[(seats.index(now) + 1) % len(seats) if now in seats else 0]


def flip_repeat(turn: Turn) -> None:
    """Go from striking once to striking until told, then to repeating a choice while it is the best, and round."""
    now = turn.preferences
    now.repeat, now.while_best = not (now.repeat or now.while_best), now.repeat


def telling_effect(blows: Sequence[Preview]) -> str | None:
    """The one chance that a page's buttons give beside that of a hit, so that they can be compared.

    It is that of a fall or a hazard, or else of a likely kill, or else the one that differs most between them.
    """
    chances = {name: [each.chances.get(name, 0) for each in blows] for name in (*_PERILS, "slam", "kill", "injury")}
    likely = {name: each for name, each in chances.items() if max(each, default=0) >= _LEAST_SHOWN}
    kills = ["kill"] if max(chances["kill"], default=0) >= _LIKELY_KILL else []
    names = [name for name in _PERILS if name in likely] or kills or list(likely)
    return max(names, key=lambda name: (max(likely[name]) - min(likely[name]), max(likely[name])), default=None)


def short_odds(blow: Preview, effect: str | None) -> str:
    """A blow's odds in the room that a button has."""
    if blow.works is not None:
        return f"works {blow.works:.0%}"
    hit = f"{blow.chances['hit']:.0%}"
    return f"{hit} · {effect} {blow.chances.get(effect, 0):.0%}" if effect else f"hit {hit}"


def prompt_line(
    brush: Brush, rect: pygame.Rect, turn: Turn, prompt: str, extras: Mapping[str, Click], hint: str
) -> Order | None:
    """Draw the prompt, with the extra buttons and suggestions at its right. Returns a suggestion that is pointed at."""
    right, pointed, suggestions = rect.right, None, turn.suggestions()
    clicks: dict[str, Click] = {label: partial(turn.give, order) for label, order in suggestions.items()}
    for label, click in reversed({**clicks, **extras}.items()):
        width = brush.type(12).width(label) + brush.px(12)
        drawn = link(brush, label, click, right - width - brush.px(_GAP), rect.top, lit=True)
        right, pointed = drawn.left, suggestions.get(label) if drawn.collidepoint(brush.mouse) else pointed
    room = right - rect.left - brush.px(4)
    kind = brush.type_to_fit(prompt, room, 15, 11, "bold")
    said = brush.text(prompt, kind, theme.GOLD, room, midleft=(rect.left, rect.top + brush.px(11)))
    explain(brush, prompt, kind, said)
    small = brush.type(12)
    if hint and said.right + brush.px(14) + small.width(hint) < right:
        brush.text(hint, small, theme.DIM, midleft=(said.right + brush.px(10), said.centery + brush.px(1)))
    return pointed


def _button_rects(brush: Brush, rect: pygame.Rect, turn: Turn, slots: Sequence[Slot]) -> list[pygame.Rect]:
    """Two rows of tall buttons, which have digits, over a row of short ones. A die's faces fill three equal rows."""
    px, rects = brush.px, []
    for slot in slots:
        if turn.question and turn.question.about == "face":
            columns = max(_COLUMNS, -(-len(slots) // 3))
            (row, column), height = divmod(slot.seat, columns), rect.height // 3
            top = row * height
        elif slot.seat < WITH_DIGITS:
            columns, height = _COLUMNS, px(_TALL)
            top, column = slot.seat // columns * height, slot.seat % columns
        else:
            columns = max(_SHORT_COLUMNS, slots[-1].seat + 1 - WITH_DIGITS)
            top, column, height = 2 * px(_TALL), slot.seat - WITH_DIGITS, px(_SHORT)
        width = rect.width / columns
        rects.append(pygame.Rect(rect.left + column * width, rect.top + top, width - px(_GAP), height - px(_GAP)))
    return rects


def _buttons(brush: Brush, rect: pygame.Rect, turn: Turn) -> Slot | None:
    """Draw the open page, and return the slot that is pointed at."""
    slots = turn.slots()
    rects = _button_rects(brush, rect, turn, slots)
    pointed = slots[turn.pointed % len(slots)] if turn.pointed is not None else None
    for slot, button in zip(slots, rects, strict=True):
        pointed = slot if brush.region(slot.label, button, slot.click) else pointed
    blows = _blows_so_far(turn, is_live=brush.is_live)
    effect = telling_effect([each for each in blows.values() if each.works is None])
    for slot, button in zip(slots, rects, strict=True):
        under = short_odds(blows[slot.seat], effect) if slot.seat in blows else slot.why_not or slot.gist
        _button(brush, button, slot, under, lit=slot is pointed and not slot.why_not)
    return pointed


def _blows_so_far(turn: Turn, *, is_live: bool) -> dict[int, Preview]:
    """The odds of each legal blow, by seat. A live frame has only those that `SpareTime` has worked out."""
    known = {seat: each for seat, each in turn.blows_on_the_page().items() if turn.has_forecast(each) or not is_live}
    return {seat: seen.blow for seat, each in known.items() if (seen := turn.forecast(each))}


def _button(brush: Brush, rect: pygame.Rect, slot: Slot, under: str, *, lit: bool) -> None:
    px = brush.px
    brush.panel(rect, theme.GOLD if lit else theme.mix(theme.PANEL, theme.RAISED, 0.3 if slot.why_not else 1), 6)
    color = theme.BACKGROUND if lit else theme.FAINT if slot.why_not else theme.TEXT
    has_two_lines = bool(under) and rect.height >= px(_TALL - _GAP) - 1
    x, y = rect.left + px(6), rect.top + px(11) if has_two_lines else rect.centery
    if has_two_lines:
        room, ink = rect.width - px(8), color if lit or slot.why_not else theme.GOLD if "%" in under else theme.DIM
        if slot.why_not:
            under = next((each for each in _shortened(under) if brush.type(10).width(each) <= room), "not now")
        brush.text(under, brush.type_to_fit(under, room, 11, 10), ink, room, midleft=(x, rect.bottom - px(9)))
    if slot.key:
        x = brush.text(slot.key, brush.type(11, "mono"), color if lit else theme.FAINT, midleft=(x, y)).right + px(4)
    room = rect.right - x - px(2)
    label = slot.label if brush.type(11).width(slot.label) <= room else slot.label.replace(" the ", " ", 1)
    brush.text(
        label, brush.type_to_fit(label, room, 13 if rect.height > px(_SHORT) else 11, 11), color, room, midleft=(x, y)
    )


def _shortened(reason: str) -> Iterator[str]:
    """A reason and ever shorter forms of it, for a button. The panel beside the buttons gives the whole."""
    if reason.startswith("he has not slammed"):
        reason = "needs a slam first"
    clause = re.split(r",| since ", reason)[0]
    bare = re.sub(r"^(he (has|is|holds)|an? \w+|.+(?= has no )) ", "", clause)
    forms = (reason, clause, bare, re.split(r" (?:of|to|with|in) ", bare)[0])
    yield from (each for each in forms if each == reason or " " in each or f"is {each}" in reason)


def link(brush: Brush, label: str, click: Click, x: int, y: int, *, lit: bool = False, tip: str = "") -> pygame.Rect:
    kind = brush.type(12)
    rect = pygame.Rect(x, y, kind.width(label) + brush.px(12), brush.px(22))
    is_pointed_at = brush.region(label, rect, click, tip)
    brush.panel(
        rect.inflate(-2, 0), theme.LIT if lit else theme.mix(theme.PANEL, theme.RAISED, 1 if is_pointed_at else 0.55), 6
    )
    brush.text(label, kind, theme.TEXT if lit else theme.DIM, center=rect.center)
    return rect


def _draw_options(brush: Brush, x: int, y: int, answers: Answers) -> str | None:
    """Draw the options of an answer that has some. Returns that answer's label while the mouse is over them."""
    pointed = None
    for label, groups in answers.options():
        start = x
        x = brush.text(label, brush.type(12), theme.FAINT, midleft=(x, y + brush.px(11))).right
        for group in groups:
            x += brush.px(10)
            for option, is_chosen in group.items():
                x = link(brush, option.capitalize(), partial(answers.choose, option), x, y, lit=is_chosen).right
        pointed = label if pygame.Rect(start, y, x - start, brush.px(22)).collidepoint(brush.mouse) else pointed
    return pointed


def _draw_preferences(brush: Brush, x: int, y: int, turn: Turn) -> None:
    then, stance = turn.chosen_after_a_step(), _STANCE_NAMES.get(turn.stance, turn.stance).replace("_", " ")
    pace = f"Gait: {turn.gait or 'to suit'}" if turn.gaits else f"Pace: {turn.preferences.pace or 'usual'}"
    after = "as before" if turn.preferences.after_a_step == AS_BEFORE else then.label.lower() if then else "ask me"
    defending = turn.fight.rules.display.menu.stance_help[turn.stance]
    repeating = (
        "Until told"
        if turn.preferences.repeat
        else "While it is best"
        if turn.preferences.while_best
        else "Strike once"
    )
    links: list[tuple[str, Callable[[Turn], None], str]] = [
        (f"Defend: {stance}", cycle_stance, f"{defending} Click for the next way  (D)"),
        (
            f"After a step: {after}",
            cycle_blow_after_a_step,
            "The blow that follows when you click a place in reach and he is nearly due  (;)",
        ),
        (repeating, flip_repeat, f"{_REPEATING[repeating]} Click for the next way  (U)"),
        (pace, cycle_pace, "For a move  (P)"),
    ]
    if len(turn.foes) > 1:
        name = str(turn.target)
        links.append((f"At {name if len(name) <= 14 else name[:13] + '…'}", Turn.next_target, "The next target  (T)"))
    for label, change, tip in links:
        x = link(brush, label, partial(change, turn), x, y, tip=tip).right
