"""A quick skirmish: a bundled map, two bundled teams of one rule set, and the skill of the foes."""

from functools import cache
from pathlib import Path

from tactics import rulesets
from tactics.common.resources import bundled
from tactics.common.schema import Model, Table, merge
from tactics.engine.state.setup import GROUND_RULES
from tactics.files.scenario import Scenario, scenario_from
from tactics.files.sources import Source, bundled_maps, read_source

OWN_SIDE, FOES_SIDE = "red", "blue"
SKILLS = {"easy": "brawler", "skilled": "tactician", "hard": "master"}
"""The foes' `control` at each level of skill."""


class Team(Model):
    title: str
    rules: str = rulesets.DEFAULT
    rating: int
    """The team's strength on Elo's scale, among those of its rule set, as benchmarks/teams.py measures it."""
    fighter: list[Table]


@cache
def teams() -> dict[str, Team]:
    found = (Team.read(read_source(path).document) for path in sorted((bundled("maps") / "teams").glob("*.toml")))
    return {team.title: team for team in found}


def skirmish(map_name: str, own_team: str, foe_team: str, skill: str) -> Scenario:
    """A scenario of two bundled teams on a bundled map.

    On a map with a legend, which is built round its ground, things break and men collide.
    """
    known, rules = teams(), teams()[own_team].rules
    keys = rulesets.rule_set(rules).files.skirmish_keys
    own = [each | {"side": OWN_SIDE, **keys["player"]} for each in known[own_team].fighter]
    rival = "Rival " if own_team == foe_team else ""
    foes = [
        each | {"side": FOES_SIDE, "name": rival + each["name"], "control": SKILLS[skill]}
        for each in known[foe_team].fighter
    ]
    title = f"{own_team} against {foe_team.lower()}"
    document = {"title": title, "rules": rules, "map": map_name, **keys["scenario"], "fighter": own + foes}
    if "legend" in read_source(bundled_maps()[map_name]).document:
        document = merge(document, {"house_rules": dict.fromkeys(GROUND_RULES, True)})
    return scenario_from(Source(Path("skirmish"), document, "toml"))
