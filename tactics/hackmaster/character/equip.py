"""Gives a fighter his HackMaster components, and rolls his initiative, as he enters the fight."""

from tactics.dice import Die
from tactics.engine import changes
from tactics.engine.magic.book import repertoire_of
from tactics.engine.magic.equip import give_spells, put_on_effects
from tactics.engine.state.components import Prone
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.world import World
from tactics.hackmaster.character import ammunition, gear
from tactics.hackmaster.character.fighting_styles import style_of
from tactics.hackmaster.character.sheet import Arm, Sheet
from tactics.hackmaster.combat import count, wounds
from tactics.hackmaster.combat.rolls import roll
from tactics.hackmaster.components import (
    Burdens,
    Count,
    Hands,
    Health,
    Lamed,
    LastingEffects,
    PastAttackers,
    PastOpponents,
    Piece,
)
from tactics.hackmaster.events import HitPointsRolled, Initiative, OldWounds
from tactics.hackmaster.magic.rules import SPELL_RULES, cost_of
from tactics.hackmaster.maneuvers.backstab import Backstabber
from tactics.hackmaster.talents import luck
from tactics.hackmaster.talents.combined import Talents
from tactics.hackmaster.talents.last_stand import MayStandFast


def equip(world: World, fighter: Fighter, sheet: Sheet) -> None:
    who, weapons = sheet.who, sheet.weapon_named
    held = Piece(sheet.weapon, who.weapon_quality) if sheet.weapon else None
    in_turn = {name: held if held and held.weapon.name == name else Piece(weapons[name]) for name in who.routine}
    carried = [Piece(weapons[name]) for name in who.carried if weapons[name] is not sheet.catalog.fists]
    hands = Hands(held, sheet.shield, carried, [in_turn[name] for name in who.routine])
    if who.fighting_style or who.offhand or who.second_shield:
        hands.style, hands.second_shield = style_of(sheet), sheet.second_shield
        hands.off = Piece(sheet.offhand, who.offhand_quality) if sheet.offhand else None
    for component in (
        sheet,
        sheet.abilities,
        hands,
        Health(sheet.hp - sum(who.wounds), list(who.wounds)),
        LastingEffects([]),
        Count(),
        Burdens(),
        PastOpponents(),
    ):
        fighter.add(component)
    if who.talents:
        _give_talents(fighter, sheet.talents)
    if who.backstab:
        fighter.add(Backstabber(who.level))
    if who.luck_points:
        luck.give(world, fighter, who.luck_points)
    if who.ammo is not None:
        ammunition.give(world, fighter, sheet.shots())
    if sheet.hp_roll:
        world.emit(HitPointsRolled(world.second, fighter.name, sheet.hp, sheet.hp_roll))
    for old in who.wound_effects:
        wounds.add_lasting_effect(fighter, old.location, old.severity)
    gear.refit(world, fighter)
    if who.spells or who.powers:
        give_spells(world, fighter, repertoire_of(who, sheet.catalog.spells, sheet.spell_points(), cost_of))
    put_on_effects(world, SPELL_RULES, fighter, who, sheet.catalog.spells)
    if who.wounds:
        world.emit(OldWounds(world.second, fighter.name, tuple(who.wounds)))
    if fighter[Health].hp <= 0:
        count.announce(world, fighter)
        changes.start_out(world, fighter, "wounds")
        return
    if who.prone or ((lamed := fighter.get(Lamed)) and lamed.top_pace == "crawl"):
        world.enter(fighter, Prone())
    start = who.start or who.arrives or _roll_initiative(world, fighter, sheet.initiative_die)
    if start > max(1, world.second):
        count.surprise(world, fighter, start)
    count.announce(world, fighter)


def _give_talents(fighter: Fighter, talents: Talents) -> None:
    fighter.add(talents)
    if talents.last_stand:
        fighter.add(MayStandFast(talents.last_stand))
    if talents.parts("first_defense"):
        fighter.add(PastAttackers())


def _roll_initiative(world: World, fighter: Fighter, sides: int) -> int:
    rolled = roll(world, fighter, "initiative", Die(sides), plus=fighter[Arm].initiative)
    rolled = rolled.brought_to(max(1, rolled.total), "to reach 1")
    world.emit(Initiative(world.second, fighter.name, rolled.total, rolled))
    return rolled.total
