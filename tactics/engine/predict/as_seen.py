"""A fight from which a side's forecasts and orders are worked out: it holds only what that side knows."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from tactics.engine.fight import Fight
from tactics.engine.spatial.sight import as_seen_by
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.sight import is_seen_by
from tactics.engine.state.world import World
from tactics.grid.terrain import Terrain


class _Seen(dict[str, Fighter]):
    """Lists only the fighters who are seen. An order that names one of the others still finds him."""

    def __init__(self, everyone: Mapping[str, Fighter], side: str) -> None:
        super().__init__((name, each) for name, each in everyone.items() if is_seen_by(side, each))
        self._everyone = everyone

    def __missing__(self, name: str) -> Fighter:
        return self._everyone[name]


class FightAsSeen(Fight):
    """Another fight, for asking and never for playing. `known` is its map as the side last saw each part."""

    def __init__(self, fight: Fight, side: str, known: Terrain) -> None:
        self.whole, self._side, self._known = fight, side, known
        self._is_entered = False

    def __getattr__(self, name: str) -> Any:
        return getattr(self.whole, name)

    @contextmanager
    def world(self) -> Iterator[World]:
        with self.whole.world() as world:
            if self._is_entered:
                yield world
                return
            everyone, terrain = world.fighters, world.terrain
            with as_seen_by(world, self._side):
                try:
                    self._is_entered = True
                    world.fighters, world.terrain = _Seen(everyone, self._side), self._as_known(world)
                    yield world
                finally:
                    world.fighters, world.terrain, self._is_entered = everyone, terrain, False

    def _as_known(self, world: World) -> Terrain:
        """The world's own map with the doors, wreckage and laid ground that the side knows of."""
        known, terrain = self._known, world.terrain
        broken = frozenset(terrain.plan.thing_at[thing.key] for thing in known.broken)
        if (known.closed, broken, known.laid) == (terrain.closed, terrain.broken, terrain.laid):
            return terrain
        terrain = world.setup.terrain.with_broken(broken)
        for door in terrain.closed ^ known.closed:
            terrain = terrain.with_door(door, closed=door in known.closed)
        for ground in known.laid:
            terrain = terrain.with_ground(ground, laid=True)
        return terrain
