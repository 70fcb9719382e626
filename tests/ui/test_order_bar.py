"""The order bar: steady seats, the default target, and odds for the second in which a blow lands."""

import pytest

from tactics.engine.state.order import Order
from tactics.ui.play.orders.order_bar import _shortened, short_odds, telling_effect
from tests.arena import attack, blue, man, red, scenario
from tests.harnmaster import arena as harnic

PILLAR = "".join(f"{'.' * 14}{'##' if 3 <= y <= 8 else '..'}{'.' * 24}\n" for y in range(24))


def keys(turn, page=""):
    return {slot.key: slot.label for slot in turn.slots(page) if slot.key}


def test_an_archer_whose_target_leaves_sight_keeps_every_key_and_is_not_sent_to_punch(stop_in):
    hides = {"do": "move", "to": [30, 6], "pace": "run"}
    turn = stop_in(
        scenario(red(weapon="longbow", at=(3, 6)), blue(hides, at=(30, 20), hp=500), rows=PILLAR, seconds=40)
    )
    before = keys(turn)
    assert (before["1"], turn.slots()[0].why_not) == ("Shoot", None)
    turn.slots()[0].click()
    while (turn := stop_in()).prompt != "Red has no shot at Blue.":
        turn.give(Order(do="wait"))
    given = list(turn.fight.inputs)
    turn.slots()[0].click()
    turn.give(turn.blow_at("Blue"))
    assert (keys(turn), turn.slots()[0].why_not) == (before, "he has no clear line to Blue")
    assert turn.fight.inputs == given


def test_an_archer_is_offered_a_foe_whom_he_can_see_before_a_nearer_one_whom_he_cannot(stop_in):
    seen = man("Green", (30, 20), side="blue")
    turn = stop_in(scenario(red(weapon="longbow", at=(3, 6)), blue(at=(20, 6)), seen, rows=PILLAR))
    assert (turn.prompt, turn.slots()[0].order.target) == ("Red can shoot Green now.", "Green")


def test_key_1_attacks_the_foe_whom_the_prompt_names(stop_in):
    turn = stop_in(scenario(red(at=(3, 6)), blue(at=(55, 6)), man("Green", (22, 2), side="blue"), size=(60, 12)))
    turn.give(turn.blow_at("Blue"))
    turn = stop_in()
    assert (turn.prompt, turn.slots()[0].order.target) == ("Red has Green in reach.", "Green")


@pytest.mark.parametrize("rules", ["hackmaster", "harnmaster"])
def test_drawing_a_weapon_moves_no_key_and_surrender_has_none(stop_in, rules):
    kit = {"carried": ["dagger", "mace"]}
    is_harnic = rules == "harnmaster"
    turn = stop_in(
        harnic.scenario(harnic.red(**kit), harnic.blue(), seconds=40)
        if is_harnic
        else scenario(red(**kit), blue(), seconds=40)
    )
    other = keys(turn, "Other")
    assert keys(turn, "Gear") == {"1": "Draw dagger", "2": "Draw mace"}
    assert "Surrender" in {slot.label for slot in turn.slots("Other")} - set(other.values())
    turn.slots("Gear")[0].click()
    turn = stop_in()
    assert list(keys(turn, "Gear").values())[:2] == ["Draw dagger", "Draw mace"]
    assert (turn.slots("Gear")[0].why_not is not None, keys(turn, "Other")) == (True, other)


def hit_chance(turn):
    seen = turn.forecast(turn.blow_at("Blue"))
    return seen.lands_at, seen.blow.chances["hit"]


def test_a_blow_that_lands_after_a_surprise_has_the_odds_against_a_ready_man(stop_in):
    far = {"at": (55, 6)}  # 34½ ft to go at 10 ft a second: he arrives and strikes in second 4
    _, ready = hit_chance(stop_in(scenario(red(), blue(**far), size=(60, 12))))
    ends_in_time = hit_chance(stop_in(scenario(red(), blue(start=4, **far), size=(60, 12))))
    lasts = hit_chance(stop_in(scenario(red(), blue(start=5, **far), size=(60, 12))))
    assert (ends_in_time, lasts[0], lasts[1] > ready + 0.05) == ((4, ready), 4, True)


