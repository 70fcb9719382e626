"""What else a fighter might have done at a decision. The AIs propose, and know only what his side could see."""

from collections import ChainMap
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from tactics.ai.brawler import Brawler
from tactics.ai.stops import likely_target
from tactics.analysis.review.orders.order_words import THEN, plan_words
from tactics.analysis.review.rollouts.handover import SteppedLog
from tactics.analysis.review.rollouts.moments import SEEN_THROUGH_S, Choice, Choices, Decision, Plan
from tactics.analysis.review.rollouts.players import adviser
from tactics.analysis.review.rollouts.playing import Replay, gives_way, unpack
from tactics.analysis.review.survey import FOLLOWS_WITHIN_S, plan_from
from tactics.engine.display.menu import FIRST_PAGE
from tactics.engine.fight import Fight
from tactics.engine.orders import legality
from tactics.engine.predict.blows import forecast
from tactics.engine.ruleset import RuleSet
from tactics.engine.spatial.sight import as_seen_by
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.inputs import Answered, Input, Ordered, Question
from tactics.engine.state.order import Order
from tactics.engine.state.world import Controller, World

_MOST_ANSWERS = 3
_ADVISERS = ("tactician", "master", "brawler")


def choices_at(packed: bytes, decision: Decision) -> Choices:
    """The plans that might take the place of the one that was played, with the tactician's first."""
    replay, played = unpack(packed), decision.played
    first, rules, found, alongside = played.inputs[0], replay.rules, list[Choice](), list[Ordered]()
    advised = [_advised(replay, decision, name) for name in _ADVISERS] if played.orders and not played.is_stance else []

    def note(world: World, plans: Sequence[Plan | None]) -> None:
        for plan in filter(None, (played, *plans)):
            why = next((each.order.why for each in plan.orders if each.order.why and plan is not played), "")
            found.append(Choice(plan, plan_words(world, rules.display.menu, plan), why))

    def arrive(world: World, of_this_beat: list[Ordered]) -> Sequence[Input]:
        alongside.extend(each for each in of_this_beat if not gives_way(each, played))
        if isinstance(first, Answered):
            _put_in_charge(world, first.fighter, _Listener(rules, first, note))
        elif played.is_stance:
            note(world, _stances(rules, first, played.until))
        else:
            note(world, [*advised, _heaviest_blow(world, rules, first)])
        return []

    with _played_to(replay, decision, arrive) as (_, log):
        lead_up = (*log.taken, *(each for each in alongside if each not in log.taken))
    own, *proposed = found
    rivals: dict[str, Choice] = {}
    for each in proposed:
        if not _begins_with(each, own):
            rivals.setdefault(each.words, each)
    is_advised = bool(proposed) and None not in advised[:1] and _begins_with(proposed[0], own)
    # Brawlers cannot follow up a tactician's order, so their rollouts would blame it for their own clumsiness.
    is_trusted = is_advised and replay.player == "brawler"
    return Choices(decision, own, () if is_trusted else tuple(rivals.values()), is_advised, lead_up)


def _begins_with(choice: Choice, other: Choice) -> bool:
    """Whether a choice is the other one, or that with something to follow it."""
    return f"{choice.words}{THEN}".startswith(f"{other.words}{THEN}")


@contextmanager
def _played_to(
    replay: Replay, decision: Decision, arrive: Callable[[World, list[Ordered]], Sequence[Input]]
) -> Iterator[tuple[Fight, SteppedLog]]:
    """Play the decision's second. At the decision the rollouts' AIs take over, and `arrive` gives the next inputs."""
    moment = decision.moment
    with replay.branches(moment) as branches, replay.fight_at(moment.second - 1) as fight:
        with fight.world() as world:

            def hand_over(of_this_beat: list[Ordered]) -> Sequence[Input]:
                branches.hand_over(world, 0, None, of_this_beat)
                return arrive(world, of_this_beat)

            log = SteppedLog(world, replay.inputs_of(moment.second), moment.step, hand_over)
        fight.step()
        yield fight, log


