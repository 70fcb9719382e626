"""Fighters are pushed. This only moves bodies and marks who hit a wall; the rule set deals the slam."""

import esper

from tactics.engine import changes
from tactics.engine.components import HitWall, KnockedBack, Out, Shove, Shoved
from tactics.engine.events import Knockback
from tactics.engine.fighter import Fighter
from tactics.engine.queries import held_fast
from tactics.engine.routes import open_steps
from tactics.engine.space import gap_ft, touching_ft
from tactics.engine.world import World
from tactics.grid.geometry import Point, distance_ft, toward
from tactics.grid.push import Push, trace_push


class KnockbackSystem(esper.Processor):
    def process(self, world: World) -> None:
        for fighter, shoved in world.by_lot(world.having(Shoved)):
            fighter.drop(Shoved)
            for shove in shoved.shoves:
                self._shove(world, fighter, shove)
        for fighter, blow in sorted(world.by_lot(world.having(KnockedBack)), key=lambda each: -each[1].force):
            fighter.drop(KnockedBack)
            self._throw(world, fighter, blow)

    def _shove(self, world: World, fighter: Fighter, shove: Shove) -> None:
        push = push_from(world, fighter, shove.origin, shove.feet)
        world.move(fighter, push.path, shove.cause)
        self._break_holds(world, fighter, push)
        follower = shove.follower
        if follower and not follower.has(Out) and not held_fast(follower) and gap_ft(follower, fighter) > 0:
            path = [follower.at]
            for step in open_steps(world, follower, fighter.at):
                path.append(step)
                if distance_ft(step, fighter.at) <= touching_ft(follower.body, fighter.body):
                    break
            if len(path) > 1:
                changes.let_go(world, follower)
            world.move(follower, path, shove.cause)

    def _throw(self, world: World, fighter: Fighter, blow: KnockedBack) -> None:
        direction = toward(blow.origin, fighter.at)
        push = push_from(world, fighter, blow.origin, blow.feet)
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
                toward=direction,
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


def push_from(world: World, fighter: Fighter, origin: Point, feet: int) -> Push:
    bodies = world.bodies_near(fighter, min(feet, 200))
    return trace_push(world.terrain, fighter.at, fighter.body.body_ft, toward(origin, fighter.at), feet, bodies)
