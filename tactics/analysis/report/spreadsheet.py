"""The findings as CSV: a row for each variant and side."""

import csv
import io
import re
from collections.abc import Iterator

from tactics.analysis.casualties import Risk
from tactics.analysis.intervals import Estimate
from tactics.analysis.outcome import GROUND_FIGURES, WALL_FIGURES
from tactics.analysis.report.findings import Findings, figures, lengths, means_left, rounded

_NOT_READ_AS_TEXT = re.compile(r"[=+\-@\d]")
"""First characters that make a spreadsheet read a cell as a formula, a number or a date."""
_NUMBER = re.compile(r"[+-]?\d+(\.\d+)?")


def spreadsheet(findings: Findings) -> bytes:
    """The contents of the CSV file, with a byte-order mark, without which Excel garbles accents."""
    rows = list(_rows(findings))
    keys, every_column = findings.variants[0].values, list(dict.fromkeys(column for row in rows for column in row))
    changes = [column for key in keys for column in _columns(f"{key} change")]
    first = every_column[: every_column.index("seed", len(keys)) + 1] + changes  # programs read these by position
    columns = list(dict.fromkeys([*first, *every_column]))
    written = io.StringIO()
    writer = csv.writer(written)
    writer.writerow(map(_text, columns))
    writer.writerows([row.get(column, "") for column in columns] for row in rows)
    return written.getvalue().encode("utf-8-sig", errors="replace")


def _rows(findings: Findings) -> Iterator[dict[str, object]]:
    differences = findings.differences
    for variant, totals in findings.results:
        values = {key: value if _NUMBER.fullmatch(value) else _text(value) for key, value in variant.values.items()}
        seconds, risks = lengths(totals), totals.risks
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
                **rounded(totals.walls(side, WALL_FIGURES)),
                "seed": findings.seed,
                **rounded(totals.walls(side, GROUND_FIGURES)),
                **_cells("any_down", totals.any_down(side)),
                **_cells("any_down_in_wins", totals.any_down_in_wins(side)),
            }
            if findings.is_adjusted:
                row |= _cells("adjusted", totals.adjusted(side))
                row |= {column: "" for key in variant.values for column in _columns(f"{key} adjusted change")}
            for each in differences:
                if each.after is variant and side in each.by_side:
                    row |= _cells(f"{each.key} change", each.by_side[side])
                    row |= _cells(f"{each.key} adjusted change", each.adjusted[side]) if findings.is_adjusted else {}
            for name, risk in risks.items():
                row |= _fighter(name, risk) if risk.side == side else {}
            yield row


def _fighter(name: str, risk: Risk) -> dict[str, object]:
    left = {f"{name} {figure}": mean for figure, mean in means_left(risk).items()}
    in_wins = {f"{name} down_in_wins": figures(risk.down_in_wins)["value"]}
    return {**_cells(f"{name} down", risk.down), **in_wins, **left}


def _columns(name: str) -> list[str]:
    return [name, f"{name}_low", f"{name}_high"]


def _cells(name: str, estimate: Estimate) -> dict[str, float]:
    return dict(zip(_columns(name), figures(estimate).values(), strict=True))


def _text(name: str) -> str:
    return f"'{name}" if _NOT_READ_AS_TEXT.match(name) else name
