"""Foundry actors of both game systems, with every total worked out by hand."""

import json
from pathlib import Path

import pytest

from tactics.common.errors import InputError
from tactics.files.party import write_party
from tactics.files.scenario import load_fighters, load_scenario
from tactics.files.sources import read_source
from tests.files.characters.actors import actor, archer, boar, brute, item, ranger, weapon, written

REAL = Path(__file__).parents[4] / "shared" / "characters" / "files"


@pytest.fixture
def sheet(tmp_path):
    """Returns an actor's figures as `sheet --json` has them, his keys, and the notes as one text."""

    def read(document):
        path = document if isinstance(document, Path) else written(tmp_path / "actor.json", document)
        roster = load_fighters(read_source(path))[1]
        (him,) = roster.members
        return roster.rules.display.sheet_report("", him.recruit).figures, him.table, "\n".join(roster.notes)

    return read


def test_an_hm3_character(sheet):
    figures, keys, notes = sheet(archer())
    # 6 + 6 + 4 + 8 lb of gear, and the rope; the axe that weighs nothing in Foundry covers the arrows and the cap.
    assert (figures["endurance"], figures["encumbrance"], figures["penalty"]) == (14, 2, 2 + 2)
    axe, shield, bow = figures["weapons"]
    assert (axe["attack"], axe["block"], axe["impact"]) == (80 + 20 - 15 - 20, 80 + 10 - 20, {"blunt": 6, "edge": 9})
    assert (shield["block"], shield["impact"]) == (62 + 20 - 20, {"blunt": 2})
    assert (bow["shoot"], bow["impact"], "block" in bow) == (90 - 20, {"point": 9}, False)
    assert (figures["initiative"], figures["move"]) == (60 - 20, 13 * 5 - 20)
    assert figures["armor"]["thorax"] == {"edge": 4, "point": 3, "blunt": 6} and not figures["armor"]["skull"]["edge"]
    assert keys["injuries"] == [{"location": "thigh", "level": "S2", "side": "left", "healing_rate": 4}]
    assert (keys["skills"]["herblore"], keys["skills"]["axe"], keys["equipment"]) == (33, 55, ["Rope"])
    assert "each spell: Balm of Gresan" in notes and "the macros of: Balm" in notes and "taken as hexes" in notes


def test_what_else_he_carries_weighs_on_him(sheet):
    figures, keys, _ = sheet(archer(item("miscgear", "Ore", weight=10, quantity=4)))
    assert (keys["baggage"], figures["encumbrance"]) == (40, 5)  # 64 lb / 14


