"""A scenario's `goal`, checked against its fighters and its map."""

from collections.abc import Mapping
from typing import Annotated, Any, ClassVar, cast

from pydantic import BeforeValidator, Field

from tactics.common.errors import InputError, Mistakes, located
from tactics.common.names import find, match
from tactics.common.schema import IN_SECONDS, OR_NONE, Model, Name, Table, Whole, one_of
from tactics.engine.state.goal import FINISHES, Finish, Goal, is_on_exit
from tactics.engine.state.order import MAX_SECONDS
from tactics.engine.state.setup import Setup
from tactics.grid import cells

Seconds = Annotated[Whole, Field(ge=1, le=MAX_SECONDS), IN_SECONDS]


def _true_or_a_name(value: Any) -> Any:
    if not isinstance(value, bool | str):
        raise InputError(f"must be true, or the name of the fighter who must get out, not {value!r}")
    return value


class GoalTable(Model):
    hints: ClassVar[Mapping[str, str]] = {
        **dict.fromkeys(
            ("survive", "until", "seconds", "time"), "write hold_until = 60 to last, or within = 60 to hurry"
        ),
        **dict.fromkeys(("exit", "escape"), "write reach_exit = true"),
        "kill": 'write defeat = "Ogre"',
    }

    side: Name
    hold_until: Annotated[Seconds | None, OR_NONE] = None
    reach_exit: Annotated[bool | str, BeforeValidator(_true_or_a_name)] = False
    protect: Annotated[Name | None, OR_NONE] = None
    defeat: Annotated[Name | None, OR_NONE] = None
    by: Annotated[Annotated[str, one_of("finish", FINISHES)] | None, OR_NONE] = None
    within: Annotated[Seconds | None, OR_NONE] = None


def read_goal(table: GoalTable, setup: Setup) -> Goal:
    """The goal with its names as the scenario spells them, or an InputError with each of its mistakes."""
    with located("goal.side"):
        side = match(table.side, setup.sides, "side")
    mistakes, named = Mistakes(), dict[str, str]()
    for key in ("reach_exit", "protect", "defeat"):
        if isinstance(name := getattr(table, key), str):
            with mistakes.collecting(), located(f"goal.{key}"):
                named[key] = fighter_named(name, setup, side, is_foe=key == "defeat")
    if table.hold_until and table.hold_until > setup.seconds:
        cure = f"write seconds = {table.hold_until} or more"
        mistakes.lines.append(f"goal.hold_until: the fight stops at {setup.seconds} s; {cure}")
    if table.hold_until and table.within and table.within < table.hold_until:
        mistakes.lines.append(f"goal.within: nobody can hold out for {table.hold_until} s within {table.within} s")
    if table.reach_exit and not setup.terrain.plan.mask(cells.EXIT).any():
        mistakes.lines.append(f"goal.reach_exit: the map has no exit; draw one with {cells.EXIT!r}")
    mistakes.raise_any()
    reach_exit, by = named.get("reach_exit", table.reach_exit), cast("Finish | None", table.by)
    return Goal(side, table.hold_until, reach_exit, named.get("protect"), named.get("defeat"), by, table.within)


def fighter_named(name: str, setup: Setup, side: str, *, is_foe: bool) -> str:
    """The scenario's spelling of a fighter's name. He must be a foe of `side`, or else one of it."""
    sides = {each.name: each.side for each in setup.entrants}
    if not find(name, sides) and (first := find(f"{name} 1", sides)):
        raise InputError(f"{name!r} is a group; name one of them, such as {first!r}")
    name = match(name, sides, "fighter")
    if is_foe and sides[name] == side:
        raise InputError(f"{name} is on the side {side!r} himself; name one of its foes")
    if not is_foe and sides[name] != side:
        raise InputError(f'{name} is on the side {sides[name]!r}; name one of {side!r}, or give him side = "{side}"')
    return name


def goal_table(goal: Goal) -> Table:
    """The goal as a scenario file has it."""
    return {key: value for key in GoalTable.model_fields if (value := getattr(goal, key))}


def goal_cautions(setup: Setup) -> list[str]:
    """Notes on a goal that is valid, but cannot be met on this ground, or will not work as it reads."""
    goal, terrain = setup.goal, setup.terrain
    if goal is None:
        return []
    lacks = {
        "slam": not setup.switches["wall_slam"] and "the house rule wall_slam is off",
        "fall": not terrain.plan.has_drops and "the map has no drop",
        "hazard": not terrain.plan.has_hazards and "the map has no hazard",
    }
    notes = (
        [f"goal.by: no foe can be finished by {FINISHES[goal.by]}, since {lacks[goal.by]}"]
        if goal.by and lacks[goal.by]
        else []
    )
    if goal.within and goal.within > setup.seconds:
        notes.append(f"goal.within: the fight stops sooner, at {setup.seconds} s, as a draw; raise `seconds`")
    cleared = terrain.cleared if setup.switches.get("breakage") else terrain
    for each in setup.entrants:
        if goal.sends_to_exit(each.name, each.side):
            footing = cleared.plan.footing(each.recruit.body.body_ft)
            if is_on_exit(terrain, each.at, each.recruit.body.body_ft):
                notes.append(f"goal.reach_exit: {each.name} starts on an exit")
            elif not (footing.exits & (footing.regions == footing.region(each.at))).any():
                notes.append(f"goal.reach_exit: {each.name} has no way to any exit")
    return notes
