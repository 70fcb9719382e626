"""Writing to the terminal. Names reach rich as `Text`, never as markup."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tactics.engine.display.reports import Listing


def warn(message: str) -> None:
    print(message, file=sys.stderr)


def show(lines: Iterable[Sequence[tuple[str, str]]]) -> None:
    """Print lines made of pieces of text, each with its style."""
    if not sys.stdout.isatty():
        for pieces in lines:
            print("".join(text for text, _ in pieces).rstrip())
        return
    from rich.console import Console
    from rich.text import Text

    console = Console(highlight=False, soft_wrap=True)
    for pieces in lines:
        console.print(Text.assemble(*pieces))


def show_table(listing: "Listing") -> None:
    from tactics.common.columns import lined_up

    heads, *rows = lined_up([listing.columns, *listing.rows])
    show([[(heads, "bold")], *([(row, "")] for row in rows)])


@contextmanager
def progress_bar() -> Iterator[Callable[[int, int, str], None]]:
    """Yields a function that updates the bar with the amount done, the total and a label. Only a terminal shows it."""
    if not sys.stderr.isatty():
        yield lambda done, total, words: None
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

    columns = BarColumn(30), TimeElapsedColumn(), TextColumn("{task.description}", markup=False)
    with Progress(*columns, console=Console(stderr=True), transient=True, refresh_per_second=5) as bar:
        task = bar.add_task("", total=None)
        yield lambda done, total, words: bar.update(task, completed=done, total=total, description=words)
