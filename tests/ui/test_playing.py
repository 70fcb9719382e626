"""Playing, by posted mouse and key events."""

import json
from pathlib import Path

import pygame
import pytest
from PIL import Image

from tactics.engine.orders import legality
from tactics.files.recording import read_recording
from tactics.files.scenario import load_scenario
from tactics.files.sources import read_source
from tactics.ui import folders
from tactics.ui.board.fighters.labels import Labels
from tactics.ui.kit.brush import Brush
from tactics.ui.play import menus
from tactics.ui.playback.session import Session
from tactics.ui.start import skirmish
from tests.arena import attack, blue, man, red, scenario
from tests.ui.driving import click, on_board, on_timeline, post, press, turn_of, type_, wait_for


def happened(window, kind):
    return [event for event in window.screen.session.events if event.type == kind]


@pytest.fixture
def duel(window):
    """Red, the player, and a Blue who stands still."""
    window.open_session(
        Session.start(
            scenario(red(carried=["dagger"]), blue(at=(25, 6), hp=500, threshold=500), seconds=200), 3, ["Red"]
        )
    )
    turn_of(window)
    return window.screen


def test_a_whole_skirmish_from_the_start_screen_to_a_rematch(window, monkeypatch):
    monkeypatch.setattr(skirmish, "new_seed", lambda: 11)
    window.frame(0)
    for button in ("Quick skirmish", "Map: tavern", "Their skill: easy", "Fight"):
        click(window, button)
    turns = 0
    while turn := turn_of(window):
        turns += 1
        foe = window.screen.view.fighters["Halberdier"]
        if not turn.gives_orders:
            type_(window, "1")
        elif stand := [slot for slot in turn.slots() if slot.label == "Stand up" and not slot.why_not]:
            click(window, stand[0].label)
        elif turns % 2:
            click(window, on_board(window, foe.at))
        else:
            type_(window, "2")
        assert turns < 60
    verdict = window.screen.ending.shown.verdict
    assert verdict.headline == ("Defeat" if window.screen.view.fighters["Swordsman"].out else "Victory")
    assert {"normal", "aggressive"} <= {
        event.style for event in happened(window, "attack") if event.fighter == "Swordsman"
    }
    click(window, "Rematch")
    assert (window.screen.session.players, window.screen.second) == (("Swordsman",), 0)


def test_pointing_at_the_floor_shows_the_cost_and_a_click_moves_him(window, duel):
    post(window, pygame.MOUSEMOTION, pos=on_board(window, (5, 6)))
    wait_for(window, lambda: duel.scene.plan.at == (5, 6))
    assert duel.scene.plan.note == "7 ft at a walk · 2 s · -2 on his next attack"
    click(window, on_board(window, (5, 6)))
    assert turn_of(window).at == (5, 6)


def test_he_can_be_moved_and_made_to_strike_by_keys_alone(window, duel):
    for _ in range(2):
        press(window, pygame.K_DOWN, mod=pygame.KMOD_SHIFT)
    press(window, pygame.K_RETURN)
    assert turn_of(window).at == (12, 8)
    type_(window, "q")
    press(window, pygame.K_DOWN)
    press(window, pygame.K_DOWN)
    press(window, pygame.K_RETURN)
    turn_of(window)
    assert happened(window, "attack")[0].manner == "defensive 2"


def test_an_order_that_is_not_legal_says_why_and_is_not_given(window, duel):
    [charge] = [slot for slot in duel.turn.slots() if slot.label == "Charge"]
    assert charge.why_not == "a charge needs 20 ft of floor, and Blue is 8 ft off"
    click(window, "Charge")
    assert (duel.turn is not None, [each.order.do for each in duel.session.inputs]) == (True, ["defend"])


def test_every_legal_order_is_on_some_page_of_the_bar(window):
    fighters = (
        red(weapon="spear", shield="small", carried=["dagger", "mace"]),
        blue(at=(26, 6)),
        man("Friend", (8, 6), side="red"),
    )
    window.open_session(
        Session.start(scenario(*fighters, rows=f"{'.' * 30}\n" * 8 + f"{'.' * 11}++{'.' * 17}\n"), 1, ["Red"])
    )
    turn, offered = turn_of(window), set()
    for page in ["", *(slot.label.removesuffix(" …") for slot in turn.slots() if slot.order is None)]:
        turn.open_page(page)
        offered |= {slot.order for slot in turn.slots()}
    with turn.fight.world() as world:
        legal = {each for each, why in legality.options(world, world.fighters["Red"]) if not why}
    assert {each.do for each in legal - offered} == {"move", "defend"}  # the floor, and the row below the bar
    assert {"swap", "open", "set", "draw", "flee"} - {each.do for each in legal} <= {"flee"}


@pytest.mark.parametrize(("dice", "same"), [("Same dice", True), ("New dice", False)])
def test_he_drags_the_timeline_back_and_plays_on_with_the_same_dice_or_new(window, monkeypatch, dice, same):
    monkeypatch.setattr(menus, "new_seed", lambda: 8)
    loaded = scenario(
        red(attack=-9, near_perfect="none"), blue(attack=-99, hp=500), seconds=48, off=["near_perfect_maneuver"]
    )
    window.open_session(Session.start(loaded, 3, ["Red"]))
    turn_of(window)
    type_(window, "u1")
    wait_for(window, lambda: window.screen.schedule.is_whole)
    before = happened(window, "attack")
    post(window, pygame.MOUSEBUTTONDOWN, pos=on_timeline(window, 30), button=1)
    post(window, pygame.MOUSEMOTION, pos=on_timeline(window, 15))
    post(window, pygame.MOUSEBUTTONUP, pos=on_timeline(window, 15), button=1)
    assert window.screen.second == 15
    click(window, dice)
    wait_for(window, lambda: not window.screen.session.is_resuming and window.screen.schedule.is_whole)
    after = happened(window, "attack")
    assert (after[:2] == before[:2], after == before) == (True, same)


