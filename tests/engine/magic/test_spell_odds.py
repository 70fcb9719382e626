"""A spell's exact odds agree with sampling, and random casting breaks no invariant."""

from collections import Counter
from random import Random

import pytest

from tactics import rulesets
from tactics.engine.fight import Fight
from tactics.engine.magic.cast import cast_action
from tactics.engine.state.order import Order
from tactics.files.scenario import scenario_from
from tactics.files.sources import Source
from tests import arena, random_fights
from tests.harnmaster import arena as harn

SAMPLES = 300
BLAST = {"seconds": 0, "range": 60, "area": {"burst": 4}, "save": "physical", "on_save": "half", "damage": "3d6p"}


@pytest.mark.parametrize(
    ("rules", "spell", "behind"),
    [
        (arena, BLAST | {"force": 32}, "#"),
        (arena, BLAST | {"force": "damage", "damage": "5d6p"}, "v"),
        (arena, {"seconds": 0, "damage": "4d6p"}, "#"),
        (harn, BLAST | {"force": 24, "damage": "3d6"}, "#"),
    ],
)
def test_the_forecast_agrees_with_sampling(rules, spell, behind):
    cast = {"do": "cast", "spell": "zap", "target": "Blue"}
    frail = {"hp": 24, "threshold": 24} if rules is arena else {}
    fighters = rules.red(cast, at=(12, 6), spells=["zap"]), rules.blue(at=(17, 6), **frail)
    rows = "\n".join(["." * 21 + behind * 4] * 12)
    loaded = rules.scenario(*fighters, rows=rows, spell=[{"name": "zap", **spell}], seconds=10)
    with loaded.fight(0) as fight, fight.world() as world:
        [expected] = cast_action(world).forecast(world, world.fighters["Red"], Order(**cast)).prospects
    seen = Counter()
    for seed in range(SAMPLES):
        with loaded.fight(seed) as fight:
            events = fight.run()
        seen.update({each.type for each in events} & {"knockback", "slam"})
        seen["fall"] += any(each.type == "fall" and not each.caught for each in events)
        seen["wound"] += sum(each.wound for each in events if each.type == "damage" and each.cause == "spell")
        seen["wound"] += sum(
            int(each.level[1]) for each in events if each.type == "injury" and each.cause == "spell" and each.effective
        )
    for name in ("knockback", "slam", "fall"):
        assert seen[name] / SAMPLES == pytest.approx(expected.chances[name], abs=0.075), name
    assert seen["wound"] / SAMPLES == pytest.approx(expected.mean_wound, rel=0.1)


@pytest.mark.parametrize(
    ("rules", "seed"), [*(("hackmaster", n) for n in range(8)), *(("harnmaster", n) for n in range(4))]
)
def test_random_casting_keeps_the_invariants_and_forks_and_replays_alike(rules, seed):
    assert any(each.type == "cast" for each in random_casting(rules, seed))


def random_casting(rules, seed):
    document = random_fights.random_scenario(seed, seconds=40, rules=rules, ground=seed % 2).document
    hackmasters = rulesets.rule_set().files.library({})
    own = hackmasters._book.tables_for(hackmasters.catalog.spells)["spell"]
    document["spell"] = [each | {"uses": 9} for each in own]
    for fighter in document["fighter"]:
        fighter["powers"] = Random(f"{seed} {fighter['name']}").sample([each["name"] for each in own], 8)
    loaded = scenario_from(Source(arena.Path("test.toml"), document, "toml"))
    whims = {each.name: Caster(seed) for each in loaded.setup.entrants}
    with Fight(loaded.setup, loaded.rules, whims, seed) as fight:
        fight.run(12)
        with fight.fork() as fork, Fight(loaded.setup, loaded.rules, whims, seed) as watched:
            arena.watch(watched)
            assert fork.run() == fight.run() and fight.events == watched.events
        with Fight(loaded.setup, loaded.rules, whims, seed, fight.inputs, fight.second) as replay:
            assert replay.events == fight.events
        for event in fight.events:
            loaded.rules.display.log_line(event)
        return fight.events


class Caster(random_fights.Whim):
    _WEIGHTS = random_fights.Whim._WEIGHTS | {"cast": 30}
