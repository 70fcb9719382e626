"""Files of format 1 with spells, fog, rulings and the solo game. They never change: later versions must open them."""

import json
import shutil
from pathlib import Path

from tactics.files.recording import read_recording
from tactics.files.scenario import load_fighters, load_scenario
from tactics.files.sources import read_source
from tactics.game.progress import ProgressFile

FORMAT_1 = Path(__file__).parent / "format-1"


def test_a_scenario_with_a_stat_block_a_goal_and_an_arrival():
    setup = load_scenario(FORMAT_1 / "evening.toml").setup
    assert [(each.name, each.entry.arrives or 0) for each in setup.entrants][2:] == [("Brute", 0), ("Wolf", 8)]
    assert (setup.fog, setup.goal.protect, setup.switches["breakage"]) == (True, "Odo", True)


def test_a_recording_with_rulings_and_an_aftermath(tactics):
    path = FORMAT_1 / "evening.json"
    saved, written = read_recording(read_source(path)), json.loads(path.read_bytes())
    for event, fields in zip(saved.events, written["events"], strict=True):
        assert fields.items() <= json.loads(event.to_json()).items()
    assert (len(saved.inputs), saved.aftermath[0].points, saved.players_window) == (len(written["inputs"]), 2, "party")
    assert saved.scenario().setup.fog
    assert "The lamp gutters." in tactics("replay", path)[1]


def test_a_saved_party_with_its_own_talent_and_a_spent_power():
    sylva, odo = load_fighters(read_source(FORMAT_1 / "evening-party.toml"))[1].members
    assert (sylva.entry.used, sylva.entry.wounds, odo.entry.wounds) == (["hammer of air"], [5], [8, 18])


def test_progress_with_a_gauntlet_under_way(tmp_path):
    saved = ProgressFile(Path(shutil.copy(FORMAT_1 / "progress.json", tmp_path)))
    progress = saved.progress
    assert (saved.take_notices(), progress.stars, progress.best_gauntlets[0].points) == ([], {"hold-the-door": 2}, 150)
    assert (progress.gauntlet.seed, progress.gauntlet.results[0].survivors["Aldric"].wounds) == (3, [4])
