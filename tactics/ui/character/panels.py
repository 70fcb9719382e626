"""The two sides of the character form: the party's list, and the finished numbers of the fighter who is shown."""

import re
from collections.abc import Callable
from functools import partial

import pygame

from tactics.engine.display.form import Box
from tactics.engine.display.reports import SheetLine
from tactics.files.characters.party_draft import UNNAMED
from tactics.files.editing.amending import name_of
from tactics.ui.character.editor import Editor
from tactics.ui.character.scrolling import Scrolling
from tactics.ui.kit import theme
from tactics.ui.kit.brush import Brush

_MEMBER = 46
_WITHIN_A_MODIFIER = re.compile(r"(?<=\d) (?=[^\W\d])")
"""The space between a number and its name, at which a line must not break."""
_LABELS, _VALUES = 124, 66


def draw_party(brush: Brush, area: pygame.Rect, view: Scrolling, editor: Editor, show: Callable[[int], object]) -> None:
    px, party = brush.px, editor.party
    started, view.length = party.started, len(party.fighters) * px(_MEMBER)
    with view.showing(brush, area) as top:
        for number, keys in enumerate(party.fighters):
            rect = pygame.Rect(area.left, top + number * px(_MEMBER), area.width, px(_MEMBER - 4))
            if not rect.colliderect(area):
                continue
            name, check, room = name_of(keys) or UNNAMED, editor.check(number), rect.width - px(20)
            is_pointed_at = brush.region(name, rect, partial(show, number))
            brush.panel(rect, theme.LIT if number == editor.number else theme.RAISED if is_pointed_at else theme.PANEL)
            brush.text(name, brush.type(14, "bold"), theme.TEXT, room, topleft=(rect.left + px(10), rect.top + px(4)))
            if keys not in started:
                words, ink = "nothing typed yet", theme.DIM
            elif check.faults:
                words, ink = f"{len(check.faults)} to put right", theme.BLOOD
            else:
                words, ink = check.report.heading.removeprefix(name).lstrip(", ") if check.report else "", theme.DIM
            brush.text(words or "ready", brush.type(12), ink, room, topleft=(rect.left + px(10), rect.top + px(22)))


def draw_numbers(
    brush: Brush, area: pygame.Rect, view: Scrolling, editor: Editor, enter: Callable[[Box], None]
) -> None:
    """Draw his faults, and under them his numbers: dimmed, if they leave out a faulty box."""
    px, kind, check = brush.px, brush.type(13), editor.check(editor.number)
    inner = area.inflate(-px(24), 0)
    brush.panel(area)
    with view.showing(brush, area.inflate(0, -px(8))) as top:
        y = top + px(6)
        remarks = [(box, words, theme.BLOOD) for box, words in editor.faults()]
        for box, words, color in remarks + [(None, note, theme.GOLD) for note in editor.notes()]:
            lines = kind.wrap(words, inner.width - px(16))
            rect = pygame.Rect(inner.left, y, inner.width, len(lines) * kind.line_height + px(10))
            brush.panel(rect, theme.mix(theme.PANEL, color, 0.14), 6)
            if box:
                brush.region(words, rect, partial(enter, box))
            for number, line in enumerate(lines):
                brush.text(line, kind, color, topleft=(rect.left + px(8), y + px(5) + number * kind.line_height))
            y = rect.bottom + px(6)
        if report := editor.report():
            ink = theme.TEXT if check.report else theme.FAINT
            y = brush.text(report.heading, brush.type(15, "bold"), ink, inner.width, topleft=(inner.left, y)).bottom
            for title, section in report.sections.items():
                y += px(6)
                if title:
                    heading, color = title[0].upper() + title[1:], theme.GOLD if check.report else theme.FAINT
                    y = brush.text(heading, brush.type(13, "bold"), color, inner.width, topleft=(inner.left, y)).bottom
                for sheet_line in section:
                    y = _line(brush, inner, y + px(2), sheet_line, is_stale=not check.report)
        view.length = y + px(8) - top


def _line(brush: Brush, inner: pygame.Rect, top: int, line: SheetLine, *, is_stale: bool) -> int:
    """Draw one number with its parts beside it, and return the y under them."""
    px, small = brush.px, brush.type(12)
    bright, dim = (theme.FAINT, theme.FAINT) if is_stale else (theme.TEXT, theme.DIM)
    brush.text(line.label, brush.type(13), dim, px(_LABELS - 4), topleft=(inner.left, top))
    left = inner.left + px(_LABELS)
    value = brush.text(line.value, brush.type(13, "bold"), bright, inner.right - left, topleft=(left, top))
    left = max(value.right + px(8), left + px(_VALUES)) if line.value else left
    if inner.right - left < px(100):
        left, top = inner.left + px(_LABELS), top + small.line_height * bool(line.parts)
    parts = small.wrap(_WITHIN_A_MODIFIER.sub("\N{NO-BREAK SPACE}", line.parts), inner.right - left)
    for number, words in enumerate(parts):
        brush.text(words, small, dim, topleft=(left, top + 1 + number * small.line_height))
    return top + len(parts) * small.line_height + 1
