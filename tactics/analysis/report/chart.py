"""The findings as a chart: the wins, and beside them the differences or the fights' lengths."""

import io
import logging
import textwrap
import warnings
from collections.abc import Mapping, Sequence

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import fontManager
from matplotlib.ticker import FuncFormatter, MaxNLocator, PercentFormatter

from tactics.analysis.intervals import Estimate
from tactics.analysis.report.findings import Findings
from tactics.analysis.report.wording import percent_interval, points, points_interval
from tactics.analysis.totals import Totals, Winner
from tactics.common.resources import bundled

Colors = Mapping[Winner, str]
Group = tuple[str, Mapping[Winner, Estimate]]
"""A heading, and the rows under it."""

_INK, _DIM, _RULE = "#1e2129", "#626878", "#e4e6eb"
_WIDTH_IN, _ROW_IN, _FRAME_IN, _TALLEST_IN = 13, 0.3, 1.7, 150
_LINE_ROWS, _GAP_ROWS, _FEWEST_ROWS = 0.85, 0.45, 7
_BINS, _LONGEST_NAME, _LONGEST_LINE = 40, 18, 60


def chart(findings: Findings, side_colors: Mapping[str, str], kind: str) -> bytes:
    """The contents of the chart's file. `kind` is png, svg or pdf."""
    colors: dict[Winner, str] = {None: "#9ca2b1"}
    colors.update(side_colors.items())
    for font in bundled("assets").glob("fonts/Inter-*"):
        fontManager.addfont(font)
    logging.getLogger("matplotlib.font_manager").setLevel(logging.ERROR)  # the fallback font has no semibold
    drawn = io.BytesIO()
    with matplotlib.rc_context(), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        matplotlib.rcdefaults()  # the user's own settings may send names through TeX
        matplotlib.rcParams.update({"text.parse_math": False, "svg.fonttype": "none", "text.color": _INK})
        matplotlib.rc("font", family=["Inter", "DejaVu Sans"], size=10.5)
        _figure(findings, colors).savefig(drawn, format=kind, dpi=130)
    return drawn.getvalue()


def _figure(findings: Findings, colors: Colors) -> Figure:
    drawn = [None] if any(totals.wins[None] for totals in findings.comparison.totals) else []
    wins: list[Group] = [
        (variant.label, {winner: totals.share(winner) for winner in (*totals.sides, *drawn)})
        for variant, totals in findings.results
    ]
    changes: list[Group] = [(each.label, dict(each.by_side.items())) for each in findings.differences]
    rows = max(_FEWEST_ROWS, *(sum(map(_height_rows, groups)) for groups in (wins, changes)))
    figure = Figure((_WIDTH_IN, min(_FRAME_IN + rows * _ROW_IN, _TALLEST_IN)), layout="constrained")
    figure.get_layout_engine().set(w_pad=0.2, h_pad=0.12)  # type: ignore[call-arg, union-attr]
    figure.suptitle(findings.title, x=0.016, ha="left", size=16, weight="semibold")
    figure.supxlabel(f"{findings.extent}. Lines and brackets are 95% intervals.", x=0.016, ha="left", size=9.5, c=_DIM)
    left, right = figure.subplots(1, 2)
    _wins(left, wins, colors)
    if changes:
        _changes(right, changes, colors)
    else:
        _lengths(right, findings.comparison.totals[0], colors)
    return figure


def _wins(axes: Axes, groups: Sequence[Group], colors: Colors) -> None:
    _frame(axes, "Who wins")
    for y, winner, share in _rows(axes, groups):
        axes.barh(y, share.value, height=0.72, color=colors[winner])
        axes.plot([share.low, share.high], [y, y], "|-", color=_INK, lw=1.2, ms=7, clip_on=False)
        _figures(axes, y, f"{share.value:.1%}", percent_interval(share))
    axes.set_xlim(0, 1.003)
    axes.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))


