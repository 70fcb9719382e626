"""Finds the hidden, rouses those who wait, and under fog works out what each side sees."""

from itertools import takewhile

import esper

from tactics.engine.spatial.queries import target_of
from tactics.engine.spatial.sight import is_beside, sees
from tactics.engine.state.components import Out, Target
from tactics.engine.state.events import FighterEvent
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.sight import Hidden, SeenBy, SideMemory, Sighted, Waiting, is_seen_by, memory_of
from tactics.engine.state.world import World
from tactics.grid.geometry import distance_ft
from tactics.grid.lookouts import BLOCK_FT, lookouts_near

_HURT = frozenset({"damage", "injury", "resist", "knockback"})
_GIVES_AWAY = _HURT | {"move", "attack", "cast", "door", "break", "alarm"}
_SEARCHES_FT = 24


class SightSystem(esper.Processor):
    def process(self, world: World) -> None:
        if not world.has_secrets:
            return
        if len(world.having(Hidden)) + len(world.having(Waiting)):
            self._find_and_rouse(world)
        if world.checked_at.get("sight") != world.revision:
            for side in sorted({each.side for each in world.fighters.values()}):
                self._look(world, side)
            world.checked_at["sight"] = world.revision

    def _find_and_rouse(self, world: World) -> None:
        this_second = takewhile(lambda event: event.second == world.second, reversed(world.events))
        done = {(each.fighter, each.type) for each in this_second if isinstance(each, FighterEvent)}
        for fighter, _ in world.having(Hidden):
            is_found = any(is_beside(world, foe, fighter) for foe in world.enemies(fighter))
            if is_found or any((fighter.name, kind) in done for kind in _GIVES_AWAY):
                world.leave(fighter, Hidden)
                for foe in world.enemies(fighter) if not world.setup.fog else ():
                    world.alert(foe, "sighted")
        for fighter, _ in world.having(Waiting):
            is_hurt = any((fighter.name, kind) in done for kind in _HURT)
            if is_hurt or any(sees(world, fighter, foe) for foe in world.enemies(fighter)):
                world.leave(fighter, Waiting)

    def _look(self, world: World, side: str) -> None:
        memory = memory_of(side)
        if memory is None:
            world.add_entity(memory := SideMemory(side))
        watchers = [each for each in world.crowd.standing if each.side == side]
        others = [each for each in world.fighters.values() if each.side != side]
        for other in others if world.setup.fog else ():
            is_seen = any(sees(world, watcher, other) for watcher in watchers)
            if is_seen != (side in other[SeenBy].sides):
                self._report(world, side, watchers, other, is_seen=is_seen)
            if is_seen:
                memory.last_seen[other.name] = other.at
        in_sight = {each.name for each in others if is_seen_by(side, each)}
        for name, at in list(memory.last_seen.items()):
            was_searched = name not in in_sight and any(distance_ft(at, each.at) <= 2 for each in watchers)
            if was_searched or (name in in_sight and world.fighters[name].has(Out)):
                del memory.last_seen[name]
        if all(each.has(Out) for each in others if each.name in in_sight):
            self._search(world, memory, watchers)

    def _report(self, world: World, side: str, watchers: list[Fighter], other: Fighter, *, is_seen: bool) -> None:
        other[SeenBy].sides ^= {side}
        world.emit(Sighted(world.second, other.name, side, is_seen))
        world.revision += 1
        for watcher in watchers if not other.has(Out) else ():
            if is_seen:
                world.alert(watcher, "sighted")
            elif target_of(watcher) is other:
                watcher.drop(Target)
                world.alert(watcher)

    def _search(self, world: World, memory: SideMemory, watchers: list[Fighter]) -> None:
        """Note the lookouts that a side can see, while it sees no enemy."""
        terrain, searched = world.terrain, memory.searched
        for watcher in watchers:
            for point in lookouts_near(terrain.plan.original, watcher.at, _SEARCHES_FT):
                is_near = distance_ft(watcher.at, point) <= BLOCK_FT
                if (is_near or point not in searched) and terrain.clear(watcher.at, point):
                    searched[point] = max(1, world.second) if is_near else 0
