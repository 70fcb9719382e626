import json
import tomllib

import pytest

from tactics.common.errors import InputError
from tactics.engine.state.inputs import Ruled, Ruling
from tactics.files.editing.draft import Draft
from tactics.files.party import write_party
from tactics.files.scenario import find_source, load_fighters, load_scenario
from tactics.ui.lab.experiment import Experiment
from tests import arena
from tests.arena import attack, blue, red, scenario, watch
from tests.harnmaster import arena as harn


def saved(loaded, path):
    with loaded.fight(0) as fight:
        fight.run()
        write_party(loaded, fight, ["blue"], path / "party.toml")
    return tomllib.loads((path / "party.toml").read_text(encoding="utf-8"))


def next_scenario(path, rules):
    fighters = '[{ name = "Blue", at = [9, 6] }, { name = "Ann", side = "blue", str = 9 }, { name = "Foe", str = 9 }]'
    text = f'rules = "{rules}"\ninclude = "party.toml"\nmap.size = [30, 12]\nseconds = 3\nfighter = {fighters}'
    (path / "next.toml").write_text(text)
    return load_scenario(path / "next.toml")


def test_a_man_who_is_down_is_saved_with_his_wounds_and_starts_the_next_fight_out(tmp_path):
    striker = red(attack(), dice={"attack": [15], "damage": [5, 6]})
    party = saved(scenario(striker, blue(hp=9, wounds=[2], dice={"defense": [3]})), tmp_path)
    assert party["fighter"][0]["wounds"] == [2, 5 + 6 + 3]  # 3 for the margin
    loaded = next_scenario(tmp_path, "hackmaster")
    assert loaded.notes == (
        "fighter 'Blue': his wounds leave him -7 of his 9 hit points, so he starts out of the fight",
    )
    with loaded.fight(0) as fight:
        assert [(each.fighter, each.reason) for each in fight.events if each.type == "out"] == [("Blue", "wounds")]
        him = watch(fight).fighters["Blue"]
    assert (him.side, him.hp, him.out, him.gear.weapon.name) == ("blue", -7, "wounds", "longsword")


def test_a_dead_harnmaster_man_is_saved_and_starts_the_next_fight_dead(tmp_path):
    faces = {"attack": harn.CS, "impact": [6, 6, 6, 6], "location": harn.SKULL}
    victim = harn.blue(harn.defend("ignore"), dice={"kill": [6] * 5})
    (him,) = saved(harn.scenario(harn.red(attack(aspect="edge"), dice=faces), victim), tmp_path)["fighter"]
    assert (him["dead"], him["injuries"]) == (True, [{"location": "skull", "level": "G5"}])
    with next_scenario(tmp_path, "harnmaster").fight(0) as fight:
        him = watch(fight).fighters["Blue"]
    assert (him.side, him.out) == ("blue", "dead")


FALLEN = {
    "hackmaster": (arena, {"hp": 9, "wounds": [9]}, {"hp": 5}),
    "harnmaster": (harn, {"dead": True}, {"states": {"healed": True}}),
    "a rider": (harn, {"dead": True, "steed": "lankum", "at": (22, 6)}, {"states": {"healed": True}}),
}


@pytest.mark.parametrize("case", FALLEN)
def test_one_who_starts_out_can_be_healed_and_stands_in_the_lab(case):
    rules, keys, healing = FALLEN[case]
    loaded = rules.scenario(rules.red(), rules.blue(**keys), rules.man("Ann", (5, 3), side="blue"))
    with loaded.fight(0, [Ruled(2, Ruling(fighter="Blue", **healing))]) as fight:
        watch(fight)
    assert [(each.second, each.type) for each in fight.events if each.type in ("out", "wake")] == [
        (0, "out"),
        (2, "wake"),
    ]
    lab = Experiment(Draft.copy_of(loaded), None)
    assert lab.view.fighters["Blue"].out is None
    lab.close()


@pytest.mark.parametrize(
    ("case", "doubter"), [("hackmaster", {"tenacity": "steady"}), ("harnmaster", {"morale": True})]
)
def test_one_who_starts_out_is_no_loss_to_morale(case, doubter):
    rules, keys, _ = FALLEN[case]
    loaded = rules.scenario(
        rules.red(), rules.blue(**keys), rules.man("Ann", (5, 3), side="blue", **doubter), seconds=12
    )
    with loaded.fight(0) as fight:
        fight.run()
    assert (fight.end.reason, [each for each in fight.events if "morale" in each.type]) == ("time", [])


def test_the_file_defines_only_the_partys_own_gear(tmp_path):
    weapons = [{"name": name, "damage": "d8", "speed": 9} for name in ("cleaver", "hook")] + [
        {"name": "mace", "speed": 3}
    ]
    fighters = red(weapon="hook", carried=["bite"]), blue(carried=["Cleaver", "mace"], armor="Apron Armor")
    loaded = scenario(*fighters, weapon=weapons, armor=[{"name": "apron", "dr": 1}])
    for each in (loaded, Draft.copy_of(loaded).scenario):  # a copy, like a recording, spells out all that is in use
        party = saved(each, tmp_path)
        assert [table["name"] for table in party["weapon"] + party["armor"]] == ["mace", "cleaver", "apron"]


@pytest.mark.parametrize("name", ["alley", "harn-alley"])
def test_a_count_of_0_leaves_a_fighter_out(name):
    loaded = load_scenario(name, ["Blue.count=3", "Blue 2.count=0"])
    assert [each.name for each in loaded.setup.entrants] == ["Red", "Blue 1", "Blue 3"]
    assert [each.entry.name for each in load_fighters(find_source(name), ["Red.count=0"])[1].members] == ["Blue"]


@pytest.mark.parametrize("name", ["alley", "harn-alley"])
def test_notes_reach_the_view_and_only_those_that_are_given_are_in_the_start_event(name):
    with load_scenario(name, ["Red.notes=Owes the <b>innkeeper</b>"]).fight(0) as fight:
        assert [each.notes for each in watch(fight).fighters.values()] == ["Owes the <b>innkeeper</b>", ""]
        assert ["notes" in each for each in json.loads(fight.events[0].to_json())["fighters"]] == [True, False]


def test_a_corrected_talent_that_the_survivors_lack_is_not_saved_with_them(tmp_path):
    loaded = scenario(red(), blue(), seconds=1, talent=[{"name": "tough hide", "modifiers": {"dr": 2}}])
    assert "talent" not in saved(loaded, tmp_path)


def test_a_catalog_table_that_the_rules_lack_is_refused():
    with pytest.raises(InputError, match=r"these rules have no \[\[race\]\]"):
        harn.scenario(harn.red(), harn.blue(), race=[{"name": "elf"}])
