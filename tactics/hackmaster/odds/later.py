"""What will have changed by the second in which a blow lands."""

import math
from dataclasses import replace

from tactics.engine.magic.timed import lapsed_effects
from tactics.engine.spatial.what_if import WhatIf
from tactics.engine.state.components import Prone
from tactics.engine.state.effects import EffectModifiers, Helpless
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.world import World
from tactics.hackmaster.character.gear import suppose_holding
from tactics.hackmaster.character.sheet import Arm
from tactics.hackmaster.combat.pace import feet_a_second, slowest, top_pace
from tactics.hackmaster.components import Burdens, Hands, InPain, Lamed, Surprised


def seconds_to_close(fighter: Fighter, feet: float) -> int:
    """The seconds by which going this far puts off a blow. He can strike in the second in which he arrives."""
    return max(0, math.ceil(feet / feet_a_second(fighter, slowest("jog", top_pace(fighter)))) - 1)


def lapsed(world: World, fighter: Fighter, second: int) -> dict[type[object], object | None]:
    """The fighter's components that will differ at this second, with None for one that will be gone.

    Ours: a man who is down is supposed to get up as soon as he can.
    """
    changed = lapsed_effects(fighter, second)
    if changed:
        with WhatIf(world) as what_if:
            what_if.add(fighter, changed[EffectModifiers])
            suppose_holding(what_if, fighter, fighter[Hands].held)
            changed[Arm] = fighter[Arm]
    free_at = world.second
    for state in (fighter.get(Surprised), fighter.get(InPain), fighter.get(Helpless)):
        if state:
            free_at = max(free_at, state.until)
            if state.until <= second:
                changed[type(state)] = None
    if fighter.has(Prone) or InPain in changed:
        lamed = fighter.get(Lamed)
        with_legs = not (lamed and lamed.top_pace == "crawl")
        changed[Prone] = None if with_legs and free_at < second else Prone()
    if world.second < fighter[Burdens].no_dex_until <= second:
        changed[Burdens] = replace(fighter[Burdens], no_dex_until=0)
    return changed
