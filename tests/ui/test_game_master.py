"""The game master's dialog, and when its rulings apply."""

import pygame
import pytest

from tactics.engine.display.log import outcome
from tactics.files.recording import first_difference, read_recording, write_recording
from tactics.files.scenario import load_scenario
from tactics.files.sources import read_source
from tactics.ui.playback.session import Session
from tests.arena import blue, red, scenario
from tests.ui.driving import click, on_board, press, turn_of, type_, wait_for


@pytest.fixture
def victory(window):
    """Red, who has 20 of his 60 hit points, has felled Blue at second 1 with dice that he typed."""
    window.set(own_dice=True)
    window.start_fight(scenario(red(wounds=[40]), blue(hp=3), seconds=200), 3, ["Red"])
    for button in ("Attack", "18", "3", "4"):
        turn_of(window)
        click(window, button)
    see_the_end(window)
    return window.screen


def see_the_end(window):
    wait_for(window, lambda: window.screen.ending.is_open and window.screen.playback.is_at_the_end, elapsed_s=3)
    end = window.screen.view.end
    return f"{outcome(end)}, at second {end.second}"


def rule(window, *buttons):
    type_(window, "g")
    for button in buttons:  # the last of that name, since a card behind the dialog may share it
        places = [rect.center for name, rect, _ in window.brush.clickable if name == button]
        click(window, places[-1] if places else button)


def rows(window):
    return {row.label: row.content for row in window.dialog.shown.rows}


def test_changes_to_several_fighters_are_all_kept_and_applied(window, duel):
    rule(window, "Blue", "-10", "Red", "Prone", "Blue", "-1")
    assert rows(window)["Changes"] == "Red: prone · Blue: hit points 500 to 489"
    click(window, "Apply")
    turn_of(window)
    assert (duel.view.fighters["Red"].states, duel.view.fighters["Blue"].hp) == (("prone",), 489)


def test_changes_outlast_a_cancelled_move_and_go_with_a_new_fighter(window, duel):
    rule(window, "-5", "Apply and move him")
    press(window, pygame.K_ESCAPE)
    assert rows(window)["Changes"] == "Red: hit points 60 to 55"
    for button in ("Ogre", "Add ogre to his side", on_board(window, (5, 6))):
        click(window, button)
    turn_of(window)
    assert (duel.view.fighters["Red"].hp, "Ogre 1" in duel.view.fighters) == (55, True)


def test_the_dialog_shows_what_was_ruled_earlier_in_the_same_second(window, duel):
    rule(window, "Prone", "-5", "Ogre", "Add ogre to his side", on_board(window, (5, 6)))
    turn_of(window)
    rule(window)
    assert [each.label for each in rows(window)["Fighter"]] == ["Red", "Blue", "Ogre 1"]
    assert [each.label for each in rows(window)["States"] if each.lit] == ["Prone"]
    assert "Hit points: 55" in rows(window)
    for button in ("Ogre", "Add ogre to his side", on_board(window, (25, 6))):
        click(window, button)
    turn_of(window)
    assert (duel.second, list(duel.view.fighters)) == (1, ["Red", "Blue", "Ogre 1", "Ogre 2"])


def test_every_template_can_be_reached(window, duel):
    rule(window)
    templates, seen = list(duel.session.scenario.roster.library.templates), set()
    for _ in range(len(templates) // 16 + 1):
        options = rows(window)["New fighter"]
        seen |= {each.label.lower() for each in options}
        options[-1].click()
        window.frame(0)
    assert seen >= {name.lower() for name in templates}


def test_a_ruling_that_cannot_be_applied_changes_nothing(window, duel):
    rule(window, "-5", "Apply and move him", on_board(window, (17, 6)))
    assert (window.message, duel.session.revision) == ("there is no room for him at [17, 6]", 1)


def test_a_ruling_in_the_past_warns_that_it_drops_what_followed(window, duel):
    for _ in range(2):
        click(window, "Attack")
        turn_of(window)
    duel.playback.go_to(4)
    rule(window)
    assert rows(window)["Take care"] == "A ruling here drops what was played after second 4."


def test_healing_after_the_victory_keeps_the_killing_blow_and_its_typed_dice(window, victory, tmp_path):
    *before, end = victory.session.events
    for _ in range(2):
        rule(window, "+5", "Apply")
        assert see_the_end(window) == "Victory to Red, at second 1"
    events = victory.session.events
    assert (events[: len(before)], events[-1], victory.view.fighters["Red"].hp) == (before, end, 30)
    write_recording(victory.session.recording(1), tmp_path / "r.json")
    reopened = Session(read_recording(read_source(tmp_path / "r.json")))
    assert first_difference(events, reopened.fight_at(1).events) is None
    reopened.close()


def test_bringing_round_the_foe_after_the_victory_lets_the_fight_go_on(window, victory):
    rule(window, "Blue", "+10", "Apply")
    assert (turn_of(window).name, victory.second, victory.view.end) == ("Red", 2, None)
    assert (victory.view.fighters["Blue"].hp, victory.view.fighters["Blue"].out) == (3, None)


def test_changing_who_plays_after_the_victory_keeps_it(window, victory):
    events = list(victory.session.events)
    press(window, pygame.K_ESCAPE)
    click(window, "Every side")
    assert (victory.session.players, victory.session.events) == (("Red", "Blue"), events)


def test_a_ruling_after_a_harnmaster_fight_keeps_all_that_happened(window):
    window.start_fight(load_scenario("harn-alley", ["Red.control=brawler", "Blue.control=brawler"]), 1, [])
    session = window.screen.session
    wait_for(window, lambda: session.schedule.is_whole, elapsed_s=9)
    see_the_end(window)
    before = [event for event in session.events[:-1] if event.type != "casualty"]
    winner = window.screen.view.standing[0].name
    rule(window, winner, "Prone", "Apply")
    see_the_end(window)
    assert (session.events[: len(before)], "prone" in window.screen.view.fighters[winner].states) == (before, True)


def test_a_ruling_leaves_a_caster_his_spells_and_a_newcomer_brings_his_own(window):
    window.start_fight(scenario(red(spells=["gust"]), blue(hp=500), seconds=200), 3, ["Red"])
    turn_of(window)
    type_(window, "g")
    click(window, "-5")
    while "Shaman" not in [name for name, _, _ in window.brush.clickable]:
        click(window, "More")
    click(window, "Shaman")
    click(window, "Add shaman to his side")
    click(window, on_board(window, (6, 3)))
    wait_for(window, lambda: "Shaman 1" in window.screen.view.fighters, elapsed_s=3)
    assert [entry.spell.name for entry in turn_of(window).spells.entries] == ["gust"]
    left = [event for event in window.screen.view.fighters["Shaman 1"].record if event.type == "spells"]
    assert left[0].uses["glowing dart"] == 2
