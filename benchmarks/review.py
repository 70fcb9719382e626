"""Whether a review finds a planted blunder, how often it accuses an AI's sound orders, and how long it takes.

A master fights a tactician. In every other fight he lets his first blow go by, and waits for 10 seconds. The master is
the one who is reviewed, since a review takes the tactician's own orders on trust.
"""

import argparse
import gc
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import Executor, Future
from statistics import fmean, stdev
from time import process_time
from typing import Any

from tactics import ai
from tactics.analysis.review.reviewing import running_review
from tactics.engine.fight import Fight
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.order import Order
from tactics.engine.state.world import Controller, World
from tactics.files.recording import Recording
from tactics.files.scenario import Scenario, load_scenario

IDLE_S = 10


class Idler:
    """Plays as another controller does, but waits in place of his first blow."""

    def __init__(self, usual: Controller) -> None:
        self.usual, self.answer = usual, usual.answer
        self.idle = range(0)

    def next_call(self, fighter: Fighter) -> Sequence[int]:
        return (*self.usual.next_call(fighter), self.idle.stop)

    def orders(self, world: World, fighter: Fighter) -> Sequence[Order]:
        if not world.rules.has_turn(fighter):
            return []
        orders = self.usual.orders(world, fighter)
        if not self.idle and any(each.do == "attack" for each in orders):
            self.idle = range(world.second, world.second + IDLE_S)
        return [*(each for each in orders if each.stance), Order(do="wait")] if world.second in self.idle else orders


class InThisProcess(Executor):
    def submit(self, task: Callable[..., Any], /, *args: Any, **keys: Any) -> Future[Any]:
        done: Future[Any] = Future()
        done.set_result(task(*args, **keys))
        return done


def fought(scenario: Scenario, seed: int, *, planted: bool) -> tuple[Recording, range]:
    """A recording, and the seconds in which the first fighter idled."""
    controllers, name = ai.controllers(scenario.setup, scenario.rules.hints), scenario.setup.entrants[0].name
    idler = Idler(controllers[name])
    with Fight(scenario.setup, scenario.rules, controllers | {name: idler} if planted else controllers, seed) as fight:
        fight.run()
        return Recording.of(scenario, fight), idler.idle


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=["alley", "harn-alley"], help="duels: bundled names or files")
    parser.add_argument("--fights", type=int, default=12)
    parser.add_argument("--effort", type=float, default=1)
    parser.add_argument("--verbose", action="store_true", help="print each order that is called a mistake")
    arguments = parser.parse_args()
    gc.set_threshold(20_000)
    for name in arguments.names:
        first, counts, times, luck = load_scenario(name).setup.entrants[0], Counter[str](), [], []
        scenario = load_scenario(name, [f"{first.name}.control=master"])
        for seed in range(1, arguments.fights + 1):
            recording, idle = fought(scenario, seed, planted=seed % 2 == 0)
            began = process_time()
            *_, review = running_review(
                recording, scenario.setup, InThisProcess(), arguments.effort, None, [first.name]
            )
            times.append(process_time() - began)
            luck.append(review.luck[first.side].value)
            counts["planted"] += bool(idle)
            blamed = (given for each in review.mistakes for given in each.played.plan.orders)
            counts["found"] += any(each.second in idle and each.order.do == "wait" for each in blamed)
            if not idle:
                counts.update(sound=review.decisions, accused=len(review.mistakes))
            for each in review.mistakes if arguments.verbose else ():
                print(f"  seed {seed}, second {each.second}: {each.played.words} < {each.better.words}: {each.cost}")
        print(
            f"{name}: found {counts['found']} of {counts['planted']} planted blunders; "
            f"accused {counts['accused']} of the master's {counts['sound']} decisions; "
            f"mean luck {fmean(luck) * 100:+.0f} points (standard error {stdev(luck) * 100 / len(luck) ** 0.5:.0f}); "
            f"{fmean(times):.1f} CPU-seconds a review, and at most {max(times):.1f}"
        )


if __name__ == "__main__":
    main()
