import math

import pytest
from PIL import Image, ImageDraw

from tactics.files.editing import tracing
from tactics.files.editing.scaling import Rescaling, Squares, dragged_squares, drawn_squares
from tactics.files.maps.battle_map import BattleMap, Picture
from tactics.grid.terrain import Terrain


def terrain_with(walls, doors=(), door="+", size=40):
    chars = dict.fromkeys(walls, "#") | dict.fromkeys(doors, door)
    return Terrain.from_rows(["".join(chars.get((x, y), ".") for x in range(size)) for y in range(size)])


def can_walk(terrain, start, end):
    footing = terrain.plan.footing(2)
    return footing.region(start) == footing.region(end)


@pytest.mark.parametrize(
    "walls",
    [tracing.circle((20.5, 20), 11.5), tracing.sealed([(20, 6), (34, 20), (23, 33), (6, 20), (20, 6)])],
    ids=["circle", "polyline"],
)
def test_a_traced_wall_stops_bodies_and_sight_and_a_door_anywhere_in_it_lets_a_man_through(walls):
    terrain = terrain_with(walls)
    assert not can_walk(terrain, (20, 20), (1, 1))
    assert not any(terrain.clear((20, 20), at) for n in range(1, 40) for at in ((n, 1), (1, n), (n, 39), (39, n)))
    for wall in walls[::5]:
        door = tracing.door_in(terrain, wall)
        with_door = terrain_with(walls, door, "/")
        assert (len(with_door.plan.doors), can_walk(with_door, (20, 20), (1, 1))) == (1, True), wall
        assert max(math.dist(wall, cell) for cell in door) < 7


def test_a_door_takes_the_whole_thickness_of_its_wall():
    walls = [(x, y) for x in range(40) for y in (19, 20, 21)]
    assert sorted(tracing.door_in(terrain_with(walls), (10, 19))) == [
        (x, y) for x in range(8, 13) for y in (19, 20, 21)
    ]


def test_a_door_moves_clear_of_a_wall_that_meets_its_own():
    walls = tracing.sealed([(0, 20), (39, 20)]) + tracing.sealed([(11, 20), (11, 39)])
    assert sorted(tracing.door_in(terrain_with(walls), (10, 20))) == [(x, 20) for x in range(6, 11)]


def test_no_door_is_set_into_solid_rock():
    assert tracing.door_in(terrain_with([(x, y) for x in range(40) for y in range(20)]), (20, 19)) == []


def test_a_corner_is_squared_with_the_last_and_joined_to_a_wall():
    terrain = terrain_with(tracing.sealed([(30, 0), (30, 39)]))
    assert tracing.corner_for(terrain, (28.4, 11.2), (5, 10)) == (30, 10)
    assert tracing.corner_for(terrain, (20.4, 16.2), (5, 10)) == (20, 16)


def pictured(tmp_path, terrain, *, grid):
    """A picture of 400 pixels each way. Its squares are 40 pixels, and start 16 from the left and 8 from the top."""
    image = Image.new("RGB", (400, 400), "tan")
    for line in range(0, 400 * grid, 40):
        ImageDraw.Draw(image).line((16 + line, 0, 16 + line, 400), "gray")
        ImageDraw.Draw(image).line((0, 8 + line, 400, 8 + line), "gray")
    image.save(path := tmp_path / f"plan-{grid}.png")
    return BattleMap("Plan", terrain, Picture(path))


def test_a_rough_drag_finds_the_grid_that_is_drawn_and_none_where_none_is(tmp_path):
    battle_map = pictured(tmp_path, terrain_with([]), grid=True)
    dragged = dragged_squares(battle_map, (5.7, 4.6), (10, 8.9), 1)
    assert dragged.size == pytest.approx((4.3, 4.3))
    rescaled = Rescaling(battle_map, drawn_squares(battle_map, dragged), 5).rescaled()
    assert rescaled.picture_area_ft == pytest.approx((3, 4, 50, 50), abs=0.15)
    assert rescaled.terrain.rows[4][:5] == "###.."
    assert drawn_squares(pictured(tmp_path, terrain_with([]), grid=False), dragged) is None


def test_walls_stay_sealed_and_on_their_part_of_the_picture_when_the_scale_shrinks(tmp_path):
    battle_map = pictured(tmp_path, terrain_with(tracing.circle((20, 20), 12)), grid=False)
    terrain = Rescaling(battle_map, Squares((0, 0), (8, 8)), 5).rescaled().terrain
    assert (terrain.plan.width, terrain.rows[12].index("#"), can_walk(terrain, (12, 12), (1, 1))) == (25, 5, False)
