"""The findings as CSV: a row for each variant and side."""

import csv
import io
import re
from collections.abc import Iterator

from tactics.analysis.intervals import Estimate
from tactics.analysis.outcome import GROUND_FIGURES
from tactics.analysis.report.findings import Findings, figures, lengths, rounded

_NOT_READ_AS_TEXT = re.compile(r"[=+\-@\d]")
"""First characters that make a spreadsheet read a cell as a formula, a number or a date."""
_NUMBER = re.compile(r"[+-]?\d+(\.\d+)?")


def spreadsheet(findings: Findings) -> bytes:
    """The contents of the CSV file, with a byte-order mark, without which Excel garbles accents."""
    rows = list(_rows(findings))
    changes = [column for key in findings.variants[0].values for column in _columns(f"{key} change")]
    last = [*changes, *GROUND_FIGURES]  # programs that read the other columns by position find them in place
    columns = [column for column in rows[0] if column not in last] + last
    written = io.StringIO()
    writer = csv.writer(written)
    writer.writerow(map(_text, columns))
    writer.writerows([row.get(column, "") for column in columns] for row in rows)
    return written.getvalue().encode("utf-8-sig", errors="replace")


def _rows(findings: Findings) -> Iterator[dict[str, object]]:
    differences = findings.differences
    for variant, totals in findings.results:
        values = {key: value if _NUMBER.fullmatch(value) else _text(value) for key, value in variant.values.items()}
        seconds = lengths(totals)
        for side in totals.sides:
            row: dict[str, object] = {
                **values,
                "side": _text(side),
                "fights": totals.fights,
                "wins": totals.wins[side],
                "draws": totals.wins[None],
                **_cells("share", totals.share(side)),
                "mean_seconds": seconds["mean"],
                "median_seconds": seconds["median"],
                **rounded(totals.walls(side)),
                "seed": findings.seed,
            }
            for each in differences:
                if each.after is variant and side in each.by_side:
                    row |= _cells(f"{each.key} change", each.by_side[side])
            yield row


def _columns(name: str) -> list[str]:
    return [name, f"{name}_low", f"{name}_high"]


def _cells(name: str, estimate: Estimate) -> dict[str, float]:
    return dict(zip(_columns(name), figures(estimate).values(), strict=True))


def _text(name: str) -> str:
    return f"'{name}" if _NOT_READ_AS_TEXT.match(name) else name
