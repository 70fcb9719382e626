"""What an event looks like as it happens: trails, sparks, dust, arrows, and the words over a token."""

import math
from functools import lru_cache
from random import Random
from typing import NamedTuple

import pygame

from tactics.engine.display.spells import effect_behind
from tactics.engine.state import events as ev
from tactics.engine.state.spell_events import EffectChanged, Healed, Resisted, SpellCast
from tactics.grid.geometry import Point
from tactics.grid.lines import Spot
from tactics.grid.push import trace_push
from tactics.ui.art.bodies.weapons import arrow, weapon_shapes
from tactics.ui.art.materials import is_water
from tactics.ui.art.places.scenery import Scenery
from tactics.ui.board.fighters import tokens
from tactics.ui.board.fighters.poses import flown, progress
from tactics.ui.board.impacts import crashes, embers, falls
from tactics.ui.board.impacts.particles import fading
from tactics.ui.board.stage import Stage
from tactics.ui.kit import sketch, theme
from tactics.ui.kit.sketch import Shape, Sprite, bearing, step
from tactics.ui.playback.schedule import PLUNGE_S, Cue, is_hazard_wound

_TRAIL, _SLAM, _SPARK, _SHARDS, _WORDS, _SHAKE, _BOLT = 2.2, 1.5, 0.25, 0.8, 1.5, 0.28, 1.6
"""How many seconds each effect lasts."""
SPELL_EVENTS = SpellCast, Resisted, Healed, EffectChanged
"""The events whose words are left to `spells.sights`."""


class _Flight(NamedTuple):
    """A knock-back so far, with its legs joined if he has broken through something."""

    start: Point
    leg: ev.Knockback
    """The latest leg."""
    feet: int
    """The feet of all the legs, to the end of the latest."""
    reached: Spot
    age: float
    """The seconds since the latest leg ended; negative while he is in the air."""


def _flights(stage: Stage) -> list[_Flight]:
    flights: dict[tuple[int, str], _Flight] = {}
    for cue in stage.cues:
        if isinstance(leg := cue.event, ev.Knockback):
            before = flights.get(key := (leg.second, leg.fighter))
            start, feet = (before.start, before.feet) if before and leg.flies_on else (leg.path[0], 0)
            reached = flown(leg, progress(cue, stage.time))
            flights[key] = _Flight(start, leg, feet + leg.feet, reached, stage.time - cue.lands)
    return [flight for flight in flights.values() if flight.age < _TRAIL]


def _gave_way(stage: Stage, cue: Cue, slam: ev.Slam) -> bool:
    """Whether the slam is that of a thing which he broke through."""
    struck = (each.event for each in stage.cues if each.lands == cue.lands)
    return any(isinstance(each, ev.ThingStruck) and each.broken and each.fighter == slam.fighter for each in struck)


def shake(stage: Stage) -> tuple[int, int]:
    """The pixels by which the board is jolted."""
    for cue in stage.cues:
        age = stage.time - cue.lands
        jolts = isinstance(cue.event, ev.Slam) or (isinstance(cue.event, ev.ThingStruck) and cue.event.broken)
        if jolts and 0 <= age < _SHAKE and not stage.calm:
            size = stage.labels.brush.px(7) * (1 - age / _SHAKE)
            return round(size * math.cos(age * 75)), round(size * 0.6 * math.sin(age * 95))
    return 0, 0


def draw_under(stage: Stage) -> None:
    falls.draw_crumbling(stage)
    for flight in _flights(stage):
        if flight.feet:
            _trail(stage, flight)
    for cue in stage.cues:
        if isinstance(cue.event, ev.Shaped) and (shed := cue.event.sheds) and not shed.fallen:
            _bolt(stage, cue.event.fighter, shed, (stage.time - cue.lands) / _BOLT)


