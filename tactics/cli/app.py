"""The list of commands."""

from typing import Annotated

import typer

from tactics import __version__
from tactics.cli import check, lab, listing, map_, odds, play, preview, render, replay, review, run, sheet

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
app.command("play")(play.play)
app.command("lab")(lab.lab)
app.command("run")(run.run)
app.command("replay")(replay.replay)
app.command("review")(review.review)
app.command("render")(render.render)
app.command("preview")(preview.preview)
app.command("odds")(odds.odds)
app.command("sheet")(sheet.sheet)
app.command("map")(map_.describe)
app.command("check")(check.check)
app.command("list")(listing.list_things)


@app.callback(invoke_without_command=True)
def start(
    context: typer.Context, version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False
) -> None:
    """A battle simulator in which reach and walls matter. With no command, it opens the window."""
    if version:
        print(f"tactics {__version__}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        play.start_screen()
