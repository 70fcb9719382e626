"""The exact odds of a spell for each fighter whom it would touch, with everyone where he stands."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from tactics.dice.odds import mean_of
from tactics.engine.magic.areas import Aim, touched_by
from tactics.engine.magic.ground import ground_left
from tactics.engine.magic.release import force_of
from tactics.engine.magic.rules import Blast, SpellRules
from tactics.engine.spatial.pushes import course_of
from tactics.engine.spatial.what_if import WhatIf
from tactics.engine.state.components import Out
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.spell import Spell
from tactics.engine.state.world import World
from tactics.grid.areas import Zone
from tactics.grid.course import Course
from tactics.grid.geometry import Point
from tactics.grid.terrain import LaidGround

_FARTHEST_THROW_FT = 100


@dataclass(frozen=True, slots=True)
class Prospect:
    """What a spell is likely to do to one fighter."""

    fighter: str
    is_friend: bool
    is_immune: bool
    takes_hold: float
    """The chance that he gets the spell's whole effect: it touches him, and he makes no save."""
    chances: Mapping[str, float]
    """The chances of knockback, slam, hazard, fall and kill, and the rule set's own."""
    mean_wound: float
    harm: float
    """The share of his remaining strength that the damage and the throw take on average."""
    mean_healed: float
    relief: float
    """The share of his full strength that the healing gives back on average."""
    course: Course | None
    force: int
    feet: int
    """The force, and how far it throws him along the `course`, if he makes no save and the damage is average."""


@dataclass(frozen=True, slots=True)
class SpellForecast:
    spell: Spell
    at: Point
    zone: Zone | None
    ground: LaidGround | None
    prospects: tuple[Prospect, ...]


def forecast(world: World, rules: SpellRules, aim: Aim, *, by_a_hit: bool = False) -> SpellForecast:
    """The farthest is thrown first, so each man's odds take those beyond him to have flown their usual distance."""
    prospects = []
    with WhatIf(world) as what_if:
        for fighter in touched_by(world, rules, aim):
            needs_a_hit = not by_a_hit and needs_an_attack(aim)
            reaches = rules.chance_to_touch(world, aim.caster, aim.target or fighter) if needs_a_hit else 1.0
            prospect = _prospect(world, rules, aim, fighter, reaches)
            prospects.append(prospect)
            if (course := prospect.course) and prospect.feet:
                what_if.place(fighter, course.path[course.behind.flight(prospect.force, prospect.feet).feet])
    return SpellForecast(aim.spell, aim.at, aim.zone, ground_left(world, aim), tuple(prospects))


def needs_an_attack(aim: Aim) -> bool:
    """True for a touch on an enemy."""
    return aim.spell.reach == "touch" and aim.target is not None and aim.target.side != aim.caster.side


def _prospect(world: World, rules: SpellRules, aim: Aim, fighter: Fighter, reaches: float) -> Prospect:
    spell, is_immune = aim.spell, rules.is_immune(fighter, aim.spell)
    reaches = 0.0 if is_immune else reaches
    saves = rules.chance_to_save(aim.caster, fighter, spell) if spell.save and not is_immune else 0.0
    direction = aim.push_on(fighter) if spell.force and reaches else None
    course = course_of(world, fighter, direction, _FARTHEST_THROW_FT) if direction else None
    whole, chances, mean_wound, harm = reaches * (1 - saves), Counter[str](), 0.0, 0.0
    for halved, share in ((False, whole), (True, reaches * saves * (spell.on_save == "half"))):
        if share and (spell.damage or course) and not fighter.has(Out):
            odds = rules.blast_odds(
                world, fighter, Blast(spell.damage, spell.force if course else None, halved), course
            )
            chances.update({name: share * chance for name, chance in odds.chances.items()})
            mean_wound, harm = mean_wound + share * odds.mean_wound, harm + share * odds.harm
    healed, relief = rules.healing_odds(fighter, spell.heal) if spell.heal else (0.0, 0.0)
    force = force_of(spell.force, round(mean_of(spell.damage)) if spell.damage else 0, halved=False) if course else 0
    is_friend, feet = fighter.side == aim.caster.side, rules.thrown_ft(fighter, force)
    return Prospect(
        fighter.name,
        is_friend,
        is_immune,
        whole,
        dict(chances),
        mean_wound,
        harm,
        whole * healed,
        whole * relief,
        course,
        force,
        feet,
    )
