"""`tactics preview --spell`."""

import json

import pytest

CLAP = "preview", "lesson-spells", "Mage", "--spell", "thunderclap"


def test_an_area_gives_the_odds_and_flight_of_everyone_in_it(tactics):
    seen = json.loads(tactics(*CLAP, "--at", "25,10", "--json")[1])
    assert (seen["area"], seen["ground"]) == ({"shape": "burst", "feet": 10, "center": [25, 10]}, None)
    brand = next(each for each in seen["fighters"] if each["name"] == "Brand")
    assert brand["thrown"] == {"feet": 6, "to": [40, 12], "stopped_by": "wall"}
    assert 0.6 < brand["slam"] <= brand["takes_hold"], "half the force throws him 5 ft, short of the wall"
    line = next(each for each in tactics(*CLAP, "--at", "[25, 10]")[1].splitlines() if "Brand" in each)
    assert f"slam {brand['slam']:.0%}" in line
    assert line.endswith("thrown 6 ft into the wall")


def test_a_friend_in_the_area_is_warned_of(tactics):
    told = tactics(*CLAP, "Cleric")[1]
    assert (told.count("a friend!"), told.count("himself!")) == (1, 1)


def test_a_cure_gives_what_it_would_heal(tactics):
    cure = "preview", "lesson-spells", "Cleric", "Mage", "--spell", "cure minor wound", "--set", "Mage.wounds=[1]"
    assert "Mage  heals 1.0" in tactics(*cure)[1]


@pytest.mark.parametrize(
    ("more", "says"),
    [
        ((), "thunderclap needs a TARGET or --at X,Y"),
        (("--at", "far"), "--at: give a point as two whole numbers"),
        (("--at", "900,3"), "is off the map"),
        (("Arn", "--at", "25,10"), "and not both"),
        (("Arn", "--level", "0"), "--level is for a blow"),
        (("Arn", "--spell", "gust"), "Mage cannot cast gust: he does not have gust"),
    ],
)
def test_a_bad_aim_is_named(tactics, more, says):
    code, _, error = tactics(*CLAP, *more)
    assert (code, says in error) == (2, True), error


def test_a_blow_still_needs_its_target(tactics):
    code, _, error = tactics("preview", "alley", "Red")
    assert (code, "TARGET" in error) == (2, True)
