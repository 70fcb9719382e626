"""The fighting styles, two weapons on two counts, the backstab, and ammunition."""

import pytest

from tests.arena import attack, blue, man, order, play, red
from tests.hackmaster.character.test_stat_blocks import refusal, report_of

TWO = {"weapon": "short sword", "offhand": "dagger"}
THIEF = {"weapon": "dagger", "backstab": True}


@pytest.mark.parametrize(
    ("keys", "wait", "damage"),
    [
        ({"fighting_style": "one_weapon"}, 9, 8),
        ({"fighting_style": "two_handed"}, 12, 11),
        ({"fighting_style": "two_handed", "weapon": "great sword"}, 12, 12),
        ({"fighting_style": "two_weapons_defending", "offhand": "dagger"}, 10, 8),
    ],
)
def test_a_style_changes_speed_and_damage(keys, wait, damage):
    story = play(red(attack(), **keys), blue())
    assert (story.values("attack", "next"), story.values("damage", "damage")) == ([1 + wait], [damage])


@pytest.mark.parametrize(
    ("keys", "defenses"),
    [
        ({}, [6, 6, 6]),
        ({"fighting_style": "two_handed", "shield": "small"}, [10, 6, 10]),
        ({"fighting_style": "two_handed", "weapon": "halberd"}, [10, 10, 10]),
        (TWO, [5, 5, 5]),
        (
            {
                **TWO,
                "fighting_style": "two weapons defending",
                "talents": [{"name": "parry bonus", "weapon": "dagger"}],
            },
            [11, 7, 11],
        ),
    ],
)
def test_a_ready_defense_serves_once_after_each_of_his_own_attacks(keys, defenses):
    defender = blue(attack("Red", second=6), attack=-20, **keys)
    story = play(red(attack(repeat=True), weapon="claw", attack=-20), defender, seconds=9)
    assert story.values("attack", "defense", fighter="Red") == defenses


def test_two_shields_both_count_in_front_and_the_better_on_a_flank():
    bearer = blue(weapon=None, shield="buckler", second_shield="medium", fighting_style="two_shields")
    flanker = man("Flank", (17, 12), attack(), side="red", attack=-20)
    story = play(red(attack(), attack=-20), flanker, bearer, size=(30, 20))
    assert story.values("attack", "defense", "next") == [(18, 6), (16, 6)]
    alone = play(red(attack()), blue(weapon=None, shield="small", fighting_style="shield_only"))
    assert alone.values("attack", "defense") == [15]


def test_each_hand_has_its_own_count_and_both_may_strike_in_one_second():
    story = play(red(attack(repeat=True), attack=-20, **TWO), blue(), seconds=61)
    assert story.values("attack", "second", weapon="short sword") == [1, 11, 21, 31, 41, 51, 61]
    assert story.values("attack", "second", off_hand=True) == [7, 16, 25, 34, 43, 52, 61]
    assert (story.view.fighters["Red"].due, story.view.fighters["Red"].other_hand_due) == (70, 71)
    assert story.card("Red").notes == ("Off hand: dagger · 2d4p-2 · speed 9",)


def test_the_off_hand_does_two_less_unless_a_talent_cancels_that():
    talent = [{"name": "ambidextrous", "cancels": "off_hand"}]
    for talents, damage in (([], 2), (["ambidextrous"], 4)):
        story = play(red(attack(repeat=True), talents=talents, **TWO), blue(), seconds=7, talent=talent)
        assert story.values("damage", "damage") == [6, damage]


def test_he_closes_until_both_weapons_reach():
    story = play(red(attack(repeat=True), offhand="dagger", attack=-20, at=(5, 6)), blue(), seconds=9)
    assert story.at("Red") == (11, 6) and story.values("attack", "weapon") == ["longsword", "dagger"]


@pytest.mark.parametrize(("offhand", "weapon"), [("dagger", "dagger"), ("mace", "unarmed")])
def test_a_near_perfect_defense_strikes_with_a_small_off_hand_weapon(offhand, weapon):
    defender = blue(offhand=offhand, fighting_style="two_weapons_defending", dice={"defense": [19]})
    assert play(red(attack()), defender).values("attack", "weapon", fighter="Blue") == [weapon]


