"""Drops, hazards, things that break and collisions in the lab, the overlays and play. Blue is thrown east."""

from dataclasses import replace
from pathlib import Path

import pygame
import pytest

from tactics.files.editing.draft import Draft
from tactics.files.editing.draft_files import Home
from tactics.ui.board.marks import knockback
from tactics.ui.board.marks.heat_map import HeatMap
from tactics.ui.lab import win_odds
from tactics.ui.lab.experiment import Experiment
from tactics.ui.lab.opening import experiment_at
from tactics.ui.lab.safety_copies import SafetyCopy
from tactics.ui.play.orders.turn import Preferences, Turn
from tactics.ui.playback.session import Session
from tests import arena
from tests.arena import attack, blue, man, red
from tests.harnmaster import arena as harnic
from tests.ui.driving import click, on_board, press, turn_of, type_

LEGEND = {
    "*": {"like": "hazard", "name": "coals", "damage": "2d4p"},
    "=": {"like": "door", "name": "gate", "barred": "east"},
    "v": {"drop_ft": 30},
}


def ground(east, on=True):
    """A map whose cells from x = 19 on are these, in every row."""
    switches = {"breakage": on, "collisions": on}
    return {"map": {"rows": ["." * 19 + east] * 6, "legend": LEGEND}, "house_rules": switches}


def duel(east, *others, rules=arena, on=True):
    return rules.scenario(rules.red(at=(10, 3)), rules.blue(at=(15, 3)), *others, seconds=60, **ground(east, on))


@pytest.fixture
def open_lab(window, monkeypatch):
    monkeypatch.setattr(win_odds, "_SETTLES_S", 1e9)

    def opened(loaded):
        window.open_lab(Experiment(Draft.copy_of(loaded), Home()))
        window.screen.experiment.seed = 1
        window.screen.overlays.discard("danger")
        window.frame(0)
        return window.screen

    return opened


def sums_at(loaded, force):
    experiment = Experiment(Draft.copy_of(loaded), Home())
    sums = experiment.throws()[force].sums
    experiment.close()
    return [f"{label}: {written}" for label, written in sums]


def test_the_sliders_sums_for_an_edge_a_hazard_and_a_man():
    catch = "catch: if d20p+0 reaches d20p+2 ft left: 43%"
    assert sums_at(duel("vvv"), 15) == [catch, "fall: 30 ft: 3d6p with no DR, and he is out"]
    assert sums_at(duel("***"), 15) == ["hazard: 2d4p less DR 0, each second"]
    third = man("Other", (20, 3), side="Blue")
    assert sums_at(duel("...", third), 15) == [catch, "if not: Other is pushed up to 2 ft"]
    assert sums_at(duel("...", third, on=False), 15) == []


def test_the_sliders_sums_for_a_gate_that_holds_and_one_that_breaks():
    held, broken = (sums_at(duel("=...."), force) for force in (18, 19))
    assert (held[0], held[2][-6:]) == ("holds: 18 less DR 4 = 14, against 15 hp", "2d4p-4")  # -4 +18 -15 -3 ft
    assert (broken[0], broken[2]) == ("breaks: 19 less DR 4 = 15, against 15 hp", "slam: half of 2d4p-3")


def test_the_sliders_sums_for_an_edge_under_harnmaster():
    assert sums_at(duel("vvv", rules=harnic), 19) == [
        "catch: if he passes Dodge 50 -5 x 2 ft left: 40%",
        "fall: 30 ft: 3d6 blunt with no armor, and he is out",
    ]


@pytest.mark.parametrize("rules", [arena, harnic])
def test_the_lab_goes_on_after_he_has_crashed_through_a_gate_and_over_the_edge(window, open_lab, rules):
    lab = open_lab(duel("=vvv", rules=rules))
    experiment = lab.experiment
    experiment.set_force(experiment.demonstration.most_force)
    for experiment.seed in range(9):
        experiment.strike()
        if experiment.schedule.fighters["Blue"].gone_over:
            break
    lab.overlays.add("danger")
    window.frame(30)
    assert lab.strip._words("force")[0] == "Blue goes over the edge, and falls 30 ft"
    type_(window, "p")
    assert "Blue is out" in window.message
    press(window, pygame.K_ESCAPE)
    press(window, pygame.K_LEFT, mod=pygame.KMOD_SHIFT)
    assert (experiment.draft.points["Blue"], experiment.view.fighters["Blue"].out) == ((14, 3), None)


