"""What the start screen's pages share: a heading, buttons and cards, and a focus that the arrow keys move."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import pygame

from tactics.game.progress import ProgressFile
from tactics.ui.host import Host
from tactics.ui.kit import sketch, theme
from tactics.ui.kit.brush import Brush, Click
from tactics.ui.kit.commands import ARROWS, Command
from tactics.ui.kit.sketch import Sprite
from tactics.ui.kit.text import Type
from tactics.ui.kit.theme import Color
from tactics.ui.start.pictures import Gallery

GAP = 14
_SIDEWAYS_COST = 3


@dataclass(frozen=True, slots=True)
class Lobby:
    """What every page works with."""

    host: Host
    saved: ProgressFile
    gallery: Gallery


class Page:
    title = ""
    subtitle = ""
    hint = "Arrows or Tab choose, Enter presses, and Esc goes back."

    def __init__(self, lobby: Lobby) -> None:
        self.host, self.saved, self.gallery = lobby.host, lobby.saved, lobby.gallery
        self.focus = ""
        """The name of the button or card that Enter presses."""
        self.targets: dict[str, tuple[pygame.Rect, Click]] = {}
        """The buttons and cards that were last drawn, in the order in which Tab goes through them."""

    def enter(self) -> None:
        """Get ready to be shown."""

    def close(self) -> None:
        """Stop any work in the background."""

    def commands(self) -> list[Command]:
        return [Command("Back to the start screen", ("escape",), self.host.leave, "Back", lit=True)]

    def update(self, elapsed_s: float) -> None:
        """Let time pass."""

    def draw(self, brush: Brush, area: pygame.Rect, *, calm: bool) -> None:
        raise NotImplementedError

    def handle(self, event: pygame.Event, mouse: tuple[int, int]) -> None:
        """Take an event that no button has taken."""

    def takes_key(self, event: pygame.Event) -> bool:
        names = list(self.targets)
        if event.key in (pygame.K_RETURN, pygame.K_KP_ENTER, pygame.K_SPACE) and self.focus in names:
            self.targets[self.focus][1]()
        elif not names or event.key not in (pygame.K_TAB, *ARROWS):
            return False
        elif self.focus not in names:
            self.move_focus(names[0])
        elif event.key == pygame.K_TAB:
            self.move_focus(
                names[(names.index(self.focus) + (-1 if event.mod & pygame.KMOD_SHIFT else 1)) % len(names)]
            )
        else:
            self.move_focus(self._neighbor(ARROWS[event.key]))
        return True

    def move_focus(self, name: str) -> None:
        self.focus = name

    def card(self, brush: Brush, name: str, rect: pygame.Rect, click: Click, color: Color = theme.PANEL) -> None:
        """Draw an empty card that can be clicked, or reached by the keys."""
        self.targets[name] = rect, click
        if not rect.colliderect(brush.surface.get_clip()):
            return
        hovered = brush.region(name, rect, click)
        if hovered or name == self.focus:
            ring = theme.TEXT if color == theme.GOLD else theme.GOLD
            brush.panel(rect.inflate(brush.px(4), brush.px(4)), ring if name == self.focus else theme.FAINT, 10)
        brush.panel(rect, color)

    def button(
        self, brush: Brush, rect: pygame.Rect, label: str, click: Click, color: Color = theme.RAISED, name: str = ""
    ) -> None:
        """Draw a button. `name` tells it from another with its label."""
        self.card(brush, name or label, rect, click, color)
        is_main, width = color == theme.GOLD, rect.width - brush.px(8)
        kind = brush.type(16, "bold") if is_main else brush.type_to_fit(label, width, 14, 11)
        ink = theme.BACKGROUND if is_main else theme.DIM if color == theme.PANEL else theme.TEXT
        brush.text(label, kind, ink, width, center=rect.center)

    def _neighbor(self, toward: tuple[int, int]) -> str:
        """The nearest target that lies wholly that way from the focus, or the focus if there is none."""
        here, costs = self.targets[self.focus][0], {}
        for name, (rect, _) in self.targets.items():
            across = max(rect.left - here.right, here.left - rect.right)
            down = max(rect.top - here.bottom, here.top - rect.bottom)
            ahead, aside = (across, down) if toward[0] else (down, across)
            if ahead >= 0 and (pygame.Vector2(rect.center) - here.center).dot(toward) > 0:
                costs[name] = (
                    ahead + _SIDEWAYS_COST * max(0, aside),
                    pygame.Vector2(rect.topleft).distance_to(here.topleft),
                )
        return min(costs, key=costs.__getitem__, default=self.focus)


class GridPage(Page):
    """A page of cards in rows, which scroll."""

    def __init__(self, lobby: Lobby) -> None:
        super().__init__(lobby)
        self._scrolled = 0
        self._seen = pygame.Rect()
        self._cards: Sequence[str] = ()

    def handle(self, event: pygame.Event, mouse: tuple[int, int]) -> None:
        if event.type == pygame.MOUSEWHEEL:
            self._scrolled -= event.y * self._seen.height // 10

    def move_focus(self, name: str) -> None:
        super().move_focus(name)
        if name in self._cards and name in self.targets:
            rect = self.targets[name][0]
            self._scrolled += max(0, rect.bottom - self._seen.bottom) - max(0, self._seen.top - rect.top)

    def draw_grid(self, brush: Brush, area: pygame.Rect, names: Sequence[str], across: int, rows_seen: float) -> None:
        gap, rows = brush.px(GAP), -(-len(names) // across)
        height = int((area.height + gap) / rows_seen)
        whole = rows * height - gap
        self._cards, self._seen, self._scrolled = names, area, max(0, min(self._scrolled, whole - area.height))
        brush.scroll_bar(area.move(brush.px(11), 0), self._scrolled, area.height, whole)
        brush.surface.set_clip(area.inflate(brush.px(8), brush.px(8)))
        for number, name in enumerate(names):
            row, column = divmod(number, across)
            line = pygame.Rect(area.left, area.top + row * height - self._scrolled, area.width, height - gap)
            self.draw_card(brush, columns(line, [1] * across, gap)[column], name)
        brush.surface.set_clip(None)

    def draw_card(self, brush: Brush, rect: pygame.Rect, name: str) -> None:
        raise NotImplementedError


def columns(rect: pygame.Rect, shares: Sequence[float], gap: int) -> list[pygame.Rect]:
    """The rectangle cut into columns, whose widths are in these proportions."""
    unit = (rect.width + gap) / sum(shares)
    lefts = [rect.left + round(unit * sum(shares[:number])) for number in range(len(shares))]
    return [
        pygame.Rect(x, rect.top, int(unit * share) - gap, rect.height) for x, share in zip(lefts, shares, strict=True)
    ]


def split_down(rect: pygame.Rect, height: int, gap: int) -> tuple[pygame.Rect, pygame.Rect]:
    """The top of the rectangle and the rest. A negative height is that of the lower part."""
    height = height if height >= 0 else rect.height + height - gap
    lower = pygame.Rect(rect.left, rect.top + height + gap, rect.width, rect.height - height - gap)
    return pygame.Rect(rect.topleft, (rect.width, height)), lower


def paragraph(brush: Brush, text: str, kind: Type, color: Color, area: pygame.Rect, top: int, most: int = 99) -> int:
    """Draw wrapped text from `top`, cut short at `most` lines or the area's bottom. Returns the y below it."""
    lines = kind.wrap(text, area.width * 96 // 100)  # a whole line is a little wider than its words
    most = max(1, min(most, (area.bottom - top) // kind.line_height))
    for line in filter(None, (*lines[: most - 1], " ".join(lines[most - 1 :]))):
        brush.text(line, kind, color, area.width, topleft=(area.left, top))
        top += kind.line_height
    return top


def draw_stars(brush: Brush, midleft: tuple[int, int], won: int, of: int = 3, radius: float = 8) -> None:
    size = radius * brush.scale
    for number in range(of):
        center = midleft[0] + size * (1 + 2.2 * number), midleft[1]
        _star(theme.GOLD if number < won else theme.LIT, size).draw(brush.surface, center)


@lru_cache(maxsize=16)
def _star(color: Color, radius: float) -> Sprite:
    return Sprite.of([(color, sketch.star((0, 0), 1, 0.45, 5, -1.5708))], radius)
