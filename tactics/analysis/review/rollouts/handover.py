"""Playing a recorded second up to some step in the middle of it, and there handing the fight over to a rollout.

A fight can be forked only between seconds, but a defense is chosen, and a blow's dice are rolled, in mid-second.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from tactics.dice import DiceRoller, Die, Roll
from tactics.dice.real import Wanted
from tactics.engine.state.inputs import FACE, Answered, Input, InputLog, Ordered, Ruled
from tactics.engine.state.order import Order
from tactics.engine.state.world import World

T = TypeVar("T")
_Asker = Callable[[str, Wanted], str] | None
Step = tuple[Ordered, ...] | tuple[Answered]
"""One fighter's orders, one answer or, if it is empty, one roll."""


class SteppedLog(InputLog):
    """Plays the inputs of the world's coming second, and calls `hand_over` just before step number `last_step`.

    That is given the orders of the present beat, if the step is one of them, and returns the inputs to go on with.
    """

    def __init__(
        self,
        world: World,
        inputs: Iterable[Input],
        last_step: int | None = None,
        hand_over: Callable[[list[Ordered]], Sequence[Input]] = list,
    ) -> None:
        super().__init__(inputs, settled=world.second + 1)
        self.steps: list[Step] = []
        self.taken: list[Input] = [each for each in self.inputs if _comes_first(each)]
        """The inputs that have had their effect."""
        self._last_step, self._hand_over = last_step, hand_over
        self._is_handed_over = False
        self._beat_of_handover: tuple[int, int] | None = None
        self._world, self._own_dice = world, world.dice
        world.input_log, world.dice = self, _SteppedDice(self, world.dice)
        world.wake_at(self.settled)

    def detach(self) -> None:
        """Give the world its own dice back, after a second that was played whole."""
        self._world.dice = self._own_dice

    def play_orders(self, second: int, fighter: str, beat: int) -> list[Order]:
        if self._is_handed_over:
            if (second, beat) != self._beat_of_handover:
                self.settled = 0  # everyone decides at once, so the AIs are not asked until the next beat
        elif orders := tuple(each for each in self._orders_of(second, beat) if each.fighter == fighter):
            if self._is_last_step:
                self._beat_of_handover = second, beat
                self._go_on_with(self._orders_of(second, beat))
            else:
                self._take(orders)
        return super().play_orders(second, fighter, beat)

    def play_answer(self, second: int, fighter: str, about: str) -> str | None:
        choice = super().play_answer(second, fighter, about)
        if choice is None or self._is_handed_over:
            return choice
        answer = Answered(second, fighter, about, choice)
        if about.endswith(FACE):
            self.taken.append(answer)
        elif self._is_last_step:
            self._go_on_with([])
            return super().play_answer(second, fighter, about)
        else:
            self._take((answer,))
        return choice

    def dice_for_a_roll(self) -> DiceRoller:
        """Count a roll as a step, and return the dice that make it."""
        if self._is_last_step:
            self._go_on_with([])
            return self._world.dice
        self._take(())
        return self._own_dice

    @property
    def _is_last_step(self) -> bool:
        return len(self.steps) == self._last_step

    def _orders_of(self, second: int, beat: int) -> list[Ordered]:
        return [each for each in self.given(second) if isinstance(each, Ordered) and each.beat == beat]

    def _take(self, inputs: Step) -> None:
        self.steps.append(inputs)
        self.taken += inputs

    def _go_on_with(self, orders_of_the_beat: list[Ordered]) -> None:
        self._is_handed_over = True
        self.inputs, self._given, self._answers_played = [], {}, set()
        self.settled = self.settled if orders_of_the_beat else 0
        for each in self._hand_over(orders_of_the_beat):
            self.add(each)


def _comes_first(given: Input) -> bool:
    """Whether an input takes effect as its second begins."""
    return not given.ruling.afterwards if isinstance(given, Ruled) else not hasattr(given, "fighter")


class _SteppedDice(DiceRoller):
    """Stands in for the fight's own dice, be they seeded, fixed or real, and reports each roll to the log."""

    def __init__(self, log: SteppedLog, own: DiceRoller) -> None:
        self._log, self._own = log, own

    @property
    def at_the_table(self) -> _Asker:
        return self._own.at_the_table

    @at_the_table.setter
    def at_the_table(self, ask: _Asker) -> None:
        self._own.at_the_table = ask

    def reseed(self, seed: int) -> None:
        self._own.reseed(seed)

    def roll(self, die: Die, roller: str, purpose: str) -> Roll:
        return self._log.dice_for_a_roll().roll(die, roller, purpose)

    def roll_all(self, dice: Iterable[Die], roller: str, purpose: str) -> tuple[Roll, ...]:
        dice = tuple(dice)
        return self._log.dice_for_a_roll().roll_all(dice, roller, purpose) if dice else ()

    def by_lot(self, things: Sequence[T]) -> list[T]:
        return self._own.by_lot(things)
