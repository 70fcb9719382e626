"""Dialogs and messages: sheets of labeled rows of buttons, drawn over whatever else is on the screen."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import pygame

from tactics.ui.kit import theme
from tactics.ui.kit.brush import Brush, Click
from tactics.ui.kit.field import Field

_WIDTH, _LABELS, _ROW = 870, 150, 36
_LEAST_SCALE = 0.4


@dataclass(frozen=True, slots=True)
class Option:
    label: str
    click: Click
    lit: bool = False


@dataclass(frozen=True, slots=True)
class Grid:
    """Buttons in columns. The grid takes the same room however many buttons it has."""

    options: Sequence[Option]
    columns: int
    rows: int


@dataclass(frozen=True, slots=True)
class Row:
    label: str
    content: list[Option] | Grid | Field | str | float
    """Buttons, a line to type in, words, or the share of a task that is done."""


@dataclass(frozen=True, slots=True)
class Dialog:
    title: str
    rows: Sequence[Row]
    actions: Sequence[Option]
    """The buttons along the bottom. Enter presses the first, and Esc the last."""
    focus: Field | None = None
    """The field that takes the keyboard's focus, whenever it is another than in the last frame."""
    least_height: int = 0
    """For a dialog with pages, whose first rows must stay in place from one page to the next."""


Opener = Callable[[], Dialog]
"""Makes a dialog. It is called for each frame, so that the dialog is never out of date."""


_STEPS = {pygame.K_TAB: 1, pygame.K_RIGHT: 1, pygame.K_DOWN: 1, pygame.K_LEFT: -1, pygame.K_UP: -1}


class OpenDialog:
    """A dialog on the screen, and which of its buttons and fields has the keyboard's focus."""

    def __init__(self, opener: Opener) -> None:
        self.opener = opener
        self.shown: Dialog | None = None
        self._parts: list[Option | Field] = []
        self._focus: int | None = None

    def draw(self, brush: Brush) -> None:
        before, self.shown = self.shown, self.opener()
        if self.shown.focus:
            part = self._parts[self._focus % len(self._parts)] if self._parts and self._focus is not None else None
            wanted = part if before and before.focus is self.shown.focus and part else self.shown.focus
            if isinstance(wanted, Field):  # it keeps the focus as buttons come and go above it
                parts = [piece for _, piece, _ in _lay_out(brush, self.shown)[0] if isinstance(piece, Option | Field)]
                self._focus = next((number for number, each in enumerate(parts) if each is wanted), None)
        if self._focus is None and self.shown.rows and isinstance(self.shown.rows[0].content, Field):
            self._focus = 0
        self._parts = _draw_dialog(brush, self.shown, self._focus, partial(setattr, self, "_focus"))

    def takes(self, event: pygame.Event) -> bool:
        """Handle an event, and return whether it is used up: every key press is, but the mouse goes on to buttons."""
        part = self._parts[self._focus % len(self._parts)] if self._parts and self._focus is not None else None
        key = event.key if event.type == pygame.KEYDOWN and self.shown else None
        if self.shown and key == pygame.K_ESCAPE:
            self.shown.actions[-1].click()
        elif self.shown and key in (pygame.K_RETURN, pygame.K_KP_ENTER):
            (part if isinstance(part, Option) else self.shown.actions[0]).click()
        elif key in _STEPS and not (isinstance(part, Field) and key in (pygame.K_LEFT, pygame.K_RIGHT)):
            self._focus = (min(_STEPS[key], 0) if self._focus is None else self._focus + _STEPS[key]) % len(self._parts)
        elif isinstance(part, Field):
            part.take(event)
        return event.type == pygame.KEYDOWN


_Piece = tuple[pygame.Rect, Option | Field | str | float, theme.Color]


