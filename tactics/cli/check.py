"""`tactics check`: list the mistakes in scenarios, maps, party files and recordings."""

from typing import Annotated

import typer

from tactics.cli.map_ import FeetPerSquare, Layer, as_sets
from tactics.cli.run import fight_out
from tactics.cli.terminal import warn
from tactics.common.errors import InputError


def check(
    files: Annotated[list[str], typer.Argument(metavar="FILE...", help="Scenarios, maps, party files.")],
    feet_per_square: FeetPerSquare = None,
    layer: Layer = None,
) -> None:
    """Check files, and name every mistake in them."""
    failed = False
    for name in files:
        try:
            print(f"{name}: ok, {_check(name, feet_per_square, layer)}")
        except InputError as error:
            warn(str(error))
            failed = True
    if failed:
        raise typer.Exit(2)


def _check(name: str, feet_per_square: float | None, layer: str | None) -> str:
    from tactics.engine.display.goal import goal_words
    from tactics.files.recording import read_recording
    from tactics.files.scenario import find_source, load_fighters, scenario_from
    from tactics.files.scenario_parts.scenario_file import read_scenario_file

    sets = as_sets(feet_per_square, layer)
    source = find_source(name)
    if source.kind == "recording":
        return f"a recording of {read_recording(source).second} seconds"
    if source.is_map:
        battle_map = source.as_map(feet_per_square, layer)
        for note in battle_map.notes:
            warn(f"note: {note}")
        plan = battle_map.terrain.plan
        return f"a map of {plan.width} x {plan.height} ft"
    file = read_scenario_file(source)
    if file.keys.map is None and (file.fighters or any(file.additions.values())):
        roster = load_fighters(source)[1]
        members = roster.members
        for note in roster.notes:
            warn(f"note: {note}")
        return f"a file to include, with {len(members)} fighter{'s' * (len(members) != 1)} and no map"
    scenario = scenario_from(source, sets)
    members = scenario.roster.members
    # Only the fight can tell which die a fixed face is for.
    fight_out(scenario, seed=1, until=None if any(member.entry.dice for member in members) else 0)
    goal, kind = scenario.setup.goal, "challenge" if scenario.challenge else "scenario"
    aim = f". The goal of the side {goal.side}: {goal_words(goal)}" if goal else ""
    return f"a {kind} with {len(members)} fighters on {len({member.side for member in members})} sides{aim}"
