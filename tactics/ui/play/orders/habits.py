"""The stops that ask nothing new, at which the player's last choice is made again for him."""

from functools import partial

from tactics.engine.display.menu import FIRST_PAGE
from tactics.engine.predict.blows import Forecast
from tactics.engine.predict.steps import Steps, best_places
from tactics.engine.state.components import Engaged
from tactics.engine.state.order import Order
from tactics.ui.kit.brush import Click
from tactics.ui.play.orders.turn import BLOW_SEATS, Turn


def as_before(turn: Turn) -> Click | None:
    """What repeats his last blow or defense, if he has not been hurt since, faces the same foes, and has no better.

    None if he must be asked. He always is where the goal is more than beating foes, since the odds do not weigh that.
    Under any goal he goes on breaking a door, while he is out of melee.
    """
    last = turn.last_choice()
    if last is None or not turn.preferences.while_best:
        return None
    with turn.fight.world() as world:
        goal, is_engaged = world.setup.goal, world.fighters[turn.name].has(Engaged)
    if isinstance(last, Order) and last.do == "break":
        return None if is_engaged or turn.why_not(last) else partial(turn.give, last)
    if goal and (goal.by or goal.hold_until or goal.reach_exit or goal.protect):
        return None
    if isinstance(last, str):
        return partial(turn.answer, last) if _is_the_best_answer(turn, last) else None
    return partial(turn.give, last) if _is_the_best_order(turn, last) else None


def _is_the_best_answer(turn: Turn, answer: str) -> bool:
    with turn.fight.world():
        prospects = turn.question.prospects() if turn.question else {}
    return answer in prospects and all(each.worth <= prospects[answer].worth for each in prospects.values())


def _is_the_best_order(turn: Turn, blow: Order) -> bool:
    """Whether no blow of the first page is worth more, and the window has no press, suggestion or place to offer."""
    slots = [slot for slot in turn.slots(FIRST_PAGE) if not slot.why_not]
    has_more = turn.spells.entries or any(each.do != "let_go" for each in turn.suggestions().values())
    if has_more or any(slot.order and slot.order.do == "press" for slot in slots):
        return False
    blows = (slot.order for slot in slots if slot.order and slot.seat < BLOW_SEATS)
    worths = {each: _worth(seen) for each in blows if (seen := turn.forecast(each))}
    if blow not in worths or worths[blow] < max(worths.values()):
        return False
    return not best_places([each for each in Steps(turn.fight, turn.name, turn.target, turn.move_to).survey() if each])


def _worth(seen: Forecast) -> float:
    return seen.blow.harm - seen.blow.risk - (seen.in_return.harm if seen.in_return else 0)
