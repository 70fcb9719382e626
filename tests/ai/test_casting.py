"""The tactician with spells that he has never seen: each is made up here."""

from tests.arena import attack, blue, man, order, play, red

BOMB = {"name": "bomb", "seconds": 1, "range": 60, "area": {"burst": 6}, "damage": "6d6"}


def caster(*spells, **keys):
    return red(**{"at": (4, 10), "control": "tactician", "spells": [each["name"] for each in spells], **keys})


def foe(name, at, *orders, **keys):
    return man(name, at, *orders, side="blue", **keys)


def fight(spells, *others, seconds=4, **keys):
    return play(caster(*spells, **keys), *others, spell=spells, size=(50, 20), seconds=seconds)


def test_he_aims_a_burst_where_it_takes_in_most_foes():
    story = fight([BOMB], foe("Lone", (16, 3)), foe("One", (30, 8)), foe("Two", (30, 17)))
    assert sorted(story.values("damage", "fighter", cause="spell")) == ["One", "Two"]
    assert story.values("reason", "why", do="cast")[0] == "bomb takes in 2 foes and no friend"


def test_he_spares_a_friend_who_stands_beside_the_foe():
    story = fight([BOMB], foe("One", (30, 10)), man("Friend", (25, 10), side="red"))
    assert story.values("damage", "fighter", cause="spell") == ["One"]


def test_he_keeps_a_spell_that_could_only_hurt_his_own_side_as_much():
    storm = BOMB | {"area": {"burst": 60}}
    assert not fight([storm], foe("One", (30, 10)), man("Friend", (25, 10), side="red")).all("cast")


def test_he_throws_a_foe_toward_the_wall():
    shove = {"name": "shove", "seconds": 0, "range": 60, "area": {"burst": 5}, "force": 35}
    assert fight([shove], foe("One", (25, 3))).values("knockback", "stopped_by")[:1] == ["wall"]


def test_he_heals_the_fallen_friend_and_not_the_unhurt_one():
    mend = {"name": "mend", "seconds": 1, "heal": "4d6"}
    friends = man("Well", (4, 15), side="red"), man("Down", (16, 10), side="red", wounds=[62])
    story = fight([mend], *friends, foe("One", (48, 2)), seconds=6)
    assert story.values("wake", "fighter") == ["Down"]


def test_he_blesses_his_side_once_and_picks_the_foe_who_is_not_immune():
    zeal = {"name": "zeal", "area": {"burst": 20}, "only": "friends", "modifiers": {"attack": 3}, "uses": 5}
    doze = {"name": "doze", "range": 60, "save": "mental", "state": "asleep"}
    foes = foe("Proof", (40, 8), saves={"mental": "immune"}), foe("Weak", (45, 12))
    story = fight([zeal, doze], man("Friend", (10, 10), side="red"), *foes, seconds=6)
    assert sorted(story.values("cast", "spell", "target", stage="done")) == [("doze", "Weak"), ("zeal", "Red")]


def test_he_does_not_begin_a_long_spell_that_a_sure_blow_would_ruin():
    slow = {"name": "slow", "seconds": 8, "range": 60, "damage": "4d6"}
    story = play(
        caster(slow, at=(12, 6), start=2),
        blue(attack("Red", repeat=True), attack=15, weapon="dagger"),
        spell=[slow],
        seconds=3,
    )
    assert not story.all("cast")


def test_a_held_brawler_tries_to_slip_out():
    glue = {"name": "glue", "seconds": 0, "range": 60, "state": "held"}
    story = fight([glue], foe("One", (45, 10), control="brawler"))
    assert story.values("resist", "fighter", "slipping")[:1] == [("One", True)]


def test_he_casts_on_when_poison_fells_the_foe_beside_him_before_anyone_acts():
    """The rot does 3 at second 1 and 3 more as second 3 begins, which leaves Near exactly 0."""
    rot = {"name": "rot", "seconds": 0, "range": 60, "damage": "d6", "lasts": 10, "every": 2}
    friend = man("Friend", (4, 2), order("cast", spell="rot", target="Near"), side="red", spells=["rot"])
    fighters = caster(BOMB, start=3), friend, foe("Near", (9, 10), hp=6), foe("Far", (40, 10))
    story = play(*fighters, spell=[BOMB, rot], size=(50, 20), seconds=3)
    assert story.values("damage", "second", "hp", fighter="Near") == [(1, 3), (3, 0)]
    assert story.values("cast", "second", "spell", fighter="Red") == [(3, "bomb")]
