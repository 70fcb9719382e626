"""A few seeds of the two long-running checks, so that those stay in working order."""

import pytest

from tactics.ui.window import Window
from tests.mixed_fights import check_mixed_fight
from tests.ui.monkey import monkey


def test_fights_that_mix_every_rule_keep_the_invariants_and_fork_replay_and_save_alike(tmp_path):
    seen = {event.type for seed in (1, 2, 3, 35) for event in check_mixed_fight(seed, tmp_path)}
    assert {"cast", "knockback", "join", "ruling", "ground"} <= seen


@pytest.mark.parametrize("screen", ["a mixed table", "the character form"])
def test_the_window_stays_open_under_random_input(screen, tmp_path_factory):
    window = Window((1024, 576))
    try:
        monkey(window, screen, 2, 25, tmp_path_factory.getbasetemp())
        assert window.is_open
    finally:
        window.close()
