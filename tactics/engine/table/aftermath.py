"""Healing and rest after a fight. They are done on a fork, and change only the party that is saved from it."""

from collections import Counter
from typing import Annotated

import esper
from pydantic import Field

from tactics.common.errors import InputError
from tactics.common.schema import Model, Name, Whole
from tactics.dice import Sum
from tactics.engine.magic import book
from tactics.engine.state.components import Out
from tactics.engine.state.effects import Known, Repertoire
from tactics.engine.state.events import Dropped
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.world import World
from tactics.engine.table.rules import TableRules
from tactics.engine.table.rulings import heal_by

MOST_POINTS, MOST_NIGHTS = 999, 999


class Care(Model):
    """One step of the aftermath: a healing by `points`, a `cure` that `by` casts, or so many `nights` of rest."""

    second: Annotated[Whole, Field(ge=0)]
    """The second of the fight that it follows."""
    fighters: Annotated[list[Name], Field(min_length=1)]
    points: Annotated[Whole, Field(ge=0, le=MOST_POINTS)] = 0
    """With a cure, the total that was rolled at the table. At 0 the program rolls."""
    cure: Name | None = None
    by: Name | None = None
    nights: Annotated[Whole, Field(ge=0, le=MOST_NIGHTS)] = 0


def give_care(world: World, rules: TableRules, care: Care, nights_had: Counter[str]) -> str:
    """Carry out one step, and return a sentence about it, or raise InputError. It adds to `nights_had`."""
    if strays := [name for name in (*care.fighters, care.by) if name and name not in world.fighters]:
        raise InputError(f"there is no fighter named {strays[0]!r}")
    living = [world.fighters[name] for name in care.fighters if not rules.is_dead(world.fighters[name])]
    if not living:
        raise InputError(f"{', '.join(care.fighters)}: neither healing nor rest helps the dead")
    names = ", ".join(each.name for each in living)
    if care.nights:
        for fighter in living:
            rules.rest(world, fighter, nights_had[fighter.name], care.nights)
            nights_had[fighter.name] += care.nights
        return f"{'A night' if care.nights == 1 else f'{care.nights} days'} of rest for {names}."
    if care.cure and care.by:
        points = _cast(world, rules, world.fighters[care.by], care.cure, living[0], care.points)
        return f"{care.by} uses {care.cure} on {living[0].name}: {points}."
    if not care.points:
        raise InputError("type the points of healing first")
    for fighter in living:
        heal_by(world, rules, fighter, care.points)
    return f"{care.points} points of healing for {names}."


def still_lying(world: World) -> list[Dropped]:
    """The dropping of each weapon or shield that is still on the floor."""
    lying = dict(world.dropped_items())
    return [each for each in world.events if isinstance(each, Dropped) and each.id in lying]


def gather_dropped(world: World, rules: TableRules) -> list[Dropped]:
    """Give each side that is not beaten what its fighters have dropped or thrown, and return what that was."""
    sides = [world.end.winner] if world.end and world.end.winner else world.sides_left()
    own = [each for each in still_lying(world) if world.fighters[each.fighter].side in sides]
    for dropped in own:
        rules.take_back(world, world.fighters[dropped.fighter], dropped.id)
        esper.delete_entity(dropped.id, immediate=True)
    return own


def cures_left(fighter: Fighter) -> list[Known]:
    """The cures that he can still use. One who is out casts none, but a friend can give him or anyone his potion."""
    repertoire = fighter.get(Repertoire)
    if repertoire is None:
        return []
    cures = [each for each in repertoire.known.values() if each.spell.heal and not each.spell.every]
    return [
        each
        for each in cures
        if each.uses != 0 and (each.cost or 0) <= (repertoire.points or 0) and (not fighter.has(Out) or each.is_power)
    ]


def spells_spent(fighter: Fighter) -> list[str]:
    """Words for each spell or power of which he has spent a use, with the uses that are left."""
    known = fighter[Repertoire].known.items() if fighter.has(Repertoire) else ()
    return [
        f"{name} {each.spent} of {each.spent + each.uses}"
        if each.uses is not None
        else f"{name} \N{MULTIPLICATION SIGN}{each.spent}"
        for name, each in known
        if each.spent
    ]


def recover_spells(world: World, fighter: Fighter, points: int | None) -> None:
    """Give him back every use of his spells, and these spell points. His powers, such as potions, stay spent."""
    if repertoire := fighter.get(Repertoire):
        for each in (each for each in repertoire.known.values() if not each.is_power):
            each.uses, each.spent = None if each.uses is None else each.uses + each.spent, 0
        repertoire.points = points
        book.report(world, fighter)


def _cast(world: World, rules: TableRules, caster: Fighter, cure: str, patient: Fighter, typed: int) -> Sum:
    known = next((each for each in cures_left(caster) if each.spell.name == cure), None)
    if known is None or known.spell.heal is None:
        raise InputError(f"{caster.name} has no {cure} left")
    if known.spell.reach == "self" and not known.spell.area and not known.is_power and patient is not caster:
        raise InputError(f"{caster.name} can cast {cure} only on himself")
    if not rules.magic.healing_odds(patient, known.spell.heal)[0]:
        raise InputError(f"{patient.name} has no wound that {cure} would heal")
    dice, repertoire = known.spell.heal, caster[Repertoire]
    rolls = () if typed else world.dice.roll_all(dice.dice, caster.name, "heal")
    points = Sum.of(rolls, {"rolled at the table": typed} if typed else {cure: dice.plus})
    points = points.brought_to(max(0, points.total), "to reach 0")
    known.uses, known.spent = known.uses and known.uses - 1, known.spent + 1
    repertoire.points = repertoire.points and repertoire.points - (known.cost or 0)
    book.report(world, caster)
    rules.magic.heal(world, patient, known.spell, points)
    return points
