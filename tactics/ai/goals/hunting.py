"""Going for the one foe who matters, and fighting against the clock."""

from collections.abc import Sequence

from tactics.ai.goals.decision import Decision, Orders, shoots
from tactics.engine.spatial.queries import can_strike
from tactics.engine.spatial.routes import WithinReach
from tactics.engine.state.components import Doing, Engaged, Reach
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.order import Order, plain_attack


def hunt(now: Decision) -> Orders:
    attempts = (go_for(now, foe) for foe in now.role.wanted)
    return next((orders for orders in attempts if orders is not None), None)


def go_for(now: Decision, foe: Fighter) -> Orders:
    """His orders against this one foe. None if there is no other to prefer, or if others bar the way to him."""
    fighter, why = now.fighter, f"{foe.name} is the one who matters"
    if len(now.foes) == 1:
        return None
    if shoots(fighter):
        return now.if_legal(Order(do="shoot", target=foe.name), why)
    if not can_strike(now.world, fighter, foe):
        if not now.is_engaged and (to := now.ground.dash_past_the_others(foe)):
            return now.run_to(to, f"he keeps clear of the others, since {why}")
        if not now.open_way(WithinReach(foe, fighter[Reach].reach_ft)):
            return None
    usual, doing = now.usual_orders(), fighter.get(Doing)
    stances = [each for each in usual if now.world.rules.actions[each.do].is_stance]
    deeds = [each for each in usual if each not in stances] or ([doing.order] if doing else [])
    if deeds and all(_is_about(now, each, foe) for each in deeds):
        return usual
    attack = now.if_legal(now.best_attack(foe), why)
    return attack and [*stances, *attack]


def _is_about(now: Decision, order: Order, foe: Fighter) -> bool:
    """Whether one of his usual orders serves against this foe. Footwork does only while he faces nobody else."""
    if order.target:
        return order.target == foe.name
    engaged = now.fighter.get(Engaged)
    return bool(engaged and engaged.foes == (foe,)) or order.do in ("draw", "pick_up", "slip")


def hurry(now: Decision) -> Sequence[Order]:
    """His usual orders, except that he neither waits for a foe nor walks off to better ground."""
    usual, around, theirs = now.usual_orders(), now.ground.around, now.ground.theirs

    def dawdles(order: Order) -> bool:
        is_no_nearer = order.to is not None and around.at(theirs, order.to) >= around.at(theirs, now.fighter.at)
        return order.do == "wait" or is_no_nearer

    if now.is_engaged or shoots(now.fighter) or not any(map(dawdles, usual)):
        return usual
    return now.if_legal(plain_attack(now.foes[0].name), "time is against him") or usual
