"""A `[[talent]]` table, and the entry by which a fighter has one."""

from collections.abc import Mapping
from typing import Annotated, ClassVar, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from tactics.common.catalog import Entry
from tactics.common.errors import InputError
from tactics.common.names import fold
from tactics.common.schema import IN_FEET, ONE_OR_MORE, Model, Name, Number, Prose, Whole, one_of
from tactics.dice import Dice
from tactics.hackmaster.character.fields import Amount, DiceText, Modifier

MOST_DICE, MOST_SIDES = 10, 100
PENALTIES = {
    "armor_defense": "armor's penalty to defense",
    "armor_initiative": "armor's penalty to initiative",
    "armor_speed": "armor's penalty to speed",
    "off_hand": "the off hand's penalty to damage",
    "defensive": "the defensive style's penalty to attack",
    "called_shot": "the foe's bonus against a called shot",
    "aiming": "the penalty to defense while aiming",
    "spell_fatigue": "spell fatigue's penalty to defense",
}
"""What a talent may cancel or halve."""


def _few(dice: Dice) -> Dice:
    if len(dice.dice) > MOST_DICE or any(die.sides > MOST_SIDES for die in dice.dice):
        raise InputError(f"a talent rolls at most {MOST_DICE} dice, of at most {MOST_SIDES} sides")
    if len(dice.dice) + dice.plus < 1:
        raise InputError(f"{dice} can come to less than 1")
    return dice


FewDice = Annotated[DiceText, AfterValidator(_few)]
Steps = Annotated[Whole, Field(ge=-7, le=7)]
Penalties = Annotated[list[Annotated[str, one_of("penalty", tuple(PENALTIES))]], ONE_OR_MORE]


class Numbers(Model):
    """What a bonus or a talent adds to the numbers of a sheet."""

    attack: Modifier = 0
    speed: Modifier = 0
    initiative: Modifier = 0
    defense: Modifier = 0
    damage: Modifier = 0
    reach: Annotated[Number, Field(ge=-10, le=10), IN_FEET] = 0
    dr: Modifier = 0
    hp: Modifier = 0
    threshold: Modifier = 0


class TalentModifiers(Numbers):
    threshold_percent: Annotated[Whole, Field(ge=-100, le=100)] = 0
    saves: Modifier = 0
    shield: Modifier = 0
    """To defense, while his shield counts."""
    first_defense: Modifier = 0
    """To defense, against each foe's first melee attack."""
    called_defense: Modifier = 0
    """To defense, against a called shot."""
    spell_fatigue: Modifier = 0
    """To the seconds for which it lasts."""
    knockback_size: Steps = 0
    initiative_die: Steps = 0
    """The steps by which the die is better."""


class LastStand(Model):
    hp: FewDice
    lasts: FewDice


class Talent(Entry):
    hints: ClassVar[Mapping[str, str]] = {
        fold(number): f"write modifiers = {{ {number} = 1 }}" for number in TalentModifiers.model_fields
    }

    description: Prose = ""
    cost: Amount = 0
    """In building points."""
    times: Annotated[Whole, Field(ge=1, le=100)] = 1
    """How often one fighter may take it, or take it for one weapon."""
    per_weapon: Annotated[str, one_of("kind of weapon", ("any", "melee", "missile"))] | None = None

    modifiers: TalentModifiers = Field(default_factory=TalentModifiers)
    cancels: Penalties = Field(default_factory=list)
    halves: Penalties = Field(default_factory=list)
    saves_against: dict[Name, Modifier] = Field(default_factory=dict)
    """Modifiers to a save, by a spell's name, kind, state or save."""
    trauma_die: Annotated[Whole, Field(ge=2, le=20)] | None = None
    critical_from: Annotated[Whole, Field(ge=15, le=19)] | None = None
    range_counts: Annotated[Number, Field(ge=0.1, le=1)] | None = None
    """The share of a shot's distance that decides its range band."""
    aiming: FewDice | None = None
    """The seconds that his own called shots take."""
    foes_aiming: FewDice | None = None
    """The seconds that a called shot at him takes."""
    dodges_missiles: bool = False
    defends_while_casting: bool = False
    cleaves: bool = False
    last_stand: LastStand | None = None

    @model_validator(mode="after")
    def _does_something(self) -> Self:
        effects = type(self).model_fields.keys() - {*Entry.model_fields, "description", "cost", "times", "per_weapon"}
        if not self.model_dump(include=effects, exclude_defaults=True, warnings=False):
            raise InputError("it does nothing; give it an effect, such as modifiers = { attack = 1 }")
        return self


class TalentTaken(Model):
    name: Annotated[str, one_of("talent")]
    weapon: Annotated[str, one_of("weapon")] | None = None


TalentsTaken = Annotated[
    list[Annotated[TalentTaken, BeforeValidator(lambda each: {"name": each} if isinstance(each, str) else each)]],
    ONE_OR_MORE,
    Field(max_length=200),
]
