"""The start screen's dialogs: a quick skirmish, whom to play, and saved fights."""

from functools import partial

from tactics.dice.cup import new_seed
from tactics.files.scenario import Scenario
from tactics.files.skirmish import DIFFICULTIES, skirmish, teams
from tactics.files.sources import bundled_maps
from tactics.ui import folders
from tactics.ui.dialog import Dialog, Option, Row
from tactics.ui.host import Host


class QuickSkirmish:
    def __init__(self, host: Host) -> None:
        self.host = host
        names = list(teams())
        self.choices = {
            "Map": list(bundled_maps()),
            "Your team": names,
            "Their team": names,
            "Difficulty": list(DIFFICULTIES),
            "Players": ["one", "two at this screen"],
        }
        self.chosen = {row: each[0] for row, each in self.choices.items()} | {
            "Their team": names[1],
            "Difficulty": "fair",
        }

    def dialog(self) -> Dialog:
        rows = [
            Row(
                row,
                [
                    Option(each.capitalize(), partial(self.chosen.__setitem__, row, each), each == self.chosen[row])
                    for each in choices
                ],
            )
            for row, choices in self.choices.items()
        ]
        return Dialog("Quick skirmish", rows, [Option("Fight", self._fight), Option("Cancel", self.host.close_dialog)])

    def _fight(self) -> None:
        *keys, players = self.chosen.values()
        scenario = skirmish(*keys)
        names = [each.name for each in scenario.setup.entrants if each.side == "red" or players != "one"]
        self.host.start_fight(scenario, new_seed(), names)


def whom_to_play(host: Host, scenario: Scenario) -> Dialog:
    start = partial(host.start_fight, scenario, new_seed())
    entrants, sides = scenario.setup.entrants, scenario.setup.sides
    casts = [Option(side.capitalize(), partial(start, names)) for side, names in list(sides.items())[:12]]
    casts += [Option("Every side", partial(start, [each.name for each in entrants]))]
    rows = [Row("", " ".join((scenario.description, *scenario.notes[:6]))), Row("Play", casts)]
    if 2 < len(entrants) <= 24:
        rows.append(Row("Play one fighter", [Option(each.name, partial(start, [each.name])) for each in entrants]))
    return Dialog(
        scenario.setup.title, rows, [Option("Watch", partial(start, [])), Option("Cancel", host.close_dialog)]
    )


def saved_fights(host: Host) -> Dialog:
    paths = sorted(folders.documents().glob("*.json"), key=lambda path: -path.lstat().st_mtime)[:16]
    rows = [Row("", [Option(path.stem, partial(host.open, str(path))) for path in paths] or "None has been saved yet.")]
    rows.append(Row("", f"They are kept in {folders.documents()}. Any recording can be dropped on the window."))
    return Dialog("Saved fights", rows, [Option("Close", host.close_dialog)])
