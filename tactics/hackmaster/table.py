"""HackMaster at the table: a game master's damage, and rest after a fight."""

from collections import Counter
from collections.abc import Mapping, Sequence

import esper

from tactics.common.errors import InputError
from tactics.dice import Sum
from tactics.engine import changes
from tactics.engine.magic.systems import InterruptionSystem
from tactics.engine.state.components import Out
from tactics.engine.state.effects import Repertoire
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.inputs import Ruling
from tactics.engine.state.spell import Spell
from tactics.engine.state.spell_events import Healed
from tactics.engine.state.world import World
from tactics.engine.systems.cramped import CrampedSpaceSystem
from tactics.engine.systems.ground import HazardSystem, SlamSystem
from tactics.engine.systems.knockback import KnockbackSystem
from tactics.engine.systems.reach import ReachSystem
from tactics.engine.systems.sight import SightSystem
from tactics.engine.table.aftermath import recover_spells
from tactics.hackmaster.character.ammunition import Ammunition
from tactics.hackmaster.character.sheet import Sheet
from tactics.hackmaster.combat import count, wounds
from tactics.hackmaster.combat.ground import HackMasterGround
from tactics.hackmaster.components import (
    Bleeding,
    FreshWounds,
    Hands,
    Health,
    LastingEffects,
    OneArmed,
    Piece,
    Unconscious,
)
from tactics.hackmaster.events import AmmoLeft
from tactics.hackmaster.magic import healing
from tactics.hackmaster.magic.rules import SPELL_RULES
from tactics.hackmaster.systems.knocked_down import KnockedDownSystem
from tactics.hackmaster.systems.morale import MoraleSystem
from tactics.hackmaster.systems.pain import PainSystem
from tactics.hackmaster.talents.last_stand import BorrowedTime
from tactics.hackmaster.talents.luck import Luck

_WORDS = {
    "damage": "Hit points lost. Armor stops none of it.",
    "checks": "pain and morale checks",
    "healing": "The points go round his wounds, and stop bleeding. One who rises above 0 comes round.",
    "rest": "Our ruling: a night gives back spells and spell points, and takes 1 off every wound. "
    "Wound effects go with the last wound. Luck, potions and shots stay spent.",
}


class HackMasterTable:
    magic = SPELL_RULES
    words = _WORDS
    is_dead = staticmethod(healing.is_dead)

    def consequences(self, *, moved: bool) -> Sequence[esper.Processor]:
        ground = HackMasterGround()
        pushes = KnockedDownSystem(), KnockbackSystem(ground), SlamSystem(ground), HazardSystem(ground)
        suffering = PainSystem(), MoraleSystem(), InterruptionSystem(SPELL_RULES)
        return *(pushes if moved else ()), *suffering, SightSystem(), ReachSystem(), CrampedSpaceSystem()

    def spells(self, fighter: Fighter) -> Mapping[str, Spell]:
        return fighter[Sheet].catalog.spells

    def places(self, fighter: Fighter) -> Sequence[tuple[str, str | None]]:
        return ()

    def harm(self, world: World, fighter: Fighter, ruling: Ruling) -> None:
        if ruling.injury or ruling.fatigue:
            raise InputError("only HârnMaster has ruled injuries and fatigue; rule damage or an effect")
        if ruling.damage:
            wounds.wound(world, fighter, "ruling", ruling.damage)
            count.startle(world, fighter, world.second + count.STARTLED_SECONDS)
            if not ruling.checks:
                fighter[FreshWounds].wounds.pop()
        if ruling.at_once and fighter[Health].hp <= 0:
            changes.put_out(world, fighter, "wounds")  # no talent keeps him up against the game master's word

    def take_back(self, world: World, fighter: Fighter, dropped: int) -> None:
        hands, sheet = fighter[Hands], fighter[Sheet]
        piece: Piece | None = esper.component_for_entity(dropped, Piece)
        if piece and piece.weapon is sheet.weapon and not hands.routine and not fighter.has(OneArmed):
            piece, hands.held = hands.held, piece
        if piece and piece.weapon is sheet.offhand and hands.off is None:
            hands.off = piece
        elif piece:
            hands.carried.append(piece)

    def lasting_effects(self, fighter: Fighter) -> Mapping[str, str]:
        return {
            place: f"wound effect ({place}, severity {severity})" for place, severity in fighter[LastingEffects].effects
        }

    def rest(self, world: World, fighter: Fighter, nights_before: int, nights: int) -> None:
        health, sheet, borrowed = fighter[Health], fighter[Sheet], fighter.drop(BorrowedTime)
        before = [*health.wounds, *([borrowed.hp] if borrowed else [])]
        health.wounds = [wound - nights for wound in before if wound > nights]
        healed = sum(before) - sum(health.wounds)
        health.hp += healed - (borrowed.hp if borrowed else 0)
        rested = Sum.of((), {"rest": healed})
        world.emit(Healed(world.second, fighter.name, "rest", healed, health.hp, tuple(health.wounds), rested))
        world.leave(fighter, Bleeding)
        if not health.wounds:
            fighter[LastingEffects].effects.clear()
        if health.hp > 0 and fighter.has(Out):
            fighter.drop(Unconscious)
            changes.wake(world, fighter)
        recover_spells(world, fighter, _most_spell_points(sheet))

    def spent(self, world: World, fighter: Fighter) -> list[str]:
        sheet, words = fighter[Sheet], []
        repertoire, luck, ammunition = fighter.get(Repertoire), fighter.get(Luck), fighter.get(Ammunition)
        if (
            repertoire
            and repertoire.points is not None
            and (most := _most_spell_points(sheet) or 0) > repertoire.points
        ):
            words.append(f"{most - repertoire.points} of {most} spell points")
        if luck and luck.left < sheet.who.luck_points:
            words.append(f"{sheet.who.luck_points - luck.left} of {sheet.who.luck_points} luck")
        own = (each for each in world.events if isinstance(each, AmmoLeft) and each.fighter == fighter.name)
        shots = Counter(each.weapon for each in own if each.spent)
        if ammunition:
            words += [f"{n} of {n + ammunition.left.get(weapon, 0)} shots ({weapon})" for weapon, n in shots.items()]
        return words


def _most_spell_points(sheet: Sheet) -> int | None:
    """His level's points, or those that he began the fight with if they are more. None if he pays none."""
    began = sheet.spell_points()
    return None if began is None else max(began, sheet.full_spell_points() or 0)


TABLE_RULES = HackMasterTable()
