"""The character form's state: the party with its undo history, the sheet that is shown, and what its boxes hold."""

import re
from collections.abc import Sequence
from dataclasses import replace

from tactics.common.names import fold
from tactics.common.schema import Table
from tactics.engine.display.form import NAME_AND_NUMBER, Box
from tactics.engine.display.reports import SheetReport
from tactics.files.characters.boxes import boxes_for_the_rest, texts_in, value_at, with_texts, with_value
from tactics.files.characters.party_draft import Check, PartyDraft
from tactics.files.editing.amending import name_of

OTHER_KEYS = "Also on this sheet"
_KEY_AND_PROBLEM = re.compile(r"([^:]+?)(?: \(item \d+\)[^:]*)?: (.*)")
_QUOTED_KEY = re.compile(r"`(\w+)`")
_ALL_CHOICES = re.compile(r"; choose from .*")


class Editor:
    def __init__(self, party: PartyDraft) -> None:
        self.party = party if party.fighters else party.with_fighters([dict(next(iter(party.form.pages.values())))])
        self.past: list[tuple[PartyDraft, int]] = []
        self.future: list[tuple[PartyDraft, int]] = []
        self._undo_group: object = None
        self._checks: dict[str, Check] = {}
        self._laid_out: object = None
        self.show(0)

    @property
    def keys(self) -> Table:
        """The own keys of the fighter who is shown."""
        return self.party.fighters[self.number]

    @property
    def boxes(self) -> list[Box]:
        return [box for boxes in self.sections.values() for box in boxes]

    def show(self, number: int, page: str | None = None) -> None:
        self.number = min(number, len(self.party.fighters) - 1)
        blank = next((name for name, keys in self.party.form.pages.items() if keys == self.keys), None)
        self.page = page or blank or self.party.form.page_for(self.party.whole_keys(self.number))
        self._undo_group = None
        self.lay_out()

    def turn_to(self, page: str) -> None:
        """Show this fighter on another kind of sheet. One for whom nothing is typed starts afresh as that kind."""
        if self.keys not in self.party.started:
            self.party = self.party.with_keys(self.number, dict(self.party.form.pages[page]))
        self.show(self.number, page)

    def lay_out(self) -> None:
        """Work out the boxes again. They depend on what is typed, but must hold still while one is being typed in."""
        if self._laid_out == (state := (self.party.document, self.number, self.page)):
            return
        self._laid_out, whole = state, self.party.whole_keys(self.number)
        self.inherited = self.party.with_keys(self.number, self._template_alone()).whole_keys(self.number)
        """The keys that his template gives him."""
        self.sections = dict(self.party.sections(self.page, whole))
        if rest := boxes_for_the_rest(self.keys, self.boxes):
            self.sections[OTHER_KEYS] = rest

    def check(self, number: int, party: PartyDraft | None = None) -> Check:
        party = party or self.party
        namesakes = list(map(name_of, party.fighters)).count(name_of(party.fighters[number]))
        state = repr((party.with_fighters([party.fighters[number]]).document, namesakes))
        if state not in self._checks:
            self._checks[state] = party.check(number)
        return self._checks[state]

    def report(self) -> SheetReport | None:
        """His finished numbers, or as near as they can be had with his faulty boxes left empty."""
        if report := self.check(self.number).report:
            return report
        keys = self.keys
        for box in filter(None, (box for box, _ in self.faults())):
            keys = with_value(keys, box.path, None)
        return self.check(self.number, self.party.with_keys(self.number, keys)).report

    def faults(self) -> list[tuple[Box | None, str]]:
        """Each fault of the fighter who is shown, in the form's words, with the box that it is in, if it is in one."""
        faults: list[tuple[Box | None, str]] = []
        for line in self.check(self.number).faults if self.keys in self.party.started else ():
            line = self._with_labels(line)
            found = _KEY_AND_PROBLEM.fullmatch(line)
            path = fold(found[1]) + "." if found else ""
            near = [box for box in self.boxes if path.startswith(fold(".".join(box.path)) + ".")]
            box = max(near, key=lambda box: len(box.path), default=None)
            if box and found:
                problem = _ALL_CHOICES.sub("; choose from its list", found[2]) if box.choices else found[2]
                line = f"{box.label}: {problem}"
            faults.append((box, line[0].upper() + line[1:]))
        return faults

    def notes(self) -> list[str]:
        """The cautions on the fighter who is shown, in the form's words."""
        return [note[0].upper() + note[1:] for note in map(self._with_labels, self.check(self.number).notes)]

    def texts(self, box: Box) -> list[str]:
        return texts_in(box, self.keys, self.boxes)

    def inherited_texts(self, box: Box) -> list[str]:
        """What his template puts in a box that he has left empty."""
        return [] if box.key in ("name", "template") else texts_in(box, self.inherited, self.boxes)

    def is_empty(self, box: Box) -> bool:
        """True if he has no value of his own for the box, not even an empty list."""
        return not self.texts(box) and value_at(self.keys, box.path) != []

    def is_ticked(self, box: Box) -> bool:
        own = value_at(self.keys, box.path)
        return bool(value_at(self.inherited, box.path) if own is None else own)

    def fill(self, box: Box, texts: Sequence[str]) -> None:
        keys = with_texts(box, self.keys, texts, self.boxes)
        if box.several and box.notation is not NAME_AND_NUMBER and not any(texts) and self.inherited_texts(box):
            keys = with_value(keys, box.path, [])  # or his template's items would come back
        self.edit(self.party.with_keys(self.number, keys), box.path)

    def flip(self, box: Box) -> None:
        unticked = False if value_at(self.inherited, box.path) else None
        keys = with_value(self.keys, box.path, unticked if self.is_ticked(box) else True)
        self.edit(self.party.with_keys(self.number, keys))
        self.lay_out()

    def add(self, page: str) -> None:
        self._append(dict(self.party.form.pages[page]), page)

    def copy(self) -> None:
        name = name_of(self.keys) and self.party.free_name(name_of(self.keys), self.party.fighters)
        self._append(with_value(self.keys, ["name"], name or None), self.page)

    def remove(self) -> None:
        others = [keys for number, keys in enumerate(self.party.fighters) if number != self.number]
        self.edit(self.party.with_fighters(others or [dict(self.party.form.pages[self.page])]))
        self.show(self.number)

    def edit(self, party: PartyDraft, undo_group: object = None) -> None:
        """Make `party` the current party. Consecutive edits with the same `undo_group` are undone together."""
        if party.document != self.party.document:
            if undo_group is None or undo_group != self._undo_group:
                self.past.append((self.party, self.number))
            self.party, self.future, self._undo_group = party, [], undo_group

    def undo(self) -> None:
        self._step(self.past, self.future)

    def redo(self) -> None:
        self._step(self.future, self.past)

    def _step(self, take_from: list[tuple[PartyDraft, int]], put_on: list[tuple[PartyDraft, int]]) -> None:
        if take_from:
            put_on.append((self.party, self.number))
            party, number = take_from.pop()
            self.party = replace(self.party, document=party.document)  # the file stays as it was last saved
            self.show(number, self.page if number == self.number else None)

    def _append(self, keys: Table, page: str) -> None:
        self.edit(self.party.with_fighters([*self.party.fighters, keys]))
        self.show(len(self.party.fighters) - 1, page)

    def _with_labels(self, message: str) -> str:
        """The message with the label of its box in place of each key that it quotes."""
        labels = {box.key: box.label for box in self.boxes}
        return _QUOTED_KEY.sub(lambda key: labels.get(key[1], key[0]), message)

    def _template_alone(self) -> Table:
        return with_value({}, ["template"], value_at(self.keys, ["template"]))
