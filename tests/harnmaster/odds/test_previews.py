"""Previews against sums by hand and against sampled blows, and the tactician's use of them."""

import math
from collections import Counter

import pytest

from tactics.files.previewing import opening_forecast
from tests.arena import attack, order
from tests.harnmaster.arena import MS, blue, defend, man, play, red, scenario

ORDINARY = {"str_": 10, "sta": 11, "wil": 10}


def test_the_chance_of_each_kind_of_result_by_hand():
    # At 70: CS 14, MS 56, MF 24, CF 6. At 65: CS 13, MS 52, MF 28, CF 7.
    chances = opening_forecast(scenario(red(), blue()), "Red", {"target": "Blue"}, None)[2].blow.chances
    assert chances["hit"] == pytest.approx(0.56 * 0.35 + 0.14 * 0.87)
    assert chances["shield"] == pytest.approx(0.24 * 0.28 + 0.56 * 0.52 + 0.14 * 0.13)
    assert chances["advantage"] == pytest.approx(0.30 * 0.65 + 0.56 * 0.13)


@pytest.mark.parametrize(
    ("blow", "how", "his", "foes"),
    [
        ({"aim": "high"}, "ignore", {"weapon": "battleaxe", "at": (22, 6)}, {"at": (27, 6), "weight": 120}),
        ({"aspect": "blunt"}, "counterstrike", {"at": (24, 6)}, {"at": (29, 6), "armor": "mail byrnie", "fatigue": 1}),
        ({}, "dodge", {"weapon": "longbow", "skills": {"bow": 80}, "at": (2, 6)}, {"armor": "leather tunic"}),
    ],
)
def test_a_preview_agrees_with_sampled_blows(blow, how, his, foes):
    do, samples = "shoot" if his.get("weapon") == "longbow" else "attack", 300
    loaded = scenario(red(order(do, target="Blue", **blow), **his), blue(defend(how), **ORDINARY, **foes), seconds=1)
    seen = opening_forecast(loaded, "Red", {"target": "Blue", **blow}, how)[2].blow
    counts = Counter()
    for seed in range(samples):
        with loaded.fight(seed) as fight:
            events = [each for each in fight.run() if getattr(each, "fighter", None) == "Blue"]
        kinds = [each.type for each in events]
        of_the_blow = events[: kinds.index("slam")] if "slam" in kinds else events
        failed = {each.type for each in of_the_blow if not getattr(each, "passed", True)}
        injury = next((each for each in of_the_blow if each.type == "injury"), None)
        counts.update(hit=bool({"injury", "glance"} & set(kinds)), injury=bool(injury), collapse="shock" in failed)
        counts.update(
            knockback="knockback" in kinds, slam="slam" in kinds, levels=int(injury.level[1]) if injury else 0
        )
        counts.update(kill="kill" in failed or ("amputation" in failed and injury.location == "neck"))
    for name in ("hit", "injury", "collapse", "kill", "knockback", "slam"):
        chance = seen.chances[name]
        assert abs(counts[name] / samples - chance) <= 3.5 * math.sqrt(chance * (1 - chance) / samples), name
    assert counts["levels"] / samples == pytest.approx(seen.mean_wound, abs=0.2)
    assert sum(chance for chance, _ in seen.spread().values()) == pytest.approx(seen.chances["hit"])


@pytest.mark.parametrize(
    ("armor", "aim", "aspect"),
    [
        ([], "mid", "edge"),
        (["mail hauberk", "plate great helm", "mail leggings"], "low", "blunt"),
        (["scale hauberk", "quilt gambeson", "mail leggings", "quilt leggings", "mail mittens"], "high", "edge"),
    ],
)
def test_the_tactician_chooses_aim_and_aspect_for_the_armor(armor, aim, aspect):
    story = play(red(control="tactician", skills={"sword": 90}), blue(armor=armor, **ORDINARY), seconds=1)
    assert story.values("attack", "aim", "aspect")[0] == (aim, aspect)


@pytest.mark.parametrize(
    ("keys", "guard"),
    [
        ({"shield": "kite shield", "skills": {"shield": 70, "sword": 30}}, "block"),
        ({"skills": {"dodge": 95, "sword": 20}}, "dodge"),
        ({"armor": ["scale hauberk", "quilt gambeson", "plate great helm"], "skills": {"sword": 80}}, "counterstrike"),
    ],
)
def test_he_chooses_his_defense_by_the_odds_even_before_his_first_turn(keys, guard):
    story = play(
        red(attack(), dice={"attack": MS}, **ORDINARY), blue(control="tactician", **ORDINARY, **keys), seconds=1
    )
    assert story.values("attack", "guard")[0] == guard


def test_he_steps_off_a_wall_that_cramps_him_and_attacks_in_the_same_turn():
    story = play(red(control="tactician", at=(1, 6), weapon="glaive/bill"), blue(at=(9, 6)), seconds=1)
    assert (story.values("move", "cause"), "cramped" in story.all("attack")[0]["attack_roll"]["parts"]) == (
        ["step"],
        False,
    )


def test_his_risk_counts_double_against_two():
    def risk(*others):
        loaded = scenario(red(), blue(), *others)
        return opening_forecast(loaded, "Red", {"target": "Blue"}, "counterstrike")[2].blow.risk

    assert risk(man("Green", (28, 10), side="blue")) == pytest.approx(2 * risk())
    assert risk() > 0
