"""A tactician in a fight with a goal. He does what his role asks, and otherwise plays as he usually does."""

from collections.abc import Callable, Sequence

from tactics.ai.goals import exits, finishing, holding, hunting
from tactics.ai.goals.decision import Decision, Orders, waiting
from tactics.engine.orders.base import action_for
from tactics.engine.ruleset import Hints
from tactics.engine.state.components import Doing, Prone, Stride
from tactics.engine.state.effects import Casting, Repertoire
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.goal import Goal
from tactics.engine.state.inputs import Question
from tactics.engine.state.order import Order
from tactics.engine.state.world import Controller, World


class GoalPlayer:
    def __init__(self, usual: Controller, hints: Hints, goal: Goal) -> None:
        self.usual, self.hints, self.goal = usual, hints, goal

    def next_call(self, fighter: Fighter) -> Sequence[int]:
        """His usual calls, and each second for as long as he is on the move."""
        stride = fighter.get(Stride) if self.hints.due_at else None
        return (*self.usual.next_call(fighter), *([stride.second + 1] if stride else ()))

    def answer(self, world: World, fighter: Fighter, question: Question) -> str:
        return self.usual.answer(world, fighter, question)

    def orders(self, world: World, fighter: Fighter) -> Sequence[Order]:
        doing = fighter.get(Doing)
        is_free = world.rules.can_act(fighter) and world.rules.has_turn(fighter) and not fighter.has(Prone)
        is_committed = doing and action_for(world, doing.order.do).is_seen_through(fighter, doing.order)
        is_committed = is_committed or fighter.has(Casting)
        if is_free and not is_committed and not world.terrain.hazard_under(fighter.at, fighter.body.body_ft):
            now = Decision(world, fighter, self.goal, self.usual, self.hints)
            for plan in _plans(now):
                if (orders := plan(now)) is not None:
                    return [each for each in orders if not (doing and each.is_same_as(doing.order))]
        return self.usual.orders(world, fighter)


def _stay(now: Decision) -> Orders:
    return waiting("no foe is in sight, and he has no need to look for one")


def _cast(now: Decision) -> Orders:
    """His usual orders, if they are to cast a spell."""
    usual = now.usual_orders()
    return usual if any(each.spell for each in usual) else None


def _plans(now: Decision) -> list[Callable[[Decision], Orders]]:
    """What his role has him try, most pressing first."""
    role = now.role
    hides = role.ward is now.fighter and now.has_friends
    if not now.foes:
        stays = hides or role.stalls_s or (now.goal.reach_exit and now.fighter.side != now.goal.side)
        return [exits.run_for_the_exit] if role.runs else [_stay] if stays else []
    plans = (
        (role.runs, exits.run_for_the_exit),
        (now.fighter.has(Repertoire), _cast),
        (hides, holding.hide),
        (role.finish, finishing.finish),
        (role.runners, exits.bar_the_exit),
        (role.wanted, hunting.hunt),
        (role.ward and role.ward is not now.fighter, holding.guard),
        (role.stalls_s, holding.stall),
        (role.hurries, hunting.hurry),
    )
    return [plan for applies, plan in plans if applies]
