import json
import os
from pathlib import Path

import pytest

from tactics.common.errors import InputError
from tactics.engine.state.inputs import Reseeded, Ruled, Ruling
from tactics.files.party import write_party
from tactics.files.recording import Recording, first_difference, read_recording, write_recording
from tactics.files.scenario import load_scenario
from tactics.files.skirmish import skirmish, teams
from tactics.files.sources import read_source
from tests.arena import attack, blue, brawling, red, scenario

FORMAT_1 = Path(__file__).parent / "format-1"


def saved_and_read(loaded, fight, path):
    write_recording(
        Recording(loaded.rules, loaded.document, loaded.map, fight.seed, fight.inputs, fight.events, fight.second), path
    )
    return read_recording(read_source(path))


@pytest.mark.parametrize(("name", "sets"), [("alley", ["Blue.control=brawler"]), ("lesson-pressing", [])])
def test_a_twin_that_is_saved_and_reloaded_every_second_stays_equal(tmp_path, name, sets):
    loaded = load_scenario(name, [*sets, "seconds=24"])
    changes = [Reseeded(9, 4), Ruled(11, Ruling(fighter="Red", hp=33))]
    with loaded.fight(5, changes) as whole:
        whole.run()
    twin = loaded.fight(5, changes)
    while not twin.end:
        twin.step()
        to_come = [each for each in changes if each.second > twin.second and each not in twin.inputs]
        saved = saved_and_read(loaded, twin, tmp_path / "twin.json")
        assert saved.events == twin.events
        twin.close()
        loaded = saved.scenario()
        twin = loaded.fight(saved.seed, [*saved.inputs, *to_come], saved.second)
    twin.close()
    assert twin.events == whole.events


@pytest.mark.parametrize("flags", [[], ["--json"]])
def test_replay_prints_what_run_did(tactics, tmp_path, flags):
    ran = tactics("run", "wolves", "--seed", 2, "--until", 15, "--record", tmp_path / "r.json", *flags)
    assert tactics("replay", tmp_path / "r.json", *flags) == ran


def test_a_recording_whose_keys_were_sorted_gives_a_round_in_the_order_of_its_turns(tactics, tmp_path):
    path = tmp_path / "r.json"
    tactics("run", "harn-ambush", "--seed", 1, "--until", 1, "--set", "*.control=brawler", "--record", path)
    path.write_text(json.dumps(json.loads(path.read_bytes()), sort_keys=True))
    assert "Round 1: Sir Aldric 69, Guard 1 47, Guard 2 47, " in tactics("replay", path)[1]


def test_a_recording_needs_no_other_file_and_no_template(tmp_path):
    loaded = brawling("goblin-crypt")
    with loaded.fight(1) as fight:
        fight.run(12)
    saved = saved_and_read(loaded, fight, tmp_path / "r.json")
    assert "template" not in json.dumps(saved.document)
    with saved.scenario().fight(1, saved.inputs, 12) as again:
        assert first_difference(saved.events, again.events) is None


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda text: text[:900], "may have been cut off"),
        (lambda text: text.replace('"format": 1', '"format": 2'), "from a newer Tactics"),
        (lambda text: text.replace('"type": "knockback"', '"type": "dance"'), "unknown type 'dance'"),
        (lambda text: text.replace('"feet": ', '"feet": "far", "x": '), "is damaged: feet"),
        (
            lambda text: text.replace('"type": "due", "fighter": "', '"type": "due", "fighter": "X'),
            "its events are damaged",
        ),
    ],
)
def test_a_spoiled_recording_is_refused(tactics, tmp_path, spoil, message):
    (tmp_path / "r.json").write_text(spoil((FORMAT_1 / "recording.json").read_text(encoding="utf-8")), encoding="utf-8")
    code, out, err = tactics("replay", tmp_path / "r.json")
    assert (code, out, message in err) == (2, "", True)


def test_a_write_that_fails_leaves_the_old_file_whole(tmp_path, monkeypatch):
    path = tmp_path / "r.json"
    path.write_text("old")

    def full(*arguments):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "replace", full)
    with pytest.raises(InputError, match="No space left"):
        write_recording(read_recording(read_source(FORMAT_1 / "recording.json")), path)
    assert (path.read_text(), list(tmp_path.iterdir())) == ("old", [path])


def test_the_files_of_format_1_open_whole(tactics, tmp_path):
    """These files are never changed: every later version must open them."""
    loaded = load_scenario(FORMAT_1 / "scenario.toml")
    assert [(each.name, each.side) for each in loaded.setup.entrants] == [
        ("Åsa", "party"),
        ("Orc 1", "orc"),
        ("Orc 2", "orc"),
    ]
    assert (loaded.map.title, loaded.setup.terrain.plan.width, len(loaded.setup.terrain.plan.doors)) == (
        "Guardroom",
        24,
        1,
    )
    saved, written = (
        read_recording(read_source(FORMAT_1 / "recording.json")),
        json.loads((FORMAT_1 / "recording.json").read_bytes()),
    )
    assert [event.type for event in saved.events] == [event["type"] for event in written["events"]]
    assert {each.type for each in saved.inputs} == {"order", "answer", "ruling", "seed", "table_dice"}
    assert saved.scenario().setup.entrants[0].recruit.hp == 34
    assert tactics("render", FORMAT_1 / "recording.json", "-o", tmp_path / "x.png")[0] == 0


def test_the_typed_dice_and_the_ruling_of_a_format_1_recording_play_again_alike():
    saved = read_recording(read_source(FORMAT_1 / "typed-dice.json"))
    with saved.scenario().fight(saved.seed, saved.inputs, saved.second) as again:
        blow = next(event for event in again.events if event.type == "damage")
        assert first_difference(saved.events, again.events) is None
    assert ([each.faces for each in blow.roll.rolls], blow.hp) == ([(8, 7), (5,)], 58)


def test_the_survivors_keep_their_wounds_and_their_effects_for_the_next_fight(tmp_path):
    striker = red(attack(style="called", aim="arms"), attack=9, dice={"attack": [12], "damage": [2, 5], "aim": [1, 1]})
    loaded = scenario(striker, blue(str=16, wounds=[3], carried=["dagger"], dice={"defense": [14], "check": [20]}))
    with loaded.fight(1) as fight:
        fight.run()
        assert write_party(loaded, fight, ["blue"], tmp_path / "party.toml") == ["Blue"]
    (tmp_path / "next.toml").write_text('include = ["party.toml"]\nmap = "yard"\n[[fighter]]\nname = "Foe"\n')
    with load_scenario(tmp_path / "next.toml").fight(1) as fight:
        gear = next(event for event in fight.events if event.type == "gear")
        assert (fight.events[0].fighters[0].hp, gear.weapon, gear.damage) == (60 - 3 - 8, None, "2d4p-2")


@pytest.mark.parametrize("team", teams())
def test_each_team_can_meet_itself_in_a_quick_skirmish(team):
    entrants = skirmish("alley", team, team, "hard").setup.entrants
    assert [each.side for each in entrants] == ["red"] * (len(entrants) // 2) + ["blue"] * (len(entrants) // 2)


def test_a_recording_keeps_the_scenarios_own_weapons_for_whoever_joins_later():
    loaded = scenario(red(), blue(), weapon=[{"Name": "cleaver", "damage": "d8", "speed": 9}])
    assert [weapon["name"] for weapon in loaded.document["weapon"]] == ["longsword", "cleaver"]
