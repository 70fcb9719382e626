import errno
import io
import os
import shutil
import stat
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

from tactics.files.saving import save

FORMAT_1 = Path(__file__).parents[1] / "files" / "format-1"
only_posix = pytest.mark.skipif(os.name != "posix", reason="links, modes and named pipes are not the same elsewhere")


@pytest.fixture(autouse=True)
def own_files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for path in FORMAT_1.glob("*.toml"):
        shutil.copyfile(path, path.name)
    Image.new("RGB", (4, 4)).save("inn.png")
    Path("inn.toml").write_text('size = [30, 12]\npicture = "inn.png"\n')


def contents():
    return {path: path.read_bytes() for path in Path().iterdir()}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("run scenario.toml --record scenario.toml", "scenario.toml: that is a file being read"),
        ("run scenario.toml --record party.toml", "party.toml: that is a file being read"),
        ("odds scenario.toml --csv map.toml", "map.toml: that is a file being read"),
        ("odds alley --vary map=yard,inn.toml --csv inn.toml", "inn.toml: that is a file being read"),
        ("map scenario.toml -o party.toml", "party.toml: that is a file being read"),
        ("render inn.toml -o inn.png", "inn.png: that is a file being read"),
        ("run alley --record .", ".: cannot write it: it is not a plain file"),
        (f"render alley -o {'x' * 300}/x.png", "x.png: cannot write it"),
    ],
)
def test_an_output_that_would_do_harm_is_refused(tactics, arguments, message):
    before = contents()
    code, out, err = tactics(*arguments.split())
    assert (code, out, contents()) == (2, "", before)
    assert message in err


@pytest.mark.skipif(sys.platform != "win32", reason="other systems take these names, and replace an open file")
def test_windows_refusals_come_before_the_work_and_name_their_cause(tactics):
    before = contents()
    for name in ("a?b.csv", "con.csv"):
        code, out, err = tactics("odds", "alley", "--csv", name)
        assert (code, out, contents(), f"{name}: cannot write it" in err) == (2, "", before, True)
    Path("open.json").write_text("kept")
    with Path("open.json").open():
        assert "if it is open in another program" in tactics("run", "alley", "--until", 0, "--record", "open.json")[2]
    assert Path("open.json").read_text() == "kept"


@only_posix
def test_saving_through_a_link_keeps_the_link_and_the_files_mode():
    Path("link.toml").symlink_to("party.toml")
    Path("party.toml").chmod(0o600)
    save(Path("link.toml"), b"new")
    assert (Path("link.toml").is_symlink(), Path("party.toml").read_bytes()) == (True, b"new")
    assert stat.S_IMODE(Path("party.toml").stat().st_mode) == 0o600


@only_posix
def test_a_named_pipe_is_not_replaced_by_a_file(tactics):
    os.mkfifo("pipe")
    assert (tactics("run", "alley", "--record", "pipe")[0], Path("pipe").is_fifo()) == (2, True)


def test_a_short_output_into_a_closed_pipe_ends_quietly():
    reader, writer = os.pipe()
    os.close(reader)
    environment = os.environ | {"PYTHONUNBUFFERED": "", "PYTHONPATH": str(Path(__file__).parents[2])}
    command = [sys.executable, "-m", "tactics", "--version"]
    done = subprocess.run(command, env=environment, stdout=writer, stderr=subprocess.PIPE, timeout=60)
    os.close(writer)
    assert (done.returncode, done.stderr) == (1, b"")


@pytest.mark.parametrize(
    ("number", "code", "message"), [(errno.EINVAL, 1, ""), (errno.ENOSPC, 2, "cannot write the output: why\n")]
)
def test_windows_closed_pipe_is_quiet_and_a_full_disk_is_named(tactics, monkeypatch, number, code, message):
    class Failing(io.StringIO):
        def write(self, text):
            raise OSError(number, "why")

    with monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", Failing())
        assert tactics("--version") == (code, "", message)


@pytest.mark.parametrize(("is_console", "written"), [(True, b"\xc5sa ?"), (False, "Åsa 侍".encode())])
def test_piped_text_is_utf_8_and_a_cp1252_console_shows_what_it_can(tactics, monkeypatch, is_console, written):
    stream = io.TextIOWrapper(io.BytesIO(), encoding="cp1252")
    stream.isatty = lambda: is_console
    with monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", stream)
        assert tactics("sheet", "alley", "--set", "Red.name=Åsa 侍")[0] == 0
    assert written in stream.buffer.getvalue()
