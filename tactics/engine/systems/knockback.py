"""Fighters are pushed. This only moves bodies and marks who hit a wall; the rule set deals the slam."""

import esper

from tactics.engine import changes
from tactics.engine.components import HitWall, KnockedBack, Out, Shove, Shoved
from tactics.engine.events import Knockback
from tactics.engine.fighter import Fighter
from tactics.engine.queries import held_fast
from tactics.engine.routes import open_steps
from tactics.engine.space import touching_ft
from tactics.engine.world import World
from tactics.grid.geometry import Point, distance_ft
from tactics.grid.push import Push, trace_push


class KnockbackSystem(esper.Processor):
    def process(self, world: World) -> None:
        if not world.having(Shoved) and not world.having(KnockedBack):
            return
        for fighter, shoved in world.by_lot(world.having(Shoved)):
            fighter.drop(Shoved)
            for shove in shoved.shoves:
                self._shove(world, fighter, shove)
        for fighter, blow in sorted(world.by_lot(world.having(KnockedBack)), key=lambda each: -each[1].force):
            fighter.drop(KnockedBack)
            self._throw(world, fighter, blow)

    def _shove(self, world: World, fighter: Fighter, shove: Shove) -> None:
        push = push_along(world, fighter, shove.toward, shove.feet)
        world.move(fighter, push.path, shove.cause)
        self._break_holds(world, fighter, push)
        if shove.follower:
            step_up(world, shove.follower, fighter, shove.cause)

    def _throw(self, world: World, fighter: Fighter, blow: KnockedBack) -> None:
        push = push_along(world, fighter, blow.toward, blow.feet)
        world.place(fighter, push.end)
        world.emit(
            Knockback(
                world.second,
                fighter.name,
                by=blow.by.name,
                force=blow.force,
                feet=push.feet,
                to=push.end,
                stopped_by=push.stopped_by,
                prone=blow.prone,
                full_feet=blow.feet,
                toward=blow.toward,
                path=push.path,
            )
        )
        self._break_holds(world, fighter, push)
        if blow.prone:
            changes.fall(world, fighter)
        if push.stopped_by == "wall" and not fighter.has(Out):
            fighter.add(HitWall(blow.by, blow.force, push.feet))

    def _break_holds(self, world: World, fighter: Fighter, push: Push) -> None:
        changes.let_go(world, fighter)
        if push.feet > 1:
            changes.set_free(world, fighter)


def push_along(world: World, fighter: Fighter, direction: Point, feet: int) -> Push:
    bodies = world.bodies_near(fighter, min(feet, 200))
    return trace_push(world.terrain, fighter.at, fighter.body.body_ft, direction, feet, bodies)


def steps_up(world: World, fighter: Fighter, foe: Fighter) -> list[Point]:
    """His point, and the steps straight to gap 0 for as far as he can take them."""
    path = [fighter.at]
    for step in () if fighter.has(Out) or held_fast(fighter) else open_steps(world, fighter, foe.at):
        if distance_ft(path[-1], foe.at) <= touching_ft(fighter.body, foe.body):
            break
        path.append(step)
    return path


def step_up(world: World, fighter: Fighter, foe: Fighter, cause: str) -> None:
    path = steps_up(world, fighter, foe)
    if len(path) > 1:
        changes.stop_pressing(world, fighter)
        world.move(fighter, path, cause)