def test_a_man_who_lies_in_a_broken_gate_is_put_back_for_a_fight_from_here(open_lab):
    experiment = open_lab(duel("=....")).experiment
    experiment.set_force(19)
    experiment.strike()
    assert (experiment.schedule.fighters["Blue"].at, experiment.as_shown().points["Blue"]) == ((20, 3), (15, 3))


def test_nobody_is_pressed_against_an_edge_though_it_blocks_his_back(window, open_lab):
    lab = open_lab(arena.scenario(red(at=(13, 3)), blue(at=(18, 3)), **ground("vvv")))
    type_(window, "p")
    assert (lab.experiment.view.fighters["Blue"].blocked, "needs a wall" in window.message) == (True, True)


def test_painting_a_drop_a_hazard_and_the_maps_own_kind(window, open_lab):
    lab = open_lab(duel("..."))
    for x, buttons in ((2, ["Drop"]), (3, ["Hazard"]), (4, ["Kinds", "Paint coals"]), (15, ["Drop"])):
        for button in buttons:
            click(window, button)
        click(window, tuple(map(round, lab.board.camera.to_pixels((x + 0.5, 3.5)))))
    assert lab.experiment.draft.map.terrain.drawn[3] == "..v^*" + "." * 17  # no drop goes under Blue


def test_the_form_deepens_a_drop_refuses_bad_dice_and_makes_a_barred_door(window, open_lab):
    lab = open_lab(duel("vvv"))

    def fill(kind, typed, *buttons):
        for button in ("Kinds", f"Change {kind} …"):
            click(window, button)
        for row in window.dialog.shown.rows:
            if row.label in typed:
                row.content.set(typed[row.label])
        for button in buttons:
            click(window, button)

    fill("drop", {"Depth in feet": "55"}, "Apply")
    fill("door", {"Name": "postern"}, "Only the west", "Make a new kind")
    assert (lab.tools.paint.char, lab.tools.paint.barred) == ("p", "west")
    assert lab.experiment.draft.map.terrain.plan.kind_at((20, 0)).drop_ft == 55
    press(window, pygame.K_z, mod=pygame.KMOD_CTRL)
    assert lab.tools.paint is None
    fill("coals", {"Damage": "lots"}, "Apply")
    assert "lots" in window.message


def test_a_click_does_not_turn_the_maps_own_gate_into_a_plain_door(window, open_lab):
    lab = open_lab(duel("=.."))
    click(window, tuple(map(round, lab.board.camera.to_pixels((19.5, 0.5)))))
    assert ("only in a fight" in window.message, lab.experiment.is_unsaved) == (True, False)


def test_breakage_is_listed_as_off_and_can_be_switched_on(window, open_lab):
    lab = open_lab(duel("=....", on=False))
    click(window, "Rules")
    assert {pick.label: pick.note for pick in lab.dropdowns.popup.picks()}["collisions"] == "off"
    click(window, "breakage")
    assert lab.strip.throws[19].breaks == ("the gate",)


def test_a_safety_copy_keeps_the_legend_of_the_draft_and_of_the_file():
    loaded = duel("*=v")
    experiment = Experiment(Draft.copy_of(loaded), Home(map=replace(loaded.map, floor="grass")), unsaved=True)
    (copy := SafetyCopy(experiment)).flush()
    restored = SafetyCopy.of(Path(copy.path)).experiment
    for terrain in (restored.draft.map.terrain, restored.home.map.terrain):
        assert (terrain.drawn, terrain.plan.legend) == (loaded.map.terrain.drawn, loaded.map.terrain.plan.legend)
    experiment.close()
    restored.close()


def thrown_over():
    """Red throws Blue through the gate and over the edge, and Other stands on the coals."""
    keys = ground("=vvv")
    keys["map"]["rows"][0] = "**" + keys["map"]["rows"][0][2:]
    striker = red(attack(), at=(10, 3), damage=20, dice={"attack": [18], "damage": [5, 5]})
    victim = blue(at=(15, 3), hp=200, threshold=200, dice={"defense": [2], "agility": [2, 2], "wall": [19, 19]})
    return (striker, victim, man("Other", (1, 1), side="Blue")), keys


