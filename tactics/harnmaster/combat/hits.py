"""A swing that lands: its impact, and the push, trip, hold or unhorsing that comes of it."""

from tactics.engine import changes
from tactics.engine.state.components import KnockedBack, Out
from tactics.engine.state.effects import set_off
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.world import World
from tactics.grid.geometry import toward
from tactics.harnmaster.character.body import STEED
from tactics.harnmaster.character.condition import flesh_of
from tactics.harnmaster.character.sheet import Sheet
from tactics.harnmaster.combat import injury, mishaps
from tactics.harnmaster.combat.knockback import pushed_ft
from tactics.harnmaster.combat.rolls import d6s
from tactics.harnmaster.combat.terms import Swing
from tactics.harnmaster.components import Falling, Mounted
from tactics.harnmaster.maneuvers import beasts, unhorsing


def strike(world: World, swing: Swing, dice: int) -> None:
    attacker, victim, limb = swing.attacker, swing.target, swing.piece.weapon.limb
    roll = d6s(world, attacker, "impact", dice + swing.charge_dice, swing.impact)
    roll = roll.brought_to(max(0, roll.total), "to reach 0")
    wound = injury.land(world, victim, injury.Impact(attacker, "blow", swing.aim, swing.aspect, roll))
    impact, on_steed = 0 if swing.missile else roll.total, swing.aim == STEED
    if wound and not on_steed and (power := swing.piece.weapon.on_hit):
        set_off(attacker, attacker[Sheet].catalog.spells[power], victim)
    if victim.has(Mounted):
        pushed = pushed_ft(impact, flesh_of(victim, steed=on_steed).sheet.who.strength)
        if pushed or swing.jolt is not None or (wound and not on_steed):
            unhorsing.roll_unhorsing(world, victim, attacker, 0 if on_steed else impact, swing.jolt or 0)
    elif not victim.has(Falling):
        push(world, attacker, victim, impact, limb)
    if limb == "tentacle" and not (victim.has(Out) or victim.has(Falling)):
        beasts.seize(world, attacker, victim)


def push(world: World, attacker: Fighter, victim: Fighter, impact: int, limb: str | None = None) -> None:
    """Mark the victim for any knock-back, which the knock-back system carries out, and roll his stumble.

    A tail's hit calls for that one stumble roll, and no second.
    """
    strength = victim[Sheet].who.strength
    feet = pushed_ft(impact, strength, limb)
    falls = (limb == "tail" or (feet > 0 and impact > strength)) and mishaps.stumbles(world, victim)
    if feet:
        changes.knock_back(victim, KnockedBack(attacker, toward(attacker.at, victim.at), impact, feet, falls))
    elif falls:
        changes.fall(world, victim)
