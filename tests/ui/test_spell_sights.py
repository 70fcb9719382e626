"""Spells as they are watched: their time in the schedule, their areas, and what they put on the board."""

import math

import pygame
import pytest

from tactics.engine.state.spell import LOOKS as LOOK_NAMES
from tactics.files.scenario import load_scenario
from tactics.grid.areas import Zone
from tactics.grid.terrain import Terrain
from tactics.ui.board.spells import areas
from tactics.ui.board.spells.looks import LOOKS
from tactics.ui.kit.brush import Brush
from tactics.ui.lab.opening import experiment_at
from tactics.ui.playback.schedule import SPREAD_S, Schedule
from tactics.ui.scene import Scene
from tests.arena import blue, man, order, red, scenario

ROOM = "\n".join(["." * 40] * 20)


def scene_of(loaded, seed=1):
    with loaded.fight(seed) as fight:
        while not fight.end:
            fight.step()
        scene = Scene(loaded.map, Schedule.of(loaded.rules, fight.events, fight.second))
    scene.overlays = set()
    return scene


def casting(spell, *others, seconds=12, rows=ROOM, **aim):
    """Red casts a spell of these keys in second 1, and it goes off in second 2."""
    caster = red(order("cast", 1, spell="it", **(aim or {"target": "Blue"})), at=(5, 10), powers=["it"])
    own = [{"name": "it", "range": 40, **spell}]
    return scene_of(scenario(caster, *(others or [blue(at=(20, 10), hp=99)]), power=own, seconds=seconds, rows=rows))


def drawn(scene, time):
    pygame.font.init()
    surface = pygame.Surface((1024, 576))
    scene.draw(Brush(surface, 0.8), time)
    return surface


def words_at(scene, time):
    drawn(scene, time)
    return {label.key for label in scene.board.labels.placed}


def color_at(scene, time, at):
    return drawn(scene, time).get_at(scene.board.camera.to_pixels(at))[:3]


def cues(scene, kind):
    return [cue for cue in scene.schedule.cues if cue.event.type == kind]


@pytest.fixture(scope="module")
def lesson():
    return scene_of(load_scenario("lesson-spells", ()))


def test_every_look_that_a_spell_may_have_is_drawn():
    assert set(LOOKS) == set(LOOK_NAMES)


@pytest.mark.parametrize(("shape", "feet"), [("burst", 9), ("cone", 12), ("line", 14), ("across", 16)])
def test_the_outline_of_an_area_holds_the_points_that_the_rules_do(shape, feet):
    terrain = Terrain.from_rows([f"{'.' * 20}{'##' if 14 <= y <= 16 else '..'}{'.' * 10}" for y in range(32)])
    zone = Zone(shape, feet, (16, 14), (5, 2))
    lengths, judged = areas.ray_lengths(terrain, zone), set()
    for at in ((x, y) for x in range(1, 32) for y in range(1, 32) if (x, y) != zone.center):
        ray = math.floor(math.atan2(at[1] - 14, at[0] - 16) / math.tau * areas.RAYS)
        near, feet_off = [lengths[each % areas.RAYS] for each in (ray - 1, ray, ray + 1)], math.dist(at, zone.center)
        if not min(near) - 0.05 <= feet_off <= max(near) + 0.05:  # a point on the very outline may go either way
            assert zone.holds(terrain, at) == (feet_off < min(near)), at
            judged.add(feet_off < min(near))
    assert judged == {True, False}


def test_the_lesson_shows_a_save_a_lost_spell_a_cure_and_three_slams_whatever_the_seed(lesson):
    other = scene_of(load_scenario("lesson-spells", ()), seed=2)
    assert {cue.line.headline for cue in lesson.schedule.lines} == {cue.line.headline for cue in other.schedule.lines}
    assert [cue.event.fighter for cue in cues(lesson, "resist") if cue.event.passed] == ["Brand"]
    assert [cue.event.stage for cue in cues(lesson, "cast")][1::2] == ["done", "ruined", "done", "done"]
    assert [cue.event.healed for cue in cues(lesson, "heal")] == [5]
    assert {cue.event.fighter for cue in cues(lesson, "slam")} == {"Arn", "Brand", "Cole"}


def test_those_whom_a_blast_throws_take_off_as_it_reaches_them_and_slam_together(lesson):
    blast, flights = cues(lesson, "cast")[-1], cues(lesson, "knockback")
    ((starts, lands),) = {(cue.starts, cue.lands) for cue in flights}
    assert starts == pytest.approx(blast.lands + SPREAD_S)
    assert {cue.lands for cue in cues(lesson, "slam")} == {lands}


