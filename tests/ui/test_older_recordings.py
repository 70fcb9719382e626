"""A recording from the first release, whose press, parry, aggressive attack and called shot go differently today."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from tactics.common.errors import InputError
from tactics.files.recording import first_difference, read_recording
from tactics.files.sources import read_source
from tactics.ui.playback.session import Session
from tests.ui.driving import click, wait_for

PATH = Path(__file__).parents[1] / "files" / "format-1" / "older-rules.json"


@pytest.fixture
def saved():
    return read_recording(read_source(PATH))


def test_the_same_orders_give_another_fight(saved):
    with saved.scenario().fight(saved.seed, saved.inputs, saved.second) as again:
        assert first_difference(saved.events, again.events) == 2


def test_replay_prints_the_saved_events_and_render_draws_them(tactics, tmp_path):
    code, out, _ = tactics("replay", PATH, "--json")
    assert (code, list(map(json.loads, out.splitlines()))) == (0, json.loads(PATH.read_bytes())["events"])
    assert "Red cannot press: Blue has moved since the slam" in tactics("replay", PATH)[1]
    assert tactics("render", PATH, "--to", 9, "--overlay", "danger", "-o", tmp_path / "x.png")[0] == 0


def test_the_window_plays_the_saved_events_to_their_end(window, saved):
    window.open_session(session := Session.resume(saved))
    wait_for(window, lambda: window.screen.ending.is_open, elapsed_s=3)
    assert (session.events, window.screen.view.second) == (list(saved.events), 16)
    assert window.screen.view.fighters["Blue"].at != (29, 6), "today he would have been pinned there"


def test_a_party_or_a_lab_is_never_made_from_a_fight_other_than_the_one_shown(window, saved):
    window.open_session(session := Session.resume(saved))
    assert session.fight_as_shown(1).second == 1
    with pytest.raises(InputError, match="goes another way at second 2"):
        session.fight_as_shown(9)


def test_an_unfinished_one_can_be_watched_whole(window, saved):
    events = [event for event in saved.events if event.second <= 8]
    window.open_session(session := Session.resume(replace(saved, events=events, second=8)))
    wait_for(window, lambda: window.dialog)
    assert session.diverged_at == 2
    click(window, "Only watch")
    wait_for(window, lambda: window.screen.view.second == events[-1].second, elapsed_s=3)
    assert session.events == events
