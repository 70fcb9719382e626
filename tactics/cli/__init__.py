"""The `tactics` command. Each command is a thin module that imports what it needs only when it runs."""

import io
import os
import sys

from tactics.common.errors import InputError


def main() -> None:
    from tactics.cli.app import app
    from tactics.cli.terminal import warn

    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
    try:
        app(prog_name="tactics")
    except InputError as error:
        warn(str(error))
        sys.exit(2)
