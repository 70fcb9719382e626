"""The lab's state: a draft with its undo history, the attacker and target, and the strikes and presses tried."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from tactics.common.errors import InputError
from tactics.dice.roller import new_seed
from tactics.engine.display.view import View
from tactics.engine.predict.blows import Forecast
from tactics.engine.predict.demonstration import Demonstration
from tactics.engine.predict.force_sums import Throw
from tactics.engine.state.events import End
from tactics.engine.state.setup import Setup
from tactics.files.editing.draft import Draft
from tactics.files.editing.draft_files import Home
from tactics.grid.geometry import Point, squared_distance
from tactics.ui.playback.schedule import LONGEST_CUE, Schedule


@dataclass(frozen=True, slots=True)
class Strike:
    force: int
    seed: int


@dataclass(frozen=True, slots=True)
class Press:
    pass


class Experiment:
    def __init__(self, draft: Draft, home: Home, *, unsaved: bool = False) -> None:
        self.draft, self.home = draft, home
        self.saved = None if unsaved else draft
        self.past: list[Draft] = []
        self.future: list[Draft] = []
        self.attacker = self.target = self.chosen = ""
        self.steps: list[Strike | Press] = []
        """The strikes and presses tried. They are replayed after each edit, so a press outlasts a change of weapon."""
        self.dragged: dict[str, Point] = {}
        self.seed: int | None = None
        """The seed of every strike and fight started from the lab. With None, each gets new dice."""
        self.time = 0.0
        self.shows_result_from: float | None = None
        """The playback time at which the last step began, or None once its result is not to be shown."""
        self._undo_group: object = None
        self._demonstration: Demonstration | None = None
        self.newcomers: list[str] = []
        """The fighters of a party that has just been added, until the user has been asked to place them."""
        self.force = 0
        self.blows: dict[str, Forecast | str] = {}
        self.restage()
        self.is_preparing = not self.has_pair or draft.scenario.setup.holds_surprises or draft.map.picture is not None
        """Whether the lab shows the whole encounter, in place of one blow between two fighters."""

    @property
    def has_pair(self) -> bool:
        """Whether there are two sides. Without them there is no attacker, target or demonstration."""
        return bool(self.target)

    @property
    def is_unsaved(self) -> bool:
        return self.draft is not self.saved

    @property
    def demonstration(self) -> Demonstration:
        assert self._demonstration is not None
        return self._demonstration

    @property
    def view(self) -> View:
        return self.schedule.view_at(self.time)

    @property
    def points(self) -> dict[str, Point]:
        """Each fighter's position after the strikes and presses.

        If those left a man over an edge, or where a thing that he broke still stands in the draft, it is his position
        before them.
        """
        fighters, terrain = self.schedule.fighters, self.draft.map.terrain
        if all(each.is_on_the_map and terrain.fits(each.at, each.body.body_ft) for each in fighters.values()):
            return {name: each.at for name, each in fighters.items()}
        return self.draft.points | self.dragged

    @property
    def has_struck(self) -> bool:
        return bool(self.steps) and isinstance(self.steps[-1], Strike)

    def next_seed(self) -> int:
        return new_seed() if self.seed is None else self.seed

    def other_than(self, name: str) -> str:
        return self.target if name == self.attacker else self.attacker

    def as_shown(self) -> Draft:
        return self.draft.with_points(self.points)

    def edit(self, draft: Draft, undo_group: object = None) -> None:
        """Make `draft` the current draft. Consecutive edits with the same `undo_group` are undone together."""
        if draft is not self.draft:
            self.past += [self.draft] if undo_group is None or undo_group != self._undo_group else []
            self.future = []
            self._set_draft(draft, undo_group)

    def undo(self) -> None:
        if self.past:
            self.future.append(self.draft)
            self._set_draft(self.past.pop())

    def redo(self) -> None:
        if self.future:
            self.past.append(self.draft)
            self._set_draft(self.future.pop())

    def choose(self, name: str) -> None:
        """Select a fighter. One who has no card replaces the attacker if on his side, or else the target."""
        self.chosen, entrants = name, self.draft.entrants
        if self.has_pair and name not in (self.attacker, self.target):
            friend = entrants[name].side == entrants[self.attacker].side
            self.study(*((name, self.target) if friend else (self.attacker, name)))

    def study(self, attacker: str, target: str) -> None:
        self.attacker, self.target, self.steps = attacker, target, []
        self.restage()

    def drag(self, moved: Mapping[str, Point]) -> None:
        """Show these fighters at new points until `drop`. The rest stay put, even where a strike threw them."""
        self.dragged, self.steps = self.points | dict(moved), []
        self.restage()

    def drop(self) -> None:
        points, self.dragged = self.dragged, {}
        if points:
            self.edit(self.draft.with_points(points))
            self.restage()

    def set_force(self, force: int) -> None:
        self.force, self.shows_result_from = min(max(force, 0), self.demonstration.most_force), None
        if self.has_struck:
            self.steps.pop()
            self.restage()

    def throws(self) -> list[Throw]:
        blow = self.blows[self.attacker]
        return self.demonstration.throws(blow.at) if isinstance(blow, Forecast) else []

    def strike(self) -> None:
        self.set_force(self.force)
        self._play(Strike(self.force, self.next_seed()))

    def press(self) -> None:
        """Press the target one step tighter. If he is already down to 1 ft of space, release him to 5 ft."""
        if self.schedule.fighters[self.target].space_ft > 1:
            self._play(Press())
        else:
            self.steps = self.steps[: self.steps.index(Press())]
            self.restage()

    def reset(self) -> None:
        self.study(self.attacker, self.target)

    def restage(self) -> None:
        """Build the demonstration again from the draft, and replay the steps that are still legal."""
        self._ensure_opposed_pair()
        setup = self.draft.standing_ready
        entrants = tuple(replace(each, at=self.dragged.get(each.name, each.at)) for each in setup.entrants)
        self.close()
        rules = self.draft.scenario.rules
        setup, had_pair = replace(setup, entrants=entrants), self._demonstration is not None
        if not self.has_pair:
            self._stage_without_a_pair(setup)
            return
        self._demonstration = Demonstration(setup, rules, self.attacker, self.target)
        for number, step in enumerate(self.steps):
            try:
                self._perform(step)
            except InputError:
                del self.steps[number:]
        self._update_results()
        self.time, self.shows_result_from = self.schedule.length + LONGEST_CUE, 0 if self.has_struck else None
        if not had_pair:
            moving = next((force for force, throw in enumerate(self.throws()) if throw.full_feet), 0)
            self.force = max(self.demonstration.most_force // 3, moving)

    def close(self) -> None:
        if self._demonstration:
            self._demonstration.fight.close()

    def _stage_without_a_pair(self, setup: Setup) -> None:
        scenario = replace(self.draft.scenario, setup=setup.unrolled())
        with scenario.fight(seed=0) as fight:
            self.schedule = Schedule.of(scenario.rules, [each for each in fight.events if not isinstance(each, End)])
        self._demonstration, self.steps, self.blows, self.is_preparing = None, [], {}, True
        self.time, self.shows_result_from = self.schedule.length + LONGEST_CUE, None

    def _set_draft(self, draft: Draft, undo_group: object = None) -> None:
        if draft.points != self.draft.points or draft.map.terrain is not self.draft.map.terrain:
            self.steps = []
        self.draft, self._undo_group = draft, undo_group
        self.restage()

    def _play(self, step: Strike | Press) -> None:
        self._perform(step)
        self.steps.append(step)
        self.time = self.shows_result_from = self.schedule.length
        self._update_results()

    def _perform(self, step: Strike | Press) -> None:
        if isinstance(step, Strike):
            self.demonstration.strike(step.force, step.seed)
        else:
            self.demonstration.press()

    def _update_results(self) -> None:
        self.schedule = Schedule.of(self.draft.scenario.rules, self.demonstration.events)
        pairs = ((self.attacker, self.target), (self.target, self.attacker))
        self.blows = {one: self.demonstration.blow(one, other, quickly=bool(self.dragged)) for one, other in pairs}

    def _ensure_opposed_pair(self) -> None:
        entrants = self.draft.entrants
        if len(self.draft.scenario.setup.sides) < 2:
            self.attacker = self.target = ""
            self.chosen = self.chosen if self.chosen in entrants else next(iter(entrants), "")
            return
        first = entrants.get(self.attacker) or next(iter(entrants.values()))
        foes = (each for each in entrants.values() if each.side != first.side)
        second = min(foes, key=lambda each: (each.name != self.target, squared_distance(each.at, first.at)))
        self.attacker, self.target = first.name, second.name
        self.chosen = self.chosen if self.chosen in (first.name, second.name) else second.name
