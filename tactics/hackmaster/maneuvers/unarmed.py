"""The unarmed maneuvers that do no damage, and slipping out of a hold."""

from collections.abc import Callable

from tactics.dice import Sum
from tactics.engine import changes
from tactics.engine.orders.combat import break_free
from tactics.engine.spatial.pushes import course_of, steps_up
from tactics.engine.spatial.queries import holder_of
from tactics.engine.spatial.space import gap_ft
from tactics.engine.spatial.what_if import WhatIf
from tactics.engine.state.components import Grabbed, Grabbing, Out, Prone, Shove, Shoved
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.world import World
from tactics.engine.systems.knockback import step_up
from tactics.grid.geometry import toward
from tactics.hackmaster.character import gear
from tactics.hackmaster.character.abilities import Abilities
from tactics.hackmaster.character.sheet import Sheet
from tactics.hackmaster.combat.blow import Blow, Style
from tactics.hackmaster.combat.count import set_due, speed_of
from tactics.hackmaster.combat.damage import KNOCKBACK_STEPS
from tactics.hackmaster.combat.rolls import D4P, D20P, feat_of_agility, feat_of_strength, roll, roll_strength
from tactics.hackmaster.components import Parrying
from tactics.hackmaster.events import Contest, Grapple, Slip

GRABBED_SPACE_FT = 2
FAR_RUSH_FROM = 5
"""A bull rush whose sum is this much over what it needs goes twice as far."""
_HARDER_A_SIZE = 3

Result = Callable[[World, Fighter, Fighter, int], None]
"""Applies a maneuver that worked, given the attacker, his target and by how much the sum beat what it needed."""


def on_success(result: Result) -> Callable[[Blow], None]:
    """A `Style.lands` that rolls the special results sum on a hit, and applies `result` if the sum is enough."""

    def lands(blow: Blow) -> None:
        world, attacker, target = blow.world, blow.attacker, blow.target
        if blow.verdict.result != "hit":
            return
        threshold = sum_needed(blow.style, attacker, target)
        total = roll(world, attacker, "unarmed", D4P, D4P, plus=strength_bonus(world, attacker))
        world.emit(Grapple(world.second, attacker.name, target.name, blow.style.name, total, threshold))
        if total.total >= threshold:
            blow.afterwards.append(lambda: result(world, attacker, target, total.total - threshold))

    return lands


def sum_needed(style: Style, attacker: Fighter, target: Fighter) -> int:
    assert style.sum_needed is not None
    sizes = list(KNOCKBACK_STEPS)
    larger = sizes.index(target[Sheet].knockback_size) - sizes.index(attacker[Sheet].knockback_size)
    return style.sum_needed + _HARDER_A_SIZE * larger


def strength_bonus(world: World, fighter: Fighter) -> dict[str, int]:
    if world.switches["one_hand_unarmed"] and (gear.droppable_weapon(fighter) or gear.shield_of(fighter)):
        return {"STR, one-handed": fighter[Sheet].feat("damage", fighter[Abilities])}
    return {"Feat of Strength": feat_of_strength(fighter)}


def rush_ft(over: int) -> int:
    return 10 if over >= FAR_RUSH_FROM else 5


def bull_rush(world: World, attacker: Fighter, target: Fighter, over: int) -> None:
    changes.shove(target, Shove(toward(attacker.at, target.at), rush_ft(over), "bull_rush", follower=attacker))


def imagine_rush(what_if: WhatIf, attacker: Fighter, target: Fighter) -> None:
    world = what_if.world
    what_if.place(target, course_of(world, target, toward(attacker.at, target.at), rush_ft(0)).end)
    what_if.place(attacker, steps_up(world, attacker, target)[-1])


def imagine_grab(what_if: WhatIf, attacker: Fighter, target: Fighter) -> None:
    what_if.add(target, Grabbed(attacker, GRABBED_SPACE_FT))
    what_if.add(attacker, Grabbing(target))


def imagine_takedown(what_if: WhatIf, attacker: Fighter, target: Fighter) -> None:
    what_if.add(target, Prone())


def imagine_disarm(what_if: WhatIf, attacker: Fighter, target: Fighter) -> None:
    gear.suppose_holding(what_if, target, None)


def grab(world: World, attacker: Fighter, target: Fighter, over: int) -> None:
    if attacker.has(Out) or target.has(Out) or target.has(Grabbed):
        return
    step_up(world, attacker, target, "grab")  # a grab that is traded for may start from a weapon's length away
    if gap_ft(attacker, target) > 0:
        return
    if shoved := target.get(Shoved):  # ours: he is caught before he can give ground
        shoved.shoves = [each for each in shoved.shoves if each.follower]
    if grabbing := world.leave(attacker, Grabbing):
        world.leave(grabbing.victim, Grabbed)
    world.enter(target, Grabbed(attacker, GRABBED_SPACE_FT))
    world.enter(attacker, Grabbing(target))


def takedown(world: World, attacker: Fighter, target: Fighter, over: int) -> None:
    if not target.has(Prone):
        changes.fall(world, target)


def disarm(world: World, attacker: Fighter, target: Fighter, over: int) -> None:
    gear.drop_weapon(world, target, "disarmed")


def roll_slip(world: World, fighter: Fighter) -> Sum:
    """A held man's roll to get free, with the better of his two feats."""
    strength, agility = feat_of_strength(fighter), feat_of_agility(fighter)
    best = {"Feat of Strength": strength} if strength >= agility else {"Feat of Agility": agility}
    return roll(world, fighter, "feat", D20P, plus=best)


def spend_slip(world: World, fighter: Fighter) -> None:
    """A try at slipping free takes the place of an attack."""
    set_due(world, fighter, world.second + speed_of(fighter))
    world.leave(fighter, Parrying)


def try_to_slip(world: World, fighter: Fighter) -> Callable[[], None]:
    """Roll to slip a hold, in place of an attack. Returns the change to apply once the second's blows have landed."""
    holder = holder_of(fighter)
    assert holder is not None
    his = roll_slip(world, fighter)
    holders = roll_strength(world, holder)
    escaped = his.total > holders.total
    world.emit(Slip(world.second, fighter.name, holder.name, Contest(his, holders), escaped))
    spend_slip(world, fighter)
    changes.finish(world, fighter)
    return (lambda: break_free(world, fighter, holder)) if escaped else lambda: None
