"""Weapons, armor, shields, races and classes, as the tables in assets/ give them."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Self

from pydantic import Field, model_validator

from tactics.common.catalog import Entry
from tactics.common.errors import InputError
from tactics.common.schema import IN_FEET, Name, Number, Whole, one_of
from tactics.engine.orders.weapons import SHAPES
from tactics.engine.state.events import Item
from tactics.engine.state.spell import Spell
from tactics.hackmaster.character.fields import DAMAGE_TYPES, Amount, DiceText, Feet, Modifier, Seconds
from tactics.hackmaster.character.origins import CharacterClass, Race
from tactics.hackmaster.talents.talent import Talent

SHORTEST_WAIT = {"small": 2, "medium": 3, "large": 4}
PROFICIENCY_STEPS = {"minimal": 1, "low": 2, "medium": 4, "high": 6}
"""By a weapon's skill level: the building points that proficiency costs, which is also the penalty for lacking it."""

FourSteps = Annotated[tuple[Annotated[Whole, Field(ge=1, le=2000), IN_FEET], ...], Field(min_length=4, max_length=4)]


class Weapon(Entry):
    damage: DiceText
    speed: Seconds
    reach: Feet = 0
    jab_speed: Seconds | None = None
    jab_damage: DiceText | None = None
    size: Annotated[str, one_of("size", tuple(SHORTEST_WAIT))] = "medium"
    type: Annotated[str, one_of("type", DAMAGE_TYPES)] = "hacking"
    hands: Annotated[Whole, Field(ge=1, le=2)] = 1
    polearm: bool = False
    set_for_charge: bool = False
    natural: bool = False
    full_defense: bool = False
    """Whether the two-handed style has no -4 against any attack with it, and not only against the first."""
    dr_ignored: Amount = 0
    skill: Annotated[str, one_of("skill", tuple(PROFICIENCY_STEPS))] = "low"
    ranges: FourSteps | None = None
    thrown: bool = False
    shape: Annotated[str, one_of("shape", SHAPES)] | None = None
    on_hit: Name | None = None
    """The power that takes effect on a blow that wounds."""

    @model_validator(mode="after")
    def _check_ranges(self) -> Self:
        if self.thrown and not self.ranges:
            raise InputError("a thrown weapon needs `ranges`, such as [20, 30, 40, 60]")
        if self.ranges and list(self.ranges) != sorted(self.ranges):
            raise InputError("ranges: give the four bands from the nearest to the farthest")
        return self

    @cached_property
    def item(self) -> Item:
        return Item(self.name, self.shape or self._usual_shape(), self.reach, (self.ranges or (0,))[-1], self.hands)

    def _usual_shape(self) -> str:
        if self.natural:
            return "none"
        if self.ranges and not self.thrown:
            return "bow"
        if self.polearm or self.thrown:
            return "spear" if self.type == "piercing" else "axe"
        return "club" if self.type == "crushing" else "sword"


class Armor(Entry):
    weight: Annotated[str, one_of("class", ("none", "light", "medium", "heavy"))] = Field("light", alias="class")
    dr: Amount
    defense: Modifier = 0
    initiative: Modifier = 0
    speed: Modifier = 0
    fast_move: Annotated[Number, Field(ge=0.5, le=1)] = 1


class Shield(Entry):
    defense: Modifier
    dr: Amount
    cover: Amount
    break_steps: FourSteps
    bash: DiceText
    bash_force: Whole
    bash_feats: bool
    width: Feet
    fatigue: Amount

    @cached_property
    def item(self) -> Item:
        return Item(f"{self.name} shield" if self.name != "buckler" else self.name, "shield", self.width)

    @cached_property
    def as_weapon(self) -> Weapon:
        return Weapon(name=self.item.name, damage=self.bash, speed=10, size="small", type="crushing", shape="none")


@dataclass(frozen=True, eq=False)
class Catalog:
    """Every weapon, armor, shield, race, class, spell and talent, by name."""

    weapons: dict[str, Weapon]
    armor: dict[str, Armor]
    shields: dict[str, Shield]
    races: dict[str, Race]
    classes: dict[str, CharacterClass]
    spells: Mapping[str, Spell]
    talents: Mapping[str, Talent]

    @cached_property
    def fists(self) -> Weapon:
        return self.weapons["unarmed"]
