"""Monsters typed as one table, classes and races of one's own, and the sheets of a real party as they were typed."""

import tomllib
from pathlib import Path

import pytest

from tactics.common.errors import InputError
from tactics.engine.state.inputs import Ruled, Ruling
from tactics.files.party import write_party
from tactics.files.previewing import opening_forecast
from tactics.files.recording import Recording
from tactics.files.scenario import load_fighters
from tactics.files.sources import Source, read_source
from tactics.hackmaster.components import Health
from tests.arena import attack, blue, man, move, order, play, red, scenario, watch

BRUTE = {"hp": "34+4d8", "damage": "2d10p+6", "speed": 8, "reach": 4, "weapon": None, "threshold": None}


def roster_of(text):
    return load_fighters(Source(Path("typed.toml"), tomllib.loads(text), "toml"))[1]


def report_of(fighter, **keys):
    loaded = scenario(fighter, blue(), **keys)
    return loaded.rules.display.sheet_report("Red", loaded.setup.entrants[0].recruit)


def refusal(*fighters, **keys):
    with pytest.raises(InputError) as refused:
        scenario(*fighters, **keys)
    return str(refused.value)


def test_rolled_hit_points_reach_the_start_event_the_card_and_the_threshold():
    story = play(
        red(**BRUTE, dice={"hp": [1, 2, 1, 2]}), blue(attack("Red"), damage=9, dice={"attack": [8]}), seconds=1
    )
    assert story.events[0]["fighters"][0]["full_hp"] == 40
    assert story.values("trauma", "wound", "threshold") == [(17, 16)]
    assert story.card("Red").health_text == "23 / 40"


def test_each_copy_rolls_for_himself_and_forks_and_recordings_agree():
    loaded = scenario(red(**BRUTE, count=4, at=(6, 6)), blue(at=(28, 6)))
    joins = Ruled(1, Ruling(fighter="Late", entry={"name": "Late", "at": [24, 2], "hp": "d1000"}))
    with loaded.fight(5, [joins]) as fight, loaded.fight(6) as other:
        watch(fight)
        rolled = [each.hp for each in fight.events[0].fighters[:4]]
        assert len(set(rolled)) > 1 and rolled != [each.hp for each in other.events[0].fighters[:4]]
        with fight.fork(seed=9) as fork, fork.world() as world:
            assert [each[Health].hp for each in world.fighters.values()][:4] == rolled
        assert next(each.who.hp for each in fight.events if each.type == "join") != 501
        with Recording.of(loaded, fight).scenario().fight(5, fight.inputs, fight.second) as again:
            assert again.events == fight.events


def test_a_preview_and_the_sheet_take_rolled_hit_points_at_their_mean():
    def odds(hp):
        return opening_forecast(scenario(red(), blue(hp=hp)), "Red", {"target": "Blue"}, None)[2].blow.chances

    assert odds("d20") == odds(11)
    assert report_of(red(**BRUTE)).figures["hp"] == 52


@pytest.mark.parametrize(("weapon", "wound"), [("short sword", 0), ("longsword", 5), ("mace", 3)])
def test_dr_goes_by_the_type_of_the_weapon(weapon, wound):
    dr = {"piercing": 10, "crushing": 6, "other": 3}
    story = play(red(attack(), weapon=weapon), blue(dr=dr, dice={"defense": [13]}))
    assert story.values("damage", "wound") == [wound]


def test_dice_with_a_named_weapon_replace_its_numbers_and_a_power_follows_its_wound():
    block = {"weapon": "claw", "damage": "d4+1", "speed": 9, "on_hit": "paralyzing claw", "str": 18}
    story = play(red(attack(), **block), blue(dice={"defense": [13], "resist": [2]}), seconds=2)
    assert story.values("attack", "weapon", "next") == [("claw", 10)]
    assert story.values("damage", "damage") == [3]
    assert "paralyzed" in story.states("Blue")


def test_a_troll_regenerates():
    story = play(red(template="troll", weapon=None, wounds=[5], at=(6, 6)), blue(), seconds=16)
    assert story.values("heal", "second", "healed") == [(5, 2), (10, 2), (15, 1)]


def test_a_printed_movement_gives_each_pace():
    story = play(
        red(move((29, 2), pace="jog"), at=(2, 2), movement="3/6/7/8/9"), blue(at=(2, 50)), size=(60, 60), seconds=2
    )
    assert story.at("Red") == (16, 2)


