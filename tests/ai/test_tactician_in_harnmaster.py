import pytest

from tactics.engine.state.inputs import Ordered
from tactics.harnmaster.character import gear
from tactics.harnmaster.components import Bleeding, Hands
from tests.arena import scenario

MAIL = ["mail hauberk", "mail cowl", "mail leggings", "mail mittens", "quilt gambeson", "quilt cowl"]
MAN_AT_ARMS = {
    **dict.fromkeys(("str", "sta", "dex", "agl", "wil"), 13),
    "skills": {"sword": 75, "shield": 70, "dagger": 60, "unarmed": 55},
    "weapon": "broadsword",
    "shield": "round shield",
    "armor": MAIL,
}


def orders_of(name, fight):
    return [each.order for each in fight.inputs if isinstance(each, Ordered) and each.fighter == name]


def test_he_binds_a_wound_while_no_foe_is_upon_him():
    hurt = {"name": "Hurt", "template": "veteran", "at": [5, 6]}
    far = {"name": "Far", "template": "guard", "at": [290, 6], "control": "script"}
    with scenario(hurt, far, size=(300, 12), seconds=20, rules="harnmaster").fight(1) as fight:
        with fight.world() as world:
            world.enter(world.fighters["Hurt"], Bleeding([61]))
        fight.run()
    assert [event.type for event in fight.events if event.type in ("bind", "move")][:2] == ["bind", "move"]


def test_a_knight_rides_off_from_a_footman_and_charges_again():
    knight = {"name": "Knight", "template": "knight", "gait": "canter", "at": [200, 150], "morale": False}
    footman = {"name": "Foot", "template": "guard", "at": [213, 150], "control": "script"}
    with scenario(knight, footman, size=(400, 300), seconds=20, rules="harnmaster").fight(1) as fight:
        fight.run()
    first, second = [each for each in orders_of("Knight", fight) if each.do != "defend"][:2]
    assert (first.do, second.style) == ("move", "charge")


def test_two_bears_fight_to_a_finish():
    bears = [{"name": name, "template": "bear"} for name in ("Brown", "Black")]
    for seed in range(6):
        with scenario(*bears, size=(60, 30), seconds=600, rules="harnmaster").fight(seed) as fight:
            fight.run()
        assert fight.end.reason != "time"


@pytest.mark.parametrize(("weapon_damage", "weapon"), [(True, "round shield"), (False, "broadsword")])
def test_against_mail_and_a_shield_he_spares_a_sword_that_would_break(weapon_damage, weapon):
    alike = {"skills": {"sword": 75, "shield": 70}, "weapon": "broadsword", "shield": "round shield", "armor": MAIL}
    red = {"name": "Red", "at": [10, 20], "weapon_quality": -3, **alike}
    blue = {"name": "Blue", "at": [15, 20], "control": "brawler", **alike}
    staged = scenario(red, blue, size=(40, 40), seconds=10, rules="harnmaster")
    with staged.with_switches({"weapon_damage": weapon_damage}).fight(1) as fight:
        fight.run()
    assert next(each.weapon for each in fight.events if each.type == "attack" and each.fighter == "Red") == weapon


def duel_in_mail(**keys):
    red = {"name": "Red", "at": [10, 20], "morale": False, **MAN_AT_ARMS, **keys}
    blue = {"name": "Blue", "at": [15, 20], "control": "brawler", **MAN_AT_ARMS}
    return scenario(red, blue, size=(40, 40), seconds=10, rules="harnmaster").fight(1)


@pytest.mark.parametrize(("has_lost_them", "counters"), [(False, False), (True, True)])
def test_he_trades_blows_only_once_he_has_lost_his_sword_and_shield(has_lost_them, counters):
    with duel_in_mail(weapon="dagger", carried=["broadsword"], start=1) as fight:
        with fight.world() as world:
            red = world.fighters["Red"]
            if has_lost_them:
                red[Hands].carried.clear()
                gear.lose(world, red, red[Hands].shield)
        fight.run()
    guard = next(each.guard for each in fight.events if each.type == "attack" and each.fighter == "Blue")
    assert (guard == "counterstrike") == counters


def test_he_picks_up_a_shield_that_he_has_dropped():
    with duel_in_mail() as fight:
        with fight.world() as world:
            red = world.fighters["Red"]
            gear.drop(world, red, red[Hands].shield, "fumble")
        fight.run()
    assert [each.weapon for each in orders_of("Red", fight) if each.do == "pick_up"] == ["round shield"]
