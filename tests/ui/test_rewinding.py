"""What counts as rewinding, which costs a challenge's third star."""

from tactics.ui.play import menus
from tests.ui.driving import click, turn_of, wait_for


def strike(window, times):
    for _ in range(times):
        click(window, "Attack")
        turn_of(window)


def test_looking_back_is_free_and_an_order_there_is_a_rewind_that_outlasts_continue(window, duel):
    strike(window, 2)
    duel.playback.go_to(3)
    turn_of(window)
    window.leave()
    window.continue_fight()
    wait_for(window, lambda: not window.screen.session.is_resuming)
    window.screen.playback.go_to(3)
    turn_of(window)
    assert not window.screen.session.rewound
    strike(window, 1)
    window.leave()
    window.continue_fight()
    assert window.screen.session.rewound


def test_pausing_to_change_an_order_is_no_rewind_but_new_dice_are(window, duel, monkeypatch):
    monkeypatch.setattr(menus, "new_seed", lambda: 8)
    duel.turn.preferences.repeat = True
    click(window, "Attack")
    wait_for(window, lambda: duel.session.second > 20)
    duel.playback.go_to(4)
    turn_of(window)
    click(window, "Power")
    assert not duel.session.rewound
    duel.menus.new_dice()
    assert duel.session.rewound
