"""Saving a side as a party file after a fight, with its wounds, its gear and its fallen."""

import re
from collections.abc import Collection
from pathlib import Path

import tomlkit

from tactics.common.errors import InputError
from tactics.common.names import fold
from tactics.common.resources import plain_values
from tactics.common.schema import Table
from tactics.engine.fight import Fight
from tactics.engine.state.inputs import Ruled
from tactics.files.saving import save
from tactics.files.scenario import Scenario

_OF_ONE_FIGHT = ("at", "control", "orders", "dice", "arrives", "waits", "hidden")


def write_party(scenario: Scenario, fight: Fight, sides: Collection[str], path: Path) -> list[str]:
    """Write everyone on `sides`, standing or fallen, to a party file, and return their names."""
    newcomers = [each.ruling.entry for each in fight.inputs if isinstance(each, Ruled) and each.ruling.entry]
    party = []
    with fight.world() as world:
        for table in (*scenario.document["fighter"], *newcomers):
            fighter = world.fighters.get(table["name"])
            keys = {key: value for key, value in table.items() if key not in _OF_ONE_FIGHT}
            if fighter and fighter.side in sides:
                keys.pop("used", None)  # counted afresh, since a rest may have given them back
                party.append(scenario.rules.files.veteran(fighter, keys))
            elif any(each.name == table["name"] and each.side in sides for each in world.awaited):
                party.append(keys)
    if not party:
        raise InputError("no side is left standing, so there are no survivors to save")
    document = {"rules": scenario.rules.name, "fighter": party, **_own_gear(scenario, party)}
    heading = f'# Bring them into a scenario with: include = ["{path.name}"]\n\n'
    save(path, (heading + tomlkit.dumps(document)).encode("utf-8"))
    return [each["name"] for each in party]


def _own_gear(scenario: Scenario, party: list[Table]) -> dict[str, list[Table]]:
    """The weapons and armor that the party has and the bundled catalog lacks, or has with other numbers.

    Any other entry would override the catalog in every scenario that includes the file.
    """
    files, roster = scenario.rules.files, scenario.roster
    entries = [files.fighter_model.read(each, roster.vocabulary) for each in party]
    bundled = files.library({})
    as_bundled, bundled_names = bundled.resolved(entries), bundled.vocabulary()
    words = {fold(each) for each in plain_values(party) if isinstance(each, str)}

    def is_own(kind: str, table: Table) -> bool:
        """True if the party needs this entry. A sheet may put the kind or a quality after its name."""
        name = table["name"]
        if name in bundled_names[kind]:
            return any(each["name"] == name and each != table for each in as_bundled.get(kind, ()))
        return any(re.fullmatch(rf"{re.escape(fold(name))}({kind}|\(?\+?\d+\)?)?", word) for word in words)

    defined = roster.library.resolved(entries).items()
    gear = {kind: [table for table in tables if is_own(kind, table)] for kind, tables in defined}
    return {kind: tables for kind, tables in gear.items() if tables}
