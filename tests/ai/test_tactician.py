import pytest

from tactics.ai.tactician import Tactician
from tactics.engine.fight import Fight
from tactics.engine.state.order import Order
from tests.arena import attack, blue, man, move, order, play, red, scenario, watch
from tests.random_fights import random_scenario

STRONG = {"str": "15/73", "hp": 55, "attack": 3}


def tactician(**keys):
    return red(**{"control": "tactician", **STRONG, **keys})


def chosen(story):
    return story.values("reason", "do", fighter="Red")


def test_he_gives_ground_and_says_why():
    story = play(tactician(), blue(**STRONG), seconds=1)
    assert story.values("stance", "stance") == ["give_ground"]
    assert "Red (defend): giving ground is worth it while there is room" in story.log


def test_he_gets_his_back_off_the_wall_before_the_next_blow():
    foe = blue(at=(12, 6), knockback_size="huge", **STRONG)
    story = play(tactician(at=(1, 6), weapon="halberd", dice={"attack": [2]}), foe, seconds=17)
    assert story.values("space", "penalty", fighter="Red") == [2, 0]


def test_he_circles_until_a_polearms_back_is_to_the_wall():
    foe = blue(at=(20, 29), weapon="halberd", knockback_size="huge", **STRONG)
    story = play(tactician(at=(12, 27), dice={"attack": [2]}), foe, size=(60, 30), seconds=10)
    assert story.values("space", "penalty", fighter="Blue") == [2]


QUAY = f"{'.' * 60}\n" * 30 + f"{'v' * 60}\n" * 6


def test_he_turns_a_foes_back_to_the_edge_and_rushes_him_over():
    foe = blue(at=(30, 28), dr=20)
    story = play(
        tactician(at=(23, 28), start=1, attack=12, damage=6),
        foe,
        rows=QUAY,
        seconds=24,
        off=["called_shots", "strike_weapon"],
    )
    assert story.values("attack", "style")[-1] == "bull_rush"
    assert story.values("out", "fighter", "reason") == [("Blue", "fell")]


@pytest.mark.parametrize(("floor_ft", "rushes"), [(20, True), (40, False)])
def test_he_rushes_an_equal_who_stands_near_the_edge(floor_ft, rushes):
    strong = tactician(at=(12, 2), str="15/73", start=2)
    story = play(strong, blue(at=(17, 2), start=2), rows=f"{'.' * floor_ft}vvvv\n" * 4, seconds=2)
    assert (story.values("attack", "style", fighter="Red") == ["bull_rush"]) == rushes


def test_he_gets_his_own_back_away_from_the_edge():
    foe = blue(attack("Red", second=11), at=(30, 22), start=11, knockback_size="huge", hp=200, str="18/00")
    story = play(tactician(at=(30, 29), dice={"attack": [2]}), foe, rows=QUAY, seconds=10)
    assert story.at("Red")[1] <= story.at("Blue")[1] + 2


def test_he_leads_a_foe_who_follows_him_to_the_edge():
    foe = blue(at=(36, 16), control="brawler", dice={"attack": [2]}, **STRONG)
    story = play(tactician(at=(30, 18), dice={"attack": [2]}), foe, rows=QUAY, seconds=10)
    assert any("he leads Blue" in line for line in story.log)
    assert story.at("Blue")[1] >= 20


def test_he_holds_back_a_blow_that_can_wait_until_he_has_his_foe_at_the_wall():
    orders = order("defend", with_="give_ground"), attack("Red", repeat=True)
    foe = blue(*orders, at=(16, 7), dice={"attack": [18], "damage": [6, 6]}, **STRONG)
    story = play(tactician(at=(8, 4), start=2, hp=90), foe, size=(24, 14), seconds=8, off=["called_shots"])
    assert chosen(story) == ["defend", "wait", "move", "move", "attack"]
    assert story.values("attack", "second", fighter="Red") == [5]
    assert "give_ground" not in story.values("move", "cause", fighter="Blue")


