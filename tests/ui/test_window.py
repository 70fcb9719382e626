"""The window, driven by posted events. These show that it works; only looking at it shows that it is good."""

import pygame
import pytest

from tactics.files.scenario import load_scenario
from tactics.files.sources import bundled_scenarios
from tactics.ui import settings
from tactics.ui.playback.session import Session
from tests.ui.driving import click, on_timeline, post, press, wait_for


@pytest.fixture
def story(window):
    window.open("alley-story")
    wait_for(window, lambda: window.screen.schedule.is_whole)
    return window.screen


def test_the_start_screen_lists_every_scenario_and_a_click_opens_one(window):
    listed = set()
    for page in ("Lessons", "Scenarios"):
        window.leave()
        window.frame(0)
        click(window, page)
        listed |= set(window.start.page.targets)
    assert listed == set(bundled_scenarios())
    click(window, "press-gang")
    click(window, "Watch")
    assert window.screen.schedule.start.title == "The press gang"
    press(window, pygame.K_ESCAPE)
    click(window, "Start screen")
    assert window.screen is window.start


def test_it_plays_to_the_end_by_itself(window, story):
    for _ in range(80):
        window.frame(1)
    assert (story.second, story.playback.playing) == (43, False)


def test_space_pauses_and_the_arrows_step_a_second(window, story):
    click(window, on_timeline(window, 16))
    press(window, pygame.K_RIGHT)
    window.frame(30)
    assert (story.second, story.schedule.view_at(story.playback.time).fighters["Blue"].at) == (17, (42, 15))
    press(window, pygame.K_LEFT)
    assert (story.second, story.schedule.view_at(story.playback.time).fighters["Blue"].at) == (16, (32, 15))
    press(window, pygame.K_SPACE, " ")
    window.frame(0.5)
    press(window, pygame.K_SPACE, " ")
    paused_at = story.playback.time
    window.frame(5)
    assert story.playback.time == paused_at > story.schedule.ends[16]


def test_plus_and_minus_change_the_speed(window, story):
    speeds = []
    for typed in "++-*":
        press(window, ord(typed), typed)
        speeds.append(story.playback.speed)
    assert speeds == [2, 4, 2, 1]


def test_the_wheel_zooms_about_the_mouse_a_drag_pans_and_f_fits(window, story):
    camera = story.scene.board.camera
    fitted, under = (camera.scale, camera.center), camera.to_feet((600, 300))
    post(window, pygame.MOUSEMOTION, pos=(600, 300))
    post(window, pygame.MOUSEWHEEL, y=3)
    assert camera.scale > fitted[0]
    assert camera.to_feet((600, 300)) == pytest.approx(under, abs=0.1)
    post(window, pygame.MOUSEBUTTONDOWN, pos=(600, 300), button=1)
    post(window, pygame.MOUSEMOTION, pos=(500, 320))
    post(window, pygame.MOUSEBUTTONUP, pos=(500, 320), button=1)
    assert camera.to_feet((500, 320)) == pytest.approx(under, abs=0.1)
    press(window, pygame.K_f, "f")
    assert (camera.scale, camera.center) == (camera.scale_for(camera.map), camera.map.center)


def test_a_click_on_a_token_chooses_him(window, story):
    click(window, tuple(map(round, story.scene.board.camera.to_pixels((22, 15)))))
    assert story.scene.chosen == "Blue"


@pytest.mark.parametrize("button", ["Reach", "Space", "Knock-back"])
def test_each_overlays_button_changes_the_board(window, story, button):
    def board():
        return pygame.image.tobytes(
            window.brush.surface.subsurface(story.scene.board.camera.rect.inflate(0, -80)), "RGB"
        )

    click(window, on_timeline(window, 5))
    before = board()
    click(window, button)
    assert board() != before
    click(window, button)
    assert board() == before


def test_the_help_has_a_button_for_every_key_and_settings_are_kept(window, story):
    press(window, pygame.K_SLASH, "?")
    assert {each.title for group in story.commands() for each in group} <= {
        name for name, _, _ in window.brush.clickable
    }
    click(window, "Shake and flash: on")
    click(window, "Larger interface")
    assert settings.load_settings() == settings.Settings(ui_scale=1.1, shake_and_flash=False)
    assert window.brush.scale == pytest.approx(1.1)


def test_a_bad_file_dropped_on_it_is_explained_and_the_window_lives_on(window, tmp_path):
    (tmp_path / "bad.toml").write_text('rows = ".x"')
    post(window, pygame.DROPFILE, file=str(tmp_path / "bad.toml"))
    assert "'x' is no map character" in window.message
    press(window, pygame.K_SPACE, " ")
    post(window, pygame.DROPFILE, file=str(bundled_scenarios()["alley"]))
    assert (window.message, window.dialog.shown.title) == ("", "Behind the tavern")


def test_a_mistake_that_only_shows_in_mid_fight_is_explained_too(window):
    window.open_session(Session.start(load_scenario("alley", ["Red.dice.attack=21"]), 1))
    wait_for(window, lambda: window.message)
    assert "a d20 cannot show 21" in window.message


def test_the_danger_overlay_stops_the_count_and_shows_where_he_could_stand(window, story):
    wait_for(window, lambda: story.schedule.is_whole)
    story.playback.go_to(5)
    story.scene.choose("Blue")
    click(window, "Danger")
    wait_for(window, lambda: story.scene.heat.places and story.scene.heat.is_whole)
    assert (story.scene.heat.fighter, story.scene.heat.foe) == ("Blue", "Red")
    story.playback.toggle()
    window.frame(0)
    assert not story.scene.heat.places
