"""HackMaster's own events, and the sums that it adds to the shared ones."""

from dataclasses import dataclass, field
from typing import ClassVar

from tactics.dice import Modifiers, Sum
from tactics.engine.state.events import ONLY_IF_SET, Attack, Damage, FighterEvent, Gear, ItemDamage, Slam, event_class


@event_class
class Kit(Gear):
    """A `Gear` event with the HackMaster numbers that a card shows."""

    damage: str
    speed: int
    knockback_step: int
    style: str = field(default="", metadata=ONLY_IF_SET)
    """The fighting style that he is using."""
    offhand_damage: str = field(default="", metadata=ONLY_IF_SET)
    offhand_speed: int = field(default=0, metadata=ONLY_IF_SET)


@event_class
class Initiative(FighterEvent):
    type: ClassVar[str] = "initiative"
    start: int
    roll: Sum


@event_class
class HitPointsRolled(FighterEvent):
    type: ClassVar[str] = "hit_points"
    full_hp: int
    roll: Sum


@event_class
class OldWounds(FighterEvent):
    type: ClassVar[str] = "old_wounds"
    wounds: tuple[int, ...]


@event_class
class Attacked(Attack):
    attack_roll: Sum
    defense_roll: Sum
    manner: str
    """The style in words, with its level or aim."""
    free: bool
    naturals: tuple[str, ...]
    by_table: bool = field(default=False, metadata=ONLY_IF_SET)
    """True for a critical hit that the critical table settles."""


@event_class
class TookAim(FighterEvent):
    """A called shot begins, and will land `seconds` later."""

    type: ClassVar[str] = "aim"
    target: str
    aim: str
    seconds: int
    roll: Sum


@event_class
class Wounded(Damage):
    roll: Sum | None
    reductions: Modifiers
    force_parts: Modifiers
    source: str = field(default="", metadata=ONLY_IF_SET)
    """The name of the hazard, door or furniture that made the wound."""


@dataclass(frozen=True, slots=True)
class Contest:
    """An opposed roll: a fighter's `roll` against another."""

    roll: Sum
    against: Sum

    @property
    def holds(self) -> bool:
        """True if `roll` wins or ties."""
        return self.roll.total >= self.against.total


@event_class
class Slammed(Slam):
    bonus_parts: Modifiers
    roll: Sum
    feat: Contest


@event_class
class ItemStruck(ItemDamage):
    roll: Sum | None
    save: Contest | None


@event_class
class Trauma(FighterEvent):
    type: ClassVar[str] = "trauma"
    roll: int
    needed: int
    seconds: int
    unconscious: bool
    wound: int
    threshold: int
    minutes: Sum | None
    modifiers: Modifiers = field(default_factory=dict, metadata=ONLY_IF_SET)
    """What luck has taken off the roll."""
    die: int = field(default=0, metadata=ONLY_IF_SET)
    """The sides of the die, if a talent has put another in place of the d20."""


@dataclass(frozen=True, slots=True)
class Check:
    ability: str
    roll: int
    needed: int


@event_class
class StoodFast(FighterEvent):
    """A talent's check at 0 hit points. If he passes, he stays up for `seconds`, and a `heal` event follows."""

    type: ClassVar[str] = "last_stand"
    talent: str
    check: Check
    seconds: Sum | None


@event_class
class WoundEffect(FighterEvent):
    type: ClassVar[str] = "wound_effect"
    location: str
    severity: int
    severity_parts: Modifiers
    wound: int
    lowered: Modifiers
    check: Check | None
    results: tuple[str, ...]
    dazed: Sum | None


@event_class
class Grapple(FighterEvent):
    type: ClassVar[str] = "unarmed"
    target: str
    style: str
    roll: Sum
    needed: int


@event_class
class Slip(FighterEvent):
    type: ClassVar[str] = "slip"
    target: str
    feat: Contest
    escaped: bool


@event_class
class Morale(FighterEvent):
    type: ClassVar[str] = "morale"
    cause: str
    check: Contest
    passed: bool


@event_class
class StyleChanged(FighterEvent):
    type: ClassVar[str] = "fighting_style"
    style: str


@event_class
class AmmoLeft(FighterEvent):
    type: ClassVar[str] = "ammo"
    weapon: str
    left: int
    spent: bool = False
    """False for the count that he starts with."""


@event_class
class LuckLeft(FighterEvent):
    type: ClassVar[str] = "luck"
    left: int
    spent: int = 0
    purpose: str = ""


@event_class
class Tired(FighterEvent):
    """A defense roll has tired the fighter. An `effect` event follows with his new penalty."""

    type: ClassVar[str] = "fatigue"
    natural: int
    factor_parts: Modifiers
    penalty: int


@event_class
class CriticalHit(FighterEvent):
    """What the critical table makes of a blow on this fighter. Its `damage` event follows."""

    type: ClassVar[str] = "critical"
    place: str
    place_roll: Sum | None
    severity: int
    severity_parts: Modifiers
    extra_dice: int
    results: tuple[str, ...]
    penalty: int


@event_class
class PutDown(FighterEvent):
    """A critical hit puts the fighter down in pain, with no trauma check."""

    type: ClassVar[str] = "put_down"
    seconds: int
    roll: Sum


@event_class
class Mishap(FighterEvent):
    """One result of the fumble table."""

    type: ClassVar[str] = "mishap"
    mishap: str
    roll: Sum
    words: str
    rolls: tuple[str, ...]
