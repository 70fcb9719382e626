"""The components that every rule set shares. They are data only; one that comes and goes is a state."""

from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from tactics.engine.state.events import Item
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.order import Order, ScriptedOrder
from tactics.grid.geometry import Point

FULL_SPACE_FT = 5


class State:
    """A component whose coming and going is shown, as a `state` event."""

    __slots__ = ()
    name: ClassVar[str]


@dataclass(slots=True)
class Reach:
    reach_ft: float
    weapon_ft: float
    """The weapon's own reach, which is what a lack of space cramps."""


@dataclass(slots=True)
class Armed:
    in_hand: Item | None
    carried: tuple[Item, ...]
    hands: int
    """How many hands he still has the use of."""


@dataclass(slots=True)
class Facing:
    toward: Point
    foe: Fighter | None = None


@dataclass(slots=True)
class Target:
    foe: Fighter
    serial: int
    """The order in which targets were taken: lower for whoever took his first."""


@dataclass(slots=True)
class Engaged:
    foe: Fighter
    """The one among `foes` whom he faces."""
    foes: tuple[Fighter, ...]
    in_reach: tuple[Fighter, ...]


class Cramped(NamedTuple):
    space_ft: int = FULL_SPACE_FT
    blocked: bool = False
    penalty: int = 0


@dataclass(slots=True)
class Prone(State):
    name: ClassVar[str] = "prone"


@dataclass(slots=True)
class Fleeing(State):
    name: ClassVar[str] = "fleeing"
    since: int


@dataclass(slots=True)
class Pinned(State):
    name: ClassVar[str] = "pinned"
    by: Fighter
    space_ft: int


@dataclass(slots=True)
class Pressing(State):
    name: ClassVar[str] = "pressing"
    victim: Fighter


@dataclass(slots=True)
class Grabbed(State):
    name: ClassVar[str] = "grabbed"
    by: Fighter
    space_ft: int


@dataclass(slots=True)
class Grabbing(State):
    name: ClassVar[str] = "grabbing"
    victim: Fighter


@dataclass(slots=True)
class PressOffer:
    victim: Fighter
    victim_moves: int
    made_at: int
    """The attacker's `Rules.own_time` at the slam."""
    is_new: bool = True
    """The attacker has not yet had a chance to give an order since the slam."""


@dataclass(slots=True)
class PressComing:
    """The fighter cannot move, because a press was ordered on him while he was recovering from a slam."""

    by: Fighter
    last_second: int
    """The last second of the presser's `Rules.own_time` in which the fighter is held."""


@dataclass(slots=True)
class Reeling(State):
    """Shows a `PressComing` that lasts beyond the second in which it was ordered."""

    name: ClassVar[str] = "reeling"


@dataclass(slots=True)
class DoorHistory:
    """A fighter's dealings with doors, by each door's number, timed by his `Rules.own_time`."""

    moved_at: dict[int, int]
    """When he moved each door that nobody has moved since."""
    lost_at: dict[int, int]
    """When he last lost a struggle over each door."""


@dataclass(slots=True)
class Out:
    reason: str
    from_the_start: bool = False


@dataclass(frozen=True, slots=True)
class CameLate:
    """The fighter has arrived when these of his side were out already. Ours: they are no loss to his morale."""

    missed: frozenset[str]


@dataclass(slots=True)
class Stance:
    """The fighter's chosen way to defend."""

    name: str
    aim: str | None = None
    aspect: str | None = None
    """With `aim`, for a defense that strikes back."""


@dataclass(slots=True)
class Script:
    orders: tuple[ScriptedOrder, ...]


@dataclass(slots=True)
class Given:
    """How many orders he has been given. A script finds its place by it."""

    orders: int = 0
    stances: int = 0


@dataclass(slots=True)
class Doing:
    order: Order
    seconds: int = 0
    """How many seconds he has spent on the order, where the rules need to know."""
    settled_at: int | None = None
    """`World.changes_other_than_moves` when `Action.is_settled` was last true of the order."""


@dataclass(slots=True)
class Alerted:
    """Something has happened that may change his mind, so his controller is asked though he has an order.

    It comes and goes in most seconds and is never queried, so it is kept in the `Fighter` alone, and not in esper.
    """

    news: list[str]
    prompt: str = ""
    """What to tell a person who has no order, after his name, if it is more than that he is ready."""


@dataclass(slots=True)
class Stride:
    """The record of the latest second in which he moved."""

    second: int
    start: Point
    cause: str
    pace: str
    carry_ft: float = 0.0


@dataclass(slots=True)
class Busy:
    """He has spent this second on something else, such as a door, and can neither move nor strike in it."""

    second: int


@dataclass(slots=True)
class Shove:
    """A push that can end in no slam."""

    toward: Point
    """Fixed as the blow lands, since either man may be moved before it is applied."""
    feet: int
    cause: str
    follower: Fighter | None = None


@dataclass(slots=True)
class Shoved:
    shoves: list[Shove]


@dataclass(slots=True)
class KnockedBack:
    by: Fighter
    toward: Point
    force: int
    feet: int
    prone: bool
    blast_ft: int | None = None
    """For a throw by a spell, his distance from its source. The farthest flies first, and no press follows."""


@dataclass(slots=True)
class HitWall:
    by: Fighter
    force: int
    feet: int
    into: str = ""
    """The name of the door or furniture that he hit, when things can break."""
    gave_way: bool = False
    """True if what he hit broke, which halves the slam and allows no press."""
    by_a_spell: bool = False

    @property
    def allows_press(self) -> bool:
        return not (self.gave_way or self.by_a_spell)


@dataclass(slots=True)
class GoneOver:
    """He has gone over the edge of a drop. His point stays where he left the floor."""


@dataclass(slots=True)
class OnHazard:
    hurts_at: int
    """The second at which the hazard next hurts him, if he stays."""


@dataclass(slots=True)
class Damaged:
    """The component of a door or a piece of furniture, which becomes an entity when it is first struck."""

    key: Point
    lost: int


@dataclass(slots=True)
class DroppedItem:
    """The one component of a dropped weapon's entity that the engine knows."""

    item: Item
    at: Point
