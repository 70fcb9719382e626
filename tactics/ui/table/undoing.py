"""Undoing the last thing that was done at the table: a ruling, or a real die."""

from dataclasses import dataclass

from tactics.engine.state.inputs import Answered, Input, Ruled
from tactics.ui.kit.dialog import Dialog, Option, Row
from tactics.ui.play.controls import FightControls

_UNASKED_S = 2
"""Going back further than this, in seconds of the count, is asked about first."""


@dataclass(frozen=True, slots=True)
class Step:
    given: Input
    """The die, or the first of the rulings that were given together."""
    label: str


def last_step(controls: FightControls) -> Step | None:
    """The latest ruling or real die, up to the second on the screen. Initiative is taken back before the fight."""
    shown = (each for each in controls.session.inputs if 0 < each.second <= controls.second)
    for given in sorted(shown, key=lambda each: each.second)[::-1]:
        if isinstance(given, Ruled) and not given.ruling.with_last:
            return Step(given, "Undo the note" if given.ruling.note else "Undo the ruling")
        if isinstance(given, Answered) and given.is_a_die:
            typed = given.choice.lstrip("=")
            return Step(given, f"Take back {given.fighter}'s {typed if typed.isdigit() else 'roll'}")
    return None


def undo(controls: FightControls) -> None:
    host, step = controls.host, None if controls.session.is_resuming else last_step(controls)
    if step is None:
        return

    def go_back() -> None:
        host.close_dialog()
        controls.take_back(step.given)

    if controls.second - step.given.second <= _UNASKED_S:
        go_back()
    else:
        words = f"That was at second {step.given.second}. All that has been played since then is dropped with it."
        actions = [Option(step.label, go_back), Option("Cancel", host.close_dialog)]
        host.show_dialog(lambda: Dialog(f"Go back to second {step.given.second}?", [Row("", words)], actions))
