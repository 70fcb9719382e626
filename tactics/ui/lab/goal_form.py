"""The lab's form for a scenario's goal, and for the words and second star that make it a challenge."""

import json
from collections.abc import Mapping
from functools import partial
from typing import Any

from tactics.common.errors import InputError
from tactics.common.resources import parse_toml
from tactics.common.schema import Table
from tactics.engine.state.goal import FINISHES, Goal
from tactics.files.scenario_parts.challenge_table import ChallengeTable
from tactics.ui.host import Host
from tactics.ui.kit.dialog import Dialog, Option, Row
from tactics.ui.kit.field import Field
from tactics.ui.lab.experiment import Experiment

_MOST_NAMES = 12


class GoalForm:
    def __init__(self, host: Host, experiment: Experiment) -> None:
        self.host, self.experiment = host, experiment
        scenario = experiment.draft.scenario
        goal, challenge = scenario.setup.goal or Goal(""), scenario.challenge or ChallengeTable()
        self.picked: Table = {key: getattr(goal, key) for key in ("side", "reach_exit", "protect", "defeat", "by")}
        self.hold_until, self.within = Field(goal.hold_until or "", 90), Field(goal.within or "", 90)
        self.is_challenge, self.seed = scenario.challenge is not None, challenge.seed
        self.idea, self.hint = Field(challenge.idea, 690), Field(challenge.hint, 690)
        star = challenge.second_star.model_dump(exclude_defaults=True)
        self.star = Field(
            ", ".join(f"{key} = {json.dumps(value, ensure_ascii=False)}" for key, value in star.items()), 690
        )

    def dialog(self) -> Dialog:
        sides, side = self.experiment.draft.scenario.setup.sides, self.picked["side"]
        rows = [Row("Whose goal", self._choices("side", {"": "No goal"}, list(sides)))]
        if side:
            own, foes = sides[side], [name for each, names in sides.items() if each != side for name in names]
            rows += [
                Row("Hold out to second", self.hold_until),
                Row("Reach the exit", self._choices("reach_exit", {False: "No", True: "All who stand"}, own)),
                Row("Keep safe", self._choices("protect", {None: "Nobody"}, own)),
                Row("Beat", self._choices("defeat", {None: "Nobody in particular"}, foes)),
                Row(
                    "Finish a foe by",
                    self._choices("by", {None: "Anything"} | {k: v.capitalize() for k, v in FINISHES.items()}, []),
                ),
                Row("Within seconds", self.within),
                Row(
                    "A challenge",
                    [
                        Option(label, partial(setattr, self, "is_challenge", on), on == self.is_challenge)
                        for on, label in ((False, "No"), (True, "Yes, with stars"))
                    ],
                ),
            ]
        if side and self.is_challenge:
            rows += [Row("Its idea", self.idea), Row("Its hint", self.hint), Row("Second star", self.star)]
            rows.append(
                Row("", "Any of within, most_wounds, slams, falls, foes_out, unhurt and nobody_down, as in a file.")
            )
        return Dialog("The goal", rows, [Option("Apply", self._apply), Option("Cancel", self.host.close_dialog)])

    def _choices(self, key: str, labels: Mapping[Any, str], names: list[str]) -> list[Option]:
        """A button for each label and for the first few names. The chosen fighter always has one."""
        picked, chosen = self.picked[key], self.experiment.chosen
        shown = [name for number, name in enumerate(names) if number < _MOST_NAMES or name in (picked, chosen)]
        labels = {**labels, **{name: name for name in shown}}
        return [Option(label, partial(self._pick, key, value), value == picked) for value, label in labels.items()]

    def _pick(self, key: str, value: object) -> None:
        if key == "side" and value != self.picked[key]:
            self.picked |= {"reach_exit": False, "protect": None, "defeat": None}
        self.picked[key] = value

    def _apply(self) -> None:
        typed = {"hold_until": self.hold_until.text.strip(), "within": self.within.text.strip()}
        goal = {key: value for key, value in (self.picked | typed).items() if value} if self.picked["side"] else None
        self.experiment.edit(
            self.experiment.draft.with_goal(goal, self._challenge() if goal and self.is_challenge else None)
        )
        self.host.close_dialog()

    def _challenge(self) -> Table:
        try:
            star = parse_toml(f"star = {{ {self.star.text.strip().strip('{}')} }}")["star"]
        except InputError:
            raise InputError('Second star: write keys and values, such as within = 30, unhurt = "Squire"') from None
        table = {"idea": self.idea.text.strip(), "hint": self.hint.text.strip(), "second_star": star}
        return {key: value for key, value in table.items() if value} | (
            {} if self.seed is None else {"seed": self.seed}
        )
