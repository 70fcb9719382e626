"""How fit a fighter is: his penalties, and whether he can act."""

from tactics.engine import changes
from tactics.engine.components import Out
from tactics.engine.events import WentOut
from tactics.engine.fighter import Fighter
from tactics.engine.queries import penalty_of
from tactics.engine.world import World
from tactics.harnmaster.body import level_of_injury
from tactics.harnmaster.components import Acting, Bleeding, Condition, Unaware
from tactics.harnmaster.events import Penalized
from tactics.harnmaster.sheet import Sheet
from tactics.harnmaster.skill import EML_A_POINT


def can_act(fighter: Fighter) -> bool:
    return not (fighter.has(Out) or fighter.has(Unaware))


def has_turn(fighter: Fighter) -> bool:
    return fighter.has(Acting) and can_act(fighter)


def is_out_for(fighter: Fighter, *reasons: str) -> bool:
    out = fighter.get(Out)
    return out is not None and out.reason in reasons


def reckon(world: World, fighter: Fighter, cause: str) -> None:
    """Add his penalties up again, after any change to his condition."""
    now = fighter[Condition]
    now.universal = sum(level_of_injury(wound.level) for wound in now.wounds) + now.fatigue + now.bloodloss
    now.physical = now.universal + fighter[Sheet].encumbrance
    wounds = tuple(now.wounds)
    world.emit(
        Penalized(world.second, fighter.name, wounds, now.fatigue, now.bloodloss, now.universal, now.physical, cause)
    )


def physical(fighter: Fighter) -> dict[str, int]:
    """What his physical penalty takes off a skill."""
    return {"PP": -EML_A_POINT * fighter[Condition].physical}


def hampered(fighter: Fighter) -> dict[str, int]:
    """What comes off his attacks and defenses in melee."""
    return {**physical(fighter), "cramped": -EML_A_POINT * penalty_of(fighter)}


def dodging(fighter: Fighter) -> dict[str, int]:
    sheet = fighter[Sheet]
    return {"Dodge": sheet.dodge, **sheet.defense_bonuses, **physical(fighter)}


def less_penalty(fighter: Fighter, attribute: str, score: int) -> dict[str, int]:
    return {attribute: score, "PP": -fighter[Condition].physical}


def limbs_lost(fighter: Fighter, roll: str) -> int:
    """Of the limbs whose injuries call for this roll: arms for fumble, and legs for stumble."""
    places = fighter[Sheet].harness.plan.places
    return len({each.side for each in fighter[Condition].wounds if each.severed and places[each.location].roll == roll})


def stamina_left(universal: int, endurance: int) -> float:
    """From 1 to 0, which he reaches when his shock roll's mean is well past his Endurance."""
    return max(0.05, 1 - 2 * universal / endurance)


def put_out(world: World, fighter: Fighter, reason: str) -> None:
    """He may be out already, for a lesser reason."""
    if reason == "dead":
        world.leave(fighter, Bleeding)
    if fighter.has(Out):
        fighter.add(Out(reason))
        world.closing.append(WentOut(world.second, fighter.name, reason))
    else:
        changes.put_out(world, fighter, reason)
