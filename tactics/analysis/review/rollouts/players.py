"""Who plays a rollout: an AI for everyone, which first lets each fighter finish what he had been told."""

from collections import defaultdict
from collections.abc import Collection, Sequence

from tactics import ai
from tactics.ai.brawler import Brawler
from tactics.ai.casting.caster import Caster
from tactics.ai.goals.player import GoalPlayer
from tactics.ai.searching import Searcher, Unknowing
from tactics.engine.orders import legality
from tactics.engine.ruleset import Hints
from tactics.engine.state.components import Alerted, Doing, Stance
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.inputs import NERVE, Ordered, Question
from tactics.engine.state.order import Order
from tactics.engine.state.setup import Setup
from tactics.engine.state.world import Controller, World

PLAYERS = ("brawler", "tactician")


def usual_player(setup: Setup) -> str:
    """Tacticians play a fight with a goal, which brawlers would throw away. In any other, brawlers are far quicker."""
    return "tactician" if setup.goal else "brawler"


def adviser(setup: Setup, hints: Hints, name: str) -> Controller:
    """The AI of this name, as it would play in this fight: with its spells, its goal, and only what its side sees."""
    player = _GuardedBrawler(hints) if name == "brawler" else ai.AIS[name](hints)
    caster = Caster(Searcher(player) if setup.holds_surprises else player, hints)
    whole = GoalPlayer(caster, hints, setup.goal) if setup.goal else caster
    return Unknowing(whole) if setup.holds_surprises else whole


class Cast:
    """The controllers of one fight's rollouts. A brawler stays one, and `player` runs everybody else."""

    def __init__(self, setup: Setup, hints: Hints, player: str, persons: Collection[str]) -> None:
        own, stand_in = ai.controllers(setup, hints), adviser(setup, hints, player)
        controls = {each.name: each.entry.control for each in setup.entrants if each.name not in persons}
        unrun = [*persons, *(name for name, control in controls.items() if control == "script")]
        brawlers = {name: own[name] for name, control in controls.items() if control == "brawler"}
        self.controllers = defaultdict(lambda: stand_in, brawlers | dict.fromkeys(unrun, _OwnNerve(stand_in)))
        self.unchanged = {name for name, control in controls.items() if control in ("brawler", player)}
        """The fighters who are run just as they were in the fight itself."""


class _GuardedBrawler(Brawler):
    """A brawler who defends as a tactician usually does."""

    def __init__(self, hints: Hints) -> None:
        super().__init__(hints)
        self._guard = Order.read({"do": "defend", "with": hints.best_stance[0]})

    def orders(self, world: World, fighter: Fighter) -> list[Order]:
        stance, orders = fighter.get(Stance), super().orders(world, fighter)
        return orders if stance and stance.name == self._guard.stance else [self._guard, *orders]


class _Deferring:
    def __init__(self, player: Controller) -> None:
        self._player = player

    def orders(self, world: World, fighter: Fighter) -> Sequence[Order]:
        return self._player.orders(world, fighter)

    def next_call(self, fighter: Fighter) -> Sequence[int]:
        return self._player.next_call(fighter)

    def answer(self, world: World, fighter: Fighter, question: Question) -> str:
        return self._player.answer(world, fighter, question)


class _OwnNerve(_Deferring):
    """Runs a fighter who took no morale tests in the fight itself, and takes none now."""

    def answer(self, world: World, fighter: Fighter, question: Question) -> str:
        return question.default if question.about == NERVE else super().answer(world, fighter, question)


class KeepingStance(_Deferring):
    """Does not change how the fighter defends before the second `until`."""

    def __init__(self, player: Controller, until: int) -> None:
        super().__init__(player)
        self._until = until

    def orders(self, world: World, fighter: Fighter) -> Sequence[Order]:
        return [each for each in super().orders(world, fighter) if not each.stance or world.second >= self._until]


class Following(_Deferring):
    """Lets an order stand until it ends or the second `until` comes, gives any that follow it, and then defers.

    Unlike other controllers it remembers how far it has got, so it serves for one rollout only.
    """

    def __init__(self, player: Controller, order: Order, until: int, then: Sequence[Ordered] = ()) -> None:
        super().__init__(player)
        self._order: Order | None = order
        self._until, self._then = until, list(then)

    def next_call(self, fighter: Fighter) -> Sequence[int]:
        if self._order is None:
            return self._player.next_call(fighter)
        return (self._then[0].second if self._then else self._until,)

    def orders(self, world: World, fighter: Fighter) -> Sequence[Order]:
        if self._order is not None:
            if (orders := self._planned(world, fighter, self._order)) is not None:
                return orders
            self._order = None
            world.alert(fighter)  # or the AI might leave the old order standing
        return self._player.orders(world, fighter)

    def _planned(self, world: World, fighter: Fighter, order: Order) -> list[Order] | None:
        """The plan's orders for now, or None if it is over. Being knocked down ends it."""
        doing, alerted = fighter.get(Doing), fighter.get(Alerted)
        if not world.rules.has_turn(fighter):
            return []
        if alerted and "prone" in alerted.news and order.do != "stand":
            return None
        if not self._then:
            stands = order.do == "wait" or (doing is not None and doing.order == order)
            return [] if stands and world.second < self._until else None
        if world.second < self._then[0].second:
            return []
        self._order = self._then.pop(0).order
        return None if legality.refusal(world, fighter, self._order) else [self._order]
