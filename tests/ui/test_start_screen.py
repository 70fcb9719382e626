"""The ways to play, from the start screen to the progress that they leave."""

import errno
import os
from concurrent.futures import ThreadPoolExecutor

import pygame
import pytest

from tactics.analysis.outcome import Outcome
from tactics.analysis.totals import Totals
from tactics.game.challenges import challenges
from tactics.game.gauntlet import Gauntlet
from tactics.game.gauntlet_plan import content
from tactics.game.progress import Progress, ProgressFile
from tactics.ui import folders
from tactics.ui.start import skirmish
from tactics.ui.start.pictures import Gallery
from tactics.ui.start.screen import StartScreen
from tests.ui.driving import click, post, press, turn_of, wait_for

OWN_CHALLENGE = """
title = "The straw man"
map.size = [30, 12]
challenge = { idea = "Hit him.", second_star = { within = 20 } }

[[fighter]]
name = "Hero"
side = "you"
at = [10, 6]
start = 1
weapon = "longsword"
dice = { attack = [18], damage = [7, 7] }

[[fighter]]
name = "Straw"
at = [16, 6]
hp = 2
start = 30
control = "brawler"
dice = { defense = [2] }
"""


@pytest.fixture(autouse=True)
def _no_pictures(monkeypatch):
    """Pictures are slow to paint, and no test here looks at one."""
    monkeypatch.setattr(Gallery, "draw", lambda *given: None)


def on_disk():
    return ProgressFile(folders.progress_file()).progress


def kill_and_start_again(window):
    """Leave the fight's screen unclosed, as a kill does, and make a start screen that knows only the files."""
    killed = window.screen
    killed.autosave.flush(killed.second)
    killed.session.close()
    window.screen = window.start = StartScreen(window)
    window.frame(0)


def fight_it_out(window):
    while turn := turn_of(window):
        if turn.gives_orders:
            click(window, "Attack")
        else:
            press(window, pygame.K_1, "1")
    window.frame(0)


@pytest.fixture
def own_challenge(window, tmp_path):
    path = tmp_path / "straw.toml"
    path.write_text(OWN_CHALLENGE)
    window.open(str(path))
    window.frame(0)
    click(window, "Play")
    turn_of(window)


def test_a_newcomer_is_led_to_the_first_fight_and_later_to_the_next_challenge(window):
    window.frame(0)
    press(window, pygame.K_RETURN)
    assert window.screen.session.scenario.coach
    window.leave()
    window.frame(0)
    assert list(window.start.page.targets) == ["First fight", "Continue", "Challenges", "Gauntlet", "Quick skirmish"]
    folders.autosave_file().unlink()
    window.start.lobby.saved.change(lambda old: old.with_first_fight_done().with_stars(challenges()[0].name, 1))
    window.leave()
    window.frame(0)
    press(window, pygame.K_RETURN)
    assert window.screen.session.scenario.setup.title == challenges()[1].title


def test_the_keys_alone_reach_a_challenge(window):
    window.frame(0)
    for key in (pygame.K_DOWN, pygame.K_RETURN, pygame.K_RIGHT, pygame.K_RETURN):
        press(window, key)
    assert window.screen.session.scenario.setup.title == challenges()[1].title


def test_a_users_own_challenge_earns_stars_even_after_a_kill(window, own_challenge):
    kill_and_start_again(window)
    click(window, "Continue")
    fight_it_out(window)
    assert list(on_disk().stars.values()) == [3]
    click(window, "Next challenge")
    assert window.start.challenges.chosen == challenges()[0].name


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("map.size = [30, 12]", 'map = { size = [30, 12], picture = "floor.png" }', "picture is damaged"),
        ('start = 30\ncontrol = "brawler"\ndice = {', "dice = { initiative = [99],", "cannot show 99"),
    ],
)
def test_a_faulty_challenge_is_refused_with_its_cause(window, tmp_path, old, new, cause):
    (tmp_path / "floor.png").write_text("not a picture")
    (tmp_path / "straw.toml").write_text(OWN_CHALLENGE.replace(old, new))
    post(window, pygame.DROPFILE, file=str(tmp_path / "straw.toml"))
    assert cause in window.message
    assert window.start.page.title == "Tactics"


def test_a_challenge_played_from_both_sides_earns_nothing(window, own_challenge):
    window.start_fight(window.screen.session.scenario, 1, ["Hero", "Straw"])
    fight_it_out(window)
    assert "did not play the fighters" in window.screen.ending.shown.what_next.note
    assert on_disk().stars == {}


