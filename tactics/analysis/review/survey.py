"""Going through a recorded fight once, to find where its dice were rolled and where a person made a decision."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from tactics.analysis.review.rollouts.handover import SteppedLog
from tactics.analysis.review.rollouts.moments import SEEN_THROUGH_S, TO_THE_END, Decision, Moment, Plan
from tactics.analysis.review.rollouts.playing import Replay, unpack
from tactics.engine.state.events import Attack, Event
from tactics.engine.state.inputs import Answered, Ordered, Ruled
from tactics.engine.state.sight import is_seen_by
from tactics.engine.state.world import World

MOST_IN_A_PLAN, FOLLOWS_WITHIN_S = 3, 4


@dataclass(frozen=True, slots=True)
class Survey:
    last: int
    """The last second that today's rules play as it was recorded, or -1."""
    rolls: tuple[Moment, ...]
    """For each second in which dice were rolled, the moment before the first."""
    decisions: tuple[Decision, ...]


class _Given(NamedTuple):
    moment: Moment
    side: str
    input: Ordered | Answered
    sees_a_foe: bool


def survey(packed: bytes, events: Sequence[Event], last: int, reviewed: Collection[str]) -> Survey:
    """`events` are the recorded ones, through the second `last`. `reviewed` are those whose decisions are wanted."""
    replay, rolls, given = unpack(packed), list[Moment](), list[_Given]()
    with replay.fight_at(0) as fight:
        agreed = len(fight.events)
        if list(events[:agreed]) != fight.events:
            return Survey(-1, (), ())
        while fight.second < last and not fight.end:
            second, inputs = fight.second + 1, replay.inputs_of(fight.second + 1)
            with fight.world() as world:
                log, seeing = SteppedLog(world, inputs), _sides_that_see_a_foe(world)
            new = fight.step()
            log.detach()
            if list(events[agreed : agreed + len(new)]) != new or any(
                each.second <= second for each in events[agreed + len(new) : agreed + len(new) + 1]
            ):
                last = second - 1
                break
            agreed += len(new)
            with fight.world() as world:
                sides = {name: each.side for name, each in world.fighters.items()}
                seeing |= _sides_that_see_a_foe(world) if second == 1 else set()
            is_ruled_on = any(isinstance(each, Ruled) and each.ruling.afterwards for each in inputs)
            if () in log.steps and not is_ruled_on:
                rolls.append(Moment(second, log.steps.index(())))
            for number, step in enumerate(log.steps):
                if step and step[0].fighter in reviewed:
                    side = sides[step[0].fighter]
                    # Of two orders of one kind that are given together, the later takes the other's place.
                    kept = {isinstance(each, Ordered) and bool(each.order.stance): each for each in step}
                    moment = Moment(second, number, () in log.steps[:number])
                    given += [_Given(moment, side, each, side in seeing) for each in kept.values()]
    decisions = (each for name in reviewed for each in _decisions(replay, events, name, given))
    return Survey(last, tuple(rolls), tuple(sorted(decisions, key=lambda each: (each.moment.second, each.moment.step))))


def _sides_that_see_a_foe(world: World) -> set[str]:
    standing, sides = world.crowd.standing, world.crowd.sides
    return {side for side in sides if any(each.side != side and is_seen_by(side, each) for each in standing)}


def _decisions(replay: Replay, events: Sequence[Event], name: str, given: Sequence[_Given]) -> Iterator[Decision]:
    """One fighter's decisions. Those made with no foe in sight are left out, for a rollout knows where the foes are."""
    own = [each for each in given if each.input.fighter == name]
    is_scripted = name not in replay.persons and any(
        each.name == name and each.entry.control == "script" for each in replay.setup.entrants
    )
    for each in () if is_scripted else own:
        if isinstance(each.input, Answered) and each.input.about in replay.rules.display.menu.answers:
            yield Decision(each.moment, each.side, Plan((each.input,)))
    attacked = {each.second for each in events if isinstance(each, Attack) and each.target == name}
    for of_stances in (True, False):
        alike = [
            (each, each.input)
            for each in own
            if isinstance(each.input, Ordered) and bool(each.input.order.stance) == of_stances
        ]
        orders, done = [order for _, order in alike], 0
        while done < len(orders):
            first, (plan, count) = alike[done][0], plan_from(orders[done:], attacked, is_scripted=is_scripted)
            done += count
            is_an_ais = name in replay.persons and any(each.order.why for each in plan.orders)
            if first.sees_a_foe and not is_an_ais:
                yield Decision(first.moment, first.side, plan)


def plan_from(
    orders: Sequence[Ordered], attacked: Collection[int] = (), *, is_scripted: bool = False
) -> tuple[Plan, int]:
    """The plan that a fighter's orders begin with, and how many of them it takes in.

    A move is judged together with what it was meant for, and a wait with those that prolong it. An attack on him, in
    one of the seconds `attacked`, is news, and what he orders after it is a new decision.
    """
    count = 1
    for before, then in pairwise(orders):
        is_soon = then.second <= before.second + FOLLOWS_WITHIN_S and count < MOST_IN_A_PLAN
        belongs = (
            before.order.to and is_soon and then.order.do != "wait"
        ) or before.order.do == then.order.do == "wait"
        if not belongs or any(before.second <= second < then.second for second in attacked):
            break
        count += 1
    last = orders[count - 1]
    until = orders[count].second if count < len(orders) else TO_THE_END
    if last.order.do == "wait" and not is_scripted:  # his next order may be late only because he was struck down
        struck = (second + 1 for second in attacked if second >= last.second)
        until = min(until, *struck, TO_THE_END) if last.order.repeat else last.second + 1
    elif not (last.order.repeat or last.order.stance or last.order.do in ("wait", "flee")):
        until = min(until if last.order.to else TO_THE_END, last.second + SEEN_THROUGH_S)
    return Plan(tuple(orders[: 1 if last.order.do == "wait" else count]), until), count
