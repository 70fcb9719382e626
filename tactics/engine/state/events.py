"""What a fight gives out. A rule set adds events of its own, and subclasses these to add its sums."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field, fields, is_dataclass
from types import ModuleType
from typing import Any, ClassVar, Literal, TypeVar, dataclass_transform

from tactics.dice import Sum
from tactics.engine.state.goal import Goal
from tactics.grid.cells import Legend
from tactics.grid.geometry import Point
from tactics.grid.push import Stopper

T = TypeVar("T")


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def event_class(kind: type[T]) -> type[T]:
    """A dataclass that only the type checker keeps frozen. Truly frozen events make a duel about 4% slower."""
    return dataclass(slots=True, unsafe_hash=True)(kind)


@event_class
class Event:
    type: ClassVar[str]
    second: int

    @property
    def hazard_damage(self) -> int:
        """The damage from a hazard that this event reports as having got past armor."""
        return 0

    def to_json(self) -> str:
        return json.dumps({"second": self.second, "type": self.type, **_fields(self)}, default=_fields)


def event_types(*modules: ModuleType) -> dict[str, type[Event]]:
    """The events that these modules define, by `type`. A subclass takes the place of its base."""
    kinds = (kind for module in modules for kind in vars(module).values() if isinstance(kind, type))
    events = [kind for kind in kinds if issubclass(kind, Event) and hasattr(kind, "type")]
    return {kind.type: kind for kind in sorted(events, key=lambda kind: len(kind.__mro__))}


def _fields(value: Any) -> dict[str, Any]:
    assert is_dataclass(value)
    written = (each for each in fields(value) if not each.metadata or getattr(value, each.name))
    return {each.name: getattr(value, each.name) for each in written}


ONLY_IF_SET = {"only_if_set": True}
"""Marks a field that is left out of the JSON while it is empty, so that fights which never use it keep their events."""


@event_class
class FighterEvent(Event):
    fighter: str

    @property
    def wound_cause(self) -> str | None:
        """What has wounded the fighter, such as `slam`, if this event reports a wound."""
        return None


@dataclass(frozen=True, slots=True)
class Ground:
    width: int
    height: int
    rows: tuple[str, ...]
    legend: Legend = field(default=(), metadata=ONLY_IF_SET)


@dataclass(frozen=True, slots=True)
class Entered:
    name: str
    side: str
    at: Point
    body_ft: int
    token_ft: int
    figure: str
    hp: int | None
    full_hp: int | None
    notes: str = field(default="", metadata=ONLY_IF_SET)


@dataclass(frozen=True, slots=True)
class Awaited:
    """A fighter who will arrive later."""

    name: str
    side: str
    at: Point
    second: int


@event_class
class Start(Event):
    type: ClassVar[str] = "start"
    seed: int
    title: str
    rules: str
    house_rules: Mapping[str, bool]
    map: Ground
    fighters: tuple[Entered, ...]
    goal: Goal | None = field(default=None, metadata=ONLY_IF_SET)
    fog: bool = field(default=False, metadata=ONLY_IF_SET)
    awaited: tuple[Awaited, ...] = field(default=(), metadata=ONLY_IF_SET)


@event_class
class Joined(FighterEvent):
    type: ClassVar[str] = "join"
    who: Entered


@event_class
class Overruled(FighterEvent):
    type: ClassVar[str] = "ruling"
    hp: int | None
    states: Mapping[str, bool]
    at: Point | None
    words: str = field(default="", metadata=ONLY_IF_SET)
    """Whatever else is ruled, such as "7 damage". The events that follow carry it out."""


@event_class
class Noted(Event):
    """A game master's note in the log."""

    type: ClassVar[str] = "note"
    text: str


@event_class
class NewDice(Event):
    type: ClassVar[str] = "seed"
    seed: int


@dataclass(frozen=True, slots=True)
class Item:
    name: str
    shape: str
    length_ft: float
    range_ft: int = 0
    """How far it shoots or is thrown; 0 for a melee weapon."""
    hands: int = 1


@event_class
class Gear(FighterEvent):
    """What the fighter now holds."""

    type: ClassVar[str] = "gear"
    weapon: Item | None
    shield: Item | None
    reach: float
    offhand: Item | None = field(default=None, kw_only=True, metadata=ONLY_IF_SET)
    """A second weapon, or a second shield."""


@dataclass(frozen=True, slots=True)
class Shed:
    """A figure that was part of his token, and that now lies there or makes off."""

    figure: str
    at: Point
    toward: Point
    fallen: bool


@event_class
class Shaped(FighterEvent):
    """His size now, and what is drawn with his figure."""

    type: ClassVar[str] = "shape"
    body_ft: int
    token_ft: int
    features: tuple[str, ...]
    sheds: Shed | None


@event_class
class Dropped(FighterEvent):
    type: ClassVar[str] = "drop"
    id: int
    item: Item
    at: Point
    cause: str


@event_class
class Taken(FighterEvent):
    """He takes a weapon in hand: one that he carried, or with an `id`, one from the floor."""

    type: ClassVar[str] = "take"
    item: str
    id: int | None


@event_class
class Moved(FighterEvent):
    type: ClassVar[str] = "move"
    to: Point
    path: tuple[Point, ...]
    """Every point on the way, from where he started."""
    cause: str
    pace: str | None = None


