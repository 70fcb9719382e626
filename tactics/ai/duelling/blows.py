"""Which attack the tactician makes."""

import math
from collections.abc import Iterable
from itertools import groupby, islice
from operator import attrgetter, itemgetter

from tactics.ai.backs import back_of
from tactics.ai.depth import Depth
from tactics.ai.duelling.duel import Duel
from tactics.ai.estimates import expected_blow, setting_of, sketch_of
from tactics.ai.race import Choice, Race, Standing, harm, percent, rounded
from tactics.engine.orders.base import action_for
from tactics.engine.orders.preview import Preview
from tactics.engine.orders.rough import Glance
from tactics.engine.predict.blows import Forecast, forecast, forecasts
from tactics.engine.spatial.queries import held_fast, holder_of
from tactics.engine.spatial.what_if import WhatIf
from tactics.engine.state.order import Order

_LEAST_EFFECT = 0.03
"""A maneuver is not looked into if its chance, times the share of the fight for which it lasts, is less than this."""
_A_POINT_OF_DEFENSE = 0.07
"""About the share of a blow's harm that one point of defense saves."""
_MOST_EFFECT = 0.7
"""The most that a maneuver is worth, as harm, if it works and lasts for the whole fight."""
_ERROR_OF_A_GLANCE = 1.3
_FEW = 3
"""Of a style with no more levels or aims than this, every one is tried."""
_WORTH_A_STYLE = 0.02
"""What a style must gain over a normal blow. The race is an estimate, and smaller gains are within its error."""


def best_blow(duel: Duel, depth: Depth) -> Choice | None:
    """The attack that leaves the best race. Those that could not be best at any guess are not worked out."""
    race, hopes = duel.race, _hopes(duel, depth)
    found: list[tuple[float, Order, Preview]] = []
    for hope, order, seen in sorted(hopes, key=lambda each: (bool(each[2].blow.works), -each[0])):
        cost = _margin_needed(duel, order, seen.blow)
        to_beat = max((each[0] for each in found), default=-1e9) + cost
        if hope > rounded(to_beat):
            gain = race.gain(_chance_after(duel, order, seen, to_beat)) - cost
            found.append((gain, order, seen.blow))
    if not found:
        return None
    gain, order, blow = max(found, key=lambda each: rounded(each[0]))
    return Choice(gain, order, why_blow(duel, order, blow))


def _margin_needed(duel: Duel, order: Order, blow: Preview) -> float:
    """What an attack must gain to be chosen.

    In a melee, one that is surer to hit than a normal blow has the edge. Elsewhere the race can be trusted with one
    that only trades defense for harm.
    """
    if duel.takes_turns or order.style == "normal":
        return 0
    if duel.is_melee:
        is_surer = duel.now.mine and blow.chances["hit"] > duel.now.mine.chances["hit"]
        return -_WORTH_A_STYLE / 2 if is_surer else _WORTH_A_STYLE
    is_bolder = action_for(duel.world, order.do).defense_change(duel.fighter, order) < 0
    return 0 if is_bolder and not blow.works else _WORTH_A_STYLE


def _hopes(duel: Duel, depth: Depth) -> list[tuple[float, Order, Forecast]]:
    """The most that each attack could gain, with its odds.

    Of a style that has many levels or aims he tries the first and last, and the rest only if those show promise.
    """

    world, fighter, foe = duel.world, duel.fighter, duel.foe

    def hopes_of(found: list[tuple[Order, Forecast]]) -> list[tuple[float, Order, Forecast]]:
        return [(rounded(_hope(duel, order, seen.blow)), order, seen) for order, seen in found]

    if normal := sketch_of(world, fighter, foe):
        setting, action = setting_of(world, fighter, foe), action_for(world, "attack")
        glances = zip(action.choices_against(world, fighter, "attack", foe), normal.glances(*setting), strict=False)
        found, unsketched = [], []
        for order in _promising(duel, glances, depth.styles):
            if sketch := sketch_of(world, fighter, foe, order):
                found.append((order, Forecast(fighter.at, sketch.odds(*setting), None)))
            else:
                unsketched.append(order)
        return hopes_of(found + forecasts(world, fighter, foe, unsketched))
    attacks = duel.attacks()
    kinds = [list(kind) for _, kind in groupby(attacks, attrgetter("style", "aspect", "weapon"))]
    between = [order for kind in kinds if len(kind) > _FEW for order in kind[1:-1]]
    hopes = hopes_of(forecasts(world, fighter, foe, [each for each in attacks if each not in between]))
    promising = {order.style for hope, order, _ in hopes if hope > 0}
    return hopes + hopes_of(forecasts(world, fighter, foe, [each for each in between if each.style in promising]))


def _promising(duel: Duel, glances: Iterable[tuple[Order, Glance]], most: int) -> list[Order]:
    """A normal blow, the legal attacks that only a preview can judge, and the best few that may be better."""
    world, fighter, normal = duel.world, duel.fighter, duel.now.mine
    action, usual = action_for(world, "attack"), harm(normal)
    a_point = _A_POINT_OF_DEFENSE * duel.harm_within(normal.wait if normal else 1)
    sure, promises = [], []
    for order, (times, works) in glances:
        if times == math.inf or order.style == "normal":
            sure.append(order)
            continue
        promise = usual * (times * _ERROR_OF_A_GLANCE - 1) - _WORTH_A_STYLE / 2
        if works:
            promise += works * duel.lasts(order) * _MOST_EFFECT
        elif (points := action.defense_change(fighter, order)) > 0:
            promise += points * a_point * duel.stake
        elif points and promise > 0 and _least_exposure(duel, order):
            promise += points * a_point / 2
        if promise > 0:
            promises.append((rounded(promise), order))
    promises.sort(key=itemgetter(0), reverse=True)
    best_few = islice((order for _, order in promises if duel.would_think_of(fighter, order)), most)
    return [*(order for order in sure if duel.would_think_of(fighter, order)), *best_few]


