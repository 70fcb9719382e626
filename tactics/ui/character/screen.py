"""The character form's screen: the party, one fighter's sheet, and his finished numbers as it is typed."""

from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import partial

import pygame

from tactics import rulesets
from tactics.common.errors import InputError
from tactics.files.characters.party_draft import UNNAMED, PartyDraft
from tactics.files.editing.amending import name_of
from tactics.files.saving import WriteError
from tactics.files.scenario import find_source
from tactics.ui.character.editor import Editor
from tactics.ui.character.keeping import Keeper
from tactics.ui.character.panels import draw_numbers, draw_party
from tactics.ui.character.scrolling import Scrolling
from tactics.ui.character.sheet import Sheet
from tactics.ui.character.to_the_lab import put_in_the_lab
from tactics.ui.failed_saves import draw_trouble
from tactics.ui.host import Host
from tactics.ui.kit import theme
from tactics.ui.kit.brush import Brush, Click
from tactics.ui.kit.commands import Command, command_for, draw_buttons
from tactics.ui.lab.experiment import Experiment

_HEADING, _GAP, _PARTY, _BUTTON = 52, 8, 168, 30
_NUMBERS, _SHARE_FOR_NUMBERS = 420, 0.31
_KEEP_EVERY_S = 1.5
_TYPING = (pygame.TEXTINPUT, pygame.KEYUP, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP, pygame.MOUSEMOTION)