@event_class
class Faced(FighterEvent):
    type: ClassVar[str] = "face"
    toward: Point
    foe: str | None


@event_class
class DoorMoved(FighterEvent):
    type: ClassVar[str] = "door"
    at: Point
    open: bool


@event_class
class DoorStruggle(FighterEvent):
    """The fighter tries to open or shut a door that his enemy `target` has just moved. A `door` event follows a win."""

    type: ClassVar[str] = "door_struggle"
    target: str
    at: Point
    open: bool
    roll: Sum
    against: Sum
    won: bool


@event_class
class Due(FighterEvent):
    type: ClassVar[str] = "due"
    next: int
    other_hand: int = field(default=0, metadata=ONLY_IF_SET)
    """For a man with two weapons on two counts, the second at which the later of them is due."""


@event_class
class Attack(FighterEvent):
    type: ClassVar[str] = "attack"
    target: str
    style: str
    attack: int
    defense: int
    result: str
    next: int
    weapon: str
    motion: str
    """swing, thrust, shove, shoot or throw"""
    off_hand: bool = field(default=False, kw_only=True, metadata=ONLY_IF_SET)

    @property
    def is_melee(self) -> bool:
        return self.motion not in ("shoot", "throw")

    @property
    def outcome(self) -> str:
        """What is seen of it, whatever the rules call its `result`: hit, shield or miss."""
        return self.result

    @property
    def riposte(self) -> str | None:
        """The motion with which the target strikes back in the same instant, if he does."""
        return None


@event_class
class Damage(FighterEvent):
    type: ClassVar[str] = "damage"
    cause: str
    damage: int
    wound: int
    hp: int
    force: int | None

    @property
    def hazard_damage(self) -> int:
        return self.wound if self.cause == "hazard" else 0

    @property
    def wound_cause(self) -> str | None:
        return self.cause if self.wound else None


@event_class
class Knockback(FighterEvent):
    type: ClassVar[str] = "knockback"
    by: str
    force: int
    feet: int
    to: Point
    stopped_by: Stopper | None
    prone: bool
    full_feet: int
    toward: Point
    path: tuple[Point, ...]
    flies_on: bool = field(default=False, metadata=ONLY_IF_SET)
    """True for the rest of a knock-back, after he has broken through something."""
    into: str = field(default="", kw_only=True, metadata=ONLY_IF_SET)
    """The name of the door or furniture that he meets, when things can break."""


@event_class
class Fall(FighterEvent):
    """A drop has stopped a push. He catches himself at its edge, or goes over."""

    type: ClassVar[str] = "fall"
    against: int
    """The feet of the push that were left."""
    caught: bool
    drop_ft: int
    name: str
    toward: Point
    rolls: tuple[str, ...]


@event_class
class Collision(FighterEvent):
    """His body has stopped the knock-back of `by`. He catches himself, or is pushed on."""

    type: ClassVar[str] = "collision"
    by: str
    against: int
    """The feet of the push that were left."""
    caught: bool
    rolls: tuple[str, ...]


@event_class
class ThingStruck(FighterEvent):
    """He strikes a door or a low obstacle, or is thrown into it."""

    type: ClassVar[str] = "break"
    what: Literal["door", "obstacle"]
    at: Point
    """The thing's cell that is nearest to him."""
    damage: int
    broken: bool
    name: str
    hp: int
    cause: Literal["blow", "body"]
    roll: Sum
    dr: int


@event_class
class Slam(FighterEvent):
    type: ClassVar[str] = "slam"
    damage_name: ClassVar[str] = "damage"
    bonus: int
    against: int
    halved: bool
    damage: int
    into: str = field(default="", kw_only=True, metadata=ONLY_IF_SET)
    """The name of the door or furniture that he meets, when things can break."""


@event_class
class Pressed(FighterEvent):
    type: ClassVar[str] = "press"
    target: str
    space: int


@event_class
class Space(FighterEvent):
    type: ClassVar[str] = "space"
    space: int
    blocked: bool
    penalty: int
    weapon_ft: float


@event_class
class ItemDamage(FighterEvent):
    type: ClassVar[str] = "item_damage"
    item: str
    damage: int
    quality: int
    broken: bool


@event_class
class StateChanged(FighterEvent):
    type: ClassVar[str] = "state"
    state: str
    on: bool


@event_class
class OrderRefused(FighterEvent):
    type: ClassVar[str] = "order_refused"
    do: str
    reason: str


@event_class
class StanceTaken(FighterEvent):
    type: ClassVar[str] = "stance"
    stance: str


@event_class
class Caption(FighterEvent):
    type: ClassVar[str] = "caption"
    text: str
    after: bool


@event_class
class Reasoned(FighterEvent):
    type: ClassVar[str] = "reason"
    do: str
    why: str


@event_class
class WentOut(FighterEvent):
    type: ClassVar[str] = "out"
    reason: str
    finished_by: str = field(default="", metadata=ONLY_IF_SET)
    """In a fight with a goal, the cause of the wound or fall that has put him out."""


@event_class
class Woke(FighterEvent):
    type: ClassVar[str] = "wake"


@event_class
class End(Event):
    type: ClassVar[str] = "end"
    winner: str | None
    reason: str
    """last_side, all_out, time, out_of_reach, score or goal"""
    why: str = field(default="", metadata=ONLY_IF_SET)
    """In a fight with a goal, the plain reason that it was met or failed."""
