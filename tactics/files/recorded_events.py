"""Whether a recording's events are fit to be printed and watched. No rule has seen them, so nothing else checks."""

from collections.abc import Sequence

from tactics.common.errors import InputError, located
from tactics.common.resources import plain_values
from tactics.common.schema import Table, printable
from tactics.engine.events import Event, Start
from tactics.engine.seams import RuleSet
from tactics.engine.setup import MAX_FIGHTERS
from tactics.engine.view import View
from tactics.files.battle_map import check_size

_LARGEST_NUMBER = 10**9
_DAMAGED = "its events are damaged"


def check_values(events: Sequence[Table]) -> None:
    with located(_DAMAGED):
        for value in plain_values([each | {"seed": None} for each in events]):
            if isinstance(value, str):
                printable(value)
            elif value is not None and not abs(value) <= _LARGEST_NUMBER:
                raise InputError(f"no fight has a number such as {str(value)[:20]}")


def check_story(rules: RuleSet, events: Sequence[Event], last_second: int) -> None:
    seconds = [event.second for event in events]
    with located(_DAMAGED):
        if not events or not isinstance(events[0], Start) or seconds != sorted(seconds) or seconds[-1] > last_second:
            raise InputError("they must run in order from a `start`")
        start = events[0]
        check_size(max(map(len, start.map.rows), default=0), len(start.map.rows))
        if not 1 <= len(start.fighters) <= MAX_FIGHTERS:
            raise InputError(f"a fight starts with 1 to {MAX_FIGHTERS:,} fighters, not {len(start.fighters):,}")
        try:
            View.at_start(start).after(events, last_second)
        except (LookupError, ValueError):
            raise InputError("they name a fighter, door or weapon that is not there") from None
        for number, event in enumerate(events, start=1):
            try:
                rules.log_line(event)
            except (LookupError, ValueError, ArithmeticError):
                raise InputError(f"event {number} tells of something that these rules do not have") from None
