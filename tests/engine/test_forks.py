"""A fork plays on as its original does, and leaves it untouched."""

from collections import deque
from dataclasses import fields, is_dataclass
from itertools import pairwise

import pytest

from tactics import ai
from tactics.engine import checkpoints
from tactics.engine.checkpoints import Checkpoints
from tactics.engine.fight import Fight
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.inputs import Ruled, Ruling, TableDice, Unanswered
from tactics.files.scenario import load_scenario
from tests.arena import attack, blue, brawling, red, scenario
from tests.random_fights import whimsical


def fighters_under(thing, seen):
    if isinstance(thing, Fighter):
        yield thing
    elif id(thing) not in seen and (is_dataclass(thing) or isinstance(thing, list | tuple | set | deque | dict)):
        seen[id(thing)] = thing
        parts = [getattr(thing, each.name) for each in fields(thing)] if is_dataclass(thing) else thing
        for part in parts.items() if isinstance(parts, dict) else parts:
            yield from fighters_under(part, seen)


def strangers_in(fork, looked_at):
    """The fighters of another world that a fork's components point to, as they would through a frozen dataclass."""
    with fork.world() as world:
        components = [list(each.values()) for each in world.fighters.values()]
        return [each for each in fighters_under(components, looked_at) if world.fighters[each.name] is not each]


def check_forks(start, every=1):
    """Fork after each second in which something happened. Each fork plays a stretch before the original goes on."""
    with start() as undisturbed, start() as fight:
        undisturbed.run()
        seen, looked_at = set(), {}
        while not fight.end:
            events = fight.step()
            if events and fight.second % every == 0:
                seen |= {event.type for event in events}
                with fight.fork() as fork:
                    assert not strangers_in(fork, looked_at)
                    fork.run(None if fight.second % 16 == 1 else fight.second + 3)
                assert fork.events == [event for event in undisturbed.events if event.second <= fork.second]
        assert (fight.events, fight.inputs) == (undisturbed.events, undisturbed.inputs)
    return seen


def test_forks_of_random_hackmaster_fights():
    seen = set().union(*(check_forks(lambda seed=seed: whimsical(seed)) for seed in range(12)))
    assert {"move", "attack", "knockback", "slam", "door", "drop", "take", "state", "out", "end"} <= seen


def test_forks_of_random_harnmaster_fights_with_riders_and_beasts():
    seen = set()
    for seed in range(6, 13):
        seen |= check_forks(lambda seed=seed: whimsical(seed, rules="harnmaster", riders=seed > 9))
    assert {"move", "attack", "injury", "command", "shock", "out"} <= seen


@pytest.mark.parametrize("name", ["alley", "alley-story", "harn-lesson", "harn-joust"])
def test_forks_of_tacticians_scripts_fixed_dice_and_a_joust(name):
    assert "attack" in check_forks(lambda: load_scenario(name).fight(3))


def test_a_fork_in_mid_charge_runs_at_its_own_foe():
    loaded = scenario(red(attack(style="charge"), at=(5, 10)), blue(at=(55, 10)), size=(60, 20))
    with loaded.fight(1) as fight:
        while not any(getattr(each, "cause", "") == "charge" for each in fight.step()):
            assert not fight.end
        with fight.fork() as fork:
            assert not strangers_in(fork, {})


def test_forks_of_a_crowd():
    loaded = brawling("courtyard", "seconds=16")
    assert "knockback" in check_forks(lambda: loaded.fight(1), every=3)


def changeable_objects(thing, found):
    """Everything under a component that could be changed in place, by its `id`."""
    frozen = is_dataclass(thing) and thing.__dataclass_params__.frozen
    if id(thing) not in found and (isinstance(thing, list | dict | set | tuple) or is_dataclass(thing)) and not frozen:
        if not isinstance(thing, tuple):
            found[id(thing)] = thing
        parts = [getattr(thing, each.name) for each in fields(thing)] if is_dataclass(thing) else thing
        for part in parts.values() if isinstance(parts, dict) else parts:
            changeable_objects(part, found)
    return found


@pytest.mark.parametrize("rules", ["hackmaster", "harnmaster"])
def test_a_fork_shares_nothing_changeable_with_its_original(rules):
    with whimsical(2, rules=rules) as fight:
        fight.run(30)
        with fight.fork() as fork, fight.world() as world, fork.world() as twin:
            assert not changeable_objects(world.fighters, {}).keys() & changeable_objects(twin.fighters, {}).keys()
            shared = {name for name, part in vars(world).items() if part is getattr(twin, name)}
            shared -= {name for name in shared if isinstance(getattr(world, name), int | tuple | None)}
            assert shared - {"end"} == {"setup", "rules", "controllers", "terrain", "switches"}


def test_a_seed_gives_a_fork_new_dice_that_a_replay_repeats():
    loaded = brawling("alley")
    with loaded.fight(1) as fight:
        fight.run(10)
        with fight.fork(5) as one, fight.fork(5) as same, fight.fork(6) as other:
            assert one.run() == same.run()
            assert one.events[len(fight.events) + 1 :] != other.run()[1:]
            with loaded.fight(1, one.inputs, one.second) as replayed:
                assert replayed.events == one.events
        assert fight.second == 10


def test_orders_and_rulings_that_wait_go_with_a_fork_and_its_own_stay_with_it():
    with scenario(red(), blue()).fight(1) as fight:
        fight.add(Ruled(3, Ruling(fighter="Blue", hp=7)))
        with fight.fork() as fork:
            fork.add(Ruled(2, Ruling(fighter="Red", hp=9)))
            assert [(each.fighter, each.hp) for each in fork.run() if each.type == "ruling"] == [
                ("Red", 9),
                ("Blue", 7),
            ]
        assert [each.fighter for each in fight.run() if each.type == "ruling"] == ["Blue"]


def test_a_fork_asks_for_real_dice_itself_and_one_made_at_a_question_asks_it_again():
    loaded = scenario(red(attack(second=3)), blue())
    controllers = ai.controllers(loaded.setup, loaded.rules.hints, ["Blue"])
    with Fight(loaded.setup, loaded.rules, controllers, 1, [TableDice(1, ("Blue",))]) as fight:
        fight.give("Blue", loaded.setup.entrants[0].entry.orders[0].model_copy(update={"target": "Red"}))
        with pytest.raises(Unanswered):
            fight.run()
        with fight.fork() as fork:
            assert (fork.second, fork.question) == (fight.second, None)
            with pytest.raises(Unanswered):
                fork.run()
            assert fork.question == fight.question
            assert fork.question.about == "attack face"


def test_checkpoints_stay_few_and_spread_out_and_give_every_second(monkeypatch):
    monkeypatch.setattr(checkpoints, "MOST_FIGHTERS", 12)
    kept = Checkpoints()
    with scenario(red(hp=900, control="brawler"), blue(hp=900, control="brawler"), seconds=120).fight(1) as fight:
        kept.keep(fight)
        while not fight.end:
            fight.step()
            kept.keep(fight)
    seconds = kept.seconds
    assert (len(seconds), seconds[0], seconds[-1]) == (6, 0, 120)
    assert max(after - before for before, after in pairwise(seconds)) <= 50
    for second in (119, 0, 57, 120, 31):
        with kept.replay(second, fight.inputs, fight.controllers) as again:
            assert again.events == [event for event in fight.events if event.second <= second]
    kept.drop_after(40)
    assert max(kept.seconds) <= 40
    kept.close()
