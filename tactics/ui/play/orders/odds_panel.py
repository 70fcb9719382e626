"""The right of the order bar: the odds of the order or answer that is pointed at, or else what it does."""

from collections.abc import Sequence

import pygame

from tactics.engine.orders.preview import Preview
from tactics.engine.predict.blows import Forecast
from tactics.engine.state.order import Order
from tactics.ui.kit import theme
from tactics.ui.kit.brush import Brush
from tactics.ui.panels.glossary import explain
from tactics.ui.play.orders.seats import Slot
from tactics.ui.play.orders.turn import Turn

_MOST_LINES = 7


def draw_order(
    brush: Brush, rect: pygame.Rect, turn: Turn, order: Order | None, slot: Slot | None, worth: Sequence[str]
) -> None:
    """`worth` is what a move would change, in words."""
    why_not = slot.why_not if slot else turn.why_not(order) if order else None
    title = slot.label if slot else turn.title_of(order) if order else "Attack"
    then = turn.blow_after(order) if order else None
    if why_not or order is None:
        _words(brush, rect, title, [f"Not now: {why_not}." if why_not else "More orders."])
    elif then and then.order and (seen := turn.forecast(then.order, order)):
        _forecast(brush, rect, seen, str(then.order.target), after_a_step=True)
    elif seen := turn.forecast(order):
        _forecast(brush, rect, seen, str(order.target))
    else:
        _words(brush, rect, title, [turn.help_for(order), *(each[:1].upper() + each[1:] for each in worth)])


def draw_answer(brush: Brush, rect: pygame.Rect, slot: Slot) -> None:
    parts = [f"Not now: {slot.why_not}."] if slot.why_not else slot.note.split(" · ")
    _words(brush, rect, slot.label, [each[:1].upper() + each[1:] for each in parts])


def _words(brush: Brush, rect: pygame.Rect, title: str, paragraphs: Sequence[str]) -> None:
    brush.text(title, brush.type(14, "bold"), theme.TEXT, rect.width, topleft=rect.topleft)
    kind = brush.type(13)
    lines = [line for each in paragraphs for line in kind.wrap(each, rect.width)]
    for number, line in enumerate(lines[:_MOST_LINES]):
        at = rect.left, rect.top + brush.px(26) + number * kind.line_height
        explain(brush, line, kind, brush.text(line, kind, theme.DIM, topleft=at))


def _forecast(brush: Brush, rect: pygame.Rect, seen: Forecast, target: str, *, after_a_step: bool = False) -> None:
    px, kind, blow = brush.px, brush.type(12), seen.blow
    title = "Attack" if blow.title == "normal" else blow.title.capitalize()
    title += f" on {target}" + (f", if he {blow.defense}s" if blow.defense else "")
    title = f"Step, then {title[0].lower()}{title[1:]}" if after_a_step else title
    when = brush.text(f"at second {seen.lands_at}", brush.type(11), theme.DIM, topright=(rect.right, rect.top + px(3)))
    room = when.left - rect.left - px(6)
    brush.text(title, brush.type_to_fit(title, room, 14, 11, "bold"), theme.TEXT, room, topleft=rect.topleft)
    for number, (label, chance) in enumerate(blow.shown_chances().items()):
        y = rect.top + px(32 + 17 * number)
        brush.text(label, kind, theme.DIM, midleft=(rect.left, y))
        brush.meter(
            pygame.Rect(rect.left + px(92), y - px(3), px(50), px(7)), chance if chance >= 0.005 else 0, theme.GOLD
        )
        brush.text(f"{chance:.0%}", brush.type(12, "mono"), theme.TEXT, midright=(rect.left + px(176), y))
    if blow.works is None:
        _spread(brush, pygame.Rect(rect.right - px(104), rect.top + px(28), px(104), px(70)), blow)
    answer = seen.while_aiming or seen.in_return
    if answer:
        likeliest = max(("slam", "fall", "hazard"), key=answer.chances.__getitem__)
        odds = ", ".join(f"{name} {answer.chances[name]:.0%}" for name in ("hit", likeliest, "kill"))
        aiming = f", as you aim {blow.aim_s} s" if blow.aim_s else ", as you aim" if seen.while_aiming else ""
        brush.text(f"In return{aiming}: {odds}", kind, theme.BLOOD, rect.width, bottomleft=rect.bottomleft)


def _spread(brush: Brush, rect: pygame.Rect, blow: Preview) -> None:
    """Draw a histogram of the blow's damage, in gold where the blow knocks the target back."""
    spread = blow.spread()
    if not spread:
        return
    low, high = blow.usual_damage()
    first, last = min(spread), high + (high - low) // 2 + 1
    width, tallest = rect.width / (last - first + 1), max(chance for chance, _ in spread.values())
    for damage in range(first, last + 1):
        for chance, color in zip(spread.get(damage, ()), (theme.FAINT, theme.GOLD), strict=False):
            height = round(rect.height * chance / tallest)
            bar = rect.left + (damage - first) * width, rect.bottom - height, max(1, width - 0.6), height
            brush.surface.fill(color, bar)
    brush.text(
        f"{blow.damage_name} {low} to {high}",
        brush.type(11),
        theme.DIM,
        midtop=(rect.centerx, rect.bottom + brush.px(3)),
    )
    if blow.damage_name == "damage":  # where it is an impact, wounds are counted in another unit
        wound = blow.mean_wound / sum(chance for chance, _ in spread.values())
        words = f"wound about {wound:.0f}" if wound >= 0.5 else "armor stops it"
        brush.text(words, brush.type(11), theme.DIM, midtop=(rect.centerx, rect.bottom + brush.px(17)))
