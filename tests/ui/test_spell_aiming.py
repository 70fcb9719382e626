"""A player's spells: their seats, aiming with the mouse and the keys, and when the count stops for a caster."""

import pygame

from tactics.engine.display import spell_odds
from tactics.engine.state.order import Order
from tests.arena import blue, man, move, order, red, scenario
from tests.ui.driving import click, on_board, post, press, turn_of, type_
from tests.ui.test_order_bar import keys

ROOM = "\n".join(["." * 40] * 20)
FRIENDS = ("Well", 2, []), ("Scratched", 7, [1]), ("Hurt", 12, [9]), ("Down", 17, [21])
TEN = ["glowing dart", "fire burst", "thunderclap", "gust", "frost lance"]
TEN += ["slumber", "dread", "clinging web", "stone barrier", "bed of embers"]


def mage(**keys_):
    return red(**{"at": (10, 10), "class": "mage", "level": 5, "weapon": "dagger", "spells": TEN, **keys_})


def room(*fighters):
    return scenario(*fighters, rows=ROOM, seconds=60, house_rules={"wall_slam": True})


def cast(spell, **aim):
    return Order(do="cast", spell=spell, **aim)


def test_each_spell_keeps_its_seat_and_says_its_price_or_why_it_is_dimmed(stop_in):
    turn = stop_in(room(mage(spell_points=125, spells=[*TEN, "warding skin"]), blue(at=(30, 10), hp=500)))
    seats = keys(turn, "Spells")
    assert (seats["1"], seats["0"], turn.slots("Spells")[2].gist) == (
        "Glowing dart",
        "Bed of embers",
        "2 s · 70 points",
    )
    turn.give(cast("slumber", at=(20, 3)))
    turn = stop_in()
    assert keys(turn, "Spells") == seats
    dimmed = {slot.label: slot.why_not for slot in turn.slots("Spells") if slot.why_not}
    assert set(dimmed) == {"Fire burst", "Thunderclap", "Stone barrier", "Bed of embers"}
    assert dimmed["Fire burst"] == "fire burst costs 70 spell points, and he has 65"
    turn.slots("Spells")[-2].click()
    assert keys(turn, "Spells") == {"1": "Warding skin"}


def test_a_mage_is_not_stopped_while_he_casts_or_in_spell_fatigue(stop_in):
    stop_in(room(mage(), blue(at=(30, 10), hp=500))).give(cast("fire burst", target="Blue"))
    turn = stop_in()
    assert (turn.prompt, turn.fight.second + 1) == ("Red can cast again.", 1 + 3 + 5 + 3)


def test_he_is_stopped_to_aim_again_when_a_foe_has_moved(stop_in):
    stop_in(room(mage(), blue(move((30, 18), 2), at=(30, 2), hp=500))).give(cast("fire burst", at=(30, 2)))
    turn = stop_in()
    assert (turn.prompt, turn.fight.second + 1) == ("Red can aim fire burst again before it goes off.", 4)
    assert [(slot.label, slot.key) for slot in turn.slots()[:2]] == [("As aimed", "1"), ("Blue", "2")]
    turn.slots()[1].click()
    events = stop_in().fight.events
    assert [event.fighter for event in events if event.type == "damage"] == ["Blue"]


def test_he_is_stopped_when_his_target_has_left_his_range(stop_in):
    stop_in(room(mage(at=(2, 2), spells=["dread"]), blue(move((39, 19), 2), at=(39, 12)))).give(
        cast("dread", target="Blue")
    )
    assert stop_in().prompt == "Red must aim dread again: Blue is beyond the 40 ft of dread."


def test_he_is_warned_once_of_an_area_that_he_stands_in(stop_in):
    foe = blue(order("cast", 2, spell="fire burst", at=[10, 10]), at=(30, 10), spells=["fire burst"])
    stop_in(room(red(at=(10, 10), hp=99, threshold=99), foe)).give(Order(do="wait", repeat=True))
    turn = stop_in()
    assert turn.prompt == "Red is in the way of Blue's fire burst, which goes off in 2 s."
    turn.give(Order(do="move", to=(10, 19), pace="run"))
    assert "in the way" not in stop_in().prompt


def test_a_cure_offers_the_fallen_first_and_then_the_worst_hurt(stop_in):
    friends = [man(name, (10, y), side="red", hp=20, wounds=wounds) for name, y, wounds in FRIENDS]
    cleric = red(at=(5, 10), side="red", spells=["cure minor wound"] * 2)
    turn = stop_in(room(cleric, *friends, blue(at=(38, 10))))
    assert turn.slots("Spells")[0].gist == "4 s · 2 left"
    turn.slots("Spells")[0].click()
    assert list(keys(turn, "Spells").values()) == ["Down", "Hurt", "Scratched", "Red", "Well"]
    seen = turn.spells.aim(turn.slots("Spells")[2].order).forecast
    assert spell_odds.odds_words(seen, seen.prospects[0]) == ["heals 1.0"]


def test_the_mouse_aims_a_burst_warns_of_a_friend_and_casts_with_a_click(window):
    window.start_fight(room(mage(side="red"), man("Pal", (25, 16), side="red"), blue(at=(34, 10), hp=500)), 3, ["Red"])
    turn = turn_of(window)
    type_(window, "z")
    click(window, "Thunderclap")
    post(window, pygame.MOUSEMOTION, pos=on_board(window, (27, 10)), rel=(0, 0), buttons=(0, 0, 0))
    seen = window.screen.scene.plan.aim.forecast
    told = {
        each.fighter: (spell_odds.is_a_mishap(seen, each), spell_odds.flight_words(each)) for each in seen.prospects
    }
    assert told == {"Blue": (False, "thrown 5 ft into the wall"), "Pal": (True, "thrown 3 ft into the wall")}
    click(window, on_board(window, (27, 10)))
    assert turn_of(window) is not turn
    assert [(e.stage, e.at) for e in window.screen.session.events if e.type == "cast"][1] == ("done", (27, 10))


def test_the_keys_aim_a_spell_and_escape_goes_back_a_step_at_a_time(window):
    window.start_fight(room(mage(), blue(at=(30, 10), hp=500)), 3, ["Red"])
    turn = turn_of(window)
    type_(window, "z2")
    assert window.screen.scene.plan.aim.at == (30, 10)
    for page, chosen in (("Spells", None), ("", None)):
        press(window, pygame.K_ESCAPE)
        assert (turn.page, turn.spells.chosen, window.dialog) == (page, chosen, None)
    type_(window, "z2")
    press(window, pygame.K_UP, mod=pygame.KMOD_SHIFT)
    press(window, pygame.K_RETURN)
    turn_of(window)
    assert [event.at for event in window.screen.session.events if event.type == "cast"] == [(30, 9)] * 2


def test_a_place_that_a_spell_cannot_reach_says_why(stop_in):
    turn = stop_in(room(mage(at=(2, 2)), blue(at=(30, 10))))
    turn.spells.choose("clinging web")
    assert (
        turn.spells.aim(turn.spells.order_at((38, 18), None)).note == "that place is beyond the 30 ft of clinging web"
    )
    turn.spells.choose("glowing dart")
    assert turn.spells.aim(turn.spells.order_at((9, 9), None)).note == "point at a fighter"
