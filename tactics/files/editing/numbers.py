"""More or fewer of one kind of fighter in a draft."""

import re
from itertools import count
from typing import NamedTuple

from tactics.common.errors import InputError
from tactics.common.names import find, fold
from tactics.common.schema import merge
from tactics.files.editing.amending import name_of
from tactics.files.editing.draft import Draft
from tactics.files.scenario_parts.scenario_file import read_scenario_file
from tactics.files.sources import Source

_NUMBER = re.compile(r" \d+$")


class Kind(NamedTuple):
    """The fighters of a side whose names differ only in a number at the end."""

    name: str
    side: str


def kinds_in(draft: Draft) -> dict[Kind, list[str]]:
    kinds: dict[Kind, list[str]] = {}
    for name, entrant in draft.entrants.items():
        kinds.setdefault(Kind(_NUMBER.sub("", name), entrant.side), []).append(name)
    return kinds


def fewest_of(draft: Draft, kind: Kind) -> int:
    """None of them, unless that would leave their side empty, or the goal names the first."""
    setup, names = draft.scenario.setup, kinds_in(draft)[kind]
    is_named = setup.goal is not None and names[0] in (setup.goal.protect, setup.goal.defeat, setup.goal.reach_exit)
    return int(is_named or names == setup.sides[kind.side])


def with_number_of(draft: Draft, kind: Kind, number: int) -> Draft:
    """A draft with this many of a kind. The last are removed, or copies of the last stand round the first."""
    names = kinds_in(draft)[kind]
    if number == len(names):
        return draft
    if recounted := _recounted(draft, kind, number):
        return recounted
    for name in reversed(names[number:]):
        draft = draft.without(name)
    for _ in range(number - len(names)):
        draft = _with_a_copy(draft, kind, names[-1], names[0])
    return draft


def _recounted(draft: Draft, kind: Kind, number: int) -> Draft | None:
    """The draft with only a `count` changed, if that gives this many and moves nobody else."""
    tables = [
        merge(table, {"count": number}) if fold(name_of(table)) == fold(kind.name) and find("count", table) else table
        for table in draft.document["fighter"]
    ]
    try:
        recounted = Draft.of(draft.document | {"fighter": tables}, draft.map, draft.scenario.path)
    except InputError:  # a script or the goal names one who would be gone
        return None
    own, points = kinds_in(recounted).get(kind, []), draft.points
    others_stay = all(points.get(name) == at for name, at in recounted.points.items() if name not in own)
    return recounted if len(own) == number and others_stay else None


def _with_a_copy(draft: Draft, kind: Kind, model: str, beside: str) -> Draft:
    group = next(each.group for each in draft.scenario.roster.members if each.entry.name == model)
    table = read_scenario_file(Source(draft.scenario.path, draft.document, "toml")).fighters[group]
    name = next(each for each in (f"{kind.name} {n}" for n in count(2)) if not find(each, draft.entrants))
    keys = merge({key: value for key, value in table.items() if fold(key) != "dice"}, {"name": name, "side": kind.side})
    keys = {key: value for key, value in keys.items() if fold(key) != "count"}
    try:
        at = draft.place_for(keys, draft.points[beside], elbow_room=True)
    except InputError:
        at = draft.place_for(keys, draft.points[beside])
    return draft.with_newcomers([merge(keys, {"at": list(at)})])