def _hope(duel: Duel, order: Order, blow: Preview) -> float:
    """The most that an attack could gain."""
    if blow.works and blow.works * duel.lasts(order) >= _LEAST_EFFECT:
        return 1e9 if blow.harm else duel.race.gain(_mean(blow.works, 1, duel.struck(order, blow).chance()))
    race = duel.struck(order, blow)
    if points := action_for(duel.world, order.do).defense_change(duel.fighter, order):
        least = 1 - _A_POINT_OF_DEFENSE * points if points > 0 else _least_exposure(duel, order)
        race = duel.exposed(race, blow, least or 1)
    return duel.race.gain(race.chance())


def _chance_after(duel: Duel, order: Order, seen: Forecast, to_beat: float) -> float:
    world, fighter, blow = duel.world, duel.fighter, seen.blow
    race = duel.struck(order, blow)
    if not duel.takes_turns:
        if action_for(world, order.do).defense_change(fighter, order) and (usual := duel.harm_after_a_normal_blow):
            race = duel.exposed(race, blow, max(duel.harm_after(order) / usual, _least_exposure(duel, order)))
        race = _while_aiming(duel, race, order, blow)
    if not blow.works or blow.works * duel.lasts(order) < _LEAST_EFFECT:
        return race.chance()
    with WhatIf(world) as what_if:
        what_if.place(fighter, seen.at)
        if not action_for(world, order.do).suppose_it_works(what_if, fighter, order):
            return race.chance()
        standing = Standing.of(world, fighter, duel.foe)
        chance, lasts = 1.0, min(duel.lasts(order), _hold_lasts(duel, standing))
        for then in duel.replies(standing):
            then = then.fading_to(duel.race, lasts)
            mine = then.mine._replace(
                due_s=race.mine.due_s,
                next_harm=race.mine.next_harm,
                next_hits=race.mine.next_hits,
                next_wait_s=blow.wait,
            )
            his = then.his
            if not duel.foes_wait_s:  # the foe's blow falls in this same second, and his reply comes after it
                next_wait_s = his.due_s or his.next_wait_s
                his = his._replace(
                    due_s=0, next_harm=race.his.next_harm, next_hits=race.his.next_hits, next_wait_s=next_wait_s
                )
            chance = min(chance, _mean(blow.works, Race(mine, his).chance(), race.chance()))
            if duel.race.gain(chance) < to_beat:
                break
    return chance


def _least_exposure(duel: Duel, order: Order) -> float:
    """A preview from here misses what a style costs a man who has time to find room before he is struck."""
    points = action_for(duel.world, order.do).defense_change(duel.fighter, order)
    has_time = (duel.foes_wait_s > 1 or duel.is_crowded) and not held_fast(duel.fighter)
    return 1 - _A_POINT_OF_DEFENSE * points if points < 0 and has_time else 0


def _while_aiming(duel: Duel, race: Race, order: Order, blow: Preview) -> Race:
    """The race if the blows that are due while the fighter takes aim find him exposed."""
    usual = duel.harm_within(blow.aim_s + 1) if blow.aim_s else 0
    with WhatIf(duel.world) as what_if:
        if not usual or not action_for(duel.world, order.do).suppose_aiming(what_if, duel.fighter, order):
            return race
        times = harm(expected_blow(duel.world, duel.foe, duel.fighter)) / (harm(duel.now.his) or 1)
    return Race(race.mine, race.his._replace(next_harm=race.his.next_harm + max(0, times - 1) * usual))


def _hold_lasts(duel: Duel, then: Standing) -> float:
    """The share of the fight for which a supposed hold on the foe lasts, until a knock-back parts the two."""
    if not holder_of(duel.foe):
        return 1
    blows = (then.mine, duel.foe, duel.fighter), (then.his, duel.fighter, duel.foe)
    throws = (blow for blow, man, foe in blows if blow and not back_of(duel.world, man, foe, ()).is_blocked)
    return 1 / (1 + sum(blow.chances["knockback"] / blow.wait for blow in throws) * duel.race.seconds())


def why_blow(duel: Duel, order: Order, blow: Preview) -> str:
    """The reason that the tactician gives for an attack."""
    if blow.course is None and blow.chances["fall"]:  # a rough chance of a fall is not fit to quote
        seen = forecast(duel.world, duel.fighter, order, quickly=True, answered=False)
        blow = seen.blow if seen else blow
    if (fall := blow.chances["fall"]) and (fall > 0.05 or blow.works):
        return f"{blow.title}: {fall:.0%} to put {duel.foe.name} over the edge"
    if blow.works:
        return f"{blow.title}: {blow.works:.0%} to leave {duel.foe.name} the worse placed, whatever he replies"
    why = f"{blow.title}: {percent(blow, 'hit')} to hit"
    if action_for(duel.world, order.do).keeps_off(duel.fighter, order):
        return f"{why}, which keeps {duel.foe.name} out of reach"
    return f"{why} and {percent(blow, 'slam')} to slam him" if blow.chances["slam"] > 0.05 else why


def _mean(chance: float, if_so: float, if_not: float) -> float:
    return chance * if_so + (1 - chance) * if_not
