"""The game master's dialog, real dice and the aftermath, in the window."""

from pathlib import Path

import pygame
import pytest

from tactics.common.errors import InputError
from tactics.engine.display.log import outcome
from tactics.engine.state.inputs import TableDice
from tactics.files.recording import first_difference, read_recording, write_recording
from tactics.files.scenario import load_scenario
from tactics.files.sources import read_source
from tactics.ui import folders
from tactics.ui.playback.session import Session
from tactics.ui.start.dialogs import whom_to_play
from tactics.ui.table.next_encounter import lab_for_next_encounter
from tests.arena import attack, blue, man, order, red, scenario
from tests.ui.driving import click, on_board, post, press, turn_of, type_, wait_for


@pytest.fixture
def victory(window):
    """Red, who has 20 of his 60 hit points, has felled Blue at second 1 with dice that he typed."""
    loaded = scenario(red(wounds=[40]), blue(hp=3), seconds=200)
    window.open_session(Session.start(loaded, 3, ["Red"], [TableDice(0, ("Red",))]))
    turn_of(window)
    click(window, "Attack")
    for keys in ("18\r", "7\r"):
        asked(window)
        type_(window, keys)
    see_the_end(window)
    return window.screen


def asked(window):
    table = window.screen.table
    wait_for(window, lambda: table.question and window.screen.playback.is_at_the_end, elapsed_s=3)
    return table.question


def see_the_end(window):
    wait_for(window, lambda: window.screen.ending.is_open and window.screen.playback.is_at_the_end, elapsed_s=3)
    end = window.screen.view.end
    return f"{outcome(end)}, at second {end.second}"


def fill(window, *steps):
    """Click each button or point, and type each number."""
    for step in steps:
        if isinstance(step, int):
            post(window, pygame.TEXTINPUT, text=str(step))
        else:
            click(window, step)


def rule(window, *steps):
    type_(window, "g")
    fill(window, *steps)


def undo(window):
    press(window, pygame.K_z, "z", pygame.KMOD_CTRL)


def hit_points(window):
    asked(window)
    return [each.hp for each in window.screen.view.fighters.values()]


def test_rulings_show_at_once_hold_the_count_and_are_undone_one_by_one(window, duel):
    rule(window, "Everyone", 7, "Apply")
    assert hit_points(window) == [53, 493]
    rule(window, "Healing", "Blue", 2, "Apply")
    assert (hit_points(window), duel.session.second) == ([53, 495], 0)
    for left in ([53, 493], [60, 500]):
        undo(window)
        assert hit_points(window) == left
    type_(window, " ")
    assert (turn_of(window).name, duel.second) == ("Red", 1)


def test_several_fighters_are_added_at_a_click_and_played_as_their_side_is(window, duel):
    rule(window, "Add", 3, "With red", "Choose the point", on_board(window, (5, 6)))
    assert (len(hit_points(window)), len(duel.session.players)) == (5, 4)
    undo(window)
    assert (len(hit_points(window)), duel.session.players) == (2, ("Red",))


def test_a_ruling_that_cannot_be_applied_changes_nothing(window, duel):
    rule(window, "Move", "Red", "Choose the point", on_board(window, (17, 6)))
    assert (window.message, duel.session.revision) == ("there is no room for him at [17, 6]", 1)


def test_a_ruling_in_the_past_warns_that_it_drops_what_followed(window, duel):
    for _ in range(2):
        click(window, "Attack")
        turn_of(window)
    duel.playback.go_to(4)
    rule(window)
    assert window.dialog.shown.rows[-1].content == "A ruling here drops what was played after second 4."


def test_the_dice_of_a_fighter_whom_nobody_plays_are_asked_for_from_initiative_on(window):
    loaded = scenario(red(attack(), start=None), blue(dice={"defense": [2]}), seconds=30)
    window.show_dialog(lambda: whom_to_play(window, loaded, seed=3))
    window.frame(0)
    fill(window, "Red", "Watch")
    assert window.dialog.shown.title == "Red rolls d12 for initiative"
    fill(window, 9, "Next", "Take back", 2, "Next", "Begin the fight")
    session = window.screen.session
    assert [each.roll.natural for each in session.events if each.type == "initiative"] == [2]
    assert asked(window).occasion == "Red attacks Blue"
    type_(window, "20\r")
    assert asked(window).die.faces == (20,)
    press(window, pygame.K_BACKSPACE)
    assert asked(window).die.faces == ()
    type_(window, "15\r")
    assert asked(window).occasion == "Red hits Blue"
    type_(window, "1\r")
    assert window.screen.table.trouble.startswith("2d8p cannot come to 1")
    type_(window, "5 ")
    asked(window)
    window.screen.autosave.flush(window.screen.second)
    window.continue_fight()
    assert (asked(window).die.rolled[0].faces, window.screen.session.rollers) == ((5,), ("Red",))


def test_healing_after_the_victory_keeps_the_killing_blow_and_its_typed_dice(window, victory, tmp_path):
    *before, end = victory.session.events
    for _ in range(3):
        rule(window, "Healing", "Red", 5, "Apply")
        assert see_the_end(window) == "Victory to Red, at second 1"
    undo(window)
    see_the_end(window)
    events = victory.session.events
    assert (events[: len(before)], events[-1], victory.view.fighters["Red"].hp) == (before, end, 30)
    write_recording(victory.session.recording(1), tmp_path / "r.json")
    reopened = Session(read_recording(read_source(tmp_path / "r.json")))
    assert first_difference(events, reopened.fight_at(1).events) is None
    reopened.close()


