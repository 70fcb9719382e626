import pytest

from tactics.ai.backs import back_of
from tactics.ai.depth import TACTICIAN
from tactics.ai.duelling.duel import Duel
from tactics.ai.position.sidestep import best_step
from tests.arena import attack, man, order, play, scenario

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
    assert min(story.values("move", "second", fighter="Red")) == first["next"] - 2
    assert second["second"] == first["next"]


def test_only_when_badly_hurt_does_he_back_away_between_blows():
    def ends_at(wounds):
        busy = foe("Blue", (35, 30), attack("Friend", repeat=True), attack=-30, hp=200, knockback_size="huge")
        fighters = (
            tactician("Red", (30, 30), start=2, wounds=wounds),
            friend((40, 30)),
            busy,
            foe("Far", (75, 55), hp=200),
        )
        return play(*fighters, size=FIELD, seconds=6, off=["called_shots"]).at("Red")

    assert (ends_at([]), ends_at([20, 20])) == ((30, 30), (20, 30))


@pytest.mark.parametrize(("wall_ft", "steps"), [(3, True), (30, False)])
def test_he_steps_clear_of_a_wall_when_a_newcomer_is_about_to_strike(wall_ft, steps):
    guard = order("defend", with_="give_ground"), attack("Mark")
    red = man("Red", (wall_ft, 30), *guard, side="red", dice={"attack": [2]})
    mark, late = foe("Mark", (wall_ft, 22), attack("Friend")), foe("Late", (wall_ft + 8, 30), start=3)
    with scenario(red, friend((wall_ft, 14)), mark, late, size=FIELD).fight(1) as fight:
        fight.run(3)
        with fight.world() as world:
            red, mark, late = (world.fighters[name] for name in ("Red", "Mark", "Late"))
            step = best_step(Duel(world, red, mark, fight.rules.hints), TACTICIAN)
            assert (step and step.why) == ("he makes room for Late's blow" if steps else None)
            world.place(red, step.order.to if step else red.at)
            assert back_of(world, red, late, ()).room_ft >= 5
