"""What this second's movement costs. It runs before reach is worked out, so "engaged" means as he set off."""

import esper

from tactics.engine.components import Engaged, Facing, Stride
from tactics.engine.world import World
from tactics.grid.geometry import toward, within_45_degrees
from tactics.hackmaster.components import Burdens, Sprinted
from tactics.hackmaster.pace import is_closing

WITHDRAWAL = -2


class FootworkSystem(esper.Processor):
    def process(self, world: World) -> None:
        for fighter, stride in world.having(Stride):
            if stride.second != world.second or stride.start == fighter.at:
                continue
            if stride.pace == "sprint":
                (fighter.get(Sprinted) or fighter.add(Sprinted())).seconds += 1
            if stride.cause not in ("move", "swap") or not fighter.has(Engaged):
                continue
            burdens = fighter[Burdens]
            if within_45_degrees(toward(fighter.at, stride.start), fighter[Facing].toward):
                burdens.attack["withdrew"] = WITHDRAWAL
            elif not is_closing(fighter, stride.start, fighter.at):
                for penalties in (burdens.attack, burdens.defense):
                    penalties["moved"] = penalties.get("moved", 0) - 1
