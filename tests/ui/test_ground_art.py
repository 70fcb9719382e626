"""How drops, hazards, things that break and collisions are drawn and timed."""

from itertools import pairwise
from random import Random

import pygame
import pytest

from tactics.files.maps.battle_map import BattleMap
from tactics.files.maps.legend import read_legend
from tactics.grid.geometry import bodies_overlap
from tactics.grid.terrain import Terrain
from tactics.ui import clips
from tactics.ui.art.places.ground import Ground
from tactics.ui.art.places.scenery import Scenery
from tactics.ui.board.board import Board
from tactics.ui.board.camera import Camera
from tactics.ui.board.fighters.poses import Poser
from tactics.ui.board.impacts.falls import landing_place
from tactics.ui.kit.brush import Brush
from tactics.ui.panels.lesson import lessons
from tactics.ui.playback.schedule import PLUNGE_S, Schedule, is_hazard_wound
from tactics.ui.scene import Scene
from tests.arena import red, room, scenario
from tests.hackmaster.combat import test_ground as hackmaster
from tests.hackmaster.combat.test_ground import BREAKAGE, hitter, strip, victim
from tests.harnmaster.combat import test_ground as harnmaster
from tests.random_fights import LEGEND, random_rows

COALS = {"*": {"like": "hazard", "name": "Hot coals"}}


def played(loaded):
    """The fight's schedule. Every die that is not fixed shows its middle face."""
    with loaded.fight(0) as fight:
        with fight.world() as world:
            world.dice._random = lambda: 0.49
        fight.run()
    return Schedule.of(loaded.rules, fight.events)


def cues_of(schedule, kind):
    return [cue for cue in schedule.cues if cue.event.type == kind]


def map_of(rows, legend):
    return BattleMap("", Terrain.from_rows(rows, read_legend(legend)))


def mean_color(rows, legend, cells):
    return pygame.transform.average_color(Scenery(map_of(rows, legend)).painted(pygame.Rect(cells), 10))[:3]


def picture(board, time, **keys):
    surface = pygame.Surface((480, 160))
    board.draw(Brush(surface, 1), surface.get_rect(), time, labeled=False, **keys)
    return pygame.image.tobytes(surface, "RGB")


def test_a_deeper_drop_is_darker_and_a_harbor_is_blue_to_beyond_the_edge_of_the_map():
    rows, middle, border = ["..vvvvvvv"] * 5, (6, 2, 1, 1), (9, 2, 1, 1)
    shallow, deep = (sum(mean_color(rows, {"v": {"drop_ft": feet}}, middle)) for feet in (10, 50))
    assert deep < shallow < sum(mean_color(["." * 9] * 5, {}, middle)) / 2
    for name, is_blue in (("the Harbor", True), ("dry moat", False), ("seam", False)):
        for cells in (middle, border):
            r, _, b = mean_color(rows, {"v": {"name": name}}, cells)
            assert (b > r + 40) == is_blue


def test_a_bar_is_drawn_on_the_side_from_which_the_door_opens():
    def beside(door):
        battle_map, surface = (
            map_of([".....", ".....", "#+++#", ".....", "....."], {"+": door}),
            pygame.Surface((160, 160)),
        )
        camera = Camera(5, 5)
        camera.set_rect(surface.get_rect())
        Ground(battle_map).draw(surface, camera, battle_map.terrain, hurried=False)
        return [surface.get_at(camera.to_pixels((2.5, y))).r > 150 for y in (1.94, 3.06)]

    assert (beside({"barred": "north"}), beside({"barred": "south"})) == ([True, False], [False, True])


def test_a_flight_through_a_table_and_over_an_edge_has_no_pause_and_two_lessons():
    schedule = played(scenario(hitter(force=30), victim(), house_rules=BREAKAGE, **strip("o..vvv")))
    [first, second], [crash], [fall] = (cues_of(schedule, kind) for kind in ("knockback", "break", "fall"))
    assert (crash.lands, second.starts, fall.starts) == (first.lands, first.lands, second.lands)
    times = [first.starts + (second.lands - first.starts) * n / 20 for n in range(21)]
    xs = [Poser().poses(schedule.view_at(t), schedule.playing_at(t), t)["Blue"].at[0] for t in times]
    assert all(0.1 < b - a < 0.5 for a, b in pairwise(xs))
    assert cues_of(schedule, "damage")[-1].lands == fall.lands + PLUNGE_S
    assert fall.lands < schedule.highlight() < fall.lands + PLUNGE_S
    through, over = lessons(schedule)
    assert (through.headline, len(through.sums)) == ("Blue crashes through the low obstacle", 6)
    assert (over.headline, over.sums[2:]) == ("Blue goes over the edge, and falls 10 ft", ("damage d6p[3] = 3",))


