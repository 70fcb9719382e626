"""Each named effect of a talent, bundled or written by a user, and luck."""

import pytest

from tactics.ai.person import Person
from tactics.ai.script import ScriptReader
from tactics.engine.fight import Fight
from tactics.engine.state.inputs import Unanswered
from tests.arena import attack, blue, man, order, play, red, scenario
from tests.hackmaster.character.test_stat_blocks import refusal, report_of

OWN = [
    {"name": "shield focus", "modifiers": {"shield": 1}},
    {"name": "armor focus", "cancels": "armor initiative"},
    {"name": "armor specialization", "cancels": ["armor_speed"]},
    {"name": "two-weapon fighting", "cancels": "off hand"},
    {"name": "combat expertise", "halves": "defensive"},
    {"name": "cleave", "cleaves": True},
    {"name": "improved critical", "critical_from": 19},
]


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ({"talents": ["attack bonus", "damage bonus", "parry bonus"]}, {"attack": 1, "damage": 1, "defense": 1}),
        ({"talents": ["swift blade", "improved reach"]}, {"speed": 9, "reach": 4.5}),
        ({"talents": [{"name": "attack bonus", "weapon": "mace"}]}, {"attack": 0}),
        ({"talents": ["crack shot", "greased lightning"], "weapon": "sling"}, {"attack": 1, "speed": 9}),
        ({"talents": ["crack shot"], "carried": "sling"}, {"attack": 0}),
        ({"talents": ["hit point bonus"] * 2 + ["pain tolerant"], "threshold": None}, {"hp": 64, "threshold": 32}),
        ({"talents": ["armor focus", "armor specialization"], "armor": "plate mail"}, {"speed": 10, "initiative": 4}),
        ({"talents": "shield focus", "shield": "small"}, {"defense": 5}),
        (
            {"bonus": {"ring": {"dr": 1, "hp": 3, "threshold": 2, "reach": 0.5}}},
            {"dr": 1, "hp": 63, "threshold": 62, "reach": 4},
        ),
        ({"bonus": {"a": {"attack": 2, "weapon": "longsword"}, "b": {"attack": 5, "weapon": "mace"}}}, {"attack": 2}),
    ],
)
def test_talents_and_bonuses_change_the_sheet(keys, expected):
    figures = report_of(red(**keys), talent=OWN).figures
    assert {name: figures[name] for name in expected} == expected


def test_stout_takes_a_greater_force_and_awareness_a_smaller_die():
    story = play(
        red(attack(), damage=10), blue(talents="stout"), man("Sly", (2, 2), start=None, talents="improved awareness")
    )
    assert story.values("damage", "force") == [18] and not story.all("knockback")
    assert story.all("initiative")[0]["roll"]["rolls"][0]["die"] == "d10"


def test_tough_as_nails_checks_on_a_d12():
    story = play(red(attack()), blue(threshold=1, talents="tough as nails", dice={"trauma": [12]}))
    assert story.values("trauma", "seconds") == [35]
    assert "d12[12], needs 5 or less" in story.log


def test_a_shot_is_sighted_at_two_thirds_and_dodged_with_dex():
    shooter = red(order("shoot", target="Blue"), weapon="shortbow", at=(2, 6), talents="advanced sighting")
    [shot] = play(shooter, blue(at=(77, 6), dex=16, talents="dodge"), size=(80, 12)).all("attack")
    assert shot["attack_roll"]["modifiers"] == {"range": -4, "advanced sighting": 4}
    assert shot["defense_roll"]["modifiers"] == {"dodge": 4}


def test_precision_shortens_an_aim_and_halves_its_costs():
    aimer = red(attack(style="called", aim="head"), talents="precision combatant", dice={"aim": [3]})
    foes, own = play(aimer, blue(attack("Red", second=2), dice={"attack": [2]})).all("attack")
    assert foes["defense_roll"]["modifiers"] == {"no shield": -4, "aiming": -4, "precision combatant": 2}
    assert (own["second"], own["defense"]) == (4, 10 - 4 + 6 - 3)


def test_a_deceptive_defender_foils_first_attacks_and_aims():
    orders = attack(style="called", aim="body"), attack()
    story = play(red(*orders, attack=-20), blue(talents="deceptive defender"), seconds=20)
    assert story.values("attack", "second", "defense") == [(9, 6 + 2 + 4 + 1), (19, 6)]


def test_resolute_lends_hit_points_for_a_time():
    dice = {"check": [10], "heal": [5], "lasts": [1] * 5}
    story = play(red(attack()), blue(hp=5, threshold=1, talents="resolute", dice=dice), seconds=50)
    assert story.values("heal", "healed", "hp") == [(8, 5)]
    assert story.values("out", "second", "reason") == [(36, "wounds")]
    assert not story.all("trauma")
    assert play(red(attack()), blue(hp=5, talents="resolute", dice={"check": [11]})).values("out", "second") == [1]


