"""Playing a recorded fight on from one moment, with new dice. Workers run this, and need no file for it."""

import pickle
import weakref
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property, lru_cache, partial
from pathlib import Path
from typing import NamedTuple

from tactics import ai
from tactics.analysis.luck.swings import MOST_SIDES, LuckMeter, Sums
from tactics.analysis.review.rollouts.common_dice import CommonDice
from tactics.analysis.review.rollouts.handover import SteppedLog
from tactics.analysis.review.rollouts.moments import OPENING, SEEN_THROUGH_S, Moment, Plan
from tactics.analysis.review.rollouts.players import Cast, Following, KeepingStance
from tactics.engine.checkpoints import Checkpoints
from tactics.engine.fight import Fight
from tactics.engine.state.components import Doing, Out, Script
from tactics.engine.state.effects import Repertoire
from tactics.engine.state.events import Attack
from tactics.engine.state.inputs import Input, InputLog, Ordered
from tactics.engine.state.setup import Setup
from tactics.engine.state.world import World
from tactics.files.recording import Recording
from tactics.files.scenario import scenario_from
from tactics.files.sources import Source

LONGEST_S = 600
"""A rollout that has not ended after so many seconds is a win for nobody."""
_ON_HIS_FEET = 0.3


class Ending(NamedTuple):
    winner: str | None
    strengths: dict[str, float]
    """What each side has left, from 1 down to 0."""
    work: int
    """About how long the rollout took, in microseconds. It is worked out from counts, so it is the same anywhere."""
    luck: Mapping[str, Sums] = {}
    """Each side's sums of swings from the new dice, if they were measured."""


def pack(recording: Recording, player: str) -> bytes:
    """All that a worker needs. It goes with every task, so it is compressed."""
    needed = recording.document, recording.seed, list(recording.inputs), recording.players, player
    return zlib.compress(pickle.dumps(needed))


@lru_cache(maxsize=1)
def unpack(packed: bytes) -> "Replay":
    return Replay(packed)


class Trial(NamedTuple):
    """Rollouts from a moment, one for each seed. A `plan` takes the place of the decision that was made there."""

    moment: Moment
    plan: Plan | None
    seeds: range
    seconds: int = LONGEST_S
    measures_luck: bool = False


def roll_out(packed: bytes, trial: Trial) -> list[Ending]:
    replay, endings, ledgers = unpack(packed), [], []
    meter = replay.meter if trial.measures_luck else None
    with replay.branches(trial.moment) as branches:
        for seed in trial.seeds:
            with branches.begin(seed, trial.plan) as fight:
                events = len(fight.run(min(trial.moment.second + trial.seconds, fight.setup.seconds)))
                ledgers += [meter.ledger(fight.events, branches.all_new_from)] if meter else []
                with fight.world() as world:
                    winner = world.end.winner if world.end else None
                    endings.append(Ending(winner, replay.strengths(world), replay.work(world, events)))
    if meter is None:
        return endings
    lucks = (dict(zip(meter.sides, each, strict=True)) for each in meter.sums(ledgers))
    return [ending._replace(luck=luck) for ending, luck in zip(endings, lucks, strict=True)]


