"""Resolves an impact on a body: its location, the armor there, the injury, and the rolls that the injury calls for."""

from dataclasses import dataclass
from typing import Any

from tactics.dice import Sum
from tactics.engine import changes
from tactics.engine.state.components import Out
from tactics.engine.state.effects import note_wound
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.world import World
from tactics.harnmaster.character import gear
from tactics.harnmaster.character.body import LIMBS, STEED, TENTACLE, Place, body_plan, level_of_injury
from tactics.harnmaster.character.condition import flesh_of, harness_of, put_out, update_penalties, update_steed
from tactics.harnmaster.combat import mishaps
from tactics.harnmaster.combat.rolls import d100, roll_check
from tactics.harnmaster.combat.severity import Prognosis, Severity, prognosis
from tactics.harnmaster.components import ROUND_S, Bleeding, Hands, Mounted, Piece, Shaken, Steed
from tactics.harnmaster.events import Amputation, Checked, Impacted, Injury, Kill, Shock, Wound
from tactics.harnmaster.maneuvers import beasts, unhorsing

BLEEDS_EVERY_S = 6 * ROUND_S


@dataclass(frozen=True, slots=True)
class Impact:
    by: Fighter
    """The fighter who rolls for the location."""
    cause: str
    aim: str
    aspect: str
    roll: Sum
    armor_counts: bool = True
    calls_for_rolls: bool = True
    """False if a game master has ruled that no kill, shock, stumble or fumble roll follows."""


def land(world: World, victim: Fighter, impact: Impact) -> Wound | None:
    """Resolve an impact on the victim. Returns his wound, or None if his armor has stopped it."""
    steed = impact.aim == STEED
    sheet, condition = flesh_of(victim, steed=steed)
    harness, location_roll = harness_of(victim, steed=steed), d100(world, impact.by, "location")
    location, side = harness.plan.locate(impact.aim, location_roll)
    side = (beasts.holding_side(victim) if impact.aim == TENTACLE else None) or side
    place, armor = harness.plan.places[location], harness.stops(location, impact.aspect) if impact.armor_counts else {}
    effective = max(0, impact.roll.total - sum(armor.values()))
    facts: dict[str, Any] = {
        "by": impact.by.name,
        "cause": impact.cause,
        "aspect": impact.aspect,
        "location": location,
        "side": side,
        "spot": _spot(world, impact.by) if location == "face" else None,
        "impact": impact.roll.total,
        "effective": effective,
        "impact_roll": impact.roll,
        "aim": impact.aim,
        "location_roll": location_roll,
        "armor": armor,
        "steed": steed,
    }
    outlook = prognosis(place, impact.aspect, effective, sheet.endurance, sheet.amputation_limit)
    if outlook is None:
        world.emit(Impacted(world.second, victim.name, **facts))
        return None
    outlook = outlook if impact.calls_for_rolls else outlook._replace(saves=())
    (level, severed, dies), rolls = _roll_saves(world, victim, place, outlook, steed=steed)
    wound = Wound(location, side, level, impact.cause, severed)
    condition.wounds.append(wound)
    if not steed:
        note_wound(victim, world.second)
    penalty = condition.universal + level_of_injury(level)
    world.emit(Injury(world.second, victim.name, **facts, listed=outlook.listed, level=level, penalty=penalty))
    if steed:
        update_steed(world, victim)
    else:
        update_penalties(world, victim, "injury")
    for each in rolls:
        world.emit(each)
    if steed:
        _steed_suffers(world, victim, place, impact.by, dies=dies)
    elif dies:
        put_out(world, victim, "dead")
    else:
        _suffer(world, victim, place, wound, rolls=impact.calls_for_rolls)
    return wound


def inflict(world: World, victim: Fighter, wound: Wound, *, rolls: bool) -> None:
    """Give the victim an injury that a game master has chosen, with or without the rolls that it calls for."""
    sheet, condition = flesh_of(victim, steed=False)
    condition.wounds.append(wound)
    note_wound(victim, world.second)
    update_penalties(world, victim, "injury")
    _suffer(world, victim, sheet.harness.plan.places[wound.location], wound, rolls=rolls)


