"""The public Python API. What it takes and gives is plain data, so that everything behind it is free to change."""

import json
import os
import weakref
from collections.abc import Iterable, Mapping
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import nullcontext
from copy import copy
from dataclasses import dataclass, field
from typing import Any

from tactics.analysis import casualties, intervals
from tactics.analysis.running import running_odds
from tactics.analysis.stopping import StoppingRule
from tactics.common.errors import InputError, located
from tactics.common.names import match
from tactics.dice.roller import new_seed
from tactics.engine.display.view import View
from tactics.engine.state.events import Event, Start
from tactics.engine.state.order import Order
from tactics.files.previewing import opening_forecast
from tactics.files.scenario import load_scenario


class Scenario:
    """A bundled name, a scenario file or a map file. Each change is written as for `--set`: "Red.weapon=dagger"."""

    def __init__(self, name: str | os.PathLike[str], *changes: str) -> None:
        if not all(isinstance(each, str) for each in changes):
            raise InputError('give each change as an argument of its own, such as "Red.weapon=dagger"')
        self._loaded = load_scenario(os.fspath(name), changes)

    @property
    def title(self) -> str:
        return self._loaded.setup.title

    @property
    def sides(self) -> dict[str, list[str]]:
        """The names of the fighters on each side."""
        return self._loaded.setup.sides

    def __repr__(self) -> str:
        return f"<Scenario {self.title!r}>"


@dataclass(frozen=True, kw_only=True)
class Fighter:
    """A fighter at the end of a second. `hp` is None under rules that have none; `out` is why he is out, if he is."""

    side: str
    at: tuple[int, int]
    hp: int | None
    out: str | None


class Fight:
    """One fight, played a second at a time. Its events are dictionaries, as `tactics run --json` prints them."""

    def __init__(self, scenario: Scenario, seed: int | None = None) -> None:
        self._scenario = scenario._loaded
        with located(self._scenario.path):
            self._fight = self._scenario.fight(_seed_or_drawn(seed))
        weakref.finalize(self, self._fight.close)
        start = self._fight.events[0]
        assert isinstance(start, Start)
        self._view, self._viewed = View.at_start(start), 0

    @property
    def seed(self) -> int:
        return self._fight.seed

    @property
    def second(self) -> int:
        """The last second that has been played; 0 at the start."""
        return self._fight.second

    @property
    def is_over(self) -> bool:
        return self._fight.end is not None

    @property
    def winner(self) -> str | None:
        """The side that won; None in a draw, and until the end."""
        return self._fight.end.winner if self._fight.end else None

    @property
    def events(self) -> list[dict[str, Any]]:
        """All the events so far."""
        return _plain(self._fight.events)

    @property
    def fighters(self) -> dict[str, Fighter]:
        events = self._fight.events
        self._view, self._viewed = self._view.after(events[self._viewed :], self.second), len(events)
        return {n: Fighter(side=f.side, at=f.at, hp=f.hp, out=f.out) for n, f in self._view.fighters.items()}

    def order(self, fighter: str, do: str, **keys: object) -> None:
        """Give an order for the coming second, with a script's keys; `with` is written `with_`.

        One that is badly written raises InputError. One that the rules refuse becomes an `order_refused` event.
        """
        fighters = self.fighters
        name = match(fighter, fighters, "fighter")
        with located(f"fighter {name!r}"):
            if self.is_over or fighters[name].out:
                raise InputError("the fight is over" if self.is_over else "he is out of the fight")
            self._fight.give(name, Order.read({"do": do, **keys}, self._scenario.roster.vocabulary))

    def step(self) -> list[dict[str, Any]]:
        """Play one second, and return its events."""
        return self.run(self.second + 1)

    def run(self, until: int | None = None) -> list[dict[str, Any]]:
        """Play to the end, or through the second `until`, and return the new events."""
        with located(self._scenario.path):
            return _plain(self._fight.run(until))

    def fork(self, seed: int | None = None) -> "Fight":
        """An independent fight from this second. With no seed it plays on as this one would; with one, on new dice."""
        twin = copy(self)
        twin._fight = self._fight.fork(None if seed is None else _seed_or_drawn(seed))
        weakref.finalize(twin, twin._fight.close)
        return twin

    def __repr__(self) -> str:
        return f"<Fight {self._scenario.setup.title!r}, seed {self.seed}, second {self.second}>"


@dataclass(frozen=True, kw_only=True)
class Preview:
    """The exact odds of one blow. In `mean_wound` a miss counts 0."""

    hit: float
    knockback: float
    slam: float
    mean_wound: float
    fall: float = 0.0
    hazard: float = 0.0


