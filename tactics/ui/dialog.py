"""A sheet of labeled rows of buttons, over whatever else is on the screen."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import pygame

from tactics.ui import theme
from tactics.ui.brush import Brush, Click

_WIDTH, _LABELS, _ROW = 870, 150, 36


@dataclass(frozen=True, slots=True)
class Option:
    label: str
    click: Click
    lit: bool = False


@dataclass(frozen=True, slots=True)
class Row:
    label: str
    content: list[Option] | str | float
    """Buttons, words, or the share of a task that is done."""


@dataclass(frozen=True, slots=True)
class Dialog:
    title: str
    rows: Sequence[Row]
    actions: Sequence[Option]
    """Along the bottom. Enter takes the first, and Esc the last."""


Opener = Callable[[], Dialog]
"""A dialog is made anew each frame, so that it always shows what is so."""


def draw_dialog(brush: Brush, dialog: Dialog, focus: int | None) -> list[Click]:
    """Returns its buttons in the order in which the keys go through them."""
    px, kind = brush.px, brush.type(14)
    pieces: list[tuple[pygame.Rect, Option | str | float, theme.Color]] = []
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
        if isinstance(row.content, float | int):
            pieces.append((pygame.Rect(x, y + px(10), width, px(10)), row.content, theme.GOLD))
        for option in row.content if isinstance(row.content, list) else ():
            size = min(width, brush.button_width(option.label))
            x, y = (left, y + px(_ROW - 2)) if x + size > left + width else (x, y)
            pieces.append((pygame.Rect(x, y, size, px(30)), option, theme.TEXT))
            x += size + px(4)
        y += px(_ROW + 4)
    x = px(24)
    for option in dialog.actions:
        pieces.append(
            (pygame.Rect(x, y + px(12), brush.button_width(option.label) + px(12), px(34)), option, theme.GOLD)
        )
        x = pieces[-1][0].right + px(8)
    sheet = brush.sheet(px(_WIDTH), y + px(66), dialog.title)
    clicks: list[Click] = []
    for rect, piece, color in pieces:
        rect = rect.move(sheet.topleft)
        if isinstance(piece, str):
            brush.text(piece, kind, color, rect.width, topleft=rect.topleft)
        elif isinstance(piece, Option):
            if focus == len(clicks):
                brush.panel(rect.inflate(px(4), px(4)), theme.GOLD, 9)
            brush.button(rect, piece.label, piece.click, lit=piece.lit, main=piece is dialog.actions[0])
            clicks.append(piece.click)
        else:
            brush.panel(rect.inflate(px(4), px(4)), theme.RAISED, 6)
            brush.meter(rect, piece, color)
    return clicks
