"""The controllers that are not a person."""

from tactics.ai.brawler import Brawler
from tactics.ai.script import ScriptReader
from tactics.engine.seams import Controller
from tactics.engine.setup import Setup


def controllers(setup: Setup) -> dict[str, Controller]:
    """Each fighter's controller. The brawler stands in for `tactician` and `player`."""
    return {each.name: ScriptReader() if each.entry.control == "script" else Brawler() for each in setup.entrants}
