"""Orders and answers in plain words, as one would give them: "step 5 ft north, then attack Blue (power)"."""

import math

from tactics.analysis.review.rollouts.moments import TO_THE_END, Plan
from tactics.engine.display.menu import Menu
from tactics.engine.state.inputs import Answered
from tactics.engine.state.order import Order
from tactics.engine.state.world import World
from tactics.grid.geometry import Point, distance_ft

THEN = ", then "
_BEARINGS = ("east", "southeast", "south", "southwest", "west", "northwest", "north", "northeast")
_DEEDS = {
    "alarm": "raise the alarm",
    "bind": "bind a wound",
    "close": "close the door",
    "open": "open the door",
    "set": "set the weapon",
    "slip": "slip out",
    "stand": "stand up",
    "swap": "swap with",
    "draw": "draw the",
    "pick_up": "pick up the",
}
_STYLES = {"called": "called shot", "strike_weapon": "at the weapon"}
_STANCES = {"stand": "stand firm", "ask": "choose each defense", "ignore": "make no defense"}
_ANSWERS = {
    ("luck", "spend"): "spend luck",
    ("luck", "always"): "spend luck whenever it is cheap",
    ("luck", "keep"): "keep the luck",
    ("luck", "never"): "never spend luck",
    ("near_perfect", "no"): "keep the bonus",
}


def plan_words(world: World, menu: Menu, plan: Plan) -> str:
    """The words for a plan, in a world that stands at its decision."""
    first, at, phrases = plan.inputs[0], world.fighters[plan.fighter].at, []
    if isinstance(first, Answered):
        return _answer_words(menu, first)
    if stance := first.order.stance:
        return _STANCES.get(stance) or f"{stance.replace('_', ' ')} when attacked"
    if first.order.do == "wait":
        seconds, turn_s = plan.until - first.second, world.rules.time_lost(world, world.fighters[plan.fighter], 1)
        if plan.until == TO_THE_END:
            return "wait, and do no more"
        return "pass the turn" if seconds <= turn_s > 1 else f"wait {max(1, seconds)} s"
    for each in plan.orders:
        phrases.append(_order_words(world, each.order, at))
        at = each.order.to or at
    return THEN.join(phrases)


def _answer_words(menu: Menu, answer: Answered) -> str:
    labels, (name, *options) = menu.answers.get(answer.about, {}), answer.choice.split("_")
    if words := _ANSWERS.get((answer.about, answer.choice)) or _STANCES.get(answer.choice) or labels.get(answer.choice):
        return words.lower()
    return f"{labels.get(name, name).lower()} ({', '.join(options)})"


def _order_words(world: World, order: Order, at: Point) -> str:
    again = ", again and again" * (order.repeat and order.style not in (None, "normal"))
    if order.do in ("attack", "shoot"):
        is_charge = order.style == "charge"
        style = None if is_charge or order.style == "normal" else order.style
        style = style and f"{_STYLES.get(style, style).replace('_', ' ')} {order.level or ''}".strip()
        aim = None if order.aim == "mid" else order.aim
        manner = ", ".join(filter(None, (style, order.gait, order.weapon, order.aspect, aim, "power" * order.power)))
        return f"{'charge' if is_charge else order.do} {order.target}{f' ({manner})' * bool(manner)}{again}"
    if order.to:
        verb = order.gait or order.pace or ("step" if order.do == "step" else "move")
        return f"{verb} {_way(at, order.to)}"
    if order.spell:
        where = f" on {order.target}" if order.target else f" at the point {_way(at, order.at)}" if order.at else ""
        return f"cast {order.spell}{where}"
    if order.do == "break" and order.at and (thing := world.terrain.thing_at(order.at)):
        return f"break the {thing.kind.name.removeprefix('low ')}"
    if order.fighting_style:
        return f"change style ({order.fighting_style.replace('_', ' ')})"
    if order.do == "bind" and order.target:
        return f"bind {order.target}'s wound"
    deed = _DEEDS.get(order.do, order.do.replace("_", " "))
    return f"{deed} {order.weapon or order.target or 'weapon' * deed.endswith(' the')}".strip()


def _way(start: Point, to: Point) -> str:
    eighths = round(math.atan2(to[1] - start[1], to[0] - start[0]) / (math.pi / 4))
    return f"{distance_ft(start, to)} ft {_BEARINGS[eighths % 8]}"
