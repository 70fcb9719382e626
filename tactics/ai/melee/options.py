"""What a tactician in a melee could do with this second: go for a foe, take a step, or wait."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from tactics.ai.depth import Depth
from tactics.ai.duelling.duel import A_JOG_FT
from tactics.ai.melee.scene import Scene
from tactics.ai.position.sidestep import steps_from
from tactics.engine.spatial.queries import can_strike, held_fast, in_the_way, still_reeling, target_of
from tactics.engine.spatial.routes import WithinReach, route, straight_route
from tactics.engine.spatial.what_if import WhatIf
from tactics.engine.state.components import Engaged, Pressing, Reach
from tactics.engine.state.fighter import Fighter
from tactics.grid.geometry import Point, distance_ft, step_ft, toward

_CLOSE_BY_FT = 13


class Option(NamedTuple):
    kind: Literal["strike", "close", "step", "wait"]
    foe: Fighter | None
    """His target afterwards, if that is a foe in the scene."""
    at: Point
    """Where the second would leave him."""
    points: int = 0
    """The penalty to his next attack for getting there."""
    is_a_guess: bool = False
    """True if something is in the straight way to the foe, and he has not yet looked for a way round."""


def options(scene: Scene, depth: Depth) -> Iterator[Option]:
    """The tactician's options: to go for any foe in the scene, and until he is due, to wait or perhaps to step."""
    world, fighter = scene.world, scene.fighter
    is_held = held_fast(fighter)
    yield from (going_for(scene, foe) for foe in scene.foes if not is_held or can_strike(world, fighter, foe))
    if not scene.wait_s[fighter]:
        return
    target = target_of(fighter) if target_of(fighter) in scene.foes else None
    yield Option("wait", target, fighter.at)
    if not (is_held or still_reeling(fighter) or fighter.has(Pressing)) and _is_time_to_step(scene, depth):
        engaged, strides = fighter.get(Engaged), scene.hints.strides(fighter)
        for at in dict.fromkeys(steps_from(world, fighter, depth.bearings // 2, short_ones=False)):
            stride = strides(toward(engaged.foe.at, fighter.at), toward(engaged.foe.at, at), 0) if engaged else None
            yield Option("step", target, at, stride[1] if stride else 0)


def _is_time_to_step(scene: Scene, depth: Depth) -> bool:
    """Whether his own blow is nearly due, or a foe's is about to fall on him or close by."""
    fighter = scene.fighter
    return scene.wait_s[fighter] <= depth.footwork_s or any(
        scene.wait_s[foe] <= depth.watches_every_second
        and (scene.targets[foe] is fighter or distance_ft(approach.at, fighter.at) <= _CLOSE_BY_FT)
        for foe, approach in scene.approaches.items()
    )


def going_for(scene: Scene, foe: Fighter, *, looks_for_a_way: bool = False) -> Option:
    """Where an attack on this foe takes him in this second, and whether he then strikes."""
    world, fighter = scene.world, scene.fighter
    is_met, goal = scene.targets.get(foe) is fighter, WithinReach(foe, fighter[Reach].reach_ft)
    with WhatIf(world) as what_if:
        if foe in scene.approaches and not is_met:
            what_if.place(foe, scene.approaches[foe].at)
        path = (
            []
            if can_strike(world, fighter, foe)
            else (route if looks_for_a_way else straight_route)(world, fighter, goal)
        )
        if path is None:
            at, reaches = (fighter.at, False) if looks_for_a_way else scene.approach(fighter, foe)
        else:
            at, reaches = _along(scene, path, is_met=is_met and not held_fast(foe))
    kind: Literal["strike", "close"] = "strike" if reaches and not scene.wait_s[fighter] else "close"
    return Option(kind, foe, at, is_a_guess=path is None and not looks_for_a_way)


def _along(scene: Scene, path: list[Point], *, is_met: bool) -> tuple[Point, bool]:
    """How far he gets in a second, and whether that brings him to blows. A foe who `is_met` comes half the way."""
    at, feet = scene.fighter.at, 0.0
    for step in path[: (len(path) + 1) // 2] if is_met else path:
        feet += step_ft(at, step)
        if feet > A_JOG_FT or in_the_way(scene.world, scene.fighter, at, step):
            return at, False
        at = step
    return at, True
