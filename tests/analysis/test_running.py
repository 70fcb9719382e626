import pickle
from collections import Counter
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from itertools import islice

import pytest

from tactics.analysis import batch, running
from tactics.analysis.outcome import Outcome, outcome_of
from tactics.analysis.running import running_odds
from tactics.analysis.stopping import StoppingRule
from tactics.analysis.totals import Comparison, Totals
from tactics.engine.state.events import End, Space, WentOut
from tactics.files.scenario import load_scenario
from tests.arena import attack, blue, red, scenario


def events_of(loaded, seed=1, until=None):
    with loaded.fight(seed) as fight:
        fight.run(until)
        return fight.events


def one_blow_each():
    return scenario(red(attack(), hp=1), blue(attack("Red"), at=(15, 6), hp=1), seconds=1)


def test_the_walls_part_in_the_alley_story():
    # Red is cramped from second 2 to 14. Blue is thrown at 17, 27 and 35, and pinned from 28 until he falls at 43.
    blues = {"knockbacks": 3, "slams": 2, "slam_damage": 2, "seconds_cramped": 15}
    walls = {("red", "seconds_cramped"): 12} | {("blue", figure): amount for figure, amount in blues.items()}
    assert outcome_of(events_of(load_scenario("alley-story")))[:5] == (1, "red", "last_side", 43, walls)


def test_a_man_is_cramped_only_while_it_costs_him_and_until_he_is_out_or_the_fight_ends():
    events = [
        events_of(one_blow_each(), until=0)[0],
        Space(1, "Blue", 5, True, 0, 3.5),
        Space(2, "Red", 5, True, 2, 7),
        Space(4, "Red", 3, True, 4, 7),
        Space(6, "Blue", 3, True, 1, 3.5),
        WentOut(9, "Red", "wounds"),
        End(30, None, "time"),
    ]
    assert outcome_of(events).walls == {("red", "seconds_cramped"): 7, ("blue", "seconds_cramped"): 24}


def fights(*stories):
    return [Outcome(n, winner, "", s, {("a", "slam_damage"): slam}) for n, (winner, s, slam) in enumerate(stories)]


def test_typical_has_the_commonest_result_and_its_median_length_and_extreme_the_most_slam_damage():
    all_ = fights(("b", 50, 0), ("a", 1, 9), ("b", 10, 0), (None, 2, 9), ("b", 20, 3), ("b", 20, 0))
    totals = Totals(("a", "b", "c")).plus(all_[:3]).plus(all_[3:])
    assert (totals.typical.seed, totals.extreme.seed, totals.seconds_at(0.5)) == (4, 3, 10)
    assert [totals.share(each).value for each in ("a", "b", "c", None)] == [1 / 6, 4 / 6, 0, 1 / 6]
    assert (totals.walls("a")["slam_damage"], totals.mean_seconds) == (3.5, 103 / 6)


def test_totals_do_not_grow_with_the_number_of_fights():
    hundred = fights(*((("a", "b")[n % 2], n, 0) for n in range(100))) * 3
    once = Totals(("a", "b")).plus(hundred)
    assert len(pickle.dumps(once.plus(hundred * 20))) <= len(pickle.dumps(once)) + 10


def test_a_difference_counts_only_the_seeds_whose_winner_changed():
    before, after = (
        fights(*((winner, 1, 0) for winner in each)) for each in ("aabbbc", ["a", None, "a", "a", "c", "c"])
    )
    both = Comparison((Totals(("a", "b", "c")),) * 2, {(0, 1): Counter()}).plus([before, after])
    assert [both.swings((0, 1), side) for side in "abc"] == [(2, 1), (0, 3), (1, 0)]
    assert both.differences((0, 1))["b"].value == -0.5


@pytest.mark.parametrize("name", ["alley-story", "goblin-crypt", "tavern"])
def test_a_worker_gets_the_same_scenario_as_was_loaded(name):
    def facts(it):
        sheets = [it.rules.display.sheet_report(each.name, each.recruit).figures for each in it.setup.entrants]
        return events_of(it, until=0), sheets, [(each.entry.control, each.entry.orders) for each in it.setup.entrants]

    loaded = load_scenario(name)
    assert facts(*batch._unpack(batch.pack([loaded]))) == facts(loaded)


def test_a_batch_needs_no_file(tmp_path):
    (room := tmp_path / "room.toml").write_text("size = [20, 9]")
    loaded = load_scenario("alley", [f"map={room}", "Red.control=brawler", "Blue.control=brawler"])
    packed = batch.pack([loaded])
    room.unlink()
    [[outcome]] = batch.fight_batch(packed, range(5, 6)).outcomes
    assert outcome == outcome_of(events_of(loaded, 5), outcome.fates)


class Idle(Executor):
    def __init__(self):
        self.waiting = []

    def submit(self, work, *arguments):
        self.waiting.append((Future(), work, arguments))
        return self.waiting[-1][0]


def test_the_totals_are_the_same_whatever_the_batches_sizes_and_order(monkeypatch):
    goal, loaded = StoppingRule(error_points=8), one_blow_each()
    with ThreadPoolExecutor(1) as thread:
        *earlier, wanted = running_odds(loaded, 3, goal, thread, jobs=1)
    assert wanted.fights == 200
    assert wanted.margin <= 0.08 < next(each.margin for each in earlier if each.fights)
    monkeypatch.setattr(running, "_next_size", lambda size, fought: 7)
    monkeypatch.setattr(running, "_HEARTBEAT_S", 0)
    backward = Idle()
    for totals in running_odds(loaded, 3, goal, backward, jobs=2):
        while backward.waiting and totals != wanted:
            future, work, arguments = backward.waiting.pop()
            future.set_result(work(*arguments))
    assert totals == wanted


def test_it_yields_while_nothing_comes_in_and_closing_it_withdraws_its_batches(monkeypatch):
    monkeypatch.setattr(running, "_HEARTBEAT_S", 0)
    idle = Idle()
    run = running_odds(one_blow_each(), 1, StoppingRule(), idle, jobs=3)
    assert [(each.fights, each.margin) for each in islice(run, 5)] == [(0, 1)] * 5
    run.close()
    assert [future.cancelled() for future, _, _ in idle.waiting] == [True] * 6
