import base64
import json

import pygame
import pytest

from tactics.common.errors import InputError
from tactics.engine.fight import Fight
from tactics.files.recording import Recording
from tactics.files.scenario import load_scenario
from tactics.files.sources import bundled_scenarios
from tactics.grid.geometry import distance_ft
from tactics.ui import clips
from tactics.ui.art.bodies.weapons import weapon_shapes
from tactics.ui.art.places.ground import Ground
from tactics.ui.board import sight
from tactics.ui.board.board import Board
from tactics.ui.board.camera import Camera
from tactics.ui.board.fighters.labels import Labels
from tactics.ui.board.fighters.poses import Poser
from tactics.ui.kit.brush import Brush
from tactics.ui.kit.text import Type
from tactics.ui.playback.schedule import Schedule
from tactics.ui.scene import Scene
from tests.arena import attack, blue, brawling, order, red, room, scenario
from tests.random_fights import WEAPONS, Whim, random_scenario


def schedule_of(scenario, controllers=None, seed=1):
    with Fight(scenario.setup, scenario.rules, controllers, seed) if controllers else scenario.fight(seed) as fight:
        fight.run()
    return Schedule.of(scenario.rules, fight.events)


STORY = load_scenario("alley-story")


def cue_of(schedule, kind):
    return next(cue for cue in schedule.cues if cue.event.type == kind)


def test_the_end_of_each_second_in_the_schedule_shows_just_the_events_up_to_it():
    schedule = schedule_of(brawling("goblin-crypt"))
    assert [cue.lands for cue in schedule.cues] == sorted(cue.lands for cue in schedule.cues)
    for second, end in enumerate(schedule.ends):
        assert schedule.second_at(end) == second
        assert all((cue.lands <= end) == (cue.event.second <= second) for cue in schedule.cues)


def test_a_knocked_back_token_flies_along_its_push():
    schedule = schedule_of(STORY)
    cue = cue_of(schedule, "knockback")
    times = [cue.starts + (cue.lands - cue.starts) * n / 4 for n in range(5)]
    places = [Poser().poses(schedule.view_at(time), schedule.playing_at(time), time)["Blue"].at for time in times]
    assert (places[0], places[-1], {y for _, y in places}) == ((32, 15), (42, 15), {15})
    assert places == sorted(set(places))


@pytest.mark.parametrize(("calm", "still"), [(True, True), (False, False)])
def test_a_slam_shakes_the_board_unless_that_is_turned_off(calm, still):
    scene, surface = Scene(STORY.map, schedule_of(STORY)), pygame.Surface((1280, 720))
    far_corners = []
    for age in (-0.3, 0.01):
        scene.draw(Brush(surface, 1), cue_of(scene.schedule, "slam").lands + age, calm=calm)
        far_corners.append(pygame.image.tobytes(surface.subsurface((20, 60, 300, 200)), "RGB"))
    assert (far_corners[0] == far_corners[1]) == still


@pytest.mark.parametrize("name", [name for name, weapon in WEAPONS.items() if weapon.reach and not weapon.natural])
def test_a_weapon_is_drawn_to_its_true_length(name):
    xs = [x for _, points in weapon_shapes(WEAPONS[name].item) for x, _ in points]
    assert max(xs) - min(xs) == pytest.approx(WEAPONS[name].reach, abs=0.12)


def test_a_wall_casts_a_shadow_in_the_reach_area():
    terrain = room("\n".join(["." * 12 + "#" + "." * 8] * 21))
    points = sight.outline(sight.free_lengths(sight.surroundings(terrain, "#", (10, 10), 8), 8, 360)) + 10
    assert max(x for x, _ in points) == pytest.approx(12)
    assert min(x for x, _ in points) == pytest.approx(2, abs=0.01)
    assert all(distance_ft((10, 10), point) <= 8 for point in points)


@pytest.mark.parametrize("pan", [(0, 0), (170, -90), (-4000, 4000)])
def test_the_ground_leaves_no_pixel_of_the_board_unpainted(pan):
    surface, camera = pygame.Surface((500, 300)), Camera(STORY.map.terrain.plan.width, STORY.map.terrain.plan.height)
    surface.fill("magenta")
    camera.set_rect(surface.get_rect())
    camera.zoom(1.37)
    camera.pan(*pan)
    Ground(STORY.map).draw(surface, camera, STORY.map.terrain, hurried=False)
    assert pygame.mask.from_threshold(surface, "magenta", (1, 1, 1)).count() == 0


