"""The first fight and its coach."""

import random

import pytest

from tactics import ai
from tactics.engine.fight import Fight
from tactics.engine.state.inputs import Unanswered
from tactics.engine.state.order import Order
from tactics.files.scenario import load_scenario
from tactics.game.coach import lessons, tip_for
from tactics.ui.play.orders.turn import Preferences, Turn
from tests.arena import blue, red, scenario
from tests.ui.driving import click, on_board, turn_of


def test_a_newcomer_who_clicks_what_is_pointed_out_strikes_steps_slams_presses_and_wins(window):
    window.start_fight(load_scenario("first-fight"), 1, ["Recruit"])
    screen, clicked = window.screen, []
    while turn_of(window):
        clicked.append(screen.coaching.button or "the floor")
        click(window, screen.coaching.button or on_board(window, screen.coaching.place))
    assert clicked[:4] == ["Attack", "the floor", "Power", "Press"]
    assert (all(lessons(screen.session.events, "Recruit").values()), screen.view.end.winner) == (True, "you")
    stances = [each.order.stance for each in screen.session.inputs if each.type == "order" and each.order.stance]
    assert stances[:2] == ["give_ground", "stand"]  # or he would let go of his man at the first blow


@pytest.mark.parametrize("seed", range(3))
def test_whatever_he_does_first_the_coach_has_a_legal_order_that_leads_to_an_end(seed):
    loaded, chance, stops = load_scenario("first-fight"), random.Random(seed), 0
    with Fight(
        loaded.setup, loaded.rules, ai.controllers(loaded.setup, loaded.rules.hints, ["Recruit"]), seed
    ) as fight:
        while not fight.end:
            try:
                fight.step()
            except Unanswered:
                turn = Turn(fight, "Recruit", Preferences(), lambda second, inputs: [*map(fight.add, inputs)])
                stops += 1
                if stops <= 4:
                    legal = [each for each, why in fight.options("Recruit") if not (why or each.stance)]
                    turn.give(chance.choice([each for each in legal if each.do != "surrender"]))
                else:
                    with fight.world() as world:
                        order = tip_for(world, *world.fighters.values()).order
                    assert turn.why_not(order) is None
                    turn.give(order)
        assert (fight.end.winner, stops < 25) == ("you", True)


def test_he_gives_ground_again_once_his_press_is_over(stop_in):
    fighters = (
        red(at=(8, 6), damage=12, dice={"attack": [15]}),
        blue(at=(3, 6), hp=500, threshold=500, dice={"defense": [2]}),
    )
    turn = stop_in(scenario(*fighters, seconds=60))
    turn.stance = "give_ground"
    turn.give(turn.blow_at("Blue"))
    stop_in().give(Order(do="press", target="Blue"))
    turn = stop_in()
    assert turn.stance == "stand"
    turn.give(turn.move_to((14, 6)))
    assert stop_in().stance == "give_ground"