def _lay_out(brush: Brush, dialog: Dialog) -> tuple[list[_Piece], pygame.Rect]:
    """A dialog's pieces, placed from its top left corner, and the sheet that holds them."""
    px, kind = brush.px, brush.type(14)
    pieces: list[_Piece] = []
    y = px(62)
    for row in dialog.rows:
        left = px(24 + _LABELS * bool(row.label))
        x, width = left, px(_WIDTH - 24) - left
        pieces.append((pygame.Rect(px(24), y + px(5), px(_LABELS - 10), 0), row.label, theme.DIM))
        if isinstance(row.content, str):
            for line in kind.wrap(row.content, width):
                pieces.append((pygame.Rect(x, y + px(5), width, 0), line, theme.TEXT))
                y += kind.line_height
            y += px(10)
            continue
        if isinstance(grid := row.content, Grid):
            for number, option in enumerate(grid.options):
                (column, down), across = divmod(number, grid.rows), width // grid.columns
                pieces.append(
                    (pygame.Rect(x + column * across, y + down * px(28), across - px(4), px(26)), option, theme.TEXT)
                )
            y += grid.rows * px(28)
            continue
        if isinstance(row.content, Field):
            pieces.append((pygame.Rect(x, y, min(width, px(row.content.width)), px(30)), row.content, theme.TEXT))
        if isinstance(row.content, float | int):
            pieces.append((pygame.Rect(x, y + px(10), width, px(10)), row.content, theme.GOLD))
        for option in row.content if isinstance(row.content, list) else ():
            size = min(width, brush.button_width(option.label))
            x, y = (left, y + px(_ROW - 2)) if x + size > left + width else (x, y)
            pieces.append((pygame.Rect(x, y, size, px(30)), option, theme.TEXT))
            x += size + px(4)
        y += px(_ROW + 4)
    x, y = px(24), max(y, px(dialog.least_height - 66))
    for option in dialog.actions:
        pieces.append(
            (pygame.Rect(x, y + px(12), brush.button_width(option.label) + px(12), px(34)), option, theme.GOLD)
        )
        x = pieces[-1][0].right + px(8)
    return pieces, pygame.Rect(0, 0, max(px(_WIDTH), x + px(16)), y + px(66))


def _draw_dialog(
    brush: Brush, dialog: Dialog, focus: int | None, refocus: Callable[[int], None]
) -> list[Option | Field]:
    """Draw a dialog, and return its buttons and fields in the order in which Tab goes through them.

    A dialog that is too large for the window is drawn smaller, so that none of its buttons is out of reach.
    """
    pieces, sheet = _lay_out(brush, dialog)
    while not brush.surface.get_rect().contains(sheet) and brush.scale > _LEAST_SCALE:
        brush = brush.scaled(0.95)
        pieces, sheet = _lay_out(brush, dialog)
    px, kind, sheet = brush.px, brush.type(14), brush.sheet(sheet.width, sheet.height, dialog.title)
    parts: list[Option | Field] = []
    for rect, piece, color in pieces:
        rect = rect.move(sheet.topleft)
        if isinstance(piece, str):
            brush.text(piece, kind, color, rect.width, topleft=rect.topleft)
        elif isinstance(piece, Option):
            if focus == len(parts):
                brush.panel(rect.inflate(px(4), px(4)), theme.GOLD, 9)
            brush.button(rect, piece.label, piece.click, lit=piece.lit, main=piece is dialog.actions[0])
            parts.append(piece)
        elif isinstance(piece, Field):
            brush.region(f"field {len(parts)}", rect, partial(refocus, len(parts)))
            brush.panel(rect.inflate(px(4), px(4)), theme.GOLD if focus == len(parts) else theme.RAISED, 4)
            piece.draw(brush, rect, focused=focus == len(parts))
            parts.append(piece)
        else:
            brush.panel(rect.inflate(px(4), px(4)), theme.RAISED, 6)
            brush.meter(rect, piece, color)
    return parts


def draw_message(brush: Brush, title: str, message: str) -> None:
    px, kind = brush.px, brush.type(14)
    lines = [line for mistake in message.split("\n") for line in kind.wrap(mistake, px(752))]
    lines = lines if len(lines) <= 18 else [*lines[:17], "… and more, which `tactics check` lists."]
    sheet = brush.sheet(px(800), px(104) + len(lines) * kind.line_height, title)
    for number, line in enumerate(lines):
        brush.text(
            line, kind, theme.TEXT, topleft=(sheet.left + px(24), sheet.top + px(58) + number * kind.line_height)
        )
    brush.text(
        "Click or press a key to go on.",
        brush.type(13),
        theme.DIM,
        midleft=(sheet.left + px(24), sheet.bottom - px(24)),
    )
