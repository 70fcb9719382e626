"""The results of one run of `tactics odds`, and their JSON form."""

import os
import shlex
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from tactics.analysis.casualties import Risk
from tactics.analysis.intervals import Estimate
from tactics.analysis.outcome import Outcome
from tactics.analysis.totals import Comparison, Totals
from tactics.analysis.variants import Variant, assignments, contrasts

_DIGITS = 6


@dataclass(frozen=True, slots=True)
class Difference:
    key: str
    before: Variant
    after: Variant
    by_side: dict[str, Estimate]
    adjusted: dict[str, Estimate]
    """The same as `by_side`, unless luck was measured."""

    @property
    def label(self) -> str:
        key = self.key
        held = [f"with {each}" for each in assignments({k: v for k, v in self.after.values.items() if k != key})]
        return ", ".join([f"{key}: {self.before.values[key]} to {self.after.values[key]}", *held])


@dataclass(frozen=True, slots=True)
class Findings:
    """The results of a run in which at least one fight was finished."""

    scenario_name: str
    sets: Sequence[str]
    seed: int
    variants: Sequence[Variant]
    comparison: Comparison
    complete: bool
    is_adjusted: bool = False

    @property
    def is_varied(self) -> bool:
        return len(self.variants) > 1

    @property
    def title(self) -> str:
        return self.variants[0].scenario.setup.title

    @property
    def extent(self) -> str:
        fights = self.comparison.fights
        count = f"{fights:,} fight{'s' * (fights > 1)}{' each' * self.is_varied}"
        return f"{count}{', stopped early' * (not self.complete)}, seed {self.seed}"

    @property
    def results(self) -> list[tuple[Variant, Totals]]:
        return list(zip(self.variants, self.comparison.totals, strict=True))

    @property
    def differences(self) -> list[Difference]:
        variants, plain, adjusted = self.variants, self.comparison.differences, self.comparison.adjusted_differences
        return [
            Difference(key, variants[a], variants[b], plain((a, b)), adjusted((a, b)))
            for (a, b), key in contrasts(variants).items()
        ]

    def command(self, variant: Variant, fight: Outcome) -> str:
        """The command line that shows `fight` in the window."""
        name = f"./{self.scenario_name}" if self.scenario_name.startswith("-") else self.scenario_name
        sets = [word for each in (*self.sets, *assignments(variant.values)) for word in ("--set", each)]
        words = ["tactics", "play", name, *sets, "--side", "none", "--seed", str(fight.seed)]
        return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)

    def document(self) -> Any:
        documents = [self._document(variant, totals) for variant, totals in self.results]
        if not self.is_varied:
            return documents[0]
        changes = [(each.after, self._change(each)) for each in self.differences]
        return [
            {"vary": variant.values, **document, "differences": [each for to, each in changes if to is variant]}
            for variant, document in zip(self.variants, documents, strict=True)
        ]

    def _document(self, variant: Variant, totals: Totals) -> dict[str, Any]:
        return {
            "fights": totals.fights,
            "seed": self.seed,
            "wins": {side: totals.wins[side] for side in totals.sides},
            "draws": totals.wins[None],
            "complete": self.complete,
            "shares": {side: figures(totals.share(side)) for side in totals.sides},
            "draw_share": figures(totals.share(None)),
            "endings": dict(totals.endings),
            "seconds": lengths(totals),
            "walls": {side: rounded(totals.walls(side)) for side in totals.sides},
            **{name: self._fight(variant, fight) for name, fight in example_fights(totals).items()},
            "fighters": {name: _fighter(risk) for name, risk in totals.risks.items()},
            "any_down": {side: figures(totals.any_down(side)) for side in totals.sides},
            "any_down_in_wins": {side: figures(totals.any_down_in_wins(side)) for side in totals.sides},
            **self._if_adjusted({side: totals.adjusted(side) for side in totals.sides}),
        }

    def _change(self, difference: Difference) -> dict[str, Any]:
        shares = {side: figures(estimate) for side, estimate in difference.by_side.items()}
        change = {"key": difference.key, "from": difference.before.values, "shares": shares}
        return change | self._if_adjusted(difference.adjusted)

    def _if_adjusted(self, by_side: dict[str, Estimate]) -> dict[str, Any]:
        return {"adjusted": {side: figures(each) for side, each in by_side.items()}} if self.is_adjusted else {}

    def _fight(self, variant: Variant, fight: Outcome) -> dict[str, Any]:
        facts = {"seed": fight.seed, "winner": fight.winner, "seconds": fight.seconds, "slam_damage": fight.slam_damage}
        return facts | {"command": self.command(variant, fight)}


def example_fights(totals: Totals) -> dict[str, Outcome]:
    assert totals.extreme
    return {"typical": totals.typical, "extreme": totals.extreme}


def lengths(totals: Totals) -> dict[str, float]:
    parts = {"shortest": 0, "tenth": 0.1, "median": 0.5, "ninetieth": 0.9, "longest": 1}
    return rounded({"mean": totals.mean_seconds} | {name: totals.seconds_at(part) for name, part in parts.items()})


def figures(estimate: Estimate) -> dict[str, float]:
    return rounded({"value": estimate.value, "low": estimate.low, "high": estimate.high})


def rounded(numbers: dict[str, float]) -> dict[str, float]:
    return {name: round(number, _DIGITS) for name, number in numbers.items()}


def means_left(risk: Risk) -> dict[str, float | None]:
    hp = None if risk.mean_hp_left is None else round(risk.mean_hp_left, _DIGITS)
    return {"mean_hp_left": hp, "mean_health_left": round(risk.mean_health_left, _DIGITS)}


def _fighter(risk: Risk) -> dict[str, Any]:
    chances = {"down": figures(risk.down), "down_in_wins": figures(risk.down_in_wins)}
    return {"side": risk.side, **chances, **means_left(risk)}
