"""How far the brawler, who only closes and hits, and the tactician get in the gauntlets of seeds 1 to N.

Each row is a player and a way of choosing rewards. `mixed` rests when the hero has lost a third of his hit points, and
otherwise takes a companion if he is alone, or else gear. The other ways always take one kind.
"""

import argparse
from collections import Counter

from tactics.game.gauntlet import FIGHTS, Gauntlet, RewardKind

ROWS = ("brawler:mixed", "tactician:mixed", "tactician:rest", "tactician:gear", "tactician:companion")


def mixed(gauntlet: Gauntlet) -> RewardKind:
    hero, survivors = gauntlet.plan.hero.fighter, gauntlet.results[-1].survivors
    if 3 * sum(survivors[hero["name"]].wounds) >= hero["hp"]:
        return "rest"
    return "companion" if len(survivors) == 1 else "gear"


def played(seed: int, control: str, choice: str) -> Gauntlet:
    gauntlet = Gauntlet(seed=seed)
    while not gauntlet.is_over:
        scenario = gauntlet.scenario(control)
        with scenario.fight(gauntlet.stage.dice_seed) as fight:
            fight.run()
            gauntlet = gauntlet.after(gauntlet.result_of(scenario, fight, rewound=False))
        gauntlet = gauntlet.rewarded(mixed(gauntlet) if choice == "mixed" else choice)
    return gauntlet


def print_details(gauntlets: list[Gauntlet]) -> None:
    fought, won = Counter(), Counter()
    for each in gauntlets:
        for number, (stage, result) in enumerate(zip(each.plan.stages, each.results, strict=False), start=1):
            for name in (f"{number}: {stage.band.name}", f"hero {each.plan.hero.fighter['name']}", stage.ground.map):
                fought[name] += 1
                won[name] += result.won
    print("; ".join(f"{name} {won[name]}/{fought[name]}" for name in sorted(fought)))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", nargs="*", default=ROWS, help="such as brawler:rest")
    parser.add_argument("--gauntlets", type=int, default=100, help="for each row; 100 by default")
    parser.add_argument("--details", action="store_true", help="also the fights won by band, hero and map")
    given = parser.parse_args()
    print("| Player | Rewards | Wins fight 1 | 2 | 3 | 4 | All 5 | Mean score |\n|---|---|---|---|---|---|---|---|")
    for row in given.rows:
        control, choice = row.split(":")
        runs = [played(seed, control, choice) for seed in range(1, given.gauntlets + 1)]
        shares = " | ".join(f"{sum(each.wins > n for each in runs) / len(runs):.0%}" for n in range(FIGHTS))
        print(f"| {control} | {choice} | {shares} | {sum(each.score for each in runs) / len(runs):.0f} |", flush=True)
        if given.details:
            print_details(runs)