def test_the_view_closes_in_once_a_long_charge_has_ended_in_a_melee():
    loaded = brawling("harn-rider")
    board, scales = Board(loaded.map, schedule_of(loaded)), []
    board.camera.set_rect(pygame.Rect(0, 0, 900, 550))
    for second in (0, 15):
        board.follow(board.schedule.ends[second])
        scales.append(board.camera.scale)
    assert scales[1] > 1.5 * scales[0]
    assert all(
        board.camera.in_sight().collidepoint(each.at)
        for each in board.schedule.view_at(board.schedule.ends[15]).standing
    )


def test_labels_for_one_place_never_overlap():
    surface = pygame.Surface((600, 400))
    labels = Labels(Brush(surface, 1), surface.get_rect())
    for number in range(6):
        labels.pill(f"label {number}", (255, 255, 255), (590, 20), above=True)
    labels.settle()
    rects = [each.rect for each in labels.placed]
    assert len(rects) >= 3
    assert all(surface.get_rect().contains(rect) and len(rect.collidelistall(rects)) == 1 for rect in rects)


def test_long_text_wraps_or_ends_in_an_ellipsis():
    kind, words = Type("regular", 14), "a " + "Þórsteinn" * 9
    assert all(kind.width(line) <= 100 for line in kind.wrap(words, 100))
    assert kind.render(words, (0, 0, 0), 100).get_width() <= 100


def sample(scene, cues):
    """Draw just before and after each cue. Returns how many of the frames differ."""
    times = [time for cue in cues for time in (max(0, cue.lands - 0.05), cue.lands + 0.1)]
    return len({clips.frame(scene, time, (1024, 576), 1).tobytes() for time in times})


@pytest.mark.parametrize("name", bundled_scenarios())
def test_every_kind_of_event_in_a_bundled_scenario_can_be_drawn(name):
    loaded = brawling(name)
    scene = Scene(loaded.map, schedule_of(loaded))
    kinds = {cue.event.type: cue for cue in scene.schedule.cues if cue.event.second}
    assert sample(scene, kinds.values()) > len(kinds) / 2


def test_and_so_can_every_kind_that_random_orders_bring_about():
    drawn = set()
    for seed in range(40):
        loaded = random_scenario(seed, seconds=45)
        schedule = schedule_of(loaded, {each.name: Whim(seed) for each in loaded.setup.entrants}, seed)
        kinds = {
            (
                cue.event.type,
                *(
                    getattr(cue.event, key, None)
                    for key in ("motion", "state", "broken", "reason" if cue.event.type == "out" else "cause")
                ),
            ): cue
            for cue in schedule.cues
        }
        if new := [cue for kind, cue in kinds.items() if kind not in drawn]:
            scene = Scene(loaded.map, schedule)
            scene.chosen = "F0"
            assert sample(scene, new)
            drawn |= set(kinds)
    assert len(drawn) > 45


def test_a_damaged_picture_is_refused_only_by_what_draws_it(tmp_path):
    document = {"resolution": {"map_size": {"x": 6, "y": 6}}, "image": base64.b64encode(b"not a picture").decode()}
    (tmp_path / "cave.uvtt").write_text(json.dumps(document))
    loaded = load_scenario(tmp_path / "cave.uvtt")
    with pytest.raises(InputError, match="picture is damaged"):
        Scene(loaded.map, schedule_of(loaded))


def test_the_knockback_overlay_is_traced_from_where_giving_ground_leaves_him(tmp_path, monkeypatch):
    """Blue has 7 ft to the wall. He gives 5 of them, so the least force that throws him slams him."""
    loaded = scenario(red(attack(second=3), at=(17, 6)), blue(order("defend", with_="give_ground"), at=(22, 6)))
    with loaded.fight(1) as fight:
        fight.run()
    labels = []
    monkeypatch.setattr(Labels, "pill", lambda self, words, *rest, **keys: labels.append(words))
    list(clips.exporting(Recording.of(loaded, fight), tmp_path / "a.png", last=2))
    assert [words for words in labels if "force" in words] == ["2 ft to the wall · force 15 slams for 2d4p-6"]
    assert "gives ground" in labels
