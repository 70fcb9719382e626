"""The lab's fight, in which nobody moves until he is told to. The rule set's own systems play each step."""

from collections import defaultdict

from tactics.common.errors import InputError
from tactics.engine import changes
from tactics.engine.fight import Fight
from tactics.engine.orders import legality
from tactics.engine.predict.blows import Forecast, forecast
from tactics.engine.predict.force_sums import Throw, throw_of
from tactics.engine.ruleset import RuleSet
from tactics.engine.spatial.pushes import course_after_blow, course_of
from tactics.engine.spatial.routes import WithinReach, is_open, route
from tactics.engine.spatial.space import ROOM_BEHIND_FT, wall_behind
from tactics.engine.spatial.what_if import WhatIf
from tactics.engine.state.components import Armed, Doing, Out, Pinned, Reach
from tactics.engine.state.events import Attack, End, Event
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.inputs import Question
from tactics.engine.state.order import Order, plain_attack
from tactics.engine.state.setup import Setup
from tactics.engine.state.world import World
from tactics.engine.systems.cramped import CrampedSpaceSystem
from tactics.engine.systems.reach import ReachSystem
from tactics.grid.geometry import Point, toward

_LONGEST_PRESS_S = 60


class _Bystander:
    def orders(self, world: World, fighter: Fighter) -> list[Order]:
        return []

    def next_call(self, fighter: Fighter) -> tuple[int, ...]:
        return ()

    def answer(self, world: World, fighter: Fighter, question: Question) -> str:
        return question.default


class Demonstration:
    def __init__(self, setup: Setup, rules: RuleSet, attacker: str, target: str) -> None:
        self.fight, self.attacker, self.target = (
            Fight(setup.unrolled(), rules, defaultdict(_Bystander), 0),
            attacker,
            target,
        )
        with self.fight.world() as world:
            one, other = self._pair(world)
            changes.take_target(world, one, other)
            changes.take_target(world, other, one)
            for fighter, foe in ((one, other), (other, one)):
                changes.face(world, fighter, toward(fighter.at, foe.at), None)
            ReachSystem().process(world)
            CrampedSpaceSystem().process(world)

    @property
    def events(self) -> list[Event]:
        return [event for event in self.fight.events if not isinstance(event, End)]

    @property
    def most_force(self) -> int:
        with self.fight.world() as world:
            return self.fight.rules.lab.most_force(self._pair(world)[1])

    def blow(self, attacker: str, target: str, *, quickly: bool = False) -> Forecast | str:
        """The odds of a normal attack or a shot, or why there can be none."""
        with self.fight.world() as world:
            fighter, shot = world.fighters[attacker], Order(do="shoot", target=target)
            order = plain_attack(target) if legality.refusal(world, fighter, shot) else shot
            why_not = legality.refusal(world, fighter, order)
            return why_not or forecast(world, fighter, order, quickly=quickly, answered=False) or ""

    def throws(self, struck_from: Point) -> list[Throw]:
        """The throw that each force would make, from 0 to the top of the slider."""
        with self.fight.world() as world, WhatIf(world) as what_if:
            (attacker, target), lab = self._pair(world), self.fight.rules.lab
            what_if.place(attacker, struck_from)
            course = course_after_blow(world, attacker, target)
            return [throw_of(world, lab, target, course, force) for force in range(lab.most_force(target) + 1)]

    def strike(self, force: int, seed: int) -> None:
        """Land a blow of this force, with no wound of its own. The attacker steps up first if he must."""
        with self.fight.world() as world:
            attacker, target = self._pair(world)
            if why_not := legality.refusal(world, attacker, plain_attack(target.name)):
                raise InputError(f"{attacker.name} cannot strike: {why_not}.")
            goal = WithinReach(target, attacker[Reach].reach_ft)
            path = [] if goal.cost_to_end_at(world, attacker, attacker.at) == 0 else route(world, attacker, goal)
            shut = any(world.terrain.doors_in_the_way(step, attacker.body.body_ft) for step in path or ())
            if path is None or shut or not is_open(world, attacker, path):
                raise InputError(f"{attacker.name} cannot strike: something is in his way.")
            self.fight.step()  # what is done at second 0 is not animated
            world.move(attacker, [attacker.at, *path], "press")
            held = attacker[Armed].in_hand
            weapon, motion = (held.name, "swing") if held and not held.range_ft else ("", "shove")
            world.emit(Attack(world.second, attacker.name, target.name, "normal", 0, 0, "hit", 0, weapon, motion))
            world.dice.reseed(seed)
            self.fight.rules.lab.land(world, attacker, target, force)
        self.fight.step()

    def press(self) -> None:
        """Have the attacker press the target, as if he had just slammed him. It needs a wall at the target's back."""
        with self.fight.world() as world:
            attacker, target = self._pair(world)
            order = Order(do="press", target=target.name)
            if target.has(Out):
                raise InputError(f"{target.name} is out of the fight. Reset brings him back.")
            if not target.has(Pinned) and not _has_wall_behind(world, target, attacker):
                raise InputError(
                    f"A press needs a wall at {target.name}'s back. Strike him into one, or drag him there."
                )
            changes.offer_press(world, attacker, target)
            if why_not := legality.refusal(world, attacker, order):
                raise InputError(f"{attacker.name} cannot press: {why_not}.")
            self.fight.give(attacker.name, order)
            for _ in range(_LONGEST_PRESS_S):
                self.fight.step()
                if not attacker.has(Doing):
                    return

    def _pair(self, world: World) -> tuple[Fighter, Fighter]:
        return world.fighters[self.attacker], world.fighters[self.target]


def _has_wall_behind(world: World, target: Fighter, attacker: Fighter) -> bool:
    """An edge blocks his back too, but nobody can be slammed against one, and so nobody pressed."""
    stops = course_of(world, target, toward(attacker.at, target.at), ROOM_BEHIND_FT).behind.stops
    return wall_behind(world.terrain, target, attacker) and not (stops and stops[0].by == "drop")
