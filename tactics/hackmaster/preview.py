"""From a swing in the world to the numbers that its odds depend on."""

from functools import partial

import numpy as np

from tactics.dice.odds import chance_to_hold, total_chances
from tactics.engine.reports import Preview
from tactics.engine.systems.knockback import push_along
from tactics.engine.world import World
from tactics.grid.geometry import toward
from tactics.grid.push import trace_push
from tactics.hackmaster import damage as rule
from tactics.hackmaster import harm, odds, styles, unarmed
from tactics.hackmaster.abilities import Abilities
from tactics.hackmaster.blow import Swing, Terms
from tactics.hackmaster.components import Health
from tactics.hackmaster.guard import retreat_ft
from tactics.hackmaster.rolls import D4P, D20P, feat_of_agility, feat_of_strength
from tactics.hackmaster.sheet import Sheet
from tactics.hackmaster.terms import terms_of

_FARTHEST_THROW_FT = 45
"""Nine steps. The chance of more is far below the odds' precision for any weapon in the catalog."""
_LABELS = {
    "hit": "Hit",
    "shield": "On the shield",
    "knockback": "Knock-back",
    "slam": "Wall slam",
    "pain": "Down in pain",
    "kill": "Kill",
}
_WITH_NO_SHIELD = {name: label for name, label in _LABELS.items() if name != "shield"}
_NO_HARM = dict.fromkeys(("knockback", "slam", "pain", "kill", "mean_wound", "mean_slam", "harm"), 0.0)


def preview(world: World, swing: Swing) -> Preview:
    target, style, terms = swing.target, swing.style, terms_of(world, swing)
    guard, sheet = terms.guard, target[Sheet]
    cap = guard.shield.cover if guard.shield and style.missile else None
    attack, defense = sum(terms.attack.values()), sum(guard.modifiers.values())
    # Without a cap only the difference matters, so that many blows share one working-out.
    shift = defense if cap is None else 0
    aiming = odds.Aiming(attack - shift, cap, guard.die, defense - shift, guard.shield is not None)
    hit = odds.chance_of(aiming, "hit")
    found, works, spread = _NO_HARM, None, dict
    if style.sum_needed is not None:
        needed = unarmed.sum_needed(style, swing.attacker, target) - sum(unarmed.muscle(world, swing.attacker).values())
        works = hit * float(total_chances((D4P, D4P))[max(0, needed) :].sum())
    elif style.lands is harm.damage_weapon:
        works = _chance_to_damage_weapon(world, swing, terms, aiming)
    elif style.wounds(terms.arm):
        hurting = _hurting(world, swing, terms)
        threshold = None if sheet.who.undead else sheet.threshold
        found = odds.consequences(
            aiming, hurting, odds.Victim(target[Health].hp, threshold, sheet.trauma_save(target[Abilities]))
        )
        spread = partial(_spread, aiming, hurting)  # type: ignore[assignment]
    chances = {"hit": hit, "shield": odds.chance_of(aiming, "shield")}
    chances |= {name: found[name] for name in ("knockback", "slam", "pain", "kill")}
    labels = _LABELS if chances["shield"] else _WITH_NO_SHIELD
    return Preview(
        style.label, chances, labels, works, found["mean_wound"], found["mean_slam"], found["harm"], terms.wait, spread
    )


def _spread(aiming: odds.Aiming, hurting: odds.Hurting) -> dict[int, tuple[float, float]]:
    each = odds.outcomes(aiming, hurting)
    whole, throwing = np.bincount(each.damage, each.chance), np.bincount(each.damage, each.chance * (each.feet > 0))
    return {damage: (float(whole[damage]), float(throwing[damage])) for damage in np.flatnonzero(whole).tolist()}


def _hurting(world: World, swing: Swing, terms: Terms) -> odds.Hurting:
    attacker, target, style, shield = swing.attacker, swing.target, swing.style, terms.guard.shield
    forces = None if style.missile else (style.force(attacker, "hit"), style.force(attacker, "shield"))
    near_perfect = ((D4P,), 0) if world.switches["near_perfect_attack"] else ((), 1)
    usual = attacker[Sheet].who.near_perfect
    if usual and not style.missile and usual in styles.free_maneuvers(world, attacker, target):
        near_perfect = (), 0
    return odds.Hurting(
        dice=terms.dice,
        sets=1 + style.extra_dice_sets,
        power_die=terms.power_die,
        plus=terms.dice.plus + sum(terms.damage.values()),
        halved=terms.halved_for is not None,
        margin_counts=world.switches["margin_damage"],
        near_perfect=near_perfect,
        armor_dr=terms.armor_dr,
        shield_dr=harm.shield_dr(target, shield) if shield else 0,
        forces=forces,
        feats=feat_of_strength(attacker) - feat_of_strength(target) if forces and forces[0].feats else 0,
        step=rule.KNOCKBACK_STEPS[target[Sheet].knockback_size],
        wall_ft=_wall_ft(world, swing, terms) if forces and world.switches["wall_slam"] else None,
        agility=feat_of_agility(target),
    )


def _wall_ft(world: World, swing: Swing, terms: Terms) -> int | None:
    """How far a knock-back can take him before a wall, once he has given any ground."""
    target, retreat = swing.target, terms.guard.retreat
    direction = toward(swing.attacker.at, target.at)
    start = push_along(world, target, direction, retreat_ft(target, retreat)).end if retreat else target.at
    bodies = world.bodies_near(target, _FARTHEST_THROW_FT + 20)
    push = trace_push(world.terrain, start, target.body.body_ft, direction, _FARTHEST_THROW_FT, bodies)
    return push.feet if push.stopped_by == "wall" else None


def _chance_to_damage_weapon(world: World, swing: Swing, terms: Terms, aiming: odds.Aiming) -> float:
    weapon, steps = terms.arm.weapon, harm.break_steps(swing.target)
    if weapon.type == "piercing":
        return 0.0
    part, own_plus = harm.part_against_weapons(terms)
    hurting = _hurting(world, swing, terms)
    totals, chances = odds.damage_totals(aiming, hurting, "hit", part)
    lost = 0.0
    for total, chance in zip(totals.tolist(), chances.tolist(), strict=True):
        step = rule.save_step(rule.settled(total - terms.dice.plus + own_plus, halved=hurting.halved), steps)
        if step is not None:
            lost += chance * (1 - chance_to_hold(D20P, rule.SAVE_MODIFIERS[step]))
    return lost
