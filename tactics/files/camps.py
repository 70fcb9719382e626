"""Moving a loaded scenario's fighters: each side to a camp, or one man to a place that his player has chosen."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import takewhile

from tactics.files.maps.placement import place
from tactics.files.scenario import Scenario
from tactics.grid.geometry import Point, bodies_overlap, distance_ft
from tactics.grid.paths import spread

_CAMP_STEPS = 14
_FROM_A_FOE_FT = 10


def with_places(scenario: Scenario, places: Mapping[str, Point]) -> Scenario:
    """The scenario with the named fighters at these points, which are not checked."""
    entrants = tuple(replace(each, at=places.get(each.name, each.at)) for each in scenario.setup.entrants)
    return replace(scenario, setup=replace(scenario.setup, entrants=entrants))


def with_camps(scenario: Scenario, camps: Mapping[str, Point]) -> Scenario:
    """The scenario with each side gathered around its camp's point."""
    members = [
        replace(each, grouped=True, entry=each.entry.model_copy(update={"at": camps[each.side]}))
        for each in scenario.roster.members
    ]
    points = place(scenario.setup.terrain, members)
    return with_places(scenario, {each.entry.name: at for each, at in zip(members, points, strict=True)})


def camp_of(scenario: Scenario, name: str) -> frozenset[Point]:
    """Where a player may put this fighter: a short walk from where his side stands, off hazards and clear of foes."""
    terrain, entrants = scenario.setup.terrain, scenario.setup.entrants
    man = next(each for each in entrants if each.name == name)
    body_ft, foes = man.recruit.body.body_ft, [each.at for each in entrants if each.side != man.side]
    friends = [each.at for each in entrants if each.side == man.side]
    clear_ft = min(_FROM_A_FOE_FT, *(distance_ft(friend, foe) for friend in friends for foe in foes))
    walks = (spread(start, lambda at: terrain.fits(at, body_ft)) for start in friends)
    near = {at for walk in walks for at, _ in takewhile(lambda each: each[1] <= _CAMP_STEPS, walk)}
    return frozenset(
        at
        for at in near
        if terrain.fits(at, body_ft)
        and not terrain.hazard_under(at, body_ft)
        and all(distance_ft(at, foe) >= clear_ft for foe in foes)
    )


def is_taken(scenario: Scenario, name: str, at: Point) -> bool:
    """Whether this fighter's body, put at the point, would overlap another's."""
    entrants = scenario.setup.entrants
    body_ft = next(each for each in entrants if each.name == name).recruit.body.body_ft
    return any(
        bodies_overlap(at, body_ft, each.at, each.recruit.body.body_ft) for each in entrants if each.name != name
    )
