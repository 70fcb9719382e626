"""Fits the constants of the tactician's race to how duels really end.

Positions are sampled from duels between men who give ground and hit, with unlike weapons, armor and hit points. Each
setting of the constants is scored by the log loss of its chance to win; half the matches pick it, and half check it.
"""

import argparse
import math
from itertools import product
from pathlib import Path
from random import Random
from statistics import fmean
from typing import NamedTuple
from unittest.mock import patch

from one_trick import GivesGround

from tactics.ai import race
from tactics.engine.fight import Fight
from tactics.files.scenario import load_scenario

DUEL = Path(__file__).with_name("duel.toml")
WEAPONS = ("longsword", "halberd", "battle axe", "spear", "mace", "dagger")
ARMORS, HIT_POINTS = ("leather", "chainmail", "plate mail"), (25, 40, 55)
SETTINGS = {"_STAGES_A_HIT": (0.8, 1.0, 1.2, 1.4, 1.6), "_MOST_STAGES": (3, 4, 6, 8)}
MATCHES, EVERY_S = 60, 7


class Position(NamedTuple):
    standing: race.Standing
    waits_s: tuple[int, int]
    red_won: bool


def positions(match: int, fights: int) -> list[Position]:
    """Positions from so many duels between the two men whom the number `match` picks."""
    pick, found = Random(match).choice, []
    gear = [("weapon", WEAPONS), ("armor", ARMORS), ("hp", HIT_POINTS)]
    keys = [f"{name}.{key}={pick(values)}" for name in ("Red", "Blue") for key, values in gear]
    scenario = load_scenario(DUEL, ["map.size=200,200", "Red.at=93,100", "Blue.at=107,100", *keys])
    controllers = dict.fromkeys(("Red", "Blue"), GivesGround(scenario.rules.hints))
    for seed in range(match * fights, (match + 1) * fights):
        seen = []
        with Fight(scenario.setup, scenario.rules, controllers, seed) as fight:
            fight.run(EVERY_S)
            while not fight.end:
                with fight.world() as world:
                    men = list(world.fighters.values())
                    if all(map(world.rules.can_act, men)):
                        red, blue = (max(0, world.rules.seconds_until_due(world, each)) for each in men)
                        seen.append((race.Standing.of(world, *men), (red, blue)))
                fight.run(fight.second + EVERY_S)
        if fight.end.winner:
            found += [Position(*each, fight.end.winner == scenario.setup.entrants[0].side) for each in seen]
    return found


def forecasts(sample: list[Position], setting: dict[str, float]) -> list[float]:
    """The race's chance that Red wins from each position, with these constants."""
    race._chance.cache_clear()
    with patch.multiple(race, **setting):
        return [each.standing.race(each.waits_s, (0, 0)).chance() for each in sample]


def log_loss(sample: list[Position], setting: dict[str, float]) -> float:
    chances = zip(forecasts(sample, setting), sample, strict=True)
    return -fmean(math.log(max(1e-3, chance if each.red_won else 1 - chance)) for chance, each in chances)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fights", type=int, default=40, help=f"for each of {MATCHES} matches; 40 by default")
    fights = parser.parse_args().fights
    fitting, checking = ([each for n in range(half, MATCHES, 2) for each in positions(n, fights)] for half in (0, 1))
    settings = (dict(zip(SETTINGS, values, strict=True)) for values in product(*SETTINGS.values()))
    fitted = min(settings, key=lambda setting: log_loss(fitting, setting))
    in_use = {name: getattr(race, name) for name in SETTINGS}
    print(f"{len(fitting):,} positions to fit and {len(checking):,} to check; a coin's log loss is {math.log(2):.3f}")
    for title, setting in (("In use", in_use), ("Fitted", fitted)):
        print(f"{title}: {setting}, log loss {log_loss(checking, setting):.3f}")
    chances = forecasts(checking, in_use)
    for fifth in range(5):
        band = [
            (chance, each.red_won)
            for chance, each in zip(chances, checking, strict=True)
            if min(4, int(chance * 5)) == fifth
        ]
        said, won = map(fmean, zip(*band, strict=True))
        print(f"Where the race says {said:.0%}, Red won {won:.0%} of {len(band):,}")
