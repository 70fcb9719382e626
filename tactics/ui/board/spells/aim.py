"""The spell that a player is pointing: its range, its area, who is in it with his odds, and where he would fly."""

import math

import pygame

from tactics.engine.display import spell_odds
from tactics.engine.magic.forecast import Prospect, SpellForecast
from tactics.grid.areas import Zone
from tactics.ui.board.marks import knockback
from tactics.ui.board.sight import Floats
from tactics.ui.board.spells import areas, casting
from tactics.ui.board.spells.auras import HEALING
from tactics.ui.board.spells.looks import look_named
from tactics.ui.board.stage import SpellAim, Stage
from tactics.ui.kit import sketch, theme
from tactics.ui.kit.theme import Color

_PIXELS_A_FOOT_FOR_EACH = 4.5
"""With less zoom than this for each fighter in the area, a tag has room for only one figure."""
_WIDEST_RANGE_FT = 200
"""A longer range is not drawn: tracing its shadows would be slow, and its edge is far out of sight."""


def draw(stage: Stage, aim: SpellAim) -> None:
    caster, seen, color = stage.view.fighters[aim.caster], aim.forecast, look_named(aim.spell.appearance).color
    is_thrown = not (aim.spell.area and aim.spell.area.starts_at_caster)
    if isinstance(reach := aim.spell.reach, int) and reach <= _WIDEST_RANGE_FT:
        pixels = areas.pixels_of(stage, Zone("burst", reach, caster.at, (1, 0)))
        _dim_outside(stage, pixels)
        sketch.stroke(stage.surface, theme.shade(color, -0.3), pixels[range(-1, areas.RAYS)].tolist())
    if is_thrown:
        casting.dotted_line(stage, caster.at, aim.at, color if seen else theme.FAINT)
    if seen is None:
        return
    if seen.zone:
        areas.mark(stage, seen.zone, color, 62)
    for x, y in seen.ground.cells if seen.ground and seen.spell.ground == "wall" else ():
        side = math.ceil(stage.camera.scale) - 1
        stage.surface.fill(color, (stage.camera.to_pixels((x, y)), (side, side)))
    for each in seen.prospects:
        fighter = stage.view.fighters[each.fighter]
        casting.ring_round(stage, fighter, color_for(seen, each))
        if each.course and (flight := spell_odds.flight_of(each)):
            knockback.draw_flights(stage, knockback.Forecast(fighter, each.course, [(each.force, flight)]))


def _dim_outside(stage: Stage, pixels: Floats) -> None:
    board = stage.camera.rect
    veil = pygame.Surface(board.size, pygame.SRCALPHA)
    veil.fill((*theme.VOID, 130))
    pygame.draw.polygon(veil, (0, 0, 0, 0), (pixels - board.topleft).tolist())
    stage.surface.blit(veil, board)


def color_for(seen: SpellForecast, prospect: Prospect) -> Color:
    """Red for a friend whom the spell would harm, green for one whom it would help, and gold for a foe."""
    if spell_odds.is_a_mishap(seen, prospect):
        return theme.BLOOD
    return theme.DIM if prospect.is_immune else HEALING if prospect.is_friend else theme.GOLD


def keep_flights_clear(stage: Stage) -> None:
    """Keep labels off the way along which each fighter would be thrown."""
    seen, square = stage.aim.forecast if stage.aim else None, pygame.Rect((0, 0), [1.2 * stage.camera.scale] * 2)
    for each in seen.prospects if seen else ():
        if each.course and (flight := spell_odds.flight_of(each)):
            for at in each.course.path[flight.feet : 0 : -2]:
                stage.labels.keep_clear(square.move_to(center=stage.camera.to_pixels(at)))


def tag_lines(stage: Stage, name: str) -> list[tuple[str, Color, bool]]:
    """What the aim adds to a fighter's tag: the words of each line, their color, and whether it is a warning."""
    seen = stage.aim.forecast if stage.aim else None
    prospect = next((each for each in seen.prospects if each.fighter == name), None) if seen else None
    if seen is None or prospect is None:
        return []
    color, odds = color_for(seen, prospect), spell_odds.odds_words(seen, prospect)
    lines = [("friend!" if name != stage.chosen else "himself!", color, True)] * spell_odds.is_a_mishap(seen, prospect)
    if len(seen.prospects) * _PIXELS_A_FOOT_FOR_EACH > stage.camera.scale / stage.labels.brush.scale:
        return lines + [(words, color, False) for words in odds[:1]]
    told = " · ".join(odds[:2]), spell_odds.flight_words(prospect)
    return lines + [(words, color, False) for words in told if words]


def label(stage: Stage, aim: SpellAim) -> None:
    if aim.note:
        stage.labels.pill(aim.note, theme.TEXT, stage.camera.to_pixels(aim.at), above=True, radius=stage.camera.scale)