class FormScreen:
    hint = "Tab or Enter: the next box.  ↑ and ↓: choose from a list.  Drop a party file or a Foundry actor here."

    def __init__(self, host: Host, lab: Experiment | None, back: Click) -> None:
        """`lab` is the lab's work, if it has any, and `back` leads to the screen that the user came from."""
        self.host, self.lab, self._back = host, lab, back
        self.keeper = Keeper(host, lab.draft.scenario.rules.name if lab else rulesets.DEFAULT, self._begin)
        self._party_view, self._numbers_view = Scrolling(), Scrolling()
        self._since_kept_s = 0.0
        self._has_been_drawn = False
        """Until then nothing is typed, or the key that opened the form would begin the name."""
        self._waiting: deque[pygame.Event] = deque()
        """Keys that came faster than the box that they are for could be drawn."""
        self._begin()

    @property
    def editor(self) -> Editor:
        return self.keeper.editor

    def commands(self) -> list[list[Command]]:
        return [*self._top_bar(), self._party_buttons(), self._other_keys()]

    def update(self, elapsed_s: float) -> None:
        self._catch_up()
        self._since_kept_s += elapsed_s
        if self._since_kept_s >= _KEEP_EVERY_S:
            self._since_kept_s = 0
            self.close()

    def draw(self, brush: Brush, help_button: Command, *, calm: bool) -> None:
        px, whole, gap, editor = brush.px, brush.surface.get_rect(), brush.px(_GAP), self.editor
        *groups, last = self._top_bar()
        left = draw_buttons(brush, [*groups, [*last, help_button]], whole.right - gap, px(10))
        unsaved = "not saved" * editor.party.is_unsaved
        note = brush.text(unsaved, brush.type(12), theme.GOLD, midright=(left - px(12), px(27)))
        title, room = editor.party.path.name if editor.party.path else "A new party", note.left - px(24)
        brush.text(title, brush.type_to_fit(title, room, 18, 13, "bold"), theme.TEXT, room, midleft=(px(16), px(26)))
        body = pygame.Rect(gap, px(_HEADING), whole.width - 2 * gap, whole.height - px(_HEADING) - gap)
        party = body.move_to(width=px(_PARTY))
        numbers = body.move_to(width=min(px(_NUMBERS), round(_SHARE_FOR_NUMBERS * whole.width))).move_to(
            right=body.right
        )
        middle = pygame.Rect(party.right + gap, body.top, numbers.left - party.right - 2 * gap, body.height)
        self._has_been_drawn = True
        self._draw_party(brush, party)
        draw_numbers(brush, numbers, self._numbers_view, editor, self.sheet.enter)
        self._draw_tabs(brush, middle)
        self.sheet.draw(brush, pygame.Rect(middle.left, middle.top + px(32), middle.width, middle.height - px(32)))
        if self.keeper.trouble:
            draw_trouble(brush, numbers, "No safety copy is being kept", self.keeper.trouble)

    def takes_key(self, event: pygame.Event) -> bool:
        """The form has every key but F1 while a box is being typed in. Otherwise the window has those that type."""
        is_own = event.key in (pygame.K_TAB, pygame.K_RETURN) or self._command_for(event)
        if event.key == pygame.K_F1 or not (is_own or self.sheet.cursor or self._waiting):
            return False
        self._waiting.append(event)
        self._catch_up()
        return True

    def takes_file(self, name: str) -> bool:
        source = find_source(name)
        if source.kind not in ("toml", "actor") or source.is_map:
            raise InputError(
                f"{source.path.name} has no fighters to edit. Give a party file, a scenario or a Foundry actor."
            )
        self.keeper.open(source)
        return True

    def handle(self, event: pygame.Event, mouse: tuple[int, int]) -> None:
        if event.type == pygame.MOUSEWHEEL:
            for part in (self.sheet, self._party_view, self._numbers_view):
                part.wheel(event.y, mouse)
        elif (
            event.type == pygame.MOUSEBUTTONDOWN
            and event.button == pygame.BUTTON_LEFT
            and not self.sheet.is_typing_at(mouse)
        ):
            self.sheet.enter(None)
        elif event.type in _TYPING and self._has_been_drawn:
            self._waiting.append(event)
            self._catch_up()

    def before_quitting(self, leave: Callable[[], None]) -> None:
        self.keeper.before_leaving(leave)

    def close(self) -> None:
        with suppress(WriteError):  # it is shown on the screen, and asked about before leaving
            self.keeper.keep_copy()

    def _command_for(self, event: pygame.Event) -> Command | None:
        commands = [each for group in self.commands() for each in group]
        return command_for(event, commands) if event.type == pygame.KEYDOWN else None

    def _catch_up(self) -> None:
        while self._waiting and self.sheet.is_ready_for(self._waiting[0]):
            event = self._waiting.popleft()
            if event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE and self.sheet.cursor:
                self.sheet.enter(None)
            elif command := self._command_for(event):
                command.run()
            else:
                self.sheet.take(event)

    def _begin(self) -> None:
        """Start on the sheet that the editor shows, in its first box if nothing has been typed there."""
        editor = self.editor
        self.sheet = Sheet(editor)
        self.sheet.enter(None if editor.keys in editor.party.started else editor.boxes[0])

    def _and_begin(self, change: Callable[..., None], *arguments: object) -> Click:
        def run() -> None:
            change(*arguments)
            self._begin()

        return run

    def _top_bar(self) -> list[list[Command]]:
        editor, keeper = self.editor, self.keeper
        return [
            [
                Command("Undo", ("ctrl+z",), self._and_begin(editor.undo), "Undo", bool(editor.past)),
                Command("Redo", ("ctrl+y", "ctrl+shift+z"), self._and_begin(editor.redo), "Redo", bool(editor.future)),
            ],
            [
                Command(
                    "Start a new party",
                    ("ctrl+shift+n",),
                    lambda: keeper.start(PartyDraft.new(editor.party.rules)),
                    "New",
                ),
                Command("Open a party or a Foundry actor", ("ctrl+o",), self.host.browse, "Open"),
                Command("Save the party", ("ctrl+s",), keeper.save, "Save", editor.party.is_unsaved),
                Command("Save under another name", ("ctrl+shift+s",), keeper.save_as, "Save as"),
            ],
            [
                Command("Put this fighter in the lab", ("ctrl+l",), self._to_the_lab, "To the lab", lit=True),
                Command(
                    "Put the whole party in the lab",
                    ("ctrl+shift+l",),
                    partial(self._to_the_lab, everyone=True),
                    "All to the lab",
                    lit=True,
                ),
            ],
            [
                Command(
                    "Go back; what is typed is kept", ("escape",), partial(keeper.before_leaving, self._back), "Back"
                )
            ],
        ]

    def _party_buttons(self) -> list[Command]:
        editor = self.editor
        return [
            Command("Add a fighter", ("ctrl+n",), self._and_begin(editor.add, editor.page), "Add a fighter", lit=True),
            Command("Copy this fighter", ("ctrl+d",), self._and_begin(editor.copy), "Copy"),
            Command("Remove this fighter", ("ctrl+r",), self._and_begin(editor.remove), "Remove"),
        ]

    def _other_keys(self) -> list[Command]:
        editor, many = self.editor, len(self.editor.party.fighters)
        return [
            Command("The next fighter", ("page down",), self._and_begin(editor.show, (editor.number + 1) % many)),
            Command("The fighter before", ("page up",), self._and_begin(editor.show, (editor.number - 1) % many)),
        ]

    def _draw_party(self, brush: Brush, area: pygame.Rect) -> None:
        px, (add, *others) = brush.px, self._party_buttons()
        listed = area.move_to(height=min(area.height - 2 * px(_BUTTON + 4), self._party_view.length or area.height))
        draw_party(
            brush, listed, self._party_view, self.editor, lambda number: self._and_begin(self.editor.show, number)()
        )
        row = pygame.Rect(area.left, listed.bottom + px(4), area.width, px(_BUTTON))
        brush.button(row, add.button, add.run, lit=True, tip=add.tip)
        half = row.move(0, px(_BUTTON + 4)).move_to(width=(row.width - px(4)) // 2)
        for rect, command in zip((half, half.move_to(right=row.right)), others, strict=True):
            brush.button(rect, command.button, command.run, tip=command.tip)

    def _draw_tabs(self, brush: Brush, area: pygame.Rect) -> None:
        """Draw the kinds of sheet on the left, and the rule sets on the right."""
        px, editor = brush.px, self.editor
        left, right = area.left + px(8), area.right - px(8)
        for page in editor.party.form.pages:
            rect = pygame.Rect(left, area.top, brush.button_width(page), px(28))
            brush.button(rect, page, self._and_begin(editor.turn_to, page), lit=page == editor.page)
            left = rect.right + px(4)
        for rules, form in reversed(rulesets.character_forms().items()):
            rect, is_now = pygame.Rect(0, area.top, brush.button_width(form.title), px(28)), rules == editor.party.rules
            click = (lambda: None) if is_now else partial(self.keeper.start, PartyDraft.new(rules))
            brush.button(
                rect.move_to(right=right),
                form.title,
                click,
                lit=is_now,
                tip="Start a party under these rules" * (not is_now),
            )
            right -= rect.width + px(4)

    def _to_the_lab(self, *, everyone: bool = False) -> None:
        editor, party = self.editor, self.editor.party
        going = [
            n for n, keys in enumerate(party.fighters) if keys in party.started and (everyone or n == editor.number)
        ]
        if not going:
            raise InputError("Type a fighter's sheet first.")
        for number in going:
            if editor.check(number).faults:
                self._and_begin(editor.show, number)()
                name = name_of(party.fighters[number]) or UNNAMED
                raise InputError(
                    "\n".join([f"{name}'s sheet has something to put right:", *(words for _, words in editor.faults())])
                )
        source = party.as_source([party.fighters[number] for number in going])
        self.keeper.before_leaving(partial(put_in_the_lab, self.host, self.lab, source, from_the_form=True))
