"""Checking the fighters' starting points, and choosing points for those who have none."""

import math
from collections.abc import Iterator, Sequence
from itertools import takewhile

import numpy as np

from tactics.common.errors import InputError, Mistakes, located
from tactics.engine.spatial.space import touching_ft
from tactics.engine.state.fighter import Body
from tactics.files.scenario_parts.roster import Member
from tactics.grid import cells
from tactics.grid.geometry import Point, bodies_overlap, body_cells, distance_ft, squared_distance
from tactics.grid.paths import spread
from tactics.grid.plan import FloorPlan
from tactics.grid.regions import Mask, label
from tactics.grid.terrain import Terrain

_APART_STEPS = 18
_ROOMY_FT = 6
_LEAST_ROOM_POINTS = 100
_DOOR_WEIGHT = 4
_SQUARE_FT = 12


def place(terrain: Terrain, members: Sequence[Member]) -> list[Point]:
    """Each member's point. Those with no `at` are put with their side, off hazards, where it can reach the others."""
    floor = _Floor(terrain)
    points: dict[int, Point] = {}
    gatherings: dict[Point, list[int]] = {}
    camps: dict[str, Point] = {}
    mistakes = Mistakes()
    for number, member in enumerate(members):
        at = member.entry.at
        if at is None:
            camps = camps or _camps(terrain, members)
            gatherings.setdefault(camps[member.side], []).append(number)
            continue
        with mistakes.collecting(), located(f"fighter {member.group if member.grouped else member.entry.name!r}: at"):
            floor.check_ground(at, member.recruit.body)
            if member.grouped:
                gatherings.setdefault(at, []).append(number)
            else:
                points[number] = floor.stand(member, at)
    mistakes.raise_any()
    for center, numbers in gatherings.items():
        points |= zip(numbers, floor.gather([members[number] for number in numbers], center), strict=True)
    return [points[number] for number in range(len(members))]


