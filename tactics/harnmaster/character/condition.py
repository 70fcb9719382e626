"""A fighter's universal and physical penalties (UP and PP), what they take off his rolls, and whether he can act."""

from typing import NamedTuple

from tactics.dice import Sum
from tactics.engine import changes
from tactics.engine.spatial.queries import penalty_of
from tactics.engine.state.components import Out
from tactics.engine.state.effects import Helpless, from_effects
from tactics.engine.state.events import WentOut
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.world import World
from tactics.harnmaster.character.body import LIMBS, Harness, level_of_injury
from tactics.harnmaster.character.sheet import Sheet
from tactics.harnmaster.combat.rolls import EML_A_POINT, d6s
from tactics.harnmaster.components import Acting, Bleeding, Condition, Jouster, Mounted, Steed, Unaware
from tactics.harnmaster.events import ConditionChanged, SteedChanged


class Flesh(NamedTuple):
    """The sheet and condition of a body that can be struck: a fighter's own, or his steed's."""

    sheet: Sheet
    condition: Condition


def flesh_of(fighter: Fighter, *, steed: bool) -> Flesh:
    return Flesh(fighter[Steed].sheet, fighter[Steed].condition) if steed else Flesh(fighter[Sheet], fighter[Condition])


def harness_of(fighter: Fighter, *, steed: bool) -> Harness:
    """The armor of a fighter, with the DR of his timed effects; or that of his steed."""
    harness = flesh_of(fighter, steed=steed).sheet.harness
    wards = from_effects(fighter, "dr")
    return harness.warded(tuple(wards.items())) if wards and not steed else harness


def can_act(fighter: Fighter) -> bool:
    """False while he is unaware, helpless or out."""
    return not (fighter.has(Out) or fighter.has(Unaware) or fighter.has(Helpless))


def has_turn(fighter: Fighter) -> bool:
    return fighter.has(Acting) and can_act(fighter)


def is_out_for(fighter: Fighter, *reasons: str) -> bool:
    out = fighter.get(Out)
    return out is not None and out.reason in reasons


def update_penalties(world: World, fighter: Fighter, cause: str) -> None:
    """Recompute the fighter's UP and PP after any change to his condition, and emit them."""
    now = fighter[Condition]
    now.universal = sum(level_of_injury(wound.level) for wound in now.wounds) + now.fatigue + now.bloodloss
    now.physical = now.universal + fighter[Sheet].encumbrance
    wounds = tuple(now.wounds)
    world.emit(
        ConditionChanged(
            world.second, fighter.name, wounds, now.fatigue, now.bloodloss, now.universal, now.physical, cause
        )
    )


def update_steed(world: World, rider: Fighter) -> None:
    """Recompute a steed's penalty after any change to it, and emit its state. Ours: it neither tires nor bleeds."""
    steed, mounted, jouster = rider[Steed], rider.get(Mounted), rider.get(Jouster)
    wounds, state = tuple(steed.condition.wounds), mounted.gait if mounted else steed.fate or "loose"
    penalty = steed.condition.universal = steed.condition.physical = sum(level_of_injury(w.level) for w in wounds)
    breed, score = steed.sheet.who.name, jouster.score if jouster else None
    world.emit(SteedChanged(world.second, rider.name, breed, state, wounds, penalty, rider[Sheet].riding, score))


def steed_penalty(rider: Fighter) -> dict[str, int]:
    """What his steed's injuries take off a skill."""
    return {"steed's UP": -EML_A_POINT * rider[Steed].condition.universal}


def riding(rider: Fighter) -> dict[str, int]:
    return {
        "Riding": rider[Sheet].riding,
        **physical(rider),
        **steed_penalty(rider),
        "command": rider[Mounted].command or 0,
    }


def physical(fighter: Fighter) -> dict[str, int]:
    """What his physical penalty takes off a skill."""
    return {"PP": -EML_A_POINT * fighter[Condition].physical}


def melee_penalties(fighter: Fighter) -> dict[str, int]:
    """The penalties to his attacks and defenses in melee: PP and cramped space."""
    return {**physical(fighter), "cramped": -EML_A_POINT * penalty_of(fighter)}


def dodging(fighter: Fighter) -> dict[str, int]:
    sheet = fighter[Sheet]
    return {"Dodge": sheet.dodge, **sheet.defense_bonuses, **physical(fighter)}


def less_penalty(fighter: Fighter, attribute: str, score: int) -> dict[str, int]:
    return {attribute: score, "PP": -fighter[Condition].physical}


def roll_strength(world: World, fighter: Fighter) -> Sum:
    """Ours: one side of an opposed feat of strength is 3d6 + STR - PP."""
    return d6s(world, fighter, "feat", 3, less_penalty(fighter, "STR", fighter[Sheet].who.strength))


def limbs_lost(fighter: Fighter, roll: str) -> int:
    """How many arms (if `roll` is "fumble") or legs (if it is "stumble") the fighter has had severed."""
    places = fighter[Sheet].harness.plan.places
    severed = (each for each in fighter[Condition].wounds if each.severed and each.location not in LIMBS)
    return len({each.side for each in severed if places[each.location].roll == roll})


def stamina_left(universal: int, endurance: int) -> float:
    """A measure of health for cards and AIs: 1 when unhurt, falling to 0.05 as UP nears half of Endurance."""
    return max(0.05, 1 - 2 * universal / endurance)


def put_out(world: World, fighter: Fighter, reason: str) -> None:
    """Put the fighter out of the fight, or give one who is already out a graver reason."""
    if reason == "dead":
        world.leave(fighter, Bleeding)
    if fighter.has(Out):
        fighter.add(Out(reason))
        world.held_events.append(WentOut(world.second, fighter.name, reason))
    else:
        changes.put_out(world, fighter, reason)
