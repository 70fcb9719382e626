"""Packing a batch of fights for a worker, and playing it. A batch needs no file, so any machine can play it."""

import json
import threading
import zlib
from collections.abc import Sequence
from functools import lru_cache
from itertools import repeat
from pathlib import Path
from time import perf_counter
from typing import NamedTuple

from tactics.analysis.casualties import fates_of
from tactics.analysis.luck.swings import MOST_SIDES, LuckMeter, Sums
from tactics.analysis.outcome import Outcome, outcome_of
from tactics.common.errors import located
from tactics.engine.luck import Ledger
from tactics.files.scenario import Scenario, scenario_from
from tactics.files.sources import Source

_LOADING = threading.Lock()
"""Makes a worker's threads share one copy of the scenarios, and so what is cached about their maps."""


class Fought(NamedTuple):
    outcomes: list[list[Outcome]]
    """A list for each scenario, in the order of the seeds."""
    took_s: float
    swings: Sequence[Sums | None] = ()
    """For each scenario, the sums that measure its fights' luck, if they were asked for and can be had."""


def pack(scenarios: Sequence[Scenario]) -> bytes:
    """The scenarios as compressed JSON: they go with every batch, and a map may be megabytes of dots."""
    return zlib.compress(json.dumps([(str(each.path), each.document) for each in scenarios]).encode())


@lru_cache(maxsize=2)
def _unpack(packed: bytes) -> list[Scenario]:
    documents = json.loads(zlib.decompress(packed))
    return [scenario_from(Source(Path(path), document, "toml")) for path, document in documents]


@lru_cache(maxsize=2)
def _meters(packed: bytes) -> list[LuckMeter | None]:
    return [LuckMeter(each) if len(each.setup.sides) <= MOST_SIDES else None for each in _unpack(packed)]


def fight_batch(packed: bytes, seeds: range, measures_luck: bool = False) -> Fought:
    with _LOADING:
        scenarios = _unpack(packed)
        meters = _meters(packed) if measures_luck else [None] * len(scenarios)
    began = perf_counter()
    outcomes, swings = zip(*map(_fight_all, scenarios, meters, repeat(seeds)), strict=True)
    return Fought(list(outcomes), perf_counter() - began, swings)


def _fight_all(scenario: Scenario, meter: LuckMeter | None, seeds: range) -> tuple[list[Outcome], Sums | None]:
    outcomes, ledgers = [], list[Ledger]()
    for seed in seeds:
        with located(scenario.path), scenario.fight(seed) as fight:
            fight.run()
            outcomes.append(outcome_of(fight.events, fates_of(fight)))
            if meter:
                ledgers.append(meter.ledger(fight.events))
    return outcomes, meter.sums(ledgers) if meter else None
