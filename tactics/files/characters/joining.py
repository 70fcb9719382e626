"""Bringing a party's fighters and catalog entries into the lab's draft, or into another party."""

from collections.abc import Mapping
from pathlib import Path

from tactics import rulesets
from tactics.common.names import find, fold
from tactics.common.schema import Table
from tactics.files.characters.boxes import value_at, with_value
from tactics.files.editing.amending import name_of
from tactics.files.editing.draft import Draft
from tactics.files.scenario_parts.scenario_file import ScenarioFile
from tactics.files.sources import bundled_maps, read_source

_MAP_OF_A_NEW_LAB = "courtyard"


def catalog_with(document: Table, additions: Mapping[str, list[Table]]) -> dict[str, list[Table]]:
    """Each kind of catalog entry that `additions` adds to, with the document's own entries and then the new ones."""
    catalog = {}
    for kind, tables in additions.items():
        own = document.get(kind, [])
        own = [own] if isinstance(own, dict) else own
        if new := [each for each in tables if each not in own]:
            catalog[kind] = [*own, *new]
    return catalog


def joined(draft: Draft, party: ScenarioFile, *, replacing: bool = False) -> Draft:
    """The draft with the party in it. With `replacing`, a fighter takes the place of one who has his name."""
    if catalog := catalog_with(draft.document, party.additions):
        draft = draft.with_setting(catalog)
    document = draft.flattened() if replacing else draft.document
    there = [name_of(each) for each in document["fighter"]] if replacing else []
    again = {fold(name): keys for name, keys in party.fighters.items() if find(name, there)}
    draft = draft.with_newcomers([keys for name, keys in party.fighters.items() if fold(name) not in again])
    if not again:
        return draft

    def renewed(old: Table) -> Table:
        keys, name = again.get(fold(name_of(old))), name_of(old)
        if keys is None:
            return old
        stays = name in draft.points and value_at(keys, ["count"]) in (None, 1)
        return with_value(keys, ["at"], list(draft.place_for(keys, draft.points[name], but=name)) if stays else None)

    document = draft.flattened()
    return Draft.of(document | {"fighter": list(map(renewed, document["fighter"]))}, draft.map, draft.scenario.path)


def new_lab(party: ScenarioFile, rules: str) -> Draft:
    """A draft of the party in a courtyard. If they are all on one side, they are given a foe."""
    fighters = [with_value(keys, ["at"], None) for keys in party.fighters.values()]
    sides = {fold(str(value_at(keys, ["side"]) or name)) for name, keys in party.fighters.items()}
    if len(sides) < 2:
        foe = rulesets.character_forms()[rules].sparring_partner
        name = f"Rival {foe['name']}" if find(foe["name"], party.fighters) else foe["name"]
        fighters.append(foe | {"name": name, "side": "rivals" if "foes" in sides else "foes", "count": len(fighters)})
    catalog = {kind: tables for kind, tables in party.additions.items() if tables}
    document = {"title": "A trial in the courtyard", "rules": rules, **catalog, "fighter": fighters}
    return Draft.of(document, read_source(bundled_maps()[_MAP_OF_A_NEW_LAB]).as_map(), Path("lab"))
