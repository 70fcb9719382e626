"""Gives a fighter his HârnMaster components as he enters the fight."""

from collections.abc import Iterable

from tactics.engine import changes
from tactics.engine.magic.book import repertoire_of
from tactics.engine.magic.equip import give_spells, put_on_effects
from tactics.engine.state.components import Prone
from tactics.engine.state.events import Due
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.setup import Recruit
from tactics.engine.state.world import World
from tactics.harnmaster.character import gear
from tactics.harnmaster.character.condition import limbs_lost, update_penalties, update_steed
from tactics.harnmaster.character.entry import OldInjury
from tactics.harnmaster.character.sheet import Sheet
from tactics.harnmaster.components import Condition, Jouster, Mounted, Piece, Steed, TurnOrder, Unaware
from tactics.harnmaster.events import Wound
from tactics.harnmaster.magic.rules import POWER_RULES
from tactics.harnmaster.maneuvers.unhorsing import put_on_foot
from tactics.harnmaster.systems.attrition import TIRES_EVERY_S
from tactics.harnmaster.systems.turns import next_round_begins


def equip(world: World, fighter: Fighter, recruit: Recruit) -> None:
    """Add the fighter's components. One who joins in mid-round has his first turn in the next round."""
    sheet: Sheet = fighter.add(recruit.sheet)
    who, now = sheet.who, max(1, world.second)
    fighter.add(gear.starting_hands(fighter))
    world.wake_at(
        fighter.add(Condition(_wounds(who.injuries), who.fatigue, who.bloodloss, now + TIRES_EVERY_S)).tires_at
    )
    update_penalties(world, fighter, "start")
    gear.refit(world, fighter)
    if sheet.steed:
        _mount(world, fighter, sheet.steed)
    if sheet.steed or who.locations:
        gear.reshape(world, fighter)
    world.emit(Due(world.second, fighter.name, fighter.add(TurnOrder(next_round_begins(now))).due))
    if who.spells or who.powers:
        give_spells(world, fighter, repertoire_of(who, sheet.catalog.spells, None, lambda spell: 0))
    put_on_effects(world, POWER_RULES, fighter, who, sheet.catalog.spells)
    if who.dead:
        if sheet.steed:
            put_on_foot(world, fighter)
        changes.start_out(world, fighter, "dead")
        return
    if who.prone or (limbs_lost(fighter, "stumble") and not sheet.steed):
        world.enter(fighter, Prone())
    if who.start > now:
        world.enter(fighter, Unaware(who.start))
        world.wake_at(who.start)


def _mount(world: World, rider: Fighter, steed: Sheet) -> None:
    who = rider[Sheet].who
    rider.add(Steed(steed, Condition(_wounds(who.steed_injuries), 0, 0, 0), Piece.of(steed.natural[0])))
    rider.add(Mounted(who.gait))
    if who.joust:
        rider.add(Jouster())
    update_steed(world, rider)


def _wounds(injuries: Iterable[OldInjury]) -> list[Wound]:
    return [Wound(old.location, old.side, old.level, "old", old.severed) for old in injuries]
