"""What the rules would do, shown on the board before it happens. Every figure comes from the engine's own functions."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

from tactics.engine.display.view import FighterView
from tactics.engine.spatial import space
from tactics.engine.spatial.queries import WIDEST_TOKEN_FT
from tactics.engine.state.components import FULL_SPACE_FT
from tactics.grid import cells
from tactics.grid.geometry import Point, body_to_cell_ft, toward
from tactics.grid.push import trace_push
from tactics.grid.terrain import Terrain
from tactics.ui.board import sight
from tactics.ui.board.marks import knockback
from tactics.ui.board.stage import Stage
from tactics.ui.kit import sketch, text, theme
from tactics.ui.kit.sketch import Sprite

_RAYS, _FAN_RAYS = 360, 120
_LIPS = {(-1, 0): (0, 0, 0.25, 1), (1, 0): (0.75, 0, 0.25, 1), (0, -1): (0, 0, 1, 0.25), (0, 1): (0, 0.75, 1, 0.25)}
"""For each side of a cell, the strip along it."""


def _reach(stage: Stage) -> None:
    for fighter in stage.in_focus.values():
        if fighter.gear is None:
            continue
        pose, color = stage.poses[fighter.name], stage.livery(fighter).color
        # Distances are rounded, so a foe is in reach up to half a foot beyond the whole number.
        radius = (
            space.strike_distance_ft(fighter.body, fighter.body, fighter.gear.reach) + 0.5 - fighter.body.token_ft / 2
        )
        walls, scale = sight.surroundings(stage.view.terrain, cells.STOPS_SIGHT, pose.near, radius), stage.camera.scale
        rays = _RAYS if radius * scale > 150 else _RAYS // 3
        pixels = sight.outline(sight.free_lengths(walls, radius, rays)) * scale + stage.camera.to_pixels(pose.at)
        if not (stage.is_crowded or (stage.heat and stage.heat.places)):  # it would muddy the men, or the heat
            sketch.wash(stage.surface, color, 40, pixels)
        sketch.stroke(stage.surface, theme.shade(color, -0.15), pixels[range(-1, rays)].tolist())


def _reach_labels(stage: Stage) -> None:
    for fighter in stage.in_focus.values() if not stage.is_crowded else ():
        if fighter.gear is None or fighter.space_ft < FULL_SPACE_FT or (stage.is_terse and fighter.traded):
            continue
        weapon, foe = fighter.gear.weapon, stage.foe_of(fighter) or _only_enemy(stage, fighter)
        label = (
            f"range {weapon.range_ft} ft" if weapon and weapon.range_ft else f"reach {text.feet(fighter.gear.reach)}"
        )
        if (
            foe
            and foe.gear
            and foe.name not in fighter.traded
            and fighter.due <= max(foe.due, stage.second)
            and stage.rules.display.strikes_first(fighter.gear.reach, foe.gear.reach)
        ):
            label += " · strikes first"
        stage.say(fighter, label, stage.livery(fighter).color, above=False, size=12)


def _only_enemy(stage: Stage, fighter: FighterView) -> FighterView | None:
    enemies = [each for each in stage.view.standing if each.side != fighter.side]
    return enemies[0] if len(enemies) == 1 else None


def _space(stage: Stage) -> None:
    """Draw the quarter behind each man in focus: faint while it is free, and gold, with what blocks it, when not."""
    for fighter in stage.view.standing:
        foe, pose = stage.foe_of(fighter), stage.poses[fighter.name]
        if foe is None or pose.moving or fighter.name not in stage.in_focus:
            continue
        terrain, scale, at = stage.view.terrain, stage.camera.scale, stage.camera.to_pixels(fighter.at)
        half, back = fighter.body.body_ft / 2, round(sketch.bearing(foe.at, fighter.at) / math.tau * _FAN_RAYS)
        walls = sight.surroundings(terrain, cells.STOPS_BODIES, fighter.at, half + space.ROOM_BEHIND_FT)
        _fan(walls, half, back, fighter.blocked, scale).draw(stage.surface, at)
        if fighter.blocked and space.wall_behind(terrain, fighter, foe):
            _wall_marks(terrain, fighter.at, fighter.body.body_ft, toward(foe.at, fighter.at), scale).draw(
                stage.surface, at
            )
        elif fighter.blocked and (other := space.body_behind(fighter, foe, _near(stage, fighter))):
            _body_mark(other.body.body_ft, scale).draw(stage.surface, stage.camera.to_pixels(other.at))


def _near(stage: Stage, fighter: FighterView) -> list[FighterView]:
    return [each for each in stage.on_board if math.dist(each.at, fighter.at) <= WIDEST_TOKEN_FT + 1 and not each.out]


@lru_cache(maxsize=256)
def _fan(walls: sight.Surroundings, half_ft: float, back: int, blocked: bool, scale: float) -> Sprite:
    free = sight.free_lengths(walls, half_ft + space.ROOM_BEHIND_FT, _FAN_RAYS)
    rays = [(back + n) % _FAN_RAYS for n in range(-_FAN_RAYS // 8, _FAN_RAYS // 8)]
    outer, inner = sight.outline(free)[rays].tolist(), sight.outline(free.clip(max=half_ft + 0.25))[rays].tolist()
    return Sprite.of([((*theme.GOLD, 84) if blocked else (*theme.WHITE, 24), outer + inner[::-1])], scale)


@lru_cache(maxsize=128)
def _wall_marks(terrain: Terrain, at: Point, body_ft: int, back: Point, scale: float) -> Sprite:
    end, half = trace_push(terrain, at, body_ft, back, space.ROOM_BEHIND_FT).end, body_ft // 2
    x, y = map(round, sketch.step(end, sketch.bearing((0, 0), back), 1))
    around = ((i, j) for i in range(x - half - 1, x + half + 1) for j in range(y - half - 1, y + half + 1))
    touching = (cell for cell in around if body_to_cell_ft(end, body_ft, cell) == 0)
    boxes: list[tuple[float, float, float, float]] = []
    for i, j in touching:
        left, top = i - at[0], j - at[1]
        if terrain.cell(i, j) in cells.SOLID:
            boxes.append((left, top, 1, 1))
        elif terrain.cell(i, j) == cells.DROP:  # only its lip, or it would look like ground
            for (dx, dy), (x_in, y_in, width, height) in _LIPS.items():
                if terrain.cell(i + dx, j + dy) not in cells.STOPS_BODIES:
                    boxes.append((left + x_in, top + y_in, width, height))
    return Sprite.of([((*theme.GOLD, 170), sketch.box(*box)) for box in boxes], scale)


@lru_cache(maxsize=8)
def _body_mark(body_ft: int, scale: float) -> Sprite:
    return Sprite.of([((*theme.GOLD, 130), sketch.oval((0, 0), body_ft * 0.72))], scale)


def space_words(fighter: FighterView) -> str:
    """Words for the fighter's cramped penalty, or "" while he has all the room that he needs."""
    weapon = fighter.gear.weapon if fighter.gear else None
    if fighter.penalty and weapon:
        return f"{text.feet(weapon.length_ft)} {weapon.name} in {fighter.space_ft} ft: \N{MINUS SIGN}{fighter.penalty}"
    if fighter.space_ft < FULL_SPACE_FT:
        return f"{fighter.space_ft} ft of space: no penalty"
    return "back blocked: no penalty" if fighter.blocked else ""


