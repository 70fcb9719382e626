import doctest
import gc
import json
import subprocess
import sys
from dataclasses import asdict
from pathlib import Path

import esper
import pytest

import tactics as api

BRAWLERS = ("Red.control=brawler", "Blue.control=brawler")


def test_the_manuals_examples_work():
    page = Path(__file__).parents[1] / "docs" / "api.md"
    failed, tried = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert (failed, tried > 15) == (0, True)


def test_the_promised_names_are_there_and_load_only_on_first_use():
    promised = {
        "Estimate",
        "Risk",
        "Fight",
        "Fighter",
        "InputError",
        "Odds",
        "Preview",
        "Scenario",
        "__version__",
        "odds",
        "preview",
    }
    assert {name for name in api.__all__ if getattr(api, name)} == promised
    assert not hasattr(api, "StoppingRule")
    check = "import sys, tactics; print([name for name in sys.modules if name.startswith('tactics.')])"
    assert subprocess.check_output([sys.executable, "-c", check], text=True).strip() == "[]"


def test_stepping_gives_the_events_that_run_prints(tactics):
    fight = api.Fight(api.Scenario("alley-story"), seed=3)
    events = fight.events
    assert (fight.second, fight.winner, fight.fighters["Blue"].out) == (0, None, None)
    while not fight.is_over:
        events += fight.step()
    assert events == [json.loads(line) for line in tactics("run", "alley-story", "--seed", 3, "--json")[1].splitlines()]
    assert (fight.winner, fight.fighters["Blue"].at, fight.fighters["Blue"].out) == ("red", (42, 15), "wounds")
    with pytest.raises(api.InputError, match="the fight is over"):
        fight.order("Red", "wait")


def test_an_order_is_carried_out_and_one_that_the_rules_refuse_becomes_an_event():
    idle = [f"{name}.{key}" for name in ("Red", "Blue") for key in ("control=script", "start=1")]
    fight = api.Fight(api.Scenario("alley", *idle), seed=1)
    fight.order("red", "move", to=(16, 12))
    fight.order("Blue", "stand")
    refused = [event["fighter"] for event in fight.run(until=3) if event["type"] == "order_refused"]
    assert (fight.second, fight.fighters["Red"].at, refused) == (3, (16, 12), ["Blue"])


def test_preview_gives_the_commands_figures(tactics):
    printed = json.loads(
        tactics("preview", "alley", "Red", "Blue", "--style", "power", "--defend", "give_ground", "--json")[1]
    )
    blow = api.preview(api.Scenario("alley"), "Red", "Blue", style="power", defend="give_ground")
    assert asdict(blow).items() <= printed.items()


def test_a_fight_that_is_let_go_frees_its_world():
    gc.collect()
    before, fight = len(esper.list_worlds()), api.Fight(api.Scenario("alley"))
    assert len(esper.list_worlds()) == before + 1
    del fight
    assert len(esper.list_worlds()) == before


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda alley: api.Scenario("alley", ["Red.hp=3"]), "an argument of its own"),
        (lambda alley: api.Fight(alley, seed=-1), "seed: must be a whole number"),
        (lambda alley: api.Fight(alley).order("Rde", "wait"), "did you mean 'Red'"),
        (lambda alley: api.Fight(alley).order("Red", "attack"), "attack needs `target`"),
        (lambda alley: api.preview(alley, "Red", "Blue", stile="power"), "did you mean 'style'"),
        (lambda alley: api.odds(alley, fights=2.5), "fights: must be a whole number"),
        (lambda alley: api.odds(alley, jobs=-1), "jobs: must be a whole number"),
    ],
)
def test_bad_input_raises_input_error(call, message):
    with pytest.raises(api.InputError, match=message):
        call(api.Scenario("alley", *BRAWLERS))
