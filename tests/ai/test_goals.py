"""The tactician plays for each kind of goal, and against it."""

import pytest

from tactics.files.scenario import load_scenario
from tests import arena
from tests.arena import man, move
from tests.harnmaster import arena as harn

HALL = "\n".join([">" + "." * 49] * 40)
ROOMS = "\n".join(["." * 15 + ("." if 9 <= y < 12 else "#") * 9 + "." * 30 for y in range(21)])


def thinker(name, at, **keys):
    return man(name, at, **{"control": "tactician", **keys})


def fought(*fighters, until=None, rules="hackmaster", **keys):
    with arena.scenario(*fighters, rules=rules, **{"seconds": 60, **keys}).fight(seed=1) as fight:
        fight.run(until)
        with fight.world() as world:
            return fight, {name: each.at for name, each in world.fighters.items()}


def struck_by(fight, name):
    return [each.target for each in fight.events if each.type == "attack" and each.fighter == name]


@pytest.mark.parametrize("rules", ["hackmaster", "harnmaster"])
@pytest.mark.parametrize("control", ["tactician", "master"])
def test_he_runs_round_a_foe_to_the_exit(rules, control):
    one = man if rules == "hackmaster" else harn.man
    runner, foe = one("Red", (45, 20), control=control), one("Blue", (20, 20))
    fight, _ = fought(runner, foe, rows=HALL, rules=rules, goal={"side": "red", "reach_exit": True})
    assert (fight.end.why, struck_by(fight, "Red")) == ("Red has reached the exit", [])


def test_he_bars_the_gap_that_a_runner_must_pass_and_does_not_chase():
    rows = ROOMS.replace(".", ">", 1)
    _, at = fought(
        man("Red", (50, 3)), thinker("Blue", (8, 17)), until=8, rows=rows, goal={"side": "red", "reach_exit": True}
    )
    assert 12 <= at["Blue"][0] <= 16
    assert 9 <= at["Blue"][1] <= 12


def test_to_last_he_takes_the_gap_and_parries():
    orcs = {"name": "Orc", "template": "orc", "count": 5, "at": [48, 10], "control": "brawler", "start": 3}
    fight, at = fought(thinker("Red", (30, 10)), orcs, until=6, rows=ROOMS, goal={"side": "red", "hold_until": 40})
    assert 12 <= at["Red"][0] <= 17
    assert ("Red", "parrying") in [(each.fighter, each.state) for each in fight.events if each.type == "state"]


def test_against_a_time_limit_he_keeps_away_and_without_one_he_comes_on():
    sides = man("Red", (5, 20)), thinker("Blue", (25, 20))
    assert fought(*sides, until=4, rows=HALL, goal={"side": "red", "within": 30})[1]["Blue"][0] > 45
    assert fought(*sides, until=4, rows=HALL, goal={"side": "red", "hold_until": 30})[1]["Blue"][0] < 15


@pytest.mark.parametrize(
    "goal", [{"side": "red", "defeat": "Page"}, {"side": "blue", "protect": "Page"}], ids=["wanted", "a ward"]
)
def test_he_passes_a_nearer_foe_for_the_one_who_matters(goal):
    foes = man("Blue", (16, 20)), man("Page", (40, 30), side="blue")
    fight, _ = fought(thinker("Red", (5, 20)), *foes, until=15, rows=HALL, goal=goal)
    assert set(struck_by(fight, "Red")) == {"Page"}


def test_the_ward_hides_and_his_guard_holds_the_gap():
    own, foe = (thinker("Red", (28, 8)), thinker("Page", (28, 14), side="red")), man("Blue", (52, 10), move((50, 10)))
    _, at = fought(*own, foe, until=7, rows=ROOMS, goal={"side": "red", "protect": "Page"})
    assert at["Page"][0] < 5 < 12 <= at["Red"][0] <= 17


@pytest.mark.parametrize(
    ("name", "why"),
    [
        ("empty-armor", "Armor is finished by a slam"),
        ("ogre-at-the-pit", "Ogre is finished by a fall"),
        ("troll-in-the-forge", "Troll is finished by a hazard"),
        ("out-through-the-inn", "Wren has reached the exit"),
        ("the-gangplank", "Torvald has reached the exit"),
    ],
)
def test_he_finds_a_challenges_idea(name, why):
    """The player's fighter is given the hit points to outlast bad dice, and no time limit."""
    loaded = load_scenario(
        name, ["you.hp=400", "you.threshold=400", "goal.within=none", "house_rules.wound_effects=false"]
    )
    with loaded.fight(seed=1) as fight:
        fight.run()
    assert fight.end.why == why


def test_under_fog_a_runner_still_runs_and_one_who_has_to_last_stays_put():
    rows, foe = ROOMS.replace(".", ">", 1), man("Blue", (50, 1))
    ran, _ = fought(thinker("Red", (8, 18)), foe, rows=rows, fog=True, goal={"side": "red", "reach_exit": True})
    _, at = fought(thinker("Red", (8, 18)), foe, rows=rows, fog=True, goal={"side": "red", "hold_until": 9})
    assert (ran.end.why, ran.end.second, at["Red"]) == ("Red has reached the exit", 2, (8, 18))
