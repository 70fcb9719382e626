"""The findings as a chart for a group to look at: who wins, who falls, what the walls do, and how long it takes."""

import io
import logging
import warnings
from collections.abc import Callable, Mapping, Sequence

import matplotlib
from matplotlib.figure import Figure, SubFigure
from matplotlib.font_manager import fontManager

from tactics.analysis.casualties import likeliest_to_fall
from tactics.analysis.intervals import Estimate
from tactics.analysis.outcome import GROUND_FIGURES, WALL_FIGURES
from tactics.analysis.report import panels
from tactics.analysis.report.findings import Findings
from tactics.analysis.report.labels import plain_change, plain_label
from tactics.analysis.report.panels import Colors, Group, Row
from tactics.analysis.report.wording import what_is_left
from tactics.analysis.totals import Totals, Winner
from tactics.common.resources import bundled

_WIDTH_IN, _ROW_IN, _PANEL_IN, _FRAME_IN, _TALLEST_IN = 13, 0.29, 0.95, 0.95, 150
_FEWEST_ROWS = 5
_MOST_IN_A_LIST, _MOST_IN_A_TABLE = 16, 10
"""How many fighters are named."""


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
        matplotlib.rcParams.update({"text.parse_math": False, "svg.fonttype": "none", "text.color": panels.INK})
        matplotlib.rc("font", family=["Inter", "DejaVu Sans"], size=10.5)
        (_of_variants if findings.is_varied else _of_one)(findings, colors).savefig(drawn, format=kind, dpi=130)
    return drawn.getvalue()


def _of_one(findings: Findings, colors: Colors) -> Figure:
    [totals] = findings.comparison.totals
    wins, falls, suffered = _by_variant(findings, _chance_to_win), _falls(totals), _suffered(totals)
    figure, top, bottom = _two_bands(findings, [wins], [falls, suffered])
    left, right = top.subplots(1, 2)
    panels.chances(left, "Who wins", wins, colors)
    panels.lengths(right, totals, colors)
    left, right = bottom.subplots(1, 2)
    panels.chances(left, "Who goes down, and what he has left on average", falls, colors)
    panels.amounts(right, "What a side suffers in an average fight", suffered, colors, "{:.2f}")
    panels.keep_in_step(left, right)
    return figure


def _of_variants(findings: Findings, colors: Colors) -> Figure:
    wins = _by_variant(findings, _chance_to_win)
    has_a_crowd = any(len(totals.risks) > len(totals.sides) for totals in findings.comparison.totals)
    changes = [
        Group(
            plain_change(each.key, each.before.values[each.key], each.after.values),
            [Row(side, side, change) for side, change in each.adjusted.items()],
        )
        for each in findings.differences
    ]
    falls = [
        Group(plain_label(variant.values), [Row(name, risk.side, risk.down) for name, risk in totals.risks.items()])
        for variant, totals in findings.results
    ]
    table_rows = [Group(heading, [_BLANK]) for heading in ("", *(each.heading for each in falls))]
    figure, top, bottom = _two_bands(findings, [wins], [changes, table_rows])
    first, second, third, fourth = top.subplots(1, 4, width_ratios=[2.2, 1.5, 1.1, 1.1])
    panels.chances(first, "Who wins", wins, colors)
    any_down = _by_variant(findings, lambda totals, side: totals.any_down(side) if side else None, note=" ")
    panels.chances(second, "Someone goes down", any_down, colors, labeled=False)
    slams = _by_variant(findings, lambda totals, side: _mean(totals.walls(side)["slam_damage"]) if side else None)
    panels.amounts(third, "Slam damage taken", slams, colors, "{:.1f}", labeled=False)
    seconds = [
        Group(heading, [Row("length", None, _mean(totals.mean_seconds)), *[_BLANK] * (len(rows) - 1)])
        for (heading, rows), totals in zip(wins, findings.comparison.totals, strict=True)
    ]
    panels.amounts(fourth, "Length of a fight", seconds, colors, "{:.0f} s", labeled=False)
    left, right = bottom.subplots(1, 2, width_ratios=[1, 1.7 if has_a_crowd else 0.4])
    panels.changes(left, changes, colors)
    if not has_a_crowd:  # who goes down has been shown, by side
        right.set_axis_off()
        return figure
    names = likeliest_to_fall([totals.risks for totals in findings.comparison.totals], _MOST_IN_A_TABLE)
    panels.table_of_chances(right, "Who goes down", falls, names, colors)
    panels.keep_in_step(left, right)
    return figure


def _two_bands(findings: Findings, *bands: Sequence[Sequence[Group]]) -> tuple[Figure, SubFigure, SubFigure]:
    """The figure, and two bands across it that are each tall enough for any of their lists of groups."""
    heights = [_PANEL_IN + _ROW_IN * max(_FEWEST_ROWS, *map(panels.height_in_rows, band)) for band in bands]
    figure = Figure((_WIDTH_IN, min(_FRAME_IN + sum(heights), _TALLEST_IN)), layout="constrained")
    figure.get_layout_engine().set(w_pad=0.2, h_pad=0.12)  # type: ignore[call-arg, union-attr]
    figure.suptitle(findings.title, x=0.016, ha="left", size=16, weight="semibold")
    luck = " The chances to win have the luck of the dice taken out." * findings.is_adjusted
    footer = f"{findings.extent}. Lines and brackets are 95% intervals.{luck}"
    figure.supxlabel(footer, x=0.016, ha="left", size=9.5, c=panels.DIM)
    grid = figure.add_gridspec(2, 1, height_ratios=heights)
    return figure, figure.add_subfigure(grid[0]), figure.add_subfigure(grid[1])


def _by_variant(findings: Findings, of: Callable[[Totals, Winner], Estimate | None], note: str = "") -> list[Group]:
    """For each variant, a row for each side, and one for draws if there were any."""
    drawn = [None] * any(totals.wins[None] for totals in findings.comparison.totals)

    def row(totals: Totals, side: Winner) -> Row:
        estimate = of(totals, side)
        return Row(side or "(draw)", side, estimate, note) if estimate else _BLANK

    return [
        Group(plain_label(variant.values), [row(totals, side) for side in (*totals.sides, *drawn)])
        for variant, totals in findings.results
    ]


def _chance_to_win(totals: Totals, side: Winner) -> Estimate:
    return totals.adjusted(side) if side else totals.share(None)


def _falls(totals: Totals) -> list[Group]:
    risks, named, groups = totals.risks, likeliest_to_fall([totals.risks], _MOST_IN_A_LIST), []
    for side in totals.sides:
        rows = [
            Row(name, side, risks[name].down, what_is_left(risks[name])) for name in named if risks[name].side == side
        ]
        is_several = sum(risk.side == side for risk in risks.values()) > 1
        groups.append(Group("", [Row(f"Anyone of {side}", side, totals.any_down(side), " ")] * is_several + rows))
    return groups


def _suffered(totals: Totals) -> list[Group]:
    names = {key: name for key, name in (WALL_FIGURES | GROUND_FIGURES).items() if key != "seconds_cramped"}
    return [
        Group(name, [Row(side, side, _mean(totals.walls(side)[key])) for side in totals.sides])
        for key, name in names.items()
        if key == "slam_damage" or any(totals.suffered[side, key] for side in totals.sides)
    ]


def _mean(value: float) -> Estimate:
    return Estimate(value, value, value)


_BLANK = Row("", None, _mean(0))
