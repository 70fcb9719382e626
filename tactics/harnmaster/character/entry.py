"""The keys of a HârnMaster `[[fighter]]`."""

from collections.abc import Mapping
from typing import Annotated, ClassVar

from pydantic import AfterValidator, BeforeValidator, Field

from tactics.common.catalog import bundled_table
from tactics.common.schema import (
    IN_FEET,
    IN_POUNDS,
    IN_SECONDS,
    ONE_OR_MORE,
    OR_NONE,
    Model,
    Name,
    Number,
    Whole,
    one_of,
)
from tactics.engine.state.fighter import BODIES
from tactics.engine.state.order import MAX_SECONDS
from tactics.engine.state.setup import FighterEntry
from tactics.engine.state.spell import SpellKeys
from tactics.harnmaster.character.catalog import Aspect, Impact, Limb, Modifier, PlaceName
from tactics.harnmaster.character.paper import Background, armor_name, hexes_as_feet, skill_name

WEAR = {"none": -1, "close": 1, "always": 100}
"""By `weapon_wear` setting: a save that is made by this much or less costs the weapon a point of quality."""
GAITS = {"walk": 0.25, "trot": 0.5, "canter": 1, "gallop": 2}
"""Each gait's distance in a turn, as a multiple of the steed's Move."""
BREEDS = {each["name"]: each for each in bundled_table("harnmaster", "steeds")["steed"]}

Attribute = Annotated[Whole, Field(ge=1, le=100)]
Penalty = Annotated[Whole, Field(ge=0, le=50)]
Quality = Annotated[Whole, Field(ge=-30, le=10)]
Wielded = Annotated[str, one_of("hand weapon")]
Worn = Annotated[str, AfterValidator(armor_name)]
Skill = Annotated[Name, AfterValidator(skill_name)]
NOTHING_IS_EMPTY = BeforeValidator(lambda value: [] if isinstance(value, str) and value.lower() == "none" else value)


class Bonus(Model):
    attack: Modifier = 0
    defense: Modifier = 0


class OldInjury(Model):
    location: PlaceName
    level: Annotated[str, one_of("injury", ("M1", "S2", "S3", "G4", "G5"))]
    side: Annotated[str, one_of("side", ("left", "right"))] | None = None
    severed: bool = False
    healing_rate: Annotated[Whole, Field(ge=0, le=9)] | None = None
    """Kept for the sheet; no fight uses it."""


class Character(Background, SpellKeys, FighterEntry):
    hints: ClassVar[Mapping[str, str]] = {
        **FighterEntry.hints,
        **{key: f"it is a skill, as in skills = {{ {key} = 60 }}" for key in ("initiative", "dodge")},
        **dict.fromkeys(("hp", "wounds"), "HârnMaster has no hit points; an old wound goes in `injuries`"),
        "hearing": "write hrg",
        "smell": "write sml",
        "comeliness": "write cml",
        "gender": "write sex",
    }

    strength: Attribute = Field(10, alias="str")
    stamina: Attribute = Field(10, alias="sta")
    dexterity: Attribute = Field(10, alias="dex")
    agility: Attribute = Field(10, alias="agl")
    will: Attribute = Field(10, alias="wil")
    endurance: Attribute | None = None
    """In place of the mean of STR, STA and WIL."""
    weight: Annotated[Number, Field(ge=1, le=20_000), IN_POUNDS] = 150
    size: Annotated[str, one_of("size", tuple(BODIES))] = "medium"
    skills: dict[Skill, Annotated[Whole, Field(ge=0, le=300)]] = Field(default_factory=dict)
    bonus: dict[Name, Bonus] = Field(default_factory=dict)

    weapon: Annotated[Wielded | None, OR_NONE] = None
    carried: Annotated[list[Wielded], ONE_OR_MORE, NOTHING_IS_EMPTY] = Field(default_factory=list)
    shield: Annotated[Annotated[str, one_of("shield")] | None, OR_NONE] = None
    armor: Annotated[list[Worn], ONE_OR_MORE, NOTHING_IS_EMPTY] = Field(default_factory=list)
    weapon_quality: Quality = 0
    shield_quality: Quality = 0
    weapon_wear: Annotated[str, one_of("setting", tuple(WEAR))] = "none"

    natural_weapons: Annotated[list[Annotated[str, one_of("natural weapon")]], ONE_OR_MORE] = Field(
        default_factory=list
    )
    locations: dict[Limb, Annotated[Whole, Field(ge=2, le=30)]] = Field(default_factory=dict)
    """A beast's extra limbs, each with its share of the location d100."""
    hide: dict[Aspect, Impact] = Field(default_factory=dict)
    move: Annotated[Whole, Field(ge=5, le=1000), IN_FEET, BeforeValidator(hexes_as_feet)] | None = None
    """His Move in feet, in place of 5 for each point of AGL."""

    steed: Annotated[Annotated[str, one_of("steed", BREEDS)] | None, OR_NONE] = None
    gait: Annotated[str, one_of("gait", GAITS)] = "walk"
    steed_injuries: Annotated[list[OldInjury], Field(max_length=50)] = Field(default_factory=list)
    joust: bool = False

    baggage: Annotated[Number, Field(ge=0, le=5000), IN_POUNDS] = 0
    """The weight of what he carries beside his weapons, shield and armor."""
    encumbrance: Penalty | None = None
    fatigue: Penalty = 0
    bloodloss: Penalty = 0
    injuries: Annotated[list[OldInjury], Field(max_length=50)] = Field(default_factory=list)
    start: Annotated[Whole, Field(ge=1, le=MAX_SECONDS), IN_SECONDS] = 1
    prone: bool = False
    dead: bool = False
    morale: bool | None = None
    """Whether he tests morale. By default he does if an AI runs him."""
    confidence: Name | None = None
