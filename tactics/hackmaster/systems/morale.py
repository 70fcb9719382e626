"""Morale checks, for a heavy wound and for losing half a side. This system reads `FreshWounds` last, and clears it."""

from collections import Counter
from dataclasses import dataclass

import esper

from tactics.engine import changes
from tactics.engine.state.components import CameLate, Out
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.world import World
from tactics.hackmaster.character.sheet import Sheet
from tactics.hackmaster.combat.rolls import D20P, roll
from tactics.hackmaster.components import FreshWounds, Routed, SawHalfFall
from tactics.hackmaster.events import Contest, Morale


@dataclass(frozen=True, slots=True)
class Tenacity:
    percent: int
    """The percentage of his full hit points that one wound must exceed to call for a check."""
    modifier: int


TENACITIES = {
    "fearless": None,
    "brave": Tenacity(40, 1),
    "steady": Tenacity(25, 0),
    "nervous": Tenacity(20, -4),
    "cowardly": Tenacity(0, -8),
}


class MoraleSystem(esper.Processor):
    def process(self, world: World) -> None:
        for fighter, hurt in world.having(FreshWounds):
            fighter.drop(FreshWounds)
            for wound in hurt.wounds:
                tenacity = self._tenacity(world, fighter)
                if tenacity and wound * 100 > fighter[Sheet].hp * tenacity.percent:
                    self._check(world, fighter, tenacity, "wound")
        if world.checked_at.get("morale") != len(world.crowd.standing):
            world.checked_at["morale"] = len(world.crowd.standing)
            self._count_losses(world)

    def _count_losses(self, world: World) -> None:
        left = world.crowd.sides
        doubters = [(each, tenacity) for each in world.crowd.standing if (tenacity := self._tenacity(world, each))]
        whole = Counter(fighter.side for fighter in world.combatants()) if doubters else Counter()
        for fighter, tenacity in doubters if len(left) > 1 else ():
            missed = len(fighter[CameLate].missed) if fighter.has(CameLate) else 0
            if 2 * left[fighter.side] <= whole[fighter.side] - missed and not fighter.has(SawHalfFall):
                fighter.add(SawHalfFall())
                self._check(world, fighter, tenacity, "losses")

    def _tenacity(self, world: World, fighter: Fighter) -> Tenacity | None:
        name = fighter[Sheet].who.tenacity
        if name is None or not world.switches["morale"] or fighter.has(Out) or fighter.has(Routed):
            return None
        return TENACITIES[name]

    def _check(self, world: World, fighter: Fighter, tenacity: Tenacity, cause: str) -> None:
        his = roll(world, fighter, "morale", D20P, plus={str(fighter[Sheet].who.tenacity): tenacity.modifier})
        check = Contest(his, roll(world, fighter, "morale", D20P))
        world.emit(Morale(world.second, fighter.name, cause, check, check.holds))
        if not check.holds:
            world.enter(fighter, Routed())
            changes.let_go(world, fighter)
