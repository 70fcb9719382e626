"""The exact odds of the blows that talents, styles and stat blocks bring, against the engine's own sampled blows."""

from collections import Counter
from itertools import takewhile
from math import sqrt

import pytest

from tactics.dice import Die
from tactics.dice.odds import die_chances
from tactics.engine.predict.blows import forecast
from tactics.engine.state.order import Order
from tests.arena import attack, blue, red, scenario

BLOWS = 300
KEEN = {"name": "keen", "critical_from": 15}
CASES = {
    "off hand": ({"offhand": "dagger", "damage": 5}, {}, {}),
    "backstab": ({"weapon": "dagger", "backstab": True}, {"start": 30}, {"style": "backstab"}),
    "DR by type": ({}, {"dr": {"hacking": 6, "other": 0}, "talents": "tough hide"}, {}),
    "ready defense": ({}, {"fighting_style": "two_handed"}, {}),
    "a d10p defense": ({"attack": -5}, {"offhand": "dagger"}, {}),
    "improved critical": ({"talents": "keen"}, {"talents": "tough as nails"}, {}),
    "luck": ({}, {"luck_points": 20, "shield": "small"}, {}),
    "a last stand": ({}, {"hp": 8, "talents": "resolute"}, {}),
    "critical tables": ({"talents": "keen", "attack": 8, "weapon": "mace"}, {"hp": 40, "threshold": 30, "dr": 3}, {}),
}


def test_a_die_that_penetrates_on_two_faces():
    assert die_chances(Die(4, True, 2))[:5] == pytest.approx([0, 1 / 4, 1 / 4, 1 / 16, 2 / 16])


@pytest.mark.parametrize("case", CASES)
def test_the_odds_agree_with_sampled_blows(case):
    attacker, defender, keys = CASES[case]
    defender = {"hp": 16, "threshold": 7, "attack": -99, **defender}
    first = [attack()] if case == "off hand" else []
    dice = {"dice": {"attack": [2]}} if first else {}
    fighters = (
        red(*first, attack(second=8, **keys), **attacker, **dice),
        blue(at=(17, 6), **defender, dice={"defense": [15] * len(first)}),
    )
    switches = {"wound_effects": False, "near_perfect_maneuver": False, "critical_tables": case == "critical tables"}
    tally, squares = Counter(), 0
    with scenario(*fighters, size=(90, 12), seconds=9, house_rules=switches, talent=[KEEN]).fight(0) as fight:
        fight.run(7)
        with fight.world() as world:
            blow = forecast(world, world.fighters["Red"], Order(do="attack", target="Blue", **keys)).blow
        for seed in range(BLOWS):
            with fight.fork(seed) as fork:
                events = fork.run(8)
            struck = next(each for each in events if each.type == "attack")
            assert struck.off_hand == bool(first)
            his = [each for each in events if getattr(each, "fighter", "") == "Blue"]
            wound = next(
                (each.wound for each in takewhile(lambda each: each.type != "attack", his) if each.type == "damage"), 0
            )
            tally.update({struck.result: 1, "wound": wound})
            squares += wound**2
            tally["knockback"] += any(each.type == "knockback" for each in his)
            tally["kill"] += any(each.type == "out" and each.reason == "wounds" for each in his)
            tally["pain"] += any(each.type in ("trauma", "put_down") and each.seconds > 0 for each in his)
    for name, chance in blow.chances.items():
        assert tally[name] / BLOWS == pytest.approx(chance, abs=3.5 * sqrt(chance * (1 - chance) / BLOWS) + 0.003), name
    mean = tally["wound"] / BLOWS
    assert mean == pytest.approx(blow.mean_wound, abs=3.5 * sqrt((squares / BLOWS - mean**2) / BLOWS))
    landing = blow.chances["hit"] + blow.chances["shield"]
    assert sum(chance for chance, _ in blow.spread().values()) == pytest.approx(landing, abs=0.0001)
