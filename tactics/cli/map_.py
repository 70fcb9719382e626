"""`tactics map`"""

import json
from pathlib import Path
from typing import Annotated

import typer

from tactics.cli.options import AsJson
from tactics.cli.terminal import warn
from tactics.common.errors import InputError


def describe(
    file: Annotated[str, typer.Argument(metavar="FILE", help="A bundled map, a map file, or a scenario.")],
    as_json: AsJson = False,
    output: Annotated[Path | None, typer.Option("--output", "-o", help="Convert it to this .toml file.")] = None,
    feet_per_square: Annotated[float, typer.Option(help="The scale of an imported map.")] = 5,
) -> None:
    """Describe a map, or convert it to Tactics' own format."""
    from tactics.files import map_file
    from tactics.files.scenario import scenario_from
    from tactics.files.sources import bundled_maps, bundled_scenarios, locate, read_source

    if not 0 < feet_per_square <= 100:
        raise InputError(f"--feet-per-square: must be more than 0 and at most 100, not {feet_per_square:g}")
    source = read_source(locate(file, bundled_scenarios() | bundled_maps(), "map"))
    battle_map = source.as_map(feet_per_square) if source.is_map else scenario_from(source).map
    plan, picture = battle_map.terrain.plan, battle_map.picture is not None
    if output:
        if output.suffix.lower() != ".toml":
            raise InputError(f"{output}: a map is written as TOML; end the name in .toml")
        if output.resolve() == source.path.resolve():
            raise InputError(f"{output}: that is the file being read; name another")
        map_file.write(battle_map, output)
    if as_json:
        facts = {"title": battle_map.title, "width": plan.width, "height": plan.height, "doors": len(plan.doors)}
        print(json.dumps(facts | {"picture": picture, "notes": battle_map.notes, "rows": plan.rows}))
        for note in battle_map.notes:
            warn(f"note: {note}")
        return
    doors = f"{len(plan.doors)} door{'' if len(plan.doors) == 1 else 's'}"
    print(f"{battle_map.title}: {plan.width} x {plan.height} ft, {doors}{', with a picture' if picture else ''}")
    print(*battle_map.notes, *([f"Written to {output}"] if output else plan.rows), sep="\n")
