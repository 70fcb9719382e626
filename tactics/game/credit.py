"""Which challenge a fight is, and whether it was played as it was set, and so earns stars or points."""

import hashlib
import json
from collections.abc import Collection, Iterable
from functools import cache

from tactics.engine.state.inputs import Input, Ruled, TableDice
from tactics.files.scenario import Scenario, load_scenario
from tactics.game.challenges import challenges

FIRST_FIGHT = "first-fight"


def fingerprint(scenario: Scenario) -> str:
    """Equal for equal scenarios, wherever they were read from: a file, a recording or an autosave."""
    return hashlib.sha256(json.dumps(scenario.document, sort_keys=True).encode()).hexdigest()[:16]


@cache
def bundled_scenario(name: str) -> Scenario:
    return load_scenario(name)


def challenge_key(scenario: Scenario) -> str:
    """What a challenge's stars are kept under: a bundled one's name, or else its fingerprint."""
    own = fingerprint(scenario)
    namesakes = (each.name for each in challenges() if each.title == scenario.setup.title)
    return next((name for name in namesakes if fingerprint(bundled_scenario(name)) == own), own)


def own_fighters(scenario: Scenario) -> list[str]:
    """The fighters that the player is meant to play: each `player`, or else the goal's side, or else the first side."""
    setup = scenario.setup
    marked = [each.name for each in setup.entrants if each.entry.control == "player"]
    return marked or setup.sides[setup.goal.side if setup.goal else setup.entrants[0].side]


def why_no_credit(scenario: Scenario, players: Collection[str], inputs: Iterable[Input]) -> str:
    """The reason why a fight does not count, or "" if it does."""
    for given in inputs:
        if isinstance(given, Ruled):
            return "the game master stepped in"
        if isinstance(given, TableDice) and given.fighters:
            return "you rolled your own dice"
    return "" if set(players) == set(own_fighters(scenario)) else "you did not play the fighters that it gives you"
