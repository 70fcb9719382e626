"""Whose back is blocked, how much space each has, and what that costs him."""

import esper

from tactics.engine import space
from tactics.engine.components import FULL_SPACE_FT, Cramped, Engaged, Grabbed, Pinned, Pressing, Reach
from tactics.engine.events import Space
from tactics.engine.fighter import Fighter
from tactics.engine.queries import WIDEST_TOKEN_FT
from tactics.engine.world import World

_ROOMY = Cramped()


class CrampedSpaceSystem(esper.Processor):
    def __init__(self) -> None:
        self._revision = -1

    def process(self, world: World) -> None:
        if self._revision == world.revision:
            return
        self._revision = world.revision
        for fighter in world.crowd.standing:
            now = cramping(world, fighter)
            if now != (fighter.get(Cramped) or _ROOMY):
                if now == _ROOMY:
                    fighter.drop(Cramped)
                else:
                    fighter.add(now)
                weapon_ft = fighter[Reach].weapon_ft
                world.emit(Space(world.second, fighter.name, now.space_ft, now.blocked, now.penalty, weapon_ft))


def cramping(world: World, fighter: Fighter) -> Cramped:
    pressing = fighter.get(Pressing)
    holds = (fighter.get(Pinned), fighter.get(Grabbed), pressing.victim[Pinned] if pressing else None)
    spaces = [hold.space_ft for hold in holds if hold]
    space_ft = min(spaces, default=FULL_SPACE_FT)
    if not world.switches["cramped_space"]:
        return Cramped(space_ft)
    blocked = fighter.has(Pinned) or _back_is_blocked(world, fighter)
    penalty = space.cramped_penalty(fighter[Reach].weapon_ft, space_ft) if blocked or spaces else 0
    return Cramped(space_ft, blocked, penalty)


def _back_is_blocked(world: World, fighter: Fighter) -> bool:
    engaged = fighter.get(Engaged)
    if engaged is None:
        return False
    if space.wall_behind(world.terrain, fighter, engaged.foe):
        return True
    nearby = world.crowd.near(fighter.at, WIDEST_TOKEN_FT)
    return space.body_behind(fighter, engaged.foe, nearby) is not None
