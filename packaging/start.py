"""The script behind both of the bundle's programs."""

import multiprocessing
import sys
from pathlib import Path

from tactics import cli
from tactics.cli import desktop

if __name__ == "__main__":
    multiprocessing.freeze_support()  # a worker process is this same program, and goes no further
    if Path(sys.executable).stem.endswith("-command"):
        cli.main()
    else:
        desktop.main()
