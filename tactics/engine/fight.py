"""A fight: a setup, a seed and a list of inputs go in, and events come out."""

import threading
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from copy import copy
from itertools import count
from typing import Self

import esper

from tactics.common.errors import InputError
from tactics.dice import DiceRoller
from tactics.engine import spawn
from tactics.engine.orders import legality
from tactics.engine.ruleset import RuleSet
from tactics.engine.state.copying import copy_world, create_all
from tactics.engine.state.events import Awaited, End, Event, Ground, Start
from tactics.engine.state.inputs import Answered, Input, InputLog, Ordered, Question, Reseeded, TableDice, Unanswered
from tactics.engine.state.order import Order
from tactics.engine.state.setup import Setup
from tactics.engine.state.world import Controller, World
from tactics.engine.systems.reach import ReachSystem
from tactics.engine.systems.sight import SightSystem

# esper's worlds are module state, so every entry to a fight takes this lock and switches to its own.
LOCK = threading.RLock()
_NUMBERS = count()


class Fight:
    def __init__(
        self,
        setup: Setup,
        rules: RuleSet,
        controllers: Mapping[str, Controller],
        seed: int,
        inputs: Iterable[Input] = (),
        replay_to: int = 0,
    ) -> None:
        """`inputs` are played again up to the second `replay_to`, with no controller asked for orders."""
        self.setup, self.rules, self.controllers, self.seed = setup, rules, controllers, seed
        self.question: Question | None = None
        """The question that stopped the coming second. Until that is played again, the world stays as it then was."""
        self._name = f"fight {next(_NUMBERS)}"
        self._closed = False
        try:
            self._restart(inputs, replay_to)
        except BaseException:
            self.close()
            raise

    @property
    def second(self) -> int:
        """The last second that has been played whole."""
        return self._world.second - (self.question is not None)

    @property
    def beat(self) -> int:
        """Which turn of the coming second an order given now belongs to. See `World.beat`."""
        return self._world.beat if self.question else 0

    @property
    def events(self) -> list[Event]:
        events = self._world.events
        return events[: len(events) - len(self.events_so_far)] if self.question else events

    @property
    def events_so_far(self) -> list[Event]:
        """The events of a second that a question has stopped. They come again when it is replayed."""
        return [event for event in self._world.events if event.second > self.second] if self.question else []

    @property
    def inputs(self) -> list[Input]:
        return self._world.input_log.before_playing(self.second + 1)

    @property
    def end(self) -> End | None:
        return self._world.end

    def step(self) -> list[Event]:
        """Play one second, and return its events."""
        return self.run(self.second + 1)

    def run(self, until: int | None = None) -> list[Event]:
        """Play to the end, or through the second `until`, skipping idle seconds. Returns the new events."""
        if self.question:
            self._restart(self.inputs, self.second)
        with self.world() as world:
            known = len(world.events)
            self._play(world, self.setup.seconds if until is None else until)
            return world.events[known:]

    def fork(self, seed: int | None = None) -> "Fight":
        """An independent copy from the last whole second. With a `seed` it goes on with new dice."""
        if self.question:
            twin = Fight(self.setup, self.rules, self.controllers, self.seed, self.inputs, self.second)
        else:
            twin = copy(self)
            twin._name = f"fight {next(_NUMBERS)}"
            with self._entered():
                twin._world, entities = copy_world(self._world)
            with twin._entered():
                create_all(entities, twin._world.last_entity)
        if seed is not None:
            twin.add(Reseeded(twin.second + 1, seed))
        return twin

    def follow(self, inputs: Iterable[Input], settled: int, controllers: Mapping[str, Controller]) -> None:
        """Change a fork's future. It plays these inputs, and asks the controllers for no order until after `settled`.

        The inputs up to the present second must be those that it has played.
        """
        with self.world() as world:
            world.controllers = self.controllers = controllers
            world.input_log = InputLog(inputs, settled)
            world.wake_for(world.input_log.seconds())
            for name, fighter in world.fighters.items():
                world.wake_for(controllers[name].next_call(fighter))

    def give(self, fighter: str, order: Order) -> None:
        """Give an order for the coming second, in place of whatever his controller would."""
        if why := legality.fault(self.rules.actions[order.do], order):
            raise InputError(why)
        self.add(Ordered(self.second + 1, fighter, order, self.beat))

    def answer(self, choice: str) -> None:
        question = self.question
        if question is None or choice not in question.choices:
            raise InputError(f"{choice!r} is not an answer that is being asked for")
        self.add(Answered(self.second + 1, question.fighter, question.about, choice))

    def add(self, new: Input) -> None:
        with self.world() as world:
            world.input_log.add(new)
            world.wake_at(new.second)

    def options(self, fighter: str) -> list[tuple[Order, str | None]]:
        """The orders that a fighter might give, each with the reason that it is not legal, or None."""
        with self.world() as world:
            return legality.options(world, world.fighters[fighter])

    def unused_faces(self) -> dict[tuple[str, str], list[int]]:
        return self._world.dice.unused()

    @contextmanager
    def world(self) -> Iterator[World]:
        """The world, which may only be looked at inside this block."""
        with self._entered():
            yield self._world

    def close(self) -> None:
        """Free the world. Events and inputs stay readable."""
        with LOCK:
            if not self._closed:
                self._closed = True
                esper.delete_world(self._name)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    @contextmanager
    def _entered(self) -> Iterator[None]:
        with LOCK:
            if self._closed:
                raise RuntimeError("this fight is closed")
            before = esper.current_world
            esper.switch_world(self._name)
            try:
                yield
            finally:
                esper.switch_world(before)

    def _restart(self, inputs: Iterable[Input], until: int) -> None:
        setup, plan = self.setup, self.setup.terrain.plan
        fixed = {(each.name, roll): faces for each in setup.entrants for roll, faces in each.entry.dice.items()}
        with self._entered():
            esper.clear_database()
            world = self._world = World(
                setup, self.rules.core, self.controllers, DiceRoller(self.seed, fixed), InputLog(inputs, until)
            )
            self.question, self._systems = None, self.rules.steps_under(setup.switches)
            ground = Ground(plan.width, plan.height, plan.drawn, plan.legend)
            entrants = [spawn.rolled(world, each) for each in setup.entrants if not each.entry.arrives]
            fighters = tuple(map(spawn.entered, entrants))
            awaited = tuple(Awaited(each.name, each.side, each.at, each.entry.arrives) for each in world.awaited)
            start = 0, self.seed, setup.title, self.rules.name, setup.switches, ground, fighters
            world.emit(Start(*start, setup.goal, setup.fog, awaited))
            world.wake_for(each.second for each in awaited)
            for given in world.input_log.given(0):
                if isinstance(given, TableDice):
                    world.roll_at_the_table(given.fighters)
            spawn.bring_in(world, entrants)
            world.wake_for(world.input_log.seconds())
            SightSystem().process(world)
            ReachSystem().process(world)
            self._play(world, until)

    def _play(self, world: World, until: int) -> None:
        try:
            while not world.end and world.second < until:
                world.advance(until)
                for process in self._systems:
                    process(world)
        except Unanswered as unanswered:
            self.question = unanswered.question
            raise
