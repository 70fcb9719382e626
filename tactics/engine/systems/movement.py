"""Everyone moves at once, a foot at a time in turn."""

from collections import deque
from collections.abc import Callable, Container

import esper

from tactics.engine import changes
from tactics.engine.orders.base import action_for
from tactics.engine.orders.doors import kept_from, try_door
from tactics.engine.spatial.queries import can_strike, held_fast, in_the_way, is_busy, stride_in
from tactics.engine.spatial.routes import HELD_OFF, Allowance, Heading, WithinReach, door_between, open_steps, route
from tactics.engine.state.components import Doing, Engaged, Fleeing, PressComing, Stride
from tactics.engine.state.events import Moved
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.world import World
from tactics.grid.geometry import Point, distance_ft, squared_distance, step_ft, toward
from tactics.grid.plan import ROUGH

_DETOURS_A_SECOND = 2


class MovementSystem(esper.Processor):
    def __init__(self, allowance: Callable[[World, Fighter, Heading], Allowance]) -> None:
        """`allowance` is the rule set's answer to how far a fighter may move this second."""
        self._allowance = allowance

    def process(self, world: World) -> None:
        headings = world.having(Heading)
        if moving := {fighter for fighter, heading in headings if self._sets_out(world, fighter, heading)}:
            free = [each for each in headings if each[0] in moving or self._is_free(world, each[0])]
            # Those who have arrived take part too, so that they can follow a foe who steps away.
            walkers = [
                _Walker(world, fighter, heading, self._allowance(world, fighter, heading))
                for fighter, heading in world.by_lot(free)
            ]
            for walker in walkers:
                if walker.fighter in moving:
                    walker.set_out(moving)
                else:
                    walker.heading.path.clear()
            # Whoever finds his way barred first waits for it to clear, and looks for another only when all stand still.
            while sum(map(_Walker.step, walkers)) or sum(map(_Walker.plan_again, walkers)):
                pass
            for walker in walkers:
                walker.halt()
        for fighter, doing in world.having(Doing):
            if doing.settled_at is None and world.rules.has_turn(fighter):
                action_for(world, doing.order.do).moved(world, fighter, doing)

    def _is_free(self, world: World, fighter: Fighter) -> bool:
        occupied = held_fast(fighter) or is_busy(world, fighter) or stride_in(fighter, world.second)
        return world.rules.has_turn(fighter) and not occupied and not fighter.has(PressComing)

    def _sets_out(self, world: World, fighter: Fighter, heading: Heading) -> bool:
        is_stuck = heading.stuck_at == world.revision
        return not is_stuck and not heading.has_arrived(world, fighter) and self._is_free(world, fighter)


