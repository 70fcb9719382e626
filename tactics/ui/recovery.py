"""Opening the newest autosave or safety copy that will open, so that a bad one never hides the others."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from tactics.common.errors import InputError
from tactics.files.recording import Recording, read_recording
from tactics.files.saving import set_aside
from tactics.files.sources import read_source
from tactics.ui import folders

_MOST_PEEKED_BYTES = 2_000_000


class Damaged(InputError):
    """The file itself is at fault, so that trying it again later would be of no use."""


def open_first(paths: Iterable[Path], open_one: Callable[[Path], None]) -> list[str]:
    """Open the first path that will open, setting damaged files aside. Returns what to tell of those passed over."""
    notes: list[str] = []
    for path in paths:
        try:
            open_one(path)
        except Damaged as error:
            notes += [str(error), set_aside(path)]
        except InputError as error:
            notes += [str(error), f"{path} is kept, and will be tried again next time."]
        else:
            return notes and [*notes, "The next one has been opened."]
    return notes and [*notes, "There is no other."]


def peek_at_autosave() -> Recording | None:
    """The fight that Continue would open, unless there is none or it is too large to read without a pause."""
    for path in folders.fights_to_continue()[:1]:
        with suppress(OSError):
            if path.stat().st_size <= _MOST_PEEKED_BYTES:
                return read_recording(read_source(path))
    return None