def _changes(axes: Axes, groups: Sequence[Group], colors: Colors) -> None:
    _frame(axes, "Change in wins, in percentage points")
    reach = 0.01
    for y, side, change in _rows(axes, groups):
        axes.vlines(0, y - 0.5, y + 0.5, color=_DIM, lw=1)
        axes.hlines(y, change.low, change.high, color=colors[side], lw=2.5)
        axes.plot(change.value, y, "o", color=colors[side], ms=8, mec="white")
        _figures(axes, y, points(change.value), points_interval(change))
        reach = max(reach, -change.low, change.high)
    axes.set_xlim(-1.1 * reach, 1.1 * reach)
    axes.xaxis.set_major_locator(MaxNLocator(8, steps=[1, 2, 5, 10]))
    axes.xaxis.set_major_formatter(FuncFormatter(lambda x, _: f"{x * 100:+.3g}" if abs(x) > 1e-9 else "0"))


def _lengths(axes: Axes, totals: Totals, colors: Colors) -> None:
    last = totals.seconds_at(0.99)
    _frame(axes, f"How long it takes, by winner: half end within {totals.seconds_at(0.5)} s")
    if last < totals.seconds_at(1):
        axes.set_xlabel(
            f"Not shown: the longest 1%, of up to {totals.seconds_at(1)} s", size=9.5, color=_DIM, loc="right"
        )
    step = last // _BINS + 1
    winners = [winner for winner in (*totals.sides, None) if totals.wins[winner]]
    counts = [{s: count for (won, s), count in totals.lengths.items() if won == winner} for winner in winners]
    axes.hist(
        [list(each) for each in counts],
        [edge + 0.5 for edge in range(0, last + step, step)],
        weights=[[count / totals.fights for count in each.values()] for each in counts],
        color=[colors[winner] for winner in winners],
        stacked=True,
        rwidth=0.88,
    )
    axes.grid(axis="x", visible=False)
    axes.grid(axis="y", color=_RULE)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
    axes.xaxis.set_major_formatter(FuncFormatter(lambda x, _: f"{x:.0f} s"))
    axes.yaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    axes.yaxis.set_major_formatter(FuncFormatter(lambda y, _: f"{y * 100:.3g}%"))


def _frame(axes: Axes, title: str) -> None:
    axes.set_title(title, loc="left", size=12, weight="semibold", pad=10)
    axes.spines[:].set_visible(False)
    axes.tick_params(length=0, labelcolor=_DIM, pad=6)
    axes.grid(axis="x", color=_RULE)
    axes.set_axisbelow(True)


def _rows(axes: Axes, groups: Sequence[Group]) -> list[tuple[float, Winner, Estimate]]:
    """Draw the groups' headings and the sides' names. Returns each row's y, side and estimate."""
    rows, y = [], 0.0
    for heading, estimates in groups:
        for line in _wrapped(heading):
            across, box = axes.get_yaxis_transform(), {"color": "white", "pad": 1}
            axes.text(0, y, line, transform=across, va="center", bbox=box, in_layout=False)
            y += _LINE_ROWS
        rows += [(y + n, winner, estimate) for n, (winner, estimate) in enumerate(estimates.items())]
        y += len(estimates) + _GAP_ROWS
    axes.set_yticks([y for y, _, _ in rows], [_cut(winner or "(draw)") for _, winner, _ in rows])
    axes.set_ylim(y - 0.7, -0.7)
    return rows


def _figures(axes: Axes, y: float, value: str, interval: str) -> None:
    edge = axes.get_yaxis_transform()
    axes.annotate(value, (1, y), (46, 0), edge, "offset points", ha="right", va="center", weight="semibold")
    axes.annotate(f"({interval})", (1, y), (52, 0), edge, "offset points", va="center", size=9.5, color=_DIM)


def _height_rows(group: Group) -> float:
    heading, estimates = group
    return len(_wrapped(heading)) * _LINE_ROWS + len(estimates) + _GAP_ROWS


def _wrapped(heading: str) -> list[str]:
    return textwrap.wrap(heading, _LONGEST_LINE, max_lines=4)


def _cut(name: str) -> str:
    return name if len(name) <= _LONGEST_NAME else name[: _LONGEST_NAME - 1] + "\N{HORIZONTAL ELLIPSIS}"
