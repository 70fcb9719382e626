"""A swing that lands: its impact, and the push that a hard one gives."""

from tactics.engine import changes
from tactics.engine.components import KnockedBack
from tactics.engine.fighter import Fighter
from tactics.engine.world import World
from tactics.grid.geometry import toward
from tactics.harnmaster import injury, mishaps
from tactics.harnmaster.events import Wound
from tactics.harnmaster.sheet import Sheet
from tactics.harnmaster.skill import d6s
from tactics.harnmaster.terms import Swing

PUSH_FT = 5
FARTHEST_PUSH_FT = 2 * PUSH_FT


def pushed_ft(impact: int, strength: int) -> int:
    return PUSH_FT * ((impact > strength) + (impact > 2 * strength))


def slam_bonus(impact: int, strength: int, feet: int) -> dict[str, int]:
    return {"impact": impact, "STR": -strength, "ft flown": -feet}


def slam_impact(total: int, *, dodged: bool) -> int:
    return max(0, total) // (2 if dodged else 1)


def strike(world: World, swing: Swing, dice: int) -> Wound | None:
    roll = d6s(world, swing.attacker, "impact", dice, swing.impact)
    roll = roll.brought_to(max(0, roll.total), "to reach 0")
    wound = injury.land(world, swing.target, injury.Impact(swing.attacker, "blow", swing.aim, swing.aspect, roll))
    if not swing.missile:
        push(world, swing.attacker, swing.target, roll.total)
    return wound


def push(world: World, attacker: Fighter, victim: Fighter, impact: int) -> None:
    """The knock-back system moves him, and fells him if he has stumbled."""
    if feet := pushed_ft(impact, victim[Sheet].who.strength):
        falls = mishaps.stumbles(world, victim)
        changes.knock_back(victim, KnockedBack(attacker, toward(attacker.at, victim.at), impact, feet, falls))
