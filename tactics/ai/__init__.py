"""The controllers, which give fighters their orders: the AIs, the script reader, and the stand-in for a person."""

from collections import defaultdict
from collections.abc import Callable, Collection

from tactics.ai.brawler import Brawler
from tactics.ai.casting.caster import Caster
from tactics.ai.goals.player import GoalPlayer
from tactics.ai.person import Person
from tactics.ai.script import ScriptReader
from tactics.ai.searching import Searcher, Unknowing
from tactics.ai.tactician import Master, Tactician
from tactics.engine.ruleset import Hints
from tactics.engine.state.setup import Setup
from tactics.engine.state.world import Controller

AIS: dict[str, Callable[[Hints], Controller]] = {"brawler": Brawler, "tactician": Tactician, "master": Master}
"""The AI for each `control` that names one."""


def controllers(setup: Setup, hints: Hints, players: Collection[str] = ()) -> dict[str, Controller]:
    """Each fighter's controller. The tactician runs a `player` who is not among `players`, and whoever joins later."""
    by_control: dict[str, Controller] = {name: ai(hints) for name, ai in AIS.items()}
    person: Controller = Person()
    if setup.holds_surprises:
        by_control = {name: Searcher(ai) for name, ai in by_control.items()}
    by_control |= {name: Caster(by_control[name], hints) for name in ("tactician", "master")}
    if setup.goal:
        by_control |= {name: GoalPlayer(by_control[name], hints, setup.goal) for name in ("tactician", "master")}
    if setup.holds_surprises:
        by_control, person = {name: Unknowing(ai) for name, ai in by_control.items()}, Unknowing(person)
    tactician, by_control["script"] = by_control["tactician"], ScriptReader()
    named = {each.name: by_control.get(each.entry.control, tactician) for each in setup.entrants}
    return defaultdict(lambda: tactician, named | dict.fromkeys(players, person))
