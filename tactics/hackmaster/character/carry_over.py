"""A game master's changes to a fighter, and the wounds and gear that he takes to his next fight."""

from tactics.common.schema import Table, merge
from tactics.engine import changes
from tactics.engine.magic import book
from tactics.engine.state.components import Fleeing, Out, Prone
from tactics.engine.state.effects import Repertoire
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.inputs import Ruling
from tactics.engine.state.world import World
from tactics.hackmaster.character import gear
from tactics.hackmaster.character.ammunition import Ammunition
from tactics.hackmaster.character.fighting_styles import in_use
from tactics.hackmaster.character.sheet import Sheet
from tactics.hackmaster.combat import count, wounds
from tactics.hackmaster.components import (
    Bleeding,
    Hands,
    Health,
    InPain,
    LastingEffects,
    Routed,
    Surprised,
    Unconscious,
)
from tactics.hackmaster.talents.last_stand import BorrowedTime
from tactics.hackmaster.talents.luck import Luck

RULABLE = {"prone": Prone, "surprised": Surprised, "pain": InPain, "bleeding": Bleeding, "routed": Routed}
RULED_SECONDS = 10
"""How long a surprise or pain that the game master imposes lasts, unless he lifts it sooner."""


def overrule(world: World, fighter: Fighter, ruling: Ruling) -> None:
    if ruling.hp is not None:
        _set_hp(world, fighter, ruling.hp)
    for name, on in ruling.states.items() if not fighter.has(Out) else ():
        if not on:
            world.leave(fighter, RULABLE[name])
            if name == "routed" and fighter.has(Fleeing):
                changes.finish(world, fighter)
            continue
        until = world.second + RULED_SECONDS
        timed = {"surprised": Surprised(until), "pain": InPain(until), "bleeding": Bleeding([(world.second, 10)])}
        world.enter(fighter, {"prone": Prone(), "routed": Routed(), **timed}[name])
        if name != "bleeding":
            changes.let_go(world, fighter)
    count.announce(world, fighter)


def _set_hp(world: World, fighter: Fighter, hp: int) -> None:
    """Set his hit points. Healing closes his oldest wounds first, and wakes a man who was out."""
    health = fighter[Health]
    healed, health.hp = hp - health.hp, hp
    health.wounds += [-healed] if healed < 0 else []
    while healed > 0 and health.wounds:
        health.wounds[0], healed = health.wounds[0] - healed, healed - health.wounds[0]
        health.wounds = [wound for wound in health.wounds if wound > 0]
    out = fighter.get(Out)
    if hp > 0 and out and out.reason in ("wounds", "unconscious", "fell"):
        fighter.drop(Unconscious)
        changes.wake(world, fighter)
    wounds.put_out_if_slain(world, fighter)


def veteran(fighter: Fighter, table: Table) -> Table:
    """His `[[fighter]]` table for another fight: wounds kept, broken and dropped gear gone."""
    health, hands, sheet = fighter[Health], fighter[Hands], fighter[Sheet]
    kept = {key: value for key, value in table.items() if key not in ("start", "prone", "initiative_die")}
    carried, held = [piece.weapon for piece in hands.carried], hands.held
    if sheet.who.damage_dice and sheet.weapon and not (sheet.who.weapon or sheet.who.routine):
        # His own weapon is in no catalog, so it stays in his hand, and whatever he has picked up is carried.
        carried = [each for each in (*carried, *([held.weapon] if held else [])) if each is not sheet.weapon]
    elif not hands.routine:
        kept |= {"weapon": held.weapon.name if held else "none", "routine": []}
        kept["weapon_quality"] = held.quality if held else 0
        if not (held and held.weapon is sheet.weapon):
            kept = _without_his_weapons_numbers(kept, sheet)
    if points := fighter.get(Luck):
        kept["luck_points"] = points.left
    if ammunition := fighter.get(Ammunition):
        carried += [piece.weapon for piece in ammunition.put_away if not piece.weapon.thrown]
        if owned := [each for each in (*carried, *([held.weapon] if held else [])) if each.name in ammunition.left]:
            kept["ammo"] = {each.name: max(ammunition.left[each.name], int(each.thrown)) for each in owned}
        else:
            kept.pop("ammo", None)
    if hands.style or sheet.second_shield:
        kept |= _style_keys(fighter)
        carried += [hands.off.weapon] if hands.off and kept["offhand"] == "none" else []
    if sheet.hp_roll:
        kept["hp"] = sheet.hp_roll.total
    borrowed = fighter.get(BorrowedTime)
    kept |= book.carried_over(fighter)
    if (repertoire := fighter.get(Repertoire)) and repertoire.points is not None:
        kept["spell_points"] = repertoire.points
    two_handed = (
        hands.held is not None and hands.held.weapon.hands == 2 and kept.get("fighting_style", "none") == "none"
    )
    return kept | {
        "carried": [weapon.name for weapon in carried],
        "proficient": [weapon.name for weapon in sheet.proficient if weapon.name in sheet.catalog.weapons],
        "shield": hands.shield.name if hands.shield and not two_handed else "none",
        "wounds": [*health.wounds, *([borrowed.hp] if borrowed else [])],
        "wound_effects": [
            {"location": place, "severity": severity} for place, severity in fighter[LastingEffects].effects
        ],
    }


def _style_keys(fighter: Fighter) -> Table:
    """His fighting style and off hand. He gives up a style for which he no longer has the gear."""
    hands, holding = fighter[Hands], gear.holding(fighter)._replace(has_both_arms=True)
    may_draw = holding.weapon is None or holding.weapon.ranges
    weapons = [
        holding.weapon,
        *(each.weapon for each in hands.carried if may_draw and hands.style and hands.style.weapons),
    ]
    keeps = any(in_use(hands.style, holding._replace(weapon=each)) for each in weapons)
    off = hands.off if keeps else None
    return {
        "fighting_style": hands.style.name if keeps and hands.style else "none",
        "offhand": off.weapon.name if off else "none",
        "offhand_quality": off.quality if off else 0,
        "second_shield": hands.second_shield.name if hands.second_shield else "none",
    }


def _without_his_weapons_numbers(table: Table, sheet: Sheet) -> Table:
    """The table without the stat block's keys for a weapon that he no longer holds. Its numbers move to `with`."""
    gone = {"damage_type", "on_hit"}
    if sheet.who.damage_dice and sheet.weapon:
        name, gone = sheet.weapon.name, gone | {"damage", "speed", "reach"}
        column = {
            key: str(value) if key == "dice" else value for key, value in sheet.columns[name] if value is not None
        }
        table = merge(table, {"with": {name: column}})
    return {key: value for key, value in table.items() if key not in gone}
