import pytest

from tactics.engine.predict.intents import Intent
from tactics.engine.predict.throws import next_throws
from tests.arena import attack, blue, brawling, man, order, red, scenario
from tests.harnmaster import arena as harnic


def forecast_and_fact(loaded, second):
    """Red's intent at the end of this second, and the second of his next attack."""
    with loaded.fight(1) as fight:
        fight.run(second)
        throw = next_throws(fight).get("Red")
        later = [each.second for each in fight.run() if each.type == "attack" and each.fighter == "Red"]
    return throw and throw.intent, next((each for each in later if each > second), None)


def test_a_foe_in_reach_strikes_when_he_is_due():
    loaded = scenario(red(attack(), start=4), blue())
    assert forecast_and_fact(loaded, 1) == (Intent("Blue", 4, must_close=False, is_shot=False), 4)


def test_a_foe_who_must_close_strikes_when_he_arrives():
    """He must cover 32 ft to have Blue within reach, and jogs 10 ft a second."""
    loaded = scenario(red(attack(), at=(5, 6)), blue(at=(45, 6)), size=(50, 12), seconds=9)
    assert forecast_and_fact(loaded, 1) == (Intent("Blue", 4, must_close=True, is_shot=False), 4)


def test_under_harnmaster_a_foe_strikes_in_his_turn():
    loaded = harnic.scenario(harnic.red(attack(), initiative=10), harnic.blue(), seconds=9)
    assert forecast_and_fact(loaded, 2) == (Intent("Blue", 6, must_close=False, is_shot=False), 6)


def test_a_foe_behind_his_friend_in_a_passage_is_held_up():
    friend = man("Friend", (12, 1), attack(), side="Red")
    loaded = scenario(red(attack(), at=(5, 1)), friend, blue(at=(17, 1)), size=(30, 2))
    assert forecast_and_fact(loaded, 2)[0].is_held_up


def test_a_man_who_flees_is_coming_for_nobody():
    assert forecast_and_fact(scenario(red(order("flee")), blue(), size=(90, 12)), 1)[0] is None


@pytest.mark.parametrize("name", ["goblin-crypt", "harn-ambush"])
def test_a_blow_from_within_reach_that_is_next_to_land_comes_in_the_second_foretold(name):
    right = wrong = 0
    with brawling(name).fight(2) as fight:
        while not fight.end and fight.second < 45:
            intents = {who: each.intent for who, each in next_throws(fight).items()}
            struck = {(each.fighter, each.target) for each in fight.step() if each.type == "attack"}
            for who, intent in intents.items():
                if intent.lands_at == fight.second and not (intent.must_close or intent.is_shot):
                    right, wrong = (
                        right + ((who, intent.target) in struck),
                        wrong + ((who, intent.target) not in struck),
                    )
    assert right >= max(5, 3 * wrong)


def test_a_foe_who_is_still_running_at_a_barred_door_is_held_up():
    rows = ["." * 20 + "B" + "." * 9] * 4
    legend = {"B": {"like": "door", "barred": "east"}}
    loaded = scenario(red(attack(), at=(2, 2)), blue(at=(23, 2)), map={"rows": rows, "legend": legend})
    assert forecast_and_fact(loaded, 1)[0].is_held_up
