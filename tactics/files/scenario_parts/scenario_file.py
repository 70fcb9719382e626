"""A scenario file's top level, with the files that it includes."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, ClassVar

from pydantic import BeforeValidator, Field

from tactics import rulesets
from tactics.common.errors import InputError, located
from tactics.common.names import find, fold
from tactics.common.schema import IN_SECONDS, ONE_OR_MORE, OR_NONE, FilePath, Model, Name, Prose, Table, Whole, merge
from tactics.engine.state.order import MAX_SECONDS
from tactics.engine.state.setup import OFF_UNLESS_SET
from tactics.files.characters.checks import check_actors
from tactics.files.scenario_parts.challenge_table import ChallengeTable
from tactics.files.scenario_parts.goal_table import GoalTable
from tactics.files.scenario_parts.overrides import Override
from tactics.files.sources import Source, read_source

CATALOG_KINDS = ("weapon", "armor", "template", "spell", "power", "talent", "class", "race")
_MOST_INCLUDED = 100
Tables = Annotated[list[Table], BeforeValidator(lambda value: [value] if isinstance(value, dict) else value)]


class ScenarioTable(Model):
    hints: ClassVar[Mapping[str, str]] = {
        **{key: f"it is a key of the map: write map.{key}" for key in ("size", "rows", "floor", "picture")},
        "legend": 'it is a key of the map: write [map.legend], or for one character [map.legend."*"]',
        **{fold(key): f"it is a house rule: write house_rules.{key}" for key in OFF_UNLESS_SET},
        **{
            fold(key): f'it is a key of the goal: write goal = {{ side = "you", {key} = ... }}'
            for key in ("hold_until", "reach_exit", "protect", "defeat", "within")
        },
        **dict.fromkeys(("idea", "hint", "secondstar"), "put it under a [challenge] line"),
        "name": "a scenario has a `title`, and a fighter's name goes under a [[fighter]] line",
    }

    title: Name | None = None
    description: Prose = ""
    rules: str = rulesets.DEFAULT
    map: Any = None
    seconds: Annotated[Whole, Field(ge=1, le=MAX_SECONDS), IN_SECONDS] = 600
    initiative_die: Annotated[Whole, Field(ge=2, le=1000)] | None = None
    fog: bool = False
    house_rules: dict[str, bool] = Field(default_factory=dict)
    goal: Annotated[GoalTable | None, OR_NONE] = None
    challenge: Annotated[ChallengeTable | None, OR_NONE] = None
    coach: bool = False
    include: Annotated[list[FilePath], ONE_OR_MORE] = Field(default_factory=list)
    fighter: Tables = Field(default_factory=list)
    weapon: Tables = Field(default_factory=list)
    armor: Tables = Field(default_factory=list)
    template: Tables = Field(default_factory=list)
    spell: Tables = Field(default_factory=list)
    power: Tables = Field(default_factory=list)
    talent: Tables = Field(default_factory=list)
    profession: Tables = Field(default_factory=list, alias="class")
    race: Tables = Field(default_factory=list)


@dataclass(frozen=True, slots=True)
class ScenarioFile:
    path: Path
    keys: ScenarioTable
    fighters: dict[str, Table]
    origins: dict[str, Path]
    """For each fighter who comes from an included file, that file."""
    additions: dict[str, list[Table]]
    overrides: list[Override]
    """The overrides that are for fighters, which are not yet applied."""
    map_was_set: bool
    for_everyone: Table
    """Keys that the scenario sets for every fighter, such as `initiative_die`. A rule set ignores those it lacks."""
    paths: set[Path]
    """The paths of this file and of every file that it includes."""
    actors: list[Source]
    """The Foundry actors among those files."""


def read_scenario_file(source: Source, overrides: Sequence[Override] = ()) -> ScenarioFile:
    file = _read(source, overrides, {source.path.resolve()})
    with located(source.path):
        check_actors(file.actors, file.keys.rules)
    return file


def _read(source: Source, overrides: Sequence[Override], seen: set[Path]) -> ScenarioFile:
    with located(source.path):
        if source.kind == "recording":
            raise InputError("this is a recording; open it with `tactics play`, `replay` or `render`")
        if source.is_map:
            scene = "a Foundry VTT scene, not an actor, so it is " * (source.kind == "foundry")
            raise InputError(f"this is {scene}a map, and has no fighters")
        table = ScenarioTable.respell(source.document)
        general = [each for each in overrides if _is_general(each)]
        for override in general:
            table = merge(table, override.table())
        table, for_everyone = _without_settings(table)
        keys = ScenarioTable.read(table)
        for_everyone |= {"initiative_die": keys.initiative_die} if keys.initiative_die else {}
        fighters: dict[str, Table] = {}
        origins: dict[str, Path] = {}
        additions: dict[str, list[Table]] = {kind: [] for kind in CATALOG_KINDS}
        actors = [source] if source.kind == "actor" else []
        was_typed = any(fold(each.keys[0]) == "include" for each in general)
        for name in keys.include:
            beside = source.path.parent / name
            with located("include"):
                included = _include(Path(name) if was_typed and not os.path.lexists(beside) else beside, seen)
            actors += included.actors
            _overlay(fighters, included.fighters)
            origins |= dict.fromkeys(included.fighters, included.path) | included.origins
            for kind in CATALOG_KINDS:
                additions[kind] += included.additions[kind]
        _overlay(fighters, _by_name(keys.fighter))
        for kind in CATALOG_KINDS:
            additions[kind] += keys.profession if kind == "class" else getattr(keys, kind)
    map_was_set = any(fold(each.keys[0]) == "map" for each in general)
    left = [each for each in overrides if each not in general]
    return ScenarioFile(source.path, keys, fighters, origins, additions, left, map_was_set, for_everyone, seen, actors)


def _without_settings(table: Table) -> tuple[Table, Table]:
    """Split off the house rules that take a word. Returns the table with only on/off switches left, and those rules."""
    house_rules = table.get("house_rules")
    if not isinstance(house_rules, dict):
        return table, {}
    with located("rules"):
        known = rulesets.rule_set(str(table.get("rules", rulesets.DEFAULT))).files.settings
    switches = {key: value for key, value in house_rules.items() if not find(key, known)}
    return table | {"house_rules": switches}, {key: value for key, value in house_rules.items() if key not in switches}


def _is_general(override: Override) -> bool:
    """True if the override is for the scenario and not for a fighter, who may well be called Armor or Title."""
    key = fold(override.keys[0])
    return len(override.keys) == 1 or key in ("map", "houserules", "goal", "challenge")


def _include(path: Path, seen: set[Path]) -> ScenarioFile:
    source = read_source(path)
    if path.resolve() in seen:
        raise InputError(f"{path.name} is included twice, or includes itself")
    if len(seen) > _MOST_INCLUDED:
        raise InputError(f"a scenario may include at most {_MOST_INCLUDED} files")
    seen.add(path.resolve())
    return _read(source, (), seen)


def _by_name(tables: list[Table]) -> dict[str, Table]:
    fighters: dict[str, Table] = {}
    folded = set()
    for number, table in enumerate(tables, start=1):
        name = str(table.get(find("name", table) or "name", "")).strip()
        if not name and table and all(isinstance(each, dict) for each in table.values()):
            first = next(iter(table))
            raise InputError(f'in place of [fighter.{first}], write [[fighter]] and under it name = "{first}"')
        if not name:
            raise InputError(f"fighter {number}: name: must be given")
        if fold(name) in folded:
            raise InputError(f"two fighters are named {name!r}; rename one, or give one of them `count = 2`")
        folded.add(fold(name))
        fighters[name] = table
    return fighters


def _overlay(fighters: dict[str, Table], others: dict[str, Table]) -> None:
    spellings = {fold(name): name for name in fighters}
    for name, table in others.items():
        known = spellings.get(fold(name), name)
        fighters[known] = (
            merge(fighters.get(known, {}), {**table, find("name", table) or "name": known})
            if known in fighters
            else table
        )