def preview(scenario: Scenario, attacker: str, target: str, *, defend: str | None = None, **keys: object) -> Preview:
    """One blow from the starting positions, as `tactics preview`. `keys` are an attack order's, such as `style`."""
    blow = opening_forecast(scenario._loaded, attacker, {"target": target, **keys}, defend)[-1].blow
    chances = {name: float(blow.chances[name]) for name in ("hit", "knockback", "slam", "fall", "hazard")}
    return Preview(**chances, mean_wound=float(blow.mean_wound))


@dataclass(frozen=True, kw_only=True)
class Estimate:
    """A chance from 0 to 1, and its 95% interval."""

    value: float
    low: float
    high: float


@dataclass(frozen=True, kw_only=True)
class Risk:
    """How one fighter fares over many fights. `mean_hp_left` is None under rules that have no hit points."""

    side: str
    down: Estimate
    down_in_wins: Estimate
    mean_hp_left: float | None
    mean_health_left: float


@dataclass(frozen=True, kw_only=True)
class Odds:
    """What many fights came to. `wins`, `intervals` and `walls` are by side."""

    fights: int
    seed: int
    wins: Mapping[str, int]
    draws: int
    intervals: Mapping[str, tuple[float, float]]
    """The 95% interval of each side's share of all the fights."""
    mean_seconds: float
    walls: Mapping[str, Mapping[str, float]]
    """Each side's means for a fight: knockbacks, slams, slam_damage, seconds_cramped, falls, hazard_damage,
    things_broken and collisions."""
    typical_seed: int
    extreme_seed: int
    fighters: Mapping[str, Risk] = field(default_factory=dict)
    any_down: Mapping[str, Estimate] = field(default_factory=dict)
    any_down_in_wins: Mapping[str, Estimate] = field(default_factory=dict)
    adjusted: Mapping[str, Estimate] | None = None
    """Each side's chance to win with the luck of the dice taken out. None unless `adjust` was given."""


def odds(
    scenario: Scenario,
    *,
    fights: int | None = None,
    error: float | None = None,
    seed: int | None = None,
    executor: Executor | None = None,
    jobs: int | None = None,
    adjust: bool = False,
) -> Odds:
    """Fight `fights` times, or until each share is within `error` percentage points (by default 1), as `tactics odds`.

    The fights run in this process, or on `executor`, which is left open. `jobs` is how many of its workers to keep
    busy: by default, as many as this machine has cores. Neither changes the result.

    With `adjust`, the luck of the dice is taken out, and `error` bounds the adjusted chances.
    """
    goal, seed = StoppingRule(fights, error, bool(adjust)), _seed_or_drawn(seed)
    if jobs is not None and not (isinstance(jobs, int) and jobs >= 1):
        raise InputError(f"jobs: must be a whole number, 1 or more, not {jobs!r}")
    with nullcontext(executor) if executor else ThreadPoolExecutor(1) as workers:
        for so_far in running_odds(scenario._loaded, seed, goal, workers, jobs if executor else 1):
            totals = so_far
    assert totals.extreme
    shares = {side: totals.share(side) for side in totals.sides}
    return Odds(
        fights=totals.fights,
        seed=seed,
        wins={side: totals.wins[side] for side in totals.sides},
        draws=totals.wins[None],
        intervals={side: (share.low, share.high) for side, share in shares.items()},
        mean_seconds=totals.mean_seconds,
        walls={side: totals.walls(side) for side in totals.sides},
        typical_seed=totals.typical.seed,
        extreme_seed=totals.extreme.seed,
        fighters={name: _risk(risk) for name, risk in totals.risks.items()},
        any_down={side: _estimate(totals.any_down(side)) for side in totals.sides},
        any_down_in_wins={side: _estimate(totals.any_down_in_wins(side)) for side in totals.sides},
        adjusted={side: _estimate(totals.adjusted(side)) for side in totals.sides} if adjust else None,
    )


def _estimate(found: intervals.Estimate) -> Estimate:
    return Estimate(value=found.value, low=found.low, high=found.high)


def _risk(found: casualties.Risk) -> Risk:
    return Risk(
        side=found.side,
        down=_estimate(found.down),
        down_in_wins=_estimate(found.down_in_wins),
        mean_hp_left=found.mean_hp_left,
        mean_health_left=found.mean_health_left,
    )


def _seed_or_drawn(seed: int | None) -> int:
    if seed is not None and not (isinstance(seed, int) and seed >= 0):
        raise InputError(f"seed: must be a whole number, 0 or more, not {seed!r}")
    return new_seed() if seed is None else seed


def _plain(events: Iterable[Event]) -> list[dict[str, Any]]:
    return [json.loads(event.to_json()) for event in events]
