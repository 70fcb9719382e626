"""Halberd against longsword: on five grounds; alone and five a side; with the wall rules on and off.

The fighters are those of duel.toml. Each side has each starting place, and is first in the file, in half of the
fights. Shares are of all fights, with 95% intervals; the wall rules on and off are fought with the same seeds.
"""

import argparse
from collections import deque
from concurrent.futures import Executor
from itertools import product
from pathlib import Path

from tactics.ai import AIS
from tactics.analysis.intervals import paired_difference, share
from tactics.analysis.pool import spawn_pool
from tactics.analysis.report.wording import percent_interval, points, points_interval
from tactics.analysis.running import running_comparison
from tactics.analysis.stopping import StoppingRule
from tactics.engine.state.setup import WALL_SWITCHES
from tactics.files.scenario import Scenario, load_scenario

DUEL = Path(__file__).with_name("duel.toml")
GROUNDS = {
    "The open": ("map.size=200,200", "91,100", "109,100"),
    "The alley": ("map=alley", "18,14", "36,14"),
    "A corridor": ("map=corridor", "18,11", "36,11"),
    "The quay": ("map=quay", "20,11", "38,11"),
    "A roof": (f"map={DUEL.with_name('roof.toml').resolve().as_posix()}", "9,13", "27,13"),
}
"""Each map, and two places 18 ft apart."""
OFF_TO_ON = (0, 1)
ORDERS = (("halberd", "longsword"), ("longsword", "halberd"))


def stagings(ground: str, count: int, control: str) -> list[Scenario]:
    where, *places = GROUNDS[ground]
    return [
        load_scenario(
            DUEL,
            [where]
            + [
                f"{name}.{key}"
                for name, weapon, at in zip(("Red", "Blue"), weapons, ats, strict=True)
                for key in (f"weapon={weapon}", f"side={weapon}", f"at={at}", f"count={count}", f"control={control}")
            ],
        )
        for weapons, ats in product(ORDERS, (places, places[::-1]))
    ]


def row(pool: Executor, ground: str, count: int, control: str, fights: int, seed: int) -> str:
    staged, runs = stagings(ground, count, control), []
    for number, walled in enumerate(staged):
        both = [walled.with_switches(dict.fromkeys(WALL_SWITCHES, False)), walled]
        goal = StoppingRule(max(1, fights // len(staged)))
        runs += deque(running_comparison(both, [OFF_TO_ON], seed * len(staged) + number, goal, pool), maxlen=1)
    fought = sum(run.fights for run in runs)
    off, on = (share(sum(run.totals[n].wins["halberd"] for run in runs), fought) for n in OFF_TO_ON)
    draws = [f"{sum(run.totals[n].wins[None] for run in runs) / fought:.1%}" for n in OFF_TO_ON]
    gained, lost = map(sum, zip(*(run.swings(OFF_TO_ON, "halberd") for run in runs), strict=True))
    change = paired_difference(gained, lost, fought)
    cells = [
        ground,
        count,
        f"{fought:,}",
        *(f"{each.value:.1%} ({percent_interval(each)})" for each in (off, on)),
        f"{points(change.value)} ({points_interval(change)})" + ", none clear" * (change.low <= 0 <= change.high),
        ", ".join(draws),
    ]
    return f"| {' | '.join(map(str, cells))} |"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("grounds", nargs="*", help="fight only on the grounds whose names hold one of these words")
    parser.add_argument("--fights", type=int, default=4000, help="for each share; 4,000 by default")
    parser.add_argument("--control", choices=AIS, default="tactician")
    parser.add_argument("--count", type=int, action="append", help="fighters a side; 1 and 5 by default")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, help="processes; one a core by default")
    given = parser.parse_args()
    print("| Ground | A side | Fights | Halberd wins, wall rules off | On | Change, in points | Draws off, on |")
    print("|---|---|---|---|---|---|---|")
    with spawn_pool(given.jobs) as workers:
        for count, ground in product(given.count or (1, 5), GROUNDS):
            if not given.grounds or any(word in ground for word in given.grounds):
                print(row(workers, ground, count, given.control, given.fights, given.seed), flush=True)
