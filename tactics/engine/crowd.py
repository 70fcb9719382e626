"""Who stands near a point."""

from tactics.engine.fighter import Fighter
from tactics.grid.geometry import Point

_SQUARE_FT = 16
_FEW = 12


class Crowd:
    """The fighters who are not out, filed by squares of the map so that a big battle is not all against all."""

    def __init__(self) -> None:
        self.standing: list[Fighter] = []
        self._squares: dict[Point, list[Fighter]] = {}

    def add(self, fighter: Fighter) -> None:
        self.standing = sorted([*self.standing, fighter], key=_entity)
        self._squares.setdefault(_square(fighter.at), []).append(fighter)

    def remove(self, fighter: Fighter) -> None:
        self.standing = [each for each in self.standing if each is not fighter]
        self._squares[_square(fighter.at)].remove(fighter)

    def move(self, fighter: Fighter, to: Point) -> None:
        old, new = _square(fighter.at), _square(to)
        if old != new and fighter in self._squares.get(old, ()):
            self._squares[old].remove(fighter)
            self._squares.setdefault(new, []).append(fighter)
        fighter.position.at = to
        fighter.position.moves += 1

    def near(self, at: Point, feet: float) -> list[Fighter]:
        """Everyone standing within `feet` of the point, and maybe others, in file order."""
        if len(self.standing) <= _FEW:
            return self.standing
        span = int(feet) + 1
        (left, top), (right, bottom) = _square((at[0] - span, at[1] - span)), _square((at[0] + span, at[1] + span))
        squares = ((x, y) for x in range(left, right + 1) for y in range(top, bottom + 1))
        return sorted((each for square in squares for each in self._squares.get(square, ())), key=_entity)


def _square(at: Point) -> Point:
    return at[0] // _SQUARE_FT, at[1] // _SQUARE_FT


def _entity(fighter: Fighter) -> int:
    return fighter.entity
