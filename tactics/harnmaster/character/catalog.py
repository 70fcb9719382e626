"""Weapons, shields and armor, as the tables in assets/ give them."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Self

from pydantic import Field, model_validator

from tactics.common.catalog import Entry, bundled_table
from tactics.common.errors import InputError
from tactics.common.schema import IN_FEET, IN_POUNDS, ONE_OR_MORE, Model, Name, Number, Whole, one_of
from tactics.engine.orders.weapons import SHAPES
from tactics.engine.state.events import Item
from tactics.engine.state.spell import Spell
from tactics.harnmaster.character.body import ASPECTS, LIMBS, Layer, body_plan

RANGE_BANDS = {"short": 0, "medium": -20, "long": -40, "extreme": -80}
MATERIALS = {each["name"]: each for each in bundled_table("harnmaster", "armor")["material"]}

Modifier = Annotated[Whole, Field(ge=-200, le=200)]
Impact = Annotated[Whole, Field(ge=0, le=100)]
Pounds = Annotated[Number, Field(ge=0, le=1000), IN_POUNDS]
Aspect = Annotated[str, one_of("aspect", ASPECTS)]
_PLACES = dict.fromkeys(place for body in ("humanoid", "horse", "beast") for place in body_plan(body).places)
PlaceName = Annotated[str, one_of("location", _PLACES)]
Limb = Annotated[str, one_of("limb", LIMBS)]
_BY_BAND = Field(min_length=len(RANGE_BANDS), max_length=len(RANGE_BANDS))


class Missile(Model):
    velocity: Annotated[str, one_of("velocity", ("low", "high"))]
    """"low" for a weapon that is thrown and so leaves the hand; "high" for one that shoots."""
    aspect: Aspect = "point"
    ranges: Annotated[tuple[Annotated[Whole, Field(ge=1, le=2000), IN_FEET], ...], _BY_BAND]
    impacts: Annotated[tuple[Impact, ...], _BY_BAND]
    loads: bool = False
    """Whether the weapon takes a turn to load after each shot."""

    @model_validator(mode="after")
    def _check_ranges(self) -> Self:
        if list(self.ranges) != sorted(self.ranges):
            raise InputError("ranges: give the four bands from the nearest to the farthest")
        return self

    @property
    def is_thrown(self) -> bool:
        return self.velocity == "low"

    def band(self, feet: int) -> tuple[str, int]:
        """The name of the range band that this distance falls in, and the missile's impact there."""
        number = sum(feet > limit for limit in self.ranges[:-1])
        return list(RANGE_BANDS)[number], self.impacts[number]


class Weapon(Entry):
    skill: Name
    weight: Pounds = 0
    quality: Annotated[Whole, Field(ge=1, le=30)] | None = None
    attack: Modifier = 0
    defense: Modifier = 0
    one_hand_penalty: Annotated[Whole, Field(ge=-200, le=0)] = 0
    impact: dict[Aspect, Impact] = Field(default_factory=dict)
    reach: Annotated[Number, Field(ge=0, le=30), IN_FEET] = 0
    missile: Missile | None = None
    melee_first: bool = False
    """Whether an AI keeps the weapon in hand although it could be thrown."""
    natural: bool = False
    limb: Limb | None = None
    """For a natural weapon that is a wing, tail or tentacle: which one. Its hits then push, trip or hold."""
    width: Annotated[Number, Field(ge=0.5, le=10), IN_FEET] = 2
    shape: Annotated[str, one_of("shape", SHAPES)] | None = None
    on_hit: Name | None = None
    """The power that takes effect on a blow that injures."""

    @model_validator(mode="after")
    def _check_it_strikes(self) -> Self:
        if not self.impact and (self.is_shield or not self.missile):
            raise InputError("give its `impact`, such as { blunt = 3, edge = 5 }, or its `missile`")
        if self.limb and not self.natural:
            raise InputError(f"a {self.limb} is part of a body; add natural = true")
        if self.natural and not self.impact:
            raise InputError("a natural weapon needs an `impact`")
        return self

    @property
    def is_shield(self) -> bool:
        return self.skill == "shield"

    @cached_property
    def aspects(self) -> tuple[str, ...]:
        """The aspects with which the weapon can strike in melee, the one of most impact first."""
        return tuple(sorted((each for each in ASPECTS if each in self.impact), key=lambda each: -self.impact[each]))

    @cached_property
    def item(self) -> Item:
        if self.is_shield:
            return Item(self.name, "shield", self.width)
        shot = self.missile is not None and not self.missile.is_thrown
        shape = self.shape or (
            "none" if self.natural else "bow" if shot else _USUAL_SHAPES[(*self.aspects, "point")[0]]
        )
        range_ft = self.missile.ranges[-1] if self.missile and not self.melee_first else 0
        return Item(self.name, shape, self.reach, range_ft, 2 if shot and shape != "sling" else 1)


_USUAL_SHAPES = {"edge": "sword", "point": "spear", "blunt": "club"}


class Armor(Entry):
    material: Annotated[str, one_of("material", tuple(MATERIALS))]
    weight: Pounds = 0
    covers: Annotated[list[PlaceName], ONE_OR_MORE]
    protection: dict[Aspect, Impact] = Field(default_factory=dict)
    """What the piece stops, for any aspect in which it differs from its material."""

    def layer(self, quality: int = 0) -> Layer:
        stops = {aspect: MATERIALS[self.material][aspect] for aspect in ASPECTS} | self.protection
        return Layer(self.material, stops, self.covers, quality)


@dataclass(frozen=True, slots=True)
class Catalog:
    """Every weapon, piece of armor and power, by name. Shields are among the weapons."""

    weapons: Mapping[str, Weapon]
    armor: Mapping[str, Armor]
    spells: Mapping[str, Spell]

    @property
    def combat_skills(self) -> list[str]:
        """The skills that a fight uses: three general ones, each kind of weapon, and each weapon."""
        kinds = [weapon.skill for weapon in self.weapons.values()]
        return list(dict.fromkeys(("initiative", "dodge", "riding", *kinds, *self.weapons)))

    @property
    def shields(self) -> dict[str, Weapon]:
        return {name: weapon for name, weapon in self.weapons.items() if weapon.is_shield}

    @property
    def natural(self) -> dict[str, Weapon]:
        return {name: weapon for name, weapon in self.weapons.items() if weapon.natural}

    @property
    def wielded(self) -> dict[str, Weapon]:
        """The weapons that can be held in the weapon hand: neither shields nor natural weapons."""
        return {name: weapon for name, weapon in self.weapons.items() if not (weapon.is_shield or weapon.natural)}
