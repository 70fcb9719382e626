"""What will have changed by the second in which a blow lands."""

import math

from tactics.engine.state.components import Prone
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.world import World
from tactics.harnmaster.character.condition import limbs_lost
from tactics.harnmaster.combat.pace import feet_at
from tactics.harnmaster.components import ROUND_S, TurnOrder, Unaware


def seconds_to_close(fighter: Fighter, feet: float) -> int:
    """The seconds by which going this far puts off a blow: a round for each move that must come before his charge."""
    return ROUND_S * max(0, math.ceil(feet / feet_at(fighter, "jog")) - 1)


def lapsed(world: World, fighter: Fighter, second: int) -> dict[type[object], object | None]:
    """The fighter's components that will differ at this second, with None for one that will be gone.

    Ours: a man who is down is supposed to get up on his next turn.
    """
    changed: dict[type[object], object | None] = {}
    unaware, turn_at = fighter.get(Unaware), fighter[TurnOrder].due
    if unaware and unaware.until <= second:
        changed[Unaware] = None
    can_rise = not (limbs_lost(fighter, "stumble") or (unaware and unaware.until > turn_at))
    if fighter.has(Prone) and turn_at < second and can_rise:
        changed[Prone] = None
    return changed
