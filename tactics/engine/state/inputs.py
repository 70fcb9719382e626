"""A fight's inputs. With its scenario and seed they are the whole fight."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Annotated, ClassVar, Self

from pydantic import Field, model_validator

from tactics.common.errors import InputError
from tactics.common.schema import Model, Name, Pair, Prose, Table, Whole, one_of
from tactics.dice.real import Wanted
from tactics.engine.state.order import Order
from tactics.engine.state.spell import MAX_FORCE, MAX_LASTING_S, Changes

Amount = Annotated[Whole, Field(ge=0, le=1000)]
INJURY_LEVELS = ("M1", "S2", "S3", "G4", "G5")
RULED_STATES = ("held", "asleep", "paralyzed", "blind", "fleeing")
"""The states that a game master's own timed effect may have."""


class Push(Model):
    force: Annotated[Whole, Field(ge=1, le=MAX_FORCE)]
    toward: Pair | None = None
    """A direction, such as [0, -1] for north."""
    away_from: Pair | None = None

    @model_validator(mode="after")
    def _has_one_direction(self) -> Self:
        if (self.toward is None) == (self.away_from is None) or self.toward == (0, 0):
            raise InputError("a push needs either a direction `toward` or a point `away_from`")
        return self


class RuledEffect(Model):
    """A timed effect that is in no catalog."""

    name: Name
    modifiers: Changes = Field(default_factory=Changes)
    state: Annotated[str, one_of("state", RULED_STATES)] | None = None

    @model_validator(mode="after")
    def _does_something(self) -> Self:
        if not self.modifiers.given and not self.state:
            raise InputError("an effect needs a modifier or a state")
        return self


class RuledInjury(Model):
    location: Name
    side: Annotated[str, one_of("side", ("left", "right"))] | None = None
    level: Annotated[str, one_of("injury", INJURY_LEVELS)]

    @property
    def place(self) -> str:
        return f"{self.side} {self.location}" if self.side else self.location


class Ruling(Model):
    """A game master's change to one fighter, or his note."""

    fighter: Name | None = None
    hp: Annotated[Whole, Field(ge=-1000, le=100_000)] | None = None
    states: dict[str, bool] = Field(default_factory=dict)
    at: Pair | None = None
    entry: Table | None = None
    """The keys of a fighter who joins the fight."""
    damage: Amount = 0
    injury: RuledInjury | None = None
    checks: bool = True
    """Whether the damage or the injury calls for the rolls that a blow's would."""
    fatigue: Annotated[Whole, Field(ge=-100, le=100)] = 0
    heal: Amount = 0
    push: Push | None = None
    spell: Name | None = None
    """A spell or power of the catalog, whose timed effect is put on him."""
    effect: RuledEffect | None = None
    lasts: Annotated[Whole, Field(ge=1, le=MAX_LASTING_S)] | None = None
    """The seconds of the effect. Without it a spell lasts as its table says, and any other effect for the fight."""
    lift: Name | None = None
    reveal: bool = False
    rouse: bool = False
    note: Prose = ""
    afterwards: bool = False
    """True if it applies at the end of its second, after the blows, and not at the start."""
    at_once: bool = False
    """True if falls, throws and checks follow straight from it, and not in their usual places in the second."""
    with_last: bool = False
    """True if it was given together with the ruling before it. They take effect, and are undone, as one."""

    @model_validator(mode="after")
    def _names_whom(self) -> Self:
        if not self.fighter and self.entry is None and (self.deeds or not self.note):
            raise InputError("a ruling needs a `fighter`, an `entry` or only a `note`")
        return self

    @property
    def deeds(self) -> list[str]:
        """Words for all that it does to its fighter, other than to his hit points, states and place."""
        effect = self.effect.name if self.effect else self.spell
        deeds = [
            self.damage and f"{self.damage} damage",
            self.injury and f"{self.injury.place} {self.injury.level}",
            not self.checks and "no checks",
            self.fatigue and f"{self.fatigue:+} fatigue",
            self.heal and f"{self.heal} healing",
            self.push and f"a push of force {self.push.force}",
            effect,
            self.lift and f"an end to {self.lift}",
            self.reveal and "revealed",
            self.rouse and "roused",
        ]
        return [each for each in deeds if isinstance(each, str)]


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

    @property
    def is_a_die(self) -> bool:
        return self.about.endswith(FACE)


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
FACE = "face"
"""What a question for a real die is about. The roll's purpose may come before it, as in "attack face"."""
HELD = "held"
"""What the question is about that holds the count after a game master's rulings. It takes no answer."""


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
    die: Wanted | None = None
    """The real die that is asked for, if one is."""
    occasion: str = ""
    """What has called for that die, such as "Red attacks Blue"."""

    @property
    def is_the_tables(self) -> bool:
        """True for a real die or a held count, which whoever sits at the table sees to, whomever he plays."""
        return self.die is not None or self.about == HELD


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
        self.is_at_a_table = False
        """True if a person gives every real die, even those of fighters whom an AI runs."""
        self.holds_at: int | None = None
        """The second that is stopped as soon as its rulings have been applied."""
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