def draw_over(stage: Stage, scenery: Scenery) -> None:
    falls.draw_falling(stage)
    embers.draw_over_men(stage)
    crashes.draw_impacts(stage, scenery)
    for cue in stage.cues:
        event, age = cue.event, stage.time - cue.lands
        match event:
            case ev.Attack(is_melee=False) if age < 0.08:
                _missile(stage, cue, event)
            case ev.Attack(outcome="hit" | "shield") if 0 <= age < _SPARK:
                _spark(stage, event, age / _SPARK)
            case ev.Slam() if 0 <= age < _SLAM and not _gave_way(stage, cue, event):
                _slam(stage, cue, event, age / _SLAM)
            case ev.ItemDamage(broken=True) if 0 <= age < _SHARDS:
                _shards(stage, event, age / _SHARDS)


def label(stage: Stage) -> None:
    """Label what has just happened. Falls, slams and knock-backs come first, so that they get the best places."""
    landed = [cue for cue in stage.cues if cue.lands <= stage.time]
    for cue in stage.cues:
        event, age = cue.event, stage.time - cue.lands
        if isinstance(event, ev.Fall):
            _label_fall(stage, event, age)
        elif isinstance(event, ev.ThingStruck) and 0 <= age < _WORDS:
            _label_thing(stage, event, age / _WORDS)
        elif isinstance(event, ev.Slam) and 0 <= age < _TRAIL:
            if throw := stage.throw_before(cue, event.fighter):
                burst = step(
                    throw.to, bearing((0, 0), throw.toward), stage.view.fighters[event.fighter].body.body_ft / 2 + 0.8
                )
                square = pygame.Rect((0, 0), [2 * stage.camera.scale] * 2)
                stage.labels.keep_clear(square.move_to(center=stage.camera.to_pixels(burst)))
            hurt = f"{event.damage} {event.damage_name}" if event.damage else "unhurt"
            hurt = "" if _is_vague(stage, event) else hurt
            words, size = (hurt or "hit", 15) if _gave_way(stage, cue, event) else (f"SLAM! {hurt}".strip(), 20)
            say(stage, event.fighter, words, theme.GOLD, age / _TRAIL, size=size, solid=True)
    for start, leg, feet, reached, age in _flights(stage):
        so_far = feet if age >= 0 else min(feet, math.ceil(math.dist(start, reached)))
        stuck = "driven to the edge" if leg.stopped_by == "drop" else "no room to fly"
        words = f"knocked back {so_far} ft" if feet else stuck
        at, radius = stage.camera.to_pixels(sketch.between(start, leg.to, 0.5)), 1.2 * stage.camera.scale
        stage.labels.pill(
            words,
            theme.GOLD,
            at,
            above=False,
            radius=radius,
            size=12 if stage.is_crowded else 15,
            opacity=fading(age / _TRAIL),
        )
    for cue in stage.cues:
        if isinstance(cue.event, ev.Attack) and cue.event.style not in ("normal", "shot", "tilt"):
            say(stage, cue.event.fighter, cue.event.style.replace("_", " "), theme.TEXT, stage.time - cue.starts)
    latest = {
        cue.event.fighter: cue for cue in landed if isinstance(cue.event, ev.Damage) and is_hazard_wound(cue.event)
    }
    slammed = {(cue.event.second, cue.event.fighter) for cue in landed if isinstance(cue.event, ev.Slam)}
    for cue in landed:
        event, share = cue.event, (stage.time - cue.lands) / _WORDS
        if share >= 1 or isinstance(event, (ev.Fall, ev.ThingStruck, *SPELL_EVENTS)):
            continue
        if not isinstance(event, ev.FighterEvent):
            if cue.line and cue.line.callout and not stage.view.end:
                top = stage.camera.rect.centerx, stage.camera.rect.top + stage.labels.brush.px(14)
                stage.labels.pill(
                    cue.line.callout, theme.GOLD, top, above=False, size=18, opacity=fading(share), is_tied=False
                )
        elif isinstance(event, ev.Damage) and event.cause != "slam" and event.wound:
            if is_hazard_wound(event) and cue is not latest[event.fighter]:
                continue  # he is hurt every second, and only the latest wound is named
            if event.cause == "spell" and (event.second, event.fighter) in slammed:
                continue  # a blast slams several men at once, and their slams need the room
            hazard = is_hazard_wound(event) and embers.hazard_under(stage, stage.view.fighters[event.fighter])
            source = hazard or effect_behind(stage.view.fighters[event.fighter], event)
            wound = "hit" if _is_vague(stage, event) else f"\N{MINUS SIGN}{event.wound}"
            words = wound + (f" {source.name}" if source else "")
            say(stage, event.fighter, words, theme.BLOOD, share, size=17, solid=True)
        elif isinstance(event, ev.Collision) and cue.line:
            say(stage, event.fighter, cue.line.callout, theme.GOLD, share * 1.5, size=15, solid=not event.caught)
        elif cue.line and cue.line.bloody and cue.line.callout:
            say(stage, event.fighter, cue.line.callout, theme.BLOOD, share, size=15, solid=True)
        elif cue.line and cue.line.callout:
            whom = event.target if isinstance(event, ev.Attack) else event.fighter
            say(stage, whom, cue.line.callout, theme.TEXT, share * 1.3)


