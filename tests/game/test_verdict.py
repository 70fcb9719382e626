"""What the screen after a fight says. A longsword's two d8 show 4 each, and any other die its middle face."""

from pathlib import Path

import pytest

from tactics.files.scenario import load_scenario
from tactics.game.verdict import verdict_of
from tests import arena
from tests.arena import attack, blue, brawling, man, order, red

EXAMPLES = Path(__file__).parents[1] / "examples"
WALL, DROP = ({"map": {"rows": ["." * 18 + ending] * 7}} for ending in ("#", "vvv"))


def judged(loaded, players=("Red",), seed=None):
    with loaded.fight(seed or 0) as fight:
        if seed is None:
            with fight.world() as world:
                world.dice._random = lambda: 0.49
        fight.run()
        return verdict_of(loaded.rules, fight.events, players)


def thrown(hp=25, players=("Red",), **keys):
    """Red hits for 4 + 4 + 12, and 2 for a margin of 9. That throws Blue east, where the ground ends 1 ft behind."""
    striker = red(attack(), at=(11, 3), damage=12, dice={"attack": [11]})
    victim = blue(at=(16, 3), hp=hp, dice={"defense": [2], "agility": [2], "wall": [19]})
    return judged(arena.scenario(striker, victim, **keys), players)


def test_a_slam_is_told_with_what_the_wall_added():
    said = thrown(**WALL)
    assert said.ending == "Blue was cut down. You came through unhurt."
    assert (
        said.turning.words == "Red hit Blue for 22 damage. Blue was slammed into the wall for 6 more and was cut down."
    )
    assert said.table["Damage taken"] == {"red": "0", "blue": "28"}
    assert said.table["Slams taken"] == {"red": "0", "blue": "1, for 6"}
    assert "Falls" not in said.table


def test_a_fall_is_named_as_the_cause():
    said = thrown(hp=200, **DROP)
    assert said.turning.words == "Red hit Blue for 22 damage. Blue went over the edge."
    assert said.causes[0] == "A fall puts a fighter out, however little he is hurt."
    assert said.table["Falls"]["blue"].startswith("1")


def test_a_fall_is_no_cause_if_the_blow_had_already_put_him_out():
    striker = red(attack(), at=(11, 3), damage=12, dice={"attack": [11]})
    said = judged(arena.scenario(striker, blue(at=(16, 3), hp=20, dice={"defense": [2]}), **DROP))
    assert said.turning.words == "Red hit Blue for 22 damage. Blue was cut down and went over the edge."
    assert (said.ending[:18], said.causes) == ("Blue was cut down.", ("Blue never struck a blow.",))


@pytest.mark.parametrize(
    ("players", "headline"),
    [(["Red"], "Victory"), (["Blue"], "Defeat"), ([], "Victory to Red"), (["Red", "Blue"], "Victory to Red")],
)
def test_the_result_is_told_from_the_players_side(players, headline):
    assert thrown(players=players, **WALL).headline == headline


def test_the_turning_blow_is_the_one_that_opened_the_lead_and_not_the_last():
    """Red's first blow takes 13 of Blue's 22 hit points, and so 41% of his strength. The second takes all the rest."""
    striker = red(attack(), attack(second=2), damage=3, dice={"attack": [11, 11]})
    said = judged(arena.scenario(striker, blue(hp=22, dice={"defense": [2, 2]}), seconds=30))
    assert (said.turning.second, said.story.end.second > 1) == (1, True)
    assert said.story.strengths[1] == {"red": 1, "blue": pytest.approx(0.3 + 0.7 * 9 / 22)}
    assert said.table["Blows that hit"] == {"red": "2 of 2", "blue": "0 of 0"}


def test_seconds_cramped_are_added_up_over_a_side():
    """Two halberdiers stand with their backs to the wall from second 1 until the time runs out at 5."""
    halberds = [man(name, (17, y), side="blue", weapon="halberd") for name, y in (("Ann", 3), ("Bea", 9))]
    foes = [man(name, (12, y), side="red") for name, y in (("Red", 3), ("Rex", 9))]
    said = judged(arena.scenario(*foes, *halberds, map={"rows": ["." * 18 + "#"] * 12}))
    assert said.table["Seconds cramped"] == {"red": "0", "blue": "8"}


