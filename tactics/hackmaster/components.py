"""HackMaster's own components. A fighter also has a `Sheet`, his current `Abilities` and the `Arm` that he holds."""

from dataclasses import dataclass, field
from typing import ClassVar

from tactics.dice import Sum
from tactics.engine.state.components import State
from tactics.engine.state.fighter import Fighter
from tactics.grid.geometry import Point
from tactics.hackmaster.character.catalog import Shield, Weapon
from tactics.hackmaster.character.fighting_styles import FightingStyle


@dataclass(slots=True)
class Health:
    hp: int
    wounds: list[int]


@dataclass(slots=True)
class LastingEffects:
    """The location and severity of each wound effect that a fighter bears."""

    effects: list[tuple[str, int]]


@dataclass(slots=True, eq=False)
class Piece:
    """One weapon, in a hand, on a belt or on the floor."""

    weapon: Weapon
    quality: int = 0


@dataclass(slots=True)
class Hands:
    held: Piece | None
    shield: Shield | None
    carried: list[Piece]
    routine: list[Piece]
    """The weapons that he uses in turn, the next one first."""
    style: FightingStyle | None = None
    """The fighting style that he has chosen. `Grip` says whether he can now use it."""
    off: Piece | None = None
    second_shield: Shield | None = None


@dataclass(slots=True)
class Count:
    """The second at which a fighter may next attack."""

    due: int = 1
    shown: int = 0
    """The second that the latest `Due` event gave, which allows for surprise and pain."""
    reloading: bool = False
    """The wait follows a shot, so a lull in the fight does not shorten it."""


@dataclass(slots=True)
class TwoCounts:
    """The second at which each of two weapons is due. `Count` has the earlier. The main hand's first blow adds this."""

    main: int
    off: int


@dataclass(slots=True)
class Burdens:
    """The temporary modifiers that a fighter's moves, retreats and styles have brought him."""

    attack: dict[str, int] = field(default_factory=dict)
    """Modifiers to his next attack."""
    defense: dict[str, int] = field(default_factory=dict)
    """Modifiers to his defense until his next attack."""
    next_defense: dict[str, int] = field(default_factory=dict)
    """Modifiers to his next defense roll only."""
    style: dict[str, int] = field(default_factory=dict)
    """His current style's change to attack, which a free maneuver keeps."""
    no_dex_until: int = 0
    has_defended: bool = False
    """Whether he has met a melee attack since his own last attack, and so has used any ready defense."""


@dataclass(slots=True)
class PastOpponents:
    """The foes, by entity, whom a fighter has attacked or been attacked by in melee."""

    foes: set[int] = field(default_factory=set)


@dataclass(slots=True)
class PastAttackers:
    """The foes, by entity, who have attacked a fighter in melee. It is kept only for one whose talent asks."""

    foes: set[int] = field(default_factory=set)


@dataclass(slots=True)
class OwedAttacks:
    blows: list[tuple[int, Fighter]]
    """The second and the target of each free attack that the fighter is owed."""


@dataclass(slots=True)
class Surprised(State):
    name: ClassVar[str] = "surprised"
    until: int


@dataclass(slots=True)
class InPain(State):
    name: ClassVar[str] = "pain"
    until: int


@dataclass(slots=True)
class Unconscious:
    until: int


@dataclass(slots=True)
class Parrying(State):
    """The fighter has given up an attack for a full parry, which lasts until he next attacks."""

    name: ClassVar[str] = "parrying"


@dataclass(slots=True)
class Overextended(State):
    """The fighter's last attack was aggressive, so he cannot parry, give ground or scamper until his next."""

    name: ClassVar[str] = "overextended"


@dataclass(slots=True)
class Aiming(State):
    """The fighter has begun a called shot. His `Count` says when the blow may land."""

    name: ClassVar[str] = "aiming"
    target: Fighter
    aim: str


@dataclass(slots=True)
class Braced(State):
    """The fighter has set his weapon against a charge. It lasts until he moves or changes weapon."""

    name: ClassVar[str] = "set"
    moves: int
    weapon: Weapon


@dataclass(slots=True)
class Charging(State):
    name: ClassVar[str] = "charging"
    start: Point
    moves: int


@dataclass(slots=True)
class HeldAtBay(State):
    name: ClassVar[str] = "held_at_bay"
    by: Fighter


@dataclass(slots=True)
class Warding:
    """The fighter's current order is to hold this foe at bay."""

    against: Fighter


@dataclass(slots=True)
class Routed(State):
    name: ClassVar[str] = "routed"


@dataclass(slots=True)
class Bleeding(State):
    name: ClassVar[str] = "bleeding"
    wounds: list[tuple[int, int]]
    """For each bleeding wound, the second when it was made and the seconds between one lost hit point and the next."""


@dataclass(slots=True)
class Lamed:
    top_pace: str


@dataclass(slots=True)
class Hobbled:
    """A critical hit has left the fighter this share of his pace."""

    share: float


@dataclass(slots=True)
class OneArmed:
    """A wound has cost the fighter the use of an arm."""


@dataclass(slots=True)
class Sprinted:
    seconds: int = 0


@dataclass(slots=True)
class RaisedAlarm:
    """The fighter has raised the alarm, which a side may do once."""


@dataclass(slots=True)
class SawHalfFall:
    """The fighter has made his one morale check for the loss of half his side."""


@dataclass(slots=True)
class FreshWounds:
    """The wounds taken this second, kept until pain and morale have been checked."""

    wounds: list[int]
    failed_unrolled: tuple[int, ...] = ()
    """Those among them that have put him down with no trauma check."""


@dataclass(slots=True)
class PendingEffect:
    location: str
    severity: Sum
    wound: int


@dataclass(slots=True)
class PendingEffects:
    """The wound effects taken this second, which `WoundEffectSystem` has yet to apply."""

    effects: list[PendingEffect]
