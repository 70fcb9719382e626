"""Recognizing a file that Tactics cannot open, so that the error can say what it is and what to give instead."""

import os.path
import re
from pathlib import Path

from tactics.files.maps.battle_map import PICTURE_SUFFIXES

_HEAD_BYTES = 2048
_PICTURE = rb"\x89PNG|\xff\xd8\xff|RIFF....WEBP"
_FROM_FOUNDRY = "in Foundry, right-click the scene, choose Export Data, and give that .json file"
_AS_PICTURE = "open that in the lab, and trace the walls there"
_AS_TEXT = "save it as plain text (UTF-8) with a name that ends in .toml"
_FOUNDRY_DATABASE = f"a Foundry VTT database, not a single scene; {_FROM_FOUNDRY}"
_DATABASES = {
    "scenes": _FOUNDRY_DATABASE,
    "actors": f"a Foundry VTT database, not a single actor; {_FROM_FOUNDRY.replace('scene', 'actor')}",
}
_DUNGEONDRAFT = "a Dungeondraft working file; in Dungeondraft, export it as Universal VTT, and give the .dd2vtt file"
_DUNGEON_SCRAWL = (
    f"a Dungeon Scrawl working file; export it as Universal VTT if you can, or else export a PNG, {_AS_PICTURE}"
)
_TILED_WORLD = "a Tiled world or project; give one of its maps, a .tmx or .tmj file"
_TILED_TEMPLATE = "a Tiled object template; give the map that uses it"

_BY_SUFFIX = {
    ".ldb": _FOUNDRY_DATABASE,
    ".dungeondraft_map": _DUNGEONDRAFT,
    ".ds": _DUNGEON_SCRAWL,
    ".dam": "a Dungeon Alchemist working file; export it as Universal VTT or for Foundry, and give that file",
    ".wonderdraft_map": f"a Wonderdraft working file; export a PNG, {_AS_PICTURE}",
    ".rpmap": f"a MapTool map; export a PNG, {_AS_PICTURE}",
    ".world": _TILED_WORLD,
    ".tiled-project": _TILED_WORLD,
    ".tx": _TILED_TEMPLATE,
    ".tj": _TILED_TEMPLATE,
    **dict.fromkeys((".doc", ".docx", ".odt", ".pages"), f"a word processor's document; {_AS_TEXT}"),
}
_BY_CONTENT = {
    rb"\{\\rtf": f"rich text (RTF); {_AS_TEXT}. In TextEdit, first choose Format > Make Plain Text",
    rb'\s*\{\s*"header"\s*:.*"creation_build"': _DUNGEONDRAFT,
    _PICTURE: "a picture under another ending; give it a name that ends in .png, .jpg or .webp",
    rb"GIF8[79]a|BM....\0\0\0\0|II\*\0|MM\0\*|8BPS|....ftyp(hei[cx]|mif1|avif)": (
        f"a picture that is not a PNG, JPEG or WebP; save it as a JPEG or PNG, {_AS_PICTURE}"
    ),
    rb"%PDF": f"a PDF; for a map, save the page as a PNG, {_AS_PICTURE}",
    rb"PK\x03\x04": "a ZIP archive; unpack it, and give the map or scenario that is inside",
    rb"(?i)\s*<(!doctype html|html)": "a web page; download the file itself (on GitHub, with Raw), not its page",
    rb"\s*(<[?!][^>]*>\s*)*<svg": f"an SVG drawing; export the map as JSON, or export a PNG, {_AS_PICTURE}",
    rb"version \S+git-lfs": "a Git LFS pointer, not the file itself; fetch the file with `git lfs pull`",
}


def identify(path: Path) -> str | None:
    """What a file that failed to open is, and what to give instead; or None if it is of no kind that we know."""
    if os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises on a name that is too long)
        return _DATABASES[path.name] if path.name in _DATABASES and (path / "CURRENT").exists() else None
    if not (head := _head(path)):
        return None
    if path.suffix.lower() == ".db" and head.startswith(b"{"):
        return _DATABASES.get(path.stem, _FOUNDRY_DATABASE)
    if path.suffix.lower() in PICTURE_SUFFIXES and re.match(_PICTURE, head, re.DOTALL):
        return None
    by_content = (what for start, what in _BY_CONTENT.items() if re.match(start, head, re.DOTALL))
    return _BY_SUFFIX.get(path.suffix.lower()) or next(by_content, None)


def _head(path: Path) -> bytes:
    """The first bytes of a regular file. Empty for anything else, such as a pipe, which cannot be read twice."""
    if not os.path.isfile(path):  # noqa: PTH113 (Path.is_file raises on a name that is too long)
        return b""
    try:
        with path.open("rb") as file:
            return file.read(_HEAD_BYTES)
    except OSError:
        return b""
