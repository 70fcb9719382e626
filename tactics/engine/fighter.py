"""A fighter: a handle on one entity and its components."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol, TypeVar

import esper

from tactics.grid.geometry import Point

C = TypeVar("C")


class Body(NamedTuple):
    body_ft: int
    """The side of the hard square that nothing else may overlap."""
    token_ft: int
    """The width of the round room that he needs to fight."""


BODIES = {"tiny": Body(2, 5), "small": Body(2, 5), "medium": Body(2, 5), "large": Body(4, 7), "huge": Body(6, 9)}


@dataclass(slots=True)
class Position:
    at: Point
    moves: int = 0
    """How often `at` has changed, so that a rule can ask whether he has stayed put."""


class _Get(Protocol):
    def __call__(self, kind: type[C], /) -> C | None: ...


class Queries(dict[type[Any], Sequence[tuple["Fighter", Any]]]):
    """The fighters with each component, in file order: esper's own order depends on history.

    esper forgets every answer at any change. These are kept until a component of their own kind comes or goes.
    """

    def __init__(self) -> None:
        self.by_entity: dict[int, Fighter] = {}
        self.kinds: set[type[Any]] = set()
        """Those that any fighter has had."""

    def __missing__(self, kind: type[C]) -> Sequence[tuple["Fighter", C]]:
        found, fighters = esper.get_component(kind) if kind in self.kinds else None, self.by_entity
        answer = self[kind] = [(fighters[entity], each) for entity, each in sorted(found)] if found else ()
        return answer


class Fighter:
    """One entity in the current world. Its components are also kept at hand, since the rules read them so often."""

    __slots__ = ("_queries", "at", "at_hand", "body", "entity", "get", "has", "name", "position", "side")
    get: _Get
    has: Callable[[type[object]], bool]

    def __init__(self, name: str, side: str, body: Body, at: Point, queries: Queries) -> None:
        self.name = name
        self.side = side
        self.body = body
        self.at, self.position = at, Position(at)
        self.entity = esper.create_entity(body, self.position)
        self.at_hand: dict[type[Any], Any] = {Body: body, Position: self.position}
        self.get, self.has = self.at_hand.get, self.at_hand.__contains__
        self._queries = queries
        queries.by_entity[self.entity] = self

    def __getitem__(self, kind: type[C]) -> C:
        return self.at_hand[kind]  # type: ignore[no-any-return]

    def add(self, component: C) -> C:
        kind = type(component)
        self.at_hand[kind] = component
        self._queries.kinds.add(kind)
        self._queries.pop(kind, None)
        esper.add_component(self.entity, component)
        return component

    def drop(self, kind: type[C]) -> C | None:
        if kind not in self.at_hand:
            return None
        del self.at_hand[kind]
        self._queries.pop(kind, None)
        return esper.remove_component(self.entity, kind)

    def __repr__(self) -> str:
        return f"<{self.name} at {self.at}>"
