"""The findings as lines for a terminal: pieces of text, each with its style."""

from collections.abc import Iterable, Iterator, Sequence

from tactics.analysis.casualties import Risk
from tactics.analysis.intervals import Estimate
from tactics.analysis.outcome import GROUND_FIGURES, WALL_FIGURES, Outcome
from tactics.analysis.report.findings import Findings, example_fights, lengths
from tactics.analysis.totals import Totals
from tactics.analysis.variants import Variant
from tactics.common.columns import lined_up
from tactics.engine.display.goal import goal_words

Line = list[tuple[str, str]]

_MOST_OF_A_SIDE = 12
_DRAWS = {
    "time": "time ran out",
    "all_out": "nobody was left",
    "out_of_reach": "nobody could reach a foe",
    "goal": "the goal failed",
    "score": "the score was even",
}


def lines(findings: Findings) -> Iterator[Line]:
    yield [(findings.title, "bold"), (f"  ({findings.extent})", "dim")]
    for variant, totals in findings.results:
        yield []
        if findings.is_varied:
            yield [(variant.label, "bold")]
        yield from _result(findings, variant, totals)
    for difference in findings.differences:
        yield []
        yield [(difference.label, "bold")]
        rows = [
            [side, f"{points(change.value)} points", points_interval(change), _verdict(change)]
            for side, change in difference.adjusted.items()
        ]
        yield from _table(
            ["Side", "Adjusted change" if findings.is_adjusted else "Change in wins", "95% interval", ""], rows
        )


def percent_interval(share: Estimate) -> str:
    return f"{share.low * 100:.1f} to {share.high:.1%}"


def points(change: float) -> str:
    return f"{change * 100:+.1f}"


def points_interval(change: Estimate) -> str:
    return f"{points(change.low)} to {points(change.high)}"


def _verdict(change: Estimate) -> str:
    return "better" if change.low > 0 else "worse" if change.high < 0 else "no clear difference"


def _result(findings: Findings, variant: Variant, totals: Totals) -> Iterator[Line]:
    def wins(winner: str | None) -> list[str]:
        share = totals.share(winner)
        return [winner or "(draw)", f"{totals.wins[winner]:,}", f"{share.value:.1%}", percent_interval(share)]

    if findings.is_adjusted:
        yield from _adjusted(totals)
        yield []
    rows = [[*wins(side), *_means(totals, side, WALL_FIGURES)] for side in totals.sides]
    yield from _table(["Side", "Wins", "Share", "95% interval", *WALL_FIGURES.values()], [*rows, wins(None)])
    yield [("  The last four columns are what the side suffers in an average fight.", "dim")]
    if ground := {
        key: head for key, head in GROUND_FIGURES.items() if any(totals.suffered[s, key] for s in totals.sides)
    }:
        rows = [[side, *_means(totals, side, ground)] for side in totals.sides]
        yield from _table(["In an average fight", *ground.values()], rows)
    yield []
    yield from _who_falls(totals)
    yield []
    if goal := variant.scenario.setup.goal:
        yield [(f"  The goal of the side {goal.side}: {goal_words(goal)}.", "")]
    causes = {why: totals.draws[reason] for reason, why in _DRAWS.items()}
    if draws := [f"{why} in {count:,}" for why, count in causes.items() if count]:
        yield [(f"  Draws: {'; '.join(draws)}.", "")]
    usual = "  Length: {mean:.0f} s on average; half end within {median} s, and 8 in 10 take {tenth} to {ninetieth} s."
    yield [(usual.format_map(lengths(totals)), "")]
    for name, fight in example_fights(totals).items():
        yield [(f"  {name.capitalize()}: {_story(fight)}.", "")]
        yield [(f"    {findings.command(variant, fight)}", "cyan")]


def _adjusted(totals: Totals) -> Iterator[Line]:
    shares = {side: totals.adjusted(side) for side in totals.sides}
    rows = [[side, f"{share.value:.1%}", percent_interval(share)] for side, share in shares.items()]
    yield from _table(["Side", "Chance to win", "95% interval"], rows)
    if all(share == totals.share(side) for side, share in shares.items()):
        yield [("  Taking out the luck of the dice did not narrow these, so they are the plain shares.", "dim")]
    else:
        yield [("  These have the luck of the dice taken out. The plain counts follow.", "dim")]


def _who_falls(totals: Totals) -> Iterator[Line]:
    """A row for each side of several fighters, and under it one for each, or for those most likely to go down."""
    risks, rows = totals.risks, []

    def chances(side: str, down: Estimate, in_wins: Estimate) -> list[str]:
        return [f"{down.value:.1%}", percent_interval(down), f"{in_wins.value:.1%}" if totals.wins[side] else "-"]

    for side in totals.sides:
        names = [name for name, risk in risks.items() if risk.side == side]
        shown = set(sorted(names, key=lambda name: -risks[name].down.value)[:_MOST_OF_A_SIDE])
        indent = "  " * (len(names) > 1)
        if indent:
            rows.append([f"Anyone of {side}", *chances(side, totals.any_down(side), totals.any_down_in_wins(side))])
        for name in filter(shown.__contains__, names):
            risk = risks[name]
            rows.append([indent + name, *chances(side, risk.down, risk.down_in_wins), what_is_left(risk)])
        if len(names) > len(shown):
            rows.append([f"  and {len(names) - len(shown):,} who fall less"])
    yield from _table(["Who falls", "Goes down", "95% interval", "In his side's wins", "Left on average"], rows)


def what_is_left(risk: Risk) -> str:
    return f"{risk.mean_health_left:.0%} health" if risk.mean_hp_left is None else f"{risk.mean_hp_left:.1f} hp"


def _means(totals: Totals, side: str, figures: Iterable[str]) -> list[str]:
    return [f"{mean:.2f}" for mean in totals.walls(side, figures).values()]


def _story(fight: Outcome) -> str:
    result = f"{fight.winner} wins" if fight.winner else "a draw"
    return f"{result} in {fight.seconds} s" + f", with {fight.slam_damage} slam damage" * bool(fight.slam_damage)


def _table(heads: Sequence[str], rows: Sequence[Sequence[str]]) -> Iterator[Line]:
    """A table's lines. Numbers are aligned right; names, and remarks with no heading, left."""
    numbers = [column for column, head in enumerate(heads) if column and head]
    for number, line in enumerate(lined_up([heads, *rows], right=numbers)):
        yield [(f"  {line}", "" if number else "dim")]
