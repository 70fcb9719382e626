"""`tactics odds`: fight a scenario many times and report the results."""

import json
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tactics.cli.options import AsJson, Jobs, ScenarioName, Seed, Sets, seed_or_drawn
from tactics.cli.terminal import progress_bar, show, warn

if TYPE_CHECKING:
    from tactics.analysis.report.findings import Findings
    from tactics.analysis.stopping import StoppingRule
    from tactics.analysis.totals import Comparison
    from tactics.analysis.variants import Variant


def odds(
    scenario: ScenarioName,
    fights: Annotated[int | None, typer.Option(metavar="N", help="Fight this many times.")] = None,
    error: Annotated[
        float | None, typer.Option(metavar="POINTS", help="Fight until each share is this close, at 95%. Default: 1.")
    ] = None,
    vary: Annotated[
        list[str] | None,
        typer.Option(metavar="KEY=A,B", help="Compare values: Red.weapon=halberd,longsword. May be given twice."),
    ] = None,
    adjust: Annotated[
        bool, typer.Option("--adjust", help="Take the luck of the dice out, so that --error needs fewer fights.")
    ] = False,
    jobs: Jobs = None,
    as_json: AsJson = False,
    csv: Annotated[Path | None, typer.Option(metavar="FILE", help="Write a table for a spreadsheet.")] = None,
    plot: Annotated[Path | None, typer.Option(metavar="FILE", help="Draw a chart: .png, .svg or .pdf.")] = None,
    seed: Seed = None,
    sets: Sets = None,
) -> None:
    """Fight many times: who wins, who falls, how soon, and the walls' part in it."""
    from tactics.analysis.report.findings import Findings
    from tactics.analysis.report.outputs import check_outputs
    from tactics.analysis.report.wording import lines
    from tactics.analysis.stopping import StoppingRule
    from tactics.analysis.variants import cautions, load_variants

    goal, seed = StoppingRule(fights, error, adjust), seed_or_drawn(seed)
    variants = load_variants(scenario, sets or (), vary or ())
    check_outputs(csv, plot, {path for each in variants for path in each.scenario.files})
    for note in cautions(variants):
        warn(f"note: {note}")
    so_far, exit_code = _fight(variants, seed, goal, jobs)
    if so_far and so_far.fights:
        findings = Findings(scenario, sets or (), seed, variants, so_far, complete=not exit_code, is_adjusted=adjust)
        try:
            if as_json:
                print(json.dumps(findings.document()))
            else:
                show(lines(findings))
        finally:  # the reader of a pipe may have gone
            _write(findings, csv, plot)
    raise typer.Exit(exit_code)


def _fight(
    variants: list["Variant"], seed: int, goal: "StoppingRule", jobs: int | None
) -> tuple["Comparison | None", int]:
    """Run the fights. Returns the totals, and an exit code that is not 0 if the run was cut short."""
    from tactics.analysis.running import running_comparison
    from tactics.analysis.variants import contrasts
    from tactics.cli.workers import interruptible

    scenarios, so_far = [each.scenario for each in variants], None
    with (
        interruptible(jobs) as run,
        closing(running_comparison(scenarios, contrasts(variants), seed, goal, run.pool, jobs)) as running,
        progress_bar() as progress,
    ):
        for so_far in run.until_signalled(running):
            within = f", within {goal.margin_of(so_far) * 100:.1f} points" * bool(so_far.fights)
            progress(so_far.fights, goal.likely_fights(so_far), f"{so_far.fights:,} fights{within}")
    if run.exit_code:
        warn(f"Stopped after {so_far.fights if so_far else 0:,} fights.")
    return so_far, run.exit_code


def _write(findings: "Findings", csv: Path | None, plot: Path | None) -> None:
    from tactics.analysis.report.spreadsheet import spreadsheet
    from tactics.files.saving import save

    if csv:
        save(csv, spreadsheet(findings))
    if plot:
        from tactics.analysis.report.chart import chart
        from tactics.ui.kit.theme import liveries

        sides = liveries(side for totals in findings.comparison.totals for side in totals.sides)
        colors = {side: f"#{bytes(livery.color).hex()}" for side, livery in sides.items()}
        save(plot, chart(findings, colors, plot.suffix[1:].lower()))
