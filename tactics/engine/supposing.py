"""Asking the rules about a position that has not come about."""

from collections.abc import Callable
from typing import Any, Self

from tactics.engine.components import Engaged, Facing, Reach
from tactics.engine.fighter import Fighter
from tactics.engine.queries import target_of
from tactics.engine.space import gap_ft
from tactics.engine.systems.cramped import cramping
from tactics.engine.world import World
from tactics.grid.geometry import Point, toward


class Supposing:
    """Changes components for the length of a `with` block, with no event, and then puts every one back.

    So a preview or a look-ahead runs the very functions that the fight does, and asking changes nothing.
    """

    def __init__(self, world: World) -> None:
        self.world = world
        self._undo: list[tuple[Callable[..., object], tuple[Any, ...]]] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        for undo, arguments in reversed(self._undo):
            undo(*arguments)

    def add(self, fighter: Fighter, component: object) -> None:
        old = fighter.get(type(component))
        self._undo.append((fighter.drop, (type(component),)) if old is None else (fighter.add, (old,)))
        fighter.add(component)

    def drop(self, fighter: Fighter, kind: type[object]) -> None:
        if (old := fighter.drop(kind)) is not None:
            self._undo.append((fighter.add, (old,)))

    def place(self, fighter: Fighter, at: Point) -> None:
        self._undo.append((setattr, (fighter.position, "at", fighter.at)))
        fighter.position.at = at

    def confront(self, attacker: Fighter, target: Fighter) -> None:
        """Facing and cramped space as they would be, with the one attacking the other from where they now are."""
        world = self.world
        reach_ft = max(attacker[Reach].reach_ft, target[Reach].reach_ft)
        engaged = gap_ft(attacker, target) <= world.rules.engaged_within_ft(reach_ft)
        for one, other in ((attacker, target), (target, attacker)) if engaged else ():
            before = one.get(Engaged)
            busy = before is not None and (before.foe is target_of(one) or gap_ft(one, before.foe) < gap_ft(one, other))
            foe = before.foe if before and busy and one is target else other
            self.add(one, Engaged(foe, before.foes if before else (other,), ()))
            self.add(one, Facing(toward(one.at, foe.at), foe))
            self.add(one, cramping(world, one))
