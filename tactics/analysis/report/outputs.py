"""Checking the names given to --csv and --plot before any fight, so that no run is wasted on a wrong one."""

import os
from collections.abc import Collection
from importlib.util import find_spec
from pathlib import Path

from tactics.common.errors import InputError
from tactics.files.saving import check_output

_CHARTS = (".png", ".svg", ".pdf")


def check_outputs(table: Path | None, chart: Path | None, being_read: Collection[Path]) -> None:
    if chart and chart.suffix.lower() not in _CHARTS:
        raise InputError(f"{chart}: end the name in .png, .svg or .pdf")
    if chart and not find_spec("matplotlib"):
        raise InputError(
            "--plot needs matplotlib, which is the `plot` extra. Install it: python -m pip install matplotlib"
        )
    if table and chart and os.path.realpath(table) == os.path.realpath(chart):
        raise InputError(f"{chart}: that is the file for --csv; name another")
    for path in filter(None, (table, chart)):
        check_output(path, being_read)
