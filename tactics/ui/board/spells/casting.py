"""A spell that is being cast: the light that its caster gathers, and the area or fighter that it threatens."""

import math
from typing import NamedTuple

from tactics.engine.display.view import FighterView
from tactics.engine.state.spell_events import SpellCast
from tactics.grid.lines import Spot
from tactics.ui.board.impacts.particles import fading, puff, slowing
from tactics.ui.board.spells import areas
from tactics.ui.board.spells.looks import look_named, mote, motion_time
from tactics.ui.board.stage import Stage
from tactics.ui.kit import sketch, theme
from tactics.ui.kit.sketch import bearing, step
from tactics.ui.kit.theme import Color

FIZZLE_S = 0.9
_DOT_GAP_FT, _MOST_DOTS = 1.2, 60


class Gathering(NamedTuple):
    cast: SpellCast
    """The event that began the spell, or that last aimed it."""
    begun_at: int

    def readiness(self, second: int) -> float:
        """How much of the casting is done, from a little as it begins to 1 as the spell goes off."""
        return min(1, (second - self.begun_at + 1) / (self.cast.goes_off_at - self.begun_at + 1))


def hands_of(stage: Stage, caster: FighterView, aimed_at: Spot) -> Spot:
    """The place before a caster at which his spell gathers."""
    pose = stage.poses[caster.name]
    angle = bearing(pose.at, aimed_at) if math.dist(pose.at, aimed_at) > 0.5 else pose.angle
    return step(pose.at, angle, caster.body.body_ft * 0.7)


def aimed_at(stage: Stage, cast: SpellCast) -> Spot:
    return stage.poses[cast.target].at if cast.target else cast.at


def dotted_line(stage: Stage, start: Spot, end: Spot, color: Color) -> None:
    """Dots that creep from a caster toward what he aims at."""
    length = math.dist(start, end)
    gap = max(_DOT_GAP_FT, length / _MOST_DOTS)
    for number in range(1, int(length / gap) - 1):
        at = sketch.between(start, end, (number + motion_time(stage) * 2 % 1) * gap / length)
        puff(stage, at, max(0.2, 3.5 / stage.camera.scale), color, 1)


def ring_round(stage: Stage, fighter: FighterView, color: Color) -> None:
    """Four arcs round a fighter at whom a spell is aimed."""
    at, radius = stage.poses[fighter.name].at, fighter.body.body_ft * 0.95
    for quarter in range(4):
        arc = (step(at, (quarter + 0.2 + n / 10) * math.pi / 2, radius) for n in range(7))
        sketch.stroke(stage.surface, color, stage.camera.all_to_pixels(arc), 2)


def draw_threat(stage: Stage, gathering: Gathering) -> None:
    """Mark the area, which fills from its center as the seconds pass; or else the fighter who is aimed at."""
    cast, color = gathering.cast, look_named(gathering.cast.look).color
    if zone := areas.zone_of(stage, cast, follows=True):
        sketch.wash(stage.surface, color, 44, areas.pixels_of(stage, zone, gathering.readiness(stage.second)))
        areas.mark(stage, zone, color, 34)
    elif cast.target and cast.target != cast.fighter:
        ring_round(stage, stage.view.fighters[cast.target], color)
    if not areas.starts_at_caster(cast.shape):
        dotted_line(stage, stage.poses[cast.fighter].at, aimed_at(stage, cast), color)


def draw_circle(stage: Stage, gathering: Gathering) -> None:
    """Draw the turning circle on the floor under a caster."""
    caster, look = stage.view.fighters[gathering.cast.fighter], look_named(gathering.cast.look)
    at, radius, turn = stage.poses[caster.name].at, caster.body.body_ft * 1.05, motion_time(stage) * 0.9
    puff(stage, at, radius * 1.5, look.color, 0.3 + 0.25 * gathering.readiness(stage.second))
    triangles = [[step(at, turn + math.pi * half + math.tau * n / 3, radius) for n in range(4)] for half in (0, 1)]
    ring = sketch.oval(at, radius, corners=36)
    for line in (*triangles, [*ring, ring[0]]):
        sketch.stroke(stage.surface, theme.shade(look.color, 0.3), stage.camera.all_to_pixels(line))


def draw_orb(stage: Stage, gathering: Gathering) -> None:
    """Draw the light that grows in a caster's hands, and the motes that spiral into it."""
    cast, time = gathering.cast, motion_time(stage)
    at = hands_of(stage, stage.view.fighters[cast.fighter], aimed_at(stage, cast))
    for number in range(8):
        share = (time * 0.9 + number / 8) % 1
        angle = number * 2.4 + 1.8 * share
        mote(stage, cast.look, step(at, angle, 2.8 * (1 - share)), 0.2, angle + 2.4, min(1, 3 * share))
    orb(stage, cast.look, at, (0.45 + 0.55 * gathering.readiness(stage.second)) * (1 + 0.08 * math.sin(9 * time)))


def orb(stage: Stage, look_name: str, at: Spot, radius_ft: float) -> None:
    look = look_named(look_name)
    puff(stage, at, 2.4 * radius_ft, look.color, 0.5, shines=True)
    puff(stage, at, 1.3 * radius_ft, look.color, 1)
    puff(stage, at, 0.8 * radius_ft, look.bright, 1)


def draw_fizzle(stage: Stage, cast: SpellCast, share: float) -> None:
    """Draw a ruined spell: its light scatters, and leaves smoke."""
    at, spread = hands_of(stage, stage.view.fighters[cast.fighter], cast.at), slowing(share)
    if zone := areas.zone_of(stage, cast):
        sketch.wash(stage.surface, theme.DIM, round(70 * (1 - share)), areas.pixels_of(stage, zone, 1 - share**2))
    for number in range(10):
        angle = number * 2.4
        smoke = step((at[0], at[1] - 1.6 * share), angle, spread * (0.4 + number % 3 * 0.5))
        puff(stage, smoke, 0.6 + share, (150, 150, 158), 0.6 * (1 - share))
        mote(stage, cast.look, step(at, angle, spread * (1.6 + number % 4 * 0.5)), 0.22, angle, fading(share * 1.5))


def countdown(stage: Stage, cast: SpellCast) -> str:
    seconds = cast.goes_off_at - stage.second
    return f"{cast.spell} in {seconds} s" if seconds > 0 else f"{cast.spell} now"


def label(stage: Stage, gathering: Gathering) -> None:
    """Name the spell and its seconds to go, at the area or fighter that it threatens."""
    cast = gathering.cast
    color, zone = look_named(cast.look).color, areas.zone_of(stage, cast, follows=True)
    at, radius = aimed_at(stage, cast), 0.0
    if zone and areas.starts_at_caster(zone.shape):
        at = step(zone.center, bearing((0, 0), zone.direction), zone.feet / 2)
    elif cast.target:
        radius = stage.radius(stage.view.fighters[cast.target])
    chosen = stage.view.fighters.get(stage.chosen or "")
    is_at_the_chosen = chosen is not None and (
        zone.holds(stage.view.terrain, chosen.at) if zone else cast.target == chosen.name
    )
    pixel = stage.camera.to_pixels(at)
    stage.labels.pill(countdown(stage, cast), color, pixel, above=True, radius=radius, solid=is_at_the_chosen)
