"""Orders: the one way in which players, scripts and AIs act."""

from functools import lru_cache
from typing import Annotated, Any

from pydantic import AfterValidator, Field, ValidationInfo

from tactics.common.errors import InputError
from tactics.common.names import find
from tactics.common.schema import Model, Pair, Prose, Whole, one_of

MAX_SECONDS = 86_400
PACES = ("crawl", "walk", "jog", "run", "sprint")


def _not_a_kind(do: str, info: ValidationInfo) -> str:
    for kind, order in (("defense", 'do = "defend", with'), ("style", 'do = "attack", style')):
        if info.context and not find(do, info.context["order"]) and (name := find(do, info.context[kind])):
            raise InputError(f'{do} is a {kind}; write {order} = "{name}"')
    return do


class Order(Model):
    do: Annotated[str, AfterValidator(_not_a_kind), one_of("order")]
    target: Annotated[str, one_of("fighter")] | None = None
    style: Annotated[str, one_of("style")] | None = None
    level: Whole | None = None
    power: bool = False
    aim: Annotated[str, one_of("aim")] | None = None
    aspect: Annotated[str, one_of("aspect")] | None = None
    repeat: bool = False
    to: Pair | None = None
    pace: Annotated[str, one_of("pace", PACES)] | None = None
    gait: Annotated[str, one_of("gait")] | None = None
    weapon: Annotated[str, one_of("weapon")] | None = None
    at: Pair | None = None
    spell: Annotated[str, one_of("spell")] | None = None
    fighting_style: Annotated[str, one_of("fighting style")] | None = None
    stance: Annotated[str, one_of("defense")] | None = Field(default=None, alias="with")
    say: Prose | None = None
    say_after: Prose | None = None
    why: Prose | None = None
    """An AI's reason for giving the order."""

    def is_same_as(self, other: "Order") -> bool:
        return self is other or {**self.__dict__, "why": None} == {**other.__dict__, "why": None}


@lru_cache(maxsize=1024)
def plain_attack(target: str) -> Order:
    return Order(do="attack", target=target)


@lru_cache(maxsize=16_384)
def order_to(do: str, **keys: Any) -> Order:
    """A cached `Order`. The AIs make the same few again and again, and validating one takes longer than judging it."""
    return Order(do=do, **keys)


class ScriptedOrder(Order):
    second: Annotated[Whole, Field(ge=0, le=MAX_SECONDS)] = 1