def test_he_lets_a_foe_come_to_the_edge():
    story = play(tactician(at=(5, 28)), blue(at=(58, 8), control="brawler", **STRONG), rows=QUAY, seconds=3)
    assert any("he lets Blue come to better ground" in line for line in story.log)


@pytest.mark.parametrize(("carried", "style"), [([], "grab"), (["dagger"], "normal")])
def test_he_grabs_a_halberdier_only_if_that_man_has_nothing_shorter_to_draw(carried, style):
    foe = blue(weapon="halberd", carried=carried, hp=200, str="15/73", knockback_size="huge")
    grabber = tactician(hp=90, weapon="dagger", knockback_size="huge")
    story = play(grabber, foe, size=(200, 200), seconds=1, off=["called_shots", "power_attack"])
    assert (story.values("attack", "style", fighter="Red")[0] == "grab") == (style == "grab")


def test_he_does_not_grab_a_man_whom_his_next_blow_would_knock_free():
    foe = blue(weapon="halberd", hp=90, str="15/73")
    story = play(tactician(hp=90, weapon="halberd"), foe, size=(200, 200), seconds=1)
    assert story.values("attack", "style", fighter="Red") == ["normal"]


def test_in_the_open_he_draws_off_and_charges_a_man_who_follows_at_a_jog():
    foe = blue(order("defend", with_="give_ground"), attack("Red", repeat=True), at=(135, 20), **STRONG)
    story = play(tactician(at=(100, 20), start=2), foe, size=(200, 40), seconds=8)
    assert "Red (move): he draws off, to turn and charge Blue" in story.log
    assert story.values("attack", "style", fighter="Red") == ["charge"]


def test_he_does_not_draw_off_with_a_wall_close_behind_him():
    story = play(tactician(at=(8, 6), start=2), blue(attack("Red"), at=(43, 6), **STRONG), size=(50, 12), seconds=4)
    assert not any("draws off" in line for line in story.log)


def test_he_strikes_a_surprised_man_before_he_wakes_rather_than_walk_round_him():
    story = play(tactician(at=(5, 7), weapon="halberd"), blue(at=(19, 7), weapon="halberd", start=2), size=(24, 14))
    assert story.values("attack", "second", fighter="Red")[0] == 1


def test_he_does_not_strike_early_by_drawing_a_dagger_and_picking_his_halberd_up():
    foe = blue(at=(10, 6), hp=200, knockback_size="huge")
    armed = tactician(at=(5, 6), weapon="halberd", carried=["dagger"], start=1)
    with scenario(armed, foe, seconds=30, off=["called_shots"]).fight(1) as fight:
        fight.run(1)
        fight.give("Red", Order(do="draw", weapon="dagger"))
        fight.run(12)
    weapons = [event.weapon for event in fight.events if event.type == "attack" and not event.free]
    assert weapons[:2] == ["halberd", "dagger"]


def test_he_raises_the_alarm_only_if_his_friends_gain_more_than_he_loses():
    def alarms(start):
        friends = [man(f"F{y}", (3, y), side="red", start=start) for y in (2, 10)]
        return play(tactician(), *friends, blue(start=9), seconds=1).all("alarm")

    assert (bool(alarms(5)), bool(alarms(2))) == (True, False)


def test_he_goes_for_the_foe_who_is_badly_hurt():
    foes = blue(at=(15, 6), **STRONG), man("Hurt", (15, 16), side="blue", wounds=[45], **STRONG)
    assert play(tactician(at=(10, 6)), *foes, size=(40, 30), seconds=2).values("attack", "target") == ["Hurt"]


def test_his_archer_steps_into_a_nearer_range_band_to_shoot_and_out_of_it_to_be_shot_at():
    foe = blue(order("shoot", target="Red", repeat=True), at=(80, 6), weapon="longbow", dice={"attack": [2, 2]})
    story = play(tactician(at=(15, 6), weapon="longbow", start=5), foe, size=(90, 12), seconds=13)
    ranges = [shot["attack_roll"]["modifiers"].get("range", 0) for shot in story.all("attack")]
    assert ranges == [-4, 0, -4]


