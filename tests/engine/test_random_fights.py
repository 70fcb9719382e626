"""Seeded properties. `watch` checks, after every second, that no body is in a wall or another body, that no move or
push crosses a wall, and that the view folded from the events equals the world."""

from collections import Counter

import pytest

from tactics.files.party import write_party
from tactics.files.scenario import load_fighters
from tactics.files.sources import read_source
from tests.arena import watch
from tests.random_fights import random_scenario, whimsical


@pytest.mark.parametrize("first", range(0, 60, 30))
def test_brawlers_who_can_reach_each_other_finish_before_the_time_limit(first):
    for seed in range(first, first + 30):
        with random_scenario(seed, seconds=600, one_region=True).fight(seed) as fight:
            watch(fight)
            assert fight.end.reason in ("last_side", "all_out"), seed


def test_a_hundred_fights_by_random_legal_orders_keep_the_invariants():
    seen = Counter()
    for seed in range(100):
        with whimsical(seed) as fight:
            watch(fight)
        for event in fight.events:
            fight.rules.display.log_line(event)
            seen.update({event.type, getattr(event, "style", None), getattr(event, "state", None)})
    styles = set(fight.rules.files.library({}).vocabulary()["style"]) - {"charge", "backstab"}
    others = {
        "slam",
        "press",
        "slip",
        "door",
        "take",
        "shot",
        "beat_aside",
        "charging",
        "fleeing",
        "bleeding",
        "morale",
    }
    assert styles | others <= set(seen)


def test_harnmaster_fights_by_random_legal_orders_keep_them_too():
    seen = Counter()
    for seed in range(25):
        with whimsical(seed, rules="harnmaster") as fight:
            watch(fight)
        for event in fight.events:
            fight.rules.display.log_line(event)
            seen.update({event.type, *(getattr(event, key, None) for key in ("style", "state", "guard", "cause"))})
    rolls = {"injury", "glance", "shock", "kill", "fumble", "stumble", "item_damage", "slam", "morale", "advantage"}
    others = {"counterstrike", "dodge", "ignore", "shot", "charge", "step", "take", "wake", "bleeding", "casualty"}
    assert rolls | others <= set(seen)


def test_so_do_riders_and_beasts_and_their_fights_replay():
    seen = Counter()
    for seed in range(10):
        with whimsical(seed, rules="harnmaster", riders=True) as fight:
            watch(fight)
        for event in fight.events:
            fight.rules.display.log_line(event)
            seen.update({event.type, *(getattr(event, key, None) for key in ("aim", "state", "weapon", "cause"))})
    with whimsical(seed, fight.inputs, fight.second, rules="harnmaster", riders=True) as replayed:
        assert replayed.events == fight.events
    riding = {"command", "unhorsing", "thrown", "fall", "charge", "trample", "steed", "gallop", "loose"}
    assert riding | {"tail", "wing", "tentacle", "grabbed"} <= set(seen)


@pytest.mark.parametrize(
    ("rules", "seed"), [*(("hackmaster", seed) for seed in range(15)), *(("harnmaster", seed) for seed in range(3))]
)
def test_jumping_stepping_and_replaying_give_the_same_events(rules, seed):
    loaded = random_scenario(seed, seconds=200, rules=rules)
    for start in (lambda *replay: loaded.fight(seed, *replay), lambda *replay: whimsical(seed, *replay, rules=rules)):
        with start() as stepped, start() as jumped:
            while not stepped.end:
                stepped.step()
            jumped.run()
        with start(jumped.inputs, jumped.second) as replayed:
            assert stepped.events == jumped.events == replayed.events


@pytest.mark.parametrize(("rules", "fights"), [("hackmaster", 20), ("harnmaster", 12)])
def test_on_maps_of_drops_hazards_and_things_nobody_stands_on_a_drop_or_passes_through_a_whole_thing(rules, fights):
    seen = Counter()
    for seed in range(fights):
        by_brawlers = random_scenario(seed, seconds=90, rules=rules, ground=True).fight
        with (
            whimsical(seed, rules=rules, ground=True, riders=seed % 4 == 1) if seed % 2 else by_brawlers(seed) as fight
        ):
            fight.run(5)
            with fight.fork() as fork:
                fork.run()
            watch(fight)
        assert fork.events == fight.events
        for event in fight.events:
            fight.rules.display.log_line(event)
            seen.update({event.type, getattr(event, "cause", None)})
    assert {"fall", "break", "body", "blow"} <= set(seen)
    assert rules == "harnmaster" or "hazard" in seen


def test_parties_with_talents_styles_and_every_optional_rule_keep_the_invariants_and_fork(tmp_path):
    seen = Counter()
    for seed in range(12):
        loaded = random_scenario(seed, seconds=45, party=True)
        with whimsical(seed, party=True) if seed % 2 else loaded.fight(seed) as fight:
            fight.run(9)
            with fight.fork() as fork:
                fork.run()
            watch(fight)
            write_party(loaded, fight, ["a", "b"], tmp_path / "party.toml")
        assert fork.events == fight.events
        load_fighters(read_source(tmp_path / "party.toml"))
        for event in fight.events:
            fight.rules.display.log_line(event)
            seen.update({event.type, "off hand" * getattr(event, "off_hand", False)})
    assert {"hit_points", "luck", "ammo", "fighting_style", "off hand", "critical", "mishap", "fatigue"} <= set(seen)
