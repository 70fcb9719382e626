"""A scenario's fighters: templates filled in, groups counted out, overrides applied, and every key checked."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import reduce

from tactics.common.errors import InputError, Mistakes, located
from tactics.common.names import did_you_mean, find, fold, match, unknown
from tactics.common.schema import Table, Vocabulary, merge
from tactics.engine.magic import book
from tactics.engine.orders import legality
from tactics.engine.ruleset import Library, RuleSet
from tactics.engine.state.setup import MAX_FIGHTERS, Entrant, FighterEntry, Recruit
from tactics.files.scenario_parts.overrides import EVERYONE, Override, keys_for
from tactics.files.scenario_parts.scenario_file import ScenarioFile

_NAME_AND_PLACE = {"name", "at", "side", "control", "count"}


@dataclass(frozen=True, slots=True)
class Member:
    entry: FighterEntry
    side: str
    recruit: Recruit
    grouped: bool
    """True for a fighter made by `count`, who is placed around his group's point."""
    table: Table
    """The fighter's keys, with those of his template filled in."""
    group: str
    """The name on his table in the file: his own, or that of his `count` group."""
    is_blank: bool
    """True if no key says what he is, as when a scenario places someone who is missing from its party file."""


@dataclass(frozen=True, slots=True)
class _Draft:
    table: Table
    """The fighter's own keys, without his template's."""
    group: str
    grouped: bool


@dataclass(frozen=True, slots=True)
class Roster:
    rules: RuleSet
    library: Library
    vocabulary: Vocabulary
    members: list[Member]
    notes: list[str]
    """What an import assumed or left behind, and cautions on fighters who may not be what the user meant."""


def read_roster(file: ScenarioFile, rules: RuleSet) -> Roster:
    """The file's fighters, or an InputError with the mistakes of all its fighters, templates, weapons and armor."""
    mistakes = Mistakes()
    with located(file.path):
        library, vocabulary = _library(file, rules, mistakes)
        unused = (kind for kind in ("talent", "class", "race") if file.additions[kind] and kind not in vocabulary)
        mistakes.lines += [f"{kind}: these rules have no [[{kind}]]; leave it out" for kind in unused]
        catalog_is_sound = not mistakes.lines
        drafts = _drafts(file, rules, library, mistakes)
        vocabulary = {**vocabulary, "order": rules.actions, "fighter": [*drafts]}
        faulty = _faulty_templates(file, rules, library, vocabulary, mistakes)
        members, sides = [], dict[str, str]()
        for name, draft in drafts.items():
            origin = f" (from {file.origins[draft.group].name})" if draft.group in file.origins else ""
            where = f"fighter {draft.group if draft.grouped else name!r}{origin}"
            table = None
            with mistakes.collecting(), located(where):
                if find(str(draft.table.get("template")), faulty) is None:
                    table = merge(_for_everyone(file, rules), filled_in(draft.table, library.templates))
            with mistakes.collecting(), located(where):
                entry = _entry(table or draft.table, rules, vocabulary)  # with no sound template, his own keys alone
                if table and catalog_is_sound:
                    side = entry.side or draft.group.lower()
                    side, is_blank = sides.setdefault(fold(side), side), draft.table.keys() <= _NAME_AND_PLACE
                    recruit = library.recruit(entry, draft.table.keys())
                    members.append(Member(entry, side, recruit, draft.grouped, table, draft.group, is_blank))
        mistakes.raise_any()
        imports = [note for actor in file.actors for note in actor.notes]
        return Roster(rules, library, vocabulary, members, imports + cautions(members))


def _library(file: ScenarioFile, rules: RuleSet, mistakes: Mistakes) -> tuple[Library, Vocabulary]:
    """The catalog and its names. Faulty entries are left out, but their names stay, so fighters can be checked."""
    with suppress(InputError):
        library = rules.files.library(file.additions)
        return library, library.vocabulary()
    spells = [table for kind in book.KINDS for table in file.additions[kind]]
    added = {"spell": spells} | {kind: tables for kind, tables in file.additions.items() if kind not in book.KINDS}
    sound: dict[str, list[Table]] = {}
    for kind, tables in added.items():  # the spells come first, since a weapon may name one
        with mistakes.collecting():
            rules.files.library(sound | {kind: tables})
            sound[kind] = tables
    if "template" not in sound:
        mistakes.raise_any()
    library = rules.files.library(sound)
    vocabulary = {kind: list(names) for kind, names in library.vocabulary().items()}
    for kind in added.keys() - sound.keys():
        bundled = set(vocabulary[kind]) - {"none"}
        for names in vocabulary.values():
            if bundled.intersection(names):  # such as "hand weapon", which draws on "weapon"
                names += [str(each[key]) for each in added[kind] if (key := find("name", each))]
    return library, vocabulary


def _faulty_templates(
    file: ScenarioFile, rules: RuleSet, library: Library, vocabulary: Vocabulary, mistakes: Mistakes
) -> list[str]:
    """Check the file's own templates, and return the names of those with mistakes."""
    faulty = []
    for added in file.additions["template"]:
        name = match(str(added[match("name", added, "key")]), library.templates, "template")
        before, table = len(mistakes.lines), library.templates[name]
        with mistakes.collecting(), located(f"template {name!r}"):
            table = filled_in({"name": name, "template": name}, library.templates)
        with mistakes.collecting(), located(f"template {name!r}"):
            rules.files.fighter_model.read(table, vocabulary)
        if len(mistakes.lines) > before:
            faulty.append(name)
    return faulty


