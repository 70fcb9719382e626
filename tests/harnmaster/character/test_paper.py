"""A sheet as a player types it."""

import json
import tomllib
from pathlib import Path

import pytest

from tactics.common.errors import InputError
from tactics.files.editing.draft_files import open_draft, save_draft
from tactics.files.party import write_party
from tactics.files.scenario import find_source, load_scenario
from tests.harnmaster import arena as harn

AS_TYPED = Path(__file__).parents[4] / "shared" / "faults" / "harn-as-typed.toml"
SHEET = """
rules = "harnmaster"
map = "alley"
seconds = 1
[[armor]]
name = "lucky coat"
material = "cloth"
covers = ["thorax"]
protection = { edge = 2 }
[[fighter]]
name = "Maren"
str = 10
sta = 10
wil = 10
agl = 12
eye = 15
aur = 8
endurance = 14
move = "11 hexes"
sunsign = "Aralius"
notes = "Fears <b>dogs</b>."
skills = { sword = 70, physician = 40, hiding = 20, "Language: Ivinian" = 55 }
weapon = "broadsword"
armor = ["Mail Hauberk +2", "linen shirt \N{MINUS SIGN}3", "lucky coat (+1)"]
injuries = [{ location = "thigh", side = "left", level = "M1", healing_rate = 5 }]
[[fighter]]
name = "Gargun"
template = "gargun"
"""


@pytest.fixture
def path(tmp_path):
    (tmp_path / "sheet.toml").write_text(SHEET, encoding="utf-8")
    return tmp_path / "sheet.toml"


def test_quality_endurance_and_hexes_reach_the_numbers(tactics, path):
    her = json.loads(tactics("sheet", path, "--json")[1])[0]
    # Mail 8/5/2 + 2; the shirt's 1 goes no lower than 0; the coat 2/1/1 + 1.
    assert her["armor"]["thorax"] == {"edge": 10 + 0 + 3, "point": 7 + 0 + 2, "blunt": 4 + 0 + 2}
    assert (her["endurance"], her["move"]) == (14, 55 - 5 * her["penalty"])
    shown = tactics("sheet", path)[1]
    assert "eye 15, aur 8" in shown and "physician 40, hiding 20, Language: Ivinian 55" in shown


def test_armor_quality_shows_by_name_in_a_blow():
    events = harn.struck(harn.THORAX, [6, 6, 6], armor=["mail hauberk +2"]).events
    (injury,) = (each for each in events if each["type"] == "injury")
    assert (injury["effective"], injury["armor"]) == (18 + 5 - 8 - 2, {"mail": 8, "quality": 2})


def test_what_no_fight_uses_is_kept_by_survivors_and_by_the_lab(path):
    loaded, typed = load_scenario(path), tomllib.loads(SHEET)["fighter"][0]
    with loaded.fight(0) as fight:
        write_party(loaded, fight, ["maren"], path.with_name("party.toml"))
    draft, home = open_draft(find_source(path))
    save_draft(draft.with_keys("Maren", {"str": 11}), home, path.with_name("lab.toml"))
    for name in ("party.toml", "lab.toml"):
        saved = tomllib.loads(path.with_name(name).read_text(encoding="utf-8"))
        for key in ("eye", "aur", "sunsign", "notes", "skills", "armor", "injuries", "endurance"):
            assert saved["fighter"][0][key] == typed[key]
        assert [each["name"] for each in saved["armor"]] == ["lucky coat"]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ("skills.dodeg=50", "did you mean 'dodge'?"),
        ("skills.kite=50", "did you mean 'kite shield'?"),
        ("endurence=12", "did you mean 'endurance'?"),
        ("sunsine=Ahnu", "did you mean 'sunsign'?"),
        ("armor=mail hauberk +9", "from -5 to +5"),
        ("armor=mail hawberk +1", "did you mean 'mail hauberk'?"),
    ],
)
def test_a_slip_is_refused(path, change, message):
    with pytest.raises(InputError) as refused:
        load_scenario(path, [f"Maren.{change}"])
    assert message in str(refused.value)


def test_a_move_in_bare_hexes_and_a_piece_worn_twice_get_notes(path):
    notes = load_scenario(path, ["Maren.move=11", 'Maren.armor=["mail cowl", "mail cowl +1"]']).notes
    assert 'write move = "11 hexes"' in notes[0] and "2 layers of mail cowl" in notes[1]


@pytest.mark.skipif(not AS_TYPED.exists(), reason="the shared files are absent")
def test_the_shared_sheet_opens():
    with load_scenario(AS_TYPED).fight(1) as fight:
        fight.run()
        assert any(each.type == "attack" for each in fight.events)
