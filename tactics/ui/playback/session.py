"""A fight in the window. It is played ahead on a thread, as far as a person's next decision, so no frame waits."""

import threading
from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from queue import SimpleQueue

from tactics import ai
from tactics.common.errors import InputError, located
from tactics.engine.checkpoints import Checkpoints
from tactics.engine.fight import Fight
from tactics.engine.predict.throws import NextThrow, next_throws
from tactics.engine.state.events import Event
from tactics.engine.state.inputs import Input, Ordered, Question, Reseeded, Ruled, TableDice, Unanswered
from tactics.engine.state.order import Order
from tactics.files.recording import Recording, first_difference
from tactics.files.scenario import Scenario
from tactics.ui.fog.schedule import SideSchedule

_SECONDS_A_FRAME = 4


@dataclass(frozen=True, slots=True)
class _Played:
    events: list[Event]
    second: int
    question: Question | None = None
    throws: Mapping[str, NextThrow] | None = None


def _is_set_up(given: Input, players: Collection[str]) -> bool:
    return isinstance(given, Ordered) and given.fighter in players and given.order.stance is not None


def rollers_after(inputs: Iterable[Input]) -> tuple[str, ...]:
    """The fighters whose dice are real once these inputs have been played."""
    return [(), *(each.fighters for each in inputs if isinstance(each, TableDice))][-1]


