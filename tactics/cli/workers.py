"""A pool of workers for a command that can be stopped at any time, and then reports what it has so far."""

import signal
from collections.abc import Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TypeVar

from tactics.analysis.pool import command_pool
from tactics.cli.terminal import warn

T = TypeVar("T")

_SIGNALLED = 128
_WORKER_DIED = 1


@dataclass(slots=True)
class Run:
    pool: Executor
    signals: list[int]
    exit_code: int = 0
    """Not 0 if the run was cut short."""

    def until_signalled(self, results: Iterable[T]) -> Iterator[T]:
        for each in results:
            yield each
            if self.signals:
                self.exit_code = _SIGNALLED + self.signals[0]
                return


@contextmanager
def interruptible(jobs: int | None) -> Iterator[Run]:
    """Ctrl-C, SIGTERM and the death of a worker end the block quietly, and set the run's `exit_code`.

    The signals are only noted, since an exception could land inside the pool's locks.
    """
    noted: list[int] = []
    before = {each: signal.signal(each, lambda got, _: noted.append(got)) for each in (signal.SIGINT, signal.SIGTERM)}
    try:
        with command_pool(jobs) as pool:
            run = Run(pool, noted)
            try:
                yield run
            except BrokenExecutor:
                run.exit_code = _SIGNALLED + noted[0] if noted else _WORKER_DIED
                if not noted:
                    warn("A worker process died. If memory ran out, try fewer --jobs.")
    finally:
        for each, handler in before.items():
            signal.signal(each, handler)
