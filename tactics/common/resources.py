"""Finding the bundled files, and reading any file."""

import tomllib
from pathlib import Path
from typing import Any

from tactics.common.errors import InputError

MAX_FILE_MB = 200


def bundled(folder: str) -> Path:
    """`assets` or `maps`: inside the package when installed from a wheel, beside it in a checkout."""
    package = Path(__file__).resolve().parent.parent
    inside = package / folder
    return inside if inside.is_dir() else package.parent / folder


def read_text(path: Path) -> str:
    try:
        if path.stat().st_size > MAX_FILE_MB * 1_000_000:
            raise InputError(f"the file is larger than the limit of {MAX_FILE_MB} MB")
        return path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise InputError(f"cannot read it: {error.strerror}") from None
    except UnicodeDecodeError:
        raise InputError("this is not UTF-8 text; if it is a scenario or map, save it again as UTF-8") from None


def parse_toml(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except ValueError as error:
        raise InputError(
            f'this is not valid TOML: {error}. Words, and scores such as "15/73", go in straight quotes.'
        ) from None
    except RecursionError:
        raise InputError("its lists or tables are nested too deeply") from None
