"""What never changes about a map. It is worked out once, and shared by every fight on it."""

from collections.abc import Mapping, Sequence
from functools import cached_property

import numpy as np

from tactics.grid import cells
from tactics.grid.geometry import Point, body_cells
from tactics.grid.regions import Labels, Mask, groups, label
from tactics.grid.things import Thing, lengths_of

Door = tuple[Point, ...]
"""The cells that open and close together."""

BLOCKED, EVEN, ROUGH = 0, 1, 2
"""How a point is to walk on, called its going. For a point that can be walked on, it is also a foot's cost there."""
SHUNNED = 8
"""Added to the going of a point on a hazard. A search for a path counts it as feet, and a walker does not."""


class FloorPlan:
    def __init__(
        self,
        drawn: Sequence[str],
        legend: cells.Legend = (),
        cleared: "tuple[FloorPlan, Sequence[str]] | None" = None,
        laid: Mapping[Point, cells.Kind] | None = None,
    ) -> None:
        """`cleared` is for a plan that a fight has changed: the plan that it was, and its new `rows`."""
        self.laid = laid or {}
        """The kind of each cell that has had ground laid over it."""
        self.drawn, self.legend = tuple(drawn), legend
        """The rows as the map has them, with its own characters."""
        self.original = cleared[0] if cleared else self
        self.kinds = cells.STANDARD | {kind.char: kind for kind in legend}
        standard = {ord(kind.char): kind.like for kind in legend}
        self.rows = tuple(cleared[1] if cleared else (row.translate(standard) if legend else row for row in drawn))
        """The rows in standard characters, which is all that most rules need."""
        self.width, self.height = len(drawn[0]), len(drawn)
        whole = "".join(self.rows)
        self._cells = np.frombuffer(whole.encode("ascii"), np.uint8).reshape(self.height, self.width)
        self.has_drops, self.has_hazards = cells.DROP in whole, cells.HAZARD in whole
        self.doors: list[Door] = cleared[0].doors if cleared else self._groups(cells.CLOSED_DOOR, cells.OPEN_DOOR)
        self.door_at = {cell: number for number, door in enumerate(self.doors) for cell in door}
        self._footings: dict[int, Footing] = {}

    def kind_at(self, cell: Point) -> cells.Kind:
        """The kind of a cell as it was drawn or laid. An open door is of the kind `+`, unless the legend has `/`."""
        kind = self.laid.get(cell) or self.kinds[self.drawn[cell[1]][cell[0]]]
        closed = self.kinds[cells.CLOSED_DOOR]
        return closed if kind is cells.STANDARD[cells.OPEN_DOOR] and closed.like == cells.CLOSED_DOOR else kind

    def char_for(self, like: str) -> str:
        """The character for a plain cell of a standard kind. If the legend has taken it, another like it, or floor."""
        chars = (char for wanted in (like, cells.FLOOR) for char, kind in self.kinds.items() if kind.like == wanted)
        return like if self.kinds[like].like == like else next(chars, cells.FLOOR)

    @cached_property
    def thing_at(self) -> dict[Point, Thing]:
        """The door or length of low obstacle that each of their cells belongs to, broken or not."""
        if self.original is not self:
            return self.original.thing_at
        pieces = [*self.doors, *(piece for patch in self._groups(cells.OBSTACLE) for piece in lengths_of(patch))]
        things = [Thing(self.kind_at(piece[0]), piece) for piece in pieces]
        return {cell: thing for thing in things for cell in thing.cells}

    def door(self, number: int) -> Thing:
        return self.thing_at[self.doors[number][0]]

    @cached_property
    def barred_doors(self) -> frozenset[int]:
        return frozenset(number for number, door in enumerate(self.doors) if self.kind_at(door[0]).barred)

    def can_fall_into(self, cell: Point, body_ft: int) -> bool:
        """Whether this cell is in a drop as wide as a body. Ours: a drop at the map's edge goes on beyond it."""

        def is_open(x: int, y: int) -> bool:
            return not (0 <= x < self.width and 0 <= y < self.height) or self.rows[y][x] == cells.DROP

        centers = body_cells((cell[0] + 1, cell[1] + 1), body_ft)
        return any(all(is_open(*each) for each in body_cells(center, body_ft)) for center in centers)

    def drawn_with(self, char: str) -> Mask:
        """True for each cell, as [y, x], that the map drew with this character."""
        if not self.legend:
            return self.original.mask(char)
        found: Mask = np.frombuffer("".join(self.drawn).encode("utf-32-le"), np.uint32) == ord(char)
        return found.reshape(self.height, self.width)

    def _groups(self, *likes: str) -> list[tuple[Point, ...]]:
        """The cells of these standard kinds, in groups that touch and were drawn with one character."""
        chars = (char for like in likes for char, kind in self.kinds.items() if kind.like == like)
        return [group for char in chars for group in groups(self.drawn_with(char))]

    def mask(self, kinds: str) -> Mask:
        """True for each cell, as [y, x], that has one of these map characters."""
        wanted = np.zeros(128, np.bool_)
        wanted[list(kinds.encode("ascii"))] = True
        return wanted[self._cells]

    def touching(self, kinds: str, body_ft: int, *, edge: bool = False) -> Mask:
        """True for each point, as [y, x], where a body covers such a cell; with `edge`, or hangs over the edge."""
        padded = np.pad(self.mask(kinds), body_ft // 2, constant_values=edge)
        across = np.logical_or.reduce([padded[:, x : x + self.width + 1] for x in range(body_ft)])
        covered: Mask = np.logical_or.reduce([across[y : y + self.height + 1] for y in range(body_ft)])
        return covered

    def footing(self, body_ft: int) -> "Footing":
        if body_ft not in self._footings:
            self._footings[body_ft] = Footing(self, body_ft)
        return self._footings[body_ft]


class Footing:
    """Where a body of one size can stand with every door open. Points are indexed as `y * stride + x`."""

    def __init__(self, plan: FloorPlan, body_ft: int) -> None:
        self.plan, self.body_ft = plan, body_ft
        self.stride = plan.width + 1
        self.standable = ~plan.touching(cells.WALL + cells.OBSTACLE + cells.DROP, body_ft, edge=True)
        going = np.where(plan.touching(cells.RUBBLE, body_ft), ROUGH, EVEN)
        if plan.has_hazards:
            going += SHUNNED * plan.touching(cells.HAZARD, body_ft)
        self.going = np.where(self.standable, going, BLOCKED).astype(np.uint8).tobytes()
        self.doorways: dict[Point, set[int]] = {}
        for (x, y), door in plan.door_at.items():
            for point in body_cells((x + 1, y + 1), body_ft):
                self.doorways.setdefault(point, set()).add(door)

    def going_at(self, point: Point) -> int:
        """What a foot costs a walker at this point, or `BLOCKED`."""
        x, y = point
        return (
            self.going[y * self.stride + x] % SHUNNED
            if 0 <= x < self.stride and 0 <= y <= self.plan.height
            else BLOCKED
        )

    @cached_property
    def exits(self) -> Mask:
        return self.plan.touching(cells.EXIT, self.body_ft)

    @cached_property
    def regions(self) -> Labels:
        return label(self.standable)

    @cached_property
    def _numbers(self) -> Sequence[int]:
        return self.regions.ravel().data

    def joins(self, a: Point, b: Point) -> bool:
        """Whether he can walk between two points of the map."""
        return self._numbers[a[1] * self.stride + a[0]] == self._numbers[b[1] * self.stride + b[0]]

    def region(self, point: Point) -> int:
        """A number shared by the points that he can walk between; 0 where he cannot stand."""
        x, y = point
        return self._numbers[y * self.stride + x] if 0 <= x < self.stride and 0 <= y <= self.plan.height else 0
