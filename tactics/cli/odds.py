"""`tactics odds`: fight a scenario many times and report the results."""

import json
import signal
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tactics.cli.options import AsJson, ScenarioName, Seed, Sets, seed_or_drawn
from tactics.cli.terminal import progress_bar, show, warn

if TYPE_CHECKING:
    from tactics.analysis.report.findings import Findings
    from tactics.analysis.stopping import StoppingRule
    from tactics.analysis.totals import Comparison
    from tactics.analysis.variants import Variant

_SIGNALLED = 128
_WORKER_DIED = 1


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
    jobs: Annotated[
        int | None, typer.Option(min=1, max=1024, metavar="N", help="Worker processes. Default: one a core.")
    ] = None,
    as_json: AsJson = False,
    csv: Annotated[Path | None, typer.Option(metavar="FILE", help="Write a table for a spreadsheet.")] = None,
    plot: Annotated[Path | None, typer.Option(metavar="FILE", help="Draw a chart: .png, .svg or .pdf.")] = None,
    seed: Seed = None,
    sets: Sets = None,
) -> None:
    """Fight many times: who wins, how soon, and the walls' part in it."""
    from tactics.analysis.report.findings import Findings
    from tactics.analysis.report.outputs import check_outputs
    from tactics.analysis.report.wording import lines
    from tactics.analysis.stopping import StoppingRule
    from tactics.analysis.variants import cautions, load_variants

    goal, seed = StoppingRule(fights, error), seed_or_drawn(seed)
    variants = load_variants(scenario, sets or (), vary or ())
    check_outputs(csv, plot, {path for each in variants for path in each.scenario.files})
    for note in cautions(variants):
        warn(f"note: {note}")
    so_far, exit_code = _fight(variants, seed, goal, jobs)
    if so_far and so_far.fights:
        findings = Findings(scenario, sets or (), seed, variants, so_far, complete=not exit_code)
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
    from concurrent.futures import BrokenExecutor

    from tactics.analysis.pool import spawn_pool
    from tactics.analysis.running import running_comparison
    from tactics.analysis.variants import contrasts

    scenarios, so_far = [each.scenario for each in variants], None
    try:
        with (
            _noting_signals() as signals,
            spawn_pool(jobs) as pool,
            closing(running_comparison(scenarios, contrasts(variants), seed, goal, pool, jobs)) as running,
            progress_bar() as progress,
        ):
            for so_far in running:
                if signals:
                    break
                within = f", within {so_far.margin * 100:.1f} points" * bool(so_far.fights)
                progress(so_far.fights, goal.likely_fights(so_far), f"{so_far.fights:,} fights{within}")
            else:
                return so_far, 0
    except BrokenExecutor:
        if not signals:
            warn("A worker process died. If memory ran out, try fewer --jobs.")
    warn(f"Stopped after {so_far.fights if so_far else 0:,} fights.")
    return so_far, _SIGNALLED + signals[0] if signals else _WORKER_DIED


@contextmanager
def _noting_signals() -> Iterator[list[int]]:
    """Collect Ctrl-C and SIGTERM in a list and raise nothing: an exception could land inside the pool's locks."""
    noted: list[int] = []
    before = {each: signal.signal(each, lambda got, _: noted.append(got)) for each in (signal.SIGINT, signal.SIGTERM)}
    try:
        yield noted
    finally:
        for each, handler in before.items():
            signal.signal(each, handler)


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
