"""How much more the tactician could win in a row of the league by choosing better, measured by rollouts.

One of his choices is drawn from each of many fights. The fight is forked just before it, and played on with new dice,
many times for that choice and for each of some others that were open to him. He and his opponent play a rollout for a
few seconds, and the position is then valued by a chance to win that is fitted to the row's own fights. The luck of each
rollout's dice is taken out, as by `tactics odds --adjust`. It measures duels only.

The best choice is picked on half of the rollouts and scored on the other half, so that luck in the picking is no gain.
That gain, times the choices in a fight, is to a first order what improving on every choice in this way would add.
Picked and scored on the same rollouts, the gain is too high on average, and so bounds what those choices could add.
"""

import argparse
from collections.abc import Iterator
from dataclasses import replace
from random import Random
from statistics import fmean, stdev
from typing import NamedTuple

import numpy as np
from rollouts import played_on
from tactician import PAIRINGS, new_fight, staged

from tactics.ai.duelling.duel import Duel
from tactics.ai.tactician import Tactician
from tactics.analysis.luck.swings import KINDS, UNIT, LuckMeter
from tactics.engine.fight import Fight
from tactics.engine.luck import Ledger
from tactics.engine.orders import legality
from tactics.engine.predict.blows import forecast
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.inputs import Answered, Input, Ordered, Question
from tactics.engine.state.order import Order
from tactics.engine.state.world import World

Choice = Ordered | Answered
HORIZON_S, SAMPLED_EVERY_S = 12, 5
BLOWS_TRIED, OTHERS_TRIED = 4, 3
NO_CHOICE = ("defend", "flee", "surrender")
"""Stances, which he always takes, and the orders of a man whose nerve has gone."""


class Played(NamedTuple):
    """A finished fight of the row."""

    fight: Fight
    side: str
    positions: list[list[float]]


class Listener(Tactician):
    """A tactician who notes the defenses that were open when a fighter was first asked for one."""

    defenses: tuple[str, ...] = ()

    def answer(self, world: World, fighter: Fighter, question: Question) -> str:
        if question.about == "defense":
            self.defenses = self.defenses or question.choices
        return super().answer(world, fighter, question)


def position(fight: Fight, side: str) -> list[float]:
    """1; the side's lead in health and in being able to act; and the log odds of its race, which knows of gear."""
    with fight.world() as world:
        hints, own, foe = fight.rules.hints, *sorted(world.fighters.values(), key=lambda each: each.side != side)
        chance = min(0.99, max(0.01, Duel(world, own, foe, hints).race.chance()))
        leads = (measure(own) - measure(foe) for measure in (hints.health, world.rules.can_act))
        return [1, *leads, np.log(chance / (1 - chance))]


def play(row: str, seed: int) -> Played:
    (fight, side), positions = new_fight(row, "tactician", seed), []
    with fight:
        while not fight.end:
            positions.append(position(fight, side))
            fight.run(fight.second + SAMPLED_EVERY_S)
    return Played(fight, side, positions)


def fitted_weights(played: list[Played]) -> np.ndarray:
    """The weights of a logistic chance to win from a position, by Newton's method with a slight pull toward 0."""
    rows = np.array([each for one in played for each in one.positions])
    won = np.array([one.fight.end.winner == one.side for one in played for _ in one.positions])
    weights = np.zeros(rows.shape[1])
    for _ in range(20):
        chances = 1 / (1 + np.exp(-rows @ weights))
        curvature = rows.T * (chances * (1 - chances)) @ rows + np.eye(len(weights))
        weights += np.linalg.solve(curvature, rows.T @ (won - chances) - weights)
    return weights


def is_a_choice(each: Input, side: str) -> bool:
    if not isinstance(each, Choice) or not each.fighter.lower().startswith(side):
        return False
    return each.about == "defense" if isinstance(each, Answered) else each.order.do not in NO_CHOICE


def other_orders(fight: Fight, made: Ordered, random: Random) -> Iterator[Order]:
    """The legal blows of most harm, and a few other legal orders by lot."""
    with fight.world() as world:
        fighter = world.fighters[made.fighter]
        legal = [each for each, why in legality.options(world, fighter) if not why and each.do not in NO_CHOICE]
        seen = [(each, forecast(world, fighter, each, quickly=True, answered=False)) for each in legal]
    seen = [(order, odds) for order, odds in seen if not order.is_same_as(made.order)]
    blows = sorted(((odds.blow.harm / odds.blow.wait, n) for n, (_, odds) in enumerate(seen) if odds), reverse=True)
    others = [order for order, odds in seen if not odds]
    yield from (seen[n][0] for _, n in blows[:BLOWS_TRIED])
    yield from random.sample(others, min(OTHERS_TRIED, len(others)))


