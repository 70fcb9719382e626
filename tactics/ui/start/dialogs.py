"""The dialog that asks whom to play in a scenario."""

from functools import partial

from tactics.dice.roller import new_seed
from tactics.engine.state.setup import Entrant
from tactics.files.scenario import Scenario
from tactics.ui.host import Host
from tactics.ui.kit.brush import Click
from tactics.ui.kit.dialog import Dialog, Option, Row
from tactics.ui.players.menu import players_row
from tactics.ui.table.real_dice import begin_fight


def _is_unseen(scenario: Scenario, entrant: Entrant) -> bool:
    """Whether a fighter's name in the dialog might give him away."""
    return bool(scenario.setup.fog or entrant.entry.hidden or entrant.entry.arrives)


def whom_to_play(host: Host, scenario: Scenario, in_the_lab: Click | None = None, seed: int | None = None) -> Dialog:
    start = partial(begin_fight, host, scenario, new_seed() if seed is None else seed, host.real_dice.names)
    entrants, sides = scenario.setup.entrants, scenario.setup.sides
    casts = [Option(side.capitalize(), partial(start, names)) for side, names in list(sides.items())[:12]]
    casts += [Option("Every side", partial(start, [each.name for each in entrants]))]
    named = [each.name for each in entrants if each.side == entrants[0].side or not _is_unseen(scenario, each)]
    about = " ".join((scenario.description, *scenario.notes[:6])).strip()
    rows = [
        *([Row("", about)] if about else []),
        *host.real_dice.rows("Real dice for", {each.name: each.side for each in entrants}, named),
        players_row(host, list(sides)),
        Row("", "Choose whom you play, and the fight begins."),
        Row("Play", casts),
    ]
    if 2 < len(entrants) <= 24:
        rows.append(Row("Play one fighter", [Option(name, partial(start, [name])) for name in named]))
    if any(_is_unseen(scenario, each) for each in entrants):
        run = partial(start, as_game_master=True)
        runs = [Option(f"Run {side}, and see all", partial(run, names)) for side, names in list(sides.items())[:6]]
        rows.append(Row("As game master", runs))
    actions = [Option("Watch", partial(start, [])), *([Option("Open in the lab", in_the_lab)] if in_the_lab else [])]
    return Dialog(scenario.setup.title, rows, [*actions, Option("Cancel", host.close_dialog)])
