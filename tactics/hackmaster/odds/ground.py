"""The exact odds of what the ground does to a man who is pushed: slams, a hazard's wound, and the edge of a drop."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from tactics.dice.odds import Chances, amount_chances, chance_to_hold, total_chances
from tactics.engine.systems.ground import hazard_dice
from tactics.grid.cells import Kind
from tactics.grid.course import Behind
from tactics.hackmaster.combat import damage as rule
from tactics.hackmaster.combat import trauma
from tactics.hackmaster.combat.ground import chance_to_catch
from tactics.hackmaster.combat.rolls import D4P, D20P

_SLAM_TOTALS = 44
"""2d4p reaches this less than once in a million rolls."""


class PushedMan(NamedTuple):
    """All that matters about a man who is pushed, apart from his hit points."""

    threshold: int | None
    """His Threshold of Pain, or None if he feels no pain."""
    trauma_save: int
    agility: int
    dr: int
    behind: Behind
    trauma_die: int = 20


class Landing(NamedTuple):
    """What the ground does after one push."""

    wounds: Chances
    """The chance of each total of wounds from slams and a hazard."""
    borne: Chances
    """The part of each of those chances in which none of the wounds puts him down in pain."""
    slams: bool
    mean_slam: float
    on_hazard: bool
    at_an_edge: bool
    goes_over: float
    """The chance that he fails to catch himself."""


@lru_cache(maxsize=2048)
def landing(man: PushedMan, step: int, force: int, feet: int) -> Landing:
    """What the ground does to a man of this knock-back `step` after a push. A force of 0 is a shove: no slam."""
    flight, walls_slam = man.behind.flight(force, feet), man.behind.walls_slam and force > 0
    slams = [_slam(force, step, stop.feet, man.agility, gave_way=True) for stop in flight.through if walls_slam]
    if flight.slams and walls_slam:
        slams.append(_slam(force, step, flight.feet, man.agility, gave_way=False))
    wounds = borne = np.ones(1)
    for spread in [*slams, *([_hazard(flight.hazard, man.dr)] if flight.hazard else [])]:
        wounds = np.convolve(wounds, spread)
        borne = np.convolve(
            borne, spread * chances_to_bear(man.threshold, man.trauma_save, man.trauma_die, len(spread))
        )
    mean_slam = sum(float(spread @ np.arange(len(spread))) for spread in slams)
    goes_over = 1 - chance_to_catch(man.agility, flight.feet_left) if flight.drop else 0.0
    return Landing(wounds, borne, bool(slams), mean_slam, flight.hazard is not None, flight.drop is not None, goes_over)


@lru_cache(maxsize=2048)
def chances_to_bear(threshold: int | None, trauma_save: int, sides: int, amounts: int) -> Chances:
    """The chance of staying up after each wound below `amounts`."""
    return np.array([_chance_to_bear(wound, threshold, trauma_save, sides) for wound in range(amounts)])


_chance_to_bear = lru_cache(maxsize=4096)(trauma.chance_to_bear)


@lru_cache(maxsize=2048)
def _slam(force: int, step: int, feet: int, agility: int, *, gave_way: bool) -> Chances:
    plus = rule.SLAM_DICE_PLUS + sum(rule.slam_bonus(force, step, feet).values())
    halves = chance_to_hold(D20P, agility - rule.slam_against(force))
    rolled = total_chances((D4P, D4P))[:_SLAM_TOTALS]
    amounts = [
        rule.final_damage(rule.final_damage(total, halved=by_his_feat), halved=gave_way)
        for by_his_feat in (True, False)
        for total in range(plus, plus + _SLAM_TOTALS)
    ]
    return np.bincount(amounts, np.concatenate([rolled * halves, rolled * (1 - halves)])).astype(np.float64)


@lru_cache(maxsize=64)
def _hazard(hazard: Kind, dr: int) -> Chances:
    dice = hazard_dice(hazard)
    return amount_chances(dice._replace(plus=dice.plus - dr))