def test_an_hm3_creature(sheet):
    figures, keys, notes = sheet(boar())
    assert (figures["attack"], figures["impact"], figures["move"]) == (66, {"point": 7}, 90)
    assert (keys["figure"], keys["hide"]) == ("beast", {"blunt": 4, "edge": (8 + 3 * 4) // 4, "point": 0})
    assert "has no DEX" in notes and "hide differs" in notes


def test_a_hackmaster_character(sheet):
    figures, keys, notes = sheet(ranger())
    assert (keys["str"], keys["dex"], keys["con"]) == ("16/13", "12/00", 14)
    assert (figures["hp"], figures["wounds"]) == (10 + 14 + 7 + 5 + 1, [6])
    assert (figures["threshold"], figures["dr"]) == (37 * 36 // 100, 6 - 2 + 1)
    pick, cudgel = figures["weapons"]
    assert pick["attack"] == 1 + 2 + 2 + 1  # DEX, class, specialization, talent
    assert pick["defense"] == 1 - 4 + 1 + 4  # DEX, armor, his own, shield
    assert pick["initiative"] == 1 + 2 + 2  # DEX, WIS, armor; the class's column does not count
    assert (pick["damage_roll"], pick["speed"], pick["reach"]) == ("2d6p+4", 10 + 1 - 1 - 1, 3 - 1 + 1)
    assert (cudgel["attack"], cudgel["damage_roll"]) == (1 + 2 - 2, "d6p+1")  # he is not proficient
    assert "Foundry rounds it up to 14" in notes and "{d6p, d6p}kl" in notes


def test_a_hackmaster_character_keeps_his_class_table_talents_spells_and_load(sheet):
    more = [
        item("talent", "Tough as Nails", type=1),
        item("talent", "Silver Tongue", type=1),
        item("spell", "Cure Minor Wound", divine=True, prepped=2),
        item("spell", "Moonbeam", divine=True, prepped=1),
        item("item", "Torch", state=1, weight=1.5, qty=4),
    ]
    figures, keys, notes = sheet(ranger(*more, luck={"value": 7}))
    assert (keys["race"], keys["class"], keys["talents"]) == ("dwarf", "warden (Borin)", ["tough as nails"])
    assert (keys["spells"], keys["luck_points"], keys["load"]) == (["cure minor wound"] * 2, 7, 5 + 3 + 3 + 6)
    assert figures["parts"]["speed"]["specialization"] == -1
    assert "talents: Silver Tongue" in notes and "[[spell]] table: Moonbeam" in notes


def test_dishonor_begins_at_3_and_twice_the_level(sheet):
    assert [sheet(ranger(honor={"value": honor}))[0]["attack"] for honor in (9, 10)] == [5, 6]


def test_a_hackmaster_beast_adds_his_gear_to_his_numbers(sheet):
    mail = item("armor", "Mail", state=2, armortype="heavy", bonus={"base": {"dr": 5, "def": -5, "init": 2, "spd": 2}})
    figures, keys, _ = sheet(brute(weapon("Tusks", "2d8p", 8, innate=True, state=0), mail))
    assert [figures[key] for key in ("attack", "initiative", "dr", "speed", "hp")] == [4, 5, 5, 8 + 2 - 1, 40]
    assert (keys["defense"], keys["size"], keys["tenacity"], figures["damage_roll"]) == (-6, "large", "brave", "2d8p+2")
    assert keys["trauma_save"] == "n/a"
    assert "no weapon, and so no damage dice" in sheet(brute())[2]


@pytest.mark.parametrize("make", [archer, ranger])
def test_an_actor_from_before_foundry_10_gives_the_same_sheet(sheet, make):
    old = json.loads(json.dumps(make()).replace('"system":', '"data":'))
    del old["_stats"]
    assert sheet(old) == sheet(make())


@pytest.mark.parametrize(("make", "scenario"), [(archer, "harn-alley"), (boar, "harn-alley"), (ranger, "alley")])
def test_an_included_actor_fights_and_is_saved_without_changing_the_catalog(tmp_path, make, scenario):
    path, name = written(tmp_path / "actor.json", make()), make()["name"]
    loaded = load_scenario(scenario, [f"include={path}", f"{name}.side=red", "seconds=20"])
    assert any("from Foundry" in note for note in loaded.notes)
    assert all(each["name"].endswith(f"({name})") for each in read_source(path).document["weapon"])
    with loaded.fight(1) as fight:
        fight.run()
        write_party(loaded, fight, ["red"], tmp_path / "party.toml")
    assert name in [each.entry.name for each in load_fighters(read_source(tmp_path / "party.toml"))[1].members]


@pytest.mark.parametrize(
    ("document", "message"),
    [
        (item("weapon", "Axe"), "a Foundry VTT item (Axe, of type 'weapon'), not a character"),
        (actor("hm3", "container", "Cart"), "a Foundry VTT container (Cart)"),
        ({"name": "Inn", "width": 100, "walls": []}, "a Foundry VTT scene, not an actor"),
        (actor("dnd5e", "character", "Tav"), "the game system 'dnd5e'"),
        (archer(), "is a Foundry actor for harnmaster, and this scenario's rules are hackmaster"),
        (brute(atk="@level"), "Brute: system.bonus.misc.atk must be a number, not '@level'"),
    ],
)
def test_a_file_that_cannot_join_is_named_for_what_it_is(tmp_path, document, message):
    with pytest.raises(InputError) as refused:
        load_scenario("alley", [f"include={written(tmp_path / 'file.json', document)}"])
    assert message in str(refused.value)


def test_two_actors_of_one_name_are_not_laid_over_each_other(tmp_path):
    paths = json.dumps([str(written(tmp_path / name, brute())) for name in ("a.json", "b.json")])
    with pytest.raises(InputError, match="both named 'Brute'"):
        load_scenario("alley", [f"include={paths}"])


@pytest.mark.skipif(not REAL.exists(), reason="the shared files are absent")
def test_the_real_files(sheet):
    orc, keys, _ = sheet(REAL / "hm5e-orc.json")
    assert (orc["attack"], keys["defense"], orc["initiative"], orc["damage_roll"], orc["dr"]) == (3, -4, 5, "2d8p+2", 3)
    assert (keys["hp"], keys["saves"]) == ("d8+23", {"physical": 4, "mental": 1, "dodge": 3})
    guard, _, _ = sheet(REAL / "hm3-jedes-guard.json")
    assert (guard["endurance"], guard["attack"], guard["defense"]) == (13, 65 + 20 - 10 - 25, 65 + 20 - 25)
    assert guard["armor"]["skull"] == {"edge": 3 + 4 + 10, "point": 2 + 3 + 6, "blunt": 5 + 2 + 6}
    with pytest.raises(InputError, match="item"):
        sheet(REAL / "hm5e-fighter-class-item.json")