class _Floor:
    def __init__(self, terrain: Terrain) -> None:
        self.terrain = terrain
        self._squares: dict[Point, list[tuple[Point, Member]]] = {}

    def check_ground(self, at: Point, body: Body) -> None:
        plan, half = self.terrain.plan, body.body_ft // 2
        if not (half <= at[0] <= plan.width - half and half <= at[1] <= plan.height - half):
            raise InputError(
                f"{list(at)} is off the map; on this one his x must be {half} to {plan.width - half}, "
                f"and his y {half} to {plan.height - half}"
            )
        if not self.terrain.fits(at, body.body_ft):
            under = {self.terrain.cell(*cell): plan.kind_at(cell) for cell in body_cells(at, body.body_ft)}
            like = next(each for each in cells.STOPS_BODIES if each in under)
            what = f"the {under[like].name}" if under[like] in plan.legend else f"a {cells.NAMES[like]}"
            around = ((at[0] + dx, at[1] + dy) for dx in range(-12, 13) for dy in range(-12, 13))
            free = [point for point in around if _is_safe(self.terrain, point, body.body_ft)]
            nearest = min(free, key=lambda point: squared_distance(point, at), default=None)
            hint = f"the nearest free point is {list(nearest)}" if nearest else "`tactics map` shows the floor"
            raise InputError(f"at {list(at)} his {body.body_ft}-ft body is in {what}; {hint}")

    def stand(self, member: Member, at: Point) -> Point:
        if other := self._crowding(member.recruit.body, at, elbow_room=False):
            apart = (member.recruit.body.body_ft + other.recruit.body.body_ft) // 2
            raise InputError(f"at {list(at)} he is on top of {other.entry.name}; put them {apart} ft or more apart")
        self._squares.setdefault((at[0] // _SQUARE_FT, at[1] // _SQUARE_FT), []).append((at, member))
        return at

    def gather(self, members: list[Member], center: Point) -> list[Point]:
        """Points around `center`: a foot between tokens while there is room nearby, then shoulder to shoulder."""
        narrowest = min(member.recruit.body.body_ft for member in members)
        widest = max(member.recruit.body.token_ft for member in members)

        def around() -> Iterator[tuple[Point, int]]:
            return spread(center, lambda at: self.terrain.fits(at, narrowest))

        roomy = takewhile(lambda each: each[1] <= 2 * widest * math.sqrt(len(members)), around())
        candidates = ((roomy, True), (around(), False))
        points = []
        for member in members:
            body = member.recruit.body
            free = (
                at
                for source, elbow_room in candidates
                for at, _ in source
                if _is_safe(self.terrain, at, body.body_ft) and not self._crowding(body, at, elbow_room=elbow_room)
            )
            at = next(free, None)
            if at is None:
                raise InputError(f"fighter {member.entry.name!r}: there is no room left for him around {list(center)}")
            points.append(self.stand(member, at))
        return points

    def _crowding(self, body: Body, at: Point, *, elbow_room: bool) -> Member | None:
        x, y = at[0] // _SQUARE_FT, at[1] // _SQUARE_FT
        for square in ((x + i, y + j) for i in (-1, 0, 1) for j in (-1, 0, 1)):
            for point, other in self._squares.get(square, ()):
                his = other.recruit.body
                if bodies_overlap(at, body.body_ft, point, his.body_ft) or (
                    elbow_room and distance_ft(at, point) <= touching_ft(body, his)
                ):
                    return other
        return None


def _is_safe(terrain: Terrain, at: Point, body_ft: int) -> bool:
    return terrain.fits(at, body_ft) and not terrain.hazard_under(at, body_ft)


def _camps(terrain: Terrain, members: Sequence[Member]) -> dict[str, Point]:
    """A gathering point for each side, in the map's main room, a short walk apart.

    On a map with drops or hazards the sides face each other across the room's middle, however narrow it is, so that
    they meet on a bridge and not on its bank.
    """
    plan, body_ft = terrain.plan, max(member.recruit.body.body_ft for member in members)
    room = _main_room(plan, body_ft)
    roomy = room & ~plan.touching(cells.STOPS_BODIES + cells.HAZARD, max(_ROOMY_FT, body_ft), edge=True)
    best = roomy if roomy.any() else room
    across_the_middle = plan.has_drops or plan.has_hazards
    spots = np.argwhere(room if across_the_middle else best)
    y, x = spots[np.square(spots - spots.sum(axis=0) // len(spots)).sum(axis=1).argmin()].tolist()
    steps = round(_APART_STEPS * max(1, math.sqrt(len(members)) / 2))

    def is_barred(at: Point) -> bool:
        return not plan.barred_doors.isdisjoint(terrain.doors_in_the_way(at, body_ft))

    def within(start: Point, most: int) -> list[Point]:
        walk = spread(start, lambda at: bool(plan.footing(body_ft).going_at(at)) and not is_barred(at))
        reached = [at for at, _ in takewhile(lambda each: each[1] <= most, walk) if terrain.fits(at, body_ft)]
        good = [at for at in reached if best[at[1], at[0]] and distance_ft(at, start) <= most]
        return good if max(distance_ft(at, start) for at in [start, *good]) >= most / 3 else reached

    camps = [max(within((x, y), steps // 2), key=lambda at: squared_distance(at, (x, y)))]
    candidates = within(camps[0], steps * 4 // 3 if across_the_middle else steps)  # the way round an edge is longer

    def merit(at: Point) -> float:
        apart = min(squared_distance(at, camp) for camp in camps)
        return apart - 2 * squared_distance(at, (x, y)) if across_the_middle else apart

    sides = list(dict.fromkeys(member.side for member in members))
    for _ in sides[1:]:
        camps.append(max(candidates, key=merit))
    return dict(zip(sides, camps, strict=True))


def _main_room(plan: FloorPlan, body_ft: int) -> Mask:
    """The largest room that walls enclose. Outside an imported map's walls, or where no door leads, is often rock."""
    standable = ~plan.touching(cells.STOPS_BODIES + cells.OPEN_DOOR, body_ft, edge=True)
    if not standable.any():
        raise InputError("the map has no floor on which a fighter could stand")
    rooms, half = label(standable), body_ft // 2
    sizes = np.bincount(rooms[standable])
    enclosed = sizes.copy()
    rim = np.concatenate([rooms[half], rooms[-half - 1], rooms[:, half], rooms[:, -half - 1]])
    enclosed[rim] = 0
    enclosed[enclosed < _LEAST_ROOM_POINTS] = 0
    enclosed[rooms[plan.touching(cells.CLOSED_DOOR + cells.OPEN_DOOR, body_ft + 2)]] *= _DOOR_WEIGHT
    main: Mask = rooms == (enclosed if enclosed.any() else sizes).argmax()
    return main
