"""A map as it is now: which doors are closed, what has been broken, and what ground spells have laid."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import count, groupby
from typing import NamedTuple, Self

from tactics.grid import cells
from tactics.grid.geometry import Point, body_cells
from tactics.grid.lines import line
from tactics.grid.plan import BLOCKED, SHUNNED, FloorPlan
from tactics.grid.things import Thing


class LaidGround(NamedTuple):
    """Rubble, a hazard or a wall that is laid over the floor in the course of a fight."""

    kind: cells.Kind
    cells: tuple[Point, ...]
    look: str


@dataclass(frozen=True, slots=True, eq=False)
class Terrain:
    plan: FloorPlan
    rows: tuple[str, ...]
    """The map's rows as they are now, in standard characters."""
    closed: frozenset[int]
    """The closed doors, by their number in the plan."""
    broken: frozenset[Thing] = frozenset()
    laid: tuple[LaidGround, ...] = ()
    _going: dict[int, bytes] = field(default_factory=dict)

    @classmethod
    def from_rows(cls, rows: Sequence[str], legend: cells.Legend = ()) -> Self:
        plan = FloorPlan(rows, legend)
        closed = (number for (x, y), number in plan.door_at.items() if plan.rows[y][x] == cells.CLOSED_DOOR)
        return cls(plan, plan.rows, frozenset(closed))

    @property
    def drawn(self) -> tuple[str, ...]:
        """The rows with the map's own characters, wherever a cell is still as it was drawn."""
        plan = self.plan.original
        if not plan.legend:
            return self.rows

        def redraw(own: str, now: str, first: str) -> str:
            return own if now == first else plan.char_for(now)

        return tuple(
            own if now == first else "".join(map(redraw, own, now, first))
            for own, now, first in zip(plan.drawn, self.rows, plan.rows, strict=True)
        )

    def redrawn(self, rows: Sequence[str]) -> "Terrain":
        """A map of other rows, with this one's legend."""
        return Terrain.from_rows(rows, self.plan.legend)

    def settled(self) -> "Terrain":
        """A new map that is drawn as this one is now. Each hazard that has been laid becomes a kind in its legend."""
        hazards = {cell: kind for cell, kind in self.plan.laid.items() if kind.like == cells.HAZARD}
        spare = (char for char in map(chr, count(ord("A"))) if char.isalpha() and char not in self.plan.kinds)
        own = {kind: replace(kind, char=next(spare)) for kind in dict.fromkeys(hazards.values())}
        rows = _with_cells(self.drawn, {cell: own[kind].char for cell, kind in hazards.items()})
        return Terrain.from_rows(rows, (*self.plan.legend, *own.values()))

    def thing_at(self, cell: Point) -> Thing | None:
        """The closed door or low obstacle that is in this cell now."""
        return self.plan.thing_at[cell] if self.cell(*cell) in (cells.CLOSED_DOOR, cells.OBSTACLE) else None

    def hazard_under(self, at: Point, body_ft: int) -> cells.Kind | None:
        """The hazard that any of a body here is on. Ours: of two, the one that has more of him."""
        plan = self.plan
        if not plan.has_hazards or plan.footing(body_ft).going[at[1] * (plan.width + 1) + at[0]] < SHUNNED:
            return None
        under = [plan.kind_at(cell) for cell in body_cells(at, body_ft) if self.cell(*cell) == cells.HAZARD]
        return max(under, key=under.count)

    def cell(self, x: int, y: int) -> str:
        return self.rows[y][x] if 0 <= x < self.plan.width and 0 <= y < self.plan.height else cells.WALL

    def going(self, body_ft: int) -> bytes:
        """The going at each point for a body of this width, as in its `Footing` but blocked at the closed doors."""
        if body_ft not in self._going:
            footing = self.plan.footing(body_ft)
            going = bytearray(footing.going)
            for (x, y), doors in footing.doorways.items():
                if footing.going_at((x, y)) and not self.closed.isdisjoint(doors):
                    going[y * footing.stride + x] = BLOCKED
            self._going[body_ft] = bytes(going)
        return self._going[body_ft]

    def fits(self, at: Point, body_ft: int) -> bool:
        """Whether a body here is free of walls, low obstacles, drops and closed doors."""
        (x, y), plan = at, self.plan
        return 0 <= x <= plan.width and 0 <= y <= plan.height and self.going(body_ft)[y * (plan.width + 1) + x] > 0

    def doors_in_the_way(self, at: Point, body_ft: int) -> list[int]:
        return sorted(self.closed.intersection(self.plan.footing(body_ft).doorways.get(at, ()))) if self.closed else []

    @lru_cache(maxsize=32_768)  # noqa: B019 (it keeps a terrain only until its lines are pushed out)
    def clear(self, a: Point, b: Point, stops: str = cells.STOPS_SIGHT) -> bool:
        """Whether the line passes through no wall, nor between two that touch. Both points are inside the map."""
        x, y = a
        rows = self.rows
        way = line(b[0] - x, b[1] - y)
        for dx, dy in way.through:
            if rows[y + dy][x + dx] in stops:
                return False
        if (x == b[0] and x in (0, self.plan.width)) or (y == b[1] and y in (0, self.plan.height)):
            return not any(  # along the map's edge, beyond which all is wall
                all(any(self.cell(x + dx, y + dy) in stops for dx, dy in side) for side in sides)
                for sides in way.between
            )
        for left, right in way.between:
            for dx, dy in left:
                if rows[y + dy][x + dx] in stops and any(rows[y + j][x + i] in stops for i, j in right):
                    return False
        return True

    def obstacles_between(self, a: Point, b: Point) -> int:
        """How many low obstacles the line crosses. An unbroken stretch of their cells is one."""
        (left, right), (top, bottom) = sorted((a[0], b[0])), sorted((a[1], b[1]))
        rows = self.rows[max(0, top - 1) : bottom + 1]
        if not any(cells.OBSTACLE in row[max(0, left - 1) : right + 1] for row in rows):
            return 0
        way = line(b[0] - a[0], b[1] - a[1])

        def low(*offsets: Point) -> bool:
            return any(self.cell(a[0] + dx, a[1] + dy) == cells.OBSTACLE for dx, dy in offsets)

        met = [(cell, low(cell)) for cell in way.through]
        met += [(left[0], True) for left, right in way.between if low(*left) and low(*right)]
        if not way.through:
            met += [(left[0], False) for left, right in way.between if not (low(*left) and low(*right))]
        met.sort(key=lambda each: each[0][0] * (b[0] - a[0]) + each[0][1] * (b[1] - a[1]))
        return sum(is_low for is_low, _ in groupby(is_low for _, is_low in met))

    def with_door(self, door: int, *, closed: bool) -> "Terrain":
        return _changed(
            self.plan.original, self.closed | {door} if closed else self.closed - {door}, self.broken, self.laid
        )

    def with_broken(self, things: Iterable[Thing]) -> "Terrain":
        """A broken door is gone, and broken furniture is rubble."""
        broken = self.broken.union(things)
        doors = {self.plan.door_at[thing.key] for thing in broken if thing.is_door}
        return _changed(self.plan.original, self.closed - doors, broken, self.laid)

    def with_ground(self, ground: LaidGround, *, laid: bool) -> "Terrain":
        """The map with this ground laid over it, or taken up again."""
        grounds = list(self.laid)
        (grounds.append if laid else grounds.remove)(ground)
        return _changed(self.plan.original, self.closed, self.broken, tuple(grounds))

    @property
    def cleared(self) -> "Terrain":
        """The map with all its furniture that can break broken."""
        return _cleared(self)


