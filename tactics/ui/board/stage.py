"""One instant of a fight, with all that is needed to draw on the board."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import pygame

from tactics.engine.display.reports import Card
from tactics.engine.display.view import FighterView, View
from tactics.engine.magic.forecast import SpellForecast
from tactics.engine.predict.intents import Intent
from tactics.engine.predict.throws import NextThrow
from tactics.engine.ruleset import RuleSet
from tactics.engine.state.events import Event, Fall, Knockback
from tactics.engine.state.spell import Spell
from tactics.engine.state.spell_events import SpellCast
from tactics.grid.course import Course
from tactics.grid.geometry import Point
from tactics.grid.lines import Spot
from tactics.grid.things import Thing
from tactics.ui.board.camera import Camera
from tactics.ui.board.fighters.labels import Labels
from tactics.ui.board.fighters.poses import Pose
from tactics.ui.board.marks.heat_map import HeatMap
from tactics.ui.board.marks.step_marks import StepMarks
from tactics.ui.kit.sketch import Shape, Sprite
from tactics.ui.kit.theme import Color, Livery
from tactics.ui.playback.schedule import Cue

_AFTER_A_THROW = 1.9
FEW = 4
"""With no more fighters than this, and nobody chosen, everyone's overlays and labels are shown."""


@dataclass(frozen=True, slots=True)
class SpellAim:
    """A spell that the player is pointing somewhere."""

    caster: str
    spell: Spell
    at: Point
    forecast: SpellForecast | None
    note: str
    """Why it cannot be cast there, if it has no forecast."""


@dataclass(frozen=True, slots=True)
class Plan:
    """An order that the player is pointing at."""

    fighter: str
    at: Point
    """Where the order would take him."""
    target: str | None
    path: tuple[Point, ...] = ()
    note: str = ""
    legal: bool = True
    course: Course | None = None
    """The line along which its blow would throw the target."""
    warning: str = ""
    """Words for a hazard on his way."""
    thing: Thing | None = None
    """The door or furniture that he would strike."""
    aim: SpellAim | None = None


class Blow(NamedTuple):
    """A blow that has yet to land."""

    striker: FighterView
    target: FighterView
    course: Course | None
    """The line along which it would throw the target. None if there is no forecast for where the two stand."""


