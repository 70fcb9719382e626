"""How often each challenge is won by closing and hitting, and by good play. It exits with 1 if one is out of bounds.

Closing and hitting is the brawler. Good play is the tactician, or in a puzzle, the orders that its file stores.
"""

import argparse
import sys
from collections import Counter

from tactics.analysis.intervals import Estimate, share
from tactics.files.scenario import load_scenario
from tactics.game.challenges import challenges
from tactics.game.stars import stars

MOST_FOR_HITTING, LEAST_FOR_GOOD_PLAY = 0.30, 0.60


def measure(name: str, control: str, seeds: range) -> tuple[Estimate, Estimate]:
    """The shares of fights that the goal's side wins under this control, and in which it earns the second star."""
    goal = load_scenario(name).setup.goal
    assert goal is not None, f"{name} has no goal"
    scenario, earned = load_scenario(name, [f"{goal.side}.control={control}"]), Counter[int]()
    for seed in seeds:
        with scenario.fight(seed) as fight:
            fight.run()
            earned[1] += fight.end is not None and fight.end.winner == goal.side
            earned[2] += any(star.earned for star in stars(scenario, fight.events)[1:2])
    return share(earned[1], len(seeds)), share(earned[2], len(seeds))


def shown(estimate: Estimate) -> str:
    return f"{estimate.value:.0%} ({estimate.low * 100:.0f} to {estimate.high:.0%})"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help="bundled names or scenario files; by default every bundled challenge")
    parser.add_argument("--fights", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1, help="the first fight's seed")
    arguments = parser.parse_args()
    seeds, all_hold = range(arguments.seed, arguments.seed + arguments.fights), True
    print("| Challenge | Closing and hitting | Good play | Its second star | In bounds |\n|---|---|---|---|---|")
    for name in arguments.names or [each.name for each in challenges()]:
        table = load_scenario(name).challenge
        is_puzzle = table is not None and table.seed is not None
        hitting, _ = measure(name, "brawler", seeds)
        good, second_star = measure(name, "script" if is_puzzle else "tactician", seeds)
        holds = hitting.value <= MOST_FOR_HITTING and good.value >= LEAST_FOR_GOOD_PLAY
        all_hold &= holds
        cells = f"`{name}`{' (puzzle)' * is_puzzle}", shown(hitting), shown(good), f"{second_star.value:.0%}"
        print(f"| {' | '.join(cells)} | {'Yes' if holds else 'No'} |", flush=True)
    return 0 if all_hold else 1


if __name__ == "__main__":
    sys.exit(main())
