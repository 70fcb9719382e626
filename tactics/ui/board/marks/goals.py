"""A side's goal on the board: the exits to reach, and the fighters to protect, defeat or bring out."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import pygame

from tactics.engine.display.view import FighterView, View
from tactics.grid import cells
from tactics.grid.geometry import Point
from tactics.grid.regions import groups
from tactics.ui.board import edges
from tactics.ui.board.stage import Stage
from tactics.ui.kit import sketch, theme
from tactics.ui.kit.sketch import Shape, Sprite
from tactics.ui.kit.theme import Color

_KEEP, _WANTED = (126, 232, 232), theme.GOLD
_MOST_EXITS_NAMED = 3


class Role(NamedTuple):
    """A fighter's part in the goal."""

    words: str
    color: Color


def role_of(view: View, fighter: FighterView) -> Role | None:
    goal = view.goal
    if goal and fighter.name == goal.defeat:
        return Role(f"finish by a {goal.by}" if goal.by else "to beat", _WANTED)
    if goal and fighter.name == goal.reach_exit:
        return Role("to the exit", _KEEP)
    return Role("protect", _KEEP) if goal and fighter.name == goal.protect else None


def exits(view: View) -> list[pygame.Rect]:
    """The box round each exit, in feet, if the goal is to reach one."""
    return _exits(view.terrain.rows) if view.goal and view.goal.reach_exit else []


def nearest_exit(view: View, name: str | None) -> list[Point]:
    """The middle of the exit that is nearest to this fighter, if the goal sends him to one."""
    fighter = view.fighters.get(name or "")
    if not (fighter and view.goal and view.goal.sends_to_exit(fighter.name, fighter.side)):
        return []
    return sorted((box.center for box in exits(view)), key=lambda at: math.dist(at, fighter.at))[:1]


def draw(stage: Stage) -> None:
    scale = stage.camera.scale
    for box in exits(stage.view):
        glow = pygame.Rect(stage.camera.to_pixels(box.topleft), (box.width * scale, box.height * scale))
        if glow := glow.inflate(0.5 * scale, 0.5 * scale).clip(stage.camera.rect.inflate(20, 20)):
            stage.labels.brush.panel(glow, _KEEP, 5, 70)
            pygame.draw.rect(stage.surface, _KEEP, glow, 2, stage.labels.brush.px(5))
            stage.labels.keep_clear(glow)
    for fighter in stage.on_board if stage.view.goal else ():
        if not fighter.out and (role := role_of(stage.view, fighter)):
            _brackets(fighter.body.body_ft, role.color, scale).draw(stage.surface, stage.pixel_of(fighter))


def label(stage: Stage) -> None:
    camera = stage.camera
    for box in sorted(exits(stage.view), key=lambda box: math.dist(box.center, camera.center))[:_MOST_EXITS_NAMED]:
        at, radius = camera.to_pixels(pygame.FRect(box).center), (min(box.size) / 2 + 0.3) * camera.scale
        if not camera.rect.collidepoint(at):
            at, radius = edges.point_at(stage, at, _KEEP)
        stage.labels.pill("Exit", _KEEP, at, above=True, radius=radius, solid=True)


@lru_cache(maxsize=4)
def _exits(rows: tuple[str, ...]) -> list[pygame.Rect]:
    mask = np.frombuffer("".join(rows).encode("ascii"), np.uint8).reshape(len(rows), -1) == ord(cells.EXIT)
    boxes = ([pygame.Rect(x, y, 1, 1) for x, y in group] for group in groups(mask))
    return [each[0].unionall(each) for each in boxes]


@lru_cache(maxsize=16)
def _brackets(body_ft: int, color: Color, scale: float) -> Sprite:
    """Four corners round a fighter, like those of a sight."""
    far, arm = body_ft / 2 + 0.55, 0.6
    shapes: list[Shape] = [
        (ink, sketch.bar((x * far, y * far), end, width / scale))
        for ink, width in ((theme.BACKGROUND, 5), (color, 2.5))
        for x in (-1, 1)
        for y in (-1, 1)
        for end in ((x * (far - arm), y * far), (x * far, y * (far - arm)))
    ]
    return Sprite.of(shapes, scale)
