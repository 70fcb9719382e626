"""`tactics run`: fight without a window. Other commands share its ways to run a fight and print a log."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tactics.cli.options import AsJson, ScenarioName, Seed, Sets, Why, seed_or_drawn
from tactics.cli.terminal import show, warn
from tactics.common.errors import InputError, located

if TYPE_CHECKING:
    from tactics.engine.fight import Fight
    from tactics.engine.ruleset import RuleSet
    from tactics.engine.state.events import Event
    from tactics.files.recording import Recording
    from tactics.files.scenario import Scenario
    from tactics.files.sources import Source

_SIDE_STYLES = ("red", "blue", "green", "magenta", "cyan", "yellow")
_TONE_STYLES = {"quiet": "dim", "wall": "bold yellow", "story": "italic", "why": "dim italic"}


def run(
    scenario: ScenarioName,
    as_json: AsJson = False,
    until: Annotated[int | None, typer.Option(min=0, metavar="SECOND", help="Stop after this second.")] = None,
    record: Annotated[Path | None, typer.Option(metavar="FILE", help="Save the fight as a recording.")] = None,
    why: Why = False,
    seed: Seed = None,
    sets: Sets = None,
) -> None:
    """Fight without a window, and print the log or one JSON event a line."""
    from tactics.files.saving import check_output
    from tactics.files.scenario import load_scenario

    loaded = load_scenario(scenario, sets or ())
    if record:
        check_output(record, loaded.files)
    fought = fight_out(loaded, seed_or_drawn(seed), until)
    if record:
        from tactics.files.recording import Recording, write_recording

        write_recording(Recording.of(loaded, fought), record)
    if as_json:
        for event in fought.events:
            print(event.to_json())
    else:
        show_log(loaded.rules, fought.events, why=why)


def fight_out(scenario: "Scenario", seed: int, until: int | None = None) -> "Fight":
    """Run a fight. The scenario's notes, and fixed dice that were never rolled, go to standard error."""
    for note in scenario.notes:
        warn(f"note: {note}")
    with located(scenario.path), scenario.fight(seed) as fight:
        fight.run(until)
        is_puzzle = scenario.challenge and scenario.challenge.seed is not None  # only its solution rolls every face
        for (name, purpose), faces in fight.unused_faces().items() if fight.end and not is_puzzle else ():
            warn(f"warning: {scenario.path}: fighter {name!r}: dice.{purpose}: {faces} never came to be rolled")
    return fight


def recording_from(source: "Source", seed: int | None, sets: list[str] | None) -> "Recording":
    from tactics.files.recording import read_recording

    if seed is not None or sets:
        raise InputError(f"{source.path}: a recording has its own seed and scenario; leave out --seed and --set")
    return read_recording(source)


def show_log(rules: "RuleSet", events: Sequence["Event"], *, why: bool) -> None:
    from tactics.engine.state.events import Joined, Start

    start = events[0]
    assert isinstance(start, Start)
    everyone = [*start.fighters, *(each.who for each in events if isinstance(each, Joined))]
    sides = list(dict.fromkeys(each.side for each in everyone))
    colors = {each.name: _SIDE_STYLES[sides.index(each.side) % len(_SIDE_STYLES)] for each in everyone}
    lines = [[(start.title, "bold"), (f"  (seed {start.seed})", "dim")]]
    for event in events:
        if (line := rules.display.log_line(event)) and (why or line.tone != "why"):
            style = _TONE_STYLES.get(line.tone) or colors.get(getattr(event, "fighter", ""), "")
            lines.append([(f"{event.second:4}  ", "dim"), ("> " * (line.tone == "story") + line.headline, style)])
            lines += [[(f"        {each}", "dim")] for each in line.sums]
    show(lines)
