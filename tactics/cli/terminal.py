"""Writing to the terminal. Names reach rich as `Text`, never as markup."""

import sys
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tactics.engine.reports import Listing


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
    widths = [max(map(len, column)) for column in zip(listing.columns, *listing.rows, strict=True)]
    widths[-1] = 0

    def line(cells: Sequence[str], style: str) -> list[tuple[str, str]]:
        return [(cell.ljust(width) + "  ", style) for cell, width in zip(cells, widths, strict=True)]

    show([line(listing.columns, "bold"), *(line(row, "") for row in listing.rows)])
