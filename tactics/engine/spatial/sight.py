"""Who can see whom, and the world as one side knows it."""

from collections.abc import Iterator
from contextlib import contextmanager

from tactics.engine.spatial.space import gap_ft
from tactics.engine.spatial.what_if import WhatIf
from tactics.engine.state.components import Out
from tactics.engine.state.effects import Asleep, Blind
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.sight import Hidden, Waiting, is_seen_by, memory_of
from tactics.engine.state.world import World
from tactics.grid.geometry import distance_ft

FOUND_AT_GAP_FT = 5
ALARM_CARRIES_FT = 30


def is_beside(world: World, watcher: Fighter, other: Fighter) -> bool:
    """Whether a watcher is near enough to notice another whom he could not otherwise see."""
    return gap_ft(watcher, other) <= FOUND_AT_GAP_FT and world.terrain.clear(watcher.at, other.at)


def sees(world: World, watcher: Fighter, other: Fighter) -> bool:
    """Ours: a man sees all round, as far as he has a clear line. The blind and the sleeping notice only the nearest."""
    if watcher.has(Out) or other.has(Hidden):
        return False
    if watcher.has(Blind) or watcher.has(Asleep):
        return is_beside(world, watcher, other)
    return world.terrain.clear(watcher.at, other.at)


def roused_by_alarm(world: World, crier: Fighter) -> list[Fighter]:
    """The waiting allies who would hear this fighter raise the alarm. Ours: a shout carries through walls."""
    allies = (each for each, _ in world.having(Waiting) if each.side == crier.side and each is not crier)
    return [each for each in allies if distance_ft(each.at, crier.at) <= ALARM_CARRIES_FT and not each.has(Out)]


def cannot_aim_at(world: World, fighter: Fighter, name: str) -> str | None:
    """Why a fighter cannot name another as his target, since that one is unseen or still to arrive. None if he can."""
    target = world.fighters.get(name)
    if target is None:
        return f"{name} has not arrived"
    return None if is_seen_by(fighter.side, target) else f"he cannot see {name}"


@contextmanager
def as_seen_by(world: World, side: str) -> Iterator[None]:
    """For the length of a `with` block, the enemies that a side does not see are not in `world.crowd`.

    Whoever looks one up by name finds him where he was last seen, or else where he started.
    """
    unseen = [each for each in world.crowd.standing if not is_seen_by(side, each)] if world.has_secrets else []
    if not unseen:
        yield
        return
    whole, memory, starts = world.crowd, memory_of(side), {each.name: each.at for each in world.setup.entrants}
    world.crowd = whole.without(unseen)
    try:
        with WhatIf(world) as what_if:
            for each in unseen:
                last_seen = memory.last_seen.get(each.name) if memory else None
                what_if.place(each, last_seen or starts.get(each.name, each.at))
            yield
    finally:
        world.crowd = whole
