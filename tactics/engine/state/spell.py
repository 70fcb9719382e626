"""A `[[spell]]` or `[[power]]` table, and the keys by which a fighter has one. Both rule sets read them."""

from collections.abc import Mapping
from typing import Annotated, Any, ClassVar, Self

from pydantic import Field, PlainValidator, PrivateAttr, TypeAdapter, ValidationError, model_validator

from tactics.common.catalog import Entry
from tactics.common.errors import InputError
from tactics.common.names import find
from tactics.common.schema import IN_FEET, IN_SECONDS, ONE_OR_MORE, OR_NONE, Model, Name, Prose, Whole, one_of
from tactics.dice import Dice

MAX_RANGE_FT, MAX_AREA_FT, MAX_CASTING_S, MAX_LASTING_S, MAX_FORCE = 2000, 100, 600, 86_400, 1000
MAX_SPELL_DICE, MAX_SPELL_FACES = 40, 400
SAVES = ("physical", "mental", "dodge")
STATES = ("prone", "pain", "fleeing", "held", "asleep", "paralyzed", "blind")
GROUNDS = ("rubble", "hazard", "wall")
LOOKS = ("fire", "frost", "force", "light", "shadow", "mind", "venom", "stone", "web")
"""How the window may draw a spell. A look changes no rule."""


def _dice(text: object) -> Dice:
    dice = text if isinstance(text, Dice) else Dice.parse(str(text))
    if len(dice.dice) > MAX_SPELL_DICE or sum(die.sides for die in dice.dice) > MAX_SPELL_FACES:
        raise InputError(f"a spell rolls at most {MAX_SPELL_DICE} dice, whose sides add up to {MAX_SPELL_FACES}")
    return dice


def _amount(unit: Any, least: int, most: int, *, words: tuple[str, ...] = (), dice: bool = False) -> PlainValidator:
    """Reads a whole number, one of these `words`, or with `dice`, dice. A number among dice becomes dice of none."""

    def read(value: object) -> object:
        if isinstance(value, str) and (word := find(value, words)):
            return word
        try:
            number: int = TypeAdapter(Annotated[Whole, unit, Field(ge=least, le=most)]).validate_python(value)
        except ValidationError:
            if dice and isinstance(value, str | Dice) and "d" in str(value).lower():
                return _dice(value)
            others = [f'"{word}"' for word in words] + ['dice such as "2d6p"'] * dice
            raise InputError(
                f"must be a whole number from {least} to {most:,}, or {' or '.join(others)}, not {value!r}"
            ) from None
        return Dice((), number) if dice else number

    return PlainValidator(read)


Points = Annotated[Dice, _amount(None, 1, 1000, dice=True)]
Span = Annotated[Whole, Field(ge=1, le=MAX_AREA_FT), IN_FEET]
Change = Annotated[Whole, Field(ge=-100, le=100)]
SpellName = Annotated[str, one_of("spell")]
SpellNames = Annotated[list[SpellName], ONE_OR_MORE, Field(max_length=200)]


class Area(Model):
    burst: Span | None = None
    """A radius."""
    cone: Span | None = None
    line: Span | None = None
    across: Span | None = None
    """The length of a band that lies across the caster's line of sight, as a wall does."""

    @model_validator(mode="after")
    def _has_one_shape(self) -> Self:
        if len(self._given()) != 1:
            raise InputError("give one of burst, cone, line and across, as in { burst = 10 }")
        return self

    @property
    def shape(self) -> str:
        return self._given()[0][0]

    @property
    def feet(self) -> int:
        return self._given()[0][1]

    @property
    def starts_at_caster(self) -> bool:
        return bool(self.cone or self.line)

    def _given(self) -> list[tuple[str, int]]:
        return [(shape, feet) for shape, feet in self if feet]


class Changes(Model):
    """What an effect adds to a fighter's numbers while it lasts."""

    attack: Change = 0
    defense: Change = 0
    damage: Change = 0
    speed: Change = 0
    dr: Change = 0
    saves: Change = 0
    walk: Annotated[Change, IN_FEET] = 0

    @property
    def given(self) -> dict[str, int]:
        return {number: by for number, by in self if by}


