"""The aims that are worth weighing for one spell, and where everyone will be when it goes off."""

from collections.abc import Iterator
from itertools import combinations

from tactics.engine.spatial.queries import stride_in
from tactics.engine.spatial.routes import Heading
from tactics.engine.spatial.space import gap_ft
from tactics.engine.spatial.what_if import WhatIf
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.order import Order, order_to
from tactics.engine.state.spell import Spell
from tactics.engine.state.world import World
from tactics.grid.geometry import Point, distance_ft

_MARKS_WEIGHED = 5
_AROUND = ((10, 0), (7, 7), (0, 10), (-7, 7), (-10, 0), (-7, -7), (0, -10), (7, -7))
"""Eight directions, in tenths."""


def aims_for(world: World, caster: Fighter, spell: Spell) -> Iterator[Order]:
    """Each of the nearest fighters whom it is meant for; and for an area, the points between and around them."""
    if spell.reach == "self":
        yield order_to("cast", spell=spell.name)
        return
    friends = [each for each in world.fighters.values() if each.side == caster.side]
    marks = sorted(world.enemies(caster) if spell.is_hostile else friends, key=lambda each: gap_ft(caster, each))
    marks = marks[:_MARKS_WEIGHED]
    if spell.area is None or spell.reach == "touch":
        yield from (order_to("cast", spell=spell.name, target=each.name) for each in marks)
        return
    points = [each.at for each in marks]
    between = [((ax + bx) // 2, (ay + by) // 2) for (ax, ay), (bx, by) in combinations(points, 2)]
    off_ft = max(1, spell.area.feet - 2) if spell.area.burst else 3
    around = [_beside(at, way, off_ft) for at in points[:3] for way in _AROUND]
    yield from (order_to("cast", spell=spell.name, at=at) for at in dict.fromkeys([*points, *between, *around]))


def _beside(at: Point, way: Point, feet: int) -> Point:
    return at[0] + round(way[0] * feet / 10), at[1] + round(way[1] * feet / 10)


def suppose_they_go_on(what_if: WhatIf, caster: Fighter, seconds: int) -> None:
    """Move everyone else along the path that he is following, at his last pace, for so many seconds."""
    world = what_if.world
    for fighter, heading in world.having(Heading):
        stride = stride_in(fighter, world.second - 1)
        if fighter is not caster and stride and heading.path and seconds:
            steps = distance_ft(stride.start, fighter.at) * seconds
            way = [at for at in list(heading.path)[:steps] if _is_short_of_foes(world, fighter, at)]
            what_if.place(fighter, way[-1] if way else fighter.at)


def _is_short_of_foes(world: World, fighter: Fighter, at: Point) -> bool:
    return all(distance_ft(at, foe.at) >= fighter.body.token_ft for foe in world.enemies(fighter))
