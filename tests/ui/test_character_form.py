"""The character form, driven by keys and clicks."""

import tomllib

import pygame
import pytest

from tactics.files.saving import WriteError
from tactics.ui.character import keeping
from tactics.ui.character.screen import FormScreen
from tactics.ui.lab.screen import LabScreen
from tests.files.characters.actors import archer, ranger, written
from tests.ui.driving import click, post, press


@pytest.fixture
def form(window):
    window.frame(0)
    pygame.event.post(pygame.Event(pygame.KEYDOWN, key=pygame.K_y, unicode="y", mod=0))
    post(window, pygame.TEXTINPUT, text="y")  # the shortcut also types, and must not begin the name
    return window.screen


def type_in(window, text):
    """Type faster than frames are drawn. A tab goes to the next box."""
    for number, part in enumerate(text.split("\t")):
        if number:
            pygame.event.post(pygame.Event(pygame.KEYDOWN, key=pygame.K_TAB, unicode="\t", mod=0))
        if part:
            pygame.event.post(pygame.Event(pygame.TEXTINPUT, text=part))
    for _ in range(text.count("\t") + 2):
        window.frame(0)


def fill(window, **texts):
    for label, text in texts.items():
        window.screen.sheet.enter(None)
        window.screen.sheet.enter(next(box for box in window.screen.editor.boxes if box.label == label))
        type_in(window, text)


def control(window, letter):
    press(window, ord(letter), mod=pygame.KMOD_CTRL)


def figures(form):
    return form.editor.check(form.editor.number).report.figures


def test_numbers_and_faults_follow_what_is_typed(window, form):
    type_in(window, "Ada [m]?\t\tdwa\tfig\t3\t16/45")
    assert form.editor.keys == {
        "side": "party",
        "name": "Ada [m]?",
        "race": "dwarf",
        "class": "fighter",
        "level": 3,
        "str": "16/45",
    }
    fill(window, Weapon="longs")
    assert figures(form)["damage_roll"] == "2d8p+3"
    fill(window, STR="sixteen")
    ((box, words),) = form.editor.faults()
    assert (box.key, form.editor.keys["str"]) == ("str", "sixteen") and words.startswith("STR: must be a score")
    assert form.editor.report().figures["damage_roll"] == "2d8p"
    control(window, "l")
    assert window.screen is form and "STR: must be a score" in window.message
    press(window, pygame.K_SPACE)
    control(window, "z")
    assert (form.editor.keys["str"], form.editor.faults()) == ("16/45", [])


def test_a_thief_is_offered_backstab_and_luck_and_a_talent_may_name_its_weapon(window, form):
    fill(window, Name="Pip", Weapon="dagger", Talents="attack bonus (knife)", **{"Other weapons": "knife"})
    assert "Backstab" not in [box.label for box in form.editor.boxes]
    fill(window, Class="thief", **{"Luck points": "21"})
    click(window, "box Backstab")
    assert (form.editor.keys["backstab"], form.editor.keys["luck_points"]) == (True, 21)
    assert [each["attack"] for each in figures(form)["weapons"]] == [0, 1]


def test_a_stat_block(window, form):
    click(window, "Stat block")
    type_in(window, "Brute\t\t\t\t34+4d8\t4\t+5\t-1\tpiercing 10, other 3\tn/a\t\t\t\t\t2d10p+6\t8\t4")
    assert form.editor.keys["dr"] == {"piercing": 10, "other": 3}
    assert [figures(form)[key] for key in ("hp", "attack", "damage_roll", "speed")] == [34 + 18, 5, "2d10p+6", 8]