class _Walker:
    """One fighter's movement in one second."""

    def __init__(self, world: World, fighter: Fighter, heading: Heading, allowance: Allowance) -> None:
        self.world, self.fighter, self.heading = world, fighter, heading
        self.allowance = allowance
        self.footing = world.terrain.plan.footing(fighter.body.body_ft)
        last = stride_in(fighter, world.second - 1)
        self.carried_ft = last.carry_ft if last else 0.0
        self.limit_ft = self.allowance.feet + self.carried_ft
        self.spent_ft = 0.0
        self.trail = [fighter.at]
        self.detours = 0
        self.out_of_feet = False
        self.held_off = False
        self.barred_by: tuple[Fighter, Point] | None = None
        """Who barred his next step, and where that man stood. Until he moves, the step need not be tried again."""
        self.done = False

    def set_out(self, moving: Container[Fighter]) -> None:
        """Plan a path if he has no good one. He does not steer round those who are on the move themselves."""
        if self._path_is_stale():
            self._plan(moving)

    def plan_again(self) -> bool:
        if (
            self.done
            or self.held_off
            or self.heading.has_arrived(self.world, self.fighter)
            or self.detours == _DETOURS_A_SECOND
        ):
            return False
        self.detours += 1
        self._plan(())
        goal = self.heading.goal
        if not self.heading.path and isinstance(goal, WithinReach):
            door = door_between(self.world, self.fighter, self.fighter.at, goal.foe.at)
            if door is not None:
                self._open(door)
        return self.step()

    def step(self) -> bool:
        """Take one step, if he has one left and the way is free."""
        fighter = self.fighter
        if self.done or not self.heading.path or (self.barred_by and self.barred_by[0].at == self.barred_by[1]):
            return False
        if self.heading.has_arrived(self.world, fighter):
            return False
        step = self.heading.path[0]
        self.held_off = bool(self.allowance.warded_by) and self._warded(step)
        if self.held_off:
            return False
        if other := in_the_way(self.world, fighter, fighter.at, step):
            self.barred_by = None if self.allowance.warded_by else (other, other.at)
            return False
        self.barred_by = None
        if doors := self.world.terrain.doors_in_the_way(step, fighter.body.body_ft):
            self._open(doors[0])
            return False
        going = self.footing.going_at(step)
        if going == ROUGH:
            self.limit_ft = min(self.limit_ft, self.allowance.rough_feet + self.carried_ft)
        cost_ft = step_ft(fighter.at, step) * going
        if self.spent_ft + cost_ft > self.limit_ft + 1e-9:
            self.done = self.out_of_feet = True
            return False
        if self.allowance.halts and self.allowance.halts(step, self.spent_ft + cost_ft):
            self.done = True
            return False
        self.spent_ft += cost_ft
        self.trail.append(self.heading.path.popleft())
        self.world.place(fighter, step)
        return True

    def halt(self) -> None:
        world, fighter, heading, trail = self.world, self.fighter, self.heading, self.trail
        if len(trail) == 1 and not self.done and not self.heading.has_arrived(self.world, self.fighter):
            if heading.stuck_at is None:
                world.alert(fighter)
            heading.stuck_at = HELD_OFF if self.held_off else world.revision
            return
        heading.stuck_at = None
        world.wake_at(world.second + 1)
        if len(trail) > 1 or self.out_of_feet:
            carry_ft = max(0.0, self.limit_ft - self.spent_ft) if self.out_of_feet else 0.0
            fighter.add(Stride(world.second, trail[0], heading.cause, self.allowance.pace, carry_ft))
        if len(trail) > 1:
            world.emit(Moved(world.second, fighter.name, fighter.at, tuple(trail), heading.cause, self.allowance.pace))
            changes.stop_pressing(world, fighter)
            if not fighter.has(Engaged) or fighter.has(Fleeing):
                changes.face(world, fighter, toward(trail[max(0, len(trail) - 4)], fighter.at), None)

    def _path_is_stale(self) -> bool:
        """Whether he needs a new path. One is kept until its goal has moved by a fair share of the way that is left."""
        heading = self.heading
        if not heading.path or heading.planned_for is None or heading.stuck_at is not None:
            return True
        if squared_distance(self.fighter.at, heading.path[0]) not in (1, 2):
            return True  # he has been pushed off it
        if not isinstance(heading.goal, WithinReach):
            return False
        return distance_ft(heading.goal.foe.at, heading.planned_for) > len(heading.path) // 8

    def _plan(self, but: Container[Fighter]) -> None:
        world, fighter, heading = self.world, self.fighter, self.heading
        center = heading.planned_for = heading.goal.area(fighter)[0]
        steps = open_steps(world, fighter, center) if heading.straight else route(world, fighter, heading.goal, but)
        heading.path, self.barred_by = deque(steps or ()), None

    def _warded(self, step: Point) -> bool:
        here = self.fighter.at
        return any(
            squared_distance(step, foe.at) < squared_distance(here, foe.at)
            and can_strike(self.world, foe, self.fighter)
            for foe in self.allowance.warded_by
        )

    def _open(self, door: int) -> None:
        """Open a door in his way. That takes a whole second, so one that he has walked up to waits for the next."""
        if self.world.terrain.plan.door(door).is_barred_to(self.fighter.at):
            return
        self.done = True
        if len(self.trail) == 1 and not kept_from(self.world, self.fighter, door):
            try_door(self.world, self.fighter, door, closed=False)
