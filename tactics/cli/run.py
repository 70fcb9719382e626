"""`tactics run`"""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Annotated

import typer

from tactics.cli.options import AsJson, ScenarioName, Seed, Sets, seed_or_drawn
from tactics.cli.terminal import show, warn
from tactics.common.errors import located

if TYPE_CHECKING:
    from tactics.engine.events import Event
    from tactics.files.scenario import Scenario

_SIDE_STYLES = ("red", "blue", "green", "magenta", "cyan", "yellow")
_TONE_STYLES = {"quiet": "dim", "wall": "bold yellow", "story": "italic", "why": "dim italic"}


def run(
    scenario: ScenarioName,
    as_json: AsJson = False,
    until: Annotated[int | None, typer.Option(min=0, metavar="SECOND", help="Stop after this second.")] = None,
    why: Annotated[bool, typer.Option("--why", help="Show why the tactician chose each order.")] = False,
    seed: Seed = None,
    sets: Sets = None,
) -> None:
    """Fight without a window, and print the log or one JSON event a line."""
    from tactics.files.scenario import load_scenario

    loaded, seed = load_scenario(scenario, sets or ()), seed_or_drawn(seed)
    events = fight_out(loaded, seed, until)
    if as_json:
        for event in events:
            print(event.to_json())
    else:
        show(_log(loaded, seed, [each for each in events if why or each.type != "reason"]))


def fight_out(scenario: "Scenario", seed: int, until: int | None = None) -> list["Event"]:
    """The fight's events. What an import assumed, and fixed dice that were never rolled, go to standard error."""
    for note in scenario.notes:
        warn(f"note: {note}")
    with located(scenario.path), scenario.fight(seed) as fight:
        fight.run(until)
        for (name, purpose), faces in fight.unused_faces().items() if fight.end else ():
            warn(f"warning: {scenario.path}: fighter {name!r}: dice.{purpose}: {faces} never came to be rolled")
        return fight.events


def _log(scenario: "Scenario", seed: int, events: Sequence["Event"]) -> Iterator[list[tuple[str, str]]]:
    entrants = scenario.setup.entrants
    sides = list(dict.fromkeys(each.side for each in entrants))
    colors = {each.name: _SIDE_STYLES[sides.index(each.side) % len(_SIDE_STYLES)] for each in entrants}
    yield [(scenario.setup.title, "bold"), (f"  (seed {seed})", "dim")]
    for event in events:
        if line := scenario.rules.log_line(event):
            style = _TONE_STYLES.get(line.tone) or colors.get(getattr(event, "fighter", ""), "")
            yield [
                (f"{event.second:4}  ", "dim"),
                (f"> {line.headline}" if line.tone == "story" else line.headline, style),
            ]
            yield from ([(f"        {each}", "dim")] for each in line.sums)
