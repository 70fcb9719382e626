"""What a goal asks of one fighter, whichever side he is on."""

from typing import NamedTuple

from tactics.engine.state.components import Out
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.goal import Finish, FinishedBy, Goal
from tactics.engine.state.world import World


class Role(NamedTuple):
    runs: bool
    """He must reach an exit, and nothing else is left to do first."""
    ward: Fighter | None
    """The fighter of his own side whose loss would lose the fight. It may be himself."""
    wanted: tuple[Fighter, ...]
    """The foes in sight whose loss would decide the fight."""
    runners: tuple[Fighter, ...]
    """The foes who must be kept from the exits."""
    finish: Finish | None
    stalls_s: int
    """The seconds for which he has only to last, or 0 if time is not on his side."""
    hurries: bool


def role_of(world: World, goal: Goal, fighter: Fighter) -> Role:
    def standing(*names: str | bool | None) -> tuple[Fighter, ...]:
        named = (world.fighters.get(name) for name in dict.fromkeys(names) if isinstance(name, str))
        return tuple(each for each in named if each and not each.has(Out))

    to_hold_s = max(0, (goal.hold_until or 0) - world.second + 1)
    kept, hunted = standing(goal.protect, goal.reach_exit), standing(goal.defeat)
    in_sight = world.enemies(fighter)
    if fighter.side == goal.side:
        is_hunting = bool(hunted or (goal.by and not goal.defeat and not _has_finished_one(world, goal)))
        runs = goal.sends_to_exit(fighter.name, fighter.side) and not is_hunting and not to_hold_s
        ward = fighter if fighter in kept else next(iter(kept), None)
        stalls_s, hunted = 0 if is_hunting else to_hold_s, tuple(each for each in hunted if each in in_sight)
        finish = goal.by if is_hunting and (hunted or not goal.defeat) else None
        return Role(runs, ward, hunted, (), finish, stalls_s, bool(goal.within) and not stalls_s)
    runners = tuple(each for each in in_sight if goal.sends_to_exit(each.name, each.side))
    ward = next((each for each in hunted if each.side == fighter.side), None)
    stalls_s = goal.within - world.second + 1 if goal.within and not to_hold_s else 0
    wanted = tuple(each for each in kept if each in in_sight)
    return Role(False, ward, wanted, () if hunted or to_hold_s else runners, None, stalls_s, bool(to_hold_s))


def _has_finished_one(world: World, goal: Goal) -> bool:
    finished = world.having(FinishedBy)
    return any(each.side != goal.side and each.has(Out) and by.cause == goal.by for each, by in finished)
