"""The luck of a fight that has too many rolls for rollouts to measure, by the rule of thumb that the odds use."""

from collections.abc import Iterator, Mapping, Sequence
from copy import copy
from itertools import groupby

from tactics.analysis.luck.swings import KINDS, UNIT, blend
from tactics.analysis.review.rollouts.playing import unpack
from tactics.engine.luck import Ledger
from tactics.engine.state.events import Event


def luck_by_second(packed: bytes, events: Sequence[Event], chances: Mapping[str, float]) -> dict[int, dict[str, float]]:
    """What each second's dice gave each side, which began with these `chances`. Empty if there are too many sides."""
    if (meter := unpack(packed).meter) is None:
        return {}
    ledgers = dict(_by_second(meter.ledger(events)))
    swings = meter.sums(list(ledgers.values()))[..., :KINDS].sum(axis=-1) / UNIT
    return {
        second: {side: float(of_sides[n] @ blend(chances[side])) for n, side in enumerate(meter.sides)}
        for second, of_sides in zip(ledgers, swings, strict=True)
    }


def _by_second(ledger: Ledger) -> Iterator[tuple[int, Ledger]]:
    width, first = Ledger.OF_AN_ENTRY + len(ledger.sums), 0
    for second, alike in groupby(ledger.entries[1::width]):
        part, last = copy(ledger), first + len(list(alike))
        part.entries = ledger.entries[first * width : last * width]
        part.shifts, part.amounts, first = ledger.shifts[first:last], ledger.amounts[first:last], last
        yield int(second), part