def test_a_users_cleave_gives_one_free_attack_in_a_second():
    foes = [man(name, at, hp=1, side="them") for name, at in (("Blue", (17, 6)), ("B", (12, 1)), ("C", (12, 12)))]
    story = play(red(attack(), talents="cleave"), *foes, talent=OWN, size=(30, 14))
    assert story.values("attack", "target", "manner") == [("Blue", "normal"), ("B", "cleave")]
    assert story.values("out", "fighter") == ["Blue", "B"]


def test_a_users_improved_critical_and_combat_expertise():
    keys = {"talents": ["improved critical", "combat expertise"], "dice": {"attack": [19]}}
    story = play(red(attack(style="defensive", level=3), **keys), blue(), talent=OWN)
    assert story.values("attack", "attack", "naturals") == [(16, ["critical", "near_perfect"])]
    assert "natural 19: the dice are rolled twice" in story.log


def test_the_casting_talents():
    talents = ["combat casting", "mitigate spell fatigue", *["diminish spell fatigue"] * 2]
    mage = blue(
        order("cast", spell="warding skin", target="Blue"), spells="warding skin", talents=talents, **{"class": "mage"}
    )
    story = play(red(attack(second=2, repeat=True), weapon="claw", attack=-20), mage, seconds=7)
    assert story.values("attack", "second", "defense") == [(2, 6), (6, 6 - 3)]
    assert story.values("effect", "until", name="spell fatigue") == [3 + 5 + 2 - 2]


@pytest.mark.parametrize(("spell", "bonus"), [("slumber", 12), ("glamour", 6), ("dread", 0)])
def test_a_save_talent_helps_against_its_own_kind(spell, bonus):
    glamour = {"name": "glamour", "kind": "Illusion", "range": 40, "save": "mental", "state": "blind"}
    caster = red(order("cast", spell=spell, target="Blue"), spells=spell, at=(2, 6))
    story = play(caster, blue(talents=["sleep resistant", "illusion resistant"]), spell=[glamour], seconds=3)
    assert any(line.startswith("mental d20p[10]") and line.endswith(f"= {11 + bonus}") for line in story.log)


@pytest.mark.parametrize(
    ("keys", "talent", "message"),
    [
        ({"talents": "tuff hide"}, {}, "did you mean 'tough hide'"),
        ({"talents": ["dodge", "dodge"]}, {}, "dodge may be taken once"),
        ({"talents": "crack shot"}, {}, "for a missile weapon, which longsword is not"),
        ({}, {"cost": 5}, "it does nothing"),
        ({}, {"dr": 2}, "write modifiers = { dr = 1 }"),
        ({}, {"aiming": "11d4"}, "at most 10 dice"),
    ],
)
def test_a_faulty_talent_is_refused(keys, talent, message):
    assert message in refusal(red(**keys), blue(), talent=[{"name": "mine", **talent}] if talent else [])


@pytest.mark.parametrize(
    ("face", "points", "result", "left"), [(11, 20, "miss", 15), (12, 20, "hit", 20), (11, 4, "hit", 4)]
)
def test_an_ai_spends_up_to_five_luck_to_undo_a_hit(face, points, result, left):
    story = play(red(attack(), dice={"attack": [face]}), blue(luck_points=points))
    assert story.values("attack", "result") == [result]
    assert f"{left} luck" in story.card("Blue").notes


def test_luck_undoes_a_failed_trauma_check_but_no_natural_20():
    story = play(
        red(attack(), attack=-13, dice={"attack": [20, 1]}), blue(luck_points=9, threshold=1, dice={"trauma": [8]})
    )
    assert story.values("attack", "result") == ["hit"]
    assert story.values("trauma", "seconds", "modifiers") == [(0, {"luck": -3})]


def test_a_player_is_asked_about_luck_until_he_says_how_to_go_on():
    dice = {"attack": [9, 9, 18]}
    loaded = scenario(
        red(attack(repeat=True), dice=dice),
        blue(control="player", luck_points=9, dice={"defense": [10] * 3}),
        seconds=21,
    )
    asked = []
    with Fight(loaded.setup, loaded.rules, {"Red": ScriptReader(), "Blue": Person()}, 1) as fight:
        while not fight.end:
            try:
                fight.run()
            except Unanswered as stop:
                asked += [stop.question.prompt] * (stop.question.about == "luck")
                fight.answer("always" if stop.question.about == "luck" else stop.question.default)
        assert [each.result for each in fight.events if each.type == "attack"] == ["miss", "miss", "hit"]
    assert asked == ["Red hits by 3. Does Blue spend 3 of his 9 luck to undo the hit?"]


def test_a_tie_in_reach_that_a_talent_has_made_goes_to_the_longer_weapon():
    story = play(red(attack(), weapon="mace", talents="improved reach"), blue(attack("Red"), weapon="scimitar"))
    assert story.values("attack", "second", "fighter") == [(1, "Blue"), (2, "Red")]
