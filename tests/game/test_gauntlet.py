import pytest

from tactics.common.errors import InputError
from tactics.engine.state.inputs import Ruled, Ruling
from tactics.files.scenario import scenario_from
from tactics.files.sources import Source
from tactics.game.gauntlet import FIGHTS, Gauntlet, Hurts, Result, stage_scenario
from tactics.game.gauntlet_plan import Stage, content, plan_of, typed_seed
from tactics.grid.geometry import distance_ft


def won(health=50, throws=0, second_try=False, **wounds):
    survivors = {name: Hurts(wounds=each) for name, each in wounds.items()}
    return Result(won=True, survivors=survivors, health=health, throws=throws, second_try=second_try)


def own(gauntlet):
    return {each.name: each for each in gauntlet.scenario().setup.entrants if each.side == "you"}


def test_a_seed_means_one_gauntlet_everywhere():
    plan = plan_of(3)
    assert plan.hero.fighter["name"] == "Aldric"
    assert [(each.ground.map, each.band.name, each.dice_seed) for each in plan.stages] == [
        ("crypt", "Two brigands", 31),
        ("corridor", "Three goblins", 32),
        ("quay", "A bugbear", 33),
        ("forge", "A bugbear and two goblins", 34),
        ("bridge", "The black knight", 35),
    ]
    assert (plan.gear[1].name, plan.companions[1].fighter["name"]) == ("A fencer's gloves", "Wren")


def test_every_gauntlet_has_each_kind_of_ground_no_map_twice_and_no_reward_twice():
    for plan in map(plan_of, range(200)):
        assert {each.ground.kind for each in plan.stages} == {"walls", "drops", "hazards", "doors"}
        assert len({each.ground.map for each in plan.stages}) == FIGHTS
        assert len({each.name for each in plan.gear[: FIGHTS - 1]}) == FIGHTS - 1
        assert len({each.fighter["name"] for each in plan.companions[: FIGHTS - 1]}) == FIGHTS - 1


def check_valid(scenario):
    """Loaded afresh, as from an autosave, it has no fault; and the sides start apart and off hazards."""
    again = scenario_from(Source(scenario.path, scenario.document, "toml"))
    assert (again.notes, again.document) == ((), scenario.document)
    entrants, terrain = again.setup.entrants, again.setup.terrain
    assert not any(terrain.hazard_under(each.at, each.recruit.body.body_ft) for each in entrants)
    assert min(distance_ft(a.at, b.at) for a in entrants for b in entrants if a.side != b.side) >= 6
    assert len({terrain.plan.footing(2).region(each.at) for each in entrants}) == 1


@pytest.mark.parametrize("ground", content().ground, ids=lambda ground: ground.map)
def test_each_ground_holds_the_largest_party_and_the_largest_foes(ground):
    party = [content().hero[0].fighter, *(each.fighter for each in content().companion[:4])]
    for band in (content().round[-1].band[0], content().round[-1].band[-1]):
        check_valid(stage_scenario("Test", Stage(ground, band, "brawler", 1), party))


@pytest.mark.parametrize("seed", range(3))
def test_every_fight_of_a_gauntlet_is_valid_whatever_is_chosen(seed):
    gauntlet = Gauntlet(seed=seed)
    for number in range(FIGHTS):
        check_valid(gauntlet.scenario())
        survivors = {each["name"]: [3] for each in gauntlet.party(number)}
        gauntlet = gauntlet.after(won(**survivors)).rewarded(("gear", "companion", "rest")[(seed + number) % 3])
    assert (gauntlet.is_over, gauntlet.wins, gauntlet.rewards()) == (True, FIGHTS, [])


def test_all_the_gear_and_every_band_and_companion_can_be_loaded():
    known = content()
    bands = [band for each in known.round for band in each.band]
    heroes = [hero.fighter | gear.keys for hero in known.hero for gear in hero.gear]
    for number in range(max(len(bands), len(heroes))):
        party = [heroes[number % len(heroes)], known.companion[number % len(known.companion)].fighter]
        assert (
            stage_scenario("Test", Stage(known.ground[0], bands[number % len(bands)], "brawler", 1), party).notes == ()
        )


def test_wounds_carry_over_unless_he_rests_and_gear_and_companions_stay():
    hurt = Gauntlet(seed=3).after(won(Aldric=[7, 3]))
    assert "10 hit points" in hurt.rewards()[0].about
    assert [own(hurt.rewarded(kind))["Aldric"].recruit.hp for kind in ("rest", "gear", "companion")] == [64, 54, 54]
    third = hurt.rewarded("companion").after(won(Aldric=[7, 3, 4], Osric=[2])).rewarded("gear")
    assert {name: each.recruit.hp for name, each in own(third).items()} == {"Aldric": 50, "Osric": 20}
    assert (third.fallen(), third.after(won(Aldric=[])).fallen()) == ([], ["Osric"])
    fourth = third.after(won(Aldric=[7, 3, 4])).rewarded("rest")
    assert (list(own(fourth)), own(fourth)["Aldric"].entry.bonus["gloves"].speed) == (["Aldric"], -2)


def test_a_fallen_hero_whose_companion_wins_goes_on_with_a_quarter_of_his_hit_points():
    gauntlet = Gauntlet(seed=3).after(won(Aldric=[])).rewarded("companion")
    scenario = gauntlet.scenario("brawler")
    slain = [Ruled(1, Ruling(fighter=name, hp=0)) for name in ("Aldric", *scenario.setup.sides["foes"])]
    with scenario.fight(1, slain) as fight:
        fight.run()
        result = gauntlet.result_of(scenario, fight, rewound=False)
    assert (result.won, result.health, result.points(2)) == (True, 0, 200)
    assert own(gauntlet.after(result).rewarded("gear"))["Aldric"].recruit.hp == 16


def test_the_score():
    assert won(health=80, throws=2).points(3) == 300 + 80 + 50
    assert won(health=80, throws=9).points(1) == 100 + 80 + 100
    assert won(health=81, second_try=True).points(1) == 91


def test_a_lost_fight_ends_the_gauntlet_and_of_two_endings_the_better_stands():
    loss = Result(won=False, survivors={}, health=0, throws=3, second_try=False)
    lost = Gauntlet(seed=3).after(loss)
    assert (lost.is_over, lost.score, lost.rewarded("rest")) == (True, 0, lost)
    saved = lost.after(won(second_try=True))
    assert (saved.is_over, saved.score, saved.after(loss)) == (False, 75, saved)


def test_a_typed_seed():
    assert [typed_seed(each) for each in ("4821", " 0042 ", "#7")] == [4821, 42, 7]
    for wrong in ("", "abc", "-1", "1000000", "1.5"):
        with pytest.raises(InputError, match="whole number from 0 to 999999"):
            typed_seed(wrong)
