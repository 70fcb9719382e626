"""What a casting is worth, in shares of one man's strength gained for his side or taken from the other."""

from tactics.dice.odds import mean_of
from tactics.engine.magic import timed
from tactics.engine.magic.areas import Aim
from tactics.engine.magic.cast import cast_action
from tactics.engine.magic.forecast import Prospect, SpellForecast, forecast
from tactics.engine.magic.rules import Blast
from tactics.engine.orders.base import action_for
from tactics.engine.spatial.space import gap_ft
from tactics.engine.spatial.what_if import WhatIf
from tactics.engine.state.components import Engaged, Out, Prone
from tactics.engine.state.effects import Effect
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.order import plain_attack
from tactics.engine.state.world import World
from tactics.engine.systems.ground import hazard_dice
from tactics.grid import cells
from tactics.grid.geometry import body_cells
from tactics.grid.terrain import LaidGround

HORIZON_S = 30
"""An effect that lasts this long is counted as lasting the fight."""
_FOR_A_FRIEND = 2
"""Harm to a friend counts so many times as much as the same harm to a foe."""
_STATES = {"paralyzed": 0.9, "pain": 0.8, "asleep": 0.7, "fleeing": 0.6, "held": 0.3}
"""The share of a man's strength that each state takes, if it lasts the fight. These are set by judgment."""
_FELLED, _A_SAVE_POINT, _A_FOOT_OF_WALK = 0.1, 0.01, 0.01
_WALLED_OFF, _SLOWED = 0.25, 0.02


def worth_of(world: World, aim: Aim, *, by_a_hit: bool = False) -> tuple[float, SpellForecast]:
    seen = forecast(world, cast_action(world).rules, aim, by_a_hit=by_a_hit)
    worth = sum(_for_the_caster(each, _gain(world, aim, each)) for each in seen.prospects)
    return worth + (_of_ground(world, aim, seen.ground) if seen.ground else 0), seen


def _for_the_caster(prospect: Prospect, gain: float) -> float:
    return -gain if not prospect.is_friend else gain if gain > 0 else _FOR_A_FRIEND * gain


def _gain(world: World, aim: Aim, prospect: Prospect) -> float:
    """The share of his strength that the spell gives one fighter, or if below 0, takes from him."""
    spell, fighter = aim.spell, world.fighters[prospect.fighter]
    seconds = min(mean_of(spell.lasts), HORIZON_S) if spell.lasts else HORIZON_S
    had = timed.effects_on(fighter)
    is_new = all(each.name != spell.name for each in had)
    again = seconds // spell.every * prospect.takes_hold * is_new / 2 if spell.every else 0
    harm = min(1.0, prospect.harm * (1 + again))
    lasting = 0.0
    if not fighter.has(Out) and (spell.lingers or spell.ends or spell.state):
        kept = [each for each in had if each.name != spell.name and each not in timed.ended_by(spell, fighter)]
        new = [timed.effect_of(spell, aim.caster, world.second, None)] * spell.lingers
        lasting = (_strength(world, fighter, kept + new) - _strength(world, fighter, had)) * seconds / HORIZON_S
        lasting -= _FELLED * (spell.state == "prone" and not fighter.has(Prone))
        lasting -= _STATES["pain"] * (spell.state == "pain" and world.rules.can_act(fighter)) * seconds / HORIZON_S
        lasting += _FELLED * (spell.ends == "prone" and fighter.has(Prone))
    if spell.sets_off and prospect.mean_wound:
        further = forecast(world, cast_action(world).rules, aim._replace(spell=spell.sets_off), by_a_hit=True)
        follows = aim._replace(spell=spell.sets_off)
        lasting += sum(_gain(world, follows, each) for each in further.prospects if each.fighter == fighter.name)
    return prospect.relief * (1 + again) - harm + lasting * prospect.takes_hold * (1 - harm)


def _strength(world: World, fighter: Fighter, effects: list[Effect]) -> float:
    """A fighter's strength under these effects, as a share of his strength under none.

    Modifiers count by what they do to the exact odds of his blows at his nearest foe, and of that foe's at him.
    """
    strength = 1 - max((_STATES.get(each.state or "", 0) for each in effects), default=0)
    for effect in effects:
        strength += _A_SAVE_POINT * effect.modifiers.get("saves", 0) + _A_FOOT_OF_WALK * effect.modifiers.get("walk", 0)
        spell = effect.spell
        strength -= _FELLED * bool(spell and spell.every and spell.damage)
    foe = min(world.enemies(fighter), key=lambda each: gap_ft(fighter, each), default=None)
    if foe is None or not any(each.modifiers or each.state == "blind" for each in effects):
        return strength
    bare, affected = (_lead(world, fighter, foe, each) for each in ([], effects))
    return strength * 2 * affected / (affected + bare)


def _lead(world: World, fighter: Fighter, foe: Fighter, effects: list[Effect]) -> float:
    """How many times faster he harms the foe than the foe harms him, under these effects."""
    attack = action_for(world, "attack")
    with WhatIf(world) as what_if:
        timed.suppose_effects(what_if, fighter, effects)
        cast_action(world).rules.suppose_refitted(what_if, fighter)
        his, foes = (attack.preview(world, a, plain_attack(b.name)) for a, b in ((fighter, foe), (foe, fighter)))
    return (his.harm / his.wait + 1e-4) / (foes.harm / foes.wait + 1e-4)


def _of_ground(world: World, aim: Aim, ground: LaidGround) -> float:
    """A hazard is worth what it does to those on it. A wall is worth the foes that it keeps out of a fight."""
    caster, covered = aim.caster, set(ground.cells)
    if ground.kind.like == cells.WALL:
        return _of_a_wall(world, caster, ground)
    worth = 0.0
    for each in world.crowd.standing:
        if not covered.isdisjoint(body_cells(each.at, each.body.body_ft)):
            harm = _SLOWED
            if ground.kind.like == cells.HAZARD:
                blast = Blast(hazard_dice(ground.kind), None, halved=False)
                harm = cast_action(world).rules.blast_odds(world, each, blast, None).harm
            worth += -_FOR_A_FRIEND * harm if each.side == caster.side else harm
    return worth


def _of_a_wall(world: World, caster: Fighter, ground: LaidGround) -> float:
    """A wall that shuts out every foe only puts the fight off, so it counts for the smaller part of their side."""
    walled, foes = world.terrain.with_ground(ground, laid=True), world.enemies(caster)
    friends = [each for each in world.crowd.standing if each.side == caster.side]
    shut_out = sum(
        not foe.has(Engaged)
        and any(world.terrain.clear(foe.at, each.at) for each in friends)
        and not any(walled.clear(foe.at, each.at) for each in friends)
        for foe in foes
    )
    return _WALLED_OFF * min(shut_out, len(foes) - shut_out)
