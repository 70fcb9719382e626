import json
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pygame
import pytest
from PIL import Image

from tactics.analysis.totals import Totals
from tactics.common.errors import InputError
from tactics.engine.state import events as ev
from tactics.files.scenario import load_scenario
from tactics.ui import folders
from tactics.ui.lab import win_odds
from tactics.ui.lab.safety_copies import safety_copy_paths
from tactics.ui.lab.screen import LabScreen
from tactics.ui.start import dialogs
from tests.ui.driving import click, post, press, type_, wait_for


@pytest.fixture
def lab(window, monkeypatch):
    """Blue, with a longsword at [23, 14], faces Red, whose halberd has 1 ft behind it at [15, 14]."""
    monkeypatch.setattr(win_odds, "spawn_pool", ThreadPoolExecutor)
    monkeypatch.setattr(win_odds, "_SETTLES_S", 1e9)
    monkeypatch.setattr(dialogs, "new_seed", lambda: 1)
    window.open_lab()
    window.screen.experiment.seed = 1
    window.frame(0)
    return window.screen


def pixel(window, at):
    return tuple(map(round, window.screen.board.camera.to_pixels(at)))


def drag(window, *places):
    post(window, pygame.MOUSEBUTTONDOWN, pos=pixel(window, places[0]), button=1)
    for at in places[1:]:
        post(window, pygame.MOUSEMOTION, pos=pixel(window, at))
    post(window, pygame.MOUSEBUTTONUP, pos=pixel(window, places[-1]), button=1)


def control(window, letter):
    press(window, ord(letter), mod=pygame.KMOD_CTRL)


def write(window, text):
    post(window, pygame.TEXTINPUT, text=text)


def test_dragging_him_off_the_wall_frees_his_halberd_and_undo_puts_him_back(window, lab):
    def seen():
        blow = lab.experiment.blows["Blue"].blow
        return lab.experiment.view.fighters["Red"].penalty, blow.chances["slam"] > 0.99 * blow.chances["knockback"]

    assert seen() == (2, True)
    drag(window, (15, 14), (20, 12), (30, 14))
    assert (lab.experiment.draft.points["Red"], seen()) == ((30, 14), (0, False))
    control(window, "z")
    assert seen() == (2, True)
    control(window, "y")
    assert lab.experiment.draft.points["Red"] == (30, 14)


def test_a_token_cannot_be_dragged_into_a_wall(window, lab):
    drag(window, (15, 14), (12, 14), (3, 14))
    assert lab.experiment.draft.points["Red"] == (14, 14)


def test_the_odds_on_the_card_are_those_of_the_preview_command(window, lab, tactics):
    _, printed, _ = tactics("preview", lab.experiment.draft.scenario.path, "Red", "Blue", "--json")
    assert lab.experiment.blows["Red"].blow.chances["hit"] == json.loads(printed)["hit"]


def test_a_weapon_a_shield_a_size_and_a_house_rule_take_effect_at_once(window, lab):
    def red():
        return lab.experiment.view.fighters["Red"]

    for button in ("Red's Weapon", "pike"):
        click(window, button)
    assert red().penalty == 18 - 5
    for button in ("Rules", "cramped space"):
        click(window, button)
    assert red().penalty == 0
    press(window, pygame.K_ESCAPE)
    for button in ("Red's Shield", "medium", "Red's Size", "huge"):
        click(window, button)
    assert (red().gear.weapon, red().gear.shield.name, red().body.body_ft) == (None, "medium shield", 6)
    assert lab.experiment.draft.map.terrain.fits(red().at, 6)