@pytest.mark.parametrize(("plight", "helps"), [({"start": 7}, False), ({"prone": True}, False), ({"start": 30}, True)])
def test_a_blow_that_waits_for_his_count_allows_for_what_ends_meanwhile(stop_in, plight, helps):
    _, ready = hit_chance(stop_in(scenario(red(), blue())))
    stop_in(scenario(red(), blue(**plight), seconds=40)).give(Order(do="parry"))
    fight = (turn := stop_in()).fight
    with fight.world() as world:
        due = world.second + world.rules.seconds_until_due(world, world.fighters["Red"])
    lands_at, chance = hit_chance(turn)
    assert (lands_at, due, chance > ready) == (11, 11, helps)


def test_under_harnmaster_a_foe_two_turns_away_is_no_longer_unaware(stop_in):
    def against(start):
        foe = harnic.blue(at=(145, 6), start=start)
        return hit_chance(stop_in(harnic.scenario(harnic.red(), foe, size=(150, 12), seconds=60)))

    (lands_at, aware), (_, unaware) = against(9), against(50)
    assert (lands_at >= 11, unaware > aware + 0.1) == (True, True)


def test_a_button_gives_the_chance_to_hit_and_the_likeliest_great_effect(stop_in):
    turn = stop_in(scenario(red(at=(8, 6), damage=9), blue(at=(3, 6))))
    blow = turn.forecast(turn.slots()[0].order).blow
    assert short_odds(blow, telling_effect([blow])) == f"{blow.chances['hit']:.0%} · slam {blow.chances['slam']:.0%}"


def test_nine_counterstrikes_are_one_button_with_options(stop_in):
    loaded = harnic.scenario(harnic.red(start=1), harnic.blue(attack("Red", repeat=True)), seconds=40)
    turn = stop_in(loaded)
    while turn.gives_orders:
        turn.give(Order(do="wait", repeat=True))
        turn = stop_in()
    assert keys(turn) == {"1": "Block", "2": "Dodge", "3": "Counterstrike", "4": "Ignore"}
    [(_, (aspects, aims))] = turn.answers.options()
    assert len(aspects) * len(aims) == 9
    for option in ("point", "low"):
        turn.answers.choose(option)
    turn.slots()[2].click()
    assert turn.fight.inputs[-1].choice == "counter_point_low"


@pytest.mark.parametrize(("lasts", "helps"), [(10, False), (11, True)])
def test_a_timed_effect_counts_only_if_it_outlasts_his_count(stop_in, lasts, helps):
    def after_a_sting(defense):
        venom = {"name": "numbness", "modifiers": {"defense": defense}, "lasts": lasts}
        sting = {"name": "sting", "damage": "2d6p", "speed": 10, "reach": 2, "on_hit": "numbness"}
        fighters = red(weapon="sting", dice={"attack": [15], "damage": [2, 2]}), blue(dice={"defense": [5]})
        stop_in(scenario(*fighters, power=[venom], weapon=[sting], seconds=30)).slots()[0].click()
        return hit_chance(stop_in())

    (lands_at, slight), (_, great) = after_a_sting(-1), after_a_sting(-6)
    assert (lands_at, great > slight) == (11, helps)


def test_the_odds_after_a_step_have_the_penalty_of_each_second_of_it(stop_in):
    turn = stop_in(scenario(red(at=(12, 10)), blue(at=(17, 10)), size=(30, 20)))
    seen = turn.forecast(turn.blow_at("Blue"), turn.move_to((16, 3)))  # 8 ft sideways at a walk
    _, at_minus_2 = hit_chance(stop_in(scenario(red(attack=-2), blue())))
    assert (seen.lands_at, seen.blow.chances["hit"]) == (3, at_minus_2)


