"""The sheet in the middle of the character form: its boxes, the keys that move among them, and a box's offers."""

from contextlib import suppress
from functools import partial

import pygame

from tactics.engine.display.form import COLUMNS, Box
from tactics.ui.character.cursor import OFFERS_SHOWN, Cursor
from tactics.ui.character.editor import Editor
from tactics.ui.character.scrolling import Scrolling
from tactics.ui.kit import theme
from tactics.ui.kit.brush import Brush

_GAP, _LABEL, _LINE, _HEADING = 6, 17, 26, 25
_LEAST_TO_TYPE_IN, _OFFER, _OFFERS_WIDTH = 70, 24, 290
_CROSS = "\N{MULTIPLICATION SIGN}"


class Sheet:
    def __init__(self, editor: Editor) -> None:
        self.editor, self.view = editor, Scrolling()
        self.cursor: Cursor | None = None
        self._offers = pygame.Rect(0, 0, 0, 0)
        self._cursor_at: pygame.Rect | None = None
        self._follows_cursor = False

    def enter(self, box: Box | None, *, offering: bool = False) -> None:
        """Put the cursor in a box, or in none. With `offering`, the box's choices are listed at once."""
        self.editor.lay_out()
        with suppress(pygame.error):  # a field leaves the mouse as a text cursor; some systems have no others
            pygame.mouse.set_cursor(pygame.SYSTEM_CURSOR_ARROW)
        box = box and next((each for each in self.editor.boxes if each.path == box.path), None)
        self.cursor, self._follows_cursor = Cursor(self.editor, box, offering=offering) if box else None, True

    def is_ready_for(self, event: pygame.Event) -> bool:
        """False if the event would change the text of a box that has yet to be drawn, and so would be dropped."""
        types = event.type == pygame.TEXTINPUT or (event.type == pygame.KEYDOWN and event.key != pygame.K_TAB)
        return not types or self.cursor is None or self.cursor.is_ready

    def take(self, event: pygame.Event) -> None:
        cursor, key = self.cursor, event.key if event.type == pygame.KEYDOWN else None
        if key == pygame.K_TAB:
            self._move(-1 if getattr(event, "mod", 0) & pygame.KMOD_SHIFT else 1)
        elif key in (pygame.K_RETURN, pygame.K_KP_ENTER):
            if not (cursor and cursor.finish_item()):
                self._move(1)
        elif cursor and cursor.box.is_tick:
            if key == pygame.K_SPACE:
                self._flip(cursor.box)
        elif cursor:
            cursor.take(event)

    def is_typing_at(self, point: tuple[int, int]) -> bool:
        return self._cursor_at is not None and self._cursor_at.collidepoint(point)

    def wheel(self, clicks: int, mouse: tuple[int, int]) -> None:
        if self.cursor and self._offers.collidepoint(mouse):
            self.cursor.scroll(-3 * clicks)
        else:
            self.view.wheel(clicks, mouse)

    def draw(self, brush: Brush, area: pygame.Rect) -> None:
        px, mouse, faulty = brush.px, brush.mouse, [box for box, _ in self.editor.faults()]
        brush.mouse = (-1, -1) if self._offers.collidepoint(mouse) else mouse
        inner, cursor_at = area.inflate(-px(16), 0), None
        with self.view.showing(brush, area) as top:
            y = top
            for heading, boxes in self.editor.sections.items():
                brush.text(heading, brush.type(13, "bold"), theme.GOLD, inner.width, topleft=(inner.left, y + px(4)))
                y += px(_HEADING)
                column, tallest = 0, 0
                for box in boxes:
                    if column + box.width > COLUMNS:
                        y, column, tallest = y + tallest + px(_GAP), 0, 0
                    left, right = (
                        inner.left + (inner.width + px(_GAP)) * each // COLUMNS for each in (column, column + box.width)
                    )
                    rect = self._box(brush, box, left, y, right - left - px(_GAP), is_faulty=box in faulty)
                    cursor_at = rect if self.cursor and self.cursor.box == box else cursor_at
                    column, tallest = column + box.width, max(tallest, rect.bottom - y)
                y += tallest + px(_GAP)
            self.view.length = y - top
        self._cursor_at = cursor_at
        if cursor_at and self._follows_cursor:
            self.view.bring_into_view(cursor_at.inflate(0, px(2 * (_LABEL + _HEADING))))
        self._follows_cursor, brush.mouse, self._offers = False, mouse, pygame.Rect(0, 0, 0, 0)
        if self.cursor and cursor_at and area.colliderect(cursor_at) and self.cursor.is_offering and self.cursor.offers:
            self._draw_offers(brush, self.cursor, cursor_at, area)

    def _move(self, step: int) -> None:
        """Go to the next box or the one before, on the page as it is with what has just been typed."""
        old = [box.path for box in self.editor.boxes]
        here = old.index(self.cursor.box.path) if self.cursor and self.cursor.box.path in old else None
        self.editor.lay_out()
        boxes = self.editor.boxes
        paths = [box.path for box in boxes]
        if here is None:
            self.enter(boxes[min(step, 0)])
        else:
            number = paths.index(old[here]) + step if old[here] in paths else here + min(step, 0)
            self.enter(boxes[number % len(boxes)])

    def _flip(self, box: Box) -> None:
        self.editor.flip(box)
        self.enter(box)

    def _box(self, brush: Brush, box: Box, left: int, top: int, width: int, *, is_faulty: bool) -> pygame.Rect:
        """Draw a box under its label, and return the place of the box."""
        px, kind, editor = brush.px, brush.type(14), self.editor
        cursor = self.cursor if self.cursor and self.cursor.box == box else None
        brush.text(box.label, brush.type(12), theme.BLOOD if is_faulty else theme.DIM, width, topleft=(left + 1, top))
        own = not editor.is_empty(box)
        texts = cursor.items if cursor else editor.texts(box) or editor.inherited_texts(box) * (not own)
        rect = pygame.Rect(left, top + px(_LABEL), px(_LINE) if box.is_tick else width, px(_LINE))
        chips, rest = _chips(brush, texts if box.several else [], rect, room=px(_LEAST_TO_TYPE_IN) * bool(cursor))
        lines = kind.wrap(texts[0], width - px(12)) if texts and box.width > COLUMNS // 2 and not box.several else ()
        rect.height = max(rest.bottom - rect.top, px(_LINE) + (len(lines) - 1) * kind.line_height)
        click = partial(self._flip, box) if box.is_tick else partial(self.enter, box, offering=True)
        is_pointed_at = (not cursor or box.is_tick) and brush.region(f"box {box.label}", rect, click, box.tip)
        edge = theme.GOLD if cursor else theme.BLOOD if is_faulty else theme.FAINT if is_pointed_at else theme.RAISED
        brush.panel(rect.inflate(2, 2), edge, 5)
        brush.panel(rect, theme.PANEL, 4)
        ink = theme.TEXT if own or cursor else theme.DIM if texts else theme.FAINT
        for number, (text, chip) in enumerate(zip(texts, chips, strict=False)):
            self._chip(brush, box, number, text, chip, ink)
        if box.choices and not chips:
            rest.width -= px(14)
            x, y = rect.right - px(11), rect.centery
            pygame.draw.aalines(
                brush.surface, theme.DIM, False, [(x - px(4), y - px(2)), (x, y + px(2)), (x + px(4), y - px(2))]
            )
            if cursor:
                brush.region(
                    f"choices for {box.label}", rect.move_to(width=px(22)).move_to(right=rect.right), cursor.flip_offers
                )
        if box.is_tick:
            if editor.is_ticked(box):
                brush.panel(rect.inflate(-px(12), -px(12)), theme.GOLD, 3)
        elif cursor:
            cursor.draw(brush, rest.inflate(-px(4), -px(2)))
        elif not chips:
            for number, line in enumerate(lines or texts or [box.usual]):
                middle = rect.top + px(_LINE) // 2 + number * kind.line_height
                brush.text(line, kind, ink, rest.width - px(10), midleft=(left + px(7), middle))
        return rect

    def _chip(self, brush: Brush, box: Box, number: int, text: str, rect: pygame.Rect, ink: theme.Color) -> None:
        def change(*, remove: bool) -> None:
            if not (self.cursor and self.cursor.box == box):
                self.enter(box)
            if self.cursor and number < len(self.cursor.items):
                (self.cursor.remove if remove else self.cursor.reopen)(number)

        px, kind = brush.px, brush.type(13)
        cross = pygame.Rect(rect.right - px(18), rect.top, px(18), rect.height)
        brush.panel(rect, theme.LIT if brush.region(text, rect, partial(change, remove=False)) else theme.RAISED, 4)
        brush.text(text, kind, ink, rect.width - px(22), midleft=(rect.left + px(6), rect.centery))
        is_pointed_at = brush.region(f"remove {text}", cross, partial(change, remove=True))
        brush.text(_CROSS, kind, theme.BLOOD if is_pointed_at else theme.DIM, center=cross.center)

    def _draw_offers(self, brush: Brush, cursor: Cursor, box: pygame.Rect, area: pygame.Rect) -> None:
        px, offers, notes = brush.px, cursor.offers, cursor.box.choices
        shown = offers[cursor.first_offer :][:OFFERS_SHOWN]
        width = (
            px(_OFFERS_WIDTH)
            if any(notes.values())
            else max(px(_OFFERS_WIDTH) * 2 // 3, min(box.width, px(_OFFERS_WIDTH)))
        )
        rect = self._offers = pygame.Rect(box.left, box.bottom + px(4), width, len(shown) * px(_OFFER) + px(8))
        if rect.bottom > area.bottom:
            rect.bottom = box.top - px(_LABEL + 2)
        rect.clamp_ip(area)
        brush.panel(rect.inflate(2, 2), theme.LIT, 7)
        brush.panel(rect, theme.RAISED, 6)
        brush.region("the offers", rect, lambda: None)
        for number, name in enumerate(shown):
            row = pygame.Rect(rect.left + px(4), rect.top + px(4) + number * px(_OFFER), width - px(12), px(_OFFER))
            if brush.region(f"offer {name}", row, partial(self._pick, cursor, name)) or name == cursor.marked:
                brush.panel(row, theme.LIT, 4)
            words = brush.text(
                name, brush.type(13), theme.TEXT, row.width - px(8), midleft=(row.left + px(6), row.centery)
            )
            if (room := row.right - words.right - px(16)) > px(30):
                brush.text(notes[name], brush.type(12), theme.DIM, room, midright=(row.right - px(6), row.centery))
        brush.scroll_bar(rect, cursor.first_offer, len(shown), len(offers))

    def _pick(self, cursor: Cursor, name: str) -> None:
        cursor.pick(name)
        if not cursor.box.several:
            self.enter(None)


def _chips(brush: Brush, texts: list[str], line: pygame.Rect, room: int) -> tuple[list[pygame.Rect], pygame.Rect]:
    """The places of a list's items, from the box's first `line` down, and of the `room` or more that is left after."""
    px, rest, chips = brush.px, line.copy(), []
    for text in texts:
        width = min(line.width - px(6), brush.type(13).width(text) + px(25))
        if width + px(6) > rest.width:
            rest = line.move_to(top=rest.bottom - px(3))
        chips.append(pygame.Rect(rest.left + px(3), rest.top + px(3), width, rest.height - px(6)))
        rest = pygame.Rect(chips[-1].right, rest.top, line.right - chips[-1].right, rest.height)
    return chips, rest if rest.width >= room or not chips else line.move_to(top=rest.bottom - px(3))
