"""HârnMaster at the table: a game master's impacts, injuries and fatigue, and rest after a fight."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import esper

from tactics.common.errors import InputError
from tactics.dice import Sum
from tactics.engine import changes
from tactics.engine.magic.systems import InterruptionSystem
from tactics.engine.state.components import Out
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.inputs import RuledInjury, Ruling
from tactics.engine.state.spell import Spell
from tactics.engine.state.world import World
from tactics.engine.systems.cramped import CrampedSpaceSystem
from tactics.engine.systems.ground import HazardSystem, SlamSystem
from tactics.engine.systems.knockback import KnockbackSystem
from tactics.engine.systems.reach import ReachSystem
from tactics.engine.systems.sight import SightSystem
from tactics.engine.table.aftermath import recover_spells
from tactics.harnmaster.character.body import level_of_injury
from tactics.harnmaster.character.condition import is_out_for, limbs_lost, update_penalties, update_steed
from tactics.harnmaster.character.sheet import Sheet
from tactics.harnmaster.combat import injury
from tactics.harnmaster.combat.ground import HarnMasterGround
from tactics.harnmaster.components import Bleeding, Condition, Hands, Piece, Steed
from tactics.harnmaster.events import Wound
from tactics.harnmaster.magic.healing import LESSER_LEVELS, POINTS_A_LEVEL
from tactics.harnmaster.magic.rules import POWER_RULES
from tactics.harnmaster.odds.outcomes import BLAST_AIM, BLAST_ASPECT
from tactics.harnmaster.systems.falls import FallSystem, SlumpSystem

DAYS_A_LEVEL = 5
_WORDS = {
    "damage": "A blunt impact, aimed mid. Armor stops none of it.",
    "checks": "shock and other rolls",
    "healing": f"Each {POINTS_A_LEVEL} points, or part of {POINTS_A_LEVEL}, take a level off his gravest injury.",
    "rest": "Our ruling: a night ends fatigue and shock, and gives back spells. "
    f"Every {DAYS_A_LEVEL} days take a level off every injury, and 1 off bloodloss. A lost limb and potions stay lost.",
}


class HarnMasterTable:
    magic = POWER_RULES
    words = _WORDS

    def consequences(self, *, moved: bool) -> Sequence[esper.Processor]:
        ground = HarnMasterGround()
        pushes = (KnockbackSystem(ground), SlamSystem(ground), HazardSystem(ground)) if moved else ()
        falls = SlumpSystem(), FallSystem(), InterruptionSystem(POWER_RULES)
        return *pushes, *falls, SightSystem(), ReachSystem(), CrampedSpaceSystem()

    def spells(self, fighter: Fighter) -> Mapping[str, Spell]:
        return fighter[Sheet].catalog.spells

    def places(self, fighter: Fighter) -> Sequence[tuple[str, str | None]]:
        plan = fighter[Sheet].harness.plan
        sided = {name for faces in plan.aims.values() for name, has_two in faces if has_two}
        return [(name, side) for name in plan.places for side in (("left", "right") if name in sided else (None,))]

    def harm(self, world: World, fighter: Fighter, ruling: Ruling) -> None:
        if ruling.fatigue:
            fighter[Condition].fatigue = max(0, fighter[Condition].fatigue + ruling.fatigue)
            update_penalties(world, fighter, "ruling")
        if ruling.injury:
            self._injure(world, fighter, ruling.injury, rolls=ruling.checks)
        if ruling.damage:
            roll = Sum.of((), {"ruled": ruling.damage})
            impact = injury.Impact(fighter, "ruling", BLAST_AIM, BLAST_ASPECT, roll, False, ruling.checks)
            injury.land(world, fighter, impact)

    def is_dead(self, fighter: Fighter) -> bool:
        return is_out_for(fighter, "dead")

    def take_back(self, world: World, fighter: Fighter, dropped: int) -> None:
        piece, hands = esper.component_for_entity(dropped, Piece), fighter[Hands]
        if piece.weapon.item.shape == "shield":
            hands.shield = hands.shield or piece
        elif piece.weapon is fighter[Sheet].weapon and not limbs_lost(fighter, "fumble"):
            hands.carried += [hands.held] if hands.held else []
            hands.held = piece
        else:
            hands.carried.append(piece)

    def lasting_effects(self, fighter: Fighter) -> Mapping[str, str]:
        """His card lists every injury."""
        return {}

    def rest(self, world: World, fighter: Fighter, nights_before: int, nights: int) -> None:
        levels, condition = (nights_before + nights) // DAYS_A_LEVEL - nights_before // DAYS_A_LEVEL, fighter[Condition]
        condition.wounds = _mended(condition.wounds, levels)
        condition.fatigue, condition.bloodloss = 0, max(0, condition.bloodloss - levels)
        world.leave(fighter, Bleeding)
        update_penalties(world, fighter, "healing")
        if (steed := fighter.get(Steed)) and steed.fate != "dead":
            steed.condition.wounds = _mended(steed.condition.wounds, levels)
            update_steed(world, fighter)
        if fighter.has(Out):
            changes.wake(world, fighter)
        recover_spells(world, fighter, None)

    def spent(self, world: World, fighter: Fighter) -> list[str]:
        """HârnMaster counts no points, luck or shots, but it does count wind and blood."""
        levels = {"fatigue": fighter[Condition].fatigue, "bloodloss": fighter[Condition].bloodloss}
        return [f"{what} {level}" for what, level in levels.items() if level]

    def _injure(self, world: World, fighter: Fighter, ruled: RuledInjury, *, rolls: bool) -> None:
        if (ruled.location, ruled.side) not in self.places(fighter):
            raise InputError(f"{fighter.name} has no {ruled.place}")
        wound = Wound(ruled.location, ruled.side, ruled.level, "ruling")
        injury.inflict(world, fighter, wound, rolls=rolls)


def _mended(wounds: list[Wound], levels: int) -> list[Wound]:
    return [
        wound if wound.severed or not levels else replace(wound, level=LESSER_LEVELS[level])
        for wound in wounds
        if (level := level_of_injury(wound.level) - levels) > 0 or wound.severed
    ]


TABLE_RULES = HarnMasterTable()
