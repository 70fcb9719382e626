"""A fighter: a handle on one entity and its components."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

import esper

from tactics.grid.geometry import Point

C = TypeVar("C")


class Body(NamedTuple):
    body_ft: int
    """The side of the hard square that nothing else may overlap."""
    token_ft: int
    """The width of the round room that he needs to fight."""


BODIES = {"tiny": Body(2, 5), "small": Body(2, 5), "medium": Body(2, 5), "large": Body(4, 7), "huge": Body(6, 9)}
GIANT_BODIES = {"gigantic": Body(8, 11), "enormous": Body(12, 15), "colossal": Body(26, 29)}
"""The sizes above huge, which not every rule set has."""


@dataclass(slots=True)
class Position:
    at: Point
    moves: int = 0
    """How often `at` has changed, so that a rule can ask whether he has stayed put."""


class Queries(dict[type[Any], Sequence[tuple["Fighter", Any]]]):
    """The fighters with each component, in file order: esper's own order depends on history.

    esper forgets every answer at any change. These are kept until a component of their own kind comes or goes, and even
    then if it is the first to come or the last to go.
    """

    def __init__(self) -> None:
        self.by_entity: dict[int, Fighter] = {}
        self.kinds: set[type[Any]] = set()
        """The kinds of component that any fighter has had."""

    def __missing__(self, kind: type[C]) -> Sequence[tuple["Fighter", C]]:
        found, fighters = esper.get_component(kind) if kind in self.kinds else None, self.by_entity
        answer = self[kind] = [(fighters[entity], each) for entity, each in sorted(found)] if found else ()
        return answer


class Fighter(dict[type[Any], Any]):
    """One entity in the current world, and its components by their kind.

    The rules read them thousands of times a fight, so they are kept here as well as in esper, which answers queries.
    """

    __slots__ = ("at", "body", "entity", "name", "position", "queries", "side")
    has = dict.__contains__
    if TYPE_CHECKING:

        def __getitem__(self, kind: type[C], /) -> C: ...
        def get(self, kind: type[C], /) -> C | None: ...  # type: ignore[override]
        def __hash__(self) -> int: ...  # type: ignore[override]
    else:
        __hash__, __eq__, __ne__ = object.__hash__, object.__eq__, object.__ne__

    def __init__(self, name: str, side: str, body: Body, at: Point, queries: Queries) -> None:
        self.name = name
        self.side = side
        self.body = self[Body] = body
        self.position = self[Position] = Position(at)
        self.at = at
        self.entity = esper.create_entity(body, self.position)
        self.queries = queries
        queries.by_entity[self.entity] = self

    def add(self, component: C) -> C:
        kind = type(component)
        self[kind] = component
        queries = self.queries
        queries.kinds.add(kind)
        if queries.pop(kind, None) == ():
            queries[kind] = [(self, component)]
        esper.add_component(self.entity, component)
        return component

    def drop(self, kind: type[C]) -> C | None:
        if self.pop(kind, None) is None:
            return None
        if len(self.queries.pop(kind, ())) == 1:
            self.queries[kind] = ()
        return esper.remove_component(self.entity, kind)

    def __repr__(self) -> str:
        return f"<{self.name} at {self.at}>"
