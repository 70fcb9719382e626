"""Joins a session to its playhead: which second is on the screen, pausing, and playing on with new inputs."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

from tactics.engine.display.view import View
from tactics.engine.state.events import End
from tactics.engine.state.inputs import Input, Ruling, TableDice
from tactics.grid.geometry import Point
from tactics.ui.host import Host
from tactics.ui.kit.brush import Click
from tactics.ui.kit.dialog import Dialog, Option, Row
from tactics.ui.playback.playhead import Playhead
from tactics.ui.playback.session import Session, rollers_after


@dataclass(frozen=True, slots=True)
class Placing:
    """Rulings that wait for a click on the board."""

    words: str
    rulings: Callable[[Point], list[Ruling]]
    cancel: Click


class FightControls:
    def __init__(self, host: Host, session: Session, at_second: int, after_sending: Callable[[], None]) -> None:
        self.host, self.session, self.schedule = host, session, session.schedule
        self.playback = Playhead(self.schedule)
        self.playback.time = self.schedule.ends[min(at_second, len(self.schedule.ends) - 1)]
        self.playback.playing = at_second == 0 or at_second > session.second  # a saved fight waits where it was left
        self.placing: Placing | None = None
        self._after_sending = after_sending

    @property
    def second(self) -> int:
        return self.playback.second

    @property
    def settled_second(self) -> int:
        """The last completed second on the screen. The player's orders and rulings apply to the next one."""
        return min(self.second, self.session.second - self.schedule.is_whole)

    @property
    def is_at_the_finish(self) -> bool:
        """True if the fight is over and its last second is on the screen."""
        return self.schedule.is_whole and self.second >= self.session.second

    @property
    def view(self) -> View:
        return self.schedule.view_at(self.playback.time)

    def pause(self) -> None:
        if not self.playback.is_at_the_end:
            self.playback.go_to(self.second)

    def send(
        self,
        second: int,
        inputs: list[Input],
        players: Collection[str] | None = None,
        *,
        afresh: bool = False,
        hold: bool = False,
    ) -> None:
        """Play on from the end of `second` with these inputs. If that would cost a star, he is asked first."""
        if not self.would_cost_a_star(second, inputs):
            self._send(second, inputs, players, afresh=afresh, hold=hold)
            return

        def rewind() -> None:
            self.host.close_dialog()
            self._send(second, inputs, players, afresh=afresh, hold=hold)

        def return_to_the_present() -> None:
            self.host.close_dialog()
            self.playback.resume_from(self.schedule.ends[self.session.seen])

        what = f"Playing on from second {second}" if second < self.session.seen else "Taking new dice"
        rows = [Row("", f"{what} counts as rewinding. You can still win, but the third star is for a win without.")]
        actions = [Option("Rewind", rewind), Option("Keep the star", return_to_the_present)]
        self.host.show_dialog(lambda: Dialog("This costs the third star", rows, actions))

    def would_cost_a_star(self, second: int, inputs: Sequence[Input] = ()) -> bool:
        """True for the first rewind of a challenge."""
        session = self.session
        return not session.rewound and session.would_rewind(second, inputs) and session.scenario.challenge is not None

    def _send(
        self, second: int, inputs: list[Input], players: Collection[str] | None, *, afresh: bool, hold: bool
    ) -> None:
        session, schedule = self.session, self.schedule
        is_kept = second >= session.second and session.question is not None and not afresh
        if session.rollers != rollers_after(each for each in session.inputs if each.second <= second + is_kept):
            inputs = [TableDice(second + 1, session.rollers), *inputs]
        seen = (
            [cue.lands for cue in schedule.cues if cue.event.second > second]
            if session.question and self.second > session.second
            else []
        )
        session.play_on(second, *inputs, players=players, afresh=afresh, hold=hold)
        self._resume_from(max([schedule.ends[second], *(seen if not afresh else ())]))

    def amend_finish(self, inputs: list[Input]) -> None:
        """Add inputs to the last second of a finished fight, and show only what then follows its blows."""
        seen = [cue.lands for cue in self.schedule.cues if not isinstance(cue.event, End)]
        self.session.amend_last_second(*inputs)
        self._resume_from(max(seen))

    def take_back(self, given: Input) -> None:
        """Undo a ruling or a real die, and show the fight as it then stood."""
        time = self.schedule.ends[min(given.second, len(self.schedule.ends) - 1)]
        self.session.take_back(given)
        self._resume_from(time)

    def _resume_from(self, time: float) -> None:
        self.playback.resume_from(time)
        self.placing = None
        self._after_sending()
