"""How a fighter defends against one swing."""

import math

from tactics.dice import Die
from tactics.engine.spatial.pushes import course_of
from tactics.engine.spatial.queries import held_fast, penalty_of, still_reeling, stride_in, target_of
from tactics.engine.state.components import Engaged, Facing, Fleeing, Prone, Stance, Target
from tactics.engine.state.effects import Casting
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.world import World
from tactics.grid.course import Takeoff
from tactics.grid.geometry import Point, beyond_120_degrees, toward, within_45_degrees
from tactics.hackmaster.character.abilities import Abilities
from tactics.hackmaster.character.catalog import Shield
from tactics.hackmaster.character.fighting_styles import Grip
from tactics.hackmaster.character.gear import shield_of
from tactics.hackmaster.character.sheet import Arm, Sheet
from tactics.hackmaster.combat.blow import Guard, Retreat, Swing
from tactics.hackmaster.combat.count import can_act
from tactics.hackmaster.combat.pace import feet_a_second, walk_ft
from tactics.hackmaster.combat.rolls import D8P, D10P, D12P, D20P
from tactics.hackmaster.components import Aiming, Burdens, Hands, Lamed, Overextended, Parrying, PastAttackers
from tactics.hackmaster.talents.combined import Talents

RETREATS = {
    "give_ground": Retreat("give_ground", "gave ground", walks=1, next_attack=-1),
    "scamper_back": Retreat("scamper_back", "scampered", walks=2, next_attack=-4),
}
STANCES = ("stand", *RETREATS, "ask")
PARRY_BONUS = 5
WHILE_AIMING = -4
NO_SHIELD = -4
_ATTACKERS_FACED = 3
_FARTHEST_THROW_FT = 45
"""Nine steps. The chance of more is far below the odds' precision for any weapon in the catalog."""


def guard_against(world: World, swing: Swing, retreating: Retreat | None = None) -> Guard:
    """The target's defense against this swing. `retreating` is a retreat that he has already begun this second."""
    attacker, defender, style = swing.attacker, swing.target, swing.style
    lesser_die = _lesser_die(attacker, defender, outnumbering=not style.missile)
    shield = None if lesser_die or style.shieldless else shield_of(defender)
    if style.missile:
        moved = stride_in(defender, world.second) or stride_in(defender, world.second - 1)
        cover = _shield_bonus(defender, shield) if shield or lesser_die else _dodging(defender)
        return Guard(D8P if lesser_die and defender.has(Casting) else D20P if moved else D12P, cover, shield)
    burdens = defender[Burdens]
    modifiers = {
        "no shield": 0 if lesser_die or shield else NO_SHIELD,
        **defender[Arm].defense,
        **_shield_bonus(defender, shield),
        "cramped": -penalty_of(defender),
        **burdens.defense,
        **burdens.next_defense,
    }
    die = lesser_die or D20P
    if grip := defender.get(Grip):
        die = _add_grip(modifiers, swing, grip, lesser_die, shield)
    if world.second < burdens.no_dex_until:
        modifiers["charged"] = -max(0, defender[Abilities].modifiers("defense")["DEX"])
    if defender.has(Parrying) and can_act(defender):
        modifiers["parry"] = PARRY_BONUS
    if defender.has(Aiming):
        modifiers["aiming"] = WHILE_AIMING
    if talents := defender.get(Talents):
        _add_talents(modifiers, swing, talents)
    stance = defender.get(Stance)
    retreat = retreats_to = None
    if stance and (wanted := RETREATS.get(stance.name)) and _may_retreat(swing, wanted):
        retreats_to = None if retreating else _way_back(world, swing, wanted)
        retreat = wanted if retreats_to else retreating
    if retreat:
        modifiers[retreat.label] = retreat.defense
    if style.foe_defense:
        modifiers[style.aim or "weapon as mark"] = style.foe_defense
    return Guard(die, modifiers, shield, retreat, retreats_to)


def retreats_open(world: World, swing: Swing) -> list[str]:
    """The names of the retreats that the target could make from this swing."""
    return [
        name for name, retreat in RETREATS.items() if _may_retreat(swing, retreat) and _way_back(world, swing, retreat)
    ]


def takeoff(swing: Swing, guard: Guard) -> Takeoff:
    """A man who gives ground is thrown from where that leaves him."""
    return Takeoff(guard.retreats_to or swing.target.at, swing.target.body.body_ft, _FARTHEST_THROW_FT)


