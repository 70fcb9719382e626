"""The order that the player is pointing at, shown on the board before he gives it, and the best places to stand."""

from functools import lru_cache

import pygame

from tactics.ui.board.marks import knockback
from tactics.ui.board.stage import Stage
from tactics.ui.kit import sketch, theme
from tactics.ui.kit.sketch import Shape, Sprite

GOOD = (120, 226, 160)
_MARK_FT = 0.8


def draw_best_places(stage: Stage) -> None:
    """Mark the best places to stand. The marks go over the fighters, since one may be only a foot from a man."""
    for number, mark in enumerate(stage.steps.best if stage.steps else ()):
        _mark(number == 0, _mark_radius(stage)).draw(stage.surface, stage.camera.to_pixels(mark.at))


def draw(stage: Stage) -> None:
    plan = stage.plan
    if plan is None or plan.fighter not in stage.view.fighters:
        return
    fighter = stage.view.fighters[plan.fighter]
    color = stage.livery(fighter).color if plan.legal else theme.FAINT
    if plan.target:
        foe = stage.view.fighters[plan.target]
        ring = stage.camera.all_to_pixels(sketch.oval(foe.at, foe.body.token_ft / 2 + 0.3, corners=48))
        sketch.stroke(stage.surface, theme.GOLD, [*ring, ring[0]], 2)
    if plan.thing:
        stage.paint([((*theme.GOLD, 110), sketch.box(x, y, 1, 1)) for x, y in plan.thing.cells])
    for step in plan.path[:-1]:
        stage.paint([(theme.shade(color, 0.4), sketch.oval(step, 0.17, corners=10))])
    if plan.at != fighter.at:
        ghost: list[Shape] = [
            ((*color, 50), sketch.oval(plan.at, fighter.body.token_ft / 2)),
            ((*color, 150), sketch.oval(plan.at, fighter.body.body_ft / 2.4)),
        ]
        stage.paint(ghost)


def keep_marks_clear(stage: Stage) -> None:
    """Keep labels off the best places, and off the throw that a move's words describe."""
    for seen in knockback.forecasts(stage) if stage.planned_move else ():
        square = pygame.Rect((0, 0), [stage.camera.scale] * 2)
        for pixel in stage.camera.all_to_pixels(seen.course.path[: seen.flights[-1][1].feet + 1]):
            stage.labels.keep_clear(square.move_to(center=pixel))
    for mark in stage.steps.best if stage.steps else ():
        square = pygame.Rect((0, 0), [2 * _mark_radius(stage)] * 2)
        stage.labels.keep_clear(square.move_to(center=stage.camera.to_pixels(mark.at)))


def label(stage: Stage) -> None:
    """Say what the order pointed at comes to. Unless that is a move, say too what the best place gains."""
    plan, move = stage.plan, stage.planned_move
    if plan and plan.fighter in stage.view.fighters:
        ink, whom = theme.TEXT if plan.legal else theme.DIM, stage.view.fighters[plan.target or plan.fighter]
        at, radius = stage.camera.to_pixels(whom.at if plan.target else plan.at), stage.radius(whom)
        remarks = stage.steps.remarks(move.at) if move and stage.steps else []
        if remarks:
            lines = [(each.words, GOOD if each.is_good else theme.BLOOD) for each in remarks]
            stage.labels.note(lines + [(plan.note, theme.DIM)] * bool(plan.note), ink, at, radius=radius)
        elif plan.note:
            stage.labels.pill(plan.note, ink, at, above=True, radius=radius)
        if plan.warning:
            at = stage.camera.to_pixels(plan.at)
            stage.labels.pill(plan.warning, theme.BLOOD, at, above=False, radius=radius, size=12)
    if stage.steps and stage.steps.best and not move:
        best = stage.steps.best[0]
        at = stage.camera.to_pixels(best.at)
        stage.labels.pill(f"step here: {best.words}", GOOD, at, above=False, radius=_mark_radius(stage), size=12)


def _mark_radius(stage: Stage) -> int:
    return max(stage.labels.brush.px(9), round(_MARK_FT * stage.camera.scale))


@lru_cache(maxsize=8)
def _mark(is_the_best: bool, radius: int) -> Sprite:
    """A ring with a pair of footprints in it, filled for the best place."""
    ground, ink = ((*GOOD, 235), theme.BACKGROUND) if is_the_best else ((*theme.BACKGROUND, 170), GOOD)
    shapes: list[Shape] = [(theme.BACKGROUND, sketch.oval((0, 0), 1.08)), (GOOD, sketch.oval((0, 0), 1))]
    shapes.append((ground, sketch.oval((0, 0), 0.87)))
    for x, y in ((-0.25, 0.08), (0.25, -0.1)):
        shapes += [(ink, sketch.oval((x, y - 0.15), 0.18, 0.31)), (ink, sketch.oval((x, y + 0.37), 0.14))]
    return Sprite.of(shapes, radius if is_the_best else radius * 0.85)
