"""Casting under HackMaster: its time, cost, fatigue, interruption and range."""

import pytest

from tests.arena import attack, blue, man, move, order, play, red

DART = {"name": "dart", "level": 2, "seconds": 3, "range": 40, "damage": "d6"}


def cast(spell="dart", second=1, **keys):
    return order("cast", second, spell=spell, **(keys or {"target": "Blue"}))


def mage(*orders, **keys):
    return red(*orders, **{"weapon": "staff", "class": "mage", "spells": ["dart"], **keys})


def far_blue(*orders, **keys):
    return blue(*orders, at=(28, 6), **keys)


def test_a_mage_pays_as_he_begins_and_has_fatigue_for_five_seconds_and_the_casting_time():
    story = play(mage(cast()), far_blue(dr=9), spell=[DART], seconds=13)
    assert story.values("cast", "second", "stage", "cost") == [(1, "begun", 60), (4, "done", 0)]
    assert story.values("spells", "points") == [140, 80]
    assert story.values("effect", "second", "name", "on") == [(4, "spell fatigue", True), (12, "spell fatigue", False)]
    assert story.values("damage", "cause", "wound") == [("spell", 3)]
    assert "Red begins dart on Blue (3 s, 60 spell points)" in story.log


def test_in_spell_fatigue_he_defends_at_six_less_walks_at_half_pace_and_cannot_cast():
    caster = mage(cast(), cast(second=5), move((2, 6), 7, pace="walk"))
    story = play(caster, blue(attack("Red", 6), at=(18, 6)), spell=[DART], seconds=8)
    assert story.all("attack")[0]["defense_roll"]["modifiers"]["spell fatigue"] == -6
    assert story.refusals == ["he has spell fatigue"]
    assert story.at("Red") == (7, 6)


def test_anyone_else_pays_nothing_and_has_one_use_for_each_entry():
    cleric = red(cast(), cast(second=5), cast(second=9), spells=["dart", "dart"])
    story = play(cleric, far_blue(), spell=[DART], seconds=10)
    assert story.values("spells", "points", "uses") == [(None, {"dart": left}) for left in (2, 1, 0)]
    assert (story.refusals, story.all("effect")) == (["he has used up dart"], [])


def test_a_power_costs_a_mage_nothing():
    story = play(mage(cast(), spells=[], powers=["dart"]), far_blue(), spell=[DART | {"uses": 3}])
    assert story.values("spells", "points", "uses")[-1] == (140, {"dart": 2})
    assert not story.all("effect")


def test_he_cannot_begin_without_the_points():
    story = play(mage(cast(), spell_points=59), far_blue(), spell=[DART])
    assert story.refusals == ["dart costs 60 spell points, and he has 59"]


def test_a_caster_defends_with_a_d8p_and_no_shield_and_a_wound_ruins_the_spell():
    caster = mage(cast(), weapon="dagger", shield="medium")
    story = play(caster, blue(attack("Red", 2)), spell=[DART])
    assert story.all("attack")[0]["defense_roll"]["rolls"][0]["die"] == "d8p"
    assert "shield" not in story.all("attack")[0]["defense_roll"]["modifiers"]
    assert story.values("cast", "second", "stage", "why") == [(1, "begun", ""), (2, "ruined", "he was wounded")]
    assert story.values("spells", "points")[-1] == 80


@pytest.mark.parametrize(("second", "dr"), [(4, 0), (2, 30)])
def test_neither_a_wound_in_its_last_second_nor_a_hit_that_armor_stops_ruins_it(second, dr):
    story = play(mage(cast(), dr=dr), blue(attack("Red", second)), spell=[DART])
    assert story.values("attack", "result") == ["hit"]
    assert story.values("cast", "stage") == ["begun", "done"]


def test_a_spell_whose_target_has_gone_out_of_sight_is_lost():
    rows = ["." * 30] * 5 + ["." * 14 + "#" * 16] + ["." * 30] * 6
    runner = blue(move((22, 8)), at=(11, 8))
    story = play(mage(cast(), at=(12, 3)), runner, spell=[DART], rows="\n".join(rows))
    assert story.values("cast", "why")[-1] == "he has no clear line to Blue"


