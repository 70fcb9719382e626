"""Fights that are played in other processes while a window goes on drawing."""

import threading
from collections.abc import Callable, Generator
from concurrent.futures import BrokenExecutor, Executor
from contextlib import closing
from functools import partial
from typing import Generic, TypeVar

from tactics.analysis.pool import cores
from tactics.analysis.running import running_odds
from tactics.analysis.stopping import StoppingRule
from tactics.analysis.totals import Totals
from tactics.common.errors import InputError
from tactics.files.scenario import Scenario

T = TypeVar("T")
Work = Callable[[Executor, int], Generator[T]]
"""Given a pool and its number of workers, yields what it has found so far. It must yield often, to be stopped."""

SEED = 1
"""Every run uses this seed, so that luck has the least effect on a comparison of two positions."""


class Background(Generic[T]):
    """Runs one piece of work at a time, on a thread that feeds a pool."""

    def __init__(self, new_pool: Callable[[int], Executor]) -> None:
        self.latest: T | None = None
        self.trouble = ""
        self._new_pool = new_pool
        self._jobs = max(1, cores() - 1)  # leave one core for the window
        self._pool: Executor | None = None
        self._stop: threading.Event | None = None
        self._reporting = threading.Lock()

    @property
    def is_started(self) -> bool:
        return self._stop is not None

    def run(self, work: Work[T]) -> None:
        self.clear()
        self._pool, self._stop = self._pool or self._new_pool(self._jobs), threading.Event()
        threading.Thread(target=self._refine, args=(work, self._pool, self._stop), daemon=True).start()

    def clear(self) -> None:
        """Stop the work, and forget what it has found. The workers are kept for the next."""
        with self._reporting:
            if self._stop:
                self._stop.set()
            self._stop, self.latest, self.trouble = None, None, ""

    def close(self) -> None:
        self.clear()
        if self._pool:
            self._pool.shutdown(wait=False)
        self._pool = None

    def _refine(self, work: Work[T], pool: Executor, stop: threading.Event) -> None:
        try:
            with closing(work(pool, self._jobs)) as running:
                for found in running:
                    with self._reporting:
                        if stop.is_set():
                            return
                        self.latest = found
        except InputError as error:
            if not stop.is_set():
                self.trouble = str(error)
        except (BrokenExecutor, RuntimeError):  # RuntimeError: the pool was shut down between two batches
            if not stop.is_set():
                self._pool, self.trouble = None, "A worker has stopped. Change something to try again."


class BackgroundOdds(Background[Totals]):
    @property
    def totals(self) -> Totals | None:
        return self.latest

    def start(self, scenario: Scenario, until: StoppingRule) -> None:
        self.run(partial(running_odds, scenario, SEED, until))
