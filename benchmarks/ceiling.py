"""How much more the tactician would win in a row of the league if he checked every choice by rollouts.

Some of his choices are drawn from many fights, the more often the more the fight was in doubt. Each is tried against up
to nine others that were open to him, as `rollouts.py` says. The mean gain, times the choices in a fight, is to a first
order what choosing in that way would add.
"""

import argparse
from concurrent.futures import Executor
from itertools import repeat
from random import Random
from statistics import fmean, stdev
from typing import NamedTuple

import numpy as np
from positions import chances, fitted_weights, position
from rollouts import NO_CHOICE, Choice, tried
from tactician import BATCH, PAIRINGS, new_fight

from tactics.analysis.pool import spawn_pool
from tactics.engine.state.inputs import Answered, Input

SAMPLED_EVERY_S = 5
LEAST_DOUBT = 0.01


class Played(NamedTuple):
    """A finished fight of the row."""

    seed: int
    won: bool
    positions: list[list[float]]
    """One for every `SAMPLED_EVERY_S` seconds, from the start."""
    choices: list[Choice]


def play(row: str, seed: int) -> Played:
    (fight, side), positions = new_fight(row, "tactician", seed), []
    with fight:
        while not fight.end:
            positions.append(position(fight, side))
            fight.run(fight.second + SAMPLED_EVERY_S)
    return Played(seed, fight.end.winner == side, positions, [each for each in fight.inputs if is_a_choice(each, side)])


def is_a_choice(each: Input, side: str) -> bool:
    if not isinstance(each, Choice) or not each.fighter.lower().startswith(side):
        return False
    return each.about == "defense" if isinstance(each, Answered) else each.order.do not in NO_CHOICE


def doubt(played: Played, choice: Choice, weights: np.ndarray) -> float:
    """How much the fight was in doubt at this choice. The more it was, the more a choice can gain."""
    chance = float(chances(played.positions[(choice.second - 1) // SAMPLED_EVERY_S], weights))
    return max(LEAST_DOUBT, chance * (1 - chance))


def in_words(choice: Choice) -> str:
    return choice.choice if isinstance(choice, Answered) else str(choice.order.model_dump(exclude_defaults=True))


def ceiling(pool: Executor, row: str, given: argparse.Namespace) -> str:
    played = list(pool.map(play, repeat(row), range(given.seed, given.seed + given.fights), chunksize=BATCH))
    positions, won = zip(*((each, one.won) for one in played for each in one.positions), strict=True)
    weights = fitted_weights(np.array(positions), np.array(won))
    every = [(one.seed, each, doubt(one, each, weights)) for one in played for each in one.choices]
    # A fork starts at a whole second, so a choice that comes later in a second is taken to gain what the others do.
    firsts = [each for each in every if isinstance(each[1], Answered) or not each[1].beat]
    drawn = Random(given.seed).choices(firsts, [each[2] for each in firsts], k=given.choices)
    trials = [pool.submit(tried, row, seed, made, weights, given.batch, n) for n, (seed, made, _) in enumerate(drawn)]
    doubt_in_a_fight, gains, changed = sum(each[2] for each in every) / len(played), [], 0
    for (seed, made, its_doubt), trial in zip(drawn, trials, strict=True):
        better, gain = trial.result()
        gains.append(100 * gain * doubt_in_a_fight / its_doubt)
        changed += better is not None
        if better and given.why:
            print(
                f"{100 * gain:+.1f} seed {seed}, {made.second} s: {in_words(better)} for {in_words(made)}", flush=True
            )
    mean, margin = fmean(gains), 1.96 * stdev(gains) / len(gains) ** 0.5
    cells = (
        f"{len(every) / len(played):.0f}",
        f"{len(drawn):,}",
        f"{changed / len(drawn):.0%}",
        f"{mean:+.1f} ({mean - margin:+.1f} to {mean + margin:+.1f})",
    )
    return f"| {row} | {' | '.join(cells)} |"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", nargs="+", help="measure the league's rows whose names hold one of these words")
    parser.add_argument("--fights", type=int, default=400, help="to draw the choices from; 400 by default")
    parser.add_argument("--choices", type=int, default=400, help="to try for each row; 400 by default")
    parser.add_argument("--batch", type=int, default=8, help="the first round's rollouts of each choice; 8 by default")
    parser.add_argument("--seed", type=int, default=0, help="the first fight's")
    parser.add_argument("--jobs", type=int, help="processes; one a core by default")
    parser.add_argument("--why", action="store_true", help="list each choice that the rollouts would change")
    options = parser.parse_args()
    print("| Against | Choices in a fight | Tried | Changed | Points to gain |\n" + "|---" * 5 + "|")
    with spawn_pool(options.jobs) as workers:
        for title in PAIRINGS:
            if any(word in title for word in options.rows):
                print(ceiling(workers, title, options), flush=True)
