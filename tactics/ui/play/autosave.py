"""Saves the open fight every few seconds and on leaving, so that the start screen can offer to continue it."""

import threading
from contextlib import suppress
from pathlib import Path

from tactics.files.recording import Recording, write_recording
from tactics.files.saving import WriteError
from tactics.ui import folders
from tactics.ui.playback.session import Session

_EVERY_S = 3


class Autosave:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.trouble = ""
        """Why the latest write failed, or "" if it did not."""
        self._waited_s = 0.0
        self._saved: object = None
        """The `_state` that is on disk."""
        self._saved_care = session.aftermath
        self._saved_in: Path | None = None
        self._thread: threading.Thread | None = None

    @property
    def path(self) -> Path:
        return folders.autosave_file(played=bool(self.session.players) or self.session.has_table_work)

    def update(self, elapsed_s: float, watched: int) -> None:
        """Start a write on a thread, if one is due. A write that failed is tried again when the next is due."""
        self._waited_s += elapsed_s
        state = self._state(watched)
        is_due = self._waited_s >= _EVERY_S or (self._is_typed_work and not self.trouble)
        if is_due and state != self._saved and not (self._thread and self._thread.is_alive()):
            self._waited_s = 0
            self._thread = threading.Thread(
                target=self._write, args=(self.session.recording(watched), self.path, state)
            )
            self._thread.start()

    def flush(self, watched: int) -> None:
        """Bring the file up to date before returning, or raise WriteError."""
        self._join()
        if (state := self._state(watched)) != self._saved:
            self._write(self.session.recording(watched), self.path, state)
            if self.trouble:
                raise WriteError(self.trouble)

    def delete(self) -> None:
        self._join()
        with suppress(OSError):
            self.path.unlink()

    def _state(self, watched: int) -> object:
        session = self.session
        views = session.sees_everything, session.players_window
        return watched, session.revision, session.second, session.question, session.aftermath, views

    @property
    def _is_typed_work(self) -> bool:
        """True while the table is waited for, or after healing. Such work is saved at once, even under a dialog."""
        session = self.session
        return (
            bool(session.question and (session.rollers or session.question.is_the_tables))
            or self._saved_care != session.aftermath
        )

    def _join(self) -> None:
        if self._thread:
            self._thread.join()

    def _write(self, recording: Recording, path: Path, state: object) -> None:
        try:
            write_recording(recording, folders.prepared(path))
            self._saved, self._saved_care, self.trouble = state, recording.aftermath, ""
        except WriteError as error:
            self.trouble = str(error)
            return
        earlier, self._saved_in = self._saved_in, path
        if earlier and earlier != path:  # he has taken a hand or given it up, and the older copy must not be continued
            with suppress(OSError):
                earlier.unlink()
