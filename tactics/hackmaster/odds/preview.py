"""Builds a swing's `Preview`: reads from the world the numbers that its odds depend on, and looks the odds up."""

from collections.abc import Sequence
from functools import partial
from operator import add

from tactics.engine.orders.preview import Preview
from tactics.engine.spatial.pushes import course_after_blow
from tactics.engine.state.world import World
from tactics.hackmaster.character.sheet import Sheet
from tactics.hackmaster.combat import hits
from tactics.hackmaster.combat.blow import Swing
from tactics.hackmaster.combat.defense import takeoff
from tactics.hackmaster.combat.terms import terms_of
from tactics.hackmaster.combat.wounds import AIMS
from tactics.hackmaster.odds import criticals, inputs, maneuvers
from tactics.hackmaster.odds.called_shots import effect_harm
from tactics.hackmaster.odds.chances import (
    DamageInputs,
    HitInputs,
    chances_to_land,
    consequences,
    damage_odds,
)
from tactics.hackmaster.odds.outcomes import DamageRules, by_damage
from tactics.hackmaster.optional import critical_table
from tactics.hackmaster.talents.last_stand import MayStandFast, chance_to_stand

_LABELS = {
    "hit": "Hit",
    "shield": "On the shield",
    "knockback": "Knock-back",
    "slam": "Wall slam",
    "pain": "Down in pain",
    "kill": "Kill",
}
_WITH_NO_SHIELD = {name: label for name, label in _LABELS.items() if name != "shield"}


def preview(world: World, swing: Swing) -> Preview:
    target, style, terms = swing.target, swing.style, terms_of(world, swing)
    hit_inputs = inputs.hit_inputs(swing, terms)
    hit, on_shield = chances_to_land(hit_inputs)
    found: Sequence[float] = maneuvers.NO_HARM
    works, spread, course = None, dict, None
    if style.sum_needed is not None:
        needed = maneuvers.sum_to_roll(world, swing.attacker, target, style)
        works = hit * maneuvers.chance_of_a_sum(needed)
        if style.name == "bull_rush":
            found = maneuvers.of_a_rush(world, swing, terms, hit, needed)
    elif style.lands is hits.damage_weapon:
        strike = maneuvers.at_the_weapon(swing, terms)
        works = maneuvers.chance_to_damage_weapon(hit_inputs, inputs.damage_inputs(world, swing, terms), strike)
    elif style.wounds(terms.arm):
        if not style.missile:
            course = course_after_blow(world, swing.attacker, target, takeoff(swing, terms.guard))
        damage_inputs, victim = inputs.damage_inputs(world, swing, terms), inputs.victim_of(target, course)
        rules_by_result = inputs.damage_rules(swing, terms)
        places = _critical_places(swing) if world.switches.get("critical_tables") else None
        if places:
            damage_inputs = damage_inputs._replace(without_criticals=True)
        found = consequences(hit_inputs, damage_inputs, "hit", rules_by_result["hit"], victim)
        if places:
            by_table = criticals.consequences(hit_inputs, damage_inputs, places, rules_by_result["hit"], victim)
            found = list(map(add, found, by_table))
        if style.aim:
            effect = effect_harm(hit_inputs, terms.dice, style.aim, inputs.dr_at(target, style.aim, terms))
            found = [*found[:-1], found[-1] + (hit - found[-1]) * effect]
        if "shield" in rules_by_result:
            found = list(
                map(add, found, consequences(hit_inputs, damage_inputs, "shield", rules_by_result["shield"], victim))
            )
        spread = partial(_spread, hit_inputs, damage_inputs, rules_by_result, places)  # type: ignore[assignment]
    knockback, slam, hazard, fall, pain, kill, mean_wound, mean_slam, share = found
    if target.has(MayStandFast):
        kill *= 1 - chance_to_stand(target)
    chances = {"hit": hit, "shield": on_shield, "knockback": knockback, "slam": slam, "pain": pain, "kill": kill}
    chances |= {"fall": fall, "hazard": hazard}
    labels = _LABELS if on_shield else _WITH_NO_SHIELD
    aim_s = inputs.aim_s(swing)
    wait = aim_s + inputs.wait_s(swing, terms)
    return Preview(style.label, chances, labels, works, mean_wound, mean_slam, share, wait, spread, course, aim_s=aim_s)


def _critical_places(swing: Swing) -> criticals.PlaceChances:
    if swing.style.aim:
        aimed_at = critical_table.place_aimed_at(AIMS[swing.style.aim].location)
        return tuple(float(place == aimed_at) for place in critical_table.PLACES)
    return critical_table.place_chances(*critical_table.place_die(swing.attacker[Sheet].size, swing.target[Sheet].size))


def _spread(
    hit_inputs: HitInputs,
    damage_inputs: DamageInputs,
    rules_by_result: dict[str, DamageRules],
    places: criticals.PlaceChances | None,
) -> dict[int, tuple[float, float]]:
    spread: dict[int, tuple[float, float]] = {}
    parts = [
        (damage_odds(hit_inputs, damage_inputs, result, damage_rules).chances, damage_rules)
        for result, damage_rules in rules_by_result.items()
    ]
    if places:
        by_fate = criticals.damage_by_fate(hit_inputs, damage_inputs, places, rules_by_result["hit"].dr)
        parts += [(chances, rules_by_result["hit"]) for chances in by_fate.values()]
    for chances, damage_rules in parts:
        for damage, (chance, feet) in enumerate(
            zip(chances.tolist(), by_damage(damage_rules, len(chances))[2], strict=True)
        ):
            whole, throwing = spread.get(damage, (0.0, 0.0))
            spread[damage] = whole + chance, throwing + (chance if feet else 0.0)
    return {damage: both for damage, both in spread.items() if both[0]}