def test_bringing_round_the_foe_after_the_victory_lets_the_fight_go_on(window, victory):
    rule(window, "States", "Blue", 3, "Apply")
    assert (hit_points(window), victory.view.end, victory.view.fighters["Blue"].out) == ([20, 3], None, None)


def test_changing_who_plays_after_the_victory_keeps_it(window, victory):
    events = list(victory.session.events)
    press(window, pygame.K_ESCAPE)
    click(window, "Every side")
    assert (victory.session.players, victory.session.events) == (("Red", "Blue"), events)


def test_the_aftermath_is_saved_as_a_party_and_in_the_recording(window, victory, tmp_path):
    click(window, "Aftermath")
    type_(window, "10\r")
    fill(window, "A week", "Undo", "A night", "Save the party")
    assert read_source(next(folders.documents().glob("*party.toml"))).document["fighter"][0]["wounds"] == [29]
    write_recording(victory.session.recording(1), tmp_path / "r.json")
    window.open(str(tmp_path / "r.json"))
    window.screen.menus.open_aftermath()
    assert window.screen.menus.aftermath.shown[0].card.health_text == "31 / 60"


def test_a_ruling_after_a_harnmaster_fight_keeps_all_that_happened(window):
    window.start_fight(load_scenario("harn-alley", ["Red.control=brawler", "Blue.control=brawler"]), 1, [])
    session = window.screen.session
    wait_for(window, lambda: session.schedule.is_whole, elapsed_s=9)
    see_the_end(window)
    before = [event for event in session.events[:-1] if event.type != "casualty"]
    winner = window.screen.view.standing[0].name
    rule(window, "States", winner, "Prone", "Apply")
    see_the_end(window)
    assert (session.events[: len(before)], "prone" in window.screen.view.fighters[winner].states) == (before, True)


def test_a_ruling_on_a_whole_side_leaves_out_those_who_have_fled(window):
    gone = man("Gone", (2, 2), order("flee"), side="blue")
    window.start_fight(scenario(red(), blue(), gone, rows="\n".join([">" + "." * 24] * 9), seconds=4), 1, [])
    see_the_end(window)
    rule(window, "All of blue", 7, "Apply")
    see_the_end(window)
    assert [(each.hp, each.out) for each in window.screen.view.fighters.values()][1:] == [(53, None), (60, "fled")]


def test_continue_opens_the_game_masters_latest_work_with_his_view_and_the_players_window(window):
    loaded = scenario(red(), blue(hidden=True, at=(28, 6)), seconds=99)
    window.show_players("red")
    window.open_session(Session.start(loaded, 3, ["Red"]))
    turn_of(window)
    window.screen.autosave.flush(0)
    press(window, pygame.K_ESCAPE)
    click(window, "Nobody")
    wait_for(window, lambda: window.screen.schedule.is_whole)
    window.screen.autosave.flush(0)
    rule(window, "Red", 7, "Apply")
    asked(window)
    window.leave()
    window.close_players()
    assert len(folders.fights_to_continue()) == 1
    window.continue_fight()
    assert (hit_points(window), window.players.side, window.screen.session.sees_everything) == ([53, 60], "red", True)


def test_a_die_is_asked_for_in_the_players_window_and_its_prompt_names_nobody_unseen(window):
    thief = man("Red Thief", (28, 6), order("shoot", target="Red"), side="blue", weapon="sling", hidden=True, start=1)
    loaded = scenario(red(start=9), thief, seconds=30)
    window.open_session(Session.start(loaded, 3, [], [TableDice(0, ("Red",))]))
    question, table = asked(window), window.screen.table
    assert table.prompt(question, question.die).startswith("Red Thief attacks Red. Red rolls")
    assert (table.request_to("red").endswith("for defense"), table.request_to("blue")) == (True, "")
    window.screen.viewpoint.choose("red")
    assert table.prompt(question, question.die).startswith("Someone unseen attacks Red. Red rolls")


def test_a_bare_map_keeps_the_last_encounters_fog_and_a_saved_fight_is_no_encounter():
    files = Path(__file__).parents[1] / "files" / "format-1"
    setup = lab_for_next_encounter(files / "map.toml", fog=True).draft.scenario.setup
    assert (setup.fog, len(setup.entrants)) == (True, 0)
    with pytest.raises(InputError, match=r"recording\.json is a saved fight"):
        lab_for_next_encounter(files / "recording.json", fog=False)


def test_a_game_masters_finished_fight_is_kept_until_the_party_goes_on_with_its_wounds(window, victory, tmp_path):
    window.leave()
    window.continue_fight()
    see_the_end(window)
    press(window, pygame.K_RETURN)
    fill(window, "A night", "On to the next encounter")
    (tmp_path / "next.toml").write_text(
        'map = "yard"\n[[fighter]]\nname = "Red"\nat = [9, 9]\n[[fighter]]\nname = "Orc"\ntemplate = "orc"\n'
    )
    post(window, pygame.TEXTINPUT, text=str(tmp_path / "next.toml"))
    press(window, pygame.K_RETURN)
    entrants = window.screen.experiment.draft.entrants
    assert (list(entrants), entrants["Red"].at, entrants["Red"].recruit.hp) == (["Red", "Orc"], (9, 9), 21)
    assert folders.fights_to_continue() == []
