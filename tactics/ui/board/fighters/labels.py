"""Text on the board. No label covers another or a fighter, and each has a pointer or a line to what it is about."""

import math
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain

import pygame

from tactics.grid.lines import Spot
from tactics.ui.kit import sketch, theme
from tactics.ui.kit.brush import Brush, rounded
from tactics.ui.kit.text import Type
from tactics.ui.kit.theme import Color

Place = tuple[int, int]
"""Where a label is put: an index into `_GAPS`, and one into `_SIDES`."""
_GAPS = 6, 20, 36, 56, 80, 110
"""The pixels between a label and its owner, at UI scale 1. Only the first counts as beside him."""
_SIDES: Sequence[Spot] = [
    *((0, 1), (0, -1), (1, 0), (-1, 0)),
    *((x, y) for y in (1, -1) for x in (0.5, -0.5)),
    *((x, y) for y in (0.5, -0.5) for x in (1, -1)),
    *((x, y) for y in (1, -1) for x in (1, -1)),
]
"""The ways from the owner to the label, the best first. Positive y is the side that the label asks for."""
_BESIDE = [(0, side) for side in range(len(_SIDES))]
_APART = [(gap, side) for gap in range(1, len(_GAPS)) for side in range(len(_SIDES))]
_FRAMES_A_ROUND = 12


@dataclass(slots=True)
class Label:
    picture: pygame.Surface
    key: Hashable
    """What the label is known by from frame to frame, so that it keeps its place."""
    at: Spot
    """The pixel at the middle of what the label is about."""
    color: Color
    radius: float = 0
    """The pixels from there to the edge of what the label is about."""
    above: bool = False
    opacity: float = 1
    is_tied: bool = True
    """False for a banner, which is about no place, and so has no line."""
    rect: pygame.Rect | None = None
    """Where the label is drawn. None until it has been given room, and if there is none."""

    def tie(self, rect: pygame.Rect) -> tuple[Spot, Spot]:
        """The ends of the line from a label in this rectangle to the edge of its owner."""
        (x, y), inset = self.at, min(rect.height / 2, 10)
        is_level = rect.top <= y <= rect.bottom
        left, right = (rect.left, rect.right) if is_level else (rect.left + inset, rect.right - inset)
        start = min(max(x, left), right), rect.centery if is_level else min(max(y, rect.top), rect.bottom)
        return start, sketch.between(self.at, start, min(1, 0.8 * self.radius / (math.dist(self.at, start) or 1)))


class Labels:
    """The labels of one frame. Given those of the frame before, each tries to keep its place.

    In a window, only a few labels in each frame look for a better place than one that is still free.
    """

    def __init__(self, brush: Brush, board: pygame.Rect, last: "Labels | None" = None) -> None:
        self.brush = brush
        self.placed: list[Label] = []
        self._places: dict[Hashable, Place | None] = {}
        self.bodies: list[pygame.Rect] = []
        self._last_places: dict[Hashable, Place | None] = last._places if last else {}
        self._turn: int = last._turn + 1 if last else 0
        self._board, self._inside = board, board.inflate(-8, -8)
        self._gaps = [brush.px(gap) for gap in _GAPS]
        self._taken: list[pygame.Rect] = []
        self._written: list[pygame.Rect] = []
        self._lines: list[tuple[Spot, Spot]] = []
        self._waiting: list[Label] = []
        self._count = 0

    def keep_clear(self, rect: pygame.Rect, *, is_a_body: bool = False) -> None:
        """Keep labels off this rectangle. Their lines go round a body too, if they can."""
        self._taken.append(rect)
        if is_a_body:
            self.bodies.append(rect)

    def pill(
        self,
        text: str,
        color: Color,
        at: Spot,
        *,
        above: bool,
        radius: float = 0,
        size: float = 13,
        solid: bool = False,
        opacity: float = 1,
        is_tied: bool = True,
    ) -> None:
        picture = _pill(text, color, self.brush.type(size, "bold"), solid)
        self.add(Label(picture, text, at, color, radius, above, opacity, is_tied))

    def note(self, lines: Sequence[tuple[str, Color]], color: Color, at: Spot, *, radius: float) -> None:
        """A label of several lines, each in its own color."""
        self.add(Label(_note(tuple(lines), color, self.brush.type(13, "bold")), "note", at, color, radius, above=True))

    def add(self, label: Label) -> None:
        """Ask for room for a label. One whose owner is out of sight is left out."""
        if self._board.collidepoint(label.at):
            self._waiting.append(label)

    def settle(self) -> None:
        """Give room to the labels that have been added: first to all that fit beside their owners, then to the rest."""
        crowded_out = []
        for label in self._waiting:
            self._count += 1
            is_its_turn = not self.brush.is_live or (self._count + self._turn) % _FRAMES_A_ROUND == 0
            is_settled = label.key in self._last_places and not is_its_turn
            last = self._last_places.get(label.key)
            if (is_settled and (last is None or last[0])) or not self._put_beside(label, last, is_settled=is_settled):
                crowded_out.append((label, last, is_settled))
        for label, last, is_settled in crowded_out:
            if is_settled and last is None:
                self._places[label.key] = None
            elif not (is_settled and last and last[0] and self._keep_apart(label, last)):
                self._put_apart(label, last)
        self._waiting = []

    def draw(self) -> None:
        self.settle()
        for label in self.placed:
            if label.rect and label.is_tied and label.opacity > 0.5:
                self._draw_tie(label, *label.tie(label.rect))
        for label in self.placed:
            if label.rect:
                label.picture.set_alpha(round(255 * label.opacity))
                self.brush.surface.blit(label.picture, label.rect)

    def _put_beside(self, label: Label, last: Place | None, *, is_settled: bool) -> bool:
        first = () if last is None or last[0] else (last,) if is_settled else (_BESIDE[0], last)
        for place in chain(first, _BESIDE):
            if rect := self._room_at(label, place, self._taken):
                self._take(label, place, rect)
                return True
        return False

    def _keep_apart(self, label: Label, place: Place) -> bool:
        rect = self._room_at(label, place, self._taken)
        if rect is None or _crossed(self._written, label.tie(rect)):
            return False
        self._take(label, place, rect)
        return True

    def _put_apart(self, label: Label, last: Place | None) -> None:
        """Take the nearest place from which the label's line crosses the fewest labels, and then the fewest bodies."""
        far = 2 * (label.radius + self._gaps[-1])
        around = label.picture.get_rect(center=label.at).scale_by(2).inflate(far, far)
        taken, written, bodies = (
            [rects[n] for n in around.collidelistall(rects)] for rects in (self._taken, self._written, self.bodies)
        )
        others = [body.scale_by(0.7) for body in bodies if not body.collidepoint(label.at)]
        gap, side = last or (0, 0)
        best: tuple[tuple[int, int], Place, pygame.Rect] | None = None
        for place in [*((nearer, side) for nearer in range(1, gap + 1)), *_APART]:
            if rect := self._room_at(label, place, taken):
                line = label.tie(rect)
                crossed = _crossed(written, line), _crossed(others, line)
                if best is None or crossed < best[0]:
                    best = crossed, place, rect
                if not any(crossed):
                    break
        if best:
            self._take(label, *best[1:])
        else:
            self._places[label.key] = None

    def _room_at(self, label: Label, place: Place, taken: list[pygame.Rect]) -> pygame.Rect | None:
        (width, height), (dx, dy) = label.picture.get_size(), _SIDES[place[1]]
        away, dy = label.radius + self._gaps[place[0]], -dy if label.above else dy
        x, y = label.at[0] + dx * (away + width / 2), label.at[1] + dy * (away + height / 2)
        rect = pygame.Rect(x - width / 2, y - height / 2, width, height).clamp(self._inside)
        if rect.collidelist(taken) >= 0 or rect.collidepoint(label.at) or any(map(rect.clipline, self._lines)):
            return None
        return rect

    def _take(self, label: Label, place: Place, rect: pygame.Rect) -> None:
        label.rect, self._places[label.key] = rect, place
        if place[0]:
            self._lines.append(label.tie(rect))
        self.placed.append(label)
        self._written.append(rect)
        self._taken.append(rect.inflate(5, 5))

    def _draw_tie(self, label: Label, start: Spot, end: Spot) -> None:
        surface, px, length = self.brush.surface, self.brush.px, math.dist(start, end)
        if length <= px(17):
            _pointer(label.color, round(end[0] - start[0]), round(end[1] - start[1]), px(4)).draw(surface, start)
        else:
            pygame.draw.line(surface, theme.BACKGROUND, start, end, px(3))
            pygame.draw.aaline(surface, theme.shade(label.color, 0.25), start, end)
            _dot(label.color, self.brush.scale).draw(surface, end)