def test_a_fight_is_offered_again_after_a_crash(window, duel):
    click(window, "Attack")
    turn_of(window)

    def is_saved():
        duel.autosave._join()  # Windows would not replace the file while this test was reading it
        return folders.autosave_file().exists() and b'"attack"' in folders.autosave_file().read_bytes()

    wait_for(window, is_saved, 3)
    events = list(duel.session.events)
    window.screen = window.start  # the fight's screen is never closed, as if the program had been killed
    window.start.turn_to("home")
    window.frame(0)
    click(window, "Continue")
    assert window.screen is not duel
    assert (turn_of(window).name, window.screen.session.events) == ("Red", events)
    duel.close()


def test_a_saved_fight_opens_from_the_start_screen(window, duel):
    press(window, pygame.K_F5)
    [path] = folders.documents().iterdir()
    assert read_recording(read_source(path)).players == ("Red",)
    press(window, pygame.K_SPACE)
    press(window, pygame.K_ESCAPE)
    for button in ("Start screen", "Open", "test.json"):
        click(window, button)
    assert turn_of(window).prompt == "Red can strike Blue now. Blue is due now."


def test_a_recording_that_now_goes_another_way_says_where_and_offers_to_go_on(window, tactics, tmp_path):
    path = tmp_path / "r.json"
    tactics("run", "alley-story", "--until", 20, "--record", path)
    written = json.loads(path.read_text(encoding="utf-8"))
    next(event for event in written["events"] if event["type"] == "knockback")["force"] = 31
    path.write_text(json.dumps(written))
    window.open(str(path))
    wait_for(window, lambda: window.dialog)
    assert "another way at second 17" in window.dialog.shown.rows[0].content
    click(window, "Go on from there")
    wait_for(window, lambda: window.screen.schedule.is_whole)
    assert happened(window, "knockback")[0].force == 30


def test_the_presenter_view_pauses_on_each_knockback_slam_and_press(window):
    window.open("alley-story")
    wait_for(window, lambda: window.screen.schedule.is_whole)
    type_(window, "v")
    pauses = []
    while not window.screen.ending.is_open:
        window.frame(100)
        if not window.screen.playback.playing and not window.screen.ending.is_open:
            pauses.append(window.screen.second)
            type_(window, " ")
    assert pauses == [17, 27, 28, 35, 36]


def test_one_key_shows_the_same_fight_with_the_wall_rules_off(window):
    window.open_session(Session.start(load_scenario("alley", ["Red.control=brawler", "Blue.control=brawler"]), 4))
    wait_for(window, lambda: window.screen.schedule.is_whole)
    first, slams = happened(window, "attack")[0], happened(window, "slam")
    type_(window, "x")
    wait_for(window, lambda: window.screen.schedule.is_whole)
    assert (bool(slams), happened(window, "slam"), happened(window, "attack")[0].attack) == (True, [], first.attack)


def test_a_clip_is_exported_with_its_progress_shown(window):
    window.open("alley-story")
    wait_for(window, lambda: window.screen.schedule.is_whole)
    click(window, on_timeline(window, 12))
    type_(window, "e")
    click(window, "+10")
    click(window, "Export")
    titles = set()
    wait_for(window, lambda: titles.add(window.dialog.shown.title) or "Exported" in titles)
    with Image.open(Path(folders.documents(), "the-alley-story.gif")) as clip:
        assert ("Exporting" in titles, clip.is_animated) == (True, True)


def test_watching_another_fight_leaves_a_played_one_to_be_continued(window, duel):
    window.open("alley-story")
    window.leave()
    window.frame(0)
    click(window, "Continue")
    assert turn_of(window).name == "Red"


def words_drawn(window, monkeypatch):
    words, text, pill = [], Brush.text, Labels.pill
    with monkeypatch.context() as patch:
        patch.setattr(Brush, "text", lambda self, said, *a, **k: words.append(said) or text(self, said, *a, **k))
        patch.setattr(Labels, "pill", lambda self, said, *a, **k: words.append(said) or pill(self, said, *a, **k))
        window.frame(0)
    return words


def test_the_count_stops_before_a_slam_and_a_parry_moves_the_cards_due_second(window, monkeypatch):
    at_the_wall = red(at=(2, 6), start=1), blue(attack("Red"), at=(7, 6), start=5, hp=500, threshold=500, damage=9)
    window.start_fight(scenario(*at_the_wall, seconds=60), 3, ["Red"])
    turn_of(window)
    click(window, "Jab")
    assert (turn_of(window).prompt, window.screen.second) == ("Red sees that Blue is about to strike.", 3)
    assert "due at 9" in words_drawn(window, monkeypatch)
    click(window, "Parry")
    turn_of(window)
    assert "due at 19" in words_drawn(window, monkeypatch)


@pytest.mark.parametrize(("start", "label"), [(7, "reach 7 ft"), (1, "reach 7 ft · strikes first")])
def test_the_longer_reach_strikes_first_unless_the_foe_is_due_sooner(window, monkeypatch, start, label):
    window.start_fight(scenario(red(weapon="halberd", start=start), blue(at=(22, 6))), 1, ["Blue"])
    turn_of(window)
    assert {each for each in words_drawn(window, monkeypatch) if each.startswith("reach")} == {label, "reach 3½ ft"}