def passes_shock(world: World, fighter: Fighter, stage: str, *, steed: bool = False) -> bool:
    sheet, condition = flesh_of(fighter, steed=steed)
    dice = condition.universal
    check = roll_check(world, fighter, "shock", dice, {"END": sheet.endurance})
    world.emit(Shock(world.second, fighter.name, dice, check.passed, check, stage, steed=steed))
    return check.passed


def _spot(world: World, striker: Fighter) -> str:
    spot, side = body_plan("face").locate("any", d100(world, striker, "location"))
    return f"{side} {spot}" if side else spot


def _roll_saves(
    world: World, victim: Fighter, place: Place, outlook: Prognosis, *, steed: bool
) -> tuple[Severity, list[Checked]]:
    """What the injury comes to, and the events of the kill and amputation rolls that settled that."""
    rolls: list[Checked] = []
    for save in outlook.saves:
        check = roll_check(world, victim, save.purpose, save.dice, {save.limit_name: save.limit})
        rolled = world.second, victim.name, save.dice, check.passed, check
        is_kill = save.purpose == "kill"
        rolls.append(Kill(*rolled, steed=steed) if is_kill else Amputation(*rolled, place.name, steed=steed))
        if not check.passed:
            return save.if_failed, rolls
    return outlook.if_saved, rolls


def _suffer(world: World, victim: Fighter, place: Place, wound: Wound, *, rolls: bool) -> None:
    if rolls and level_of_injury(wound.level) > 1:
        victim.add(Shaken())
    if wound.level.startswith("G") and world.switches["bloodloss"]:
        bleeding = victim.get(Bleeding) or world.enter(victim, Bleeding([]))
        bleeding.wounds.append(world.second + BLEEDS_EVERY_S)
        world.wake_at(world.second + BLEEDS_EVERY_S)
    if not rolls:
        return
    if not victim.has(Out) and not passes_shock(world, victim, "injury"):
        put_out(world, victim, "unconscious")
    if place.roll == "stumble" and victim.has(Mounted):
        return  # the unhorsing roll for the injury stands for this one too
    if place.name in LIMBS:
        _limb_suffers(world, victim, place, wound)
    elif not wound.severed:
        mishaps.roll_for(world, victim, place.roll, _in_hand(victim, wound.side))
    elif place.roll == "stumble":
        changes.fall(world, victim)
    elif place.roll == "fumble":
        gear.drop(world, victim, _in_hand(victim, wound.side), "severed")
        gear.refit(world, victim)


def _limb_suffers(world: World, beast: Fighter, place: Place, wound: Wound) -> None:
    """Apply an injury to a beast's extra limb. A wing or a tentacle holds no weapon, so it has nothing to fumble."""
    beasts.flinch(world, beast, wound)
    mishaps.roll_for(world, beast, place.roll, None)
    if wound.severed:
        gear.refit(world, beast)
        gear.reshape(world, beast)


def _steed_suffers(world: World, rider: Fighter, place: Place, by: Fighter, *, dies: bool) -> None:
    """Apply an injury to a steed. Ours: if it collapses or stumbles it stays down, and its rider is thrown."""
    if (
        dies
        or not passes_shock(world, rider, "injury", steed=True)
        or (place.roll == "stumble" and mishaps.stumbles(world, rider, steed=True))
    ):
        rider[Steed].fate = "dead" if dies else "down"
        unhorsing.throw(world, rider, by)
    else:
        rider[Mounted].steed_is_hurt = True


def _in_hand(fighter: Fighter, side: str | None) -> Piece | None:
    """What the arm on this side holds. Ours: the left bears the shield, or without one helps with the weapon."""
    return (gear.shield_of(fighter) if side == "left" else None) or fighter[Hands].held
