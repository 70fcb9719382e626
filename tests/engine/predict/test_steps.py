"""Blue has his back to a pillar, and Red, who is due at second 3, faces him with a halberd."""

import pytest

from tactics.engine.predict.blows import plain_blow
from tactics.engine.predict.steps import Steps, best_places
from tactics.engine.state.order import Order
from tactics.ui.board.marks.step_marks import StepMarks
from tests.arena import attack, blue, move, red, scenario
from tests.harnmaster import arena as harnic


def yard(south="."):
    return "\n".join(["." * 50] * 11 + ["." * 29 + "##" + "." * 19] * 2 + ["." * 50] + [south * 50] * 16)


def at_the_pillar(*blues_orders, reds_start=3, south="."):
    striker = red(attack(), at=(23, 12), weapon="halberd", damage=8, start=reds_start)
    return scenario(striker, blue(*blues_orders, at=(28, 12)), rows=yard(south), seconds=9)


def walk(to):
    return Order(do="move", to=to)


def waiting(loaded):
    """The fight at the end of second 1."""
    fight = loaded.fight(1)
    fight.step()
    return fight


def test_a_steps_change_is_what_the_foes_blow_comes_to_once_he_has_taken_it():
    with waiting(at_the_pillar()) as fight:
        worth = Steps(fight, "Blue", "Red", walk).worth((26, 16))
        with fight.world() as world:
            before = plain_blow(world, world.fighters["Red"], world.fighters["Blue"]).chances["slam"]
    with waiting(at_the_pillar(move((26, 16), second=2))) as fight:
        fight.step()
        with fight.world() as world:
            assert world.fighters["Blue"].at == (26, 16)
            after = plain_blow(world, world.fighters["Red"], world.fighters["Blue"])
    change = worth.changes[0]
    assert (change.attacker, change.chance, change.is_for_the_better) == ("Red", "slam", True)
    assert (change.before, change.after) == pytest.approx((before, after.chances["slam"]))
    assert worth.courses["Red"] == after.course


@pytest.mark.parametrize(("reds_start", "too_late_for"), [(2, ("Red",)), (3, ())])
def test_a_walk_of_two_seconds_is_too_late_for_a_blow_in_the_first(reds_start, too_late_for):
    with waiting(at_the_pillar(reds_start=reds_start)) as fight:
        worth = Steps(fight, "Blue", "Red", walk).worth((28, 19))
    assert worth.too_late_for == too_late_for
    assert any(each.attacker == "Red" for each in worth.changes) == (not too_late_for)


def test_the_best_places_are_better_apart_and_off_the_coals():
    with waiting(at_the_pillar(south="^")) as fight:
        best = best_places([each for each in Steps(fight, "Blue", "Red", walk).survey() if each])
    assert 1 <= len(best) <= 3
    assert all(each.at[1] < 14 and each.gain > 0 for each in best)
    assert [each.gain for each in best] == sorted((each.gain for each in best), reverse=True)


def test_a_goal_of_a_fall_adds_the_chance_of_one_to_a_places_worth():
    rows, worths = "\n".join(["." * 40] * 14 + ["v" * 40] * 6), []
    for goal in ({"side": "Red", "within": 5}, {"side": "Red", "by": "fall"}):
        with waiting(scenario(red(at=(15, 12), damage=9), blue(at=(20, 12)), rows=rows, goal=goal)) as fight:
            worths.append(Steps(fight, "Red", "Blue", walk).worth((17, 8)))
    fall = next(each for each in worths[0].changes if each.chance == "fall" and each.is_his_own)
    assert worths[1].gain - worths[0].gain == pytest.approx(fall.after - fall.before)


def test_on_open_ground_no_place_is_marked():
    with waiting(scenario(red(attack(), at=(60, 60), start=4), blue(at=(65, 60)), size=(120, 120))) as fight:
        assert best_places([each for each in Steps(fight, "Blue", "Red", walk).survey() if each]) == []


def test_under_harnmaster_a_free_step_is_marked_and_put_into_words():
    striker = harnic.red(attack(second=11), at=(23, 12), weapon="poleaxe", skills={"polearm": 90})
    loaded, marks = (
        harnic.scenario(striker, harnic.blue(harnic.defend("ignore"), at=(28, 12)), rows=yard()),
        StepMarks(),
    )
    with waiting(loaded) as fight:
        marks.follow(fight, "Blue", "Red", lambda to: Order(do="step", to=to))
        while marks.weigh_one():
            pass
        best = marks.best[0]
        assert best.words.startswith("his slam ") and best.words.endswith(" to 0%")
        assert best.words in marks.words_for(best.at)
        assert marks.snapped((best.at[0] + 1, best.at[1])) == best.at
        assert marks.words_for((99, 99)) == ()
