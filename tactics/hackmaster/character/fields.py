"""The kinds of value that HackMaster's tables share, each with its limits."""

import re
from collections.abc import Callable
from functools import cache
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, PlainValidator, TypeAdapter

from tactics.common.names import fold
from tactics.common.schema import IN_FEET, IN_SECONDS, Number, Whole, one_of
from tactics.dice import Dice
from tactics.engine.state.fighter import BODIES, GIANT_BODIES

SIZES = BODIES | GIANT_BODIES
DAMAGE_TYPES = ("hacking", "piercing", "crushing")
_BY_INITIAL = {size[0]: size for size in SIZES}
_LOOKS_LIKE_DICE = re.compile(r"d\s*\d", re.IGNORECASE)

DiceText = Annotated[Dice, PlainValidator(lambda text: text if isinstance(text, Dice) else Dice.parse(str(text)))]
Modifier = Annotated[Whole, Field(ge=-1000, le=1000)]
Amount = Annotated[Whole, Field(ge=0, le=10_000)]
Seconds = Annotated[Whole, Field(ge=1, le=1000), IN_SECONDS]
Feet = Annotated[Number, Field(ge=0, le=30), IN_FEET]
Size = Annotated[
    str,
    BeforeValidator(lambda size: _BY_INITIAL.get(fold(size), size) if isinstance(size, str) else size),
    one_of("size", tuple(SIZES)),
]
"""A size, or its initial, as a bestiary prints it."""


def or_dice(number: Any) -> PlainValidator:
    """Reads dice, or else a number of this kind."""
    return either(lambda value: isinstance(value, Dice) or bool(_LOOKS_LIKE_DICE.search(str(value))), DiceText, number)


def either(is_first: Callable[[object], bool], first: Any, second: Any) -> PlainValidator:
    """Reads a value as one of two kinds, chosen by its form, so that a mistake is explained for that kind alone."""

    @cache
    def adapter(which: bool) -> TypeAdapter[Any]:
        return TypeAdapter(first if which else second)

    return PlainValidator(lambda value, info: adapter(is_first(value)).validate_python(value, context=info.context))
