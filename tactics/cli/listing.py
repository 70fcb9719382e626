"""`tactics list`: print the bundled scenarios, maps and catalogs."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Annotated

import typer

from tactics.cli.terminal import show_table
from tactics.common.names import find, match

if TYPE_CHECKING:
    from tactics.engine.display.reports import Listing
    from tactics.grid.cells import Kind


def list_things(
    kind: Annotated[
        str | None,
        typer.Argument(metavar="[KIND]", help="scenarios, challenges, maps, cells, weapons, templates and so on."),
    ] = None,
    rule_set: Annotated[str | None, typer.Option("--rules", help="Whose catalog: hackmaster or harnmaster.")] = None,
) -> None:
    """List what is bundled."""
    from tactics import rulesets
    from tactics.engine.display.reports import Listing
    from tactics.files.scenario_parts.scenario_file import read_scenario_file
    from tactics.files.sources import bundled_maps, bundled_scenarios, read_source
    from tactics.game.challenges import challenges
    from tactics.grid.cells import STANDARD

    rules = rulesets.rule_set(rule_set or rulesets.DEFAULT)
    scenarios = {name: read_scenario_file(read_source(path)).keys for name, path in bundled_scenarios().items()}
    maps = {name: read_source(path).as_map() for name, path in bundled_maps().items()}
    listings = {
        "scenarios": Listing(("name", "shows"), [(name, keys.description) for name, keys in scenarios.items()]),
        "challenges": Listing(
            ("name", "rules", "idea"),
            [(each.name, each.rules, "A puzzle. " * each.is_puzzle + each.idea) for each in challenges()],
        ),
        "maps": Listing(
            ("name", "feet", "title", "its own kinds of cell"),
            [
                (name, f"{plan.width} x {plan.height}", each.title, ", ".join(kind.name for kind in plan.legend))
                for name, each in maps.items()
                for plan in [each.terrain.plan]
            ],
        ),
        "cells": cell_listing(STANDARD.values()),
        **rules.files.library({}).listings(),
        "switches": Listing(("house rule", "when on"), [*rules.files.switches.items(), *rules.files.settings.items()]),
        "orders": Listing(
            ("do", "needs", "may have"),
            [(do, ", ".join(action.needs), ", ".join(action.takes)) for do, action in rules.actions.items()],
        ),
    }
    if kind is None:
        show_table(listings.pop("scenarios"))
        print(f"\nSee also `tactics list KIND`: {', '.join(listings)}")
    else:
        spellings = (f"{kind}s", f"{kind}es", kind.removesuffix("s"))
        known = next(filter(None, (find(each, listings) for each in spellings)), kind)
        show_table(listings[match(known, listings, "kind")])


def cell_listing(kinds: Iterable["Kind"]) -> "Listing":
    """A table of map characters, with the name and the rules of each."""
    from tactics.engine.display.reports import Listing
    from tactics.files.maps.legend import described
    from tactics.grid.cells import NAMES, STANDARD

    rows = [
        (kind.char, NAMES[kind.char] if kind is STANDARD.get(kind.char) else kind.name, described(kind))
        for kind in kinds
    ]
    return Listing(("character", "is", "rules"), rows)
