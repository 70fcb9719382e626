"""Rulings that take effect at once, the aftermath, and both in recordings."""

import json
from random import Random

import pytest

from tactics import ai
from tactics.ai.brawler import Brawler
from tactics.common.errors import InputError
from tactics.engine.fight import Fight
from tactics.engine.state.inputs import Ruled, Ruling, TableDice
from tactics.engine.table.aftermath import Care
from tactics.files.aftermath import Aftermath
from tactics.files.party import write_party
from tactics.files.recording import Recording, first_difference, read_recording, write_recording
from tactics.files.sources import read_source
from tests import arena
from tests.arena import Story, blue, man, order, red, scenario, watch
from tests.harnmaster import arena as harn


def given(second, *tables):
    return [Ruled(second, Ruling.read(keys | {"at_once": True, "with_last": n > 0})) for n, keys in enumerate(tables)]


def ruled(loaded, *inputs):
    with loaded.fight(1, [each for batch in inputs for each in batch]) as fight:
        view = watch(fight)
        return Story(loaded, fight.events, view)


def test_damage_calls_for_a_trauma_check_only_if_the_game_master_wants_one():
    loaded = scenario(red(threshold=10, dice={"trauma": [1]}), blue(threshold=10))
    both = given(2, {"fighter": "Red", "damage": 15}, {"fighter": "Blue", "damage": 15, "checks": False})
    story = ruled(loaded, both, given(3, {"fighter": "Red", "heal": 4}))
    assert (story.values("trauma", "fighter"), story.card("Red").wounds) == (["Red"], ("11",))
    assert story.card("Blue").health_text == "45 / 60"


@pytest.mark.parametrize("keys", [{"damage": 61}, {"hp": -1}])
def test_a_fighter_ruled_below_0_falls_before_anything_else_happens(keys):
    story = ruled(scenario(red(), blue()), given(2, {"fighter": "Blue", **keys}), given(2, {"note": "Next"}))
    assert [each["type"] for each in story.events if each["type"] in ("out", "note")] == ["out", "note"]


def test_a_push_throws_a_row_farthest_first_and_slams_at_the_wall():
    push = {"push": {"force": 15, "toward": [1, 0]}}
    loaded = scenario(red(at=(24, 6)), blue(at=(27, 6)))
    story = ruled(loaded, given(1, {"fighter": "Red", **push}, {"fighter": "Blue", **push}))
    assert story.values("knockback", "fighter", "stopped_by") == [("Blue", "wall"), ("Red", "body")]
    assert (story.values("slam", "fighter"), story.at("Blue"), story.at("Red")) == (["Blue"], (29, 6), (27, 6))


def test_a_timed_effect_ends_by_itself_or_when_it_is_lifted():
    effect = {"fighter": "Red", "effect": {"name": "luck", "modifiers": {"attack": 1}}, "lasts": 3}
    blessed, lifted = {"fighter": "Blue", "spell": "blessing"}, {"fighter": "Blue", "lift": "blessing"}
    story = ruled(scenario(red(), blue()), given(1, effect, blessed), given(2, lifted))
    assert story.values("effect", "second", "fighter", on=False) == [(2, "Blue"), (4, "Red")]


def test_a_lurker_is_revealed_and_roused():
    loaded = scenario(red(at=(2, 2), hidden=True), blue(at=(28, 10), hidden=True, waits=True))
    story = ruled(loaded, given(2, {"fighter": "Blue", "reveal": True, "rouse": True}))
    assert story.values("state", "second", "state", fighter="Blue", on=False) == [(2, "hidden"), (2, "waiting")]


@pytest.mark.parametrize(("checks", "shocks"), [(True, 1), (False, 0)])
def test_harnmaster_has_injuries_and_fatigue(checks, shocks):
    keys = {"fighter": "Red", "injury": {"location": "thorax", "level": "S2"}, "fatigue": 1, "checks": checks}
    story = ruled(harn.scenario(harn.red(), harn.blue(), seconds=1), given(1, keys))
    assert (story.card("Red").wounds, story.card("Red").health_text) == (("Thorax S2",), "UP 3")
    assert len(story.all("shock", stage="injury")) == shocks


