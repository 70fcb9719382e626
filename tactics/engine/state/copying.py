"""Copies a world, for a fork of a fight.

A component is copied if it is a dataclass that is not frozen, together with the lists, sets, dictionaries and tuples in
it. Everything else (frozen dataclasses, named tuples, sheets, catalog entries) is shared with the copy, so it must
never be changed in place, nor hold a `Fighter`. `copy.deepcopy` would do the same work about ten times more slowly.
"""

from collections import deque
from collections.abc import Callable
from copy import copy
from dataclasses import fields, is_dataclass
from typing import Any

import esper

from tactics.engine.state.components import Alerted
from tactics.engine.state.fighter import Fighter, Position, Queries
from tactics.engine.state.world import World

Copies = dict[int, Any]
"""The copy of each object that has one so far, by the object's `id`. A weapon that is in two lists stays one weapon."""
Copier = Callable[[Any, Copies], Any]
Entities = dict[int, tuple[object, ...]]
"""The components of each entity."""


def copy_world(world: World) -> tuple[World, Entities]:
    """Copy the world that esper is switched to. The copy can be used once its entities are given to `create_all`."""
    twin, copies = copy(world), Copies()
    twin.queries = Queries()
    twin.queries.kinds = set(world.queries.kinds)
    twin.having = twin.queries.__getitem__
    twin.fighters = {name: _bare_copy(fighter, twin.queries, copies) for name, fighter in world.fighters.items()}
    entities: Entities = {}
    for name, fighter in twin.fighters.items():
        for kind, component in world.fighters[name].items():
            copier = _COPIERS[kind]
            fighter[kind] = copier(component, copies) if copier else component
        fighter.position = fighter[Position]
        entities[fighter.entity] = tuple(each for each in fighter.values() if type(each) is not Alerted)
    for entity in esper.get_entities():
        if entity not in entities:
            entities[entity] = _copy_tuple(esper.components_for_entity(entity), copies)
    twin.crowd = world.crowd.copy(twin.fighters)
    twin.dice, twin.input_log = world.dice.copy(), world.input_log.copy(world.second)
    twin.events, twin.held_events = list(world.events), list(world.held_events)
    twin.checked_at, twin.alarms = dict(world.checked_at), list(world.alarms)
    if world.table_dice:
        twin.roll_at_the_table(world.table_dice)
    return twin, entities


def create_all(entities: Entities, last_entity: int) -> None:
    """Fill an empty esper world. Events name entities by number, so a number that was given up is used up here too."""
    for entity in range(1, last_entity + 1):
        if entity in entities:
            esper.create_entity(*entities[entity])
        else:
            esper.delete_entity(esper.create_entity(), immediate=True)


def _bare_copy(fighter: Fighter, queries: Queries, copies: Copies) -> Fighter:
    twin = copies[id(fighter)] = queries.by_entity[fighter.entity] = Fighter.__new__(Fighter)
    twin.name, twin.side, twin.body, twin.at = fighter.name, fighter.side, fighter.body, fighter.at
    twin.entity, twin.queries = fighter.entity, queries
    return twin


def _copy_list(items: Any, copies: Copies) -> list[Any]:
    return [copier(item, copies) if (copier := _COPIERS[type(item)]) else item for item in items]


def _copy_tuple(items: tuple[Any, ...], copies: Copies) -> tuple[Any, ...]:
    is_point = len(items) == 2 and type(items[0]) is int is type(items[1])
    return items if is_point else tuple(_copy_list(items, copies))


def _dataclass_copier(kind: type[Any]) -> Copier:
    names = [field.name for field in fields(kind)]

    def copy_fields(original: Any, copies: Copies) -> Any:
        twin = copies.get(id(original))
        if twin is None:
            twin = copies[id(original)] = object.__new__(kind)
            for name in names:
                value = getattr(original, name)
                copier = _COPIERS[type(value)]
                setattr(twin, name, copier(value, copies) if copier else value)
        return twin

    return copy_fields


class _Copiers(dict[type[Any], Copier | None]):
    """How to copy each type, or None for one that is shared."""

    def __missing__(self, kind: type[Any]) -> Copier | None:
        can_change = is_dataclass(kind) and not kind.__dataclass_params__.frozen  # type: ignore[attr-defined]
        copier = self[kind] = _dataclass_copier(kind) if can_change else None
        return copier


_COPIERS = _Copiers(
    {
        Fighter: lambda fighter, copies: copies[id(fighter)],
        list: _copy_list,
        tuple: _copy_tuple,
        deque: lambda items, copies: deque(_copy_list(items, copies)),
        set: lambda items, copies: set(_copy_list(items, copies)),
        dict: lambda items, copies: dict(
            zip(_copy_list(items, copies), _copy_list(items.values(), copies), strict=True)
        ),
    }
)
