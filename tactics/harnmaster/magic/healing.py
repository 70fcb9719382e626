"""Cures: each 5 points, or part of 5, take a level off a man's gravest injury."""

from dataclasses import replace

import numpy as np

from tactics.dice import Dice, Sum
from tactics.dice.odds import amount_chances
from tactics.engine.state.components import Out
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.spell import Spell
from tactics.engine.state.spell_events import Healed
from tactics.engine.state.world import World
from tactics.harnmaster.character.body import level_of_injury
from tactics.harnmaster.character.condition import is_out_for, stamina_left, update_penalties
from tactics.harnmaster.character.sheet import Sheet
from tactics.harnmaster.components import Bleeding, Condition
from tactics.harnmaster.events import Wound

POINTS_A_LEVEL = 5
LESSER_LEVELS = ("", "M1", "S2", "S3", "G4")


def can_be_healed(patient: Fighter) -> bool:
    """True for the unconscious too. A cure does not wake them, but makes their next shock roll easier."""
    return not patient.has(Out) or is_out_for(patient, "unconscious")


def heal(world: World, patient: Fighter, spell: Spell, points: Sum) -> None:
    condition = patient[Condition]
    levels = min(-(-points.total // POINTS_A_LEVEL), _levels_to_heal(condition.wounds))
    for _ in range(levels):
        gravest = max((each for each in condition.wounds if not each.severed), key=_level)
        place, lesser = condition.wounds.index(gravest), LESSER_LEVELS[_level(gravest) - 1]
        condition.wounds[place : place + 1] = [replace(gravest, level=lesser)] if lesser else []
    world.emit(Healed(world.second, patient.name, spell.name, levels, None, (), points))
    world.leave(patient, Bleeding)
    update_penalties(world, patient, "healing")


def healing_odds(patient: Fighter, points: Dice) -> tuple[float, float]:
    chances, condition, endurance = amount_chances(points), patient[Condition], patient[Sheet].endurance
    levels = np.minimum(-(-np.arange(len(chances)) // POINTS_A_LEVEL), _levels_to_heal(condition.wounds))
    left = np.array([stamina_left(condition.universal - each, endurance) for each in levels.tolist()])
    return float(chances @ levels), float(chances @ left) - stamina_left(condition.universal, endurance)


def _level(wound: Wound) -> int:
    return level_of_injury(wound.level)


def _levels_to_heal(wounds: list[Wound]) -> int:
    """No cure gives back a severed limb."""
    return sum(_level(each) for each in wounds if not each.severed)
