"""The window under fog: what a side is shown, and that nothing else reaches it."""

import re
from itertools import product

import numpy as np
import pygame
import pytest
from PIL import Image

from tactics.engine.display.goal import goal_progress
from tactics.engine.display.sides.sightings import Eye
from tactics.files.recording import Recording
from tactics.ui import clips
from tactics.ui.fog.schedule import SideSchedule
from tactics.ui.fog.sight_lines import BORDER_FT, mask_shape, pixels_a_foot, seen_from
from tactics.ui.kit import theme
from tactics.ui.kit.brush import Brush
from tactics.ui.playback.session import Session
from tactics.ui.sound.soundtrack import Soundtrack
from tactics.ui.start.dialogs import whom_to_play
from tests.arena import attack, blue, brawling, man, move, order, red, scenario
from tests.ui.driving import click, on_board, post, press, turn_of, type_, wait_for

ROOMS = "\n".join(
    ["." * 20 + "#" + "." * 19 + "#" + "." * 9] * 3
    + ["." * 20 + "+" + "." * 19 + "+" + "." * 9] * 5
    + ["." * 20 + "#" + "." * 19 + "#" + "." * 9] * 12
)
"""Three rooms from west to east, with a door between each two."""
OPEN_THE_DOOR = order("open", 2, at=[20, 5])


def orc(*orders, at=(30, 5), name="Orc", **keys):
    return man(name, at, *orders, side="orcs", **keys)


def known(*fighters, side="red", **keys):
    """A scripted fight under fog, as one side knows it."""
    loaded = scenario(*fighters, **{"rows": ROOMS, "fog": True, "seconds": 12, **keys})
    with loaded.fight(seed=1) as fight:
        fight.run()
        schedule = SideSchedule.of(loaded.rules, fight.events, fight.second)
    schedule.look_through(side)
    return schedule


def at_second(schedule, second):
    return schedule.view_at(schedule.ends[second])


def headlines(schedule):
    return [cue.line.headline for cue in schedule.lines]


def pixels(window):
    """The fight screen, drawn with nothing left for a later frame."""
    wait_for(window, lambda: window.screen.scene.steps.is_whole)
    window.screen.scene.board.labels, surface = None, window.brush.surface
    surface.fill(theme.BACKGROUND)
    window.screen.draw(Brush(surface, 1, window.brush.mouse), window.screen.commands()[0][0], calm=True)
    return pygame.image.tobytes(surface, "RGB")


QUIET = [orc(at=(35, 15))]
BUSY = [
    orc(attack("Troll"), name="Ogre", at=(26, 8), hp=33, notes="Secret"),
    man("Troll", (31, 8), attack("Ogre"), side="trolls"),
    orc(order("open", 2, at=[40, 5]), name="Guard", at=(38, 5)),
    orc(order("cast", 1, spell="bed of embers", at=[30, 17]), name="Mage", at=(23, 19), spells=["bed of embers"]),
    orc(name="Wolf", at=(30, 2), arrives=3),
    orc(name="Thief", at=(1, 19), hidden=True),
]


def test_two_fights_that_differ_only_in_the_unseen_look_and_sound_alike(window):
    def watched(unseen):
        goal = {"side": "red", "within": 99}
        loaded = scenario(red(at=(5, 5)), *unseen, rows=ROOMS, fog=True, seconds=99, goal=goal)
        window.start_fight(loaded, 5, ["Red"])
        screen, shown = window.screen, []
        for place in ((14, 13), (15, 2), (8, 6)):
            turn = turn_of(window)
            post(window, pygame.MOUSEMOTION, pos=on_board(window, (30, 15)))
            shown += [screen.second, turn.prompt, pixels(window), screen.scene.plan]
            turn.give(turn.move_to(place))
        turn_of(window)
        shown += [screen.schedule.ends, headlines(screen.schedule)]
        shown += [Soundtrack(screen.schedule).heard(0, screen.schedule.length)]
        return shown, {event.type for event in screen.session.events}

    (quiet, _), (busy, happened) = watched(QUIET), watched(BUSY)
    assert {"door", "attack", "cast", "ground", "join"} <= happened
    assert [number for number, pair in enumerate(zip(quiet, busy, strict=True)) if pair[0] != pair[1]] == []
    before = pixels(window)
    window.screen.viewpoint.show_everything()
    assert pixels(window) != before
    assert {"Ogre", "Thief", "Wolf"} <= window.screen.view.fighters.keys()


