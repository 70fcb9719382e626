"""Lasting: keeping out of harm's way, guarding a ward, and holding a gap until the time is up."""

from tactics.ai.goals.decision import AT_HIS_POST_FT, Decision, Orders, shoots, waiting
from tactics.ai.goals.hunting import go_for
from tactics.ai.goals.posts import Ground, Post
from tactics.engine.orders.base import action_for
from tactics.engine.predict.blows import plain_blow
from tactics.engine.spatial.queries import can_strike
from tactics.engine.spatial.space import gap_ft
from tactics.engine.spatial.what_if import WhatIf
from tactics.engine.state.components import Engaged, Stride
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.order import Order, plain_attack
from tactics.grid.geometry import distance_ft

MEETS_FT = 12
"""A guard with no gap to hold goes to meet a foe who has come within this gap."""
_WORTH_A_GUARD = 0.85
"""A guard is worth keeping if it cuts the harm of the foe's blows to this share."""
_GUARD_FROM_FT = 20
_PATIENCE_S = 10
_MOST_FOES_TO_BEAT = 4


def hide(now: Decision) -> Orders:
    """The orders of one whose loss would lose the fight. He strikes only from where no foe can strike back."""
    world, fighter = now.world, now.fighter
    if any(can_strike(world, each, fighter) for each in now.foes):
        return _keep_his_guard_up(now)
    if shoots(fighter) and not now.is_engaged and gap_ft(fighter, now.foes[0]) > 2 * MEETS_FT:
        return None
    if now.is_due and (foe := next((each for each in now.foes if can_strike(world, fighter, each)), None)):
        return now.if_legal(now.best_attack(foe), f"he can reach {foe.name}, who cannot reach him")
    why = "all is lost if he falls, so he keeps away"
    return now.stand_at(now.ground.refuge(), why) or waiting(why)


def guard(now: Decision) -> Orders:
    ward = now.role.ward
    assert ward is not None
    threat = next((each for each in now.foes if can_strike(now.world, each, ward)), None)
    if threat and (orders := go_for(now, threat)) is not None:
        return orders
    if shoots(now.fighter) or (not now.role.stalls_s and _must_go_to_them(now, ward)):
        return None
    if order := now.ground.barring(ward.at) if now.role.stalls_s else None:
        return now.if_legal(order, f"he bars the door between {ward.name} and the foe")
    wards = Ground(now.world, ward, now.foes)
    post = now.ground.post_before(wards.refuge())
    if post and _would_shut_out(now.ground, wards, post):
        post = Post(now.fighter.at, is_gap=False)
    return _hold(now, post, f"he stands between {ward.name} and the foe")


def _would_shut_out(guards: Ground, wards: Ground, post: Post) -> bool:
    """Whether the guard would take this post before his ward has got behind it."""
    is_behind = guards.around.at(guards.theirs, wards.fighter.at) > guards.around.at(guards.theirs, post.at)
    return not is_behind and wards.around.at(wards.his, post.at) >= guards.around.at(guards.his, post.at)


def _must_go_to_them(now: Decision, ward: Fighter) -> bool:
    """Whether standing guard would win nothing: his ward needs a way cleared, time is short, or no foe is coming."""
    since = now.world.second - _PATIENCE_S
    are_coming = now.is_engaged or since < 0 or any(Stride in each and each[Stride].second > since for each in now.foes)
    return now.goal.sends_to_exit(ward.name, ward.side) or now.role.hurries or not are_coming


def stall(now: Decision) -> Orders:
    if shoots(now.fighter):
        return None
    refuge = now.ground.refuge()
    if order := now.ground.barring(refuge):
        return now.if_legal(order, "he has only to last, so he bars the door")
    post = now.ground.post_before(refuge)
    if post and post.is_gap:
        return _hold(now, post, "he has only to last, and in a gap they come one at a time")
    if now.is_engaged or _is_under_fire(now):
        return _keep_his_guard_up(now)
    return now.stand_at(refuge, "he has only to last, so he keeps away")


def _hold(now: Decision, post: Post | None, why: str) -> Orders:
    """Go to a post and keep it, striking whoever he can reach from there."""
    world, fighter = now.world, now.fighter
    if post is None or (not post.is_gap and gap_ft(fighter, now.foes[0]) <= MEETS_FT) or _is_under_fire(now):
        return _keep_his_guard_up(now) if now.role.stalls_s else None
    if distance_ft(fighter.at, post.at) > AT_HIS_POST_FT and (orders := now.run_to(post.at, why)):
        return orders
    stance = now.stance(*now.hints.holding_stance) if post.is_gap else []
    if now.role.stalls_s and (orders := _keep_his_guard_up(now, gives_ground=False)):
        return [*stance, *orders]
    in_reach = [each for each in now.foes if can_strike(world, fighter, each)]
    if not in_reach and any(can_strike(world, each, fighter) for each in now.foes):
        return None
    attack = (
        now.if_legal(now.best_attack(min(in_reach, key=now.hints.health)), why) if in_reach and now.is_due else None
    )
    return [*stance, *(attack or waiting(why))]


def _keep_his_guard_up(now: Decision, *, gives_ground: bool = True) -> Orders:
    """Take a guard, such as a parry, and keep it. None if he has none, or does better to strike."""
    world, fighter = now.world, now.fighter
    foe = fighter[Engaged].foe if now.is_engaged else now.foes[0]
    if gap_ft(fighter, foe) > _GUARD_FROM_FT or (now.role.ward is not fighter and _could_win_in_time(now)):
        return None
    why = "he has only to last, so he keeps his guard up"
    stance, harm = now.stance(*now.hints.best_stance) if gives_ground else [], _harm_after(now, None, foe)
    for do, action in world.rules.actions.items():
        for order in action.choices_against(world, fighter, do, foe) if action.guards else ():
            orders = action.is_worth_weighing(world, fighter, order) and now.if_legal(order, why)
            if orders and _harm_after(now, order, foe) < _WORTH_A_GUARD * harm:
                return [*stance, *orders]
    is_guarded = harm < _WORTH_A_GUARD * _harm_after(now, plain_attack(foe.name), foe)
    return [*stance, *waiting(why)] if is_guarded else None


def _harm_after(now: Decision, order: Order | None, foe: Fighter) -> float:
    """The harm of this foe's normal blow once the fighter has carried out the order."""
    with WhatIf(now.world) as what_if:
        if order:
            action_for(now.world, order.do).suppose(what_if, now.fighter, order)
        blow = plain_blow(now.world, foe, now.fighter, quickly=True)
    return blow.harm if blow else 0


def _could_win_in_time(now: Decision) -> bool:
    """Whether his blows would on average put out every foe in half the time that he has to last."""
    if len(now.foes) > _MOST_FOES_TO_BEAT:
        return False
    blows = (plain_blow(now.world, now.fighter, each, quickly=True) for each in now.foes)
    return (
        2 * sum(each.wait / each.harm if each and each.harm else now.role.stalls_s for each in blows)
        < now.role.stalls_s
    )


def _is_under_fire(now: Decision) -> bool:
    return not now.is_engaged and any(
        shoots(each) and now.world.terrain.clear(each.at, now.fighter.at) for each in now.foes
    )