class Session:
    def __init__(self, recording: Recording, scenario: Scenario | None = None) -> None:
        self._saved, self._scenario = recording, scenario
        self.rules, self.map, self.seed = recording.rules, recording.map, recording.seed
        self.players = recording.players
        self.rollers = rollers_after(recording.inputs)
        """The fighters whose dice are to be real from here on."""
        self.aftermath = recording.aftermath
        self.sees_everything, self.players_window = recording.sees_everything, recording.players_window
        self.party_is_saved = False
        self.events, self.second = list(recording.events), recording.second
        self.schedule = SideSchedule.of(self.rules, self.events, self.second)
        self.question: Question | None = None
        self.diverged_at: int | None = None
        """The second at which a recording, run again under today's rules, goes another way."""
        self.seen = recording.seen
        """The latest whole second that the player has watched. The thread may have played further."""
        self.rewound = recording.rewound
        """True once the player has undone seconds that he had watched, or has taken new dice."""
        self.revision = 0
        """Goes up whenever the inputs are changed from outside."""
        self._inputs = list(recording.inputs)
        self._fight: Fight | None = None
        self._probe: Fight | None = None
        self._probe_checked: Fight | None = None
        self._probe_differs_at: int | None = None
        self._checkpoints = Checkpoints()
        self._must_replay = recording.second > 0
        self._thread: threading.Thread | None = None
        self._stopping = threading.Event()
        self._played: SimpleQueue[_Played | Exception | int] = SimpleQueue()
        self._resuming_from: int | None = None

    @classmethod
    def start(
        cls, scenario: Scenario, seed: int, players: Collection[str] = (), real_dice: Sequence[Input] = ()
    ) -> "Session":
        """Begin a fight. `real_dice` are the inputs of second 0: whose dice are real, and their initiative."""
        with located(scenario.path), scenario.fight(seed, real_dice) as fight:
            opening = Recording.of(scenario, fight)
        session = cls(opening, scenario)
        session.play_on(0, players=players)
        return session

    @classmethod
    def resume(cls, recording: Recording, players: Collection[str] | None = None) -> "Session":
        """Open a recording. If its fight is not finished, it goes on where it left off."""
        session = cls(recording)
        session.players = session.players if players is None else tuple(players)
        if session.schedule.is_whole:
            session._thread = threading.Thread(target=session._replay_recording, args=(recording.second,), daemon=True)
            session._thread.start()
        else:
            last = [each for each in recording.inputs if each.second > recording.second][-1:]
            session.play_on(recording.second, hold=any(isinstance(each, Ruled) for each in last))
        return session

    @property
    def scenario(self) -> Scenario:
        self._scenario = self._scenario or self._saved.scenario()
        return self._scenario

    @property
    def inputs(self) -> list[Input]:
        return self._fight.inputs if self._fight else self._inputs

    @property
    def has_table_work(self) -> bool:
        """True once there are real dice, rulings or an aftermath, which are the user's work though he plays nobody."""
        return bool(self.rollers or self.aftermath) or any(isinstance(each, Ruled) for each in self.inputs)

    @property
    def is_resuming(self) -> bool:
        """True while the schedule still holds seconds that a rewind is about to replace."""
        return self._resuming_from is not None

    @property
    def is_captioned(self) -> bool:
        entrants = self._scenario.setup.entrants if self._scenario else ()
        return bool(self.schedule.captions) or any(o.say or o.say_after for each in entrants for o in each.entry.orders)

    def recording(self, watched: int) -> Recording:
        """The fight so far. Just after a rewind, that ends where the new inputs begin, whatever is still on show."""
        if self._resuming_from is None:
            second = self.second
            inputs = [each for each in self.inputs if each.second <= second + (self.question is not None)]
        else:
            second, inputs = self._resuming_from, list(self._inputs)
        return replace(
            self._saved,
            inputs=inputs,
            events=[event for event in self.events if event.second <= second],
            second=second,
            players=self.players,
            watched=min(watched, second + 1),
            seen=min(self.seen, second),
            rewound=self.rewound,
            aftermath=self.aftermath,
            sees_everything=self.sees_everything,
            players_window=self.players_window,
        )

    def watch(self, second: int) -> None:
        """Note that this second is on the screen."""
        if not self.is_resuming:
            self.seen = max(self.seen, min(second, self.second))

    def would_rewind(self, second: int, new: Sequence[Input] = ()) -> bool:
        """Whether playing on from the end of `second` with these inputs counts as rewinding."""
        return bool(self.players) and (second < self.seen or any(isinstance(each, Reseeded) for each in new))

    def play_on(
        self, second: int, *new: Input, players: Collection[str] | None = None, afresh: bool = False, hold: bool = False
    ) -> None:
        """Go on from the end of `second` with these inputs, and drop whatever was played after it.

        With `hold`, the next second stops as soon as its rulings have been applied.
        """
        scenario, at_head = self.scenario, second >= self.second and not afresh
        self._stop()
        second = min(second, self.second)
        self.rewound, self.seen = self.rewound or self.would_rewind(second, new), min(self.seen, second)
        # The players' first stances are given for second 1, and must outlast a return to the very start.
        through = second + (at_head and not self._ran_ahead)
        self._inputs = [
            each
            for each in self.inputs
            if each.second <= through or (each.second == 1 and _is_set_up(each, self.players))
        ]
        if players is not None:
            usual = Order.read({"do": "defend", "with": self.rules.core.stances[1]})
            self._inputs += [Ordered(second + 1, name, usual) for name in players if name not in self.players]
            self.players = tuple(players)
        self._inputs += new
        self.aftermath = tuple(each for each in self.aftermath if each.second <= second)
        self._start_playing(scenario, second, settled=second, hold=hold)

    def take_back(self, given: Input) -> None:
        """Go back to just before this ruling or real die, and drop all that came after it."""
        scenario, second = self.scenario, given.second
        self._stop()
        inputs = self.inputs
        place = max(number for number, each in enumerate(inputs) if each is given)
        is_late = isinstance(given, Ruled) and given.ruling.afterwards
        earlier = [each for each in inputs[:place] if each.second <= second]
        self._inputs = earlier + [each for each in inputs[place:] if each.second < second]
        gone = {each.ruling.fighter for each in inputs[place:] if isinstance(each, Ruled) and each.ruling.entry}
        self.players = tuple(name for name in self.players if name not in gone)
        self.rollers = tuple(name for name in self.rollers if name not in gone)
        self.rewound, self.seen = True, min(self.seen, second - 1)
        self.aftermath = tuple(each for each in self.aftermath if each.second < second + is_late)
        self._start_playing(scenario, second - 1, settled=second - (not is_late), hold=isinstance(given, Ruled))

    def amend_last_second(self, *new: Input) -> None:
        """Play the last second again with these inputs added. It keeps all its orders, answers and typed dice."""
        scenario = self.scenario
        self._stop()
        self._inputs = [*self.inputs, *new]
        self._start_playing(scenario, self.second - 1, settled=self.second, hold=True)

    def fight_at(self, second: int) -> Fight:
        """The fight as it was at the end of this second, or as it stands at an open question. Do not play it on."""
        if self._fight and self.question and second > self.second:
            return self._fight
        if self._probe is None or self._probe.second != second:
            if self._probe:
                self._probe.close()
            self._probe = self._replay(self.scenario, second, [each for each in self.inputs if each.second <= second])
        return self._probe

    def fight_as_shown(self, second: int) -> Fight:
        """`fight_at`, but refused for a second of a recording that this version's rules do not lead to."""
        fight = self.fight_at(second)
        if fight is self._probe:
            if self._probe_checked is not fight:
                shown = [event for event in self.events if event.second <= second]
                self._probe_checked, self._probe_differs_at = fight, first_difference(shown, fight.events)
            if self._probe_differs_at is not None:
                raise InputError(
                    f"Under this version's rules the recording goes another way at second {self._probe_differs_at}, "
                    "so this can be done only before then."
                )
        return fight

    def collect(self) -> None:
        """Move the seconds that the thread has played into the schedule. An error on the thread is raised here."""
        for _ in range(min(_SECONDS_A_FRAME, self._played.qsize())):
            played = self._played.get()
            if isinstance(played, Exception):
                self._resuming_from = None
                raise played
            if isinstance(played, int):
                self.diverged_at, self._resuming_from = played, None
                continue
            if self._resuming_from is not None:
                self.events = [event for event in self.events if event.second <= self._resuming_from]
                self.schedule.cut_after(self._resuming_from)
                self._resuming_from = None
            self.schedule.extend(played.events, played.second)
            self.schedule.throws[played.second] = played.throws or {}
            self.question, self.second = played.question, played.second - (played.question is not None)
            self.events += [] if played.question else played.events

    def close(self) -> None:
        self._stop()
        self._inputs = self._inputs if self.is_resuming else self.inputs
        self._close_fights()
        self._checkpoints.close()

    @property
    def _ran_ahead(self) -> bool:
        """Whether the thread has played seconds that were never collected. Their inputs must be dropped with them."""
        return self._fight is not None and self._fight.second > self.second

    def _start_playing(self, scenario: Scenario, second: int, settled: int, *, hold: bool) -> None:
        """Play on from the end of `second` on the thread. No controller is asked for orders until after `settled`."""
        self.revision, self.party_is_saved = self.revision + 1, False
        self._close_fights()
        self._checkpoints.drop_after(second)
        self.question, self.diverged_at, self._resuming_from = None, None, second
        kept = [event for event in self.events if event.second <= second]
        self._thread = threading.Thread(target=self._play, args=(scenario, second, kept, settled, hold), daemon=True)
        self._thread.start()

    def _replay(self, scenario: Scenario, second: int, inputs: Sequence[Input]) -> Fight:
        controllers = ai.controllers(scenario.setup, self.rules.hints, self.players)
        if not self._checkpoints.seconds:
            before_it_begins = [each for each in inputs if each.second == 0]
            with Fight(scenario.setup, self.rules, controllers, self.seed, before_it_begins) as opening:
                self._checkpoints.keep(opening)
        return self._checkpoints.replay(second, inputs, controllers)

    def _replay_recording(self, until: int) -> None:
        """Replay the recording for its checkpoints and forecasts. A fault in it is reported if it is played on."""
        with suppress(InputError, Unanswered), self._replay(self.scenario, 0, self._inputs) as fight:
            for second, throws in self._saved.throws_by_second(fight):
                if self._stopping.is_set() or second > until:
                    return
                self.schedule.throws[second] = throws
                self._checkpoints.keep(fight)
        self._must_replay = False

    def _play(self, scenario: Scenario, second: int, kept: list[Event], settled: int, hold: bool) -> None:
        try:
            if self._must_replay:
                self._must_replay = False
                self._replay_recording(second)
            with located(scenario.path):
                fight = self._fight = self._replay(scenario, second, self._inputs)
                if (differs := first_difference(kept, fight.events)) is not None:
                    self._played.put(differs)
                    return
                self.schedule.throws[second] = next_throws(fight)
                if settled > second:
                    fight.follow(self._inputs, settled, fight.controllers)
                with fight.world() as world:
                    world.input_log.is_at_a_table, world.input_log.holds_at = True, settled + 1 if hold else None
                while not fight.end and not self._stopping.is_set():
                    events = fight.step()
                    self._played.put(_Played(events, fight.second, throws=next_throws(fight)))
                    if events:
                        self._checkpoints.keep(fight)
        except Unanswered as asked:
            self._played.put(_Played(fight.events_so_far, fight.second + 1, asked.question, next_throws(fight)))
        except Exception as error:
            self._played.put(error)

    def _stop(self) -> None:
        self._stopping.set()
        if self._thread:
            self._thread.join()
        self._stopping.clear()
        self._played = SimpleQueue()

    def _close_fights(self) -> None:
        for fight in filter(None, (self._fight, self._probe)):
            fight.close()
        self._fight = self._probe = None
