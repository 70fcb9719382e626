"""A fight's inputs. With its scenario and seed they are the whole fight."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Annotated, ClassVar

from pydantic import Field

from tactics.common.schema import Model, Name, Pair, Table, Whole
from tactics.engine.state.order import Order


class Ruling(Model):
    """A game master's change to one fighter: a spell, a healing or a judgment."""

    fighter: Name
    hp: Annotated[Whole, Field(ge=-1000, le=100_000)] | None = None
    states: dict[str, bool] = Field(default_factory=dict)
    at: Pair | None = None
    entry: Table | None = None
    """The keys of a fighter who joins the fight."""
    afterwards: bool = False
    """True if it applies at the end of its second, after the blows, and not at the start."""


@dataclass(frozen=True, slots=True)
class Ordered:
    type: ClassVar[str] = "order"
    second: int
    fighter: str
    order: Order
    beat: int = 0


@dataclass(frozen=True, slots=True)
class Intended:
    """The order that a person means to give as soon as the move that he orders in this second has ended."""

    type: ClassVar[str] = "intention"
    second: int
    fighter: str
    order: Order
    beat: int = 0


@dataclass(frozen=True, slots=True)
class Answered:
    type: ClassVar[str] = "answer"
    second: int
    fighter: str
    about: str
    choice: str


@dataclass(frozen=True, slots=True)
class Ruled:
    type: ClassVar[str] = "ruling"
    second: int
    ruling: Ruling


@dataclass(frozen=True, slots=True)
class Reseeded:
    type: ClassVar[str] = "seed"
    second: int
    seed: int


@dataclass(frozen=True, slots=True)
class TableDice:
    """From this second on, these fighters are asked for the faces of their rolls."""

    type: ClassVar[str] = "table_dice"
    second: int
    fighters: tuple[str, ...]


Input = Ordered | Intended | Answered | Ruled | Reseeded | TableDice

NERVE, BY_THE_DICE = "nerve", "dice"
"""The question that asks whether an AI runs a fighter, and an AI's answer. A person is never shown it."""


@dataclass(frozen=True, slots=True)
class Prospect:
    """What one answer to a question is likely to come to."""

    worth: float
    """The answer's value to the one who is asked, in shares of a man's remaining strength. More is better."""
    note: str


Prospects = Callable[[], Mapping[str, Prospect]]


@dataclass(frozen=True, slots=True)
class Question:
    """A choice that is needed in mid-second."""

    fighter: str
    about: str
    choices: tuple[str, ...]
    default: str
    prompt: str
    prospects: Prospects = field(default=dict, compare=False, repr=False)
    """Works out each answer's prospect on request. Call it inside the fight's world."""


class Unanswered(Exception):
    """Raised by a person's controller, which cannot answer at once. The second is abandoned."""

    def __init__(self, question: Question) -> None:
        super().__init__(question)
        self.question = question


class InputLog:
    """A fight's inputs. Those already in it are played back. Up to the second `settled`, no controller gives orders."""

    def __init__(self, inputs: Iterable[Input] = (), settled: int = 0) -> None:
        self.inputs: list[Input] = []
        self.settled = settled
        self._given: dict[int, list[Input]] = {}
        self._answers_played: set[tuple[int, int]] = set()
        for each in inputs:
            self.add(each)

    def copy(self, second: int) -> "InputLog":
        """A copy for a fight that has played this second whole."""
        log = InputLog(settled=self.settled)
        log.inputs = list(self.inputs)
        log._given = {later: list(given) for later, given in self._given.items() if later > second}
        return log

    def add(self, new: Input) -> None:
        """Add an input for a second that is still to come."""
        self.inputs.append(new)
        self._given.setdefault(new.second, []).append(new)

    def record(self, new: Input) -> None:
        """Note an input that a controller has just given."""
        self.inputs.append(new)

    def given(self, second: int) -> list[Input]:
        return self._given.get(second, [])

    def before_playing(self, second: int) -> list[Input]:
        """The inputs without those that controllers gave in this second, which they will give again."""
        return [each for each in self.inputs if each.second != second] + self.given(second)

    def play_orders(self, second: int, fighter: str, beat: int) -> list[Order]:
        if second not in self._given:
            return []
        given = self._given[second]
        return [
            each.order for each in given if isinstance(each, Ordered) and (each.fighter, each.beat) == (fighter, beat)
        ]

    def play_answer(self, second: int, fighter: str, about: str) -> str | None:
        for number, each in enumerate(self.given(second)):
            wanted = isinstance(each, Answered) and (each.fighter, each.about) == (fighter, about)
            if wanted and isinstance(each, Answered) and (second, number) not in self._answers_played:
                self._answers_played.add((second, number))
                return each.choice
        return None

    def seconds(self) -> list[int]:
        return list(self._given)
