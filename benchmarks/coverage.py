"""Whether the intervals of `tactics odds --adjust` hold 95% of the time, and how many fights it saves.

    python benchmarks/coverage.py [--fights N] [--runs N]

Each case is fought `--fights` times. Those fights then stand for all that could be: their share of wins is the truth,
and their luck is shifted to a mean of exactly zero. Each run draws from them at random until the command's own stopping
rule is met. That luck really has a mean of zero is checked apart, on fresh fights of every bundled scenario.

It fails if a row holds less often than 95% by over three standard errors, or a kind of luck is over four from zero.
"""

import argparse
import sys
from collections import Counter
from concurrent.futures import Executor
from math import sqrt
from pathlib import Path
from typing import NamedTuple

import numpy as np

from tactics.analysis.batch import fight_batch, pack
from tactics.analysis.intervals import Estimate
from tactics.analysis.luck.fitting import AdjustedChange, AdjustedShare
from tactics.analysis.luck.swings import KINDS, Sums
from tactics.analysis.pool import command_pool
from tactics.analysis.stopping import StoppingRule
from tactics.analysis.totals import Comparison, Totals
from tactics.engine.luck import Luck
from tactics.files.scenario import Scenario, load_scenario
from tactics.files.sources import bundled_scenarios

DUEL = Path(__file__).with_name("duel.toml")
BRAWLERS = "*.control=brawler"
CASES = {
    "An even duel": (DUEL,),
    "An uneven duel": (DUEL, "Red.hp=32"),
    "A nearly hopeless duel": (DUEL, "Red.hp=12", "Blue.hp=120"),
    "A nearly certain duel": (DUEL, "Red.hp=120", "Blue.hp=8"),
    "HârnMaster": ("harn-alley",),
    "Three against an ogre": ("ogre-cellar",),
}
ERRORS = (10, 3, 1)
CHANGE_FIGHTS = (50, 400)
BATCH, BRIEF_S = 100, 30


class Fights(NamedTuple):
    sides: tuple[str, ...]
    won: Sums
    """By fight and side."""
    sums: Sums

    def centered(self) -> "Fights":
        return self._replace(sums=self.sums - np.rint(self.sums.mean(axis=0)).astype(np.int64))


def fought(scenario: Scenario, seeds: range, pool: Executor) -> Fights:
    packed, sides = pack([scenario]), tuple(scenario.setup.sides)
    sent = [pool.submit(fight_batch, packed, seeds[n : n + BATCH], True) for n in range(0, len(seeds), BATCH)]
    batches = [each.result() for each in sent]
    won = [[each.winner == side for side in sides] for batch in batches for each in batch.outcomes[0]]
    return Fights(sides, np.array(won, np.int64), np.concatenate([each.swings[0] for each in batches]))


def one_run(fights: Fights, rule: StoppingRule, random: np.random.Generator) -> Totals:
    totals = Totals(fights.sides, without_luck=dict.fromkeys(fights.sides * rule.adjusts, AdjustedShare()))
    while not (totals.fights and rule.is_met(Comparison((totals,), {}))):
        drawn = random.integers(len(fights.won), size=rule.judged_every)
        won, sums = fights.won[drawn], fights.sums[drawn]
        wins = Counter(
            {None: len(won) - int(won.sum()), **dict(zip(fights.sides, won.sum(axis=0).tolist(), strict=True))}
        )
        adjusted = {
            side: each.plus(won[:, n], sums[:, n]) for n, (side, each) in enumerate(totals.without_luck.items())
        }
        totals = Totals(fights.sides, totals.fights + len(won), totals.wins + wins, without_luck=adjusted)
    return totals


def holds(estimates: list[Estimate], truth: float) -> float:
    return sum(each.low <= truth <= each.high for each in estimates) / len(estimates)


def share_rows(name: str, fights: Fights, runs: int, random: np.random.Generator) -> list[float]:
    truth, side, held = float(fights.won[:, 0].mean()), fights.sides[0], []
    for error in ERRORS:
        adjusted = [one_run(fights, StoppingRule(None, error, True), random) for _ in range(runs)]
        plain = np.mean([one_run(fights, StoppingRule(None, error), random).fights for _ in range(runs // 20 + 1)])
        held.append(holds([each.adjusted(side) for each in adjusted], truth))
        needed = np.mean([each.fights for each in adjusted])
        print(f"| {name} | {truth:.1%} | {error} | {plain:,.0f} | {needed:,.0f} | {held[-1]:.1%} |", flush=True)
    return held


def change_rows(before: Fights, after: Fights, runs: int, random: np.random.Generator) -> list[float]:
    truth, held = float((after.won - before.won)[:, 0].mean()), []
    for count in CHANGE_FIGHTS:
        draws = random.integers(len(before.won), size=(runs, count))
        changes = [
            AdjustedChange().plus(before.won[n, 0], before.sums[n, 0], after.won[n, 0], after.sums[n, 0]).estimate
            for n in draws
        ]
        held.append(holds(changes, truth))
        print(f"| The change between the first two | {truth:+.1%} | | | {count} | {held[-1]:.1%} |", flush=True)
    return held


def worst_bias(count: int, pool: Executor) -> float:
    """Print each kind of luck's mean, in standard errors, over the opening of every bundled scenario."""
    by_rules: dict[str, list[Sums]] = {}
    for number, name in enumerate(bundled_scenarios()):
        scenario = load_scenario(name)
        if not any(each.entry.dice for each in scenario.setup.entrants):  # fixed dice suit only their own script
            scenario = load_scenario(name, [BRAWLERS, *[f"seconds={BRIEF_S}"] * (scenario.setup.goal is None)])
        sums = fought(scenario, range(number * count, (number + 1) * count), pool).sums
        by_rules.setdefault(scenario.rules.name, []).append(sums[:, 0, :, :KINDS].sum(axis=1))
    print(f"\n| Rules | Fights | {' | '.join(each.name.capitalize() for each in Luck)} |\n{'|---' * (KINDS + 2)}|")
    worst = 0.0
    for rules, parts in by_rules.items():
        luck = np.concatenate(parts).astype(np.float64)
        errors = luck.sum(axis=0) / np.sqrt(np.maximum(1, np.square(luck).sum(axis=0)))
        print(f"| {rules} | {len(luck):,} | {' | '.join(f'{each:+.1f}' for each in errors)} |")
        worst = max(worst, abs(errors).max())
    return worst


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--fights", type=int, default=3000, help="fights of each case; a fortieth of each scenario")
    parser.add_argument("--runs", type=int, default=400, help="runs for each row")
    given, random = parser.parse_args(), np.random.default_rng(1)
    with command_pool() as pool:
        print("| Case | The first side wins | `--error` | Plain fights | Adjusted fights | The interval holds |")
        print("|---" * 6 + "|")
        cases, held = [], []
        for name, (file, *sets) in CASES.items():
            cases.append(fought(load_scenario(file, [BRAWLERS, *sets]), range(given.fights), pool).centered())
            held += share_rows(name, cases[-1], given.runs, random)
        held += change_rows(cases[0], cases[1], given.runs, random)
        bias = worst_bias(max(1, given.fights // 40), pool)
    sys.exit(min(held) < 0.95 - 3 * sqrt(0.95 * 0.05 / given.runs) or bias > 4)


if __name__ == "__main__":
    main()
