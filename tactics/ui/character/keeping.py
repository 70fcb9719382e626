"""Saving the form's party, opening others, and keeping a copy of whatever is typed and not yet saved."""

import json
import uuid
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from tactics import rulesets
from tactics.common.errors import InputError
from tactics.common.resources import read_text
from tactics.files.characters.party_draft import PartyDraft
from tactics.files.saving import WriteError, save
from tactics.files.sources import Source, read_source
from tactics.ui import folders
from tactics.ui.character.editor import Editor
from tactics.ui.failed_saves import Unsaved, save_before_leaving
from tactics.ui.host import Host
from tactics.ui.kit.brush import Click
from tactics.ui.kit.dialog import Dialog, Option, Row
from tactics.ui.recovery import Damaged, open_first
from tactics.ui.start.file_browser import Browser

_LAST_OPEN = "last-open.txt"
"""Holds the path of the party file that the form had open, if it had one."""


def _folder() -> Path:
    return folders.unsaved_work().with_name("characters")


class Keeper:
    """Holds the editor. It starts with the newest party that was left unsaved, or else with the file last open."""

    def __init__(self, host: Host, rules: str, on_change: Callable[[], None]) -> None:
        self.host, self._on_change = host, on_change
        self.editor = Editor(PartyDraft.new(rules))
        self.trouble = ""
        self._copy, self._kept = _folder() / f"{uuid.uuid4().hex}.json", self.editor.party
        copies = sorted(_folder().glob("*.json"), key=lambda path: -path.lstat().st_mtime)
        with suppress(InputError):  # there was none, or it has since been moved
            self.editor = Editor(PartyDraft.of(read_source(Path(read_text(_folder() / _LAST_OPEN)))))
        if notes := open_first(copies, self._restore):
            host.tell("Some unsaved sheets could not be opened", "\n".join(notes))

    def keep_copy(self) -> None:
        """Bring the copy of unsaved work up to date, or raise WriteError."""
        party = self.editor.party
        if party is self._kept and not self.trouble:
            return
        try:
            if party.is_unsaved:
                kept = {"rules": party.rules, "document": party.document, "path": party.path, "on_disk": party.on_disk}
                save(folders.prepared(self._copy), json.dumps(kept, default=str).encode())
            else:
                with suppress(OSError):
                    self._copy.unlink()
                with suppress(WriteError):  # no work is lost without it
                    save(folders.prepared(_folder() / _LAST_OPEN), str(party.path or "").encode(errors="replace"))
        except WriteError as error:
            self.trouble = str(error)
            raise
        self._kept, self.trouble = party, ""

    def before_leaving(self, leave: Click) -> None:
        save_before_leaving(self.host, [Unsaved("What you typed", self.keep_copy, self.save_as)], leave)

    def save(self, then: Click | None = None) -> None:
        if path := self.editor.party.path:
            self._write(path, then)
        else:
            self.save_as(then)

    def save_as(self, then: Click | None = None) -> None:
        path = self.editor.party.path or folders.new_document("party", ".toml")
        browser = Browser("Save the party", (".toml",), partial(self._write, then=then), self.host.close_dialog, path)
        self.host.show_dialog(browser.dialog)

    def start(self, party: PartyDraft, then: Click | None = None) -> None:
        """Put another party in the form, once the user has said what becomes of unsaved work."""

        def change() -> None:
            self.editor = Editor(party)
            self._changed(then)

        if not self.editor.party.is_unsaved:
            change()
            return
        actions = [Option("Save", partial(self.save, change)), Option("Discard", change)]
        self._ask("Save this party first?", "The form has changes that are not saved.", actions)

    def open(self, source: Source) -> None:
        """Open a file of fighters. If the form has some under the same rules, the user may have the two joined."""
        party, own = PartyDraft.of(source), self.editor.party

        def show_notes() -> None:
            if source.notes:
                self.host.tell("Notes on the import", "\n".join(note[0].upper() + note[1:] for note in source.notes))

        def join() -> None:
            self.editor.edit(own.joined_by(source))
            self.editor.show(len(own.started))
            self._changed(show_notes)

        instead = partial(self.start, party, show_notes)
        if not own.started or (party.path and party.path == own.path):
            instead()
        elif party.rules == own.rules:
            actions = [Option("Add to this party", join), Option("Open in its place", instead)]
            self._ask(source.path.name, "The form already has a party.", actions)
        else:
            words = f"It is for {party.form.title}, so it cannot join this party, which is for {own.form.title}."
            self._ask(source.path.name, words, [Option("Open in its place", instead)])

    def _ask(self, title: str, words: str, actions: list[Option]) -> None:
        dialog = Dialog(title, [Row("", words)], [*actions, Option("Cancel", self.host.close_dialog)])
        self.host.show_dialog(lambda: dialog)

    def _changed(self, then: Click | None) -> None:
        self._on_change()
        self.host.close_dialog()
        if then:
            then()

    def _write(self, path: Path, then: Click | None) -> None:
        self.editor.party = self.editor.party.saved(path)
        self.host.close_dialog()
        if then:
            then()

    def _restore(self, copy: Path) -> None:
        try:
            kept = json.loads(read_text(copy))
            rules, path = rulesets.rule_set(kept["rules"]).name, kept["path"] and Path(kept["path"])
            self.editor = Editor(PartyDraft(rules, dict(kept["document"]), path, dict(kept["on_disk"])))
        except (ValueError, LookupError, TypeError, AttributeError):
            raise Damaged(f"{copy}: this copy of unsaved work is damaged") from None
        self._copy, self._kept = copy, self.editor.party
