"""The skirmish's board, on which the player puts his men where he wants them."""

from collections.abc import Collection

import pygame

from tactics.files.camps import camp_of, is_taken, with_places
from tactics.files.scenario import Scenario
from tactics.grid.geometry import Point, squared_distance
from tactics.grid.lines import Spot
from tactics.ui.board.board import Board
from tactics.ui.board.marks.overlays import Overlay
from tactics.ui.board.stage import Stage
from tactics.ui.kit import theme
from tactics.ui.kit.brush import Brush
from tactics.ui.start.pictures import posed

_MARGIN_FT = 15
_CAMP_ALPHA = 56


class Placing:
    def __init__(self, scenario: Scenario, movable: Collection[str]) -> None:
        self.scenario = self._as_dealt = scenario
        self.movable = movable
        self.chosen: str | None = None
        self.is_dragging = False
        self.board = Board(scenario.map, posed(scenario, 0))
        self._camps: dict[str, frozenset[Point]] = {}
        self._tint: tuple[object, pygame.Surface] | None = None

    def choose(self, name: str) -> None:
        self.chosen = name
        if name not in self._camps:
            self._camps[name] = camp_of(self._as_dealt, name)

    def handle(self, event: pygame.Event) -> None:
        """Drag a man, or click him and then his place."""
        camera = self.board.camera
        if (
            event.type == pygame.MOUSEBUTTONDOWN
            and event.button == pygame.BUTTON_LEFT
            and camera.rect.collidepoint(event.pos)
        ):
            name = self.board.fighter_at(event.pos, 0)
            if name and name in self.movable:
                self.choose(name)
            elif not name:
                self._put_near(camera.to_feet(event.pos))
            self.is_dragging = name is None or name in self.movable
        elif event.type == pygame.MOUSEMOTION and self.is_dragging:
            self._put_near(camera.to_feet(event.pos))
        elif event.type == pygame.MOUSEBUTTONUP:
            self.is_dragging = False

    def step(self, toward: Point) -> None:
        """Move the chosen man to the next free point that way."""
        if self.chosen:
            x, y = next(each.at for each in self.scenario.setup.entrants if each.name == self.chosen)
            line = [(x + feet * toward[0], y + feet * toward[1]) for feet in range(1, 2 * _MARGIN_FT)]
            self._put_at_first(self.chosen, [at for at in line if at in self._camps[self.chosen]])

    def draw(self, brush: Brush, rect: pygame.Rect) -> None:
        camera = self.board.camera
        camera.set_rect(rect, brush.density)
        camera.frame_spots((each.at for each in self._as_dealt.setup.entrants), _MARGIN_FT)
        camp = Overlay("Camp", "", self._draw_camp, lambda stage: None)
        self.board.draw(brush, rect, 0, (), self.chosen, calm=True, more=camp)

    def _draw_camp(self, stage: Stage) -> None:
        if self.chosen:
            stage.surface.blit(self._camp_tint(self.chosen, stage.camera.rect), stage.camera.rect)

    def _put_near(self, spot: Spot) -> None:
        if self.chosen:
            wanted = round(spot[0]), round(spot[1])
            self._put_at_first(
                self.chosen, sorted(self._camps[self.chosen], key=lambda at: (squared_distance(at, wanted), at))
            )

    def _put_at_first(self, name: str, points: list[Point]) -> None:
        at = next((at for at in points if not is_taken(self.scenario, name, at)), None)
        if at and at != self.board.schedule.view_at(0).fighters[name].at:
            self.scenario = with_places(self.scenario, {name: at})
            self.board.show(self.scenario.map, posed(self.scenario, 0))

    def _camp_tint(self, name: str, rect: pygame.Rect) -> pygame.Surface:
        """A wash over the ground on which the fighter may stand."""
        camera, key = self.board.camera, (name, tuple(rect))
        if self._tint is None or self._tint[0] != key:
            tint = pygame.Surface(rect.size, pygame.SRCALPHA)
            square = pygame.Rect(0, 0, camera.scale + 2, camera.scale + 2)
            for x, y in camera.all_to_pixels(self._camps[name]):
                tint.fill(
                    (*theme.GOLD, _CAMP_ALPHA),
                    square.move_to(center=(x - rect.left, y - rect.top)).clip(tint.get_rect()),
                )
            self._tint = key, tint
        return self._tint[1]
