"""Putting a timed effect on a fighter and taking it off, with the states and modifiers that go with it."""

from tactics.dice import Sum
from tactics.engine import changes
from tactics.engine.magic.rules import SpellRules
from tactics.engine.spatial.what_if import WhatIf
from tactics.engine.state.components import Fleeing, Out, State
from tactics.engine.state.effects import (
    Affected,
    Asleep,
    Blind,
    Effect,
    EffectModifiers,
    Frightened,
    Held,
    Helpless,
    Paralyzed,
    SpellFatigued,
)
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.spell import MAX_LASTING_S, Spell
from tactics.engine.state.spell_events import EffectChanged
from tactics.engine.state.world import World

BLIND = {"attack": -8, "defense": -8}
_STATES: dict[str, type[State]] = {
    "held": Held,
    "asleep": Asleep,
    "paralyzed": Paralyzed,
    "blind": Blind,
    "fleeing": Frightened,
    "spell_fatigue": SpellFatigued,
}
HELPLESS = ("asleep", "paralyzed")


def roll_until(world: World, caster: Fighter, spell: Spell) -> int | None:
    """The second at which a spell that goes off now ends, or None if it lasts the fight."""
    if spell.lasts is None:
        return None
    rolled = Sum.of(world.dice.roll_all(spell.lasts.dice, caster.name, "lasts"))
    return world.second + min(max(1, rolled.total + spell.lasts.plus), MAX_LASTING_S)


def effect_of(spell: Spell, caster: Fighter, second: int, until: int | None, potency: int = 0) -> Effect:
    state = spell.state if spell.state in _STATES else None
    next_at = second + spell.every if spell.every else None
    return Effect(spell.name, caster, spell.modifiers.given, state, until, spell, next_at, potency)


def put_on(world: World, rules: SpellRules, fighter: Fighter, effect: Effect) -> None:
    """Put an effect on a fighter, in place of any that he has of the same name."""
    (fighter.get(Affected) or fighter.add(Affected({}))).effects[effect.name] = effect
    world.wake_for(filter(None, (effect.until, effect.next_at)))
    _report(world, fighter, effect, on=True)
    _bring_up_to_date(world, rules, fighter)
    if effect.state in (*HELPLESS, "fleeing"):
        changes.let_go(world, fighter)
    if effect.state == "asleep":
        rules.fell(world, fighter)


def take_off(world: World, rules: SpellRules, fighter: Fighter, effect: Effect) -> None:
    effects = fighter[Affected].effects
    del effects[effect.name]
    _report(world, fighter, effect, on=False)
    _bring_up_to_date(world, rules, fighter)
    if not effects:
        fighter.drop(Affected)
    if effect.state == "fleeing" and fighter.has(Fleeing) and not fighter.has(Frightened):
        changes.finish(world, fighter)


def effects_on(fighter: Fighter) -> list[Effect]:
    affected = fighter.get(Affected)
    return list(affected.effects.values()) if affected else []


def ended_by(spell: Spell, fighter: Fighter) -> list[Effect]:
    """The effects on a fighter that a spell's `ends` names, by their state or by their own name."""
    return [each for each in effects_on(fighter) if spell.ends and spell.ends in (each.state, each.name)]


def suppose_effects(what_if: WhatIf, fighter: Fighter, effects: list[Effect]) -> None:
    """Give a fighter the modifiers of just these effects, for the length of a `WhatIf`."""
    what_if.add(fighter, _modifiers_of(effects))


def lapsed_effects(fighter: Fighter, second: int) -> dict[type[object], object | None]:
    """The components that differ once the effects that end by this second are gone, with None for one that goes."""
    effects = effects_on(fighter)
    lasting = [each for each in effects if each.until is None or each.until > second]
    if len(lasting) == len(effects):
        return {}
    states = {each.state for each in lasting}
    gone: list[type[object]] = [kind for name, kind in _STATES.items() if name not in states]
    gone += [Helpless] * states.isdisjoint(HELPLESS)
    return {**dict.fromkeys(gone), EffectModifiers: _modifiers_of(lasting)}


def _modifiers_of(effects: list[Effect]) -> EffectModifiers:
    parts = [(number, effect.name, by) for effect in effects for number, by in effect.modifiers.items()]
    if any(effect.state == "blind" for effect in effects):
        parts += [(number, "blind", by) for number, by in BLIND.items()]
    return EffectModifiers(tuple(parts))


def _bring_up_to_date(world: World, rules: SpellRules, fighter: Fighter) -> None:
    effects = effects_on(fighter)
    fighter.add(_modifiers_of(effects))
    for name, kind in _STATES.items():
        if not any(effect.state == name for effect in effects):
            world.leave(fighter, kind)
        elif not fighter.has(kind):
            world.enter(fighter, kind())
    if ends := [each.until or world.setup.seconds for each in effects if each.state in HELPLESS]:
        fighter.add(Helpless(max(ends)))
    else:
        fighter.drop(Helpless)
    if not fighter.has(Out):
        rules.refit(world, fighter)


def _report(world: World, fighter: Fighter, effect: Effect, *, on: bool) -> None:
    look, hostile = (effect.spell.appearance, effect.spell.is_hostile) if effect.spell else ("mind", True)
    world.emit(
        EffectChanged(
            world.second, fighter.name, effect.name, on, effect.until, effect.modifiers, effect.state, look, hostile
        )
    )
