"""The screen after a fight, in the window."""

import pygame
import pytest

from tactics.engine.state.order import Order
from tactics.ui.ending.what_next import Choice, WhatNext
from tests.arena import attack, blue, man, scenario
from tests.ui.driving import click, post, press, turn_of, wait_for

CHALLENGE = {"idea": "Stay alive.", "hint": "Strike first.", "second_star": {"within": 1}}


def play(window, *, wins, **keys):
    """Hero, who has 5 hit points, fells Blue at second 1, or else waits and is felled at second 4."""
    hero = man("Hero", (12, 6), side="you", control="brawler", hp=5, dice={"attack": [18], "defense": [2]})
    foe = blue(attack("Hero", second=4), hp=1, dice={"attack": [18], "defense": [2]})
    window.start_fight(scenario(hero, foe, seconds=20, **keys), 1, ["Hero"])
    while turn := turn_of(window):
        turn.give(turn_order("attack", target="Blue") if wins else turn_order("wait"))
    window.frame(3)
    return window.screen.ending


def turn_order(do, **keys):
    return Order.read({"do": do, **keys})


def buttons(window):
    return [name for name, _, _ in window.brush.clickable]


def test_try_again_gives_the_player_a_turn_just_before_the_blow(window):
    ending = play(window, wins=False)
    assert (ending.shown.verdict.headline, ending.shown.verdict.turning.second, window.dialog) == ("Defeat", 4, None)
    click(window, "Try again from there")
    assert (window.screen.second, window.screen.turn.name, ending.is_open) == (3, "Hero", False)
    window.screen.turn.give(turn_order("surrender"))
    wait_for(window, lambda: ending.is_open, elapsed_s=3)
    assert (window.screen.session.rewound, ending.shown.verdict.ending[:16]) == (True, "Hero surrendered")


def test_watching_the_blow_again_changes_nothing_and_counts_the_fight_once(window, monkeypatch):
    ended = []
    monkeypatch.setattr(window, "fight_ended", lambda session: ended.append(session) or WhatNext())
    ending = play(window, wins=False)
    click(window, "Watch it")
    assert (window.screen.second, ending.is_open) == (3, False)
    wait_for(window, lambda: ending.is_open, elapsed_s=3)
    assert (len(ended), window.screen.session.rewound) == (1, False)


@pytest.mark.parametrize(("wins", "earned", "hint"), [(True, [True] * 3, ""), (False, [False] * 3, "Strike first.")])
def test_a_challenge_shows_its_stars_and_after_a_loss_its_hint(window, wins, earned, hint):
    shown = play(window, wins=wins, challenge=CHALLENGE).shown
    assert ([star.earned for star in shown.stars], shown.account.hint) == (earned, hint)


def test_a_modes_choices_replace_the_usual_ones_and_enter_takes_the_first(window, monkeypatch):
    taken = []
    offer = WhatNext("Well done.", [Choice("Onward", lambda: taken.append(1))], may_retry=False, counts=False)
    monkeypatch.setattr(window, "fight_ended", lambda session: offer)
    ending = play(window, wins=True, challenge=CHALLENGE)
    assert {"Onward", "Rematch", "Try again from there"} & set(buttons(window)) == {"Onward"}
    press(window, pygame.K_RETURN, "\r")
    assert (taken, ending.shown.stars) == ([1], ())


def test_the_cards_and_log_can_be_had_back_and_a_long_account_scrolls(window):
    ending = play(window, wins=False, challenge=CHALLENGE | {"hint": "Strike first. " * 25})
    post(window, pygame.MOUSEMOTION, pos=ending.shown.account.rect.center)
    post(window, pygame.MOUSEWHEEL, x=0, y=-1)
    assert ending.shown.account.scrolled > 0
    assert "Blue" not in buttons(window)
    click(window, "Cards and log")
    assert "Blue" in buttons(window)
