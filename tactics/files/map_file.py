"""Our own map format."""

from pathlib import Path
from typing import Annotated

from pydantic import BeforeValidator, Field

from tactics.common.errors import InputError, located
from tactics.common.schema import Model, Name, Pair, Table, Whole, one_of
from tactics.files.battle_map import FLOORS, BattleMap, Picture, check_size
from tactics.files.saving import save
from tactics.grid import cells
from tactics.grid.terrain import Terrain

_PICTURE_SUFFIXES = {b"\x89PNG": ".png", b"RIFF": ".webp"}


def _joined(rows: object) -> object:
    return "\n".join(map(str, rows)) if isinstance(rows, list) else rows


class MapTable(Model):
    title: Name | None = None
    feet_per_char: Annotated[Whole, Field(ge=1, le=100)] = 1
    picture: str | None = None
    floor: Annotated[str, one_of("floor", FLOORS)] = FLOORS[0]
    rows: Annotated[str, BeforeValidator(_joined)] | None = None
    size: Pair | None = None


def read(table: Table, folder: Path, title: str) -> BattleMap:
    keys = MapTable.read(table)
    if keys.size and keys.rows is None:
        check_size(*keys.size)
        rows = [cells.FLOOR * keys.size[0]] * keys.size[1]
    elif keys.rows is not None and not keys.size:
        with located("rows"):
            rows = _rows(keys.rows, keys.feet_per_char)
    else:
        raise InputError("a map needs either `rows` or `size`, and not both")
    picture = folder / keys.picture if keys.picture else None
    if picture and not picture.is_file():
        raise InputError(f"picture: there is no file {str(picture)!r}")
    return BattleMap(keys.title or title, Terrain.from_rows(rows), Picture(picture) if picture else None, keys.floor)


def _rows(text: str, feet_per_char: int) -> list[str]:
    lines = text.split("\n")
    while lines and not lines[-1].strip():
        lines.pop()
    width = max(map(len, lines), default=0)
    check_size(width * feet_per_char, len(lines) * feet_per_char)
    rows = []
    for number, line in enumerate(lines, start=1):
        row = line.replace("O", cells.OBSTACLE).replace("\N{NO-BREAK SPACE}", " ").ljust(width).replace(" ", cells.WALL)
        if strays := set(row) - cells.NAMES.keys():
            column = min(row.index(char) for char in strays)
            known = ", ".join(f"{char} {name}" for char, name in cells.NAMES.items())
            raise InputError(f"row {number}, column {column + 1}: {row[column]!r} is no map character; use {known}")
        rows += [row.translate({ord(char): char * feet_per_char for char in cells.NAMES})] * feet_per_char
    return rows


def write(battle_map: BattleMap, path: Path) -> None:
    """Write the map, and its picture beside it."""
    import tomlkit

    document = tomlkit.document()
    document["title"] = battle_map.title
    if battle_map.picture:
        data = battle_map.picture.data()
        picture = _free_name(path, _PICTURE_SUFFIXES.get(data[:4], ".jpg"), data)
        save(picture, data)
        document["picture"] = picture.name
    document["floor"] = battle_map.floor
    document["rows"] = tomlkit.string("\n".join((*battle_map.terrain.rows, "")), multiline=True)
    save(path, tomlkit.dumps(document).encode("utf-8"))


def _free_name(path: Path, suffix: str, data: bytes) -> Path:
    """The user named only the map, so its picture must not take the place of another file."""
    picture, number = path.with_suffix(suffix), 1
    while picture.is_dir() or (picture.exists() and picture.read_bytes() != data):
        number += 1
        picture = path.with_name(f"{path.stem}-{number}{suffix}")
    return picture