class Table(Brawler):
    """Fights as a brawler, and gives a face for each real die."""

    def __init__(self, hints):
        super().__init__(hints)
        self.dice, self.faces = Random(1), []

    def answer(self, world, fighter, question):
        if question.die is None:
            return super().answer(world, fighter, question)
        self.faces.append(self.dice.randint(1, question.die.sides))
        return str(self.faces[-1])


EVERY_RULING = [
    {"fighter": "Red", "damage": 14},
    {"fighter": "Red", "heal": 5},
    {"fighter": "Blue", "push": {"force": 20, "away_from": [0, 6]}},
    {"fighter": "Red", "effect": {"name": "Zoë's curse", "modifiers": {"attack": -2}}, "lasts": 4},
    {"fighter": "Red", "lift": "Zoë's curse"},
    {"fighter": "Red", "at": [20, 3], "states": {"prone": True}},
    {"fighter": "Lurker", "reveal": True, "rouse": True},
    {"fighter": "Late", "entry": {"name": "Late", "side": "blue", "at": [3, 9], "control": "script"}},
    {"note": 'The roof "groans"'},
]
HARNIC_RULINGS = [{"fighter": "Blue", "injury": {"location": "skull", "level": "M1"}, "fatigue": 1}]


@pytest.mark.parametrize(
    ("cast", "more"), [(arena, [{"fighter": "Red", "spell": "blessing"}]), (harn, HARNIC_RULINGS)], ids=["hack", "harn"]
)
def test_a_recording_with_every_ruling_and_typed_dice_plays_again_alike(tmp_path, cast, more):
    lurker = cast.man("Lurker", (28, 10), side="blue", hidden=True, waits=True)
    loaded = cast.scenario(cast.red(control="brawler"), cast.blue(control="brawler"), lurker, seconds=12)
    rulings = [each for n, keys in enumerate([*more, *EVERY_RULING]) for each in given(n + 2, keys)]
    table = Table(loaded.rules.hints)
    controllers = ai.controllers(loaded.setup, loaded.rules.hints)
    controllers |= {"Red": table, "Blue": table}
    with Fight(loaded.setup, loaded.rules, controllers, 1, [TableDice(0, ("Red", "Blue")), *rulings]) as fight:
        fight.run()
        write_recording(Recording.of(loaded, fight), tmp_path / "fight.json")
    saved = read_recording(read_source(tmp_path / "fight.json"))
    with saved.scenario().fight(saved.seed, saved.inputs, saved.second) as again:
        assert first_difference(fight.events, again.events) is first_difference(saved.events, again.events) is None
    assert len([each for each in saved.events if each.type in ("ruling", "join", "note")]) >= len(rulings)
    assert [int(each.choice) for each in saved.inputs if each.type == "answer" and each.is_a_die] == table.faces != []


def after(loaded, *steps):
    with loaded.fight(1) as fight:
        fight.run(1)
        return Aftermath(fight, [Care.read({"second": 1, "fighters": ["Red"], **keys}) for keys in steps])


def test_a_cure_is_used_up_and_a_night_gives_back_spells_but_no_potion(tmp_path):
    cures = {"spells": ["cure minor wound"], "powers": ["healing draught"], "used": ["cure minor wound"]}
    loaded = scenario(red(wounds=[9, 2], **cures), man("Gone", (3, 3), side="red", wounds=[99]), blue())
    drink = {"cure": "healing draught", "by": "Red", "points": 2}
    aftermath = after(loaded, drink, drink, {"nights": 1, "fighters": ["Red", "Gone"]})
    living, dead, _ = aftermath.standings()
    assert (living.card.wounds, living.spent) == (("7",), ("healing draught 1 of 1",))
    assert (aftermath.told[1], dead.state) == ("Left out: Red has no healing draught left.", "dead")
    write_party(loaded, aftermath.fight, ["red"], tmp_path / "party.toml")
    aftermath.close()
    saved = read_source(tmp_path / "party.toml").document["fighter"]
    assert (saved[0]["wounds"], saved[0]["used"], saved[1]["wounds"]) == ([7], ["healing draught"], [99])


