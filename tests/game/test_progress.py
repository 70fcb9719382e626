import errno
import os

import pytest

from tactics.game.gauntlet import Gauntlet, Result
from tactics.game.progress import Progress, ProgressFile

WON = Result(won=True, survivors={}, health=50, throws=0, second_try=False, reward="rest")
LOST = Result(won=False, survivors={}, health=0, throws=0, second_try=False)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "tactics" / "progress.json"


def stars(key, count):
    return lambda progress: progress.with_stars(key, count)


def test_a_change_is_on_disk_at_once_and_stars_never_go_down(path):
    saved = ProgressFile(path)
    assert not path.exists()
    for change in (stars("pit", 3), stars("pit", 1), lambda old: old.with_gauntlet(Gauntlet(seed=5, results=[WON]))):
        saved.change(change)
    again = ProgressFile(path).progress
    assert (again.stars, again.gauntlet.number, again.gauntlet.score) == ({"pit": 3}, 2, 150)


def test_two_windows_keep_each_others_stars(path):
    one, other = ProgressFile(path), ProgressFile(path)
    one.change(stars("pit", 2))
    other.change(stars("door", 1))
    assert ProgressFile(path).progress.stars == {"pit": 2, "door": 1}


def test_the_best_gauntlets_hold_each_seed_once_best_first():
    progress = Progress(format=1)
    for seed, wins in ((1, 1), (2, 2), (2, 1), (3, 0)):
        progress = progress.with_gauntlet(Gauntlet(seed=seed, results=[*[WON] * wins, LOST]))
    assert [(each.seed, each.wins, each.points) for each in progress.best_gauntlets] == [(2, 2, 400), (1, 1, 150)]


OUT_OF_ORDER = (
    f'{{"format": 1, "gauntlet": {{"seed": 1, "results": [{LOST.model_dump_json()}, {LOST.model_dump_json()}]}}}}'
)


@pytest.mark.parametrize(
    "text", ["", '{"format": 1, "sta', "[]", "{}", '{"format": 1, "stars": {"a": 9}}', "\xff", OUT_OF_ORDER]
)
def test_a_damaged_file_is_set_aside_and_the_player_is_told(path, text):
    path.parent.mkdir()
    path.write_bytes(text.encode("latin-1"))
    saved = ProgressFile(path)
    [notice] = saved.take_notices()
    saved.change(stars("pit", 1))
    assert "set aside as progress.json.damaged" in notice
    assert path.with_name("progress.json.damaged").read_bytes() == text.encode("latin-1")
    assert ProgressFile(path).progress.stars == {"pit": 1}


def test_a_file_damaged_while_the_window_is_open_is_written_again_whole(path):
    saved = ProgressFile(path)
    saved.change(stars("pit", 2))
    path.write_text("?")
    saved.change(stars("door", 1))
    assert ProgressFile(path).progress.stars == {"pit": 2, "door": 1}


def test_a_newer_file_is_left_as_it_is(path):
    path.parent.mkdir()
    path.write_text('{"format": 2, "medals": 4}')
    saved = ProgressFile(path)
    saved.change(stars("pit", 1))
    [notice] = saved.take_notices()
    assert "from a newer Tactics" in notice
    assert (path.read_text(), saved.progress.stars) == ('{"format": 2, "medals": 4}', {"pit": 1})


def test_a_full_disk_is_told_once_and_nothing_is_lost_once_there_is_room(path, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    saved = ProgressFile(path)
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        saved.change(stars("pit", 2))
        saved.change(stars("door", 1))
    [notice] = saved.take_notices()
    assert "No space left" in notice
    saved.refresh()
    assert (saved.trouble, ProgressFile(path).progress.stars) == ("", {"pit": 2, "door": 1})
