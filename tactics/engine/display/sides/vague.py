"""Cards and log lines that give none of a foe's numbers."""

import re
from collections.abc import Collection
from dataclasses import replace

from tactics.engine.display.reports import Card, LogLine
from tactics.engine.state import events as ev
from tactics.engine.state.spell_events import Healed, SpellCast

_BADLY_HURT = 0.5
_SEEN_NUMBERS = re.compile(r"\d+ (?:ft|square feet)")
"""Distances can be measured on the board, so they are no secret."""
_DETAILS = re.compile(r"(?:: | \(| for \d).*")


def health_word(card: Card) -> str:
    """Ours: a fighter with half of his strength or less is badly hurt."""
    if card.health <= _BADLY_HURT:
        return "badly hurt"
    return "hurt" if card.health < 1 else "unhurt"


def vague_card(card: Card) -> Card:
    return Card(1, health_word(card), "", (), is_vague=True)


def vague_line(event: ev.Event, line: LogLine, names: Collection[str], *, is_own: bool) -> LogLine | None:
    """An event's line without its sums, since a foe has a part in most of them. A foe's own line loses its numbers."""
    if not isinstance(event, ev.FighterEvent):
        is_a_table = any(f"{name} " in line.headline for name in names) and line.tone == "quiet"
        return LogLine(line.headline.partition(":")[0], tone="quiet") if is_a_table else replace(line, sums=())
    if is_own or isinstance(event, ev.Caption):
        return replace(line, sums=())
    if event.wound_cause:
        return LogLine(f"{event.fighter} is wounded", callout="" if event.wound_cause == "slam" else "hit", bloody=True)
    if isinstance(event, Healed):
        return LogLine(f"{event.fighter} is healed", callout="healed")
    if isinstance(event, ev.Overruled | ev.StanceTaken | ev.OrderRefused):
        return None
    if isinstance(event, ev.ItemDamage):
        return LogLine(f"{event.fighter}'s {event.item} breaks", callout=line.callout) if event.broken else None
    for headline in (line.headline, _DETAILS.sub("", line.headline)):
        if not _has_numbers(headline, [*names, *([event.spell] if isinstance(event, SpellCast) else [])]):
            callout = "" if _has_numbers(line.callout, names) else line.callout
            return replace(line, headline=headline, sums=(), callout=callout)
    return None


def _has_numbers(words: str, names: Collection[str]) -> bool:
    for name in sorted(names, key=len, reverse=True):
        words = words.replace(name, "")
    return any(map(str.isdigit, _SEEN_NUMBERS.sub("", words)))
