"""A review in words: the phrases that the window and the terminal share, and the terminal's lines."""

from collections.abc import Iterator

from tactics.analysis.intervals import Estimate
from tactics.analysis.review.findings import Chance, Comparison, Review, Swing
from tactics.common.columns import padded, widest
from tactics.files.scenario_parts.challenge_table import PLAYER_SIDE

Line = list[tuple[str, str]]

_BLUNDER, _CLEAR_ROUGH_LUCK = 0.2, 0.15
_BAR, _MOST_ROWS = 30, 24
NOBODY = "An AI ran every fighter, so there are no orders to look at."
ROUGH_LUCK = "There were too many rolls to play on from each, so luck is reckoned by a rule of thumb."


def capital(words: str) -> str:
    return words[:1].upper() + words[1:]


def points(change: float) -> str:
    """A change of chance in whole points, with its sign."""
    return f"{round(change * 100):+d}".replace("-", "\N{MINUS SIGN}").replace("+0", "0")


def span(estimate: Estimate) -> str:
    return f"{points(estimate.low)} to {points(estimate.high)}"


def cost_words(found: Comparison) -> str:
    low, high = (points(each).removeprefix("+") for each in (found.cost.low, found.cost.high))
    return f"{found.cost.value * 100:.0f} points ({low} to {high})"


def grade(found: Comparison) -> str:
    return "Unproven" if not found.is_a_mistake else "Blunder" if found.cost.value >= _BLUNDER else "Mistake"


def advice(found: Comparison) -> str:
    return "Better" if found.is_a_mistake else "Perhaps"


def luck_verdict(review: Review) -> str:
    side, luck = max(review.luck.items(), key=lambda each: each[1].value)
    if luck.low <= _CLEAR_ROUGH_LUCK * review.is_luck_rough:
        return "Neither side was clearly luckier." if len(review.sides) == 2 else "No side was clearly lucky."
    return f"The dice were {'strongly ' * (luck.value >= 0.6)}with {side if side == PLAYER_SIDE else capital(side)}."


def swing_change(swing: Swing) -> str:
    if swing.before is None:
        return f"about {points(swing.gain)}"
    return f"{swing.before:.0%} to {swing.before + swing.gain:.0%}"


def orders_verdict(review: Review) -> str:
    if not review.reviewed:
        return NOBODY
    if not review.decisions:
        return "No order was given with a foe in sight."
    some = f"{review.looked_at} of " * (review.looked_at < review.decisions)
    among = f"{some}{review.decisions} decision{'s' * (review.decisions != 1)}"
    count = len(review.mistakes)
    return f"{count or 'No'} clear mistake{'s' * (count > 1)} in {among}."


def method(review: Review) -> str:
    return f"{review.rollouts:,} fights played on by {review.player}s"


def lines(review: Review) -> Iterator[Line]:
    """The review as lines for a terminal: pieces of text, each with its style. It must have its first chances."""
    assert review.opening is not None
    yield [(review.title, "bold"), (f"  ({method(review)}{', stopped early' * bool(review.doing)})", "dim")]
    yield from _chance_lines(review, review.opening)
    yield []
    yield [("Luck", "bold"), ("  (points of chance that the dice gave or took)", "dim")]
    yield [(f"  {luck_verdict(review)}", "")]
    width, is_measured = widest(review.sides), not review.is_luck_rough
    for side, luck in review.luck.items():
        yield [(f"  {padded(side, width)}  {points(luck.value):>4}", ""), (f"  ({span(luck)})" * is_measured, "dim")]
    if review.is_luck_rough:
        yield [(f"  {ROUGH_LUCK}", "dim")]
    for swing in review.swings:
        yield [(f"  Second {swing.second}: {swing.side} {swing_change(swing)}.", "cyan"), (f" {swing.words}", "")]
    if review.compared is not None:
        yield []
        yield [("Orders", "bold")]
        yield [(f"  {orders_verdict(review)}", "")]
        for found in (*review.mistakes, *review.doubts):
            head = f"  {grade(found)} at second {found.second}, costing {cost_words(found)}"
            yield [(head, "red" if found.is_a_mistake else "dim")]
            yield [(f"    {found.fighter}'s choice: {found.played.words}", "")]
            why = f"  ({found.better.why})" * bool(found.better.why)
            yield [(f"    {advice(found)}: {found.better.words}", ""), (why, "dim")]


def _chance_lines(review: Review, opening: Chance) -> Iterator[Line]:
    """A table of the chances, with a bar for the side of the first fighter whose orders are looked at."""
    widths = {side: max(widest([side]), 15) for side in review.sides}
    yield []
    yield [("Chance to win", "bold"), (f"  (with 95% intervals; the bar is for {review.own_side})", "dim")]
    yield [("  Second" + "".join(f"  {padded(side, width)}" for side, width in widths.items()), "dim")]
    swung = {review.last, *(each.second for each in review.swings)}
    every = -(-len(review.chances) // _MOST_ROWS)
    shown = [each for number, each in enumerate(review.chances) if number % every == 0 or each.second in swung]
    for when, chance in [("before", opening), *((str(each.second), each) for each in shown)]:
        row: Line = [(f"  {when:>6}", "")]
        for side, width in widths.items():
            share = chance.shares[side]
            interval = f" ({share.low * 100:.0f}-{share.high * 100:.0f})" * bool(chance.rollouts)
            row += [(f"  {share.value:>4.0%}", ""), (f"{interval:<{width - 4}}", "dim")]
        filled = round(chance.shares[review.own_side].value * _BAR)
        yield [*row, ("\N{FULL BLOCK}" * filled, "cyan"), ("\N{MIDDLE DOT}" * (_BAR - filled), "dim")]
