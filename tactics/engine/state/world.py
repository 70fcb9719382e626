"""The state of one fight, and the two things that it calls on: the rules, and the controllers."""

from __future__ import annotations

import heapq
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import partial
from typing import Any, Protocol, TypeVar

import esper

from tactics.dice import DiceRoller, Sum
from tactics.engine.state.components import Alerted, DroppedItem, Out, State
from tactics.engine.state.crowd import Crowd
from tactics.engine.state.events import End, Event, Moved, StateChanged
from tactics.engine.state.fighter import Body, Fighter, Queries
from tactics.engine.state.inputs import Answered, InputLog, Prospects, Question, Ruling
from tactics.engine.state.order import Order
from tactics.engine.state.real_dice import ask_for_a_die
from tactics.engine.state.setup import Recruit, Setup
from tactics.grid.course import Takeoff
from tactics.grid.geometry import Point

C = TypeVar("C")
S = TypeVar("S", bound=State)


class _Having(Protocol):
    def __call__(self, kind: type[C], /) -> Sequence[tuple[Fighter, C]]: ...


class Rules(Protocol):
    """The part of a rule set that the shared systems call on. `engine/ruleset.py` has the other parts."""

    @property
    def actions(self) -> Mapping[str, Any]:
        """The `Action` for each `do`. Read it with `orders.base.action_for`, which knows the type."""

    @property
    def stances(self) -> Sequence[str]:
        """The ways to defend: first the default, and then the one that usually serves best."""

    @property
    def rulable_states(self) -> Collection[str]:
        """The states that a game master may switch on and off."""

    @property
    def surprise(self) -> type[State]:
        """The state of a fighter who cannot act yet because he does not know of the fight."""

    def equip(self, world: World, fighter: Fighter, recruit: Recruit) -> None:
        """Give a new fighter the rule set's components, `Reach` and `Armed` among them."""

    def can_act(self, fighter: Fighter) -> bool:
        """False while he is surprised, down in pain or out."""

    def has_turn(self, fighter: Fighter) -> bool:
        """Whether he decides and carries out his order now. At other times his order only waits."""

    def hindrance(self, fighter: Fighter, order: Order) -> str | None:
        """Why his own state forbids this order, whatever it is aimed at. None if it does not."""

    def seconds_until_due(self, world: World, fighter: Fighter) -> int:
        """The seconds until he may strike. It is below 0 once he has been ready for a while."""

    def time_lost(self, world: World, fighter: Fighter, seconds: int) -> int:
        """The seconds by which his next blow is put off, if he spends this long on something else from now."""

    def seconds_to_close(self, fighter: Fighter, feet: float) -> int:
        """The seconds by which a blow is put off if the fighter must first go this far."""

    def lapsed(self, world: World, fighter: Fighter, second: int) -> Mapping[type[object], object | None]:
        """The fighter's components that time alone will have changed by this second; None for one that will be gone."""

    def own_time(self, world: World, fighter: Fighter) -> int:
        """The clock, in seconds, that times this fighter's presses and his struggles over doors.

        Under rules with turns it stands still until his next turn begins, so that a short time lasts until then.
        """

    def roll_strength(self, world: World, fighter: Fighter) -> Sum:
        """Roll one fighter's side of an opposed feat of strength."""

    def compelled(self, world: World, fighter: Fighter) -> Order | None:
        """The order that the rules force on him, whoever controls him."""

    def engaged_within_ft(self, longer_reach_ft: float) -> float:
        """The largest gap at which two enemies are engaged."""

    def takeoff(self, world: World, attacker: Fighter, target: Fighter) -> Takeoff:
        """Where a normal blow would throw the target from, given how he defends."""

    def overrule(self, world: World, fighter: Fighter, ruling: Ruling) -> None:
        """Apply a game master's hit points and states."""


class Controller(Protocol):
    """Decides for a fighter. It keeps no memory outside the world, and asking it changes nothing."""

    def orders(self, world: World, fighter: Fighter) -> Sequence[Order]:
        """Asked when he is free to act, when he is `Alerted`, and at `next_call`. With none, his order stands."""

    def next_call(self, fighter: Fighter) -> Sequence[int]:
        """The seconds at which it wants to be asked for orders, even if nothing has happened."""

    def answer(self, world: World, fighter: Fighter, question: Question) -> str:
        """Pick one of the question's choices. A person's controller raises `Unanswered` instead."""