def test_each_spell_has_a_seat_on_a_page_that_only_a_caster_has(stop_in):
    assert "Z" not in keys(stop_in(scenario(red(), blue())))
    powers = [{"name": name, "damage": "d6", "range": 30} for name in ("spark", "frost")]
    turn = stop_in(scenario(red(powers=["spark", "frost"]), blue(), power=powers))
    assert (keys(turn)["Z"], keys(turn, "Spells")) == ("Spells …", {"1": "Spark", "2": "Frost"})


def test_an_archer_who_waits_is_stopped_when_a_foe_comes_into_sight(stop_in):
    comes_out = {"do": "move", "to": [30, 22], "second": 4}
    turn = stop_in(scenario(red(weapon="longbow", at=(3, 6)), blue(comes_out, at=(30, 6)), rows=PILLAR, seconds=20))
    assert turn.prompt == "Red has no shot at Blue."
    turn.give(Order(do="wait", repeat=True))
    turn = stop_in()
    assert (turn.prompt, turn.fight.second) == ("Red can shoot Blue now.", 4)


def test_a_step_is_followed_by_his_last_blow_but_not_before_his_first_or_beside_a_drop(stop_in):
    rows = f"{'.' * 30}\n" * 14 + f"{'v' * 30}\n" * 3
    turn = stop_in(scenario(red(at=(12, 10), attack=-99), blue(at=(17, 10), hp=500), rows=rows, seconds=30))
    along_the_edge, toward_the_edge = turn.move_to((11, 10)), turn.move_to((17, 5))
    assert turn.blow_after(along_the_edge) is None
    turn.slots()[2].click()
    turn = stop_in()
    assert (turn.blow_after(along_the_edge).label, turn.blow_after(toward_the_edge)) == ("Power", None)
    turn.give(along_the_edge)
    assert [each.style for each in stop_in().fight.events if each.type == "attack"] == ["power", "power"]


def test_under_fog_an_unseen_foe_is_no_target_and_the_count_stops_when_he_is_sighted(stop_in):
    turn = stop_in(scenario(red(at=(10, 6)), blue(at=(35, 6)), rows=PILLAR, fog=True, seconds=20))
    assert (turn.prompt, turn.target, turn.foes) == ("Red is ready.", None, [])
    assert (keys(turn)["1"], turn.slots()[0].why_not) == ("Attack", "he sees no foe")
    turn.give(Order(do="move", to=(10, 22)))
    turn = stop_in()
    assert (turn.prompt, turn.target, turn.has_order) == ("Red catches sight of Blue.", "Blue", True)


def test_harnmasters_blows_are_told_apart_by_their_chance_to_injure(stop_in):
    turn = stop_in(harnic.scenario(harnic.red(), harnic.blue(armor=["mail hauberk"]), seconds=40))
    blows = [turn.forecast(slot.order).blow for slot in turn.slots()[:3]]
    assert telling_effect(blows) == "injury"
    assert len({short_odds(each, "injury") for each in blows}) == 3


@pytest.mark.parametrize(("ground", "offered"), [("vvv", ["Bull rush"]), ("...", [])])
def test_a_bull_rush_is_offered_beside_the_prompt_when_it_may_send_the_foe_over_an_edge(stop_in, ground, offered):
    fighters = red(at=(11, 3), attack=10), blue(at=(16, 3))
    turn = stop_in(scenario(*fighters, map={"rows": ["." * 18 + ground] * 7}))
    assert list(turn.suggestions()) == offered


def test_a_place_that_is_pointed_at_is_refused_without_its_coordinates(stop_in):
    turn = stop_in(scenario(red(at=(3, 6)), blue(at=(30, 20)), rows=PILLAR))
    assert turn.why_not(Order(do="move", to=(15, 5))) == "there is no room for him there"


def test_a_weapon_that_never_jabs_has_a_reason_short_enough_for_the_button(stop_in):
    turn = stop_in(scenario(red(weapon="warhammer", at=(11, 3)), blue(at=(16, 3))))
    jab = next(slot for slot in turn.slots() if slot.label == "Jab")
    assert min(_shortened(jab.why_not), key=len) == "has no jab"
