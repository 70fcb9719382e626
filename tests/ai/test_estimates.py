"""The tactician's rough odds, against the exact previews, and against themselves with nothing kept."""

from itertools import permutations

import pytest

from tactics.ai.estimates import blow_of
from tactics.engine.predict.blows import forecast
from tactics.engine.state.components import Stance
from tactics.engine.state.order import Order
from tactics.hackmaster.combat.blow import Swing
from tactics.hackmaster.components import Burdens
from tactics.hackmaster.maneuvers.styles import plain_style
from tactics.hackmaster.odds.rough.sketches import basis_of, sketch
from tests.arena import blue, red, scenario
from tests.random_fights import random_scenario

ATTACKS = [{}, {"style": "aggressive"}, {"style": "power"}, {"style": "jab"}, {"style": "called", "aim": "eye"}]


@pytest.mark.parametrize("stance", ["stand", "give_ground"])
@pytest.mark.parametrize("room_ft", [0, 3, 7, 12])
def test_rough_odds_are_exact_where_nothing_has_to_be_rounded(room_ft, stance):
    foe = blue(at=(29 - room_ft, 6), weapon="halberd", hp=55, threshold=12, armor="leather")
    with scenario(red(at=(24 - room_ft, 6), str="18/00"), foe).fight(seed=0) as fight, fight.world() as world:
        attacker, target = world.fighters["Red"], world.fighters["Blue"]
        target.add(Stance(stance))
        attacker.add(Burdens(attack={"moved": -1}))
        target.add(Burdens(defense={"power attack": -3}))
        for order in (Order(do="attack", target="Blue", **keys) for keys in ATTACKS):
            rough, exact = blow_of(world, attacker, target, order), forecast(world, attacker, order).blow
            assert rough.course is None and exact.course is not None
            assert (rough.harm, rough.wait) == (pytest.approx(exact.harm), exact.wait)
            assert rough.chances == pytest.approx({name: exact.chances[name] for name in rough.chances})


def test_a_kept_sketch_is_the_one_that_would_be_worked_out_afresh():
    compared = 0
    for seed in range(12):
        with random_scenario(seed, seconds=30, melee_only=True, party=seed % 3 == 0).fight(seed) as fight:
            while not fight.end:
                fight.run(fight.second + 3)
                with fight.world() as world:
                    for attacker, target in permutations(world.crowd.standing, 2):
                        swing = Swing(attacker, target, plain_style(attacker), carried=attacker[Burdens].attack)
                        kept = sketch(world, swing, from_behind=False).shared.basis
                        assert kept == basis_of(world, swing, from_behind=False)
                        compared += 1
    assert compared > 300
