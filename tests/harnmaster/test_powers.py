"""Powers and timed effects under HârnMaster, where a point of a modifier is 5 of EML."""

import pytest

from tests.arena import attack, order
from tests.harnmaster.arena import MS, THORAX, blue, defend, play, red

STING = {"name": "sting", "skill": "dagger", "impact": {"point": 5}, "reach": 2, "on_hit": "venom"}


def cast(spell, **keys):
    return order("cast", spell=spell, **keys)


@pytest.mark.parametrize(("roll", "poisoned"), [(41, False), (46, True)])
def test_an_injury_sets_off_the_venom_unless_he_tests_five_times_his_endurance_less_up(roll, poisoned):
    """The sting's impact is 1 + 1 + 1 + 5, which makes an S2 on a bare thorax. Endurance 11 gives 55 - 10."""
    biter = red(attack(), weapon="sting", dice={"attack": MS, "impact": [1, 1, 1], "location": THORAX})
    victim = blue(defend("ignore"), attack("Red"), endurance=11, dice={"resist": roll})
    story = play(biter, victim, weapon=[STING], seconds=10)
    assert story.values("resist", "against", "passed") == [(45, not poisoned)]
    assert story.all("attack", "Blue")[0]["attack_roll"]["parts"].get("venom") == (-10 if poisoned else None)


def test_a_draught_takes_a_level_off_the_gravest_injury_for_each_five_points():
    injuries = [{"location": "thorax", "level": "M1"}, {"location": "skull", "level": "S3"}]
    drinker = red(
        cast("healing draught", target="Red"), powers=["healing draught"], injuries=injuries, dice={"heal": [3, 3]}
    )
    story = play(drinker, blue(), seconds=10)
    assert story.card("Red").wounds == ("Thorax M1", "Skull M1")
    assert "Red is healed of 2 injury levels by healing draught" in story.log


def test_a_casting_of_more_than_a_round_goes_off_a_round_later():
    hex_ = {"name": "hex", "seconds": 15, "range": 30, "state": "blind"}
    story = play(red(cast("hex", target="Blue"), powers=["hex"]), blue(), power=[hex_], seconds=12)
    assert story.values("cast", "second", "stage") == [(1, "begun"), (11, "done")]


def test_the_dr_of_an_effect_adds_to_the_armor_of_every_place():
    hitter = red(attack(), dice={"attack": MS, "impact": [1, 1, 1], "location": THORAX})
    ward = {"name": "ward", "modifiers": {"dr": 3}}
    story = play(hitter, blue(defend("ignore"), effects=["ward"]), power=[ward], seconds=1)
    assert story.values("injury", "armor") == [{"ward": 3}]
