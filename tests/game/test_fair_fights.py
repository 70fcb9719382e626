import pytest

from tactics.analysis.intervals import share
from tactics.files.camps import camp_of
from tactics.files.skirmish import skirmish, teams
from tactics.game.fair_fights import chance_by_ratings, is_fair, likely_fair, verdict
from tactics.grid.geometry import distance_ft


def test_the_words_for_a_chance():
    words = ["Nearly hopeless", "An uphill fight", "A fair fight", "In your favor", "A walkover"]
    assert [verdict(each) for each in (0.15, 0.3, 0.5, 0.7, 0.85)] == words


@pytest.mark.parametrize(
    ("wins", "fights", "fair"),
    [(0, 0, None), (0, 3, None), (0, 10, False), (10, 10, False), (5, 10, None), (15, 30, True), (9, 30, False)],
)
def test_a_match_is_judged_as_soon_as_the_trial_fights_allow(wins, fights, fair):
    assert is_fair(share(wins, fights), fights) is fair


@pytest.mark.parametrize("rules", ["hackmaster", "harnmaster"])
def test_random_matches_are_varied_close_and_of_one_rule_set(rules):
    pairs = {likely_fair(rules, seed)[1:] for seed in range(60)}
    assert len(pairs) >= 6
    assert all(teams()[own].rules == teams()[foe].rules == rules for own, foe in pairs)
    assert all(0.25 <= chance_by_ratings(*pair) <= 0.75 for pair in pairs)


def test_a_man_may_be_placed_only_on_safe_floor_away_from_the_foe():
    scenario = skirmish("forge", "Swordsman", "Ogre", "easy")
    (man, ogre), terrain = scenario.setup.entrants, scenario.setup.terrain
    camp = camp_of(scenario, "Swordsman")
    assert man.at in camp
    assert len(camp) > 30
    assert all(
        terrain.fits(at, 2) and not terrain.hazard_under(at, 2) and distance_ft(at, ogre.at) >= 10 for at in camp
    )