class Replay:
    """A recorded fight, which can be brought back to any of its seconds."""

    def __init__(self, packed: bytes) -> None:
        document, seed, inputs, self.persons, self.player = pickle.loads(zlib.decompress(packed))
        scenario = self._scenario = scenario_from(Source(Path("recording"), document, "toml"))
        self.setup, self.rules = scenario.setup, scenario.rules
        self.inputs: list[Input] = inputs
        self.cast = Cast(self.setup, self.rules.hints, self.player, self.persons)
        self._controllers = ai.controllers(self.setup, self.rules.hints, self.persons)
        self._checkpoints = Checkpoints()
        weakref.finalize(self, self._checkpoints.close)
        with Fight(self.setup, self.rules, self._controllers, seed, self.inputs_of(0)) as opening:
            self._checkpoints.keep(opening)

    def inputs_of(self, second: int) -> list[Input]:
        return [each for each in self.inputs if each.second == second]

    def fight_at(self, second: int) -> Fight:
        """A new fight, at the end of this second."""
        return self._checkpoints.replay(second, self.inputs, self._controllers)

    @contextmanager
    def branches(self, moment: Moment) -> Iterator["Branches"]:
        with self.fight_at(moment.second - (moment.step is not None and moment != OPENING)) as trunk:
            yield Branches(self, moment, trunk)

    def strengths(self, world: World) -> dict[str, float]:
        shares = defaultdict[str, list[float]](list)
        for each in world.fighters.values():
            health = max(0, self.rules.hints.health(each))
            shares[each.side].append(0 if each.has(Out) else _ON_HIS_FEET + (1 - _ON_HIS_FEET) * health)
        return {side: sum(each) / len(each) for side, each in shares.items()}

    def work(self, world: World, events: int) -> int:
        """The work of a rollout in which so many events came about. The figures are rough fits to measured times."""
        thinks = self.player != "brawler" or self.setup.goal or world.having(Repertoire)
        return 700 + events * (20 * len(world.fighters) + 500 * bool(thinks))

    @cached_property
    def meter(self) -> LuckMeter | None:
        return LuckMeter(self._scenario) if len(self.setup.sides) <= MOST_SIDES else None

    @cached_property
    def setup_without_fixed_dice(self) -> Setup:
        entrants = (replace(each, entry=each.entry.model_copy(update={"dice": {}})) for each in self.setup.entrants)
        return replace(self.setup, entrants=tuple(entrants))


class Branches:
    """Makes the rollouts of one moment. `trunk` is the fight at the last whole second before it."""

    def __init__(self, replay: Replay, moment: Moment, trunk: Fight) -> None:
        self._replay, self._moment, self._trunk = replay, moment, trunk
        self._inputs = replay.inputs_of(moment.second)
        self._blows = Counter(each.fighter for each in trunk.events if isinstance(each, Attack))
        self.all_new_from = moment.second + (moment.step is None or moment.follows_a_roll)
        """The first second in which no recorded die is rolled."""

    def begin(self, seed: int, plan: Plan | None = None) -> Fight:
        """A fight that will go as recorded up to the moment, and on from there with these dice."""
        replay = self._replay
        if self._moment == OPENING:
            fight = Fight(replay.setup_without_fixed_dice, replay.rules, replay.cast.controllers, seed)
        else:
            fight = self._trunk.fork()
        with fight.world() as world:
            if self._moment.second == fight.second:
                world.input_log = InputLog()
                self.hand_over(world, seed, None, [])
            else:
                SteppedLog(world, self._inputs, self._moment.step, partial(self.hand_over, world, seed, plan))
        return fight

    def hand_over(self, world: World, seed: int, plan: Plan | None, of_this_beat: list[Ordered]) -> Sequence[Input]:
        """Give the world new dice and its AIs. Returns the inputs that are still to be played."""
        cast, now = self._replay.cast, world.second
        world.dice, world.table_dice = CommonDice(seed, self._blows), ()
        controllers = world.controllers = cast.controllers.copy()
        if plan and plan.orders:
            of_this_beat = [each for each in of_this_beat if not gives_way(each, plan)] + plan.orders[:1]
        standing = {fighter.name: doing.order for fighter, doing in world.having(Doing)}
        standing |= {each.fighter: each.order for each in of_this_beat if not each.order.stance}
        if plan and plan.is_stance:
            controllers[plan.fighter] = KeepingStance(controllers[plan.fighter], plan.until)
        elif plan and plan.orders:
            order = standing.pop(plan.fighter)
            controllers[plan.fighter] = Following(controllers[plan.fighter], order, plan.until, plan.orders[1:])
        for name, order in standing.items():
            if name not in cast.unchanged:
                until = now + (1 if order.repeat or order.do == "wait" else SEEN_THROUGH_S)
                controllers[name] = Following(controllers[name], order, until)
        for fighter, _ in list(world.having(Script)):
            fighter.drop(Script)
        world.wake_at(now + 1)
        return plan.inputs if plan and not plan.orders else of_this_beat


def gives_way(given: Ordered, plan: Plan) -> bool:
    """Whether a plan takes this order's place. A fighter's way to defend and his order are separate decisions."""
    return given.fighter == plan.fighter and bool(given.order.stance) == plan.is_stance