def _advised(replay: Replay, decision: Decision, name: str) -> Plan | None:
    """What an AI does at the decision. If it moves, it plays on for a few seconds to show what the move is for."""
    played, ai, given = decision.played.orders[0], adviser(replay.setup, replay.rules.hints, name), list[Ordered]()

    def arrive(world: World, of_this_beat: list[Ordered]) -> Sequence[Input]:
        fighter = world.fighters[played.fighter]
        _put_in_charge(world, fighter.name, ai)
        world.alert(fighter)
        given.extend(replace(played, order=each) for each in ai.orders(world, fighter) if not each.stance)
        return [*(each for each in of_this_beat if each.fighter != fighter.name), *given]

    with _played_to(replay, decision, arrive) as (fight, log):
        if not given:
            return None
        if given[-1].order.to:
            fight.run(min(played.second + FOLLOWS_WITHIN_S, replay.setup.seconds))
    own = (each for each in log.inputs if isinstance(each, Ordered) and each.fighter == played.fighter)
    later = [each for each in own if not each.order.stance and (each.second, each.beat) > (played.second, played.beat)]
    first, *rest = plan_from([given[-1], *later])[0].orders
    return _given_once([first, *(each for each in rest if not each.order.to)])


def _put_in_charge(world: World, name: str, controller: Controller) -> None:
    world.controllers = ChainMap({name: controller}, world.controllers)  # type: ignore[arg-type]


def _given_once(orders: Sequence[Ordered]) -> Plan:
    once = tuple(replace(each, order=each.order.model_copy(update={"repeat": False})) for each in orders)
    return Plan(once, once[-1].second + (1 if once[-1].order.do == "wait" else SEEN_THROUGH_S))


def _heaviest_blow(world: World, rules: RuleSet, played: Ordered) -> Plan | None:
    """The blow on the order bar's first page that does most harm, by its exact odds."""
    fighter, harms = world.fighters[played.fighter], dict[Order, float]()
    with as_seen_by(world, fighter.side):
        foe = likely_target(world, fighter)
        for do, action in world.rules.actions.items() if foe else ():
            for order in action.choices_against(world, fighter, do, foe) if action.strikes else ():
                place = rules.display.menu.place(fighter, order)
                is_offered = place and place.page == FIRST_PAGE and not legality.refusal(world, fighter, order)
                if is_offered and (seen := forecast(world, fighter, order, quickly=True, answered=False)):
                    harms[order] = round(seen.blow.harm - seen.blow.risk, 6)
    return _given_once([replace(played, order=max(harms, key=harms.__getitem__))]) if harms else None


def _stances(rules: RuleSet, played: Ordered, until: int) -> list[Plan]:
    hints, names = rules.hints, rules.core.stances
    wanted = (hints.best_stance, hints.holding_stance, (names[0], None))
    orders = (Order.read({"do": "defend", "with": name} | ({"why": why} if why else {})) for name, why in wanted)
    return [Plan((replace(played, order=order),), until) for order in orders]


class _Listener(Brawler):
    """Hears the question that was answered at a decision, and reports the answers that promise most."""

    def __init__(self, rules: RuleSet, played: Answered, report: Callable[[World, Sequence[Plan]], None]) -> None:
        super().__init__(rules.hints)
        self._played, self._report, self._has_heard = played, report, False

    def answer(self, world: World, fighter: Fighter, question: Question) -> str:
        if not self._has_heard:
            self._has_heard, prospects = True, question.prospects()
            ranked = sorted(
                question.choices,
                key=lambda each: (
                    -round(prospects[each].worth, 6) if each in prospects else 0,
                    each != question.default,
                ),
            )
            self._report(world, [Plan((replace(self._played, choice=each),)) for each in ranked[:_MOST_ANSWERS]])
        return question.default
