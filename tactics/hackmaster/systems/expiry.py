"""Ends charges, set weapons and holds at bay whose conditions have lapsed, and shortens a wait after a lull."""

import esper

from tactics.engine.spatial.space import gap_ft
from tactics.engine.state.components import Engaged, Out, Prone, Reach, Target
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.world import World
from tactics.hackmaster.character import gear
from tactics.hackmaster.character.catalog import SHORTEST_WAIT
from tactics.hackmaster.character.sheet import Arm
from tactics.hackmaster.combat import count
from tactics.hackmaster.combat.exchange import may_attack
from tactics.hackmaster.components import Aiming, Braced, Charging, Count, HeldAtBay, TwoCounts
from tactics.hackmaster.maneuvers import charge, hold_at_bay

BREATHER_GAP_FT = 20


class ExpirySystem(esper.Processor):
    def process(self, world: World) -> None:
        if world.checked_at.get("expiry") == len(world.events) and not world.held_events:
            return
        for fighter, charging in world.having(Charging):
            if charging.moves != fighter.position.moves or not _on_his_feet(fighter) or fighter.has(HeldAtBay):
                charge.fall_short(world, fighter, "he was thrown off his stride")
        for fighter, braced in world.having(Braced):
            unmoved = braced.moves == fighter.position.moves and braced.weapon is gear.melee_weapon(fighter)
            if not unmoved or not _on_his_feet(fighter):
                world.leave(fighter, Braced)
        for fighter, held in world.having(HeldAtBay):
            if not self._still_held(world, fighter, held.by):
                world.leave(fighter, HeldAtBay)
        for fighter in world.crowd.standing:
            self._shorten_wait(world, fighter)
        world.checked_at["expiry"] = len(world.events)

    def _still_held(self, world: World, fighter: Fighter, holder: Fighter) -> bool:
        """Ours: a man stays at bay while the holder is up, outreaches him and faces him, and they have not parted."""
        engaged = holder.get(Engaged)
        return (
            not fighter.has(Out)
            and _on_his_feet(holder)
            and may_attack(holder)
            and (engaged is None or engaged.foe is fighter)
            and gap_ft(holder, fighter) <= BREATHER_GAP_FT
            and world.terrain.clear(holder.at, fighter.at)
            and hold_at_bay.outreaches(world, holder, fighter) is None
        )

    def _shorten_wait(self, world: World, fighter: Fighter) -> None:
        target, waiting = fighter.get(Target), fighter[Count]
        felled_him = target is not None and target.foe.has(Out) and fighter.drop(Target) is not None
        soonest = world.second + SHORTEST_WAIT[fighter[Arm].weapon.size]
        if (both.main if (both := fighter.get(TwoCounts)) else waiting.due) <= soonest or waiting.reloading:
            return
        if felled_him or not (_has_a_foe_near(world, fighter) or fighter.has(Aiming)):
            count.keep_one_count(world, fighter)
            count.set_due(world, fighter, soonest)


def _has_a_foe_near(world: World, fighter: Fighter) -> bool:
    engaged = fighter.get(Engaged)
    if engaged and not engaged.foe.has(Out):
        longer_reach_ft = max(fighter[Reach].reach_ft, engaged.foe[Reach].reach_ft)
        if world.rules.engaged_within_ft(longer_reach_ft) <= BREATHER_GAP_FT:
            return True
    for other in world.crowd.near(fighter.at, BREATHER_GAP_FT + world.crowd.contact_ft):
        if other.side != fighter.side and gap_ft(fighter, other) <= BREATHER_GAP_FT:
            return True
    return False


def _on_his_feet(fighter: Fighter) -> bool:
    return count.can_act(fighter) and not fighter.has(Prone)
