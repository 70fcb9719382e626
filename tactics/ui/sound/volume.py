"""The volume setting: its keys, and its row in the menu."""

from functools import partial

from tactics.ui.host import Host
from tactics.ui.kit.commands import Command
from tactics.ui.kit.dialog import Option, Row
from tactics.ui.sound.speaker import gain_of, speaker

_STEPS = (0.0, 0.2, 0.4, 0.6, 0.8, 1.0)


def volume_commands(host: Host) -> list[Command]:
    volume = host.settings.volume
    quieter = max((step for step in _STEPS if step < volume), default=0.0)
    louder = min((step for step in _STEPS if step > volume), default=1.0)
    return [
        Command(f"Quieter (sound is {_label(volume).lower()})", (",", "<"), partial(_set_volume, host, quieter)),
        Command("Louder", (".", ">"), partial(_set_volume, host, louder)),
    ]


def volume_row(host: Host) -> Row:
    volume = host.settings.volume
    return Row("Sound", [Option(_label(step), partial(_set_volume, host, step), step == volume) for step in _STEPS])


def _label(volume: float) -> str:
    return f"{volume:.0%}" if volume else "Off"


def _set_volume(host: Host, volume: float) -> None:
    """Keep a new volume, and play a blow at it for the user to judge by."""
    host.set(volume=volume)
    if volume:
        speaker().play("shield", gain_of(volume))