@dataclass(frozen=True)
class Stage:
    surface: pygame.Surface
    camera: Camera
    labels: Labels
    rules: RuleSet
    card: Callable[[FighterView], Card]
    view: View
    time: float
    second: int
    cues: Sequence[Cue]
    poses: Mapping[str, Pose]
    liveries: Mapping[str, Livery]
    chosen: str | None
    upcoming: str | None
    """Who strikes next, if that is known."""
    plan: Plan | None
    calm: bool
    """True if the user wants no shaking and no flashes."""
    heat: HeatMap | None = None
    throws: Sequence[Mapping[str, NextThrow]] = ()
    """The engine's forecasts from the ends of the seconds on either side of this instant, the nearer to use first."""
    steps: StepMarks | None = None

    def livery(self, fighter: FighterView) -> Livery:
        return self.liveries[fighter.side]

    def foe_of(self, fighter: FighterView) -> FighterView | None:
        foe = self.view.fighters[fighter.foe] if fighter.foe and not fighter.out else None
        return foe if foe and not (foe.out or foe.gone_over or fighter.gone_over) else None

    @cached_property
    def intents(self) -> dict[str, Intent]:
        """The next blow of each fighter who is coming for somebody, by name, the soonest first."""
        fighters, found = self.view.fighters, {}
        for name, throw in self.throws[0].items() if self.throws and not self.view.end else ():
            attacker, target, intent = fighters.get(name), fighters.get(throw.intent.target), throw.intent
            if attacker and target and not (attacker.out or attacker.gone_over or target.out or target.gone_over):
                found[name] = intent if attacker.due <= intent.lands_at else replace(intent, lands_at=attacker.due)
        return dict(sorted(found.items(), key=lambda each: (each[1].is_held_up, each[1].lands_at, each[1].must_close)))

    @cached_property
    def threats(self) -> dict[str, Intent]:
        """The `intents` that are aimed at the chosen fighter."""
        return {name: intent for name, intent in self.intents.items() if intent.target == self.chosen}

    @property
    def aim(self) -> SpellAim | None:
        return self.plan.aim if self.plan else None

    @cached_property
    def planned_blow(self) -> Blow | None:
        plan, fighters = self.plan, self.view.fighters
        if plan and plan.target and plan.legal:
            return Blow(replace(fighters[plan.fighter], at=plan.at), fighters[plan.target], plan.course)
        return None

    @property
    def planned_move(self) -> Plan | None:
        """The plan, if it is a legal move and nothing more."""
        plan = self.plan
        return plan if plan and plan.legal and plan.path and not (plan.target or plan.thing) else None

    @cached_property
    def next_blow(self) -> Blow | None:
        """The blow that the player is pointing at, or else the next to land in melee, whoever's it is."""
        if self.planned_blow:
            return self.planned_blow
        traced = [name for name in self.intents if self.throws[0][name].course]
        if traced:
            return self._blow_of(self.upcoming if self.upcoming in traced else traced[0])
        engaged = [Blow(each, foe, None) for each in self.view.standing if (foe := self.foe_of(each))]
        return min(engaged, key=lambda blow: (blow.striker.name != self.upcoming, blow.striker.due), default=None)

    @cached_property
    def next_threat(self) -> Blow | None:
        """The next blow in melee at the chosen fighter: where he stands, or where the player points at moving him."""
        name = next((name for name in self.threats if self.throws[0][name].course), None)
        if name is None:
            return None
        blow, move = self._blow_of(name), self.planned_move
        worth = self.steps.worth(move.at) if move and self.steps else None
        if worth and name in worth.courses:
            return Blow(blow.striker, replace(blow.target, at=worth.at), worth.courses[name])
        return blow

    def _blow_of(self, name: str) -> Blow:
        striker, target = self.view.fighters[name], self.view.fighters[self.intents[name].target]
        for throw in filter(None, (each.get(name) for each in self.throws)):
            if (throw.attacker_at, throw.intent.target, throw.target_at) == (striker.at, target.name, target.at):
                return Blow(striker, target, throw.course)
        return Blow(striker, target, None)

    @cached_property
    def on_board(self) -> list[FighterView]:
        sight = self.camera.in_sight(margin_ft=12)
        return [f for f in self.view.fighters.values() if f.is_on_the_map and sight.collidepoint(self.poses[f.name].at)]

    @cached_property
    def is_crowded(self) -> bool:
        """Whether there are too many fighters for each to have his overlays."""
        return sum(not each.gone_over for each in self.view.standing) > (2 if self.follows_a_fighter else FEW)

    @property
    def follows_a_fighter(self) -> bool:
        """Whether somebody is chosen in a fight, as a player's man is, and not in the lab."""
        return bool(self.chosen and self.throws)

    @property
    def is_terse(self) -> bool:
        """Whether the overlays say only what matters, to leave room for names, threats and steps."""
        return self.is_crowded or self.follows_a_fighter

    @cached_property
    def in_focus(self) -> dict[str, FighterView]:
        """The fighters whose overlays are shown. In a crowd: the chosen one and his foe, or the next blow's two."""
        if not self.is_crowded:
            return {each.name: each for each in self.view.standing if not each.gone_over}
        chosen, blow = self.view.fighters.get(self.chosen or ""), self.next_blow
        pair = (chosen, self.foe_of(chosen)) if chosen and not self.planned_blow else blow[:2] if blow else ()
        return {each.name: self.view.fighters[each.name] for each in pair if each and not each.out}

    @cached_property
    def involved(self) -> set[str]:
        """The fighters who stand out from a crowd: those in focus, the threats, and the two of the next blow."""
        blow = self.next_blow
        return {*self.in_focus, *self.threats, *((blow.striker.name, blow.target.name) if blow else ())}

    @cached_property
    def is_throwing(self) -> bool:
        """Whether a knock-back or a fall is playing. The overlays then leave the stage to it."""
        return any(
            isinstance(cue.event, Knockback | Fall) and self.time < cue.lands + _AFTER_A_THROW for cue in self.cues
        )

    @property
    def is_spectacle(self) -> bool:
        """Whether a man is at an edge, or has just crashed through something, or a blast is playing.

        The reach overlay would veil any of these.
        """
        recent = (cue.event for cue in self.cues if self.time < cue.lands + _AFTER_A_THROW)
        return any(map(_is_a_spectacle, recent))

    def throw_before(self, cue: Cue, fighter: str) -> Knockback | None:
        """The leg of the fighter's knock-back that ended in this cue's event."""
        before = (each.event for each in reversed(self.cues) if each.lands <= cue.lands)
        return next((each for each in before if isinstance(each, Knockback) and each.fighter == fighter), None)

    def paint(self, shapes: Sequence[Shape], opacity: float = 1) -> None:
        """Draw shapes that are given in the map's feet."""
        if shapes and self.camera.in_sight(margin_ft=20).collidepoint(shapes[0][1][0]):
            Sprite.of(shapes, self.camera.scale).draw(self.surface, self.camera.origin, opacity)

    @cached_property
    def _pixels(self) -> dict[str, Spot]:
        return dict(zip(self.poses, self.camera.all_to_pixels(each.at for each in self.poses.values()), strict=True))

    def pixel_of(self, fighter: FighterView) -> Spot:
        return self._pixels[fighter.name]

    def radius(self, fighter: FighterView) -> float:
        """The pixels from a fighter's middle to the edge of the square that labels keep off."""
        return fighter.body.body_ft * (0.9 if self.poses[fighter.name].is_off_balance else 0.56) * self.camera.scale

    def say(self, fighter: FighterView, words: str, color: Color, *, above: bool, size: float) -> None:
        """Tie a label to a fighter."""
        self.labels.pill(words, color, self.pixel_of(fighter), above=above, radius=self.radius(fighter), size=size)

    def over(self, at: Spot, feet: float) -> Spot:
        """The pixel that many feet above a place; below it for a negative number."""
        return self.camera.to_pixels((at[0], at[1] - feet))


def _is_a_spectacle(event: Event) -> bool:
    if isinstance(event, SpellCast):
        return event.stage == "done" and event.shape is not None
    return isinstance(event, Fall) or (isinstance(event, Knockback) and event.flies_on)
