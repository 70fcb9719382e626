"""When the count stops for a player."""

import pytest

from tactics import ai
from tactics.engine.fight import Fight
from tactics.engine.state.inputs import Intended, Unanswered
from tactics.engine.state.order import Order
from tests.arena import attack, blue, man, red, scenario
from tests.harnmaster import arena as harnic

WAIT = Order(do="wait", repeat=True)
FUMBLING = {"attack": -99, "near_perfect": "none"}


def stops(*fighters, seconds=12):
    """Red only waits. Returns his prompts after the first, reach apart, and when he is attacked."""
    loaded, prompts = scenario(*fighters, seconds=seconds, size=(60, 12)), {}
    with Fight(loaded.setup, loaded.rules, ai.controllers(loaded.setup, loaded.rules.hints, ["Red"]), 3) as fight:
        while not fight.end:
            try:
                fight.run()
            except Unanswered as asked:
                if "in reach" not in asked.question.prompt and fight.second:
                    prompts[fight.second + 1] = asked.question.prompt.removeprefix("Red ")
                fight.give("Red", WAIT)
        return prompts, [each.second for each in fight.events if each.type == "attack" and each.target == "Red"]


@pytest.mark.parametrize("x", [17, 27])
def test_wait_stops_for_a_foe_whose_surprise_ends_within_a_jog_of_him(x):
    prompts, blows = stops(red(), blue(attack("Red"), at=(x, 6), start=7, **FUMBLING))
    assert (prompts, blows) == ({7: "sees that Blue is about to strike"}, [7])


def test_wait_stops_for_a_second_foe_whom_he_does_not_face():
    behind = man("Green", (7, 6), attack("Red"), side="blue", start=4, **FUMBLING)
    prompts, blows = stops(red(), blue(at=(16, 6), start=99), behind)
    assert (prompts, blows) == ({4: "sees that Green is about to strike"}, [4])


def test_wait_stops_for_a_foe_who_closes_and_strikes_in_one_second_and_not_before():
    prompts, [blow] = stops(red(), blue(attack("Red"), at=(57, 6), **FUMBLING))
    assert prompts == {blow: "sees that Blue is about to strike"}


def test_wait_does_not_stop_for_a_foe_who_is_busy_with_a_friend():
    friend = man("Friend", (45, 6), side="red")
    assert stops(red(), blue(attack("Friend", repeat=True), at=(50, 6), **FUMBLING), friend)[0] == {}


def test_a_fork_of_a_fight_in_which_he_waits_can_be_played_on():
    loaded = scenario(red(), blue(attack("Red"), start=7, **FUMBLING), seconds=12)
    controllers = ai.controllers(loaded.setup, loaded.rules.hints, ["Red"])
    with Fight(loaded.setup, loaded.rules, controllers, 3) as fight:
        fight.give("Red", WAIT)
        fight.run(3)
        with fight.fork() as fork:
            fork.follow(fight.inputs, 3, controllers)
            with pytest.raises(Unanswered):
                fork.run()
            assert fork.second + 1 == 7


def played(loaded, *orders):
    """Give Red these orders, one at each stop. Returns the prompts by second, and the events up to the next stop."""
    prompts, orders = {}, list(orders)
    with Fight(loaded.setup, loaded.rules, ai.controllers(loaded.setup, loaded.rules.hints, ["Red"]), 3) as fight:
        while not fight.end:
            try:
                fight.step()
            except Unanswered as asked:
                prompts[fight.second + 1] = asked.question.prompt.removeprefix("Red ")
                if not orders:
                    break
                order, *then = orders.pop(0)
                fight.give("Red", order)
                for each in then:
                    fight.add(Intended(fight.second + 1, "Red", each, fight.beat))
        return prompts, fight.events


STRIKE, A_SECOND = Order(do="attack", target="Blue"), Order(do="wait")


def test_after_his_blow_the_count_runs_on_past_a_harmless_one_until_his_next_is_two_seconds_off():
    loaded = scenario(red(**FUMBLING), blue(attack("Red"), start=5, **FUMBLING), seconds=30)
    prompts, events = played(loaded, [STRIKE], [A_SECOND], [WAIT])
    assert [each.second for each in events if each.type == "attack"] == [1, 3]
    assert prompts == {
        1: "can strike Blue now",
        9: "can strike Blue in 2 s. Blue is due in 4 s",
        10: "can strike Blue in 1 s. Blue is due in 3 s",
        11: "can strike Blue now. Blue is due in 2 s",
    }


def test_a_step_with_an_intended_blow_has_no_stop_between_and_one_that_falls_short_does():
    loaded = scenario(red(**FUMBLING), blue(**FUMBLING), seconds=30)
    prompts, events = played(loaded, [Order(do="move", to=(13, 3)), STRIKE])
    assert (list(prompts), [each.second for each in events if each.type == "attack"]) == ([1, 10], [2])
    prompts, events = played(loaded, [Order(do="move", to=(17, 6)), STRIKE])
    assert (len(prompts), [each for each in events if each.type == "attack"]) == (2, [])


def test_he_gets_up_unasked_when_that_takes_a_second_and_is_asked_when_it_takes_his_turn():
    down = {"prone": True}
    assert played(scenario(red(**down), blue(), seconds=9))[0] == {2: "can strike Blue now. Blue is due now"}
    assert list(played(harnic.scenario(harnic.red(**down), harnic.blue(), seconds=9))[0].values()) == [
        "is down, and should stand"
    ]


@pytest.mark.parametrize(("foes", "prompt"), [(1, None), (3, "sees that Orc 1 and 2 more are about to strike")])
def test_blows_that_are_each_too_slight_for_a_warning_add_up_to_one(foes, prompt):
    places = [(35, 30), (30, 35), (30, 25)][:foes]
    orcs = [man(f"Orc {n}", at, attack("Red"), side="blue", start=5) for n, at in enumerate(places, start=1)]
    loaded = scenario(red(at=(30, 30), hp=30, threshold=12), *orcs, size=(60, 60))
    assert played(loaded, [Order(do="parry")])[0].get(5) == prompt


def test_he_is_not_warned_of_a_foe_who_is_stuck_behind_another_in_a_passage():
    rows = "#" * 30 + "\n" + ("." * 30 + "\n") * 3 + "#" * 30
    behind = man("Green", (14, 2), attack("Red"), side="blue", start=4, **FUMBLING)
    loaded = scenario(red(at=(5, 2)), blue(at=(10, 2), start=99), behind, rows=rows)
    assert not [each for each in played(loaded, *[[WAIT]] * 9)[0].values() if "Green" in each]


@pytest.mark.parametrize(("x", "turns"), [(145, 1), (40, 3)])
def test_a_ward_who_passes_is_asked_again_only_while_a_foe_could_get_to_him(x, turns):
    goal = {"side": "Red", "hold_until": 30, "protect": "Red"}
    loaded = harnic.scenario(harnic.red(), harnic.blue(at=(x, 6)), size=(150, 12), seconds=30, goal=goal)
    assert len(played(loaded, *[[WAIT]] * 9)[0]) == turns
