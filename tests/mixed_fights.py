"""Seeded fights that mix every kind of rule. `python -m tests.mixed_fights FIRST LAST` tries a long run of seeds."""

import sys
import traceback
from contextlib import suppress
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from tactics import ai, rulesets
from tactics.common.errors import InputError
from tactics.engine.fight import Fight
from tactics.engine.state.inputs import Ruled, Ruling
from tactics.files.recording import Recording, read_recording, write_recording
from tactics.files.scenario import scenario_from
from tactics.files.sources import Source, read_source
from tests.arena import watch
from tests.random_fights import Whim, random_scenario

SECONDS = 50


class CastingWhim(Whim):
    _WEIGHTS = Whim._WEIGHTS | {"cast": 10}


def mixed_scenario(seed):
    """Ground, spells, fog, lurkers, arrivals and a goal, each by chance. Every third seed is HârnMaster's."""
    dice, rules = Random(f"mixed {seed}"), "hackmaster" if seed % 3 else "harnmaster"
    keys = {"rules": rules, "ground": True, "riders": seed % 9 == 0, "party": seed % 3 == 1}
    document = random_scenario(seed, seconds=SECONDS, **keys).document
    library = rulesets.rule_set().files.library({})
    document["spell"] = [each | {"uses": 2} for each in library._book.tables_for(library.catalog.spells)["spell"]]
    document["fog"] = dice.random() < 0.5
    for number, fighter in enumerate(document["fighter"]):
        fighter["control"] = dice.choice(("brawler", "tactician", "tactician", "player"))
        fighter["powers"] = dice.sample([each["name"] for each in document["spell"]], dice.choice((0, 0, 2, 5)))
        fighter |= {"hidden": dice.random() < 0.15, "waits": dice.random() < 0.15}
        if number > 1 and dice.random() < 0.3:
            fighter["arrives"] = dice.randint(2, 20)
    goals = (
        {"hold_until": 30},
        {"protect": "F0"},
        {"defeat": "F1", "within": 40},
        {"by": "slam"},
        {"reach_exit": True},
    )
    with suppress(InputError):  # a random map may have no exit
        if dice.random() < 0.5:
            return scenario_from(
                Source(Path("mixed"), document | {"goal": {"side": "a", **dice.choice(goals)}}, "toml")
            )
    return scenario_from(Source(Path("mixed"), document, "toml"))


def random_rulings(seed, loaded):
    dice = Random(f"rulings {seed}")
    hurt = {"damage": 12} if loaded.rules.name == "hackmaster" else {"injury": {"location": "thorax", "level": "S2"}}
    deeds = (
        hurt,
        {"heal": 3},
        {"push": {"force": 35, "toward": dice.choice(([1, 0], [-1, 1], [0, -1]))}},
        {"effect": {"name": "a curse", "state": dice.choice(("held", "asleep", "blind", "fleeing"))}, "lasts": 6},
    )
    for _ in range(dice.randint(0, 3)):
        keys = {"fighter": dice.choice(("F0", "F1")), "at_once": True, "afterwards": dice.random() < 0.5}
        yield Ruled(dice.randint(1, 12), Ruling.read(keys | dice.choice(deeds)))


def check_mixed_fight(seed, folder):
    """Hold one fight to the invariants, and to its forks, its replay and its recording. Returns its events."""
    loaded = mixed_scenario(seed)
    controllers = ai.controllers(loaded.setup, loaded.rules.hints)
    controllers |= {each.name: CastingWhim(seed) for each in loaded.setup.entrants if each.entry.control == "player"}

    rulings = list(random_rulings(seed, loaded))

    def start():
        return Fight(loaded.setup, loaded.rules, controllers, seed, rulings)

    while True:
        try:
            with start() as watched:
                watch(watched)
            break
        except InputError as refusal:
            assert any(words in str(refusal) for words in ("is out of the fight", "dead or gone", "has no thorax"))
            rulings.pop()
    with start() as fight:
        fight.run(Random(seed).randint(1, 20))
        with fight.fork() as fork:
            fork.run()
        assert fork.events == watched.events, "the fork"
        write_recording(Recording.of(loaded, watched), folder / "mixed.json")
    saved = read_recording(read_source(folder / "mixed.json"))
    assert list(saved.events) == watched.events, "the recording"
    with Fight(saved.scenario().setup, saved.rules, controllers, seed, saved.inputs, saved.second) as replay:
        assert replay.events == watched.events, "the replay"
    for event in watched.events:
        loaded.rules.display.log_line(event)
    return watched.events


if __name__ == "__main__":
    failed = []
    with TemporaryDirectory() as scratch:
        for each_seed in range(int(sys.argv[1]), int(sys.argv[2]) + 1):
            try:
                check_mixed_fight(each_seed, Path(scratch))
            except Exception:
                failed.append(each_seed)
                print(f"Seed {each_seed}:\n{traceback.format_exc(limit=-4)}")
    sys.exit(f"These seeds failed: {failed}" if failed else 0)
