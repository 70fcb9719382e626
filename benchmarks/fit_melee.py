"""Measures what each sign of an option in a melee is worth, to check or renew `tactics/ai/melee/weights.py`.

Five tacticians fight five brawlers, as in the league, but each picks among his good options by lot. What a pick did to
the side's chance to win in the next few seconds, less the luck of the dice, is regressed on how its signs differ from
those of the mean pick. The slopes are scaled to the weights in use, since only their ratios decide anything.
"""

import argparse
from random import Random
from typing import NamedTuple

import numpy as np
from positions import chances, fitted_weights, position
from tactician import BATCH, PAIRINGS, staged

from tactics.ai.brawler import Brawler
from tactics.ai.melee.choosing import Weighed
from tactics.ai.melee.weights import WEIGHTS
from tactics.ai.tactician import Tactician
from tactics.analysis.luck.swings import KINDS, UNIT, LuckMeter
from tactics.analysis.pool import spawn_pool
from tactics.engine.fight import Fight
from tactics.engine.ruleset import Hints
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.world import World

ROWS = [name for name, pairing in PAIRINGS.items() if pairing.count > 1]
SIGNS = list(WEIGHTS)
HORIZON_S = 10
SPREAD = 0.08
"""An option that scores this much less than another is picked about a third as often."""


class Explorer(Tactician):
    """A tactician who picks by lot, and notes each pick: its second, and its signs less those of the mean pick."""

    def __init__(self, hints: Hints, seed: int) -> None:
        super().__init__(hints)
        self.random, self.picks = Random(seed), list[tuple[int, np.ndarray]]()

    def options_in_a_melee(self, world: World, fighter: Fighter) -> list[Weighed]:
        ranked = super().options_in_a_melee(world, fighter)
        known = [each for each in ranked if not each.option.is_a_guess]
        if len(known) < 2:
            return ranked
        odds = np.exp([(each.score - known[0].score) / SPREAD for each in known])
        signs = np.array([[each.signs[name] for name in SIGNS] for each in known], float)
        [pick] = self.random.choices(range(len(known)), odds.tolist())
        self.picks.append((world.second, signs[pick] - odds @ signs / odds.sum()))
        return [known[pick], *ranked]


class Played(NamedTuple):
    won: bool
    positions: list[list[float]]
    """One for the end of each second, from second 0 to the last but one."""
    luck: np.ndarray
    """For each of those, the swings of luck that were still to come."""
    picks: list[tuple[int, np.ndarray]]


def play(seed: int) -> Played:
    scenario, side = staged(ROWS[seed // 2 % len(ROWS)]), ("red", "blue")[seed % 2]
    ours, theirs, positions = Explorer(scenario.rules.hints, seed), Brawler(scenario.rules.hints), []
    controllers = {each.name: ours if each.side == side else theirs for each in scenario.setup.entrants}
    with Fight(scenario.setup, scenario.rules, controllers, seed) as fight:
        while not fight.end:
            positions.append(position(fight, side))
            fight.run(len(positions))
    meter = LuckMeter(scenario)
    sums = meter.sums([meter.ledger(fight.events, second + 1) for second in range(len(positions))])
    luck = sums[:, meter.sides.index(side), :, :KINDS].sum(axis=2) / UNIT
    return Played(fight.end.winner == side, positions, luck, ours.picks)


def slopes(played: list[Played]) -> tuple[np.ndarray, np.ndarray]:
    """What one unit of each sign adds to the chance to win, and the covariance of those figures."""
    positions, won = zip(*((each, one.won) for one in played for each in one.positions), strict=True)
    weights, rows, gains = fitted_weights(np.array(positions), np.array(won)), [], []
    for one in played:
        chance, luck = [*chances(one.positions, weights), one.won], [*one.luck, 0 * one.luck[0]]
        for second, signs in one.picks:
            start, end = second - 1, min(second - 1 + HORIZON_S, len(one.positions))
            rows.append([*signs, *(luck[start] - luck[end]), 1])
            gains.append(chance[end] - chance[start])
    table = np.array(rows)
    inverse = np.linalg.inv(table.T @ table + 1e-6 * np.eye(table.shape[1]))
    fitted = inverse @ table.T @ gains
    return fitted[: len(SIGNS)], (inverse * np.var(gains - table @ fitted))[: len(SIGNS), : len(SIGNS)]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fights", type=int, default=2000, help="2,000 by default")
    parser.add_argument("--seed", type=int, default=0, help="the first fight's")
    parser.add_argument("--jobs", type=int, help="processes; one a core by default")
    given = parser.parse_args()
    with spawn_pool(given.jobs) as workers:
        fights = list(workers.map(play, range(given.seed, given.seed + given.fights), chunksize=BATCH))
    measured, covariance = slopes(fights)
    in_use = np.array([WEIGHTS[name] for name in SIGNS])
    information = in_use @ np.linalg.solve(covariance, in_use)
    scale = in_use @ np.linalg.solve(covariance, measured) / information
    print(f"{sum(len(each.picks) for each in fights):,} picks.", end=" ")
    print(f"One unit of score is worth {100 * scale:.1f} ± {196 / information**0.5:.1f} points of the chance to win.\n")
    print("| Sign | In use | Measured, with its 95% margin | |\n|---|---|---|---|")
    margins = 1.96 * np.diag(covariance) ** 0.5 / abs(scale)
    for name, old, new, margin in zip(SIGNS, in_use, measured / scale, margins, strict=True):
        print(f"| {name} | {old:.3f} | {new:.3f} ± {margin:.3f} | {'differs' if abs(new - old) > margin else ''} |")
