"""The keys of a HackMaster `[[fighter]]`."""

from collections.abc import Mapping
from typing import Annotated, ClassVar

from pydantic import Field, PlainValidator, TypeAdapter, ValidationError

from tactics.common.errors import InputError
from tactics.common.names import fold
from tactics.common.schema import IN_FEET, IN_SECONDS, ONE_OR_MORE, OR_NONE, Model, Name, Number, Whole, one_of
from tactics.engine.state.order import MAX_SECONDS
from tactics.engine.state.setup import FighterEntry
from tactics.engine.state.spell import SpellKeys
from tactics.hackmaster.character.abilities import TOP_CON, TOP_SCORE, Score
from tactics.hackmaster.character.catalog import Amount, DiceText, Modifier, Seconds, Size

ScoreText = Annotated[Score, PlainValidator(Score.parse)]
WeaponName = Annotated[str, one_of("weapon")]
Weapons = Annotated[list[WeaponName], ONE_OR_MORE]
Step = Annotated[Whole, Field(ge=0, le=5)]
Quality = Annotated[Whole, Field(ge=-4, le=20)]


class Specialization(Model):
    attack: Step = 0
    speed: Step = 0
    initiative: Step = 0
    defense: Step = 0
    damage: Step = 0


class Bonus(Model):
    attack: Modifier = 0
    speed: Modifier = 0
    initiative: Modifier = 0
    defense: Modifier = 0
    damage: Modifier = 0


class Column(Model):
    """The finished numbers for one weapon, copied from its column on a paper character sheet."""

    attack: Modifier | None = None
    defense: Modifier | None = None
    initiative: Modifier | None = None
    damage: Modifier | None = None
    speed: Seconds | None = None
    reach: Annotated[Number, Field(ge=-5, le=30), IN_FEET] | None = None
    dice: DiceText | None = None


class OldEffect(Model):
    """A wound effect brought from an earlier fight."""

    location: Annotated[str, one_of("location", ("legs", "arms", "body", "head"))]
    severity: Annotated[Whole, Field(ge=1, le=10_000)]


def _save(value: object) -> int | str:
    if isinstance(value, str) and fold(value) == "immune":
        return "immune"
    try:
        return TypeAdapter(Modifier).validate_python(value)
    except ValidationError:
        raise InputError(f'must be a whole number or "immune", not {value!r}') from None


Save = Annotated[int | str, PlainValidator(_save)]


class Saves(Model):
    physical: Save | None = None
    mental: Save | None = None
    dodge: Save | None = None


class Character(SpellKeys, FighterEntry):
    hints: ClassVar[Mapping[str, str]] = {
        **FighterEntry.hints,
        **{key: f"it goes with a weapon, as in with.longsword.{key}" for key in ("speed", "reach")},
    }

    profession: Annotated[Annotated[str, one_of("class")] | None, OR_NONE] = Field(None, alias="class")
    level: Annotated[Whole, Field(ge=1, le=20)] = 1
    race: Annotated[str, one_of("race")] = "human"
    strength: ScoreText = Field(Score(), alias="str")
    dexterity: ScoreText = Field(Score(), alias="dex")
    constitution: Annotated[Whole, Field(ge=1, le=TOP_CON)] = Field(10, alias="con")
    intelligence: Annotated[Whole, Field(ge=1, le=TOP_SCORE)] = Field(10, alias="int")
    wisdom: Annotated[Whole, Field(ge=1, le=TOP_SCORE)] = Field(10, alias="wis")
    charisma: Annotated[Whole, Field(ge=1, le=25)] = Field(10, alias="cha")

    weapon: Annotated[WeaponName | None, OR_NONE] = None
    carried: Weapons = Field(default_factory=list)
    routine: Weapons = Field(default_factory=list)
    armor: Annotated[str, one_of("armor")] = "none"
    shield: Annotated[Annotated[str, one_of("shield")] | None, OR_NONE] = None
    weapon_quality: Quality = 0
    shield_quality: Quality = 0
    proficient: Weapons | None = None
    specialization: dict[WeaponName, Specialization] = Field(default_factory=dict)
    near_perfect: Annotated[Annotated[str, one_of("unarmed style")] | None, OR_NONE] = None

    hp: Annotated[Whole, Field(ge=1, le=100_000)] | None = None
    attack: Modifier | None = None
    defense: Modifier | None = None
    initiative: Modifier | None = None
    damage: Modifier | None = None
    dr: Amount | None = None
    threshold: Annotated[Whole, Field(ge=0, le=100_000)] | None = None
    trauma_save: Amount | None = None
    feat_of_strength: Modifier | None = None
    feat_of_agility: Modifier | None = None
    size: Size | None = None
    knockback_size: Size | None = None
    walk: Annotated[Number, Field(ge=1, le=60), IN_FEET] | None = None
    columns: dict[WeaponName, Column] = Field(default_factory=dict, alias="with")
    bonus: dict[Name, Bonus] = Field(default_factory=dict)

    saves: Saves = Field(default_factory=Saves)
    spell_points: Annotated[Whole, Field(ge=0, le=100_000)] | None = None

    start: Annotated[Whole, Field(ge=1, le=MAX_SECONDS), IN_SECONDS] | None = None
    initiative_die: Annotated[Whole, Field(ge=2, le=1000)] = 12
    wounds: Annotated[list[Annotated[Whole, Field(ge=1)]], ONE_OR_MORE] = Field(default_factory=list)
    wound_effects: list[OldEffect] = Field(default_factory=list)
    prone: bool = False
    undead: bool = False
    tenacity: Annotated[Annotated[str, one_of("tenacity")] | None, OR_NONE] = None
    confidence: Name | None = None
