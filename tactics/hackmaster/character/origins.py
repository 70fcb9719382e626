"""The `[[race]]` and `[[class]]` tables."""

from collections.abc import Mapping
from typing import Annotated, Any, NamedTuple

from pydantic import BeforeValidator, Field

from tactics.common.catalog import Entry
from tactics.common.errors import InputError
from tactics.common.names import find, fold
from tactics.common.schema import IN_FEET, Name, Number, Whole
from tactics.hackmaster.character.fields import Amount, Modifier, Size

TOP_LEVEL = 20
_LEVELS = range(1, TOP_LEVEL + 1)
_BY_SIZE = {
    "tiny": (0, -2, 5 / 3),
    "small": (5, -1, 2.5),
    "medium": (10, 0, 5),
    "large": (15, 1, 10),
    "huge": (20, 2, 15),
    "gigantic": (25, 3, 20),
    "enormous": (35, 5, 30),
    "colossal": (70, 12, 65),
}
"""The hit points, reach and walk of a race of each size."""


class Race(Entry):
    """Whatever a race leaves out follows from its size."""

    size: Size = "medium"
    given_hp: Amount | None = Field(None, alias="hp")
    given_knockback_size: Size | None = Field(None, alias="knockback_size")
    given_reach: Annotated[Whole, Field(ge=-5, le=20), IN_FEET] | None = Field(None, alias="reach")
    given_walk: Annotated[Number, Field(ge=1, le=65), IN_FEET] | None = Field(None, alias="walk")
    defense: Modifier = 0

    @property
    def hp(self) -> int:
        return _BY_SIZE[self.size][0] if self.given_hp is None else self.given_hp

    @property
    def knockback_size(self) -> str:
        return self.given_knockback_size or self.size

    @property
    def reach(self) -> int:
        return _BY_SIZE[self.size][1] if self.given_reach is None else self.given_reach

    @property
    def walk(self) -> float:
        return self.given_walk or _BY_SIZE[self.size][2]


class _Track(NamedTuple):
    start: int
    improves_at: tuple[int, ...]


_NUMERALS = ("I", "II", "III", "IV", "V", "VI")
_ATTACK = (
    _Track(0, (5, 11, 17)),
    _Track(0, (4, 8, 12, 16, 20)),
    _Track(0, (3, 5, 8, 11, 14, 17, 20)),
    _Track(0, tuple(range(3, TOP_LEVEL, 2))),
    _Track(0, tuple(range(1, TOP_LEVEL, 2))),
    _Track(0, (1, 3, 5, 7, 9, 11, 12, 14, 15, 17, 18, 20)),
)
_SPEED = (
    _Track(1, (11,)),
    _Track(0, (11,)),
    _Track(0, (7, 14)),
    _Track(0, (7, 11, 16)),
    _Track(0, (5, 9, 14, 20)),
    _Track(0, (4, 8, 11, 15, 20)),
)
_INITIATIVE = (
    _Track(2, (5, 11, 19)),
    _Track(1, (6, 12, 19)),
    _Track(0, (6, 12, 19)),
    _Track(0, (4, 8, 14)),
    _Track(-1, (5, 10, 16)),
)
_INITIATIVE_DIE = tuple(_Track(0, levels) for levels in ((), (8,), (6, 11), (4, 8, 14), (2, 5, 11, 18)))
_ONE_A_LEVEL = Field(min_length=TOP_LEVEL, max_length=TOP_LEVEL)


def _or_track(tracks: tuple[_Track, ...], step: int) -> BeforeValidator:
    """Turns a track's numeral into its number at each level, which changes by `step` each time that it improves."""
    named: Mapping[str, _Track] = dict(zip(_NUMERALS, tracks, strict=False))

    def by_level(value: Any) -> Any:
        if isinstance(value, list | tuple) and len(value) == TOP_LEVEL:
            return value
        numeral = find(value, named) if isinstance(value, str) else None
        if numeral is None:
            raise InputError(f'give a track, "I" to "{list(named)[-1]}", or a list of 20 numbers, one for each level')
        start, improves_at = named[numeral]
        return [start + step * sum(level >= each for each in improves_at) for level in _LEVELS]

    return BeforeValidator(by_level)


def _sides(die: Any) -> Any:
    return fold(die).removeprefix("1d").removeprefix("d") if isinstance(die, str) else die


class CharacterClass(Entry):
    """A class with no `hit_die` or no `attack` leaves that number to each member's sheet."""

    hit_die: Annotated[Whole, Field(ge=2, le=100), BeforeValidator(_sides)] | None = None
    hit_dice: Annotated[tuple[Annotated[Whole, Field(ge=1, le=100)], ...], _ONE_A_LEVEL] = tuple(
        (level + 1) // 2 for level in _LEVELS
    )
    attack: Annotated[tuple[Modifier, ...], _or_track(_ATTACK, 1)] = ()
    speed: Annotated[tuple[Modifier, ...], _or_track(_SPEED, -1)] = ()
    initiative: Annotated[tuple[Modifier, ...], _or_track(_INITIATIVE, -1)] = ()
    initiative_die: Annotated[tuple[Annotated[Whole, Field(ge=0, le=5)], ...], _or_track(_INITIATIVE_DIE, 1)] = ()
    """By how many steps the die is better at each level."""
    specialization_bp: Amount = 0
    threshold_percent_a_level: Annotated[Whole, Field(ge=0, le=10)] = 1
    half_price_proficiency: bool = False
    minimal_weapons_free: bool = False
    near_perfect_defense: Annotated[Whole, Field(ge=15, le=19)] = 19
    spell_points: Annotated[tuple[Annotated[Whole, Field(ge=0, le=100_000)], ...], _ONE_A_LEVEL] = ()
    counterstab: Name | None = None
    """The weapon whose damage this class deals after a near-perfect defense, in place of a punch's."""
