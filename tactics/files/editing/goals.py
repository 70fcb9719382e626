"""Changes to a scenario's goal that must follow a change to its fighters, or to its clock."""

from dataclasses import replace

from tactics.common.names import find, fold
from tactics.common.schema import Table
from tactics.engine.state.goal import Goal

_NAMING_KEYS = ("reach_exit", "protect", "defeat", "unhurt")


def without_goal(document: Table) -> Table:
    return {key: value for key, value in document.items() if key not in ("goal", "challenge")}


def with_fighter_renamed(document: Table, old: str, new: str | None) -> Table:
    """The document with its goal and second star naming `new` in place of `old`. With None, those keys are removed."""

    def followed(table: Table) -> Table:
        changed: Table = {}
        for key, value in table.items():
            if isinstance(value, dict):
                changed |= {key: inner} if (inner := followed(value)) else {}
            elif not (find(key, _NAMING_KEYS) and fold(str(value)) == fold(old)):
                changed[key] = value
            elif new is not None:
                changed[key] = new
        return changed

    tables = {key: document.get(key) for key in ("goal", "challenge")}
    return document | {key: followed(table) for key, table in tables.items() if isinstance(table, dict)}


def with_goal_for(document: Table, side: str) -> Table:
    """The document with its goal, or its challenge, given to this side."""
    goal = document.get("goal")
    goal = goal if isinstance(goal, dict) else {}
    return document | {"goal": goal | {find("side", goal) or "side": side}}


def left_after(goal: Goal, second: int) -> Goal:
    """What is left of a goal for a fight that starts afresh from this second."""
    hold_until, within = (each - second if each and each > second else None for each in (goal.hold_until, goal.within))
    return replace(goal, hold_until=hold_until, within=within)
