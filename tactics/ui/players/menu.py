"""The row for the players' window, in the menu and in the dialog that starts a fight."""

from collections.abc import Sequence
from functools import partial

from tactics.ui.host import Host
from tactics.ui.kit.dialog import Option, Row

_MOST_SIDES_OFFERED = 5


def players_row(host: Host, sides: Sequence[str]) -> Row:
    shown = host.players
    options = [
        Option(f"Show it for {side}", partial(host.show_players, side), shown is not None and shown.side == side)
        for side in sides[:_MOST_SIDES_OFFERED]
    ]
    if shown:
        options += [
            Option("Full screen", shown.flip_full_screen, shown.is_full_screen),
            Option("Close it", host.close_players),
        ]
    return Row("Players' window", options)
