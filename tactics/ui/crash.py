"""What is done after an unexpected error in the window, for a user who has no terminal to read it in."""

import platform
import traceback
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import datetime

import pygame

from tactics import __version__
from tactics.files.recording import Recording, write_recording
from tactics.files.saving import WriteError, save
from tactics.ui import folders
from tactics.ui.failed_saves import Unsaved


def report_crash(error: Exception, work: Sequence[Unsaved], fight: Callable[[], Recording] | None) -> str:
    """Save the user's work, write a report with the open fight beside it, and return what to tell him.

    The error may have left anything broken, so each step is tried by itself.
    """
    path = folders.new_document(f"error {datetime.now():%Y-%m-%d %H%M}", ".txt")
    said = ["Tactics has met an error of its own, and must close."]
    troubles = [error]
    for thing in work:
        try:
            thing.write()
            said.append(f"{thing.name} is saved, and will be there when you start Tactics again.")
        except Exception as trouble:
            said.append(f"{thing.name} could not be saved.")
            troubles.append(trouble)
    if fight:
        try:
            write_recording(fight(), path.with_suffix(".json"))
            said.append(f"The fight so far is in\n{path.with_suffix('.json')}")
        except Exception as trouble:
            troubles.append(trouble)
    try:
        save(path, _report(troubles).encode(errors="backslashreplace"))
        said.append(f"A report for whoever mends Tactics is in\n{path}")
    except WriteError as trouble:
        said.append(f"No report could be written: {trouble}\nThe error was {error!r}")
    return "\n\n".join(said)


def show_crash(message: str) -> None:
    """Show the message in a box of the system's own, which needs none of our drawing."""
    with suppress(pygame.error):  # some desktops have no such box
        pygame.display.message_box("Tactics must close", message, "error")


def _report(errors: Sequence[Exception]) -> str:
    versions = (
        f"Tactics {__version__}, Python {platform.python_version()}, pygame-ce {pygame.version.ver}\n"
        f"{platform.platform()}\n"
    )
    return "\n".join([versions, *("".join(traceback.format_exception(each)) for each in errors)])
