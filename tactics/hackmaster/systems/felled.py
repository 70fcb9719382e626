"""A man whom a knock-back is about to fell starts his count again."""

import esper

from tactics.engine.components import KnockedBack, Out
from tactics.engine.world import World
from tactics.hackmaster.count import set_due
from tactics.hackmaster.sheet import Arm


class FelledSystem(esper.Processor):
    def process(self, world: World) -> None:
        for fighter, blow in world.having(KnockedBack):
            if blow.prone and not fighter.has(Out):
                set_due(world, fighter, world.second + fighter[Arm].speed)
