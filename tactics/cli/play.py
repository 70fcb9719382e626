"""`tactics play`, and `tactics` with no command."""

from typing import Annotated

import typer

from tactics.cli.options import ScenarioName, Seed, Sets, seed_or_drawn
from tactics.cli.run import run
from tactics.cli.terminal import warn
from tactics.common.errors import InputError
from tactics.common.names import match


def play(
    scenario: ScenarioName,
    side: Annotated[str, typer.Option(help="A side, or none. The brawler runs every side, so you watch.")] = "none",
    seed: Seed = None,
    sets: Sets = None,
) -> None:
    """Watch a fight in the window."""
    from tactics.files.scenario import load_scenario
    from tactics.ui.window import has_display, open_window

    loaded = load_scenario(scenario, sets or ())
    match(side, ["none", *(each.side for each in loaded.setup.entrants)], "side")
    if not has_display():
        raise InputError(
            "There is no display to open a window on. `tactics run` prints a fight as text, "
            "and `tactics render` makes a picture or a clip of it."
        )
    for note in loaded.notes:
        warn(f"note: {note}")
    open_window(loaded, seed_or_drawn(seed))


def start_screen() -> None:
    from tactics.ui.window import has_display, open_window

    if has_display():
        open_window()
        return
    warn("There is no display to open a window on, so here is `alley-story` as text.")
    run("alley-story", seed=1)
    warn("To see it, make a clip: tactics render alley-story -o alley.gif")
