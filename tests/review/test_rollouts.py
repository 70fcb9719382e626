"""Where a rollout leaves the recording, and what it keeps of it."""

from collections import Counter
from dataclasses import replace

import pytest

from tactics.analysis.review.orders.alternatives import choices_at
from tactics.analysis.review.rollouts.common_dice import CommonDice
from tactics.analysis.review.rollouts.moments import TO_THE_END, Moment, Plan
from tactics.analysis.review.rollouts.playing import pack, unpack
from tactics.dice import Die
from tactics.engine.state.inputs import Answered, Ruled, Ruling, TableDice
from tactics.files.scenario import load_scenario
from tests.arena import attack, blue, man, move, order, red, scenario
from tests.review.fights import recorded, surveyed

D6, D20 = Die(6), Die(20)


def events_from(packed, moment, seed, plan=None, until=None):
    with unpack(packed).branches(moment) as branches, branches.begin(seed, plan) as fight:
        fight.run(until)
        return fight.events


def blows(events, name="Red"):
    return [each for each in events if each.type == "attack" and each.fighter == name]


def test_common_dice_are_fair():
    dice = CommonDice(1, {})
    faces = Counter(dice.roll(D6, "Red", purpose).natural for _ in range(1000) for purpose in ("attack", "a", "a"))
    assert sorted(faces) == [1, 2, 3, 4, 5, 6]
    assert sum((count - 500) ** 2 / 500 for count in faces.values()) < 15.1  # chi-squared, at 99%


def test_a_blow_has_the_same_dice_whatever_came_before_it():
    def second_blow(dice):
        return (
            dice.roll(D20, "Red", "attack"),
            dice.roll(D20, "Blue", "defense"),
            dice.roll_all([D6] * 4, "Red", "damage"),
        )

    after_a_hit = CommonDice(7, {})
    first = second_blow(after_a_hit)
    after_a_hit.roll(D20, "Blue", "attack")
    assert second_blow(after_a_hit) == second_blow(CommonDice(7, {"Red": 1})) != first


@pytest.mark.parametrize(
    ("keys", "inputs"),
    [
        ({"dice": {"attack": [17]}}, ()),
        ({}, (TableDice(1, ("Red",)), Answered(1, "Red", "attack face", "17"))),
    ],
    ids=["fixed", "real"],
)
def test_a_second_keeps_its_orders_and_loses_its_dice(keys, inputs):
    recording = recorded(scenario(red(attack(style="power"), **keys), blue(), seconds=1), *inputs)
    packed, found = surveyed(recording)
    again = [blows(events_from(packed, found.rolls[0], seed))[0] for seed in range(6)]
    assert (found.last, blows(recording.events)[0].attack_roll.natural) == (1, 17)
    assert {each.style for each in again} == {"power"}
    assert len({each.attack_roll.natural for each in again}) > 2


def test_an_ai_takes_over_from_a_script_and_a_ruling_counts_once_it_is_made():
    loaded = scenario(red(order("wait", repeat=True), order("surrender", 5)), blue(hp=500), seconds=6)
    packed, _ = surveyed(recorded(loaded, Ruled(3, Ruling(fighter="Blue", hp=400))))
    early, late = (events_from(packed, Moment(second), 1) for second in (1, 3))
    assert [[each.second for each in events if each.type == "ruling"] for events in (early, late)] == [[], [3]]
    assert [blows(events)[0].second for events in (early, late)] == [2, 4]


def test_a_move_is_judged_with_its_blow_and_a_wait_for_as_long_as_it_lasted():
    orders = order("wait"), order("wait", 2), move((12, 4), 4), attack(second=6, style="power")
    packed, found = surveyed(recorded(scenario(red(*orders), blue(start=30, control="tactician"), seconds=8)), "Red")
    wait, step = (choices_at(packed, each) for each in found.decisions)
    assert (wait.played.words, step.played.words) == ("wait 3 s", "move 2 ft north, then attack Blue (power)")
    assert "attack Blue" in [each.words for each in wait.others]
    assert blows(events_from(packed, wait.decision.moment, 1, wait.played.plan))[0].second == 4
    struck = blows(events_from(packed, step.decision.moment, 1, step.played.plan))[0]
    assert (struck.second, struck.style) == (6, "power")


def test_a_way_to_defend_is_a_decision_of_its_own_and_is_kept():
    loaded = scenario(red(order("defend", with_="scamper_back"), attack()), blue(hp=500), seconds=12)
    packed, found = surveyed(recorded(loaded), "Red")
    (stance,) = [each for each in found.decisions if each.played.is_stance]
    choices = choices_at(packed, stance)
    assert (len(found.decisions), stance.played.until) == (2, TO_THE_END)
    assert [each.words for each in choices.others] == ["give ground when attacked", "stand firm"]
    events = events_from(packed, stance.moment, 1, choices.others[1].plan)
    assert [each.stance for each in events if each.type == "stance" and each.fighter == "Red"] == ["stand"]
    assert blows(events)[0].second == 1


def test_a_defense_is_changed_in_the_middle_of_its_second():
    loaded = load_scenario("harn-alley", ["*.control=brawler"])
    recording = recorded(loaded, Answered(1, "Blue", "defense", "ignore"), players=["Blue"], until=1)
    packed, found = surveyed(recording, "Blue")
    (decision,) = found.decisions
    choices = choices_at(packed, decision)
    dodge = Plan((replace(decision.played.inputs[0], choice="dodge"),))
    defenses = [blows(events_from(packed, decision.moment, 1, plan, 1))[0] for plan in (decision.played, dodge)]
    assert (choices.played.words, len(choices.others)) == ("make no defense", 2)
    assert [each.defense > 0 for each in defenses] == [False, True]
    assert [(each.fighter, each.order.do) for each in choices.lead_up] == [("Red", "attack")]


def test_an_order_given_with_no_foe_in_sight_is_not_judged_and_no_advice_names_the_unseen():
    lurker = man("Lurker", (25, 6), side="blue", hidden=True)
    fighters = red(move((10, 6)), order("wait", 5)), blue(arrives=3, start=30), lurker
    packed, found = surveyed(recorded(scenario(*fighters, seconds=6)), "Red")
    (decision,) = found.decisions
    others = [each.words for each in choices_at(packed, decision).others]
    assert (decision.moment.second, "attack Blue" in others, "Lurker" in str(others)) == (5, True, False)


@pytest.mark.parametrize(("player", "is_tried"), [("brawler", False), ("tactician", True)])
def test_brawlers_do_not_judge_what_the_tactician_would_have_done(player, is_tried):
    recording = recorded(scenario(red(order("defend", with_="give_ground")), blue(), seconds=1))
    (decision,) = surveyed(recording, "Red")[1].decisions
    choices = choices_at(pack(recording, player), decision)
    assert (choices.is_advised, bool(choices.others)) == (True, is_tried)