def _is_vague(stage: Stage, event: ev.FighterEvent) -> bool:
    return stage.card(stage.view.fighters[event.fighter]).is_vague


def _label_fall(stage: Stage, event: ev.Fall, age: float) -> None:
    if age < 0:
        if event.rolls:
            say(stage, event.fighter, "teeters\N{HORIZONTAL ELLIPSIS}", theme.GOLD, 0, size=15)
    elif event.caught:
        say(stage, event.fighter, "catches himself", theme.GOLD, age / _WORDS, size=17, solid=True)
    else:
        words = "SPLASH!" if age > PLUNGE_S and is_water(event.name) else f"FALLS {event.drop_ft} ft!"
        say(stage, event.fighter, words, theme.GOLD, age / (PLUNGE_S + _WORDS), size=20, solid=True)


def _label_thing(stage: Stage, event: ev.ThingStruck, share: float) -> None:
    words, size = ("CRASH!", 20) if event.broken else (f"{event.name}: {event.hp} hp left", 13)
    if event.broken or stage.view.damaged[stage.view.terrain.plan.thing_at[event.at].key] == event.hp:
        at, radius = stage.camera.to_pixels(crashes.point_struck(event)), 1.5 * stage.camera.scale
        stage.labels.pill(
            words, theme.GOLD, at, above=True, radius=radius, size=size, solid=event.broken, opacity=fading(share)
        )


def say(
    stage: Stage, whom: str, words: str, color: theme.Color, share: float, size: float = 13, solid: bool = False
) -> None:
    """Put words by a fighter, which fade as `share` nears 1."""
    if share < 1:
        fighter = stage.view.fighters[whom]
        at, above = falls.place_for_words(stage, whom) or (stage.pixel_of(fighter), True)
        radius = 0 if fighter.gone_over else stage.radius(fighter)
        stage.labels.pill(words, color, at, above=above, radius=radius, size=size, solid=solid, opacity=fading(share))


def _trail(stage: Stage, flight: _Flight) -> None:
    fighter, start = stage.view.fighters[flight.leg.fighter], flight.start
    length, angle = round(math.dist(start, flight.reached), 1), bearing(start, flight.leg.to)
    sprite = _trail_sprite(stage.livery(fighter).color, fighter.body.body_ft / 2, length, angle, stage.camera.scale)
    sprite.draw(stage.surface, stage.camera.to_pixels(start), fading(flight.age / _TRAIL))


@lru_cache(maxsize=16)
def _trail_sprite(color: theme.Color, half: float, length: float, angle: float, scale: float) -> Sprite:
    shapes: list[Shape] = [
        ((*color, 90), sketch.oval((0, 0), half * 0.56, half)),
        ((*theme.GOLD, 105), [(0, -half * 0.3), (length, -half), (length, half), (0, half * 0.3)]),
        *(
            ((*theme.WHITE, 150), sketch.bar((length * 0.3, y * 0.7), (length, y), 0.06))
            for y in (-half * 0.6, half * 0.6)
        ),
    ]
    for foot in range(1, int(length)):
        shapes.append((theme.GOLD, [(foot - 0.3, -0.3), (foot + 0.1, 0), (foot - 0.3, 0.3), (foot - 0.14, 0)]))
    return Sprite.of(sketch.placed(shapes, angle=angle), scale)


