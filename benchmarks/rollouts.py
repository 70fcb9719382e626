"""Plays a fight of the league on from one of the tactician's choices many times, to learn what another would gain."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from random import Random
from typing import NamedTuple

import numpy as np
from positions import chances, position
from tactician import new_fight, staged

from tactics.ai.tactician import Tactician
from tactics.analysis.luck.swings import KINDS, UNIT, LuckMeter
from tactics.analysis.review.rollouts.common_dice import CommonDice
from tactics.engine.fight import Fight
from tactics.engine.orders import legality
from tactics.engine.predict.blows import forecast
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.inputs import Answered, Ordered, Question
from tactics.engine.state.order import Order
from tactics.engine.state.world import World

Choice = Ordered | Answered
HORIZON_S = 12
SCORED_IN_A_DUEL_S = 36
"""A duel is cheap enough to score later, which matters since the fitted chance misjudges a rare change of weapon."""
BLOWS_TRIED, MOVES_TRIED, OTHERS_TRIED = 4, 3, 2
NO_CHOICE = ("defend", "flee", "surrender")
"""Stances, which he always takes, and the orders of a man whose nerve has gone."""
ROUNDS = ((1, 3), (3, 1), (7, 1))
"""For each round of the trial, the batches of rollouts that each choice has had by its end, and the rivals who stay."""
SCORING_BATCHES = 8
CLEAR_LEAD = 1.5
"""The standard errors by which a rival must lead his own choice. Smaller leads are mostly luck."""


class Verdict(NamedTuple):
    better: Choice | None
    """The choice that the rollouts would make in place of his, if any."""
    gain: float
    """What that adds to the chance to win, by rollouts that had no part in picking it."""


class Listener(Tactician):
    """A tactician who notes the defenses that were open when a fighter was first asked for one."""

    defenses: tuple[str, ...] = ()

    def answer(self, world: World, fighter: Fighter, question: Question) -> str:
        if question.about == "defense":
            self.defenses = self.defenses or question.choices
        return super().answer(world, fighter, question)


class Trial:
    """One choice of a finished fight, and the rollouts of it and of its rivals."""

    def __init__(self, row: str, before: Fight, side: str, besides: list[Ordered], weights: np.ndarray) -> None:
        """`before` stands at the second before the choice, and `besides` are the other orders of the coming second."""
        self.fight, self.side, self.besides, self.weights = before, side, besides, weights
        self.meter, self.listener = LuckMeter(staged(row)), Listener(before.rules.hints)
        self.controllers = {
            each.name: self.listener if each.side == side else before.controllers[each.name]
            for each in before.setup.entrants
        }

    def verdict(self, made: Choice, batch: int, random: Random) -> Verdict:
        """Narrow the rivals down round by round. If the last one leads clearly, score it on new rollouts."""
        choices, first_seed = [made, *self._rivals(made, random)], random.randrange(10**9)
        found, rivals = defaultdict[int, list[list[float]]](list), range(1, len(choices))
        for batches, staying in ROUNDS:
            seeds = range(first_seed + len(found[0]), first_seed + batches * batch)
            for number in (0, *rivals):
                found[number] += [self._rollout([choices[number]], seed) for seed in seeds]
            luck = _worth_of_luck([np.array(each) for each in found.values()])
            leads = {number: np.subtract(found[number], found[0]) @ luck for number in rivals}
            rivals = sorted(rivals, key=lambda number: -leads[number].mean())[:staying]
            if not rivals or leads[rivals[0]].mean() <= 0:
                return Verdict(None, 0)
        lead, better = leads[rivals[0]], choices[rivals[0]]
        if lead.mean() < CLEAR_LEAD * lead.std() / len(lead) ** 0.5:
            return Verdict(None, 0)
        new_seeds = range(seeds.stop, seeds.stop + SCORING_BATCHES * batch)
        seconds = SCORED_IN_A_DUEL_S if len(self.controllers) == 2 else HORIZON_S
        scores = [np.subtract(*(self._rollout([each], seed, seconds) for each in (better, made))) for seed in new_seeds]
        return Verdict(better, float(np.mean(scores @ luck)))

    def _rivals(self, made: Choice, random: Random) -> list[Choice]:
        if isinstance(made, Ordered):
            return [replace(made, order=each) for each in self._other_orders(made, random)]
        self._rollout([], 0)
        return [replace(made, choice=each) for each in self.listener.defenses if each not in (made.choice, "ignore")]

    def _other_orders(self, made: Ordered, random: Random) -> Iterator[Order]:
        """The legal blows of most harm, and by lot a few moves and a few other legal orders."""
        with self.fight.world() as world:
            fighter = world.fighters[made.fighter]
            legal = [each for each, why in legality.options(world, fighter) if not why and each.do not in NO_CHOICE]
            seen = [(each, forecast(world, fighter, each, quickly=True, answered=False)) for each in legal]
        seen = [(order, odds) for order, odds in seen if not order.is_same_as(made.order)]
        blows = sorted(((odds.blow.harm / odds.blow.wait, n) for n, (_, odds) in enumerate(seen) if odds), reverse=True)
        yield from (seen[n][0] for _, n in blows[:BLOWS_TRIED])
        for goes_somewhere, most in ((True, MOVES_TRIED), (False, OTHERS_TRIED)):
            others = [order for order, odds in seen if not odds and bool(order.to) == goes_somewhere]
            yield from random.sample(others, min(most, len(others)))

    def _rollout(self, choice: list[Choice], seed: int, seconds: int = HORIZON_S) -> list[float]:
        """The chance to win at the end of one rollout, and then its swings of luck, which are zero on average."""
        with self.fight.fork(seed) as twin:
            twin.follow([*twin.inputs, *self.besides, *choice], twin.second, self.controllers)
            with twin.world() as world:
                world.dice = CommonDice(seed, {})
            twin.run(twin.second + seconds)
            chance = twin.end.winner == self.side if twin.end else chances(position(twin, self.side), self.weights)
            swings = self.meter.sums([self.meter.ledger(twin.events, self.fight.second + 1)])
        return [float(chance), *swings[0, self.meter.sides.index(self.side), :, :KINDS].sum(axis=1) / UNIT]


def _worth_of_luck(rollouts: list[np.ndarray]) -> np.ndarray:
    """The weights that turn a rollout into its chance to win, less what its swings of luck predict."""
    rows = np.concatenate([each - each.mean(axis=0) for each in rollouts])
    swings = rows[:, 1:]
    return np.r_[1, -np.linalg.solve(swings.T @ swings + 0.01 * np.eye(swings.shape[1]), swings.T @ rows[:, 0])]


def tried(row: str, seed: int, made: Choice, weights: np.ndarray, batch: int, trial_seed: int) -> Verdict:
    """The verdict on one choice of the row's fight that has this seed."""
    whole, side = new_fight(row, "tactician", seed)
    with whole:
        whole.run(made.second)
    earlier = [each for each in whole.inputs if each.second < made.second]
    now = [each for each in whole.inputs if each.second == made.second and isinstance(each, Ordered)]
    besides = [each for each in now if each != made and not each.beat]
    with Fight(whole.setup, whole.rules, whole.controllers, seed, earlier, made.second - 1) as before:
        return Trial(row, before, side, besides, weights).verdict(made, batch, Random(trial_seed))
