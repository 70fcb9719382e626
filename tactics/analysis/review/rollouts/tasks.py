"""Handing a review's tasks to workers, and taking their results in a fixed order."""

from collections.abc import Callable, Generator, Sequence
from concurrent.futures import BrokenExecutor, Executor, wait
from functools import partial
from itertools import islice
from typing import TypeVar

from tactics.analysis.review.rollouts.playing import Ending, Trial, roll_out

T = TypeVar("T")
Working = Generator[None, None, T]
"""Work that gives its caller a turn ten times a second, and in the end returns a result."""

_HEARTBEAT_S = 0.1
_TASK_WORK = 100_000


class Workers:
    def __init__(self, executor: Executor, packed: bytes) -> None:
        self._executor, self.packed = executor, packed
        self.rollouts = 0
        self.work = 0
        """The sum of the rollouts' `work` so far."""

    def results(self, tasks: Sequence[Callable[[], T]], on_each: Callable[[T], None] | None = None) -> Working[list[T]]:
        """Do the tasks. Closing this withdraws those that have not begun."""
        futures, results = [self._executor.submit(task) for task in tasks], []
        try:
            for future in futures:
                while not future.done():
                    wait([future], _HEARTBEAT_S)
                    yield
                results.append(future.result())
                if on_each:
                    on_each(results[-1])
        except BrokenExecutor:
            futures.clear()  # a broken pool is failing these itself, and in Python 3.11 trips over a cancelled one
            raise
        finally:
            for future in futures:
                future.cancel()
        return results

    def endings(self, trials: Sequence[Trial], work_each: float) -> Working[list[list[Ending]]]:
        """Play each trial's rollouts. `work_each` is a guess at one rollout's work, which only sizes the tasks."""
        size = max(1, round(_TASK_WORK / work_each))
        parts = [[each.seeds[n : n + size] for n in range(0, len(each.seeds), size)] for each in trials]
        tasks = [
            partial(roll_out, self.packed, trial._replace(seeds=seeds))
            for trial, own in zip(trials, parts, strict=True)
            for seeds in own
        ]
        results = iter((yield from self.results(tasks, self._count)))
        return [[each for part in islice(results, len(own)) for each in part] for own in parts]

    def _count(self, endings: list[Ending]) -> None:
        self.rollouts += len(endings)
        self.work += sum(each.work for each in endings)