def test_a_draw_without_a_blow_has_no_turning_blow():
    said = judged(arena.scenario(red(), blue()))
    assert (said.headline, said.ending, said.turning, said.causes) == ("A draw", "The time has run out.", None, ())


@pytest.mark.parametrize(
    ("goal", "hp", "ending", "cause"),
    [
        ({"by": "slam"}, 25, "Your goal is met: Blue is finished by a slam.", "Blue never struck a blow."),
        (
            {"by": "slam"},
            20,
            "Your goal has failed: Blue is out, but not by a slam.",
            "What finished Blue was a blow, and it had to be a slam.",
        ),
        (
            {"within": 3},
            56,
            "Your goal has failed: the 3 seconds allowed have run out.",
            "Time ran out with Blue at 50% health.",
        ),
    ],
)
def test_a_goal_is_explained(goal, hp, ending, cause):
    said = thrown(hp=hp, goal={"side": "red", **goal}, **WALL)
    assert (said.ending, said.causes[0]) == (ending, cause)


def test_a_ward_who_falls_is_the_turning_blow_though_a_foe_was_hit_harder():
    ward = man("Squire", (12, 2), side="red", hp=5, dice={"defense": [2]})
    killer = man("Thug", (17, 2), attack("Squire", second=3), side="blue", dice={"attack": [11]})
    hero = red(attack(), at=(12, 9), damage=4, dice={"attack": [11]})
    victim = blue(at=(17, 9), hp=9, dice={"defense": [2]})
    said = judged(arena.scenario(hero, ward, victim, killer, goal={"side": "red", "protect": "Squire"}))
    assert (said.headline, said.turning.second, said.turning.fighters) == ("Defeat", 3, ("Squire", "Thug"))


def test_a_side_that_lost_several_ways_is_counted():
    foes = [
        blue(hp=5, dice={"defense": [2]}),
        *(man(name, (25, y), order("surrender", 2), side="blue") for name, y in (("Bea", 2), ("Bob", 9))),
    ]
    said = judged(arena.scenario(red(attack(), dice={"attack": [11]}), *foes))
    assert said.ending == "Blue lost all 3: 2 surrendered and 1 was cut down. You came through unhurt."


def test_harnmaster_is_told_in_injury_levels_and_places():
    said = judged(load_scenario(EXAMPLES / "harn-thorax-slash.toml"), seed=0)
    assert "injury levels, in the thorax" in said.turning.words
    assert "Injury levels taken" in said.table


@pytest.mark.parametrize("name", ["alley", "press-gang", "wolves", "harn-bridge", "harn-joust"])
def test_a_real_fight_has_a_turning_blow_and_tallies_that_match_the_cards(name):
    said = judged(brawling(name), players=(), seed=1)
    story = said.story
    assert 1 <= said.turning.second <= story.end.second
    assert story.view.fighters[said.turning.fighters[0]].side != story.end.winner
    for side, tally in story.tallies.items():
        on_cards = sum(sum(story.rules.display.harm_taken(each).values()) for each in story.members(side))
        assert (tally.harm.total(), tally.hits <= tally.blows) == (on_cards, True)


def test_a_spell_is_told_as_its_casters_blow():
    said = judged(load_scenario(EXAMPLES / "spell-burst-and-slam.toml"), seed=0)
    assert said.turning.words.startswith("Mage hit Far with clap for 8 damage. Far was slammed into the wall")
    assert said.table["From spells"]["blue"] == "12"


def test_the_turning_blow_tells_of_a_second_man_whom_the_thrown_body_sent_over_the_edge():
    verdict = judged(load_scenario("two-birds", ["you.control=script"]), ["Torvald"], seed=1)
    assert "Drummer crashed into Shaman, who went over the edge." in verdict.turning.words
