"""Reading and writing Tactics' own map format: TOML with rows of characters."""

import os.path
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, ClassVar

from pydantic import BeforeValidator, Field

from tactics.common.errors import InputError, located
from tactics.common.names import fold
from tactics.common.schema import IN_FEET, FilePath, Model, Name, Number, Pair, Table, Whole, one_of
from tactics.engine.state.setup import GROUND_RULES
from tactics.files.maps.battle_map import FLOORS, WHOLE, BattleMap, Picture, check_size
from tactics.files.maps.legend import check_rows_are_outside, legend_notes, legend_table, read_legend
from tactics.files.saving import leaving_no_strays, save
from tactics.grid import cells
from tactics.grid.terrain import Terrain

CHANGING_A_LEGEND = "to change a named map's legend, edit a copy of it: tactics map NAME -o copy.toml"
_PICTURE_SUFFIXES = {b"\x89PNG": ".png", b"RIFF": ".webp"}


def _join_rows(rows: object) -> object:
    return "\n".join(map(str, rows)) if isinstance(rows, list) else rows


def _check_four_numbers(area: object) -> object:
    if not isinstance(area, list) or len(area) != 4:
        raise InputError("must be four numbers of feet, left, top, width and height, such as [0, 0, 60, 40]")
    return area


class MapTable(Model):
    hints: ClassVar[Mapping[str, str]] = {
        fold(key): "it goes in the scenario that uses this map" for key in ("house_rules", *GROUND_RULES)
    }

    title: Name | None = None
    feet_per_char: Annotated[Whole, Field(ge=1, le=100), IN_FEET] = 1
    picture: FilePath | None = None
    picture_area: Annotated[tuple[Number, Number, Number, Number], BeforeValidator(_check_four_numbers)] | None = None
    floor: Annotated[str, one_of("floor", FLOORS)] = FLOORS[0]
    rows: Annotated[str, BeforeValidator(_join_rows)] | None = None
    size: Pair | None = None
    legend: Table = Field(default_factory=dict)


def read(table: Table, folder: Path, title: str) -> BattleMap:
    keys = MapTable.read(table)
    check_rows_are_outside(keys.legend)
    if keys.legend and keys.rows is None and not keys.size:
        raise InputError(f"this legend has no `rows` beside it; {CHANGING_A_LEGEND}")
    legend = read_legend(keys.legend)
    if keys.size and keys.rows is None:
        check_size(*keys.size)
        rows = [cells.FLOOR * keys.size[0]] * keys.size[1]
    elif keys.rows is not None and not keys.size:
        with located("rows"):
            rows = _cell_rows(keys.rows, keys.feet_per_char, legend)
    else:
        raise InputError("a map needs either `rows` or `size`, and not both")
    picture = folder / keys.picture if keys.picture else None
    if picture and not os.path.isfile(picture):  # noqa: PTH113 (Path.is_file raises on a name that is too long)
        raise InputError(f"picture: there is no file {str(picture)!r}")
    terrain = Terrain.from_rows(rows, legend)
    notes = _indentation_notes(keys.rows or "", keys.feet_per_char) + legend_notes(terrain.plan)
    plain = BattleMap(keys.title or title, terrain, Picture(picture) if picture else None, keys.floor, notes)
    with located("picture_area"):
        return plain.with_picture(picture, keys.picture_area) if picture and keys.picture_area else plain