@pytest.mark.parametrize(("size", "apart_ft"), [("gigantic", 8), ("enormous", 10), ("colossal", 17)])
def test_a_crowd_stops_at_a_giants_token_and_can_strike_him(size, apart_ft):
    giant = red(attack("Blue 1"), size=size, at=(40, 40), hp=500, threshold=500)
    crowd = blue(at=(85, 75), count=13, control="brawler")
    story = play(giant, crowd, size=(100, 90), seconds=8)
    gaps = [
        round(((x - story.at("Red")[0]) ** 2 + (y - story.at("Red")[1]) ** 2) ** 0.5)
        for x, y in (story.at(f"Blue {n}") for n in range(1, 14))
    ]
    assert min(gaps) >= apart_ft
    assert story.all("attack", target="Red")


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"damage": "2d6", "weapon": None}, "needs speed and reach too"),
        ({"hp": "101d8"}, "hp: an expression has 1 to 100 dice"),
        ({"hp": "d4-3"}, "hp: d4-3 can come to less than 1"),
        ({"hp": 0}, "hp: must be at least 1"),
        ({"dr": {"piercing": 10}}, "give hacking and crushing too, or `other`"),
        ({"dr": {"pierce": 1, "other": 1}}, "unknown key 'pierce'"),
        ({"init": 1, "initiative": 2}, "initiative is given twice"),
        ({"honour": 20}, "did you mean 'honor'"),
        ({"talent": "dodge"}, "did you mean 'talents'"),
        ({"class": "ranger"}, "no table for the ranger; copy his `attack` from his sheet"),
        ({"movement": "5/10"}, "give crawl, walk, jog, run and sprint"),
    ],
)
def test_a_faulty_block_is_refused_with_what_to_write(keys, message):
    assert message in refusal(red(**keys), blue())


def test_a_class_of_ones_own_follows_its_tracks_and_a_race_its_size():
    tables = {
        "class": [
            {"name": "duelist", "hit_die": "d8", "attack": "VI", "speed": "V", "initiative": "V", "initiative_die": "V"}
        ],
        "race": [{"name": "giantkin", "size": "large"}],
    }
    fighter = red(**{"class": "duelist"}, race="giantkin", level=5, hp=None, start=None)
    figures = report_of(fighter, **tables).figures
    assert [figures[each] for each in ("hp", "attack", "speed", "initiative", "reach")] == [15 + 10 + 14, 3, 9, 1, 4.5]
    loaded = scenario(fighter, blue(at=(25, 6)), **tables)
    with loaded.fight(1) as fight, Recording.of(loaded, fight).scenario().fight(1) as again:
        assert again.events == fight.events
        assert next(each.roll.rolls[0].die for each in fight.events if each.type == "initiative") == "d8"


@pytest.mark.parametrize(
    ("load", "expected"),
    [(11, (0, 10, 0)), (12, (-1, 10, 0)), (22, (-1, 10, 0)), (44, (-2, 11, 1)), (66, (-4, 12, 2)), (67, (-8, 14, 4))],
)
def test_a_load_changes_defense_speed_and_dr(load, expected):
    figures = report_of(red(load=f"{load} lb")).figures
    assert (figures["defense"], figures["speed"], figures["dr"]) == expected


@pytest.mark.parametrize(("load", "feet"), [(0, 10 + 20), (44, 10 + 15), (66, 17), (67, 10)])
def test_a_load_slows_a_sprint(load, feet):
    story = play(red(move((58, 2), pace="sprint"), at=(2, 2), load=load), blue(at=(2, 50)), size=(60, 60), seconds=2)
    assert story.at("Red") == (2 + feet, 2)


def test_the_sheet_shows_the_four_off_for_having_no_shield():
    def defense_roll(**keys):
        return next(
            line
            for line in report_of(red(defense=1, **keys)).sections["with longsword"]
            if line.label == "defense roll"
        )

    assert (defense_roll().value, defense_roll().parts) == ("d20p-3", "d20p -4 no shield +1 defense")
    assert defense_roll(shield="small").value == "d20p+5"


def test_one_switch_sets_every_wall_rule_and_a_named_one_wins():
    switches = scenario(red(), blue(), house_rules={"pressing": True, "walls": False}).setup.switches
    assert [switches[each] for each in ("cramped_space", "wall_slam", "pressing")] == [False, False, True]
    assert not {"walls", "fatigue", "critical_tables", "fumble_tables"} & switches.keys()


