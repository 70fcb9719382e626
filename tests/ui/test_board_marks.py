"""What the board says without being asked, and that a crowd can be read."""

import math
from functools import cache
from itertools import combinations

import pygame
import pytest

from tactics.engine.predict.throws import next_throws
from tactics.ui.board.board import Board
from tactics.ui.board.fighters.labels import Labels
from tactics.ui.board.marks import goals, intents
from tactics.ui.board.marks.heat_map import HeatMap
from tactics.ui.kit.brush import Brush
from tactics.ui.playback.schedule import Schedule
from tests.arena import attack, blue, brawling, man, red, scenario

BOARD = pygame.Rect(0, 0, 912, 582)
"""The board in a window of 1280 x 720."""


def watched(loaded, seed, seconds):
    with loaded.fight(seed) as fight:
        throws = {0: next_throws(fight)}
        while fight.second < seconds and not fight.end:
            fight.step()
            throws[fight.second] = next_throws(fight)
    schedule = Schedule.of(loaded.rules, fight.events, fight.second)
    schedule.throws.update(throws)
    return loaded.map, schedule


@cache
def crowd(name):
    return watched(brawling(name), 1, 24)


def draw(board, time, chosen=None, *, is_live=False):
    board.camera.set_rect(BOARD)
    board.follow(time, chosen)
    board.draw(
        Brush(pygame.Surface(BOARD.size), 1, is_live=is_live), BOARD, time, ("reach", "space", "knockback"), chosen
    )
    return board.labels.placed


@pytest.mark.parametrize(
    ("name", "chosen", "is_live"),
    [
        ("goblin-crypt", "Wren", True),
        ("goblin-crypt", None, False),
        ("courtyard", None, True),
        ("harn-ambush", None, False),
    ],
)
def test_in_a_crowd_everyone_in_sight_is_named_and_no_label_covers_a_fighter_or_another(name, chosen, is_live):
    board = Board(*crowd(name))
    schedule, camera = board.schedule, board.camera
    for time in schedule.ends[6::3]:
        labels = draw(board, time, chosen, is_live=is_live)
        assert not any(one.rect.colliderect(other.rect) for one, other in combinations(labels, 2))
        assert all(BOARD.contains(each.rect) for each in labels)
        tags = {each.key[1]: each for each in labels if each.key[0] == "name"}
        for fighter in schedule.view_at(time).fighters.values():
            at, side = camera.to_pixels(fighter.at), fighter.body.body_ft * camera.scale
            body = pygame.Rect(0, 0, side, side).move_to(center=at)
            assert not fighter.is_on_the_map or body.collidelist([each.rect for each in labels]) < 0
            if not fighter.out and fighter.is_on_the_map and BOARD.collidepoint(at):
                tag = tags[fighter.name]
                line = tag.tie(tag.rect)
                assert math.dist(line[1], at) <= side * 0.75
                assert not any(other.rect.clipline(line) for other in tags.values() if other is not tag)


def test_the_view_closes_in_on_a_melee_on_a_small_map_unless_the_whole_map_was_asked_for():
    board = Board(*crowd("goblin-crypt"))
    scales = []
    for second in (0, 16):
        draw(board, board.schedule.ends[second])
        scales.append(board.camera.scale)
    board.fit(board.schedule.ends[16])
    draw(board, board.schedule.ends[20])
    assert scales[1] > 1.4 * scales[0] == 1.4 * board.camera.scale


def test_each_foe_who_is_coming_for_the_chosen_fighter_says_when(monkeypatch):
    late, far = man("Late", (22, 6), attack(), side="Red", start=7), man("Far", (57, 6), attack(), side="Red")
    busy = man("Busy", (5, 20), attack("Other"), side="Red", start=2)
    fighters = red(attack(), start=3), blue(), late, far, busy, man("Other", (10, 20), side="Blue")
    board, said, warning = Board(*watched(scenario(*fighters, size=(60, 24)), 1, 1)), {}, intents.warning
    monkeypatch.setattr(intents, "warning", lambda stage, who: said.setdefault(who.name, warning(stage, who)))
    draw(board, board.schedule.ends[1], "Blue")
    assert {name: words for name, words in said.items() if words} == {
        "Red": "strikes in 2 s",
        "Late": "strikes in 6 s",
        "Far": "strikes in 3+ s",
    }


def test_the_next_blow_to_land_shows_its_throw_whoever_is_chosen(monkeypatch):
    others = man("Near", (5, 20), attack("Other"), side="Red", start=9), man("Other", (10, 20), side="Blue", start=9)
    loaded = scenario(red(attack(), at=(22, 6), start=3), blue(at=(27, 6), start=9), *others, size=(30, 24))
    board, said = Board(*watched(loaded, 1, 1)), []
    monkeypatch.setattr(Labels, "pill", lambda self, words, *rest, **keys: said.append(words))
    draw(board, board.schedule.ends[1], "Near")
    assert "2 ft to the wall · force 15 slams for 2d4p-6" in said


def test_a_goals_exit_and_fighters_are_marked():
    rows = "\n".join(["." * 29 + ">"] * 4 + ["." * 30] * 8)
    goal = {"side": "Red", "reach_exit": True, "protect": "Red", "defeat": "Blue"}
    board = Board(*watched(scenario(red(), blue(), rows=rows, goal=goal), 1, 1))
    view = board.schedule.view_at(0)
    assert "Exit" in [each.key for each in draw(board, 0, "Red")]
    assert goals.exits(view) == [(29, 0, 1, 4)]
    assert [goals.role_of(view, each).words for each in view.standing] == ["protect", "to beat"]


def test_the_heat_maps_scale_is_the_same_whatever_the_worst_place():
    """Against the wall, a weak blow's slam must not look like a strong one's."""
    greens = []
    for damage in (0, 14):
        heat = HeatMap()
        with scenario(red(at=(4, 1), damage=damage), blue(at=(9, 1)), size=(10, 2)).fight(0) as fight:
            heat.follow(fight, "Blue", "Red")
        area, colors = heat._colored()
        greens.append(colors.get_at((9 - area.x, 1 - area.y)).g)
    assert greens[0] > greens[1] + 50
