"""Fighters on the board: ring, figure and name."""

from functools import lru_cache

import numpy as np
import pygame

from tactics.engine.components import FULL_SPACE_FT
from tactics.engine.seams import RuleSet
from tactics.engine.view import FighterView
from tactics.grid import cells
from tactics.ui import sight, sketch, theme
from tactics.ui.art.figures import Look, aside, dropped_sprite, figure_sprite
from tactics.ui.brush import Brush
from tactics.ui.stage import Stage
from tactics.ui.theme import Livery

_RAYS = 72
_NAMED_FROM_SCALE = 7


def state_name(rules: RuleSet, state: str) -> str:
    return rules.state_names.get(state, state.replace("_", " "))


def on_board(stage: Stage) -> list[FighterView]:
    fighters = stage.view.fighters.values()
    return [each for each in fighters if each.out != "fled" and stage.camera.sees(stage.poses[each.name].at, 20)]


def draw_floor_level(stage: Stage) -> None:
    """What the living walk over: the fallen and dropped weapons."""
    for fighter in on_board(stage):
        if fighter.out:
            _figure(stage, fighter)
    for number, lying in stage.view.lying.items():
        dropped_sprite(lying.item, number * 2.4 % 1.2 - 0.3, stage.camera.scale).draw(
            stage.surface, stage.camera.to_pixels(lying.at)
        )


def draw_rings(stage: Stage) -> None:
    for fighter in on_board(stage):
        if not fighter.out:
            _ring(stage, fighter)


def draw_figures(stage: Stage) -> None:
    standing = [each for each in on_board(stage) if not each.out]
    for fighter in sorted(standing, key=lambda each: (_posture(each) == "upright", stage.poses[each.name].committed)):
        _figure(stage, fighter)


def keep_bodies_clear(stage: Stage) -> None:
    """No label may cover a body, nor the head of a long weapon of those in focus."""
    focus = stage.in_focus()
    for fighter in on_board(stage):
        pose, weapon = stage.poses[fighter.name], fighter.gear.weapon if fighter.gear else None
        squares = [] if fighter.out else [(pose.at, fighter.body.body_ft * 1.1)]
        if (
            weapon
            and weapon.length_ft > 4.5
            and fighter in focus
            and not pose.moving
            and _posture(fighter) == "upright"
        ):
            squares.append(
                (sketch.step(pose.at, pose.angle + aside(weapon, pose.foe_ft), weapon.length_ft * 0.77), 1.2)
            )
        for center, width_ft in squares:
            square = pygame.Rect(0, 0, width_ft * stage.camera.scale, width_ft * stage.camera.scale)
            stage.labels.keep_clear(square.move_to(center=stage.camera.to_pixels(center)))


def draw_names(stage: Stage) -> None:
    focus = stage.in_focus()
    for fighter in on_board(stage):
        if not fighter.out and (fighter in focus or stage.camera.scale >= _NAMED_FROM_SCALE):
            state = next((each for each in stage.rules.tagged_states if each in fighter.states), "")
            state = "?" if state == "surprised" and fighter not in focus else state_name(stage.rules, state)
            health = round(stage.rules.card(fighter).health, 2)
            size = 12.5 if stage.camera.scale > 14 else 10.5
            tag = _tag(fighter.name, state, stage.livery(fighter), health, size, stage.labels.brush.scale)
            stage.labels.place(tag, stage.over(stage.poses[fighter.name].at, -fighter.body.body_ft * 0.72), above=False)


def _ring(stage: Stage, fighter: FighterView) -> None:
    """His token: cut where a wall comes into it, and flattened toward his foe as he is pressed."""
    pose, livery = stage.poses[fighter.name], stage.livery(fighter)
    radius = fighter.body.token_ft / 2
    squeeze = pose.space_ft / FULL_SPACE_FT
    toward_foe = sight.directions(_RAYS) @ (np.cos(pose.angle), np.sin(pose.angle))
    deep, wide = max(radius * squeeze, fighter.body.body_ft * 0.42), radius * (0.55 + 0.45 * squeeze)
    full = 1 / np.sqrt((toward_foe / deep) ** 2 + (1 - toward_foe**2) / wide**2)
    free = sight.free_lengths(stage.view.terrain, cells.STOPS_BODIES, pose.at, radius, _RAYS)
    pixels = stage.camera.all_to_pixels(sight.outline(pose.at, np.minimum(full, free)))
    # Dark enough to set him off from the busiest of pictures.
    sketch.wash(stage.surface, theme.shade(livery.color, -0.3 if squeeze < 1 else -0.68), 105, pixels)
    color = theme.WHITE if fighter.name == stage.chosen else livery.color
    width = 2 if stage.camera.scale > 12 else 1
    pixels.append(pixels[0])
    dash = _RAYS // (2 * livery.corners) if livery.corners else _RAYS
    for first in range(0, _RAYS, dash):
        sketch.stroke(stage.surface, color, pixels[first : first + dash + (-1 if livery.corners else 1)], width)


def _posture(fighter: FighterView) -> str:
    if fighter.out:
        return "surrendered" if fighter.out == "surrendered" else "fallen"
    return next((state for state in ("pain", "prone") if state in fighter.states), "upright")


def _figure(stage: Stage, fighter: FighterView) -> None:
    pose, gear = stage.poses[fighter.name], fighter.gear
    weapon = gear.weapon if gear else None
    look = Look(
        fighter.figure,
        fighter.body.body_ft / 2 if fighter.body.body_ft == 2 else fighter.body.body_ft * 0.46,
        stage.livery(fighter),
        weapon,
        gear.shield if gear else None,
        _posture(fighter),
        angle=round(pose.angle * 24) / 24,
        swing=round((pose.swing + aside(weapon, pose.foe_ft) * (1 - pose.committed)) * 24) / 24,
        thrust_ft=round(pose.thrust_ft, 1),
    )
    at = sketch.step(pose.at, pose.angle, pose.lunge_ft)
    figure_sprite(look, stage.camera.scale).draw(stage.surface, stage.camera.to_pixels(at))


@lru_cache(maxsize=256)
def _tag(name: str, state: str, livery: Livery, health: float, size: float, scale: float) -> pygame.Surface:
    brush = Brush(pygame.Surface((0, 0)), scale)
    name_line = brush.type(size, "bold").render(name, theme.shade(livery.color, 0.35), brush.px(120))
    state_line = brush.type(size).render(f" {state}", theme.GOLD) if state else pygame.Surface((0, 0))
    width = max(brush.px(size * 2.4), name_line.get_width() + state_line.get_width()) + brush.px(10)
    brush.surface = pygame.Surface((width, name_line.get_height() + brush.px(8)), pygame.SRCALPHA)
    brush.panel(brush.surface.get_rect(), theme.BACKGROUND, 5, 225)
    left = (width - name_line.get_width() - state_line.get_width()) // 2
    brush.surface.blit(name_line, (left, brush.px(1)))
    brush.surface.blit(state_line, (left + name_line.get_width(), brush.px(1)))
    track = pygame.Rect(brush.px(5), name_line.get_height() + brush.px(2), width - brush.px(10), brush.px(3))
    brush.surface.fill(theme.RAISED, track)
    brush.surface.fill(livery.color, (track.topleft, (round(track.width * health), track.height)))
    return brush.surface
