"""Lining text up in a terminal, where a letter such as 王 takes two places."""

from collections.abc import Container, Iterable, Sequence

from rich.cells import cell_len


def widest(texts: Iterable[str]) -> int:
    return max(map(cell_len, texts), default=0)


def padded(text: str, width: int, *, right: bool = False) -> str:
    """The text with spaces after it up to this width, or before it if it is to stand at the `right`."""
    gap = " " * (width - cell_len(text))
    return gap + text if right else text + gap


def lined_up(rows: Sequence[Sequence[str]], right: Container[int] = ()) -> list[str]:
    """A line for each row, with the columns numbered in `right` aligned right. No row is longer than the first."""
    widths = [widest(row[column] for row in rows if column < len(row)) for column in range(len(rows[0]))]
    return [
        "  ".join(padded(cell, widths[column], right=column in right) for column, cell in enumerate(row)).rstrip()
        for row in rows
    ]
