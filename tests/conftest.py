import os
import sys

import pytest

os.environ["SDL_VIDEODRIVER"] = "dummy"
pytest.register_assert_rewrite("tests.arena")


@pytest.fixture
def tactics(monkeypatch, capsys):
    """Run the command in this process. Returns its exit code, standard output and standard error."""
    from tactics.cli import main

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["tactics", *map(str, arguments)])
        with pytest.raises(SystemExit) as stopped:
            main()
        return stopped.value.code, *capsys.readouterr()

    return run
