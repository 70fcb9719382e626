"""How an AI plays when it may not see all its enemies: it knows only those in sight, and hunts for the rest."""

from collections.abc import Iterator, Sequence
from heapq import nsmallest

from tactics.engine.orders import legality
from tactics.engine.spatial.queries import ground_of
from tactics.engine.spatial.routes import Spot, is_open, route
from tactics.engine.spatial.sight import as_seen_by, roused_by_alarm
from tactics.engine.state.components import Doing, Engaged, Prone
from tactics.engine.state.effects import Held
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.inputs import Question
from tactics.engine.state.order import Order, order_to
from tactics.engine.state.sight import Hidden, memory_of
from tactics.engine.state.world import Controller, World
from tactics.grid.geometry import Point, squared_distance
from tactics.grid.lookouts import lookouts

_PLACES_TRIED = 6


class Unknowing:
    """Asks a controller for orders in a world from which the enemies that his side does not see are missing."""

    def __init__(self, controller: Controller) -> None:
        self._controller = controller

    def orders(self, world: World, fighter: Fighter) -> Sequence[Order]:
        with as_seen_by(world, fighter.side):
            return self._controller.orders(world, fighter)

    def next_call(self, fighter: Fighter) -> Sequence[int]:
        return self._controller.next_call(fighter)

    def answer(self, world: World, fighter: Fighter, question: Question) -> str:
        return self._controller.answer(world, fighter, question)


class Searcher(Unknowing):
    """Raises the alarm at the first sight of an enemy, hunts when none is in sight, or else defers to an AI."""

    def orders(self, world: World, fighter: Fighter) -> Sequence[Order]:
        engaged = fighter.get(Engaged)
        if len(world.crowd.sides) <= 1:
            wishes = _hunt(world, fighter)
        elif roused_by_alarm(world, fighter) and not (engaged and engaged.in_reach):
            wishes = iter([order_to("alarm", why="his friends have not seen the enemy")])
        else:
            return self._controller.orders(world, fighter)
        order, doing = (
            next((each for each in wishes if not legality.refusal(world, fighter, each)), None),
            fighter.get(Doing),
        )
        return [order] if order and not (doing and doing.order.is_same_as(order)) else []


def _hunt(world: World, fighter: Fighter) -> Iterator[Order]:
    """What he would do with no enemy in sight, best first. One who is hidden stays so."""
    yield from [order_to("stand")] * fighter.has(Prone) + [order_to("slip")] * fighter.has(Held)
    for at, why in _places(world, fighter) if not fighter.has(Hidden) else ():
        path = route(world, fighter, Spot(at)) if at != fighter.at else None
        if path and is_open(world, fighter, path):
            yield order_to("move", to=at, why=why)
        elif path and world.switches.get("breakage"):
            doors = (door for step in path for door in world.terrain.doors_in_the_way(step, fighter.body.body_ft))
            barred = [world.terrain.plan.door(door) for door in doors if door in world.terrain.plan.barred_doors]
            yield from (order_to("break", at=door.key, repeat=True) for door in barred[:1])
    yield order_to("wait", repeat=not world.has_secrets)


def _places(world: World, fighter: Fighter) -> Iterator[tuple[Point, str]]:
    """Where an enemy was last seen; then the nearest places that nobody has seen, and those longest unvisited."""
    memory, (footing, region) = memory_of(fighter.side), ground_of(world, fighter)
    if memory is None:
        return
    trails = [(name, at) for name, at in memory.last_seen.items() if footing.region(at) == region]
    for name, at in sorted(trails, key=lambda each: squared_distance(fighter.at, each[1])):
        yield at, f"{name} was last seen there"
    points = [at for at in lookouts(world.terrain.plan.original).values() if footing.region(at) == region]
    for at in nsmallest(
        _PLACES_TRIED, points, lambda at: (memory.searched.get(at, -1), squared_distance(fighter.at, at))
    ):
        yield at, "he looks for the enemy"
