"""Who stands near a point."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from operator import attrgetter
from typing import Any

from tactics.engine.state.fighter import Fighter
from tactics.grid.geometry import Point, squared_distance

_SQUARE_FT = 10
_FEW = 12
_FIRST_LOOK_FT, _FARTHEST_LOOK_FT = 20, 200
_USUAL_CONTACT_FT = 9
_Block = tuple[int, int, int, int]
"""The left, top, right and bottom squares of a rectangle."""


class Crowd:
    """The fighters who are not out, filed by squares of the map so that a big battle is not all against all."""

    def __init__(self) -> None:
        self.standing: list[Fighter] = []
        self.sides: dict[str, int] = {}
        """How many stand on each side that has any."""
        self.contact_ft = _USUAL_CONTACT_FT
        """No two tokens or bodies here can overlap from this far apart. It grows when a giant joins."""
        self._squares: dict[Point, list[Fighter]] = {}
        self._found: dict[_Block, list[Fighter]] = {}
        """Who is in each block of squares that has been asked about since anyone last came or went in its columns."""
        self._blocks_over: defaultdict[int, list[_Block]] = defaultdict(list)
        """For each column of squares, the blocks that were asked about and cross it."""

    def copy(self, twins: Mapping[str, Fighter]) -> "Crowd":
        """The same crowd, made of the copies of its fighters, which are given by name."""
        crowd = Crowd()
        crowd.standing, crowd.sides = [twins[each.name] for each in self.standing], dict(self.sides)
        crowd.contact_ft = self.contact_ft
        crowd._squares = {square: [twins[each.name] for each in there] for square, there in self._squares.items()}
        return crowd

    def without(self, missing: Sequence[Fighter]) -> "Crowd":
        crowd = self.copy({each.name: each for each in self.standing})
        for each in missing:
            crowd.remove(each)
        return crowd

    def add(self, fighter: Fighter) -> None:
        self.standing = sorted([*self.standing, fighter], key=_entity)
        self.contact_ft = max(
            self.contact_ft, fighter.body.body_ft * 3 // 2
        )  # from corner to corner, and a little more
        self.sides[fighter.side] = self.sides.get(fighter.side, 0) + 1
        self._file(fighter, _square(fighter.at))

    def remove(self, fighter: Fighter) -> None:
        self.standing = [each for each in self.standing if each is not fighter]
        self.sides[fighter.side] -= 1
        self.sides = {side: count for side, count in self.sides.items() if count}
        self._unfile(fighter, _square(fighter.at))

    def move(self, fighter: Fighter, to: Point) -> None:
        (x, y), (to_x, to_y) = fighter.at, to
        old, new = (x // _SQUARE_FT, y // _SQUARE_FT), (to_x // _SQUARE_FT, to_y // _SQUARE_FT)
        if old != new and fighter in self._squares.get(old, ()):
            self._unfile(fighter, old)
            self._file(fighter, new)
        fighter.at = fighter.position.at = to
        fighter.position.moves += 1

    def near(self, at: Point, feet: float) -> list[Fighter]:
        """Everyone standing within `feet` of the point, and maybe others, in file order."""
        if len(self.standing) <= _FEW:
            return self.standing
        span, (x, y) = int(feet) + 1, at
        block = (x - span) // _SQUARE_FT, (y - span) // _SQUARE_FT, (x + span) // _SQUARE_FT, (y + span) // _SQUARE_FT
        found = self._found.get(block)
        if found is None:
            left, top, right, bottom = block
            found = self._found[block] = []
            for column in range(left, right + 1):
                self._blocks_over[column].append(block)
                for row in range(top, bottom + 1):
                    found += self._squares.get((column, row), ())
            found.sort(key=_entity)
        return found

    def holds_only(self, one: Fighter, other: Fighter) -> bool:
        return len(self.standing) == 2 and one in self.standing and other in self.standing

    def others_within(self, at: Point, feet: float, one: Fighter, other: Fighter) -> Sequence[Fighter]:
        """Everyone who stands within `feet` of the point, except `one` and `other`."""
        if self.holds_only(one, other):
            return ()
        near = self.near(at, feet)
        return [each for each in near if math.dist(each.at, at) <= feet and each is not one and each is not other]

    def enemies_by(self, fighter: Fighter, rank: Callable[[Fighter, Fighter], Any]) -> Iterator[Fighter]:
        """His enemies, in the order of `rank`, which must follow their distance give or take a token's width.

        The far ones are looked for only if the caller goes on asking.
        """
        given, feet, leeway_ft = 0, _FIRST_LOOK_FT, (self.contact_ft + 1) // 2
        while True:
            near = self.near(fighter.at, feet) if feet < _FARTHEST_LOOK_FT else self.standing
            foes = [each for each in near if each.side != fighter.side]
            if len(foes) > 1:
                foes.sort(key=lambda foe: rank(fighter, foe))
            if len(near) == len(self.standing):
                yield from foes[given:]
                return
            while given < len(foes) and math.dist(fighter.at, foes[given].at) <= feet - leeway_ft:
                yield foes[given]
                given += 1
            feet *= 2

    def _file(self, fighter: Fighter, square: Point) -> None:
        self._squares.setdefault(square, []).append(fighter)
        self._forget(square)

    def _unfile(self, fighter: Fighter, square: Point) -> None:
        self._squares[square].remove(fighter)
        self._forget(square)

    def _forget(self, square: Point) -> None:
        for block in self._blocks_over.pop(square[0], ()):
            self._found.pop(block, None)


def distance_between(fighter: Fighter, other: Fighter) -> int:
    """The square of the distance between two fighters, for sorting."""
    return squared_distance(fighter.at, other.at)


def _square(at: Point) -> Point:
    return at[0] // _SQUARE_FT, at[1] // _SQUARE_FT


_entity = attrgetter("entity")
