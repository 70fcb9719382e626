"""Universal VTT: Dungeondraft, Dungeon Alchemist, DungeonFog, Arkenforge."""

from itertools import pairwise
from pathlib import Path, PureWindowsPath
from typing import Annotated, Any

from pydantic import ConfigDict, Field

from tactics.common.schema import Model, Number, Table
from tactics.files.battle_map import BattleMap, Picture
from tactics.files.importers.canvas import Canvas
from tactics.grid import cells
from tactics.grid.lines import Spot

_PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp")
Squares = Annotated[Number, Field(ge=-1e6, le=1e6)]


class _Loose(Model):
    model_config = ConfigDict(extra="ignore")


class _Point(_Loose):
    x: Squares
    y: Squares


class _Resolution(_Loose):
    map_origin: _Point | None = None
    map_size: _Point


class _Portal(_Loose):
    bounds: Annotated[list[_Point], Field(min_length=2)]
    closed: bool = True


class _File(_Loose):
    resolution: _Resolution
    line_of_sight: list[list[_Point]] | None = None
    objects_line_of_sight: list[list[_Point]] | None = None
    portals: list[_Portal] | None = None
    image: str | None = None


def recognizes(document: Any) -> bool:
    return isinstance(document, dict) and "resolution" in document


def read(document: Table, path: Path, feet_per_square: float) -> BattleMap:
    file = _File.read(document)
    origin, size = file.resolution.map_origin or _Point(x=0, y=0), file.resolution.map_size
    canvas = Canvas(size.x * feet_per_square, size.y * feet_per_square)

    def feet(point: _Point) -> Spot:
        return round((point.x - origin.x) * feet_per_square, 7), round((point.y - origin.y) * feet_per_square, 7)

    for polyline in (*(file.line_of_sight or ()), *(file.objects_line_of_sight or ())):
        for start, end in pairwise(polyline):
            canvas.segment(feet(start), feet(end), cells.WALL)
    open_portals = 0
    for portal in file.portals or ():
        kind = cells.CLOSED_DOOR if portal.closed else cells.OPEN_DOOR
        open_portals += canvas.segment(feet(portal.bounds[0]), feet(portal.bounds[-1]), kind) and not portal.closed
    notes = [f"A square is taken as {feet_per_square:g} ft; the file has no scale of its own.", *canvas.notes()]
    if open_portals:
        notes.append(f"{open_portals} open portals are taken as open doors; from Dungeondraft, they may be windows.")
    picture = _picture(file.image or "", path, notes)
    return BattleMap(path.stem, canvas.terrain(), picture, notes=tuple(notes))


def _picture(image: str, path: Path, notes: list[str]) -> Picture | None:
    if not image[-5:].lower().endswith(_PICTURE_SUFFIXES):
        return Picture(image.rpartition(",")[2]) if image else None
    beside = path.parent / PureWindowsPath(image).name
    if beside.is_file():
        return Picture(beside)
    notes.append(f"Its picture, {beside.name!r}, is not beside the file.")
    return None
