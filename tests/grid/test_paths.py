from random import Random

import pytest

from tactics.grid import paths
from tactics.grid.geometry import squared_distance, step_ft
from tactics.grid.paths import find_path, spread
from tactics.grid.terrain import Terrain
from tests.random_fights import random_rows


def path(terrain, body_ft, start, end):
    return find_path(terrain.plan.footing(body_ft), start, end, 0, lambda at: 0, {})


@pytest.mark.parametrize("jump_from", [0, 5000])
@pytest.mark.parametrize("upright", [False, True])
@pytest.mark.parametrize("backward", [False, True])
@pytest.mark.parametrize(("width", "passes"), [(4, True), (3, False)])
def test_a_large_body_passes_a_corridor_of_its_own_width_and_no_narrower(
    width, passes, backward, upright, jump_from, monkeypatch
):
    monkeypatch.setattr(paths, "_JUMP_FROM_POINTS", jump_from)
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


@pytest.mark.parametrize("seed", range(12))
def test_leaping_finds_a_way_as_cheap_as_stepping_does_among_walls_rubble_and_crowds(seed, monkeypatch):
    dice = Random(seed)
    rows = [["."] * 36 for _ in range(28)]
    for _ in range(dice.randrange(30)):
        x, y, kind = dice.randrange(36), dice.randrange(28), dice.choice("###~")
        for row in rows[y : y + dice.choice((1, 1, 8))]:
            row[x : x + 8] = (kind * dice.choice((1, 1, 8)) + "".join(row[x + 1 : x + 8]))[: len(row[x : x + 8])]
    footing = Terrain.from_rows(["".join(row) for row in rows]).plan.footing(2)
    points = {(x, y) for y in range(28) for x in range(36) if footing.going_at((x, y))}

    def cost(jump_from, start, center, radius_ft, extra_costs):
        monkeypatch.setattr(paths, "_JUMP_FROM_POINTS", jump_from)
        by_index = {y * footing.stride + x: each for (x, y), each in extra_costs.items() if (x, y) in points}
        steps = find_path(footing, start, center, radius_ft, lambda at: at[0] % 3 * radius_ft, by_index)
        if steps is None:
            return None
        legs, end = list(zip([start, *steps], steps, strict=False)), [start, *steps][-1]
        assert all(squared_distance(a, b) in (1, 2) and footing.going_at(b) for a, b in legs)
        assert squared_distance(end, center) <= radius_ft**2
        return (
            sum(step_ft(a, b) * footing.going_at(b) + extra_costs.get(b, 0) for a, b in legs) + end[0] % 3 * radius_ft
        )

    for _ in range(10):
        start, center, *crowd = dice.sample(sorted(points), dice.randrange(2, 7))
        extra_costs = {(x + dx, y + dy): 12.0 for x, y in crowd for dx in range(-2, 3) for dy in range(-2, 3)}
        search = start, center, dice.choice((0, 0, 3.5)), extra_costs
        assert cost(0, *search) == pytest.approx(cost(5000, *search), abs=0.01)
