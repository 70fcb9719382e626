"""What an AI takes a man's weapons and shield to be worth, against sums by hand."""

import pytest

from tactics.engine.predict.blows import plain_blow
from tactics.harnmaster.character import gear
from tactics.harnmaster.components import Advantage, Hands
from tactics.harnmaster.odds import kit
from tests.harnmaster.arena import beast, blue, red, scenario

# The EML to attack times that to block. The dagger and the bare hand have the unlisted skill of 30.
SWORD, SHIELD, DAGGER, HAND = 70 * 65, 55 * 70, 35 * 35, 30 * 45
ARMED = {"shield": "round shield", "carried": ["dagger"], "skills": {"shield": 50}}


def test_a_piece_costs_the_more_the_less_he_has_besides():
    with scenario(red(**ARMED), blue()).fight(1) as fight, fight.world() as world:
        man = world.fighters["Red"]
        hands = man[Hands]
        assert kit.share_left(man) == 1
        assert kit.cost_of_breaking(man, hands.held) == pytest.approx(SWORD / 2 / (SWORD / 2 + SHIELD + DAGGER + HAND))
        gear.lose(world, man, hands.shield)
        assert kit.cost_of_breaking(man, hands.held) == pytest.approx(SWORD / 2 / (SWORD / 2 + DAGGER + HAND))
        assert kit.share_left(man) == pytest.approx((SWORD + DAGGER + HAND) / (SWORD + SHIELD + DAGGER + HAND))


def test_a_beast_has_nothing_to_lose():
    with scenario(beast((8, 6)), blue()).fight(1) as fight, fight.world() as world:
        assert kit.share_left(world.fighters["Red"]) == 1


def test_a_preview_offers_no_second_tactical_advantage_in_one_turn():
    with scenario(red(), blue()).fight(1) as fight, fight.world() as world:
        attacker, target = world.fighters.values()
        assert plain_blow(world, attacker, target).chances["advantage"] == pytest.approx(0.30 * 0.65 + 0.56 * 0.13)
        target.add(Advantage(used=True))
        assert plain_blow(world, attacker, target).chances["advantage"] == 0
