"""Each entry of luck is summed here over every face of its dice, and must come to nothing."""

import json
import pickle
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import product

import numpy as np
import pytest

from tactics.analysis import running
from tactics.analysis.intervals import paired_difference, share
from tactics.analysis.luck.fitting import AdjustedChange, AdjustedShare
from tactics.analysis.luck.swings import LOG_ODDS, SUMS, UNIT, LuckMeter
from tactics.analysis.stopping import StoppingRule
from tactics.dice import Roll, Sum
from tactics.engine.luck import Ledger, Luck
from tactics.files.scenario import load_scenario
from tactics.harnmaster.combat.matrix import cell_at
from tactics.harnmaster.combat.rolls import level_chances
from tests.arena import attack, blue, red, scenario


def events_of(loaded, seed=1):
    with loaded.fight(seed) as fight:
        fight.run()
        return fight.events


def up_to_first(loaded, is_wanted):
    """The events before the first that is wanted, in the first fight that has one; and that event."""
    for seed in range(200):
        events = events_of(loaded, seed)
        for number, event in enumerate(events):
            if is_wanted(event):
                return events[:number], event
    raise AssertionError("no fight has such an event")


def rolls_of(sides, further=None, least=1e-7):
    """Every roll of a die, with its chance. With `further` sides it penetrates."""
    name, rolls, going_on = f"d{sides}{'p' * bool(further)}", [], [((), 1.0, sides)]
    for faces, chance, size in going_on:
        for face in range(1, size + 1):
            if not (further and face == size):
                rolls.append((Roll(name, (*faces, face)), chance / size))
            elif chance / size > least:
                going_on.append(((*faces, face), chance / size, further))
    return rolls


def assert_comes_to_nothing(loaded, before, weighted_events):
    meter, shifts, chances = LuckMeter(loaded), [], []
    before = [each for each in before if each.type not in ("face", "reason")]
    known, standings = len(meter.ledger(before).shifts), set()
    for event, chance in weighted_events:
        ledger = meter.ledger([*before, event])
        shifts.append(np.array(ledger.shifts[known:]) * np.array(ledger.amounts[known:])[:, None])
        chances.append(chance)
        standings.add(tuple(ledger.entries))
    assert len(standings) == 1, "the roll has leaked into the standings that weigh it"
    assert sum(chances) == pytest.approx(1, abs=1e-4)
    assert np.abs(shifts).max() > 0.05
    assert np.abs(np.tensordot(chances, shifts, 1)).max() < 1e-4


DUEL = load_scenario("alley", ["*.control=brawler"])
HARN = load_scenario("harn-alley", ["*.control=brawler"])


def test_an_attack_and_its_defense_whatever_a_thief_then_spends():
    loaded = scenario(red(attack()), blue(shield="medium"), seconds=1)
    before, blow = up_to_first(loaded, lambda event: event.type == "attack")
    d20p = rolls_of(20, 6, 1e-5)
    outcomes = [
        (
            replace(
                blow,
                attack_roll=Sum.of([his], blow.attack_roll.modifiers),
                defense_roll=Sum.of([foes], {**blow.defense_roll.modifiers, "luck": max(0, his.value - foes.value)}),
                next=his.value,
            ),
            chance * foes_chance,
        )
        for (his, chance), (foes, foes_chance) in product(d20p, d20p)
    ]
    assert_comes_to_nothing(loaded, before, outcomes)


def test_penetrating_damage_whatever_halves_it():
    loaded = scenario(red(attack()), blue(hp=12, threshold=5), seconds=1)
    before, wound = up_to_first(loaded, lambda event: event.type == "damage" and len(event.roll.rolls) == 2)
    d8p = rolls_of(8, 8, 1e-5)
    outcomes = [
        (replace(wound, roll=Sum.of([a, b], {"halved, jab": -a.value}), hp=12 - b.value), chance * other)
        for (a, chance), (b, other) in product(d8p, d8p)
    ]
    assert_comes_to_nothing(loaded, before, outcomes)


def test_a_trauma_check_and_initiative():
    before, check = up_to_first(DUEL, lambda event: event.type == "trauma" and event.second < 9)
    assert_comes_to_nothing(DUEL, before, [(replace(check, roll=n, seconds=n), 1 / 20) for n in range(1, 21)])
    before, start = up_to_first(DUEL, lambda event: event.type == "initiative")
    assert_comes_to_nothing(DUEL, before, [(replace(start, roll=Sum.of([n])), p) for n, p in rolls_of(4)])


def test_a_harnmaster_exchange():
    before, blow = up_to_first(HARN, lambda event: event.type == "attack" and event.defense_roll)
    levels = product(level_chances(blow.attack_roll.eml).items(), level_chances(blow.defense_roll.eml).items())
    outcomes = [(replace(blow, result=cell_at("melee", blow.guard, a, b).text), p * q) for (a, p), (b, q) in levels]
    assert_comes_to_nothing(HARN, before, outcomes)


def test_a_harnmaster_impact_and_its_shock_roll():
    before, blow = up_to_first(
        HARN, lambda e: e.type == "injury" and e.cause == "blow" and len(e.impact_roll.rolls) == 1
    )
    plan = next(each.recruit.sheet.harness.plan for each in HARN.setup.entrants if each.name == blow.fighter)
    outcomes = [
        (replace(blow, impact_roll=Sum.of([die], blow.impact_roll.modifiers), location=place), chance / 100)
        for (die, chance), (place, _) in product(rolls_of(6), plan.faces(blow.aim))
    ]
    assert_comes_to_nothing(HARN, before, outcomes)
    before, shock = up_to_first(HARN, lambda event: event.type == "shock" and event.dice == 3)
    rolls = [Sum.of([die for die, _ in dice]) for dice in product(rolls_of(6), repeat=3)]
    assert_comes_to_nothing(
        HARN, before, [(replace(shock, check=replace(shock.check, roll=n)), 1 / 216) for n in rolls]
    )