def test_the_end_screen_and_the_aftermath_tell_of_unmet_foes_only_when_asked(window):
    def ended(unseen):
        window.start_fight(scenario(red(at=(5, 5)), *unseen, rows=ROOMS, fog=True, seconds=4), 5, ["Red"])
        while turn := turn_of(window):
            turn.give(turn.move_to((14, 13)))
        wait_for(window, lambda: window.screen.playback.is_at_the_end, elapsed_s=3)
        post(window, pygame.MOUSEMOTION, pos=(0, 0))
        shown = [pixels(window)]
        window.screen.menus.open_aftermath()
        shown.append(pixels(window))
        press(window, pygame.K_ESCAPE)
        click(window, "Tell me everything")
        return *shown, pixels(window)

    assert [quiet == busy for quiet, busy in zip(ended(QUIET), ended(BUSY), strict=True)] == [True, True, False]


def test_the_picture_that_offers_to_continue_shows_nobody_unseen(window):
    window.start_fight(scenario(red(at=(5, 5)), *BUSY, rows=ROOMS, fog=True, seconds=99), 5, ["Red"])
    turn_of(window)
    window.leave()
    gallery = window.start.lobby.gallery
    wait_for(window, lambda: not gallery.is_busy)
    shown = [each.board.schedule for each in gallery._tableaux.values()]
    assert [list(each.fighters) for each in shown if each.start.title == "test"] == [["Red"]]


def test_a_hidden_foe_behind_the_target_changes_no_odds_without_fog(window):
    def seen(*hidden):
        loaded = scenario(red(), blue(hp=500), *hidden, size=(40, 12), seconds=99, house_rules={"collisions": True})
        window.start_fight(loaded, 3, ["Red"])
        turn = turn_of(window)
        throws = window.screen.schedule.throws_at(window.screen.playback.time)
        return (
            turn.forecast(turn.blow_at("Blue")).blow.chances,
            [each["Red"].course.behind for each in throws],
            turn.foes,
        )

    assert seen(man("Thief", (24, 6), side="blue", hidden=True)) == seen(
        man("Thief", (36, 2), side="blue", hidden=True)
    )


def test_an_exported_picture_shows_only_what_the_side_sees(tmp_path):
    def picture(unseen, side):
        loaded = scenario(red(move((14, 13)), at=(5, 5)), *unseen, rows=ROOMS, fog=True, seconds=9)
        with loaded.fight(seed=1) as fight:
            fight.run()
            list(clips.exporting(Recording.of(loaded, fight), tmp_path / "a.png", None, 8, None, side))
        with Image.open(tmp_path / "a.png") as image:
            return image.tobytes()

    assert picture(QUIET, "red") == picture(BUSY, "red") != picture(BUSY, None)


def test_the_board_is_dark_then_clear_then_dim_and_a_rewind_forgets(window):
    walk = order("close", 4, at=[20, 5])
    loaded = scenario(red(OPEN_THE_DOOR, walk, at=(18, 5)), orc(at=(35, 5)), rows=ROOMS, fog=True, seconds=6)
    window.start_fight(loaded, 1, [])
    screen = window.screen
    wait_for(window, lambda: screen.schedule.is_whole)
    screen.viewpoint.choose("red")
    screen.scene.overlays.clear()

    def color_at(second):
        screen.playback.go_to(second)
        pixels(window)
        return window.brush.surface.get_at(on_board(window, (27.5, 5.5)))[:3]

    dark, clear, dim = map(color_at, (1, 3, 5))
    assert dark == pytest.approx(theme.VOID, abs=2)
    assert sum(dark) + 15 < sum(dim) < sum(clear) - 30
    assert screen.view.fighters["Orc"].is_lost
    assert color_at(1) == dark
    assert "Orc" not in screen.view.fighters


def test_a_closed_door_one_foot_thick_is_not_faded_by_the_dark_behind_it(window):
    window.start_fight(scenario(red(at=(5, 5)), orc(), rows=ROOMS, fog=True, seconds=99), 1, ["Red"])
    turn_of(window)
    veil, camera = window.screen.scene.board.veil, window.screen.scene.board.camera
    surface = pygame.Surface(window.brush.surface.get_size())
    surface.fill("white")
    veil.draw(surface, camera, window.screen.playback.time)
    door, behind = (surface.get_at(on_board(window, (x, 5.5))).r for x in (20.7, 21.5))
    assert (door, behind) == pytest.approx((255, theme.VOID[0]), abs=6)


def test_the_drawn_sight_agrees_with_the_rule():
    terrain, eye = brawling("guardroom").setup.terrain.with_door(1, closed=False), (30, 23)
    place, mask = seen_from(terrain, Eye(eye, None))
    whole, fine = np.zeros(mask_shape(terrain), bool), pixels_a_foot(terrain)
    whole[place] = mask
    checked = set()
    for x, y in product(range(1, terrain.plan.width - 1), range(1, terrain.plan.height - 1)):
        by_rule = {terrain.clear(eye, (x + dx, y + dy)) for dx, dy in product((-1, 0, 1), repeat=2)}
        if terrain.fits((x, y), 2) and len(by_rule) == 1:  # not at a shadow's edge
            assert {whole[(y + BORDER_FT) * fine, (x + BORDER_FT) * fine]} == by_rule, (x, y)
            checked |= by_rule
    assert checked == {True, False}


