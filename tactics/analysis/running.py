"""Running totals of fights that an executor's workers play.

Batches are sized by the clock but added in order, so the totals after any number of fights are always the same.
"""

from collections import Counter, deque
from collections.abc import Generator, Iterable, Sequence
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Executor, Future, wait
from contextlib import closing

from tactics.analysis.batch import Fought, fight_batch, pack
from tactics.analysis.pool import cores
from tactics.analysis.stopping import LARGEST_STEP, MAX_FIGHTS, StoppingRule
from tactics.analysis.totals import Comparison, Pair, Totals
from tactics.files.scenario import Scenario

_BATCH_S = 0.1
_HEARTBEAT_S = 0.1
_UNFINISHED_PER_WORKER = 2
_UNCOUNTED_PER_WORKER = 16
"""How many batches each worker may run ahead of one slow batch."""


def fight_seed(run_seed: int, number: int) -> int:
    """The seed of a run's fight `number`. No two fights share a seed, even in different runs."""
    return run_seed * MAX_FIGHTS + number


def running_odds(
    scenario: Scenario, seed: int, goal: StoppingRule, executor: Executor, jobs: int | None = None
) -> Generator[Totals]:
    """Yield one scenario's totals so far, in the way that `running_comparison` does for several."""
    with closing(running_comparison([scenario], (), seed, goal, executor, jobs)) as running:
        for so_far in running:
            yield so_far.totals[0]


def running_comparison(
    scenarios: Sequence[Scenario],
    pairs: Iterable[Pair],
    seed: int,
    goal: StoppingRule,
    executor: Executor,
    jobs: int | None = None,
) -> Generator[Comparison]:
    """The totals so far, as batches come in, until the goal is met. `jobs` workers are kept busy, or one a core.

    It yields ten times a second even with nothing new, at first with no fights, so a caller can always stop soon.
    Closing it withdraws the batches that have not begun, and leaves the executor fit for another run.
    """
    so_far = Comparison(tuple(Totals.before_any(each.setup) for each in scenarios), {p: Counter() for p in pairs})
    packed, workers, last = pack(scenarios), jobs or cores(), goal.fights or MAX_FIGHTS
    uncounted: deque[Future[Fought]] = deque()
    sent, size, step = 0, 1, goal.judged_every
    try:
        while True:
            unfinished = [batch for batch in uncounted if not batch.done()]
            room = min(
                _UNFINISHED_PER_WORKER * workers - len(unfinished), _UNCOUNTED_PER_WORKER * workers - len(uncounted)
            )
            for _ in range(room):
                if sent == last:
                    break
                first, sent = sent, min(sent + size, last, (sent // step + 1) * step)
                seeds = range(fight_seed(seed, first), fight_seed(seed, sent))
                uncounted.append(executor.submit(fight_batch, packed, seeds, goal.adjusts))
                unfinished.append(uncounted[-1])
            if not uncounted[0].done():
                wait(unfinished, _HEARTBEAT_S, FIRST_COMPLETED)
            while uncounted and uncounted[0].done():
                fought = uncounted.popleft().result()
                so_far, size = so_far.plus(fought.outcomes, fought.swings), _next_size(size, fought)
                if goal.is_met(so_far):
                    yield so_far
                    return
            yield so_far
    except BrokenExecutor:
        uncounted.clear()  # a broken pool is failing these itself, and in Python 3.11 trips over a cancelled one
        raise
    finally:
        for batch in uncounted:
            batch.cancel()


def _next_size(size: int, fought: Fought) -> int:
    """The next batch's number of fights. It at most doubles, since one short fight says little about the next."""
    fitting = int(_BATCH_S * len(fought.outcomes[0]) / max(fought.took_s, 1e-6))
    return max(1, min(fitting, 2 * size, LARGEST_STEP))
