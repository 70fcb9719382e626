"""Loading a scenario: its fighters, map and house rules, checked and ready to be fought."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from tactics import ai, rulesets
from tactics.common.errors import InputError, Mistakes, located
from tactics.common.names import find, fold, match
from tactics.common.schema import Table, merge
from tactics.engine.fight import Fight
from tactics.engine.ruleset import RuleSet
from tactics.engine.state.inputs import Input
from tactics.engine.state.setup import OFF_UNLESS_SET, WALL_SWITCHES, Entrant, Setup
from tactics.files.maps.battle_map import BattleMap, Picture
from tactics.files.maps.ground_cautions import ground_cautions
from tactics.files.maps.legend import legend_table
from tactics.files.maps.placement import place
from tactics.files.scenario_parts.challenge_table import (
    PLAYER_SIDE,
    ChallengeTable,
    bundled_challenges,
    checked_challenge,
)
from tactics.files.scenario_parts.goal_table import GoalTable, goal_cautions, goal_table, read_goal
from tactics.files.scenario_parts.overrides import Override
from tactics.files.scenario_parts.roster import Member, Roster, newcomer, read_roster, standalone
from tactics.files.scenario_parts.scenario_file import ScenarioFile, read_scenario_file
from tactics.files.sources import ImportChoices, Source, bundled_maps, bundled_scenarios, load_map, locate, read_source
from tactics.grid.geometry import Point

LENDS_FIGHTERS = "alley"
ALL_WALL_RULES = "walls"
"""The house rule that sets every wall rule at once. A wall rule that is named wins over it."""


@dataclass(frozen=True, slots=True)
class Scenario:
    path: Path
    description: str
    map: BattleMap
    setup: Setup
    roster: Roster
    notes: tuple[str, ...]
    """Remarks for the user: what an import assumed, and keys that have no effect."""
    files: frozenset[Path]
    """Every file that the scenario was read from. No output may replace one."""
    challenge: ChallengeTable | None = None
    coach: bool = False
    """Whether the window coaches the player through his first orders."""

    @property
    def rules(self) -> RuleSet:
        return self.roster.rules

    @property
    def document(self) -> Table:
        """The scenario as a file that needs no other: its map, templates and catalog entries all filled in."""
        setup, members, legend = self.setup, self.roster.members, self.setup.terrain.plan.legend
        fighters = [
            standalone(member.table) | {"name": each.name, "side": each.side, "at": list(each.at)}
            for member, each in zip(members, setup.entrants, strict=True)
        ]
        return {
            "title": setup.title,
            "rules": self.rules.name,
            "seconds": setup.seconds,
            "house_rules": dict(setup.switches),
            **({"goal": goal_table(setup.goal)} if setup.goal else {}),
            **({"challenge": self.challenge.model_dump(exclude_defaults=True)} if self.challenge else {}),
            **({"fog": True} if setup.fog else {}),
            **({"coach": True} if self.coach else {}),
            "map": {"floor": self.map.floor, "rows": list(setup.terrain.drawn)}
            | ({"legend": legend_table(legend)} if legend else {}),
            **self.roster.library.resolved([member.entry for member in members]),
            "fighter": fighters,
        }

    def with_switches(self, switches: Mapping[str, bool]) -> "Scenario":
        return replace(self, setup=replace(self.setup, switches={**self.setup.switches, **switches}))

    def fight(self, seed: int, inputs: Iterable[Input] = (), replay_to: int = 0) -> Fight:
        return Fight(self.setup, self.rules, ai.controllers(self.setup, self.rules.hints), seed, inputs, replay_to)


def find_source(name: str | Path) -> Source:
    """Read the file that SCENARIO means on the command line: a bundled name, a scenario file or a map file."""
    return read_source(locate(str(name), bundled_maps() | bundled_challenges() | bundled_scenarios(), "scenario"))


def load_scenario(name: str | Path, overrides: Sequence[str] = ()) -> Scenario:
    return scenario_from(find_source(name), overrides)


def scenario_from(
    source: Source, overrides: Sequence[str] = (), picture: Picture | None = None, *, unfinished: bool = False
) -> Scenario:
    """An `unfinished` scenario may have fewer than two sides. It can be edited, but not fought."""
    choices, overrides = _import_choices(overrides)
    file, rules = _file_and_rules(source, overrides)
    mistakes = Mistakes()
    with mistakes.collecting():
        roster = read_roster(file, rules)
    with mistakes.collecting():
        battle_map = _map_of(source, file, choices, overrides)
    switches = {name: name not in OFF_UNLESS_SET for name in rules.files.switches}
    for name, on in sorted(file.keys.house_rules.items(), key=lambda rule: fold(rule[0]) != ALL_WALL_RULES):
        with mistakes.collecting(), located(f"{source.path}: house_rules"):
            name = match(name, [*rules.files.switches, ALL_WALL_RULES], "house rule")
            switches |= dict.fromkeys(WALL_SWITCHES if name == ALL_WALL_RULES else [name], on)
    mistakes.raise_any()
    switches = {name: on for name, on in switches.items() if on or name not in OFF_UNLESS_SET}
    members = roster.members
    with located(source.path):
        sides = list(dict.fromkeys(member.side for member in members))
        if len(sides) < 2 and not unfinished:
            found = f"all its fighters are on the side {sides[0]!r}" if sides else "it has no [[fighter]]"
            raise InputError(f"a fight needs two sides or more, and {found}")
        points = _starting_points(file, battle_map, members, borrowed=source.is_map)
    entrants = (
        Entrant(member.entry.name, member.side, at, member.entry, member.recruit)
        for member, at in zip(members, points, strict=True)
    )
    title = (battle_map.title if source.is_map else file.keys.title or source.path.stem)[:80]
    setup = Setup(title, battle_map.terrain, file.keys.seconds, switches, tuple(entrants), partial(newcomer, roster))
    setup = replace(setup, fog=file.keys.fog)
    with located(source.path):
        setup, challenge = _with_goal(setup, file)
    battle_map = replace(battle_map, picture=picture) if picture else battle_map
    notes = (*battle_map.notes, *roster.notes, *ground_cautions(setup), *goal_cautions(setup))
    description = "" if source.is_map else file.keys.description
    files = frozenset({source.path, *file.paths, *battle_map.files})
    return Scenario(source.path, description, battle_map, setup, roster, notes, files, challenge, file.keys.coach)


def _with_goal(setup: Setup, file: ScenarioFile) -> tuple[Setup, ChallengeTable | None]:
    """The setup with the file's goal, and the file's challenge. A challenge with no goal is to beat every foe."""
    table, challenge = file.keys.goal, file.keys.challenge
    if challenge and not table:
        if not find(PLAYER_SIDE, setup.sides):
            raise InputError(
                f'challenge: give the player\'s fighters side = "{PLAYER_SIDE}", or write a goal for their side'
            )
        table = GoalTable(side=PLAYER_SIDE)
    setup = replace(setup, goal=read_goal(table, setup)) if table else setup
    return setup, challenge and checked_challenge(challenge, setup)


def load_fighters(source: Source, overrides: Sequence[str] = ()) -> tuple[ScenarioFile, Roster]:
    """Read only the fighters, so a party file with no map will do. A bare map borrows the fighters of `alley`."""
    file, rules = _file_and_rules(source, overrides)
    return file, read_roster(file, rules)


def _file_and_rules(source: Source, overrides: Sequence[str]) -> tuple[ScenarioFile, RuleSet]:
    lender = read_source(bundled_scenarios()[LENDS_FIGHTERS]) if source.is_map else source
    file = replace(read_scenario_file(lender, [Override.parse(each) for each in overrides]), path=source.path)
    with located(f"{source.path}: rules"):
        return file, rulesets.rule_set(file.keys.rules)


def _import_choices(overrides: Sequence[str]) -> tuple[Table, list[str]]:
    """Split off `map.layer` and `map.feet_per_square`, which say how to import the map, from the other overrides."""
    choices: Table = {}
    rest = []
    for text in overrides:
        override = Override.parse(text)
        table, *keys = map(fold, override.keys)
        if table == "map" and len(keys) == 1 and keys[0] in ImportChoices.known_keys():
            choices = merge(choices, override.table(1))
        else:
            rest.append(text)
    return choices, rest


def _map_of(source: Source, file: ScenarioFile, choices: Table, overrides: Sequence[str]) -> BattleMap:
    if source.is_map and not file.map_was_set:
        with located("--set map"):
            chosen = ImportChoices.read(choices)
        return source.as_map(chosen.feet_per_square, chosen.layer)
    named = file.keys.map
    with located(f"{source.path}: map"):
        if not isinstance(named, str | dict):
            raise InputError('give a bundled name such as "alley", a path, or a table such as { size = [30, 12] }')
        typed = any(_names_a_map_file(Override.parse(each)) for each in overrides)
        return load_map(named, Path() if typed else file.path.parent, file.keys.title or file.path.stem, choices)


def _names_a_map_file(override: Override) -> bool:
    """True if the override gives a map's path, which is then from the current folder and not the scenario's."""
    ((key, value),) = override.table().items()
    return fold(key) == "map" and (not isinstance(value, dict) or find("file", value) is not None)


def _starting_points(
    file: ScenarioFile, battle_map: BattleMap, members: list[Member], *, borrowed: bool
) -> list[Point]:
    """Each member's point. Points meant for another map are replaced if they do not suit; one given by --set stays."""
    terrain = battle_map.terrain
    if not borrowed and not file.map_was_set:
        return place(terrain, members)

    def was_set(member: Member) -> bool:
        return any(find("at", each.for_fighter(member.entry.name) or {}) for each in file.overrides)

    if not borrowed:
        with suppress(InputError):
            points = place(terrain, members)
            kept = [
                (at, each.recruit.body.body_ft) for at, each in zip(points, members, strict=True) if not was_set(each)
            ]
            are_together = len({terrain.plan.footing(2).region(at) for at in points}) == 1
            if are_together and not any(terrain.hazard_under(*each) for each in kept):
                return points
    adrift = [
        each if was_set(each) else replace(each, entry=each.entry.model_copy(update={"at": None})) for each in members
    ]
    return place(terrain, adrift)
