"""`tactics review`: the chances, the luck and the costliest orders of a saved fight."""

import json
from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from tactics.cli.options import AsJson, Jobs
from tactics.cli.terminal import progress_bar, show, warn
from tactics.common.errors import located
from tactics.common.names import match


def review(
    recording: Annotated[Path, typer.Argument(metavar="RECORDING", help="A saved fight.", show_default=False)],
    fighters: Annotated[
        list[str] | None,
        typer.Option("--fighter", metavar="NAME", help="Look at his orders, whoever ran him. May be repeated."),
    ] = None,
    effort: Annotated[
        float, typer.Option(min=0.01, max=1000, metavar="TIMES", help="Play this many times the usual rollouts.")
    ] = 1,
    by: Annotated[str | None, typer.Option(metavar="AI", help="Who plays them: brawler or tactician.")] = None,
    jobs: Jobs = None,
    as_json: AsJson = False,
) -> None:
    """Review a saved fight: each side's chances and luck, and the orders that cost most."""
    from tactics.analysis.review.reviewing import running_review, sides_by_name
    from tactics.analysis.review.rollouts.players import PLAYERS
    from tactics.analysis.review.wording import lines
    from tactics.cli.workers import interruptible
    from tactics.files.recording import read_recording
    from tactics.files.sources import read_source

    saved, so_far = read_recording(read_source(recording)), None
    setup = saved.scenario(recording).setup
    names = [match(each, sides_by_name(saved, setup), "fighter") for each in fighters or ()]
    player = None if by is None else match(by, PLAYERS, "AI")
    with (
        located(recording),
        interruptible(jobs) as run,
        closing(running_review(saved, setup, run.pool, effort, player, names)) as running,
        progress_bar() as progress,
    ):
        for so_far in run.until_signalled(running):
            progress(round(so_far.progress * 100), 100, so_far.doing)
    if run.exit_code:
        warn(f"Stopped after {so_far.rollouts if so_far else 0:,} fights.")
    if so_far and so_far.opening:
        for note in so_far.notes:
            warn(f"note: {note}")
        if as_json:
            print(json.dumps(so_far.document()))
        else:
            show(lines(so_far))
    raise typer.Exit(run.exit_code)
