"""HârnMaster's own events, and the sums that it adds to the shared ones."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, ClassVar

from pydantic import Field

from tactics.dice import Modifiers, Sum
from tactics.engine.state.events import Attack, Event, FighterEvent, Gear, ItemDamage, Slam, event_class
from tactics.harnmaster.combat.matrix import read_cell
from tactics.harnmaster.combat.rolls import Check, SkillTest


@dataclass(frozen=True, slots=True)
class Wound:
    location: str
    side: str | None
    level: Annotated[str, Field(pattern="^[MSGK][1-5]$")]
    cause: str
    """One of "blow", "slam", "fall", "hazard", "spell" and "ruling", or "old" for a wound from before the fight."""
    severed: bool = False

    def __str__(self) -> str:
        place = " ".join(filter(None, (self.side, self.location))).capitalize()
        return f"{place} {self.level}{' (severed)' * self.severed}"


@event_class
class Kit(Gear):
    qualities: Mapping[str, int]
    """The quality of his weapon and of his shield, by name."""
    armor: Mapping[str, str]
    """The best material over each place."""
    strength: int
    endurance: int
    natural: tuple[str, ...] = ()
    """The names of a beast's natural weapons."""


@event_class
class ConditionChanged(FighterEvent):
    """A fighter's injuries and penalties, emitted whenever they change."""

    type: ClassVar[str] = "condition"
    injuries: tuple[Wound, ...]
    fatigue: int
    bloodloss: int
    universal: int
    physical: int
    cause: str


@event_class
class Round(Event):
    type: ClassVar[str] = "round"
    number: int
    initiative: Mapping[str, int]
    """Each fighter's Initiative EML, in the order of their turns."""


@event_class
class Exchanged(Attack):
    aim: str
    aspect: str
    guard: str
    """The defense: "block", "dodge", "counterstrike" or "ignore"."""
    guard_weapon: str | None
    attack_roll: SkillTest
    defense_roll: SkillTest | None
    counter_motion: str | None

    @property
    def outcome(self) -> str:
        return "hit" if read_cell(self.result).attacker_dice else "shield" if self.result == "Block" else "miss"

    @property
    def riposte(self) -> str | None:
        return self.counter_motion


@event_class
class Advantaged(FighterEvent):
    type: ClassVar[str] = "advantage"


@event_class
class WentWild(FighterEvent):
    type: ClassVar[str] = "wild"
    target: str


@event_class
class BodyEvent(FighterEvent):
    steed: bool = field(default=False, kw_only=True)
    """True if the event is about the fighter's steed rather than himself."""


@event_class
class Impacted(BodyEvent):
    """An impact on a body. Emitted as it is, it is one that armor has stopped; `Injury` is one that got through."""

    type: ClassVar[str] = "glance"
    by: str
    cause: str
    aspect: str
    location: str
    side: str | None
    spot: str | None
    """For a strike on the face, which part of it."""
    impact: int
    effective: int
    impact_roll: Sum
    aim: str
    location_roll: int
    armor: Modifiers

    @property
    def hazard_damage(self) -> int:
        return self.effective if self.cause == "hazard" else 0


@event_class
class Injury(Impacted):
    type: ClassVar[str] = "injury"
    listed: str
    """The injury that the table gives, before the kill and amputation rolls."""
    level: str
    penalty: int

    @property
    def wound_cause(self) -> str | None:
        return None if self.steed else self.cause


@event_class
class Checked(BodyEvent):
    dice: int
    passed: bool
    check: Check


@event_class
class Kill(Checked):
    type: ClassVar[str] = "kill"


@event_class
class Amputation(Checked):
    type: ClassVar[str] = "amputation"
    location: str


@event_class
class Shock(Checked):
    type: ClassVar[str] = "shock"
    stage: str
    """Why the roll is made: "injury", or for one who has collapsed, "waking" and then "recovery"."""


@event_class
class Fumble(Checked):
    type: ClassVar[str] = "fumble"
    item: str


@event_class
class Stumble(Checked):
    type: ClassVar[str] = "stumble"


@event_class
class ItemSave(ItemDamage):
    """A weapon's or shield's save. `damage` is the quality that it loses by wear."""

    check: Check


@event_class
class Slammed(Slam):
    """A slam into a wall. `against` is the victim's Dodge EML, and `damage` is the impact."""

    damage_name: ClassVar[str] = "impact"
    roll: Sum
    dodge: SkillTest


@event_class
class Slipped(FighterEvent):
    type: ClassVar[str] = "slip"
    target: str
    roll: Sum
    against: Sum
    escaped: bool


@event_class
class Morale(FighterEvent):
    type: ClassVar[str] = "morale"
    cause: str
    test: SkillTest
    passed: bool
    panic_roll: int | None
    result: str


@event_class
class Loaded(FighterEvent):
    type: ClassVar[str] = "load"
    item: str


@event_class
class Bound(FighterEvent):
    type: ClassVar[str] = "bind"
    target: str


@event_class
class SteedChanged(FighterEvent):
    """The state of a fighter's steed, emitted whenever it changes."""

    type: ClassVar[str] = "steed"
    breed: str
    state: str
    """The steed's gait while it is ridden; otherwise "loose", "down" or "dead"."""
    injuries: tuple[Wound, ...]
    universal: int
    riding: int
    """His Riding with this steed, before any penalty."""
    score: int | None
    """The rider's score in a joust, or None outside one."""


@event_class
class Command(FighterEvent):
    type: ClassVar[str] = "command"
    cause: str
    """Why the check is made: "charge", "trample" or "hurt"."""
    test: SkillTest
    modifier: int | None
    """What the check adds to his rolls this turn, or None if the steed throws him."""


@event_class
class Unhorsing(FighterEvent):
    type: ClassVar[str] = "unhorsing"
    test: SkillTest
    passed: bool


@event_class
class Thrown(FighterEvent):
    type: ClassVar[str] = "thrown"
    gait: str


@event_class
class Scored(FighterEvent):
    type: ClassVar[str] = "score"
    target: str
    on_shield: bool
    broken: bool
    points: int


@event_class
class PassRun(Event):
    type: ClassVar[str] = "pass"
    number: int
    of: int
    scores: Mapping[str, int]


@event_class
class Casualty(FighterEvent):
    """The injuries of a fighter who is hurt, emitted as the fight ends."""

    type: ClassVar[str] = "casualty"
    injuries: tuple[Wound, ...]
    bleeds_to_death_at: int | None
    """The second at which he will bleed to death if nobody binds his wounds, or None if he is not bleeding."""
