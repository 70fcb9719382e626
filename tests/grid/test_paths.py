from random import Random

import pytest

from tactics.grid.paths import find_path, spread
from tactics.grid.terrain import Terrain
from tests.chance import random_rows


def path(terrain, body_ft, start, end):
    return find_path(terrain.plan.footing(body_ft), start, end, 0, lambda at: 0, {})


@pytest.mark.parametrize("upright", [False, True])
@pytest.mark.parametrize("backward", [False, True])
@pytest.mark.parametrize(("width", "passes"), [(4, True), (3, False)])
def test_a_large_body_passes_a_corridor_of_its_own_width_and_no_narrower(width, passes, backward, upright):
    rows = ["......" + ("......" if 1 <= y <= width else "######") + "......" for y in range(7)]
    ends = [(2, 4), (16, 4)]
    if upright:
        rows, ends = ["".join(column) for column in zip(*rows, strict=True)], [end[::-1] for end in ends]
    assert (path(Terrain.from_rows(rows), 4, *(ends[::-1] if backward else ends)) is not None) == passes


@pytest.mark.parametrize("seed", range(30))
def test_a_region_is_exactly_the_points_that_can_be_walked_to(seed):
    dice = Random(seed)
    terrain = Terrain.from_rows(random_rows(dice))
    footing = terrain.plan.footing(2)
    points = [(x, y) for y in range(terrain.plan.height) for x in range(terrain.plan.width) if footing.going_at((x, y))]
    start, end = dice.sample(points, 2)
    walked = {at for at, _ in spread(start, footing.going_at)}
    assert walked == {at for at in points if footing.region(at) == footing.region(start)}
    assert (path(terrain, 2, start, end) is not None) == (end in walked)
