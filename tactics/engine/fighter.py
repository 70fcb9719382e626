"""A fighter: a handle on one entity and its components."""

from dataclasses import dataclass
from typing import TypeVar

import esper

from tactics.grid.geometry import Point

C = TypeVar("C")


@dataclass(frozen=True, slots=True)
class Body:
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


class Fighter:
    """Reads and writes the components of one entity in the current world. The two that never leave are kept at hand."""

    __slots__ = ("body", "entity", "name", "position", "side")

    def __init__(self, name: str, side: str, body: Body, at: Point) -> None:
        self.name = name
        self.side = side
        self.body = body
        self.position = Position(at)
        self.entity = esper.create_entity(body, self.position)

    @property
    def at(self) -> Point:
        return self.position.at

    def __getitem__(self, kind: type[C]) -> C:
        return esper.component_for_entity(self.entity, kind)

    def get(self, kind: type[C]) -> C | None:
        return esper.try_component(self.entity, kind)

    def has(self, kind: type[object]) -> bool:
        return esper.has_component(self.entity, kind)

    def add(self, component: C) -> C:
        esper.add_component(self.entity, component)
        return component

    def drop(self, kind: type[C]) -> C | None:
        return esper.remove_component(self.entity, kind) if self.has(kind) else None

    def __repr__(self) -> str:
        return f"<{self.name} at {self.at}>"
