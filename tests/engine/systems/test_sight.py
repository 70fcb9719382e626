"""Fog, hiding, waiting and arriving."""

import pytest

from tactics.engine.state.order import Order
from tactics.files.party import write_party
from tactics.files.scenario import scenario_from
from tactics.files.sources import Source
from tests import random_fights
from tests.arena import attack, blue, man, move, order, play, red, scenario, watch

TWO_ROOMS = "\n".join(["." * 19 + "#" + "." * 20] * 8 + ["." * 19 + "+" + "." * 20] * 4)


def test_a_side_sees_a_foe_only_while_one_of_it_has_a_clear_line():
    opener = red(order("open", 2, at=[19, 10]), order("close", 4, at=[19, 10]), at=(17, 10))
    story = play(opener, blue(at=(30, 10)), rows=TWO_ROOMS, fog=True)
    assert story.values("sight", "second", "side", "seen", fighter="Blue") == [(2, "red", True), (4, "red", False)]
    assert not story.view.is_seen_by("red", story.view.fighters["Blue"])


def test_nobody_can_be_ordered_to_attack_a_foe_who_is_unseen_or_still_to_arrive():
    late = man("Late", (5, 3), side="blue", arrives=9)
    story = play(red(attack(), attack("Late", 2)), blue(at=(30, 3)), late, rows=TWO_ROOMS, fog=True)
    assert story.refusals == ["he cannot see Blue", "Late has not arrived"]


@pytest.mark.parametrize("control", ["brawler", "tactician"])
def test_under_fog_an_ai_goes_the_same_way_wherever_his_unseen_foe_is(control):
    def moves(at):
        story = play(red(at=at), blue(at=(35, 3), control=control), rows=TWO_ROOMS, fog=True, seconds=3)
        return story.values("move", "to", fighter="Blue")

    assert moves((3, 3)) == moves((15, 5)) != []


def test_an_ai_goes_to_where_his_foe_was_last_seen():
    runner = red(move((17, 2)), at=(17, 10))
    rows = TWO_ROOMS.replace("+", ".")
    story = play(runner, blue(at=(38, 10), control="brawler"), rows=rows, fog=True, seconds=12)
    assert "Red was last seen there" in story.values("reason", "why")
    assert story.all("attack", "Blue")


def test_a_hidden_man_is_unseen_and_unengaged_until_an_enemy_comes_within_gap_five():
    walker = red(move((19, 6)), move((20, 6), 4), weapon="halberd")
    story = play(walker, blue(at=(30, 6), hidden=True), size=(40, 12))
    assert story.values("state", "second", "on", state="hidden") == [(0, True), (4, False)]
    assert [each["second"] for each in story.all("face", "Red") if each["foe"]] == [4]


@pytest.mark.parametrize("deed", [move((29, 6), 3), order("shoot", 3, target="Red")])
def test_moving_or_striking_gives_a_hidden_man_away(deed):
    story = play(red(), blue(deed, at=(28, 6), hidden=True, weapon="shortbow"))
    assert story.values("state", "second", on=False, state="hidden") == [3]


def test_an_ai_finds_a_hidden_foe_by_searching():
    story = play(red(control="tactician"), blue(at=(36, 2), hidden=True), rows=TWO_ROOMS, seconds=60)
    assert story.all("attack", "Red")


def test_a_waiter_who_sees_an_enemy_raises_the_alarm_for_those_within_thirty_feet():
    rows = "\n".join(["." * 30 + "#" + "." * 39] * 12)
    places = {"Sentry": (25, 6), "Near": (55, 6), "Far": (56, 2)}
    waiters = (man(name, at, side="blue", waits=True, control="brawler") for name, at in places.items())
    story = play(red(at=(3, 6)), *waiters, rows=rows, seconds=1)
    assert story.values("state", "fighter", state="waiting", on=False) == ["Sentry", "Near"]


def test_a_waiter_does_nothing_until_she_is_hurt():
    hex_ = {"name": "hex", "seconds": 2, "range": 60, "area": {"burst": 12}, "damage": 2}
    caster = red(order("cast", spell="hex", at=[21, 10]), at=(5, 10), spells=["hex"])
    waiter = blue(move((30, 2)), at=(22, 2), waits=True)
    story = play(caster, waiter, rows=TWO_ROOMS.replace("+", "."), spell=[hex_])
    assert story.values("move", "second", fighter="Blue") == [4]


