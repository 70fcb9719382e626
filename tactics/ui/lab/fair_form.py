"""The lab's "Make it fair": choose a foe and a risk, watch the search for his number, and take it."""

from collections.abc import Generator
from concurrent.futures import Executor
from dataclasses import replace
from functools import cache, partial
from typing import Any

from tactics.analysis.background import SEED
from tactics.analysis.balancing import Aim, Search, search
from tactics.analysis.running import running_odds
from tactics.analysis.stopping import MAX_FIGHTS, StoppingRule
from tactics.analysis.totals import Totals
from tactics.files.editing.draft import Draft
from tactics.files.editing.numbers import Kind, fewest_of, kinds_in, with_number_of
from tactics.ui.host import Host
from tactics.ui.kit.dialog import Dialog, Grid, Option, Row
from tactics.ui.lab.win_odds import WinOdds

_RISKS = (0.05, 0.1, 0.25, 0.5, 0.75)
_MOST_KINDS, _MOST_FOES = 16, 40
_COLUMNS, _ROWS = 3, 3
_FAR_OFF = 0.15


class FairForm:
    def __init__(self, host: Host, win_odds: WinOdds) -> None:
        self.host, self.win_odds, self.experiment = host, win_odds, win_odds.experiment
        self.draft = self.experiment.as_shown()
        self.kinds = kinds_in(self.draft)
        self._drafts = cache(partial(with_number_of, self.draft))
        setup = self.draft.scenario.setup
        played = (each.side for each in setup.entrants if each.entry.control == "player")
        self.aim = Aim(setup.goal.side if setup.goal else next(played, next(iter(setup.sides))), False, 0.5)
        self.foe = self._foes()[0]
        self._begin()

    def dialog(self) -> Dialog:
        found, sides = self.win_odds.search or Search(self.aim), self.draft.scenario.setup.sides
        foes = [
            Option(f"{kind.name} ({len(self.kinds[kind])} now)", partial(self._choose, kind), kind == self.foe)
            for kind in self._foes()[:_MOST_KINDS]
        ]
        tried = sorted(sorted(found.risks, key=lambda n: abs(n - (found.nearest or 0)))[: _COLUMNS * _ROWS])
        results = [Option(self._result(found, n), partial(self._take, n), n == found.nearest) for n in tried]
        rows = [
            Row("For the side", self._options("side", {side: side for side in list(sides)[:_MOST_KINDS]})),
            Row("The risk that", self._options("of_a_fall", {False: "it does not win", True: "someone goes down"})),
            Row("Should be", self._options("risk", {each: f"{each:.0%}" for each in _RISKS})),
            Row("By the number of", foes),
            Row("Tried", Grid(results, _COLUMNS, _ROWS)),
            Row("", self.win_odds.trouble or self._progress(found)),
        ]
        best, cancel = found.nearest, Option("Cancel", self._close)
        use = [] if best is None else [Option(f"Use {self._named(best)}", partial(self._take, best))]
        return Dialog("Make it fair", rows, [*use, cancel])

    def _foes(self) -> list[Kind]:
        """The kinds that fight the side, the most numerous first."""
        return sorted((each for each in self.kinds if each.side != self.aim.side), key=lambda k: -len(self.kinds[k]))

    def _options(self, key: str, labels: dict[Any, str]) -> list[Option]:
        return [
            Option(label, partial(self._change_aim, {key: value}), value == getattr(self.aim, key))
            for value, label in labels.items()
        ]

    def _named(self, number: int) -> str:
        return f"{number} \N{MULTIPLICATION SIGN} {self.foe.name}" if number else f"no {self.foe.name}"

    def _result(self, found: Search, number: int) -> str:
        risk = found.risks[number]
        return f"With {number}: {risk.value:.0%}  ({risk.low * 100:.0f} to {risk.high:.0%})"

    def _progress(self, found: Search) -> str:
        if found.trying is not None or found.nearest is None:
            return (
                "Fighting it out …" if found.trying is None else f"Fighting it out with {self._named(found.trying)} …"
            )
        risk = found.risks[found.nearest].value
        if abs(risk - found.aim.risk) > _FAR_OFF:
            return (
                f"No number comes close. The nearest is {self._named(found.nearest)}, at {risk:.0%}: try another foe."
            )
        return f"The nearest is {self._named(found.nearest)}, with a risk of {risk:.0%}. Click any number to use it."

    def _change_aim(self, change: dict[str, Any]) -> None:
        self.aim = replace(self.aim, **change)
        self._choose(self.foe if self.foe in self._foes() else self._foes()[0])

    def _choose(self, foe: Kind) -> None:
        self.foe = foe
        self._begin()

    def _begin(self) -> None:
        self.win_odds.start_search(partial(self._search, self.aim, self.foe))

    def _search(self, aim: Aim, foe: Kind, pool: Executor, jobs: int) -> Generator[Search]:
        def trial(number: int) -> Generator[Totals]:
            draft: Draft = self._drafts(foe, number)
            return running_odds(draft.scenario, SEED, StoppingRule(MAX_FIGHTS, adjusts=not aim.of_a_fall), pool, jobs)

        now = len(self.kinds[foe])
        return search(aim, trial, now, fewest_of(self.draft, foe), max(_MOST_FOES, 2 * now))

    def _take(self, number: int) -> None:
        self.experiment.edit(self._drafts(self.foe, number))
        self._close()

    def _close(self) -> None:
        self.win_odds.end_search()
        self.host.close_dialog()
