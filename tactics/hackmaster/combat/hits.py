"""What a blow that lands does to a man, his shield or his weapon."""

from dataclasses import dataclass

from tactics.dice import Roll, Sum
from tactics.engine import changes
from tactics.engine.spatial.what_if import WhatIf
from tactics.engine.state.components import KnockedBack
from tactics.engine.state.effects import set_off
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.world import World
from tactics.grid.geometry import toward
from tactics.hackmaster.character import gear
from tactics.hackmaster.character.catalog import Shield
from tactics.hackmaster.character.sheet import Sheet
from tactics.hackmaster.combat import damage as rule
from tactics.hackmaster.combat import wounds
from tactics.hackmaster.combat.blow import Blow, Style, Terms
from tactics.hackmaster.combat.rolls import D4P, D20P, feat_of_strength, roll
from tactics.hackmaster.components import Hands, Health, PendingEffect, PendingEffects, Piece
from tactics.hackmaster.events import Contest, CriticalHit, ItemStruck
from tactics.hackmaster.optional import critical_table
from tactics.hackmaster.optional.critical_table import PendingCriticals
from tactics.hackmaster.talents.last_stand import MayStandFast


@dataclass(slots=True)
class _Rolled:
    weapon: tuple[Roll, ...]
    power: tuple[Roll, ...]
    near_perfect: tuple[Roll, ...]
    margin: int


def hurt(blow: Blow) -> None:
    """Apply an ordinary hit: roll damage, then wound, knock back, and test the shield or add a wound effect."""
    world, target, terms = blow.world, blow.target, blow.terms
    shield = terms.guard.shield if blow.verdict.result == "shield" else None
    if blow.verdict.critical and uses_critical_table(world, blow.style, terms):
        _hurt_by_the_table(blow)
        return
    rolled = _roll(blow)
    dice = sum(each.value for each in rolled.weapon) if shield else 0
    damage = _add_up(
        blow, rolled, {"half dice on a shield": rule.on_a_shield(dice) - dice} if shield else {}, terms.dice.plus
    )
    taken = _deal(blow, damage, shield)
    if shield:
        _test_shield(blow, shield, damage.total)
    elif pending := _wound_effect(blow, rolled, taken):
        (target.get(PendingEffects) or target.add(PendingEffects([]))).effects.append(pending)


def _deal(blow: Blow, damage: Sum, shield: Shield | None) -> int:
    """Wound the target, knock him back and set off the weapon's power. Returns the wound."""
    world, target, terms = blow.world, blow.target, blow.terms
    reductions = {"shield DR": shield_dr(target, shield)} if shield else {}
    force = None if blow.style.missile else _force(blow, damage.total)
    cause = "shield" if shield else "blow"
    taken = wounds.wound(world, target, cause, damage.total, damage, reductions | dict(terms.dr), force)
    if force:
        knock_back(blow.attacker, target, sum(force.values()))
    if taken and (power := terms.arm.weapon.on_hit):
        set_off(blow.attacker, blow.attacker[Sheet].catalog.spells[power], target)
    return taken


def uses_critical_table(world: World, style: Style, terms: Terms) -> bool:
    """Whether a critical hit in this style is settled by the table. One that wounds no man is not."""
    on_a_man = style.sum_needed is None and style.lands is not damage_weapon and style.wounds(terms.arm)
    return bool(world.switches.get("critical_tables")) and on_a_man