class Spell(Entry):
    hints: ClassVar[Mapping[str, str]] = {
        "duration": "write `lasts`, in seconds or dice",
        "castingtime": "write `seconds`",
        "radius": "write area = { burst = 10 }",
        **{number: f"write modifiers = {{ {number} = 1 }}" for number in ("attack", "defense", "dr", "walk")},
    }

    description: Prose = ""
    level: Annotated[Whole, Field(ge=0, le=20)] = 1
    seconds: Annotated[Whole, Field(ge=0, le=MAX_CASTING_S), IN_SECONDS] = 1
    given_range: Annotated[int | str, _amount(IN_FEET, 1, MAX_RANGE_FT, words=("touch", "self"))] | None = Field(
        None, alias="range"
    )
    area: Area | None = None
    kind: Name | None = None
    """A word such as "charm" or "illusion", by which a talent may help against it."""
    only: Name | None = None
    spares: Name | None = None
    save: Annotated[Annotated[str, one_of("save", SAVES)] | None, OR_NONE] = None
    on_save: Annotated[str, one_of("on_save", ("none", "half"))] = "none"
    against: Change | None = None
    adds: Annotated[str, one_of("ability", ("cha", "wis", "int"))] | None = None
    """The caster's ability whose score, less 10, is added to his roll."""
    damage: Points | None = None
    force: Annotated[int | str, _amount(None, 1, MAX_FORCE, words=("damage",))] | None = None
    heal: Points | None = None
    state: Annotated[str, one_of("state", STATES)] | None = None
    ends: Name | None = None
    modifiers: Changes = Field(default_factory=Changes)
    lasts: Annotated[Dice, _amount(IN_SECONDS, 1, MAX_LASTING_S, dice=True)] | None = None
    every: Annotated[Whole, Field(ge=1, le=MAX_LASTING_S), IN_SECONDS] | None = None
    ground: Annotated[str, one_of("ground", GROUNDS)] | None = None
    ground_damage: Annotated[Dice, PlainValidator(_dice)] | None = None
    on_hit: Name | None = None
    """A further power, which takes effect on everyone whom this one wounds."""
    cost: Annotated[Whole, Field(ge=0, le=10_000)] | None = None
    uses: Annotated[Whole, Field(ge=1, le=1000)] | None = None
    look: Annotated[str, one_of("look", LOOKS)] | None = None
    _sets_off: "Spell | None" = PrivateAttr(None)

    @model_validator(mode="after")
    def _makes_sense(self) -> Self:
        does_something = self.damage or self.force or self.heal or self.state or self.ends or self.ground
        faults = {
            "it does nothing; give it `damage`, `heal`, `force`, `state`, `modifiers`, `ends` or `ground`": not (
                does_something or self.modifiers.given
            ),
            'force = "damage" needs `damage`': self.force == "damage" and not self.damage,
            "`every` needs `damage` or `heal` to come again": self.every and not (self.damage or self.heal),
            "`ground` needs an `area` to cover": self.ground and not self.area,
            '`ground_damage` needs ground = "hazard"': self.ground_damage and self.ground != "hazard",
            'on_save = "half" needs a `save`': self.on_save == "half" and not self.save,
            "`on_hit` needs `damage`, since it follows a wound": self.on_hit and not self.damage,
            'state = "pain" needs `lasts`': self.state == "pain" and not self.lasts,
        }
        if found := [fault for fault, is_so in faults.items() if is_so]:
            raise InputError("\n".join(found))
        return self

    @property
    def sets_off(self) -> "Spell | None":
        """The power that `on_hit` names."""
        return self._sets_off

    def link(self, catalog: Mapping[str, "Spell"]) -> None:
        """Find the power that `on_hit` names, once the whole catalog has been read."""
        self._sets_off = catalog[self.on_hit] if self.on_hit else None

    @property
    def reach(self) -> int | str:
        """Its range in feet, or "touch" or "self". A cone or a line reaches as far as it is long."""
        if self.area and self.area.starts_at_caster:
            return self.area.feet
        return self.given_range or ("self" if self.area else "touch")

    @property
    def lingers(self) -> bool:
        """Whether it leaves a timed effect on a fighter."""
        return bool(self.modifiers.given or self.every or self.state not in (None, "prone", "pain"))

    @property
    def is_hostile(self) -> bool:
        """Whether it is meant for foes. One that both helps and hinders, with no save, is taken to be for friends."""
        gains = [-by if number == "speed" else by for number, by in self.modifiers.given.items()]
        hinders = bool(gains) and max(gains) < 0
        return bool(self.damage or self.force or self.state or self.save or self.ground or hinders)

    @property
    def appearance(self) -> str:
        """Its `look`, or else one that suits what it does."""
        if self.look:
            return self.look
        if self.ground in ("wall", "rubble"):
            return "stone"
        if not self.is_hostile:
            return "light"
        return "force" if self.force else "venom" if self.every else "fire" if self.damage or self.ground else "mind"


class SpellKeys(Model):
    """The keys of a `[[fighter]]` that give him spells and powers, and that say which of them can touch him."""

    spells: SpellNames = Field(default_factory=list)
    powers: SpellNames = Field(default_factory=list)
    used: SpellNames = Field(default_factory=list)
    """The uses that he has already spent, one entry for each."""
    effects: SpellNames = Field(default_factory=list)
    """The timed effects that are on him as the fight begins."""
    tags: Annotated[list[Name], ONE_OR_MORE] = Field(default_factory=list)
