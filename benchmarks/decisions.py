"""How many of a player's stops are real decisions, in the first fight and in challenges.

A stop is a real decision if the first page or the marked places offer a choice that is materially better than both of
those that need no thought: key 1, and the blow or defense that was best for that fighter the time before. A choice is
worth the share of a man's strength that his next blow is expected to take, less the share that the foe's takes.

The first fight is played as its coach says. Elsewhere the player takes a marked place when that is the best choice,
and otherwise gives the tactician's order. A choice that the window repeats unasked is no stop, and is counted apart.
"""

import argparse
from collections import Counter
from collections.abc import Iterator

from tactics import ai
from tactics.engine.fight import Fight
from tactics.engine.orders.base import action_for
from tactics.engine.orders.preview import Preview
from tactics.engine.predict.blows import plain_blow
from tactics.engine.predict.steps import Steps, best_places
from tactics.engine.spatial.what_if import WhatIf
from tactics.engine.state.inputs import Unanswered
from tactics.engine.state.order import Order
from tactics.files.scenario import Scenario, load_scenario
from tactics.game.challenges import challenges
from tactics.game.coach import tip_for
from tactics.ui.play.orders.habits import as_before
from tactics.ui.play.orders.turn import BLOW_SEATS, Preferences, Turn

MATERIAL = 0.02
"""The least gain that counts: a fiftieth of a man's strength, about a sixth of an ordinary blow."""


def exchange(mine: Preview | None, his: Preview | None) -> float:
    return (mine.harm - mine.risk if mine else 0) - (his.harm if his else 0)


def gains(turn: Turn) -> Iterator[tuple[float, Order | str]]:
    """Each choice on the first page or marked on the floor, with what it gains over key 1."""
    if turn.question and not turn.gives_orders:
        with turn.fight.world():
            prospects = turn.question.prospects()
        first = next(iter(prospects.values()), None)
        yield from ((each.worth - first.worth, choice) for choice, each in prospects.items() if first)
        return
    blows = [slot.order for slot in turn.slots() if slot.seat < BLOW_SEATS and slot.order and not slot.why_not]
    worths = [(exchange(seen.blow, seen.in_return), each) for each in blows if (seen := turn.forecast(each))]
    yield from ((worth - worths[0][0], order) for worth, order in worths)
    weighed = [each for each in Steps(turn.fight, turn.name, turn.target, turn.move_to).survey() if each]
    yield from ((place.gain, turn.move_to(place.at)) for place in best_places(weighed))
    for press in (slot.order for slot in turn.slots() if slot.order and slot.order.do == "press" and not slot.why_not):
        with turn.fight.world() as world, WhatIf(world) as what_if:
            fighter, foe = world.fighters[turn.name], world.fighters[str(press.target)]
            before = exchange(plain_blow(world, fighter, foe), plain_blow(world, foe, fighter))
            action_for(world, "press").suppose(what_if, fighter, press)
            gain = exchange(plain_blow(world, fighter, foe), plain_blow(world, foe, fighter)) - before
        yield gain, press


def kind_of(choice: Order | str) -> object:
    """What a player repeats when he makes this choice again. None for a step or a press, which cannot be a habit."""
    if isinstance(choice, str):
        return choice
    return None if choice.to or choice.do == "press" else (choice.do, choice.style, choice.aim, choice.aspect)


def summary(counts: Counter[str]) -> str:
    stops = counts["stops"]
    return (
        f"{counts['real']} of {stops} stops real ({counts['real'] / stops:.0%}), "
        f"key 1 beaten at {counts['beats_key_1'] / stops:.0%}, won {counts['won']} of {counts['fights']}; "
        f"{counts['repeated']} choices repeated unasked, of which {counts['real_repeated']} were real"
    )


def decide(turn: Turn, scenario: Scenario, best: Order | str | None) -> None:
    if turn.question and not turn.gives_orders:
        turn.answer(best if isinstance(best, str) else turn.question.default)
        return
    advisers = ai.controllers(scenario.setup, scenario.rules.hints)
    with turn.fight.world() as world:
        fighter = world.fighters[turn.name]
        if scenario.coach and turn.target:
            advice = [tip_for(world, fighter, world.fighters[turn.target]).order]
        else:
            advice = [
                best if isinstance(best, Order) and best.to else None,
                *advisers[turn.name].orders(world, fighter),
            ]
    order = next((each for each in advice if each and not each.stance and not turn.why_not(each)), None)
    if order:
        turn.give(order.model_copy(update={"repeat": order.do == "wait", "why": None}))
    elif turn.can_carry_on:
        turn.carry_on()
    else:
        turn.give(Order(do="wait", repeat=True))


def play(scenario: Scenario, seed: int) -> Counter[str]:
    """Play one fight, and count its stops, its real decisions, and whether it was won."""
    players = [each.name for each in scenario.setup.entrants if each.entry.control == "player"]
    preferences, counts = Preferences.at_first(scenario), Counter[str]()
    habits: dict[tuple[str, str], object] = {}
    with Fight(
        scenario.setup, scenario.rules, ai.controllers(scenario.setup, scenario.rules.hints, players), seed
    ) as fight:
        for name in players:
            fight.give(name, Order.read({"do": "defend", "with": scenario.rules.core.stances[1]}))
        while not fight.end:
            try:
                fight.step()
            except Unanswered as asked:
                turn = Turn(fight, asked.question.fighter, preferences, lambda _, inputs: [*map(fight.add, inputs)])
                offered, about = list(gains(turn)), (turn.name, asked.question.about)
                gain, best = max(offered, key=lambda each: each[0], default=(0, None))
                by_habit = max(
                    (each for each, choice in offered if habits.get(about, "") == kind_of(choice)), default=0
                )
                is_real = gain - max(0, by_habit) >= MATERIAL
                if repeatable := [each for each in offered if kind_of(each[1])]:
                    habits[about] = kind_of(max(repeatable, key=lambda each: each[0])[1])
                if again := as_before(turn):
                    counts.update(repeated=1, real_repeated=int(is_real))
                    again()
                else:
                    counts.update(stops=1, real=int(is_real), beats_key_1=int(gain >= MATERIAL))
                    decide(turn, scenario, best if gain >= MATERIAL else None)
        counts.update(fights=1, won=int(fight.end.winner == "you"))
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help="scenarios; by default the first fight and the first three challenges")
    parser.add_argument("--fights", type=int, default=5)
    asked, whole = parser.parse_args(), Counter[str]()
    for name in asked.names or ["first-fight", *(each.name for each in challenges()[:3])]:
        scenario = load_scenario(name)
        if all(each.entry.control != "player" for each in scenario.setup.entrants):
            parser.error(f'{name} has no fighter with control = "player"')
        fixed = scenario.challenge.seed if scenario.challenge else None
        seeds = range(asked.fights) if fixed is None else [fixed]
        counts = sum((play(scenario, seed) for seed in seeds), Counter[str]())
        whole += counts
        print(f"{name:24} {summary(counts)}", flush=True)
    print(f"{'In all':24} {summary(whole)}")


if __name__ == "__main__":
    main()