@pytest.mark.parametrize(
    ("keys", "reason"),
    [
        ({"spell": "gust", "target": "Blue"}, "he does not have gust"),
        ({"at": [20, 6]}, "dart needs a `target`"),
        ({"target": "Far"}, "Far is beyond the 40 ft of dart"),
        ({"spell": "fire burst", "at": [200, 6]}, "[200, 6] is off the map"),
        ({"spell": "blessing", "target": "Blue"}, "blessing is cast on himself, and is aimed at nobody"),
        ({"spell": "dread", "target": "Blue"}, "dread spares undead"),
    ],
)
def test_a_spell_that_cannot_be_aimed_is_refused_with_the_reason(keys, reason):
    caster = mage(cast(**keys), spells=["dart", "fire burst", "blessing", "dread"])
    story = play(caster, far_blue(undead=True), man("Far", (70, 6)), spell=[DART], size=(80, 12))
    assert story.refusals == [reason]


@pytest.mark.parametrize(("defense", "stage"), [(12, "done"), (17, "ruined")])
def test_a_touch_on_an_enemy_needs_a_hit_and_his_shield_is_enough(defense, stage):
    """The attack is 10. With a medium shield's 6, a defense of 18 is within 10 of it, and 23 is not."""
    cleric = red(cast("inflict trivial wound"), spells=["inflict trivial wound"], at=(5, 6))
    story = play(cleric, blue(shield="medium", dice={"defense": [defense]}))
    assert story.values("cast", "second", "stage") == [(1, "begun"), (3, stage)]
    assert story.values("damage", "wound") == [3] * (stage == "done")


def test_a_cure_goes_round_the_wounds_and_wakes_the_fallen_prone():
    """Of 60 hit points he has -2. Five points close 2, 2 and 1."""
    cleric = red(cast("cure minor wound", target="Ally"), spells=["cure minor wound"], dice={"heal": [5]})
    story = play(cleric, man("Ally", (7, 6), side="red", wounds=[50, 11, 1]), far_blue())
    assert story.values("heal", "healed", "hp", "wounds") == [(5, 3, [48, 9])]
    assert (story.view.fighters["Ally"].out, story.states("Ally")) == (None, ("prone",))
    assert story.card("Ally").wounds == ("48", "9")


def test_a_man_who_is_cured_in_the_second_that_he_falls_is_seen_to_fall_and_then_to_come_to():
    """He has 1 hit point. A blow of 1 + 1 takes him to -1, and the cure's 5 to 4."""
    cleric = red(cast("balm", target="Ally"), spells=["balm"], dice={"heal": [5]})
    ally = man("Ally", (7, 6), side="red", wounds=[59], dice={"defense": [5]})
    foe = blue(order("attack", 4, target="Ally"), at=(3, 6), dice={"attack": [4], "damage": [1, 1]})
    story = play(cleric, ally, foe, spell=[{"name": "balm", "seconds": 3, "range": 10, "heal": "d6"}], seconds=4)
    assert story.values("damage", "second", "hp") + story.values("heal", "second", "hp") == [(4, -1), (4, 4)]
    assert [each["type"] for each in story.events if each["type"] in ("out", "wake")] == ["out", "wake"]
    assert story.view.fighters["Ally"].out is None


def test_no_cure_helps_a_man_at_minus_half_his_con():
    cleric = red(cast("cure minor wound", target="Ally"), spells=["cure minor wound"])
    story = play(cleric, man("Ally", (7, 6), side="red", wounds=[65]), far_blue())
    assert story.refusals == ["Ally is past healing"]


def test_a_caster_meets_an_arrow_with_a_d8p_too():
    story = play(
        mage(cast(), at=(2, 6)), far_blue(order("shoot", 2, target="Red"), weapon="shortbow"), spell=[DART], seconds=2
    )
    assert story.all("attack")[0]["defense_roll"]["rolls"][0]["die"] == "d8p"
