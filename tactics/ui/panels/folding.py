"""Folds a run of moves and changes of space into one line, for the window's log."""

import math
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

from tactics.engine.display.reports import LogLine
from tactics.engine.state import events as ev
from tactics.engine.state.sight import Sighted

_VERBS = {
    "close": "closes",
    "charge": "charges",
    "flee": "flees",
    "move": "moves",
    "step": "steps",
    "swap": "moves",
    "press": "steps in",
    "give_ground": "gives",
    "scamper_back": "scampers back",
}
"""The moves that are folded. A move that another fighter forces keeps its own line."""
_MOST_NAMED = 2


def is_foldable(event: ev.Event) -> bool:
    return isinstance(event, ev.Space | Sighted) or (isinstance(event, ev.Moved) and event.cause in _VERBS)


def folded(events: Sequence[ev.Event]) -> LogLine:
    """One line for a run of foldable events: who moved, and who is cramped or blocked when the run ends."""
    moves: dict[str, list[ev.Moved]] = defaultdict(list)
    for event in events:
        if isinstance(event, ev.Moved):
            moves[event.fighter].append(event)
    spaces = {event.fighter: event for event in events if isinstance(event, ev.Space)}.values()
    cramped = [each for each in spaces if each.penalty]
    parts = [_moves(moves)] if moves else []
    if len(cramped) > _MOST_NAMED:
        parts.append(f"{len(cramped)} are cramped")
    elif cramped:
        parts += [f"{each.fighter} is cramped at \N{MINUS SIGN}{each.penalty}" for each in cramped]
    elif (blocked := [each.fighter for each in spaces if each.blocked]) and (len(spaces) <= _MOST_NAMED or not moves):
        parts.append(f"{blocked[0]}'s back is blocked" if len(blocked) == 1 else f"{len(blocked)} backs are blocked")
    otherwise = "Fighting space changes" if spaces else "Who sees whom changes"
    return LogLine("; ".join(parts) or otherwise, tone="wall" if cramped else "quiet")


def _moves(moves: dict[str, list[ev.Moved]]) -> str:
    if len(moves) > _MOST_NAMED:
        return f"{len(moves)} fighters move"
    phrases = []
    for name, own in moves.items():
        verb = _VERBS[own[0].cause] if len({each.cause for each in own}) == 1 else "moves"
        feet = round(sum(math.dist(a, b) for each in own for a, b in pairwise(each.path)))
        phrases.append(f"{name} {verb} {feet} ft" + " of ground" * (verb == "gives"))
    return ", ".join(phrases)
