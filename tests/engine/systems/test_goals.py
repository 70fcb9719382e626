import pytest

from tactics.engine.display.goal import goal_progress, goal_words
from tactics.engine.display.view import View
from tactics.engine.state.goal import Goal
from tests import arena
from tests.arena import attack, blue, man, move, order, play, red
from tests.harnmaster import arena as harn

HALL = "\n".join([">" + "." * 59] * 8)
EDGE = "\n".join(["." * 19 + "v" * 5] * 6)
COALS = EDGE.replace("v", "^")
HITS = {"attack": [12], "damage": [5, 5]}


def ending(story):
    (end,) = story.values("end", "second", "winner", "reason")
    assert goal_progress(story.view).result == ("open" if end[2] != "goal" else "met" if end[1] == "red" else "failed")
    return *end, story.log[-1].partition(": ")[2]


def thrower(at, **keys):
    """Red's mace has a force of 16, which throws Blue 5 ft and wounds him for 16."""
    return red(attack(), at=at, weapon="mace", damage=5, dice=HITS, **keys)


def test_holding_out_wins_in_an_idle_second_that_a_whole_run_would_skip():
    loaded = arena.scenario(red(), blue(), seconds=90, goal={"side": "red", "hold_until": 40})
    with loaded.fight(seed=1) as fight:
        fight.run(10)
        view = View.at_start(fight.events[0]).after(fight.events, 10)
        assert [part.words for part in goal_progress(view).parts] == ["30 s more to hold out"]
        with fight.fork() as twin:
            twin.run()
            assert (twin.end.second, twin.end.winner, twin.end.reason) == (40, "red", "goal")


def test_a_side_that_can_never_be_reached_still_has_to_hold_out():
    rows = "\n".join(["." * 14 + "#" + "." * 15] * 12)
    story = play(red(), blue(), rows=rows, goal={"side": "red", "hold_until": 4})
    assert ending(story) == (4, "red", "goal", "the 4 seconds are up")


def test_beating_every_foe_wins_before_the_time_is_up():
    story = play(thrower((12, 6)), blue(hp=5), goal={"side": "red", "hold_until": 4})
    assert ending(story) == (1, "red", "last_side", "every foe is beaten")


def test_the_time_allowed_runs_out_and_the_other_side_wins():
    story = play(red(), blue(), goal={"side": "red", "within": 3})
    assert ending(story) == (3, "blue", "goal", "the 3 seconds allowed have run out")


def test_a_win_in_the_last_second_allowed_counts():
    story = play(red(attack(second=3), dice=HITS), blue(hp=5), goal={"side": "red", "within": 3})
    assert ending(story) == (3, "red", "goal", "every foe is beaten, and it took 3 of the 3 seconds allowed")


def test_with_two_other_sides_a_failed_goal_is_a_draw():
    story = play(red(), blue(), man("Green", (25, 6)), goal={"side": "red", "within": 3})
    assert ending(story)[:3] == (3, None, "goal")


def test_the_named_foe_is_enough():
    story = play(
        thrower((12, 6)), blue(hp=5), man("Guard", (3, 3), side="blue"), goal={"side": "red", "defeat": "blue"}
    )
    assert ending(story) == (1, "red", "goal", "Blue is beaten")


def test_losing_the_protected_fighter_loses_even_in_the_last_second():
    squire = man("Squire", (22, 6), side="red", hp=5)
    goal = {"side": "red", "hold_until": 1, "protect": "Squire"}
    story = play(red(), blue(attack("Squire"), dice=HITS), squire, goal=goal)
    assert ending(story) == (1, "blue", "goal", "Squire, who had to be kept safe, is out")


