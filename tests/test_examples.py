"""The worked examples. Each says in its comments which events must, and must not, come of it."""

import json
import re
from pathlib import Path

import pytest

from tactics.files.scenario import load_scenario
from tests.arena import watch

CLAIM = re.compile(r"^# (expect|sees|never) (\{.*\})$", re.MULTILINE)
EXAMPLES = Path(__file__).parent / "examples"


def check_claims(scenario, text, seed=1):
    with scenario.fight(seed) as fight:
        watch(fight)
        events = [json.loads(event.to_json()) for event in fight.events]
    claims = CLAIM.findall(text)
    assert claims
    remaining = iter(events)
    for kind, claim in claims:
        wanted = json.loads(claim).items()
        found = any(wanted <= event.items() for event in (remaining if kind == "expect" else events))
        assert found == (kind != "never"), f"{kind} {claim}"


@pytest.mark.parametrize("path", sorted(EXAMPLES.glob("*.toml")), ids=lambda path: path.stem)
def test_the_example_holds(path):
    check_claims(load_scenario(path), path.read_text(encoding="utf-8"))


def test_the_bundled_story_has_every_beat_of_the_example():
    check_claims(load_scenario("alley-story"), (EXAMPLES / "wall-alley-story.toml").read_text(encoding="utf-8"))
