from math import comb

import pytest

from tactics.analysis.intervals import paired_difference, share


@pytest.mark.parametrize(
    ("count", "fights", "low", "high"),
    [(81, 263, 0.2535, 0.3682), (15, 148, 0.0598, 0.1644), (0, 20, 0, 0.2005), (20, 20, 0.7995, 1), (0, 0, 0, 1)],
)
def test_a_share_has_wilsons_corrected_interval(count, fights, low, high):
    found = share(count, fights)
    assert (found.low, found.high) == pytest.approx((low, high), abs=5e-5)


def binomial(count, fights, chance):
    return comb(fights, count) * chance**count * (1 - chance) ** (fights - count)


@pytest.mark.parametrize("chance", [0.0005, 0.0017, 0.01, 0.03, 0.2, 0.5, 0.97, 0.9983])
def test_a_shares_interval_holds_95_times_in_100_even_near_the_ends(chance):
    holding = [count for count in range(101) if share(count, 100).low <= chance <= share(count, 100).high]
    assert 0.95 <= sum(binomial(count, 100, chance) for count in holding) < 0.9999


def test_a_difference_worked_by_hand():
    # (21 - 11) / 100 = 0.1, and 1.96 * sqrt((0.32 - 0.01) / 100) = 0.1091
    found = paired_difference(20, 10, 98)
    assert (found.value, found.low, found.high) == pytest.approx((10 / 98, -0.0091, 0.2091), abs=5e-5)


@pytest.mark.parametrize(("up", "down"), [(0.25, 0.25), (0.3, 0.1), (0.04, 0), (0.005, 0.005), (0.95, 0.01)])
def test_a_differences_interval_holds_whether_many_fights_change_or_few(up, down):
    held = sum(
        binomial(gained, 100, up) * binomial(lost, 100 - gained, down / (1 - up))
        for gained in range(101)
        for lost in range(101 - gained)
        if (found := paired_difference(gained, lost, 100)).low <= up - down <= found.high
    )
    assert held >= 0.94
