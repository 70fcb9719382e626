"""Finding the file that a name means, and telling what is in it by its content."""

import json
import os.path
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from tactics.common.errors import InputError, located
from tactics.common.names import find, fold, unknown
from tactics.common.resources import bundled, parse_toml, read_text
from tactics.common.schema import Table
from tactics.files import map_file
from tactics.files.battle_map import BattleMap
from tactics.files.importers import uvtt

FEET_PER_SQUARE = 5
_FORMATS = "a scenario or map in TOML, a recording, or a Universal VTT map (.dd2vtt, .uvtt, .df2vtt)"


def bundled_maps() -> dict[str, Path]:
    return _by_name(bundled("maps"))


def bundled_scenarios() -> dict[str, Path]:
    return _by_name(bundled("maps") / "scenarios")


def _by_name(folder: Path) -> dict[str, Path]:
    return {path.stem: path for path in sorted(folder.glob("*.toml"), key=lambda path: path.stem)}


def locate(name: str, known: dict[str, Path], kind: str, folder: Path = Path()) -> Path:
    """A bundled name, or else a path from `folder`."""
    if bundled_name := find(name, known):
        return known[bundled_name]
    path = folder / os.path.expanduser(name)  # noqa: PTH111 (Path.expanduser raises on a name such as "~x")
    if os.path.exists(path):  # noqa: PTH110 (Path.exists raises on a name that is too long)
        return path
    if path.suffix or len(Path(name).parts) > 1:
        raise InputError(f"there is no file {str(path)!r}")
    raise InputError(unknown(name, known, kind))


@dataclass(frozen=True, slots=True)
class Source:
    path: Path
    document: Any
    kind: Literal["toml", "uvtt", "recording"]

    @property
    def is_map(self) -> bool:
        keys = set(map(fold, self.document)) if self.kind == "toml" else set()
        return self.kind == "uvtt" or (bool(keys & {"rows", "size"}) and "fighter" not in keys)

    def layers_to_choose(self) -> list[str]:
        """The layers of a map that cannot be read until one of them is named as its walls."""
        return []

    def as_map(self, feet_per_square: float | None = None, layer: str | None = None) -> BattleMap:
        with located(self.path):
            if layer is not None:
                raise InputError("only a Tiled map has layers to choose from")
            if self.kind == "uvtt":
                return uvtt.read(self.document, self.path, feet_per_square or FEET_PER_SQUARE)
            if not self.is_map:
                raise InputError("this is not a map: it has no `rows` or `size`")
            return map_file.read(self.document, self.path.parent, self.path.stem)


def read_source(path: Path) -> Source:
    with located(path):
        text = read_text(path)
        opening = text.lstrip()[:1]
        if opening not in ("{", "<"):
            return Source(path, parse_toml(text), "toml")
        document = _parse_json(text) if opening == "{" else None
        if isinstance(document, dict) and {"format", "events"} <= document.keys():
            return Source(path, document, "recording")
        if not uvtt.recognizes(document):
            raise InputError(f"this is not a format that Tactics reads; give {_FORMATS}")
        return Source(path, document, "uvtt")


def _parse_json(text: str) -> Any:
    try:
        return json.loads(text)
    except ValueError as error:
        raise InputError(f"this is not valid JSON, and may have been cut off: {error}") from None
    except RecursionError:
        raise InputError("its lists or tables are nested too deeply") from None


def load_map(named: str | Table, folder: Path, title: str) -> BattleMap:
    """A scenario's `map`: a bundled name, a path from `folder`, or a table as in a map file."""
    if isinstance(named, dict):
        return map_file.read(named, folder, title)
    return read_source(locate(named, bundled_maps(), "map", folder)).as_map()
