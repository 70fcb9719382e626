"""The review, in the window."""

from concurrent.futures import ThreadPoolExecutor

import pygame
import pytest

from tactics.analysis.review import reviewing as work
from tactics.engine.state.order import Order
from tactics.ui.ending.what_next import WhatNext
from tactics.ui.review import reviewing
from tests.arena import blue, red, scenario
from tests.ui.driving import click, press, turn_of, wait_for


@pytest.fixture(autouse=True)
def quickly(monkeypatch):
    monkeypatch.setattr(work, "_DUEL_WORK", 100_000)
    monkeypatch.setattr(reviewing, "spawn_pool", lambda: ThreadPoolExecutor(1))


def review_a_surrender(window):
    window.start_fight(scenario(red(hp=40, start=3), blue(hp=4, start=9, control="brawler"), seconds=40), 1, ["Red"])
    while turn := turn_of(window):
        turn.give(Order(do="surrender"))
    click(window, "Review")
    shown = window.screen.ending.reviewing
    wait_for(window, lambda: shown.review and not shown.review.doing)
    window.frame(0)
    return shown


def test_a_mistake_is_shown_on_the_board_and_can_be_tried_another_way(window):
    shown, screen = review_a_surrender(window), window.screen
    click(window, "Show me")
    assert (screen.second, screen.turn, screen.scene.plan.target, shown.is_open) == (2, None, "Blue", True)
    click(window, "Try it from here")
    turn_of(window)
    first = next(each for each in screen.session.events if each.type in ("attack", "out"))
    assert (first.type, first.fighter, first.second, shown.is_open) == ("attack", "Red", 3, False)


def test_the_chart_is_the_timeline_and_the_gauntlet_allows_no_second_try(window, monkeypatch):
    monkeypatch.setattr(window, "fight_ended", lambda session: WhatNext(may_retry=False))
    shown = review_a_surrender(window)
    names = [name for name, _, _ in window.brush.clickable]
    assert ("Show me" in names, "Try it from here" in names) == (True, False)
    click(window, (shown.chart.x_of(1), shown.chart.plot.centery))
    assert (window.screen.second, window.screen.turn) == (1, None)
    press(window, pygame.K_ESCAPE)
    assert (shown.is_open, window.screen.ending.is_open, window.dialog) == (False, True, None)
