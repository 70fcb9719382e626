"""A party as it stands in the character form. It may be faulty, so that nothing typed is ever lost."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import count
from pathlib import Path

from tactics import rulesets
from tactics.common.errors import InputError, located
from tactics.common.names import find, fold
from tactics.common.resources import bundled, parse_toml, read_text
from tactics.common.schema import Table
from tactics.engine.display.form import CharacterForm, Sections
from tactics.engine.display.reports import SheetReport
from tactics.engine.state.setup import MAX_FIGHTERS
from tactics.files.characters.boxes import value_at, with_value
from tactics.files.characters.joining import catalog_with
from tactics.files.editing.amending import amended, name_of
from tactics.files.saving import save
from tactics.files.scenario import load_fighters
from tactics.files.scenario_parts.roster import filled_in
from tactics.files.scenario_parts.scenario_file import CATALOG_KINDS, ScenarioTable, read_scenario_file
from tactics.files.sources import Source, bundled_maps

UNNAMED = "Unnamed"


@dataclass(frozen=True, slots=True)
class Check:
    """What comes of one fighter's keys."""

    report: SheetReport | None
    """His finished numbers. None if a fault keeps them from being worked out."""
    faults: list[str]
    notes: list[str]


@dataclass(frozen=True, slots=True)
class PartyDraft:
    rules: str
    document: Table
    """The keys of the party's file. `fighter` is always a list."""
    path: Path | None = None
    on_disk: Table = field(default_factory=dict)
    """The document as it was when the file was last read or written."""

    @classmethod
    def new(cls, rules: str) -> "PartyDraft":
        return cls(rules, {"rules": rules, "fighter": []})

    @classmethod
    def of(cls, source: Source) -> "PartyDraft":
        """The fighters of a party file, a scenario or an actor. Only the user's own TOML file is ever written over."""
        with located(source.path):
            document = ScenarioTable.respell(source.document)
            keys = ScenarioTable.read(
                with_value(document, ["house_rules"], None)
            )  # some take a word, and are read apart
            rules, document = rulesets.rule_set(keys.rules).name, document | {"fighter": keys.fighter}
        if source.kind == "toml" and not source.path.resolve().is_relative_to(bundled("maps").resolve()):
            return cls(rules, document, source.path.resolve(), document)
        return cls(rules, document)

    @property
    def form(self) -> CharacterForm:
        return rulesets.character_forms()[self.rules]

    @property
    def fighters(self) -> list[Table]:
        fighters: list[Table] = self.document["fighter"]
        return fighters

    @property
    def started(self) -> list[Table]:
        """The fighters for whom anything has been typed."""
        blanks = self.form.pages.values()
        return [each for each in self.fighters if each and each not in blanks]

    @property
    def is_unsaved(self) -> bool:
        return self.started != list(self.on_disk.get("fighter", ()))

    def with_fighters(self, fighters: list[Table]) -> "PartyDraft":
        return replace(self, document=self.document | {"fighter": fighters})

    def with_keys(self, number: int, keys: Table) -> "PartyDraft":
        return self.with_fighters([keys if each == number else old for each, old in enumerate(self.fighters)])

    def joined_by(self, source: Source) -> "PartyDraft":
        """The party with another file's fighters and catalog entries. A name that is taken gets a number."""
        file, fighters = read_scenario_file(source), self.started
        document = self.document | catalog_with(self.document, file.additions)
        for name, keys in file.fighters.items():
            fighters.append(with_value(keys, ["name"], self.free_name(name, fighters)))
        return replace(self, document=document | {"fighter": fighters})

    @staticmethod
    def free_name(name: str, fighters: list[Table]) -> str:
        names = (name if number == 1 else f"{name} {number}" for number in count(1))
        return next(each for each in names if not find(each, map(name_of, fighters)))

    def as_source(self, fighters: list[Table]) -> Source:
        """A party file that has these fighters, and this party's catalog and included files."""
        kept = {key: value for key, value in self.document.items() if key in ("include", *CATALOG_KINDS)}
        return Source(self.path or Path("party"), kept | {"rules": self.rules, "fighter": fighters}, "toml")

    def whole_keys(self, number: int) -> Table:
        """A fighter's keys in their known spellings, laid over his template's if he has a sound one."""
        keys, files = self.fighters[number], rulesets.rule_set(self.rules).files
        with suppress(InputError):
            keys = files.fighter_model.respell(keys)
            if "template" in keys:
                keys = filled_in(keys, files.library(self._additions()).templates)
        return keys

    def sections(self, page: str, keys: Table) -> Sections:
        """The form's boxes. If the file's own catalog is faulty, which `check` reports, only the bundled is offered."""
        with suppress(InputError):
            return self.form.sections(page, keys, self._additions())
        return self.form.sections(page, keys, {})

    def check(self, number: int) -> Check:
        keys, name = self.fighters[number], name_of(self.fighters[number])
        faults = list(self._name_faults(number))
        alone = with_value(with_value(keys, ["name"], name or UNNAMED), ["orders"], None)  # a script names others
        if value_at(keys, ["count"]) in range(MAX_FIGHTERS + 1):
            alone = with_value(alone, ["count"], 1)
        source, about = self.as_source([alone]), f"fighter {name or UNNAMED!r}: "
        try:
            roster = load_fighters(source)[1]
        except InputError as error:
            lines = (line.removeprefix(f"{source.path}: ").removeprefix(about) for line in str(error).split("\n"))
            return Check(None, [*faults, *lines], [])
        him = next((each for each in roster.members if fold(each.group) == fold(name or UNNAMED)), None)
        if him is None:
            return Check(None, faults, ["a count of 0 leaves him out"])
        return Check(roster.rules.display.sheet_report(him.entry.name, him.recruit), faults, list(him.recruit.cautions))

    def saved(self, path: Path) -> "PartyDraft":
        """Write the party, faults and all. The comments and spellings of its old file are kept."""
        started = self.with_fighters(
            [dict(sorted(each.items(), key=lambda pair: pair[0] != "name")) for each in self.started]
        )
        if not started.fighters:
            raise InputError("There is nobody to save yet.")
        if any(started._name_faults(number) for number in range(len(started.fighters))):
            raise InputError("Each fighter needs a name of his own before the party can be saved.")
        if self.path and path.resolve().parent != self.path.parent and self._names_other_files():
            raise InputError(f"{self.path.name} names other files by their paths; save it in {self.path.parent}")
        text = ""
        if self.path and self.path.is_file():
            with located(self.path):
                parse_toml(text := read_text(self.path))  # a file that has since been broken is not written over
        document = dict(sorted(started.document.items(), key=lambda pair: pair[0] == "fighter"))
        save(path, amended(text, self.on_disk if text else {}, document).encode("utf-8"))
        return replace(self, path=path.resolve(), on_disk=document)

    def _name_faults(self, number: int) -> list[str]:
        name, others = name_of(self.fighters[number]), self.fighters[:number] + self.fighters[number + 1 :]
        if not name:
            return ["name: must be given"]
        return ["name: another in the party has it"] if find(name, map(name_of, others)) else []

    def _names_other_files(self) -> bool:
        named = self.document.get("map", {})
        is_a_path = not find(named, bundled_maps()) if isinstance(named, str) else value_at(named, ["file"])
        return bool(is_a_path or self.document.get("include"))

    def _additions(self) -> dict[str, list[Table]]:
        return read_scenario_file(self.as_source([])).additions
