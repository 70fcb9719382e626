"""The tactician with a missile weapon: whom to shoot, and where to stand between shots."""

from collections.abc import Iterator

from tactics.ai.position.footwork import around
from tactics.ai.position.ground import is_coming
from tactics.ai.race import Choice, best, percent
from tactics.ai.ranging import to_better_range
from tactics.engine.orders import legality
from tactics.engine.orders.base import action_for
from tactics.engine.orders.preview import Preview
from tactics.engine.predict.blows import forecast
from tactics.engine.ruleset import Hints
from tactics.engine.spatial.facing import are_engaged
from tactics.engine.spatial.queries import can_get_at, ground_of, held_fast
from tactics.engine.spatial.routes import open_steps
from tactics.engine.spatial.space import gap_ft
from tactics.engine.spatial.what_if import WhatIf
from tactics.engine.state.components import Armed, Engaged, Reach
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.order import Order, order_to
from tactics.engine.state.world import World
from tactics.grid.geometry import Point, distance_ft

_SIDESTEP_FT = 3
_BACKING_FT = 9
_TOO_NEAR_FT = 30
"""He backs away between shots from a foe who is coming, and is at this gap or less."""
_POSTS_SOUGHT_FT = (2, 4, 7, 10, 15, 20, 30)
_LOOKS_EVERY_S = 5
_WORTH_A_MOVE = 0.002


def shoots(fighter: Fighter) -> bool:
    held = fighter[Armed].in_hand
    return held is not None and held.range_ft > 0


def orders(world: World, fighter: Fighter, hints: Hints) -> list[Order] | None:
    """What a man with a missile weapon does. None if he has no shot and no refuge, and so needs no tactics."""
    shot = None if fighter.has(Engaged) else best(_shots(world, fighter))
    if shot is None:
        return _from_safety(world, fighter)
    mark = _mark(world, shot.order)
    is_duel = len(world.crowd.standing) == 2 and shoots(mark) and hints.due_at is not None and not held_fast(fighter)
    if is_duel and (stride := to_better_range(world, fighter, mark, _odds)):
        return [stride]
    has_time = world.rules.seconds_until_due(world, fighter) > 0 and not held_fast(fighter)
    return [(has_time and _between_shots(world, fighter, shot.order)) or shot.explained()]


def _shots(world: World, fighter: Fighter) -> Iterator[Choice]:
    for order in action_for(world, "shoot").choices(world, fighter, "shoot"):
        if blow := _odds(world, fighter, order):
            yield Choice(blow.harm, order, f"{order.target} is the best mark: {percent(blow, 'hit')} to hit")


def _odds(world: World, shooter: Fighter, order: Order) -> Preview | None:
    """The odds of a shot, or None if it is not legal."""
    if legality.refusal(world, shooter, order):
        return None
    seen = forecast(world, shooter, order, quickly=True, answered=False)
    return seen.blow if seen else None


def _between_shots(world: World, fighter: Fighter, shot: Order) -> Order | None:
    """He backs away from a foe who is closing. Under fire he waits a second at a time, and moves as a shot is due."""
    enemies, at_him = world.enemies(fighter), order_to("shoot", target=fighter.name)
    chasers = [each for each in enemies if gap_ft(fighter, each) <= _TOO_NEAR_FT and is_coming(world, each, fighter)]
    chasers = [each for each in chasers if not shoots(each) and _can_get_at(world, each, fighter)]
    if chasers:
        ends = [at for at in _ends(world, fighter, _BACKING_FT, 8) if world.terrain.clear(at, _mark(world, shot).at)]
        end = max([fighter.at, *ends], key=lambda at: min(distance_ft(at, each.at) for each in chasers))
        if end != fighter.at:
            return Order(do="move", to=end, why=f"he keeps his distance from {chasers[0].name}")
    shooters = [each for each in enemies if shoots(each) and world.terrain.clear(each.at, fighter.at)]
    due = [each for each in shooters if world.rules.seconds_until_due(world, each) <= 1]

    def worth() -> float:
        own, theirs = _odds(world, fighter, shot), (_odds(world, each, at_him) for each in due)
        return own.harm - sum(each.harm for each in theirs if each) if own else -len(due)

    if due:
        here, choices = worth(), []
        for end in _ends(world, fighter, _SIDESTEP_FT, 4):
            with WhatIf(world) as what_if:
                action_for(world, "move").suppose(what_if, fighter, order := order_to("move", to=end))
                choices.append(Choice(worth() - here - _WORTH_A_MOVE, order, "a moving man is harder to shoot"))
        if (choice := best(choices)) and choice.gain > 0:
            return choice.explained()
    return order_to("wait") if shooters or chasers else None


def _mark(world: World, shot: Order) -> Fighter:
    return world.fighters[str(shot.target)]


def _ends(world: World, fighter: Fighter, feet: int, directions: int) -> list[Point]:
    """Where he would get to by going up to so many feet straight in each of so many directions."""
    x, y = fighter.at
    ways = (list(open_steps(world, fighter, (x + dx, y + dy))) for dx, dy in around(feet, directions))
    return list(dict.fromkeys(way[-1] for way in ways if way))


def _can_get_at(world: World, foe: Fighter, fighter: Fighter) -> bool:
    return can_get_at(world, foe, fighter, foe[Reach].reach_ft)


def _from_safety(world: World, fighter: Fighter) -> list[Order] | None:
    """Where no foe can follow him, he moves to a place with a shot that is just as safe, or else waits for one."""
    enemies, (footing, region) = world.enemies(fighter), ground_of(world, fighter)
    if held_fast(fighter) or any(shoots(foe) or ground_of(world, foe) == (footing, region) for foe in enemies):
        return None
    is_safe = not any(_can_get_at(world, foe, fighter) for foe in enemies)
    if is_safe and not fighter.has(Engaged) and world.second % _LOOKS_EVERY_S != 1:
        return [order_to("wait")]
    (x, y), held = fighter.at, fighter[Armed].in_hand
    assert held is not None
    for post in ((x + dx, y + dy) for feet in _POSTS_SOUGHT_FT for dx, dy in around(feet, 16)):
        if footing.region(post) == region and _is_a_safe_post(world, fighter, post, held.range_ft):
            return [Order(do="move", to=post, why="he can shoot from there, and nobody can get at him")]
    return [order_to("wait")] if is_safe else None


def _is_a_safe_post(world: World, fighter: Fighter, post: Point, range_ft: int) -> bool:
    enemies = world.enemies(fighter)
    if not any(distance_ft(post, foe.at) <= range_ft and world.terrain.clear(post, foe.at) for foe in enemies):
        return False
    with WhatIf(world) as what_if:
        what_if.place(fighter, post)
        return not any(
            are_engaged(world, fighter, foe, max(fighter[Reach].reach_ft, foe[Reach].reach_ft))
            or _can_get_at(world, foe, fighter)
            for foe in enemies
        )