@pytest.mark.parametrize(("cast", "own"), [(arena, "longsword"), (harn, "broadsword")], ids=["hack", "harn"])
def test_the_victors_pick_up_what_they_dropped_and_the_beaten_leave_it(tmp_path, cast, own):
    arms, draw = {"weapon": own, "carried": ["dagger"]}, order("draw", weapon="dagger")
    loaded = cast.scenario(cast.red(draw, **arms), cast.blue(draw, order("surrender", 12), **arms), seconds=40)
    with loaded.fight(1) as fight:
        fight.run()
        aftermath = Aftermath(fight, [])
    assert [each.spent for each in aftermath.standings()] == [(), (f"{own} left behind",)]
    write_party(loaded, aftermath.fight, ["red", "blue"], tmp_path / "party.toml")
    aftermath.close()
    saved = read_source(tmp_path / "party.toml").document["fighter"]
    assert [(each["weapon"], each["carried"]) for each in saved] == [(own, ["dagger"]), ("dagger", [])]


def test_one_who_has_lost_his_bow_is_saved_without_its_arrows(tmp_path):
    loaded = scenario(red(order("draw", weapon="dagger"), weapon="shortbow", ammo=9, carried=["dagger"]), blue())
    with loaded.fight(1) as fight:
        fight.run()
        write_party(loaded, fight, ["red"], tmp_path / "party.toml")
    assert "ammo" not in read_source(tmp_path / "party.toml").document["fighter"][0]


def test_a_wound_effect_is_listed_until_a_rest_closes_the_last_wound():
    loaded = scenario(red(wounds=[2], wound_effects=[{"location": "head", "severity": 1}]), blue())
    for nights, wounds in ((1, ("1", "wound effect (head, severity 1)")), (2, ())):
        aftermath = after(loaded, {"nights": nights})
        assert aftermath.standings()[0].card.wounds == wounds
        aftermath.close()


def test_every_five_days_take_a_level_off_each_harnmaster_injury():
    injuries = [{"location": "thorax", "level": "S3"}, {"location": "skull", "level": "M1"}]
    loaded = harn.scenario(harn.red(injuries=injuries, fatigue=2), harn.blue())
    aftermath = after(loaded, {"nights": 3}, {"nights": 3})
    card = aftermath.standings()[0].card
    aftermath.close()
    unrested = after(loaded)
    assert unrested.standings()[0].spent == ("fatigue 2",)
    unrested.close()
    assert (card.wounds, card.health_text) == (("Thorax S2",), "UP 2")


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        ({"damage": -3}, "input 1 is damaged: ruling.damage: input should be greater"),
        ({"fighter": "Nobody"}, "input 1 is damaged: its ruling is on 'Nobody', who is not there"),
        ({"push": {"force": 5}}, "input 1 is damaged: ruling.push: a push needs either a direction"),
        ({"states": {"glum": True}}, "input 1 is damaged: 'glum' is no state"),
        ({"smite": 3}, "input 1 is damaged: ruling.smite: unknown key"),
    ],
)
def test_a_damaged_ruling_in_a_recording_is_named(tmp_path, damage, message):
    loaded, path = scenario(red(), blue(), seconds=2), tmp_path / "fight.json"
    with loaded.fight(1, given(1, {"fighter": "Red", "damage": 3})) as fight:
        fight.run()
        write_recording(Recording.of(loaded, fight), path)
        assert read_recording(read_source(path)).inputs == fight.inputs
    document = json.loads(path.read_text())
    document["inputs"][0]["ruling"] |= damage
    path.write_text(json.dumps(document))
    with pytest.raises(InputError, match=message):
        read_recording(read_source(path))