def retreat_ft(fighter: Fighter, retreat: Retreat) -> int:
    return math.ceil(walk_ft(fighter) * retreat.walks)


def _shield_bonus(defender: Fighter, shield: Shield | None) -> dict[str, int]:
    if shield is None:
        return {}
    parts = {"shield": shield.defense, "shield quality": defender[Sheet].who.shield_quality}
    talents = defender.get(Talents)
    return parts | {f"{name} (shield)": by for name, by in talents.parts("shield").items()} if talents else parts


def _add_grip(
    modifiers: dict[str, int], swing: Swing, grip: Grip, lesser_die: Die | None, shield: Shield | None
) -> Die:
    """Add what the defender's fighting style does to his defense, and return his die."""
    defender, style = swing.target, grip.style
    if lesser_die:
        return min(lesser_die, style.die or lesser_die)  # ours: being outnumbered never improves his die
    modifiers |= grip.defense
    if style.die:
        del modifiers["no shield"]
    if style.is_ready and (grip.is_always_ready or not defender[Burdens].has_defended):
        modifiers["ready defense"] = -NO_SHIELD
    second = defender[Hands].second_shield if shield and style.shields == 2 else None
    if second and within_45_degrees(defender[Facing].toward, toward(defender.at, swing.attacker.at)):
        modifiers["second shield"] = second.defense
    return style.die or D20P


def _dodging(defender: Fighter) -> dict[str, int]:
    """The DEX bonus against missiles that a talent gives a man with no shield."""
    talents = defender.get(Talents)
    if talents is None or talents.dodges_missiles is None:
        return {}
    return {talents.dodges_missiles.name: max(0, defender[Abilities].modifiers("defense")["DEX"])}


def _add_talents(modifiers: dict[str, int], swing: Swing, talents: Talents) -> None:
    """Add what the defender's talents do against this one swing, beyond what they do to his sheet."""
    defender = swing.target
    past = defender.get(PastAttackers)
    for parts in (
        talents.parts("first_defense") if past and swing.attacker.entity not in past.foes else {},
        talents.parts("called_defense") if swing.style.aim else {},
        talents.relief("aiming", WHILE_AIMING) if defender.has(Aiming) else {},
        talents.relief("spell_fatigue", modifiers.get("spell fatigue", 0)),
    ):
        for name, by in parts.items():
            modifiers[name] = modifiers.get(name, 0) + by


def _lesser_die(attacker: Fighter, defender: Fighter, *, outnumbering: bool) -> Die | None:
    """The smaller die of a man who cannot defend properly, whose shield then does not count. None if he can."""
    if (
        defender.has(Prone)
        or not can_act(defender)
        or (defender.has(Casting) and not defender[Sheet].talents.defends_while_casting)
    ):
        return D8P
    if defender.has(Fleeing):
        return D10P
    if beyond_120_degrees(defender[Facing].toward, toward(defender.at, attacker.at)):
        return D8P
    engaged = defender.get(Engaged)
    if outnumbering and engaged and len(engaged.foes) > _ATTACKERS_FACED:
        on_him = sorted((foe for foe in engaged.foes if target_of(foe) is defender), key=lambda foe: foe[Target].serial)
        if attacker in on_him[_ATTACKERS_FACED:]:
            return D12P
    return None


def _may_retreat(swing: Swing, retreat: Retreat) -> bool:
    defender, his_walk_ft = swing.target, walk_ft(swing.target)
    if not swing.style.allows_retreat or walk_ft(swing.attacker) > his_walk_ft or defender.has(Overextended):
        return False
    if defender.has(Prone) or defender.has(Fleeing) or not can_act(defender) or held_fast(defender):
        return False
    if still_reeling(defender) or defender.has(Casting):
        return False
    if retreat.walks > defender[Sheet].load.walks[0]:  # ours: a man who is too laden to jog fully cannot scamper
        return False
    lamed = defender.get(Lamed)
    return not lamed or feet_a_second(defender, lamed.top_pace) >= his_walk_ft * retreat.walks


def _way_back(world: World, swing: Swing, retreat: Retreat) -> Point | None:
    """Where the retreat would take the defender, or None if something is in the way."""
    defender = swing.target
    course = course_of(world, defender, toward(swing.attacker.at, defender.at), retreat_ft(defender, retreat))
    is_safe = course.is_clear and not world.terrain.hazard_under(course.end, defender.body.body_ft)
    return course.end if is_safe else None
