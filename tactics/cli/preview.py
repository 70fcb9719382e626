"""`tactics preview`: print the exact odds of one blow or spell."""

import json
from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

import typer

from tactics.cli.options import AsJson, ScenarioName, Seed, Sets
from tactics.cli.terminal import show
from tactics.common.errors import InputError

if TYPE_CHECKING:
    from tactics.engine.orders.preview import Preview

_BAR = 30


def preview(
    scenario: ScenarioName,
    attacker: Annotated[str, typer.Argument(metavar="ATTACKER")],
    target: Annotated[str | None, typer.Argument(metavar="[TARGET]")] = None,
    style: Annotated[str | None, typer.Option(help="See `tactics list styles`.")] = None,
    level: Annotated[int | None, typer.Option(help="For the defensive style.")] = None,
    aim: Annotated[str | None, typer.Option(help="For the called style; in HârnMaster high, mid or low.")] = None,
    aspect: Annotated[str | None, typer.Option(help="In HârnMaster: blunt, edge or point.")] = None,
    weapon: Annotated[str | None, typer.Option(help="In HârnMaster: a kick, a tail, a trample and so on.")] = None,
    gait: Annotated[str | None, typer.Option(help="In HârnMaster, for a rider: trot, canter or gallop.")] = None,
    power: Annotated[bool, typer.Option("--power", help="For strike_weapon.")] = False,
    defend: Annotated[str | None, typer.Option(help="How the target defends, such as give_ground or dodge.")] = None,
    spell: Annotated[str | None, typer.Option(help="A spell or power of his, in place of a blow.")] = None,
    at: Annotated[str | None, typer.Option(metavar="X,Y", help="The point at which a spell's area is aimed.")] = None,
    as_json: AsJson = False,
    seed: Seed = None,
    sets: Sets = None,
) -> None:
    """The exact odds of one blow or spell from the starting positions, with nobody surprised."""
    from tactics.cli.spell_preview import print_spell_odds
    from tactics.files.previewing import opening_forecast
    from tactics.files.scenario import load_scenario

    keys = {"target": target, "style": style, "level": level, "aim": aim, "aspect": aspect, "power": power}
    keys |= {"weapon": weapon, "gait": gait}
    if spell is not None:
        for flag, value in (keys | {"defend": defend}).items():
            if flag != "target" and value is not None and value is not False:
                raise InputError(f"--{flag} is for a blow, and does not go with --spell")
        print_spell_odds(load_scenario(scenario, sets or ()), attacker, spell, target, at, as_json=as_json)
        return
    if target is None or at is not None:
        raise InputError("--at needs a --spell" if at is not None else "name the TARGET of the blow, or give a --spell")
    attacker, target, seen = opening_forecast(load_scenario(scenario, sets or ()), attacker, keys, defend)
    if as_json:
        figures = {**_figures(seen.blow), "at": seen.at, "in_return": seen.in_return and _figures(seen.in_return)}
        if seen.blow.aim_s:
            figures |= {
                "aim_seconds": seen.blow.aim_s,
                "while_aiming": seen.while_aiming and _figures(seen.while_aiming),
            }
        print(json.dumps(figures))
        return
    defense = f", if he {seen.blow.defense}s" if seen.blow.defense else ""
    show([[(f"{attacker} on {target}: {seen.blow.title}, from {list(seen.at)}{defense}", "bold")], *_lines(seen.blow)])
    if seen.while_aiming:
        heading = f"{target} while {attacker} aims, for {seen.blow.aim_s} s on average"
        show([[], [(heading, "bold")], *_lines(seen.while_aiming)])
    if seen.in_return:
        show([[], [(f"{target} in return", "bold")], *_lines(seen.in_return)])


def _figures(blow: "Preview") -> dict[str, object]:
    means = {"mean_wound": blow.mean_wound, "mean_slam": blow.mean_slam}
    spread = {damage: round(chance, 9) for damage, (chance, _) in blow.spread().items()}
    defense = {"defense": blow.defense} if blow.defense else {}
    return {"style": blow.title, **defense, **blow.chances, "works": blow.works, **means, "damage": spread}


def _lines(blow: "Preview") -> Iterator[list[tuple[str, str]]]:
    usual_chances = {label: blow.chances[name] for name, label in blow.labels.items() if blow.works is None}
    for label, chance in (usual_chances | blow.shown_chances()).items():  # a terminal has room for all
        yield [(f"  {label:<14}{chance:7.2%}  ", ""), ("#" * round(chance * _BAR), "yellow")]
    if blow.spread():
        low, high = blow.usual_damage()
        usual = f"8 in 10 that land do {low} to {high} {blow.damage_name}"
        yield [(f"  {'Mean wound':<14}{blow.mean_wound:6.2f}   ", ""), (usual, "dim")]
