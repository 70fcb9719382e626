"""What a spell does under HackMaster: saves, areas, throws, timed effects and the ground that it leaves."""

import pytest

from tactics.hackmaster.magic.saves import ability_modifier
from tests.arena import attack, blue, man, move, order, play, red


def zap(*others, aim=None, caster=None, scene=None, **does):
    """Red, at [4, 6], casts a spell that does this, and that goes off in second 1."""
    spell = {"name": "zap", "seconds": 0, "range": 60, **does}
    order_ = order("cast", spell="zap", **(aim or {"target": "Blue"}))
    return play(red(order_, at=(4, 6), spells=["zap"], **(caster or {})), *others, spell=[spell], **(scene or {}))


def test_the_modifier_to_a_save_follows_the_table():
    assert [ability_modifier(score) for score in (3, 4, 5, 8, 9, 12, 13, 15, 17, 18)] == [
        -3,
        -3,
        -2,
        -1,
        0,
        0,
        1,
        2,
        2,
        3,
    ]


def test_a_save_is_level_and_ability_against_the_casters_level_and_what_the_spell_adds():
    story = zap(blue(level=4, wis=15), caster={"level": 2, "cha": 15}, save="mental", adds="cha", state="blind")
    assert story.values("resist", "roll", "against", "passed") == [(16, 17, False)]


def test_the_immune_roll_nothing_and_suffer_nothing():
    story = zap(blue(saves={"mental": "Immune"}), save="mental", on_save="half", damage="2d6")
    assert (story.values("resist", "passed", "immune"), story.all("damage")) == ([(True, True)], [])


@pytest.mark.parametrize(
    ("area", "caught"),
    [
        ({"burst": 6}, ["Blue", "Friend"]),
        ({"cone": 20}, ["Aside", "Blue", "Friend"]),
        ({"line": 30}, ["Beyond", "Blue", "Friend"]),
        ({"across": 20}, ["Aside", "Blue"]),
    ],
)
def test_an_area_holds_friend_and_foe(area, caught):
    others = man("Friend", (12, 7), side="red"), man("Aside", (16, 14)), man("Beyond", (30, 6))
    story = zap(blue(), *others, aim={"at": [17, 6]}, scene={"size": (40, 20)}, area=area, damage=5)
    assert sorted(story.values("damage", "fighter")) == caught


def test_a_wall_cuts_an_area():
    rows = "\n".join(["." * 20 + "#" + "." * 9] * 12)
    story = zap(blue(), man("Behind", (23, 6)), scene={"rows": rows}, area={"burst": 10}, damage=5)
    assert story.values("damage", "fighter") == ["Blue"]


def test_a_blast_throws_the_farthest_first_so_that_each_has_room_and_no_press_follows():
    """Force 30 throws a man 10 ft and fells him. Far has 6 ft to the wall, and Blue then 9 to Far."""
    story = zap(blue(at=(18, 6)), man("Far", (23, 6)), aim={"at": [15, 6]}, area={"burst": 10}, force=30)
    assert story.values("knockback", "fighter", "feet", "stopped_by", "prone") == [
        ("Far", 6, "wall", True),
        ("Blue", 9, "body", True),
    ]
    assert story.values("slam", "bonus") == [30 - 15 - 6]


def test_every_modifier_is_named_in_its_sum():
    changes = {"attack": 2, "defense": -3, "damage": 4, "speed": -2, "dr": 1}
    story = zap(blue(attack("Foe", 2)), man("Foe", (22, 6), attack("Blue", 3), attack=9), modifiers=changes)
    his, foes = story.all("attack")
    assert (his["attack_roll"]["modifiers"]["zap"], foes["defense_roll"]["modifiers"]["zap"]) == (2, -3)
    assert his["next"] == 2 + 10 - 2
    assert story.all("damage", "Foe")[0]["roll"]["modifiers"]["zap"] == 4
    assert story.all("damage", "Blue")[0]["reductions"] == {"zap": 1}
    assert story.card("Blue").notes == ("zap (+2 attack, -3 defense, +4 damage, -2 speed, +1 DR)",)


def test_damage_comes_again_for_as_long_as_the_effect_lasts():
    story = zap(blue(), scene={"seconds": 20}, damage="d4", every=5, lasts=10)
    assert story.values("damage", "second") == [1, 6, 11]
    assert story.values("effect", "second", "on") == [(1, True), (11, False)]