def test_he_calls_the_eye_of_a_man_whose_armor_stops_everything_else():
    story = play(tactician(attack=12), blue(dr=30, knockback_size="huge"), seconds=8)
    assert story.values("aim", "aim") == ["eye"]


def test_he_strikes_at_the_weapon_of_a_man_whom_he_cannot_hurt():
    foe = blue(weapon="halberd", dr=40, hp=300, knockback_size="huge")
    story = play(
        tactician(weapon="battle axe", attack=12, damage=3, hp=300, knockback_size="tiny"),
        foe,
        seconds=1,
        off=["called_shots"],
    )
    assert story.values("attack", "style") == ["strike_weapon"]


def test_he_sets_his_spear_against_a_charge_and_stands_still():
    foe = blue(attack("Red", style="charge"), at=(110, 6), **STRONG)
    story = play(tactician(at=(5, 6), weapon="spear", start=2), foe, size=(120, 12), seconds=8)
    assert story.values("attack", "style", fighter="Red")[0] == "set"


def test_he_breaks_off_a_charge_at_a_man_who_sets_his_weapon_and_does_not_try_it_again():
    pikeman = blue(at=(200, 20), control="tactician", weapon="halberd", armor="plate mail", hp=300, threshold=300)
    charger = tactician(at=(100, 20), hp=300, threshold=300, start=2)
    story = play(charger, pikeman, size=(300, 40), seconds=60)
    reasons = story.values("reason", "why", fighter="Red")
    broken_off = reasons.index("Blue sets his weapon, so he comes on with care")
    assert reasons[broken_off - 1].startswith("charge")
    assert not [each for each in reasons[broken_off:] if "charge" in each]
    assert not story.all("attack", style="set")


@pytest.mark.parametrize("seed", range(4))
def test_a_beast_fights_by_instinct(seed):
    wolf = {"name": "Wolf", "template": "dire wolf", "at": [5, 6]}
    with scenario(wolf, blue(control="brawler", hp=40), seconds=60).fight(seed) as fight:
        fight.run()
    orders = [each.order for each in fight.inputs if each.type == "order" and each.fighter == "Wolf"]
    assert {each.style for each in orders} <= {None, "normal", "aggressive", "charge", "bull_rush", "punch"}
    assert "parry" not in {each.do for each in orders}


@pytest.mark.parametrize(("mine", "his", "presses"), [("dagger", "halberd", True), ("halberd", "dagger", False)])
def test_he_presses_only_when_the_trade_favors_him(mine, his, presses):
    slammer = tactician(at=(24, 6), weapon=mine, damage=20, attack=12)
    foe = blue(at=(29, 6), weapon=his, knockback_size="large", hp=150, threshold=150, damage=8)
    story = play(slammer, foe, seconds=3, off=["called_shots"])
    assert (bool(story.all("slam")), bool(story.all("press"))) == (True, presses)


@pytest.mark.parametrize(("carried", "deeds"), [([], []), (["dagger"], ["press", "draw"])])
def test_he_presses_a_halberdier_in_order_to_draw_his_own_dagger(carried, deeds):
    slammer = tactician(at=(21, 6), weapon="halberd", carried=carried, attack=12)
    foe = blue(at=(29, 6), weapon="halberd", str="15/73", hp=70, threshold=90, start=9)
    story = play(slammer, foe, seconds=5, off=["called_shots"])
    assert story.all("slam")
    assert [do for do in chosen(story) if do in ("press", "draw")] == deeds


@pytest.mark.parametrize(("foes_hp", "fetches"), [(14, True), (2, False)])
def test_he_goes_back_for_his_sword_if_a_dagger_will_hardly_finish_his_foe_in_time(foes_hp, fetches):
    orders = order("draw", weapon="dagger"), move((25, 20)), attack("Blue")
    stabber = red(*orders, at=(20, 20), carried=["dagger"], dice={"attack": [2], "defense": [15]}, **STRONG | {"hp": 5})
    foe = blue(attack("Red", 5), at=(31, 20), dice={"attack": [2], "defense": [15]}, **STRONG | {"hp": foes_hp})
    with scenario(stabber, foe, size=(60, 40), seconds=30).fight(1) as fight:
        fight.run(8)
        with fight.world() as world:
            orders = Tactician(fight.rules.hints).orders(world, world.fighters["Red"])
    assert ((orders[-1].to, orders[-1].why) == ((23, 20), "he goes back for the longsword")) is fetches


