"""What happens when a spell goes off: its rolls, each fighter's save, and then all that it does to him."""

from typing import Literal

from tactics.dice import Dice, Sum
from tactics.engine import changes
from tactics.engine.magic import ground, timed
from tactics.engine.magic.areas import Aim, touched_by
from tactics.engine.magic.rules import SpellRules
from tactics.engine.state.components import KnockedBack, Out, Prone
from tactics.engine.state.effects import Effect, set_off
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.spell import Spell
from tactics.engine.state.spell_events import Resisted, SpellCast
from tactics.engine.state.world import World
from tactics.grid.geometry import distance_ft


def cast_event(
    world: World,
    aim: Aim,
    stage: Literal["begun", "done", "ruined"],
    goes_off_at: int,
    kind: type[SpellCast] = SpellCast,
) -> SpellCast:
    caster, spell, target, at = aim
    shape, feet = (spell.area.shape, spell.area.feet) if spell.area else (None, 0)
    name = target.name if target else None
    return kind(
        world.second, caster.name, spell.name, stage, name, caster.at, at, shape, feet, spell.appearance, goes_off_at
    )


def force_of(spell_force: int | str | None, damage: int, *, halved: bool) -> int:
    """The force of a spell on one man, given the damage that he takes, which any save has already halved."""
    if isinstance(spell_force, int):
        return spell_force // 2 if halved else spell_force
    return damage if spell_force else 0


def release(world: World, rules: SpellRules, aim: Aim) -> None:
    """Have a spell take effect. Its potency, damage and duration are each rolled once, for all whom it touches."""
    caster, spell = aim.caster, aim.spell
    touched, left = touched_by(world, rules, aim), ground.ground_left(world, aim)
    potency = rules.roll_potency(world, caster, spell) if touched and (spell.save or spell.state == "held") else None
    damage = _roll(world, caster, spell, spell.damage, "damage") if touched and spell.damage else None
    until = timed.roll_until(world, caster, spell)
    for fighter in touched:
        if rules.is_immune(fighter, spell):
            world.emit(Resisted(world.second, fighter.name, spell.name, True, 0, 0, (), immune=True))
            continue
        saved = bool(spell.save and potency and _saves(world, rules, fighter, spell, potency))
        if not fighter.has(Out) and (not saved or spell.on_save == "half"):
            _blast(world, rules, aim, fighter, damage, halved=saved)
        if not saved:
            _affect(world, rules, fighter, timed.effect_of(spell, caster, world.second, until, _total(potency)))
    if left:
        ground.lay(world, caster, left, until)


def come_again(world: World, rules: SpellRules, fighter: Fighter, effect: Effect) -> None:
    """Deal the damage or the healing of an effect that has an `every`. There is no new save, and no force."""
    spell, caster = effect.spell, effect.by
    assert spell is not None
    if spell.damage and not fighter.has(Out):
        rules.hurt(world, caster, fighter, spell, _roll(world, caster, spell, spell.damage, "damage"), 0)
    if spell.heal and rules.healing_odds(fighter, spell.heal)[0] and rules.can_be_healed(fighter):
        rules.heal(world, fighter, spell, _roll(world, caster, spell, spell.heal, "heal"))


def _total(potency: Sum | None) -> int:
    return potency.total if potency else 0


def _roll(world: World, caster: Fighter, spell: Spell, dice: Dice, purpose: str) -> Sum:
    rolled = Sum.of(world.dice.roll_all(dice.dice, caster.name, purpose), {spell.name: dice.plus})
    return rolled.brought_to(max(0, rolled.total), "to reach 0")


def _saves(world: World, rules: SpellRules, fighter: Fighter, spell: Spell, potency: Sum) -> bool:
    save = rules.roll_save(world, fighter, spell, potency)
    world.emit(Resisted(world.second, fighter.name, spell.name, *save))
    return save.passed


def _blast(world: World, rules: SpellRules, aim: Aim, victim: Fighter, damage: Sum | None, *, halved: bool) -> None:
    caster, spell = aim.caster, aim.spell
    if damage and halved:
        damage = damage.brought_to(damage.total // 2, "halved by his save")
    force = force_of(spell.force, damage.total if damage else 0, halved=halved)
    if damage and rules.hurt(world, caster, victim, spell, damage, force) and spell.sets_off:
        set_off(caster, spell.sets_off, victim)
    if force and (direction := aim.push_on(victim)):
        feet, prone = rules.throw(world, victim, force)
        if feet:
            from_ft = distance_ft(aim.source, victim.at)
            changes.knock_back(victim, KnockedBack(caster, direction, force, feet, prone, from_ft))


def _affect(world: World, rules: SpellRules, fighter: Fighter, effect: Effect) -> None:
    spell = effect.spell
    assert spell is not None
    if spell.heal:
        rules.heal(world, fighter, spell, _roll(world, effect.by, spell, spell.heal, "heal"))
    if fighter.has(Out):
        return
    for ended in timed.ended_by(spell, fighter):
        timed.take_off(world, rules, fighter, ended)
    if spell.ends == "prone":
        world.leave(fighter, Prone)
    elif spell.ends in ("pain", "fleeing"):
        rules.lift(world, fighter, spell.ends)
    if spell.state == "prone":
        rules.fell(world, fighter)
    elif spell.state == "pain" and effect.until:
        rules.put_in_pain(world, fighter, effect.until)
    if spell.lingers:
        timed.put_on(world, rules, fighter, effect)