def test_lists_skills_and_injuries_under_harnmaster(window, form):
    click(window, "HârnMaster")
    fill(window, Name="Maren", **{"Weapon in hand": "falch"})
    fill(window, Sword="70", Armor="mail cowl +1, quilt cowl,", Injuries="left thigh s2 H4")
    fill(window, **{"Other skills": "physician 30"})
    click(window, "remove quilt cowl")
    keys = form.editor.keys
    assert (keys["armor"], keys["skills"]) == (["mail cowl +1"], {"sword": 70, "physician": 30})
    assert keys["injuries"] == [{"location": "thigh", "side": "left", "level": "S2", "healing_rate": 4}]
    assert figures(form)["armor"]["skull"]["edge"] == 8 + 1


def test_a_party_file_is_added_to_and_keeps_its_comments_and_other_keys(window, tmp_path):
    path = tmp_path / "party.toml"
    path.write_text(
        '# Tuesdays\n[[fighter]]\nname = "Odo"  # the priest\nSTR = 9\nbonus = { lucky = { attack = 1 } }\n'
    )
    post(window, pygame.DROPFILE, file=str(path))
    fill(window, STR="12", **{"Bonus, lucky, attack": "2"})
    control(window, "n")
    fill(window, Name="Pip", Level="many")
    control(window, "n")
    control(window, "s")
    assert "# Tuesdays" in path.read_text() and "# the priest" in path.read_text()
    assert tomllib.loads(path.read_text())["fighter"] == [
        {"name": "Odo", "STR": 12, "bonus": {"lucky": {"attack": 2}}},
        {"side": "party", "name": "Pip", "level": "many"},
    ]
    assert not window.screen.editor.party.is_unsaved
    click(window, "Back")
    window.open_form()
    assert window.screen.editor.party.path == path.resolve()


def test_what_is_typed_outlasts_leaving_and_a_failed_copy_is_told(window, form, monkeypatch):
    def refuse(*_):
        raise WriteError("the disk is full")

    type_in(window, "Half done\t\t\t\tx")
    with monkeypatch.context() as patch:
        patch.setattr(keeping, "save", refuse)
        post(window, pygame.QUIT)
        assert window.is_open and window.dialog.shown.title == "What you typed could not be saved"
    click(window, "Stay")
    click(window, "Back")
    assert not isinstance(window.screen, FormScreen)
    window.open_form()
    assert window.screen.editor.keys == {"side": "party", "name": "Half done", "level": "x"}


def test_a_fighter_goes_to_the_lab_and_takes_his_own_place_there_after_a_change(window, form):
    fill(window, Name="Ada", Weapon="mace")
    control(window, "l")
    lab = window.screen.experiment
    at = lab.draft.points["Ada"]
    click(window, "Characters")
    fill(window, Weapon="dagger")
    control(window, "l")
    assert window.screen.experiment is lab and list(lab.draft.entrants) == ["Ada", "Orc"]
    assert (lab.draft.entrants["Ada"].entry.weapon, lab.draft.points["Ada"]) == ("dagger", at)


def test_actors_dropped_on_the_lab(window, tmp_path):
    window.open_lab()
    post(window, pygame.DROPFILE, file=str(written(tmp_path / "borin.json", ranger())))
    assert window.screen.experiment.chosen == "Borin" and "Foundry rounds it up" in window.message
    post(window, pygame.DROPFILE, file=str(written(tmp_path / "ysolde.json", archer())))
    assert "ysolde.json is for HârnMaster" in window.dialog.shown.rows[0].content
    click(window, "Open a HârnMaster lab")
    assert isinstance(window.screen, LabScreen) and list(window.screen.experiment.draft.entrants) == [
        "Ysolde",
        "Gargun",
    ]


def test_an_actor_opens_in_the_form_and_is_never_written_over(window, tmp_path):
    post(window, pygame.DROPFILE, file=str(written(tmp_path / "ysolde.json", archer())))
    form = window.screen
    assert (form.editor.party.path, form.editor.faults(), figures(form)["attack"]) == (None, [], 65)
    for box in form.editor.boxes:  # each box reads back what it shows
        before = form.editor.keys
        form.editor.fill(box, form.editor.texts(box))
        assert form.editor.keys == before
