"""The components of spells and timed effects, and the few questions that other rules ask of them."""

from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from tactics.dice import Modifiers
from tactics.engine.state.components import State
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.order import Order
from tactics.engine.state.spell import Spell
from tactics.grid.terrain import LaidGround

EffectParts = tuple[tuple[str, str, int], ...]
"""For each modifier of a fighter's timed effects: the number that it changes, its name, and the amount."""


@dataclass(slots=True)
class Known:
    """One spell or power on a fighter's list."""

    spell: Spell
    uses: int | None
    """The uses that are left, or None if only spell points limit it."""
    cost: int | None
    """The spell points that a casting costs, or None if he pays none for it."""
    spent: int = 0
    is_power: bool = False
    """True for a potion or a monster's gift, which rest does not give back."""


@dataclass(slots=True)
class Repertoire:
    known: dict[str, Known]
    points: int | None


@dataclass(slots=True)
class Casting(State):
    name: ClassVar[str] = "casting"
    spell: Spell
    order: Order
    goes_off_at: int
    is_wounded: bool = False


@dataclass(slots=True)
class Triggered:
    """The powers that a fighter's blows have set off in this second, each with its victim."""

    powers: list[tuple[Spell, Fighter]]


@dataclass(slots=True)
class Effect:
    """One timed effect on one fighter."""

    name: str
    by: Fighter
    modifiers: Modifiers
    state: str | None
    until: int | None
    """The second at whose start it ends, or None if it lasts the fight."""
    spell: Spell | None = None
    next_at: int | None = None
    """The second at which its damage or healing next comes again."""
    potency: int = 0
    """The total that the victim's save was rolled against, which a held man must beat to slip free."""


@dataclass(slots=True)
class Affected:
    effects: dict[str, Effect]


class EffectModifiers(NamedTuple):
    parts: EffectParts


@dataclass(slots=True)
class LingeringGround:
    """The component of the ground that a spell has left, which is an entity of its own."""

    ground: LaidGround
    by: Fighter
    until: int | None


@dataclass(slots=True)
class Held(State):
    name: ClassVar[str] = "held"


@dataclass(slots=True)
class Asleep(State):
    name: ClassVar[str] = "asleep"


@dataclass(slots=True)
class Paralyzed(State):
    name: ClassVar[str] = "paralyzed"


@dataclass(slots=True)
class Blind(State):
    name: ClassVar[str] = "blind"


@dataclass(slots=True)
class Frightened(State):
    name: ClassVar[str] = "frightened"


@dataclass(slots=True)
class SpellFatigued(State):
    name: ClassVar[str] = "spell_fatigue"


@dataclass(slots=True)
class Helpless:
    """The fighter is asleep or paralyzed, until this second at the latest."""

    until: int


def effect_parts(fighter: Fighter) -> EffectParts:
    modifiers = fighter.get(EffectModifiers)
    return modifiers.parts if modifiers else ()


def from_effects(fighter: Fighter, number: str, times: int = 1) -> dict[str, int]:
    """What each of a fighter's timed effects adds to one of his numbers, such as "attack", by the effect's name."""
    modifiers = fighter.get(EffectModifiers)
    return {name: by * times for each, name, by in modifiers.parts if each == number} if modifiers else {}


def fear_will_pass(fighter: Fighter) -> bool:
    """True while a timed effect frightens him. Ours: he then runs to safety, but does not leave the fight."""
    effects = fighter[Affected].effects.values() if fighter.has(Frightened) else ()
    return any(each.state == "fleeing" and each.until is not None for each in effects)


def note_wound(victim: Fighter, second: int) -> None:
    """Mark a wounded man's spell as ruined, and end his sleep with this second."""
    if casting := victim.get(Casting):
        casting.is_wounded = True
    if victim.has(Asleep):
        for effect in victim[Affected].effects.values():
            effect.until = second + 1 if effect.state == "asleep" else effect.until


def set_off(attacker: Fighter, power: Spell, victim: Fighter) -> None:
    """Have a power take effect on a victim, once the blows that are being struck have all landed."""
    (attacker.get(Triggered) or attacker.add(Triggered([]))).powers.append((power, victim))
