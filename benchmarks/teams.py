"""Each skirmish team's `rating`, for maps/teams. Every pair of a rule set fights on four maps, as tacticians."""

import argparse
from collections import Counter
from itertools import combinations
from math import log10

from tactics.files.skirmish import FOES_SIDE, OWN_SIDE, skirmish, teams

MAPS = ("yard", "cellar", "ruin", "tavern")


def ratings(names: list[str], fights: int) -> dict[str, int]:
    """Bradley and Terry's model, fitted by iteration. A tenth of a win each way keeps every rating finite."""
    wins = Counter()
    for own, foe in combinations(names, 2):
        wins.update({(own, foe): 0.1, (foe, own): 0.1})
        for map_name in MAPS:
            scenario = skirmish(map_name, own, foe, "skilled")
            for seed in range(fights):
                with scenario.fight(seed) as fight:
                    fight.run()
                    wins[own, foe] += fight.end.winner == OWN_SIDE
                    wins[foe, own] += fight.end.winner == FOES_SIDE
    power = dict.fromkeys(names, 1.0)
    for _ in range(2000):
        for a in names:
            met = sum((wins[a, b] + wins[b, a]) / (power[a] + power[b]) for b in names)
            power[a] = sum(wins[a, b] for b in names) / met
    return {name: round(1000 + 400 * log10(each / power[names[0]])) for name, each in power.items()}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fights", type=int, default=2, help="for each pair on each map; 2 by default")
    parser.add_argument("--rules", action="append", help="every rule set by default")
    given = parser.parse_args()
    for rules in given.rules or dict.fromkeys(team.rules for team in teams().values()):
        print(rules, ratings([name for name, team in teams().items() if team.rules == rules], given.fights), flush=True)
