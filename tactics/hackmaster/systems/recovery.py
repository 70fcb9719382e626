"""Ends surprise, pain and unconsciousness when their time is up, and takes hit points from those who bleed."""

import esper

from tactics.engine import changes
from tactics.engine.state.components import Engaged, Out
from tactics.engine.state.world import World
from tactics.hackmaster.combat import wounds
from tactics.hackmaster.components import Bleeding, Count, InPain, Surprised, Unconscious
from tactics.hackmaster.talents.last_stand import BorrowedTime


class RecoverySystem(esper.Processor):
    def process(self, world: World) -> None:
        for fighter, count in world.having(Count):
            if count.due == world.second:
                world.alert(fighter)
                if engaged := fighter.get(Engaged):
                    world.alert(engaged.foe)
        for fighter, surprised in world.having(Surprised):
            if surprised.until <= world.second and not fighter.has(Out):
                world.leave(fighter, Surprised)
        for fighter, pain in world.having(InPain):
            if pain.until <= world.second and not fighter.has(Out):
                world.leave(fighter, InPain)
                changes.fall(world, fighter)
        for fighter, unconscious in world.having(Unconscious):
            if unconscious.until <= world.second:
                fighter.drop(Unconscious)
                changes.wake(world, fighter)
        for fighter, borrowed in world.having(BorrowedTime):
            if borrowed.until <= world.second:
                fighter.drop(BorrowedTime)
                wounds.wound(world, fighter, "last_stand", borrowed.hp, source=borrowed.name)
                wounds.put_out_if_slain(world, fighter)
        for fighter, bleeding in world.having(Bleeding):
            for since, every in bleeding.wounds:
                if not fighter.has(Out):
                    world.wake_at(world.second + every - (world.second - since) % every)
                    if (world.second - since) % every == 0:
                        wounds.wound(world, fighter, "bleeding", 1)
                        wounds.put_out_if_slain(world, fighter)
