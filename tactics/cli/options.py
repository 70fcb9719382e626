"""The arguments that several commands share."""

from typing import Annotated

import typer

from tactics.dice.roller import new_seed

ScenarioName = Annotated[
    str, typer.Argument(metavar="SCENARIO", help="A bundled name, a scenario file or a map file.", show_default=False)
]
Seed = Annotated[int | None, typer.Option(min=0, help="The seed of the dice. Otherwise one is drawn and shown.")]
Sets = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="KEY=VALUE", help="Change the scenario: Red.weapon=dagger, map=tavern."),
]
Why = Annotated[bool, typer.Option("--why", help="Show why the tactician chose each order.")]
Jobs = Annotated[int | None, typer.Option(min=1, max=1024, metavar="N", help="Worker processes. Default: one a core.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]


def seed_or_drawn(seed: int | None) -> int:
    return new_seed() if seed is None else seed
