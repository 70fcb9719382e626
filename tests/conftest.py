import os
import sys
from functools import cache

import platformdirs
import pytest

os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"
pytest.register_assert_rewrite("tests.arena")


@pytest.fixture(autouse=True)
def own_folders(tmp_path_factory, monkeypatch):
    """No test touches the real user's settings, saves or documents."""
    for name in ("user_config_path", "user_data_path", "user_documents_path"):
        monkeypatch.setattr(platformdirs, name, cache(lambda *names, **keys: tmp_path_factory.mktemp("user")))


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
