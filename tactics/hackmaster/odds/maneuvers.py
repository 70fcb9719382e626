"""The odds of the attacks that deal no wound: unarmed maneuvers, and a strike at the weapon."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from tactics.dice.odds import chance_to_hold, total_chances
from tactics.engine.spatial.pushes import course_after_blow
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.world import World
from tactics.hackmaster.combat import damage as rule
from tactics.hackmaster.combat import hits
from tactics.hackmaster.combat.blow import Style, Swing, Terms
from tactics.hackmaster.combat.defense import takeoff
from tactics.hackmaster.combat.rolls import D4P, D20P
from tactics.hackmaster.maneuvers import unarmed
from tactics.hackmaster.odds.chances import (
    DamageInputs,
    HitInputs,
    damage_totals,
)
from tactics.hackmaster.odds.ground import landing
from tactics.hackmaster.odds.inputs import victim_of
from tactics.hackmaster.odds.outcomes import FELLED

NO_HARM = (0.0,) * 9


def sum_to_roll(world: World, attacker: Fighter, target: Fighter, style: Style) -> int:
    """What the dice of an unarmed maneuver's special results sum must show."""
    return unarmed.sum_needed(style, attacker, target) - sum(unarmed.strength_bonus(world, attacker).values())


def of_a_rush(world: World, swing: Swing, terms: Terms, hit: float, needed: int) -> Sequence[float]:
    """The figures of `consequences` for a bull rush, which harms a man only by an edge or a hazard."""
    plan = world.terrain.plan
    if not (plan.has_drops or plan.has_hazards):
        return NO_HARM
    hp, man = victim_of(
        swing.target, course_after_blow(world, swing.attacker, swing.target, takeoff(swing, terms.guard))
    )
    far = hit * chance_of_a_sum(needed + unarmed.FAR_RUSH_FROM)
    hazard = fall = harm = 0.0
    for chance, over in ((hit * chance_of_a_sum(needed) - far, 0), (far, unarmed.FAR_RUSH_FROM)):
        found = landing(man, 0, 0, unarmed.rush_ft(over))
        left = sum(share * max(0, 1 - wound / hp) for wound, share in enumerate(found.wounds.tolist()))
        hazard, fall = hazard + chance * found.on_hazard, fall + chance * found.goes_over
        harm += chance * (1 - left * (1 - FELLED * found.at_an_edge) * (1 - found.goes_over))
    return 0, 0, hazard, fall, 0, 0, 0, 0, harm


@lru_cache(maxsize=128)
def chance_of_a_sum(needed: int) -> float:
    return float(total_chances((D4P, D4P))[max(0, needed) :].sum())


class AtTheWeapon(NamedTuple):
    """What a strike at the foe's weapon depends on, besides the numbers of a blow at the man."""

    part: str
    plus: int
    break_steps: tuple[int, ...]


def at_the_weapon(swing: Swing, terms: Terms) -> AtTheWeapon | None:
    """None for a piercing weapon, which can do another no harm."""
    if terms.arm.weapon.type == "piercing":
        return None
    part, own_plus = hits.part_against_weapons(terms)
    return AtTheWeapon(part, own_plus - terms.dice.plus, hits.break_steps(swing.target))


@lru_cache(maxsize=2048)
def chance_to_damage_weapon(hit_inputs: HitInputs, damage_inputs: DamageInputs, strike: AtTheWeapon | None) -> float:
    if strike is None:
        return 0.0
    part, plus, steps = strike
    totals, chances = damage_totals(hit_inputs, damage_inputs, "hit", part)
    lost = 0.0
    for total, chance in zip(totals.tolist(), chances.tolist(), strict=True):
        step = rule.save_step(rule.final_damage(total + plus, halved=damage_inputs.halved), steps)
        if step is not None:
            lost += chance * (1 - chance_to_hold(D20P, rule.SAVE_MODIFIERS[step]))
    return lost
