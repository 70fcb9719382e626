"""A line of text to type in."""

from typing import TYPE_CHECKING

import pygame

from tactics.common.resources import bundled
from tactics.ui.kit import theme
from tactics.ui.kit.brush import Brush

if TYPE_CHECKING:
    from pygame_gui.elements import UITextEntryLine


class Field:
    def __init__(self, text: object = "", width: int = 320) -> None:
        self.text, self.width = str(text), width
        self._entry: UITextEntryLine | None = None
        self._drawn_at: pygame.Rect | None = None

    def set(self, text: str) -> None:
        self.text, self._drawn_at = text, None

    def take(self, event: pygame.Event) -> None:
        if self._entry and self._drawn_at:
            self._entry.ui_manager.process_events(event)
            self.text = self._entry.get_text()

    def draw(self, brush: Brush, rect: pygame.Rect, *, focused: bool) -> None:
        if self._entry is None or rect != self._drawn_at:
            self._entry, self._drawn_at = _entry(brush, rect, self.text), rect
        if focused and not self._entry.is_focused:
            self._entry.ui_manager.set_focus_set(self._entry)
            self._entry.select_range = [0, len(self.text)]
        elif not focused and self._entry.is_focused:
            self._entry.ui_manager.set_focus_set(None)
        self._entry.ui_manager.update(1 / 60)
        self._entry.ui_manager.draw_ui(brush.surface)


def _entry(brush: Brush, rect: pygame.Rect, text: str) -> "UITextEntryLine":
    from pygame_gui import UIManager
    from pygame_gui.elements import UITextEntryLine

    colors = {"dark_bg": theme.PANEL, "normal_text": theme.TEXT, "text_cursor": theme.GOLD}
    colors |= {"selected_bg": theme.LIT, "selected_text": theme.WHITE}
    look = {
        "colours": {name: "#{:02x}{:02x}{:02x}".format(*color) for name, color in colors.items()},
        "font": {
            "name": "inter",
            "size": str(brush.px(14)),
            "regular_path": str(bundled("assets") / "fonts" / "Inter-Regular.otf"),
        },
        "misc": {"border_width": "0", "shadow_width": "0", "padding": f"{brush.px(6)},0"},
    }
    manager = UIManager(brush.surface.get_size(), {"text_entry_line": look})
    entry = UITextEntryLine(rect, manager, initial_text=text)
    entry.edit_position = len(text)
    return entry
