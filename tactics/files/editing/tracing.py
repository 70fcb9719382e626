"""The cells of traced walls, which no body or line of sight slips through, and of doors that are set into them."""

import math
from collections.abc import Iterable, Iterator
from itertools import pairwise, product

from tactics.grid import cells
from tactics.grid.geometry import Point, squared_distance, straight_steps
from tactics.grid.lines import Spot
from tactics.grid.terrain import Terrain

_WALLS_AND_DOORS = cells.WALL + cells.CLOSED_DOOR + cells.OPEN_DOOR
_JOINS_WITHIN_FT = 2
_MOST_SLANT_STRAIGHTENED = math.tan(math.radians(4))
_DOOR_WIDTHS_FT = 5, 4, 3
_DOOR_SHIFTS_FT = 0, 1, -1, 2, -2, 3, -3
_THICKEST_WALL_FT = 6
_ROOM_BEFORE_A_DOOR_FT = 2
_HEADINGS = [(math.cos(angle), math.sin(angle)) for angle in (math.pi * step / 24 for step in range(24))]


def sealed(corners: Iterable[Point]) -> list[Point]:
    """The cells of straight lines from each corner to the next. Each cell shares a whole side with the one before."""
    line: list[Point] = []
    for corner in corners:
        line = line or [corner]
        for x, y in list(straight_steps(line[-1], corner)):
            if x != line[-1][0] and y != line[-1][1]:
                line.append((x, line[-1][1]))
            line.append((x, y))
    return list(dict.fromkeys(line))


def circle(center: Spot, radius_ft: float) -> list[Point]:
    """The cells of a sealed ring."""
    count = max(8, math.ceil(4 * radius_ft)) * 4
    angles = (math.tau * (step + 0.5) / count for step in range(count + 1))
    rim = [_cell_at((center[0] + radius_ft * math.cos(a), center[1] + radius_ft * math.sin(a))) for a in angles]
    ring = []
    for (x, y), (next_x, next_y) in pairwise(rim):
        elbows = (x, next_y), (next_x, y)
        ring += [(x, y), min(elbows, key=lambda cell: abs(math.dist(_middle(cell), center) - radius_ft))]
    return list(dict.fromkeys(ring))


def corner_for(terrain: Terrain, spot: Spot, last: Point | None) -> Point:
    """The cell for a polyline's next corner: square with the `last` if it nearly is, and on a wall if one is near."""
    plan = terrain.plan
    x, y = (min(max(at, 0), size - 1) for at, size in zip(_cell_at(spot), (plan.width, plan.height), strict=True))
    is_level = is_upright = False
    if last and squared_distance(last, (x, y)) > _JOINS_WITHIN_FT**2:
        across, down = abs(x - last[0]), abs(y - last[1])
        is_level = down <= max(1, across * _MOST_SLANT_STRAIGHTENED)
        is_upright = across <= max(1, down * _MOST_SLANT_STRAIGHTENED)
        x, y = last[0] if is_upright else x, last[1] if is_level else y
    walls = list(_walls_near(terrain, (x, y), _JOINS_WITHIN_FT))
    walls += [
        edge
        for edge in ((0, y), (plan.width - 1, y), (x, 0), (x, plan.height - 1))
        if squared_distance(edge, (x, y)) <= 1
    ]
    in_line = [cell for cell in walls if (is_level and cell[1] == y) or (is_upright and cell[0] == x)]
    return min(in_line or walls, key=lambda cell: squared_distance(cell, (x, y)), default=(x, y))


def wall_near(terrain: Terrain, spot: Spot) -> Point | None:
    """The wall cell that a click at this spot means, if any."""
    walls = (cell for cell in _walls_near(terrain, _cell_at(spot), 2) if terrain.cell(*cell) == cells.WALL)
    nearest = min(walls, key=lambda cell: math.dist(_middle(cell), spot), default=None)
    return nearest if nearest and math.dist(_middle(nearest), spot) <= 1.5 else None


