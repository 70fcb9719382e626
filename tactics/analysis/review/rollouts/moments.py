"""The places in a recorded fight at which a rollout may begin, and the decisions that were made at them."""

from dataclasses import dataclass

from tactics.engine.state.inputs import Answered, Input, Ordered
from tactics.engine.state.order import MAX_SECONDS

TO_THE_END = MAX_SECONDS + 1
SEEN_THROUGH_S = 30
"""The longest that a rollout lets an order stand that should end by itself, such as a blow at a foe who runs."""


@dataclass(frozen=True, slots=True)
class Moment:
    second: int
    step: int | None = None
    """How many orders, answers and rolls of that second have gone before it. None is the end of the second."""
    follows_a_roll: bool = False


OPENING = Moment(0, 0)
"""Before initiative and hit points are rolled."""


@dataclass(frozen=True, slots=True)
class Plan:
    """What a fighter does at a decision: an answer, a way to defend, or an order with any that follow it up."""

    inputs: tuple[Ordered, ...] | tuple[Answered]
    until: int = 0
    """The second at which an AI takes over from the last order, if that has not ended by then."""

    @property
    def fighter(self) -> str:
        return self.inputs[0].fighter

    @property
    def orders(self) -> list[Ordered]:
        return [each for each in self.inputs if isinstance(each, Ordered)]

    @property
    def is_stance(self) -> bool:
        return any(each.order.stance for each in self.orders)


@dataclass(frozen=True, slots=True)
class Decision:
    moment: Moment
    side: str
    played: Plan


@dataclass(frozen=True, slots=True)
class Choice:
    """A plan, with what a person needs in order to understand it."""

    plan: Plan
    words: str
    """Such as "step 5 ft north, then attack Blue (power)"."""
    why: str = ""
    """The reason of the AI that thought of it."""


@dataclass(frozen=True, slots=True)
class Choices:
    """A decision, and the other things that might have been done."""

    decision: Decision
    played: Choice
    others: tuple[Choice, ...]
    is_advised: bool
    """True if the tactician would have done the same."""
    lead_up: tuple[Input, ...]
    """The inputs of that second that lead to the decision."""
