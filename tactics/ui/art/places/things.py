"""What changes on the map during a fight: doors, cracks and broken furniture. They are drawn over the tiles."""

import math
from collections.abc import Iterable, Mapping
from functools import lru_cache

import pygame

from tactics.grid.cells import Kind
from tactics.grid.geometry import Point
from tactics.grid.terrain import Terrain
from tactics.grid.things import Thing
from tactics.ui.art.materials import material
from tactics.ui.art.places import props, wreckage
from tactics.ui.art.places.scenery import Scenery
from tactics.ui.board.camera import Camera
from tactics.ui.kit.sketch import Sprite

_WIDEST_DOOR_PIXELS = 4000


class Things:
    def __init__(self, scenery: Scenery) -> None:
        self._scenery = scenery
        self._doors = [_bounds(door) for door in scenery.plan.doors]
        self._broken: frozenset[Thing] = frozenset()
        self._wrecks: list[tuple[pygame.Rect, frozenset[Thing]]] = []
        """The cells round each broken piece of furniture, and all the broken furniture that shows in them."""
        self._repainted = lru_cache(maxsize=128)(self._repaint)

    def draw(self, target: pygame.Surface, camera: Camera, terrain: Terrain, damaged: Mapping[Point, int]) -> None:
        """`damaged` has the hit points left to each thing that has been struck."""
        seen, scale, plan = pygame.Rect(camera.in_sight(margin_ft=4.5)), camera.scale, terrain.plan
        if terrain.broken != self._broken:
            self._find_wrecks(terrain.broken)
        left, top = camera.origin
        for part, broken in self._wrecks:
            if seen.colliderect(part):
                corner = left + round(part.x * scale), top + round(part.y * scale)
                target.blit(self._repainted(part.topleft, part.size, broken, scale), corner)
        gone = {thing.key for thing in terrain.broken}
        for number in seen.collidelistall(self._doors):
            door, corner = plan.doors[number], self._doors[number].topleft
            if max(self._doors[number].size) * scale < _WIDEST_DOOR_PIXELS:
                state = "broken" if door[0] in gone else "closed" if number in terrain.closed else "open"
                sprite = _door(_from(corner, door), plan.kind_at(door[0]), state, scale)
                sprite.draw(target, camera.to_pixels(corner), 0.8 if self._scenery.picture else 1)
        for key, hp in damaged.items():
            if seen.collidepoint(key) and (thing := terrain.thing_at(key)) and hp < thing.kind.hp:
                stage = math.ceil(wreckage.CRACK_STAGES * (1 - hp / thing.kind.hp))
                sprite = wreckage.cracks(_from(key, thing.cells), material(thing.kind), stage, scale)
                sprite.draw(target, camera.to_pixels(key))

    def _find_wrecks(self, broken: frozenset[Thing]) -> None:
        furniture = sorted((thing for thing in broken if not thing.is_door), key=lambda thing: thing.key)
        parts = [_bounds(thing.cells).inflate(2, 2).clip(self._scenery.whole) for thing in furniture]
        self._broken = broken
        self._wrecks = [(part, frozenset(furniture[n] for n in part.collidelistall(parts))) for part in parts]

    def _repaint(self, corner: Point, size: Point, broken: frozenset[Thing], scale: float) -> pygame.Surface:
        return self._scenery.painted(pygame.Rect(corner, size), scale, broken)


def _bounds(cells: tuple[Point, ...]) -> pygame.Rect:
    return pygame.Rect(cells[0], (1, 1)).unionall([(*cell, 1, 1) for cell in cells])


def _from(origin: Point, cells: Iterable[Point]) -> tuple[Point, ...]:
    """The cells counted from `origin`, so that things of one shape share a sprite."""
    return tuple((x - origin[0], y - origin[1]) for x, y in cells)


@lru_cache(maxsize=256)
def _door(cells: tuple[Point, ...], kind: Kind, state: str, scale: float) -> Sprite:
    if state == "broken":
        return Sprite.of(wreckage.broken_door(cells, material(kind)), scale)
    return Sprite.of(props.door(cells, kind, closed=state == "closed"), scale)
