"""The end of a second: who went out, and whether the fight is over."""

import esper

from tactics.engine import changes
from tactics.engine.spatial.queries import can_get_at, meeting_place
from tactics.engine.spatial.things import can_break_through
from tactics.engine.state.components import Armed, Doing, Given, Out, Reach, Script
from tactics.engine.state.effects import Repertoire
from tactics.engine.state.events import End
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.goal import Fate, FinishedBy, Goal, Progress, is_on_exit, judge
from tactics.engine.state.world import World


class OutcomeSystem(esper.Processor):
    def process(self, world: World) -> None:
        world.emit_held_events()
        sides, goal = world.sides_left(), world.setup.goal
        needs_no_meeting = goal and (goal.hold_until or goal.reach_exit or goal.within or goal.by)
        if goal and (end := _end_by_goal(world, goal)):
            world.end = end
        elif len(sides) <= 1:
            world.end = End(world.second, next(iter(sides), None), "last_side" if sides else "all_out")
        elif (
            not needs_no_meeting
            and world.checked_at.get("outcome") != len(world.crowd.standing)
            and self._out_of_reach(world)
        ):
            world.end = End(world.second, None, "out_of_reach")
        elif world.second >= world.setup.seconds:
            world.end = End(world.second, None, "time")
        if world.end:
            self.sum_up(world)
            world.emit(world.end)

    def sum_up(self, world: World) -> None:
        """A rule set overrides this to give out events of its own just before the `end` event."""

    def _out_of_reach(self, world: World) -> bool:
        """Whether no two enemies can ever meet. False while more may come of a script, an arrival or a spell."""
        standing = world.crowd.standing
        if world.terrain.laid or world.awaited or any(map(_has_script_left, standing)):
            return False
        world.checked_at["outcome"] = len(standing)
        return not any(_could_meet(world, fighter, foe) for fighter in standing for foe in world.enemies(fighter))


def progress_of(world: World, goal: Goal) -> Progress:
    """How the goal stands in the world as it is."""
    fates = [
        Fate(
            each.name,
            each.side,
            each[Out].reason if each.has(Out) else None,
            each[FinishedBy].cause if each.has(FinishedBy) else "",
            bool(goal.reach_exit) and is_on_exit(world.terrain, each.at, each.body.body_ft),
        )
        for each in world.fighters.values()
    ]
    return judge(goal, world.second, [*fates, *(Fate(each.name, each.side, None, "", False) for each in world.awaited)])


def _end_by_goal(world: World, goal: Goal) -> End | None:
    """The end that the goal brings about now, if any. Ours: a side with no foe left need not hold out or leave."""
    if world.second == 1:
        world.wake_for(filter(None, (goal.hold_until, goal.within)))
    progress, standing = progress_of(world, goal), world.sides_left()
    if progress.result == "met":
        return End(world.second, goal.side, "goal", progress.why)
    if progress.result == "failed":
        others = {each.side for each in world.fighters.values()}.union(standing) - {goal.side}
        others = others if len(others) == 1 else others.intersection(standing)
        return End(world.second, others.pop() if len(others) == 1 else None, "goal", progress.why)
    if set(standing) == {goal.side}:
        return End(world.second, goal.side, "last_side", "every foe is beaten")
    if goal.reach_exit is True and progress.may_leave:
        for each in list(world.crowd.standing):
            if each.side == goal.side and is_on_exit(world.terrain, each.at, each.body.body_ft):
                changes.put_out(world, each, "fled")
        world.emit_held_events()
    return None


def _has_script_left(fighter: Fighter) -> bool:
    script, given = fighter.get(Script), fighter[Given]
    return script is not None and (given.orders + given.stances < len(script.orders) or fighter.has(Doing))


def _could_meet(world: World, fighter: Fighter, foe: Fighter) -> bool:
    armed = fighter[Armed]
    weapons = filter(None, (armed.in_hand, *armed.carried))
    reach_ft = max([0, fighter[Reach].reach_ft, *(each.range_ft or each.length_ft for each in weapons)])
    reach_ft = max(reach_ft, _spell_range_ft(fighter))
    if can_get_at(world, fighter, foe, reach_ft) or can_break_through(world, fighter, foe):
        return True
    meeting = meeting_place(world, fighter, foe)
    return meeting is not None and meeting[1] <= reach_ft


def _spell_range_ft(fighter: Fighter) -> int:
    repertoire = fighter.get(Repertoire)
    spells = [each.spell for each in repertoire.known.values() if each.uses != 0] if repertoire else []
    return max((each.reach for each in spells if each.is_hostile and isinstance(each.reach, int)), default=0)
