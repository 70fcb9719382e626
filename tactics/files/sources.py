"""Finding a scenario or map by its name, telling its format from its content, and calling the right importer."""

import os.path
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Any, ClassVar, Literal

from pydantic import AfterValidator

from tactics.common.errors import InputError, located
from tactics.common.names import find, fold, unknown
from tactics.common.resources import bundled
from tactics.common.schema import IN_FEET, FilePath, Model, Number, Table, merge
from tactics.files.characters.foundry import is_actor_or_item, party_of
from tactics.files.documents import read_document
from tactics.files.maps import map_file
from tactics.files.maps.battle_map import PICTURE_SUFFIXES, BattleMap, Picture
from tactics.files.scenario_parts.unsupported import identify

Kind = Literal["toml", "recording", "picture", "uvtt", "foundry", "tiled", "watabou", "donjon", "donjon-tsv", "actor"]
_TELLTALE_KEYS: tuple[tuple[Kind, set[str]], ...] = (
    ("recording", {"format", "events"}),
    ("recording", {"format", "tactics"}),
    ("uvtt", {"resolution"}),
    ("tiled", {"layers", "tilewidth"}),
    ("foundry", {"width", "walls"}),
    ("foundry", {"width", "grid"}),
    ("foundry", {"scenes"}),
    ("watabou", {"rects"}),
    ("donjon", {"cells", "cell_bit"}),
    ("donjon", {"cells", "rooms"}),
)
_FORMATS = (
    "a scenario or map in TOML, a recording, a picture, a Universal VTT map, a Foundry VTT scene or actor, "
    "a Tiled map, the JSON of Watabou's One Page Dungeon, or donjon's JSON or TSV"
)


def bundled_maps() -> dict[str, Path]:
    return _by_name(bundled("maps"))


def bundled_scenarios() -> dict[str, Path]:
    return _by_name(bundled("maps") / "scenarios")


def _by_name(folder: Path) -> dict[str, Path]:
    return {path.stem: path for path in sorted(folder.glob("*.toml"), key=lambda path: path.stem)}


def locate(name: str, known: dict[str, Path], kind: str, folder: Path = Path()) -> Path:
    """The bundled file called `name` in `known`, or else the file at the path `name`, relative to `folder`."""
    if bundled_name := find(name, known):
        return known[bundled_name]
    path = folder / os.path.expanduser(name)  # noqa: PTH111 (Path.expanduser raises on a name such as "~x")
    if os.path.exists(path):  # noqa: PTH110 (Path.exists raises on a name that is too long)
        return path
    if path.suffix or len(Path(name).parts) > 1:
        raise InputError(f"there is no file {str(path)!r}")
    raise InputError(unknown(name, known, kind))


def check_scale(feet_per_square: float) -> float:
    if not 0 < feet_per_square <= 100:
        raise InputError(f"must be more than 0 and at most 100, not {feet_per_square:g}")
    return feet_per_square


class ImportChoices(Model):
    feet_per_square: Annotated[Number, AfterValidator(check_scale), IN_FEET] | None = None
    layer: str | None = None


class _NamedMap(ImportChoices):
    hints: ClassVar[Mapping[str, str]] = {"legend": map_file.CHANGING_A_LEGEND}

    file: FilePath


@dataclass(frozen=True, slots=True)
class Source:
    """A file that has been parsed and whose format is known, but whose keys have not been checked."""

    path: Path
    document: Any
    kind: Kind
    """The `document` of an "actor" has the keys of a party file."""
    notes: tuple[str, ...] = ()
    """What was assumed or left behind in reading an actor."""

    @property
    def is_map(self) -> bool:
        if self.kind != "toml":
            return self.kind not in ("recording", "actor")
        keys = set(map(fold, self.document))
        has_ground = bool(keys & {"rows", "size"}) or ("legend" in keys and "map" not in keys)
        return has_ground and "fighter" not in keys

    def layers_to_choose(self) -> list[str]:
        """The layer names of a Tiled map whose walls cannot be found until the user picks a layer.

        Empty for any other file, even a faulty one: `as_map` reports the fault.
        """
        if self.kind == "tiled":
            from tactics.files.importers.tiled import importer

            with suppress(InputError):
                return importer.layers_to_choose(self.document, self.path)
        return []

    def as_map(self, feet_per_square: float | None = None, layer: str | None = None) -> BattleMap:
        return replace(self._map(feet_per_square, layer), path=self.path)

    def _map(self, feet_per_square: float | None, layer: str | None) -> BattleMap:
        """Run this format's importer. Each is imported only when needed, since every command loads this module."""
        with located(self.path):
            if self.kind == "actor":
                raise InputError("this is a Foundry VTT actor, not a map; bring him in with `include`")
            if not self.is_map:
                raise InputError("this is not a map: it has no `rows` or `size`")
            if layer is not None and self.kind not in ("tiled", "foundry"):
                raise InputError("only a Tiled map or a Foundry VTT scene has layers to choose from")
            match self.kind:
                case "picture":
                    from tactics.files.importers import plain_picture

                    return plain_picture.read(self.path, feet_per_square)
                case "uvtt":
                    from tactics.files.importers import uvtt

                    return uvtt.read(self.document, self.path, feet_per_square)
                case "foundry":
                    from tactics.files.importers.foundry import importer as foundry

                    return foundry.read(self.document, self.path, feet_per_square, layer)
                case "tiled":
                    from tactics.files.importers.tiled import importer

                    return importer.read(self.document, self.path, feet_per_square, layer)
                case "watabou":
                    from tactics.files.importers import watabou

                    return watabou.read(self.document, self.path, feet_per_square)
                case "donjon":
                    from tactics.files.importers import donjon

                    return donjon.read(self.document, self.path, feet_per_square)
                case "donjon-tsv":
                    from tactics.files.importers import donjon

                    return donjon.read_tsv(self.document["squares"], self.path, feet_per_square)
            return map_file.read(self.document, self.path.parent, self.path.stem)


def read_source(path: Path) -> Source:
    with located(path):
        try:
            return _parsed(path)
        except InputError:
            if what := identify(path):
                raise InputError(f"this is {what}") from None
            raise


def _parsed(path: Path) -> Source:
    if path.suffix.lower() in PICTURE_SUFFIXES:
        Picture(path).size()  # refuses a damaged one
        return Source(path, {}, "picture")
    document, syntax = read_document(path)
    if syntax == "toml":
        return Source(path, document, "toml")
    if syntax == "tsv":
        return Source(path, document, "donjon-tsv")
    for kind, keys in _TELLTALE_KEYS:
        if keys <= document.keys():
            return Source(path, document, kind)
    if is_actor_or_item(document):
        party, notes = party_of(document)
        return Source(path, party, "actor", notes)
    if "tilewidth" in document:
        raise InputError("this is a Tiled tileset; give the map that uses it")
    raise InputError(f"this is not a format that Tactics reads; give {_FORMATS}")


def load_map(named: str | Table, folder: Path, title: str, choices: Table | None = None) -> BattleMap:
    """The map that a scenario's `map` key gives.

    `named` is a bundled name, a path from `folder`, a table with a `file`, or a table with a map file's keys.
    `choices` may hold a layer and a scale, which override the table's.
    """
    table = merge({"file": named} if isinstance(named, str) else named, choices or {})
    if not any(find(key, table) for key in _NamedMap.model_fields) or find("rows", table) or find("size", table):
        return map_file.read(table, folder, title)
    keys = _NamedMap.read(table)
    return read_source(locate(keys.file, bundled_maps(), "map", folder)).as_map(keys.feet_per_square, keys.layer)