def test_a_man_who_goes_over_an_edge_holds_up_nobody_who_is_thrown_with_him():
    rows = "\n".join(["." * 26 + "v" * 14] * 20)
    men = blue(at=(23, 8)), man("Green", (22, 13), side="blue")
    scene = casting({"area": {"burst": 9}, "force": 45}, *men, rows=rows, at=[17, 10])
    assert len(cues(scene, "fall")) == 2
    assert len({(cue.starts, cue.lands) for cue in cues(scene, "knockback")}) == 1


def test_a_casting_counts_down_and_its_end_is_on_the_timeline(lesson):
    ends = lesson.schedule.ends
    assert "fire burst in 2 s" in words_at(lesson, ends[2])
    assert ends[3] - ends[2] > 3 * (ends[8] - ends[7]), "a second of casting is slower than an idle one"
    assert [cue.event.second for cue in lesson.schedule.blows if cue.event.type == "cast"] == [4, 13, 18, 22]


def test_a_save_a_lost_spell_and_a_cure_are_named(lesson):
    assert {"saves", "fire burst!"} <= words_at(lesson, cues(lesson, "resist")[0].lands + 0.1)
    assert "slumber is lost" in words_at(lesson, cues(lesson, "cast")[3].lands + 0.1)
    assert "+5" in words_at(lesson, cues(lesson, "heal")[0].lands + 0.1)


def test_a_blast_fills_its_area_but_not_the_floor_behind_a_wall():
    rows = "\n".join(f"{'.' * 23}{'#' if y < 9 else '.'}{'.' * 16}" for y in range(20))
    scene = casting({"area": {"burst": 9}, "damage": 1}, rows=rows, at=[20, 6])
    at_its_height, afterward = cues(scene, "cast")[-1].lands + 0.4, scene.schedule.length
    red_, _, blue_ = color_at(scene, at_its_height, (17, 3))
    assert red_ > blue_ + 60
    assert color_at(scene, at_its_height, (25.5, 3.5)) == color_at(scene, at_its_height + 0.5, (25.5, 3.5))
    assert color_at(scene, afterward, (17, 3))[0] < red_ - 60


def test_the_damage_of_an_effect_that_comes_again_is_named_for_it():
    scene = casting({"damage": 2, "every": 8, "lasts": 9})
    first, again = (cue.lands + 0.1 for cue in cues(scene, "damage"))
    assert "\N{MINUS SIGN}2" in words_at(scene, first)
    assert "\N{MINUS SIGN}2 it" in words_at(scene, again)


@pytest.mark.parametrize("ground", ["wall", "hazard", "rubble"])
def test_laid_ground_is_drawn_while_it_lasts_and_not_after_a_rewind(ground):
    scene = casting({"area": {"burst": 3}, "ground": ground, "lasts": 20, "look": "frost"}, seconds=40, at=[13, 8])
    drawn(scene, 0)
    scene.board.fit(0)
    during, after, before = (color_at(scene, scene.schedule.ends[n], (13.5, 7.5)) for n in (20, 40, 0))
    assert before == after != during


def test_each_effect_has_its_own_look_on_the_token():
    def token(**keys):
        scene = casting({"look": "mind", "lasts": 30, **keys}, seconds=24)
        surface, camera = drawn(scene, scene.schedule.ends[22]), scene.board.camera
        square = pygame.Rect(camera.to_pixels((18.5, 8.2)), (3 * camera.scale, 2.8 * camera.scale))
        return pygame.image.tobytes(surface.subsurface(square), "RGB")

    tokens = [token(state=state) for state in ("held", "paralyzed", "blind")]
    tokens += [token(modifiers={"attack": by}) for by in (-1, 1)]
    assert len({*tokens, token(damage=1)}) == 6


def test_a_second_opened_in_the_lab_keeps_spells_effects_and_the_damage_of_laid_embers():
    orders = order("cast", 1, spell="blessing"), order("cast", 4, spell="bed of embers", at=[13, 4])
    caster = red(*orders, at=(5, 10), spells=["blessing", "bed of embers", "gust"])
    loaded = scenario(caster, blue(at=(30, 10)), rows=ROOM, seconds=20)
    with loaded.fight(1) as fight:
        while fight.second < 7:
            fight.step()
        draft = experiment_at(loaded, fight).draft.with_keys("Red", {"hp": 33})
    entry, hazard = draft.entrants["Red"].entry, draft.map.terrain.hazard_under((13, 4), 2)
    assert (entry.spells[-1], entry.used, entry.effects) == ("gust", ["blessing", "bed of embers"], ["blessing"])
    assert (hazard.name, hazard.damage) == ("bed of embers", "2d6p")
