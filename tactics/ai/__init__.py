"""The controllers that are not a person."""

from tactics.ai.brawler import Brawler
from tactics.ai.script import ScriptReader
from tactics.ai.tactician import Tactician
from tactics.engine.seams import Controller
from tactics.engine.setup import Setup

_BY_CONTROL: dict[str, Controller] = {"script": ScriptReader(), "brawler": Brawler(), "tactician": Tactician()}


def controllers(setup: Setup) -> dict[str, Controller]:
    """Each fighter's controller. Without a window, the tactician stands in for a `player`."""
    return {each.name: _BY_CONTROL.get(each.entry.control, _BY_CONTROL["tactician"]) for each in setup.entrants}
