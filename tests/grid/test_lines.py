import pytest

from tactics.grid.geometry import crosses_body, distance_ft
from tactics.grid.lines import cells_under
from tests.arena import room

PILLAR = room("""
    ........
    ........
    ...##...
    ...##...
    ........
    ........
""")


@pytest.mark.parametrize(
    ("a", "b", "clear"),
    [
        ((1, 3), (7, 3), False),  # between two of its cells
        ((1, 2), (7, 4), False),  # through it
        ((1, 2), (7, 2), True),  # along its face
        ((1, 4), (4, 1), True),  # touching its corner
    ],
)
def test_a_line_may_graze_a_wall_but_not_pass_through(a, b, clear):
    assert PILLAR.clear(a, b) == PILLAR.clear(b, a) == clear


@pytest.mark.parametrize(("a", "b"), [((1, 1), (5, 5)), ((1, 3), (5, 3)), ((3, 1), (3, 5)), ((1, 2), (5, 4))])
def test_no_line_slips_between_cells_that_touch_at_a_corner(a, b):
    diagonal = room("""
        .....#
        ....#.
        ...#..
        ..#...
        .#....
        #.....
    """)
    assert not diagonal.clear(a, b)


@pytest.mark.parametrize(("cell", "clear"), [("#", False), ("+", False), ("/", True), ("o", True), ("~", True)])
def test_only_walls_and_closed_doors_stop_sight(cell, clear):
    assert room(f"..{cell}.. ..{cell}..").clear((1, 1), (4, 1)) == clear


def test_each_unbroken_stretch_of_low_obstacle_counts_once():
    yard = room("""
        ..ooo..o...
        ..ooo..o...
        ..ooo..o...
        ...........
        ...........
    """)
    assert [yard.obstacles_between((1, 1), end) for end in ((6, 1), (10, 1), (10, 2), (1, 4))] == [1, 2, 2, 0]
    assert yard.obstacles_between((1, 3), (10, 3)) == 0


def test_distance_is_rounded_to_whole_feet():
    assert [distance_ft((0, 0), end) for end in ((3, 4), (4, 4), (5, 2))] == [5, 6, 5]


def test_a_line_that_only_grazes_a_body_does_not_cross_it():
    assert [crosses_body((0, 0), (10, 0), at, 2) for at in ((5, 0), (5, 1), (12, 0))] == [True, False, False]


def test_a_thin_wall_on_an_edge_fills_the_cells_right_of_or_below_it():
    assert set(cells_under((10, 0), (10, 2.5))) == {(10, 0), (10, 1), (10, 2)}
    assert set(cells_under((2.5, 3), (0.5, 3))) == {(0, 3), (1, 3), (2, 3)}


def test_a_line_along_the_maps_edge_is_stopped_only_by_a_wall_that_reaches_that_edge():
    terrain = room("""
        ....
        ...#
        ....
        .#..
    """)
    edges = {"west": ((0, 0), (0, 4)), "north": ((0, 0), (4, 0)), "east": ((4, 0), (4, 4)), "south": ((0, 4), (4, 4))}
    assert [name for name, ends in edges.items() if terrain.clear(*ends)] == ["west", "north"]
