"""The keys of a HackMaster `[[fighter]]`."""

from collections.abc import Mapping
from typing import Annotated, Any, ClassVar

from pydantic import Field, JsonValue, PlainValidator, TypeAdapter, ValidationError

from tactics.common.errors import InputError
from tactics.common.names import fold
from tactics.common.schema import (
    IN_FEET,
    IN_POUNDS,
    IN_SECONDS,
    ONE_OR_MORE,
    OR_NONE,
    Model,
    Name,
    Number,
    Table,
    Whole,
    one_of,
)
from tactics.engine.state.order import MAX_SECONDS
from tactics.engine.state.setup import FighterEntry
from tactics.engine.state.spell import SpellKeys
from tactics.hackmaster.character import stat_block
from tactics.hackmaster.character.abilities import TOP_CON, TOP_SCORE, Score
from tactics.hackmaster.character.fields import Amount, DiceText, Modifier, Seconds, Size, either
from tactics.hackmaster.talents.talent import Numbers, TalentsTaken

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


class Bonus(Numbers):
    weapon: WeaponName | None = None
    """The one weapon that it is for, if it is not for all."""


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


class UnusedKeys(Model):
    """What a character sheet holds and no fight uses. Each is kept as it is written."""

    looks: JsonValue = None
    honor: JsonValue = None
    fame: JsonValue = None
    xp: JsonValue = None
    skills: JsonValue = None
    alignment: JsonValue = None
    age: JsonValue = None
    height: JsonValue = None
    weight: JsonValue = None
    sex: JsonValue = None
    deity: JsonValue = None
    player: JsonValue = None
    handedness: JsonValue = None
    languages: JsonValue = None
    quirks: JsonValue = None
    flaws: JsonValue = None
    equipment: JsonValue = None
    money: JsonValue = None
    treasure: JsonValue = None
    description: JsonValue = None


class Character(UnusedKeys, stat_block.StatBlock, SpellKeys, FighterEntry):
    hints: ClassVar[Mapping[str, str]] = {
        **FighterEntry.hints,
        **stat_block.HINTS,
        "style": 'write `fighting_style`, as in fighting_style = "two_handed"',
        **dict.fromkeys(("arrows", "bolts"), "write `ammo`"),
        "encumbrance": "write the pounds that he carries, without his armor, as in load = 40",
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
    offhand: Annotated[WeaponName | None, OR_NONE] = None
    second_shield: Annotated[Annotated[str, one_of("shield")] | None, OR_NONE] = None
    fighting_style: Annotated[Annotated[str, one_of("fighting style")] | None, OR_NONE] = None
    ammo: (
        Annotated[int | dict[str, int], either(lambda value: isinstance(value, dict), dict[WeaponName, Amount], Amount)]
        | None
    ) = None
    weapon_quality: Quality = 0
    offhand_quality: Quality = 0
    shield_quality: Quality = 0
    proficient: Weapons | None = None
    specialization: dict[WeaponName, Specialization] = Field(default_factory=dict)
    backstab: bool = False
    luck_points: Amount = 0
    talents: TalentsTaken = Field(default_factory=list)
    load: Annotated[Number, Field(ge=0, le=100_000), IN_POUNDS] = 0
    near_perfect: Annotated[Annotated[str, one_of("unarmed style")] | None, OR_NONE] = None

    attack: Modifier | None = None
    defense: Modifier | None = None
    initiative: Modifier | None = None
    threshold: Annotated[Whole, Field(ge=0, le=100_000)] | None = None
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

    @classmethod
    def respell(cls, table: Mapping[str, Any]) -> Table:
        """The table with each known key in its own spelling, which for a short name such as `init` is the full one."""
        respelled = super().respell(table)
        for key in [key for key in respelled if fold(key) in stat_block.SHORT_KEYS]:
            if (spelling := stat_block.SHORT_KEYS[fold(key)]) in respelled:
                raise InputError(f"{spelling} is given twice, once as {key!r}; keep one")
            respelled[spelling] = respelled.pop(key)
        return respelled