def test_watching_a_finished_recording_earns_nothing(window, own_challenge, tmp_path):
    fight_it_out(window)
    window.screen.menus.write_fight(tmp_path / "friend.json")
    window.start.lobby.saved.change(lambda old: Progress(format=1))
    window.open(str(tmp_path / "friend.json"))
    wait_for(window, lambda: window.screen.ending.is_open, elapsed_s=3)
    assert on_disk().stars == {}


def test_quitting_on_a_full_disk_asks_before_progress_is_lost(window, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        window.start.lobby.saved.change(Progress.with_first_fight_done)
        window.frame(0)
        assert "No space left" in window.message
        post(window, pygame.QUIT)
        assert (window.is_open, window.dialog.shown.title) == (True, "Your progress could not be saved")
    click(window, "Try again")
    assert (window.is_open, on_disk().first_fight_done) == (False, True)


def test_a_gauntlets_fight_counts_after_a_kill_and_leads_to_a_reward(window, monkeypatch):
    window.leave("gauntlet")
    window.frame(0)
    click(window, "Type a seed")
    window.dialog.shown.rows[0].content.set("3")
    monkeypatch.setitem(
        content().scenario, "template", [{"name": "brigand", "hp": 1, "shield": "none"}]
    )  # a short fight
    click(window, "Use this seed")
    click(window, "Fight")
    turn_of(window)
    kill_and_start_again(window)
    click(window, "Gauntlet")
    click(window, "Fight")
    fight_it_out(window)
    [result] = on_disk().gauntlet.results
    assert (result.won, result.second_try) == (True, False)
    for button in ("Choose your reward", "Companion", "Fight"):
        click(window, button)
    assert (window.screen.session.players, window.screen.session.seed) == (("Aldric", "Osric"), 32)


def test_a_rematch_in_a_gauntlet_keeps_its_dice_and_is_a_second_try(window):
    window.start.lobby.saved.change(lambda old: old.with_gauntlet(Gauntlet(seed=3)))
    window.leave("gauntlet")
    window.frame(0)
    click(window, "Fight")
    window.screen.menus.rematch()
    assert (window.screen.session.seed, on_disk().gauntlet.starts) == (31, 2)
    window.leave("gauntlet")
    window.frame(0)
    click(window, "New seed")
    click(window, "Keep it")
    assert on_disk().gauntlet.seed == 3


@pytest.fixture
def page(window, monkeypatch):
    monkeypatch.setattr(skirmish, "spawn_pool", ThreadPoolExecutor)
    window.start = window.screen = StartScreen(window)
    window.leave("skirmish")
    window.frame(0)
    return window.start.skirmish


def test_a_hopeless_match_is_known_at_once_and_trial_fights_replace_the_guess(window, page, monkeypatch):
    monkeypatch.setattr(skirmish, "_TRIAL_FIGHTS", 2)
    monkeypatch.setattr(skirmish, "_ENOUGH_TO_SHOW", 2)
    for button in ("Their team: Ogre", "Their skill: easy"):
        click(window, button)
    assert 0 < page.chance < 0.2  # from the ratings
    window.frame(1)
    while page.odds.totals is None or page.odds.totals.fights < 2:
        assert not page.odds.trouble
        pygame.time.wait(20)
    assert page.chance == page.odds.totals.wins["red"] / 2


def test_the_search_for_a_fair_fight_goes_on_until_the_trials_agree(window, page, monkeypatch):
    trials = iter([2, 28, 16])

    def start(scenario, until):
        wins = next(trials)
        outcomes = [Outcome(n, "red" if n < wins else "blue", "last_side", 9, {}) for n in range(30)]
        page.odds.latest = Totals(("red", "blue")).plus(outcomes)

    monkeypatch.setattr(page.odds, "start", start)
    monkeypatch.setattr(type(page.odds), "is_started", property(lambda odds: odds.totals is not None))
    click(window, "A random fair fight")
    wait_for(window, lambda: not page.tries, elapsed_s=1)
    assert page.chance == 16 / 30


def test_a_man_is_placed_by_dragging_or_by_keys_and_the_fight_starts_from_there(window, page):
    click(window, "Map: yard")
    (x, y), camera = page.placing.scenario.setup.entrants[0].at, page.placing.board.camera
    post(window, pygame.MOUSEBUTTONDOWN, pos=camera.to_pixels((x, y)), button=1)
    post(window, pygame.MOUSEMOTION, pos=camera.to_pixels((x, 10)))
    post(window, pygame.MOUSEBUTTONUP, pos=camera.to_pixels((x, 10)), button=1)
    press(window, pygame.K_DOWN, mod=pygame.KMOD_SHIFT)
    click(window, "Fight")
    assert y != 11
    assert window.screen.view.fighters["Swordsman"].at == (x, 11)
