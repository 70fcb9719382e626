"""Where the window keeps the user's settings, progress, autosaves and documents."""

import re
from contextlib import suppress
from pathlib import Path

import platformdirs

from tactics.files.saving import WriteError
from tactics.files.saving import prepared as prepared

_DEVICE_ON_WINDOWS = re.compile(r"con|prn|aux|nul|(com|lpt)\d")


def settings_file() -> Path:
    return platformdirs.user_config_path("tactics", appauthor=False) / "settings.toml"


def autosave_file(*, played: bool = True) -> Path:
    """Where a fight is autosaved. A watched fight has its own file, so that it never replaces one being played."""
    return platformdirs.user_data_path("tactics", appauthor=False) / ("autosave.json" if played else "watched.json")


def fights_to_continue() -> list[Path]:
    """The autosaves that exist: first the fight that was being played, and then the one being watched."""
    return [path for played in (True, False) if (path := autosave_file(played=played)).is_file()]


def progress_file() -> Path:
    return platformdirs.user_data_path("tactics", appauthor=False) / "progress.json"


def unsaved_work() -> Path:
    """The folder for the lab's safety copies."""
    return platformdirs.user_data_path("tactics", appauthor=False) / "lab"


def documents() -> Path:
    """The folder for what the user saves on purpose: recordings, parties, pictures and clips."""
    return platformdirs.user_documents_path() / "Tactics"


def new_document(title: str, suffix: str) -> Path:
    """A path in the documents folder, named after `title`, that no file has yet."""
    stem = re.sub(r"\W+", "-", title.lower()).strip("-")[:50] or "fight"
    stem += "-fight" * bool(_DEVICE_ON_WINDOWS.fullmatch(stem))
    path, number = documents() / f"{stem}{suffix}", 1
    while path.exists():
        number += 1
        path = path.with_name(f"{stem}-{number}{suffix}")
    with suppress(WriteError):  # the user may yet choose another folder
        prepared(path)
    return path
