"""Taking a wound, the places that a called shot can aim at, and the chart of wound effects."""

from collections.abc import Sequence
from dataclasses import dataclass

from tactics.dice import Modifiers, Sum
from tactics.engine import changes
from tactics.engine.state.components import Out
from tactics.engine.state.effects import note_wound
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.world import World
from tactics.hackmaster.character.abilities import Abilities
from tactics.hackmaster.combat.damage import lower_and_higher
from tactics.hackmaster.components import FreshWounds, Hands, Health, Lamed, LastingEffects, OneArmed
from tactics.hackmaster.events import Wounded
from tactics.hackmaster.talents.last_stand import MayStandFast, stands_fast


@dataclass(frozen=True, slots=True)
class Aim:
    """A place that a called shot can aim at."""

    defense: int
    location: str
    small: bool = False
    """For a small mark, the bonus that it gives the defense also adds to the wound's severity."""
    covered_by: tuple[str, ...] = ("none", "light", "medium", "heavy")


AIMS = {
    "body": Aim(2, "body"),
    "legs": Aim(4, "legs"),
    "arms": Aim(4, "arms"),
    "head": Aim(6, "head"),
    "hand": Aim(8, "arms", small=True, covered_by=("heavy",)),
    "fingers": Aim(10, "arms", small=True, covered_by=("heavy",)),
    "eye": Aim(12, "head", small=True, covered_by=()),
}


@dataclass(frozen=True, slots=True)
class Effect:
    by: int
    """How many points the wound takes off the abilities that depend on its location."""
    results: tuple[str, ...] = ()
    unless: str | None = None
    """The ability with which a passed check spares the victim the `results`."""


ABILITIES_AT = {"legs": ("DEX",), "arms": ("STR",), "body": ("CON",), "head": ("INT", "WIS")}
_CHART = {
    "legs": (Effect(2, ("falls",), "DEX"), Effect(3, ("falls", "walks")), Effect(4, ("falls", "crawls"))),
    "arms": (Effect(2, ("drops",), "STR"), Effect(3, ("drops",)), Effect(4, ("drops", "one_arm"))),
    "body": (Effect(2, ("winded",), "CON"), Effect(3, ("bleeds",)), Effect(4, ("bleeds_fast",))),
    "head": (Effect(2, ("dazed",), "CON"), Effect(3, ("stunned",)), Effect(0, ("unconscious",))),
}


def effect_of(location: str, severity: int) -> Effect:
    if severity <= 3:
        return Effect(1)
    return _CHART[location][0 if severity <= 6 else 1 if severity <= 10 else 2]


def location_by(margin: int) -> str:
    return "legs" if margin <= 5 else "arms" if margin <= 10 else "body" if margin <= 15 else "head"


def called_severity(first_faces: Sequence[int], margin: int) -> int:
    """The part of a called shot's severity that comes from the first faces of its damage dice."""
    lower, higher = lower_and_higher(first_faces)
    return lower if margin < 5 else higher if margin <= 10 else lower + higher


def wound(
    world: World,
    victim: Fighter,
    cause: str,
    damage: int,
    roll: Sum | None = None,
    reductions: Modifiers | None = None,
    force_parts: Modifiers | None = None,
    source: str = "",
) -> int:
    """Take the damage, less its reductions, off the victim's hit points. Returns the hit points lost."""
    reductions = {name: dr for name, dr in (reductions or {}).items() if dr}
    taken = max(0, damage - sum(reductions.values()))
    health = victim[Health]
    health.hp -= taken
    health.wounds += [taken] if taken else []
    force = max(0, sum(force_parts.values())) if force_parts else None
    world.emit(
        Wounded(
            world.second,
            victim.name,
            cause,
            damage,
            taken,
            health.hp,
            force,
            roll,
            reductions,
            force_parts or {},
            source,
        )
    )
    if taken and cause not in ("bleeding", "last_stand"):
        (victim.get(FreshWounds) or victim.add(FreshWounds([]))).wounds.append(taken)
        note_wound(victim, world.second)
    return taken


def add_lasting_effect(fighter: Fighter, location: str, severity: int) -> None:
    """Apply the lasting part of a wound effect: lowered abilities, lameness or a useless arm."""
    effect = effect_of(location, severity)
    fighter[LastingEffects].effects.append((location, severity))
    fighter.add(fighter[Abilities].lowered(ABILITIES_AT[location], effect.by))
    if "crawls" in effect.results or ("walks" in effect.results and not fighter.has(Lamed)):
        fighter.add(Lamed("crawl" if "crawls" in effect.results else "walk"))
    if "one_arm" in effect.results:
        lose_an_arm(fighter)


def lose_an_arm(fighter: Fighter) -> None:
    fighter.add(OneArmed())
    hands = fighter[Hands]
    hands.routine = [each for each in hands.routine if each.weapon.hands == 1 or each is hands.held]


def put_out_if_slain(world: World, fighter: Fighter) -> None:
    if fighter[Health].hp <= 0 and not (
        fighter.has(MayStandFast) and not fighter.has(Out) and stands_fast(world, fighter)
    ):
        changes.put_out(world, fighter, "wounds")
