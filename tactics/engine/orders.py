"""Orders: the one way in which players, scripts and AIs act."""

from typing import Annotated

from pydantic import Field

from tactics.common.schema import Model, Pair, Prose, Whole, one_of

MAX_SECONDS = 86_400
PACES = ("crawl", "walk", "jog", "run", "sprint")


class Order(Model):
    do: Annotated[str, one_of("order")]
    target: Annotated[str, one_of("fighter")] | None = None
    style: Annotated[str, one_of("style")] | None = None
    level: Whole | None = None
    power: bool = False
    aim: Annotated[str, one_of("aim")] | None = None
    repeat: bool = False
    to: Pair | None = None
    pace: Annotated[str, one_of("pace", PACES)] | None = None
    weapon: Annotated[str, one_of("weapon")] | None = None
    at: Pair | None = None
    stance: Annotated[str, one_of("defense")] | None = Field(default=None, alias="with")
    say: Prose | None = None
    say_after: Prose | None = None


class ScriptedOrder(Order):
    second: Annotated[Whole, Field(ge=0, le=MAX_SECONDS)] = 1