def test_a_new_effect_replaces_one_of_its_name():
    casts = [order("cast", second, spell="hex", target="Blue") for second in (1, 3)]
    hex_ = {"name": "hex", "seconds": 0, "range": 30, "modifiers": {"attack": -2}, "lasts": 4, "uses": 2}
    story = play(red(*casts, spells=["hex"]), blue(attack("Red", 6)), spell=[hex_], seconds=9)
    assert story.values("attack", "attack") == [8]
    assert story.values("effect", "second", on=False) == [7]


def test_a_sleeper_defends_with_a_d8p_until_a_wound_wakes_him():
    story = zap(blue(attack("Foe", 2)), man("Foe", (22, 6), attack("Blue", 3)), state="asleep", lasts=30)
    assert story.all("attack")[0]["defense_roll"]["rolls"][0]["die"] == "d8p"
    assert story.values("state", "second", "on", state="asleep") == [(1, True), (4, False)]


def test_a_wound_does_not_end_paralysis():
    story = zap(blue(), man("Foe", (22, 6), attack("Blue", 3)), state="paralyzed", lasts=30)
    assert story.states("Blue") == ("paralyzed",)


def test_the_blind_attack_at_eight_less():
    story = zap(blue(attack("Foe", 2)), man("Foe", (22, 6)), state="blind")
    assert story.all("attack")[0]["attack_roll"]["modifiers"] == {"blind": -8}


@pytest.mark.parametrize(("feat", "free"), [(10, False), (11, True)])
def test_a_held_man_cannot_move_and_slips_against_the_casters_total(feat, free):
    held = blue(move((25, 6), 2), order("slip", 3), feat_of_strength=0, feat_of_agility=0, dice={"feat": [feat]})
    story = zap(held, state="held")
    assert story.refusals == ["he is held fast; he must slip out first"]
    assert story.values("resist", "against", "passed", "slipping") == [(11, free, True)]
    assert story.states("Blue") == (() if free else ("held",))


def test_a_frightened_man_runs_until_the_fear_ends():
    story = zap(blue(), scene={"rows": "\n".join(["." * 99 + ">"] * 12), "seconds": 8}, state="fleeing", lasts=3)
    assert story.values("move", "second", cause="flee") == [2, 3]
    assert story.states("Blue") == ()


def test_ends_lifts_an_effect_by_its_name():
    story = zap(blue(effects=["venom"]), ends="Venom")
    assert story.values("effect", "second", "on") == [(0, True), (1, False)]


def test_only_picks_by_tag_or_by_side():
    others = blue(tags=["Orc"]), man("Elf", (20, 6)), man("Friend", (14, 6), side="red")
    assert zap(*others, area={"burst": 9}, only="orc", damage=1).values("damage", "fighter") == ["Blue"]
    assert zap(*others, area={"burst": 9}, only="friends", damage=1).values("damage", "fighter") == ["Friend"]


def test_a_wound_from_a_spell_sets_off_its_power():
    story = zap(blue(saves={"physical": -5}), damage=2, on_hit="venom")
    assert story.values("damage", "source", "wound") == [("zap", 2), ("venom", 2)]


def test_a_wall_stops_a_walker_until_it_is_gone():
    walker = blue(attack("Red", repeat=True), at=(28, 6))
    story = zap(walker, aim={"at": [14, 6]}, scene={"seconds": 8}, area={"across": 20}, ground="wall", lasts=4)
    [laid] = story.all("ground", on=True)
    assert {x for x, _ in laid["cells"]} == {13, 14} and len(laid["cells"]) == 24
    assert story.refusals == ["there is no way to get at Red"]
    assert story.view.terrain.cell(13, 6) == "."


def test_no_wall_rises_under_a_body():
    story = zap(blue(), area={"burst": 3}, ground="wall")
    assert story.view.terrain.fits((17, 6), 2) and story.view.terrain.cell(18, 6) == "#"


def test_a_laid_hazard_hurts_by_its_own_dice_and_name():
    story = zap(blue(), area={"burst": 4}, ground="hazard", ground_damage="2d6", lasts=2)
    assert story.values("damage", "second", "source", "wound") == [(1, "zap", 6), (2, "zap", 6)]
