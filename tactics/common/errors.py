"""The one error that is the user's to mend."""

from collections.abc import Iterator
from contextlib import contextmanager


class InputError(ValueError):
    """Bad input. Each line of the message is one mistake: where it is, what is wrong and what would be right."""


@contextmanager
def located(where: object) -> Iterator[None]:
    """Put `where` before each mistake found in the block."""
    try:
        yield
    except InputError as error:
        raise InputError("\n".join(f"{where}: {line}" for line in str(error).split("\n"))) from None
