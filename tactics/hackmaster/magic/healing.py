"""Cures: their points go round a man's wounds one at a time."""

import numpy as np

from tactics.dice import Dice, Sum
from tactics.dice.odds import amount_chances
from tactics.engine import changes
from tactics.engine.state.components import Out
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.spell import Spell
from tactics.engine.state.spell_events import Healed
from tactics.engine.state.world import World
from tactics.hackmaster.character.sheet import Sheet
from tactics.hackmaster.combat import count
from tactics.hackmaster.components import Bleeding, Health, Unconscious


def wounds_after(wounds: list[int], points: int) -> list[int]:
    """The wounds that are left once these points have gone round them, oldest first."""
    while points and wounds:
        closing = min(points, len(wounds))
        wounds = [left for number, wound in enumerate(wounds) if (left := wound - (number < closing))]
        points -= closing
    return wounds


def is_dead(fighter: Fighter) -> bool:
    """True at or below minus half his CON."""
    hp = fighter[Health].hp
    return hp <= 0 and 2 * hp <= -fighter[Sheet].who.constitution


def can_be_healed(patient: Fighter) -> bool:
    out = patient.get(Out)
    return out is None or (out.reason in ("wounds", "unconscious") and not is_dead(patient))


def heal(world: World, patient: Fighter, spell: Spell, points: Sum) -> None:
    health = patient[Health]
    healed = min(points.total, sum(health.wounds))
    health.hp, health.wounds = health.hp + healed, wounds_after(health.wounds, healed)
    world.emit(Healed(world.second, patient.name, spell.name, healed, health.hp, tuple(health.wounds), points))
    world.leave(patient, Bleeding)
    if health.hp > 0 and patient.has(Out) and not patient.has(Unconscious):
        changes.wake(world, patient)
        count.announce(world, patient)


def healing_odds(patient: Fighter, points: Dice) -> tuple[float, float]:
    chances, health = amount_chances(points), patient[Health]
    mean = float(chances @ np.minimum(np.arange(len(chances)), sum(health.wounds)))
    if not patient.has(Out):
        return mean, mean / patient[Sheet].hp
    wakes = 0.0 if patient.has(Unconscious) else float(chances[max(0, 1 - health.hp) :].sum())
    return mean, wakes * max(mean / patient[Sheet].hp, _ON_HIS_FEET)


_ON_HIS_FEET = 0.3
"""The share of a man's strength that an AI counts as given back by bringing him round, however little he is healed."""
