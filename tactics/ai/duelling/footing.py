"""What the tactician would gain by a change of footing: of his gear, his wounds or a hold."""

from collections.abc import Iterator

from tactics.ai.backs import STEP_FT
from tactics.ai.duelling.duel import A_POINT, Duel
from tactics.ai.estimates import penalties
from tactics.ai.race import Choice, Race, Standing, best, harm
from tactics.engine.orders.base import action_for
from tactics.engine.orders.weapons import PICK_UP_FT
from tactics.engine.spatial.queries import held_fast, holder_of, penalty_of
from tactics.engine.spatial.routes import open_steps
from tactics.engine.spatial.what_if import WhatIf
from tactics.engine.state.components import Armed, Engaged, Pressing, PressOffer
from tactics.engine.state.events import Attack, Taken
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.order import Order, order_to
from tactics.engine.state.world import World
from tactics.grid.geometry import distance_ft, toward

WORTH_A_CHANGE = 0.02
"""What any order in place of a blow must gain to be chosen."""
_GOOD_ENOUGH = 0.08
_LONGEST_FETCH_S = 2
_MISSING_HIS_WEAPON, _CRAMPED_FOR_NOW = 0.18, 0.22
"""What he allows for wanting a dropped weapon back, and what more if a step would give that weapon room."""
_FINDS_THE_REPLY = 0.3
"""The chance that a foe is taken to make his best reply. It was tuned against foes who make none."""


def changes_of_footing(duel: Duel) -> Iterator[Choice]:
    """Each change that is worth weighing now, with its gain."""
    world, fighter, foe = duel.world, duel.fighter, duel.foe
    may_spend_time = not duel.wait_s or fighter.has(PressOffer) or fighter.has(Pressing) or holder_of(fighter)
    if not may_spend_time and (duel.is_crowded or duel.takes_turns or not fighter.has(Engaged)):
        return
    for order in list(duel.changes(fighter, foe)):
        action, race = action_for(world, order.do), duel.race
        delay_s = action.delay_s(world, fighter, order)
        if (delay_s > 0 and not may_spend_time) or (delay_s >= 0 and action.drops_weapon and _is_well_armed(duel)):
            continue
        if order.do == "pick_up" and not duel.takes_turns and _has_a_fresh_weapon(world, fighter):
            continue
        if loss := action.stops_loss(world, fighter, order):
            bleeding = Race(race.mine, race.his._replace(besides=race.his.besides + loss))
            gain = bleeding.gain(Race(race.mine.delayed(delay_s if fighter.has(Engaged) else 0), race.his).chance())
            yield Choice(gain, order, action.reason(order, foe))
        elif choice := _weighed(duel, order, delay_s):
            yield choice
    if not (duel.is_crowded or duel.takes_turns or held_fast(fighter)) and fighter.has(Engaged):
        yield from _fetches(duel)


def _fetches(duel: Duel) -> Iterator[Choice]:
    """Each move between his blows that brings a weapon on the floor to hand, with the gain of picking it up."""
    world, fighter, foe = duel.world, duel.fighter, duel.foe
    start, strides, most_s = fighter.at, duel.hints.strides(fighter), min(_LONGEST_FETCH_S, duel.wait_s - 1)
    for _, lying in world.dropped_items():
        way, order = open_steps(world, fighter, lying.at), order_to("pick_up", weapon=lying.item.name)
        if not 0 < distance_ft(fighter.at, lying.at) - PICK_UP_FT <= most_s * STEP_FT:
            continue
        at = next((step for step in way if distance_ft(step, lying.at) <= PICK_UP_FT), None)
        if at is None or _has_a_fresh_weapon(world, fighter):
            continue
        _, points = strides(toward(foe.at, fighter.at), toward(foe.at, at), 0) or (None, 0)
        cost = WORTH_A_CHANGE + points * A_POINT * duel.race.mine.next_harm * distance_ft(fighter.at, at) / STEP_FT
        with WhatIf(world) as what_if:
            what_if.place(fighter, at)
            if not duel.would_think_of(fighter, order):
                continue
            action_for(world, order.do).suppose(what_if, fighter, order)
            what_if.place(fighter, start)
            gain = _gain(duel, delay_s=0, works=1, lasts=1) - cost
        yield Choice(gain, order_to("move", to=at), f"he goes back for the {lying.item.name}")


def _weighed(duel: Duel, order: Order, delay_s: int) -> Choice | None:
    """The gain of a change of footing. If it would cramp his weapon, as a press does, he may plan to draw another."""
    world, fighter, foe = duel.world, duel.fighter, duel.foe
    action, cost = action_for(world, order.do), _cost_of(duel, order)
    if cost is None:
        return None
    works, lasts = action.chance(world, fighter, order), duel.lasts(order)
    with WhatIf(world) as what_if:
        action.suppose(what_if, fighter, order)
        plans = [Choice(_gain(duel, delay_s, works, lasts) - cost, order, action.reason(order, foe))]
        is_cramped = not action.drops_weapon and penalties(world, fighter)[0] > 0
        for draw in list(duel.changes(fighter, foe)) if is_cramped else ():
            drawing = action_for(world, draw.do)
            if drawing.drops_weapon and (its_cost := _cost_of(duel, draw)) is not None:
                later_s = delay_s + 1 + drawing.delay_s(world, fighter, draw)
                with WhatIf(world) as afterwards:
                    drawing.suppose(afterwards, fighter, draw)
                    gain = _gain(duel, later_s, works, lasts) - cost - its_cost
                plans.append(Choice(gain, order, f"{foe.name} will have no room, and his own {draw.weapon} needs none"))
    return best(plans)


def _gain(duel: Duel, delay_s: float, works: float, lasts: float) -> float:
    """The gain of what is being supposed, if it puts off his blow for so long. The foe may or may not reply to it."""
    race, standing = duel.race, Standing.of(duel.world, duel.fighter, duel.foe)
    races = (each.fading_to(race, lasts).or_else(race, works) for each in duel.replies(standing))
    gains = [race.gain(Race(each.mine.delayed(delay_s), each.his).chance()) for each in races]
    return gains[0] + _FINDS_THE_REPLY * (min(gains) - gains[0])


def _cost_of(duel: Duel, order: Order) -> float | None:
    """What a change must gain to be made. None for one that he will not make."""
    world, fighter = duel.world, duel.fighter
    if not action_for(world, order.do).drops_weapon or holder_of(fighter):
        return WORTH_A_CHANGE
    if len(world.enemies(fighter)) > 1:
        return None  # the race knows nothing of the next foe, against whom he will want the weapon
    return 0 if fighter.has(Pressing) else _MISSING_HIS_WEAPON + _CRAMPED_FOR_NOW * bool(penalty_of(fighter))


def _is_well_armed(duel: Duel) -> bool:
    """Whether the fighter is at blows with a weapon that has room and does harm, and so thinks of no other."""
    is_free = not penalty_of(duel.fighter) and not holder_of(duel.fighter)
    return is_free and duel.fighter.has(Engaged) and harm(duel.now.mine) > _GOOD_ENOUGH


def _has_a_fresh_weapon(world: World, fighter: Fighter) -> bool:
    """Whether the fighter has yet to strike with a weapon that he took in hand.

    Until then he picks up no other. Drawing a dagger shortens his count, and would let him strike early with a halberd.
    """
    deeds = (each for each in reversed(world.events) if isinstance(each, Taken | Attack))
    last = next((each for each in deeds if each.fighter == fighter.name), None)
    return isinstance(last, Taken) and fighter[Armed].in_hand is not None