def test_opening_a_second_keeps_the_legend_and_leaves_out_a_man_who_went_over():
    fighters, keys = thrown_over()
    loaded = arena.scenario(*fighters, **keys)
    with loaded.fight(0) as fight:
        fight.step()
        experiment = experiment_at(loaded, fight)
    experiment.close()
    plan = experiment.draft.map.terrain.plan
    assert (list(experiment.draft.entrants), plan.drawn[0]) == (["Red", "Other"], "**" + "." * 18 + "vvv")
    assert plan.kind_at((21, 0)).drop_ft == 30


@pytest.mark.parametrize(
    ("loaded", "labels"),
    [
        (lambda: duel("vvv"), ["3 ft to the edge · force 15 risks a fall"]),
        (lambda: duel("v.."), ["force 15 · the edge stops him at 3 ft"]),
        (lambda: duel("...", man("Other", (20, 3))), ["3 ft to a body · force 15 crashes into him"]),
        (lambda: duel("=..", on=False), ["3 ft to the wall · force 15 slams for 2d4p-7"]),
        (
            lambda: duel("=....**" + "." * 9),
            [
                "3 ft to the gate · force 15 slams for 2d4p-7",
                "force 19 breaks the gate",
                "force 30 · onto the coals, for 2d4p",
                "force 45",
            ],
        ),
    ],
)
def test_the_knockback_overlay_says_what_each_force_meets(window, open_lab, monkeypatch, loaded, labels):
    notes, said = knockback.notes, []
    monkeypatch.setattr(knockback, "notes", lambda *args: said.append(notes(*args)) or said[-1])
    open_lab(loaded())
    assert [words for words, *_ in reversed(said[-1])] == labels
    kind = window.brush.type(12, "bold")
    assert all(kind.width(words) <= 26 * kind.pixels for words in labels)


def test_the_heat_maps_key_and_figures_name_the_risks_that_are_there():
    keys = ground("vvv")
    keys["map"]["rows"] = ["**" + "." * 17 + "vvv"] * 2
    heat = HeatMap()
    with arena.scenario(red(at=(10, 1)), blue(at=(15, 1)), **keys).fight(0) as fight:
        heat.follow(fight, "Blue", "Red")
    heat._colored()
    fall = heat.places[15, 1].fall
    assert (heat.words_for(heat.places[15, 1]), fall > 0.01) == (f"fall {fall:.0%}", True)
    assert heat.words_for(heat.places[2, 1]).startswith("on a hazard")
    assert heat.key()[1:3] == ["the likeliest of slam, fall and hazard", "purple: he would stand on a hazard"]


@pytest.mark.parametrize("style", ["normal", "bull_rush"])
def test_a_pointed_blow_gives_the_chance_of_a_fall(style):
    with arena.scenario(red(at=(13, 3), damage=8, str="18/51"), blue(at=(18, 3)), **ground("vvv")).fight(0) as fight:
        turn = Turn(fight, "Red", Preferences(), print)
        order = turn.blow_at("Blue").model_copy(update={"style": style})
        fall = turn.forecast(order).blow.shown_chances()["Over the edge"]
        assert turn.plan(order).note.endswith(f" · fall {fall:.0%}")


def test_a_path_warns_of_a_hazard_that_it_crosses_or_ends_on():
    with arena.scenario(red(at=(10, 3)), blue(at=(2, 3)), **ground("**....")).fight(0) as fight:
        turn = Turn(fight, "Red", Preferences(), print)
        assert [turn.plan(turn.move_to((x, 3))).warning for x in (17, 20, 24)] == [
            "",
            "he would stand on the coals: 2d4p",
            "crosses the coals, and risks 2d4p",
        ]


@pytest.mark.parametrize("rules", [arena, harnic])
def test_a_barred_gate_in_his_way_is_suggested_and_a_click_on_it_strikes_it(window, rules):
    loaded = rules.scenario(rules.red(at=(5, 3)), rules.blue(at=(28, 3)), seconds=90, **ground("=" + "." * 11))
    window.open_session(Session.start(loaded, 3, ["Red"]))
    turn = turn_of(window)
    [(label, order)] = turn.suggestions().items()
    assert (label, turn.help_for(order)[:33]) == ("Break the gate", "It has 15 of 15 hit points, DR 4.")
    click(window, on_board(window, (19.5, 4.5)))
    assert window.screen.session.inputs[-1].order == order
