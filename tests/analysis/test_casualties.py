import csv
import json
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from tactics.analysis.casualties import Casualties, Fate, fates_of
from tactics.files.scenario import load_scenario
from tests.arena import attack, blue, man, order, red, scenario

UP, DOWN, DOWN_BEFORE = Fate(False, False, 30, 0.5), Fate(True, True, 0, 0), Fate(True, False, 0, 0)


@pytest.fixture(autouse=True)
def in_threads(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("tactics.cli.workers.command_pool", lambda jobs: ThreadPoolExecutor(1))


def fates(loaded):
    with loaded.fight(1) as fight:
        fight.run()
        return fates_of(fight)


def test_who_is_down_and_what_each_has_left():
    loaded = scenario(
        red(attack(), dice={"attack": [15], "damage": [5, 5]}, wounds=[15]),
        blue(hp=4, dice={"defense": [12]}),
        man("Yielder", (25, 2), order("surrender"), side="blue"),
        man("Corpse", (25, 10), side="red", wounds=[70]),
        man("Late", (3, 3), side="red", arrives=90, wounds=[30]),
    )
    assert fates(loaded) == (Fate(False, False, 45, 0.75), DOWN, Fate(False, False, 60, 1), DOWN_BEFORE, UP)


def test_a_man_who_goes_over_an_edge_is_down_with_the_hit_points_that_he_has():
    fallen = fates(load_scenario("lesson-drops"))[1]
    assert (fallen.is_down, fallen.hp > 0, fallen.health) == (True, True, 0)


def test_the_totals_of_four_fights():
    fights = [("us", (UP, DOWN, DOWN)), ("us", (UP, UP, DOWN)), ("it", (DOWN, DOWN, UP)), (None, (DOWN_BEFORE, UP, UP))]
    totals = Casualties({"Ann": "us", "Bob": "us", "Ogre": "it"}).plus(fights[:1]).plus(fights[1:])
    risks = totals.risks(4, Counter(winner for winner, _ in fights))
    found = [(each.down.value, each.down_in_wins.value, each.mean_hp_left) for each in risks.values()]
    assert found == [(0.5, 0, 15), (0.5, 0.5, 15), (0.5, 0, 15)]
    assert (totals.any_down, +totals.any_down_in_wins) == ({"us": 2, "it": 2}, {"us": 1})


def test_the_text_the_json_and_the_table_agree_with_the_story(tactics):
    code, out, _ = tactics("odds", "alley-story", "--fights", 2, "--json", "--csv", "x.csv")
    hp = load_scenario("alley-story").setup.entrants[0].recruit.hp  # nothing touches Red
    found = json.loads(out)
    reds, blues = found["fighters"]["Red"], found["fighters"]["Blue"]
    assert (code, reds["side"], reds["down"]["value"], reds["mean_hp_left"]) == (0, "red", 0, hp)
    assert (blues["down"]["value"], found["any_down"]["blue"]["value"]) == (1, 1)
    assert blues["down_in_wins"] == {"value": 0, "low": 0, "high": 1}
    rows = list(csv.DictReader(Path("x.csv").read_text(encoding="utf-8-sig").splitlines()))
    assert [(row["any_down"], row["Red mean_hp_left"]) for row in rows] == [("0.0", f"{hp}.0"), ("1.0", "")]
    lines = [line.split() for line in tactics("odds", "alley-story", "--fights", 2)[1].splitlines()]
    assert ["Red", "0.0%", "0.0", "to", "80.2%", "0.0%", f"{hp}.0", "hp"] in lines


def test_harnmaster_has_health_in_place_of_hit_points(tactics):
    run = ("odds", "harn-alley", "--set", "*.control=brawler", "--fights", 2, "--seed", 1)
    fighters = json.loads(tactics(*run, "--json")[1])["fighters"].values()
    assert [each["mean_hp_left"] for each in fighters] == [None, None]
    assert 0 < sum(each["mean_health_left"] for each in fighters) < 2
    assert "% health" in tactics(*run)[1]


def test_the_text_lists_only_the_likeliest_of_a_large_side(tactics):
    out = tactics("odds", "goblin-crypt", "--set", "Goblin.count=15", "--set", "seconds=1", "--fights", 1)[1]
    assert ("Anyone of goblins" in out, out.count("  Goblin "), "and 3 who fall less" in out) == (True, 12, True)
