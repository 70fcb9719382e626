"""Writing a file whole, or not at all."""

import os
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from itertools import count
from pathlib import Path
from secrets import token_hex

from tactics.common.errors import InputError

_made: ContextVar[list[Path] | None] = ContextVar("made", default=None)
"""Within `leaving_no_strays`, the files that `save` has made."""


class WriteError(InputError):
    """A file could not be written, and whatever it held is untouched. Another place, or another try, may work."""


def save(path: Path, data: bytes) -> None:
    """Write or replace a file. Even after a power cut it holds either all of the old bytes or all of the new."""
    with _temporary_beside(path) as (temporary, target):
        with temporary.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, temporary)
        elif (made := _made.get()) is not None:
            made.append(target)
        temporary.replace(target)
    _flush_folder(target.parent)


@contextmanager
def leaving_no_strays() -> Iterator[None]:
    """For files that belong together: if the block fails, each new file that it has saved is removed again."""
    made: list[Path] = []
    token = _made.set(made)
    try:
        yield
    except BaseException:
        for path in made:
            with suppress(OSError):
                path.unlink()
        raise
    finally:
        _made.reset(token)
    if (outer := _made.get()) is not None:
        outer.extend(made)


def prepared(path: Path) -> Path:
    """Make the path's folder if it is missing, and return the path. Raises WriteError if that fails."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise WriteError(f"{path}: cannot make its folder: {error.strerror}") from None
    return path


def set_aside(path: Path) -> str:
    """Rename the file so that it is not offered again, and return a sentence that says what became of it."""
    names = (path.with_name(f"{path.name}.damaged{f'-{number}' * (number > 1)}") for number in count(1))
    aside = next(each for each in names if not each.exists())
    try:
        path.rename(aside)
    except OSError as error:
        return f"It could not be set aside: {error.strerror}."
    return f"It has been set aside as {aside.name}."


def _flush_folder(folder: Path) -> None:
    """Put a rename on the disk. Windows and some network drives cannot, and the file is whole either way."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def check_output(path: Path, being_read: Iterable[Path]) -> None:
    """Raise InputError if `path` cannot be written or is an input. Called before long work, so that none is wasted."""
    with _temporary_beside(path) as (temporary, target):
        if target.exists() and any(map(target.samefile, being_read)):
            raise InputError(f"{path}: that is a file being read; name another")
        temporary.touch()
        if not target.exists():  # Windows refuses a name such as "a?b" only when a file is given it
            temporary.rename(target)
            target.unlink()


@contextmanager
def _temporary_beside(path: Path) -> Iterator[tuple[Path, Path]]:
    """Yield a temporary path to write to, and the file that it will replace, with any symbolic link followed."""
    with _naming_the_cause(path):
        target = Path(os.path.realpath(path))
        if not target.parent.is_dir():
            raise WriteError(f"{path}: cannot write it: there is no folder {str(path.parent)!r}")
        if path.exists() and not target.is_file():
            raise WriteError(f"{path}: cannot write it: it is not a plain file")
        if target.exists():
            target.open("ab").close()  # fails on a read-only file, which a rename would replace unnoticed
        temporary = target.parent / f".tactics-{token_hex(4)}.part"
        try:
            yield temporary, target
        finally:
            with suppress(OSError):
                temporary.unlink()


@contextmanager
def _naming_the_cause(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        may_be_open = isinstance(error, PermissionError) and sys.platform == "win32"  # it will not replace an open file
        advice = "; if it is open in another program, close it there" * may_be_open
        raise WriteError(f"{path}: cannot write it: {error.strerror}{advice}") from None
