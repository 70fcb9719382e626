"""Asking the rules about a position that has not come about."""

from operator import attrgetter
from typing import Any, Self

from tactics.engine.spatial.cramping import cramping
from tactics.engine.spatial.facing import are_engaged, foe_faced
from tactics.engine.state.components import Engaged, Facing, Reach
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.world import World
from tactics.grid.geometry import Point, toward


class WhatIf:
    """Changes components for the length of a `with` block, with no event, and then puts every one back.

    So a preview or a look-ahead runs the very functions that the fight does, and asking changes nothing.
    Only the fighter's handle is changed, so `World.having` still tells what is really so.
    """

    def __init__(self, world: World) -> None:
        self.world = world
        self._components: list[tuple[Fighter, type[Any], object]] = []
        self._places: list[tuple[Fighter, Point]] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        for fighter, kind, old in reversed(self._components):
            if old is None:
                del fighter[kind]
            else:
                fighter[kind] = old
        for fighter, at in reversed(self._places):
            fighter.at = at

    def add(self, fighter: Fighter, component: object) -> None:
        kind = type(component)
        self._components.append((fighter, kind, fighter.get(kind)))
        fighter[kind] = component

    def drop(self, fighter: Fighter, kind: type[object]) -> None:
        if fighter.has(kind):
            self._components.append((fighter, kind, fighter.pop(kind)))

    def place(self, fighter: Fighter, at: Point) -> None:
        self._places.append((fighter, fighter.at))
        fighter.at = at

    def wait_until(self, fighter: Fighter, second: int) -> None:
        """Suppose what time alone will have done to the fighter by this second, such as ending a surprise."""
        for kind, component in self.world.rules.lapsed(self.world, fighter, second).items():
            if component is None:
                self.drop(fighter, kind)
            else:
                self.add(fighter, component)

    def confront(self, attacker: Fighter, target: Fighter) -> None:
        """Set the facing and cramped space that both would have if the attacker attacked from where he now is."""
        world = self.world
        reach_ft = max(attacker[Reach].reach_ft, target[Reach].reach_ft)
        if not are_engaged(world, attacker, target, reach_ft):
            return
        foes = {attacker, *(before.foes if (before := target.get(Engaged)) else ())}
        faced = foe_faced(target, sorted(foes, key=attrgetter("entity")))
        for one, foe in ((attacker, target), (target, faced)):
            before = one.get(Engaged)
            if before is None or before.foe is not foe:
                self.add(one, Engaged(foe, before.foes if before else (foe,), ()))
            self.add(one, Facing(toward(one.at, foe.at), foe))
            self.add(one, cramping(world, one))
