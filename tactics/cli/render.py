"""`tactics render`: save a picture or a clip of a fight."""

from pathlib import Path
from typing import Annotated

import typer

from tactics.cli.options import ScenarioName, Seed, Sets, seed_or_drawn
from tactics.cli.run import fight_out, recording_from
from tactics.cli.terminal import warn
from tactics.common.errors import located
from tactics.common.names import match

Second = int | None


def render(
    scenario: ScenarioName,
    output: Annotated[Path, typer.Option("--output", "-o", help="A .png, or an animated .gif or .webp.")],
    first: Annotated[Second, typer.Option("--from", min=0, metavar="SECOND", help="The clip's first second.")] = None,
    last: Annotated[
        Second, typer.Option("--to", min=0, metavar="SECOND", help="The clip's last second, or the picture's.")
    ] = None,
    overlay: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="reach, space, knockback, danger or none; may be repeated.")
    ] = None,
    side: Annotated[str | None, typer.Option(help="Show only what this side can see.")] = None,
    seed: Seed = None,
    sets: Sets = None,
) -> None:
    """Make a picture or a clip of a fight or a recording. It needs no display."""
    from tactics.files.recorded_events import names_in
    from tactics.files.recording import Recording
    from tactics.files.saving import check_output
    from tactics.files.scenario import find_source, scenario_from
    from tactics.ui import clips
    from tactics.ui.board.marks.overlays import OVERLAYS
    from tactics.ui.fog.schedule import SideSchedule
    from tactics.ui.kit.fonts import missing_font_warning

    chosen = {match(name, [*OVERLAYS, "none"], "overlay") for name in overlay} - {"none"} if overlay else None
    source = find_source(scenario)
    check_output(output, [source.path])
    clips.check_request(output, first, last)
    if source.kind == "recording":
        fought = recording_from(source, seed, sets)
    else:
        loaded = scenario_from(source, sets or ())
        check_output(output, loaded.files)
        fought = Recording.of(loaded, fight_out(loaded, seed_or_drawn(seed)))
    if warning := missing_font_warning(sorted(names_in(fought.events))):
        warn(f"warning: {source.path}: {warning}")
    if side is not None:
        side = match(side, SideSchedule.of(fought.rules, fought.events).sides, "side")
    with located(source.path):
        *_, what = clips.exporting(fought, output, first, last, chosen, side)
    print(f"{output}: {what}, seed {fought.seed}")