@pytest.mark.parametrize(("east", "force"), [("oo...", 30), ("+....", 30), ("+....", 15)])
def test_what_is_broken_or_cracked_shows_it_and_is_whole_again_after_rewinding(east, force):
    loaded = scenario(hitter(force=force), victim(), house_rules=BREAKAGE, **strip(east))
    schedule, camera, surface = played(loaded), Camera(24, 6), pygame.Surface((480, 160))
    ground, pictures = Ground(loaded.map), []
    camera.set_rect(surface.get_rect())
    for view in map(schedule.view_at, (0, schedule.length, 0)):
        ground.draw(surface, camera, view.terrain, hurried=False, damaged=view.damaged)
        pictures.append(pygame.image.tobytes(surface, "RGB"))
    assert pictures[0] == pictures[2] != pictures[1]


def test_he_comes_down_in_the_drop_though_he_was_sliding_along_its_edge():
    assert landing_place(room("\n".join(["....vvvv"] * 12)), (3, 3), 2, (1, 5)) == (6, 7)


@pytest.mark.parametrize(("calm", "pictures"), [(False, 2), (True, 1)])
def test_coals_flicker_unless_that_is_turned_off(calm, pictures):
    loaded = scenario(red(at=(5, 3)), victim(), **strip("****", COALS))
    board = Board(loaded.map, played(loaded))
    assert len({picture(board, time, calm=calm) for time in (0.1, 0.5)}) == pictures


def test_a_stay_on_a_hazard_is_one_lesson_and_the_card_names_each_wound():
    schedule = played(scenario(red(at=(5, 3)), victim(at=(20, 3)), seconds=3, **strip("****", COALS)))
    assert [each.headline for each in lessons(schedule)] == ["Blue takes 3 from the Hot coals: 57 hp left"]
    assert schedule.card(schedule.fighters["Blue"]).wounds == ("3 (Hot coals)",) * 3


def hard_blow_on_a_random_map(seed, rules, chars):
    """Red throws Blue at a cell with one of these characters, or at Green on the floor. None if they have no room."""
    dice = Random(seed)
    rows = random_rows(dice, ground=True)
    aims = [(x, y) for y, row in enumerate(rows) for x, char in enumerate(row) if char in chars] or [(0, 0)]
    dx, dy = dice.choice(((4, 0), (-4, 0), (0, 4), (0, -4), (3, 3), (-3, 3)))
    x, y = (aim - way * 3 // 4 for aim, way in zip(dice.choice(aims), (dx, dy), strict=True))
    places = [(x - dx, y - dy), (x, y), (x + dx, y + dy) if chars == "." else (1, 1)]
    terrain = Terrain.from_rows(rows, read_legend(LEGEND))
    if not all(terrain.fits(at, 2) for at in places) or any(bodies_overlap(at, 2, places[2], 2) for at in places[:2]):
        return None
    game = harnmaster if rules == "harnmaster" else hackmaster
    men = [game.hitter(), game.victim(), game.victim() | {"name": "Green", "side": "Blue"}]
    keys = {"map": {"rows": rows, "legend": LEGEND}, "house_rules": {"breakage": True, "collisions": True}}
    return scenario(
        *(man | {"at": list(at)} for man, at in zip(men, places, strict=True)), seconds=1, rules=rules, **keys
    )


@pytest.mark.parametrize("rules", ["hackmaster", "harnmaster"])
@pytest.mark.parametrize(("kind", "chars"), [("fall", "v"), ("collision", "."), ("break", "o+="), ("hazard", "^*")])
def test_every_event_of_the_ground_can_be_drawn_on_a_random_map(rules, kind, chars):
    fights = filter(None, (hard_blow_on_a_random_map(seed, rules, chars) for seed in range(200)))
    loaded, schedule, cue = next(
        (loaded, schedule, cue)
        for loaded in fights
        for schedule in [played(loaded)]
        for cue in schedule.blows
        if kind == ("hazard" if is_hazard_wound(cue.event) else cue.event.type)
    )
    scene = Scene(loaded.map, schedule)
    frames = {clips.frame(scene, cue.lands + age, (640, 360), 0.5).tobytes() for age in (-0.01, 0.1, 0.9)}
    assert len(frames) == 3