def _space_labels(stage: Stage) -> None:
    """Tersely, only a penalty is worth words. In a crowd the tags of those who are out of focus give theirs."""
    for fighter in stage.in_focus.values():
        if (words := space_words(fighter)) and (fighter.penalty or not stage.is_terse):
            stage.say(fighter, words, theme.GOLD if fighter.penalty else theme.DIM, above=True, size=12)


def _danger(stage: Stage) -> None:
    if stage.heat:
        stage.heat.draw(stage.surface, stage.camera)


def _danger_labels(stage: Stage) -> None:
    if stage.heat:
        stage.heat.label(stage.labels, stage.camera, at_the_mouse=not (stage.steps and stage.planned_move))


@dataclass(frozen=True, slots=True)
class Overlay:
    title: str
    key: str
    draw: Callable[[Stage], None]
    label: Callable[[Stage], None]


OVERLAYS = {
    "danger": Overlay("Danger", "h", _danger, _danger_labels),
    "reach": Overlay("Reach", "r", _reach, _reach_labels),
    "space": Overlay("Space", "s", _space, _space_labels),
    "knockback": Overlay("Knock-back", "k", knockback.draw, knockback.label),
}
"""The overlays by name, in the order in which they are painted."""
USUAL = ("reach", "space", "knockback")
