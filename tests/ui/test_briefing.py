"""A challenge in the play screen: its goal, hint and dice, and the warning before a rewind."""

import pytest

from tests.arena import blue, red, scenario
from tests.ui.driving import click, turn_of
from tests.ui.test_playing import words_drawn


@pytest.fixture
def puzzle(window):
    challenge = {"idea": "Last.", "hint": "Keep off the wall.", "second_star": {"slams": 1}, "seed": 5}
    fighters = red(side="you", control="player", dice={"attack": [3, 17]}), blue(hp=500, threshold=500)
    loaded = scenario(*fighters, seconds=90, goal={"side": "you", "hold_until": 60}, challenge=challenge)
    window.start_fight(loaded, 5, ["Red"])
    turn_of(window)
    return window.screen


def test_the_goal_the_dice_and_on_request_the_hint_are_shown_and_follow_the_fight(window, puzzle, monkeypatch):
    words = words_drawn(window, monkeypatch)
    assert {"Hold out for 60 seconds", "Red: attack 3 17"} <= set(words) - {"Keep off the wall."}
    assert "Keep off the wall." not in words
    click(window, "Attack")
    turn_of(window)
    click(window, "Hint")
    shown = {"Red: attack 17", f"{61 - puzzle.second} s more to hold out", "Keep off the wall."}
    assert shown <= set(words_drawn(window, monkeypatch))


def test_he_is_told_that_a_rewind_costs_a_star_and_may_think_better_of_it(window, puzzle, monkeypatch):
    click(window, "Attack")
    stopped_at = turn_of(window).fight.second
    for choice, is_rewound in (("Keep the star", False), ("Rewind", True)):
        puzzle.playback.go_to(2)
        turn_of(window)
        assert "An order here costs the third star." in words_drawn(window, monkeypatch)
        click(window, "Power")
        click(window, choice)
        assert (puzzle.session.rewound, turn_of(window).fight.second == stopped_at) == (is_rewound, not is_rewound)


def test_a_rematch_of_a_puzzle_keeps_its_dice(window, puzzle):
    puzzle.menus.rematch()
    assert (window.screen is not puzzle, window.screen.session.seed) == (True, 5)