@pytest.mark.parametrize(("hp", "drawn"), [(22, ["dagger"]), (40, []), (60, [])])
def test_he_draws_a_dagger_to_finish_a_foe_but_not_one_who_needs_a_heavy_blow_or_two(hp, drawn):
    striker = tactician(at=(21, 20), weapon="halberd", carried=["dagger"], attack=12, hp=20)
    foe = blue(at=(29, 20), weapon="halberd", control="brawler", knockback_size="huge", hp=hp, threshold=90)
    story = play(striker, foe, size=(60, 40), seconds=3, off=["called_shots", "power_attack"])
    assert story.values("take", "item") == drawn


def test_pinned_with_a_pike_he_draws_his_dagger():
    presser = blue(attack("Red"), order("press", target="Red"), at=(24, 6), damage=10, feat_of_strength=20)
    story = play(tactician(at=(29, 6), weapon="pike", carried=["dagger"], start=3, hp=200), presser, seconds=4)
    assert story.values("take", "item") == ["dagger"]


@pytest.mark.parametrize(("attack_bonus", "guards"), [(-19, True), (10, False)])
def test_he_gives_up_a_blow_for_his_defense_only_when_the_blow_is_worth_less(attack_bonus, guards):
    friend = man("Friend", (25, 6), attack(repeat=True), side="red", **STRONG)
    foe = blue(attack("Red", second=2), start=2, knockback_size="huge", **STRONG)
    story = play(tactician(attack=attack_bonus, start=2, weapon="mace"), foe, friend, seconds=3, size=(60, 12))
    assert bool(story.all("state", state="parrying") or story.all("attack", "Red", style="defensive")) == guards


GAP = f"{'.' * 10}#{'.' * 39}\n" * 5 + f"{'.' * 50}\n" * 3 + f"{'.' * 10}#{'.' * 39}\n" * 5


def test_outnumbered_he_holds_a_doorway_while_they_come():
    foes = [man(f"B{y}", (45, y), side="blue", control="brawler", walk=2.5) for y in (2, 6, 10)]
    story = play(tactician(at=(10, 6), start=2), *foes, rows=GAP, seconds=5)
    assert (story.at("Red"), set(chosen(story))) == ((10, 6), {"wait"})


def test_outnumbered_he_goes_back_to_a_doorway():
    foes = [man(f"B{y}", (48, y), side="blue", control="brawler", walk=2.5) for y in (2, 6, 10)]
    story = play(tactician(at=(18, 2), start=2), *foes, rows=GAP, seconds=5)
    x, y = story.at("Red")
    assert (7 <= x <= 10, 6 <= y <= 7) == (True, True)


def test_but_he_does_not_wait_for_foes_who_are_not_coming():
    foes = [man(f"B{y}", (45, y), side="blue") for y in (2, 6, 10)]
    assert play(tactician(at=(10, 6)), *foes, rows=GAP, seconds=6).all("attack", "Red")


def test_he_holds_a_shorter_weapon_at_bay_when_that_is_worth_more():
    story = play(
        tactician(at=(5, 6), weapon="spear", str=None, attack=9),
        blue(weapon="dagger", damage=20, hp=60, attack=-4, knockback_size="huge"),
        seconds=2,
        off=["called_shots"],
    )
    assert story.values("attack", "style") == ["hold_at_bay"]


def test_he_shoots_at_the_foe_who_has_no_cover():
    rows = f"{'.' * 60}\n" * 2 + f"{'.' * 20}o{'.' * 39}\n" * 3 + f"{'.' * 60}\n" * 9
    story = play(
        tactician(at=(1, 3), weapon="longbow"),
        blue(at=(30, 3)),
        man("Open", (40, 12), side="blue"),
        rows=rows,
        seconds=1,
    )
    assert story.values("attack", "target") == ["Open"]


