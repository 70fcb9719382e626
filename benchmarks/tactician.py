"""The tactician's league: mirror fights against each opponent, with the starting places swapped in every other fight.

Shares are of all fights, with 95% intervals.
"""

import argparse
import tomllib
from collections import Counter
from collections.abc import Callable
from concurrent.futures import Executor
from dataclasses import dataclass, field
from functools import cache, partial
from pathlib import Path
from typing import Any

import one_trick

from tactics.ai import AIS
from tactics.ai.brawler import Brawler
from tactics.analysis.intervals import Estimate, share
from tactics.analysis.pool import spawn_pool
from tactics.analysis.report.wording import percent_interval
from tactics.engine.fight import Fight
from tactics.engine.ruleset import Hints
from tactics.engine.state.world import Controller
from tactics.files.scenario import Scenario, scenario_from
from tactics.files.sources import Source

BATCH = 50
DUELLIST = tomllib.loads(Path(__file__).with_name("duel.toml").read_text(encoding="utf-8"))["fighter"][0]
SWORD, HALBERD = DUELLIST | {"weapon": "longsword"}, DUELLIST | {"weapon": "halberd"}
DAGGER, BOW = DUELLIST | {"weapon": "dagger"}, DUELLIST | {"weapon": "longbow", "carried": ["longsword"]}
PLATE = SWORD | {"armor": "plate mail"}
MAN_AT_ARMS = {
    **dict.fromkeys(("str", "sta", "dex", "agl", "wil"), 13),
    "skills": {"sword": 75, "shield": 70, "dagger": 60, "unarmed": 55, "initiative": 65},
    "weapon": "broadsword",
    "shield": "round shield",
    "carried": ["dagger"],
    "armor": ["mail hauberk", "mail cowl", "mail leggings", "mail mittens", "quilt gambeson", "quilt cowl"],
}
KNIGHT = {"template": "knight", "gait": "trot"}

QUAY = "\n".join(["." * 80] * 40 + ["v" * 80] * 6)
TWO_ROOMS = "\n".join("." * 20 + ("+" if 5 <= y < 9 else "#") + "." * 20 for y in range(14))
GROUNDS: dict[str, tuple[Any, list[int], list[int]]] = {
    "open": ({"size": [200, 200]}, [93, 100], [107, 100]),
    "field": ({"size": [200, 200]}, [70, 100], [130, 100]),
    "room": ({"size": [24, 14]}, [5, 7], [19, 7]),
    "drop": ({"rows": QUAY}, [33, 33], [47, 33]),
    "door": ({"rows": TWO_ROOMS}, [18, 7], [23, 7]),
    "crypt": ("crypt", [25, 16], [43, 16]),
    "tavern": ("tavern", [12, 14], [26, 9]),
    "alley": ("alley", [20, 12], [27, 18]),
    "bailey": ("bailey", [6, 22], [117, 22]),
}
"""Each ground's map, and its two starting places."""


@dataclass(frozen=True)
class Pairing:
    opponent: Callable[[Hints], Controller]
    ground: str
    fighter: dict[str, Any] = field(default_factory=lambda: SWORD)
    count: int = 1
    rules: str = "hackmaster"


def styled(style: str, aim: str | None = None) -> Callable[[Hints], Controller]:
    return partial(one_trick.OneStyle, style=style, aim=aim)


