import pytest

from tactics.ai.backs import back_of
from tactics.ai.depth import TACTICIAN
from tactics.ai.melee.scene import Scene
from tactics.ai.tactician import Tactician
from tests.arena import attack, man, move, order, play, scenario

STRONG = {"str": "15/73", "hp": 55, "attack": 3}
FIELD = (80, 60)


def tactician(name, at, **keys):
    return man(name, at, side="red", **{"control": "tactician", **STRONG, **keys})


def friend(at, *orders, **keys):
    return man("Friend", at, *orders, side="red", **keys)


def foe(name, at, *orders, **keys):
    return man(name, at, *orders, side="blue", **keys)


def reasons(story, name="Red"):
    return [(each["second"], each["do"]) for each in story.all("reason", name) if each["do"] != "defend"]


def test_of_two_who_could_raise_the_alarm_only_one_does():
    pair = tactician("Red", (10, 10)), tactician("Second", (10, 20))
    sleepers = [man(f"Sleeper {y}", (3, y), side="red", start=6) for y in (30, 40)]
    story = play(*pair, *sleepers, foe("Blue", (17, 20), start=9), size=FIELD, seconds=1)
    assert story.values("alarm", "fighter") == ["Red"]
    assert story.values("attack", "fighter") == ["Second"]


@pytest.mark.parametrize("fog", [False, True])
@pytest.mark.parametrize("control", ["script", "brawler"])
def test_he_raises_the_alarm_himself_if_the_friend_before_him_is_no_tactician(control, fog):
    sleepers = [man(f"Sleeper {y}", (3, y), side="red", start=6) for y in (30, 40)]
    pair = friend((10, 10), control=control), tactician("Red", (10, 20))
    story = play(*pair, *sleepers, foe("Blue", (17, 20), start=9), size=FIELD, fog=fog, seconds=1)
    assert story.values("alarm", "fighter") == ["Red"]


def test_he_joins_a_friend_against_one_of_two_foes_who_are_alike():
    def target(friends_foe, y):
        foes = foe("North", (36, 26)), foe("South", (36, 34))
        helper = friend((42, y), attack(friends_foe, repeat=True), attack=-30)
        story = play(tactician("Red", (30, 30), start=3), helper, *foes, size=FIELD, seconds=5)
        return story.values("attack", "target", fighter="Red")

    assert (target("North", 26), target("South", 34)) == (["North"], ["South"])


def test_he_strikes_a_foe_who_is_still_surprised_before_one_who_is_ready():
    foes = foe("Ready", (36, 26)), foe("Surprised", (40, 38), start=9)
    story = play(tactician("Red", (30, 30)), friend((5, 5)), *foes, size=FIELD, seconds=3)
    assert story.values("attack", "target", fighter="Red") == ["Surprised"]


def test_he_stands_off_from_a_foe_who_gave_ground_and_still_strikes_when_he_is_due():
    retreats = foe("Blue", (38, 30), order("defend", with_="give_ground"), hp=200, knockback_size="huge")
    story = play(
        tactician("Red", (30, 30), start=2),
        friend((5, 5)),
        retreats,
        foe("Far", (75, 55), hp=200),
        size=FIELD,
        seconds=13,
        off=["called_shots"],
    )
    first, second = story.all("attack", "Red")
    assert (first["second"] + 1, "wait") in reasons(story)
    assert min(story.values("move", "second", fighter="Red")) == first["next"]
    assert second["second"] == first["next"]


@pytest.mark.parametrize(("wounds", "ends_at"), [([], (29, 30)), ([20, 20], (24, 30))])
def test_only_when_badly_hurt_does_he_back_away_as_a_blow_falls_close_by(wounds, ends_at):
    busy = foe("Blue", (35, 30), attack("Friend", repeat=True), start=5, hp=200, knockback_size="huge")
    fighters = tactician("Red", (29, 30), start=2, wounds=wounds), friend((40, 30)), busy, foe("Far", (75, 55), hp=200)
    story = play(*fighters, size=FIELD, seconds=6, off=["called_shots"])
    assert story.at("Red") == ends_at


def test_between_blows_he_turns_to_a_foe_whom_a_friend_is_about_to_fell_and_so_strikes_again_sooner():
    tough = foe("Tough", (36, 30), hp=200, knockback_size="huge")
    doomed = foe("Doomed", (30, 54), move((30, 42)), hp=2)
    slayer = friend((24, 44), attack("Doomed"), start=4, attack=20)
    story = play(tactician("Red", (30, 30)), slayer, tough, doomed, size=FIELD, seconds=7, off=["called_shots"])
    assert "Red (attack): Doomed may fall now, and that would bring his own next blow sooner" in story.log
    assert story.values("attack", "second", "target", fighter="Red") == [(1, "Tough"), (7, "Tough")]


def test_he_strikes_the_foe_whom_he_can_reach_now_and_not_a_better_one_who_is_a_long_way_round():
    def first_blow(fence):
        rows = "\n".join("." * 34 + (fence if y > 1 else "." * 6) + "." * 40 for y in range(60))
        foes = foe("Near", (24, 30), hp=55), foe("Weak", (44, 30), hp=5)
        story = play(tactician("Red", (30, 30)), friend((5, 5)), *foes, rows=rows, seconds=1)
        return story.values("attack", "target", fighter="Red")

    assert (first_blow("." * 6), first_blow("o" * 6)) == (["Weak"], ["Near"])


def test_a_foe_is_foreseen_to_jog_straight_at_his_man_until_he_has_him_in_reach():
    foes = foe("Near", (44, 30)), foe("Far", (30, 55)), foe("Asleep", (20, 30), start=9), foe("Unseen", (70, 30))
    with scenario(man("Red", (30, 30), side="red"), friend((5, 5)), *foes, size=FIELD).fight(1) as fight:
        fight.run(1)
        with fight.world() as world:
            scene = Scene(world, world.fighters["Red"], fight.rules.hints, TACTICIAN)
    assert [each.name for each in scene.foes] == ["Asleep", "Near", "Far"]
    # A longsword strikes from 8 ft, and a jog is 10 ft.
    assert {each.name: way for each, way in scene.approaches.items()} == {
        "Near": ((38, 30), True),
        "Far": ((30, 45), False),
    }


@pytest.mark.parametrize(
    ("friends", "wall_ft", "why"),
    [
        (1, 3, "he goes where the coming blow will do least"),
        (0, 3, "he makes room for Late's blow"),
        (0, 30, None),
    ],
)
def test_he_steps_clear_of_a_wall_when_a_newcomer_is_about_to_strike(friends, wall_ft, why):
    guard = order("defend", with_="give_ground"), attack("Mark")
    red = man("Red", (wall_ft, 30), *guard, side="red", dice={"attack": [2]})
    mark, late = foe("Mark", (wall_ft, 22), attack("Red")), foe("Late", (wall_ft + 8, 30), start=3)
    mark["dice"] = {"attack": [2], "defense": [15]}
    with scenario(red, *[friend((70, 5))] * friends, mark, late, size=FIELD).fight(1) as fight:
        fight.run(3)
        with fight.world() as world:
            red, late = world.fighters["Red"], world.fighters["Late"]
            world.place(red, (wall_ft, 30))
            step = next((each for each in Tactician(fight.rules.hints).orders(world, red) if each.to), None)
            assert (step and step.why) == why
            world.place(red, step.to if step else red.at)
            assert back_of(world, red, late, ()).room_ft >= 5