@lru_cache(maxsize=4)
def _cleared(terrain: Terrain) -> Terrain:
    return terrain.with_broken(each for each in terrain.plan.thing_at.values() if each.kind.hp and not each.is_door)


@lru_cache(maxsize=64)
def _changed(
    original: FloorPlan, closed: frozenset[int], broken: frozenset[Thing], laid: tuple[LaidGround, ...]
) -> Terrain:
    """Fights that open and break the same things share one terrain, and so all that has been worked out about it."""
    plan = _with_floor_changed(original, frozenset(thing for thing in broken if not thing.is_door), laid)
    doors = {cell: cells.CLOSED_DOOR if door in closed else cells.OPEN_DOOR for cell, door in plan.door_at.items()}
    gone = {cell: cells.FLOOR for thing in broken if thing.is_door for cell in thing.cells}
    covered = {cell: kind.like for cell, kind in plan.laid.items()}
    return Terrain(plan, _with_cells(plan.rows, doors | gone | covered), closed, broken, laid)


@lru_cache(maxsize=64)
def _with_floor_changed(original: FloorPlan, furniture: frozenset[Thing], laid: tuple[LaidGround, ...]) -> FloorPlan:
    """The plan with this furniture broken to rubble, and this ground laid over it."""
    if not furniture and not laid:
        return original
    rubble = {cell: cells.RUBBLE for thing in furniture for cell in thing.cells}
    kinds = {cell: ground.kind for ground in laid for cell in ground.cells}
    rows = _with_cells(original.rows, rubble | {cell: kind.like for cell, kind in kinds.items()})
    return FloorPlan(original.drawn, original.legend, (original, rows), kinds)


def _with_cells(rows: Sequence[str], chars: Mapping[Point, str]) -> tuple[str, ...]:
    changed = list(rows)
    for (x, y), char in chars.items():
        if changed[y][x] != char:
            changed[y] = changed[y][:x] + char + changed[y][x + 1 :]
    return tuple(changed)
