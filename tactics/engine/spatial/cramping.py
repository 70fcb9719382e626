"""Whether a fighter's back is blocked, how much space he has, and the penalty for that."""

from tactics.engine.spatial import space
from tactics.engine.state.components import FULL_SPACE_FT, Cramped, Engaged, Grabbed, Pinned, Pressing, Reach
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.world import World

ROOMY = Cramped()


def cramping(world: World, fighter: Fighter) -> Cramped:
    pinned, grabbed, pressing = fighter.get(Pinned), fighter.get(Grabbed), fighter.get(Pressing)
    in_a_hold, space_ft = pinned or grabbed or pressing, FULL_SPACE_FT
    if in_a_hold:
        holds = (pinned, grabbed, pressing.victim[Pinned] if pressing else None)
        space_ft = min(hold.space_ft for hold in holds if hold)
    if not world.switches["cramped_space"]:
        return Cramped(space_ft)
    blocked = pinned is not None or _back_is_blocked(world, fighter)
    if not (blocked or in_a_hold):
        return ROOMY
    return Cramped(space_ft, blocked, space.cramped_penalty(fighter[Reach].weapon_ft, space_ft))


def _back_is_blocked(world: World, fighter: Fighter) -> bool:
    engaged = fighter.get(Engaged)
    if engaged is None:
        return False
    if space.wall_behind(world.terrain, fighter, engaged.foe):
        return True
    others = world.crowd.others_within(
        fighter.at, (fighter.body.token_ft + world.crowd.contact_ft + 1) / 2, fighter, engaged.foe
    )
    return bool(others and space.body_behind(fighter, engaged.foe, others))
