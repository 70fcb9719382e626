"""What a review finds, and its JSON form."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from tactics.analysis.intervals import Estimate
from tactics.analysis.report.findings import figures
from tactics.analysis.review.rollouts.moments import Choice, Plan
from tactics.engine.state.inputs import Answered, Input


@dataclass(frozen=True, slots=True)
class Chance:
    second: int
    shares: Mapping[str, Estimate]
    rollouts: int
    """0 at the end of a finished fight, where the result is known."""


@dataclass(frozen=True, slots=True)
class Swing:
    """What one second's dice did to the chance of the side that they helped most."""

    second: int
    side: str
    gain: float
    before: float | None
    """The chance that the side had. None if the gain is only rough."""
    words: str
    rolls: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Comparison:
    """A decision, and the best that was found in its place."""

    second: int
    fighter: str
    side: str
    played: Choice
    better: Choice
    chance: float
    """The side's chance to win after what was played."""
    cost: Estimate
    rollouts: int
    lead_up: tuple[Input, ...]

    @property
    def is_a_mistake(self) -> bool:
        return self.cost.low > 0


@dataclass(frozen=True, slots=True)
class Review:
    title: str
    sides: tuple[str, ...]
    own_side: str
    """The side of the first fighter whose orders are looked at, or else the first side."""
    last: int
    """The last second that is reviewed."""
    player: str
    """The AI that plays the rollouts."""
    reviewed: tuple[str, ...]
    """The fighters whose orders are looked at."""
    notes: tuple[str, ...] = ()
    opening: Chance | None = None
    """The chances before initiative was rolled."""
    chances: Sequence[Chance] = ()
    """The chances at the end of some seconds, from 0 to the last."""
    before_dice: Sequence[Chance] = ()
    """The chances in some seconds, after their orders and before their dice."""
    luck: Mapping[str, Estimate] = field(default_factory=dict)
    is_luck_rough: bool = False
    """True if the luck and the swings come from a rule of thumb, and have no intervals."""
    swings: Sequence[Swing] = ()
    decisions: int = 0
    looked_at: int = 0
    compared: Sequence[Comparison] | None = None
    """The suspects, costliest first. None until they have been tried."""
    rollouts: int = 0
    doing: str = "Replaying the fight"
    """What is being worked out now. Empty once all is done."""
    progress: float = 0

    @property
    def mistakes(self) -> list[Comparison]:
        return [each for each in self.compared or () if each.is_a_mistake]

    @property
    def doubts(self) -> list[Comparison]:
        """The orders that lost over 2 points in the rollouts, but perhaps only by chance."""
        return [each for each in self.compared or () if not each.is_a_mistake and each.cost.value > 0.02]

    def document(self) -> dict[str, Any]:
        return {
            "complete": not self.doing,
            "played_by": self.player,
            "rollouts": self.rollouts,
            "opening": _shares(self.opening) if self.opening else None,
            "chances": [{"second": each.second, **_shares(each)} for each in self.chances],
            "before_dice": [{"second": each.second, **_shares(each)} for each in self.before_dice],
            "luck": {side: figures(each)["value"] for side, each in self.luck.items()},
            "luck_estimates": None if self.is_luck_rough else {side: figures(each) for side, each in self.luck.items()},
            "swings": [
                {"second": each.second, "side": each.side, "gain": round(each.gain, 6), "words": each.words}
                for each in self.swings
            ],
            "reviewed": self.reviewed,
            "decisions": self.decisions,
            "looked_at": self.looked_at,
            "mistakes": list(map(_comparison, self.mistakes)),
            "doubts": list(map(_comparison, self.doubts)),
            "notes": self.notes,
        }


def _shares(chance: Chance) -> dict[str, Any]:
    return {"shares": {side: figures(each) for side, each in chance.shares.items()}, "rollouts": chance.rollouts}


def _comparison(found: Comparison) -> dict[str, Any]:
    return {
        "second": found.second,
        "fighter": found.fighter,
        "order": _plan(found.played.plan),
        "better": _plan(found.better.plan),
        "cost": figures(found.cost),
        "order_words": found.played.words,
        "better_words": found.better.words,
        "rollouts": found.rollouts,
    }


def _plan(plan: Plan) -> dict[str, Any]:
    """An order as a script would write it, with any that follow it up under `then`."""
    if isinstance(answer := plan.inputs[0], Answered):
        return {"do": "answer", "about": answer.about, "choice": answer.choice}
    first, *rest = (
        each.order.model_dump(by_alias=True, exclude_defaults=True, exclude={"second", "why", "say", "say_after"})
        for each in plan.orders
    )
    return first | ({"then": rest} if rest else {})
