"""Choosing whose dice are rolled at the table, and asking for their initiative before the fight begins."""

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from functools import partial

from tactics.ai.person import Person
from tactics.common.errors import InputError, located
from tactics.dice.real import THE_REST
from tactics.engine.fight import Fight
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.inputs import Answered, Input, Question, TableDice, Unanswered
from tactics.engine.state.world import World
from tactics.files.scenario import Scenario
from tactics.ui.host import Host
from tactics.ui.kit.dialog import Dialog, Option, Row
from tactics.ui.kit.field import Field
from tactics.ui.play.controls import FightControls
from tactics.ui.table.bar import request
from tactics.ui.table.choosing import FighterChoice, whole_number

_MOST_LISTED = 16


def begin_fight(
    host: Host,
    scenario: Scenario,
    seed: int,
    rollers: Collection[str],
    players: Collection[str],
    *,
    as_game_master: bool = False,
) -> None:
    """Start a fight, once the `rollers` have given the real dice that it needs in order to begin.

    Whoever rolls for a side that he does not play is taken to be the game master, since its dice give it away.
    """
    sides = {each.name: each.side for each in scenario.setup.entrants}
    played = {sides[name] for name in players}
    as_game_master = as_game_master or any(sides[name] not in played for name in rollers if name in sides)
    rollers = tuple(each.name for each in scenario.setup.entrants if each.name in rollers)
    start = partial(host.start_fight, scenario, seed, players, as_game_master=as_game_master)
    if not rollers:
        start()
    elif (opening := _OpeningDice(host, scenario, seed, rollers, start)).question:
        host.show_dialog(opening.dialog)
    else:
        opening.begin()


def choose_rollers(controls: FightControls) -> None:
    """Open the dialog that changes whose dice are asked for, in a fight that is under way."""
    host, session, choice = controls.host, controls.session, FighterChoice()
    choice.names.update(session.rollers)
    controls.pause()

    def apply() -> None:
        host.close_dialog()
        before, session.rollers = session.rollers, tuple(choice.among(session.schedule.cast))
        if session.rollers != before and not controls.is_at_the_finish:
            controls.send(controls.settled_second, [])

    def dialog() -> Dialog:
        words = "You are asked for each roll of these fighters, whoever runs them. The program rolls the rest."
        rows = [Row("", words), *choice.rows("Real dice for", session.schedule.cast, controls.view.fighters)]
        return Dialog("Real dice", rows, [Option("Play on", apply), Option("Cancel", host.close_dialog)])

    host.show_dialog(dialog)


class _Asking(Person):
    def answer(self, world: World, fighter: Fighter, question: Question) -> str:
        raise Unanswered(question)


class _OpeningDice:
    def __init__(
        self,
        host: Host,
        scenario: Scenario,
        seed: int,
        rollers: tuple[str, ...],
        start: Callable[[Sequence[Input]], None],
    ) -> None:
        self.host, self.scenario, self.seed, self.rollers, self.start = host, scenario, seed, rollers, start
        self.answers: list[Answered] = []
        self.field, self.trouble = Field(width=110), ""
        self.question = self._next_question()

    def dialog(self) -> Dialog:
        question, shown = self.question, self.answers[-_MOST_LISTED:]
        given = " · ".join(f"{each.fighter} {each.choice.lstrip('=').replace(THE_REST, '(rolled)')}" for each in shown)
        rows = [Row("So far", given or "None yet.")]
        back = [Option("Take back", self._take_back)] * bool(self.answers)
        if question and question.die:
            rows = [
                Row("It shows", self.field),
                Row(" ", self.trouble or "Type it without modifiers, then Enter."),
                *rows,
            ]
            title = request(question.fighter, question.die)
            actions = [Option("Next", self._take_typed), Option("Roll for me", lambda: self._answer(THE_REST)), *back]
        else:
            title, actions = "The dice are in", [Option("Begin the fight", self.begin), *back]
        return Dialog(title, rows, [*actions, Option("Cancel", self.host.close_dialog)], focus=self.field)

    def begin(self) -> None:
        self.start(self._inputs())

    def _inputs(self) -> list[TableDice | Answered]:
        return [TableDice(0, self.rollers), *self.answers]

    def _next_question(self) -> Question | None:
        scenario = self.scenario
        try:
            with located(scenario.path):
                Fight(scenario.setup, scenario.rules, defaultdict(_Asking), self.seed, self._inputs()).close()
        except Unanswered as asked:
            return asked.question
        return None

    def _take_typed(self) -> None:
        if self.question and self.question.die:
            try:
                number = whole_number(self.field, "the die", 0, 9999)
                self._answer(self.question.die.answer_for(str(number), as_total=True))
            except InputError as error:
                self.field, self.trouble = Field(width=110), str(error)

    def _answer(self, choice: str) -> None:
        if self.question:
            self.answers.append(Answered(0, self.question.fighter, self.question.about, choice))
            self._ask_again()

    def _take_back(self) -> None:
        del self.answers[-1:]
        self._ask_again()

    def _ask_again(self) -> None:
        self.field, self.trouble, self.question = Field(width=110), "", self._next_question()