def _hurt_by_the_table(blow: Blow) -> None:
    """Apply a critical hit by the critical table. Ours: one that makes no wound has no further effect."""
    world, attacker, target, terms = blow.world, blow.attacker, blow.target, blow.terms
    rolled = _roll(blow, doubles=False)
    ordinary = _add_up(blow, rolled, {}, terms.dice.plus).total
    parts = {"margin": blow.verdict.margin, "damage": ordinary, "DR": -terms.armor_dr}
    if blow.style.aim:
        place, where = critical_table.place_aimed_at(wounds.AIMS[blow.style.aim].location), None
    else:
        die, higher = critical_table.place_die(attacker[Sheet].size, target[Sheet].size)
        where = roll(world, attacker, "place", die, plus={"larger": higher})
        place = critical_table.place_at(where.total)
    result = critical_table.result_of(place, sum(parts.values()))
    rolled.weapon += world.dice.roll_all(
        critical_table.extra_dice(terms.dice, result.extra_dice), attacker.name, "damage"
    )
    damage = _add_up(blow, rolled, {}, terms.dice.plus)
    spared = {
        "down": not target[Sheet].feels_pain,
        "bleeds": target[Sheet].who.undead,
        "severed": terms.arm.weapon.type != "hacking",
    }
    result = result._replace(results=tuple(each for each in result.results if not spared.get(each)))
    if damage.total <= terms.armor_dr:
        result = critical_table.Result(result.extra_dice)
    world.emit(CriticalHit(world.second, target.name, place, where, sum(parts.values()), parts, *result))
    taken = _deal(blow, damage, None)
    if "dead" in result.results:
        target.drop(MayStandFast)
        if (beyond_cure := target[Health].hp + target[Sheet].who.constitution) > 0:
            wounds.wound(world, target, "critical", beyond_cure, source="mortal blow")
    else:
        pending = critical_table.PendingCritical(place, bool(where and where.total % 2), result, taken)
        (target.get(PendingCriticals) or target.add(PendingCriticals([]))).hits.append(pending)


def damage_weapon(blow: Blow) -> None:
    """Apply a hit on the foe's weapon: roll damage, and lower the weapon's quality if it fails its save."""
    world, owner, weapon = blow.world, blow.target, blow.terms.arm.weapon
    piece = owner[Hands].held
    assert piece is not None
    if weapon.type == "piercing":
        damage = Sum.of((), {"piercing": 1})
    else:
        rolled = _roll(blow)
        values = [each.value for each in rolled.weapon]
        lower, higher = rule.lower_and_higher(values)
        part, own_plus = part_against_weapons(blow.terms)
        damage = _add_up(blow, rolled, {f"{part} only": (lower if part == "lower" else higher) - sum(values)}, own_plus)
    step = rule.save_step(damage.total, break_steps(owner))
    save = None if step is None else _save(world, owner, step)
    if save and not save.holds:
        piece.quality -= rule.quality_lost(save.against.total - save.roll.total)
        blow.afterwards.append(lambda: _refit_or_shatter(world, owner, piece))
    broken = piece.quality < rule.SHATTERS_BELOW
    world.emit(
        ItemStruck(world.second, owner.name, piece.weapon.name, damage.total, piece.quality, broken, damage, save)
    )


def imagine_damaged_weapon(what_if: WhatIf, attacker: Fighter, owner: Fighter) -> None:
    """Suppose that the weapon has lost its save by the usual amount, which costs it 2 points of quality."""
    piece = owner[Hands].held
    assert piece is not None
    quality = piece.quality - 2
    gear.suppose_holding(what_if, owner, Piece(piece.weapon, quality) if quality >= rule.SHATTERS_BELOW else None)


def part_against_weapons(terms: Terms) -> tuple[str, int]:
    """Which of its two dice ("lower" or "higher") a weapon deals to another weapon, and the plus that it keeps."""
    weapon = terms.arm.weapon
    if weapon.type == "hacking":
        return ("lower", 0) if weapon.polearm else ("higher", terms.dice.plus)
    return "lower", terms.dice.plus


def break_steps(owner: Fighter) -> tuple[int, ...]:
    return owner[Sheet].catalog.shields["buckler" if gear.held_arm(owner).weapon.polearm else "medium"].break_steps


def shield_dr(bearer: Fighter, shield: Shield) -> int:
    return max(0, shield.dr + bearer[Sheet].who.shield_quality)


def _refit_or_shatter(world: World, owner: Fighter, piece: Piece) -> None:
    if owner[Hands].held is piece:
        (gear.lose_weapon if piece.quality < rule.SHATTERS_BELOW else gear.refit)(world, owner)


