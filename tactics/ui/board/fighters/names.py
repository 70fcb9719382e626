"""Each fighter's tag: his name, state and health, his part in the goal, and when his blow at the chosen one lands."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

import pygame

from tactics.engine.display.view import FighterView
from tactics.engine.state.sight import Hidden, Waiting
from tactics.engine.state.spell_events import EffectChanged
from tactics.ui.board import edges
from tactics.ui.board.fighters.labels import Label, plate
from tactics.ui.board.fighters.tokens import state_name
from tactics.ui.board.marks import goals, intents
from tactics.ui.board.spells import aim
from tactics.ui.board.stage import Stage
from tactics.ui.kit import theme
from tactics.ui.kit.brush import Brush
from tactics.ui.kit.theme import Color, Livery

NAMED_FROM_SCALE = 7
"""With fewer pixels to the foot than this, only the fighters who matter are named."""
_FEW, _FEW_NAMED_FROM_SCALE = 10, 4
"""So few fighters leave room for their names at this smaller scale."""
_MOST_NAMED_OUT_OF_SIGHT = 4


class _Line(NamedTuple):
    """A line under the health bar."""

    words: str
    color: Color
    is_solid: bool


class _Tag(NamedTuple):
    name: str
    state: str
    lines: tuple[_Line, ...]
    livery: Livery
    health: float | None
    """None for no bar."""
    edge: Color
    size: float


def label(stage: Stage, effects: Mapping[str, Sequence[EffectChanged]]) -> None:
    """Name the fighters, who are under these timed `effects`. Those who matter choose their places first."""
    aimed_at = {each.fighter for each in stage.aim.forecast.prospects} if stage.aim and stage.aim.forecast else set()
    standing = [f for f in stage.view.fighters.values() if f.is_on_the_map and (not f.out or f.name in aimed_at)]
    matter = stage.involved | aimed_at | {each.name for each in standing if goals.role_of(stage.view, each)}
    anchors = {each.name: (stage.pixel_of(each), stage.radius(each)) for each in standing}
    away = {
        each.name: edges.point_at(stage, pixel, stage.livery(each).color)
        for each in standing
        if not stage.camera.rect.collidepoint(pixel := anchors[each.name][0])
    }
    anchors |= away
    least_scale = _FEW_NAMED_FROM_SCALE if len(standing) <= _FEW else NAMED_FROM_SCALE
    for fighter in sorted(standing, key=lambda each: (each.name in away, each.name not in matter)):
        has_room = len(away) <= _MOST_NAMED_OUT_OF_SIGHT if fighter.name in away else stage.camera.scale >= least_scale
        if has_room or fighter.name in matter:
            tag, (at, radius) = _tag_of(stage, fighter, effects.get(fighter.name, ())), anchors[fighter.name]
            picture = _picture(tag, stage.labels.brush.scale)
            stage.labels.add(
                Label(picture, ("name", fighter.name), at, tag.livery.color, radius, above=_faces_down(stage, fighter))
            )


def _faces_down(stage: Stage, fighter: FighterView) -> bool:
    """Whether the fighter's foe is below him on the board, where his tag would hide their weapons."""
    foe = stage.foe_of(fighter)
    return foe is not None and 2 * (foe.at[1] - fighter.at[1]) > abs(foe.at[0] - fighter.at[0])


def _tag_of(stage: Stage, fighter: FighterView, effects: Sequence[EffectChanged]) -> _Tag:
    is_involved, card, livery = fighter.name in stage.involved, stage.card(fighter), stage.livery(fighter)
    state = next(
        (each for each in (Hidden.name, Waiting.name, *stage.rules.display.tagged_states) if each in fighter.states), ""
    )
    state = "?" if state == "surprised" and fighter.name not in stage.in_focus else state_name(stage.rules, state)
    state = state or next((each.name for each in reversed(effects) if each.hostile or not stage.is_crowded), "")
    cramped = f"\N{MINUS SIGN}{fighter.penalty}" if fighter.penalty and fighter.name not in stage.in_focus else ""
    lines = []
    if role := goals.role_of(stage.view, fighter):
        lines.append(_Line(role.words, role.color, is_solid=False))
    lines += (_Line(*each) for each in aim.tag_lines(stage, fighter.name))
    if not stage.aim and (warning := intents.warning(stage, fighter)):
        lines.append(_Line(warning, intents.THREAT, intents.is_the_soonest(stage, fighter)))
    if fighter.name == stage.chosen:
        edge = theme.WHITE
    else:
        edge = lines[-1].color if lines else theme.mix(livery.color, theme.BACKGROUND, 0.25 if is_involved else 0.62)
    size = 10.5 if stage.camera.scale < 14 else 12.5 if is_involved else 11.5
    if card.is_vague:
        state = " · ".join(filter(None, (card.health_text * (card.health_text != "unhurt"), state)))
        return _Tag(fighter.name, state, tuple(lines), livery, None, edge, size)
    state = " · ".join(filter(None, (card.score, state, cramped)))
    return _Tag(fighter.name, state, tuple(lines), livery, round(card.health, 2), edge, size)


@lru_cache(maxsize=256)
def _picture(tag: _Tag, scale: float) -> pygame.Surface:
    brush = Brush(pygame.Surface((0, 0)), scale)
    px, small = brush.px, brush.type(11, "bold")
    name = brush.type(tag.size, "bold").render(tag.name, theme.shade(tag.livery.color, 0.35), px(120))
    state = brush.type(tag.size).render(f" {tag.state}", theme.GOLD, px(160)) if tag.state else pygame.Surface((0, 0))
    widths = px(tag.size * 2.4), name.get_width() + state.get_width(), *(small.width(each.words) for each in tag.lines)
    width, top = max(widths) + px(12), name.get_height() + px(3 if tag.health is None else 8)
    brush.surface = plate((width, top + len(tag.lines) * small.line_height), tag.edge, px(5))
    left = (width - name.get_width() - state.get_width()) // 2
    brush.surface.blit(name, (left, px(1)))
    brush.surface.blit(state, (left + name.get_width(), px(1)))
    track = pygame.Rect(px(5), name.get_height() + px(2), width - px(10), px(3))
    if tag.health is not None:
        brush.surface.fill(theme.RAISED, track)
        brush.surface.fill(tag.livery.color, (track.topleft, (round(track.width * tag.health), track.height)))
    for number, line in enumerate(tag.lines):
        strip = pygame.Rect(0, top + number * small.line_height, width, small.line_height)
        if line.is_solid:
            brush.panel(strip, line.color, 5)
            brush.surface.fill(line.color, (strip.topleft, (width, px(5))))
        ink = theme.BACKGROUND if line.is_solid else line.color
        brush.text(line.words, small, ink, center=(strip.centerx, strip.centery - px(1)))
    return brush.surface
