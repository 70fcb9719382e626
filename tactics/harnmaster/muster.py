"""A fighter's components as he enters the fight."""

from tactics.engine.components import Prone
from tactics.engine.events import Due
from tactics.engine.fighter import Fighter
from tactics.engine.setup import Recruit
from tactics.engine.world import World
from tactics.harnmaster import gear
from tactics.harnmaster.components import Condition, Hands, Piece, Rank, Unaware
from tactics.harnmaster.condition import limbs_lost, reckon
from tactics.harnmaster.events import Wound
from tactics.harnmaster.sheet import Sheet
from tactics.harnmaster.systems.attrition import TIRES_EVERY_S
from tactics.harnmaster.systems.turns import next_round_begins


def equip(world: World, fighter: Fighter, recruit: Recruit) -> None:
    """One who joins in mid-round waits for the next."""
    sheet: Sheet = fighter.add(recruit.sheet)
    who, now = sheet.who, max(1, world.second)
    held = Piece.of(sheet.weapon, who.weapon_quality) if sheet.weapon else None
    shield = Piece.of(sheet.shield, who.shield_quality) if sheet.shield else None
    fighter.add(Hands(held, shield, list(map(Piece.of, sheet.carried)), list(map(Piece.of, sheet.natural))))
    wounds = [Wound(old.location, old.side, old.level, "old", old.severed) for old in who.injuries]
    world.wake_at(fighter.add(Condition(wounds, who.fatigue, who.bloodloss, now + TIRES_EVERY_S)).tires_at)
    reckon(world, fighter, "start")
    gear.refit(world, fighter)
    world.emit(Due(world.second, fighter.name, fighter.add(Rank(next_round_begins(now))).due))
    if who.prone or limbs_lost(fighter, "stumble"):
        world.enter(fighter, Prone())
    if who.start > now:
        world.enter(fighter, Unaware(who.start))
        world.wake_at(who.start)
