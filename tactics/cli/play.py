"""`tactics play`, and `tactics` with no command."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated

import typer

from tactics.cli.options import ScenarioName, Seed, Sets, seed_or_drawn
from tactics.cli.run import recording_from, run
from tactics.cli.terminal import warn
from tactics.common.errors import InputError
from tactics.common.names import match

if TYPE_CHECKING:
    from tactics.files.scenario import Scenario


def play(
    scenario: ScenarioName,
    side: Annotated[
        str | None, typer.Option(help="The side or fighter to play; all; or none, to watch. By default, each `player`.")
    ] = None,
    players_side: Annotated[
        str | None,
        typer.Option(
            "--players",
            metavar="SIDE",
            help="Open a second window with what this side can see, and keep the game master's view in the first.",
        ),
    ] = None,
    seed: Seed = None,
    sets: Sets = None,
) -> None:
    """Play or watch a fight, or a recording, in the window."""
    from tactics.files.scenario import find_source, scenario_from
    from tactics.ui.playback.session import Session
    from tactics.ui.window import Window, open_window

    source = find_source(scenario)
    saved = recording_from(source, seed, sets) if source.kind == "recording" else None
    loaded = scenario_from(source, sets or ()) if saved is None else saved.scenario() if side or players_side else None
    players = _players(loaded, side) if loaded and (side or saved is None) else None
    table = match(players_side, loaded.setup.sides, "side") if loaded and players_side is not None else None
    need_display()

    def run_window(show_fight: Callable[[Window], None]) -> None:
        def first(window: Window) -> None:
            if table:
                window.show_players(table)
            show_fight(window)

        open_window(first)

    if saved:
        run_window(lambda window: window.open_session(Session.resume(saved, players), saved.watched))
    elif loaded:
        for note in loaded.notes:
            warn(f"note: {note}")
        if seed is None and loaded.challenge:
            seed = loaded.challenge.seed
        run_window(lambda window: window.start_fight(loaded, seed_or_drawn(seed), players or ()))


def need_display() -> None:
    from tactics.ui.window import has_display

    if not has_display():
        raise InputError(
            "There is no display to open a window on. `tactics run` prints a fight as text, "
            "and `tactics render` makes a picture or a clip of it."
        )


def _players(scenario: "Scenario", side: str | None) -> list[str]:
    entrants = scenario.setup.entrants
    if side is None and scenario.challenge:
        from tactics.game.credit import own_fighters

        return own_fighters(scenario)
    if side is None:
        return [each.name for each in entrants if each.entry.control == "player"]
    casts = scenario.setup.sides | {each.name: [each.name] for each in entrants}
    casts |= {"none": [], "all": [each.name for each in entrants], "both": [each.name for each in entrants]}
    return casts[match(side, casts, "side")]


def start_screen() -> None:
    from tactics.ui.window import has_display, open_window

    if has_display():
        open_window()
        return
    warn("There is no display to open a window on, so here is `alley-story` as text.")
    run("alley-story", seed=1)
    warn("To see it, make a clip: tactics render alley-story -o alley.gif")
