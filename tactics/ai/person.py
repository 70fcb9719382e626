"""The controller of a fighter whom a person plays. It stops the count for his decisions, and does what needs none."""

from collections.abc import Sequence

from tactics.ai.stops import CARRY_ON, ORDERS, latest_orders, reason_to_stop
from tactics.engine.orders import legality
from tactics.engine.spatial.sight import as_seen_by
from tactics.engine.state.components import Alerted, Doing, PressOffer, Prone
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.inputs import NERVE, Question, Ruled, Unanswered
from tactics.engine.state.order import Order, order_to
from tactics.engine.state.world import World


class _EveryPlayedSecond(tuple[int, ...]):
    """Contains any second that is asked about, but lists none to be woken, so that idle seconds are still skipped."""

    def __contains__(self, second: object) -> bool:
        return True


class Person:
    def orders(self, world: World, fighter: Fighter) -> list[Order]:
        offer, has_turn = fighter.get(PressOffer), world.rules.has_turn(fighter)
        may_declare_press = offer is not None and offer.is_new and world.rules.can_act(fighter)
        if has_turn and (order := _getting_up(world, fighter) or _intended_blow(world, fighter)):
            return [order]
        with as_seen_by(world, fighter.side):
            stop = reason_to_stop(world, fighter) if has_turn or may_declare_press else None
        if stop:
            world.ask(fighter, ORDERS, (CARRY_ON,), CARRY_ON, f"{fighter.name} {stop.words}")
        return []

    def next_call(self, fighter: Fighter) -> Sequence[int]:
        """Every second, since nothing else need happen to him in the second in which a foe strikes."""
        return _EveryPlayedSecond()

    def answer(self, world: World, fighter: Fighter, question: Question) -> str:
        if question.about == NERVE:
            return question.default
        if world.second <= world.input_log.settled:
            return question.default  # replaying a recording that was made before the rules asked this question
        raise Unanswered(question)


def _getting_up(world: World, fighter: Fighter) -> Order | None:
    """The order to stand, for a man who is down, if that costs him a second at most and spoils no journey."""
    doing, alerted, stand = fighter.get(Doing), fighter.get(Alerted), order_to("stand")
    if not fighter.has(Prone) or world.rules.time_lost(world, fighter, 1) > 1:
        return None
    if doing and (doing.order.to or doing.order.repeat or not (alerted and "prone" in alerted.news)):
        return None
    if any(isinstance(each, Ruled) for each in world.input_log.given(world.second)):
        return None  # a game master who has just laid him down may mean him to stay there
    return None if legality.refusal(world, fighter, stand) else stand


def _intended_blow(world: World, fighter: Fighter) -> Order | None:
    """The blow that the player chose with his step, once the step has ended where he meant it to."""
    if fighter.has(Doing):
        return None
    step, then = latest_orders(world, fighter)
    if step is None or then is None or fighter.at != step.order.to:
        return None
    return None if legality.refusal(world, fighter, then.order) else then.order
