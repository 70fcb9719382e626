"""The steps of a second in which effects tick and end, spells go off, and castings are ruined."""

from dataclasses import replace

import esper

from tactics.engine import changes
from tactics.engine.magic import ground, timed
from tactics.engine.magic.areas import Aim, why_unaffected
from tactics.engine.magic.cast import out_of_range
from tactics.engine.magic.forecast import needs_an_attack
from tactics.engine.magic.release import cast_event, come_again, release
from tactics.engine.magic.rules import SpellRules
from tactics.engine.spatial.queries import holder_of
from tactics.engine.state.components import Doing, Grabbed, Out
from tactics.engine.state.effects import Affected, Casting, Held, Repertoire, Triggered
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.spell_events import Resisted
from tactics.engine.state.world import World

TOUCH_KEEPS_S = 5
"""Ours: for how long a finished touch spell keeps, while its caster follows a target who has stepped away."""


class _SpellProcessor(esper.Processor):
    def __init__(self, rules: SpellRules) -> None:
        self._rules = rules


class EffectSystem(_SpellProcessor):
    """At the start of a second, deals what comes again and ends what has run its time."""

    def process(self, world: World) -> None:
        for fighter, _ in world.having(Affected):
            for effect in timed.effects_on(fighter):
                if effect.next_at == world.second and effect.spell and effect.spell.every:
                    effect.next_at += effect.spell.every
                    world.wake_at(effect.next_at)
                    come_again(world, self._rules, fighter, effect)
                if effect.until is not None and effect.until <= world.second:
                    timed.take_off(world, self._rules, fighter, effect)
        if world.terrain.laid:
            ground.clear_expired(world)


class SpellSystem(_SpellProcessor):
    """Sets off the spells that are due and the powers of blows. A wound taken in this same second ruins none."""

    def process(self, world: World) -> None:
        for caster, casting in world.having(Casting):
            if casting.goes_off_at <= world.second:
                self._go_off(world, caster, casting)
        while triggered := world.having(Triggered):
            for attacker, due in triggered:
                attacker.drop(Triggered)
                for power, victim in due.powers:
                    aim = Aim(attacker, power, victim, victim.at)
                    if power.area or not why_unaffected(self._rules, attacker, power, victim):
                        world.emit(replace(cast_event(world, aim, "done", world.second), by_a_hit=True))
                        release(world, self._rules, aim)
        for fighter, _ in world.having(Held):
            self._try_to_slip(world, fighter)

    def _go_off(self, world: World, caster: Fighter, casting: Casting) -> None:
        aim = Aim.of(world, caster, casting.spell, casting.order)
        why = why_unaffected(self._rules, caster, aim.spell, aim.target) if aim.target and not aim.spell.area else None
        keeps = aim.spell.reach == "touch" and world.second < casting.goes_off_at + TOUCH_KEEPS_S
        if not why and (why := out_of_range(world, aim)) and keeps:
            world.wake_at(world.second + 1)
            return
        if not why and aim.target and needs_an_attack(aim) and not self._rules.touches(world, caster, aim.target):
            why = f"his touch missed {aim.target.name}"
        _end_casting(world, self._rules, caster, why)

    def _try_to_slip(self, world: World, fighter: Fighter) -> None:
        doing, rules = fighter.get(Doing), world.rules
        if not doing or doing.order.do != "slip" or holder_of(fighter):
            return
        if rules.has_turn(fighter) and rules.seconds_until_due(world, fighter) <= 0:
            effect = next(each for each in timed.effects_on(fighter) if each.state == "held")
            save = self._rules.roll_slip(world, fighter, effect.potency)
            world.emit(Resisted(world.second, fighter.name, effect.name, *save, slipping=True))
            changes.finish(world, fighter)
            if save.passed:
                timed.take_off(world, self._rules, fighter, effect)


class InterruptionSystem(_SpellProcessor):
    """Ruins the spell of a caster who has been wounded, or who can no longer go on with it."""

    def process(self, world: World) -> None:
        for caster, casting in world.having(Casting):
            if casting.is_wounded:
                _end_casting(world, self._rules, caster, "he was wounded")
            elif not world.rules.can_act(caster) or caster.has(Grabbed) or world.rules.compelled(world, caster):
                _end_casting(world, self._rules, caster, "he could not go on")


def _end_casting(world: World, rules: SpellRules, caster: Fighter, ruined_by: str | None) -> None:
    casting = caster[Casting]
    aim = Aim.of(world, caster, casting.spell, casting.order)
    event = cast_event(world, aim, "ruined" if ruined_by else "done", casting.goes_off_at)
    world.emit(replace(event, why=ruined_by or ""))
    world.leave(caster, Casting)
    if (doing := caster.get(Doing)) and doing.order.do == "cast":
        changes.finish(world, caster)
    if not ruined_by:
        release(world, rules, aim)
    if not caster.has(Out):
        rules.finish_casting(world, caster, caster[Repertoire].known[casting.spell.name])
