"""A review that is worked out in other processes while a window goes on drawing."""

import threading
from concurrent.futures import BrokenExecutor, Executor
from contextlib import closing

from tactics.analysis.review.findings import Review
from tactics.analysis.review.reviewing import running_review
from tactics.common.errors import InputError
from tactics.engine.state.setup import Setup
from tactics.files.recording import Recording


class BackgroundReview:
    """Starts at once. It owns the pool, and shuts it down as soon as the review is over."""

    def __init__(self, recording: Recording, setup: Setup, pool: Executor, effort: float = 1) -> None:
        self.effort = effort
        self.so_far: Review | None = None
        self.trouble = ""
        self._stop = threading.Event()
        threading.Thread(target=self._refine, args=(recording, setup, pool), daemon=True).start()

    def close(self) -> None:
        self._stop.set()

    def _refine(self, recording: Recording, setup: Setup, pool: Executor) -> None:
        try:
            with pool, closing(running_review(recording, setup, pool, self.effort)) as running:
                for self.so_far in running:
                    if self._stop.is_set():
                        return
        except InputError as error:
            self.trouble = f"This fight cannot be reviewed: {error}."
        except (BrokenExecutor, RuntimeError):  # RuntimeError: Python is on its way out
            self.trouble = "A worker has stopped."
