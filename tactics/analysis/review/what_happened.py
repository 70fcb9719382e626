"""One second of a recorded fight, told in a few of the log's own lines."""

from tactics.engine.state import events as ev
from tactics.files.recording import Recording

_MOST_LINES = 4


def what_happened(recording: Recording, second: int) -> tuple[str, tuple[str, ...]]:
    """The chief lines of the second, in their order, and the sums of the first of them."""
    events, log_line = (each for each in recording.events if each.second == second), recording.rules.display.log_line
    told = [(_interest(each), line) for each in events if (line := log_line(each))]
    told = [(interest, line) for interest, line in told if line.tone != "why" and (line.sums or interest)]
    chief = [told[n][1] for n in sorted(sorted(range(len(told)), key=lambda n: -told[n][0])[:_MOST_LINES])]
    words = " ".join(f"{line.headline}." for line in chief) or "The fighters' hit points were rolled." * (second == 0)
    return words, chief[0].sums if chief and second else ()


def _interest(event: ev.Event) -> int:
    if isinstance(event, ev.WentOut | ev.Fall):
        return 3
    if isinstance(event, ev.Attack):
        return 1 if event.outcome == "miss" else 2
    if isinstance(event, ev.FighterEvent) and event.wound_cause:
        return 2
    return 1 if event.type in ("trauma", "morale", "shock", "slam", "cast", "unhorsing", "score") else 0
