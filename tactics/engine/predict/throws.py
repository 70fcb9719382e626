"""Each fighter's next blow and where it would throw his foe, as plain data that the window can draw at any time."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from tactics.engine.fight import Fight
from tactics.engine.predict.blows import face_up
from tactics.engine.predict.intents import NEAR_FT, Intent, intent_of
from tactics.engine.spatial.pushes import course_after_blow
from tactics.engine.spatial.queries import can_strike
from tactics.engine.spatial.routes import WithinReach
from tactics.engine.spatial.sight import as_seen_by
from tactics.engine.spatial.space import gap_ft
from tactics.engine.spatial.what_if import WhatIf
from tactics.engine.state.components import Reach
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.sight import is_seen_by
from tactics.engine.state.world import World
from tactics.grid.course import Course
from tactics.grid.geometry import Point


@dataclass(frozen=True, slots=True)
class NextThrow:
    """The forecast of one fighter's next blow. Its course holds for as long as the two stand at these points."""

    attacker_at: Point
    target_at: Point
    intent: Intent
    course: Course | None
    """None for a shot, and for an attacker who is far off or has no straight way to his target."""
    as_seen: Mapping[str, "NextThrow | None"] = field(default_factory=dict, compare=False)
    """The forecast as each side that does not see everyone would make it. None if it does not see him."""


def next_throws(fight: Fight) -> dict[str, NextThrow]:
    """For each fighter who is coming for somebody, by name: a normal blow, from where he would step up to strike."""
    with fight.world() as world:
        throws, by_side = _throws(fight, world), {}
        for side in list(world.crowd.sides) if world.has_secrets and throws else ():
            if not all(is_seen_by(side, each) for each in world.crowd.standing):
                with as_seen_by(world, side):
                    by_side[side] = _throws(fight, world)
    if not by_side:
        return throws
    return {
        name: replace(throw, as_seen={side: seen.get(name) for side, seen in by_side.items()})
        for name, throw in throws.items()
    }


def _throws(fight: Fight, world: World) -> dict[str, NextThrow]:
    throws = {}
    for attacker in world.crowd.standing:
        if intent := intent_of(fight, world, attacker):
            target = world.fighters[intent.target]
            is_traced = not (intent.is_shot or intent.is_held_up) and gap_ft(attacker, target) <= NEAR_FT
            course = _course(world, attacker, target) if is_traced else None
            throws[attacker.name] = NextThrow(attacker.at, target.at, intent, course)
    return throws


def _course(world: World, attacker: Fighter, target: Fighter) -> Course | None:
    with WhatIf(world) as what_if:
        face_up(what_if, attacker, target, WithinReach(target, attacker[Reach].reach_ft), quickly=True)
        return course_after_blow(world, attacker, target) if can_strike(world, attacker, target) else None
