"""A fight's inputs. With its scenario and seed they are the whole fight."""

from collections.abc import Iterable
from dataclasses import dataclass

from tactics.engine.orders import Order


@dataclass(frozen=True, slots=True)
class Ordered:
    second: int
    fighter: str
    order: Order


@dataclass(frozen=True, slots=True)
class Answered:
    second: int
    fighter: str
    choice: str


Input = Ordered | Answered


@dataclass(frozen=True, slots=True)
class Question:
    """A choice that a rule needs in mid-second."""

    fighter: str
    about: str
    choices: tuple[str, ...]
    default: str


class Unanswered(Exception):
    """Raised by a person's controller, which cannot answer at once. The second is taken back."""

    def __init__(self, question: Question) -> None:
        super().__init__(question)
        self.question = question


class Tape:
    """The list of inputs. Those already on it are played back; up to `settled`, no controller is asked for orders."""

    def __init__(self, inputs: Iterable[Input] = (), settled: int = 0) -> None:
        self.inputs = list(inputs)
        self.settled = settled
        self._unplayed: dict[tuple[int, str], list[Input]] = {}
        for each in self.inputs:
            self._unplayed.setdefault((each.second, each.fighter), []).append(each)

    def add(self, new: Input) -> None:
        """An input for a second still to come."""
        self.inputs.append(new)
        self._unplayed.setdefault((new.second, new.fighter), []).append(new)

    def record(self, new: Input) -> None:
        """An input that a controller has just given."""
        self.inputs.append(new)

    def play_orders(self, second: int, fighter: str) -> list[Order]:
        return [each.order for each in self._unplayed.get((second, fighter), ()) if isinstance(each, Ordered)]

    def play_answer(self, second: int, fighter: str) -> str | None:
        waiting = self._unplayed.get((second, fighter), [])
        for each in waiting:
            if isinstance(each, Answered):
                waiting.remove(each)
                return each.choice
        return None

    def seconds(self) -> list[int]:
        return [second for second, _ in self._unplayed]
