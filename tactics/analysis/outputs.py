"""The files that a run writes. They are checked first, so that no run is wasted on a wrong name."""

import os
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryFile

from tactics.common.errors import InputError
from tactics.files.saving import save

_CHARTS = (".png", ".svg", ".pdf")


def check_outputs(table: Path | None, chart: Path | None, scenario_file: Path) -> None:
    if chart and chart.suffix.lower() not in _CHARTS:
        raise InputError(f"{chart}: end the name in .png, .svg or .pdf")
    if chart and not find_spec("matplotlib"):
        raise InputError(
            "--plot needs matplotlib, which is the `plot` extra. Install it: python -m pip install matplotlib"
        )
    taken = {os.path.realpath(scenario_file): "the file being read"}
    for path in filter(None, (table, chart)):
        if use := taken.get(os.path.realpath(path)):
            raise InputError(f"{path}: that is {use}; name another")
        taken[os.path.realpath(path)] = "the file for --csv"
        try:
            _try_writing(path)
        except OSError as error:
            raise InputError(f"{path}: cannot write it: {error.strerror}") from None


def _try_writing(path: Path) -> None:
    if not path.parent.is_dir():
        raise InputError(f"{path}: cannot write it: there is no folder {str(path.parent)!r}")
    if not os.path.lexists(path):
        save(path, b"")
        path.unlink()
    elif path.is_file():
        with path.open("ab"), TemporaryFile(dir=path.parent):
            pass
    else:
        raise InputError(f"{path}: cannot write it: it is not a plain file")