@pytest.mark.parametrize("seed", range(3))
def test_his_archer_stays_where_an_ogre_cannot_get_at_him(seed):
    rows = f"{'.' * 29}#{'.' * 19}\n" * 8 + f"{'.' * 49}\n" * 3 + f"{'.' * 29}#{'.' * 19}\n" * 8
    archer, ogre = ({"name": kind, "template": kind, "at": at} for kind, at in (("archer", [45, 9]), ("ogre", [9, 9])))
    with scenario(archer, ogre, rows=rows, seconds=600).fight(seed) as fight:
        fight.run()
    assert {event.fighter for event in fight.events if event.type == "attack"} == {"archer"}
    assert fight.end.winner == "archer"


def test_his_archer_is_on_the_move_when_a_shot_comes():
    foe = blue(order("shoot", 6, target="Red", repeat=True), at=(50, 6), weapon="longbow", start=6)
    story = play(tactician(at=(5, 6), weapon="longbow", dice={"attack": [2]}), foe, size=(60, 12), seconds=6)
    assert [line.split("[")[0] for line in story.log if line.startswith("defense")][-1] == "defense d20p"


def test_he_runs_after_a_foe_who_runs():
    story = play(tactician(at=(5, 6)), blue(move((190, 6), pace="run"), at=(25, 6)), size=(200, 12), seconds=5)
    assert "sprint" in story.values("move", "pace", fighter="Red")


def test_he_does_not_stand_in_the_way_of_a_friends_retreat():
    friend = man("Friend", (30, 20), order("defend", with_="give_ground"), side="red")
    foe = blue(attack("Friend", repeat=True), at=(35, 20), knockback_size="huge", hp=200)
    story = play(tactician(at=(27, 20), weapon="halberd", dice={"attack": [2]}), friend, foe, size=(70, 40), seconds=11)
    assert story.values("move", "second", fighter="Friend", cause="give_ground") == [11]


def test_in_a_corridor_he_gives_the_man_in_front_room_at_his_back():
    front = man("Front", (12, 1), attack(), side="red", weapon="halberd", attack=-9)
    story = play(tactician(at=(8, 1)), front, blue(at=(19, 1)), size=(30, 2))
    assert (story.at("Red"), story.view.fighters["Front"].penalty) == ((3, 1), 0)


def test_he_relieves_a_friend_who_is_badly_hurt():
    front = man("Front", (12, 1), side="red", wounds=[50])
    assert play(tactician(at=(3, 1)), front, blue(move((19, 1)), at=(19, 1)), size=(30, 2)).values(
        "move", "fighter", cause="swap"
    ) == ["Red", "Front"]


def test_he_is_told_nothing_of_future_dice():
    def first_orders(faces):
        with scenario(tactician(dice={"attack": faces}), blue(dice={"defense": faces})).fight(faces[0]) as fight:
            fight.run(1)
            return [each for each in fight.inputs if each.type == "order"]

    assert first_orders([2]) == first_orders([18]) != []


@pytest.mark.parametrize("seed", range(2, 12))
def test_tacticians_never_stall_and_jumping_changes_nothing(seed):
    loaded = random_scenario(seed, seconds=900, one_region=True)
    controllers = {each.name: Tactician(loaded.rules.hints) for each in loaded.setup.entrants}
    with (
        Fight(loaded.setup, loaded.rules, controllers, seed) as stepped,
        Fight(loaded.setup, loaded.rules, controllers, seed) as jumped,
    ):
        watch(stepped)
        jumped.run()
        assert stepped.end.reason in ("last_side", "all_out")
        assert stepped.events == jumped.events


def test_with_a_dagger_he_does_not_spend_a_foes_surprise_in_aiming_at_the_eye():
    knifeman = {"weapon": "dagger", "armor": "leather"}
    story = play(tactician(**knifeman), blue(start=3, **STRONG, **knifeman), seconds=1)
    assert story.values("attack", "second", fighter="Red") == [1]
