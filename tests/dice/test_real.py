"""What a number typed at the table means."""

import pytest

from tactics.common.errors import InputError
from tactics.dice import Dice, DiceRoller, Die, Roll
from tactics.dice.real import Wanted, faces_for


@pytest.mark.parametrize(
    ("dice", "total", "faces"),
    [("2d8p", 13, [(7,), (6,)]), ("2d8p", 15, [(8, 1), (7,)]), ("d20p", 27, [(20, 6, 3)]), ("3d6", 18, [(6,)] * 3)],
)
def test_a_total_becomes_faces_with_no_needless_penetration(dice, total, faces):
    assert faces_for(Dice.parse(dice).dice, total) == faces


def test_the_faces_of_every_total_add_up_to_it():
    dice = (Die(4, True, 2), Die(6), Die(20, True))
    for total in range(3, 60):
        assert sum(Roll("", faces).value for faces in faces_for(dice, total)) == total


@pytest.mark.parametrize(("typed", "answer"), [("1", "1"), ("19", "19"), ("20", "20"), ("23", "=23")])
def test_a_number_that_a_lone_die_can_show_is_its_natural_face(typed, answer):
    assert Wanted("attack", Dice.parse("d20p").dice).answer_for(typed, as_total=True) == answer


@pytest.mark.parametrize(
    ("dice", "typed", "as_total", "message"),
    [
        ("2d8p", "1", True, "2d8p cannot come to 1: it comes to 2 or more"),
        ("3d6", "19", True, "3d6 cannot come to 19: it comes to at most 18"),
        ("2d8p", "9", False, "A d8 cannot show 9"),
        ("d20p", "0", True, "A d20 cannot show 0"),
    ],
)
def test_an_impossible_number_is_refused(dice, typed, as_total, message):
    with pytest.raises(InputError, match=message):
        Wanted("damage", Dice.parse(dice).dice).answer_for(typed, as_total=as_total)


def test_dice_left_to_the_program_fall_as_they_would_with_no_table():
    dice, asking = Dice.parse("9d4p").dice, DiceRoller(5)
    asking.at_the_table = lambda roller, wanted: "rest"
    assert asking.roll_all(dice, "Red", "damage") == DiceRoller(5).roll_all(dice, "Red", "damage")