PAIRINGS = {
    "Always the eye, in plate": Pairing(styled("called", "eye"), "room", PLATE),
    "Always the eye, with daggers": Pairing(styled("called", "eye"), "room", DAGGER),
    "A second late": Pairing(one_trick.SecondLate, "room"),
    "Kiting, with halberds": Pairing(one_trick.Kiter, "open", HALBERD),
    "Kiting, with bows": Pairing(one_trick.Kiter, "field", BOW),
    "Shuffling between shots": Pairing(one_trick.Shuffler, "field", BOW),
    "Shutting a door": Pairing(one_trick.DoorShutter, "door"),
    "Grab and stab, with halberds": Pairing(one_trick.GrabAndStab, "room", HALBERD),
    "Always power": Pairing(styled("power"), "room"),
    "Always aggressive": Pairing(styled("aggressive"), "room"),
    "Always a bull rush, beside a drop": Pairing(styled("bull_rush"), "drop"),
    **{
        f"Gives ground, {weapon}, {place}": Pairing(one_trick.GivesGround, ground, fighter)
        for weapon, fighter in (("swords", SWORD), ("halberds", HALBERD))
        for place, ground in (("in the open", "open"), ("in the room", "room"), ("beside a drop", "drop"))
    },
    "Gives ground, daggers, in the room": Pairing(one_trick.GivesGround, "room", DAGGER),
    "Five brawlers, in the crypt": Pairing(Brawler, "crypt", count=5),
    "Five brawlers, in the tavern": Pairing(Brawler, "tavern", count=5),
    "HârnMaster's brawler, on foot": Pairing(Brawler, "alley", MAN_AT_ARMS, rules="harnmaster"),
    "HârnMaster's brawler, mounted": Pairing(Brawler, "bailey", KNIGHT, rules="harnmaster"),
    "A brawler, in the room": Pairing(Brawler, "room"),
    "A tactician, in the room": Pairing(AIS["tactician"], "room"),
}


@cache
def staged(name: str) -> Scenario:
    pairing = PAIRINGS[name]
    ground, *places = GROUNDS[pairing.ground]
    fighters = [
        pairing.fighter | {"name": side.title(), "side": side, "at": at, "count": pairing.count, "control": "brawler"}
        for side, at in zip(("red", "blue"), places, strict=True)
    ]
    document = {"rules": pairing.rules, "map": ground, "initiative_die": 4, "fighter": fighters}
    return scenario_from(Source(Path("league"), document, "toml"))


def new_fight(name: str, control: str, seed: int) -> tuple[Fight, str]:
    """A fight of this pairing, and the side that `control` runs: red for an even seed, and blue for an odd one."""
    scenario, side = staged(name), ("red", "blue")[seed % 2]
    ours, theirs = AIS[control](scenario.rules.hints), PAIRINGS[name].opponent(scenario.rules.hints)
    controllers = {each.name: ours if each.side == side else theirs for each in scenario.setup.entrants}
    return Fight(scenario.setup, scenario.rules, controllers, seed), side


def results(name: str, control: str, seeds: range) -> Counter[str]:
    """How many of these fights were won, lost, drawn with everyone out, and stalled until time ran out."""
    counts: Counter[str] = Counter()
    for seed in seeds:
        fight, side = new_fight(name, control, seed)
        with fight:
            fight.run()
        drawn = "drawn" if fight.end.reason == "all_out" else "stalled"
        counts[drawn if fight.end.winner is None else "won" if fight.end.winner == side else "lost"] += 1
    return counts


def in_words(estimate: Estimate) -> str:
    return f"{estimate.value:.1%} ({percent_interval(estimate)})"


def row(pool: Executor, name: str, control: str, seeds: range) -> str:
    batches = [pool.submit(results, name, control, seeds[n : n + BATCH]) for n in range(0, len(seeds), BATCH)]
    counts = sum((batch.result() for batch in batches), Counter())
    shares = (in_words(share(counts[result], len(seeds))) for result in ("won", "lost"))
    return f"| {name} | {len(seeds):,} | {' | '.join(shares)} | {counts['drawn']} | {counts['stalled']} |"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", nargs="*", help="fight only the rows whose names hold one of these words")
    parser.add_argument("--fights", type=int, default=400, help="for each row; 400 by default")
    parser.add_argument("--control", choices=AIS, default="tactician", help="who is put to the test")
    parser.add_argument("--seed", type=int, default=0, help="the first fight's")
    parser.add_argument("--jobs", type=int, help="processes; one a core by default")
    given = parser.parse_args()
    print("| Against | Fights | Won | Lost | Both out | Out of time |\n|---|---|---|---|---|---|")
    with spawn_pool(given.jobs) as workers:
        for title in PAIRINGS:
            if not given.rows or any(word in title for word in given.rows):
                print(row(workers, title, given.control, range(given.seed, given.seed + given.fights)), flush=True)
