"""The box that is being typed in, with the names that it offers."""

import pygame

from tactics.common.names import find, fold
from tactics.engine.display.form import NAME_AND_NUMBER, Box
from tactics.files.characters.boxes import split_items
from tactics.ui.character.editor import Editor
from tactics.ui.kit.brush import Brush
from tactics.ui.kit.field import Field

OFFERS_SHOWN = 9


class Cursor:
    """Whatever is typed goes into the fighter's keys at once, as the marked offer if there is one."""

    def __init__(self, editor: Editor, box: Box, *, offering: bool) -> None:
        self.editor, self.box, self.is_offering = editor, box, offering
        texts = editor.texts(box)
        inherits = box.several and box.notation is not NAME_AND_NUMBER and editor.is_empty(box)
        self.items = (editor.inherited_texts(box) if inherits else texts) if box.several else []
        """The finished items of a list, which come before the one in `field`."""
        self.marked: str | None = None
        """The offer that stands for what has been typed."""
        self.first_offer = 0
        self._start("" if box.several else "".join(texts))

    @property
    def offers(self) -> list[str]:
        """The names that what has been typed could be, the likeliest first. All of them until something is typed."""
        typed = fold(self.field.text) if self._is_typed else ""
        fitting = (name for name in self.box.choices if typed in fold(name))
        return sorted(fitting, key=lambda name: (bool(typed) and fold(name) != typed, not fold(name).startswith(typed)))

    def take(self, event: pygame.Event) -> None:
        """Handle a key press, typed text, or the mouse."""
        key, before = event.key if event.type == pygame.KEYDOWN else None, self.field.text
        if key in (pygame.K_UP, pygame.K_DOWN):
            self._mark_next(1 if key == pygame.K_DOWN else -1)
        elif key == pygame.K_BACKSPACE and self.items and not before:
            self.reopen(len(self.items) - 1)
        else:
            self.field.take(event)
            if self.field.text != before:
                self._typed()

    def draw(self, brush: Brush, rect: pygame.Rect) -> None:
        self.field.draw(brush, rect, focused=True)
        self.is_ready = True

    def finish_item(self) -> bool:
        """In a list, end the item that is being typed and start the next. False if there was none."""
        if not (self.box.several and (item := self._text())):
            return False
        self.items.append(item)
        self.is_offering = False
        self._start("")
        return True

    def pick(self, name: str) -> None:
        self.marked = name
        self._fill()
        self.finish_item()
        self.is_offering = True

    def remove(self, number: int) -> None:
        del self.items[number]
        self._fill()

    def reopen(self, number: int) -> None:
        """Move a finished item back to where it can be typed over."""
        self.finish_item()
        self._start(self.items.pop(number))

    def flip_offers(self) -> None:
        self.is_offering = not self.is_offering

    def scroll(self, rows: int) -> None:
        self.first_offer = max(0, min(self.first_offer + rows, len(self.offers) - OFFERS_SHOWN))

    def _start(self, text: str) -> None:
        self.field, self._is_typed, self.first_offer = Field(text), False, 0
        self.marked = None
        self.is_ready = self.box.is_tick
        """False until the field has been drawn, before which it would drop what is typed."""

    def _typed(self) -> None:
        text = self.field.text
        if self.box.several and "," in text and text.count("(") <= text.count(")"):
            items = split_items(text)
            self.items += [self.marked] if self.marked and len(items) == 1 else items
            self._start("")
        else:
            self._is_typed, self.is_offering, self.first_offer = True, True, 0
            offers = self.offers if text.strip() else []
            self.marked = find(text, offers) or next(iter(offers), None)
        self._fill()

    def _mark_next(self, step: int) -> None:
        self.is_offering = True
        if offers := self.offers:
            now = self.marked or find(self.field.text, offers)
            number = (offers.index(now) + step) % len(offers) if now in offers and now else min(step, 0) % len(offers)
            self.marked = offers[number]
            self.first_offer = min(max(self.first_offer, number - OFFERS_SHOWN + 1), number)
            self._fill()

    def _text(self) -> str:
        return self.marked or self.field.text.strip()

    def _fill(self) -> None:
        self.editor.fill(self.box, [*self.items, self._text()])