def test_a_disarmed_man_fights_on_with_his_other_weapon_and_can_have_both_again():
    disarmer = red(attack(style="disarm"), feat_of_strength=20, damage=20)
    story = play(disarmer, blue(order("pick_up", 3), **TWO))
    held = [(each["weapon"] and each["weapon"]["name"], "offhand" in each) for each in story.all("gear", "Blue")]
    assert held == [("short sword", True), ("dagger", False), (None, False), ("short sword", True)]


def test_changing_style_takes_a_second_and_restarts_his_count():
    change = order("change_style", fighting_style="two handed")
    story = play(red(change, attack(), shield="small", fighting_style="weapon_and_shield"), blue(), seconds=14)
    assert story.values("attack", "second", "next") == [(13, 25)]
    assert story.view.fighters["Red"].gear.shield is None
    assert play(red(order("change_style", fighting_style="two_weapons")), blue()).refusals == [
        "that style needs an offhand weapon"
    ]


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"offhand": "halberd"}, "must be a one-handed melee weapon"),
        ({"offhand": "dagger", "weapon": "halberd"}, "needs a one-handed weapon"),
        ({"fighting_style": "weapon_and_shield"}, "needs a `shield`"),
        ({"fighting_style": "shield_only", "shield": "small"}, "move it to `carried`"),
        ({"ammo": {"mace": 3}}, "mace is no missile weapon"),
    ],
)
def test_a_style_without_its_gear_is_refused(keys, message):
    assert message in refusal(red(**keys), blue())


def test_the_sheet_has_a_column_for_the_off_hand():
    main, off = report_of(red(weapon="short sword", offhand="short sword")).figures["weapons"]
    assert (main["damage_roll"], main["speed"], main["defense_roll"], off["damage_roll"]) == (
        "2d6p",
        10,
        "d10p",
        "2d6p-2",
    )


@pytest.mark.parametrize(("level", "dice"), [(4, 3), (5, 4), (17, 7)])
def test_a_backstab_has_another_die_every_four_levels(level, dice):
    [damage] = play(red(attack(style="backstab"), level=level, **THIEF), blue(start=9)).all("damage")
    assert [each["die"] for each in damage["roll"]["rolls"]] == ["d4pp"] * dice


def test_a_backstab_needs_a_dagger_and_a_foe_who_is_unaware():
    stab = attack(style="backstab", second=2)
    assert play(red(stab, **THIEF), blue()).refusals == ["Blue is aware of him"]
    assert play(red(stab, backstab=True), blue(start=9)).refusals == ["a backstab needs a dagger or a knife"]
    busy = blue(attack("Bait", repeat=True), attack=-20)
    story = play(red(stab, stab, **THIEF), busy, man("Bait", (22, 6), side="red"), seconds=12)
    assert story.values("attack", "style", fighter="Red") == ["backstab"]
    assert story.refusals == ["Blue is aware of him"]


def test_his_blow_at_a_fleeing_foe_penetrates_alike_with_any_weapon():
    story = play(
        red(backstab=True, dice={"damage": [7, 2, 1], "attack": [6]}), blue(order("flee")), size=(90, 12), seconds=1
    )
    assert story.values("damage", "damage") == [7 + 1 + 1]


def test_the_tactician_backstabs_a_surprised_man_and_one_who_is_busy():
    thief = red(control="tactician", at=(9, 6), **THIEF)
    assert play(thief, blue(start=9), seconds=2).values("attack", "style") == ["backstab"]
    story = play(thief | {"start": 2}, blue(attack("Bait", repeat=True)), man("Bait", (22, 6), side="red"), seconds=3)
    assert story.values("attack", "style", fighter="Red") == ["backstab"]


def test_an_archer_with_no_arrows_left_draws_his_sword():
    archer = red(control="brawler", weapon="shortbow", carried="mace", ammo=2, at=(2, 6), attack=-20)
    story = play(archer, blue(), seconds=30)
    assert story.values("attack", "weapon")[:3] == ["shortbow", "shortbow", "mace"]
    assert story.card("Red").notes == ("0 shots (shortbow)",)


def test_a_man_with_three_javelins_throws_three():
    story = play(
        red(order("shoot", target="Blue", repeat=True), weapon="javelin", ammo=3, at=(2, 6), attack=-20),
        blue(),
        seconds=30,
    )
    assert story.values("attack", "second") == [1, 8, 15] and story.values("drop", "second") == [15]
