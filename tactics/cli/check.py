"""`tactics check`"""

from typing import Annotated

import typer

from tactics.cli.run import fight_out
from tactics.cli.terminal import warn
from tactics.common.errors import InputError


def check(files: Annotated[list[str], typer.Argument(metavar="FILE...", help="Scenarios, maps, party files.")]) -> None:
    """Check files, and name every mistake in them."""
    failed = False
    for name in files:
        try:
            print(f"{name}: ok, {_check(name)}")
        except InputError as error:
            warn(str(error))
            failed = True
    if failed:
        raise typer.Exit(2)


def _check(name: str) -> str:
    from tactics.files.recording import read_recording
    from tactics.files.scenario import find_source, load_fighters, scenario_from

    source = find_source(name)
    if source.kind == "recording":
        return f"a recording of {read_recording(source).second} seconds"
    if source.is_map:
        plan = source.as_map().terrain.plan
        return f"a map of {plan.width} x {plan.height} ft"
    file, roster = load_fighters(source)
    members = roster.members
    if file.keys.map is None and (members or any(file.additions.values())):
        return f"a file to include, with {len(members)} fighters and no map"
    scenario = scenario_from(source)
    # Only the fight can tell which die a fixed face is for.
    fight_out(scenario, seed=1, until=None if any(member.entry.dice for member in members) else 0)
    return f"a scenario with {len(members)} fighters on {len({member.side for member in members})} sides"
