"""The brawler closes on the nearest enemy that he can get to and hits him. He is the yardstick for cleverer play."""

from collections.abc import Iterator
from itertools import islice

from tactics.engine.orders import legality
from tactics.engine.ruleset import Hints
from tactics.engine.spatial.queries import body_at, can_get_at, can_strike, ground_of, meeting_place, target_of
from tactics.engine.spatial.routes import Heading, Spot, WithinReach, is_open, route, straight_route
from tactics.engine.spatial.space import gap_ft
from tactics.engine.spatial.things import thing_in_the_way
from tactics.engine.state.components import Armed, Doing, Engaged, Out, Prone, Reach
from tactics.engine.state.effects import Held
from tactics.engine.state.events import Item
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.inputs import BY_THE_DICE, NERVE, Question
from tactics.engine.state.order import Order, order_to
from tactics.engine.state.world import World
from tactics.grid.geometry import distance_ft, squared_distance
from tactics.grid.paths import spread

_FETCH_FT = 15
_POINTS_TRIED, _FOES_TRIED = 40, 3


class Brawler:
    def __init__(self, hints: Hints) -> None:
        self.hints = hints

    def orders(self, world: World, fighter: Fighter) -> list[Order]:
        doing = fighter.get(Doing)
        if doing and doing.order.do == "draw":
            return []
        if doing and self._is_content(world, fighter, doing.order):
            return []
        for order in self._wishes(world, fighter):
            if legality.refusal(world, fighter, order) is None:
                return [] if doing and doing.order == order else [order]
        return []

    def next_call(self, fighter: Fighter) -> tuple[int, ...]:
        return ()

    def answer(self, world: World, fighter: Fighter, question: Question) -> str:
        return BY_THE_DICE if question.about == NERVE else question.default

    def _is_content(self, world: World, fighter: Fighter, order: Order) -> bool:
        """The usual case, in which his wishes would only bring him back to the blows that he is dealing."""
        engaged, held, target = fighter.get(Engaged), fighter[Armed].in_hand, target_of(fighter)
        if engaged is None or target is None or held is None or held.range_ft or fighter.has(Prone):
            return False
        if world.terrain.hazard_under(fighter.at, fighter.body.body_ft):
            return False
        comes_first = target in engaged.in_reach or engaged.foes == (target,)
        return comes_first and order is order_to("attack", target=target.name, repeat=True)

    def _wishes(self, world: World, fighter: Fighter) -> Iterator[Order]:
        """What he would like to do, best first. He does the first that is legal."""
        if fighter.has(Prone):
            yield order_to("stand")
        yield from self._off_a_hazard(world, fighter)
        armed = fighter[Armed]
        at_a_distance = not fighter.has(Engaged)
        if armed.in_hand is None or (armed.in_hand.range_ft and not at_a_distance):
            yield from self._rearm(world, fighter, missiles=at_a_distance)
        elif armed.in_hand.range_ft:
            yield from (order_to("shoot", target=foe.name, repeat=True) for foe in self._foes(world, fighter))
            yield from self._look_for_a_shot(world, fighter)
        if at_a_distance:
            yield from self._break_in(world, fighter)
        for foe in self._foes(world, fighter):
            if must_strike_from_a_hazard(world, fighter, foe) and world.rules.seconds_until_due(world, fighter) > 0:
                yield order_to("wait")
            yield order_to("attack", target=foe.name, repeat=True)
        for foe in self._foes(world, fighter):
            meeting = ground_of(world, fighter) != ground_of(world, foe) and meeting_place(world, fighter, foe)
            if meeting and (path := route(world, fighter, Spot(meeting[0]))) and is_open(world, fighter, path):
                yield order_to("move", to=meeting[0])
        if fighter.has(Held):
            yield order_to("slip")

    def _foes(self, world: World, fighter: Fighter) -> Iterator[Fighter]:
        """Nearest first; but he keeps to a target in reach, and one that he can strike or see comes before the rest."""
        engaged, target, heading = fighter.get(Engaged), target_of(fighter), fighter.get(Heading)
        if engaged:
            first = [foe for foe in engaged.foes if not foe.has(Out)]
            if len(first) > 1:
                reached = engaged.in_reach
                first.sort(
                    key=lambda foe: (
                        foe not in reached,
                        foe is not target or foe not in reached,
                        _nearness(fighter, foe),
                    )
                )
        else:
            stuck = heading is not None and heading.stuck_at is not None
            first = [target] if target and not stuck and not target.has(Out) else []
        yield from first
        yield from (foe for foe in world.crowd.enemies_by(fighter, _nearness) if foe not in first)

    def _off_a_hazard(self, world: World, fighter: Fighter) -> Iterator[Order]:
        """The moves to the nearest few points that are clear of the hazard that he stands on."""
        terrain, body_ft = world.terrain, fighter.body.body_ft
        if terrain.hazard_under(fighter.at, body_ft):
            reached = spread(fighter.at, lambda at: terrain.fits(at, body_ft) and not body_at(world, fighter, at))
            for at in islice((at for at, _ in reached if not terrain.hazard_under(at, body_ft)), _POINTS_TRIED):
                if (path := route(world, fighter, Spot(at))) and is_open(world, fighter, path):
                    yield order_to("move", to=at, pace="jog")
                    yield order_to("move", to=at)

    def _break_in(self, world: World, fighter: Fighter) -> Iterator[Order]:
        """The orders to break what keeps him from his nearest foes, up to the first whom he can simply go to."""
        things = []
        for foe in islice(self._foes(world, fighter), _FOES_TRIED) if world.switches.get("breakage") else ():
            if thing := thing_in_the_way(world, fighter, foe):
                things.append(thing)
            elif can_get_at(world, fighter, foe, fighter[Reach].reach_ft):
                break
        yield from (order_to("break", at=thing.key, repeat=True) for thing in things)

    def _rearm(self, world: World, fighter: Fighter, *, missiles: bool) -> Iterator[Order]:
        armed = fighter[Armed]

        def usable(item: Item) -> bool:
            return item.shape != "shield" and item.hands <= armed.hands and (missiles or not item.range_ft)

        lying = [each for _, each in world.dropped_items() if usable(each.item)]
        lying.sort(key=lambda each: squared_distance(each.at, fighter.at))
        yield from (order_to("pick_up", weapon=each.item.name) for each in lying)
        for each in lying:
            if distance_ft(each.at, fighter.at) <= _FETCH_FT and straight_route(world, fighter, Spot(each.at)):
                yield order_to("move", to=each.at)
        carried = sorted(filter(usable, armed.carried), key=lambda item: not item.range_ft)
        yield from (order_to("draw", weapon=item.name) for item in carried)

    def _look_for_a_shot(self, world: World, fighter: Fighter) -> Iterator[Order]:
        """He closes a stretch at a time, so as to be asked again on the way."""
        for foe in self._foes(world, fighter):
            if can_get_at(world, fighter, foe, 0):
                stretch = (route(world, fighter, WithinReach(foe, 0)) or [])[: self.hints.stretch_ft]
                if stretch and is_open(world, fighter, stretch):
                    yield order_to("move", to=stretch[-1])


def must_strike_from_a_hazard(world: World, fighter: Fighter, foe: Fighter) -> bool:
    """Whether he could strike the foe only from a hazard. He then keeps off it until his blow is due."""
    if not world.terrain.plan.has_hazards:
        return False
    path = None if can_strike(world, fighter, foe) else route(world, fighter, WithinReach(foe, fighter[Reach].reach_ft))
    on_hazards = [world.terrain.hazard_under(step, fighter.body.body_ft) for step in path or ()]
    return bool(path and any(on_hazards) and (on_hazards[-1] or not is_open(world, fighter, path)))


def _nearness(fighter: Fighter, foe: Fighter) -> tuple[int, int]:
    return gap_ft(fighter, foe), squared_distance(fighter.at, foe.at)