def test_a_roll_with_a_fixed_face_is_no_luck_and_the_rolls_after_it_are():
    def seconds_of_attack_luck(**dice):
        loaded = scenario(red(attack(repeat=True), dice=dice), blue(hp=900, threshold=900, size="huge"), seconds=25)
        events = events_of(loaded)
        ledger = LuckMeter(loaded).ledger(events)
        entries = np.reshape(ledger.entries, (len(ledger.shifts), -1))
        assert entries.shape[1] == Ledger.OF_AN_ENTRY + 2 * Ledger.OF_A_SIDE
        return entries[entries[:, 0] == Luck.ATTACK, 1].tolist()

    assert seconds_of_attack_luck(defense=[20]) == [1, 11, 21]
    assert seconds_of_attack_luck(attack=[20]) == [11, 21]  # it penetrates, on a random d6
    assert seconds_of_attack_luck(attack=[20, 6, 1, 5]) == [21]


@pytest.mark.parametrize("loaded", [DUEL, HARN], ids=["hackmaster", "harnmaster"])
def test_the_winner_of_an_even_fight_was_mostly_the_lucky_one(loaded):
    meter, fights = LuckMeter(loaded), [events_of(loaded, seed) for seed in range(20)]
    luck = [meter.luck(events) for events in fights]
    assert sum(max(each, key=each.get) == events[-1].winner for each, events in zip(luck, fights, strict=True)) >= 16
    assert [each["red"] for each in luck] == pytest.approx([-each["blue"] for each in luck])


def made_up(fights, explained, seed=1):
    """Wins of a fair coin, and sums that tell of this share of them."""
    random = np.random.default_rng(seed)
    told, won = random.integers(2, size=(2, fights))
    sums = np.zeros((fights, len(LOG_ODDS), SUMS), np.int64)
    sums[:, :, 0] = ((told - 0.5) * UNIT)[:, None]
    return np.where(random.random(fights) < explained, told, won), sums


def test_luck_that_explains_the_wins_narrows_the_interval_and_luck_that_does_not_is_left_out():
    won, sums = made_up(1000, 0.9)
    plain, adjusted = share(int(won.sum()), 1000), AdjustedShare().plus(won, sums).estimate
    assert adjusted.low < 0.5 < adjusted.high
    assert adjusted.margin / plain.margin == pytest.approx((1 - 0.9**2) ** 0.5, abs=0.06)
    noise = np.random.default_rng(1).integers(-UNIT, UNIT, (60, len(LOG_ODDS), SUMS))
    assert AdjustedShare().plus(won[:60], noise).estimate == share(int(won[:60].sum()), 60)


def test_no_fight_is_scored_by_weights_that_were_fitted_on_it():
    """Only the first fight has any luck. A fit that included it would explain its win away."""
    won, sums = np.zeros(50, np.int64), np.zeros((50, len(LOG_ODDS), SUMS), np.int64)
    won[0], sums[0] = 1, UNIT
    assert AdjustedShare().plus(won, sums).estimate.value == pytest.approx(1 / 50)


def test_an_adjusted_change_is_narrower_and_no_change_stays_none():
    before, after = made_up(1000, 0.9), made_up(1000, 0.9, seed=2)
    plain = paired_difference(int((after[0] > before[0]).sum()), int((after[0] < before[0]).sum()), 1000)
    change = AdjustedChange().plus(*before, *after).estimate
    assert (change.low < 0 < change.high, change.margin < 0.55 * plain.margin) == (True, True)
    assert AdjustedChange().plus(*before, *before).estimate == paired_difference(0, 0, 1000)


def test_what_is_kept_does_not_grow_with_the_fights():
    few = AdjustedShare().plus(*made_up(300, 0.9))
    assert len(pickle.dumps(few.plus(*made_up(3000, 0.9)))) == len(pickle.dumps(few))


def test_the_result_is_the_same_whatever_the_batches_and_it_stops_sooner(monkeypatch):
    results = []
    for size in (1, 7):
        monkeypatch.setattr(running, "_next_size", lambda *_, size=size: size)
        with ThreadPoolExecutor(1) as thread:
            *_, totals = running.running_odds(DUEL, 1, StoppingRule(error_points=9, adjusts=True), thread, 1)
        results.append((totals.fights, totals.adjusted("red"), totals.adjusted("blue")))
    assert results[0] == results[1]
    assert totals.adjusted("red").margin <= 0.09 < totals.share("red").margin


def test_the_flag_adds_to_the_json_and_changes_nothing_else(tactics, monkeypatch):
    monkeypatch.setattr("tactics.cli.workers.command_pool", lambda jobs: ThreadPoolExecutor(1))
    three_sides = ("--set", "*.control=brawler", "--set", "Borin.side=dwarves", "--set", "seconds=9")
    run = ("odds", "goblin-crypt", *three_sides, "--vary", "Goblin.count=0,1", "--fights", 2, "--seed", 1, "--json")
    plain, adjusted = (json.loads(tactics(*run, *flag)[1]) for flag in ((), ["--adjust"]))
    assert [each.pop("adjusted") for each in adjusted] == [each["shares"] for each in plain]
    assert adjusted[1]["differences"][0].pop("adjusted") == plain[1]["differences"][0]["shares"]
    assert adjusted == plain