def test_survivors_keep_their_rolled_hit_points_luck_arrows_and_own_entries(tmp_path):
    archer = man("Bow", (2, 2), order("shoot", target="Blue", repeat=True), side="us", weapon="shortbow", ammo=2)
    brute = red(
        **BRUTE,
        side="us",
        at=(54, 6),
        luck_points=9,
        talents="iron skin",
        looks=3,
        dice={"hp": [8] * 4, "defense": [11]},
    )
    foe = blue(attack("Red"), at=(59, 6), dice={"attack": [10]})
    loaded = scenario(
        archer, brute, foe, size=(60, 12), seconds=14, talent=[{"name": "iron skin", "modifiers": {"dr": 2}}]
    )
    with loaded.fight(1) as fight:
        fight.run()
        write_party(loaded, fight, ["us"], tmp_path / "party.toml")
    bow, saved = (each.recruit.sheet for each in load_fighters(read_source(tmp_path / "party.toml"))[1].members)
    assert (bow.shots(), bow.who.carried) == ({"shortbow": 0}, ["shortbow"])
    assert (saved.hp, saved.who.luck_points, saved.who.looks, saved.further_dr) == (66, 6, 3, {"iron skin": 2})
    assert saved.weapon.name == "natural weapon"


PARTY = """
[[fighter]]
name = "Aldric"
class = "fighter"
level = 3
hp = 36
cha = 9
looks = 10
honor = 22
luck = 0
weapon = "longsword"
shield = "medium shield"
armor = "ringmail"
talents = ["attack bonus", "parry bonus", "tough as nails"]
fighting_style = "weapon and shield"

[[fighter]]
name = "Pip"
race = "halfling"
class = "thief"
weapon = "dagger"
backstab = true
luck_points = 23
skills = { hiding = 55, sneaking = 50 }

[[fighter]]
name = "Sylva"
class = "ranger"
weapon = "short sword"
offhand = "short sword"
ammo = 20

[[fighter]]
name = "Odo"
class = "cleric"
spells = ["bless", "cure minor wound"]

[[fighter]]
name = "Mirel"
class = "mage"
spell_points = 260
notes = "fireball"
"""


def test_a_party_as_typed_says_what_to_write_and_then_opens():
    with pytest.raises(InputError) as refused:
        roster_of(PARTY)
    ranger, cleric = str(refused.value).splitlines()
    assert "'Sylva': class: Tactics has no table for the ranger; copy his `hp` and `attack`" in ranger
    assert "did you mean 'blessing'?" in cleric
    roster = roster_of(PARTY.replace('"bless"', '"blessing"').replace("ammo = 20", "ammo = 20\nhp = 25\nattack = 3"))
    aldric = roster.rules.display.sheet_report("Aldric", roster.members[0].recruit).figures
    assert aldric["parts"]["attack"] == {"class": 1, "attack bonus": 1}
    assert any("`ammo` counts nothing" in note for note in roster.notes)


BESTIARY = """
[[template]]
name = "my ogre"
hp = "34+4d8"
size = "L"
init = 4
speed = 8
reach = 6
attack = "+5"
damage = "2d10p+6"
top_save = 8
knockback = "huge"

[[template]]
name = "giant spider"
figure = "spider"
speed = 6
reach = "short"
damage = "2d6p"
trauma_save = "n/a"
poison = { vf = 9, damage = "2d6p" }
special = "web"
movement = "5/10/15/20/25"

[[template]]
name = "my skeleton"
template = "skeleton"
dr = { piercing = 10, hacking = 3, crushing = 3 }
saves = { physical = 2, mental = "immune", dodge = 2 }
xp = 50

[[fighter]]
name = "O"
template = "my ogre"
[[fighter]]
name = "S"
template = "giant spider"
[[fighter]]
name = "K"
template = "my skeleton"
"""


def test_a_bestiary_as_typed_says_what_to_write_and_then_opens():
    with pytest.raises(InputError) as refused:
        roster_of(BESTIARY)
    reach, poison, special = str(refused.value).splitlines()
    assert "reach = 1" in reach and 'on_hit = "venom"' in poison and 'powers = ["clinging web"]' in special
    mended = BESTIARY.replace('"short"', "1").replace('poison = { vf = 9, damage = "2d6p" }', 'on_hit = "venom"')
    mended = mended.replace('special = "web"', 'powers = ["clinging web"]')
    ogre, spider, skeleton = (each.recruit.sheet for each in roster_of(mended).members)
    assert (ogre.size, ogre.knockback_size, ogre.who.initiative, ogre.who.trauma_save) == ("large", "huge", 4, 8)
    assert (spider.feels_pain, spider.walk_ft, spider.weapon.on_hit) == (False, 10, "venom")
    assert (skeleton.own_dr("piercing"), skeleton.own_dr(None)) == (10, 3)


def test_every_bundled_entry_says_where_its_figures_come_from():
    library = scenario(red(), blue()).roster.library
    for kind, listing in library.listings().items():
        assert kind == "styles" or not {row[-1] for row in listing.rows} & {"your own", "None"}, kind
