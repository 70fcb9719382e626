"""Opening a draft from a scenario or map file, and saving it back."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path

from tactics.common.errors import InputError, located
from tactics.common.names import find
from tactics.common.resources import bundled, parse_toml, read_text
from tactics.common.schema import Table
from tactics.common.typed import typed_path
from tactics.files.editing.amending import amended
from tactics.files.editing.draft import Draft
from tactics.files.editing.map_merging import map_keys
from tactics.files.maps import map_file
from tactics.files.maps.battle_map import BattleMap
from tactics.files.saving import check_output, leaving_no_strays, save
from tactics.files.scenario import LENDS_FIGHTERS, scenario_from
from tactics.files.scenario_parts.scenario_file import read_scenario_file
from tactics.files.sources import Source, bundled_maps, bundled_scenarios, locate, read_source


@dataclass(frozen=True, slots=True)
class Home:
    """The user's own files, and what they held when they were last read or written."""

    path: Path | None = None
    document: Table | None = None
    map_path: Path | None = None
    """The map's file, if it is in our own format. An imported map is never written over."""
    map_name: str | None = None
    """The map's name, if it is a bundled one."""
    map: BattleMap | None = None


def open_draft(source: Source, overrides: Sequence[str] = ()) -> tuple[Draft, Home]:
    """A draft and its files. With overrides it has no files, so that saving cannot slip them into the user's own."""
    if source.kind == "picture" and not overrides:
        return Draft.empty(source.as_map()), Home()
    scenario = scenario_from(source, overrides, unfinished=True)
    if source.kind == "picture":
        return Draft.empty(scenario.map), Home()
    if overrides:
        return Draft.copy_of(scenario), Home()
    if source.is_map:
        return on_bare_map(scenario.map), home_of_map(source, scenario.map)
    draft = Draft.of(source.document, scenario.map, source.path)
    named, home = source.document[find("map", source.document)], Home(map=scenario.map)
    if isinstance(named, str):
        home = home_of_map(
            read_source(locate(typed_path(named), bundled_maps(), "map", source.path.parent)), scenario.map
        )
    return draft, home if _is_bundled(source.path) else replace(home, path=source.path, document=draft.document)


def on_bare_map(battle_map: BattleMap) -> Draft:
    lender = read_source(bundled_scenarios()[LENDS_FIGHTERS])
    return Draft.of(lender.document, scenario_from(lender).map, lender.path).on_another_map(battle_map)


def home_of_map(source: Source, battle_map: BattleMap) -> Home:
    if _is_bundled(source.path):
        return Home(map_name=source.path.stem, map=battle_map)
    return Home(map_path=source.path if source.kind == "toml" else None, map=battle_map)


def save_draft(draft: Draft, home: Home, path: Path) -> Home:
    """Write a draft to `path`. Under a new name it keeps the old file's comments, and gets its own copy of the map."""
    if path.suffix.lower() != ".toml":
        raise InputError(f"{path}: a scenario is written as TOML; end the name in .toml")
    if home.map_path and path.resolve() == home.map_path.resolve():
        raise InputError(f"{path}: that is the map's own file; give the scenario another name")
    file = read_scenario_file(Source(draft.scenario.path, draft.document, "toml"))
    if path.resolve() in file.paths - {file.path.resolve()}:
        raise InputError(f"{path}: the scenario includes that file; give the scenario another name")
    beside = path.parent.resolve() == draft.scenario.path.parent.resolve()
    document = draft.document if beside else draft.flattened()
    text = _text_of(home.path) if home.path and home.path.is_file() else ""
    on_disk = parse_toml(text)
    named = on_disk.get(find("map", on_disk) or "")
    before = (home.document or {}) | {"map": named} if text else {}
    document = {key: value for key, value in document.items() if key != "fighter" or value}
    check_output(path, ())
    with leaving_no_strays():
        named, home = _save_map(draft.map, home, path, named)
        save(path, amended(text, before, _in_order(document | {"map": named})).encode("utf-8"))
    return replace(home, path=path, document=document, map=draft.map)


def _save_map(battle_map: BattleMap, home: Home, path: Path, named: object) -> tuple[object, Home]:
    """Write the map if need be. Returns the value for the scenario's `map` key, and the updated home."""
    unchanged, in_place = battle_map == home.map, home.path is None or home.path.resolve() == path.resolve()
    beside = home.path and home.path.parent.resolve() == path.parent.resolve()
    if unchanged and named and (in_place or (beside and not home.map_path)):
        return named, home
    if unchanged and home.map_name:
        return home.map_name, home
    if isinstance(named, dict) and (find("rows", named) or find("size", named)):
        return map_keys(named, battle_map, home.map if in_place or unchanged else None, path), home
    if home.map_path and home.map_path.is_file() and in_place:
        if not unchanged:
            text = _text_of(home.map_path)
            keys = map_keys(parse_toml(text), battle_map, home.map, home.map_path)
            save(home.map_path, amended(text, parse_toml(text), keys).encode("utf-8"))
        return named or _seen_from(home.map_path, path), home
    names = (f"{path.stem}-map{f'-{number}' * (number > 1)}.toml" for number in count(1))
    own = next(each for each in map(path.with_name, names) if not each.exists())
    map_file.write(battle_map, own)
    return own.name, replace(home, map_path=own, map_name=None)


def _text_of(path: Path) -> str:
    """A file's text. Refused if it is no longer valid TOML, since writing over it would lose the user's work."""
    with located(path):
        text = read_text(path)
        parse_toml(text)
    return text


def _seen_from(target: Path, path: Path) -> str:
    target, folder = target.resolve(), path.parent.resolve()
    return (target.relative_to(folder) if target.is_relative_to(folder) else target).as_posix()


def _in_order(document: Table) -> Table:
    return dict(sorted(document.items(), key=lambda pair: pair[0] == "fighter"))


def _is_bundled(path: Path) -> bool:
    return path.resolve().is_relative_to(bundled("maps").resolve())