def _for_everyone(file: ScenarioFile, rules: RuleSet) -> Table:
    known = rules.files.fighter_model.known_keys()
    return {key: value for key, value in file.for_everyone.items() if fold(key) in known}


def _drafts(file: ScenarioFile, rules: RuleSet, library: Library, mistakes: Mistakes) -> dict[str, _Draft]:
    """Each fighter's own keys by his name, with overrides applied and each `count` made into that many fighters."""
    drafts: dict[str, _Draft] = {}
    used: list[Override] = []
    taken: set[str] = set()
    sides: set[str] = set()
    for_several = [None if any(map(each.for_fighter, file.fighters)) else each for each in file.overrides]

    def overridden(table: Table, *names: str) -> Table:
        own = keys_for(names, file.overrides)
        side = _side(reduce(merge, own.values(), table), names[0], library.templates)
        sides.add(side)
        chosen = keys_for([EVERYONE], for_several) | keys_for([side], for_several) | own
        used.extend(file.overrides[number] for number in chosen)
        table = reduce(merge, chosen.values(), table)
        return rules.files.fighter_model.respell(table)

    for group, table in file.fighters.items():
        with mistakes.collecting(), located(f"fighter {group!r}"):
            whole = overridden(table, group)
            count = _count(whole, library.templates)
            if len(drafts) + count > MAX_FIGHTERS:
                raise InputError(f"a scenario may have at most {MAX_FIGHTERS:,} fighters")
            for number in range(1, count + 1):
                numbered = f"{group} {number}"
                keys = whole if count == 1 else overridden(table, group, numbered) | {"name": numbered}
                if count > 1 and not _count(keys, library.templates):
                    continue
                name = FighterEntry.read({"name": keys["name"]}).name
                if fold(name) in taken:
                    raise InputError(f"two fighters are named {name!r}; rename one")
                taken.add(fold(name))
                drafts[name] = _Draft(keys, group, count > 1)
    for override in file.overrides:
        if override not in used:
            known = [*sorted(sides), *file.fighters, *drafts, "house_rules", "map", "goal"]
            mistakes.lines.append(f"{override}: {unknown(override.keys[0], known, 'fighter')}")
    return drafts


def _side(table: Table, group: str, templates: Mapping[str, Table]) -> str:
    """The side that a table's fighters are on. A bad template is reported later, with their other mistakes."""
    with suppress(InputError):
        table = filled_in(FighterEntry.respell(table), templates)
    return str(table.get(find("side", table) or "side") or group.lower())


def _count(table: Table, templates: Mapping[str, Table]) -> int:
    """How many fighters a table stands for. A bad template or count is reported later, with his other mistakes."""
    with suppress(InputError):
        table = filled_in(table, templates)
    with suppress(InputError):
        return FighterEntry.read({"name": "group", "count": table.get("count", 1)}).count
    return 1


def filled_in(table: Table, templates: Mapping[str, Table]) -> Table:
    """A fighter's table laid over his template, and over any template that this is built on."""
    seen: list[str] = []
    named = table.get("template")
    while named is not None:
        with located("template"):
            name = match(str(named), templates, "template")
            if name in seen:
                raise InputError(f"{name!r} is built on itself")
        seen.append(name)
        table = merge(templates[name], table)
        named = templates[name].get("template")
    return table | {"template": seen[0]} if seen else table


def newcomer_table(roster: Roster, keys: Table) -> Table:
    """A new fighter's keys with his template filled in, so that a recording of him needs no template."""
    return standalone(filled_in(keys, roster.library.templates))


def standalone(table: Table) -> Table:
    return {key: value for key, value in table.items() if key not in ("template", "count", "confidence")}


def newcomer(roster: Roster, table: Table) -> Entrant:
    entry = _entry(table, roster.rules, roster.vocabulary)
    if entry.at is None:
        raise InputError("a new fighter needs `at`")
    return Entrant(entry.name, entry.side or entry.name.lower(), entry.at, entry, roster.library.recruit(entry, table))


def cautions(members: Sequence[Member]) -> list[str]:
    """Notes on fighters who are valid, but may not be what the user meant."""
    notes = [f"fighter {each.entry.name!r}: {caution}" for each in members for caution in each.recruit.cautions]
    described = [each.entry.name for each in members if not each.is_blank]
    for name in dict.fromkeys(each.group for each in members if each.is_blank):
        cure = did_you_mean(name, described) or "give him a `template` or a `weapon`, or `include` his party file"
        notes.append(f"fighter {name!r}: he has only a name and a place, and so is an unarmed stranger; {cure}")
    return notes


def _entry(table: Table, rules: RuleSet, vocabulary: Vocabulary) -> FighterEntry:
    if find("orders", table) and not find("control", table):
        table = table | {"control": "script"}
    entry = rules.files.fighter_model.read(table, vocabulary)
    faults = [(n, legality.fault(rules.actions[order.do], order)) for n, order in enumerate(entry.orders, start=1)]
    if any(fault for _, fault in faults):
        raise InputError("\n".join(f"orders (item {n}): {fault}" for n, fault in faults if fault))
    return entry