@pytest.mark.parametrize("rules", ["hackmaster", "harnmaster"])
def test_an_arrival_is_not_surprised_and_takes_the_nearest_free_point(rules):
    fighters = {"name": "Red", "at": [5, 5], "control": "script"}, {"name": "Late", "at": [15, 5], "arrives": 12}
    story = play(fighters[0] | {"orders": [move((15, 5))], "start": 1}, fighters[1], rules=rules, seconds=30)
    [join] = story.all("join")
    assert (join["second"], join["who"]["at"]) == (12, [15, 3])
    assert not story.all("state", "Late", state="surprised") and story.all("attack", "Late")


@pytest.mark.parametrize("rules", ["hackmaster", "harnmaster"])
@pytest.mark.parametrize(("arrives", "checks"), [(2, ["losses"]), (20, [])])
def test_an_arrivals_morale_counts_only_those_who_are_lost_after_he_has_come(rules, arrives, checks):
    nerve = {"tenacity": "brave"} if rules == "hackmaster" else {"morale": True}
    fighters = [
        {"name": "Red", "at": [2, 2]},
        {"name": "First", "side": "blue", "at": [20, 2], "start": 1, "orders": [order("surrender", 3)]},
        {"name": "Late", "side": "blue", "at": [20, 9], "arrives": arrives, **nerve},
    ]
    story = play(*(each | {"control": "script"} for each in fighters), rules=rules, seconds=40)
    assert story.values("morale", "cause", fighter="Late")[:1] == checks


def test_an_arrival_for_whom_the_map_has_no_room_comes_once_it_has():
    in_the_way, late = red(move((2, 1)), order("surrender", 4), at=(3, 1)), man("Late", (1, 1), side="red", arrives=2)
    story = play(in_the_way, blue(at=(5, 1)), late, size=(6, 2), seconds=9)
    assert story.values("join", "second") == [5]


def test_a_saved_party_has_one_who_never_arrived_and_none_of_the_keys_of_this_fight(tmp_path):
    loaded = scenario(red(hidden=True), man("Late", (3, 3), side="red", arrives=99), blue())
    with loaded.fight(1) as fight:
        assert write_party(loaded, fight, ["red"], tmp_path / "party.toml") == ["Red", "Late"]
    assert not {"arrives", "hidden"} & set((tmp_path / "party.toml").read_text().split())


@pytest.mark.parametrize(
    ("rules", "seed"), [*(("hackmaster", n) for n in range(6)), ("harnmaster", 1), ("harnmaster", 2)]
)
def test_random_fights_in_the_fog_are_finished_and_fork_and_replay_alike(rules, seed):
    assert foggy(rules, seed).reason in ("last_side", "all_out")


def foggy(rules, seed, control="brawler"):
    first = random_fights.random_scenario(seed, seconds=1500, one_region=True, rules=rules)
    document = first.document | {"fog": seed % 4 > 0}
    for number, fighter in enumerate(document["fighter"]):
        fighter |= {
            "control": control,
            **[{}, {"waits": True, "hidden": True}, {"arrives": 7}, {"hidden": True}][number % 4],
        }
    loaded = scenario_from(Source(first.path, document, "toml"))
    with loaded.fight(seed) as fight:
        fight.run(3)
        with fight.fork() as fork:
            fork.run()
            if not fight.end:
                watch(fight)
            assert fork.events == fight.events
        with loaded.fight(seed, fight.inputs, fight.second) as replay:
            assert replay.events == fight.events
        return fight.end


def test_an_order_ends_a_wait_but_a_way_of_defending_does_not():
    with scenario(red(), blue(at=(30, 3), waits=True), rows=TWO_ROOMS).fight(1) as fight:
        fight.give("Blue", Order.read({"do": "defend", "with": "give_ground"}))
        fight.run(2)
        fight.give("Blue", Order(do="move", to=(32, 3)))
        assert [each.second for each in fight.run() if each.type == "state"] == [3]
