"""Where the tactician spends the seconds between his blows in a melee: out of the crush."""

from tactics.ai.depth import Depth
from tactics.ai.duelling.duel import A_JOG_FT, Duel
from tactics.ai.position.sidestep import about_to_strike
from tactics.ai.ranks import step_toward
from tactics.engine.orders import legality
from tactics.engine.spatial.queries import can_strike, target_of
from tactics.engine.spatial.space import gap_ft
from tactics.engine.state.components import Doing, Engaged, Reach
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.order import Order

_BADLY_HURT = 0.4
_SAFE_GAP_FT, _STEP_FT = 8, 5
_WAITING = Order(do="wait", repeat=True, why="he stands off until his blow is nearly due")


def order_between_blows(duel: Duel, depth: Depth) -> Order | None:
    """A step back if he is badly hurt, or else a wait. None if he has his foe in reach, or it is time to close.

    A man who closes early only takes up the room at his friends' backs, since closing costs him nothing.
    """
    world, fighter, foe = duel.world, duel.fighter, duel.foe
    if duel.wait_s <= depth.footwork_s:
        return None
    is_near = gap_ft(fighter, foe) <= fighter[Reach].reach_ft + depth.footwork_s * A_JOG_FT
    step = _backing_away(duel) if duel.wait_s > depth.footwork_s + 1 else None
    return step or (_WAITING if is_near and not can_strike(world, fighter, foe) else None)


def is_standing_off(fighter: Fighter) -> bool:
    doing = fighter.get(Doing)
    return doing is not None and doing.order.do == _WAITING.do and doing.order.is_same_as(_WAITING)


def _backing_away(duel: Duel) -> Order | None:
    """A badly hurt man's step away from the nearest foe, so that this foe turns on somebody else."""
    world, fighter, engaged = duel.world, duel.fighter, duel.fighter.get(Engaged)
    if not engaged or duel.hints.health(fighter) >= _BADLY_HURT or about_to_strike(world, fighter):
        return None
    nearest = min(engaged.foes, key=lambda foe: gap_ft(fighter, foe))
    would_follow = target_of(nearest) is fighter and can_strike(world, nearest, fighter)
    if would_follow or gap_ft(fighter, nearest) >= _SAFE_GAP_FT:
        return None
    step = step_toward(world, fighter, nearest, -_STEP_FT)
    order = Order(do="move", to=step, why=f"he is badly hurt, and keeps away from {nearest.name}") if step else None
    return order if order and not legality.refusal(world, fighter, order) else None
