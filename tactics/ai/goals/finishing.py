"""Seeking the slam, fall or hazard that must finish a foe, without finishing him by a blow."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache

import numpy as np

from tactics.ai.goals.decision import Decision, Orders, chance_out, shoots
from tactics.engine.orders import legality
from tactics.engine.orders.preview import Preview
from tactics.engine.predict.blows import forecasts, plain_blow
from tactics.engine.spatial.pushes import course_of
from tactics.engine.spatial.queries import body_at, can_strike, held_fast, target_of
from tactics.engine.spatial.routes import Spot, WithinReach, length_ft
from tactics.engine.spatial.space import strike_distance_ft, touching_ft
from tactics.engine.state.components import Engaged, Reach, Stride
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.goal import FINISHES, Finish
from tactics.engine.state.order import Order, order_to
from tactics.engine.state.world import World
from tactics.grid import cells
from tactics.grid.geometry import Point, distance_ft, toward
from tactics.grid.plan import FloorPlan
from tactics.grid.terrain import Terrain

_BEARINGS = ((12, 0), (11, 5), (8, 8), (5, 11))
_SEEN_BEHIND_FT = 40
_A_THROW_FT = 5
_A_WALK_FT = 5
_PATIENCE_S = 10
_WORTH_A_DRIVE = 0.1
_LURE_FT = 30
_NEAR_ENOUGH_FT = 3
_CELLS = {"slam": cells.SOLID, "fall": cells.DROP, "hazard": cells.HAZARD}
_DANGERS = {"slam": "a wall", "fall": "the edge", "hazard": "the hazard"}
_WORTH_A_WOUND = {"slam": 0.3, "fall": 0.02, "hazard": 0.3}
"""The worth of wearing the foe down, as against finishing him. A fall finishes a whole man as well as a hurt one."""


def finish(now: Decision) -> Orders:
    """His orders against the foe who must be finished in a certain way. None while his usual play serves."""
    assert now.role.finish is not None
    foe = next(each for each in now.foes if each in (now.role.wanted or now.foes))
    blow = plain_blow(now.world, now.fighter, foe, quickly=True)
    is_still_to_wear_down = now.role.finish == "slam" and blow and chance_out(blow) < 0.05 and blow.harm > 0.1
    if shoots(now.fighter) or blow is None or is_still_to_wear_down:
        return None
    order = _Finisher(now, foe, now.role.finish).order()
    if order is None or legality.refusal(now.world, now.fighter, order):
        return None
    return [*now.stance(now.hints.holding_stance[0], f"he keeps his place by {foe.name}"), order]


class _Finisher:
    def __init__(self, now: Decision, foe: Fighter, finish: Finish) -> None:
        self.now, self.world, self.fighter, self.foe, self.finish = now, now.world, now.fighter, foe, finish

    def order(self) -> Order | None:
        world, fighter, foe = self.world, self.fighter, self.foe
        if not (self.now.is_engaged and foe in fighter[Engaged].foes) and not can_strike(world, fighter, foe):
            return self._meeting()
        if not held_fast(fighter) and (step := self._step()):
            return step
        return self._blow() if self.now.is_due else order_to("wait")

    def _meeting(self) -> Order | None:
        """He draws a foe who is coming toward the danger. To any other he goes, but stops short of a blow."""
        world, fighter, foe = self.world, self.fighter, self.foe
        has_moved = Stride in foe and foe[Stride].second >= world.second - _PATIENCE_S
        if target_of(foe) is fighter and has_moved and (bait := self._bait()):
            why = f"he draws {foe.name} toward {_DANGERS[self.finish]}"
            is_there = distance_ft(bait, fighter.at) < _NEAR_ENOUGH_FT
            return Order(do="wait", why=why) if is_there else Order(do="move", to=bait, pace="run", why=why)
        path = self.now.open_way(WithinReach(foe, fighter[Reach].reach_ft))
        return Order(do="move", to=path[-1], why=f"he comes up with {foe.name}") if path else None

    def _places(self) -> Iterator[Point]:
        """The free points around the foe from which he could strike."""
        world, fighter, (x, y) = self.world, self.fighter, self.foe.at
        feet = touching_ft(fighter.body, self.foe.body) + 0.4
        for east, south in _BEARINGS:
            length = (east * east + south * south) ** 0.5
            dx, dy = round(east * feet / length), round(south * feet / length)
            for at in ((x + dx, y + dy), (x - dy, y + dx), (x - dx, y - dy), (x + dy, y - dx)):
                is_free = world.terrain.fits(at, fighter.body.body_ft) and not body_at(world, fighter, at)
                if (
                    is_free
                    and world.terrain.clear(at, self.foe.at)
                    and not world.terrain.hazard_under(at, fighter.body.body_ft)
                ):
                    yield at

    def _room_behind(self, at: Point) -> int:
        """The feet that a blow from this point would have to throw the foe before he met what must finish him."""
        behind = course_of(self.world, self.foe, toward(at, self.foe.at), _SEEN_BEHIND_FT).behind
        if self.finish == "hazard":
            return next((feet - 1 for feet, _ in behind.hazards if feet and not feet % _A_THROW_FT), _SEEN_BEHIND_FT)
        stops = [each.feet for each in behind.stops[:1] if (each.drop if self.finish == "fall" else each.by == "wall")]
        return next(iter(stops), _SEEN_BEHIND_FT)

    def _step(self) -> Order | None:
        """A move toward the nearest place from which the foe needs the fewest throws, unless he is at one."""
        world, fighter = self.world, self.fighter
        least_ft = min(map(self._room_behind, self._places()), default=_SEEN_BEHIND_FT)
        throws = least_ft // _A_THROW_FT
        is_placed = can_strike(world, fighter, self.foe) and self._room_behind(fighter.at) // _A_THROW_FT <= throws
        if is_placed or least_ft >= _SEEN_BEHIND_FT:
            return None
        places = [at for at in self._places() if self._room_behind(at) // _A_THROW_FT == throws]
        why = f"he turns {self.foe.name}'s back to {_DANGERS[self.finish]}"
        for at in sorted(places, key=lambda at: distance_ft(at, fighter.at))[:3]:
            if path := self.now.open_way(Spot(at)):
                is_a_step = "step" in world.rules.actions and length_ft(world, fighter, path) <= _A_WALK_FT
                orders = [Order(do=do, to=at, why=why) for do in ("step",) * is_a_step + ("move",)]
                return next((each for each in orders if legality.refusal(world, fighter, each) is None), None)
        return None

    def _blow(self) -> Order:
        """The attack that is likeliest to finish the foe as it must, and least likely to finish him otherwise."""
        world, foe, blows = self.world, self.foe, self.now.blows(self.foe)
        with _on_bare_floor(world):
            spoils = [
                chance_out(seen.blow) for _, seen in forecasts(world, self.fighter, foe, [each for each, _ in blows])
            ]
        worths = [round(self._worth(order, blow, spoil), 5) for (order, blow), spoil in zip(blows, spoils, strict=True)]
        is_patient = world.rules.seconds_until_due(world, self.fighter) > -_PATIENCE_S
        if not worths or (max(worths) <= 0 and is_patient and self.now.hints.due_at):
            return Order(do="wait", why=f"any blow now might finish {foe.name} in the wrong way")
        order, blow = blows[worths.index(max(worths))]
        why = f"{blow.title}: his best chance to finish {foe.name} by {FINISHES[self.finish]}"
        return order.model_copy(update={"why": why})

    def _worth(self, order: Order, blow: Preview, spoils: float) -> float:
        """What an attack does for the goal each second. `spoils` is the chance that the blow itself puts him out."""
        if self.finish == "slam":
            finishes = max(0, chance_out(blow) - spoils)
        else:
            finishes = blow.chances[self.finish] * (1 - spoils) * (1 if self.finish == "fall" else 0.5)
        has_room = self._room_behind(self.fighter.at) >= _A_THROW_FT
        drives = self.now.chance_to_drive(self.foe, order, blow) if has_room else 0
        worth = finishes + _WORTH_A_DRIVE * drives + _WORTH_A_WOUND[self.finish] * (blow.harm - spoils) - spoils
        return (worth - blow.risk) / blow.wait

    def _bait(self) -> Point | None:
        """Where to stand so that the foe, coming straight on, stops with the danger close to one side of him."""
        world, fighter, foe, (x, y) = self.world, self.fighter, self.foe, self.fighter.at
        apart_ft = strike_distance_ft(foe.body, fighter.body, foe[Reach].reach_ft)
        footing, body_ft, scored = world.terrain.plan.footing(fighter.body.body_ft), fighter.body.body_ft, []
        for at in (
            (i, j) for j in range(y - _LURE_FT, y + _LURE_FT + 1, 2) for i in range(x - _LURE_FT, x + _LURE_FT + 1, 2)
        ):
            feet, walk_ft = distance_ft(at, foe.at), distance_ft(at, fighter.at)
            if feet < apart_ft + walk_ft or not world.terrain.fits(at, body_ft) or not footing.joins(at, fighter.at):
                continue
            stop = tuple(round(own + (foes - own) * apart_ft / feet) for own, foes in zip(at, foe.at, strict=True))
            if world.terrain.fits((stop[0], stop[1]), foe.body.body_ft) and not world.terrain.hazard_under(at, body_ft):
                danger_ft = _feet_to_danger(world.terrain.plan, self.finish, foe.body.body_ft)[stop[1], stop[0]]
                scored.append((20 * max(int(danger_ft), 2) + walk_ft, at))
        return min(scored)[1] if scored else None


@lru_cache(maxsize=8)
def _feet_to_danger(plan: FloorPlan, finish: Finish, body_ft: int) -> np.ndarray:
    """For each point, as [y, x], the feet along a row or column that a body there is from what must finish it."""
    near = plan.touching(_CELLS[finish], body_ft, edge=finish == "slam")
    feet = np.where(near, 0, _SEEN_BEHIND_FT).astype(np.int8)
    for _ in range(_SEEN_BEHIND_FT):
        padded = np.pad(feet, 1, constant_values=_SEEN_BEHIND_FT)
        feet = np.minimum(
            feet, 1 + np.minimum.reduce([padded[2:, 1:-1], padded[:-2, 1:-1], padded[1:-1, 2:], padded[1:-1, :-2]])
        )
    return feet


@contextmanager
def _on_bare_floor(world: World) -> Iterator[None]:
    """Suppose that the map has nothing on it, and that its edges slam nobody."""
    terrain, switches = world.terrain, world.switches
    world.terrain, world.switches = _bare(terrain.plan.width, terrain.plan.height), {**switches, "wall_slam": False}
    try:
        yield
    finally:
        world.terrain, world.switches = terrain, switches


@lru_cache(maxsize=2)
def _bare(width: int, height: int) -> Terrain:
    return Terrain.from_rows([cells.FLOOR * width] * height)
