"""What a seed makes of `assets/gauntlet.toml`: a hero, five fights, and the rewards on offer between them."""

from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Annotated

from pydantic import Field

from tactics.common.errors import InputError
from tactics.common.resources import bundled, parse_toml, read_text
from tactics.common.schema import Model, Pair, Table, Whole
from tactics.dice.roller import DiceRoller

LARGEST_SEED = 999_999
Seed = Annotated[Whole, Field(ge=0, le=LARGEST_SEED)]


class Gear(Model):
    name: str
    about: str
    keys: Table
    """The keys that the gear lays over the hero's."""


class Companion(Model):
    about: str
    fighter: Table


class Hero(Companion):
    gear: list[Gear]


class Band(Model):
    name: str
    fighter: list[Table]


class Round(Model):
    control: str
    band: list[Band]


class Ground(Model):
    map: str
    kind: str
    own: Pair
    foes: Pair
    tip: str


class Content(Model):
    scenario: Table
    hero: list[Hero]
    companion: list[Companion]
    round: list[Round]
    ground: list[Ground]


class _Typed(Model):
    seed: Seed


@dataclass(frozen=True, slots=True)
class Stage:
    """One fight of a gauntlet."""

    ground: Ground
    band: Band
    control: str
    dice_seed: int


@dataclass(frozen=True, slots=True)
class Plan:
    hero: Hero
    stages: tuple[Stage, ...]
    gear: tuple[Gear, ...]
    """The gear that is offered after each fight."""
    companions: tuple[Companion, ...]
    """The companion who is offered after each fight."""


@cache
def content() -> Content:
    return Content.read(parse_toml(read_text(bundled("assets") / "gauntlet.toml")))


@lru_cache(maxsize=8)
def plan_of(seed: int) -> Plan:
    """The gauntlet of this seed. No choice of the player's changes it, and it is the same on every platform."""
    known, by_lot = content(), DiceRoller(seed).by_lot
    hero, shuffled = by_lot(known.hero)[0], by_lot(known.ground)
    one_of_each_kind = list({each.kind: each for each in shuffled}.values())
    others = [each for each in shuffled if each not in one_of_each_kind]
    grounds = by_lot([*one_of_each_kind, *others][: len(known.round)])
    stages = tuple(
        Stage(ground, by_lot(each.band)[0], each.control, seed * 10 + number)
        for number, (ground, each) in enumerate(zip(grounds, known.round, strict=True), start=1)
    )
    return Plan(hero, stages, tuple(by_lot(hero.gear)), tuple(by_lot(known.companion)))


def typed_seed(text: str) -> int:
    """The seed that a player has typed or pasted."""
    try:
        return _Typed.read({"seed": text.strip().removeprefix("#")}).seed
    except InputError:
        raise InputError(f"A gauntlet's seed is a whole number from 0 to {LARGEST_SEED}, such as 4821.") from None
