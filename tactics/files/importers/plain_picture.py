"""Importer for a plain picture: open floor under the picture, at the scale that the file's name gives."""

import math
import re
from collections.abc import Iterator
from pathlib import Path

from tactics.files.importers.common import clean_label
from tactics.files.maps.battle_map import BattleMap, Picture, check_size
from tactics.grid import cells
from tactics.grid.terrain import Terrain

NO_WALLS = "A picture has no walls; trace them in the lab."
_NO_SCALE = "The picture's name gives no scale"
_USUAL_SQUARE_FT, _GUESSED_SQUARES = 5, 30
_MOST_SQUARES = 200
"""Ours: larger numbers in a name are pixels."""
_MOST_STRETCH = 1.1
_SIZE = re.compile(
    r"(?<![\d.])(\d{1,5}(?:\.\d{1,2})?) ?[x\N{MULTIPLICATION SIGN}] ?(\d{1,5}(?:\.\d{1,2})?)(?!\d)"
    r"(?:[ _-]?(px|ft|feet)(?![a-z]))?",
    re.IGNORECASE,
)
_PIXELS_A_SQUARE = re.compile(r"(?<![\d.])(\d{2,3})[ _-]?(?:ppi|dpi|pps|ppg|px)(?![a-z])", re.IGNORECASE)
_EMPTY_BRACKETS = re.compile(r"[(\[]\W*[)\]]")


def read(path: Path, feet_per_square: float | None) -> BattleMap:
    picture, square_ft = Picture(path), feet_per_square or _USUAL_SQUARE_FT
    pixels = picture.size()
    if named := min(_named_squares(path.stem, pixels, square_ft), key=lambda each: _rank(each, pixels), default=None):
        across, down = named
        note = f"By its name the picture is {across:.4g} x {down:.4g} squares of {square_ft:g} ft."
        if _stretch(named, pixels) > _MOST_STRETCH:
            note += f" That is not the shape of its {pixels[0]:,} x {pixels[1]:,} pixels, so it is stretched."
    else:
        across, down = (_GUESSED_SQUARES * each / max(pixels) for each in pixels)
        note = f"{_NO_SCALE}, such as 30x20 or 70ppi, so its longer side is taken as {_GUESSED_SQUARES} squares."
    width, height = (max(1, round(each * square_ft)) for each in (across, down))
    check_size(width, height)
    terrain = Terrain.from_rows([cells.FLOOR * width] * height)
    return BattleMap(_title(path.stem), terrain, picture, notes=(note, NO_WALLS))


def has_guessed_scale(battle_map: BattleMap) -> bool:
    return any(note.startswith(_NO_SCALE) for note in battle_map.notes)


def _named_squares(name: str, pixels: tuple[int, int], square_ft: float) -> Iterator[tuple[float, float]]:
    """Each size in squares that the name may mean, the likelier first."""
    for first, second, unit in _SIZE.findall(name):
        size, is_feet = (float(first), float(second)), unit.lower() in ("ft", "feet")
        is_pixels = unit.lower() == "px" or sorted(size) == sorted(pixels) or max(size) > _MOST_SQUARES
        if min(size) >= 1 and (is_feet or not is_pixels):
            across, down = (each / square_ft if is_feet else each for each in size)
            yield from ((across, down), (down, across))
    for each in map(int, _PIXELS_A_SQUARE.findall(_SIZE.sub(" ", name))):
        if 0 < 2 * each <= min(pixels) and max(pixels) <= each * _MOST_SQUARES:
            yield pixels[0] / each, pixels[1] / each


def _stretch(squares: tuple[float, float], pixels: tuple[int, int]) -> float:
    """By how many times the picture must be stretched one way to cover these squares."""
    return math.exp(abs(math.log(squares[0] * pixels[1] / (squares[1] * pixels[0]))))


def _rank(squares: tuple[float, float], pixels: tuple[int, int]) -> float:
    """Lower for a size that suits the picture's shape better. All that suit it well enough rank alike."""
    return max(round(_stretch(squares, pixels), 6), _MOST_STRETCH)


def _title(name: str) -> str:
    words = _EMPTY_BRACKETS.sub(" ", _PIXELS_A_SQUARE.sub(" ", _SIZE.sub(" ", name)).replace("_", " "))
    title = clean_label(" ".join(words.split()).strip(" -.,")) or clean_label(name) or "Picture"
    return title[0].upper() + title[1:]
