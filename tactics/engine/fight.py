"""A fight: a setup, a seed and a list of inputs go in, and events come out."""

import threading
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from itertools import count
from typing import Self

import esper

from tactics.common.errors import InputError
from tactics.dice import Cup
from tactics.engine import changes, legality
from tactics.engine.components import Facing, Given, Script
from tactics.engine.events import End, Entered, Event, Ground, Start
from tactics.engine.fighter import Fighter
from tactics.engine.inputs import Answered, Input, Ordered, Question, Tape, Unanswered
from tactics.engine.orders import Order
from tactics.engine.seams import Controller, RuleSet
from tactics.engine.setup import Entrant, Setup
from tactics.engine.systems.reach import ReachSystem
from tactics.engine.world import World
from tactics.grid.geometry import squared_distance, toward

# esper's worlds are module state, so every entry to a fight takes this lock and switches to its own.
_LOCK = threading.RLock()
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
        self._name = f"fight {next(_NUMBERS)}"
        self._closed = False
        self._restart(Tape(inputs, replay_to), replay_to)

    @property
    def second(self) -> int:
        return self._world.second

    @property
    def events(self) -> list[Event]:
        return self._world.events

    @property
    def inputs(self) -> list[Input]:
        return self._world.tape.inputs

    @property
    def end(self) -> End | None:
        return self._world.end

    def step(self) -> list[Event]:
        """Play one second, and return its events."""
        return self.run(self.second + 1)

    def run(self, until: int | None = None) -> list[Event]:
        """Play to the end, or through the second `until`, skipping idle seconds. Returns the new events."""
        with self.world() as world:
            known = len(world.events)
            try:
                self._play(world, self.setup.seconds if until is None else until)
            except Unanswered:
                self._restart(Tape(self.inputs, world.second), world.second - 1)
                raise
            return world.events[known:]

    def give(self, fighter: str, order: Order) -> None:
        """Give an order for the coming second, in place of whatever his controller would."""
        if why := legality.fault(self.rules.actions[order.do], order):
            raise InputError(why)
        self._add(Ordered(self.second + 1, fighter, order))

    def answer(self, question: Question, choice: str) -> None:
        """Answer the question at which the coming second was abandoned."""
        if choice not in question.choices:
            raise InputError(f"{choice!r} is not one of {', '.join(question.choices)}")
        self._add(Answered(self.second + 1, question.fighter, choice))

    def rewind(self, second: int) -> None:
        """Go back to the end of `second`, dropping the inputs after it."""
        self._restart(Tape((each for each in self.inputs if each.second <= second), second), second)

    def options(self, fighter: str) -> list[tuple[Order, str | None]]:
        """His orders, each with the reason that it is not legal, or None."""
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
        with _LOCK:
            if not self._closed:
                self._closed = True
                esper.delete_world(self._name)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    @contextmanager
    def _entered(self) -> Iterator[None]:
        with _LOCK:
            if self._closed:
                raise RuntimeError("this fight is closed")
            before = esper.current_world
            esper.switch_world(self._name)
            try:
                yield
            finally:
                esper.switch_world(before)

    def _add(self, new: Input) -> None:
        with self.world() as world:
            world.tape.add(new)
            world.wake_at(new.second)

    def _restart(self, tape: Tape, until: int) -> None:
        setup = self.setup
        fixed = {(each.name, roll): faces for each in setup.entrants for roll, faces in each.entry.dice.items()}
        with self._entered():
            esper.clear_database()
            world = self._world = World(setup, self.rules, self.controllers, Cup(self.seed, fixed), tape)
            self._systems = self.rules.systems()
            self._muster(world)
            self._play(world, until)

    def _muster(self, world: World) -> None:
        setup, plan = self.setup, self.setup.terrain.plan
        ground = Ground(plan.width, plan.height, plan.rows)
        world.emit(
            Start(
                0, self.seed, setup.title, self.rules.name, setup.switches, ground, tuple(map(_entered, setup.entrants))
            )
        )
        for entrant in setup.entrants:
            world.enlist(Fighter(entrant.name, entrant.side, entrant.recruit.body, entrant.at))
        for entrant, fighter in zip(setup.entrants, world.fighters.values(), strict=True):
            fighter.add(Given())
            fighter.add(Facing((1, 0)))
            if entrant.entry.control == "script":
                fighter.add(Script(tuple(entrant.entry.orders)))
            if foes := [foe.at for foe in world.enemies(fighter)]:
                nearest = min(foes, key=lambda at: squared_distance(at, entrant.at))
                changes.face(world, fighter, toward(fighter.at, nearest), None)
            self.rules.equip(world, fighter, entrant.recruit)
            for second in self.controllers[fighter.name].next_call(fighter):
                world.wake_at(second)
        for second in world.tape.seconds():
            world.wake_at(second)
        ReachSystem().process(world)

    def _play(self, world: World, until: int) -> None:
        while not world.end and world.second < until:
            world.second = min(world.next_due(), until)
            for system in self._systems:
                system.process(world)


def _entered(entrant: Entrant) -> Entered:
    recruit, body = entrant.recruit, entrant.recruit.body
    return Entered(
        entrant.name,
        entrant.side,
        entrant.at,
        body.body_ft,
        body.token_ft,
        entrant.entry.figure,
        recruit.hp,
        recruit.full_hp,
    )
