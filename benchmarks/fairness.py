"""Mirror matches: whether the first fighter in the file, or the one on the left, has the better of it.

Two copies of one fighter start opposite each other in the room of duel.toml. The first in the file is on the left in
half of the fights. It exits 1 if either kind of fighter wins more than 51% of those decided, which takes about 20,000
fights to judge: with fewer, chance alone does it.
"""

import argparse
import sys
from collections import deque
from concurrent.futures import Executor
from pathlib import Path

from tactics.analysis.intervals import share
from tactics.analysis.pool import spawn_pool
from tactics.analysis.report.wording import percent_interval
from tactics.analysis.running import running_odds
from tactics.analysis.stopping import StoppingRule
from tactics.files.scenario import load_scenario

DUEL = Path(__file__).with_name("duel.toml")
LEFT, RIGHT = "7,6", "17,6"
CONTROLS = ("brawler", "tactician")
MOST = 0.51


def wins(pool: Executor, sets: list[str], fights: int, seed: int) -> tuple[int, int]:
    """Those of Red, who is first in the file, and of Blue."""
    [totals] = deque(running_odds(load_scenario(DUEL, sets), seed, StoppingRule(fights), pool), maxlen=1)
    return totals.wins["red"], totals.wins["blue"]


def is_fair(pool: Executor, control: str, weapon: str, fights: int, seed: int) -> bool:
    same = [f"{name}.{key}" for name in ("Red", "Blue") for key in (f"control={control}", f"weapon={weapon}")]
    first_left, second_right = wins(pool, [*same, f"Red.at={LEFT}", f"Blue.at={RIGHT}"], fights // 2, 2 * seed)
    first_right, second_left = wins(pool, [*same, f"Red.at={RIGHT}", f"Blue.at={LEFT}"], fights // 2, 2 * seed + 1)
    decided = first_left + second_right + first_right + second_left
    shares = [share(first_left + first_right, decided), share(first_left + second_left, decided)]
    fair = all(1 - MOST <= each.value <= MOST for each in shares)
    cells = " | ".join(f"{each.value:.1%} ({percent_interval(each)})" for each in shares)
    print(
        f"| {control} | {weapon} | {decided:,} of {fights // 2 * 2:,} | {cells} | {'yes' if fair else 'NO'} |",
        flush=True,
    )
    return fair


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fights", type=int, default=20_000, help="for each row; 20,000 by default")
    parser.add_argument("--control", choices=CONTROLS, action="append", help="both by default")
    parser.add_argument("--weapon", action="append", help="longsword and halberd by default")
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()
    print("| Control | Weapon | Decided | The first in the file wins | The one on the left wins | Within 49 to 51% |")
    print("|---|---|---|---|---|---|")
    with spawn_pool() as workers:
        verdicts = [
            is_fair(workers, control, weapon, given.fights, given.seed)
            for control in given.control or CONTROLS
            for weapon in given.weapon or ("longsword", "halberd")
        ]
    sys.exit(not all(verdicts))