def test_a_foe_who_walks_out_of_sight_is_marked_where_he_was_last_seen():
    schedule = known(red(OPEN_THE_DOOR, at=(18, 5)), orc(move((23, 18), 4), move((23, 14), 9), at=(23, 5)))
    assert headlines(schedule)[-5:-1] == [
        "Red opens a door",
        "Orc comes into sight",
        "Orc moves 5 ft at a walk",
        "Orc goes out of sight",
    ]
    last = at_second(schedule, 12).fighters["Orc"]
    assert (last.is_lost, last.at) == (True, (23, 10))


def test_a_foe_who_walks_into_sight_is_shown_only_from_there():
    schedule = known(red(OPEN_THE_DOOR, at=(18, 5)), orc(move((23, 5), 4), at=(23, 15)))
    (walk,) = (cue.event for cue in schedule.cues if cue.event.type == "move")
    assert (walk.path[0], walk.to) == ((23, 10), (23, 5))


def test_a_door_stays_as_last_seen_until_it_is_seen_again():
    schedule = known(
        red(order("open", 8, at=[20, 5]), at=(18, 5)), orc(order("open", 2, at=[40, 5]), move((45, 17), 3), at=(38, 5))
    )
    assert [at_second(schedule, second).terrain.cell(40, 5) for second in (7, 9)] == ["+", "/"]
    assert not any("Orc" in line for line in headlines(schedule))


def test_arrivals_and_an_ambush_are_announced():
    wolves = [orc(name=f"Wolf {n}", at=(3 + 5 * n, 15), arrives=3) for n in (1, 2, 3)]
    schedule = known(red(at=(5, 5)), orc(move((12, 8), 6), at=(17, 8), hidden=True), *wolves)
    callouts = [(cue.event.second, cue.line.callout) for cue in schedule.lines if cue.line.callout]
    assert callouts == [(3, "Wolf 1, Wolf 2 and Wolf 3 arrive"), (6, "Orc comes out of hiding")]


def test_the_goal_does_not_count_foes_or_call_them_beaten():
    progress = goal_progress(at_second(known(red(), orc(), goal={"side": "red", "within": 12}), 1))
    assert (progress.result, [each.key for each in progress.parts]) == ("open", ["within"])


def test_a_click_in_the_dark_goes_to_the_nearest_seen_place_and_opens_the_door(window):
    window.start_fight(scenario(red(at=(12, 5)), orc(at=(35, 5)), rows=ROOMS, fog=True, seconds=99), 1, ["Red"])
    turn_of(window)
    click(window, on_board(window, (30, 5)))
    assert turn_of(window).prompt == "Red catches sight of Orc."
    saved = window.screen.session.recording(window.screen.second)
    window.open_session(Session.resume(saved), saved.watched)
    assert turn_of(window).foes == ["Orc"]
    assert window.screen.schedule.side == "red"


def test_whose_eyes_are_looked_through(window):
    loaded = scenario(red(), orc(), rows=ROOMS, fog=True, seconds=99)
    for players, side in (([], None), (["Red", "Orc"], None), (["Orc"], "orcs")):
        window.start_fight(loaded, 1, players)
        assert window.screen.schedule.side == side
    window.show_dialog(lambda: whom_to_play(window, loaded))
    window.frame(0)
    click(window, "Run orcs, and see all")
    assert (window.screen.session.players, window.screen.schedule.side) == (("Orc",), None)
    window.screen.viewpoint.choose("orcs")
    turn_of(window)
    press(window, pygame.K_F3)
    assert window.screen.schedule.side is None
    press(window, pygame.K_F3)
    assert (window.screen.schedule.side, window.screen.turn) == ("red", None)
    type_(window, "g")
    assert window.screen.schedule.side is None


@pytest.mark.parametrize("name", ["guardroom", "harn-cave"])
def test_no_line_of_a_whole_fight_names_a_foe_before_he_is_seen(name):
    loaded = brawling(name, "fog=true")
    with loaded.fight(seed=2) as fight:
        fight.run(60)
        schedule = SideSchedule.of(loaded.rules, fight.events)
    for side in schedule.sides:
        schedule.look_through(side)
        sighted = {e.fighter: e.second for e in reversed(fight.events) if e.type == "sight" and e.side == side}
        for cue in schedule.lines_with_reasons:
            unseen = (n for n, his in schedule.cast.items() if his != side and sighted.get(n, 99) > cue.event.second)
            assert not [each for each in unseen if re.search(rf"{each}\b", cue.line.headline)]
