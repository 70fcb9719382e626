"""A scenario's `[challenge]` table, and where the bundled challenges are."""

from pathlib import Path
from typing import Annotated

from pydantic import Field

from tactics.common.errors import InputError, located
from tactics.common.resources import bundled
from tactics.common.schema import Model, Name, Prose, Whole
from tactics.engine.state.setup import Setup
from tactics.files.scenario_parts.goal_table import Seconds, fighter_named

PLAYER_SIDE = "you"


class SecondStar(Model):
    """What a win must also be, to earn the second star. Every key that is given must hold."""

    within: Seconds | None = None
    nobody_down: bool = False
    unhurt: Name | None = None
    most_wounds: Annotated[Whole, Field(ge=0)] | None = None
    slams: Annotated[Whole, Field(ge=1)] | None = None
    falls: Annotated[Whole, Field(ge=1)] | None = None
    foes_out: Annotated[Whole, Field(ge=1)] | None = None


class ChallengeTable(Model):
    idea: Prose = ""
    hint: Prose = ""
    second_star: SecondStar = Field(default_factory=lambda: SecondStar(most_wounds=0))
    seed: Annotated[Whole, Field(ge=0)] | None = None
    """Makes the challenge a puzzle: the window plays it with this seed every time, and shows the fighters' `dice`."""


def checked_challenge(table: ChallengeTable, setup: Setup) -> ChallengeTable:
    """The table with its names as the scenario spells them. The setup's goal says whose the challenge is."""
    assert setup.goal is not None
    star = table.second_star
    if star == SecondStar():
        raise InputError("challenge.second_star: say what earns it, such as { within = 30 }, or leave it out")
    if star.unhurt is None:
        return table
    with located("challenge.second_star.unhurt"):
        name = fighter_named(star.unhurt, setup, setup.goal.side, is_foe=False)
    return table.model_copy(update={"second_star": star.model_copy(update={"unhurt": name})})


def bundled_challenges() -> dict[str, Path]:
    """The bundled challenges by name, in the order of play. A file is called by its number and its name."""
    return {path.stem.partition("-")[2]: path for path in sorted((bundled("maps") / "challenges").glob("*.toml"))}
