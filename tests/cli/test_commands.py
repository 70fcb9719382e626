import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from PIL import Image

ROOT = Path(__file__).parents[2]


def test_run_prints_one_json_event_a_line_and_nothing_else(tactics):
    code, out, err = tactics("run", "alley", "--json", "--seed", 7)
    events = [json.loads(line) for line in out.splitlines()]
    assert (code, err, events[0]["type"], events[0]["seed"], events[-1]["type"]) == (0, "", "start", 7, "end")
    assert [event["second"] for event in events] == sorted(event["second"] for event in events)


def test_a_seed_that_is_drawn_is_shown_and_gives_that_fight_again(tactics):
    _, out, _ = tactics("run", "alley")
    assert tactics("run", "alley", "--seed", re.search(r"seed (\d+)", out)[1])[1] == out


def test_the_log_writes_out_each_sum(tactics):
    _, out, _ = tactics("run", "alley-story", "--until", 27)
    assert "damage d4p[3] + d4p[2] -4 slam +3 bonus -2 halved, by his feat = 2" in out
    assert "presses" not in out


def test_names_stay_text(tactics):
    assert "[red]Bob[/] <b> hits" in tactics("run", "alley", "--seed", 1, "--set", "Red.name=[red]Bob[/] <b>")[1]


def test_faces_left_over_get_a_warning(tactics):
    code, _, err = tactics("run", "alley", "--seed", 1, "--set", "Red.dice.feat=[3]")
    assert (code, "fighter 'Red': dice.feat: [3] never came to be rolled" in err) == (0, True)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("run ally", "unknown scenario 'ally'; did you mean 'alley'?"),
        ("run gone.toml", "there is no file 'gone.toml'"),
        ("run .", "cannot read it"),
        ("run alley --seed 1 --set Red.dice.attack=21", "dice.attack: a d20 cannot show 21"),
        ("play alley --side green", "unknown side 'green'"),
        ("render alley -o x.bmp", "end the name in .png"),
        ("render alley -o gone/x.png", "there is no folder 'gone'"),
        ("render alley -o x.gif --from 9 --to 3", "--from 9 comes after --to 3"),
        ("render alley-story -o x.gif --from 99", "this fight is over at second 43"),
        ("render alley -o x.png --overlay rech", "did you mean 'reach'?"),
        ("map alley -o x.png", "end the name in .toml"),
        ("map alley -o gone/x.toml", "cannot write it"),
        ("list wepons", "did you mean 'weapons'?"),
    ],
)
def test_bad_input_exits_2_with_a_message_and_writes_nothing(tactics, tmp_path, monkeypatch, arguments, message):
    monkeypatch.chdir(tmp_path)
    code, out, err = tactics(*arguments.split())
    assert (code, out, list(tmp_path.iterdir())) == (2, "", [])
    assert message in err


def test_map_gives_its_size_and_rows(tactics):
    facts = json.loads(tactics("map", "alley", "--json")[1])
    assert (facts["width"], facts["height"], len(facts["rows"]), facts["rows"][9][28:32]) == (44, 21, 21, "++++")


def test_sheet_gives_each_number_and_its_parts(tactics):
    red, _ = json.loads(tactics("sheet", "alley", "--json")[1])
    wanted = {"name": "Red", "attack": 3, "defense": -2, "initiative": 3, "damage": 3, "speed": 13, "reach": 7}
    assert (wanted | {"hp": 55, "threshold": 24, "bp": 3}).items() <= red.items()
    assert re.search(r"speed +13 +\+14 weapon -1 class", tactics("sheet", "alley")[1])


def test_check_goes_through_every_file_and_takes_a_party_file(tactics, tmp_path):
    (tmp_path / "party.toml").write_text('[[fighter]]\nname = "Ann"\n')
    (tmp_path / "bad.toml").write_text('[[fighter]]\nname = "Ann"\nhp = 0\n')
    code, out, err = tactics("check", tmp_path / "bad.toml", tmp_path / "party.toml", "alley-story", "tavern")
    assert (code, out.count(": ok"), "bad.toml: fighter 'Ann': hp" in err) == (2, 3, True)
    assert json.loads(tactics("sheet", tmp_path / "party.toml", "--json")[1])[0]["hp"] == 20


@pytest.mark.parametrize(
    ("kind", "word"),
    [
        ("scenarios", "alley-story"),
        ("map", "tavern"),
        ("Weapons", "halberd"),
        ("armour", "plate mail"),
        ("shields", "buckler"),
        ("races", "dwarf"),
        ("class", "thief"),
        ("templates", "dire wolf"),
        ("styles", "bull_rush"),
        ("switches", "wall_slam"),
        ("orders", "pick_up"),
    ],
)
def test_list(tactics, kind, word):
    assert word in tactics("list", kind)[1]


