"""New dice, real dice, and the game master's changes."""

import pytest

from tactics import ai
from tactics.common.errors import InputError
from tactics.engine.fight import Fight
from tactics.engine.state.inputs import Reseeded, Ruled, Ruling, TableDice, Unanswered
from tactics.engine.state.order import Order
from tests.arena import Story, attack, blue, brawling, man, move, red, scenario, watch


def ruled(*fighters, rulings, seconds=5):
    loaded = scenario(*fighters, seconds=seconds)
    with loaded.fight(1, [Ruled(second, Ruling(**keys)) for second, keys in rulings]) as fight:
        view = watch(fight)
        return Story(loaded, fight.events, view)


def test_new_dice_change_only_what_comes_after():
    alley = brawling("alley")
    with alley.fight(1) as plain, alley.fight(1, [Reseeded(10, 99)]) as other:
        old, new = plain.run(), other.run()
    assert [event for event in old if event.second < 10] == [event for event in new if event.second < 10]
    assert old != [event for event in new if event.type != "seed"]


def test_hit_points_can_be_ruled_down_to_nothing_and_back():
    rulings = [(2, {"fighter": "Blue", "hp": 0}), (4, {"fighter": "Blue", "hp": 7})]
    story = ruled(red(), blue(), man("Far", (28, 1), side="blue"), rulings=rulings)
    assert (story.values("out", "second"), story.values("wake", "second")) == ([2], [4])
    assert story.card("Blue").health_text == "7 / 60"


def test_a_state_can_be_put_on_and_lifted():
    rulings = [(1, {"fighter": "Red", "states": {"pain": True}}), (3, {"fighter": "Red", "states": {"pain": False}})]
    assert ruled(red(move((11, 6))), blue(), rulings=rulings).values("move", "second") == [3]


def test_a_fighter_can_be_put_elsewhere_but_not_in_a_wall_or_a_body():
    assert ruled(red(), blue(), rulings=[(2, {"fighter": "Red", "at": (3, 3)})]).at("Red") == (3, 3)
    for at in ((0, 0), (16, 6)):
        with pytest.raises(InputError, match="no room for him"):
            ruled(red(), blue(), rulings=[(2, {"fighter": "Red", "at": at})])


def test_a_new_fighter_joins_and_fights():
    entry = {"name": "Help", "side": "red", "at": [22, 6], "weapon": "mace", "start": 1}
    story = ruled(red(), blue(), rulings=[(3, {"fighter": "Help", "entry": entry})])
    assert story.values("attack", "second", "fighter")[0] == (3, "Help")


def asked(fight, *answers):
    """Answer each question in turn, and return what was asked."""
    prompts = []
    for answer in answers:
        with pytest.raises(Unanswered):
            fight.run()
        prompts.append(fight.question.prompt)
        fight.give("Red", answer) if isinstance(answer, Order) else fight.answer(answer)
    return prompts


def played(*fighters, inputs=()):
    loaded = scenario(*fighters, seconds=30)
    return Fight(loaded.setup, loaded.rules, ai.controllers(loaded.setup, loaded.rules.hints, ["Red"]), 1, inputs)


def test_a_player_with_real_dice_is_asked_for_each_face_of_his_own_rolls():
    with played(red(), blue(dice={"defense": [14]}), inputs=[TableDice(1, ("Red",))]) as fight:
        prompts = asked(fight, Order(do="attack", target="Blue"), "12", "8", "3", "2")
        assert prompts[1:] == ["Roll a d20 for Red: attack", *["Roll a d8 for Red: damage"] * 3]
        assert [event.damage for event in fight.step() if event.type == "damage"] == [12]


def test_a_player_who_prefers_it_is_asked_how_he_defends_at_each_blow():
    with played(red(), blue(attack("Red", 2), dice={"attack": [2]})) as fight:
        fight.give("Red", Order.read({"do": "defend", "with": "ask"}))
        prompts = asked(fight, Order(do="wait", repeat=True), "scamper_back")
        assert prompts[1] == "Blue strikes at Red. How does he defend?"
        assert [(event.cause, event.to) for event in fight.step() if event.type == "move"] == [("scamper_back", (2, 6))]


def test_the_count_stops_for_a_player_only_when_he_has_something_to_decide():
    slammer = red(at=(4, 6), damage=10, dice={"attack": [12], "damage": [4, 4]})
    with played(slammer, blue(at=(29, 6), dice={"defense": [14], "slam": [2, 2]})) as fight:
        prompts = asked(fight, Order(do="move", to=(24, 6)), Order(do="attack", target="Blue"), "carry_on")
        assert prompts == [
            "Red is ready",
            "Red can strike Blue now. Blue is due now",
            "Red has slammed Blue, and may press",
        ]
        assert [each.second for each in fight.inputs if each.type == "order"] == [1, 3]
