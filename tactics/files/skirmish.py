"""A quick skirmish: a bundled map, two bundled teams and a difficulty."""

from pathlib import Path

from tactics.common.resources import bundled
from tactics.common.schema import Table
from tactics.files.scenario import Scenario, scenario_from
from tactics.files.sources import Source, read_source

DIFFICULTIES: dict[str, Table] = {
    "easy": {"control": "brawler"},
    "fair": {"control": "tactician"},
    "hard": {"control": "tactician", "bonus": {"hard": {"attack": 2, "defense": 2}}},
}
"""What each lays over the foes' keys."""


def teams() -> dict[str, list[Table]]:
    documents = (read_source(path).document for path in sorted((bundled("maps") / "teams").glob("*.toml")))
    return {document["title"]: document["fighter"] for document in documents}


def skirmish(map_name: str, own_team: str, foe_team: str, difficulty: str) -> Scenario:
    """The player's side is red."""
    known = teams()
    own = [each | {"side": "red", "tenacity": "none"} for each in known[own_team]]
    rival = "Rival " if own_team == foe_team else ""
    foes = [
        each | {"side": "blue", "name": rival + each["name"], **DIFFICULTIES[difficulty]} for each in known[foe_team]
    ]
    title = f"{own_team} against {foe_team.lower()}"
    document = {"title": title, "map": map_name, "initiative_die": 4, "fighter": own + foes}
    return scenario_from(Source(Path("skirmish"), document, "toml"))