def test_the_slider_gives_the_slams_sum_and_strike_plays_that_very_blow(window, lab):
    track = lab.strip.track
    click(window, (track.left + track.width * 32 // 60, track.centery))
    throw = lab.strip.throw
    assert (throw.full_feet, throw.path[-1], dict(throw.sums)["bonus"]) == (
        10,
        (14, 14),
        "32 force -15 step -1 ft flown = 16",
    )
    click(window, "Strike")
    thrown, slam = (each for each in lab.experiment.demonstration.events if isinstance(each, ev.Knockback | ev.Slam))
    assert (thrown.to, thrown.prone, slam.bonus, slam.against) == ((14, 14), True, 16, 16)
    assert not lab.experiment.is_unsaved


def test_press_steps_through_5_3_2_1_and_stays_on_while_a_weapon_is_changed(window, lab):
    def red():
        return lab.experiment.schedule.fighters["Red"].space_ft, lab.experiment.schedule.fighters["Red"].penalty

    seen = [red()]
    for _ in range(4):
        click(window, "Press")
        seen.append(red())
    assert seen == [(5, 2), (3, 4), (2, 5), (1, 6), (5, 2)]
    for button in ("Press", "Red's Weapon", "dagger"):
        click(window, button)
    assert red() == (3, 0)


def test_a_press_with_no_wall_behind_him_says_what_it_needs(window, lab):
    type_(window, "wp")
    assert "wall at Blue's back" in window.message


def test_the_heat_map_follows_the_chosen_fighter_and_his_foe(window, lab):
    wait_for(window, lambda: lab.heat.is_whole)
    assert (lab.heat.places[14, 14].penalty, lab.heat.places[30, 14].penalty) == (2, 0)
    click(window, pixel(window, (23, 14)))
    wait_for(window, lambda: lab.heat.is_whole)
    assert (lab.heat.fighter, max(each.penalty for each in lab.heat.places.values())) == ("Blue", 0)


@pytest.mark.parametrize(
    ("buttons", "expected"),
    [
        (("Wall", "Rectangle"), ["###", "###", "###"]),
        (("Rubble", "Line"), ["~..", ".~.", "..~"]),
        (("Obstacle", "Brush"), ["ooo", "..o", "..o"]),
        (("Door", "Line", "1 ft wide"), ["++.", "+++", ".++"]),
    ],
)
def test_painting(window, lab, buttons, expected):
    for button in buttons:
        click(window, button)
    drag(window, (30.5, 12.5), (32.5, 12.5), (32.5, 14.5))
    assert [row[30:33] for row in lab.experiment.draft.map.terrain.rows[12:15]] == expected
    click(window, "Undo")
    assert not lab.experiment.is_unsaved


def test_no_wall_is_painted_onto_a_fighter(window, lab):
    type_(window, "3x")
    drag(window, (21.5, 14.5), (24.5, 14.5))
    assert lab.experiment.draft.map.terrain.rows[14][21:25] == "#..#"


def test_a_fighter_is_added_renamed_and_removed(window, lab):
    for button in ("Add fighter", "ogre", "Edit Ogre"):
        click(window, button)
    write(window, "Ægir <b>")
    click(window, "Apply")
    assert (lab.experiment.draft.entrants["Ægir <b>"].side, lab.experiment.target) == ("red", "Ægir <b>")
    press(window, pygame.K_DELETE)
    assert list(lab.experiment.draft.entrants) == ["Blue", "Red"]


def test_a_bad_size_is_refused_and_the_form_stays_for_a_good_one(window, lab):
    for button in ("Map", "field 1"):
        click(window, button)
    write(window, "5000")
    click(window, "Apply")
    assert "2,000 ft" in window.message
    click(window, (1, 1))
    for button in ("Left and top", "field 1"):
        click(window, button)
    control(window, "a")
    write(window, "54")
    press(window, pygame.K_RETURN)
    assert (lab.experiment.draft.map.terrain.plan.width, lab.experiment.draft.points["Red"]) == (54, (25, 14))


def test_a_dropped_picture_is_laid_under_the_map_and_can_be_moved_and_scaled(window, lab, tmp_path):
    Image.new("RGB", (200, 100), "tan").save(tmp_path / "plan.png")
    post(window, pygame.DROPFILE, file=str(tmp_path / "plan.png"))
    click(window, "Put it under this map")
    assert lab.experiment.draft.map.picture_area_ft == (0, 0, 42, 21)
    drag(window, (10, 10), (12, 11))
    post(window, pygame.MOUSEWHEEL, y=1)
    assert lab.experiment.draft.map.picture_area_ft == pytest.approx((1.7, 0.7, 42 * 1.03, 21 * 1.03), abs=0.1)


def test_quitting_asks_first_and_what_he_keeps_comes_back(window, lab):
    drag(window, (15, 14), (30, 14))
    post(window, pygame.QUIT)
    assert window.is_open
    click(window, "Keep for later")
    assert not window.is_open
    window.leave()
    window.frame(0)
    click(window, "Unsaved work")
    assert window.screen.experiment.draft.points["Red"] == (30, 14)
    control(window, "s")
    write(window, "kept")
    press(window, pygame.K_RETURN)
    wait_for(window, lambda: not window.screen.experiment.is_unsaved)
    window.leave()
    assert load_scenario(folders.documents() / "kept.toml").setup.entrants[1].at == (30, 14)
    assert safety_copy_paths() == []


def test_unsaved_work_is_on_disk_before_any_crash_and_gone_once_discarded(window, lab):
    drag(window, (15, 14), (30, 14))
    wait_for(window, safety_copy_paths)
    for button in ("Menu", "Start screen", "Discard"):
        click(window, button)
    assert safety_copy_paths() == []


def test_another_file_is_replaced_only_if_he_says_so(window, lab):
    other = folders.prepared(folders.documents() / "his.toml")
    other.write_text("# his")
    click(window, "Save")
    write(window, "his")
    click(window, pygame.Rect([rect for name, rect, _ in window.brush.clickable if name == "Save"][-1]).center)
    assert other.read_text() == "# his"
    click(window, "Replace")
    assert load_scenario(other).setup.title == "The lab"


def test_fight_starts_from_here_and_the_lab_is_still_there_afterwards(window, lab):
    drag(window, (15, 14), (30, 14))
    click(window, "Fight")
    click(window, [rect.center for name, rect, _ in window.brush.clickable if name == "Red"][-1])  # not his real dice
    assert window.screen.view.fighters["Red"].at == (30, 14)
    for button in ("Menu", "Back to the lab", "Undo"):
        click(window, button)
    assert window.screen.experiment.draft.points["Red"] == (15, 14)


def test_a_second_of_a_fight_opens_in_the_lab_with_its_wounds_and_its_press(window, lab):
    window.start_fight(load_scenario("alley-story"), 1, [])
    wait_for(window, lambda: window.screen.schedule.is_whole)
    second = next(each.second for each in window.screen.session.events if isinstance(each, ev.Pressed))
    window.screen.playback.go_to(second)
    there = window.screen.view.fighters
    type_(window, "l")
    assert isinstance(window.screen, LabScreen)
    for name, here in window.screen.experiment.view.fighters.items():
        assert [getattr(here, key) == getattr(there[name], key) for key in ("at", "hp", "space_ft", "penalty")] == [
            1
        ] * 4


def test_an_imported_map_tells_its_size_and_takes_these_fighters_at_the_scale_chosen(window, lab, tmp_path):
    (tmp_path / "hut.uvtt").write_text('{"resolution": {"map_size": {"x": 4, "y": 3}}}')
    control(window, "o")
    write(window, f'"{tmp_path / "hut.uvtt"}"')
    press(window, pygame.K_RETURN)
    assert window.dialog.shown.rows[0].content.startswith("20 x 15 ft")
    for button in ("10 ft", "Open in the lab"):
        click(window, button)
    draft = window.screen.experiment.draft
    assert (draft.map.terrain.plan.width, list(draft.entrants)) == (40, ["Blue", "Red"])


def test_the_odds_of_the_fight_come_in_and_start_again_after_a_change(window, lab, monkeypatch):
    monkeypatch.setattr(win_odds, "_SETTLES_S", 0)
    lab.experiment.edit(lab.experiment.draft.with_setting({"seconds": 1}))
    wait_for(window, lambda: lab.win_odds.totals and lab.win_odds.totals.fights >= 10)
    assert lab.win_odds.totals.wins[None] == lab.win_odds.totals.fights
    click(window, "The encounter")
    click(window, "Red's risk")
    assert (lab.experiment.chosen, lab.win_odds.totals.risks["Red"].down.value) == ("Red", 0)
    monkeypatch.setattr(win_odds, "_SETTLES_S", 1e9)
    click(window, "Undo")
    assert lab.win_odds.totals is None


def test_a_map_with_a_damaged_picture_leaves_the_lab_as_it_was(window, tmp_path):
    (tmp_path / "bad.png").write_bytes(b"no picture")
    (tmp_path / "room.toml").write_text('size = [30, 12]\npicture = "bad.png"\n')
    window.open_lab()
    lab = window.screen
    with pytest.raises(InputError, match="picture"):
        window.open(str(tmp_path / "room.toml"))
    assert window.screen is lab


def test_no_file_is_named_after_a_device_of_windows(window):
    assert [folders.new_document(title, ".json").name for title in ("Con", "Conan")] == ["con-fight.json", "conan.json"]


def test_fitting_the_map_to_its_picture_takes_the_width_and_title_just_typed(window, lab, tmp_path):
    Image.new("RGB", (200, 100), "tan").save(tmp_path / "plan.png")
    post(window, pygame.DROPFILE, file=str(tmp_path / "plan.png"))
    click(window, "Put it under this map")
    click(window, "Map")
    rows = {row.label: row.content for row in window.dialog.shown.rows}
    rows["Title"].set("Yard")
    rows["Its width in feet"].set("60")
    click(window, "Fit the map to it")
    draft = lab.experiment.draft
    assert (draft.map.terrain.plan.width, draft.map.terrain.plan.height) == (60, 30)
    assert (draft.map.picture_area_ft, draft.scenario.setup.title) == ((0, 0, 60, 30), "Yard")


def test_choosing_a_picture_keeps_what_was_typed_into_the_form(window, lab):
    click(window, "Map")
    write(window, "Yard")
    click(window, "Choose a file")
    assert (window.dialog.shown.title, lab.experiment.draft.scenario.setup.title) == ("Choose a picture", "Yard")


def test_make_it_fair_finds_a_number_of_foes_and_can_be_undone(window, lab, monkeypatch):
    def foregone(scenario, seed, goal, pool, jobs):
        """Blue beats up to two Reds, and never more."""
        winner = "blue" if len(scenario.setup.sides["red"]) < 3 else "red"
        yield Totals(("blue", "red"), 100, Counter({winner: 100}))

    monkeypatch.setattr("tactics.ui.lab.fair_form.running_odds", foregone)
    click(window, "Make it fair")
    click(window, "75%")
    wait_for(window, lambda: lab.win_odds.search and lab.win_odds.search.trying is None)
    window.frame(0)
    assert "No number comes close" in window.dialog.shown.rows[-1].content
    click(window, "Use 3 \N{MULTIPLICATION SIGN} Red")
    assert (window.dialog, lab.win_odds.search) == (None, None)
    assert lab.experiment.draft.scenario.setup.sides["red"] == ["Red", "Red 2", "Red 3"]
    click(window, "Undo")
    assert list(lab.experiment.draft.entrants) == ["Blue", "Red"]


def test_the_risks_that_do_not_fit_the_panel_are_in_a_list(window, lab, monkeypatch):
    monkeypatch.setattr(win_odds, "_SETTLES_S", 0)
    monkeypatch.setattr(win_odds, "_ENOUGH_TO_SHOW", 1)
    crowd = [{"name": "Rat", "template": "goblin", "control": "script", "side": "red", "count": 12}]
    lab.experiment.edit(lab.experiment.draft.with_setting({"seconds": 1}).with_newcomers(crowd))
    click(window, "The encounter")
    wait_for(window, lambda: any(name == "Everyone's risk" for name, _, _ in window.brush.clickable))
    click(window, "Everyone's risk")
    assert len(lab.dropdowns.popup.picks()) == 14
    click(window, "Rat 12")
    assert lab.experiment.chosen == "Rat 12"
