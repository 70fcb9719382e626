"""Everything that a system works on."""

from __future__ import annotations

import heapq
from collections.abc import Mapping, Sequence
from itertools import count
from typing import TYPE_CHECKING, Protocol, TypeVar

import esper

from tactics.dice import Cup
from tactics.engine.components import Alerted, Lying, State
from tactics.engine.crowd import Crowd
from tactics.engine.events import End, Event, Moved, StateChanged
from tactics.engine.fighter import Body, Fighter, Queries
from tactics.engine.inputs import Answered, Prospects, Question, Tape
from tactics.engine.setup import Setup
from tactics.grid.geometry import Point

if TYPE_CHECKING:
    from tactics.engine.seams import Controller, RuleSet

C = TypeVar("C")
S = TypeVar("S", bound=State)


class _Having(Protocol):
    def __call__(self, kind: type[C], /) -> Sequence[tuple[Fighter, C]]: ...


class World:
    def __init__(
        self, setup: Setup, rules: RuleSet, controllers: Mapping[str, Controller], dice: Cup, tape: Tape
    ) -> None:
        self.setup = setup
        self.rules = rules
        self.controllers = controllers
        self.dice = dice
        self.tape = tape
        self.terrain = setup.terrain
        self.switches = setup.switches
        self.second = 0
        self.beat = 0
        """Under rules that play several turns in one second, how many have gone before this one."""
        self.fighters: dict[str, Fighter] = {}
        self.crowd = Crowd()
        self.events: list[Event] = []
        self.closing: list[Event] = []
        """Events held back to the end of the second or turn: who went out, and the captions that come after."""
        self.end: End | None = None
        self.revision = 0
        """Goes up whenever reach or space may have changed; their systems rest until it does."""
        self._moves = 0
        self.serials = count()
        self._table_dice: tuple[str, ...] = ()
        self.queries = Queries()
        self.having: _Having = self.queries.__getitem__
        self._alarms: list[int] = []
        self._stirred = False
        """Something has happened in this second, so the next is not idle."""

    @property
    def upheavals(self) -> int:
        """The revisions that come of anything but bodies moving."""
        return self.revision - self._moves

    def enlist(self, name: str, side: str, body: Body, at: Point) -> Fighter:
        fighter = self.fighters[name] = Fighter(name, side, body, at, self.queries)
        self.crowd.add(fighter)
        return fighter

    def lying(self) -> list[tuple[int, Lying]]:
        return sorted(esper.get_component(Lying))

    def enemies(self, fighter: Fighter) -> list[Fighter]:
        return [each for each in self.crowd.standing if each.side != fighter.side]

    def bodies_near(self, fighter: Fighter, feet: float) -> list[tuple[Point, int]]:
        """The point and width of every other standing body that he could touch within `feet`."""
        return [(each.at, each.body.body_ft) for each in self.crowd.near(fighter.at, feet + 9) if each is not fighter]

    def emit(self, event: Event) -> None:
        self.events.append(event)
        self._stirred = True

    def close_up(self) -> None:
        """Give out the events that were held back."""
        for event in self.closing:
            self.emit(event)
        self.closing.clear()

    def place(self, fighter: Fighter, to: Point) -> None:
        if to != fighter.at:
            self.crowd.move(fighter, to)
            self.revision += 1
            self._moves += 1

    def move(self, fighter: Fighter, path: Sequence[Point], cause: str) -> None:
        """Put him at the end of a path that starts where he stands."""
        if path[-1] != fighter.at:
            self.place(fighter, path[-1])
            self.emit(Moved(self.second, fighter.name, path[-1], tuple(path), cause))

    def enter(self, fighter: Fighter, state: S) -> S:
        if not fighter.has(type(state)):
            self.emit(StateChanged(self.second, fighter.name, state.name, True))
        self.revision += 1
        self.alert(fighter, state.name)
        return fighter.add(state)

    def leave(self, fighter: Fighter, kind: type[S]) -> S | None:
        state = fighter.drop(kind) if fighter.has(kind) else None
        if state is not None:
            self.emit(StateChanged(self.second, fighter.name, state.name, False))
            self.revision += 1
            self.alert(fighter)
        return state

    def alert(self, fighter: Fighter, news: str = "") -> None:
        (fighter.get(Alerted) or fighter.add(Alerted([]))).news.append(news)
        self._stirred = True

    def by_lot(self, things: Sequence[C]) -> list[C]:
        if len(things) <= 1:
            return list(things)
        self._stirred = True  # a second that draws lots is not idle
        return self.dice.by_lot(things)

    def ask(
        self,
        fighter: Fighter,
        about: str,
        choices: Sequence[str],
        default: str,
        prompt: str,
        prospects: Prospects = dict,
    ) -> str:
        """The one way for a rule to get a choice in mid-second."""
        choice = self.tape.play_answer(self.second, fighter.name, about)
        if choice is None or choice not in choices:
            question = Question(fighter.name, about, tuple(choices), default, prompt, prospects)
            choice = self.controllers[fighter.name].answer(self, fighter, question)
            self.tape.record(Answered(self.second, fighter.name, about, choice))
        return choice

    def roll_at_the_table(self, fighters: tuple[str, ...]) -> None:
        """From now on these are asked for the faces of their rolls."""
        self._table_dice, self.dice.at_the_table = fighters, self._ask_for_a_face

    def _ask_for_a_face(self, roller: str, purpose: str, sides: int) -> int | None:
        if roller not in self._table_dice:
            return None
        faces, prompt = [str(face) for face in range(1, sides + 1)], f"Roll a d{sides} for {roller}: {purpose}"
        choice = self.ask(self.fighters[roller], "face", ["any", *faces], "any", prompt.replace("_", " "))
        return None if choice == "any" else int(choice)

    def wake_at(self, second: int) -> None:
        """Something is due then. A headless fight skips every second that nothing has asked for."""
        if second == self.second + 1:
            self._stirred = True
        elif second > self.second:
            heapq.heappush(self._alarms, second)

    def advance(self, until: int) -> None:
        """To the next second in which anything is due, or at most to `until`."""
        alarms = self._alarms
        while alarms and alarms[0] <= self.second:
            heapq.heappop(alarms)
        due = self.second + 1 if self._stirred else alarms[0] if alarms else until
        self.second, self._stirred = min(due, until, self.setup.seconds), False