def door_in(terrain: Terrain, wall: Point) -> list[Point]:
    """The wall cells to turn into a door at about this cell. Empty if no door here could be walked through.

    The door lies along the wall and takes its whole thickness. It moves a little, or is narrower than 5 ft, to keep
    clear of a wall that meets this one.
    """
    around = [(x - wall[0], y - wall[1]) for x, y in _walls_near(terrain, wall, _THICKEST_WALL_FT + 5)]
    close = [each for each in around if math.hypot(*each) <= 4.5]

    def fit(heading: Spot) -> float:
        """How much more wall lies along this heading than across it, with a bonus for being square with the map."""
        places = (_along_and_across(each, heading) for each in close)
        score = sum(math.exp(-(across**2)) - math.exp(-(along**2)) for along, across in places)
        return score + 0.5 * (min(map(abs, heading)) < 1e-9)

    for heading in sorted(_HEADINGS, key=fit, reverse=True)[:3]:
        places = {(wall[0] + dx, wall[1] + dy): _along_and_across((dx, dy), heading) for dx, dy in around}
        slant = sum(map(abs, heading)) - 1  # a square body needs a wider door in a slanting wall
        for width, shift in product(_DOOR_WIDTHS_FT, _DOOR_SHIFTS_FT):
            start = shift - width // 2 - 0.5 - 2 * slant
            if door := _doorway(terrain, wall, heading, places, (start, start + width + 4 * slant)):
                return door
    return []


def _doorway(
    terrain: Terrain, wall: Point, heading: Spot, places: dict[Point, Spot], span: tuple[float, float]
) -> list[Point]:
    """The wall cells in `span`, the feet along the wall from `wall`; or none, unless both sides of them are open.

    `places` has the feet along and across from `wall` of each wall cell near it.
    """
    inside = {cell: place for cell, place in places.items() if span[0] < place[0] < span[1]}
    depths = sorted(across for _, across in inside.values())
    layers: list[list[float]] = []
    for depth in depths:
        if layers and depth - layers[-1][-1] <= _ROOM_BEFORE_A_DOOR_FT + 0.5:
            layers[-1].append(depth)
        else:
            layers.append([depth])
    own = min(layers, key=lambda layer: min(map(abs, layer)), default=[])
    if not own or min(map(abs, own)) > 1 or not span[0] - 1 < 0 < span[1] + 1:
        return []
    door = [cell for cell, (_, across) in inside.items() if own[0] <= across <= own[-1]]
    thickness, mean_thickness = own[-1] - own[0] + 1, len(door) / (span[1] - span[0])
    if thickness > min(_THICKEST_WALL_FT, mean_thickness + 1.3):
        return []
    middle = sum(span) / 2
    for across in (own[0] - _ROOM_BEFORE_A_DOOR_FT, own[-1] + _ROOM_BEFORE_A_DOOR_FT):
        x, y = middle * heading[0] - across * heading[1], middle * heading[1] + across * heading[0]
        if terrain.cell(wall[0] + round(x), wall[1] + round(y)) == cells.WALL:
            return []
    return [cell for cell in door if terrain.cell(*cell) == cells.WALL]


def _walls_near(terrain: Terrain, cell: Point, most_ft: int) -> Iterator[Point]:
    """The map's wall and door cells within this many feet of a cell."""
    plan, span = terrain.plan, range(-most_ft, most_ft + 1)
    for dx, dy in product(span, span):
        x, y = cell[0] + dx, cell[1] + dy
        is_near = 0 <= x < plan.width and 0 <= y < plan.height and dx * dx + dy * dy <= most_ft**2
        if is_near and terrain.rows[y][x] in _WALLS_AND_DOORS:
            yield x, y


def _along_and_across(offset: Point, heading: Spot) -> Spot:
    (x, y), (cos, sin) = offset, heading
    return round(x * cos + y * sin, 6), round(y * cos - x * sin, 6)


def _cell_at(spot: Spot) -> Point:
    return math.floor(spot[0]), math.floor(spot[1])


def _middle(cell: Point) -> Spot:
    return cell[0] + 0.5, cell[1] + 0.5
