"""The keys of a monster's stat block, and the weapon that they make."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, PlainValidator, model_validator

from tactics.common.errors import InputError
from tactics.common.names import fold
from tactics.common.schema import IN_FEET, OR_NONE, Model, Name, Number, Whole, one_of
from tactics.dice import Dice
from tactics.engine.state.order import PACES
from tactics.hackmaster.character.catalog import Weapon
from tactics.hackmaster.character.fields import DAMAGE_TYPES, Amount, Feet, Modifier, Seconds, either, or_dice

MOST_HP = 100_000
NEVER = "n/a"
"""The `trauma_save` of a creature that never checks."""
_USUAL_REACH_FT = {"short": 1, "medium": 3, "long": 5}
SHORT_KEYS = {"init": "initiative", "topsave": "trauma_save", "knockback": "knockback_size", "luck": "luck_points"}
"""Other names for keys, as sheets and bestiaries print them, by their folded form."""
HINTS = {
    "poison": 'write on_hit = "venom"; or for your own figures on_hit = "my poison", and a [[power]] with '
    'name = "my poison", save = "physical", against = (its virulence factor) and damage = (its dice)',
    "special": 'name a special attack in `powers`, as in powers = ["clinging web"], or in `on_hit`; '
    "`tactics list spells` has the names. Text that is only to be read goes in `notes`",
}


class DrByType(Model):
    hacking: Amount | None = None
    piercing: Amount | None = None
    crushing: Amount | None = None
    other: Amount | None = None
    """Against any type that is left out, and against hazards."""

    @model_validator(mode="after")
    def _covers_every_type(self) -> Self:
        if self.other is None and (missing := [each for each in DAMAGE_TYPES if getattr(self, each) is None]):
            raise InputError(f"give {' and '.join(missing)} too, or `other` for every type that is left out")
        return self

    def against(self, damage_type: str | None) -> int:
        """Ours: harm of no type meets `other`, or else the least of the three."""
        given: dict[str | None, int] = {name: dr for name, dr in self if dr is not None}
        return given.get(damage_type, given.get("other", min(given.values())))


def _paces(value: Any) -> Any:
    feet = value.split("/") if isinstance(value, str) else value
    if not isinstance(feet, list | tuple) or len(feet) != len(PACES):
        raise InputError('give crawl, walk, jog, run and sprint, as in "2.5/5/10/15/20"; or write `walk` alone')
    return feet


def _reach(value: Any) -> Any:
    if isinstance(value, str) and fold(value) in _USUAL_REACH_FT:
        raise InputError(f"write it in feet: for {value!r}, about reach = {_USUAL_REACH_FT[fold(value)]}")
    return value


def _never_checks(value: object) -> bool:
    return isinstance(value, str) and fold(value) in (NEVER, "na", "none", "immune", "never")


class StatBlock(Model):
    """Finished numbers. With dice for `damage`, they also make the weapon in his hand."""

    hp: Annotated[int | Dice, or_dice(Annotated[Whole, Field(ge=1, le=MOST_HP)])] | None = None
    damage: Annotated[int | Dice, or_dice(Modifier)] | None = None
    speed: Annotated[Seconds | None, OR_NONE] = None
    reach: Annotated[Feet | None, OR_NONE, BeforeValidator(_reach)] = None
    damage_type: Annotated[Annotated[str, one_of("damage type", DAMAGE_TYPES)] | None, OR_NONE] = None
    weapon_name: Name = "natural weapon"
    on_hit: Annotated[Annotated[str, one_of("spell")] | None, OR_NONE] = None
    dr: Annotated[int | DrByType, either(lambda value: isinstance(value, dict), DrByType, Amount)] | None = None
    trauma_save: (
        Annotated[int | str, either(_never_checks, Annotated[str, PlainValidator(lambda _: NEVER)], Amount)] | None
    ) = None
    movement: (
        Annotated[tuple[Annotated[Number, Field(ge=0.5, le=260), IN_FEET], ...], BeforeValidator(_paces)] | None
    ) = None

    @property
    def damage_dice(self) -> Dice | None:
        return self.damage if isinstance(self.damage, Dice) else None


def faults(block: StatBlock, *, names_a_weapon: bool) -> Iterator[str]:
    missing = [key for key in ("speed", "reach") if getattr(block, key) is None]
    if block.damage_dice and missing and not names_a_weapon:
        yield f"damage: dice make a weapon of his own, which needs {' and '.join(missing)} too"
    for key in () if block.damage_dice else ("speed", "reach"):
        if key not in missing:
            yield f"{key}: it goes with dice for `damage`, or with a weapon, as in with.longsword.{key}"
    for key in () if block.damage_dice or names_a_weapon else ("damage_type", "on_hit"):
        if getattr(block, key):
            yield f"{key}: it needs a `weapon`, or dice for `damage`"
    if isinstance(block.hp, Dice) and len(block.hp.dice) + block.hp.plus < 1:
        yield f"hp: {block.hp} can come to less than 1"
    if block.movement and list(block.movement) != sorted(block.movement):
        yield "movement: give the five paces from the slowest to the fastest"


def own_weapon(block: StatBlock, size: str) -> Weapon:
    """The natural weapon of a block that has dice and names no weapon. Ours: by default it crushes."""
    assert block.damage_dice is not None
    return Weapon(
        name=block.weapon_name,
        damage=block.damage_dice,
        speed=block.speed or 1,
        reach=block.reach or 0,
        size={"tiny": "small", "small": "small", "medium": "medium"}.get(size, "large"),
        type="crushing",
        natural=True,
    )


def as_the_block_has_it(block: StatBlock, weapon: Weapon) -> Weapon:
    changes: Mapping[str, str | None] = {"type": block.damage_type, "on_hit": block.on_hit}
    given = {key: value for key, value in changes.items() if value}
    return weapon.model_copy(update=given) if given else weapon
