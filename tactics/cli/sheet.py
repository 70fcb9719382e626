"""`tactics sheet`: print each fighter's numbers and their parts."""

import json
from collections.abc import Iterator
from typing import TYPE_CHECKING

from tactics.cli.options import AsJson, ScenarioName, Seed, Sets
from tactics.cli.terminal import show, warn

if TYPE_CHECKING:
    from tactics.engine.display.reports import SheetReport


def sheet(scenario: ScenarioName, as_json: AsJson = False, seed: Seed = None, sets: Sets = None) -> None:
    """Show each fighter's numbers and where they come from. A party file will do."""
    from tactics.files.scenario import find_source, load_fighters

    source = find_source(scenario)
    if source.kind == "foundry":
        warn("note: this is a Foundry VTT scene, not an actor; these are the fighters that a bare map is lent")
    _, roster = load_fighters(source, sets or ())
    rules, members = roster.rules, roster.members
    for note in roster.notes if members else ["the file has no [[fighter]]"]:
        warn(f"note: {note}")
    reports = [rules.display.sheet_report(member.entry.name, member.recruit) for member in members]
    if as_json:
        print(json.dumps([report.figures for report in reports]))
    else:
        show(line for report in reports for line in _lines(report))


def _lines(report: "SheetReport") -> Iterator[list[tuple[str, str]]]:
    yield [(report.heading, "bold")]
    width = max(len(line.value) for lines in report.sections.values() for line in lines)
    for title, lines in report.sections.items():
        if title:
            yield [(f"  {title}", "bold")]
        for line in lines:
            yield [(f"    {line.label:<19}", ""), (f"{line.value:<{width}}  ", "bold"), (line.parts, "dim")]
    yield []
