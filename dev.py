"""Set up `.venv` beside this file if need be, then start Tactics or its tests. It needs only Python 3.11 or later.

python dev.py start [ARGUMENTS]        the `tactics` command
python dev.py test [ARGUMENTS]         pytest, in a process for each core; add -n0 for one process
python dev.py test-oldest [ARGUMENTS]  pytest, with the lowest version of each dependency that pyproject.toml allows
python dev.py bundle                   make dist/Tactics, a folder that runs on this kind of system without Python
python dev.py catalog                  renew tests/seeded/catalog.tsv, after a change that was meant to alter fights
"""

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
COMMANDS = {
    "start": ("tactics", "plot"),
    "test": ("pytest", "test"),
    "test-oldest": ("pytest", "test"),
    "bundle": ("PyInstaller", "bundle"),
    "catalog": ("tests.seeded.fights", None),
}
"""For each command, the module that it runs and the extra that it needs."""


def oldest_versions(pyproject: str) -> "list[str]":
    """Each package that the tests need, pinned to the lowest version that pyproject.toml allows."""
    import tomllib  # not at the top, where an older Python would fail before it could be told why

    project = tomllib.loads(pyproject)["project"]
    needed = project["dependencies"] + project["optional-dependencies"]["test"]
    return [each.partition(",")[0].replace(">=", "==") for each in needed]


def install(command: str, extra: "str | None") -> Path:
    """Install what a command needs, unless that was done since pyproject.toml last changed. Returns its Python."""
    oldest = command == "test-oldest"
    folder = ROOT / ".venv" / "oldest" if oldest else ROOT / ".venv"
    python = folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    project, stamp = (ROOT / "pyproject.toml").read_bytes(), folder / f"ready-to-{command}"
    if stamp.exists() and stamp.read_bytes() == project:
        return python
    if oldest and sys.version_info >= (3, 13):
        sys.exit("The oldest numpy and matplotlib were not built for this Python; use Python 3.11 or 3.12.")
    print(f"Installing into {folder} ...", file=sys.stderr)
    if not python.exists():
        venv.create(folder, with_pip=True)
    wanted = ["--editable", f".[{extra}]" if extra else ".", *(oldest_versions(project.decode()) if oldest else ())]
    pip = [python, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", *wanted]
    if subprocess.call(pip, cwd=ROOT, stdout=sys.stderr):
        sys.exit("The installation failed; pip's reason is above.")
    stamp.write_bytes(project)
    return python


def main() -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 (this file is what an older Python would be asked to run)
        sys.exit("Tactics needs Python 3.11 or later.")
    command, *arguments = sys.argv[1:] or [""]
    if command not in COMMANDS:
        sys.exit(__doc__)
    module, extra = COMMANDS[command]
    python = install(command, extra)
    if module == "pytest":
        arguments = ["--numprocesses=logical", "--maxprocesses=4", *arguments]
    elif command == "bundle":
        arguments = ["--noconfirm", "--log-level=WARN", *arguments, "packaging/tactics.spec"]
    try:
        return subprocess.call([python, "-m", module, *arguments], cwd=None if command == "start" else ROOT)
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main())
