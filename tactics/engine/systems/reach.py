"""Who is engaged with whom, who is in reach, and whom each faces."""

import esper

from tactics.engine import changes
from tactics.engine.spatial.facing import are_engaged, foe_faced
from tactics.engine.spatial.queries import can_strike
from tactics.engine.state.components import Engaged, Facing, Fleeing, Reach
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.world import World
from tactics.grid.geometry import toward


class ReachSystem(esper.Processor):
    def process(self, world: World) -> None:
        if world.checked_at.get("reach") == world.revision:
            return
        world.checked_at["reach"] = world.revision
        for fighter, foes in self._engagements(world).items():
            if foes:
                self._engage(world, fighter, tuple(foes))
            elif fighter.drop(Engaged):
                changes.face(world, fighter, fighter[Facing].toward, None)
                world.alert(fighter)

    def _engagements(self, world: World) -> dict[Fighter, list[Fighter]]:
        reaches = {fighter: fighter[Reach].reach_ft for fighter in world.crowd.standing}
        engaged: dict[Fighter, list[Fighter]] = {fighter: [] for fighter in reaches}
        farthest_ft = world.rules.engaged_within_ft(max(reaches.values(), default=0)) + world.crowd.contact_ft
        for fighter, reach_ft in reaches.items():
            for other in world.crowd.near(fighter.at, farthest_ft):
                if (
                    other.entity > fighter.entity
                    and other.side != fighter.side
                    and are_engaged(world, fighter, other, max(reach_ft, reaches[other]))
                ):
                    engaged[fighter].append(other)
                    engaged[other].append(fighter)
        return engaged

    def _engage(self, world: World, fighter: Fighter, foes: tuple[Fighter, ...]) -> None:
        foe = foe_faced(fighter, foes)
        in_reach, before = tuple([each for each in foes if can_strike(world, fighter, each)]), fighter.get(Engaged)
        if before is None or before.foes != foes or before.in_reach != in_reach:
            fighter.add(Engaged(foe, foes, in_reach))
            reached = set(in_reach).difference(before.in_reach if before else ())
            world.alert(fighter, "reach" if reached else "" if before else "engaged")
        else:
            before.foe = foe
        if not fighter.has(Fleeing):
            changes.face(world, fighter, toward(fighter.at, foe.at), foe)