def _cell_rows(text: str, feet_per_char: int, legend: cells.Legend) -> list[str]:
    """The typed rows as rows of 1-ft cells, all of one width. Spaces, and what a short row lacks, become wall."""
    lines = text.split("\n")
    while lines and not lines[-1].strip():
        lines.pop()
    width = max(map(len, lines), default=0)
    check_size(width * feet_per_char, len(lines) * feet_per_char)
    rows, names = [], cells.NAMES | {kind.char: kind.name for kind in legend}
    spellings = {"O": cells.OBSTACLE, "V": cells.DROP, " ": cells.WALL, "\N{NO-BREAK SPACE}": cells.WALL}
    respelled = {ord(typed): char for typed, char in spellings.items() if typed not in names}
    for number, line in enumerate(lines, start=1):
        row = line.ljust(width).translate(respelled)
        if strays := set(row) - names.keys():
            column = min(row.index(char) for char in strays)
            if row[column] == "\t":
                raise InputError(f"row {number}, column {column + 1}: a map cannot hold a tab; take the tabs out")
            if any(kind.char == row[column].swapcase() for kind in legend):
                raise InputError(
                    f"row {number}, column {column + 1}: {row[column]!r} is no map character; the legend has "
                    f"{row[column].swapcase()!r}, and letter case counts in a map"
                )
            known = ", ".join(f"{char} {name}" for char, name in names.items())
            raise InputError(
                f"row {number}, column {column + 1}: {row[column]!r} is no map character; use {known}, "
                f'or give it a meaning under [legend."{row[column]}"]'
            )
        rows += [row.translate({ord(char): char * feet_per_char for char in names})] * feet_per_char
    return rows


def _indentation_notes(text: str, feet_per_char: int) -> tuple[str, ...]:
    """A warning if every row starts with spaces, which were probably meant as layout but are read as wall."""
    indents = [len(line) - len(line.lstrip()) for line in text.split("\n") if line.strip()]
    if not (spaces := min(indents, default=0)):
        return ()
    return (
        f"Every row of the map is indented, and a space is wall, so the map begins with {spaces * feet_per_char} ft "
        "of wall on the left, and every x counts from there. If that is not meant, take the indentation out.",
    )


def write(battle_map: BattleMap, path: Path) -> None:
    """Write the map as a TOML file, and copy its picture into the same folder."""
    from tactics.files.editing.amending import amended

    with leaving_no_strays():
        save(path, amended("", {}, {"title": battle_map.title, **table_of(battle_map, path)}).encode("utf-8"))


def table_of(battle_map: BattleMap, path: Path, feet_per_char: int = 1) -> Table:
    """The map's TOML keys, for a file to be saved at `path`.

    The rows are written at `feet_per_char` if that loses no detail, and otherwise at 1 ft. A picture that is not
    under the file's folder is copied into that folder.
    """
    table: Table = {}
    if picture := battle_map.picture:
        table["picture"] = _relative_picture_path(picture, path)
        if picture.covers != WHOLE:
            table["picture_area"] = list(battle_map.picture_area_ft)
    table["floor"] = battle_map.floor
    rows, legend = battle_map.terrain.drawn, battle_map.terrain.plan.legend
    table |= {"legend": legend_table(legend)} if legend else {}
    coarse = "".join(f"{row[::feet_per_char]}\n" for row in rows[::feet_per_char])
    if feet_per_char > 1 and tuple(_cell_rows(coarse, feet_per_char, legend)) == rows:
        return table | {"feet_per_char": feet_per_char, "rows": coarse}
    return table | {"rows": "".join(f"{row}\n" for row in rows)}


def _relative_picture_path(picture: Picture, path: Path) -> str:
    """The picture's path from the folder of the map at `path`. A picture from elsewhere is first copied there."""
    folder = path.parent.resolve()
    if isinstance(picture.source, Path) and picture.source.resolve().is_relative_to(folder):
        return picture.source.resolve().relative_to(folder).as_posix()
    data = picture.data()
    copy = _free_name(path, _PICTURE_SUFFIXES.get(data[:4], ".jpg"), data)
    save(copy, data)
    return copy.name


def _free_name(path: Path, suffix: str, data: bytes) -> Path:
    """A path for the picture's copy that overwrites no other file, since the user named only the map."""
    picture, number = path.with_suffix(suffix), 1
    while picture.is_dir() or (picture.exists() and picture.read_bytes() != data):
        number += 1
        picture = path.with_name(f"{path.stem}-{number}{suffix}")
    return picture
