"""The exact odds, against icepool's working of the rules as written, and against the engine's own sampled blows."""

from collections import Counter
from math import sqrt

import icepool
import pytest

from tactics.engine.predict.blows import forecast
from tactics.files.previewing import opening_forecast
from tactics.hackmaster.maneuvers import styles
from tests.arena import attack, blue, order, red, scenario, watch


def penetrating(sides, further=None):
    extra = icepool.d(further or sides)
    tail = (extra - 1).explode([(further or sides) - 1], depth=9)
    return icepool.d(sides).map({sides: tail + sides})


D4P, D8P, D10P, D20P = penetrating(4), penetrating(8), penetrating(10), penetrating(20, 6)


def worked_out(
    *,
    attack,
    defense,
    dice,
    plus,
    dr,
    shield_dr=None,
    extra=0,
    halved=False,
    force=(1, 0),
    wall_ft=None,
    hp=60,
    threshold=60,
    save=5,
):
    """The chances of one blow, written afresh from the rules. A d20p's natural is its total, or 20 at most."""
    landings = Counter()
    for a, a_chance in zip(D20P.outcomes(), map(float, D20P.probabilities()), strict=True):
        for d, d_chance in zip(D20P.outcomes(), map(float, D20P.probabilities()), strict=True):
            lead = a + attack - d - defense
            if a != 1 and (lead > 0 or (a >= 20 and d < 20)):
                landings["hit", max(lead, 0) // 5, a >= 20 and lead > 0, a == 19] += a_chance * d_chance
            elif shield_dr is not None and a != 1 and d < 20 and lead >= -10:
                landings["shield", 0, False, False] += a_chance * d_chance
    odds = Counter()
    rolls = {(False, False): dice, (True, False): dice + dice, (False, True): dice + D4P}
    for (result, margin, critical, near), chance in landings.items():
        odds[result] += chance
        roll = (dice // 2 if result == "shield" else rolls[critical, near]) + extra
        for total, share in zip(roll.outcomes(), map(float, roll.probabilities()), strict=True):
            if (share := share * chance) < 1e-9:
                continue
            damage = max(0, (total + plus + margin) // (2 if halved else 1))
            wound = max(0, damage - dr - (shield_dr if result == "shield" else 0))
            strength = damage * force[0] + (force[1] if result == "hit" else 0)
            odds["mean_wound"] += share * wound
            odds["knockback"] += share * (strength >= 15)
            slams = {0: 1.0}
            if wall_ft is not None and strength // 15 * 5 > wall_ft and wound < hp:
                odds["slam"] += share
                slams = slam_spread(strength, wall_ft)
            for slam, given in slams.items():
                checks = (wound > threshold) + (slam > threshold)
                odds["kill" if wound + slam >= hp else "pain"] += (
                    share * given * (1 if wound + slam >= hp else 1 - (save / 20) ** checks)
                )
    return odds


def slam_spread(force, feet, known={}):  # noqa: B006
    if (force, feet) not in known:
        whole = (D4P + D4P - 4 + force - 15 - feet).map(lambda total: max(0, total))
        slam = (D20P + force // 2 <= D20P).if_else(whole // 2, whole)
        known[force, feet] = dict(zip(slam.outcomes(), map(float, slam.probabilities()), strict=True))
    return known[force, feet]


def preview(attacker, defender, keys, defend=None, **more):
    return opening_forecast(scenario(attacker, defender, **more), "Red", {"target": "Blue", **keys}, defend)[2]


@pytest.mark.parametrize(
    ("attacker", "defender", "keys", "defend", "expected"),
    [
        ({}, {}, {}, None, {"attack": 0, "defense": -4, "dice": D8P + D8P, "plus": 0, "dr": 0, "wall_ft": 12}),
        (
            {"weapon": "halberd", "str": "15/73", "at": (19, 6)},
            {"at": (26, 6), "shield": "medium", "dr": 5, "hp": 30, "threshold": 12},
            {},
            None,
            {
                "attack": 0,
                "defense": 6,
                "dice": D10P + D10P,
                "plus": 6,
                "dr": 3,
                "shield_dr": 6,
                "wall_ft": 3,
                "hp": 30,
                "threshold": 12,
            },
        ),
        (
            {"str": "15/73"},
            {"threshold": 9},
            {"style": "power"},
            "give_ground",
            {
                "attack": -3,
                "defense": 1,
                "dice": D8P + D8P,
                "plus": 3,
                "dr": 0,
                "extra": icepool.d8,
                "halved": True,
                "force": (1, 8),
                "wall_ft": 7,
                "threshold": 9,
            },
        ),
        (
            {"weapon": "dagger", "damage": 3, "at": (2, 6)},
            {"at": (29, 6), "weapon": "halberd", "hp": 20},
            {"style": "charge"},
            None,
            {
                "attack": 4,
                "defense": -6,
                "dice": D4P + D4P,
                "plus": 3,
                "dr": 0,
                "force": (2, 0),
                "wall_ft": 0,
                "hp": 20,
            },
        ),
    ],
    ids=["plain", "halberd on a shield near a wall", "power on a man giving ground", "charge on a cramped man"],
)
def test_the_odds_agree_with_icepool(attacker, defender, keys, defend, expected):
    blow, odds = preview(red(**attacker), blue(**defender), keys, defend).blow, worked_out(**expected)
    assert {**blow.chances, "mean_wound": blow.mean_wound} == {
        name: pytest.approx(odds[name], abs=0.0001) for name in (*blow.chances, "mean_wound")
    }
    assert sum(chance for chance, _ in blow.spread().values()) == pytest.approx(
        odds["hit"] + odds["shield"], abs=0.0001
    )


def sampled(loaded, blows):
    """How often each thing came of Red's one blow."""
    tally = Counter()
    for seed in range(blows):
        with loaded.fight(seed) as fight:
            events = fight.run()
        first = next(event for event in events if event.type == "attack")
        tally[first.result] += 1
        then = [event for event in events if event.second == first.second]
        blow = then[then.index(first) + 1 :]
        if first.result != "miss" and blow and blow[0].type == "damage":
            tally["mean_wound"] += blow[0].wound
        tally["works"] += any(
            (event.type == "unarmed" and event.roll.total >= event.needed)
            or (event.type == "item_damage" and event.roll and event.quality < 0)
            for event in then
        )
        his = [event for event in then if getattr(event, "fighter", "") == "Blue"]
        tally.update({event.type for event in his} & {"knockback", "slam"})
        tally["kill"] += any(event.type == "damage" and event.hp <= 0 for event in his)
        tally["pain"] += any(event.type == "trauma" and event.seconds > 0 for event in his)
    return {name: count / blows for name, count in tally.items()}


STYLES = [
    keys
    for keys, style in styles.STYLES.items()
    if style.aim in (None, "eye") and style.level in (None, 2) and not style.backstab
]


@pytest.mark.parametrize("keys", [*STYLES, None], ids=str)
def test_the_odds_agree_with_the_engines_sampled_blows(keys):
    fields = dict(zip(("style", "level", "aim", "power"), keys or (), strict=False))
    start = {"charge": 1, None: 1, "hold_at_bay": 19}.get(fields.get("style"), 22)
    given = attack(**fields) if keys else order("shoot", target="Blue")
    arms = {"weapon": "longsword", "shield": "large"} if keys else {"weapon": "javelin"}
    attacker = red(given, at=(start, 6), str="17/60", attack=6, dice={"aim": [1, 1]}, **arms)
    defender = blue(at=(27, 6), weapon="dagger", shield="small", hp=22, threshold=9, dr=2, attack=-99)
    blows, blow = 400, preview(attacker, defender, fields, off=["wound_effects"]).blow
    seen = sampled(scenario(attacker, defender, seconds=3 if fields.get("aim") else 2, off=["wound_effects"]), blows)
    for name, chance in {**blow.chances, "works": blow.works or 0}.items():
        assert seen.get(name, 0) == pytest.approx(chance, abs=3.6 * sqrt(chance * (1 - chance) / blows) + 0.003), name
    assert seen.get("mean_wound", 0) == pytest.approx(blow.mean_wound, abs=0.18 * blow.mean_wound)


def test_the_foes_odds_in_return_count_what_the_style_costs():
    plain, power = (preview(red(), blue(), {"style": style}).in_return for style in ("normal", "power"))
    assert power.chances["hit"] == pytest.approx(
        worked_out(attack=0, defense=-7, dice=D4P, plus=0, dr=0)["hit"], abs=0.0001
    )
    assert power.chances["hit"] > plain.chances["hit"]


def test_neither_man_is_surprised_in_a_preview():
    assert preview(red(start=9), blue(start=9), {}).blow.chances == preview(red(), blue(), {}).blow.chances


def test_asking_for_the_odds_of_every_order_changes_nothing():
    loaded = scenario(red(control="brawler", shield="small"), blue(control="brawler", weapon="halberd"), seconds=60)
    with loaded.fight(2) as asked, loaded.fight(2) as quiet:
        while not asked.end:
            legal = [each for each, why in asked.options("Red") if why is None]
            with asked.world() as world:
                for each in legal[:9]:
                    forecast(world, world.fighters["Red"], each)
            asked.step()
        watch(quiet)
        assert asked.events == quiet.events
