"""The aftermath screen: everyone's wounds and what they have spent, healing and rest, and saving the party."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import pairwise
from pathlib import Path

import pygame

from tactics.common.errors import InputError
from tactics.common.schema import Table
from tactics.engine.table.aftermath import Care
from tactics.files.aftermath import Aftermath, Cure, Standing
from tactics.files.party import write_party
from tactics.ui import folders
from tactics.ui.failed_saves import save_document
from tactics.ui.kit import theme
from tactics.ui.kit.brush import Brush, Click
from tactics.ui.kit.keys import digit_of, key_names
from tactics.ui.play.controls import FightControls
from tactics.ui.start.file_browser import OPENS, Browser
from tactics.ui.table.next_encounter import bring_party, lab_for_next_encounter

_WIDTH, _HEIGHT, _ROW, _FOOT, _LABELS = 1180, 690, 52, 262, 92
_COLUMNS = {"Fighter": 0.0, "Health": 0.17, "Wounds": 0.32, "Spent": 0.66}
_HEAD = 102
"""The height of the title, the columns' names and the margins."""
_MOST_SIDES = 6


class AftermathScreen:
    """It is laid over the fight's screen, and takes all of its keys and clicks."""

    def __init__(self, controls: FightControls, close: Callable[[], None]) -> None:
        self.host, self.session, self._close = controls.host, controls.session, close
        self.is_over = controls.is_at_the_finish
        self.second = self.session.second if self.is_over else controls.settled_second
        self.aftermath = self._rebuilt()
        self.everyone = self.aftermath.standings()
        self.liveries = theme.liveries(each.side for each in self.everyone)
        self._seen_through = controls.schedule.side
        """The side whose eyes the fight is seen through, if any. Then no other side's wounds are on offer."""
        self.side = self._seen_through or self._the_partys_side()
        if not self.shown:
            self.close()
            raise InputError(f"Nobody of {self.side} is in the fight yet.")
        self.chosen: set[str] = set()
        self.typed, self.trouble = "", ""
        self._first_row = self._first_cure = 0

    def close(self) -> None:
        self.aftermath.close()

    @property
    def shown(self) -> list[Standing]:
        return [each for each in self.everyone if each.side == self.side]

    def press(self, event: pygame.Event) -> None:
        names = key_names(event)
        if digit := digit_of(event):
            self.typed = (self.typed + digit).lstrip("0")[:3]
        elif event.key == pygame.K_BACKSPACE:
            self.typed = self.typed[:-1]
        elif event.key in (pygame.K_UP, pygame.K_DOWN):
            self._choose_next(1 if event.key == pygame.K_DOWN else -1)
        elif event.key in (pygame.K_RETURN, pygame.K_KP_ENTER):
            self._heal()
        elif event.key == pygame.K_ESCAPE:
            self._close()
        elif "ctrl+z" in names:
            self._undo()
        elif "ctrl+s" in names:
            self._save()

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.MOUSEWHEEL:
            self._first_row = max(0, self._first_row - event.y)

    def draw(self, brush: Brush) -> None:
        room = brush.surface.get_rect()
        brush = brush.scaled(min(1, room.width / brush.px(_WIDTH - 200), room.height / brush.px(_HEIGHT - 120)))
        px, when = brush.px, "" if self.is_over else f", as things stand after second {self.second}"
        most_rows = len(self.shown) if self._seen_through else max(Counter(e.side for e in self.everyone).values())
        height = min(_HEIGHT, _HEAD + _FOOT + _ROW * most_rows + 2)
        size = min(px(_WIDTH), room.width - px(16)), min(px(height), room.height - px(16))
        sheet = brush.sheet(*size, f"The aftermath{when}")
        inner, x = sheet.inflate(-px(48), -px(36)), sheet.right - px(24)
        for side in () if self._seen_through else reversed(list(self.liveries)[:_MOST_SIDES]):
            label = side[0].upper() + side[1:]
            tab = pygame.Rect(0, inner.top - px(2), min(px(150), brush.button_width(label)), px(30)).move_to(right=x)
            brush.button(tab, label, partial(self._show_side, side), lit=side == self.side)
            x = tab.left - px(4)
        self._draw_table(brush, pygame.Rect(inner.left, inner.top + px(44), inner.width, inner.height - px(44 + _FOOT)))
        self._draw_foot(brush, pygame.Rect(inner.left, inner.bottom - px(_FOOT - 8), inner.width, px(_FOOT - 8)))

    def _draw_table(self, brush: Brush, rect: pygame.Rect) -> None:
        px, shown = brush.px, self.shown
        lefts = [rect.left + px(14) + round(share * rect.width) for share in _COLUMNS.values()]
        for title, left in zip(_COLUMNS, lefts, strict=True):
            brush.text(title, brush.type(12, "bold"), theme.DIM, topleft=(left, rect.top))
        body = pygame.Rect(rect.left, rect.top + px(22), rect.width, rect.height - px(22))
        fit = max(1, body.height // px(_ROW))
        self._first_row = min(self._first_row, max(0, len(shown) - fit))
        for number, standing in enumerate(shown[self._first_row :][:fit]):
            row = pygame.Rect(body.left, body.top + number * px(_ROW), body.width - px(10), px(_ROW - 4))
            self._draw_row(brush, row, [*lefts, row.right], standing)
        brush.scroll_bar(body, self._first_row, fit, len(shown))

    def _draw_row(self, brush: Brush, row: pygame.Rect, lefts: Sequence[int], standing: Standing) -> None:
        px, card, name = brush.px, standing.card, standing.name
        widths = [right - left - px(14) for left, right in pairwise(lefts)]
        wounds, spent = (
            " · ".join(filter(None, (*card.wounds, card.outlook))),
            " · ".join(standing.spent),
        )
        kind = brush.type(13)
        cells = [kind.wrap(wounds or "None", widths[2]), kind.wrap(spent or "Nothing", widths[3])]
        tip = f"{wounds}. Spent: {spent or 'nothing'}." * any(len(lines) > 2 for lines in cells)
        is_over = brush.region(f"row {name}", row, partial(self.chosen.symmetric_difference_update, {name}), tip)
        brush.panel(row, theme.LIT if name in self.chosen else theme.RAISED if is_over else theme.PANEL)
        upper, lower = row.top + px(15), row.top + px(34)
        brush.text(name, brush.type(15, "bold"), theme.TEXT, widths[0], midleft=(lefts[0], upper))
        state, ink = (standing.state, theme.BLOOD) if standing.state else ("standing", theme.DIM)
        brush.text(state, brush.type(12), ink, widths[0], midleft=(lefts[0], lower))
        brush.text(card.health_text, brush.type(14), theme.TEXT, widths[1], midleft=(lefts[1], upper))
        meter = pygame.Rect(lefts[1], lower - px(4), widths[1] - px(16), px(7))
        brush.meter(meter, card.health, self.liveries[standing.side].color)
        for column, (lines, words) in enumerate(zip(cells, (wounds, spent), strict=True), start=2):
            lines = (lines[0], " ".join(lines[1:])) if len(lines) > 1 else lines
            for line, y in zip(lines, (upper, lower) if len(lines) > 1 else (row.centery,), strict=True):
                brush.text(line, kind, theme.TEXT if words else theme.FAINT, widths[column], midleft=(lefts[column], y))

    def _draw_foot(self, brush: Brush, rect: pygame.Rect) -> None:
        px, left, told = brush.px, rect.left + brush.px(_LABELS), self.aftermath.told
        whose, *tops = (rect.top + px(y) for y in (0, 34, 72, 110))
        for label, top in zip(("For", "Heal", "Cures left", "Rest"), (whose, *tops), strict=True):
            brush.text(label, brush.type(14), theme.DIM, midleft=(rect.left, top + px(15)))
        box = pygame.Rect(left, tops[0], px(70), px(30))
        brush.panel(box.inflate(px(4), px(4)), theme.GOLD, 9)
        brush.panel(box, theme.PANEL)
        brush.text(self.typed or "_", brush.type(16, "bold"), theme.TEXT, center=box.center)
        whom = ", ".join(self._patients()) if self.chosen else "The whole side. Click rows to choose only some."
        brush.text(whom, brush.type(14), theme.TEXT, rect.right - left, midleft=(left, whose + px(15)))
        x = _buttons(brush, box.right + px(10), tops[0], {f"Heal {self.typed or 'by that many'} points": self._heal})
        words = self.session.rules.table.words["healing"] if self.typed else "Type a number: points, or days of rest."
        brush.text(words, brush.type(13), theme.DIM, rect.right - x - px(6), midleft=(x + px(6), box.centery))
        self._draw_cures(brush, pygame.Rect(left, tops[1], rect.right - left, px(30)))
        rests = {"A night": 1, "Three days": 3, "A week": 7}
        rests |= {f"{self.typed} days": int(self.typed)} if int(self.typed or 0) > 1 else {}
        _buttons(brush, left, tops[2], {label: partial(self._rest, nights) for label, nights in rests.items()})
        kind = brush.type(12)
        for number, line in enumerate(kind.wrap(self.session.rules.table.words["rest"], rect.right - left)[:2]):
            brush.text(line, kind, theme.DIM, topleft=(left, tops[2] + px(36) + number * kind.line_height))
        words, ink = (
            (self.trouble, theme.BLOOD) if self.trouble else (told[-1] if told else self._opening_words(), theme.GOLD)
        )
        brush.text(words, brush.type(14), ink, rect.width, midleft=(rect.left, rect.bottom - px(58)))
        actions = {
            "Save the party": self._save,
            "On to the next encounter": self._choose_next_encounter,
            **({"Undo": self._undo} if told else {}),
            "Back to the fight": self._close,
        }
        _buttons(brush, rect.left, rect.bottom - px(32), actions, main=True)

    def _opening_words(self) -> str:
        names = {each.name for each in self.shown}
        things = [f"{each.fighter}'s {each.item.name}" for each in self.aftermath.gathered if each.fighter in names]
        early = "Healing and rest here change the party that you save, and not the fight. " * (not self.is_over)
        return early + f"Picked up again: {', '.join(things)}." * bool(things)

    def _draw_cures(self, brush: Brush, rect: pygame.Rect) -> None:
        cures, x, px = [cure for each in self.shown for cure in each.cures], rect.left, brush.px
        if not cures:
            brush.text("None.", brush.type(14), theme.FAINT, midleft=rect.midleft)
        first = self._first_cure if self._first_cure < len(cures) else 0
        for number, cure in enumerate(cures[first:], start=first):
            label = f"{cure.by}: {cure.name} ({cure.words})"
            if number > first and x + brush.button_width(label) > rect.right - px(70):
                _buttons(brush, x, rect.top, {"More": partial(setattr, self, "_first_cure", number)})
                return
            tip = "Heals the chosen fighter. Type a number first if you have rolled its dice yourself."
            x = _buttons(brush, x, rect.top, {label: partial(self._cure, cure)}, tip=tip)
        if first:
            _buttons(brush, x, rect.top, {"More": partial(setattr, self, "_first_cure", 0)})

    def _the_partys_side(self) -> str:
        """The one side that is played, or whose dice are real; or else the side named party; or else the first."""
        for names in (self.session.players, self.session.rollers):
            if len(sides := {each.side for each in self.everyone if each.name in names}) == 1:
                return sides.pop()
        return next((side for side in self.liveries if side.lower() == "party"), self.everyone[0].side)

    def _show_side(self, side: str) -> None:
        self.side, self._first_row, self._first_cure = side, 0, 0
        self.chosen.clear()

    def _choose_next(self, by: int) -> None:
        names = [each.name for each in self.shown]
        now = next((names.index(name) for name in names if name in self.chosen), -1 if by > 0 else 0)
        self.chosen = {names[(now + by) % len(names)]}
        self._first_row = max(0, (now + by) % len(names) - 2)

    def _patients(self) -> list[str]:
        return [each.name for each in self.shown if each.name in self.chosen or not self.chosen]

    def _heal(self) -> None:
        self._give({"points": int(self.typed or 0)})

    def _cure(self, cure: Cure) -> None:
        if len(self._patients()) == 1:
            self._give({"cure": cure.name, "by": cure.by, "points": int(self.typed or 0)})
        else:
            self.trouble = "Click the one fighter whom the cure is for."

    def _rest(self, nights: int) -> None:
        self._give({"nights": nights})

    def _give(self, keys: Table) -> None:
        care = Care.read({"second": self.second, "fighters": self._patients(), **keys})
        try:
            self.aftermath.give(care)
        except InputError as error:
            self.trouble = f"{str(error)[0].upper()}{str(error)[1:]}."
            return
        self.session.aftermath, self.session.party_is_saved = (*self.session.aftermath, care), False
        self.everyone, self.typed, self.trouble = self.aftermath.standings(), "", ""

    def _undo(self) -> None:
        steps = self.session.aftermath
        if own := [number for number, each in enumerate(steps) if each.second == self.second]:
            self.session.aftermath = steps[: own[-1]] + steps[own[-1] + 1 :]
            self.aftermath.close()
            self.aftermath, self.session.party_is_saved = self._rebuilt(), False
            self.everyone, self.trouble = self.aftermath.standings(), ""

    def _rebuilt(self) -> Aftermath:
        steps = (each for each in self.session.aftermath if each.second == self.second)
        return Aftermath(self.session.fight_as_shown(self.second), steps)

    def _save(self) -> None:
        def tell(path: Path, names: list[str]) -> None:
            how = "In the lab, Add a party brings them into any encounter."
            self.host.tell("Saved", f"{', '.join(names)}, as they stand now, are in\n{path}\n{how}")

        self._save_and_then(tell)

    def _choose_next_encounter(self) -> None:
        def chosen(path: Path) -> None:
            lab = lab_for_next_encounter(path, fog=self.session.schedule.start.fog)
            self._save_and_then(lambda party, names: bring_party(self.host, lab, party))

        title = "The next encounter: a scenario, a map or a picture"
        self.host.show_dialog(Browser(title, OPENS, chosen, self.host.close_dialog).dialog)

    def _save_and_then(self, go_on: Callable[[Path, list[str]], None]) -> None:
        def write(path: Path) -> None:
            names = write_party(self.session.scenario, self.aftermath.fight, [self.side], path)
            self.session.party_is_saved = True
            go_on(path, names)

        path = folders.new_document(f"{self.session.schedule.start.title} party", ".toml")
        save_document(self.host, "The party", path, write)


def _buttons(brush: Brush, x: int, top: int, clicks: Mapping[str, Click], *, main: bool = False, tip: str = "") -> int:
    """Draw a row of buttons, the first in gold if `main`. Returns the x at which another would begin."""
    for number, (label, click) in enumerate(clicks.items()):
        place = pygame.Rect(x, top, brush.button_width(label), brush.px(30))
        brush.button(place, label, click, lit=True, main=main and not number, tip=tip)
        x = place.right + brush.px(6)
    return x
