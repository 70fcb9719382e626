"""A pool of worker processes that end with it or with their parent. Workers import this first: keep it light."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, ProcessPoolExecutor
from multiprocessing import connection
from typing import Any, ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")

_MOST_ON_WINDOWS = 61
_GRACE_S = 0.1


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def spawn_pool(jobs: int | None = None) -> ProcessPoolExecutor:
    """Up to `jobs` workers, or one a core, started when needed. Shutting it down abandons fights in progress."""
    workers = jobs or cores()
    return _Pool(min(workers, _MOST_ON_WINDOWS) if sys.platform == "win32" else workers, "spawn")


def command_pool(jobs: int | None = None) -> ProcessPoolExecutor:
    """As `spawn_pool`, for a process with no window and no other thread.

    On Linux its workers are forked, and so need not import the program again, which takes as long as 300 duels.
    """
    if sys.platform != "linux":
        return spawn_pool(jobs)
    pool = _Pool(jobs or cores(), "fork")
    pool.submit(int)  # this forks them all, before a progress bar starts its thread
    return pool


class _Pool(ProcessPoolExecutor):
    def __init__(self, workers: int, start_method: str) -> None:
        context = multiprocessing.get_context(start_method)
        theirs, self._lifeline = context.Pipe(duplex=False)
        super().__init__(workers, context, initializer=_start_work, initargs=(theirs, self._lifeline))

    def submit(self, fn: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        """Submit with Ctrl-C blocked: a worker started here inherits the block, and so is safe while it loads."""
        if sys.platform == "win32":
            return super().submit(fn, *args, **kwargs)
        before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            return super().submit(fn, *args, **kwargs)
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = True) -> None:
        self._lifeline.close()
        super().shutdown(wait, cancel_futures=cancel_futures)


def _start_work(lifeline: Any, parents_end: Any) -> None:
    parents_end.close()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)  # a forked worker has its parent's handlers
    gc.freeze()
    gc.set_threshold(20_000)  # or each full collection walks through the odds that it has kept
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # or numpy starts a thread a core in every worker
    threading.Thread(target=_exit_when_pipe_closes, args=(lifeline,), daemon=True).start()


def _exit_when_pipe_closes(lifeline: Any) -> None:
    """End this worker when the pipe closes. Only the parent holds the other end, so it closes however that ends."""
    connection.wait([lifeline])
    time.sleep(_GRACE_S)  # for the pool to drop its cancelled batches, and an idle worker to leave in good order
    os._exit(1)