def _crossed(rects: Iterable[pygame.Rect], line: tuple[Spot, Spot]) -> int:
    return sum(1 for rect in rects if rect.clipline(line))


@lru_cache(maxsize=512)
def _pointer(color: Color, dx: int, dy: int, half_width: int) -> sketch.Sprite:
    length = math.hypot(dx, dy)
    shapes: list[sketch.Shape] = [
        (theme.BACKGROUND, [(-3, -half_width - 2), (length + 2, 0), (-3, half_width + 2)]),
        (color, [(-3, -half_width), (length, 0), (-3, half_width)]),
    ]
    return sketch.Sprite.of(sketch.placed(shapes, angle=math.atan2(dy, dx)), 1)


@lru_cache(maxsize=32)
def _dot(color: Color, scale: float) -> sketch.Sprite:
    shapes = [(theme.BACKGROUND, sketch.oval((0, 0), 3.8)), (theme.shade(color, 0.25), sketch.oval((0, 0), 2.6))]
    return sketch.Sprite.of(shapes, scale)


def plate(size: tuple[int, int], edge: Color, radius: int) -> pygame.Surface:
    """A dark, rounded plate with a thin edge, to be written on."""
    picture = rounded(size, edge, radius).copy()
    picture.blit(rounded((size[0] - 2, size[1] - 2), theme.BACKGROUND, radius - 1), (1, 1))
    return picture


@lru_cache(maxsize=256)
def _pill(text: str, color: Color, kind: Type, solid: bool) -> pygame.Surface:
    line = kind.render(text, theme.BACKGROUND if solid else color, kind.pixels * 26)
    size = line.get_width() + kind.pixels + 4, round(kind.pixels * 1.7)
    edge = theme.mix(color, theme.BACKGROUND, 0.35)
    pill = rounded(size, color, size[1]).copy() if solid else plate(size, edge, size[1])
    pill.blit(line, line.get_rect(center=pill.get_rect().center))
    return pill


@lru_cache(maxsize=32)
def _note(lines: tuple[tuple[str, Color], ...], edge: Color, kind: Type) -> pygame.Surface:
    pictures, pad = [kind.render(text, color, kind.pixels * 30) for text, color in lines], kind.pixels // 3
    size = max(each.get_width() for each in pictures) + 4 * pad, len(lines) * kind.line_height + 2 * pad
    note = plate(size, theme.mix(edge, theme.BACKGROUND, 0.35), 2 * pad)
    for number, picture in enumerate(pictures):
        note.blit(picture, picture.get_rect(midleft=(2 * pad, pad + (number + 0.5) * kind.line_height)))
    return note
