"""Fatigue, and the critical and fumble tables."""

import pytest

from tactics.hackmaster.optional.critical_table import place_chances, place_die
from tests.arena import attack, blue, man, move, play, red
from tests.hackmaster.character.test_stat_blocks import report_of


def test_the_fatigue_factor_adds_up():
    lines = report_of(red(wis=8, con=13, armor="chain mail", shield="large", load=25)).sections[""]
    assert (
        next(line.parts for line in lines if line.label == "fatigue factor")
        == "+1 WIS -2 CON +3 armor +2 shield +3 medium load"
    )


def test_fatigue_spares_the_first_ten_seconds_then_doubles_and_wears_off_with_rest():
    striker = red(*[attack()] * 7, move((2, 6)), weapon="claw", attack=-30)
    story = play(
        striker, blue(con=3, dice={"defense": [2, 2, 2, 3, 4, 2, 2]}), seconds=50, house_rules={"fatigue": True}
    )
    assert story.values("fatigue", "second", "penalty") == [(13, 1), (21, 2), (25, 4)]
    assert story.values("attack", "defense")[-1] == 2 - 4 - 2
    assert [each["modifiers"]["speed"] for each in story.all("effect")] == [1, 2, 4, 3, 2]


def critical(place, defense=10, attacker=None, seconds=2, **keys):
    """A natural 20 with a longsword whose dice show 4."""
    striker = red(attack(), dice={"attack": [20, 1], "place": [place]}, **(attacker or {}))
    victim = blue(dice={"defense": [defense]}, **{"hp": 200, "threshold": 200, "knockback_size": "colossal", **keys})
    return play(striker, victim, seconds=seconds, house_rules={"critical_tables": True, "margin_damage": False})


def test_a_mild_critical_adds_dice_by_the_table_in_place_of_doubling():
    story = critical(2330, defense=18)
    assert story.values("critical", "place", "severity", "extra_dice") == [("legs", 6 + 8, 1)]
    assert story.values("damage", "damage") == [12] and not story.all("wound_effect")


@pytest.mark.parametrize(("place", "number"), [(4000, "attack"), (4001, "defense")])
def test_a_critical_on_an_arm_jolts_him_and_leaves_a_penalty(place, number):
    story = critical(place)
    assert story.values("critical", "severity", "results") == [(22, ["jolt"])]
    assert story.values("effect", "modifiers") == [{number: -2}]
    assert story.all("drop") and story.view.fighters["Blue"].due == 11


def test_a_severe_critical_puts_him_down_unrolled_and_he_bleeds():
    story = critical(3000, defense=4, threshold=1, seconds=11)
    assert story.values("put_down", "seconds") == [25] and not story.all("trauma")
    assert story.values("damage", "cause", "wound") == [("blow", 20), ("bleeding", 1)]


def test_the_worst_criticals_kill_or_sever():
    assert critical(9101, attacker={"attack": 9}).view.fighters["Blue"].hp == -10
    severed = critical(4001, attacker={"attack": 29}, shield="buckler", defense=4)
    assert severed.values("critical", "results") == [["down", "severed"]]
    assert severed.view.fighters["Blue"].gear.shield is None


def test_the_smaller_man_strikes_lower():
    assert place_chances(*place_die("small", "medium")) == pytest.approx((2330 / 9000, 1490 / 9000, 5180 / 9000, 0))
    assert place_chances(*place_die("huge", "medium"))[0] == pytest.approx(330 / 8000)


def fumble(*faces, others=(), **keys):
    """A natural 1 that loses by 5, so that 50 is added to the first face."""
    striker = red(attack(), dice={"attack": [1], "fumble": list(faces)}, **keys)
    return play(striker, blue(), *others, seconds=1, house_rules={"fumble_tables": True})


@pytest.mark.parametrize(
    ("face", "modifiers"),
    [(150, []), (151, [{"attack": -2}]), (214, [{"attack": -1, "defense": -1}]), (724, [{"attack": -1}])],
)
def test_a_fumble_may_leave_a_penalty(face, modifiers):
    assert fumble(face).values("effect", "modifiers") == modifiers


def test_a_fumble_may_cost_him_his_weapon_or_his_balance():
    assert fumble(400, 2).card("Red").gear.startswith("Longsword · 2d8p-1")
    assert fumble(400, 1).view.fighters["Red"].gear.weapon is None
    assert fumble(400, 3, weapon="claw").values("damage", "fighter", "wound") == [("Red", 3)]
    assert fumble(600, 3).view.fighters["Red"].due == 14
    assert fumble(900, 5, 7).values("drop", "at") == [[5, 6]]


def test_a_fumble_may_wound_a_friend_or_himself():
    friend = man("Pal", (12, 1), side="red", dr=1)
    assert fumble(800, 15, others=[friend]).values("damage", "fighter", "wound") == [("Pal", 7)]
    assert fumble(1000, 2).values("damage", "fighter", "wound") == [("Red", 4)]


def test_the_worst_fumble_is_rolled_three_times():
    story = fumble(1000, 700, 700, 100, attack=-16)
    assert story.values("mishap", "mishap") == ["several", "strain", "strain", "none"]
    assert story.values("effect", "modifiers")[-1] == {"attack": -2}
