import pytest

from tactics.files.scenario import load_scenario
from tactics.game.challenges import challenge_after, challenges
from tactics.game.stars import stars, stars_earned
from tests.arena import attack, blue, man, red, scenario

PUZZLES = [each for each in challenges() if each.is_puzzle]


def fought(loaded, seed):
    with loaded.fight(seed) as fight:
        fight.run()
        return fight


def test_the_list_gives_each_name_first_in_the_order_of_play(tactics):
    _, printed, _ = tactics("list", "challenges")
    names = [each.name for each in challenges()]
    assert [line.split()[0] for line in printed.splitlines()[1:]] == names
    assert (len(names) >= 12, len(PUZZLES), sum(each.rules == "harnmaster" for each in challenges())) == (True, 3, 2)
    assert (challenge_after(names[0]).name, challenge_after(names[-1]), challenge_after("alley")) == (
        names[1],
        None,
        None,
    )


@pytest.mark.parametrize("challenge", challenges(), ids=lambda each: each.name)
def test_a_challenge_is_the_players_with_a_hint_and_nothing_to_warn_of(challenge):
    loaded = load_scenario(challenge.name)
    assert {each.side for each in loaded.setup.entrants if each.entry.control == "player"} == {"you"}
    assert (loaded.setup.goal.side, loaded.notes, bool(challenge.idea and challenge.hint)) == ("you", (), True)


@pytest.mark.parametrize("puzzle", PUZZLES, ids=lambda each: each.name)
def test_a_puzzles_solution_earns_every_star_and_closing_and_hitting_loses(puzzle):
    solved = load_scenario(puzzle.name, ["you.control=script"])
    assert stars_earned(solved, fought(solved, puzzle.seed).events, rewound=False) == 3
    end = fought(load_scenario(puzzle.name, ["you.control=brawler"]), puzzle.seed).end
    assert (end.winner != "you", end.why) == (True, f"the {solved.setup.goal.within} seconds allowed have run out")


@pytest.mark.parametrize("puzzle", PUZZLES, ids=lambda each: each.name)
def test_a_puzzles_faces_fit_whichever_die_the_player_comes_to_roll(puzzle):
    """A punch rolls d4s, and a man who is struck from behind a d8."""
    for each in load_scenario(puzzle.name).setup.entrants:
        for purpose, most in (("damage", 3), ("power", 3), ("defense", 7)):
            assert max(each.entry.dice.get(purpose, [1])) <= most


@pytest.mark.parametrize(
    ("star", "words", "earned"),
    [
        ({"within": 2}, "Win within 2 seconds", True),
        ({"within": 1}, "Win within a second", False),
        ({"most_wounds": 1}, "Win with at most one wound", True),
        ({"most_wounds": 0}, "Win unhurt", False),
        ({"unhurt": "Red"}, "Win with Red unhurt", True),
        ({"unhurt": "Page"}, "Win with Page unhurt", False),
        ({"nobody_down": True}, "Win with nobody of yours down", False),
        ({"slams": 1, "foes_out": 1}, "Win with a slam dealt and with a foe beaten", True),
        ({"slams": 2}, "Win with 2 slams dealt", False),
        ({"falls": 1}, "Win with a foe sent over the edge", False),
    ],
)
def test_the_second_star(star, words, earned):
    """Blue fells the page in second 1. In second 2 Red wounds Blue for 16, and the wall finishes him."""
    slain = {"attack": [12], "damage": [1, 1], "defense": [10], "slam": [3, 3], "agility": [1], "wall": [10]}
    loaded = scenario(
        red(attack(second=2), at=(24, 6), side="you", weapon="mace", damage=5, dice={"attack": [12], "damage": [5, 5]}),
        man("Page", (28, 1), side="you", hp=1, dice={"defense": [5]}),
        blue(attack("Page"), at=(29, 6), hp=17, dice=slain),
        off=["wound_effects"],
        challenge={"second_star": star},
    )
    events = fought(loaded, 1).events
    assert stars(loaded, events, rewound=True) == (
        ("Beat every foe", True),
        (words, earned),
        ("Win without rewinding", False),
    )


def test_a_loss_earns_no_star_and_a_plain_scenario_has_none():
    lost = scenario(red(), blue(), goal={"side": "red", "within": 2}, challenge={})
    assert [star.earned for star in stars(lost, fought(lost, 1).events)] == [False] * 3
    assert stars(scenario(red(), blue())) == ()