def without_a_display(*arguments):
    environment = {
        key: value for key, value in os.environ.items() if key not in ("SDL_VIDEODRIVER", "DISPLAY", "WAYLAND_DISPLAY")
    }
    command = [sys.executable, "-m", "tactics", *map(str, arguments)]
    return subprocess.run(
        command, env=environment | {"XDG_RUNTIME_DIR": "/nonexistent"}, capture_output=True, text=True, timeout=400
    )


only_linux = pytest.mark.skipif(sys.platform != "linux", reason="elsewhere there is always a display")


@only_linux
def test_with_no_display_the_bare_command_tells_the_story_as_text():
    done = without_a_display()
    assert (done.returncode, done.stdout.startswith("The alley story")) == (0, True)
    assert "no display" in done.stderr
    assert "tactics render" in done.stderr


@only_linux
def test_with_no_display_play_exits_2_and_names_run_and_render():
    done = without_a_display("play", "alley")
    assert (done.returncode, done.stdout) == (2, "")
    assert all(name in done.stderr for name in ("tactics run", "tactics render"))


def test_the_storys_clip_needs_no_display_and_is_under_5_mb(tmp_path):
    clip = tmp_path / "story.gif"
    assert without_a_display("render", "alley-story", "-o", clip).returncode == 0
    with Image.open(clip) as image:
        assert (image.n_frames > 200, clip.stat().st_size < 5_000_000) == (True, True)


@pytest.mark.parametrize(("name", "animated"), [("x.png", False), ("x.webp", True)])
def test_render_a_stretch(tactics, tmp_path, name, animated):
    assert tactics("render", "alley-story", "-o", tmp_path / name, "--from", 12, "--to", 12)[0] == 0
    with Image.open(tmp_path / name) as image:
        assert image.is_animated == animated


def blocks(language):
    pages = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
    return [
        block
        for page in pages
        for block in re.findall(rf"```{language}\n(.*?)```", page.read_text(encoding="utf-8"), re.S)
    ]


def test_the_manuals_files_and_commands_work(tactics, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    # `tactics odds` stops at its first fight, a short one, and starts no process.
    monkeypatch.setattr("tactics.analysis.stopping.StoppingRule.is_met", lambda goal, so_far: True)
    monkeypatch.setattr("tactics.cli.workers.command_pool", lambda jobs: ThreadPoolExecutor(1))
    names = []
    for block in [
        each for each in blocks("toml") if '.json"' not in each
    ]:  # the manual has no Foundry actor to include
        names.append(re.match(r"# (\S+\.toml)", block)[1])
        Path(names[-1]).write_text(block, encoding="utf-8")
    assert tactics("check", *names)[::2] == (0, "")
    commands = [
        shlex.split(line, comments=True)[1:]
        for block in blocks("sh")
        for line in block.splitlines()
        if line.startswith("tactics ")
    ]
    quick = [
        each
        for each in commands
        if each
        and each[0] not in ("play", "lab")
        and not any(word.endswith(("gif", "vtt", "borin.json")) for word in each)
    ]
    assert len(quick) >= 5
    for command in quick:
        assert tactics(*command, *["--set", "seconds=1"] * (command[0] == "odds"))[0] == 0, command


def test_the_sheet_of_an_empty_file_says_that_it_has_no_fighter(tactics, tmp_path):
    (tmp_path / "empty.toml").touch()
    assert tactics("sheet", tmp_path / "empty.toml") == (0, "", "note: the file has no [[fighter]]\n")


def test_map_shows_a_maps_own_characters_and_their_rules_and_a_copy_keeps_them(tactics, tmp_path):
    out = tactics("map", "rampart")[1]
    assert "wwww" in out
    assert "opens only from the east; DR 6 and 30 hp with `breakage`" in out
    tactics("map", "rampart", "-o", tmp_path / "copy.toml")
    assert tactics("map", tmp_path / "copy.toml")[1] == out
    found = json.loads(tactics("map", "rampart", "--json")[1])
    assert (found["rows"][0][20], found["drawn"][0][20], found["legend"]["w"]["name"]) == ("v", "w", "moat")


def test_a_preview_gives_the_chances_of_a_fall_and_a_hazard(tactics):
    edge = json.loads(tactics("preview", "lesson-drops", "Red", "Blue", "--json")[1])
    assert 0 == edge["hazard"] < edge["fall"] < edge["knockback"]
    assert f"Over the edge {edge['fall']:7.2%}" in tactics("preview", "lesson-drops", "Red", "Blue")[1]
    assert "Onto a hazard" in tactics("preview", "lesson-hazards", "Smith", "Raider", "--set", "Smith.at=[17, 19]")[1]
