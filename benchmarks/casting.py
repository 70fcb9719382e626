"""What the tactician gains by casting: `fallen-chapel` with the party's spells and without, on the same seeds."""

import argparse
from statistics import fmean, stdev

from tactician import in_words

from tactics.analysis.intervals import share
from tactics.files.scenario import Scenario, load_scenario

SCENARIO, SIDE, NO_SPELLS = "fallen-chapel", "party", ["Odo.spells=[]", "Mirel.spells=[]"]


def result(scenario: Scenario, seed: int) -> tuple[bool, float]:
    """Whether the side wins, and its lead at the end in the health of those who stand, counting 1 for a man unhurt."""
    with scenario.fight(seed) as fight:
        fight.run()
        with fight.world() as world:
            health = scenario.rules.hints.health
            lead = sum(health(each) * (1 if each.side == SIDE else -1) for each in world.crowd.standing)
        return fight.end.winner == SIDE, lead


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fights", type=int, default=100, help="each way; 100 by default")
    fights, leads = parser.parse_args().fights, []
    for title, changes in (("With spells", []), ("Without", NO_SPELLS)):
        staged = load_scenario(SCENARIO, changes)
        wins, lead = zip(*(result(staged, seed) for seed in range(fights)), strict=True)
        leads.append(lead)
        print(f"{title}: wins {in_words(share(sum(wins), fights))}, and leads by {fmean(lead):+.2f}", flush=True)
    gains = [a - b for a, b in zip(*leads, strict=True)]
    print(f"Spells add {fmean(gains):+.2f} ± {1.96 * stdev(gains) / fights**0.5:.2f} to the lead")
