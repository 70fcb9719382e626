"""A scenario that is being edited. Each change gives a new draft, which can be fought once it has two sides."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import count, takewhile
from pathlib import Path

from tactics.common.errors import InputError, located
from tactics.common.names import find, fold
from tactics.common.schema import Table, merge
from tactics.engine.spatial.space import touching_ft
from tactics.engine.state.fighter import BODIES, Body
from tactics.engine.state.order import MAX_SECONDS
from tactics.engine.state.setup import Entrant, Setup
from tactics.files.editing.amending import name_of
from tactics.files.editing.goals import with_fighter_renamed, with_goal_for, without_goal
from tactics.files.editing.reshaping import Block, relocated, resized, retargeted
from tactics.files.maps.battle_map import BattleMap
from tactics.files.scenario import Scenario, scenario_from
from tactics.files.scenario_parts.goal_table import GoalTable
from tactics.files.scenario_parts.roster import newcomer_table, standalone
from tactics.files.scenario_parts.scenario_file import CATALOG_KINDS, ScenarioTable, read_scenario_file
from tactics.files.sources import Source
from tactics.grid.geometry import Point, bodies_overlap, distance_ft
from tactics.grid.lines import Spot
from tactics.grid.paths import spread
from tactics.grid.terrain import Terrain

_FARTHEST_FOR_ROOM_FT = 10
_SECRETS = ("hidden", "waits", "arrives")
_KEPT_WITH_NEW_TEMPLATE = ("name", "side", "at", "control", *_SECRETS)
"""The keys that a fighter keeps when he is given another template."""


@dataclass(frozen=True, eq=False)
class Draft:
    document: Table
    """The scenario's keys as its file would have them, without `map`."""
    scenario: Scenario

    @classmethod
    def of(cls, document: Table, battle_map: BattleMap, path: Path) -> "Draft":
        """Check a document and make a draft of it. Included files are looked for beside `path`."""
        table = {key: value for key, value in ScenarioTable.respell(document).items() if key != "map"}
        table["fighter"] = ScenarioTable.read(table).fighter
        try:
            scenario = scenario_from(
                Source(path, table | {"map": {"rows": list(battle_map.terrain.rows)}}, "toml"), unfinished=True
            )
        except InputError as error:
            raise InputError(str(error).replace(f"{path}: ", "")) from None
        setup = replace(scenario.setup, terrain=battle_map.terrain)
        return cls(table, replace(scenario, map=battle_map, setup=setup))

    @classmethod
    def empty(cls, battle_map: BattleMap) -> "Draft":
        """A draft of a map with nobody on it."""
        return cls.of({"title": battle_map.title[:80]}, battle_map, Path("lab"))

    @classmethod
    def copy_of(cls, scenario: Scenario) -> "Draft":
        return cls.of(scenario.document, scenario.map, scenario.path)

    @property
    def map(self) -> BattleMap:
        return self.scenario.map

    @cached_property
    def entrants(self) -> dict[str, Entrant]:
        return {each.name: each for each in self.scenario.setup.entrants}

    @property
    def points(self) -> dict[str, Point]:
        return {name: each.at for name, each in self.entrants.items()}

    @cached_property
    def standing_ready(self) -> Setup:
        """The setup with everyone there, seen and ready, and with no scripts, fixed dice, goal or time limit."""
        setup, ready = self.scenario.setup, self.scenario.rules.lab.ready_keys
        entrants = []
        for member, each in zip(self.scenario.roster.members, setup.entrants, strict=True):
            dropped = ("orders", "dice", *_SECRETS, member.recruit.out_by)
            keys = {key: value for key, value in standalone(member.table).items() if key not in dropped}
            entrants.append(setup.newcomer(keys | ready | {"name": each.name, "side": each.side, "at": each.at}))
        return replace(setup, entrants=tuple(entrants), seconds=MAX_SECONDS, goal=None, fog=False)

    def with_setting(self, keys: Table) -> "Draft":
        """A draft with keys of the scenario itself changed, such as its title or house rules."""
        return self._changed(merge(self.document, keys))

    def with_rules(self, name: str) -> "Draft":
        """A draft under another rule set. The house rules and catalog entries of the old one are left behind."""
        if name == self.scenario.rules.name:
            return self
        return self._changed(_without(self.document, "house_rules", "include", *CATALOG_KINDS) | {"rules": name})

    def with_goal(self, goal: Table | None, challenge: Table | None = None) -> "Draft":
        """A draft with this goal and challenge in place of its own. The time limit is raised if the goal needs it."""
        if goal is None:
            return self._changed(without_goal(self.document))
        with located("goal"):
            read = GoalTable.read(goal)
        needs_s = max(read.hold_until or 0, read.within or 0)
        document = without_goal(self.document) | {"goal": read.model_dump(exclude_defaults=True)}
        document |= {"seconds": needs_s} if needs_s > self.scenario.setup.seconds else {}
        return self._changed(document if challenge is None else document | {"challenge": challenge})

    def with_keys(self, name: str, keys: Table) -> "Draft":
        whole = next(each.table for each in self.scenario.roster.members if each.entry.name == name)
        keys = self._stepping_aside(name, merge(whole, keys) | {"name": name}) | keys
        if spelling := find("name", keys):
            keys = {"side": self.entrants[name].side} | keys  # his side would otherwise follow his name
            renamed = self._rescripted(self._with_own_table(name), partial(retargeted, name, keys[spelling]))
            renamed = self._goal_following(with_fighter_renamed(renamed, name, keys[spelling]), name, keys)
            return self._replacing(name, lambda table: merge(table, keys), renamed)
        document = self._goal_following(self._with_group_split(name), name, keys)
        return self._changed(_with_keys(document, name, keys), free=name)

    def with_points(self, points: Mapping[str, Point], battle_map: BattleMap | None = None) -> "Draft":
        """A draft with the fighters in `points` moved there. The others stay where they are."""
        moved = {name: at for name, at in points.items() if at != self.entrants[name].at}
        if not moved and battle_map is None:
            return self
        return self._changed(self._pinning(self.document, moved), battle_map, self.points | moved)

    def cut_to(self, area: Block, battle_map: BattleMap) -> "Draft":
        """A draft with the map resized to `area`. Fighters, and places that scripts name, stay on the same cells."""
        left, top, *_ = area
        points = {name: (x - left, y - top) for name, (x, y) in self.points.items()}
        document = self._pinning(self.document, points if left or top else {})
        document = self._rescripted(document, partial(relocated, lambda at: (at[0] - left, at[1] - top)))
        return self._changed(document, resized(battle_map, area), points)

    def on_redrawn_map(self, battle_map: BattleMap, moved: Callable[[Spot], Spot] = lambda spot: spot) -> "Draft":
        """A draft on this map with new walls or a new scale. `moved` gives the new place of each old one.

        A fighter who would stand in a wall, or on another, steps aside.
        """

        def to(at: Point) -> Point:
            x, y = moved(at)
            return round(x), round(y)

        taken: list[tuple[Point, int]] = []
        for each in self.entrants.values():
            body_ft = each.recruit.body.body_ft
            taken.append((_free_point(battle_map.terrain, to(each.at), body_ft, taken), body_ft))
        points = {name: at for name, (at, _) in zip(self.entrants, taken, strict=True)}
        document = self._pinning(self.document, {n: at for n, at in points.items() if at != self.entrants[n].at})
        return self._changed(self._rescripted(document, partial(relocated, to)), battle_map, points)

    def gathered(self, names: Sequence[str], near: Point) -> "Draft":
        """A draft with these fighters standing round a point, each with room to fight if there is any."""
        points = {name: at for name, at in self.points.items() if name not in names}
        for name in names:
            points[name] = self._room_for(self.entrants[name].recruit.body, near, points, elbow_room=True, or_less=True)
        return self.with_points(points)

    def on_another_map(self, battle_map: BattleMap) -> "Draft":
        """A draft with these fighters on `battle_map`, placed where they can reach each other."""
        document = {key: value for key, value in without_goal(self.flattened()).items() if key != "description"}
        fighters = [_without(each, "at", "orders", "dice", "control") for each in document["fighter"]]
        return Draft.of(document | {"title": battle_map.title[:80], "fighter": fighters}, battle_map, Path("lab"))

    def with_template(self, name: str, template: str) -> "Draft":
        keys = {"template": template} | self._stepping_aside(name, {"name": name, "template": template})
        return self._replacing(
            name,
            lambda table: merge({k: v for k, v in table.items() if fold(k) in _KEPT_WITH_NEW_TEMPLATE}, keys),
            self._with_own_table(name),
        )

    def place_for(self, keys: Table, near: Point, *, elbow_room: bool = False, but: str = "") -> Point:
        """The point nearest to `near` with room for a fighter with `keys`, ignoring the fighter named `but`."""
        roster = self.scenario.roster
        body = self.scenario.setup.newcomer(newcomer_table(roster, merge(keys, {"at": near}))).recruit.body
        others = {name: at for name, at in self.points.items() if name != but}
        return self._room_for(body, near, others, elbow_room=elbow_room)

    def _room_for(
        self, body: Body, near: Point, others: Mapping[str, Point], *, elbow_room: bool, or_less: bool = False
    ) -> Point:
        """The point that is the shortest walk from `near` and has room for a body.

        With `or_less`, elbow room is given up where it would take a long walk, or cannot be had.
        """
        terrain, bodies = self.map.terrain, [(at, self.entrants[name].recruit.body) for name, at in others.items()]
        walk = spread(near, lambda at: terrain.fits(at, BODIES["small"].body_ft))
        for at, _ in takewhile(lambda each: each[1] <= _FARTHEST_FOR_ROOM_FT, walk) if or_less else walk:
            if terrain.fits(at, body.body_ft) and not any(
                distance_ft(at, point) <= touching_ft(body, his)
                if elbow_room
                else bodies_overlap(at, body.body_ft, point, his.body_ft)
                for point, his in bodies
            ):
                return at
        if or_less:
            return self._room_for(body, near, others, elbow_room=False)
        raise InputError("There is no room for him here. Paint more floor first.")

    def with_newcomers(self, tables: list[Table]) -> "Draft":
        """A draft with fighters added. A fighter whose name is taken gets a number."""
        document, taken = dict(self.document), [*self.entrants, *map(name_of, self.document["fighter"])]
        for table in tables:
            names = (name_of(table) if number == 1 else f"{name_of(table)} {number}" for number in count(1))
            taken.append(next(name for name in names if not find(name, taken)))
            document["fighter"] = [*document["fighter"], merge(table, {"name": taken[-1]})]
        return self._changed(document)

    def without(self, name: str) -> "Draft":
        document = self._rescripted(self._with_own_table(name), partial(retargeted, name, None))
        leaves_no_fight = len({each.side for each in self.entrants.values() if each.name != name}) < 2
        if leaves_no_fight or self._alone_has_the_goal(name):
            document = without_goal(document)
        document = with_fighter_renamed(document, name, None)
        return self._changed(
            document | {"fighter": [each for each in document["fighter"] if not _is_named(each, name)]}
        )

    def flattened(self, document: Table | None = None) -> Table:
        """The document with the fighters and catalog entries of its included files written out in it."""
        document = document or self.document
        if not document.get("include"):
            return document
        file = read_scenario_file(Source(self.scenario.path, document, "toml"))
        catalog = {kind: file.additions[kind] for kind in CATALOG_KINDS if file.additions[kind]}
        return _without(document, "include") | catalog | {"fighter": list(file.fighters.values())}

    def _alone_has_the_goal(self, name: str) -> bool:
        setup = self.scenario.setup
        return setup.goal is not None and setup.sides[setup.goal.side] == [name]

    def _goal_following(self, document: Table, name: str, keys: Table) -> Table:
        """The document with the goal given to this fighter's new side, if `keys` move the only one who has it."""
        side = keys.get(find("side", keys) or "side", self.entrants[name].side)
        is_moved = side != self.entrants[name].side and self._alone_has_the_goal(name)
        return with_goal_for(document, side) if is_moved else document

    def _stepping_aside(self, name: str, table: Table) -> Table:
        """A new `at` for the fighter if the keys in `table` make him too large for where he stands; otherwise empty."""
        at = self.place_for(table, self.points[name], but=name)
        return {} if at == self.points[name] else {"at": list(at)}

    def _replacing(self, name: str, change: Callable[[Table], Table], document: Table) -> "Draft":
        tables = [change(each) if _is_named(each, name) else each for each in document["fighter"]]
        return self._changed(document | {"fighter": tables}, free=name)

    def _rescripted(self, document: Table, change: Callable[[Table], Table | None]) -> Table:
        """The document with `change` applied to each scripted order. An order is dropped if `change` gives None."""
        for name, table in read_scenario_file(Source(self.scenario.path, document, "toml")).fighters.items():
            orders = table.get(find("orders", table) or "", [])
            orders = [orders] if isinstance(orders, dict) else orders
            if (changed := list(filter(None, map(change, orders)))) != orders:
                document = _with_keys(document, name, {"orders": changed})
        return document

    def _changed(
        self,
        document: Table,
        battle_map: BattleMap | None = None,
        points: Mapping[str, Point] | None = None,
        free: str | None = None,
    ) -> "Draft":
        """A draft of `document` in which only `free` may shift: others whom placing anew would move get an `at`."""
        battle_map, points = battle_map or self.map, points or self.points
        while True:
            draft = Draft.of(document, battle_map, self.scenario.path)
            strayed = {n: points[n] for n, at in draft.points.items() if n != free and points.get(n, at) != at}
            if not strayed:
                return draft
            document = self._pinning(document, strayed, points)

    def _pinning(self, document: Table, moved: Mapping[str, Point], points: Mapping[str, Point] | None = None) -> Table:
        for name, at in moved.items():
            document = _with_keys(self._with_group_split(name, document, points), name, {"at": list(at)})
        return document

    def _with_own_table(self, name: str) -> Table:
        """The document with all of this fighter's keys in one table of its own, not in a group or an included file."""
        included = read_scenario_file(Source(self.scenario.path, self.document, "toml")).origins
        return self._with_group_split(name, self.flattened() if find(name, included) else self.document)

    def _with_group_split(
        self, name: str, document: Table | None = None, points: Mapping[str, Point] | None = None
    ) -> Table:
        """The document with the `count` group that `name` belongs to, if any, split into a table for each member."""
        document, points, group = document or self.document, points or self.points, name.rpartition(" ")[0]
        members = {each.entry.name: each for each in self.scenario.roster.members}
        if not members[name].grouped or any(_is_named(each, name) for each in document["fighter"]):
            return document
        if find(group, read_scenario_file(Source(self.scenario.path, document, "toml")).origins):
            document = self.flattened(document)
        fellows = [each for each, member in members.items() if member.grouped and each.rpartition(" ")[0] == group]
        tables = []
        for table in document["fighter"]:
            if not _is_named(table, group):
                tables.append(table)
                continue
            for each in fellows:
                own = {"name": each, "side": members[each].side, "at": list(points[each])}
                tables.append(merge(_without(table, "count"), own))
        return document | {"fighter": tables}


def _free_point(terrain: Terrain, near: Point, body_ft: int, taken: list[tuple[Point, int]]) -> Point:
    """The nearest point, on either side of any wall, where a body is clear of the `taken` points and their bodies."""
    width, height = terrain.plan.width, terrain.plan.height
    start = min(max(near[0], 0), width), min(max(near[1], 0), height)
    for at, _ in spread(start, lambda at: 0 <= at[0] <= width and 0 <= at[1] <= height):
        if terrain.fits(at, body_ft) and not any(bodies_overlap(at, body_ft, *other) for other in taken):
            return at
    raise InputError("That would leave no room on the map for the fighters.")


def _is_named(table: Table, name: str) -> bool:
    return fold(name_of(table)) == fold(name)


def _without(table: Table, *keys: str) -> Table:
    return {key: value for key, value in table.items() if not find(key, keys)}


def _with_keys(document: Table, name: str, keys: Table) -> Table:
    """The document with `keys` set for a fighter. One from an included file gets a table here, laid over his own."""
    tables = document["fighter"]
    if not any(_is_named(each, name) for each in tables):
        tables = [*tables, {"name": name}]
    return document | {"fighter": [merge(each, keys) if _is_named(each, name) else each for each in tables]}
