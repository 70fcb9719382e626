"""A talent's last stand: a man who is brought to 0 hit points may fight on for a while, on borrowed ones."""

from dataclasses import dataclass

from tactics.dice import Dice, Sum
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.spell_events import Healed
from tactics.engine.state.world import World
from tactics.hackmaster.character.abilities import Abilities
from tactics.hackmaster.combat.rolls import D20, roll
from tactics.hackmaster.components import FreshWounds, Health
from tactics.hackmaster.events import Check, StoodFast
from tactics.hackmaster.talents.talent import Talent


@dataclass(slots=True)
class MayStandFast:
    """The fighter has not yet made his check. Ours: he has one a fight."""

    talent: Talent


@dataclass(slots=True)
class BorrowedTime:
    name: str
    since: int
    until: int
    hp: int
    """The hit points that he was lent, and loses when the time is up."""


def chance_to_stand(fighter: Fighter) -> float:
    return min(1.0, fighter[Abilities].CON.whole / D20.sides) if fighter.has(MayStandFast) else 0.0


def has_just_stood_fast(world: World, fighter: Fighter) -> bool:
    """Ours: the blow that a man outlasts neither slams him nor calls for a trauma check."""
    borrowed = fighter.get(BorrowedTime)
    return borrowed is not None and borrowed.since == world.second


def stands_fast(world: World, fighter: Fighter) -> bool:
    """Make the check of a man at 0 hit points or fewer who has the talent. True if he stays up."""
    talent = fighter[MayStandFast].talent
    assert talent.last_stand is not None
    fighter.drop(MayStandFast)
    check = Check("CON", roll(world, fighter, "check", D20).total, fighter[Abilities].CON.whole)
    if check.roll > check.needed:
        world.emit(StoodFast(world.second, fighter.name, talent.name, check, None))
        return False

    def rolled(dice: Dice, purpose: str) -> Sum:
        return roll(world, fighter, purpose, *dice.dice, plus={talent.name: dice.plus})

    hp, seconds, health = (
        rolled(talent.last_stand.hp, "heal"),
        rolled(talent.last_stand.lasts, "lasts"),
        fighter[Health],
    )
    world.emit(StoodFast(world.second, fighter.name, talent.name, check, seconds))
    lent = min(hp.total - health.hp, sum(health.wounds))
    hp = hp.brought_to(lent, "to make up what he lacks")
    health.hp, health.wounds = health.hp + lent, _less_the_newest(health.wounds, lent)
    world.emit(Healed(world.second, fighter.name, talent.name, lent, health.hp, tuple(health.wounds), hp))
    world.wake_at(fighter.add(BorrowedTime(talent.name, world.second, world.second + seconds.total, lent)).until)
    fighter.drop(FreshWounds)
    return True


def _less_the_newest(wounds: list[int], points: int) -> list[int]:
    left = list(wounds)
    while left and points >= left[-1]:
        points -= left.pop()
    return [*left[:-1], left[-1] - points] if left else []
