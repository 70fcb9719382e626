import pygame
import pytest
from PIL import Image

from tactics.files import saving
from tactics.files.editing import draft_files
from tactics.files.scenario import load_scenario
from tactics.ui import folders
from tactics.ui.lab import win_odds
from tactics.ui.lab.opening import experiment_at
from tactics.ui.lab.screen import LabScreen
from tests.ui.driving import click, post, press, type_
from tests.ui.test_lab import control, drag, pixel, write

PARTY = """
fighter = [
  { name = "Brenna", side = "party", template = "knight", hp = 30, wounds = [6] },
  { name = "Odo", side = "party", template = "archer" },
]
"""


@pytest.fixture(autouse=True)
def _no_odds(monkeypatch):
    monkeypatch.setattr(win_odds, "_SETTLES_S", 1e9)


def drop_picture(window, path):
    Image.new("RGB", (240, 160), "tan").save(path)
    post(window, pygame.DROPFILE, file=str(path))
    return window.screen


def click_all(window, *places):
    for each in places:
        click(window, each if isinstance(each, str) else pixel(window, each))


def test_an_encounter_is_prepared_from_a_picture_saved_elsewhere_and_fought(window, tmp_path):
    lab = drop_picture(window, tmp_path / "tower.png")
    assert (lab.tools.tool, lab.experiment.draft.document) == ("Scale", {"title": "Tower", "fighter": []})
    drag(window, (0, 0), (25, 25))
    write(window, "2")
    click(window, "Apply")
    assert lab.experiment.draft.map.picture_area_ft == pytest.approx((0, 0, 60, 40), abs=0.7)
    click(window, "Round walls")
    drag(window, (40, 20), (40, 6))
    click_all(window, "Trace walls", (40.5, 7.5), (41.5, 32.5), (41.5, 32.5), "Set doors", (40.5, 20.5))
    assert lab.experiment.draft.map.terrain.plan.doors == [tuple((40, y) for y in range(18, 23))]

    (tmp_path / "party.toml").write_text(PARTY)
    post(window, pygame.DROPFILE, file=str(tmp_path / "party.toml"))
    click_all(window, (33, 20), "Add to foes", "orc", (46, 16), (46, 24), "Add to foes", "wolf", (5, 5), "Fog: off")
    click_all(window, "Edit Orc", "Yes, until he moves, strikes or is stumbled on", "Every orc", "Apply", "Edit Wolf")
    next(row.content for row in window.dialog.shown.rows if row.label == "Arrives at second").set("30")
    click_all(window, "Yes, until he sees a foe, is hurt or hears the alarm", "Apply", "One blow")
    assert len(lab.experiment.view.standing) == 5
    assert not any({"hidden", "waiting"} & set(each.states) for each in lab.experiment.view.standing)

    control(window, "s")
    click(window, "Save")
    (tmp_path / "tower.png").unlink()
    saved = load_scenario(folders.documents() / "tower.toml")
    assert (saved.setup.fog, saved.map.picture.size()) == (True, (240, 160))
    assert saved.map.terrain.rows == lab.experiment.draft.map.terrain.rows
    secrets = {each.name: (each.entry.hidden, each.entry.waits, each.entry.arrives) for each in saved.setup.entrants}
    assert [secrets[name] for name in ("Odo", "Orc", "Orc 2", "Wolf")] == [(0, 0, 0), (1, 0, 0), (1, 0, 0), (0, 1, 30)]
    assert saved.setup.entrants[0].at == (33, 20)
    with saved.fight(1) as fight:
        fight.step()
        later = experiment_at(saved, fight)
    later.close()
    assert later.draft.entrants["Wolf"].entry.arrives == 30 - fight.second


def test_undo_takes_back_a_corner_and_a_wall_through_a_fighter_has_no_gap(window, tmp_path):
    lab = drop_picture(window, tmp_path / "hall_9x6.png")
    click_all(window, "Add to party", "orc", (20, 10), "Trace walls", (5.5, 10.5), (30.5, 10.5), (30.5, 25.5))
    control(window, "z")
    click_all(window, (40.5, 10.5))
    press(window, pygame.K_ESCAPE)
    rows = lab.experiment.draft.map.terrain.rows
    assert (rows[10][4:42], "".join(rows).count("#"), window.dialog) == (f".{'#' * 36}.", 36, None)
    assert lab.experiment.draft.points["Orc"][1] == 9


def test_a_blank_map_with_nobody_on_it_survives_every_key_and_is_saved_and_opened_again(window):
    type_(window, "n")
    next(row.content for row in window.dialog.shown.rows if row.label == "Width in feet").set("120 ft")
    click(window, "Make a blank map")
    for command in [each for group in window.screen.commands() for each in group]:
        with window._showing_errors():
            command.run() if command.button != "Characters" else None
        window.frame(0)
        window.dialog, window.message = None, ""
    window.screen.dropdowns.close()
    press(window, pygame.K_RETURN)
    assert "two sides" in window.message
    window.screen.saving._write(folders.documents() / "blank.toml", None)
    window.leave()
    window.open(str(folders.documents() / "blank.toml"))
    assert isinstance(window.screen, LabScreen)
    assert (window.screen.experiment.draft.map.terrain.plan.width, window.screen.experiment.draft.entrants) == (120, {})


def test_an_empty_map_takes_the_rules_of_its_first_party_and_a_side_can_be_renamed_and_removed(window, tmp_path):
    lab = drop_picture(window, tmp_path / "hall_9x6.png")
    (tmp_path / "harn.toml").write_text('rules = "harnmaster"\n[[fighter]]\nname = "Aud"\nside = "party"')
    post(window, pygame.DROPFILE, file=str(tmp_path / "harn.toml"))
    click(window, "Edit the side party")
    write(window, "watch")
    click(window, "Apply")
    scenario = lab.experiment.draft.scenario
    assert (scenario.rules.name, scenario.setup.sides) == ("harnmaster", {"watch": ["Aud"]})
    click_all(window, "Edit the side watch", "Remove it, and all who are on it")
    assert not lab.experiment.draft.entrants


def test_a_party_that_is_already_there_can_be_replaced_by_its_wounded_self(window, tmp_path):
    lab = drop_picture(window, tmp_path / "hall_9x6.png")
    for text, then in ((PARTY, (10, 10)), (PARTY.replace("[6]", "[6, 9]"), "Replace them")):
        (tmp_path / "party.toml").write_text(text)
        post(window, pygame.DROPFILE, file=str(tmp_path / "party.toml"))
        click_all(window, then)
    entrants = lab.experiment.draft.entrants
    assert (list(entrants), entrants["Brenna"].at, entrants["Brenna"].recruit.hp) == (["Brenna", "Odo"], (10, 10), 15)


def test_a_party_file_with_nobody_in_it_is_refused(window, tmp_path):
    drop_picture(window, tmp_path / "hall_9x6.png")
    (tmp_path / "party.toml").write_text("")
    post(window, pygame.DROPFILE, file=str(tmp_path / "party.toml"))
    assert window.message == "party.toml has no fighters in it."


def test_a_failed_save_leaves_neither_map_nor_picture_behind(window, tmp_path, monkeypatch):
    def refuse(path, data):
        raise saving.WriteError("the disk is full")

    drop_picture(window, tmp_path / "hall_9x6.png")
    monkeypatch.setattr(draft_files, "save", refuse)
    control(window, "s")
    click(window, "Save")
    assert ("disk is full" in window.message, list(folders.documents().iterdir())) == (True, [])
