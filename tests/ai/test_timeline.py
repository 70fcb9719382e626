import pytest

from tactics.ai.timeline import Blow, Hits, chances, finishes
from tactics.engine.orders.preview import Preview

SLAYS = Hits(share=1, outright=1)


def coin(wait_s):
    """A blow that hits half of the time, and ends the fight when it does."""
    return Blow(0.5, SLAYS, wait_s)


def test_each_blow_finishes_what_those_before_it_left():
    seconds, odds = zip(*finishes(3, coin(7), coin(12)), strict=True)
    assert seconds == (3, 10, 22, 34, 46, 58)
    assert odds == pytest.approx((1 / 2, 1 / 4, 1 / 8, 1 / 16, 1 / 32, 1 / 64), abs=0.006)


def test_a_hit_that_cannot_slay_outright_finishes_nobody_until_others_have_added_to_it():
    sure_third = Blow(1 / 3, Hits(share=1 / 3), 10)
    odds = [chance for _, chance in finishes(0, sure_third, sure_third)]
    assert odds[0] == 0
    assert max(odds) == odds[2]
    assert sum(odds[:4]) > 0.8


@pytest.mark.parametrize(("own_s", "wins"), [(4, 0.6), (6, 0.6 * 0.5), (5, 0.6 * 0.75)])
def test_the_earlier_blow_wins_and_two_together_share_the_chance(own_s, wins):
    assert chances(((own_s, 0.6),), ((5, 0.5),)) == pytest.approx((wins, 0.4 * 0.5))


def test_a_lead_of_one_second_counts_for_less_when_the_blows_are_far_off():
    # At 24 s a blow may be 1 + 24 / 8 = 4 s out, so a lead of 1 s is worth 1/2 + 1/4.
    assert chances(((24, 1),), ((25, 1),)) == (0.75, 0)


def test_a_hit_is_judged_apart_from_the_chance_to_hit():
    odds = {"hit": 0.5, "kill": 0.02, "fall": 0.03, "pain": 0.1}
    blow = Preview("normal", odds, {}, None, 0, 0, 0.2, 9, dict)
    assert Hits.of(blow) == pytest.approx((0.4, (0.02 + 0.03 + 0.085) / 0.5))
    assert Hits.of(None) == (0, 0)


def test_a_harmless_blow_finishes_nobody():
    harmless = Blow(0, Hits(), 60)
    assert finishes(0, harmless, harmless) == ((0, 0), (60, 0))


def test_what_an_aimed_hit_does_beyond_a_usual_one_counts_as_a_chance_to_end_the_fight():
    assert Hits(0.75, 0.125).with_the_excess_outright(Hits(0.25, 0)) == (0.75, 0.625)
    assert Hits(0.125, 0).with_the_excess_outright(Hits(0.25, 0)) == (0.125, 0)
