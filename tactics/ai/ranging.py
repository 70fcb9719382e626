"""In a duel of archers, the tactician steps into a nearer range band for his own shot, and out for his foe's."""

from collections.abc import Callable, Iterator
from itertools import product

from tactics.ai.race import Choice, best
from tactics.engine.orders.base import action_for
from tactics.engine.orders.preview import Preview
from tactics.engine.spatial.routes import open_steps
from tactics.engine.spatial.space import gap_ft
from tactics.engine.spatial.what_if import WhatIf
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.order import Order, order_to
from tactics.engine.state.world import World
from tactics.grid.geometry import Point, distance_ft, toward

Odds = Callable[[World, Fighter, Order], Preview | None]
"""Gives the odds of a fighter's shot, or None if it is not legal."""

_STRIDE_FT = 9
"""How far he gets in a second, on any heading."""
_MOST_STRIDES = 3
_MOST_DELAY_S = 2
_NEAREST_GAP_FT = 20
_WORTH_A_STRIDE = 0.0005


def to_better_range(world: World, fighter: Fighter, foe: Fighter, odds: Odds) -> Order | None:
    """A stride toward or away from a foe who shoots back, if the next two shots would then favor the fighter."""
    wait_s, foes_wait_s = (world.rules.seconds_until_due(world, each) for each in (fighter, foe))
    if wait_s <= -_MOST_DELAY_S or foes_wait_s < 0 or min(wait_s, foes_wait_s) >= _MOST_STRIDES:
        return None
    posts, own, foes = _posts(world, fighter, foe), {}, {}
    for strides, at in posts.items():
        with WhatIf(world) as what_if:
            action_for(world, "move").suppose(what_if, fighter, order_to("move", to=at))
            shot = odds(world, fighter, order_to("shoot", target=foe.name))
            answer = odds(world, foe, order_to("shoot", target=fighter.name))
        if shot and answer:
            own[strides], foes[strides] = shot, answer

    def plans() -> Iterator[Choice]:
        """Each pair of posts, for his shot and for the foe's, that he has time to get to."""
        for shoots_from, is_shot_at, delay_s in product(own, foes, range(_MOST_DELAY_S + 1)):
            due_s, between = max(0, wait_s) + delay_s, abs(shoots_from - is_shot_at)
            if due_s <= foes_wait_s:
                first, has_time = shoots_from, abs(shoots_from) <= due_s and between <= foes_wait_s - due_s
            else:
                first, has_time = is_shot_at, abs(is_shot_at) <= foes_wait_s + 1 and between < due_s - foes_wait_s
            if has_time:
                worth = own[shoots_from].harm * (1 - delay_s / own[shoots_from].wait / 2) - foes[is_shot_at].harm
                to = posts[(first > 0) - (first < 0)]
                order = order_to("move", to=to) if first else order_to("wait" if delay_s else "shoot")
                why = "he steps in for a better shot" if first > 0 else f"he steps back, to lengthen {foe.name}'s shot"
                yield Choice(worth - _WORTH_A_STRIDE * (abs(first) + between), order, why)

    choice = best(plans())
    if choice is None or choice.order.do == "shoot" or (choice.order.do == "wait" and wait_s > 0):
        return None
    return choice.explained() if choice.order.to else choice.order


def _posts(world: World, fighter: Fighter, foe: Fighter) -> dict[int, Point]:
    """The points on the line through the foe that the fighter can get to, by the strides toward the foe."""
    (x, y), (dx, dy), feet = fighter.at, toward(fighter.at, foe.at), distance_ft(fighter.at, foe.at)
    posts = {0: fighter.at}
    for sign in (1, -1):
        for strides in range(sign, sign * (_MOST_STRIDES + 1), sign):
            at = x + round(dx * strides * _STRIDE_FT / feet), y + round(dy * strides * _STRIDE_FT / feet)
            is_far = gap_ft(fighter, foe) - strides * _STRIDE_FT >= _NEAREST_GAP_FT
            if not is_far or at not in open_steps(world, fighter, at):
                break
            posts[strides] = at
    return posts
