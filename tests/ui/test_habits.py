"""The choices that are made again unasked, and those that never are."""

import pytest

from tactics.engine.state.order import Order
from tactics.ui.play.orders.habits import as_before
from tests.arena import attack, blue, red, scenario
from tests.harnmaster import arena as harnic
from tests.ui.driving import click, turn_of


def duel(*foes_orders, **keys):
    """Red is due every 12 seconds, in the open. His skill makes a power attack the best, and he never rolls well."""
    return scenario(
        red(
            at=(30, 30),
            attack=14,
            hp=500,
            threshold=500,
            control="player",
            dice={"attack": [2] * 4, "defense": [2] * 4},
        ),
        blue(*foes_orders, at=(35, 30), hp=500, threshold=500, dice={"attack": [15] * 4, "defense": [18] * 4}),
        size=(60, 60),
        seconds=30,
        **keys,
    )


def after(stop_in, loaded, label, *, while_best=True):
    turn = stop_in(loaded)
    turn.preferences.while_best = while_best
    next(slot for slot in turn.slots() if slot.label == label).click()
    return stop_in()


def test_the_best_blow_is_struck_again_when_nothing_has_changed(stop_in):
    turn = after(stop_in, duel(), "Power")
    as_before(turn)()
    assert turn.fight.inputs[-1].order == Order(do="attack", target="Blue", style="power")


def test_a_click_on_the_foe_counts_as_the_first_button(stop_in):
    turn = stop_in(harnic.scenario(harnic.red(dice={"attack": [99]}), harnic.blue(), seconds=40))
    turn.give(turn.blow_at("Blue"))
    assert stop_in().last_choice() == turn.slots()[0].order


@pytest.mark.parametrize(
    ("loaded", "label", "while_best"),
    [
        (duel(), "Jab", True),
        (duel(), "Power", False),
        (duel(attack("Red")), "Power", True),
        (duel(goal={"side": "Red", "hold_until": 30}), "Power", True),
    ],
    ids=["there is a better blow", "he wants to be asked", "he has been hurt", "the odds do not weigh the goal"],
)
def test_he_is_asked(stop_in, loaded, label, while_best):
    turn = after(stop_in, loaded, label, while_best=while_best)
    assert (turn.prompt.startswith("Red can strike Blue"), as_before(turn)) == (True, None)


@pytest.mark.parametrize(("answer", "is_repeated"), [("block", True), ("counter_edge_mid", False)])
def test_only_the_best_defense_is_made_again(stop_in, answer, is_repeated):
    foe = harnic.blue({"do": "attack", "target": "Red", "repeat": True}, dice={"attack": [99] * 3})
    turn, asked = stop_in(harnic.scenario(harnic.red(dice={"defense": [99] * 3}), foe, seconds=40)), 0
    turn.preferences.while_best = True
    while (asked := asked + (not turn.gives_orders)) < 2:
        turn.stance = "ask"
        turn.give(Order(do="wait")) if turn.gives_orders else turn.answer(answer)
        turn = stop_in()
    assert (as_before(turn) is not None) == is_repeated


def test_a_challenge_runs_on_through_the_blows_that_it_repeats(window):
    window.start_fight(duel(goal={"side": "Red"}, challenge={"idea": "Hit him.", "hint": "Hard."}), 1, ["Red"])
    turn_of(window)
    click(window, "Power")
    assert turn_of(window) is None
    assert [each.style for each in window.screen.session.events if each.type == "attack"] == ["power"] * 3


def test_he_goes_on_breaking_a_door_until_it_is_broken(stop_in):
    rows = ["." * 12 + ("+" if 2 <= y <= 5 else "#") + "." * 47 for y in range(8)]
    loaded = scenario(red(at=(9, 4)), blue(at=(55, 4)), map={"rows": rows}, house_rules={"breakage": True}, seconds=200)
    turn = stop_in(loaded)
    turn.preferences.while_best = True
    turn.give(turn.break_at((12, 3)))
    while again := as_before(turn := stop_in()):
        again()
    blows = [each.broken for each in turn.fight.events if each.type == "break"]
    assert (len(blows) > 1, blows[-1]) == (True, True)
