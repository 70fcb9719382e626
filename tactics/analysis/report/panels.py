"""The panels of a chart. Each draws itself on a pair of axes."""

import textwrap
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.ticker import FuncFormatter, MaxNLocator, PercentFormatter

from tactics.analysis.intervals import Estimate
from tactics.analysis.report.wording import percent_interval, points, points_interval
from tactics.analysis.totals import Totals, Winner

Colors = Mapping[Winner, str]

INK, DIM, _RULE = "#1e2129", "#626878", "#e4e6eb"
_LINE_ROWS, _GAP_ROWS, _NAME_ROWS = 0.9, 0.45, 1.45
_BINS, _LONGEST_NAME, _LONGEST_LINE = 40, 24, 64


class Row(NamedTuple):
    name: str
    side: Winner
    estimate: Estimate
    note: str = ""


class Group(NamedTuple):
    heading: str
    rows: Sequence[Row]


def height_in_rows(groups: Sequence[Group]) -> float:
    return sum(len(_wrapped(heading)) * _LINE_ROWS + len(rows) + _GAP_ROWS for heading, rows in groups)


def chances(axes: Axes, title: str, groups: Sequence[Group], colors: Colors, *, labeled: bool = True) -> None:
    """A bar for each chance, with its interval."""
    _frame(axes, title)
    for y, (_, side, chance, note) in _lay_out(axes, groups, labeled=labeled):
        axes.barh(y, chance.value, height=0.72, color=colors[side])
        axes.plot([chance.low, chance.high], [y, y], "|-", color=INK, lw=1.2, ms=7, clip_on=False)
        _figures(axes, y, f"{chance.value:.1%}", note or f"({percent_interval(chance)})")
    axes.set_xlim(0, 1.003)
    axes.set_xticks([0, 0.5, 1])
    axes.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))


def amounts(
    axes: Axes, title: str, groups: Sequence[Group], colors: Colors, form: str, *, labeled: bool = True
) -> None:
    """A bar for each mean, which is written in this `form`."""
    _frame(axes, title)
    most = 0.0
    for y, (_, side, mean, note) in _lay_out(axes, groups, labeled=labeled):
        axes.barh(y, mean.value, height=0.72, color=colors[side])
        _figures(axes, y, form.format(mean.value), note, 36)
        most = max(most, mean.value)
    axes.set_xlim(0, most * 1.02 or 1)
    axes.xaxis.set_major_locator(MaxNLocator(3, steps=[1, 2, 5, 10]))


def changes(axes: Axes, groups: Sequence[Group], colors: Colors) -> None:
    _frame(axes, "Change in wins, in percentage points")
    reach = 0.01
    for y, (_, side, change, _) in _lay_out(axes, groups):
        axes.vlines(0, y - 0.5, y + 0.5, color=DIM, lw=1)
        axes.hlines(y, change.low, change.high, color=colors[side], lw=2.5)
        axes.plot(change.value, y, "o", color=colors[side], ms=8, mec="white")
        _figures(axes, y, points(change.value), f"({points_interval(change)})")
        reach = max(reach, -change.low, change.high)
    axes.set_xlim(-1.1 * reach, 1.1 * reach)
    axes.xaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
    axes.xaxis.set_major_formatter(FuncFormatter(lambda x, _: f"{x * 100:+.3g}" if abs(x) > 1e-9 else "0"))


def table_of_chances(axes: Axes, title: str, groups: Sequence[Group], names: Sequence[str], colors: Colors) -> None:
    """A line for each group and a column for each name. The greater a chance, the deeper its cell's color."""
    _frame(axes, title)
    axes.grid(visible=False)
    for x, name in enumerate(names):
        lines = textwrap.wrap(name, 9, max_lines=2, placeholder="\N{HORIZONTAL ELLIPSIS}")
        axes.text(x, 0.2, "\n".join(lines), ha="center", va="center", size=8.5)
    y = _NAME_ROWS
    for heading, rows in groups:
        y = _heading(axes, y, heading)
        by_name = {row.name: row for row in rows}
        for x, row in enumerate(map(by_name.get, names)):
            chance = row.estimate.value if row else 0
            shade = to_rgba(colors[row.side], 0.08 + 0.72 * chance) if row else "white"
            axes.barh(y, 0.94, left=x - 0.47, height=0.9, color=shade)
            axes.text(x, y, f"{chance:.0%}" if row else "\N{EN DASH}", ha="center", va="center", weight="semibold")
        y += 1 + _GAP_ROWS
    axes.tick_params(labelbottom=False, labelleft=False)
    axes.set(xlim=(-0.5, max(len(names), 4) - 0.5), ylim=(y - 0.7, -0.7))


def lengths(axes: Axes, totals: Totals, colors: Colors) -> None:
    last = totals.seconds_at(0.99)
    _frame(axes, f"How long it takes, by winner: half end within {totals.seconds_at(0.5)} s")
    if last < totals.seconds_at(1):
        axes.set_xlabel(f"Not shown: the longest 1%, of up to {totals.seconds_at(1)} s", size=9.5, c=DIM, loc="right")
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
    axes.yaxis.set_major_locator(MaxNLocator(4, steps=[1, 2, 5, 10]))
    axes.yaxis.set_major_formatter(FuncFormatter(lambda y, _: f"{y * 100:.3g}%"))


def keep_in_step(*panels: Axes) -> None:
    """Give the rows of panels that stand side by side the same height."""
    lowest = max(each.get_ylim()[0] for each in panels)
    for each in panels:
        each.set_ylim(lowest, -0.7)


def _frame(axes: Axes, title: str) -> None:
    axes.set_title(title, loc="left", size=12, weight="semibold", pad=10)
    axes.spines[:].set_visible(False)
    axes.tick_params(length=0, labelcolor=DIM, pad=6)
    axes.grid(axis="x", color=_RULE)
    axes.set_axisbelow(True)


def _lay_out(axes: Axes, groups: Sequence[Group], *, labeled: bool = True) -> list[tuple[float, Row]]:
    """Each row's y. Panels side by side keep in step, and only the first is `labeled` with headings and names."""
    placed, y = [], 0.0
    for heading, rows in groups:
        y = _heading(axes, y, heading, shown=labeled)
        placed += [(y + number, row) for number, row in enumerate(rows) if row.name]
        y += len(rows) + _GAP_ROWS
    axes.set_yticks([y for y, _ in placed if labeled], [_cut(row.name) for _, row in placed if labeled])
    axes.set_ylim(y - 0.7, -0.7)
    return placed


def _heading(axes: Axes, y: float, heading: str, *, shown: bool = True) -> float:
    """Write a heading, and return the y under it."""
    for line in _wrapped(heading):
        if shown:
            across, box = axes.get_yaxis_transform(), {"color": "white", "pad": 1}
            axes.text(0, y, line, transform=across, va="center", bbox=box, in_layout=False)
        y += _LINE_ROWS
    return y


def _figures(axes: Axes, y: float, value: str, note: str, width_pt: int = 46) -> None:
    edge = axes.get_yaxis_transform()
    axes.annotate(value, (1, y), (width_pt, 0), edge, "offset points", ha="right", va="center", weight="semibold")
    axes.annotate(note, (1, y), (width_pt + 6, 0), edge, "offset points", va="center", size=9.5, color=DIM)


def _wrapped(heading: str) -> list[str]:
    return textwrap.wrap(heading, _LONGEST_LINE, max_lines=4)


def _cut(name: str) -> str:
    return name if len(name) <= _LONGEST_NAME else name[: _LONGEST_NAME - 1] + "\N{HORIZONTAL ELLIPSIS}"
