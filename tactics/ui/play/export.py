"""The dialog that exports a picture or a clip. It renders a little each frame, so that the window stays responsive."""

import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from tactics.files.recording import Recording
from tactics.ui import clips, folders
from tactics.ui.host import Host
from tactics.ui.kit.dialog import Dialog, Option, Row
from tactics.ui.start.file_browser import Browser

_WORK_PER_FRAME_S = 0.04


class Export:
    def __init__(
        self, host: Host, recording: Recording, title: str, overlays: set[str], side: str | None = None
    ) -> None:
        self.side = side
        self.host, self.close = host, host.close_dialog
        self.recording, self.title, self.overlays = recording, title, set(overlays)
        self.last = min(recording.watched or recording.second, recording.second)
        self.first = max(0, self.last - 10)
        self.suffix = ".gif"
        self.done = 0.0
        self.saved = ""
        self._work: Iterator[float | str] | None = None

    def dialog(self) -> Dialog:
        if self._work:
            self._render_some(self._work)
        if self.saved:
            return Dialog("Exported", [Row("", self.saved)], [Option("Close", self.close)])
        if self._work:
            return Dialog("Exporting", [Row(f"{self.done:.0%}", self.done)], [Option("Cancel", self.close)])
        kinds = {".png": "Picture", ".gif": "GIF clip", ".webp": "WebP clip"}
        rows = [
            Row(
                "As",
                [
                    Option(name, partial(setattr, self, "suffix", each), each == self.suffix)
                    for each, name in kinds.items()
                ],
            )
        ]
        for end, words in (("first", "From"), ("last", "To")) if self.suffix != ".png" else (("last", "Of"),):
            steps = [Option(f"{by:+}", partial(self._shift, end, by)) for by in (-10, -1, 1, 10)]
            rows.append(Row(f"{words} second {getattr(self, end)}", steps))
        actions = [
            Option("Export", self._begin),
            Option("Export elsewhere", self._browse),
            Option("Cancel", self.close),
        ]
        return Dialog("Export a picture or a clip", rows, actions)

    def _shift(self, end: str, by: int) -> None:
        setattr(self, end, min(max(getattr(self, end) + by, 0), self.recording.second))
        self.first, self.last = (
            (self.first, max(self.first, self.last)) if end == "first" else (min(self.first, self.last), self.last)
        )

    def _browse(self) -> None:
        back, usual = partial(self.host.show_dialog, self.dialog), folders.new_document(self.title, self.suffix)
        self.host.show_dialog(Browser("Export to", (self.suffix,), self._begin, back, usual).dialog)

    def _begin(self, path: Path | None = None) -> None:
        self.path = path or folders.prepared(folders.new_document(self.title, self.suffix))
        self.host.show_dialog(self.dialog)
        self._work = clips.exporting(self.recording, self.path, self.first, self.last, self.overlays, self.side)

    def _render_some(self, work: Iterator[float | str]) -> None:
        self._work, until = None, time.monotonic() + _WORK_PER_FRAME_S  # so an export that fails is not retried
        for progress in work:
            if isinstance(progress, str):
                self.saved = f"{progress.capitalize()}, saved as {self.path}"
                return
            if time.monotonic() > until:
                self.done, self._work = progress, work
                return
