"""Measures a fight's luck as the swings that its rolls gave to a rough chance of winning.

The rough chance grows with the ratio of the sides' strength times their harm a second, and the more steeply the more
blows are left to strike. Each swing has a mean of exactly zero however wrong that chance is; the nearer it is to the
truth, the more of a fight's result the swings explain.
"""

from collections.abc import Sequence
from functools import reduce
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tactics.engine.luck import RUNGS, Floats, Ledger, Luck
from tactics.engine.state.events import Event
from tactics.files.scenario import Scenario

Sums = NDArray[np.int64]
"""Sums of swings in units of 1 / `UNIT`. Whole numbers add up to the same in any order."""

UNIT = 2**14
LOG_ODDS = np.array([-4.0, -2.0, 0.0, 2.0, 4.0])
"""The rough chance is worked out for a side that begins with each of these odds, since its true odds are not known."""
KINDS = len(Luck)
SUMS = KINDS + 5
"""There is a sum for each kind of luck, and then corrections: for a rough chance that is too low, too flat, too low
early in the fight or too little moved by timing, and for the worth of putting a man out."""
MOST_SIDES = 8

_GROWTH, _CROWDING, _TIMING = 0.45, 1.05, 0.85
"""The powers by which the steepness rises with the blows left and falls with the fighters, and timing's weight."""
_LONGEST_WAITS, _TINY = 1.5, 1e-6
_ENTRIES_AT_ONCE = 400
_FINER = 2**10
"""Single swings are whole numbers of a finer unit, so that their sum does not depend on where a fight is cut."""
_ABOVE_LAST_GASP = np.r_[0, 0, np.linspace(0, 1, RUNGS - 2)][:, None]
_UP_TO_LAST_GASP = np.r_[0, 0.5, np.ones(RUNGS - 2)][:, None]


class _Balance(NamedTuple):
    """How a fight stands for one side: a column for each entry, and a row for each rung of its fighter."""

    lead: Floats
    """The log of the ratio of the side's might to its foes'."""
    timing: Floats
    blows: Floats


