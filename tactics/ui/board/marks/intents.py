"""Who is coming for the chosen fighter: an arrow from each such foe, and words for when his blow lands."""

import math
from functools import lru_cache
from itertools import pairwise

import pygame

from tactics.engine.display.view import FighterView
from tactics.grid.lines import Spot
from tactics.ui.board.stage import Stage
from tactics.ui.kit import sketch, theme
from tactics.ui.kit.theme import Color

THREAT = (255, 128, 92)
_MOST_BOW_FT, _PIECE_FT = 1.5, 0.45


def warning(stage: Stage, fighter: FighterView) -> str:
    """Words for when this fighter's blow at the chosen fighter lands, or "" if he is not coming for him."""
    intent = stage.threats.get(fighter.name)
    if intent is None:
        return ""
    if intent.is_held_up:
        return "held up"
    verb, seconds = "shoots" if intent.is_shot else "strikes", intent.lands_at - stage.second
    if intent.must_close:
        return f"{verb} in {seconds}+ s" if seconds > 0 else "may strike now"
    return f"{verb} in {seconds} s" if seconds > 0 else f"{verb} now"


def is_the_soonest(stage: Stage, fighter: FighterView) -> bool:
    """Whether no blow at the chosen fighter lands before this foe's."""
    intent = stage.threats[fighter.name]
    return not intent.is_held_up and intent.lands_at == next(iter(stage.threats.values())).lands_at


def draw_later_blows(stage: Stage) -> None:
    """Draw a dim arrow from each foe whose blow is not the soonest. The fighters are drawn over these."""
    _draw_threats(stage, theme.shade(THREAT, -0.25), are_soonest=False)


def draw_next_blows(stage: Stage) -> None:
    """Draw the soonest threat's arrow. In a crowd the next blow to land has one too, in gold, whoever's it is."""
    blow = stage.next_blow if stage.second or stage.upcoming else None  # fighters who are only posed strike nobody
    if blow and stage.is_crowded and not (blow.striker.name in stage.threats or stage.plan or stage.is_throwing):
        _arrow(stage, blow.striker, blow.target, theme.GOLD, is_dashed=False)
    _draw_threats(stage, THREAT, are_soonest=True)


def _draw_threats(stage: Stage, color: Color, *, are_soonest: bool) -> None:
    for name, intent in () if stage.is_throwing else stage.threats.items():
        foe, target = stage.view.fighters[name], stage.view.fighters[intent.target]
        if is_the_soonest(stage, foe) == are_soonest and not intent.is_held_up:
            _arrow(stage, foe, target, color, is_dashed=intent.must_close or intent.is_shot, is_bold=are_soonest)


def _arrow(
    stage: Stage, attacker: FighterView, target: FighterView, color: Color, *, is_dashed: bool, is_bold: bool = True
) -> None:
    """An arrow that bows out to the attacker's left, clear of his weapon."""
    pose, mark = stage.poses[attacker.name], stage.poses[target.name].at
    if pose.committed or (length := math.dist(pose.at, mark)) < 1:
        return
    angle = sketch.bearing(pose.at, mark)
    start = sketch.step(pose.at, angle - 0.6, attacker.body.body_ft * 0.6)
    end = sketch.step(mark, angle + math.pi + 0.6, target.body.body_ft * 0.62)
    bend = sketch.step(sketch.between(start, end, 0.5), angle - math.pi / 2, min(_MOST_BOW_FT, 0.2 * length))
    pieces = 2 * min(12, max(3, round(math.dist(start, end) / _PIECE_FT / 2))) + 1
    shares = (n / pieces for n in range(pieces + 1))
    curve = [sketch.between(sketch.between(start, bend, t), sketch.between(bend, end, t), t) for t in shares]
    head_ft, heading = max(0.7, stage.labels.brush.px(10) / stage.camera.scale), sketch.bearing(bend, end)
    head_ft *= 1 if is_bold else 0.6
    shaft = stage.camera.all_to_pixels(each for each in curve if math.dist(each, end) > head_ft * 0.4)
    lines: list[list[Spot]] = [list(pair) for pair in pairwise(shaft)][::2] if is_dashed else [shaft]
    for line in lines if len(shaft) > 1 else ():
        if is_bold:
            pygame.draw.lines(stage.surface, theme.BACKGROUND, False, line, 5)
        sketch.stroke(stage.surface, color, line, 2)
    _head(color, round(heading, 1), round(head_ft * stage.camera.scale)).draw(
        stage.surface, stage.camera.to_pixels(end)
    )


@lru_cache(maxsize=256)
def _head(color: Color, angle: float, length: int) -> sketch.Sprite:
    shapes: list[sketch.Shape] = [
        (theme.BACKGROUND, [(0.2, 0), (-1.15, -0.66), (-0.85, 0), (-1.15, 0.66)]),
        (color, [(0, 0), (-0.95, -0.46), (-0.72, 0), (-0.95, 0.46)]),
    ]
    return sketch.Sprite.of(sketch.placed(shapes, angle=angle), length)