def worths(
    played: Played, made: Choice, weights: np.ndarray, meter: LuckMeter, rollouts: int, random: Random
) -> np.ndarray:
    """The chance to win after each rollout: a row for the choice that was made, and then one for each other."""
    whole, side, listener = played.fight, played.side, Listener(played.fight.rules.hints)
    controllers = {
        name: listener if name.lower().startswith(side) else each for name, each in whole.controllers.items()
    }
    before = [each for each in whole.inputs if each.second < made.second]
    now = [each for each in whole.inputs if each.second == made.second and isinstance(each, Ordered)]
    besides, first_seed = [each for each in now if each is not made and not each.beat], random.randrange(10**9)

    def rollout(choice: list[Choice], seed: int) -> tuple[float, Ledger]:
        with played_on(fight, [*besides, *choice], controllers, seed, HORIZON_S) as twin:
            chance = twin.end.winner == side if twin.end else 1 / (1 + np.exp(-weights @ position(twin, side)))
            return chance, meter.ledger(twin.events, made.second)

    with Fight(whole.setup, whole.rules, whole.controllers, whole.seed, before, made.second - 1) as fight:
        if isinstance(made, Answered):
            rollout([], first_seed)
            others = [replace(made, choice=each) for each in listener.defenses if each not in (made.choice, "ignore")]
        else:
            others = [replace(made, order=each) for each in other_orders(fight, made, random)]
        tried = (rollout([each], first_seed + n) for each in (made, *others) for n in range(rollouts))
        chances, ledgers = zip(*tried, strict=True)
    found = np.array(chances, float).reshape(-1, rollouts)
    swings = meter.sums(ledgers)[:, meter.sides.index(side), :, :KINDS].sum(axis=2) / UNIT
    return without_luck(found, swings.reshape(*found.shape, -1))


def without_luck(worth: np.ndarray, swings: np.ndarray) -> np.ndarray:
    """Each rollout's chance to win, less what its swings of luck predict. A swing is zero on average."""
    rows = (swings - swings.mean(axis=1, keepdims=True)).reshape(worth.size, -1)
    weights = np.linalg.solve(rows.T @ rows + 0.1 * np.eye(rows.shape[1]), rows.T @ worth.ravel())
    return worth - swings @ weights


def gains(worth: np.ndarray) -> tuple[float, float]:
    """What the best choice gains over the first: held out, and picked and scored on the same rollouts."""
    leads = worth - worth[0]
    one, other = leads[:, ::2].mean(axis=1), leads[:, 1::2].mean(axis=1)
    return (other[one.argmax()] + one[other.argmax()]) / 2, leads.mean(axis=1).max()


def in_points(values: list[float]) -> str:
    mean, margin = 100 * fmean(values), 196 * stdev(values) / len(values) ** 0.5
    return f"{mean:+.1f} ({mean - margin:+.1f} to {mean + margin:+.1f})"


def ceiling(row: str, fights: int, rollouts: int, first_seed: int) -> str:
    meter, random = LuckMeter(staged(row)), Random(first_seed)
    played = [play(row, first_seed + n) for n in range(fights)]
    weights, counts, found = fitted_weights(played), [], []
    for one in played:
        choices = [each for each in one.fight.inputs if is_a_choice(each, one.side)]
        # A fork starts at a whole second, so a choice that comes later in a second cannot be tried again.
        firsts = [each for each in choices if isinstance(each, Answered) or not each.beat]
        counts.append(len(choices))
        found.append(gains(worths(one, random.choice(firsts), weights, meter, rollouts, random)) if firsts else (0, 0))
    held_out, at_most = (
        [count * gain for count, gain in zip(counts, each, strict=True)] for each in zip(*found, strict=True)
    )
    return f"| {row} | {fights} | {rollouts} | {fmean(counts):.0f} | {in_points(held_out)} | {in_points(at_most)} |"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", nargs="+", help="measure the league's rows whose names hold one of these words")
    parser.add_argument("--fights", type=int, default=100, help="for each row; 100 by default")
    parser.add_argument("--rollouts", type=int, default=48, help="for each choice; 48 by default")
    parser.add_argument("--seed", type=int, default=0, help="the first fight's")
    given = parser.parse_args()
    print("| Against | Fights | Rollouts | Choices | Points to gain, held out | At most |\n" + "|---" * 6 + "|")
    for title, pairing in PAIRINGS.items():
        if pairing.count == 1 and any(word in title for word in given.rows):
            print(ceiling(title, given.fights, given.rollouts, given.seed), flush=True)
