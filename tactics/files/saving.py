"""Writing a file whole, or not at all."""

import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from secrets import token_hex

from tactics.common.errors import InputError


def save(path: Path, data: bytes) -> None:
    with _drafting(path) as (draft, target):
        draft.write_bytes(data)
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)


def check_output(path: Path, being_read: Iterable[Path]) -> None:
    """Before the work, so that none is wasted on a wrong name."""
    with _drafting(path) as (draft, target):
        if target.exists() and any(map(target.samefile, being_read)):
            raise InputError(f"{path}: that is a file being read; name another")
        draft.touch()


@contextmanager
def _drafting(path: Path) -> Iterator[tuple[Path, Path]]:
    """A name to write under for now, and the file that it will replace: through a link, the one linked to."""
    target = Path(os.path.realpath(path))
    draft = target.parent / f".tactics-{token_hex(4)}.part"
    try:
        if not target.parent.is_dir():
            raise InputError(f"{path}: cannot write it: there is no folder {str(path.parent)!r}")
        if path.exists() and not target.is_file():
            raise InputError(f"{path}: cannot write it: it is not a plain file")
        if target.exists():
            target.open("ab").close()  # replacing would not notice that it is read-only
        yield draft, target
    except OSError as error:
        raise InputError(f"{path}: cannot write it: {error.strerror}") from None
    finally:
        with suppress(OSError):
            draft.unlink()
