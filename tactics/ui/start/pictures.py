"""Pictures of fights for the start screen's pages, and lists of who is in them."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field

import pygame

from tactics.ai.brawler import Brawler
from tactics.ai.script import ScriptReader
from tactics.engine.fight import Fight
from tactics.engine.state.world import Controller
from tactics.files.scenario import Scenario
from tactics.ui.board.board import Board
from tactics.ui.fog.schedule import SideSchedule
from tactics.ui.kit import theme
from tactics.ui.kit.brush import Brush
from tactics.ui.panels.cards import wounds_line

_POSED_SECONDS = 30
_MOST_KEPT = 100
_BEYOND_THE_MAP_FT = 6
_SMALL_PIXELS = 300
"""A narrower picture is painted at twice its size and shrunk, since the ground loses its detail at a small scale."""


@dataclass
class Tableau:
    """One moment of a fight, and how closely it is shown."""

    board: Board
    time: float = 0
    margin_ft: float = 6
    stills: dict[tuple[int, int], pygame.Surface] = field(default_factory=dict)

    @classmethod
    def at_the_start(cls, scenario: Scenario, margin_ft: float = 4) -> "Tableau":
        return cls(Board(scenario.map, posed(scenario, 0)), 0, margin_ft)

    @classmethod
    def at_its_height(cls, scenario: Scenario) -> "Tableau":
        """A close-up of the most striking moment of a fight of the scenario."""
        schedule = posed(scenario, _POSED_SECONDS if len(scenario.setup.entrants) < 10 else _POSED_SECONDS // 2)
        if schedule.has_secrets:  # the picture gives nothing away to whoever plays the first side
            schedule.look_through(schedule.sides[0])
            return cls(Board(scenario.map, schedule))
        return cls(Board(scenario.map, schedule), schedule.highlight(), 4)

    def draw(self, brush: Brush, rect: pygame.Rect, later_s: float = 0) -> None:
        """Draw the moment, or the one that many seconds later, filling the rectangle with the map if it can."""
        board, camera = self.board, self.board.camera
        fighters = board.schedule.view_at(self.time).fighters.values()
        engaged = [each.at for each in fighters if each.foe and self.time]
        camera.set_rect(rect, brush.density)
        camera.frame_spots(engaged or [each.at for each in fighters], self.margin_ft)
        camera.center = camera.in_sight().clamp(camera.map.inflate(_BEYOND_THE_MAP_FT, 0)).center
        time = min(max(0, self.time + later_s), board.schedule.length)
        board.draw(brush, rect, time, calm=True, labeled=False)


class Gallery:
    """Makes and keeps the pictures. It paints one a frame, so that a page opens at once and fills in."""

    def __init__(self) -> None:
        self.is_busy = False
        """Whether a picture has been painted in this frame."""
        self._tableaux: dict[Hashable, Tableau] = {}

    def tableau(self, key: Hashable, make: Callable[[], Tableau]) -> Tableau:
        tableau = self._tableaux[key] = self._tableaux.pop(key) if key in self._tableaux else make()
        if len(self._tableaux) > _MOST_KEPT:
            del self._tableaux[next(iter(self._tableaux))]
        return tableau

    def draw(self, brush: Brush, rect: pygame.Rect, key: Hashable, make: Callable[[], Tableau]) -> None:
        if not rect.colliderect(brush.surface.get_clip()):
            return
        if self.is_busy and not (key in self._tableaux and rect.size in self._tableaux[key].stills):
            brush.surface.fill(theme.VOID, rect)
            return
        tableau = self.tableau(key, make)
        if rect.size not in tableau.stills:
            self.is_busy, still = True, pygame.Surface(rect.scale_by(2 if rect.width < _SMALL_PIXELS else 1).size)
            tableau.draw(Brush(still, 1, density=brush.density), still.get_rect())
            tableau.stills = dict(
                [*list(tableau.stills.items())[-2:], (rect.size, pygame.transform.smoothscale(still, rect.size))]
            )
        brush.surface.blit(tableau.stills[rect.size], rect)


def posed(scenario: Scenario, seconds: int) -> SideSchedule:
    """The first seconds of a fight of brawlers, who decide without searching, which is quick."""
    posing: dict[str, Controller] = {
        each.name: ScriptReader() if each.entry.control == "script" else Brawler(scenario.rules.hints)
        for each in scenario.setup.entrants
    }
    with Fight(scenario.setup, scenario.rules, posing, seed=1) as fight:
        if seconds:
            fight.run(seconds)
        return SideSchedule.of(scenario.rules, fight.events)


def draw_roster(brush: Brush, rect: pygame.Rect, heading: str, board: Board, side: str) -> None:
    """Draw a panel that lists a side's fighters, with their health and gear."""
    px, livery = brush.px, board.liveries[side]
    brush.panel(rect)
    inner = rect.inflate(-px(24), -px(16))
    brush.mark((inner.left + px(5), inner.top + px(11)), livery)
    brush.text(
        heading,
        brush.type(14, "bold"),
        livery.color,
        inner.width - px(18),
        midleft=(inner.left + px(18), inner.top + px(11)),
    )
    fighters = [each for each in board.schedule.view_at(0).fighters.values() if each.side == side]
    height = min(px(62), (inner.height - px(26)) // len(fighters))
    for number, fighter in enumerate(fighters):
        card = board.schedule.card(fighter)
        row = pygame.Rect(inner.left, inner.top + px(26) + number * height, inner.width, height)
        health = brush.text(card.health_text, brush.type(12), theme.DIM, midright=(row.right, row.top + px(10)))
        bar = pygame.Rect(0, 0, px(50), px(6)).move_to(midright=(health.left - px(8), health.centery))
        brush.meter(bar, card.health, livery.color)
        brush.text(
            fighter.name,
            brush.type(13, "bold"),
            theme.TEXT,
            bar.left - row.left - px(6),
            midleft=(row.left, health.centery),
        )
        details = " · ".join(filter(None, (card.gear, card.penalties)))
        brush.text(details, brush.type(12), theme.DIM, row.width, topleft=(row.left, row.top + px(18)))
        if card.wounds and height >= px(50):
            wounds = wounds_line(card)
            brush.text(wounds, brush.type(12), theme.BLOOD, row.width, topleft=(row.left, row.top + px(34)))
