import json
from pathlib import Path

import pytest

from tactics.common.errors import InputError
from tactics.common.resources import parse_toml
from tactics.files.recording import read_recording
from tactics.files.sources import read_source

RECORDING = Path(__file__).parents[1] / "format-1" / "recording.json"
TOO_DEEP = "nested too deeply"
REFUSED = {
    "a long dotted key": ("a." * 50_000 + "a = 1", TOO_DEEP),
    "a long heading": ("[" + '"a" . ' * 50_000 + "a]", TOO_DEEP),
    "dotted keys within each other": ("seconds = " + "{ a.a.a.a.a.a.a.a.a.a = " * 150 + "1" + "}" * 150, TOO_DEEP),
    "too much TOML": ("#" * 8_000_001, "the limit of 8 MB for TOML"),
    "a side that no float holds": (f"size = [{10**400}, 10]", "size (item 1): must be at most 1,000,000"),
    "a flood of mistakes": ("".join(f"k{number} = 1\n" for number in range(80)), "and 30 more mistakes"),
    "a name that no file has": ('include = "a\\u0000"', "a\\x00: cannot read it: no file can have that name"),
    "a picture's name too long": (f'size = [9, 9]\npicture = "{"x" * 300}"', "picture: there is no file"),
    "an empty key for a name": ('[[fighter]]\n"" = "Ann"', "fighter 1: name: must be given"),
    "a Windows path": ('map = "C:\\Users\\me\\inn.dd2vtt"', "Write a path with / in place of each backslash"),
    "a no-break space": ("seconds =\xa030", "in 'seconds =\\xa030'. Type a plain space"),
    "a code fence": ("```toml\nseconds = 30\n```", "(at line 1, column 1), in '```toml'"),
    "a newer recording, laid out anew": ('{"format": "2", "tactics": "9.0", "story": []}', "from a newer Tactics"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_a_file_is_refused_with_its_cause(tactics, tmp_path, case):
    text, message = REFUSED[case]
    (tmp_path / "x.toml").write_text(text, encoding="utf-8")
    code, out, err = tactics("check", tmp_path / "x.toml")
    assert (code, out) == (2, "")
    assert message in err


def test_a_row_of_pillars_is_not_taken_for_a_dotted_key():
    assert parse_toml(f'rows = """\n{"o." * 99}o\n"""') == {"rows": "o." * 99 + "o\n"}


def test_a_chain_of_includes_has_an_end(tactics, tmp_path):
    for number in range(102):
        (tmp_path / f"{number}.toml").write_text(f'include = "{number + 1}.toml"')
    code, _, err = tactics("check", tmp_path / "0.toml")
    assert (code, err.endswith("a scenario may include at most 100 files\n")) == (2, True)


@pytest.mark.parametrize(
    ("kind", "keys", "message"),
    [
        ("start", {"title": "\x1b[2J"}, "holds a control character"),
        ("start", {"map": {"width": 1, "height": 1, "rows": ["." * 2001]}}, "the map is 2,001 x 1 ft"),
        ("start", {"fighters": []}, "1 to 1,000 fighters, not 0"),
        ("move", {"to": [10**400, 1]}, "no fight has a number such as 1000"),
        ("move", {"to": [25, 1]}, "a point off the map"),
        ("move", {"path": []}, "a point off the map"),
        ("face", {"foe": "Nobody"}, "name that cannot be"),
        ("gear", {"reach": 10**8}, "a size"),
        ("move", {"cause": "dance"}, "tells of something that these rules do not have"),
    ],
)
def test_a_recording_whose_events_could_not_be_shown_is_refused(tactics, tmp_path, kind, keys, message):
    saved = json.loads(RECORDING.read_bytes())
    next(event for event in saved["events"] if event["type"] == kind).update(keys)
    (tmp_path / "r.json").write_text(json.dumps(saved))
    code, out, err = tactics("replay", tmp_path / "r.json")
    assert (code, out) == (2, "")
    assert message in err


@pytest.mark.parametrize("keys", [{"do": "dance"}, {"target": "Nobody"}, {"style": "wild"}])
def test_a_recording_with_a_damaged_order_can_be_watched_but_not_played_on(tmp_path, keys):
    saved = json.loads(RECORDING.read_bytes())
    saved["inputs"][6]["order"].update(keys)
    (tmp_path / "r.json").write_text(json.dumps(saved))
    recording = read_recording(read_source(tmp_path / "r.json"))
    with pytest.raises(InputError, match="input 7 is damaged"):
        recording.scenario()


def test_a_recording_keeps_a_seed_of_any_size(tactics, tmp_path):
    _, out, _ = tactics("run", "alley", "--seed", 2**70, "--until", 1, "--record", tmp_path / "r.json")
    assert tactics("replay", tmp_path / "r.json") == (0, out, "")


def test_the_limit_on_a_file_holds_for_a_picture_too(tactics, tmp_path, monkeypatch):
    monkeypatch.setattr("tactics.common.resources.MAX_FILE_MB", 1)
    (tmp_path / "x.png").write_bytes(bytes(1_000_001))
    (tmp_path / "x.toml").write_text('size = [30, 12]\npicture = "x.png"')
    code, _, err = tactics("run", tmp_path / "x.toml", "--until", 0, "--record", tmp_path / "r.json")
    assert (code, "the map's picture: the file is larger than the limit of 1 MB" in err) == (2, True)
    assert "picture: the file is larger than the limit of 1 MB" in tactics("check", tmp_path / "x.png")[2]


def test_a_recording_with_an_injury_of_no_known_level_is_refused(tactics, tmp_path):
    path = tmp_path / "fight.json"
    tactics("run", "harn-lesson", "--seed", 1, "--record", path)
    path.write_text(path.read_text().replace('"S2"', '"zz"'))
    status, _, message = tactics("replay", path)
    assert (status, "is damaged" in message) == (2, True)
