"""The `tactics` command. Each command is a thin module that imports what it needs only when it runs."""

import atexit
import errno
import gc
import io
import os
import sys

from tactics.common.errors import InputError


def prepare_process() -> None:
    """Settle what must be settled before the libraries are imported."""
    gc.set_threshold(20_000)  # starting up makes many objects and little garbage
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # our arrays are tiny, and numpy would start a thread a core
    atexit.register(gc.freeze)  # or all is searched for garbage once more on the way out
    os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"


def main() -> None:
    prepare_process()
    from tactics.cli.app import app
    from tactics.cli.terminal import warn

    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # By the line, so that a failure to write comes inside the command, and not as Python leaves.
            stream.reconfigure(errors="replace", line_buffering=True)
            if not stream.isatty():  # Windows would write a pipe or file in a code page that lacks most letters
                stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        app(prog_name="tactics")
    except InputError as error:
        warn(str(error))
        sys.exit(2)
    except OSError as error:
        if error.filename or error.errno not in (errno.EINVAL, errno.ENOSPC):
            raise
        sys.stdout = None  # or Python tries once more as it leaves
        if error.errno == errno.EINVAL:  # a closed pipe on Windows; typer sees to it elsewhere
            sys.exit(1)
        warn(f"cannot write the output: {error.strerror}")
        sys.exit(2)
