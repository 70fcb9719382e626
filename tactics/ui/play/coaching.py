"""Shows the first fight's coach: one sentence above the board, and a pulsing ring on the thing to click."""

import math

import pygame

from tactics.game.coach import Tip, lessons, tip_for
from tactics.grid.geometry import Point
from tactics.ui.board.camera import Camera
from tactics.ui.kit import sketch, theme
from tactics.ui.kit.brush import Brush
from tactics.ui.play.orders.turn import Turn
from tactics.ui.playback.session import Session

_GAP = 6
_RING_FT = 1.2
_COLOR = (126, 226, 255)


class Coaching:
    height = 50
    """The height of the coach's strip at UI scale 1."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self.tip: Tip | None = None
        self._tip_for: object = None
        self._turn: Turn | None = None

    def follow(self, turn: Turn | None) -> None:
        if (turn, turn and turn.target) == self._tip_for:
            return
        self._tip_for, self._turn, self.tip = (turn, turn and turn.target), turn, None
        if turn and not turn.gives_orders:
            self.tip = Tip("Choose one of the answers below.")
        elif turn and turn.target:
            with turn.fight.world() as world:
                self.tip = tip_for(world, world.fighters[turn.name], world.fighters[turn.target])

    @property
    def place(self) -> Point | None:
        """The place on the floor that the coach points at."""
        return self.tip.order.to if self.tip and self.tip.order else None

    @property
    def button(self) -> str | None:
        """The label of the button that the coach points at. From another page, that is the way back."""
        order = self.tip.order if self.tip else None
        if self._turn is None or order is None or order.to:
            return None
        return next((slot.label for slot in self._turn.slots() if slot.order == order), "Back")

    def snapped(self, point: Point) -> Point:
        """The coach's place if this point is within its ring, or else the point."""
        return self.place if self.place and math.dist(self.place, point) <= _RING_FT + 0.5 else point

    def draw(self, brush: Brush, strip: pygame.Rect, camera: Camera, second: int, linger_s: float) -> None:
        px = brush.px
        rect = pygame.Rect(strip.topleft, (strip.width, strip.height - px(_GAP)))
        brush.panel(rect, theme.mix(theme.PANEL, _COLOR, 0.12))
        shown = [each for each in self._session.events if each.second < second]
        right = rect.right - px(10)
        for name, is_done in reversed(lessons(shown, self._session.players[0]).items()):
            chip = pygame.Rect(0, 0, px(52), px(24)).move_to(midright=(right, rect.centery))
            brush.panel(chip, _COLOR if is_done else theme.PANEL, 12)
            brush.text(name, brush.type(12, "bold"), theme.BACKGROUND if is_done else theme.DIM, center=chip.center)
            right = chip.left - px(4)
        is_over = self._session.schedule.is_whole and second >= self._session.second
        idle = "The fight is over." if is_over else "Watch. The count stops when it is your move."
        words, room = self.tip.words if self.tip else idle, right - rect.left
        kind = brush.type_to_fit(words, room - px(24), 18, 12, "bold")
        color = _COLOR if self.tip else theme.DIM
        brush.text(words, kind, color, room - px(24), midleft=(rect.left + px(14), rect.centery))
        self._point(brush, camera, 0.5 + 0.5 * math.sin(5 * linger_s))

    def _point(self, brush: Brush, camera: Camera, pulse: float) -> None:
        if self.place and math.dist(camera.to_feet(brush.mouse), self.place) > _RING_FT + 0.5:
            ring = camera.all_to_pixels(sketch.oval(self.place, _RING_FT + 0.25 * pulse, corners=40))
            brush.surface.set_clip(camera.rect)
            sketch.stroke(brush.surface, _COLOR, [*ring, ring[0]], brush.px(4))
            brush.text("Here", brush.type(14, "bold"), _COLOR, center=camera.to_pixels(self.place))
            brush.surface.set_clip(None)
        label = self.button
        for button in (rect for name, rect, _ in brush.clickable if name == label):
            grown = brush.px(4 + 4 * pulse)
            pygame.draw.rect(brush.surface, _COLOR, button.inflate(grown, grown), brush.px(3), brush.px(8))
