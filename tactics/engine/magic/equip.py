"""Gives a fighter who enters the fight his spells and powers, and the effects that he starts with."""

from collections.abc import Mapping

from tactics.engine.magic import book, timed
from tactics.engine.magic.rules import SpellRules
from tactics.engine.state.effects import Repertoire
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.spell import Spell, SpellKeys
from tactics.engine.state.world import World


def give_spells(world: World, fighter: Fighter, repertoire: Repertoire) -> None:
    fighter.add(repertoire)
    book.report(world, fighter)


def put_on_effects(
    world: World, rules: SpellRules, fighter: Fighter, keys: SpellKeys, spells: Mapping[str, Spell]
) -> None:
    for spell in (spells[name] for name in keys.effects):
        until = timed.roll_until(world, fighter, spell)
        timed.put_on(world, rules, fighter, timed.effect_of(spell, fighter, world.second, until))
