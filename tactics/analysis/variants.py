"""`--vary KEY=A,B`: the scenarios to compare."""

import re
from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from dataclasses import astuple, dataclass
from itertools import product

from tactics.analysis.totals import Pair
from tactics.common.errors import InputError, located
from tactics.common.names import fold
from tactics.engine.state.setup import WALL_SWITCHES
from tactics.files.scenario import ALL_WALL_RULES, Scenario, find_source, scenario_from
from tactics.files.scenario_parts.overrides import Override

_MOST_KEYS, _MOST_VARIANTS = 2, 100
# A quote opens text only where a value begins, so that O'Brien needs none.
_QUOTED_OR_ONE = re.compile(r"""(?<![^,\[{=])\s*(?:"(?:\\.|[^"\\])*"|'[^']*')|.""", re.DOTALL)


@dataclass(frozen=True, slots=True)
class Variant:
    values: dict[str, str]
    """The value of each varied key, as it was typed."""
    scenario: Scenario

    @property
    def label(self) -> str:
        return ", ".join(assignments(self.values))


def assignments(values: dict[str, str]) -> list[str]:
    return [f"{key}={value}" for key, value in values.items()]


def load_variants(name: str, sets: Sequence[str], varied: Sequence[str]) -> list[Variant]:
    """A variant for each combination of values; with nothing varied, the scenario alone."""
    axes = [_axis(each) for each in varied]
    keys = [key for key, _ in axes]
    if len(keys) > _MOST_KEYS or len(set(map(fold, keys))) < len(keys):
        raise InputError(f"--vary takes one key or two different ones, not {', '.join(keys)}")
    combinations = list(product(*(values for _, values in axes)))
    if len(combinations) > _MOST_VARIANTS:
        raise InputError(f"--vary makes {len(combinations):,} variants; the limit is {_MOST_VARIANTS}")
    source, variants = find_source(name), []
    for combination in combinations:
        values = dict(zip(keys, combination, strict=True))
        with located(f"with {', '.join(assignments(values))}") if values else nullcontext():
            variants.append(Variant(values, scenario_from(source, [*sets, *assignments(values)])))
    return variants


def contrasts(variants: Sequence[Variant]) -> dict[Pair, str]:
    """The pairs to compare, each with the one key that differs. The first of a pair has that key's first value."""
    values = [each.values for each in variants]
    return {
        (values.index(own | {key: first}), number): key
        for key, first in values[0].items()
        for number, own in enumerate(values)
        if own[key] != first
    }


def cautions(variants: Sequence[Variant]) -> list[str]:
    """Notes on what may skew the odds, such as fixed dice, scripts and an import's assumptions."""
    return list(dict.fromkeys(note for each in variants for note in (*_cautions(each.scenario), *_walls_kept(each))))


def _cautions(scenario: Scenario) -> Iterator[str]:
    yield from scenario.notes
    for each in scenario.setup.entrants:
        if any(each.entry.dice.values()):
            yield f"fighter {each.name!r}: his fixed dice fall the same in every fight"
        if each.entry.control == "script":
            yield f"fighter {each.name!r}: he follows his script in every fight, and does no more"


def _walls_kept(variant: Variant) -> Iterator[str]:
    """A note for each wall rule that a varied `house_rules.walls` cannot change, since it is named by itself."""
    switches = variant.scenario.setup.switches
    for keys, value in map(astuple, map(Override.parse, assignments(variant.values))):
        if list(map(fold, keys)) == [fold("house_rules"), ALL_WALL_RULES] and isinstance(value, bool):
            for name in (each for each in WALL_SWITCHES if switches[each] != value):
                yield f"house_rules.{name} is named by itself, so it stays {'on' if switches[name] else 'off'}"


def _axis(text: str) -> tuple[str, list[str]]:
    key, _, listed = (part.strip() for part in text.partition("="))
    with located(f"--vary {text}"):
        values = _split(listed)
        if not key or len(values) < 2 or not all(values):
            raise InputError("write a key and two values or more, such as Red.weapon=halberd,longsword")
        if len(set(values)) < len(values):
            raise InputError(f"{max(values, key=values.count)} is given twice; keep one")
    return key, values


def _split(listed: str) -> list[str]:
    """Split a list of values at the commas that are outside brackets, braces and quotes."""
    values, depth = [""], 0
    for piece in _QUOTED_OR_ONE.findall(listed):
        depth += (piece in "[{") - (piece in "]}")
        if piece == "," and not depth:
            values.append("")
        else:
            values[-1] += piece
    if depth:
        raise InputError("its brackets do not match; write such values as [4,6],[8,6], or put them in quotes")
    return [value.strip() for value in values]
