import json
from pathlib import Path

from tactics.files.scenario import load_scenario, scenario_from
from tactics.files.sources import Source
from tactics.game.challenges import challenges
from tactics.game.credit import bundled_scenario, challenge_key


def test_a_bundled_challenge_is_known_again_from_its_autosave():
    for each in challenges():
        document = json.loads(json.dumps(bundled_scenario(each.name).document))
        assert challenge_key(scenario_from(Source(Path("recording"), document, "toml"))) == each.name


def test_a_changed_challenge_earns_none_of_the_bundled_ones_stars():
    name = challenges()[0].name
    assert challenge_key(load_scenario(name, ["house_rules.cramped_space=false"])) != name
