"""`tactics render`"""

from pathlib import Path
from typing import Annotated

import typer

from tactics.cli.options import ScenarioName, Seed, Sets, seed_or_drawn
from tactics.cli.run import fight_out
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
        list[str] | None, typer.Option(metavar="NAME", help="reach, space, knockback or none; may be repeated.")
    ] = None,
    seed: Seed = None,
    sets: Sets = None,
) -> None:
    """Make a picture or a clip of a fight. It needs no display."""
    from tactics.files.scenario import load_scenario
    from tactics.ui import clips
    from tactics.ui.overlays import OVERLAYS

    chosen = {match(name, [*OVERLAYS, "none"], "overlay") for name in overlay} - {"none"} if overlay else None
    clips.check_request(output, first, last)
    loaded, seed = load_scenario(scenario, sets or ()), seed_or_drawn(seed)
    what = clips.export(loaded, fight_out(loaded, seed), output, first, last, chosen)
    print(f"{output}: {what}, seed {seed}")