class World:
    """All the state of one fight. `copying.py` must copy each attribute that is changed in place."""

    def __init__(
        self, setup: Setup, rules: Rules, controllers: Mapping[str, Controller], dice: DiceRoller, input_log: InputLog
    ) -> None:
        self.setup = setup
        self.rules = rules
        self.controllers = controllers
        self.dice = dice
        self.input_log = input_log
        self.terrain = setup.terrain
        self.switches = setup.switches
        self.second = 0
        self.beat = 0
        """Under rules that play several turns in one second, how many have gone before this one."""
        self.fighters: dict[str, Fighter] = {}
        self.crowd = Crowd()
        self.events: list[Event] = []
        self.held_events: list[Event] = []
        """Events held back to the end of the second or turn: who went out, and the captions that come after."""
        self.end: End | None = None
        self.revision = 0
        """Goes up whenever reach or space may have changed; their systems rest until it does."""
        self._moves = 0
        self.targets_taken = 0
        self.checked_at: dict[str, int] = {}
        """For each system that rests while nothing changes, the count of changes that it last worked on."""
        self.last_entity = 0
        self.table_dice: tuple[str, ...] = ()
        self.striking = -1, "", ""
        """The second, attacker and target of the latest blow, which a question for a real die names."""
        self.awaited = tuple(each for each in setup.entrants if each.entry.arrives)
        """Those who are still to arrive."""
        self.has_secrets = setup.fog
        """True under fog, and once anyone has hidden or waited."""
        self.queries = Queries()
        self.having: _Having = self.queries.__getitem__
        self.alarms: list[int] = []
        self._stirred = False
        """Something has happened in this second, so the next is not idle."""

    @property
    def changes_other_than_moves(self) -> int:
        """How much of `revision` comes from anything other than bodies moving."""
        return self.revision - self._moves

    def enlist(self, name: str, side: str, body: Body, at: Point) -> Fighter:
        fighter = self.fighters[name] = Fighter(name, side, body, at, self.queries)
        self.last_entity = fighter.entity
        self.crowd.add(fighter)
        return fighter

    def add_entity(self, *components: object) -> int:
        """Create an entity that is not a fighter, and return its number."""
        self.last_entity = esper.create_entity(*components)
        return self.last_entity

    def dropped_items(self) -> list[tuple[int, DroppedItem]]:
        return sorted(esper.get_component(DroppedItem))

    def enemies(self, fighter: Fighter) -> list[Fighter]:
        return [each for each in self.crowd.standing if each.side != fighter.side]

    def sides_left(self) -> Collection[str]:
        """The sides that are not beaten: each has someone standing, or still to arrive."""
        sides = self.crowd.sides
        return sides | dict.fromkeys((each.side for each in self.awaited), 0) if self.awaited else sides

    def combatants(self) -> list[Fighter]:
        """Everyone who has had a part in the fight. Ours: one who started out is no loss to his side's morale."""
        return [each for each in self.fighters.values() if not (each.has(Out) and each[Out].from_the_start)]

    def bodies_near(self, fighter: Fighter, feet: float) -> list[tuple[Point, int]]:
        """The point and width of every other standing body that he could touch within `feet`."""
        near = self.crowd.near(fighter.at, feet + self.crowd.contact_ft)
        return [(each.at, each.body.body_ft) for each in near if each is not fighter]

    def emit(self, event: Event) -> None:
        self.events.append(event)
        self._stirred = True

    def emit_held_events(self) -> None:
        """Give out the events that were held back."""
        for event in self.held_events:
            self.emit(event)
        self.held_events.clear()

    def place(self, fighter: Fighter, to: Point) -> None:
        if to != fighter.at:
            self.crowd.move(fighter, to)
            self.revision += 1
            self._moves += 1

    def move(self, fighter: Fighter, path: Sequence[Point], cause: str) -> None:
        """Move a fighter along a path that starts where he stands, and report it."""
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
        if Alerted in fighter:
            fighter[Alerted].news.append(news)
        else:
            fighter[Alerted] = Alerted([news])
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
        """Get a fighter's choice in mid-second, from the inputs or his controller. No rule asks in any other way."""
        choice = self.input_log.play_answer(self.second, fighter.name, about)
        if choice is None or choice not in choices:
            question = Question(fighter.name, about, tuple(choices), default, prompt, prospects)
            choice = self.controllers[fighter.name].answer(self, fighter, question)
            self.input_log.record(Answered(self.second, fighter.name, about, choice))
        return choice

    def roll_at_the_table(self, fighters: tuple[str, ...]) -> None:
        """From now on, ask these fighters for the faces of their rolls."""
        self.table_dice, self.dice.at_the_table = fighters, partial(ask_for_a_die, self) if fighters else None

    def wake_at(self, second: int) -> None:
        """Make sure that this second is played. `Fight.run` skips every second that nothing has asked for."""
        if second == self.second + 1:
            self._stirred = True
        elif second > self.second:
            heapq.heappush(self.alarms, second)

    def wake_for(self, seconds: Iterable[int]) -> None:
        """Make sure that each of these seconds is played."""
        for second in seconds:
            self.wake_at(second)

    def advance(self, until: int) -> None:
        """Move the count on to the next second in which anything is due, or at most to `until`."""
        alarms = self.alarms
        while alarms and alarms[0] <= self.second:
            heapq.heappop(alarms)
        due = self.second + 1 if self._stirred else alarms[0] if alarms else until
        self.second, self._stirred = min(due, until, self.setup.seconds), False
