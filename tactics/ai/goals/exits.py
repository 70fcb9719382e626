"""Running for an exit, and barring a foe's way to one."""

from tactics.ai.goals.decision import Decision, Orders, chance_out, shoots
from tactics.ai.goals.holding import MEETS_FT, hide
from tactics.ai.goals.hunting import go_for
from tactics.ai.goals.posts import Ground
from tactics.engine.orders.preview import Preview
from tactics.engine.spatial.queries import can_strike
from tactics.engine.spatial.routes import Escape
from tactics.engine.spatial.space import gap_ft
from tactics.engine.state.order import Order
from tactics.grid.geometry import Point
from tactics.grid.things import Thing

_SAFE_LEAD = 3
"""He does not stop to bar a door if his foes have this many times as far to go to the exit as he has."""


def run_for_the_exit(now: Decision) -> Orders:
    ground = now.ground
    end = ground.nearest_exit(ground.his)
    if not end and (locked := ground.locked_way_out()):
        return _break_out(now, *locked)
    is_chased = end and _SAFE_LEAD * ground.around.at(ground.his, end) > ground.around.at(ground.theirs, end)
    if end and is_chased and (order := ground.barring(end)):
        return now.if_legal(order, "he bars the door behind him")
    if not now.is_engaged and (to := ground.dash_to_an_exit()):
        return now.run_to(to, "he runs for the exit")
    if now.role.ward is now.fighter and now.has_friends and not now.is_engaged and now.foes and not now.role.hurries:
        return hide(now)
    if now.open_way(Escape()):
        return now.if_legal(Order(do="flee"), "he breaks for the exit")
    return _clear_the_way(now)


def _break_out(now: Decision, door: Thing, before_it: Point) -> Orders:
    if order := now.ground.barring(before_it):
        return now.if_legal(order, "he bars the door behind him, to gain the time to break out")
    if any(can_strike(now.world, each, now.fighter) and now.world.rules.can_act(each) for each in now.foes):
        return None
    return now.if_legal(Order(do="break", at=door.key, repeat=True), f"the exit lies beyond the {door.kind.name}")


def _clear_the_way(now: Decision) -> Orders:
    """An attack that drives back the nearest foe who stands between him and the exit."""
    ground = now.ground
    end = ground.nearest_exit(ground.his)
    if end is None or shoots(now.fighter):
        return None
    way = ground.around.way_to(ground.his, end)
    foe = next((each for each in now.foes if ground.is_near(way[3:], each.at)), None)
    if foe is None:
        return None

    def clears(order: Order, blow: Preview) -> float:
        return now.chance_to_drive(foe, order, blow) + 2 * (chance_out(blow) + blow.chances["fall"]) + blow.harm

    attack = now.if_legal(now.best_attack(foe, clears), f"he drives {foe.name} out of his way")
    return attack and [*now.stance(now.hints.holding_stance[0], "he will not give up the ground that he wins"), *attack]


def bar_the_exit(now: Decision) -> Orders:
    runner = next(each for each in now.foes if each in now.role.runners)
    if not shoots(now.fighter) and not now.is_engaged and gap_ft(now.fighter, runner) > MEETS_FT:
        ground = Ground(now.world, now.fighter, [runner])
        end = ground.nearest_exit(ground.theirs)
        post = end and ground.post_before(end)
        if post and (orders := now.stand_at(post.at, f"he bars {runner.name}'s way to the exit")):
            return orders
    return go_for(now, runner)