def _bolt(stage: Stage, whose: str, shed: ev.Shed, share: float) -> None:
    """Draw a loose steed, which runs on as far as the walls let it, and fades."""
    if 0 <= share < 1:
        run_ft = trace_push(stage.view.terrain, shed.at, 2, shed.toward, 24).feet * share
        tokens.draw_shed(stage, stage.view.fighters[whose], shed, run_ft, min(1, 2.5 * (1 - share)))


def _missile(stage: Stage, cue: Cue, event: ev.Attack) -> None:
    start, end = stage.poses[event.fighter].at, stage.poses[event.target].at
    if event.outcome == "miss":
        end = step(end, bearing(start, end) + 1.1, 2.2)
    share = min(1.0, (progress(cue, stage.time) - 0.25) / 0.75)
    gear = stage.view.fighters[event.fighter].gear
    if share > 0:
        thrown = weapon_shapes(gear.weapon) if event.motion == "throw" and gear and gear.weapon else None
        at = sketch.between(start, end, share)
        streak = stage.camera.all_to_pixels([sketch.between(start, end, max(0, share - 0.35)), at])
        sketch.stroke(stage.surface, theme.DIM, streak)
        stage.paint(sketch.placed(thrown or arrow(), at, bearing(start, end), max(1, 14 / stage.camera.scale)))


def _spark(stage: Stage, event: ev.Attack, share: float) -> None:
    victim = stage.poses[event.target].at
    at = step(victim, bearing(victim, stage.poses[event.fighter].at), 0.8)
    color = theme.STEEL if event.outcome == "shield" else theme.BLOOD
    size = 0.7 + 0.6 * share
    shapes: list[Shape] = [(color, sketch.star(at, size, size * 0.35, 6, event.second))]
    stage.paint(
        shapes if stage.calm else [*shapes, (theme.WHITE, sketch.star(at, size * 0.55, 0.2, 6, event.second))],
        1 - share**2,
    )


def _slam(stage: Stage, cue: Cue, event: ev.Slam, share: float) -> None:
    if (throw := stage.throw_before(cue, event.fighter)) is None:
        return
    angle = bearing((0, 0), throw.toward)
    at = step(throw.to, angle, stage.view.fighters[event.fighter].body.body_ft / 2 + 0.35)
    dice, spread = Random(event.second), 1 - (1 - share) ** 3
    dust: list[Shape] = []
    for n in range(16):
        # Dust is squeezed out along the wall, to either side.
        way = angle + math.copysign(dice.uniform(1.5, 2.3), n % 2 - 0.5)
        puff = sketch.oval(step(at, way, 0.6 + spread * dice.uniform(0.8, 3.2)), 0.2 + spread * dice.uniform(0.2, 0.55))
        dust.append(((*theme.shade(theme.STONE, dice.uniform(0.1, 0.45)), 170), puff))
    stage.paint(dust, 1 - share)
    size = 1.7 - 0.5 * share if share > 0.06 else 2.3
    burst: list[Shape] = [
        ((226, 110, 40), sketch.star(step(at, angle, 0.3), size, size * 0.42, 9, angle)),
        (theme.GOLD, sketch.star(step(at, angle, 0.3), size * 0.74, size * 0.32, 9, angle)),
    ]
    stage.paint(burst, fading(share))
    if share < 0.12 and not stage.calm:
        glow = [((255, 250, 230, 40 + 50 * n), sketch.oval(at, 3.6 - 0.8 * n)) for n in range(4)]
        stage.paint(glow, 1 - share / 0.12)


def _shards(stage: Stage, event: ev.ItemDamage, share: float) -> None:
    pose, dice = stage.poses[event.fighter], Random(event.second)
    start = step(pose.at, pose.angle, 1)
    shards: list[Shape] = []
    for _ in range(10):
        at = step(start, dice.uniform(0, math.tau), (1 - (1 - share) ** 2) * dice.uniform(1, 3.2))
        shard = (dice.choice((theme.WOOD, theme.STEEL)), [(-0.35, 0), (0.35, -0.12), (0.2, 0.14)])
        shards += sketch.placed([shard], at, dice.uniform(0, math.tau) + 7 * share)
    stage.paint(shards, fading(share))