@pytest.mark.parametrize(
    ("by", "ground", "hp", "winner", "why"),
    [
        ("fall", {"rows": EDGE}, 60, "red", "Blue is finished by a fall"),
        ("fall", {"rows": EDGE}, 15, "blue", "Blue is out, but not by a fall"),  # the blow has killed him first
        ("hazard", {"rows": COALS}, 17, "red", "Blue is finished by a hazard"),
        ("slam", {"size": (17, 6)}, 17, "red", "Blue is finished by a slam"),
        ("fall", {"size": (17, 6)}, 17, "blue", "Blue is out, but not by a fall"),
    ],
)
def test_what_finishes_the_foe_decides(by, ground, hp, winner, why):
    dice = {"agility": [1]} if hp == 60 else {"slam": [3, 3], "agility": [1]} if "size" in ground else {}
    story = play(thrower((10, 3)), blue(at=(15, 3), hp=hp, dice=dice), **ground, goal={"side": "red", "by": by})
    assert ending(story) == (1, winner, "goal", why)


def test_each_who_reaches_the_exit_leaves_and_the_last_one_wins():
    far = man("Porter", (14, 2), move((1, 2)), side="red")
    story = play(
        red(move((1, 6)), at=(5, 6)), far, blue(at=(50, 4)), rows=HALL, goal={"side": "red", "reach_exit": True}
    )
    assert story.values("out", "second", "fighter", "reason") == [(1, "Red", "fled")]
    assert ending(story)[1:] == ("red", "goal", "2 have reached the exit")


def test_one_who_must_reach_the_exit_flees_all_the_way_to_it():
    goal = {"side": "red", "reach_exit": "Red"}
    story = play(red(order("flee"), at=(18, 4)), blue(at=(58, 4)), rows=HALL, goal=goal)
    assert (story.at("Red")[0], ending(story)[1:]) == (1, ("red", "goal", "Red has reached the exit"))


def test_the_exit_counts_only_once_the_rest_is_done():
    goal = {"side": "red", "reach_exit": True, "hold_until": 4}
    story = play(red(move((1, 6)), at=(5, 6)), blue(at=(50, 4)), rows=HALL, goal=goal)
    assert ending(story) == (4, "red", "goal", "the 4 seconds are up, and Red has reached the exit")


def test_harnmaster_holds_out_and_reaches_an_exit():
    held = harn.play(harn.red(), harn.blue(), seconds=30, goal={"side": "red", "hold_until": 17})
    left = harn.play(harn.red(move((1, 6))), harn.blue(at=(50, 4)), rows=HALL, goal={"side": "red", "reach_exit": True})
    assert (ending(held)[:3], ending(left)[:3]) == ((17, "red", "goal"), (1, "red", "goal"))


@pytest.mark.parametrize(("shocks", "winner"), [([1, 1, *[6] * 3], "red"), ([6, 6], "blue")])
def test_harnmaster_tells_a_slam_from_the_blow_before_it(shocks, winner):
    """The edge gives Blue an S2 for 2 shock dice; the slam then gives an M1 for 3. His Endurance is 9."""
    dice = {"attack": [harn.MS], "impact": [1, 1, 1], "location": [harn.THORAX] * (1 + (winner == "red"))}
    striker = harn.red(attack(aspect="edge"), at=(23, 6), dice=dice)
    slam = {"slam": [4], "agility": [harn.MF]} if winner == "red" else {}
    victim = harn.blue(harn.defend("ignore"), at=(28, 6), str_=7, sta=10, wil=10, dice={"shock": shocks, **slam})
    story = harn.play(striker, victim, goal={"side": "red", "by": "slam"})
    assert ending(story)[:3] == (1, winner, "goal")


@pytest.mark.parametrize(
    ("goal", "words"),
    [
        (Goal("you"), "Beat every foe"),
        (Goal("you", hold_until=60, protect="Squire"), "Hold out for 60 seconds, and keep Squire safe"),
        (Goal("you", defeat="Ogre", by="fall", within=30), "Finish Ogre by a fall within 30 seconds"),
        (Goal("you", defeat="Chief", reach_exit="Wren"), "Beat Chief, then get Wren to the exit"),
    ],
)
def test_a_goal_is_put_in_words(goal, words):
    assert goal_words(goal) == words
