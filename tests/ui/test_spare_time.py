import math

import pytest

from tactics.ui.board.marks.step_marks import StepMarks
from tactics.ui.play.orders import spare_time
from tactics.ui.play.orders.spare_time import SpareTime
from tests.arena import blue, red, scenario

LONG_AGO, TO_COME = -math.inf, math.inf
"""When a frame began, for one that has no time left and for one that has all it needs."""


@pytest.fixture
def waiting(stop_in, monkeypatch):
    monkeypatch.setattr(spare_time, "_A_LATE_FRAMES_SHARE_S", 0)  # one piece, however quick the machine
    turn, steps = stop_in(scenario(red(), blue())), StepMarks()
    steps.follow(turn.fight, turn.name, turn.target, turn.move_to)
    spare = SpareTime(steps)
    spare.follow(turn)
    return turn, steps, spare


def frames_until_shown(spare, order):
    for frames in range(70):
        if spare.to_show(order) == order:
            return frames
        spare.work(LONG_AGO)
    return None


def test_with_time_enough_one_frame_works_out_everything(waiting):
    turn, steps, spare = waiting
    move = turn.move_to((9, 6))
    assert spare.to_show(move) is None
    spare.work(TO_COME)
    assert spare.to_show(move) == move
    assert turn.blows_on_the_page()
    assert all(map(turn.has_forecast, turn.blows_on_the_page().values()))
    assert steps.is_whole


def test_a_few_late_frames_get_no_work(waiting):
    turn, _, spare = waiting
    for _ in range(39):
        spare.work(LONG_AGO)
    assert not any(map(turn.has_forecast, turn.blows_on_the_page().values()))
    spare.work(LONG_AGO)
    assert sum(map(turn.has_forecast, turn.blows_on_the_page().values())) == 1


def test_when_every_frame_is_late_the_order_pointed_at_still_comes_and_comes_first(waiting):
    turn, steps, spare = waiting
    assert frames_until_shown(spare, turn.move_to((4, 6))) is not None
    assert not any(map(turn.has_forecast, turn.blows_on_the_page().values()))
    assert not steps.is_whole


def test_the_last_move_is_shown_until_the_next_is_ready_and_none_once_the_mouse_has_left(waiting):
    turn, _, spare = waiting
    first, second = turn.move_to((4, 6)), turn.move_to((4, 7))
    frames_until_shown(spare, first)
    assert spare.to_show(second) == first
    spare.work(LONG_AGO)
    assert spare.to_show(None) is None
    spare.work(TO_COME)
    assert spare.to_show(None) is None


def test_the_board_keeps_up_with_a_mouse_that_never_rests(waiting):
    turn, _, spare = waiting
    shown = []
    for number in range(70):
        shown.append(spare.to_show(turn.move_to((1 + number % 10, 1 + number // 10))))
        spare.work(LONG_AGO)
    assert len(set(filter(None, shown))) >= 4