def _roll(blow: Blow, *, doubles: bool = True) -> _Rolled:
    world, name, terms, verdict = blow.world, blow.attacker.name, blow.terms, blow.verdict
    sets = 1 + blow.style.extra_dice_sets + (doubles and verdict.critical)
    near_perfect = verdict.near_perfect and world.switches["near_perfect_attack"]
    return _Rolled(
        weapon=world.dice.roll_all(terms.dice.dice * sets, name, "damage"),
        power=(world.dice.roll(terms.power_die, name, "power"),) if terms.power_die else (),
        near_perfect=(world.dice.roll(D4P, name, "near_perfect"),) if near_perfect else (),
        margin=rule.margin_bonus(verdict.margin) if world.switches["margin_damage"] else 0,
    )


def _add_up(blow: Blow, rolled: _Rolled, of_the_dice: dict[str, int], own_plus: int) -> Sum:
    modifiers = {**of_the_dice, blow.terms.arm.weapon.name: own_plus, **blow.terms.damage, "margin": rolled.margin}
    if blow.verdict.near_perfect and not rolled.near_perfect:
        modifiers["near-perfect"] = 1
    return rule.final_sum(Sum.of(rolled.weapon + rolled.power + rolled.near_perfect, modifiers), blow.terms.halved_for)


def _force(blow: Blow, damage: int) -> dict[str, int]:
    force = blow.style.force(blow.attacker, blow.verdict.result)
    feats = (feat_of_strength(blow.attacker), feat_of_strength(blow.target)) if force.feats else (0, 0)
    return force.parts(damage, *feats)


def knock_back(attacker: Fighter, target: Fighter, force: int) -> None:
    feet = rule.knockback_ft(force, rule.KNOCKBACK_STEPS[target[Sheet].knockback_size])
    if feet > 0:
        fells = feet >= rule.STEPS_THAT_FELL * rule.FEET_A_STEP
        changes.knock_back(target, KnockedBack(attacker, toward(attacker.at, target.at), force, feet, fells))


def _save(world: World, owner: Fighter, step: int) -> Contest:
    his = roll(world, owner, "save", D20P, plus={"for the damage": rule.SAVE_MODIFIERS[step]})
    return Contest(his, roll(world, owner, "break", D20P))


def _test_shield(blow: Blow, shield: Shield, damage: int) -> None:
    world, bearer = blow.world, blow.target
    step = rule.save_step(damage, shield.break_steps)
    if step is None:
        return
    save = _save(world, bearer, step) if step < len(shield.break_steps) - 1 else None
    broken = save is None or not save.holds
    quality = bearer[Sheet].who.shield_quality
    world.emit(ItemStruck(world.second, bearer.name, shield.item.name, damage, quality, broken, None, save))
    if broken:
        blow.afterwards.append(lambda: _lose_shield(world, bearer))


def _lose_shield(world: World, bearer: Fighter) -> None:
    hands = bearer[Hands]
    hands.shield, hands.second_shield = hands.second_shield, None
    gear.refit(world, bearer)


def _wound_effect(blow: Blow, rolled: _Rolled, taken: int) -> PendingEffect | None:
    verdict, dr = blow.verdict, blow.terms.armor_dr
    parts = {}
    if verdict.near_perfect or any(len(each.faces) > 1 for each in rolled.weapon):
        parts["penetration"] = rule.penetration(rolled.weapon)
        parts["near-perfect"] = sum(each.value for each in rolled.near_perfect)
        parts["margin"] = rolled.margin
    if blow.style.aim:
        aim = wounds.AIMS[blow.style.aim]
        parts["dice"] = wounds.called_severity([each.natural for each in rolled.weapon], verdict.margin)
        parts[blow.style.aim] = aim.defense if aim.small else 0
        severity = Sum.of((), parts | {"DR": -dr if blow.target[Sheet].armor.weight in aim.covered_by else 0})
        return PendingEffect(aim.location, severity.brought_to(max(1, severity.total), "to reach 1"), taken)
    if sum(parts.values()) > dr and taken and blow.world.switches["wound_effects"]:
        return PendingEffect(wounds.location_by(verdict.margin), Sum.of((), parts | {"DR": -dr}), taken)
    return None
