"""What each amount of damage does to a man: his wound, how far he flies, the wall, pain and death.

This is kept apart from the chance of each amount, so that blows which differ only in their chance to hit share it.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tactics.dice.odds import Chances
from tactics.grid.course import OPEN_FLOOR
from tactics.hackmaster.combat import damage as rule
from tactics.hackmaster.combat.blow import Force
from tactics.hackmaster.odds.ground import Landing, PushedMan, chances_to_bear, landing

Numbers = NDArray[np.int64]
IN_PAIN, FELLED = 0.8, 0.1
"""The share of a man's strength that an AI counts as lost if he is down in pain, and if he is knocked prone."""


class DamageRules(NamedTuple):
    """How damage becomes a wound and a knock-back."""

    dr: int
    force: Force | None
    """How damage becomes force. None for a missile, which knocks nobody back."""
    feats: int
    step: int


class Victim(NamedTuple):
    hp: int
    man: PushedMan


@lru_cache(maxsize=512)
def by_damage(damage_rules: DamageRules, amounts: int) -> tuple[Numbers, Numbers, Numbers]:
    """The wound, force and feet thrown, for each damage below `amounts`."""
    force = damage_rules.force
    forces = [max(0, sum(force.parts(each, damage_rules.feats, 0).values())) if force else 0 for each in range(amounts)]
    feet = [rule.knockback_ft(each, damage_rules.step) for each in forces]
    return np.maximum(0, np.arange(amounts) - damage_rules.dr), np.array(forces), np.array(feet)


@lru_cache(maxsize=4096)
def outcomes_by_damage(damage_rules: DamageRules, victim: Victim, amounts: int) -> Chances:
    """A row of (slam, mean_slam, hazard, fall, pain, kill, harm) for each damage below `amounts`.

    None of those amounts may kill outright.
    """
    man, rounded_up = victim.man, -(-amounts // 64) * 64
    wound, _, feet = (each[:amounts] for each in by_damage(damage_rules, rounded_up))
    chance, borne, figures = (each[:amounts] for each in landings(damage_rules, man, rounded_up))
    slam, mean_slam, hazard, at_an_edge, goes_over = figures.T
    left = np.maximum(0, 1 - (wound[:, None] + np.arange(chance.shape[1])) / victim.hp)
    bears = chances_to_bear(man.threshold, man.trauma_save, man.trauma_die, rounded_up)
    hurting = chance - borne * bears[wound][:, None]
    kill = (chance * (left == 0)).sum(axis=1)
    pain = (hurting * (left > 0)).sum(axis=1) * (1 - goes_over)
    prone = (feet >= rule.STEPS_THAT_FELL * rule.FEET_A_STEP) | (at_an_edge > 0)
    harm = 1 - ((chance - IN_PAIN * hurting) * left).sum(axis=1) * (1 - FELLED * prone) * (1 - goes_over)
    fall = kill * at_an_edge + (1 - kill) * goes_over
    return np.stack([slam, mean_slam, hazard, fall, pain, kill, harm], axis=1)


@lru_cache(maxsize=256)
def landings(damage_rules: DamageRules, man: PushedMan, amounts: int) -> tuple[Chances, Chances, Chances]:
    """Three tables with a row for each damage: its `Landing`'s `wounds`, its `borne`, and its other figures."""
    _, forces, feet = by_damage(damage_rules, amounts)
    found = [
        landing(man, damage_rules.step, force, thrown) if thrown and man.behind != OPEN_FLOOR else _UNTOUCHED
        for force, thrown in zip(forces.tolist(), feet.tolist(), strict=True)
    ]
    wounds, borne = np.zeros((2, amounts, max(len(each.wounds) for each in found)))
    for row, each in enumerate(found):
        wounds[row, : len(each.wounds)], borne[row, : len(each.borne)] = each.wounds, each.borne
    return wounds, borne, np.array([each[2:] for each in found], np.float64)


_UNTOUCHED = Landing(np.ones(1), np.ones(1), False, 0, False, False, 0)
