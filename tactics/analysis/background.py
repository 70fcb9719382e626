"""A scenario's odds, worked out in other processes while a window goes on drawing."""

import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Executor
from contextlib import closing

from tactics.analysis.pool import cores
from tactics.analysis.running import running_odds
from tactics.analysis.stopping import StoppingRule
from tactics.analysis.totals import Totals
from tactics.common.errors import InputError
from tactics.files.scenario import Scenario

_SEED = 1
"""Every run uses this seed, so that luck has the least effect on a comparison of two positions."""


class BackgroundOdds:
    def __init__(self, new_pool: Callable[[int], Executor]) -> None:
        self.totals: Totals | None = None
        self.trouble = ""
        self._new_pool = new_pool
        self._jobs = max(1, cores() - 1)  # leave one core for the window
        self._pool: Executor | None = None
        self._stop: threading.Event | None = None
        self._reporting = threading.Lock()

    @property
    def is_started(self) -> bool:
        return self._stop is not None

    def start(self, scenario: Scenario, until: StoppingRule) -> None:
        self.clear()
        self._pool, self._stop = self._pool or self._new_pool(self._jobs), threading.Event()
        threading.Thread(target=self._refine, args=(scenario, until, self._pool, self._stop), daemon=True).start()

    def clear(self) -> None:
        """Stop the run, and forget its totals. The workers are kept for the next."""
        with self._reporting:
            if self._stop:
                self._stop.set()
            self._stop, self.totals, self.trouble = None, None, ""

    def close(self) -> None:
        self.clear()
        if self._pool:
            self._pool.shutdown(wait=False)
        self._pool = None

    def _refine(self, scenario: Scenario, until: StoppingRule, pool: Executor, stop: threading.Event) -> None:
        try:
            with closing(running_odds(scenario, _SEED, until, pool, self._jobs)) as running:
                for totals in running:
                    with self._reporting:
                        if stop.is_set():
                            return
                        self.totals = totals
        except InputError as error:
            if not stop.is_set():
                self.trouble = str(error)
        except (BrokenExecutor, RuntimeError):  # RuntimeError: the pool was shut down between two batches
            if not stop.is_set():
                self._pool, self.trouble = None, "A worker has stopped. Move somebody to try again."
