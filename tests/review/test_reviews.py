"""Whole reviews, and the command."""

import json
import signal
from concurrent.futures import BrokenExecutor, ThreadPoolExecutor
from dataclasses import astuple
from pathlib import Path

import pytest

from tactics.analysis.intervals import paired_difference
from tactics.analysis.luck.swings import LuckMeter
from tactics.analysis.review import reviewing
from tactics.analysis.review.rollouts.estimates import Results, change
from tactics.analysis.review.rollouts.playing import Ending
from tactics.cli import workers
from tactics.engine.predict.blows import plain_blow
from tactics.engine.state.inputs import Ruled, Ruling
from tactics.files.recording import write_recording
from tests.arena import attack, blue, man, red, scenario
from tests.review.fights import recorded, reviewed, thrown_away

FORMAT_1 = Path(__file__).parents[1] / "files" / "format-1"
QUICKLY = ("--effort", "0.02")


@pytest.fixture
def saved(tmp_path, monkeypatch):
    monkeypatch.setattr(workers, "command_pool", lambda jobs: ThreadPoolExecutor(jobs or 1))
    write_recording(thrown_away(), tmp_path / "fight.json")
    return tmp_path / "fight.json"


def test_the_interval_of_a_change_is_that_of_the_odds_and_widens_with_the_suspects():
    before, after = (
        Results.of([Ending(winner, {}, 0) for winner in winners], "r")
        for winners in ("b" * 9 + "r" * 30, "r" * 37 + "bb")
    )
    assert astuple(change(before, after)) == pytest.approx(astuple(paired_difference(9, 2, 39)))
    assert change(before, after).low > 0 > change(before, after, 0.05 / 4).low


def test_the_luck_of_one_blow_is_what_its_exact_odds_left_to_chance():
    loaded = scenario(
        red(attack(), dice={"attack": [18], "damage": [7, 7]}), blue(hp=8, dice={"defense": [2]}), seconds=1
    )
    with loaded.fight(1) as fight, fight.world() as world:
        exact = plain_blow(world, *world.fighters.values()).chances["kill"]
    review = reviewed(recorded(loaded), effort=0.06, fighters=["Blue"])
    before, (swing,) = review.before_dice[0].shares["red"], review.swings
    assert before.low < exact < before.high < before.low + 0.3
    assert (swing.second, swing.side, swing.words[:14]) == (1, "red", "Red hits Blue.")
    assert swing.gain == pytest.approx(1 - before.value)
    assert review.luck["red"].low < 1 - exact < review.luck["red"].high


def test_a_blunder_is_found_and_the_output_is_the_same_with_any_workers(tactics, saved):
    one, three = (tactics("review", saved, "--json", "--jobs", jobs, *QUICKLY) for jobs in (1, 3))
    found = json.loads(one[1])
    (mistake,) = found["mistakes"]
    assert one == three == (0, one[1], "")
    assert (mistake["second"], mistake["fighter"], mistake["order"]) == (1, "Red", {"do": "surrender"})
    assert (mistake["better"]["do"], mistake["cost"]["low"] > 0.6) == ("attack", True)
    assert [round(each["shares"]["red"]["value"]) for each in found["chances"]] == [1, 0]
    assert found["luck"] == {"red": 0, "blue": 0}


def test_an_order_that_costs_nothing_is_no_mistake():
    review = reviewed(recorded(scenario(red(attack(), hp=500), blue(hp=1), seconds=60)))
    assert (review.looked_at, review.mistakes) == (1, [])


def test_the_text_names_the_order_and_a_better_one(tactics, saved):
    code, out, _ = tactics("review", saved, *QUICKLY)
    assert code == 0
    assert "Blunder at second 1" in out
    assert "Red's choice: surrender\n    Better: attack Blue" in out


def test_an_older_recording_is_reviewed_as_far_as_it_goes_the_same_way(tactics, saved):
    code, out, err = tactics("review", FORMAT_1 / "older-rules.json", "--json", *QUICKLY)
    assert (code, json.loads(out)["chances"][-1]["second"]) == (0, 1)
    assert "goes another way at second 2" in err


@pytest.mark.parametrize(
    ("arguments", "words"),
    [(["--fighter", "Rde"], "Red"), (["--by", "wizard"], "tactician"), (["--effort", "nan"], "--effort")],
)
def test_bad_flags_are_named(tactics, saved, arguments, words):
    code, out, err = tactics("review", saved, *arguments)
    assert (code, out, words in err) == (2, "", True)


def _die():
    raise BrokenExecutor


@pytest.mark.parametrize(("mishap", "code"), [(lambda: signal.raise_signal(signal.SIGINT), 130), (_die, 1)])
def test_a_review_that_is_cut_short_prints_what_it_has(tactics, saved, monkeypatch, mishap, code):
    def cut_short(*arguments):
        mishap()
        yield

    monkeypatch.setattr(reviewing, "costliest", cut_short)
    ended, out, err = tactics("review", saved, "--json", *QUICKLY)
    found = json.loads(out)
    assert (ended, found["complete"], len(found["chances"]), found["mistakes"]) == (code, False, 2, [])
    assert "Stopped after" in err


def test_a_long_fight_has_the_luck_of_the_rule_of_thumb_though_a_new_side_has_joined():
    sitter = man("Green", (25, 9), side="green", start=99, control="brawler")
    joins = Ruled(2, Ruling(entry={key: value for key, value in sitter.items() if key != "orders"}))
    loaded = scenario(red(control="brawler", weapon="dagger"), blue(control="brawler"), seconds=45)
    recording = recorded(loaded, joins)
    review = reviewed(recording, effort=0.01)
    expected = LuckMeter(loaded).luck(recording.events, [review.opening.shares[side].value for side in ("red", "blue")])
    assert (review.is_luck_rough, review.sides) == (True, ("red", "blue", "green"))
    assert {side: each.value for side, each in review.luck.items()} == pytest.approx(expected | {"green": 0}, abs=0.01)
    assert expected["red"] != 0
