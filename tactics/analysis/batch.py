"""Packing a batch of fights for a worker, and playing it. A batch needs no file, so any machine can play it."""

import json
import threading
import zlib
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from time import perf_counter
from typing import NamedTuple

from tactics.analysis.casualties import fates_of
from tactics.analysis.outcome import Outcome, outcome_of
from tactics.common.errors import located
from tactics.files.scenario import Scenario, scenario_from
from tactics.files.sources import Source

_LOADING = threading.Lock()
"""Makes a worker's threads share one copy of the scenarios, and so what is cached about their maps."""


class Fought(NamedTuple):
    outcomes: list[list[Outcome]]
    """A list for each scenario, in the order of the seeds."""
    took_s: float


def pack(scenarios: Sequence[Scenario]) -> bytes:
    """The scenarios as compressed JSON: they go with every batch, and a map may be megabytes of dots."""
    return zlib.compress(json.dumps([(str(each.path), each.document) for each in scenarios]).encode())


@lru_cache(maxsize=2)
def _unpack(packed: bytes) -> list[Scenario]:
    documents = json.loads(zlib.decompress(packed))
    return [scenario_from(Source(Path(path), document, "toml")) for path, document in documents]


def fight_batch(packed: bytes, seeds: range) -> Fought:
    with _LOADING:
        scenarios = _unpack(packed)
    began = perf_counter()
    return Fought([[_fight(scenario, seed) for seed in seeds] for scenario in scenarios], perf_counter() - began)


def _fight(scenario: Scenario, seed: int) -> Outcome:
    with located(scenario.path), scenario.fight(seed) as fight:
        fight.run()
        return outcome_of(fight.events, fates_of(fight))
