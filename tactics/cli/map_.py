"""The `tactics map` command, and the import options that it shares with `tactics check`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from tactics.cli.listing import cell_listing
from tactics.cli.options import AsJson
from tactics.cli.terminal import show_table, warn
from tactics.common.errors import InputError, located

FeetPerSquare = Annotated[float | None, typer.Option(metavar="N", help="The scale of an imported map.")]
Layer = Annotated[
    str | None, typer.Option(metavar="NAME", help="A Tiled map's wall layer or group; a Foundry scene or level.")
]


def describe(
    file: Annotated[str, typer.Argument(metavar="FILE", help="A bundled map, a map file, a picture or a scenario.")],
    as_json: AsJson = False,
    output: Annotated[Path | None, typer.Option("--output", "-o", help="Convert it to this .toml file.")] = None,
    feet_per_square: FeetPerSquare = None,
    layer: Layer = None,
) -> None:
    """Describe a map, or convert it to Tactics' own format."""
    from tactics.files.maps import map_file
    from tactics.files.maps.legend import legend_table
    from tactics.files.saving import check_output
    from tactics.files.scenario import scenario_from
    from tactics.files.scenario_parts.challenge_table import bundled_challenges
    from tactics.files.sources import bundled_maps, bundled_scenarios, locate, read_source

    sets = as_sets(feet_per_square, layer)
    source = read_source(locate(file, bundled_challenges() | bundled_scenarios() | bundled_maps(), "map"))
    loaded = None if source.is_map else scenario_from(source, sets)
    battle_map = loaded.map if loaded else source.as_map(feet_per_square, layer)
    plan, picture = battle_map.terrain.plan, battle_map.picture is not None
    if output:
        if output.suffix.lower() != ".toml":
            raise InputError(f"{output}: a map is written as TOML; end the name in .toml")
        check_output(output, loaded.files if loaded else battle_map.files)
        map_file.write(battle_map, output)
    if as_json:
        facts = {"title": battle_map.title, "width": plan.width, "height": plan.height, "doors": len(plan.doors)}
        facts |= {"picture": picture, "notes": battle_map.notes, "rows": plan.rows}
        print(json.dumps(facts | {"drawn": plan.drawn, "legend": legend_table(plan.legend)}))
        for note in battle_map.notes:
            warn(f"note: {note}")
        return
    doors = f"{len(plan.doors)} door{'' if len(plan.doors) == 1 else 's'}"
    print(f"{battle_map.title}: {plan.width} x {plan.height} ft, {doors}{', with a picture' if picture else ''}")
    print(*battle_map.notes, *([f"Written to {output}"] if output else plan.drawn), sep="\n")
    if not output and (plan.legend or plan.has_drops or plan.has_hazards):
        used = set().union(*plan.drawn)
        print()
        show_table(cell_listing(kind for kind in plan.kinds.values() if kind.char in used or kind in plan.legend))


def as_sets(feet_per_square: float | None, layer: str | None) -> list[str]:
    """`--feet-per-square` and `--layer`, checked and rewritten as `--set` overrides."""
    from tactics.files.sources import check_scale

    sets = [] if layer is None else [f"map.layer={json.dumps(layer, ensure_ascii=False)}"]
    with located("--feet-per-square"):
        return sets if feet_per_square is None else [*sets, f"map.feet_per_square={check_scale(feet_per_square)}"]
