"""Those who give orders: the AIs, the script reader, and the stand-in for a person."""

from collections import defaultdict
from collections.abc import Collection

from tactics.ai.brawler import Brawler
from tactics.ai.person import Person
from tactics.ai.script import ScriptReader
from tactics.ai.tactician import Tactician
from tactics.engine.seams import Controller
from tactics.engine.setup import Setup

_BY_CONTROL: dict[str, Controller] = {"script": ScriptReader(), "brawler": Brawler(), "tactician": Tactician()}


def controllers(setup: Setup, players: Collection[str] = ()) -> dict[str, Controller]:
    """Each fighter's controller. The tactician runs a `player` who is not among `players`, and whoever joins later."""
    tactician = _BY_CONTROL["tactician"]
    named = {each.name: _BY_CONTROL.get(each.entry.control, tactician) for each in setup.entrants}
    return defaultdict(lambda: tactician, named | dict.fromkeys(players, Person()))
