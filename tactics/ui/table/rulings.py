"""Fits the game master's rulings into the fight on the screen: when they apply, and whether they can."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import takewhile

from tactics.engine import spawn
from tactics.engine.display.view import View
from tactics.engine.state import events as ev
from tactics.engine.state.inputs import Answered, Ruled, Ruling
from tactics.engine.state.world import World
from tactics.engine.table.rulings import apply_rulings
from tactics.grid.geometry import Point
from tactics.ui.kit.dialog import Option
from tactics.ui.play.controls import FightControls, Placing
from tactics.ui.table import undoing
from tactics.ui.table.game_master import GameMasterForm


class Rulings:
    def __init__(self, controls: FightControls) -> None:
        self.controls, self.host, self.session = controls, controls.host, controls.session

    def open_dialog(self, chosen: str | None) -> None:
        controls, session = self.controls, self.session
        controls.pause()
        second, table = self._base_second, session.rules.table

        def place(words: str, rulings: Callable[[Point], list[Ruling]]) -> None:
            self.host.close_dialog()
            controls.placing = Placing(words, rulings, lambda: self.host.show_dialog(form.dialog))

        with self._trial() as world:
            places = {name: table.places(fighter) for name, fighter in world.fighters.items()}
            spells = table.spells(next(iter(world.fighters.values())))
        last = undoing.last_step(controls)
        form = GameMasterForm(
            session.scenario,
            self._view(),
            spells,
            places,
            chosen,
            when=f"after second {second}" if controls.is_at_the_finish else f"at the start of second {second + 1}",
            warning=self._warning(),
            rule=self.give,
            place=place,
            undo=Option(last.label, lambda: undoing.undo(controls)) if last else None,
            close=self.host.close_dialog,
        )
        self.host.show_dialog(form.dialog)

    def give(self, rulings: list[Ruling]) -> None:
        """Show these rulings, and hold the count. If one cannot be applied, raise InputError and change nothing."""
        controls, session, second = self.controls, self.session, self._base_second
        with self._trial() as world:
            before = {name: each.side for name, each in world.fighters.items()}
            apply_rulings(world, session.rules.table, rulings)
            newcomers = {name: each.side for name, each in world.fighters.items() if name not in before}

        def with_newcomers(names: tuple[str, ...]) -> tuple[str, ...]:
            """A newcomer is run, and has his dice rolled, as all the rest of his side are."""
            others = {side for name, side in before.items() if name not in names}
            return *names, *(name for name, side in newcomers.items() if side not in others and name not in names)

        players, session.rollers = with_newcomers(session.players), with_newcomers(session.rollers)
        if controls.is_at_the_finish:
            session.players = players
            controls.amend_finish([Ruled(second, each.model_copy(update={"afterwards": True})) for each in rulings])
        else:
            controls.send(second, [Ruled(second + 1, each) for each in rulings], players, hold=True)

    def _warning(self) -> str:
        session, second = self.session, self._base_second
        if (session.players or session.rollers) and second < session.second:
            return f"A ruling here drops what was played after second {second}."
        if any(isinstance(each, Answered) and each.is_a_die and each.second > second for each in session.inputs):
            return "A ruling comes before this second's blows. Their dice are kept, unless it changes who strikes."
        return ""

    @contextmanager
    def _trial(self) -> Iterator[World]:
        """A copy of the world as new rulings will find it. The program rolls its dice, and nobody is asked anything."""
        with self.session.fight_as_shown(self._base_second).fork() as trial, trial.world() as world:
            world.roll_at_the_table(())
            if not self.controls.is_at_the_finish:
                world.second = world.input_log.settled = world.second + 1
                spawn.bring_in_arrivals(world)
                apply_rulings(world, self.session.rules.table, self._already_given())
            yield world

    @property
    def _base_second(self) -> int:
        """The last second that is played whole before the rulings apply."""
        return self.session.second if self.controls.is_at_the_finish else self.controls.settled_second

    @property
    def _is_at_a_question(self) -> bool:
        return self.session.question is not None and self._base_second == self.session.second

    def _already_given(self) -> list[Ruling]:
        """The earlier rulings for the second in which a question is open, which the new ones will follow."""
        inputs = self.session.inputs if self._is_at_a_question else []
        return [each.ruling for each in inputs if isinstance(each, Ruled) and each.second == self._base_second + 1]

    def _view(self) -> View:
        """The fight as the rulings will find it. At a question, that is before the open second's moves and blows."""
        schedule, second = self.session.schedule, self._base_second
        begun = [cue.event for cue in schedule.cues if cue.event.second > second] if self._is_at_a_question else []
        return schedule.view_at(schedule.ends[second]).after(takewhile(_precedes_the_action, begun), second)


def _precedes_the_action(event: ev.Event) -> bool:
    if isinstance(event, ev.Moved):
        return event.cause in ("ruling", "wake", "collision")
    return not isinstance(event, ev.Attack)
