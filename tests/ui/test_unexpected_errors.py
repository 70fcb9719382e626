"""An error of the program's own saves the user's work, and says where its report is."""

import pygame
import pytest

from tactics.cli import desktop
from tactics.files.recording import read_recording
from tactics.files.sources import read_source
from tactics.ui import folders
from tactics.ui.play.screen import FightScreen
from tactics.ui.window import Window, open_window
from tests.arena import blue, red, scenario
from tests.ui.driving import click, turn_of


@pytest.fixture
def boxes(monkeypatch):
    shown = []
    monkeypatch.setattr(pygame.display, "message_box", lambda title, message, kind: shown.append(message))
    return shown


def crash_after_an_attack(monkeypatch):
    def play(window):
        window.start_fight(scenario(red(), blue(hp=500, threshold=500), seconds=200), 3, ["Red"])
        turn_of(window)
        click(window, "Attack")
        turn_of(window)
        monkeypatch.setattr(FightScreen, "draw", lambda *_, **__: {}["a fault"])

    with pytest.raises(SystemExit, match="1"):
        open_window(play)


def test_the_fight_is_saved_and_the_message_names_the_report(monkeypatch, boxes):
    crash_after_an_attack(monkeypatch)
    [fight, report], [message] = sorted(folders.documents().iterdir()), boxes
    assert "KeyError: 'a fault'" in report.read_text(encoding="utf-8")
    assert (str(report) in message, str(fight) in message, "The fight is saved" in message) == (True, True, True)
    for path in (fight, folders.autosave_file()):
        assert "attack" in [each.order.do for each in read_recording(read_source(path)).inputs]


def test_with_nowhere_to_write_the_report_the_message_holds_the_error(monkeypatch, boxes):
    folders.prepared(folders.documents()).write_text("a file where the folder should be")
    crash_after_an_attack(monkeypatch)
    assert "No report could be written" in boxes[0]
    assert "KeyError('a fault')" in boxes[0]
    assert folders.autosave_file().exists()


def test_a_bad_file_dropped_on_the_icon_is_refused_in_the_window(monkeypatch, tmp_path):
    (tmp_path / "bad.toml").write_text("map = [")
    monkeypatch.setattr("sys.argv", ["Tactics", str(tmp_path / "bad.toml")])
    messages = []

    def one_frame(window, elapsed_s):
        messages.append(window.message)
        window.is_open = False

    monkeypatch.setattr(Window, "frame", one_frame)
    desktop.main()
    assert "bad.toml: this is not valid TOML" in messages[0]