class LuckMeter:
    """Measures the fights of one scenario, which may have up to `MOST_SIDES` sides."""

    def __init__(self, scenario: Scenario) -> None:
        self._setup, self._reader = scenario.setup, scenario.rules.luck(scenario.setup)
        self.sides = tuple(scenario.setup.sides)
        self._steepness = self._reader.steepness / (len(scenario.setup.entrants) / 2) ** _CROWDING
        self._opening = np.reshape(self.ledger(()).sums, (-1, Ledger.OF_A_SIDE))

    def ledger(self, events: Sequence[Event], since: int = 0) -> Ledger:
        """The rolls from the second `since` on. `events` are all of a fight's, from its start."""
        ledger = Ledger(self._setup, self._reader.profiles, since)
        self._reader.read(events, ledger)
        return ledger

    def sums(self, ledgers: Sequence[Ledger]) -> Sums:
        """The sums of swings, by fight, side, each of `LOG_ODDS` and each of `SUMS`."""
        width = Ledger.OF_AN_ENTRY + self._opening.size
        entries = np.fromiter(chain.from_iterable(each.entries for each in ledgers), np.float64).reshape(-1, width)
        shifts = np.array([shift for each in ledgers for shift in each.shifts]).reshape(-1, RUNGS)
        shifts *= np.array([amount for each in ledgers for amount in each.amounts])[:, None]
        fights = np.repeat(np.arange(len(ledgers)), [len(each.shifts) for each in ledgers])
        sums = np.zeros((len(ledgers), len(self.sides), len(LOG_ODDS), SUMS))
        for side in range(1 if len(self.sides) == 2 else len(self.sides)):
            for first in range(0, len(fights), _ENTRIES_AT_ONCE):
                part = slice(first, first + _ENTRIES_AT_ONCE)
                swings = np.rint(self._swings(side, entries[part], shifts[part]) * UNIT * _FINER)
                numbers, starts = np.unique(fights[part], return_index=True)
                sums[numbers, side] += np.add.reduceat(swings, starts)
        if len(self.sides) == 2:
            sums[:, 1] = -sums[:, 0, ::-1]
        return np.rint(sums / _FINER).astype(np.int64)

    def luck(self, events: Sequence[Event], chances: Sequence[float] = ()) -> dict[str, float]:
        """How much the dice added to each side's chance to win one fight, given those chances as it began."""
        totals = self.sums([self.ledger(events)])[0, :, :, :KINDS].sum(axis=2) / UNIT
        weights = blend(np.array(chances or [1 / len(self.sides)] * len(self.sides)))
        return dict(zip(self.sides, (totals * weights).sum(axis=1).tolist(), strict=True))

    def _swings(self, side: int, entries: Floats, shifts: Floats) -> Floats:
        lead, timing, blows = _balance(side, entries)
        own, foes = self._opening[side] + _TINY, self._opening.sum(axis=0) - self._opening[side] + _TINY
        opening_lead, opening_blows = np.log(own[0] * own[1] / (foes[0] * foes[1])), own[0] + foes[0]
        steepness = self._steepness * blows**_GROWTH
        handicaps = LOG_ODDS / (self._steepness * opening_blows**_GROWTH)
        log_odds = np.clip(steepness * (lead + _TIMING * timing - opening_lead + handicaps[:, None, None]), -30, 30)
        chances = 1 / (1 + np.exp(-log_odds))
        moved = chances * np.ascontiguousarray(shifts.T)
        slopes = moved - moved * chances
        swings = np.zeros((len(entries), len(LOG_ODDS), SUMS))
        swings[np.arange(len(entries)), :, entries[:, 0].astype(int)] = _over_rungs(moved)
        corrections = (
            slopes,
            slopes * log_odds,
            slopes * np.log(blows / opening_blows),
            slopes * timing,
            moved[:, :1],
        )
        for number, correction in enumerate(corrections, start=KINDS):
            swings[:, :, number] = _over_rungs(correction)
        return swings


def blend(chances: Floats | float) -> Floats:
    """The weight of each of `LOG_ODDS` for a side that begins with this chance. Several chances give a row each."""
    places = np.interp(np.log((chances + _TINY) / (1 - chances + _TINY)), LOG_ODDS, np.arange(len(LOG_ODDS)))
    weights: Floats = np.maximum(0, 1 - abs(np.subtract.outer(places, np.arange(len(LOG_ODDS)))))
    return weights


def _over_rungs(figures: Floats) -> Floats:
    """Sums over the rungs, by entry. They are added one by one, since numpy's own order depends on the array's size."""
    sums: Floats = reduce(np.add, figures.swapaxes(0, 1)).T
    return sums


def _balance(side: int, entries: Floats) -> _Balance:
    columns = np.ascontiguousarray(entries.T)
    _, second, his_side, strength, harm, power, last_gasp, most = columns[: Ledger.OF_AN_ENTRY]
    sums = columns[Ledger.OF_AN_ENTRY :].reshape(-1, Ledger.OF_A_SIDE, len(entries))
    more_strength = last_gasp * _UP_TO_LAST_GASP + (most - last_gasp) * _ABOVE_LAST_GASP - strength
    more_harm = power * _UP_TO_LAST_GASP - harm
    camps = []
    for camp, is_his in ((sums[side], his_side == side), (sum(sums) - sums[side], his_side != side)):
        strengths, harms, rates, dues = camp
        waits = np.clip((dues - second * rates) / np.maximum(harms, _TINY), 0, _LONGEST_WAITS) - 0.5
        left = np.maximum(strengths + is_his * more_strength, _TINY)
        camps.append((left, left * np.maximum(harms + is_his * more_harm, _TINY), waits))
    (own, own_might, own_waits), (foes, foes_might, foes_waits) = camps
    timing = foes_waits / np.maximum(own, 1) - own_waits / np.maximum(foes, 1)
    return _Balance(np.log(own_might / foes_might), timing, own + foes)
